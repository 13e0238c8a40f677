"""Each test row as a vector of counts. Their sum gives every score, so resampling is cheap."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sacrebleu.metrics import BLEU, CHRF

from amrnlg.evaluation.paper_bleu import BLEU_KEYS
from amrnlg.evaluation.rows import ScoredRow
from amrnlg.evaluation.surface import normalise

METRICS = (
    *BLEU_KEYS,
    *("semantic_error", "fallback_rate", "bleu", "chrf", "network_bleu", "network_chrf"),
)
# The first columns of `row_counts`. N-gram counts follow, of the final text and the network's own.
TOTALS = ("rows", *BLEU_KEYS, "errors", "slots", "fallbacks")

_BLEU, _CHRF = BLEU(lowercase=True, force=True), CHRF(lowercase=True)
_BLEU_COUNTS = 2 + 2 * _BLEU.max_ngram_order


def row_counts(rows: Sequence[ScoredRow]) -> np.ndarray:
    """A matrix with one line for each row."""
    return np.array(
        [
            (1, *row.paper_bleu.values(), row.errors, row.slots, row.output.fallback)
            + _ngram_counts(row.output.text, row.references)
            + _ngram_counts(row.output._network_text, row.references)
            for row in rows
        ],
        dtype=float,
    )


def scores_of(totals: np.ndarray) -> tuple[float, ...]:
    """The METRICS of the rows whose counts add up to `totals`."""
    rows, *paper_bleu, errors, slots, fallbacks = totals[: len(TOTALS)].tolist()
    scores = [*(total / rows for total in paper_bleu), errors / max(slots, 1), fallbacks / rows]
    for counts in totals[len(TOTALS) :].reshape(2, -1).tolist():
        scores.append(_BLEU._compute_score_from_stats(counts[:_BLEU_COUNTS]).score)
        scores.append(_CHRF._compute_score_from_stats(counts[_BLEU_COUNTS:]).score)
    return tuple(scores)


def signatures() -> dict[str, str]:
    """sacrebleu's record of its settings."""
    for metric in (_BLEU, _CHRF):
        metric.num_refs = -1  # "variable": a row has as many references as its graph has sentences
    return {"bleu": str(_BLEU.get_signature()), "chrf": str(_CHRF.get_signature())}


@lru_cache(maxsize=1 << 17)
def _ngram_counts(output: str, references: tuple[str, ...]) -> tuple[int, ...]:
    # sacrebleu has no public call for these; its own significance tests use the same two.
    hypotheses = [normalise(output)]
    streams = [[reference] for reference in dict.fromkeys(map(normalise, references))]
    (bleu,) = _BLEU._extract_corpus_statistics(hypotheses, streams)
    (chrf,) = _CHRF._extract_corpus_statistics(hypotheses, streams)
    return (*bleu, *chrf)
