"""Each field's type, from a corpus: the one under which most of the sentences say their value."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from amrnlg.lexicon.wordlists import word_list
from amrnlg.records.formats import magnitude, spellings
from amrnlg.records.reading import cells_of, is_code, is_row_number, looks_boolean
from amrnlg.records.record import Exact, Field, Record, slots
from amrnlg.records.types import (
    AMOUNT,
    BOOLEAN,
    CHOICE,
    DATE,
    NUMBER,
    PERCENTAGE,
    TEXT,
    TIME,
    FieldType,
)
from amrnlg.records.values import (
    MIDNIGHT,
    WHOLE,
    MisfitError,
    canonical,
    date_and_time,
    number_readings,
    split_quantity,
    truth_of,
    word_key,
)
from amrnlg.text.amounts import CURRENCY_SIGNS, units_named
from amrnlg.text.dates import DAY_FIRST, MONTH_FIRST, read_date, read_time, split_moment
from amrnlg.text.tokens import letters

_SAMPLE = 200
_MOST_CHOICES, _ROWS_A_CHOICE = 12, 3
# A reading with a unit is taken if this share of the sentences that say the number say the unit.
_UNIT_SHARE = 0.8
_DIGIT = re.compile(r"\d")
_JOINT = re.compile(r"(?<=[^\W\d])(?=[^\W\d])|(?<=\d)(?=[.,:/]?\d)|(?<=\d[.,:/])(?=\d)")
_ABSENCE = re.compile(r"\b(?:no|none|nil|nothing|without)\b", re.IGNORECASE)


class Cell(NamedTuple):
    value: str
    sentence: str


Column = list[tuple[Field, str]]  # a field in each row that has it, with the row's sentence


def learn_types(rows: Iterable[tuple[Record, str]]) -> dict[str, FieldType]:
    columns: dict[str, Column] = defaultdict(list)
    for record, sentence in rows:
        for slot in slots(record):
            if not is_row_number(slot.field):
                columns[slot.key].append((slot.field, sentence))
    has_currency = any("currency" in key.split() for key in columns)
    types: dict[str, FieldType] = {}
    waiting = sorted(columns, reverse=True)
    while waiting:
        key = waiting.pop()
        types[key] = _column_type(key, columns[key], has_currency)
        if types[key].kind == DATE and (times := _times(key, columns, types[key])) is not None:
            types[key] = replace(types[key], has_time=True)
            columns[f"{key} time"] += times
            waiting = sorted({*waiting, f"{key} time"}, reverse=True)
        elif types[key].kind == BOOLEAN and key.startswith("no "):
            types[key.removeprefix("no ")] = types.pop(key)
    return _with_one_date_order(types)


def _times(key: str, columns: dict[str, Column], date_type: FieldType) -> Column | None:
    """Those that a column of dates holds, unless all are midnight. The reader has split some."""
    clocks = [
        (clock, field, sentence)
        for field, sentence in columns[key]
        if field.values and (clock := date_and_time(field.values[0], date_type)[1])
    ]
    names = {field.name for field, _ in columns[key]}
    is_split = any(field.name in names for field, _ in columns.get(f"{key} time", ()))
    if not is_split and all(clock.time == MIDNIGHT for clock, _, _ in clocks):
        return None
    return [(Field(f"{f.label} time", (str(clock),)), text) for clock, f, text in clocks]


def _with_one_date_order(types: dict[str, FieldType]) -> dict[str, FieldType]:
    orders = {found.date_order for found in types.values()} - {""}
    order = orders.pop() if len(orders) == 1 else ""
    return {
        key: replace(found, date_order=found.date_order or order) if found.kind == DATE else found
        for key, found in sorted(types.items())
    }


def _column_type(key: str, column: Column, has_currency: bool) -> FieldType:
    base = FieldType(is_list=10 * sum(len(field.values) > 1 for field, _ in column) > len(column))
    base = replace(base, words=_words_for_none(column))
    found = _value_type(key, _cells(column, base), base, has_currency)
    if found.kind in (TEXT, CHOICE) and (listed := _as_list(column, base)):
        return _value_type(key, _cells(column, listed), listed, has_currency)
    return found


def _cells(column: Column, field_type: FieldType) -> list[Cell]:
    return [
        Cell(value, sentence)
        for field, sentence in column
        for value in (cells_of(field, field_type) if field.values or field.is_boolean else ())
    ]


def _words_for_none(column: Column) -> tuple[str, ...]:
    """ "NA" among other codes is a value, and so is a "none" that the sentences speak of."""
    cells = [Cell(value, sentence) for field, sentence in column for value in field.values]
    values, words = {cell.value for cell in cells}, []
    for word in sorted(values & word_list("fields.perhaps_missing")):
        own = [sentence for value, sentence in cells if value == word]
        if word.upper() == "NA":
            is_said = _share(partial(has_words, text=word), own) > 0.5
            is_word = is_said or all(re.fullmatch("[A-Z]{2,4}", value) for value in values)
        else:
            others = [sentence for value, sentence in cells if value != word]
            is_word = _share(_ABSENCE.search, own) - _share(_ABSENCE.search, others) >= 0.5
        words += [word] * is_word
    return tuple(words)


def _share(test: Callable[[str], object], sentences: Sequence[str]) -> float:
    return sum(bool(test(sentence)) for sentence in sentences) / (len(sentences) or 1)


def _as_list(column: Column, base: FieldType) -> FieldType | None:
    """If the sentences say a cell's parts where they do not say the cell."""
    single = [(field, sentence) for field, sentence in column if len(field.values) == 1]
    cells = _cells(single, replace(base, is_list=False))
    for separator in (";", "|", ",", "/"):
        listed = replace(base, is_list=True, separator=separator)
        several = [c for c in cells if separator in c.value or re.fullmatch(r"\[.*\]", c.value)]
        gain = 0
        for value, sentence in _sample(several):
            parts = cells_of(Field("item", (value,)), listed)
            if has_words(sentence, value):
                gain -= len(parts) > 1
            elif parts:
                gain += all(is_said(part, sentence) for part in parts)
        if 4 * gain > len(_sample(several)):
            is_bracketed = all(cell.value[0] == "[" for cell in several)
            return replace(listed, separator="") if is_bracketed else listed
    return None


