"""When a piece may be used: what its rows have in common, and what its field's wording turns on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.agreement import may_agree
from amrnlg.phrasebook.cutting import Piece
from amrnlg.phrasebook.evidence import SURE, Evidence, Reason, bits, surprise
from amrnlg.phrasebook.facts import (
    ACT,
    EMPTY,
    MANY,
    NEGATIVE,
    ONE,
    SIZES,
    ZERO,
    Condition,
    Conditions,
    keys_in,
    quoted,
)
from amrnlg.phrasebook.slots import Slot
from amrnlg.records.types import DATE, TIME

_SELF_EVIDENT = 15  # rows, with which a piece needs no help from those that share its words
_DECISIVE, _SUGGESTIVE = SURE + 2.5, 2.5
_TELLING_ACTS = frozenset(map(quoted, word_list("phrasebook.telling_acts")))
_COMMON = word_list("closed.articles") | word_list("closed.plain_prepositions") | {"and"}


@dataclass(eq=False)
class Pattern:
    """The pieces that have the same words and say the same fields."""

    pieces: list[Piece]
    is_phrase: bool
    needs: list[Condition] = field(default_factory=list)
    prefers: list[Condition] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rows = bits(piece.row.number for piece in self.pieces)
        self.keys, self.fields = self.pieces[0].keys, self.pieces[0].fields
        self.words, self.says = self.pieces[0].words, self.pieces[0].says
        self.subjects = list(dict.fromkeys(word.subject for word in self.words if word.subject))


class ConditionLearner:
    def __init__(self, pieces: Sequence[Piece], evidence: Evidence) -> None:
        self._evidence = evidence
        holders = defaultdict(list)
        for piece in pieces:
            for gram in _grams(piece.keys):
                holders[gram].append(piece.row.number)
        self._holders = holders
        self._rows_of: dict[tuple[str, ...], int] = {}
        slots = [
            (w.part, p.row)
            for p in pieces
            for w in p.words
            if w.subject and isinstance(w.part, Slot)
        ]
        self._unsigned = {slot.subject for slot, _ in slots if "abs_" in slot.form}
        self._zeroes = {slot.subject for slot, row in slots if row.facts[slot.subject] == ZERO}
        said = Counter(
            key for piece in pieces for key in piece.says if piece.row.facts[key][0] == '"'
        )
        copied = Counter(slot.subject for slot, _ in slots)
        self.paraphrased = {key for key, count in said.items() if count > 0.1 * copied[key] + 1}
        self._worded = {key for piece in pieces for key in piece.says}
        self._worded_sizes = {(k, p.row.facts[k]) for p in pieces for k in p.says & p.row.worded}
        self.topics = {
            k for k in self.paraphrased if evidence.given[k].bit_count() > 0.8 * len(evidence.facts)
        }
        self._thresholds: dict[str, set[Condition]] = defaultdict(set)
        self._likely: dict[Pattern, list[Condition]] = defaultdict(list)
        self.turns_on: dict[str, set[str]] = defaultdict(set)  # by field, the subjects

    def learn(self, patterns: Sequence[Pattern]) -> None:
        votes: Counter[tuple[str, str]] = Counter()
        for pattern in patterns:
            pattern.needs = list(self._evident(pattern))
            weights: dict[str, float] = {}
            for weight, condition, loose in self._reasons(pattern):
                is_hard = weight >= self._needed(condition, pattern)
                pattern.needs += [loose] * is_hard
                self._likely[pattern] += [loose] * bool(loose.sign)
                pattern.prefers += [condition] * (not is_hard or condition != loose)
                if is_hard and condition.classes:
                    weights[condition.subject] = max(weight, weights.get(condition.subject, 0))
            for need in (need for need in pattern.needs if need.sign):
                for key in pattern.fields:
                    self._thresholds[key].add(need)
            for subject, weight in weights.items():
                votes.update({(key, subject): 1 + (weight > _DECISIVE) for key in pattern.fields})
        for (key, subject), count in votes.items():
            if count > 1 and subject not in self._evidence.names:
                self.turns_on[key].add(subject)
        self.topics.update(
            s
            for key, found in self.turns_on.items()
            for s in found
            if s in self._evidence.choices and self._evidence.given[s] == self._evidence.all
        )
        for pattern in patterns:
            self._add_cautions(pattern)
            pattern.needs = self.simplified(pattern.needs, (), pattern)
            pattern.prefers = self.simplified(pattern.prefers, pattern.needs, pattern)

    def _needed(self, condition: Condition, pattern: Pattern) -> float:
        """The evidence that makes a condition bind: more, if it is on another's field."""
        subject, evidence = condition.subject, self._evidence
        is_own = not pattern.fields or not pattern.fields.isdisjoint(keys_in(subject))
        if not condition.sign and condition.classes <= {EMPTY} and pattern.fields:
            is_cut = (any(subject in p.fields for p in each.phrases) for each in pattern.pieces)
            return SURE if all(is_cut) else inf
        if subject in evidence.choices - self.paraphrased and subject in evidence.given:
            share = evidence.rows(condition).bit_count() / evidence.given[subject].bit_count()
            if share > 0.75 and condition.classes.isdisjoint(("yes", "no")):
                return inf  # in a large sheet, every habit shows beyond chance
        return (
            SURE if is_own or subject in self._worded or pattern.fields & self.topics else _DECISIVE
        )

    def _evident(self, pattern: Pattern) -> Iterator[Condition]:
        """What needs no statistics."""
        evidence, rows = self._evidence, pattern.rows
        for key in sorted(pattern.says & pattern.pieces[0].row.worded):
            yield evidence.seen(key, rows)
        if ACT in evidence.given:
            acts = evidence.seen(ACT, rows).classes
            kin = _TELLING_ACTS.intersection(evidence.classes[ACT])
            yield Condition(ACT, acts | kin if acts & kin else acts)
        for place, word in enumerate(pattern.words):
            for twin in word.twins:
                if all(twin in piece.words[place].twins for piece in pattern.pieces):
                    yield from self._equality(word.subject, twin, rows)
        for subject in pattern.subjects:
            seen = evidence.seen(subject, rows).classes
            if subject in self.paraphrased:
                yield Condition(subject, seen)
            if "-" in subject or subject in self._unsigned:
                sizes = (
                    {ONE, MANY, *[ZERO] * (subject in self._zeroes)} if seen & {ONE, MANY} else ()
                )
                yield Condition(subject, seen.union(sizes))
            yield from self._agreement(pattern, subject)

    def _equality(self, subject: str, twin: str, rows: int) -> Iterator[Condition]:
        pair = "-".join(sorted((subject, twin)))
        pair = next((s for s in self._evidence.derived if set(keys_in(s)) == {subject, twin}), pair)
        if (
            pair.count("-") == 1
            and "(" not in pair
            and self._evidence.seen(pair, rows).classes == {ZERO}
        ):
            yield Condition(pair, frozenset([ZERO]))
        elif (
            twin in self._evidence.given
            and self._evidence.facts[rows.bit_length() - 1].number(twin) is None
        ):
            yield from (self._evidence.seen(key, rows) for key in (subject, twin))

    def _agreement(self, pattern: Pattern, subject: str) -> Iterator[Condition]:
        is_list = subject in self._evidence.lists
        counted = f"count({subject})" if is_list else subject
        seen = self._evidence.seen(counted, pattern.rows).classes
        if not seen <= SIZES or self._evidence.kinds.get(counted) in (DATE, TIME):
            return
        is_one = seen == {ONE}
        if (is_one or ONE not in seen) and may_agree(pattern.words, subject, is_one, is_list):
            yield Condition(counted, seen if is_one else SIZES - {ONE})
        if not is_list:  # a size that the rows have their own words for
            worded = {size for size in SIZES - seen if (subject, size) in self._worded_sizes}
            pattern.prefers += [Condition(subject, SIZES - worded)] * bool(worded)

    def _reasons(self, pattern: Pattern) -> list[Reason]:
        evidence, rows = self._evidence, pattern.rows
        context = evidence.meeting([*pattern.needs, *(Condition(key) for key in pattern.fields)])
        found = self._within_topics(rows, context, False)
        for gram in _grams(pattern.keys) if rows.bit_count() < _SELF_EVIDENT else ():
            if gram not in self._rows_of:
                self._rows_of[gram] = bits(self._holders[gram])
            if (wider := self._rows_of[gram] & context) != rows:
                reasons = self._within_topics(wider, context, True)
                found += [
                    r
                    for r in reasons
                    if r.weight >= SURE and not rows & ~evidence.rows(r.condition)
                ]
        return found

    def _within_topics(self, rows: int, context: int, is_lenient: bool) -> list[Reason]:
        """Small amounts are no reason for a wording, if they are just those of low balances."""
        evidence = self._evidence
        found = evidence.reasons(rows, context, is_lenient)
        narrow = evidence.meeting((evidence.seen(topic, rows) for topic in self.topics), context)
        if not found or narrow == context:
            return list(found)
        inner = evidence.reasons(rows, narrow, is_lenient)
        return [*(r for r in found if r.condition.subject in evidence.choices), *inner]

    def _add_cautions(self, pattern: Pattern) -> None:
        """If one wording of a field turns on who won, so may one that is too rare to tell."""
        evidence = self._evidence
        subjects = {subject for key in pattern.fields for subject in self.turns_on[key]}
        context = evidence.meeting(
            [
                *map(Condition, pattern.fields),
                *(evidence.seen(key, pattern.rows) for key in pattern.says),
            ]
        )
        is_agreeing = any(isinstance(word.part, Slot) and word.part.words for word in pattern.words)
        for subject in sorted((subjects | self.topics) - {ACT}):
            seen, is_topic = evidence.seen(subject, pattern.rows), subject in self.topics
            is_own = not pattern.fields.isdisjoint(keys_in(subject))
            if seen.classes & {ONE, MANY} and (
                (is_agreeing and is_own) or not evidence.is_count(subject)
            ):
                seen = Condition(subject, seen.classes | {ONE, MANY})
            # "From {account}" must not spread to a kind of message in which "into" may be right.
            others = (context & ~evidence.rows(seen)).bit_count()
            is_local = len(seen.classes) == 1 or 3 * others > len(pattern.pieces)
            is_known = subject in subjects and (
                is_topic or ((is_own or "-" in subject) and seen.classes != {EMPTY})
            )
            if is_known or (pattern.is_phrase and is_local and is_topic):
                pattern.needs.append(seen)
            elif is_topic and (
                len(seen.classes) == 1 or surprise(pattern.rows, evidence.rows(seen), context) > 1
            ):
                pattern.prefers.append(seen)
        sure = {need.subject for needs in self._thresholds.values() for need in needs}
        pattern.needs += [loose for loose in self._likely[pattern] if loose.subject in sure]
        pattern.prefers += self._other_sides(pattern)

    def _other_sides(self, pattern: Pattern) -> Iterator[Condition]:
        """It has not been seen beyond another wording's threshold, nor with a longer list."""
        evidence = self._evidence
        for rival in sorted({each for key in pattern.fields for each in self._thresholds[key]}):
            other = rival._replace(sign="<=" if rival.sign[0] == ">" else ">=")
            is_bounded = any(
                need.subject == rival.subject and need.sign[:1] == other.sign[0]
                for need in pattern.needs
            )
            if not is_bounded and not pattern.rows & ~evidence.rows(other):
                yield other
        for subject in pattern.subjects:
            if subject in evidence.lists:
                yield evidence.seen(f"count({subject})", pattern.rows)
            elif evidence.seen(subject, pattern.rows).classes == {NEGATIVE}:
                yield Condition(subject, frozenset([NEGATIVE]))

    def simplified(
        self, conditions: Sequence[Condition], known: Sequence[Condition], pattern: Pattern
    ) -> list[Condition]:
        """One for each subject and side, less those that go without saying."""
        merged: dict[tuple[str, str], Condition] = {}
        for new in conditions:
            old = merged.setdefault((new.subject, new.sign[:1]), new)
            if new.sign:
                best = min(
                    old, new, key=lambda condition: self._evidence.rows(condition).bit_count()
                )
            else:
                best = Condition(
                    new.subject, old.classes & new.classes or old.classes | new.classes
                )
            merged[new.subject, new.sign[:1]] = best
        return [c for c in merged.values() if not self.is_implied(c, known, pattern)]

    def is_implied(
        self, condition: Condition, known: Sequence[Condition], pattern: Pattern
    ) -> bool:
        subject, classes = condition.subject, condition.classes
        if condition in known or condition.sign:
            return condition in known
        if not classes:
            return subject in pattern.fields
        if any(
            other.subject == subject and other.classes and other.classes <= classes
            for other in known
        ):
            return True
        is_closed = (
            subject in pattern.says
            or subject in pattern.subjects
            and subject in self._evidence.choices
        )
        seen = self._evidence.classes[subject].keys() - {EMPTY} - classes
        is_covering = not seen and (
            subject in self._evidence.choices or len(classes - {EMPTY}) > 2 or "(" in subject
        )
        return is_covering and not is_closed and subject != ACT


