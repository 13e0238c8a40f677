"""The ways in which a corpus may write a field's dates, times and numbers."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.wordlists import MONTHS

PLAIN_DATE = "{day} {month} {year}"
_DAYS_AND_MONTHS = (
    *("{day} {month}", "{dayth} {month}", "{dayth} of {month}", "{day} {mon}"),
    *("{month} {day}", "{month} {dayth}", "{mon} {day}"),
)
# Stored in model files: only ever add.
FORMATS = (
    *(
        f"{weekday}{middle}{year}"
        for weekday in ("", "{weekday} ", "{weekday}, ")
        for middle in _DAYS_AND_MONTHS
        for year in ("", " {year}", ", {year}")
    ),
    *("{dd}/{mm}/{year}", "{mm}/{dd}/{year}", "{dd}.{mm}.{year}"),
    *(
        f"{clock}{gap}{half}"
        for clock in ("{hour}:{minute}", "{hour}.{minute}", "{hour}{minute_if_any}")
        for gap in ("", " ")
        for half in ("{am}", "{AM}", "{a_m}")
    ),
    *("{hour24}:{minute}", "{HH}:{minute}", "{cents}", "{grouped}", "{grouped_cents}", "{whole}"),
)
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ]00:00(?::00)?)?")
_TIME = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::00)?")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d{1,9})?")


def rewritten(value: str, pattern: str) -> str:
    """`value` itself, if it is not of the kind that `pattern` writes."""
    try:
        return pattern.format_map(parts_of(value)) or value
    except KeyError:
        return value


def parts_of(value: str) -> dict[str, str]:
    if match := _DATE.fullmatch(value):
        with suppress(ValueError):
            return _date_parts(date.fromisoformat(match[1]))
    if match := _TIME.fullmatch(value):
        hour, minute = int(match[1]), match[2]
        half = "pm" if hour >= 12 else "am"
        return {
            **{"hour": str(hour % 12 or 12), "hour24": str(hour), "HH": f"{hour:02}"},
            **{"minute": minute, "minute_if_any": f":{minute}".removesuffix(":00")},
            **{"am": half, "AM": half.upper(), "a_m": f"{half[0]}.m."},
        }
    if _NUMBER.fullmatch(value):
        number = Decimal(value)
        parts = {"grouped": f"{number:,}"}
        # None of them may round.
        if number == round(number, 2):
            parts |= {"cents": f"{number:.2f}", "grouped_cents": f"{number:,.2f}"}
        return parts | ({"whole": f"{number:.0f}"} if number == round(number) else {})
    return {}


def _date_parts(day: date) -> dict[str, str]:
    month = MONTHS[str(day.month)]
    return {
        **{"day": str(day.day), "dayth": inflect(str(day.day), "ordinal"), "dd": f"{day.day:02}"},
        **{"month": month, "mon": month[:3], "mm": f"{day.month:02}"},
        **{"year": str(day.year), "weekday": _WEEKDAYS[day.weekday()]},
    }