def _value_type(key: str, cells: list[Cell], base: FieldType, has_currency: bool) -> FieldType:
    plain = [cell for cell in cells if cell.value not in base.words]
    if _is_boolean(key, plain):
        return replace(base, kind=BOOLEAN)
    with_digits = [cell for cell in plain if _DIGIT.search(cell.value)]
    if 2 * len(with_digits) > len(plain) and key.split()[-1] not in word_list("fields.texts"):
        if found := _best_reading(with_digits, base, has_currency):
            words = _other_words([c for c in plain if not _read(c.value, found)])
            return replace(found, words=(*base.words, *words))
    is_whole = 2 * sum(bool(WHOLE.fullmatch(cell.value)) for cell in cells) > len(cells)
    texts = [replace(base, decimals=0)] * is_whole + [base, replace(base, decimal_comma=True)]
    base = max(texts, key=lambda found: _times_said(_sample(with_digits), found))
    spelt = _usual_spellings(_read(cell.value, base) or cell.value for cell in cells)
    if _has_few_values(key, spelt, len(cells)):
        return replace(base, kind=CHOICE, words=spelt)
    return base


def _times_said(cells: Iterable[Cell], field_type: FieldType) -> int:
    readings = ((_read(value, field_type), sentence) for value, sentence in cells)
    return sum(bool(value) and is_said(value, sentence) for value, sentence in readings)


def _is_boolean(key: str, cells: Sequence[Cell]) -> bool:
    odd = [cell.value for cell in cells if not truth_of(cell.value)]
    # A rare word is a slip, and will be reported. One that comes again makes a choice.
    if 10 * len(odd) >= len(cells) or len({*odd}) < len(odd) or any(map(_DIGIT.search, odd)):
        return False
    values = {cell.value.lower() for cell in cells} - {value.lower() for value in odd}
    if any(value[0].isdigit() for value in values):
        return looks_boolean(key, "1") or not _counts_ones(_sample(cells))
    has_both = len({truth_of(value) for value in values}) == 2
    return has_both or (not is_code(key) and values <= {"yes", "no", "true", "false", "y", "n"})


