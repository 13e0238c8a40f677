"""PropBank's examples: sentences with one gold frame and its roles, and a few with whole graphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from amrnlg.corpus.archives import members
from amrnlg.corpus.download import locate, sources
from amrnlg.pretraining.prose import prose

ARCHIVE = "propbank/propbank-frames.tar.gz"


@dataclass(frozen=True)
class Proposition:
    """A place is the number of letters and digits before it, which no tokeniser changes."""

    sentence: str
    frame: str
    predicate: int
    arguments: tuple[tuple[str, range], ...]
    amr: str


def rolesets(archive: Path) -> Iterator[Any]:
    """As XML elements."""
    from lxml import etree

    parser = etree.XMLParser(recover=True, resolve_entities=False)  # three files are malformed
    for content in members(archive, sources()[ARCHIVE].path_in_repository.split()).values():
        for roleset in re.findall(rb"<roleset .*?</roleset>", content, re.DOTALL):
            yield etree.fromstring(roleset, parser)


@cache
def propositions() -> list[Proposition]:
    found = (
        _proposition(roleset.get("id"), example)
        for roleset in rolesets(locate(ARCHIVE))
        for example in roleset.iterfind("example")
    )
    return [proposition for proposition in found if proposition.sentence]


def places(words: list[str]) -> list[int]:
    """Of each word, and of the end."""
    return [0, *accumulate(sum(map(str.isalnum, word)) for word in words)]


def _proposition(roleset: str, example: Any) -> Proposition:
    text = example.findtext("text") or ""
    starts = dict(enumerate(places(text.split())))

    def place(index: str, step: int = 0) -> int:
        return starts.get(int(index) + step, -1) if index.isdecimal() else -1

    arguments = tuple(
        (role[-4:].lower(), range(place(span.get("start", "")), place(span.get("end", ""), 1)))
        for span in example.iterfind("propbank/arg")
        if re.fullmatch(r"(C-)?ARG\d", role := span.get("type", ""))
    )
    predicate = place(example.xpath("string(.//rel/@relloc)").partition(" ")[0])
    amr = (example.findtext("amr") or "").strip()
    return Proposition(prose(text), re.sub("[._]", "-", roleset), predicate, arguments, amr)
