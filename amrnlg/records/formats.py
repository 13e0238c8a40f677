"""The ways in which a sentence may write a date, a time, a number, an amount or a percentage.

A pattern such as "{weekday} {day} {month}" names the parts of a value.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from amrnlg.lexicon.nouns import plural
from amrnlg.lexicon.wordlists import word_table
from amrnlg.text.amounts import MONEY, units_named
from amrnlg.text.dates import date_parts, read_time, time_parts
from amrnlg.text.numbers import number_in_words, write_number, write_ordinal

PLAIN_DATE = "{day} {month} {year}"
_DAYS_AND_MONTHS = (
    *("{day} {month}", "{dayth} {month}", "{dayth} of {month}", "{day} {mon}", "{dayth} {mon}"),
    *("{month} {day}", "{month} {dayth}", "{mon} {day}", "{mon} {dayth}", "{mon}. {day}"),
    *("the {dayth} of {month}", "{month} the {dayth}"),
)
_DATES = (
    *(
        f"{weekday}{middle}{year}"
        for weekday in ("", "{weekday} ", "{weekday}, ", "{wkday} ", "{wkday}, ")
        for middle in _DAYS_AND_MONTHS
        for year in ("", " {year}", ", {year}")
    ),
    *(
        f"{middle}{year}"
        for middle in ("{dd}/{mm}", "{mm}/{dd}", "{day}/{m}", "{m}/{day}")
        for year in ("/{year}", "/{yy}", "")
    ),
    *("{dd}.{mm}.{year}", "{dd}-{mm}-{year}", "{year}-{mm}-{dd}", "{weekday} the {dayth}"),
    *("{weekday}", "{month} {year}", "the {dayth}"),
)
_TIMES = (
    *(
        f"{clock}{gap}{half}"
        for clock in (
            *("{hour}:{minute}", "{hour}.{minute}", "{hour}{minute_if_any}"),
            *("{hour}{dot_minute_if_any}", "{hh}:{minute}", "{hour}:{minute}:{second}"),
        )
        for gap in ("", " ")
        for half in ("{am}", "{AM}", "{a_m}")
    ),
    *("{hour24}:{minute}", "{HH}:{minute}", "{HH}:{minute}:{second}", "{HH}.{minute}"),
    *("{noon}", "{midday}", "{midnight}"),
)
_DIGITS = ("{grouped}", "{number}", "{grouped_cents}", "{cents}", "{tenths}", "{thousandths}")
_ROUNDED = ("{rounded}", "{rounded_tenths}", "{rounded_cents}")
_SIGNED = (*_DIGITS, *_ROUNDED, "{rounded_millions} million", "{rounded_millions}m")
_SIZES = (*_SIGNED, *(size.replace("{", "{abs_") for size in _SIGNED))
_NUMBERS = (*_SIZES, "{whole}", "{ordinal}", "{words}", "{ordinal_words}", "{abs_words}")
_AMOUNTS = tuple(
    shape.replace("#", digits)
    for shape in ("{symbol}#", "# {currency}", "{code} #", "# {code}", "# {symbol}", "#{symbol}")
    for digits in _SIZES
)
_PERCENTAGES = tuple(
    f"{digits}{sign}"
    for sign in ("%", " %", " percent", " per cent")
    for digits in (*_SIZES, "{words}")
)
# Stored in model files: only ever add.
FORMATS = (*_DATES, *_TIMES, *_NUMBERS, *_AMOUNTS, *_PERCENTAGES)

_PART = re.compile(r"\{(\w+)\}")
_PARTS = frozenset(_PART.findall(" ".join(FORMATS)))
_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ]00:00(?::00)?)?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: UTC\S*| [A-Z]{2,3}T)?")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,29})(?:\.\d{1,30})?")
_AMOUNT = re.compile(r"(-?)([^\d\s-]{1,4}) ?(\d[\d,]{0,39}(?:\.\d{1,30})?)")
_SAYS_CURRENCY, _SAYS_PERCENT = re.compile(r"\{(symbol|code|currency)\}"), re.compile("%|per ?cent")
_LARGEST_IN_WORDS, _MILLION = 1000, 10**6


class _Value(NamedTuple):
    """A pattern must have `unit`. `sign` and `zone` stand around whatever it writes."""

    parts: Mapping[str, str] = {}
    patterns: tuple[str, ...] = ()
    magnitude: Decimal | None = None
    unit: re.Pattern[str] | None = None
    sign: str = ""
    zone: str = ""


def written(value: str, pattern: str) -> str | None:
    """None if the pattern is for another kind of value, or would lose its unit.

    Only a part named "rounded" rounds, and only one named "abs" leaves out the sign.
    """
    found, pieces = _analysed(value), list(_pieces(pattern))
    if len(pieces) == 1 or (found.unit and not found.unit.search(pattern)):
        return None
    try:
        pieces[1::2] = [found.parts[name] for name in pieces[1::2]]
    except KeyError:
        return None
    return f"{found.sign * ('abs_' not in pattern)}{''.join(pieces)}{found.zone}"


def rewritten(value: str, pattern: str) -> str:
    """`value` itself, if `pattern` cannot write it."""
    return written(value, pattern) or value


@lru_cache(maxsize=1024)
def spellings(value: str) -> Mapping[str, str]:
    """By pattern, the more usual first. Empty for a text."""
    patterns = (p for p in _analysed(value).patterns if value[0] == "-" or "abs_" not in p)
    return {pattern: text for pattern in patterns if (text := written(value, pattern))}


def magnitude(value: str) -> Decimal | None:
    """What to compare it by: a number's size, a date's day, a time's second."""
    return _analysed(value).magnitude


