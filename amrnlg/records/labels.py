"""A field's name as words: `priceRange`, `price_range` and `pricerange` are one field."""

import re
import unicodedata
from functools import lru_cache

from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_set

_SMALL_WORDS = word_set("is has for of to at by in on no id usb hdmi wifi per")
_SUFFIXES = ("less", "able", "ship", "hood", "wise")
_MEANINGS = {"%": "percent", "<": "below", ">": "above", "+": "plus", "#": "number", "&": "and"}
_MEANINGS |= {"$": "in dollars", "€": "in euros", "£": "in pounds", "¥": "in yen"}
_SYMBOLS = {ord(symbol): f" {words} " for symbol, words in _MEANINGS.items()}
_LONGEST_RUN = 40


@lru_cache(maxsize=4096)
def label_of(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    spaced = re.sub(r"(?<=\w)-$", " minus", spaced.strip().lower()).translate(_SYMBOLS)
    # A combining mark is part of its letter, and a point between digits of its number.
    kept = "".join(c if c == "." or unicodedata.category(c)[0] in "LMN" else " " for c in spaced)
    words = re.sub(r"(?<!\d)\.|\.(?!\d)", " ", kept).split()
    return " ".join(part for word in words for part in _split(word) or [word])


@lru_cache(maxsize=4096)
def _split(run: str) -> tuple[str, ...]:
    """The fewest dictionary words that spell it, if any do."""
    if _is_word(run) or run.endswith(_SUFFIXES) and not run.endswith(("available", "table")):
        return (run,)
    if len(run) > _LONGEST_RUN:
        return ()
    ways = [
        (run[:cut], *rest)
        for cut in range(2, len(run) - 1)
        if _is_word(run[:cut]) and (rest := _split(run[cut:]))
    ]
    # "Username" is no "us er name", and "eta" stays as it is.
    ways = [way for way in ways if max(map(len, way)) > 3 or way[0] in ("is", "has")]
    return min(ways, key=lambda way: (len(way), -min(map(len, way))), default=())


def _is_word(text: str) -> bool:
    return text in _SMALL_WORDS or (len(text) > 2 and bool(word_classes(text)))
