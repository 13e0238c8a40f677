"""The types of a corpus's fields, and its rows read by them."""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace

from amrnlg.corpus.examples import Example
from amrnlg.errors import InputError
from amrnlg.records.record import Field, Record, slots
from amrnlg.records.schema import SILENT, Schema, learn_schema

logger = logging.getLogger(__name__)


def schema_of(examples: Iterable[Example]) -> Schema:
    rows = [(row.input, row) for row in examples if isinstance(row.input, Record)]
    schema = learn_schema((record, row.sentence) for record, row in rows)
    for key in (key for key, use in schema.uses.items() if use == SILENT):
        cells = [
            (s.field, row) for record, row in rows[:200] for s in slots(record) if s.key == key
        ]
        respelt = [(field, row) for field, row in cells if _has_digits_of(field, row.sentence)]
        if respelt and 2 * len(respelt) > len(cells):
            field, row = respelt[0]
            reason = (
                f"field '{field.name}' is never said: its sentences seem to write "
                f"'{field.values[0]}' in a way that is not known; give it as they do, "
                "or as a full date or a plain number"
            )
            logger.warning("%s", row.error(reason))
    return schema


def _has_digits_of(field: Field, sentence: str) -> bool:
    first = re.search(r"[1-9]\d*", "".join(field.values))
    return first is not None and first[0] in re.findall(r"[1-9]\d*", sentence)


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
