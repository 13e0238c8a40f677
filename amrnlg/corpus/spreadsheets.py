"""Named columns of a CSV or TSV file."""

import csv
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from amrnlg.corpus.rows import field_name
from amrnlg.errors import InputError

SUFFIXES = (".csv", ".tsv")
_DELIMITERS = ",;\t|"
_HEADER_SEARCH_LINES = 20


class _Header(NamedTuple):
    last_line: int
    delimiter: str
    names: list[str]


def is_header(line: str, column: str) -> bool:
    return any(field_name(column) in _header_at([line], 0, mark).names for mark in _DELIMITERS)


def read_columns(
    lines: Sequence[str], source: str, columns: Sequence[str]
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Yield each row's line number with its cells under `columns`, or with what is wrong."""
    for number, row in read_rows(lines, source, columns):
        yield number, row if isinstance(row, InputError) else [row[field_name(c)] for c in columns]


def read_rows(
    lines: Sequence[str],
    source: str,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    hint: str = "",
) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """Yield each row's line number with its cells by `field_name`, or with what is wrong.

    The header is the first row that names every column and the most of `optional`. Its separator
    is the file's.
    """
    number, delimiter, header = _find_header(lines, source, columns, optional, hint)
    while number < len(lines):
        first = number + 1
        rest = (lines[index] + "\n" for index in range(number, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                raise csv.Error("a quote that is text has swallowed the next rows")
            number += reader.line_num
        except csv.Error as error:
            number += 1
            if delimiter != "\t":
                yield first, InputError(f"bad quoting: {error}", source, first)
                continue
            cells = lines[first - 1].split("\t")  # most TSV files are written without quoting
        if any(cell.strip() for cell in cells[len(header) :]):
            reason = f"row has {len(cells)} cells but the header has {len(header)}"
            yield first, InputError(f"{reason}; quote cells with {delimiter!r}", source, first)
        elif any(cell.strip() for cell in cells):
            yield first, dict(zip_longest(header, cells[: len(header)], fillvalue=""))


def _header_at(lines: Sequence[str], start: int, delimiter: str) -> _Header:
    rest = (line + "\n" for line in lines[start : start + _HEADER_SEARCH_LINES])
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
    try:
        names = [field_name(cell) for cell in next(reader)]
    except csv.Error:
        names = []
    return _Header(start + reader.line_num, delimiter, names)


def _find_header(
    lines: Sequence[str], source: str, columns: Sequence[str], optional: Sequence[str], hint: str
) -> _Header:
    delimiters = "\t,;|" if source.lower().endswith(".tsv") else _DELIMITERS
    starts = range(min(len(lines), _HEADER_SEARCH_LINES))
    rows = (_header_at(lines, start, delimiter) for start in starts for delimiter in delimiters)
    headers = [row for row in rows if all(field_name(name) in row.names for name in columns)]
    if not headers:
        names = " and ".join(f"'{name}'" for name in columns)
        reason = f"no header row with the column(s) {names}"
        raise InputError(f"{reason}; {hint}" if hint else reason, source, 1)
    header = max(headers, key=lambda row: sum(field_name(name) in row.names for name in optional))
    for name in map(field_name, [*columns, *optional]):
        if header.names.count(name) > 1:
            raise InputError(f"two columns are named '{name}'", source, header.last_line)
    return header
