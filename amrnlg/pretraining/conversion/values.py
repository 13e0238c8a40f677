"""Names, numbers, amounts and dates."""

import random
import re
from functools import cache

from amrnlg.graph.terms import Term
from amrnlg.lexicon.wordlists import ordered_words, word_list, word_map
from amrnlg.pretraining.conversion.trees import NAME_TYPES, Token
from amrnlg.text.dates import read_time
from amrnlg.text.numbers import parse_number, parse_ordinal

UNITS = word_map("conversion.units")
_MONTH_NUMBERS = {name.lower(): str(n) for n, name in enumerate(ordered_words("closed.months"), 1)}


_SCALES = {word: str(parse_number(f"one {word}")) for word in ("hundred", "thousand", "million")}


class Unconvertible(Exception):
    """The parse has a construction that no rule covers."""


def constant(text: str) -> Term:
    return Term(text, is_constant=True)


def node(concept: str, **children: Term) -> Term:
    edges = [(role.replace("_", "-"), child) for role, child in children.items()]
    return Term(concept.replace(" ", "-"), edges)


def negated(term: Term) -> Term:
    if term.is_constant or term.child("polarity"):
        raise Unconvertible("negation")
    term.edges.append(("polarity", constant("-")))
    return term


def ordinal(token: Token) -> Term | None:
    value = parse_ordinal(token.lemma)
    return node("ordinal-entity", value=constant(str(value))) if value else None


def number(token: Token) -> Term:
    """With its bound, as in "more than 5"."""
    if (value := parse_number(token.word)) is None or "/" in token.word:
        raise Unconvertible("number")
    term = constant(f"{value.normalize() if ' ' in token.word else value:f}")
    token.take("det nummod quantmod", "a")
    for bound in [
        child for child in token.children if child.lemma in word_list("conversion.bounds")
    ]:
        if bound.label != "prep" and not bound.children:
            token.children.remove(bound)
            term = node(bound.lemma, op1=term)
    return term


def count(token: Token) -> Term:
    term = number(token)
    if token.children:
        raise Unconvertible("count")
    return term


def amount(token: Token) -> Term | None:
    """The caller takes the token's other children."""
    if token.tag == "NNS" and not token.find("nummod") and (scale := _SCALES.get(token.lemma)):
        return node("multiple", op1=constant(scale))
    if token.tag == "CD" and token.take("nmod quantmod", "$"):
        return node("monetary-quantity", quant=number(token), unit=node("dollar"))
    if token.lemma in ("%", "percent") and (counter := token.take("nummod")):
        return node("percentage-entity", value=count(counter))
    if token.lemma in UNITS and (counter := token.take("nummod")):
        return node(UNITS[token.lemma], quant=count(counter), unit=node(token.lemma))
    if (
        UNITS.get(token.lemma) == UNITS["day"]
        and not token.find("amod")
        and token.take("det", "a an")
    ):
        return node(UNITS[token.lemma], quant=constant("1"), unit=node(token.lemma))
    return None


def date(token: Token) -> Term | None:
    word = token.word.lower()
    if token.tag == "TIME":
        if not (clock := read_time(word.replace(" o'clock", ":00"))):
            raise Unconvertible("time")
        written = f"{clock.time.hour}:{clock.time.minute:02}"
        return node("date-entity", time=Term(written, is_constant=True, quoted=True))
    if word in word_list("closed.weekdays"):
        return node("date-entity", weekday=node(word))
    if word in _MONTH_NUMBERS and token.tag == "NNP":
        found = node("date-entity", month=constant(_MONTH_NUMBERS[word]))
        for part in token.take_all("nummod"):
            digits = re.sub("(st|nd|rd|th)$", "", part.word)
            if not digits.isdecimal() or part.children:
                raise Unconvertible("date")
            found.edges.append(("year" if len(digits) == 4 else "day", constant(digits)))
        return found
    day = parse_ordinal(word) if word[0].isdecimal() else None
    if day and (month := token.take("compound nmod", " ".join(_MONTH_NUMBERS))):
        return node(
            "date-entity", month=constant(_MONTH_NUMBERS[month.lemma]), day=constant(str(day))
        )
    if token.entity == "DATE" and re.fullmatch(r"(1\d|20)\d(\d|0s)", word):
        return node("date-entity", **{"decade" if word[4:] else "year": constant(word[:4])})
    return _period(token, word)


def _period(token: Token, word: str) -> Term | None:
    for role, words in (("dayperiod", "day_periods"), ("season", "seasons")):
        if word in word_list(f"conversion.{words}") and not token.find("prep relcl nummod"):
            found = node("date-entity", **{role: node(word)})
            if day := token.find("compound", " ".join(word_list("closed.weekdays"))):
                token.children.remove(day)
                found.edges.append(("weekday", node(day.lemma)))
            if word == "night" and token.take("amod", "last"):
                found.edges.append(("mod", node("yesterday")))
            return found
    return None


def named(token: Token, rng: random.Random) -> Term:
    """A title such as "Mr." belongs to the name."""
    words = token.word.split()
    for title in token.children[:]:
        if title.lemma.rstrip(".") in word_list("conversion.titles") and not title.children:
            token.children.remove(title)
            words.insert(0, title.word)
    name = " ".join(words)
    kind = rng.choice(NAME_TYPES.get(token.entity, ["person", "person", "thing"]))
    if token.entity != "PERSON":
        told = [word for word in name.lower().split() if word in word_list("conversion.name_words")]
        kind = "country" if name in _countries() else told[-1] if told else kind
    return node(kind, name=Term(name, is_constant=True, quoted=True))


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    names = (name for code, name in Locale("en").territories.items() if code.isalpha())
    return frozenset([*names, "America", "England", "Britain", "U.S.", "US", "Korea"])
