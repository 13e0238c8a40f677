"""What is true of a record, and the conditions that a phrase may set on it.

A subject is a field (`attempts`), a list's length (`count(items)`), the difference of two fields
(`home_goals-away_goals`), or the dialogue act (`@act`).
"""

import json
import operator
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from amrnlg.errors import InputError
from amrnlg.records.formats import magnitude, plain_number
from amrnlg.records.record import DONTCARE, FALSE, REQUESTED, TRUE, UNKNOWN, Field, Record, slots
from amrnlg.records.types import CHOICE, QUOTED, TEXT

ACT = "@act"
EMPTY, NEGATIVE, ZERO, ONE, MANY, POSITIVE = "empty", "negative", "zero", "one", "many", "positive"
STATES = {TRUE: "yes", FALSE: "no", DONTCARE: "dontcare", REQUESTED: "asked", UNKNOWN: "unknown"}
SIZES = frozenset([NEGATIVE, ZERO, ONE, MANY])
SUBJECT = r"@act|count\([\w.#]+\)|[\w.#]+(?:-[\w.#]+)?"

_encode = json.JSONEncoder(ensure_ascii=False).encode
_BOUNDS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGNS = {"<": {NEGATIVE}, "=": {ZERO}, ">": {POSITIVE}, "!=": {NEGATIVE, POSITIVE}}
_SIGNS |= {"<=": {NEGATIVE, ZERO}, ">=": {ZERO, POSITIVE}}
_CLASSES = "|".join([*SIZES, *STATES.values(), EMPTY, POSITIVE])
_VALUE = rf"{QUOTED}|(?:{_CLASSES})\b"
_CONDITION = re.compile(
    rf"""\s*(?P<subject>{SUBJECT})
    (?: \s+is\s+(?:given|(?P<values>(?:{_VALUE})(?:\s+or\s+(?:{_VALUE}))*))
      | \s*(?P<sign>[<>!]=|[<>=])\s*(?P<other>-?[\w.#:]+) )\s*(?:and\b|$)""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def key_of(label: str) -> str:
    return re.sub(r"[^\w.]", "_", label)


@lru_cache(maxsize=4096)
def quoted(text: str) -> str:
    return _encode(text.lower())


@lru_cache(maxsize=4096)
def keys_in(subject: str) -> tuple[str, ...]:
    return tuple(subject.removeprefix("count(").removesuffix(")").split("-"))


def is_name(value: str, text: str) -> bool:
    """Whether the text has it with its capitals: whole, or as "Amy" is of "Amy Cole"."""
    words = value.split()
    parts = words[:1] + words[-1:] if all(word[0].isupper() for word in words) else []
    return not value.islower() and any(part in text for part in (value, *parts))


def _shown(field: Field) -> object:
    if field.state:
        return field.state == TRUE if field.is_boolean else {"state": field.state}
    return field.values[0] if len(field.values) == 1 else field.values


class Facts:
    """`fields` is by key. A field that comes round again is `name#2`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.fields: dict[str, Field] = {}
        for slot in slots(record):
            key = base = key_of(slot.key)
            count = 1
            while key in self.fields:
                key = f"{base}#{(count := count + 1)}"
            self.fields[key] = slot.field
        if acts := " + ".join(act.label for act in record.acts if act.label):
            self.fields[ACT] = Field(ACT, (acts,))
        self._classes: dict[str, str] = {}

    @property
    def has_groups(self) -> bool:
        return any(act.groups for act in self.record.acts)

    def identity(self) -> str:
        """As a JSON object."""
        return _encode({key: _shown(self.fields[key]) for key in sorted(self.fields)})

    def values(self, subject: str) -> tuple[str, ...]:
        if field := self.fields.get(subject):
            return field.values
        number = self.number(subject)
        return () if number is None else (plain_number(number),)

    def is_sized(self, key: str) -> bool:
        is_typed = self.fields[key].kind not in (TEXT, CHOICE)
        return is_typed and any(magnitude(value) is not None for value in self.values(key))

    def number(self, subject: str) -> Decimal | None:
        if field := self.fields.get(subject):
            is_one = len(field.values) == 1 and field.kind not in (TEXT, CHOICE)
            return magnitude(field.values[0]) if is_one else None
        keys = keys_in(subject)
        if keys == (subject,) or not all(key in self.fields for key in keys):
            return None
        if len(keys) == 1:
            return Decimal(len(self.fields[keys[0]].values))
        first, second = map(self.number, keys)
        return None if first is None or second is None else first - second

    def __getitem__(self, subject: str) -> str:
        """Its class: a state, a size, a difference's sign, or its text in quotes."""
        if subject not in self.fields and subject.isidentifier():
            return EMPTY
        if subject not in self._classes:
            self._classes[subject] = self._class(subject)
        return self._classes[subject]

    def _class(self, subject: str) -> str:
        field, number = self.fields.get(subject), self.number(subject)
        if number is None:
            return (STATES.get(field.state) or quoted(" + ".join(field.values))) if field else EMPTY
        if number <= 0:
            return NEGATIVE if number else ZERO
        return POSITIVE if "-" in subject else ONE if number == 1 else MANY


class Condition(NamedTuple):
    """With neither `classes` nor a bound, it asks only that the subject be given."""

    subject: str
    classes: frozenset[str] = frozenset()
    sign: str = ""
    bound: str = ""

    def holds(self, facts: Facts) -> bool:
        if self.sign:
            number = facts.number(self.subject)
            return number is not None and _BOUNDS[self.sign](number, magnitude(self.bound) or 0)
        found = facts[self.subject]
        return found in self.classes if self.classes else found != EMPTY

    def __str__(self) -> str:
        if self.sign:
            return f"{self.subject} {self.sign} {self.bound}"
        for sign, classes in _SIGNS.items():
            if "-" in self.subject and classes == self.classes:
                return self.subject.replace("-", f" {sign} ")
        return f"{self.subject} is {' or '.join(sorted(self.classes)) or 'given'}"


Conditions = tuple[Condition, ...]


def all_hold(conditions: Conditions, facts: Facts) -> bool:
    return all(condition.holds(facts) for condition in conditions)


def format_conditions(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(str, conditions))


def parse_conditions(text: str) -> Conditions:
    found: list[Condition] = []
    position = 0
    while position < len(text) or not found:
        if not (match := _CONDITION.match(text, position)):
            examples = 'kind is "sent", retry is no, date is given, count is one, rain > 50, a > b'
            raise InputError(f"'{text[position:].strip()}' is no condition, such as: {examples}")
        found += _read_condition(*match.group("subject", "values", "sign", "other"))
        position = match.end()
    return tuple(found)


def _read_condition(subject: str, values: str | None, sign: str | None, other: str) -> Conditions:
    if not sign:
        try:
            texts = re.findall(_VALUE, values or "")
            classes = frozenset(quoted(json.loads(t)) if t[0] == '"' else t for t in texts)
        except ValueError:
            raise InputError(f"{values} has a stray backslash") from None
        return (Condition(subject, classes),)
    if magnitude(other) is None:
        return (Condition(f"{subject}-{other}", frozenset(_SIGNS[sign])),)
    if sign == "!=":
        raise InputError(f"write {subject} < {other} and {subject} > {other} as two entries")
    signs = (">=", "<=") if sign == "=" else (sign,)
    return tuple(Condition(subject, sign=each, bound=other) for each in signs)
