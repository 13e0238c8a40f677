"""Named columns of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from amrnlg.corpus.rows import field_name
from amrnlg.errors import InputError

SUFFIXES = (".csv", ".tsv")
_DELIMITERS = ",;\t|"
_HEADER_SEARCH_LINES = 20
_NAME = re.compile(r"\s*[^\W\d][\w.-]*(?: [\w.-]+){0,3}\s*")


class _Header(NamedTuple):
    last_line: int
    delimiter: str
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [field_name(cell) for cell in self.cells]


def is_header(line: str, column: str) -> bool:
    return any(field_name(column) in _header_at([line], 0, mark).names for mark in _DELIMITERS)


def is_table(lines: Sequence[str]) -> bool:
    """Whether they start with a few short names, and go on with as many cells."""
    if len(lines) < 2 or any(line.lstrip()[0] in "(:<" for line in lines):
        return False
    rows = ([_header_at(lines, n, mark).cells for n in (0, 1)] for mark in _DELIMITERS)
    return any(
        1 < len(names) == len(cells) and all(_NAME.fullmatch(name) for name in names)
        for names, cells in rows
    )


def read_columns(
    lines: Sequence[str], source: str, columns: Sequence[str]
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Yield each row's line number with its cells under `columns`, or with what is wrong."""
    for number, row in read_rows(lines, source, columns):
        if isinstance(row, InputError):
            yield number, row
        else:
            cells = {field_name(name): cell for name, cell in row.items()}
            yield number, [cells[field_name(column)] for column in columns]


def read_rows(
    lines: Sequence[str],
    source: str,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    hint: str = "",
) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """Yield each row's line number with its cells by their column's name, or with what is wrong.

    The header is the first row that names every column and the most of `optional`, or else the
    first with several names. Its separator is the file's. With no `columns`, all are wanted.
    """
    number, delimiter, header = _find_header(lines, source, columns, optional, hint)
    # A short row of a record would lose fields unseen; but editors trim a line's last tabs.
    needs_all = not columns and delimiter != "\t"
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
        elif any(map(str.strip, cells)) and len(cells) < len(header) and needs_all:
            reason = f"row has {len(cells)} cell(s) but the header has {len(header)}"
            yield first, InputError(reason, source, first)
        elif any(cell.strip() for cell in cells):
            yield first, dict(zip_longest(header, cells[: len(header)], fillvalue=""))


def _header_at(lines: Sequence[str], start: int, delimiter: str) -> _Header:
    rest = (line + "\n" for line in lines[start : start + _HEADER_SEARCH_LINES])
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        cells = []
    return _Header(start + reader.line_num, delimiter, cells)


def _find_header(
    lines: Sequence[str], source: str, columns: Sequence[str], optional: Sequence[str], hint: str
) -> _Header:
    delimiters = "\t,;|" if source.lower().endswith(".tsv") else _DELIMITERS
    starts = range(min(len(lines), _HEADER_SEARCH_LINES))
    rows = (_header_at(lines, start, delimiter) for start in starts for delimiter in delimiters)
    wanted = [field_name(name) for name in columns]
    headers = [row for row in rows if any(row.names) and {*wanted} <= {*row.names}]
    if not headers:
        names = " and ".join(f"'{name}'" for name in columns)
        reason = f"no header row with the column(s) {names}" if columns else "no header row"
        raise InputError(f"{reason}; {hint}" if hint else reason, source, 1)

    def rank(row: _Header) -> tuple[int, ...]:
        found = sum(field_name(name) in row.names for name in optional)
        width = sum(map(bool, row.names)) if not (columns or found) else 0
        return found, width > 1, -row.last_line, width

    header = max(headers, key=rank)
    for name in map(field_name, [*columns, *optional] if columns else filter(None, header.names)):
        if header.names.count(name) > 1:
            raise InputError(f"two columns are named '{name}'", source, header.last_line)
    return header
