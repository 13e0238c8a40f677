"""Choosing the sentences and phrases that say a record, and writing them out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from amrnlg.lexicon.nouns import starts_with_vowel_sound
from amrnlg.phrasebook.facts import ACT, Facts
from amrnlg.phrasebook.phrases import Phrase
from amrnlg.phrasebook.slots import Slot
from amrnlg.text.tokens import SENTENCE_ENDS

# A sentence costs 1, and more if it is rare.
_RARITY, _BORROWED, _UNPREFERRED, _REPEATED, _MISPLACED, _UNSAID = 0.5, 2.5, 5, 7, 9, 100
_PHRASE_RARITY, _CROWDED = 0.5, 0.7
_BRANCHES, _MOST_OPENINGS = 3, 12
_ARTICLE = re.compile(r"(?<!\S)([Aa])n?(?= ?$)")

Spans = dict[str, list[tuple[int, int]]]


class Use(NamedTuple):
    """A sentence with some of its phrases."""

    sentence: Phrase
    phrases: tuple[Phrase, ...]
    fields: frozenset[str]
    cost: float = 0


class Plan(NamedTuple):
    cost: float
    uses: tuple[Use, ...]
    unsaid: frozenset[str]


class Composer:
    """For one record. `later` is in the order in which its sentences are said."""

    def __init__(self, facts: Facts, openings: Sequence[Phrase], later: Sequence[Phrase]) -> None:
        self._given = frozenset(facts.fields)
        self._holds = cache(lambda condition: condition.holds(facts))
        self._choices = cache(self._choices)  # type: ignore[method-assign]
        self._valued = frozenset(key for key, field in facts.fields.items() if field.values)
        self._sized = frozenset(filter(facts.is_sized, self._valued))
        self._most_rows = max((sentence.rows for sentence in (*openings, *later)), default=1) or 1
        self.openings = list(filter(self.fits, openings))
        self.later = list(filter(self.fits, later))
        self._saying = defaultdict(list)
        fillers = [(0, sentence) for sentence in self.later if sentence.fields]
        for extra, sentence in fillers + [(_MISPLACED, sentence) for sentence in self.openings]:
            for key in sentence.fields.union(*(p.fields for _, _, p in self._choices(sentence))):
                self._saying[key].append((extra, sentence))
        self._rest = cache(self._rest)  # type: ignore[method-assign]

    def fits(self, phrase: Phrase) -> bool:
        is_given = phrase.valued <= self._valued and phrase.fields <= self._given
        return is_given and phrase.sized <= self._sized and all(map(self._holds, phrase.needs))

    def suits(self, phrase: Phrase) -> bool:
        return self.fits(phrase) and not self._doubt(phrase)

    def plans(self, wanted: frozenset[str]) -> list[Plan]:
        """The cheapest first; none if no sentence can open the message."""
        uses = [use for sentence in self.openings for use in self._uses(sentence, self._given)]
        uses.sort(key=lambda use: use.cost + 2 * len(wanted - use.fields))
        plans = [self._joined(use, wanted) for use in uses[:_MOST_OPENINGS]]
        return [self.completed(plan) for plan in sorted(plans, key=lambda plan: plan.cost)]

    def completed(self, plan: Plan) -> Plan:
        """In order, and with the remarks: those later sentences that say no field."""
        first, *rest = plan.uses
        rest = [use for use in rest if use.sentence.fields or use.sentence not in self.later]
        for remark in (sentence for sentence in self.later if not sentence.fields):
            rest += list(self._uses(remark, frozenset()))[:1]
        places = {sentence: place for place, sentence in enumerate(self.later)}
        rest.sort(key=lambda use: places.get(use.sentence, -1))
        return plan._replace(uses=(first, *rest))

    def _joined(self, use: Use, left: frozenset[str]) -> Plan:
        rest = self._rest(left - use.fields)
        return Plan(use.cost + rest.cost, (use, *rest.uses), rest.unsaid)

    def _rest(self, left: frozenset[str]) -> Plan:
        if not left:
            return Plan(0, (), left)
        key = min(left, key=lambda key: (len(self._saying[key]), key))
        uses = [
            use._replace(cost=use.cost + extra)
            for extra, sentence in self._saying[key]
            for use in self._uses(sentence, left)
            if key in use.fields
        ]
        uses.sort(key=lambda use: use.cost - 2 * len(use.fields & left))
        # A record with very many fields has too many ways to try them all.
        plans = [self._joined(use, left) for use in uses[: _BRANCHES if len(left) < 10 else 1]]
        if plans:
            return min(plans, key=lambda plan: plan.cost)
        rest = self._rest(left - {key})
        return Plan(rest.cost + _UNSAID, rest.uses, rest.unsaid | {key})

    def _doubt(self, phrase: Phrase) -> float:
        return _UNPREFERRED * sum(not self._holds(condition) for condition in phrase.prefers)

    def _choices(self, sentence: Phrase) -> list[tuple[float, int, Phrase]]:
        """Its phrases that fit, the cheapest first, each with the place where its run starts."""
        found, start = [], 0
        for place, part in enumerate(sentence.parts):
            if not isinstance(part, Phrase):
                start = place + 1
            elif self.fits(part):
                rarity = _PHRASE_RARITY * log(max(sentence.rows / part.rows, 1)) if part.rows else 0
                borrowed = part.is_borrowed * (_BORROWED + _PHRASE_RARITY * log(sentence.rows or 1))
                found.append((self._doubt(part) + rarity + borrowed, start, part))
        return sorted(found, key=lambda choice: choice[0])

    def _uses(self, sentence: Phrase, left: frozenset[str]) -> Iterator[Use]:
        """With the phrases that cost little, and then with one more at a time."""
        cost = 1 + _RARITY * log(self._most_rows / (sentence.rows or self._most_rows))
        cost += self._doubt(sentence) + _REPEATED * len(sentence.fields - left - {ACT})
        use = Use(sentence, (), sentence.fields, cost)
        runs: dict[int, list[Phrase]] = defaultdict(list)
        for extra, start, phrase in self._choices(sentence):
            is_new = phrase.fields <= left and use.fields.isdisjoint(phrase.fields)
            if is_new and (runs[start] or not phrase.is_chained):
                if phrase.rows:  # rows by many hands do not show that their phrases go together
                    extra += sum(_CROWDED * (1 + 2 * (p.lead == phrase.lead)) for p in runs[start])
                if extra > 1 and use.fields.issuperset(sentence.must_say):
                    yield use
                runs[start].append(phrase)
                fields = use.fields | phrase.fields
                use = Use(sentence, (*use.phrases, phrase), fields, use.cost + extra)
        if use.fields.issuperset(sentence.must_say):
            yield use


def write(uses: Sequence[Use], facts: Facts, has_capitals: bool) -> tuple[str, Spans]:
    """Mends the seams: capitals, "a" or "an", "the The Mill", and a second full stop."""
    text, spans = "", defaultdict(list)
    for use in uses:
        text, is_first, after_value = closed(text), True, False
        for part, phrase in use.sentence.flattened(use.phrases):
            piece = part if isinstance(part, str) else part.write(facts)
            if is_first or (isinstance(part, str) and text.endswith(" ")):
                piece = piece.lstrip()
            if not piece:
                continue
            if after_value:
                piece = piece.removeprefix("." * text.endswith("."))
            elif not is_first:
                text = _fitted(text, piece.lstrip())
            is_start = is_first or (not after_value and text.rstrip()[-1:] in SENTENCE_ENDS)
            if has_capitals and is_start:
                piece = _capitalised(piece, part)
            copied = (part.subject,) if isinstance(part, Slot) and not part.words else ()
            for key in copied or phrase.says:
                if piece.strip(" .,") and key in facts.fields:
                    start = len(text) + len(piece) - len(piece.lstrip())
                    spans[facts.fields[key].name].append((start, len(text) + len(piece.rstrip())))
            text, is_first, after_value = text + piece, False, bool(copied)
    return text, dict(spans)


def closed(text: str) -> str:
    """Ready for another sentence."""
    return f"{text}{'.' * text[-1].isalnum()} " if text else ""


def _capitalised(piece: str, part: str | Slot) -> str:
    word = piece.lstrip()
    first = word.partition(" ")[0].rstrip(",;")
    if isinstance(part, Slot) and (part.case == "exact" or not first.replace("-", "").isalpha()):
        return piece
    return piece.replace(word, word[0].upper() + word[1:]) if first.islower() else piece


def _fitted(text: str, following: str) -> str:
    if following[:4].lower() == "the " and text[-5:].lower() in (" the ", "the "):
        return text[:-4]
    article = _ARTICLE.search(text, len(text) - 3)
    if article and (following[:1].isalnum() or following[1:2].isdigit()):
        takes_an = starts_with_vowel_sound(following if following[0].isalnum() else following[1:])
        return f"{text[: article.end(1)]}{'n' * takes_an}{text[article.end() :]}"
    return text
