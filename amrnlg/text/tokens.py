"""Sentences to words and back."""

import re
import unicodedata
from collections.abc import Iterable

_WORD = re.compile(
    r"""(?:(?<![\w)-])-)?\d+(?:[.,:/]\d+)*(?![\w-])
      | '[sS]\b
      | \w+(?:(?:-|'(?![sS]\b)|(?<=\d)[.,:/](?=\d))\w+)*
      | \.{3} | \S""",
    re.VERBOSE,
)
_DETACHED_CLITIC = re.compile(r" (n't|'(?:ll|re|ve|d|m))\b")
_CLOSERS = frozenset([*".,;:!?%)]”", "...", "'s"])
_OPENERS = frozenset("([$£€“")
SENTENCE_ENDS = frozenset(".!?")


def tokenise(sentence: str) -> list[str]:
    text = " ".join(unicodedata.normalize("NFC", sentence).replace("’", "'").split())
    return _WORD.findall(_DETACHED_CLITIC.sub(r"\1", text))


def detokenise(words: Iterable[str]) -> str:
    text, glued, quoting = "", True, False
    for word in words:
        closes = word in _CLOSERS or (word == '"' and quoting)
        text += word if glued or closes else f" {word}"
        quoting ^= word == '"'
        glued = word in _OPENERS or (word == '"' and quoting)
    return text


def letters(text: str) -> str:
    """What is left to compare when case, accents, spaces and punctuation do not count."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return re.sub(r"[\W_]", "", text.casefold())