def _counts_ones(cells: Sequence[Cell]) -> bool:
    """Whether the rows that have a 1 say "1" far more often than the others."""
    ones = [sentence for value, sentence in cells if value[0] == "1"]
    others = [sentence for value, sentence in cells if value[0] != "1"]
    return _share(partial(is_said, "1"), ones) - _share(partial(is_said, "1"), others) >= 0.4


def _best_reading(cells: list[Cell], base: FieldType, has_currency: bool) -> FieldType | None:
    """None if the values are better copied as typed, as "007" and "3:45" may be."""
    sample = _sample(cells)
    candidates = [
        *_quantity_types(cells, base, has_currency),
        *_date_types(cells, base),
        *_time_types(cells, base),
    ]
    fits = {found: sum(bool(_read(cell.value, found)) for cell in sample) for found in candidates}
    said = {found: _times_said(sample, found) for found in fits if 2 * fits[found] > len(sample)}
    if not said:
        return None

    def rank(found: FieldType) -> tuple[float, int]:
        weight = 1 if found.kind in (AMOUNT, PERCENTAGE) else _UNIT_SHARE
        return weight * said[found], fits[found]

    best = max(said, key=rank)
    if not said[best]:  # it may still be a condition, if every row fits
        return best if all(_read(cell.value, best) for cell in cells) else None
    typed = sum(has_words(sentence, value) for value, sentence in sample)
    others = sum(not _read(value, best) and has_words(text, value) for value, text in sample)
    if others and best.kind in (NUMBER, TIME):  # room 12B, or a duration of 31:10
        return best if said[best] > typed else None
    return best if max(said.values()) + others >= typed else None


def _quantity_types(cells: list[Cell], base: FieldType, has_currency: bool) -> Iterator[FieldType]:
    quantities = {}
    for value in {cell.value for cell in cells}:
        with suppress(MisfitError):
            quantities[value] = split_quantity(value)
    units = Counter(unit for _, unit in quantities.values())
    marks = [number_readings(d) for v, (d, _) in quantities.items() if not isinstance(v, Exact)]
    commas = sum((point is None) - (comma is None) for point, comma in marks)
    signs = sorted(units.keys() - {""})
    for decimal_comma in ((True,) if commas > 0 else (False, True)) if quantities else ():
        loose = replace(base, kind=NUMBER, decimal_comma=decimal_comma)
        numbers = (_read(type(v)(digits), loose) for v, (digits, _) in quantities.items())
        number = replace(loose, decimals=max(len(n.partition(".")[2]) for n in numbers))
        if len(signs) > 1:
            yield replace(number, kind=AMOUNT)
        elif signs:
            yield _in_unit(number, signs[0], 0 if units[""] else None)
            if _currency_signs(_sample(cells)) <= set(signs[0]):  # "6.25 quid", but not "€6.25"
                yield replace(number, unit=signs[0])
        else:
            yield number
            yield from _units_in_sentences(_sample(cells), number, has_currency)


def _in_unit(number: FieldType, unit: str, scale: int | None) -> FieldType:
    if unit == "%":
        return replace(number, kind=PERCENTAGE, scale=scale)
    return replace(number, kind=AMOUNT, unit=unit, scale=scale or None)


def _units_in_sentences(
    cells: Sequence[Cell], number: FieldType, has_currency: bool
) -> Iterator[FieldType]:
    """6.25 or 625 may be said as "£6.25", and 12.5 or 0.125 as "12.5%"."""
    text = " ".join(cell.sentence for cell in cells)
    if re.search("%|per ?cent", text):
        yield from (_in_unit(number, "%", scale) for scale in (0, 2))
    # "Pounds" may be a weight.
    named = [s for n, s in CURRENCY_SIGNS.items() if n in text and len(units_named(n)) == 1]
    signs = sorted({*named, *_currency_signs(cells)})
    for scale in () if has_currency else (0, -2):
        amounts = [_in_unit(number, sign, scale) for sign in signs]
        said = [amount for amount in amounts if _times_said(cells, amount)]
        yield from said if len(said) == 1 else ()


