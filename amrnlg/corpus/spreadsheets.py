"""The rows of a sheet by their columns' names, and the cells of a CSV or TSV file."""

import csv
import logging
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from amrnlg.corpus.headers import SEARCHED_ROWS, Row, field_name, guess_header, is_doubtful
from amrnlg.errors import InputError
from amrnlg.lexicon.wordlists import word_list
from amrnlg.records.labels import label_of
from amrnlg.text.amounts import parse_amount

logger = logging.getLogger(__name__)

SUFFIXES = (".csv", ".tsv")
_DELIMITERS = ",;\t|"
_NAME = re.compile(r"\s*[^\W\d][\w.-]*(?: [^\s\"]+){0,4}\s*")

NamedRows = Iterator[tuple[int, dict[str, str] | InputError]]


@dataclass(frozen=True)
class Wanted:
    """The header has all of `columns`; with none, every column is read.

    It is known by any of `known`, and must have one of `fields` or `known` if there are `fields`.
    `hint` is added to the error for a sheet without `columns`.
    """

    columns: Sequence[str] = ()
    known: Collection[str] = ()
    fields: Sequence[str] = ()
    hint: str = ""

    @property
    def description(self) -> str:
        if self.columns:
            names = " and ".join(f"'{name}'" for name in self.columns)
            return f"with the column(s) {names}; {self.hint}".removesuffix("; ")
        fields = ", ".join(self.fields[:8])
        return f"with a field of the model's ({fields})" if fields else "that names the columns"

    def score(self, row: Row) -> int:
        if not {*map(field_name, self.columns)} <= {*map(field_name, row.cells)}:
            return 0
        known, names = {*self.known, *self.fields}, {cell for cell in row.filled if len(cell) < 100}
        matches = sum(field_name(name) in known or label_of(name) in known for name in names)
        return len(self.columns) + matches


def is_header(line: str, column: str) -> bool:
    return any(Wanted([column]).score(row) for d in _DELIMITERS for row in _opening([line], d))


def is_table(lines: Sequence[str]) -> bool:
    """Whether they start with a few short names, and go on with as many cells."""
    if len(lines) < 2 or any(line.lstrip()[0] in "(:<" for line in lines):
        return False
    starts = (_opening(lines, delimiter)[:2] for delimiter in _DELIMITERS)
    return any(
        len(rows[0].cells) == len(rows[1].cells) and all(map(_NAME.fullmatch, rows[0].filled))
        for rows in starts
        if len(rows) == 2 and len(rows[0].cells) > 1
    )


