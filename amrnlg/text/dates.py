"""Dates and times of day: read as people and programs write them, and the parts to write them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from amrnlg.lexicon.wordlists import MONTHS, ordered_words
from amrnlg.text.numbers import write_ordinal

DAY_FIRST, MONTH_FIRST = "day first", "month first"

_WEEKDAYS = [name.title() for name in ordered_words("closed.weekdays")]
_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d|(?<=\D)\d)\2(\d\d|(?<=\D)\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_WEEKDAY = r"(?:(?P<weekday>[a-z]{3,9})\.?,? )??"
_DAY, _MONTH = r"(?:the )?(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<month>[^\W\d]{3,10})\.?"
_YEAR = r"(?:,? (?:de )?|[-/,])?(?<!\d)(?P<year>\d{4}|\d\d)"
_NAMED = (
    re.compile(rf"{_WEEKDAY}{_DAY}\.?(?: of | de |[-/ ])?{_MONTH}{_YEAR}"),
    re.compile(rf"{_WEEKDAY}{_MONTH}[-/ ]{_DAY}{_YEAR}"),
)
_CLOCK = re.compile(
    r"""(?P<hour>\d\d?)(?:[:.h]?(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?)?
    (?:\ ?(?P<half>[apAP])\.?\ ?[mM]\.?|\ Uhr)?
    (?:\ ?(?P<zone>Z|UTC|[A-Z]{2,3}T)?
      (?:(?P<hours>[-+](?:[01]\d|(?<=[A-Z].)\d))(?::?(?P<minutes>[0-5]\d))?)?)""",
    re.VERBOSE,
)
_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": time(0)}
_MOMENT = re.compile(r"(.{6,}?\d)(?:T|,? (?:at )?)(\d\d?(?::\d\d| ?[apAP]\.?[mM]).*)")
_SERIAL_EPOCH = datetime(1899, 12, 30)


class Clock(NamedTuple):
    """`zone` is empty, an abbreviation, "UTC", or such as "UTC+02:00"."""

    time: time
    zone: str = ""

    def __str__(self) -> str:
        clock = self.time.isoformat("seconds" if self.time.second else "minutes")
        return f"{clock} {self.zone}".strip()


def read_date(text: str) -> dict[str, date]:
    """The dates that it may be: under `DAY_FIRST`, `MONTH_FIRST`, or both, or neither."""
    readings: dict[str, tuple[str, str | int, str]] = {}
    if match := _YEAR_FIRST.fullmatch(text):
        readings = dict.fromkeys((DAY_FIRST, MONTH_FIRST), (match[1], match[3], match[4]))
    elif match := _YEAR_LAST.fullmatch(text):
        first, _, second, year = match.groups()
        readings = {DAY_FIRST: (year, second, first), MONTH_FIRST: (year, first, second)}
    elif match := _NAMED[0].fullmatch(text.lower()) or _NAMED[1].fullmatch(text.lower()):
        parts = (match["year"], _month_number(match["month"]), match["day"])
        readings = dict.fromkeys((DAY_FIRST, MONTH_FIRST), parts)
    weekday = (match and match.groupdict().get("weekday")) or ""
    found = {}
    for order, (year, month, day) in readings.items():
        # As POSIX has it, 69 is 1969 and 68 is 2068.
        full_year = int(year) if len(year) == 4 else 1969 + (int(year) - 69) % 100
        with suppress(ValueError):
            found[order] = date(full_year, int(month), int(day))
    return {o: d for o, d in found.items() if _WEEKDAYS[d.weekday()].lower().startswith(weekday)}


def _month_number(name: str) -> int:
    """0 if it is no month's name."""
    english = (int(n) for n, month in MONTHS.items() if month.lower().startswith(name))
    return next(english, 0) or _foreign_months().get(name, 0)


@cache
def _foreign_months() -> dict[str, int]:
    """A spreadsheet saves a month's name in its user's language."""
    from babel.dates import get_month_names

    return {
        name.lower().rstrip("."): number
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    } | {"mrz": 3}


def read_time(text: str) -> Clock | None:
    """ "16:30", "4.30 p.m.", "4pm", "1630", "noon" or "16:30:15.2+01:00"; but not "16"."""
    if text.lower() in _NAMED_TIMES:
        return Clock(_NAMED_TIMES[text.lower()])
    match = _CLOCK.fullmatch(text)
    if not match or not (match["minute"] or match["half"]):
        return None
    hour = int(match["hour"])
    if match["hours"] and ":" not in text[:3]:  # 2027-03 is a month
        return None
    if hour > 23 or (match["half"] and not 1 <= hour <= 12):
        return None
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] in "pP")
    zone = "UTC" if match["zone"] == "Z" or match["hours"] else match["zone"] or ""
    if match["hours"] and (int(match["hours"]) or int(match["minutes"] or 0)):
        zone += f"{match['hours'][0]}{abs(int(match['hours'])):02}:{match['minutes'] or '00'}"
    return Clock(time(hour, int(match["minute"] or 0), int(match["second"] or 0)), zone)


@lru_cache(maxsize=1024)
def split_moment(text: str) -> tuple[str, Clock | None]:
    """A date's text and the time after it. Any other text comes back whole."""
    if (match := _MOMENT.fullmatch(text)) and (clock := read_time(match[2])):
        if read_date(match[1]):
            return match[1], clock
    return text, None


def from_serial(days: Decimal) -> datetime:
    """A spreadsheet counts days from 1900, and a time is a part of a day."""
    return _SERIAL_EPOCH + timedelta(seconds=round(days * 86400))


def from_timestamp(seconds: int) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=seconds)


def date_parts(day: date) -> dict[str, str]:
    month, weekday = MONTHS[str(day.month)], _WEEKDAYS[day.weekday()]
    return {
        **{"day": str(day.day), "dayth": write_ordinal(day.day), "dd": f"{day.day:02}"},
        **{"month": month, "mon": month[:3], "mm": f"{day.month:02}", "m": str(day.month)},
        **{"year": str(day.year), "yy": f"{day.year % 100:02}"},
        **{"weekday": weekday, "wkday": weekday[:3]},
    }


def time_parts(clock: time) -> dict[str, str]:
    hour, minute = clock.hour, f"{clock.minute:02}"
    half = "pm" if hour >= 12 else "am"
    parts = {
        **{"hour": str(hour % 12 or 12), "hh": f"{hour % 12 or 12:02}"},
        **{"hour24": str(hour), "HH": f"{hour:02}"},
        **{"minute": minute, "second": f"{clock.second:02}"},
        "minute_if_any": f":{minute}".removesuffix(":00"),
        "dot_minute_if_any": f".{minute}".removesuffix(".00"),
        **{"am": half, "AM": half.upper(), "a_m": f"{half[0]}.m."},
    }
    return parts | {name: name for name, named in _NAMED_TIMES.items() if named == clock}
