"""When a piece may be used: what its rows have in common, and what its field's wording turns on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import inf

from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.agreement import may_agree
from amrnlg.phrasebook.alignment import Keys
from amrnlg.phrasebook.book import Rule
from amrnlg.phrasebook.cutting import Piece
from amrnlg.phrasebook.evidence import SURE, Evidence, Reason, bits, rows_by, surprise
from amrnlg.phrasebook.facts import (
    ACT,
    EMPTY,
    MANY,
    NEGATIVE,
    ONE,
    SIZES,
    ZERO,
    Condition,
    keys_in,
    quoted,
)
from amrnlg.records.types import DATE, TIME

_SELF_EVIDENT = 15  # rows, with which a piece needs no help from those that share its words
_DECISIVE, _SUGGESTIVE = SURE + 2.5, 2.5
_TELLING_ACTS = frozenset(map(quoted, word_list("phrasebook.telling_acts")))
_COMMON = word_list("closed.articles") | word_list("closed.plain_prepositions") | {"and"}


@dataclass(eq=False)
class Pattern:
    """The pieces that have the same words and say the same fields."""

    pieces: list[Piece]
    needs: list[Condition] = field(default_factory=list)
    prefers: list[Condition] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rows = bits(piece.row.number for piece in self.pieces)
        first = self.pieces[0]
        self.keys, self.words, self.is_phrase = first.keys, first.words, first.is_phrase
        self.fields, self.says, self.row = first.fields, first.says, first.row
        self.subjects = list(dict.fromkeys(word.subject for word in self.words if word.subject))


class ConditionLearner:
    def __init__(self, pieces: Sequence[Piece], evidence: Evidence) -> None:
        self._evidence = evidence
        self._rows_of = rows_by((gram, p.row.number) for p in pieces for gram in _grams(p.keys))
        slots = [(word, p.row.facts) for p in pieces for word in p.words if word.subject]
        self._unsigned = {word.subject for word, _ in slots if word.is_unsigned}
        self._copied = {(word.subject, facts[word.subject]) for word, facts in slots}
        self._worded = {key for piece in pieces for key in piece.says}
        self._worded_sizes = {(k, p.row.facts[k]) for p in pieces for k in p.says & p.row.worded}
        self.paraphrased = _paraphrased(pieces)
        usual = 0.8 * len(evidence.facts)
        self.topics = {key for key in self.paraphrased if evidence.given[key].bit_count() > usual}
        self._thresholds: dict[str, set[Condition]] = defaultdict(set)
        self._likely: dict[Pattern, list[Condition]] = defaultdict(list)
        self._turns_on: dict[str, set[str]] = defaultdict(set)  # by field, the subjects

    def learn(self, patterns: Sequence[Pattern]) -> None:
        votes = Counter(vote for pattern in patterns for vote in self._add_reasons(pattern))
        evidence = self._evidence
        for (key, subject), count in votes.items():
            if count > 1 and subject not in evidence.names:
                self._turns_on[key].add(subject)
                if subject in evidence.choices and evidence.given[subject] == evidence.all:
                    self.topics.add(subject)
        bounded = {need.subject for needs in self._thresholds.values() for need in needs}
        for pattern in patterns:
            self._add_cautions(pattern)
            pattern.needs += [loose for loose in self._likely[pattern] if loose.subject in bounded]
            pattern.prefers += self._other_sides(pattern)
            pattern.needs = self._simplified(pattern.needs, (), pattern)
            pattern.prefers = self._simplified(pattern.prefers, pattern.needs, pattern)

    def _add_reasons(self, pattern: Pattern) -> list[tuple[str, str]]:
        """Returns votes that a field's wording turns on a subject: two, if that is decisive."""
        pattern.needs = list(self._evident(pattern))
        weights: dict[str, float] = {}
        for weight, condition, loose in self._reasons(pattern):
            is_hard = weight >= self._needed(condition, pattern)
            pattern.needs += [loose] * is_hard
            self._likely[pattern] += [loose] * bool(loose.sign)
            pattern.prefers += [condition] * (not is_hard or condition != loose)
            if is_hard and condition.classes:
                weights[condition.subject] = max(weight, weights.get(condition.subject, 0))
        for key in pattern.fields:
            self._thresholds[key].update(need for need in pattern.needs if need.sign)
        decisive = [subject for subject, weight in weights.items() if weight > _DECISIVE]
        return list(product(pattern.fields, [*weights, *decisive]))

    def _needed(self, condition: Condition, pattern: Pattern) -> float:
        """The evidence that makes a condition bind: more, if it is on another's field."""
        subject, evidence = condition.subject, self._evidence
        is_own = not pattern.fields or not pattern.fields.isdisjoint(keys_in(subject))
        if not condition.sign and condition.classes <= {EMPTY} and pattern.fields:
            is_cut = (any(subject in p.fields for p in each.phrases) for each in pattern.pieces)
            return SURE if all(is_cut) else inf
        if subject in evidence.choices - self.paraphrased:
            share = evidence.rows(condition).bit_count() / evidence.given[subject].bit_count()
            if share > 0.75 and condition.classes.isdisjoint(("yes", "no")):
                return inf  # in a large sheet, every habit shows beyond chance
        is_near = is_own or subject in self._worded or pattern.fields & self.topics
        return SURE if is_near else _DECISIVE

    def _evident(self, pattern: Pattern) -> Iterator[Condition]:
        """What needs no statistics."""
        evidence, rows = self._evidence, pattern.rows
        for key in sorted(pattern.says & pattern.row.worded):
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
                sizes = {ONE, MANY, *[ZERO] * ((subject, ZERO) in self._copied)}
                yield Condition(subject, seen | sizes if seen & {ONE, MANY} else seen)
            yield from self._agreement(pattern, subject)

    def _equality(self, subject: str, twin: str, rows: int) -> Iterator[Condition]:
        """One slot says two fields only while they are the same."""
        difference = self._evidence.seen("-".join(sorted((subject, twin))), rows)
        if difference.classes == {ZERO}:
            yield difference
        elif self._evidence.facts[rows.bit_length() - 1].number(twin) is None:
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
            if (wider := self._rows_of[gram] & context) != rows:
                sure = (r for r in self._within_topics(wider, context, True) if r.weight >= SURE)
                found += [r for r in sure if not rows & ~evidence.rows(r.condition)]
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
        subjects = {subject for key in pattern.fields for subject in self._turns_on[key]}
        said = [evidence.seen(key, pattern.rows) for key in pattern.says]
        context = evidence.meeting([*map(Condition, pattern.fields), *said])
        is_agreeing = any(word.agrees for word in pattern.words)
        for subject in sorted((subjects | self.topics) - {ACT}):
            seen = evidence.seen(subject, pattern.rows)
            is_own = not pattern.fields.isdisjoint(keys_in(subject))
            is_any_size = (is_agreeing and is_own) or not evidence.is_count(subject)
            if is_any_size and seen.classes & {ONE, MANY}:
                seen = Condition(subject, seen.classes | {ONE, MANY})
            if subject in self.topics:
                self._add_topic(pattern, seen, context, subject in subjects)
            elif (is_own or "-" in subject) and seen.classes != {EMPTY}:
                pattern.needs.append(seen)

    def _add_topic(self, pattern: Pattern, seen: Condition, context: int, is_known: bool) -> None:
        """ "From {account}" must not spread to a kind of message in which "into" may be right."""
        rows, is_single = self._evidence.rows(seen), len(seen.classes) == 1
        is_local = is_single or 3 * (context & ~rows).bit_count() > len(pattern.pieces)
        if is_known or (pattern.is_phrase and is_local):
            pattern.needs.append(seen)
        elif is_single or surprise(pattern.rows, rows, context) > 1:
            pattern.prefers.append(seen)

    def _other_sides(self, pattern: Pattern) -> Iterator[Condition]:
        """It has not been seen beyond another wording's threshold, nor with a longer list."""
        evidence = self._evidence
        for rival in sorted({each for key in pattern.fields for each in self._thresholds[key]}):
            other = rival._replace(sign="<=" if rival.sign[0] == ">" else ">=")
            sides = {(need.subject, need.sign[:1]) for need in pattern.needs}
            is_bounded = (rival.subject, other.sign[0]) in sides
            if not is_bounded and not pattern.rows & ~evidence.rows(other):
                yield other
        for subject in pattern.subjects:
            if subject in evidence.lists:
                yield evidence.seen(f"count({subject})", pattern.rows)
            elif evidence.seen(subject, pattern.rows).classes == {NEGATIVE}:
                yield Condition(subject, frozenset([NEGATIVE]))

    def _simplified(
        self, conditions: Sequence[Condition], known: Sequence[Condition], pattern: Pattern
    ) -> list[Condition]:
        """One for each subject and side, less those that go without saying."""
        merged: dict[tuple[str, str], Condition] = {}
        for new in conditions:
            old = merged.setdefault(side := (new.subject, new.sign[:1]), new)
            if new.sign:
                merged[side] = min(old, new, key=lambda each: self._evidence.rows(each).bit_count())
            else:
                classes = old.classes & new.classes or old.classes | new.classes
                merged[side] = Condition(new.subject, classes)
        return [c for c in merged.values() if not self.is_implied(c, known, pattern)]

    def is_implied(
        self, condition: Condition, known: Sequence[Condition], pattern: Pattern
    ) -> bool:
        subject, classes = condition.subject, condition.classes
        if condition in known or condition.sign:
            return condition in known
        if not classes:
            return subject in pattern.fields
        if any(c.subject == subject and c.classes and c.classes <= classes for c in known):
            return True
        is_choice = subject in self._evidence.choices
        if subject == ACT or subject in pattern.says or (is_choice and subject in pattern.subjects):
            return False
        is_covering = self._evidence.classes[subject].keys() - {EMPTY} <= classes
        return is_covering and (is_choice or len(classes - {EMPTY}) > 2 or "(" in subject)