def read_columns(
    lines: Sequence[str], source: str, columns: Sequence[str]
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Yield each row's line number with its cells under `columns`, or with what is wrong."""
    for number, row in read_rows(lines, source, Wanted(columns)):
        if isinstance(row, InputError):
            yield number, row
        else:
            cells = {field_name(name): cell for name, cell in row.items()}
            yield number, [cells[field_name(column)] for column in columns]


def read_rows(lines: Sequence[str], source: str, wanted: Wanted) -> NamedRows:
    """Yield each row's line number with its cells by their column's name, or with what is wrong."""
    delimiters = "\t,;|" if source.lower().endswith(".tsv") else _DELIMITERS
    openings = [_opening(lines, delimiter) for delimiter in delimiters]
    index, header = find_header(openings, source, wanted)
    rows = _split(lines, delimiters[index], source)
    # A short row of a record would lose fields unseen; but editors trim a line's last tabs.
    return named_rows(rows, header, source, wanted, may_be_short=delimiters[index] == "\t")


def find_header(openings: Sequence[Sequence[Row]], source: str, wanted: Wanted) -> tuple[int, Row]:
    """Among the first rows of a file, read in several ways: which way, and which row."""
    found = [(i, row) for i, rows in enumerate(openings) for row in rows if wanted.score(row)]
    if not found and not wanted.columns and not wanted.fields:
        found = _guessed_headers(openings)
    if not found:
        raise InputError(f"no header row {wanted.description}", source, 1)

    def rank(candidate: tuple[int, Row]) -> tuple[float, ...]:
        row = candidate[1]
        below = [other for other in openings[candidate[0]] if other.line > row.line]
        is_even = 2 * sum(len(other.cells) == len(row.cells) for other in below) >= len(below)
        width = len(row.filled) - row.is_prose / 2
        return wanted.score(row), is_even, len(row.filled) > 1, -row.line, width

    index, header = max(found, key=rank)
    below = [row for row in openings[index] if row.line > header.line]
    if not wanted.score(header) and is_doubtful(header, below):
        reason = f"this line or line {below[0].line} may be the header; if it is a title, remove it"
        raise InputError(reason, source, header.line)
    names = [field_name(cell) for cell in header.filled]
    for name in names:
        is_read = not wanted.columns or name in (*map(field_name, wanted.columns), *wanted.known)
        if is_read and names.count(name) > 1:
            raise InputError(f"two columns are named '{name}'", source, header.line)
    return index, header


def _guessed_headers(openings: Sequence[Sequence[Row]]) -> list[tuple[int, Row]]:
    widths = [max((len(row.cells) for row in rows), default=0) for rows in openings]
    guesses = enumerate(map(guess_header, openings))
    # A line that is one cell is no header if some separator splits it.
    split = {row.line for rows in openings for row in rows if len(row.cells) > 1}
    return [(i, row) for i, row in guesses if row and (widths[i] > 1 or row.line not in split)]


def named_rows(
    rows: Iterable[Row | InputError], header: Row, source: str, wanted: Wanted, may_be_short: bool
) -> NamedRows:
    """Those below the header. Where files were joined, the header and its titles come again."""
    names, titles = list(header.cells), []
    above: list[Row] = []
    for row in rows:
        if isinstance(row, InputError):
            if row.line > header.line:
                yield row.line, row
        elif row.line < header.line:
            titles.append(row.filled)
        elif row.line == header.line:
            if any(len(title) > 1 for title in titles):
                logger.warning("%s:%d: this is the header; no line above is read", source, row.line)
        elif _is_again(row, header):
            names = list(row.cells)
        elif row.filled not in titles:
            reason = _misfit(row.cells, names, wanted, may_be_short) or _totals(row, above)
            above.append(row)
            cells = {
                n: cell for n, cell in zip_longest(names, row.cells, fillvalue="") if n.strip()
            }
            yield row.line, InputError(reason, source, row.line) if reason else cells


def _is_again(row: Row, header: Row) -> bool:
    cells, names = row.filled, header.filled
    return len(cells) == len(names) and {*map(field_name, cells)} == {*map(field_name, names)}


def _totals(row: Row, above: Sequence[Row]) -> str:
    """It is no record, and would be worded as one. A payee may be called Total, though."""
    if len(above) < 2 or field_name(row.filled[0]).rstrip(":") not in word_list("fields.totals"):
        return ""
    for index, cell in enumerate(row.cells):
        parts = [parse_amount("".join(other.cells[index : index + 1])) for other in above]
        total = parse_amount(cell)
        if total and total.value and abs(total.value - sum(p.value for p in parts if p)) < 1:
            return "this is a row of totals; remove it"
    return ""


def _misfit(cells: Sequence[str], names: Sequence[str], wanted: Wanted, may_be_short: bool) -> str:
    if any(cell.strip() for cell in cells[len(names) :]):
        return f"row has {len(cells)} cells but the header has {len(names)}; is a quote missing?"
    if wanted.columns:
        return ""
    if not may_be_short and any(name.strip() for name in names[len(cells) :]):
        return f"row has {len(cells)} cell(s) but the header has {len(names)}"
    # pandas and R number the rows in a first column with no name.
    for number, (name, cell) in enumerate(zip(names, cells), 1):
        if not name.strip() and cell.strip() and not (number == 1 and cell.strip().isdecimal()):
            return f"column {number} has a value but no name in the header"
    return ""


def _opening(lines: Sequence[str], delimiter: str) -> list[Row]:
    rows = islice(_split(lines, delimiter, "", strict=False), SEARCHED_ROWS)
    return [row for row in rows if isinstance(row, Row)]


def _split(
    lines: Sequence[str], delimiter: str, source: str, strict: bool = True
) -> Iterator[Row | InputError]:
    """Each row that has anything in it."""
    number = 0
    while number < len(lines):
        first = number + 1
        rest = (lines[index] + "\n" for index in range(number, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=strict, skipinitialspace=True)
        try:
            cells = next(reader)
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                raise csv.Error("a quote that is text has swallowed the next rows")
            number += reader.line_num
        except csv.Error as error:
            number += 1
            if delimiter != "\t":
                yield InputError(f"bad quoting: {error}", source, first)
                continue
            cells = lines[first - 1].split("\t")  # most TSV files are written without quoting
        if any(map(str.strip, cells)):
            line = lines[first - 1]
            is_prose = '"' not in line and 0 < line.count(f"{delimiter} ") == len(cells) - 1
            yield Row(first, cells, is_prose)
