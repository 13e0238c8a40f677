"""Rules for numbers, amounts, dates and the other typed values."""

import re
from functools import partial

from amrnlg.grammar import kinds
from amrnlg.grammar.phrases import NounPhrase, Verbatim, Words, listed
from amrnlg.grammar.rules import NEW, Rules
from amrnlg.graph.terms import Term
from amrnlg.lexicon.nouns import plural
from amrnlg.lexicon.wordlists import MONTHS, word_list, word_map, word_table
from amrnlg.text.amounts import CURRENCY_SIGNS
from amrnlg.text.numbers import write_ordinal

# The value of one of these explains itself. The others get a label: "the phone number 555".
UNLABELLED = frozenset(["string-entity", "url-entity", "score-entity", "email-address-entity"])
POINTERS = word_list("grammar.pointers")
_DAYS = {"today": "this", "tonight": "this", "yesterday": "yesterday", "tomorrow": "tomorrow"}
_NIGHTS = {"today": "tonight", "tonight": "tonight", "yesterday": "last night"}
_MULTIPLES = word_map("grammar.multiples")


class QuantityRules(Rules):
    def bound(self, term: Term) -> NounPhrase:
        parts = self.take_operands(term)
        if term.concept == "multiple":
            return NounPhrase([word for part in parts for word in self._multiple(part)], True)
        phrases = [self.noun_phrase(part, hint=NEW) for part in parts]
        word = "approximately" if term.word == "approximate" else term.word
        return NounPhrase([word, *listed([p.words for p in phrases], "and")], phrases[-1].is_plural)

    def _multiple(self, term: Term) -> Words:
        """ "Thousands", "years" or "millions of dollars"."""
        count, unit = term.child("quant") or term, term.child("unit")
        is_plain = not (unit and unit.edges) and len(term.edges) == 2 * bool(unit)
        if term in self.said or not is_plain or count.word not in (*_MULTIPLES, "1"):
            return ["multiples", "of", *self.words(term)]
        self.said.update(term.breadth_first())
        units = [plural(unit.word)] if unit else []
        return (
            units if count.word == "1" else [_MULTIPLES[count.word], *["of"] * len(units), *units]
        )

    def quantity(self, term: Term) -> NounPhrase:
        concept = term.concept
        if concept == "date-entity":
            return NounPhrase(self._date(term) or ["the", "date"])
        if concept == "ordinal-entity":
            return NounPhrase(["the", *self.ordinal(term)])
        if concept == "percentage-entity" and (value := self.take(term, "value")):
            if value.kind == kinds.UNKNOWN:
                return NounPhrase([*self.words(value), "percentage"])
            sign = "%" if value.kind in (kinds.NUMBER, kinds.BOUND) else "percent"
            return NounPhrase([*self.words(value), sign])
        if concept == "rate-entity-91":
            return NounPhrase(self._rate(term) + self._template(term))
        if concept in word_table("grammar.templates"):
            return NounPhrase(self._template(term))
        if concept.endswith("-interval") and (ends := self.take_operands(term)):
            opening = "from" if ends[0] is term.child("op1") else "until"
            return NounPhrase([opening, *listed([self.words(end) for end in ends], "to")])
        if concept.endswith("-quantity") and term.child("quant", "unit", "scale"):
            return self._amount(term)
        label = term.word.split(" ")[:-1]
        said = self.words(self.take(term, "value"))
        return NounPhrase(said if said and concept in UNLABELLED else ["the", *label, *said])

    def _template(self, term: Term) -> Words:
        words: Words = []
        for part in " ".join(word_table("grammar.templates")[term.concept]).split("|"):
            before, role, after = re.split("[{}]", part)
            if child := self.take(term, role):
                words += [*before.split(), *self.words(child), *after.split()]
        return words

    def ordinal(self, term: Term) -> Words:
        self.said.add(term)
        value = self.take(term, "value") if term.kind == kinds.QUANTITY else term
        if value is None:
            return ["ordinal"]
        if value.kind not in kinds.VALUES or value.edges:
            return [value.word] if value is term else self.bare(value)
        self.said.add(value)
        if not re.fullmatch(r"-?[0-9]{1,9}", value.word):
            return [Verbatim(value.word)]
        rank = abs(int(value.word))
        word = write_ordinal(rank, in_words=0 < rank <= 10)
        return [word] if value.word[0] != "-" else [word, "to", "last"][2 * (rank == 1) :]

    def times(self, count: Term) -> Words:
        words = self.words(count)
        return {"1": ["once"], "2": ["twice"]}.get(" ".join(words)) or [*words, "times"]

    def _amount(self, term: Term) -> NounPhrase:
        count, unit = self.take(term, "quant"), self.take(term, "unit")
        amount = self._number_of(count, unit) if count else NounPhrase([], bool(unit))
        if amount.words == ["how", "much"]:
            amount.words[1] = word_map("grammar.how").get(term.concept, "much")
        words = amount.words
        if unit and unit.kind == kinds.NOUN:
            sign = CURRENCY_SIGNS.get(unit.word) if term.concept == "monetary-quantity" else None
            if sign and kinds.is_bare(unit) and words and _is_figure(count, words[-1]):
                self.said.add(unit)
                return NounPhrase([*words[:-1], Verbatim(sign + words[-1])])
            is_counted = amount.is_plural and not unit.word.isupper()
            unit.features.setdefault("plural", "+" if is_counted else "-")
        words += self.bare(unit)
        if scale := self.take(term, "scale"):
            name = _proper(self.bare(scale))
            degrees = ["degrees" if amount.is_plural else "degree"] * (not unit)
            is_heat = term.concept == "temperature-quantity"
            words += [*degrees, *name] if is_heat else ["on", "the", *name, "scale"]
        return NounPhrase(words)

    def _number_of(self, count: Term, unit: Term | None) -> NounPhrase:
        amount = self.noun_phrase(count, hint=NEW)
        if count.kind == kinds.UNKNOWN:
            return NounPhrase(["how", "many" if unit else "much"], True)
        if count.kind in (kinds.DETERMINER, kinds.NOUN, kinds.ADJECTIVE, kinds.RELATION):
            amount.is_plural = count.word not in ("each", "every", "another")
        is_multiple = bool(amount.words) and amount.words[-1] in _MULTIPLES.values()
        is_group = bool(unit) and (count.kind == kinds.NOUN or is_multiple)
        amount.words = ["a"] * (amount.words == ["few"]) + amount.words + ["of"] * is_group
        return amount

    def _rate(self, term: Term) -> Words:
        """ "Twice a week", "$3 per gallon", "every Monday"."""
        count = self.take(term, "arg1")
        words = self.times(count) if count and count.kind == kinds.NUMBER else self.words(count)
        for role in ("arg2", "arg3", "arg4"):
            if (role != "arg4" or not term.child("arg3")) and (period := self.take(term, role)):
                said = self.bare(period)
                said = said[len(said) > 1 and said[0] in ("1", "the") :]
                is_simple = count and count.kind == kinds.NUMBER and len(said) == 1
                words += ["every" if role > "arg2" or not count else "a" if is_simple else "per"]
                words += said
        return words

    def _date(self, term: Term) -> Words:
        part = partial(self._date_part, term)
        pointers = self.take_if(term, lambda role, c: role in ("mod", "day") and is_pointer(c))
        pointer = [word for _, child in pointers for word in self.bare(child)]
        weekday, month = _proper(part("weekday")), _proper(part("month", "month {}"))
        day = part("day") if month else part("day", "the {rank}")
        year = part("year")
        year = [Verbatim("-".join(year + end))] if (end := part("year2")) else year
        calendar = [*month, *day, *[","] * bool(day and year), *year]
        if period := part("quarter", "the {rank} quarter") + part("season"):
            article = ["the"] * (period[0] != "the" and bool(calendar) and not pointer)
            calendar = [*article, *period, *["of"] * bool(calendar), *calendar]
        calendar += part("decade", "the {}s") + part("century", "the {rank} century")
        words = [*weekday, *[","] * bool(weekday and calendar), *calendar, *part("era")]
        words = _with_hour(pointer, words, part("time") + part("timezone"), part("dayperiod"))
        if not (name := part("calendar")):
            return words
        return (
            ["the", *name, *words] if "year" in name else [*words, "in", "the", *name, "calendar"]
        )

    def _date_part(self, date: Term, role: str, pattern: str = "{}") -> Words:
        value = self.take(date, role)
        if value is None or value.kind != kinds.NUMBER or value.edges:
            return self.bare(value)
        self.said.add(value)
        if role == "month" and value.word.lstrip("0") in MONTHS:
            return [MONTHS[value.word.lstrip("0")]]
        is_rank = value.word.isdecimal() and len(value.word) < 10
        rank = write_ordinal(int(value.word)) if is_rank else value.word
        words = pattern.format(value.word, rank=rank).split(" ")
        return [word if word.isalpha() else Verbatim(word) for word in words]