def _currency_signs(cells: Iterable[Cell]) -> set[str]:
    characters = {character for cell in cells for character in cell.sentence}
    return {sign for sign in characters if unicodedata.category(sign) == "Sc"}


def _date_types(cells: list[Cell], base: FieldType) -> Iterator[FieldType]:
    dated = replace(base, kind=DATE)
    readings = [read_date(split_moment(value)[0]) for value in {cell.value for cell in cells}]
    orders = Counter(next(iter(found)) for found in readings if len(found) == 1)
    for order in sorted((DAY_FIRST, MONTH_FIRST), key=lambda order: -orders[order]):
        if orders[order] or _settles(order, _sample(cells)):
            yield replace(dated, date_order=order)
    yield dated
    yield replace(dated, is_serial=True)


def _settles(order: str, cells: Sequence[Cell]) -> bool:
    """Whether sentences name the months of the dates as read in this order."""
    for value, sentence in cells:
        days = read_date(split_moment(value)[0])
        if len({*days.values()}) == 2:
            texts = spellings(days[order].isoformat()).values()
            if any(has_words(sentence, text) for text in texts if re.search("[A-Z]", text)):
                return True
    return False


def _time_types(cells: list[Cell], base: FieldType) -> Iterator[FieldType]:
    said: dict[str, bool] = defaultdict(bool)
    for value, sentence in cells:
        if (clock := read_time(value)) and clock.zone:
            said[clock.zone] |= clock.zone in sentence
    yield replace(base, kind=TIME, zones=tuple(sorted(z for z in said if not said[z])))
    yield replace(base, kind=TIME, is_serial=True)


def _other_words(misfits: Sequence[Cell]) -> tuple[str, ...]:
    """ "Free" among amounts, if it is said or comes again. Any other misfit is a slip."""
    counts = Counter(word_key(cell.value) for cell in misfits)
    return _usual_spellings(
        value
        for value, sentence in misfits
        if has_words(sentence, value) or (counts[word_key(value)] > 1 and not _DIGIT.search(value))
    )


def _usual_spellings(values: Iterable[str]) -> tuple[str, ...]:
    spelt = {word_key(value): str(value) for value, _ in reversed(Counter(values).most_common())}
    return tuple(sorted(spelt.values()))


def _has_few_values(key: str, distinct: Sequence[str], rows: int) -> bool:
    titles = sum(value.istitle() and " " in value for value in distinct)
    is_name = key.endswith("name") or 2 * titles > len(distinct)
    is_number = all(magnitude(value) is not None for value in distinct)
    is_few = len(distinct) <= min(_MOST_CHOICES, rows / _ROWS_A_CHOICE)
    return is_few and not is_name and not is_number and all(map(letters, distinct))


def _read(value: str, field_type: FieldType) -> str:
    """Empty if it does not fit."""
    try:
        return canonical(value, field_type)
    except MisfitError:
        return ""


def _sample(cells: Sequence[Cell]) -> Sequence[Cell]:
    return cells[:: len(cells) // _SAMPLE + 1]


def is_said(value: str, sentence: str) -> bool:
    """In any of its spellings. "Fell by 3" says -3."""
    if texts := spellings(value):
        folded = sentence.lower()
        return any(t.lower() in folded and has_words(sentence, t) for t in texts.values())
    if _DIGIT.search(value):  # "2.3kg" is "2.3 kg", but "2,3 kg" is not
        spaced = re.sub(r"(?<=\d)(?=[^\W\d])", " ", value)
        return any(has_words(sentence, text) for text in (value, spaced, value.replace(" ", "")))
    bare = letters(value)
    return has_words(sentence, value) or (len(bare) > 3 and bare in letters(sentence))


def has_words(sentence: str, text: str) -> bool:
    """Whatever its case, but not as a part of a longer word or number."""
    sentence, text = sentence.lower(), text.lower()
    start = -1
    while (start := sentence.find(text, start + 1)) >= 0:
        if not _JOINT.match(sentence, start) and not _JOINT.match(sentence, start + len(text)):
            return True
    return False
