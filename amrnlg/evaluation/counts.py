"""Each test row as a vector of counts. Their sum gives every score, so resampling is cheap."""

from collections.abc import Sequence

import numpy as np

from amrnlg.evaluation.paper_bleu import BLEU_KEYS
from amrnlg.evaluation.rows import ScoredRow
from amrnlg.evaluation.surface import bleu_and_chrf, ngram_counts

METRICS = (
    *BLEU_KEYS,
    *("semantic_error", "fallback_rate", "bleu", "chrf", "network_bleu", "network_chrf"),
)
# The first columns of `row_counts`. N-gram counts follow, of the final text and the network's own.
TOTALS = ("rows", *BLEU_KEYS, "errors", "slots", "fallbacks")


def row_counts(rows: Sequence[ScoredRow]) -> np.ndarray:
    """A matrix with one line for each row."""
    return np.array(
        [
            (1, *row.paper_bleu.values(), row.errors, row.slots, row.output.fallback)
            + ngram_counts(row.text, row.references)
            + ngram_counts(row.network_text, row.references)
            for row in rows
        ],
        dtype=float,
    )


def scores_of(totals: np.ndarray) -> tuple[float, ...]:
    """The METRICS of the rows whose counts add up to `totals`."""
    rows, *paper_bleu, errors, slots, fallbacks = totals[: len(TOTALS)].tolist()
    scores = [*(total / rows for total in paper_bleu), errors / max(slots, 1), fallbacks / rows]
    final, own = totals[len(TOTALS) :].reshape(2, -1).tolist()
    surface = bleu_and_chrf(final)
    return (*scores, *surface, *(surface if own == final else bleu_and_chrf(own)))
