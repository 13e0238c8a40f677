"""An interval that covers both the choice of test rows and the training seed."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from amrnlg.evaluation.significance import CONFIDENCE, RESAMPLES, SEED
from amrnlg.reproduction.json_files import Record

BLOCKS = 100


class Interval(NamedTuple):
    """With one seed, nothing is known of the spread between seeds, and the bounds are infinite."""

    value: float
    low: float
    high: float


def block_totals(columns: Mapping[str, np.ndarray]) -> dict[str, list[float]]:
    """Sums over BLOCKS fixed groups of rows: enough to resample, and small enough to commit."""
    blocks = np.arange(len(columns["rows"])) % BLOCKS
    return {name: np.bincount(blocks, column).round(3).tolist() for name, column in columns.items()}


def seed_interval(
    sides: Sequence[tuple[Sequence[Record], str]], combine: Callable[..., np.ndarray]
) -> Interval:
    """The mean over seeds of `combine`, which takes one score from each side.

    A side is a system's runs, one for each seed, and a metric. All sides are scored on the same
    resamples of the blocks. The variance over resamples and that between seeds are added, and the
    bounds come from Student's t with Satterthwaite's degrees of freedom.
    """
    from scipy.stats import t

    size = len(sides[0][0][0]["blocks"]["rows"])
    draws = np.random.default_rng(SEED).multinomial(size, [1 / size] * size, RESAMPLES)
    weights = np.vstack([np.ones(size), draws])  # the first line is the test set itself
    scores = [np.array([_scores(run, metric, weights) for run in runs]) for runs, metric in sides]
    with np.errstate(divide="ignore", invalid="ignore"):
        values = combine(*scores)  # (seeds, 1 + RESAMPLES)
    seeds, mean = len(values), float(values[:, 0].mean())
    if seeds < 2 or not np.isfinite(values).all():
        return Interval(mean, -np.inf, np.inf)
    between_seeds = values[:, 0].var(ddof=1) / seeds
    variance = between_seeds + values[:, 1:].mean(axis=0).var()
    freedom = (seeds - 1) * (variance / between_seeds) ** 2 if between_seeds > 1e-15 else np.inf
    margin = float(t.ppf((1 + CONFIDENCE) / 2, freedom) * variance**0.5)
    return Interval(mean, mean - margin, mean + margin)


def _scores(run: Record, metric: str, weights: np.ndarray) -> np.ndarray:
    part, whole = ("errors", "slots") if metric == "semantic_error" else (metric, "rows")
    return weights @ run["blocks"][part] / np.maximum(weights @ run["blocks"][whole], 1)
