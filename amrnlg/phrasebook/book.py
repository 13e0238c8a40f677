"""The phrasebook: its sentences and rules, and the wordings that they give a record."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from amrnlg.checks.fault import COUNT, FORM, MISSING, ROLE, Fault
from amrnlg.errors import InputError, ModelError
from amrnlg.lexicon.nouns import is_plural
from amrnlg.phrasebook.composing import Composer, Plan, Spans, Use, closed, write
from amrnlg.phrasebook.facts import (
    ACT,
    EMPTY,
    Condition,
    Conditions,
    Facts,
    all_hold,
    format_conditions,
    key_of,
)
from amrnlg.phrasebook.phrases import Phrase
from amrnlg.phrasebook.plain import word_record
from amrnlg.phrasebook.slots import Slot, Usual
from amrnlg.records.record import Field, Group, Record
from amrnlg.records.schema import Schema, map_fields
from amrnlg.records.types import NUMBER, FieldType
from amrnlg.text.amounts import units_named

LARGE_SHEET = 500  # rows, beyond which they are by many hands
_MOST_CACHED = 50_000

Silent = list[tuple[str, Conditions]]


class Wording(NamedTuple):
    """`fallback`: some or all of it is in plain words. `spans` is by a field's name as typed."""

    text: str
    faults: tuple[Fault, ...]
    fallback: bool
    spans: Spans


class Rule(NamedTuple):
    """What all rows have in common, `when` some conditions hold."""

    expected: Condition
    when: Conditions = ()

    def __str__(self) -> str:
        return format_unsaid(str(self.expected), self.when)

    def is_broken(self, facts: Facts) -> bool:
        """A bound or a comparison is not broken where there is nothing to compare."""
        subject = self.expected.subject
        is_moot = (self.expected.sign or "-" in subject) and facts.number(subject) is None
        return not is_moot and all_hold(self.when, facts) and not self.expected.holds(facts)

    def fault(self, facts: Facts) -> Fault:
        subject = self.expected.subject
        if facts[subject] == EMPTY:
            rows = f"where {format_conditions(self.when)} " * bool(self.when)
            message = f"the record lacks '{subject}', which every row {rows}has"
            return Fault(message, MISSING, subject)
        return Fault(f"the record contradicts the rows, in which {self}", ROLE, subject)


class Finding(NamedTuple):
    line: int
    reason: str
    sentence: str


class Draft(NamedTuple):
    """All of a wording that records with the same conditions share."""

    uses: tuple[Use, ...]
    unsaid: frozenset[str]
    faults: tuple[Fault, ...]


