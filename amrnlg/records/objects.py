"""A JSON object, a spreadsheet's row or a Python dict as a record."""

import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from numbers import Real
from typing import Any

from amrnlg.errors import InputError
from amrnlg.graph.notation import MAX_NODES
from amrnlg.records.labels import label_of
from amrnlg.records.record import DONTCARE, FALSE, REQUESTED, TRUE, Field, Group, Record, slots

MAX_VALUE_CHARACTERS = 2000
_DEEPEST = 8
_ALWAYS_TEXT = ("name", "title", "country", "code", "language")
_SHEET_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](?!00:00)(\d\d:\d\d)(?::00)?")
_STATES = {"yes": TRUE, "true": TRUE, "no": FALSE, "false": FALSE, "?": REQUESTED}
_STATES |= dict.fromkeys(["dontcare", "dont_care", "dont care", "don't care"], DONTCARE)
_STATES |= {"do n't care": DONTCARE, "do nt care": DONTCARE}


def read_object(fields: Mapping[Any, Any]) -> Record:
    record = Record((read_group("", fields),))
    if not slots(record):
        raise InputError("the record has no field with a value")
    return checked_size(record)


def checked_size(record: Record) -> Record:
    if sum(2 + len(slot.field.values) for slot in slots(record)) > MAX_NODES:
        raise InputError(f"the record has more than {MAX_NODES // 3} fields and values")
    return record


def read_group(label: str, fields: Mapping[Any, Any], path: tuple[str, ...] = ()) -> Group:
    """The name comes first and the rest by label, so that the order of keys does not count."""
    names: dict[str, Any] = {}
    for name in fields:
        key = label_of(str(name))
        if not key:
            raise _error((*path, str(name)), "has no letter or digit in its name")
        if key in names:
            raise _error((*path, str(name).strip()), f"is given twice, first as '{names[key]}'")
        names[key] = name
    own: list[Field] = []
    groups: list[Group] = []
    for key in sorted(names, key=lambda key: (key != "name", key)):
        value, where = fields[names[key]], (*path, str(names[key]))
        if len(where) > _DEEPEST:
            raise _error(where, f"is nested more than {_DEEPEST} levels deep")
        parts = list(value) if isinstance(value, list | tuple) else [value]
        groups += [read_group(key, part, where) for part in parts if isinstance(part, Mapping)]
        own += _fields(key, [part for part in parts if not isinstance(part, Mapping)], where)
    return Group(label, tuple(own), tuple(g for g in groups if g.fields or g.groups))


class State(str):
    """A value that is a state in one notation only, as `none` is in a dialogue act."""


def _fields(label: str, parts: list[Any], path: tuple[str, ...]) -> list[Field]:
    name, texts = ".".join(path), [_text(part, path) for part in parts]
    # A band may be called Yes, and Norway is NO.
    is_text = label.endswith(_ALWAYS_TEXT) or any(t and t.lower() not in _STATES for t in texts)
    values, states = [], []
    for part, text in zip(parts, texts):
        state = text if isinstance(part, State) else _STATES.get(text.lower(), "")
        if state and not (state in (TRUE, FALSE) and isinstance(part, str) and is_text):
            states.append(state)
        elif text:
            values.append(text)
    if label.startswith("no ") and states in ([TRUE], [FALSE]) and not values:
        label, states = label.removeprefix("no "), [FALSE if states == [TRUE] else TRUE]
    if len(values) == 1 and (moment := _MOMENT.fullmatch(values[0])):
        own = [
            Field(label, (moment[1],), name=name),
            Field(f"{label} time", (moment[2],), name=name),
        ]
    else:
        own = [Field(label, tuple(values), name=name)] if values else []
    return own + [Field(label, state=state, name=name) for state in dict.fromkeys(states)]


def _text(value: Any, path: tuple[str, ...]) -> str:
    """Empty for null, for an empty cell, and for the NaN that pandas makes of one."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and math.isinf(value):
        raise _error(path, "is infinite")
    if not isinstance(value, str | Real | Decimal | date | time):
        kind = "a list inside a list" if isinstance(value, list) else type(value).__name__
        raise _error(path, f"cannot be {kind}")
    is_exponent = isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 30
    text = f"{value:f}" if is_exponent else " ".join(str(value).split())
    if len(text) > MAX_VALUE_CHARACTERS:
        raise _error(path, f"is longer than {MAX_VALUE_CHARACTERS:,} characters")
    if _SHEET_ERROR.fullmatch(text):
        raise _error(path, f"holds the spreadsheet error {text}")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise _error(path, "has a control character")
    return text


def _error(path: tuple[str, ...], reason: str) -> InputError:
    return InputError(f"field '{'.'.join(path)[:60]}' {reason}")