def _paraphrased(pieces: Sequence[Piece]) -> set[str]:
    """The fields whose texts the rows often say in other words."""
    said = Counter(key for p in pieces for key in p.says if p.row.facts[key][0] == '"')
    copied = Counter(word.subject for piece in pieces for word in piece.words)
    return {key for key, count in said.items() if count > 0.1 * copied[key] + 1}


def _grams(keys: Keys) -> list[Keys]:
    """Its words, and its pairs that have a slot."""
    pairs = [pair for pair in zip(keys, keys[1:]) if "{" in (pair[0][0], pair[1][0])]
    words = [(key,) for key in keys if key[0].isalnum() and key not in _COMMON]
    return list(dict.fromkeys([*words, *pairs]))


def usual_records(evidence: Evidence, topics: set[str]) -> Iterator[Rule]:
    """What no row breaks, though so many would have had the chance."""
    topics = topics | {k for k, found in evidence.classes.items() if found.keys() == {"yes", "no"}}
    for key, given in evidence.given.items():
        if "#" in key:
            continue
        if given == evidence.all and len(evidence.facts) >= 5 and key != ACT:
            yield Rule(Condition(key))
        is_unsigned = evidence.seen(key, given).classes <= SIZES - {NEGATIVE}
        if is_unsigned and given.bit_count() >= 8 and evidence.kinds[key] not in (DATE, TIME):
            yield Rule(Condition(key, sign=">=", bound="0"))
        for topic in sorted(topics - {key}):
            yield from _usual_for_topic(key, topic, evidence)
    for subject in evidence.differences:
        rows = evidence.rows(Condition(subject))
        seen = evidence.seen(subject, rows).classes | {ZERO}
        if len(seen) == 2 and rows.bit_count() >= 12 and _could_cross(subject, evidence):
            yield Rule(Condition(subject, seen))


def _usual_for_topic(key: str, topic: str, evidence: Evidence) -> Iterator[Rule]:
    """The kinds of row that always have a field, and those that never do."""
    given, kinds = evidence.given[key], evidence.classes[topic]
    for name, rows in kinds.items():
        is_always = not rows & ~given and rows.bit_count() >= 8
        if is_always and surprise(rows, given, evidence.all) > _SUGGESTIVE:
            yield Rule(Condition(key), (Condition(topic, frozenset([name])),))
    never = Condition(topic, frozenset(name for name, rows in kinds.items() if not rows & given))
    if never.classes and surprise(given, ~evidence.rows(never), evidence.all) > _DECISIVE:
        yield Rule(Condition(key, frozenset([EMPTY])), (never,))


def _could_cross(subject: str, evidence: Evidence) -> bool:
    """Whether two fields keep their order only because each row's two belong together."""
    both = [facts for facts in evidence.facts[:200] if facts[subject] != EMPTY]
    pairs = [[facts.number(key) or 0 for key in keys_in(subject)] for facts in both]
    above = sum(a > b for a, _ in pairs for _, b in pairs) / (len(pairs) ** 2 or 1)
    return min(above, 1 - above) * len(pairs) > SURE
