"""Which conditions the rows that have some wording share, beyond chance.

A set of rows is an integer with one bit for each. Evidence is in nats: minus the log of the chance
that so many of the rows would meet a condition by accident.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import lgamma
from operator import or_
from typing import NamedTuple

from amrnlg.phrasebook.facts import ACT, EMPTY, MANY, ONE, Condition, Facts, is_name, key_of
from amrnlg.records.formats import plain_number
from amrnlg.records.schema import Schema
from amrnlg.records.types import AMOUNT, BOOLEAN, CHOICE, DATE, NUMBER, PERCENTAGE, TIME

SURE, LIKELY = 4.0, 0.7  # after the charge for a condition's kind
# Many conditions are tried, so each kind is charged for how seldom it is the real cause.
_GIVEN, _CLASS, _THRESHOLD, _FAR_FETCHED = 2.5, 0.7, 4.0, 2.0
_MOST_CLASSES, _MOST_COMPARED, _EXCEPTIONS = 16, 40, 0.15
_SIZED = (NUMBER, AMOUNT, PERCENTAGE)


class Reason(NamedTuple):
    """For a threshold, `condition` stops at the last row with the wording, `loose` at the next."""

    weight: float
    condition: Condition
    loose: Condition


_Candidate = tuple[float, int, Condition, Condition]  # its charge, its rows, tight and loose


def bits(rows: Iterable[int]) -> int:
    return sum(1 << row for row in set(rows))


@cache
def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def surprise(rows: int, meeting: int, context: int) -> float:
    """Of `rows`, drawn from `context`, falling among those `meeting` a condition."""
    total, inside = context.bit_count(), (meeting & context).bit_count()
    drawn, hits = (rows & context).bit_count(), (rows & meeting & context).bit_count()
    if hits * total <= drawn * inside:
        return 0.0
    chance = _log_choose(inside, hits) + _log_choose(total - inside, drawn - hits)
    return _log_choose(total, drawn) - chance


def comparisons(rows: Sequence[Facts], kinds: dict[str, str]) -> list[str]:
    """The differences of two fields of one kind whose ranges overlap."""
    ranges = {}
    for key, kind in kinds.items():
        sizes = [size for facts in rows if (size := facts.number(key)) is not None]
        if sizes and kind in (*_SIZED, DATE, TIME):
            ranges[key] = (min(sizes), max(sizes))
    return [
        f"{a}-{b}"
        for (a, (a_low, a_high)), (b, (b_low, b_high)) in combinations(ranges.items(), 2)
        if kinds[a] == kinds[b] and a_low <= b_high and b_low <= a_high
        if sum(a in facts.fields and b in facts.fields for facts in rows) > 2
    ][:_MOST_COMPARED]


def _is_name(key: str, rows: Sequence[Facts], texts: Sequence[str]) -> bool:
    """A few towns or people, which are copied as they stand."""
    found = [(value, text) for facts, text in zip(rows, texts) for value in facts.values(key)]
    return 2 * sum(is_name(*each) for each in found) > len(found)


class Evidence:
    """`classes`: by subject and class, its rows. `given`: by field, the rows that have it."""

    def __init__(self, rows: Sequence[Facts], texts: Sequence[str], schema: Schema) -> None:
        self.facts, self.all = rows, (1 << len(rows)) - 1
        holders = defaultdict(list)
        for row, facts in enumerate(rows):
            for key in facts.fields:
                holders[key].append(row)
        self.given = {key: bits(found) for key, found in sorted(holders.items())}
        types = {key_of(label): found.kind for label, found in schema.types.items()}
        self.kinds = {key: types.get(key.partition("#")[0], "") for key in self.given}
        self.lists = [
            key
            for key in self.given
            if any(len(rows[r].fields[key].values) > 1 for r in holders[key])
        ]
        self.derived = [*comparisons(rows, self.kinds), *(f"count({key})" for key in self.lists)]
        self.classes = {subject: self._classes(subject) for subject in (*self.given, *self.derived)}
        self.choices = {key for key in self.given if self._is_choice(key)}
        self.names = {key for key in self.choices if _is_name(key, rows, texts)}
        self._ladders = {s: ladder for s in self.classes if (ladder := self._ladder(s))}
        self._tried = [
            subject
            for subject, classes in self.classes.items()
            if len(classes) > 1 and self.kinds.get(subject) not in (DATE, TIME)
            if subject in self.choices or self.kinds.get(subject, NUMBER) in _SIZED
        ]
        self.rows = cache(self.rows)  # type: ignore[method-assign]
        self.reasons = cache(self.reasons)  # type: ignore[method-assign]

    def _classes(self, subject: str) -> dict[str, int]:
        found = defaultdict(list)
        for row, facts in enumerate(self.facts):
            found[facts[subject]].append(row)
        return {name: bits(rows) for name, rows in sorted(found.items())}

    def _is_choice(self, key: str) -> bool:
        classes = self.classes[key].keys() - {EMPTY}
        if self.kinds[key] in (*_SIZED, DATE, TIME):
            return False
        is_few = len(classes) <= min(_MOST_CLASSES, self.given[key].bit_count() / 2)
        return (
            key == ACT or self.kinds[key] in (CHOICE, BOOLEAN) or (is_few and key not in self.lists)
        )

    def _ladder(self, subject: str) -> tuple[list[str], list[int]] | None:
        """Its values in order, each with the rows that are no higher; none for a row's id."""
        sizes = [
            (size, row)
            for row, f in enumerate(self.facts)
            if (size := f.number(subject)) is not None
        ]
        is_id = len(sizes) > 5 and all(a < b for (a, _), (b, _) in zip(sizes, sizes[1:]))
        if not sizes or is_id or self.kinds.get(subject) == DATE:
            return None
        rungs = defaultdict(list)
        for size, row in sorted(sizes):
            text = self.facts[row].values(subject)[0][:5] if self.kinds.get(subject) == TIME else ""
            rungs[text or plain_number(size)].append(row)
        step = -(-len(rungs) // 200)
        names, below = list(rungs), list(accumulate(map(bits, rungs.values()), or_))
        return names[::-step][::-1], below[::-step][::-1]

    def rows(self, condition: Condition) -> int:
        if condition.classes:
            return sum(self.classes[condition.subject].get(name, 0) for name in condition.classes)
        if not condition.sign:
            return self.all & ~self.classes[condition.subject].get(EMPTY, 0)
        return bits(row for row, facts in enumerate(self.facts) if condition.holds(facts))

    def meeting(self, conditions: Iterable[Condition], context: int = -1) -> int:
        for condition in conditions:
            context &= self.rows(condition)
        return context & self.all

    def seen(self, subject: str, rows: int) -> Condition:
        classes = self.classes.get(subject) or self.classes.setdefault(
            subject, self._classes(subject)
        )
        return Condition(
            subject, frozenset(name for name, found in classes.items() if found & rows)
        )

    def span(self, subject: str, rows: int) -> list[Condition]:
        """From their lowest value to their highest, but open where no row lies beyond."""
        names, below = self._ladders.get(subject, ([], []))
        low = bisect_left(below, True, key=lambda found: bool(found & rows))
        high = bisect_left(below, True, key=lambda found: not rows & ~found)
        bounds = [(">=", low)] * (0 < low < len(names)) + [("<=", high)] * (high < len(names) - 1)
        return [Condition(subject, sign=sign, bound=names[place]) for sign, place in bounds]

    def reasons(self, rows: int, context: int, is_lenient: bool = False) -> tuple[Reason, ...]:
        """The best reason, then the best given that, and so on. One as good as the best is a doubt.

        With `is_lenient`, a few of the rows may be exceptions.
        """
        found: list[Reason] = []
        while rows := rows & context:
            scored = [
                (
                    Reason(
                        self._surprise(rows, meeting, context, condition) - charge, condition, loose
                    ),
                    meeting,
                )
                for charge, meeting, condition, loose in self._candidates(rows, context, is_lenient)
                if context & ~meeting
            ]
            best, meeting = max(scored, key=lambda each: each[0].weight, default=(None, 0))
            if not best or best.weight < LIKELY:
                break
            found.append(best)
            found += [
                rival._replace(weight=LIKELY)
                for rival, _ in scored
                if rival.weight > max(best.weight - 1, SURE)
                and rival.condition.subject != best.condition.subject
            ]
            context &= meeting
        return tuple(found)

    def _surprise(self, rows: int, meeting: int, context: int, condition: Condition) -> float:
        """A condition on a number gets no credit for the number's being given."""
        if condition.subject not in self.choices and (
            condition.sign or condition.classes - {EMPTY}
        ):
            context &= self.rows(Condition(condition.subject))
        return surprise(rows, meeting, context)

    def _candidates(self, rows: int, context: int, is_lenient: bool) -> Iterator[_Candidate]:
        spare = int(_EXCEPTIONS * rows.bit_count() + 0.25) * is_lenient
        conditions = [
            (_GIVEN, Condition(key))
            if rows & given
            else (_GIVEN + 1, Condition(key, frozenset([EMPTY])))
            for key, given in self.given.items()
            if not rows & given or (rows & ~given).bit_count() <= spare
        ]
        conditions += [
            each for s in self._tried for lost in {0, spare} for each in self._among(s, rows, lost)
        ]
        yield from ((charge, self.rows(each), each, each) for charge, each in conditions)
        for subject, (names, below) in self._ladders.items():
            if not rows & ~below[-1]:
                yield from self._thresholds(subject, rows, context, names, below)

    def is_count(self, subject: str) -> bool:
        """Whether 1 is common enough to have had its own wording."""
        return "(" in subject or self.classes[subject].get(ONE, 0).bit_count() * 12 > len(
            self.facts
        )

    def _among(self, subject: str, rows: int, spare: int) -> Iterator[tuple[float, Condition]]:
        """The classes that the rows are in, but for a few `spare` rows."""
        classes = self.classes[subject]
        counts = {name: n for name, found in classes.items() if (n := (found & rows).bit_count())}
        names = sorted(counts, key=counts.__getitem__)
        while len(names) > 1 and (spare := spare - counts[names[0]]) >= 0:
            del names[0]
        known = classes.keys() - {EMPTY}
        if EMPTY not in names and len(names) < len(known):
            names += [ONE] * (MANY in names and not self.is_count(subject))
            charge = _CLASS + _log_choose(len(known), len(known.intersection(names)))
            charge += _FAR_FETCHED * len(names) * (subject in self.names)
            yield charge, Condition(subject, frozenset(names))

    def _thresholds(
        self, subject: str, rows: int, context: int, names: list[str], below: list[int]
    ) -> Iterator[_Candidate]:
        charge = _THRESHOLD + _FAR_FETCHED * ("-" in subject)
        low = bisect_left(below, True, key=lambda found: bool(found & rows))
        high = bisect_left(below, True, key=lambda found: not rows & ~found)
        if low and (lower := context & below[low - 1]):
            last = bisect_left(below, True, key=lambda found: not lower & ~found)
            start = names[low] if len(names) < 100 else ""
            loose = Condition(subject, sign=">", bound=names[last])
            tight = Condition(subject, sign=">=", bound=start) if start else loose
            yield charge, below[-1] & ~below[low - 1], tight, loose
        if higher := context & below[-1] & ~below[high]:
            first = bisect_left(below, True, key=lambda found: bool(found & higher))
            tight = Condition(subject, sign="<=", bound=names[high])
            yield (
                charge,
                below[high],
                tight,
                Condition(subject, sign="<", bound=names[first]) if len(names) < 100 else tight,
            )
