"""The word lists in `data/`, and the closed classes that stored networks depend on.

"closed.articles" is the key `articles` of data/closed.toml. A list is a string of words, in which
an underscore stands for the space inside a phrase, and `@closed.be` for the whole of that list.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def _entry(name: str) -> Any:
    file, *keys = name.split(".")
    entry = _file(file)
    for key in keys:
        entry = entry[key]
    return entry


def _split(text: str) -> tuple[str, ...]:
    words: list[str] = []
    for word in text.split():
        is_list = word[0] == "@" and "." in word
        words += ordered_words(word[1:]) if is_list else [word.replace("_", " ")]
    return tuple(words)


@cache
def ordered_words(name: str) -> tuple[str, ...]:
    return _split(_entry(name))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(ordered_words(name))


@cache
def word_table(name: str) -> Mapping[str, tuple[str, ...]]:
    """Each key of a table, with its words."""
    return {key.replace("_", " "): _split(text) for key, text in _entry(name).items()}


@cache
def word_map(name: str) -> Mapping[str, str]:
    """Each word of a table, with its key; the last, if it is under several."""
    return {word: key for key, words in word_table(name).items() for word in words}


def table_names(name: str) -> list[str]:
    """The tables within a table."""
    return list(_entry(name))


PRONOUNS = word_list("closed.pronouns")
PREPOSITIONS = word_list("closed.prepositions")
CONJUNCTIONS = word_list("closed.conjunctions")
FUNCTION_WORDS = word_list("closed.function_words")
NEGATIONS = word_list("closed.negations")
MONTHS = {str(number): name for number, name in enumerate(ordered_words("closed.months"), 1)}

_SMALL, _TENS = ordered_words("numbers.small"), ordered_words("numbers.tens")
# The single tokens that a network takes for numbers. `text.numbers` reads all the others.
NUMBER_WORDS = {
    **{word: str(value) for value, word in enumerate(_SMALL)},
    **{word: str(20 + 10 * index) for index, word in enumerate(_TENS)},
    **{
        f"{tens}-{_SMALL[unit]}": str(20 + 10 * index + unit)
        for index, tens in enumerate(_TENS)
        for unit in range(1, 10)
    },
    "hundred": "100",
    "thousand": "1000",
    "million": "1000000",
}


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith("n't")
