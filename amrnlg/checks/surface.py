"""Faults that the text shows by itself: repeats, open quotes, leftovers of the notation."""

import re
from collections import Counter
from collections.abc import Iterator

from amrnlg.checks.fault import FORM, Fault
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds
from amrnlg.lexicon.function_words import ARTICLES, AUXILIARIES, PLAIN_PREPOSITIONS, STOPS

_LEFTOVER = re.compile(
    r"(?<=[a-z])-(?:\d\d|yy|xx)\b|\bamr-\w+|:(?:ARG|arg|op)\d|<[a-z]+\d+(?::\w+)?>"
)
_MAY_REPEAT = frozenset(
    ["had", "that", "very", "so", "no", "do", "her", "in", "to", "on", "is", "it", "you"]
)
_NOT_AFTER_ARTICLE = (
    ARTICLES | STOPS | PLAIN_PREPOSITIONS | {",", "and", "or", "is", "are", "was", "were"}
)
_NEVER_TOGETHER = {("to", "to"), ("to", "and"), ("that", ","), ("which", ",")}
_PAIRS = {"(": ")", "[": "]"}


def surface_faults(reading: Reading) -> Iterator[Fault]:
    words = [reading.at(position) for position in range(len(reading.words))]
    if not any(any(map(str.isalnum, word)) for word in reading.words) and not any(
        reading.mentions.values()
    ):
        yield _fault("the sentence has no words", "")
    names = [term.word for term in reading.meaning.terms if term.kind == kinds.NAME]
    for match in _LEFTOVER.finditer(reading.text):
        if not any(match[0] in name for name in names) and not _is_value(
            reading, match.start() + 1
        ):
            yield _fault(f"'{match[0]}' is left over from the graph's notation", match[0])
    for position, (word, following) in enumerate(zip(words, [*words[1:], "."])):
        is_owned = bool(reading.owners[position])
        if word in ARTICLES and following in _NOT_AFTER_ARTICLE and not is_owned:
            if position + 1 == len(words) or not reading.owners[position + 1]:
                yield _fault(f"'{word}' has no noun", word)
        elif (word, following) in _NEVER_TOGETHER and not is_owned:
            if _conjoins(reading, position + 1) and reading.at(position + 2) != "from":
                yield _fault(f"'{following}' cannot follow '{word}'", following)
        elif word in ("and", "or", "but") and following in STOPS and _conjoins(reading, position):
            yield _fault(f"nothing follows '{word}'", word)
        elif (
            position
            and word
            and word == reading.words[position - 1]
            and _is_stutter(reading, position)
        ):
            yield _fault(f"'{word}' is repeated", word)
    if any(f"{name}." in reading.text for name in names if re.search(r"[^\W\d]\.$", name)):
        yield _fault("a full stop is repeated", ".")
    counts = Counter(words)
    if counts['"'] % 2 or any(
        counts[opener] != counts[closer] for opener, closer in _PAIRS.items()
    ):
        yield _fault("a quote or bracket is not closed", "")


def _conjoins(reading: Reading, position: int) -> bool:
    return all(term.kind == kinds.CONJUNCTION for term in reading.owners[position])


def _is_stutter(reading: Reading, position: int) -> bool:
    word, owners = reading.words[position], reading.owners[position]
    if reading.in_name[position - 1]:  # "the castro area area"
        return any(term.child("name") in reading.owners[position - 1] for term in owners)
    if word in (".", ","):
        return True
    is_twice = len(owners) > 1 or any(
        term in reading.meaning.shared or " " in term.word for term in owners
    )
    is_tripled = word == reading.at(position - 2) and not owners
    is_function = word in _MAY_REPEAT or (
        bool(owners) and (word in AUXILIARIES or word in PLAIN_PREPOSITIONS)
    )
    return word.isalpha() and not is_twice and (is_tripled or not is_function)


def _is_value(reading: Reading, character: int) -> bool:
    return any(
        o
        for o, place in zip(reading.owners, reading.places)
        if place.start <= character < place.end
    )


def _fault(message: str, words: str) -> Fault:
    return Fault(message, FORM, words)
