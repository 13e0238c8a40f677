"""A field's name as words: `priceRange`, `price_range` and `pricerange` are one field."""

import re
import unicodedata
from functools import lru_cache

from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.text.amounts import units_named

_SUFFIXES = ("less", "able", "ship", "hood", "wise")
_SIGNS = word_map("fields.signs")
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_UNIT = re.compile(r"(.*[^\W_].*?)\s*[(\[]\s*(?:in )?([^()\[\]]{1,16}?)\s*[)\]]\s*")
_LONGEST_RUN = 40


@lru_cache(maxsize=4096)
def label_of(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    spaced = re.sub(r"(?<=\w)-$", " minus", spaced.strip().lower())
    spaced = _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", spaced)
    # A combining mark is part of its letter, and a point between digits of its number.
    kept = "".join(c if c == "." or unicodedata.category(c)[0] in "LMN" else " " for c in spaced)
    words = re.sub(r"(?<!\d)\.|\.(?!\d)", " ", kept).split()
    return " ".join(part for word in words for part in _split(word) or [word])


@lru_cache(maxsize=4096)
def split_unit(name: str) -> tuple[str, str]:
    """ "Speed (km/h)" as its label without the unit, and the unit as typed, if it has one."""
    match = _UNIT.fullmatch(name) if len(name) < 200 else None
    if match and (units_named(match[2]) or any(map(units_named, match[2].split("/")))):
        return label_of(match[1]), match[2]
    return label_of(name), ""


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
    return text in word_list("fields.short_words") or (len(text) > 2 and bool(word_classes(text)))