def _grams(keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Its words, and its pairs that have a slot."""
    pairs = [pair for pair in zip(keys, keys[1:]) if "{" in (pair[0][0], pair[1][0])]
    words = [(key,) for key in keys if key[0].isalnum() and key not in _COMMON]
    return list(dict.fromkeys([*words, *pairs]))


def usual_records(evidence: Evidence, topics: set[str]) -> Iterator[tuple[Condition, Conditions]]:
    """What no row breaks, though so many would have had the chance."""
    count = len(evidence.facts)
    topics = topics | {k for k, found in evidence.classes.items() if found.keys() == {"yes", "no"}}
    for key, given in evidence.given.items():
        if "#" in key:
            continue
        if given == evidence.all and count >= 5 and key != ACT:
            yield Condition(key), ()
        seen = evidence.seen(key, given).classes
        if (
            seen <= SIZES - {NEGATIVE}
            and given.bit_count() >= 8
            and evidence.kinds[key] not in (DATE, TIME)
        ):
            yield Condition(key, sign=">=", bound="0"), ()
        for topic in sorted(topics - {key}):
            for name, rows in evidence.classes[topic].items():
                if (
                    not rows & ~given
                    and rows.bit_count() >= 8
                    and surprise(rows, given, evidence.all) > _SUGGESTIVE
                ):
                    yield Condition(key), (Condition(topic, frozenset([name])),)
            without = [name for name, rows in evidence.classes[topic].items() if not rows & given]
            never = Condition(topic, frozenset(without))
            if without and surprise(given, ~evidence.rows(never), evidence.all) > _DECISIVE:
                yield Condition(key, frozenset([EMPTY])), (never,)
    for subject in (subject for subject in evidence.derived if "-" in subject):
        rows = evidence.rows(Condition(subject))
        seen = evidence.seen(subject, rows).classes | {ZERO}
        if len(seen) == 2 and rows.bit_count() >= 12 and _could_cross(subject, evidence):
            yield Condition(subject, seen), ()


def _could_cross(subject: str, evidence: Evidence) -> bool:
    """Whether two fields keep their order only because each row's two belong together."""
    pairs = [
        [f.number(key) for key in keys_in(subject)]
        for f in evidence.facts[:200]
        if f[subject] != EMPTY
    ]
    above = sum(a > b for a, _ in pairs for _, b in pairs) / (len(pairs) ** 2 or 1)  # type: ignore[operator]
    return min(above, 1 - above) * len(pairs) > SURE
