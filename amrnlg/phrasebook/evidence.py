"""Which conditions the rows that have some wording share, beyond chance.

A set of rows is an integer with one bit for each. Evidence is in nats: minus the log of the chance
that so many of the rows would meet a condition by accident.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import lgamma
from operator import or_
from typing import NamedTuple, TypeVar

from amrnlg.phrasebook.facts import ACT, EMPTY, MANY, ONE, Condition, Facts, is_name, key_of
from amrnlg.records.formats import plain_number
from amrnlg.records.schema import Schema
from amrnlg.records.types import AMOUNT, BOOLEAN, CHOICE, DATE, NUMBER, PERCENTAGE, TIME

SURE, LIKELY = 4.0, 0.7  # after the charge for a condition's kind
# Many conditions are tried, so each kind is charged for how seldom it is the real cause.
_GIVEN, _CLASS, _THRESHOLD, _FAR_FETCHED = 2.5, 0.7, 4.0, 2.0
_MOST_CLASSES, _MOST_COMPARED, _EXCEPTIONS = 16, 40, 0.15
_SIZED = (NUMBER, AMOUNT, PERCENTAGE)
_Key = TypeVar("_Key")


class Reason(NamedTuple):
    """For a threshold, `condition` stops at the last row with the wording, `loose` at the next."""

    weight: float
    condition: Condition
    loose: Condition


_Candidate = tuple[float, int, Condition, Condition]  # its charge, its rows, tight and loose


def bits(rows: Iterable[int]) -> int:
    return sum(1 << row for row in set(rows))


def rows_by(pairs: Iterable[tuple[_Key, int]]) -> dict[_Key, int]:
    """For each key, the set of the rows that it is paired with."""
    found: dict[_Key, int] = {}
    for key, row in pairs:
        found[key] = found.get(key, 0) | 1 << row
    return found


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


def _differences(rows: Sequence[Facts], kinds: dict[str, str]) -> list[str]:
    """Those of two fields of one kind whose ranges overlap."""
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
        given = rows_by((key, row) for row, facts in enumerate(rows) for key in facts.fields)
        self.given = dict(sorted(given.items()))
        types = {key_of(label): found.kind for label, found in schema.types.items()}
        self.kinds = {key: types.get(key.partition("#")[0], "") for key in self.given}
        self.lists = [key for key in self.given if any(len(f.values(key)) > 1 for f in rows)]
        self.differences = _differences(rows, self.kinds)
        self.derived = [*self.differences, *(f"count({key})" for key in self.lists)]
        self.classes = {subject: self._classes(subject) for subject in (*self.given, *self.derived)}
        self.choices = {key for key in self.given if self._is_choice(key)}
        self.names = {key for key in self.choices if _is_name(key, rows, texts)}
        self._ladders = {s: ladder for s in self.classes if (ladder := self._ladder(s))}
        self._tried = list(filter(self._has_telling_classes, self.classes))
        self.rows = cache(self.rows)  # type: ignore[method-assign]
        self.reasons = cache(self.reasons)  # type: ignore[method-assign]

    def _classes(self, subject: str) -> dict[str, int]:
        found = rows_by((facts[subject], row) for row, facts in enumerate(self.facts))
        return dict(sorted(found.items()))

    def _has_telling_classes(self, subject: str) -> bool:
        is_sized = self.kinds.get(subject, NUMBER) in _SIZED
        return len(self.classes[subject]) > 1 and (is_sized or subject in self.choices)

    def _is_choice(self, key: str) -> bool:
        if key == ACT or self.kinds[key] in (CHOICE, BOOLEAN):
            return True
        classes = self.classes[key].keys() - {EMPTY}
        is_few = len(classes) <= min(_MOST_CLASSES, self.given[key].bit_count() / 2)
        return is_few and key not in self.lists and self.kinds[key] not in (*_SIZED, DATE, TIME)

    def _ladder(self, subject: str) -> tuple[list[str], list[int]] | None:
        """Its values in order, each with the rows that are no higher; none for a row's id."""
        numbers = (facts.number(subject) for facts in self.facts)
        sizes = [(size, row) for row, size in enumerate(numbers) if size is not None]
        is_id = len(sizes) > 5 and all(a < b for (a, _), (b, _) in zip(sizes, sizes[1:]))
        if not sizes or is_id or self.kinds.get(subject) == DATE:
            return None
        is_time = self.kinds.get(subject) == TIME
        rungs = rows_by(
            (self.facts[row].values(subject)[0][:5] if is_time else plain_number(size), row)
            for size, row in sorted(sizes)
        )
        step = -(-len(rungs) // 200)
        names, below = list(rungs), list(accumulate(rungs.values(), or_))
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
        if subject not in self.classes:
            self.classes[subject] = self._classes(subject)
        names = (name for name, found in self.classes[subject].items() if found & rows)
        return Condition(subject, frozenset(names))

    def span(self, subject: str, rows: int) -> list[Condition]:
        """From their lowest value to their highest, but open where no row lies beyond."""
        names, below = self._ladders.get(subject, ([], []))
        low, high = _rungs(rows, below)
        bounds = [(">=", low)] * (0 < low < len(names)) + [("<=", high)] * (high < len(names) - 1)
        return [Condition(subject, sign=sign, bound=names[place]) for sign, place in bounds]

    def reasons(self, rows: int, context: int, is_lenient: bool = False) -> tuple[Reason, ...]:
        """The best reason, then the best given that, and so on. One as good as the best is a doubt.

        With `is_lenient`, a few of the rows may be exceptions.
        """
        found: list[Reason] = []
        while rows := rows & context:
            scored = list(self._weighed(rows, context, is_lenient))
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

    def _weighed(self, rows: int, context: int, is_lenient: bool) -> Iterator[tuple[Reason, int]]:
        """Each with its rows. One on a number gets no credit for the number's being given."""
        for charge, meeting, tight, loose in self._candidates(rows, context, is_lenient):
            if context & ~meeting:
                within = context
                if tight.subject not in self.choices and (tight.sign or tight.classes - {EMPTY}):
                    within &= self.rows(Condition(tight.subject))
                yield Reason(surprise(rows, meeting, within) - charge, tight, loose), meeting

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
        for subject in self._ladders:
            yield from self._thresholds(subject, rows, context)

    def is_count(self, subject: str) -> bool:
        """Whether 1 is common enough to have had its own wording."""
        ones = self.classes[subject].get(ONE, 0).bit_count()
        return "(" in subject or 12 * ones > len(self.facts)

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

    def _thresholds(self, subject: str, rows: int, context: int) -> Iterator[_Candidate]:
        names, below = self._ladders[subject]
        if rows & ~below[-1]:
            return
        charge, is_dense = _THRESHOLD + _FAR_FETCHED * ("-" in subject), len(names) >= 100
        low, high = _rungs(rows, below)
        if low and (lower := context & below[low - 1]):
            tight = Condition(subject, sign=">=", bound=names[low])
            loose = Condition(subject, sign=">", bound=names[_rungs(lower, below)[1]])
            yield charge, below[-1] & ~below[low - 1], loose if is_dense else tight, loose
        if higher := context & below[-1] & ~below[high]:
            tight = Condition(subject, sign="<=", bound=names[high])
            loose = Condition(subject, sign="<", bound=names[_rungs(higher, below)[0]])
            yield charge, below[high], tight, tight if is_dense else loose


def _rungs(rows: int, below: list[int]) -> tuple[int, int]:
    """The places on a ladder of these rows' lowest and highest values."""
    lowest = bisect_left(below, True, key=lambda found: bool(found & rows))
    return lowest, bisect_left(below, True, key=lambda found: not rows & ~found)