@dataclass(eq=False)
class Phrasebook:
    """`silent`: the fields that need no words, each with the conditions for that.

    `rows`: by a record's identity, the sentences of its own rows. `doubted`: those of them that
    disagree with other rows, and why. `findings`: all that is amiss with the rows, of which it was
    `learnt_from` so many; none, if it was read from a file.
    """

    schema: Schema
    openings: list[Phrase] = field(default_factory=list)
    later: list[Phrase] = field(default_factory=list)
    silent: Silent = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    has_capitals: bool = True
    rows: dict[str, list[str]] = field(default_factory=dict)
    doubted: dict[str, str] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    learnt_from: int = 0
    _drafts: dict[object, list[Draft]] = field(default_factory=dict, repr=False, init=False)

    def propose(self, record: Record, limit: int = 1) -> list[Wording]:
        """For a record that the schema has read: from 1 to `limit` wordings, best first."""
        facts = Facts(record)
        if own := self.rows.get(facts.identity()):
            return [self._own(facts, text) for text in own[:limit]]
        return self.composed(facts, limit)

    def composed(self, facts: Facts, limit: int = 1) -> list[Wording]:
        """From the phrases alone, even for the record of a row."""
        key = (self._signature(facts), limit)
        if (drafts := self._drafts.get(key)) is None:
            if len(self._drafts) >= _MOST_CACHED:
                self._drafts.clear()
            drafts = self._drafts[key] = self._draft(facts, limit)
        wordings = [self._written(draft, facts) for draft in drafts]
        if wordings[0].fallback and len(facts.record.acts) > 1:
            return [_in_turn([self.propose(Record((act,)))[0] for act in facts.record.acts])]
        return list({wording.text: wording for wording in wordings}.values())

    def objections(self, record: Record, text: str) -> list[Fault]:
        """Why a network's sentence may not go out in place of the phrasebook's own."""
        from amrnlg.phrasebook.judging import is_composed

        facts, best = Facts(record), self.propose(record)[0]
        own = self.rows.get(facts.identity())
        if own and text not in own:
            return [Fault("the record has a wording in a row of its own", FORM)]
        if own or best.faults or text == best.text or is_composed(self, facts, text):
            return list(best.faults)
        return [Fault("the rows have no such wording", FORM)]

    def contradictions(self, record: Record, text: str) -> list[Fault]:
        """What shows that a text is wrong, whoever wrote it: a lost value, the wrong winner."""
        return self._judge.faults(Facts(record), text)

    def wanted(self, facts: Facts) -> frozenset[str]:
        return frozenset(facts.fields) - {key for key, when in self.silent if all_hold(when, facts)}

    def phrases(self) -> Iterator[Phrase]:
        for sentence in (*self.openings, *self.later):
            yield from (sentence, *sentence.phrases)

    def summary(self) -> dict[str, Any]:
        fields: dict[str, dict[str, Any]] = {}
        for label, kind in self.schema.types.items():
            key = key_of(label)
            saying = (phrase.bare() for phrase in self.phrases() if key in phrase.fields)
            texts = {phrase.pattern(self.usual).strip() for phrase in saying}
            is_silent = (key, ()) in self.silent
            shown = sorted(texts, key=lambda text: (len(text), text))[:5]
            fields[key] = {"type": str(kind), "phrases": "never said" if is_silent else len(texts)}
            fields[key] |= {"such as": shown} if shown else {}
        return {
            "sentences": len(self.openings) + len(self.later),
            "learnt from rows": self.learnt_from or None,
            "rows with a finding": len({finding.line for finding in self.findings}),
            "fields": fields,
        }

    def to_json(self) -> dict[str, Any]:
        from amrnlg.phrasebook.file import format_entries

        return {
            "phrases": format_entries(self).splitlines(),
            "rows": self.rows,
            "doubted": self.doubted,
            "findings": [list(finding) for finding in self.findings],
            "learnt_from": self.learnt_from,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], schema: Schema) -> "Phrasebook":
        from amrnlg.phrasebook.file import parse_entries

        try:
            return replace(
                parse_entries(stored["phrases"], "phrases"),
                schema=schema,
                rows={key: [*map(_text, list.copy(v))] for key, v in stored["rows"].items()},
                doubted={text: _text(reason) for text, reason in stored["doubted"].items()},
                findings=tuple(Finding(int(n), *map(_text, f)) for n, *f in stored["findings"]),
                learnt_from=int(stored["learnt_from"]),
            )
        except (InputError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ModelError(f"its phrasebook is malformed ({error})") from None

    @cached_property
    def slots(self) -> list[Slot]:
        return [slot for phrase in self.phrases() for slot in phrase.slots]

    @cached_property
    def usual(self) -> Usual:
        counts = Counter(slot for slot in self.slots if not slot.words)
        return {slot.subject: slot for slot, _ in reversed(counts.most_common())}

    @cached_property
    def _counts(self) -> list[str]:
        """The fields that are whole in every row and count things, not hours or miles."""
        counts = []
        for label, kind in self.schema.types.items():
            nouns = [s.words[1] for s in self.slots if s.words and s.subject == key_of(label)]
            nouns.append(label.rpartition(" ")[2])
            is_count = any(map(is_plural, nouns)) and not any(map(units_named, nouns))
            if kind.kind == NUMBER and kind.decimals == 0 and is_count:
                counts.append(key_of(label))
        return counts

    @cached_property
    def _judge(self) -> Any:
        from amrnlg.phrasebook.judging import Judge

        return Judge(self)

    @cached_property
    def _tests(self) -> tuple[dict[str, set[str]], list[Condition]]:
        """The classes that any condition names, by subject; and the thresholds."""
        conditions = {c for phrase in self.phrases() for c in (*phrase.needs, *phrase.prefers)}
        conditions.update(c for _, when in self.silent for c in when)
        conditions.update(c for rule in self.rules for c in (rule.expected, *rule.when))
        named: dict[str, set[str]] = {}
        for condition in conditions:
            named.setdefault(condition.subject, {EMPTY}).update(condition.classes)
        return named, [condition for condition in conditions if condition.sign]

    def _signature(self, facts: Facts) -> object:
        named, thresholds = self._tests
        return (
            tuple((key, bool(facts.values(key)), facts.is_sized(key)) for key in facts.fields),
            tuple(facts[subject] in names and facts[subject] for subject, names in named.items()),
            tuple(condition.holds(facts) for condition in thresholds),
            tuple((act.is_negative, bool(act.groups)) for act in facts.record.acts),
        )

    def _draft(self, facts: Facts, limit: int) -> list[Draft]:
        broken = [rule for rule in self.rules if rule.is_broken(facts)]
        faults = tuple({rule.expected.subject: rule.fault(facts) for rule in broken[::-1]}.values())
        wanted = self.wanted(facts)
        plans = Composer(facts, self.openings, self.later).plans(wanted)
        # Said apart, a field would lose its group, or the "no" of "no match".
        is_whole = facts.has_groups or any(act.is_negative for act in facts.record.acts)
        unsaid = plans[0].unsaid if plans else frozenset()
        if not plans or (unsaid and (is_whole or ACT in unsaid or unsaid == wanted - {ACT})):
            reason = Fault("no sentence of the rows suits this record", FORM)
            return [Draft((), wanted or frozenset(facts.fields), (*faults, reason))]
        drafts = [Draft(plan.uses, plan.unsaid, (*faults, *doubts(plan, facts))) for plan in plans]
        return [draft for draft in drafts if draft.faults == drafts[0].faults][:limit]

    def _written(self, draft: Draft, facts: Facts) -> Wording:
        text, spans = write(draft.uses, facts, self.has_capitals)
        if draft.unsaid:
            rest = self._only([facts.fields[key] for key in draft.unsaid], facts.record)
            if text:
                rest = Record((Group("", tuple(f for act in rest.acts for f in act.fields)),))
            text = closed(text) + word_record(rest)
        fractions = [
            Fault(f"'{key}' is {value}, but the rows count it in whole numbers", COUNT, key)
            for key in self._counts
            for value in facts.values(key)
            if "." in value and facts.is_sized(key)
        ]
        return Wording(text, (*draft.faults, *fractions), bool(draft.unsaid), spans)

    def _only(self, kept: list[Field], record: Record) -> Record:
        """The record with just these fields. A sheet's "£6", said as "6 quid", keeps its unit."""

        def with_unit(key: str, given: Field) -> list[Field]:
            unit = self.schema.types.get(key, FieldType()).unit * (given.kind == NUMBER)
            named = replace(given, name=f"{given.label} ({unit})") if unit else given
            return [named] if given in kept else []

        return Record(tuple(map_fields(act, with_unit) for act in record.acts))

    def _own(self, facts: Facts, text: str) -> Wording:
        from amrnlg.phrasebook.alignment import value_spans

        reason = self.doubted.get(text)
        faults = (Fault(f"its own row {reason}", ROLE),) if reason else ()
        return Wording(text, faults, False, value_spans(facts, text))


def format_unsaid(key: str, when: Conditions) -> str:
    return f"{key} when {format_conditions(when)}" if when else key


def doubts(plan: Plan, facts: Facts) -> Iterator[Fault]:
    """Fields with no phrase; and a value between the rows that show a threshold's two sides."""
    for key in sorted(plan.unsaid):
        yield Fault(f"no phrase says '{key}' for such a record", FORM, key, facts.fields[key].name)
    for phrase in (phrase for use in plan.uses for phrase in (use.sentence, *use.phrases)):
        bounded = {(need.subject, need.sign[0]) for need in phrase.needs if need.sign}
        for seen in phrase.prefers:
            if (seen.subject, seen.sign[:1]) in bounded and not seen.holds(facts):
                yield Fault(f"the rows have this wording only where {seen}", ROLE, seen.subject)


def _in_turn(wordings: list[Wording]) -> Wording:
    text = ""
    spans: Spans = {}
    for wording in wordings:
        text = closed(text)
        for name, places in wording.spans.items():
            spans.setdefault(name, []).extend((a + len(text), b + len(text)) for a, b in places)
        text += wording.text
    faults = tuple(dict.fromkeys(fault for wording in wordings for fault in wording.faults))
    return Wording(text, faults, any(wording.fallback for wording in wordings), spans)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.20} is no text")
    return value
