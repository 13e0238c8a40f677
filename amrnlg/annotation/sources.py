"""The sentences of the public corpora that come without graphs."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from amrnlg.amr.tree import Constant, Node
from amrnlg.lexical.abstraction import abstract
from amrnlg.lexical.alignment import align
from amrnlg.lexical.words import tokenise
from amrnlg.lines import read_lines

_SLOT = re.compile(r"(\w+)='(.*?)'(?=[;)])")
# The concepts that the author's hotel graphs give these slots.
_SLOT_KINDS = {
    "name": "hotel",
    "area": "area",
    "near": "area",
    "address": "address-entity",
    "phone": "phone-number-entity",
    "postcode": "postcode-entity",
}


@dataclass(frozen=True, slots=True)
class Utterance:
    """`names` are phrases to keep whole, with their kinds. `act` is a dialogue act's type."""

    sentence: str
    names: tuple[tuple[str, str], ...] = ()
    act: str = ""


def refcoco_utterances(path: Path) -> Iterator[Utterance]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        table = json.load(file)
    column = table["columns"].index("refexp")
    return (Utterance(row[column]) for row in table["data"])


def sail_utterances(path: Path) -> Iterator[Utterance]:
    """A block has an id, a line of metadata, and then sentences and action traces in turn."""
    for block in re.split(r"\n\s*\n", "\n".join(read_lines(path)).strip()):
        yield from map(Utterance, block.split("\n")[2::2])


def hotel_utterances(path: Path) -> Iterator[Utterance]:
    rows = json.loads("\n".join(line for line in read_lines(path) if not line.startswith("#")))
    for act, sentence, _ in rows:
        values = [
            (_SLOT_KINDS[slot], Constant(phrase.removeprefix("the "), quoted=True))
            for slot, value in _SLOT.findall(act)
            if slot in _SLOT_KINDS and value != "dont_care"
            for phrase in value.split(" or ")
            if phrase.strip()
        ]
        # Each value as the sentence spells it, since people wrote "st" for "street".
        words, items = tokenise(sentence), abstract(Node("and", tuple(values)))[1:]
        names = tuple(
            (" ".join(words[span.start : span.end]), items[span.copy.item].role)
            for span in align(words, items)
        )
        yield Utterance(sentence, names, act.partition("(")[0])
