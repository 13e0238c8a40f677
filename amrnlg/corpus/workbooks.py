"""The rows of an Excel workbook, each cell as the sheet shows it."""

import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

from amrnlg.corpus.headers import SEARCHED_ROWS, Row
from amrnlg.corpus.spreadsheets import Wanted, find_header
from amrnlg.errors import InputError
from amrnlg.records.record import Exact
from amrnlg.text.numbers import write_number

logger = logging.getLogger(__name__)

SUFFIXES = (".xlsx", ".xlsm")
MAX_UNPACKED_BYTES = 200_000_000
_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3})\s*"|(?<![\[_])([$£€¥₹₩₽₺₪₦฿])')
_NOT_DIGITS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')

Sheet = list[Row | InputError]


def read_sheets(source: str) -> dict[str, Sheet]:
    """By name, those that can be seen and have anything in them."""
    import openpyxl

    try:
        with zipfile.ZipFile(source) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"it unpacks to over {MAX_UNPACKED_BYTES:,} bytes", source)
        with warnings.catch_warnings(action="ignore"), open(source, "rb") as stream:
            # Only the first has the formulas and merged cells, and only the second their values.
            layout = openpyxl.load_workbook(source, keep_links=False)
            values = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            sheets = {
                sheet.title: list(_rows(values[sheet.title], sheet, source))
                for sheet in layout.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except OSError as error:
        raise InputError(error.strerror or str(error), source) from error
    except Exception as error:  # openpyxl passes on whatever a damaged part raises
        reason = "not an Excel workbook, or one that is damaged or has a password"
        raise InputError(reason, source) from error
    return {name: rows for name, rows in sheets.items() if rows}


def opening(sheet: Sheet) -> list[Row]:
    return [row for row in sheet[:SEARCHED_ROWS] if isinstance(row, Row)]


def choose_sheet(sheets: dict[str, Sheet], source: str, wanted: Wanted) -> tuple[Sheet, Row]:
    """The one with the table, and its header."""
    tables, errors = {}, []
    for name, sheet in sheets.items():
        try:
            tables[name] = find_header([opening(sheet)], source, wanted)[1]
        except InputError as error:
            errors.append(error)
    if not tables:
        raise errors[0] if errors else InputError("the workbook is empty", source)
    ranks = {name: (wanted.score(row) > 0, len(row.filled) > 1) for name, row in tables.items()}
    best, *rivals = [name for name in tables if ranks[name] == max(ranks.values())]
    if rivals:
        names = " and ".join(f"'{name}'" for name in (best, rivals[0]))
        raise InputError(f"the sheets {names} both have a table; hide or remove one", source)
    if len(sheets) > 1:
        logger.warning("%s: only the sheet '%s' is read", source, best)
    return sheets[best], tables[best]


def _rows(sheet: Any, layout: Any, source: str) -> Iterator[Row | InputError]:
    sheet.reset_dimensions()  # some programs write them wrongly
    merged = [cells for cells in layout.merged_cells.ranges if cells.max_row > cells.min_row]
    above: list[str] = []
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [_shown(cell.value, cell.number_format or "") for cell in row]
        for span in merged:
            if span.min_row < line <= span.max_row and span.min_col <= len(above):
                cells += [""] * (span.min_col - len(cells))
                cells[span.min_col - 1] = above[span.min_col - 1]
        above = cells
        unsolved = [
            cell.coordinate
            for cell in row
            if cell.value is None and cell.data_type == "n" and hasattr(cell, "row")
            if layout[cell.coordinate].data_type == "f"
        ]
        if unsolved:
            reason = f"the formula in {unsolved[0]} has no value; open the workbook and save it"
            yield InputError(reason, source, line)
        elif any(map(str.strip, cells)):
            yield Row(line, cells)


def _shown(value: Any, number_format: str) -> str:
    if isinstance(value, datetime):
        moment = (value + timedelta(milliseconds=500)).replace(microsecond=0)
        shows_time = "h" in _NOT_DIGITS.sub("", number_format).lower()
        return moment.isoformat(" ") if shows_time else moment.date().isoformat()
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    return _number(value, number_format.partition(";")[0])


def _number(value: float, number_format: str) -> str:
    """With the decimals, leading zeros, currency and percent sign that its format shows."""
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    shape = _NOT_DIGITS.sub("", number_format)
    size = number.copy_abs() * (100 if "%" in shape else 1)
    if fixed := re.fullmatch(r"[^0E]*((0+)(?:\.(0+))?)[^0#.,E/]*", shape):
        text = write_number(size, len(fixed[3] or "")).zfill(len(fixed[1]))
    else:
        text = write_number(size.normalize())
    currency = "".join(match.groups("")) if (match := _CURRENCY.search(number_format)) else ""
    sign = "-" * (number < 0 and bool(Decimal(text)))
    return Exact(f"{sign}{currency}{text}{'%' * ('%' in number_format)}")