def is_pattern(text: str) -> bool:
    names = _PART.findall(text)
    return bool(names) and _PARTS.issuperset(names)


def is_exact(pattern: str) -> bool:
    """Whether it writes a number in digits, with its sign and all its decimals."""
    return not re.search("abs_|rounded|words", pattern)


def plain_number(number: Decimal) -> str:
    """With no grouping, and no zero at the end of its decimals."""
    text = write_number(number)
    return text.rstrip("0").rstrip(".") if "." in text else text


def plain_amount(number: Decimal, currency: str) -> str:
    """ "-£1,234.50", "£20" or "CHF 7.25"."""
    digits = write_number(_as_price(number.copy_abs()), grouped=True)
    return f"{'-' * (number < 0)}{currency}{' ' * currency[-1].isalpha()}{digits}"


def _as_price(number: Decimal) -> Decimal:
    text = plain_number(number)
    return Decimal(f"{text}0" if text[-2:-1] == "." else text)


@lru_cache(maxsize=4096)
def _pieces(pattern: str) -> tuple[str, ...]:
    """Text and the names of parts, by turns."""
    return tuple(_PART.split(pattern))


@lru_cache(maxsize=4096)
def _analysed(value: str) -> _Value:
    if match := _DATE.fullmatch(value):
        with suppress(ValueError):
            day = date.fromisoformat(match[1])
            return _Value(date_parts(day), _DATES, Decimal(day.toordinal()))
    if _TIME.fullmatch(value) and (clock := read_time(value)):
        seconds = Decimal(3600 * clock.time.hour + 60 * clock.time.minute + clock.time.second)
        return _Value(time_parts(clock.time), _TIMES, seconds, zone=f" {clock.zone}".rstrip())
    if _NUMBER.fullmatch(digits := value.removesuffix("%")):
        number = Decimal(digits)
        if digits == value:
            return _Value(_number_parts(number), _NUMBERS, number)
        return _Value(_number_parts(number), _PERCENTAGES, number, _SAYS_PERCENT)
    if match := _AMOUNT.fullmatch(value):
        number = _as_price(Decimal(match[3].replace(",", "")))
        is_grouped = "," not in match[3] or match[3].startswith(f"{int(number):,}")
        if is_grouped and (currency := _currency_parts(match[2], number)):
            size = number.copy_negate() if match[1] else number
            parts = _number_parts(number) | currency
            return _Value(parts, _AMOUNTS, size, _SAYS_CURRENCY, match[1])
    return _Value()


def _number_parts(number: Decimal) -> dict[str, str]:
    parts = _signed_parts(number)
    unsigned = _signed_parts(number.copy_abs()) if number < 0 else parts
    return parts | {f"abs_{name}": text for name, text in unsigned.items()}


def _signed_parts(number: Decimal) -> dict[str, str]:
    parts = {"number": write_number(number), "grouped": write_number(number, grouped=True)}
    decimals = len(plain_number(number).partition(".")[2])
    for places, name in enumerate(("whole", "tenths", "cents", "thousandths")):
        if decimals <= places:  # none of them may round
            parts[name] = write_number(number, places)
    for places, name in enumerate(("rounded", "rounded_tenths", "rounded_cents")):
        parts[name] = write_number(number, places, grouped=True)
    if abs(number) >= _MILLION:
        parts["rounded_millions"] = write_number(number / _MILLION, 1, True).removesuffix(".0")
    if decimals <= 2:
        parts["grouped_cents"] = write_number(number, 2, grouped=True)
    if not decimals and number > 0:
        parts["ordinal"] = write_ordinal(int(number))
    if not decimals and 0 <= number <= _LARGEST_IN_WORDS:
        parts["words"] = number_in_words(int(number))
        parts |= {"ordinal_words": write_ordinal(int(number), in_words=True)} if number else {}
    return parts


def _currency_parts(sign: str, number: Decimal) -> dict[str, str]:
    unit = next((unit for unit in units_named(sign) if unit.kind == MONEY), None)
    if unit is None:
        return {}
    name = unit.name.replace("-", " ")
    others = word_table("units.kinds.monetary").get(unit.name, ())
    codes = [text for text in (sign, *others) if re.fullmatch("[A-Z]{3}", text)]
    parts = {"symbol": f"{sign}{' ' * sign[-1].isalpha()}"}
    parts["currency"] = name if number == 1 else plural(name)
    return parts | ({"code": codes[0]} if codes else {})
