"""The types of a corpus's fields, and its rows read by them."""

from collections.abc import Iterable
from dataclasses import replace

from amrnlg.corpus.examples import Example
from amrnlg.errors import InputError
from amrnlg.records.record import Record
from amrnlg.records.schema import Schema, learn_schema


def schema_of(examples: Iterable[Example]) -> Schema:
    return learn_schema((e.input, e.sentence) for e in examples if isinstance(e.input, Record))


def read_rows(examples: Iterable[Example], schema: Schema, skip_bad: bool = False) -> list[Example]:
    """With each record read. A misfit is an error, or with `skip_bad` a warning."""
    rows = []
    for row in examples:
        try:
            rows.append(
                replace(row, input=schema.read(row.input)) if isinstance(row.input, Record) else row
            )
        except InputError as error:
            row.error(error.reason).raise_or_report(skip_bad)
    return rows
