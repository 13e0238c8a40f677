"""PropBank's examples: sentences with one gold frame and its roles, and a few with whole graphs."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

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


@cache
def propositions() -> list[Proposition]:
    """Read by patterns, as three of the files are not well-formed XML."""
    files = members(locate(ARCHIVE), sources()[ARCHIVE].path_in_repository.split())
    return [
        proposition
        for content in files.values()
        for attributes, roleset in _elements("roleset", content.decode())
        for _, example in _elements("example", roleset)
        if (proposition := _proposition(attributes["id"], example))
    ]


def places(words: list[str]) -> list[int]:
    """Of each word, and of the end."""
    return [0, *accumulate(sum(map(str.isalnum, word)) for word in words)]


def _elements(tag: str, text: str) -> Iterator[tuple[dict[str, str], str]]:
    for attributes, content in re.findall(rf"<{tag}\b([^>]*)(?<!/)>(.*?)</{tag}>", text, re.S):
        yield dict(re.findall(r'(\w+)="([^"]*)"', attributes)), content


def _proposition(roleset: str, example: str) -> Proposition | None:
    def first(tag: str) -> tuple[dict[str, str], str]:
        return next(_elements(tag, example), ({}, ""))

    words = html.unescape(first("text")[1]).split()
    starts = dict(enumerate(places(words)))

    def place(index: str, step: int = 0) -> int:
        return starts.get(int(index) + step, -1) if index.isdecimal() else -1

    arguments = tuple(
        (role[-4:].lower(), range(place(span.get("start", "")), place(span.get("end", ""), 1)))
        for span, _ in _elements("arg", example)
        if re.fullmatch(r"(C-)?ARG\d", role := span.get("type", ""))
    )
    predicate = place(first("rel")[0].get("relloc", "").partition(" ")[0])
    frame, sentence = re.sub("[._]", "-", roleset), prose(" ".join(words))
    amr = html.unescape(first("amr")[1]).strip()
    return Proposition(sentence, frame, predicate, arguments, amr) if sentence else None
