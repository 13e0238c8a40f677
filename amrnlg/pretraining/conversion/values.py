"""Names, numbers, amounts and dates."""

import random
import re
from functools import cache

from amrnlg.graph.terms import Term, constant, measure, negation, node
from amrnlg.lexicon.wordlists import MONTHS, word_list, word_map
from amrnlg.pretraining.conversion.trees import NAME_TYPES, Token
from amrnlg.text.dates import read_time
from amrnlg.text.numbers import parse_number, parse_ordinal

UNITS = word_map("conversion.units")
_BOUNDS, _TITLES = word_list("conversion.bounds"), word_list("conversion.titles")
_MONTH_NUMBERS = {name.lower(): number for number, name in MONTHS.items()}
_SCALES = {word: str(parse_number(f"one {word}")) for word in ("hundred", "thousand", "million")}


class Unconvertible(Exception):
    """The parse has a construction that no rule covers."""


def finished(token: Token, term: Term) -> Term:
    """Each rule takes the children that it understands. One left over spoils the sentence."""
    if token.children:
        raise Unconvertible(f"left {token.children[0].label} of {token.tag[:2]}")
    return term


def negated(term: Term) -> Term:
    if term.is_constant or term.child("polarity"):
        raise Unconvertible("negation")
    return term.add(*negation())


def ordinal(token: Token) -> Term | None:
    value = parse_ordinal(token.lemma)
    return node("ordinal-entity", value=constant(str(value))) if value else None


def number(token: Token) -> Term:
    """With its bound, as in "more than 5"."""
    if (value := parse_number(token.word)) is None or "/" in token.word:
        raise Unconvertible("number")
    term = constant(f"{value.normalize() if ' ' in token.word else value:f}")
    token.take("det nummod quantmod", "a")
    for bound in token.take_if(
        lambda c: c.lemma in _BOUNDS and c.label != "prep" and not c.children
    ):
        term = node(bound.lemma, op1=term)
    return term


def amount(token: Token) -> Term | None:
    """The caller takes the token's other children."""
    if token.tag == "NNS" and not token.find("nummod") and (scale := _SCALES.get(token.lemma)):
        return node("multiple", op1=constant(scale))
    if token.tag == "CD" and token.take("nmod quantmod", "$"):
        return measure(number(token), "monetary", "dollar")
    kind = UNITS.get(token.lemma) or ("percentage" if token.lemma in ("%", "percent") else "")
    if kind and (counter := token.take("nummod")):
        return measure(finished(counter, number(counter)), kind, token.lemma)
    if kind == "temporal" and not token.find("amod") and token.take("det", "a an"):
        return measure(constant("1"), kind, token.lemma)
    return None


def date(token: Token) -> Term | None:
    word = token.word.lower()
    if token.tag == "TIME":
        if not (clock := read_time(word.replace(" o'clock", ":00"))):
            raise Unconvertible("time")
        return measure(constant(f"{clock.time.hour}:{clock.time.minute:02}", quoted=True), "time")
    if word in word_list("closed.weekdays"):
        return node("date-entity", weekday=node(word))
    if word in _MONTH_NUMBERS and token.tag == "NNP":
        found = node("date-entity", month=constant(_MONTH_NUMBERS[word]))
        for part in token.take_all("nummod"):
            digits = re.sub("(st|nd|rd|th)$", "", part.word)
            if not digits.isdecimal() or part.children:
                raise Unconvertible("date")
            found.add("year" if len(digits) == 4 else "day", constant(digits))
        return found
    day = parse_ordinal(word) if word[0].isdecimal() else None
    if day and (month := token.take("compound nmod", " ".join(_MONTH_NUMBERS))):
        found = node("date-entity", month=constant(_MONTH_NUMBERS[month.lemma]))
        return found.add("day", constant(str(day)))
    if token.entity == "DATE" and re.fullmatch(r"(1\d|20)\d(\d|0s)", word):
        return node("date-entity").add("decade" if word[4:] else "year", constant(word[:4]))
    return _period(token, word)


def _period(token: Token, word: str) -> Term | None:
    for role, words in (("dayperiod", "day_periods"), ("season", "seasons")):
        if word in word_list(f"conversion.{words}") and not token.find("prep relcl nummod"):
            found = node("date-entity").add(role, node(word))
            if day := token.take("compound", " ".join(word_list("closed.weekdays"))):
                found.add("weekday", node(day.lemma))
            if word == "night" and token.take("amod", "last"):
                found.add("mod", node("yesterday"))
            return found
    return None


def named(token: Token, rng: random.Random) -> Term:
    """A title such as "Mr." belongs to the name."""
    titles = token.take_if(lambda child: child.lemma.rstrip(".") in _TITLES and not child.children)
    name = " ".join([*(title.word for title in reversed(titles)), *token.word.split()])
    kind = rng.choice(NAME_TYPES.get(token.entity, ["person", "person", "thing"]))
    if token.entity != "PERSON":
        told = [word for word in name.lower().split() if word in word_list("conversion.name_words")]
        kind = "country" if name in _countries() else told[-1] if told else kind
    return node(kind, name=constant(name, quoted=True))


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    names = (name for code, name in Locale("en").territories.items() if code.isalpha())
    return frozenset([*names, "America", "England", "Britain", "U.S.", "US", "Korea"])
