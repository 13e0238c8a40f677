"""Named columns of a CSV or TSV file."""

import csv
from collections.abc import Iterator, Sequence

from amrnlg.errors import InputError

SUFFIXES = (".csv", ".tsv")
_HEADER_SEARCH_LINES = 20


def read_columns(
    lines: Sequence[str], source: str, columns: Sequence[str]
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Yield each row's line number with its cells under `columns`, or with what is wrong.

    The header is the first row that names every column, and its separator is the file's.
    """
    start, delimiter, header = _find_header(lines, source, [_key(name) for name in columns])
    indices = [header.index(_key(name)) for name in columns]
    number = start + 1  # of the last line read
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
            yield first, [cells[index] if index < len(cells) else "" for index in indices]


def _key(name: str) -> str:
    return " ".join(name.lower().split())


def _find_header(
    lines: Sequence[str], source: str, columns: Sequence[str]
) -> tuple[int, str, list[str]]:
    for start, line in enumerate(lines[:_HEADER_SEARCH_LINES]):
        for delimiter in "\t,;|" if source.lower().endswith(".tsv") else ",;\t|":
            header = [_key(cell.strip().strip('"')) for cell in line.split(delimiter)]
            if all(column in header for column in columns):
                for column in columns:
                    if header.count(column) > 1:
                        raise InputError(f"two columns are named '{column}'", source, start + 1)
                return start, delimiter, header
    names = " and ".join(f"'{column}'" for column in columns)
    raise InputError(f"no header row with the column(s) {names}", source, 1)
