"""A field's type: what its values are, and how its sheet writes them."""

import json
import re
from dataclasses import dataclass
from typing import Any

from amrnlg.errors import InputError
from amrnlg.text.dates import DAY_FIRST, MONTH_FIRST

TEXT, CHOICE, BOOLEAN, DATE, TIME = "text", "choice", "boolean", "date", "time"
NUMBER, AMOUNT, PERCENTAGE = "number", "amount", "percentage"
KINDS = (TEXT, CHOICE, BOOLEAN, NUMBER, AMOUNT, PERCENTAGE, DATE, TIME)

QUOTED = r'"(?:[^"\\]|\\.)*"'
_CLAUSE = re.compile(rf'(?:{QUOTED}|[^,"])+')
# In a type's line: the clauses that stand for a setting, and those that are followed by one.
_FLAGS: dict[str, tuple[str, object]] = {
    "with a time": ("has_time", True),
    DAY_FIRST: ("date_order", DAY_FIRST),
    MONTH_FIRST: ("date_order", MONTH_FIRST),
    "serial numbers": ("is_serial", True),
    "decimal comma": ("decimal_comma", True),
    "in hundredths": ("scale", -2),
    "as a fraction": ("scale", 2),
    "without a sign": ("scale", 0),
}
_SETTINGS: dict[str, tuple[str, Any]] = {
    "in ": ("unit", str),
    "decimals ": ("decimals", int),
    "split at ": ("separator", json.loads),
    "local time ": ("zones", lambda text: tuple(text.split())),
    "words ": ("words", lambda text: tuple(map(json.loads, re.findall(QUOTED, text)))),
}


@dataclass(frozen=True)
class FieldType:
    """Written, and stored, as one line: `amount, in £, decimal comma, words "free"`.

    `unit`: the currency or "%" of every row. `scale`: the power of ten that turns a bare number
    into that unit, if the rows had bare numbers. `decimals`: the most that a row has.
    `zones`: time zones that the sentences leave unsaid. `words`: a choice's values, or those that
    a field of another kind may have besides its own.
    """

    kind: str = TEXT
    is_list: bool = False
    separator: str = ""
    unit: str = ""
    scale: int | None = None
    decimal_comma: bool = False
    decimals: int | None = None
    date_order: str = ""
    is_serial: bool = False
    has_time: bool = False
    zones: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        quoted = [json.dumps(word, ensure_ascii=False) for word in self.words]
        clauses = [
            f"list of {self.kind}" if self.is_list else self.kind,
            self.separator and f"split at {json.dumps(self.separator)}",
            self.unit and f"in {self.unit}",
            *(text for text, (name, value) in _FLAGS.items() if getattr(self, name) == value),
            self.decimals is not None and f"decimals {self.decimals}",
            self.zones and f"local time {' '.join(self.zones)}",
            quoted and f"words {' '.join(quoted)}",
        ]
        return ", ".join(str(clause) for clause in clauses if clause)

    @classmethod
    def parse(cls, line: str) -> "FieldType":
        first, *clauses = [clause.strip() for clause in _CLAUSE.findall(line)] or [""]
        kind = first.removeprefix("list of ")
        if kind not in KINDS:
            raise InputError(f"'{first}' is no type; choose from {', '.join(KINDS)}")
        return cls(kind, kind != first, **dict(map(_setting, clauses)))


def _setting(clause: str) -> tuple[str, Any]:
    if clause in _FLAGS:
        return _FLAGS[clause]
    for opening, (name, read) in _SETTINGS.items():
        if clause.startswith(opening):
            try:
                value = read(clause.removeprefix(opening))
            except ValueError:
                break
            if value != () and (name != "separator" or isinstance(value, str)):
                return name, value
    raise InputError(f"'{clause}' is no part of a type")
