"""A JSON object, a spreadsheet's row or a Python dict as a record, its values still as typed."""

import dataclasses
import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np

from amrnlg.errors import InputError
from amrnlg.graph.notation import MAX_NODES
from amrnlg.records.labels import label_of
from amrnlg.records.record import (
    DONTCARE,
    FALSE,
    REQUESTED,
    TRUE,
    Exact,
    Field,
    Group,
    Record,
    boolean_field,
    slots,
)

MAX_VALUE_CHARACTERS = 2000
_DEEPEST = 8
# Data hashes depend on these, and on all else that is decided here and not by a schema.
_ALWAYS_TEXT = ("name", "title", "country", "code", "language")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](?!00:00)(\d\d:\d\d)(?::00)?")
_STATES = {"yes": TRUE, "true": TRUE, "no": FALSE, "false": FALSE, "?": REQUESTED}
_STATES |= dict.fromkeys(["dontcare", "dont_care", "dont care", "don't care"], DONTCARE)
_STATES |= {"do n't care": DONTCARE, "do nt care": DONTCARE}
_SHEET_ERROR = re.compile(
    r"#(?:N/A|NV|DIV/0!|(?:NAME|NOM)\?|(?:NULL|NUM|REF|VALUE|SPILL|CALC|WERT|BEZUG|VALEUR)!|#{3,})"
)
_TOO_LONG = f"is longer than {MAX_VALUE_CHARACTERS:,} characters"


def read_object(fields: Mapping[Any, Any]) -> Record:
    record = Record((read_group("", fields),))
    if not record.acts[0].fields and not record.acts[0].groups:
        raise InputError("the record has no field with a value")
    return checked_size(record)


def checked_size(record: Record) -> Record:
    if sum(2 + len(slot.field.values) for slot in slots(record)) > MAX_NODES:
        raise InputError(f"the record has more than {MAX_NODES // 3} fields and values")
    return record


def read_group(label: str, fields: Mapping[Any, Any], path: tuple[str, ...] = ()) -> Group:
    """The name comes first and the rest by label, so that the order of keys does not count."""
    names: dict[str, tuple[str, Any]] = {}
    for given, value in fields.items():
        name = given if isinstance(given, str) else _text(plain_value(given), path)
        key = label_of(name)
        if not key:
            raise _error((*path, name), "has no letter or digit in its name")
        if key in names:
            raise _error((*path, name.strip()), f"is given twice, first as '{names[key][0]}'")
        names[key] = name, plain_value(value)
    own: list[Field] = []
    groups: list[Group] = []
    for key in sorted(names, key=lambda key: (key != "name", key)):
        where, value = (*path, names[key][0]), names[key][1]
        if len(where) > _DEEPEST:
            raise _error(where, f"is nested more than {_DEEPEST} levels deep")
        if type(value) is str:
            own += _cell_fields(key, value, where)
            continue
        parts = list(map(plain_value, value)) if isinstance(value, list) else [value]
        groups += [read_group(key, part, where) for part in parts if isinstance(part, Mapping)]
        own += _fields(key, [part for part in parts if not isinstance(part, Mapping)], where)
    return Group(label, tuple(own), tuple(g for g in groups if g.fields or g.groups))


class State(str):
    """A value that is a state in one notation only, as `none` is in a dialogue act."""


@lru_cache(maxsize=4096)
def _cell_fields(label: str, text: str, path: tuple[str, ...]) -> tuple[Field, ...]:
    return tuple(_fields(label, [text], path))


def _fields(label: str, parts: list[Any], path: tuple[str, ...]) -> list[Field]:
    name, texts = ".".join(path), [_text(part, path) for part in parts]
    # A band may be called Yes, and Norway is NO.
    is_text = label.endswith(_ALWAYS_TEXT) or any(t and t.lower() not in _STATES for t in texts)
    values, states = [], {}
    for part, text in zip(parts, texts):
        state = text if isinstance(part, State) else _STATES.get(text.lower(), "")
        if state and not (state in (TRUE, FALSE) and isinstance(part, str) and is_text):
            states[state] = Field(label, state=state, name=name, written=text)
        elif text:
            values.append(text)
    if list(states) in ([TRUE], [FALSE]) and not values:
        return [boolean_field(found, state) for state, found in states.items()]
    if len(values) == 1 and (moment := _MOMENT.fullmatch(values[0])):
        day, clock = moment.groups()
        own = [Field(label, (day,), name=name), Field(f"{label} time", (clock,), name=name)]
    else:
        own = [Field(label, tuple(values), name=name)] if values else []
    return [*own, *states.values()]


def plain_value(value: Any) -> Any:
    """What a value of NumPy, pandas or an enumeration stands for. None if it is missing."""
    if type(value) is str or value is None:
        return value
    if isinstance(value, Enum):  # one that is only numbered is known by its name
        return value.value if isinstance(value.value, str) else value.name.lower().replace("_", " ")
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        return value.astype(f"{value.dtype.kind}8[s]").item()
    if isinstance(value, np.floating):
        value = float(str(value))  # the digits that it prints, whatever its width
    elif isinstance(value, np.generic):
        return value.item()
    if isinstance(value, float | Decimal) and Decimal(value).is_nan():
        return None
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {part.name: getattr(value, part.name) for part in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):  # a named tuple, or a database's row
        return value._asdict()
    if type(value).__name__ == "Series":
        return dict(zip(value.index, value.array))
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if isinstance(value, np.ndarray) and not value.ndim:
        return plain_value(value[()])
    return list(value) if isinstance(value, tuple | np.ndarray) else value


def _text(value: Any, path: tuple[str, ...]) -> str:
    if value is None or isinstance(value, Exact):
        return value or ""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        return _number(value, path)
    if not isinstance(value, str | bool | date | time | timedelta | UUID | PurePath):
        kind = "a list inside a list" if isinstance(value, list) else type(value).__name__
        raise _error(path, f"cannot be {kind}")
    text = " ".join(str(value).split())
    if len(text) > MAX_VALUE_CHARACTERS:
        raise _error(path, _TOO_LONG)
    if _SHEET_ERROR.fullmatch(text):
        raise _error(path, f"holds the spreadsheet error {text}")
    if not text.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise _error(path, "has a control character")
    return text


def _number(value: Any, path: tuple[str, ...]) -> str:
    """A float has lost the zeros that were typed, so 6.0 is 6. A Decimal keeps them."""
    if isinstance(value, Integral):
        if int(value).bit_length() > MAX_VALUE_CHARACTERS * math.log2(10):
            raise _error(path, _TOO_LONG)
        return Exact(int(value))
    if not isinstance(value, float | Decimal):
        return str(value)  # a fraction
    number = Decimal(f"{value:.15g}" if isinstance(value, float) and value % 1 else str(value))
    if number.is_infinite():
        raise _error(path, "is infinite")
    text = f"{number:f}" if abs(number.adjusted()) < 30 else str(number)
    if len(text) > MAX_VALUE_CHARACTERS:
        raise _error(path, _TOO_LONG)
    return Exact(text.removesuffix(".0") if isinstance(value, float) else text)


def _error(path: tuple[str, ...], reason: str) -> InputError:
    return InputError(f"field '{'.'.join(path)[:60]}' {reason}")
