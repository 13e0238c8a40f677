"""Names, numbers, amounts and dates."""

import re

from amrnlg.graph.terms import Term
from amrnlg.lexicon.units import CURRENCY_SIGNS, WEEKDAYS
from amrnlg.lexicon.wordlists import MONTHS, NUMBER_WORDS, word_set
from amrnlg.pretraining.parses import Token

UNITS = {
    unit: f"{kind}-quantity"
    for kind, units in {
        "temporal": "second minute hour day week month year decade century",
        "distance": "inch foot yard mile millimeter centimeter meter kilometer",
        "mass": "ounce pound ton gram kilogram",
        "volume": "pint quart gallon milliliter liter cup",
        "monetary": "dollar cent euro yen",
    }.items()
    for unit in word_set(units)
}
CURRENCIES = {sign: unit for unit, sign in CURRENCY_SIGNS.items()}
MONTH_NUMBERS = {name.lower(): number for number, name in MONTHS.items()}
DAY_PERIODS = word_set("morning afternoon evening night")
SEASONS = word_set("spring summer autumn winter")
_BOUNDS = word_set("about almost around at-least at-most exactly less-than more-than nearly over")
_NAMED_KINDS = {"GPE": "city", "ORG": "organization", "LOC": "location", "FAC": "facility"}
_NAMED_KINDS |= {"EVENT": "event", "LANGUAGE": "language", "PRODUCT": "product", "NORP": "language"}
_NAMED_KINDS |= {"WORK_OF_ART": "publication"}


class Unconvertible(Exception):
    """The parse has a construction that no rule covers."""


def constant(text: str) -> Term:
    return Term(text, is_constant=True)


def node(concept: str, **children: Term) -> Term:
    return Term(concept, [(role.replace("_", "-"), child) for role, child in children.items()])


def negated(term: Term) -> Term:
    term.edges.append(("polarity", constant("-")))
    return term


def number(token: Token) -> Term:
    """With its bound, as in "more than 5"."""
    digits = NUMBER_WORDS.get(token.word.lower(), token.word.replace(",", ""))
    if not re.fullmatch(r"\d+(\.\d+)?", digits):
        raise Unconvertible(token.word)
    words = [part for child in token.children for part in (*child.children, child)]
    bound = "-".join(word.word.lower() for word in sorted(words, key=lambda word: word.index))
    if bound and bound not in _BOUNDS:
        raise Unconvertible(bound)
    return node(bound, op1=constant(digits)) if bound else constant(digits)


def amount(token: Token) -> Term | None:
    """The caller takes the token's other children."""
    if token.tag == "CD" and (sign := token.take("nmod quantmod", " ".join(CURRENCIES))):
        later = [child for child in token.children if child.index > token.index]
        token.children = [child for child in token.children if child not in later]
        count, token.children = number(token), later
        return node("monetary-quantity", quant=count, unit=node(CURRENCIES[sign.word]))
    if token.lemma in ("%", "percent") and (counter := token.take("nummod")):
        return node("percentage-entity", value=number(counter))
    if token.lemma in UNITS and (counter := token.take("nummod")):
        return node(UNITS[token.lemma], quant=number(counter), unit=node(token.lemma))
    return None


def date(token: Token) -> Term | None:
    word = token.word.lower()
    if word in WEEKDAYS:
        return node("date-entity", weekday=node(word))
    if word in MONTH_NUMBERS and token.tag == "NNP":
        found = node("date-entity", month=constant(MONTH_NUMBERS[word]))
        for part in token.take_all("nummod"):
            digits = re.sub("(st|nd|rd|th)$", "", part.word)
            if not digits.isdecimal():
                raise Unconvertible(part.word)
            found.edges.append(("year" if len(digits) == 4 else "day", constant(digits)))
        return found
    if token.entity == "DATE" and re.fullmatch(r"(1\d|20)\d\d", word):
        return node("date-entity", year=constant(word))
    if (word in DAY_PERIODS or word in SEASONS) and not token.find("amod", "compound", "prep"):
        return node("date-entity", **{"season" if word in SEASONS else "dayperiod": node(word)})
    return None


def named(token: Token) -> Term:
    """The compound's other words belong to the name."""
    words, waiting = [], [token]
    while waiting:
        words.append(word := waiting.pop())
        waiting += word.take_all("compound")
        if word is not token and word.children:
            raise Unconvertible(word.word)
    words.sort(key=lambda word: word.index)
    is_whole = words[-1].index - words[0].index == len(words) - 1
    if not is_whole or not all(word.word[0].isupper() for word in words):
        raise Unconvertible(token.word)
    name = Term(" ".join(word.word for word in words), is_constant=True, quoted=True)
    return node(_NAMED_KINDS.get(token.entity, "person"), name=name)
