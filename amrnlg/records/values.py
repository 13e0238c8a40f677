"""A cell read by its field's type, into the one spelling that all other code sees.

number -1234.5    amount £1,234.50    percentage 12.5%    date 2027-03-04    time 16:30
"""

import ast
import re
import unicodedata
from contextlib import suppress
from datetime import time
from decimal import Context, Decimal
from functools import lru_cache

from amrnlg.lexicon.wordlists import word_list
from amrnlg.records.formats import plain_amount, plain_number
from amrnlg.records.record import FALSE, TRUE, Exact
from amrnlg.records.types import AMOUNT, BOOLEAN, DATE, NUMBER, PERCENTAGE, TIME, FieldType
from amrnlg.text.amounts import CURRENCY_SIGNS, MONEY, PERCENT, units_named
from amrnlg.text.dates import (
    DAY_FIRST,
    Clock,
    from_serial,
    from_timestamp,
    read_date,
    read_time,
    split_moment,
)
from amrnlg.text.numbers import DASHES, parse_number

_QUANTITY = re.compile(
    rf"""(?P<minus>[{DASHES}])?\+?\ ?(?P<before>[^{DASHES}\d\s.,()+]{{1,4}})?\ ?(?P<inner>-)?
    (?P<digits>[.,]?\d(?:[\d.,'’ ]{{0,40}}\d)?(?:[eE][-+]\d\d)?)(?:[.,][-–])?
    \ ?(?P<after>[^\d\s.,()-]{{1,8}}|per\ cent)?(?P<last>-)?""",
    re.VERBOSE,
)
WHOLE = re.compile(r"(\d+|\d{1,3}(?:[,.' ]\d{3})+)(?:[.,]00?)?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?|0(?:[.,]\d+)?")
_TIMESTAMP = re.compile(r"(\d{10})(?:\d{3})?(?:\.\d+)?")  # in seconds or milliseconds
# A spreadsheet keeps 15 digits, so 0.30000000000000004 is 0.3.
_SPREADSHEET, _EXACT = Context(prec=15), Context(prec=100)
_MOST_DIGITS = 30
_MISSING = word_list("fields.missing") | word_list("fields.perhaps_missing")
MIDNIGHT = time(0)


class MisfitError(Exception):
    """Why a value is not of a type, worded to follow the value."""


@lru_cache(maxsize=1 << 14, typed=True)
def canonical(value: str, field_type: FieldType) -> str:
    """Raises MisfitError. A boolean is `TRUE` or `FALSE`, and a date loses its time."""
    value = value if field_type.kind in _READERS else _text(value, field_type)
    if word := _words(field_type.words).get(word_key(value)):
        return word
    return _READERS[field_type.kind](value, field_type) if field_type.kind in _READERS else value


def word_key(value: str) -> str:
    """ "Out for delivery" is "OUT_FOR_DELIVERY", but "A-" is not "A"."""
    folded = unicodedata.normalize("NFKC", value).casefold()
    return re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])", " ", folded.removesuffix(".") or folded)


@lru_cache(maxsize=256)
def _words(words: tuple[str, ...]) -> dict[str, str]:
    return {word_key(word): word for word in words}


def is_missing(value: str, field_type: FieldType) -> bool:
    return value in _MISSING and word_key(value) not in _words(field_type.words)


def truth_of(value: str) -> str:
    """`TRUE`, `FALSE`, or nothing."""
    if value.lower() in word_list("fields.true"):
        return TRUE
    return FALSE if value.lower() in word_list("fields.false") else ""


def _text(value: str, field_type: FieldType) -> str:
    """ "2,3 kg" as "2.3 kg" if the rows have decimal commas; pandas's 1020.0 as the code 1020."""

    def in_english(digits: re.Match[str]) -> str:
        is_foreign = number_readings(digits[0])[1] is not None
        return digits[0].translate(str.maketrans(",.", ".,")) if is_foreign else digits[0]

    if field_type.decimals == 0 and (whole := WHOLE.fullmatch(value)):
        return re.sub(r"\D", "", whole[1])
    if field_type.decimals == 0 and re.fullmatch(r"\d[.,]\d+E\+\d\d", value):
        raise MisfitError("has lost digits in a spreadsheet; format the column as text")
    is_plain = isinstance(value, Exact) or not field_type.decimal_comma
    return str(value) if is_plain else re.sub(r"\d+(?:[.,]\d+)+", in_english, value)


def _boolean(value: str, field_type: FieldType) -> str:
    if not (state := truth_of(value)):
        raise MisfitError("is neither yes nor no")
    return state


def items_of(value: str, separator: str) -> list[str]:
    """A cell's list. pandas saves one as `['a', 'b']`."""
    if value.startswith("[") and value.endswith("]"):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            items = ast.literal_eval(value)
            if all(isinstance(item, str | int | float) for item in items):
                texts = (" ".join(str(item).split()) for item in items)
                return [text for text in texts if text and text.isprintable()]
    parts = re.split(f"[{re.escape(separator or ';|')}]", value)
    return [part.strip() for part in parts if part.strip()]


