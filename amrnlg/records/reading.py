"""A record's field read by its type, or with no type by what it looks like."""

from dataclasses import replace

from amrnlg.errors import InputError
from amrnlg.lexicon.wordlists import word_list
from amrnlg.records.formats import magnitude
from amrnlg.records.record import FALSE, TRUE, Field, boolean_field
from amrnlg.records.types import BOOLEAN, CHOICE, DATE, TEXT, TIME, FieldType
from amrnlg.records.values import (
    MIDNIGHT,
    MisfitError,
    canonical,
    date_and_time,
    is_missing,
    items_of,
    truth_of,
)
from amrnlg.text.dates import read_date, split_moment

_KEPT_WITHOUT_A_TYPE = FieldType(words=("NA", "none", "nil"))


def cells_of(field: Field, field_type: FieldType) -> list[str]:
    """Its values as typed, one by one, less those that stand for no value."""
    values = [field.written or field.state] if field.is_boolean else list(field.values)
    if field_type.is_list and len(values) == 1 and not is_missing(values[0], field_type):
        values = items_of(values[0], field_type.separator)
    codes = ["NA"] if "NA" in values and field_type.kind == TEXT and is_code(field.label) else []
    return [value for value in values if value in codes or not is_missing(value, field_type)]


def is_code(label: str) -> bool:
    return label.split()[-1] in word_list("fields.texts") | word_list("fields.places")


def is_row_number(field: Field) -> bool:
    """The name that pandas gives to an index that was saved and read again."""
    return field.name.startswith("Unnamed: 0") and "".join(field.values).isdecimal()


def read_field(field: Field, field_type: FieldType) -> list[Field]:
    """None if it has no value, and two for a date with its time. The time is still to be read."""
    kind = field_type.kind
    if field.state and (kind == BOOLEAN or not field.is_boolean):
        return [replace(field, kind=kind)]
    cells = cells_of(field, field_type)
    try:
        values = []
        for cell in cells:
            values.append(canonical(cell, field_type))
    except MisfitError as error:
        shown = cell if len(cell) <= 40 else f"{cell[:40]}..."
        raise InputError(f"field '{field.name or field.label}': '{shown}' {error}") from None
    if kind == BOOLEAN and {TRUE, FALSE}.issuperset(values):
        return [replace(boolean_field(field, state), kind=kind) for state in dict.fromkeys(values)]
    if kind != TEXT and field_type.words and not set(values).isdisjoint(field_type.words):
        kind = CHOICE
    fields = [Field(field.label, tuple(values), name=field.name, kind=kind)] if values else []
    clock = date_and_time(cells[0], field_type)[1] if kind == DATE and len(cells) == 1 else None
    if clock and (clock.time != MIDNIGHT or field_type.has_time):
        fields.append(Field(f"{field.label} time", (str(clock),), name=field.name))
    return fields


def read_slot(field: Field, field_type: FieldType) -> list[Field]:
    """A dialogue act has words to be said as they stand, so none is changed or refused."""
    if field_type.is_list and len(field.values) == 1:
        field = replace(field, values=tuple(items_of(field.values[0], field_type.separator)))
    is_typed = field_type.kind == CHOICE or all(magnitude(v) is not None for v in field.values)
    kind = BOOLEAN if field.is_boolean else field_type.kind if is_typed else TEXT
    return [replace(field, kind=kind)] if field.values or field.state else []


def guess_field(field: Field) -> list[Field]:
    """Only what can hardly mean anything else. The rest stays as typed."""
    words = field.label.split()
    if field.written == "NO" and words[-1] in word_list("fields.places"):
        return [Field(field.label, (field.written,), name=field.name, kind=TEXT)]
    if field.state:
        return [replace(field, kind=BOOLEAN if field.is_boolean else TEXT)]
    values = cells_of(field, _KEPT_WITHOUT_A_TYPE)
    if len(values) == 1 and truth_of(values[0]) and looks_boolean(field.label, values[0]):
        return read_field(field, FieldType(BOOLEAN))
    if len(values) == 1 and values[0][:4].isdigit() and read_date(split_moment(values[0])[0]):
        if values[0][4] == "-":
            return read_field(field, FieldType(DATE))
    kind = TIME if field.label.endswith(" time") and ":" in "".join(values) else TEXT
    return [replace(field, values=tuple(values), kind=kind)] if values else []


def looks_boolean(label: str, value: str) -> bool:
    """ "Tickets required: 1" is a number, but "signature required: Y" is not."""
    first, *rest = label.split()
    if rest and first in word_list("fields.boolean_starts"):
        return True
    return value.isalpha() and label.split()[-1] in word_list("fields.boolean_ends")
