"""People's ratings of sentences: reading them, and the test of Section V-C."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from amrnlg.corpus.spreadsheets import read_columns
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.lines import read_lines
from amrnlg.text.tokens import letters

logger = logging.getLogger(__name__)

_RATING = re.compile(r"([1-5])(?:[.,]0+)?")  # spreadsheets may save 4 as 4.0 or 4,00


@dataclass(frozen=True)
class Columns:
    id: str = "id"
    rating: str = "rating"
    rater: str = "rater"


def read_ratings(
    paths: Sequence[Path], ids: Container[str], columns: Columns, skip_bad: bool = False
) -> dict[str, dict[str, int]]:
    """For each sentence's id, each rater's rating."""
    ratings: dict[str, dict[str, int]] = defaultdict(dict)
    places: dict[tuple[str, str], str] = {}
    names = (columns.id, columns.rating, columns.rater)
    for path in paths:
        for line, cells in read_columns(read_lines(path), str(path), names):
            if isinstance(cells, InputError):
                cells.raise_or_report(skip_bad)
                continue
            sentence, rating, rater = (cell.strip() for cell in cells)
            rater = unicodedata.normalize("NFKC", rater)
            if sentence not in ids:
                reason = f"the id {sentence!r} is not in the key; is it from another export?"
            elif not (match := _RATING.fullmatch(rating)):
                reason = f"a rating is a whole number from 1 to 5, not {rating!r}"
            elif not rater:
                reason = "the row names no rater"
            elif (sentence, rater) in places:
                reason = f"{rater!r} has already rated {sentence}, at {places[sentence, rater]}"
            else:
                places[sentence, rater] = f"{path}:{line}"
                ratings[sentence][rater] = int(match[1])
                continue
            InputError(reason, str(path), line).raise_or_report(skip_bad)
    if not ratings:
        raise AmrnlgError(f"no ratings in {', '.join(map(str, paths))}")
    _warn_of_similar(rater for _, rater in places)
    return dict(ratings)


def _warn_of_similar(raters: Iterable[str]) -> None:
    """Only the user can tell whether "Ann" and "ann." are one person."""
    first: dict[str, str] = {}
    for rater in dict.fromkeys(raters):
        if (other := first.setdefault(letters(rater) or rater, rater)) != rater:
            logger.warning("%r and %r are counted as two raters; are they one?", other, rater)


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
