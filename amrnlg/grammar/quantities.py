"""Rules for numbers, amounts, dates and the other typed values."""

from abc import ABC, abstractmethod

from amrnlg.grammar import kinds
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.phrases import NounPhrase, Verbatim, Words, listed
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.nouns import OBJECT, plural
from amrnlg.lexicon.units import CURRENCY_SIGNS
from amrnlg.lexicon.wordlists import MONTHS

# The value of one of these explains itself. The others get a label: "the phone number 555".
UNLABELLED = frozenset(["string-entity", "url-entity", "score-entity", "email-address-entity"])


class QuantityRules(ABC):
    """Each edge is taken from its term exactly once, so that none is lost or repeated."""

    def __init__(self, meaning: Meaning) -> None:
        self.meaning = meaning
        self.said: set[Term] = set()
        self._unsaid = {term: list(term.edges) for term in meaning.terms}

    @abstractmethod
    def noun_phrase(
        self, term: Term, case: int = OBJECT, indefinite: bool = False
    ) -> NounPhrase: ...

    @abstractmethod
    def adjuncts(self, term: Term) -> Words:
        """All the edges that are left."""

    def edges(self, term: Term) -> list[tuple[str, Term]]:
        return self._unsaid[term]

    def take(self, term: Term, *roles: str) -> Term | None:
        for index, (role, child) in enumerate(self._unsaid[term]):
            if role in roles:
                del self._unsaid[term][index]
                return child
        return None

    def take_operands(self, term: Term) -> list[Term]:
        self._unsaid[term] = [e for e in self._unsaid[term] if not role_of(e[0]).is_operand]
        return kinds.operands(term)

    def words(self, term: Term | None) -> Words:
        return self.noun_phrase(term).words if term else []

    def bare(self, term: Term | None) -> Words:
        """With no article, if it is a single word."""
        if term and not term.edges and not kinds.is_negated(term) and term.kind == kinds.NOUN:
            self.said.add(term)
            return [term.word]
        return self.words(term)

    def bound(self, term: Term) -> NounPhrase:
        parts = [self.noun_phrase(part) for part in self.take_operands(term)]
        word = "approximately" if term.word == "approximate" else term.word
        return NounPhrase(
            [word, *listed([part.words for part in parts], "and")], parts[-1].is_plural
        )

    def quantity(self, term: Term) -> NounPhrase:
        concept = term.concept
        if concept == "date-entity":
            return NounPhrase(self._date(term) or ["the", "date"])
        if concept == "ordinal-entity":
            return NounPhrase(["the", *self.ordinal(term)])
        if concept == "percentage-entity" and (value := self.take(term, "value")):
            return NounPhrase(
                [*self.words(value), "%" if value.kind == kinds.NUMBER else "percent"]
            )
        if concept == "rate-entity-91":
            return NounPhrase(self._rate(term))
        if concept.endswith("-interval") and (ends := self.take_operands(term)):
            opening = "from" if ends[0] is term.child("op1") else "until"
            return NounPhrase([opening, *listed([self.words(end) for end in ends], "to")])
        if concept.endswith("-quantity") and term.child("quant", "unit", "scale"):
            return self._amount(term)
        label = term.word.split(" ")[:-1]
        said = self.words(self.take(term, "value"))
        return NounPhrase(said if said and concept in UNLABELLED else ["the", *label, *said])

    def ordinal(self, term: Term) -> Words:
        self.said.add(term)
        value = self.take(term, "value") if term.kind == kinds.QUANTITY else term
        if value is None:
            return ["ordinal"]
        if value.kind not in kinds.VALUES or value.edges:
            return [value.word] if value is term else self.bare(value)
        self.said.add(value)
        if value.word.startswith("-") and value.word[1:].isdecimal():
            return [inflect(value.word[1:], "ordinal"), "last"][value.word == "-1" :]
        return [Verbatim(inflect(value.word, "ordinal"))]

    def _amount(self, term: Term) -> NounPhrase:
        count, unit = self.take(term, "quant"), self.take(term, "unit")
        scale = self.take(term, "scale")
        amount = self.noun_phrase(count) if count else NounPhrase([] if scale else ["a"])
        if count and count.kind == kinds.UNKNOWN:
            amount = NounPhrase(["how", "many" if unit else "much"], True)
        elif count and count.kind in (kinds.DETERMINER, kinds.NOUN, kinds.ADJECTIVE):
            amount.is_plural = count.word not in ("each", "every", "another")
        elif count and count.kind == kinds.RELATION:  # "between 20 and 25"
            amount.is_plural = True
        words = amount.words
        if unit and (unit.edges or unit.kind != kinds.NOUN or kinds.is_negated(unit)):
            if unit.kind == kinds.NOUN:
                unit.features = {
                    "plural": "+-"[not amount.is_plural],
                    "article": "",
                } | unit.features
            words = [*words, *self.words(unit)]
        elif unit:
            self.said.add(unit)
            sign = CURRENCY_SIGNS.get(unit.word) if term.concept == "monetary-quantity" else None
            if (
                sign
                and count
                and count.kind == kinds.NUMBER
                and count.word[0].isdigit()
                and len(words) == 1
            ):
                words = [Verbatim(sign + count.word)]
            else:
                words = [*words, plural(unit.word) if amount.is_plural else unit.word]
        if scale:
            is_heat = term.concept == "temperature-quantity"
            name = [w if isinstance(w, Verbatim) else w.capitalize() for w in self.bare(scale)]
            degrees = ["degrees" if amount.is_plural else "degree"] * (not unit)
            words += [*degrees, *name] if is_heat else ["on", "the", *name, "scale"]
        return NounPhrase(words)

    def _rate(self, term: Term) -> Words:
        count, per = self.take(term, "arg1"), self.take(term, "arg2")
        words = self.words(count)
        if count and count.kind == kinds.NUMBER:
            words.append("time" if count.word == "1" else "times")
        for link, period in (("per", per), ("every", self.take(term, "arg3", "arg4"))):
            if period:
                said = self.bare(period)
                words += [link, *said[said[0] in ("1", "on", "the") and len(said) > 1 :]]
        return words

    def _date(self, term: Term) -> Words:
        def part(role: str, pattern: str = "{}", form: str = "") -> Words:
            value = self.take(term, role)
            if value is None or value.kind != kinds.NUMBER or value.edges:
                return self.bare(value)
            self.said.add(value)
            if role == "month" and value.word.lstrip("0") in MONTHS:
                return [MONTHS[value.word.lstrip("0")]]
            return [*map(Verbatim, pattern.format(inflect(value.word, form)).split(" "))]

        def proper(words: Words) -> Words:
            return [word if isinstance(word, Verbatim) else word.capitalize() for word in words]

        weekday, month = proper(part("weekday")), proper(part("month", "month {}"))
        day = part("day") if month else part("day", "the {}", "ordinal")
        year = part("year") + part("year2")
        calendar = [*month, *day, *[","] * bool(day and year), *year]
        if period := part("quarter", "the {} quarter", "ordinal") + part("season"):
            calendar = [*period, *["of"] * bool(calendar), *calendar]
        calendar += part("decade", "the {}s") + part("century", "the {} century", "ordinal")
        words = [*weekday, *[","] * bool(weekday and calendar), *calendar, *part("era")]
        clock, period = part("time") + part("timezone"), part("dayperiod")
        if period and period != ["night"] and (clock or calendar or not weekday):
            period = ["in", "the", *period][not (words or clock) :]
        elif period and (clock or calendar):
            period.insert(0, "at")
        return [*words, *["at"] * bool(words and clock), *clock, *period]


def time_preposition(date: Term) -> str:
    if date.child("weekday", "day"):
        return "on"
    period = date.child("dayperiod")
    is_moment = date.child("time") or (period and period.word == "night")
    return "at" if is_moment and not date.child("month", "year") else "in"
