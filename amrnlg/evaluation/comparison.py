"""Two models on the same test rows."""

from collections.abc import Sequence
from typing import Any

from amrnlg.evaluation import significance
from amrnlg.evaluation.counts import row_counts
from amrnlg.evaluation.rows import ScoredRow
from amrnlg.evaluation.significance import Bootstrap


def compare(rows: Sequence[ScoredRow], others: Sequence[ScoredRow]) -> dict[str, Any]:
    """The other model's scores, and the first one's less those, with a paired bootstrap test."""
    first, second = Bootstrap(row_counts(rows)), Bootstrap(row_counts(others))
    return {
        "scores": {metric: entry["value"] for metric, entry in second.intervals().items()},
        "difference": first.minus(second),
        "rows_in_training": sum(row.row_in_training for row in others),
        "bootstrap": significance.SETTINGS,
    }
