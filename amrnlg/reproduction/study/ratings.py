"""People's ratings of sentences: reading them, and the test of Section V-C."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Hashable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from amrnlg.corpus.headers import field_name
from amrnlg.corpus.spreadsheets import Wanted, read_rows
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.lines import read_lines
from amrnlg.text.tokens import letters

logger = logging.getLogger(__name__)

_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]0+)?")  # spreadsheets may save 4 as 4.0 or 4,00
_PAGE_COLUMNS = ("rater_code", "save_number")
_NAMED_BY_PAGE = re.compile(r"ratings-.+-(?P<code>[0-9a-z]{1,7})(?: ?\((?P<copy>[0-9]{1,9})\))?")
_HEADER_WITHOUT_CODE = '"id","rating","rater"'


class _Rating(NamedTuple):
    """The page gives each rater a `code`, and counts their saves. Other files have only a name."""

    sentence: str
    value: int
    name: str
    code: str
    save: tuple[int, ...]
    source: str
    line: int

    @property
    def rater(self) -> tuple[str, str]:
        return self.code, "" if self.code else self.name


def read_ratings(
    paths: Sequence[Path], ids: Container[str], columns: Sequence[str], skip_bad: bool = False
) -> dict[str, dict[Hashable, int]]:
    """For each sentence's id, each rater's rating: of several saves, the latest.

    `columns` name the id, the rating and the rater.
    """
    rows = [row for path in paths for row in _read_file(path, ids, columns, skip_bad)]
    if not rows:
        raise AmrnlgError(f"no ratings in {', '.join(map(str, paths))}")
    rows.sort(key=lambda row: row.save)
    latest: dict[str, dict[Hashable, _Rating]] = defaultdict(dict)
    for row in rows:
        earlier = latest[row.sentence].get(row.rater)
        if not earlier or earlier.save < row.save:
            latest[row.sentence][row.rater] = row
        elif not row.code or earlier.value != row.value:  # a file may have been sent twice
            place = f"{earlier.source}:{earlier.line}"
            reason = f"{row.name!r} has already rated {row.sentence}, at {place}"
            InputError(reason, row.source, row.line).raise_or_report(skip_bad)
    _report_raters(rows)
    return {key: {rater: r.value for rater, r in found.items()} for key, found in latest.items()}


def _read_file(
    path: Path, ids: Container[str], columns: Sequence[str], skip_bad: bool
) -> list[_Rating]:
    rows, lines, wanted = [], read_lines(path), Wanted(columns)
    for line, cells in read_rows(lines, str(path), wanted):
        try:
            if isinstance(cells, InputError):
                raise cells
            named = {field_name(name): cell.strip() for name, cell in cells.items()}
            row = [named.get(field_name(name), "") for name in (*wanted.columns, *_PAGE_COLUMNS)]
            rows.append(_rating(row, ids, str(path), line))
        except InputError as error:
            error.raise_or_report(skip_bad)
    return _with_code_of_name(rows, path) if lines[0] == _HEADER_WITHOUT_CODE else rows


def _rating(cells: Sequence[str], ids: Container[str], source: str, line: int) -> _Rating:
    sentence, rating, name, code, number = cells
    value, save = _WHOLE.fullmatch(rating), _WHOLE.fullmatch(number if code else "0")
    if sentence not in ids:
        reason = f"the id {sentence!r} is not in the key; is it from another export?"
    elif not (value and 1 <= int(value[1]) <= 5):
        reason = f"a rating is a whole number from 1 to 5, not {rating!r}"
    elif not (name or code):
        reason = "the row names no rater"
    elif not save:
        reason = f"a save_number is a whole number, not {number!r}"
    else:
        name = unicodedata.normalize("NFKC", name)
        return _Rating(sentence, int(value[1]), name, code, (int(save[1]),), source, line)
    raise InputError(reason, source, line)


def _with_code_of_name(rows: list[_Rating], path: Path) -> list[_Rating]:
    """A page of amrnlg 0.1 has the code only in its file's name, and counts no saves.

    A later save has more rows, or a browser's higher number. People rename files, so there the
    code tells raters apart, but never joins two names.
    """
    named = _NAMED_BY_PAGE.fullmatch(path.stem)
    if not named or len({row.name for row in rows}) > 1:
        return rows
    save = (len(rows), int(named["copy"] or 0))
    return [row._replace(code=f"{named['code']} {row.name}", save=save) for row in rows]


def _report_raters(rows: Sequence[_Rating]) -> None:
    """Only the user can tell whether "Ann" and "ann." are one person. `rows` are in save order."""
    last = {row.rater: row for row in rows}
    for row in {(row.source, row.rater): row for row in rows}.values():
        if row.save < (later := last[row.rater]).save:
            renamed = f", who is {row.name!r} there" * (row.name != later.name)
            level = logging.WARNING if renamed else logging.INFO
            message = f"{later.source} replaces {row.source}, an earlier save by {later.name!r}"
            logger.log(level, "%s%s", message, renamed)
    first: dict[str, _Rating] = {}
    for row in last.values():
        if (other := first.setdefault(letters(row.name) or row.name, row)) is not row:
            both = f"{other.name!r} and {row.name!r} are counted as two raters"
            logger.warning("%s (%s, %s); are they one?", both, other.source, row.source)


def signed_rank_test(
    first: Mapping[str, Sequence[int]], second: Mapping[str, Sequence[int]]
) -> dict[str, Any] | None:
    """Wilcoxon's two-tailed test on the mean ratings of the items that both systems have.

    None if they have no item in common.
    """
    # Exact fractions, so that equal differences tie in rank.
    differences = [float(_mean(first[key]) - _mean(second[key])) for key in first if key in second]
    if not differences:
        return None
    statistic, p = 0.0, 1.0
    if len(unequal := [difference for difference in differences if difference]) > 1:
        from scipy.stats import wilcoxon

        statistic, p = wilcoxon(unequal)
    return {
        "pairs": len(differences),
        "mean_difference": sum(differences) / len(differences),
        "statistic": float(statistic),
        "p": float(p),
    }


def _mean(ratings: Sequence[int]) -> Fraction:
    return Fraction(sum(ratings), len(ratings))
