"""What is peculiar to the SFX corpora, and to the others that came with RNNLG."""

import json
import re
from pathlib import Path

from amrnlg.lexicon.inflection import inflect
from amrnlg.lines import read_lines

_DETACHED_SUFFIX = re.compile(r"\b([^\W\d]+)\s+-(s|ly|er)\b")
_SLOT = re.compile(r"(\w+)='(.*?)'(?=[;)])")
# The concepts that the author's hotel graphs give these slots.
_HOTEL_CONCEPTS = {
    "name": "hotel",
    "area": "area",
    "near": "area",
    "address": "address-entity",
    "phone": "phone-number-entity",
    "postcode": "postcode-entity",
}


def join_suffixes(sentence: str) -> str:
    """They write "hotel -s" and "moderate -ly"."""
    return _DETACHED_SUFFIX.sub(lambda match: inflect(match[1], match[2]), sentence)


def hotel_turns(path: Path) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Each sentence, its type of dialogue act, and the names in the act under their concepts."""
    rows = json.loads("\n".join(line for line in read_lines(path) if not line.startswith("#")))
    return [(sentence, act.partition("(")[0], _names(act)) for act, sentence, _ in rows]


def _names(act: str) -> list[tuple[str, str]]:
    return [
        (_HOTEL_CONCEPTS[slot], phrase.removeprefix("the "))
        for slot, value in _SLOT.findall(act)
        if slot in _HOTEL_CONCEPTS and value != "dont_care"
        for phrase in value.split(" or ")
        if phrase.strip()
    ]
