"""Sentences to tokens and back. Stored networks depend on the tokens: they must not change."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?:(?<![\w)-])-)?\d+(?:[.,:/]\d+)*(?![\w-])
      | '[sS]\b
      | \w+(?:(?:-|'(?![sS]\b)|(?<=\d)[.,:/](?=\d))\w+)*
      | \.{3} | \S""",
    re.VERBOSE,
)
_BEFORE_CLITIC = re.compile(r"(?<!\s)\s+(?=(?:n't|'(?:ll|re|ve|d|m))\b)")
_CLOSERS = frozenset([*".,;:!?%)]”", "...", "'s"])
_OPENERS = frozenset("([$£€“")
SENTENCE_ENDS = frozenset(".!?")


class Span(NamedTuple):
    """Of characters, or of words; `end` is not in it."""

    start: int
    end: int


class Token(NamedTuple):
    """`text` has composed accents and straight apostrophes; its place is in the text as typed."""

    text: str
    start: int
    end: int


def tokenise(sentence: str) -> list[str]:
    """Hyphens and contractions stay inside a token, but for "'s"; "do n't" is "don't"."""
    return _TOKEN.findall(_BEFORE_CLITIC.sub("", _composed(sentence)))


def find_tokens(sentence: str) -> list[Token]:
    """What `tokenise` gives, with the characters of each."""
    text = _composed(sentence)
    if len(text) == len(sentence) and not _BEFORE_CLITIC.search(text):
        return [Token(match[0], *match.span()) for match in _TOKEN.finditer(text)]
    places = list(range(len(text) + 1))
    if len(text) != len(sentence):
        typed = range(len(sentence) + 1)
        places = [
            bisect_right(typed, p, key=lambda i: len(_composed(sentence[:i]))) - 1 for p in places
        ]
    ends = places[1:]
    for gap in reversed(list(_BEFORE_CLITIC.finditer(text))):
        del places[gap.start() : gap.end()], ends[gap.start() : gap.end()]
    matches = _TOKEN.finditer(_BEFORE_CLITIC.sub("", text))
    return [Token(match[0], places[match.start()], ends[match.end() - 1]) for match in matches]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("’", "'")


def detokenise(words: Iterable[str]) -> str:
    text, glued, quoting = "", True, False
    for word in words:
        closes = word in _CLOSERS or (word == '"' and quoting)
        text += word if glued or closes else f" {word}"
        quoting ^= word == '"'
        glued = word in _OPENERS or (word == '"' and quoting)
    return text


@lru_cache(maxsize=1 << 16)
def letters(text: str) -> str:
    """What is left to compare when case, accents, spaces and punctuation do not count."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return re.sub(r"[\W_]", "", text.casefold())
