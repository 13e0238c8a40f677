"""Which row of a sheet names its columns. A wrong guess would lose rows, so a doubt is an error."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from amrnlg.text.dates import read_date, read_time, split_moment

SEARCHED_ROWS = 20
_MOST_TITLES, _MOST_WORDS = 8, 12


class Row(NamedTuple):
    """`line` is its first. It `is_prose` if a space follows each comma, as in a title."""

    line: int
    cells: Sequence[str]
    is_prose: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


@lru_cache(maxsize=1024)
def field_name(name: str) -> str:
    """Case and spacing do not count."""
    return " ".join(name.lower().split())


def guess_header(rows: Sequence[Row]) -> Row | None:
    """For a sheet with no known name: the first of these rows that is not a title."""
    for index, row in enumerate(rows):
        if not _is_title(row, rows[index + 1 :]):
            return row if _could_be_header(row, rows[index + 1 :]) else None
    return None


def is_doubtful(header: Row, below: Sequence[Row]) -> bool:
    """Whether it is written like a title, and the next row like a header."""
    if not header.is_prose or len(below) < 2:
        return False
    return not below[0].is_prose and _could_be_header(below[0], below[1:])


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    """A title is narrower than a header beneath it."""
    wider = (
        i for i, other in enumerate(below[:_MOST_TITLES]) if len(other.filled) > len(row.filled)
    )
    index = next((i for i in wider if _could_be_header(below[i], below[i + 1 :])), None)
    if index is None:
        return False
    header, rest = below[index], below[index + 1 :]
    if len(row.cells) == len(header.cells):  # a spreadsheet pads each row to the full width
        is_narrow = 2 * len(row.filled) <= len(header.filled)
        return is_narrow or row.filled[0].endswith(":")
    if rest and all(len(other.cells) != len(header.cells) for other in rest):
        return False
    is_set_apart = header.line > row.line + index + 1
    has_values = any(map(_is_value, (cell for other in rest for cell in other.filled)))
    is_plain = len(row.filled) == 1 or row.is_prose
    return (is_set_apart or has_values or is_plain) and (not header.is_prose or is_set_apart)


def _could_be_header(row: Row, below: Sequence[Row]) -> bool:
    """It has names and no values, and none of them comes again below it as a value."""
    cells = row.filled
    years = [cell for cell in cells if re.fullmatch(r"(19|20)\d\d", cell)]
    names = [cell for cell in cells if cell not in years or len(set(years)) < 2]
    if not names or any(_is_value(cell) or len(cell.split()) > _MOST_WORDS for cell in names):
        return False
    others = (other for other in below if other.filled != cells)
    return not any(a.strip() and a == b for other in others for a, b in zip(row.cells, other.cells))


def _is_value(cell: str) -> bool:
    if cell.lower() in ("yes", "true", "false"):
        return True
    is_numeric = bool(re.fullmatch(r"(?:\W|[A-Z]{3} )*\d[\d\W]*", cell))
    return is_numeric or bool(read_date(split_moment(cell)[0]) or read_time(cell))