def split_quantity(value: str) -> tuple[str, str]:
    """Its signed digits as typed, and its currency, "%" or nothing. In accounts, (5) is -5."""
    is_bracketed = bool(re.fullmatch(r"[^\d(]{0,4}\(.*\)", value))
    match = _QUANTITY.fullmatch(re.sub("[()]", "", value) if is_bracketed else value)
    if not match or (match["before"] and match["after"]):
        raise MisfitError("is not a number")
    minuses = sum(map(bool, (*match.group("minus", "inner", "last"), is_bracketed)))
    if minuses > 1:
        raise MisfitError("is not a number")
    spelling = match["before"] or match["after"]
    return "-" * minuses + match["digits"], _unit(spelling) if spelling else ""


def _unit(spelling: str) -> str:
    units = units_named(spelling)
    if len(units) == 1 and units[0].kind == PERCENT:
        return "%"
    if len(units) == 1 and units[0].kind == MONEY:
        is_sign = spelling.isupper() or unicodedata.category(spelling[-1]) == "Sc"
        if sign := CURRENCY_SIGNS.get(units[0].name) or (is_sign and spelling):
            return sign
    raise MisfitError("is not a number")


def number_readings(digits: str) -> tuple[Decimal | None, Decimal | None]:
    """With a decimal point, and with a decimal comma."""
    if re.fullmatch(r"-?\d([.,]\d+)?[eE]...", digits):
        number = Decimal(digits.replace(",", "."))
        return number, number
    return parse_number(digits), parse_number(digits, decimal_comma=True)


def _number(value: str, digits: str, field_type: FieldType) -> Decimal:
    point, comma = number_readings(digits)
    comma = None if isinstance(value, Exact) else comma
    readings = [comma, point] if field_type.decimal_comma else [point, comma]
    if point is None and comma is None:
        raise MisfitError("is not a number")
    number, *others = [reading for reading in readings if reading is not None]
    if others and others[0] != number and _is_unlike_rows(number, others[0], field_type):
        raise MisfitError(f"may be {point} or {comma}; write it with no mark between thousands")
    if abs(number.adjusted()) >= _MOST_DIGITS:
        raise MisfitError(f"has more than {_MOST_DIGITS} digits")
    return number if number == number.to_integral_value() else _SPREADSHEET.plus(number)


def _is_unlike_rows(number: Decimal, other: Decimal, field_type: FieldType) -> bool:
    """For 1.234 or 1,234, in a file that may have been saved in another locale than the rows."""
    if field_type.decimals is None:
        return False
    if abs(number) > abs(other):
        return field_type.decimals >= 3
    return field_type.decimals < (3 if field_type.kind == AMOUNT else 1)


def _quantity(value: str, field_type: FieldType) -> str:
    kind, own_unit = field_type.kind, "%" if field_type.kind == PERCENTAGE else field_type.unit
    digits, unit = split_quantity(value)
    number = _number(value, digits, field_type)
    if unit and unit != own_unit and (own_unit or kind != AMOUNT or unit == "%"):
        rows = f"are in {own_unit}" if own_unit else f"have no {unit}"
        raise MisfitError(f"is in {unit}, but this field's rows {rows}")
    number = number if unit else _scaled(number, field_type)
    if kind == AMOUNT:
        return plain_amount(number, unit or own_unit)
    return plain_number(number) + "%" * (kind == PERCENTAGE)


def _scaled(number: Decimal, field_type: FieldType) -> Decimal:
    """A bare number, in its field's unit."""
    if field_type.kind == AMOUNT and not field_type.unit:
        raise MisfitError("has no currency, and this field's rows have several")
    if field_type.kind == PERCENTAGE and field_type.scale is None and 0 < abs(number) <= 1:
        raise MisfitError(f"may be {number}% or {plain_number(100 * number)}%; write the sign")
    scale = field_type.scale or 0
    if scale < 0 and number != number.to_integral_value():
        raise MisfitError("has decimals, but this field's rows are in hundredths")
    return number.scaleb(scale, _EXACT)


def date_and_time(value: str, field_type: FieldType) -> tuple[str, Clock | None]:
    if field_type.is_serial and _SERIAL.fullmatch(value):
        value = from_serial(Decimal(value.replace(",", "."))).isoformat()
    elif field_type.is_serial and (match := _TIMESTAMP.fullmatch(value)):
        value = from_timestamp(int(match[1])).isoformat()
    return split_moment(value)


def _date(value: str, field_type: FieldType) -> str:
    text, order = date_and_time(value, field_type)[0], field_type.date_order
    readings = read_date(text)
    if not readings and _SERIAL.fullmatch(value) and value[0] != "0":
        raise MisfitError("is a spreadsheet's serial number; format the column as dates")
    if not readings:
        raise MisfitError("is not a date with a day, a month and a year")
    if order and order not in readings:
        raise MisfitError(f"is {next(iter(readings))}, but this field's rows are {order}")
    if not order and len(set(readings.values())) > 1 and "." not in text:
        first, second = (day.isoformat() for day in readings.values())
        raise MisfitError(f"may be {first} or {second}; write the year first")
    return readings.get(order or DAY_FIRST, next(iter(readings.values()))).isoformat()


def _time(value: str, field_type: FieldType) -> str:
    clock = date_and_time(value, field_type)[1] if field_type.is_serial else None
    if not (clock := clock or read_time(value)):
        raise MisfitError("is not a time of day")
    return str(Clock(clock.time) if clock.zone in field_type.zones else clock)


_READERS = {BOOLEAN: _boolean, DATE: _date, TIME: _time}
_READERS |= dict.fromkeys((NUMBER, AMOUNT, PERCENTAGE), _quantity)