def _with_hour(pointer: Words, day: Words, clock: Words, period: Words) -> Words:
    """ "Last night", "Monday morning", "May 3 at 16:45"."""
    if period and pointer and pointer[0] in _DAYS and not day:
        night = _NIGHTS.get(pointer[0]) if period == ["night"] else None
        day, period = night.split() if night else [_DAYS[pointer[0]], *period], []
    elif period and not clock and len(day) + len(pointer) in (1, 2) and not day[1:]:
        day, period = [*pointer, *day, *period], []
    else:
        day = pointer + day
    if period:
        link = ["at"] if period == ["night"] else ["in", "the"]
        period = link[not (day or clock) :] + period
    return [*day, *["at"] * bool(day and clock), *clock, *period]


def _proper(words: Words) -> Words:
    return [word if isinstance(word, Verbatim) else word.capitalize() for word in words]


def _is_figure(count: Term | None, word: str) -> bool:
    """Whether a currency's sign can go before this last word of a count."""
    is_single = count is not None and len(kinds.operands(count)) < 2
    return is_single and isinstance(word, Verbatim) and word[:1].isdigit()


def is_pointer(term: Term) -> bool:
    return (term.word in POINTERS or term.word in _DAYS) and kinds.is_bare(term)


def time_preposition(date: Term) -> str:
    if any(map(is_pointer, date.children("mod", "day"))):
        return ""
    if date.child("weekday", "day"):
        return "on"
    period = date.child("dayperiod")
    is_moment = date.child("time") or (period and period.word == "night")
    return "at" if is_moment and not date.child("month", "year") else "in"
