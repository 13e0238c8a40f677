"""Bootstrap intervals over test rows, and the paired bootstrap test between two systems."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from amrnlg.evaluation.counts import METRICS, row_counts, scores_of
from amrnlg.evaluation.rows import ScoredRow

RESAMPLES, SEED, CONFIDENCE = 1000, 0, 0.95
SETTINGS = {"resamples": RESAMPLES, "seed": SEED, "confidence": CONFIDENCE}
_DIGITS = 6


class Bootstrap:
    """A system's scores on its rows and on resamples of them.

    The resamples depend only on the number of rows, so two systems on the same rows are paired.
    """

    def __init__(self, rows: Sequence[ScoredRow]) -> None:
        self.counts = counts = row_counts(rows)
        size, rng = len(counts), np.random.default_rng(SEED)
        draws = (
            np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
        )
        self._observed = np.array(scores_of(counts.sum(axis=0)))
        self._resampled = np.array([scores_of(times.astype(float) @ counts) for times in draws])

    def intervals(self) -> dict[str, Any]:
        """For each metric: its `value`, and the `low` and `high` of its percentile interval."""
        return {
            metric: _interval(value, resampled)
            for metric, value, resampled in zip(METRICS, self._observed, self._resampled.T)
        }

    def minus(self, other: "Bootstrap") -> dict[str, Any]:
        """As `intervals`, for this system's scores less the other's, with a two-tailed `p`."""
        if len(self.counts) != len(other.counts):
            raise ValueError("a paired test needs the same rows for both systems")
        observed = self._observed - other._observed
        # Rounded, so that sums which differ only in their last bit count as ties.
        resampled = (self._resampled - other._resampled).round(10)
        return {
            metric: _interval(value, differences) | {"p": _p_value(differences)}
            for metric, value, differences in zip(METRICS, observed, resampled.T)
        }


def compare(rows: Sequence[ScoredRow], others: Sequence[ScoredRow]) -> dict[str, Any]:
    """The other model's scores on the same rows, and the first one's less those."""
    first, second = Bootstrap(rows), Bootstrap(others)
    return {
        "scores": {metric: entry["value"] for metric, entry in second.intervals().items()},
        "difference": first.minus(second),
        "rows_in_training": sum(row.row_in_training for row in others),
        "bootstrap": SETTINGS,
    }


def _interval(value: float, resampled: np.ndarray) -> dict[str, float]:
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(resampled, [tail, 1 - tail])
    bounds = {"value": value, "low": low, "high": high}
    return {name: round(float(number), _DIGITS) + 0.0 for name, number in bounds.items()}


def _p_value(differences: np.ndarray) -> float:
    """Twice the share of resamples on the rarer side of zero; never 0, as they are finite."""
    rarer = min(np.sum(differences <= 0), np.sum(differences >= 0))
    return round(min(1.0, 2 * (int(rarer) + 1) / (len(differences) + 1)), _DIGITS)
