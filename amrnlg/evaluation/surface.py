"""Standard BLEU and chrF. sacrebleu gets the text as it is, so its command gives the same."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF

from amrnlg.errors import AmrnlgError
from amrnlg.text.tokens import tokenise

# Case is ignored, since several of the corpora have none.
_BLEU, _CHRF = BLEU(lowercase=True, force=True), CHRF(lowercase=True)
_BLEU_COUNTS = 2 + 2 * _BLEU.max_ngram_order

References = Sequence[Sequence[str]]  # one or more sentences for each output


def surface_scores(outputs: Sequence[str], references: References) -> dict[str, Any]:
    """Scores are from 0 to 100. An exact match may differ in case and spacing."""
    if len(outputs) != len(references):
        raise AmrnlgError(f"{len(outputs)} output(s) for {len(references)} reference line(s)")
    if not outputs:
        raise AmrnlgError("nothing to score")
    rows = list(zip(outputs, map(tuple, references)))
    counts = np.sum([ngram_counts(*row) for row in rows], axis=0).tolist()
    bleu, chrf = bleu_and_chrf(counts)
    notes = []
    if not counts[_BLEU_COUNTS - 1]:
        notes.append("there are no 4-grams in the outputs, so BLEU is 0; see exact_match and chrf")
    matches = sum(_words(output) in map(_words, wanted) for output, wanted in rows)
    return {
        "n": len(rows),
        "bleu": bleu,
        "chrf": chrf,
        "exact_match": 100 * matches / len(rows),
        **{f"{metric}_signature": text for metric, text in signatures(references).items()},
        "notes": notes,
    }


def signatures(references: References) -> dict[str, str]:
    """sacrebleu's record of its settings, once every row is padded to as many references."""
    _BLEU.num_refs = _CHRF.num_refs = max(map(len, references))
    return {"bleu": str(_BLEU.get_signature()), "chrf": str(_CHRF.get_signature())}


@lru_cache(maxsize=1 << 17)
def ngram_counts(output: str, references: tuple[str, ...]) -> tuple[int, ...]:
    """One row's share of both scores."""
    # sacrebleu has no public call for these; its own significance tests use the same two.
    streams = [[reference] for reference in references]
    (bleu,) = _BLEU._extract_corpus_statistics([output], streams)
    (chrf,) = _CHRF._extract_corpus_statistics([output], streams)
    return (*bleu, *chrf)


def bleu_and_chrf(counts: list[int]) -> tuple[float, float]:
    """Of the rows whose `ngram_counts` add up to `counts`."""
    return (
        _BLEU._compute_score_from_stats(counts[:_BLEU_COUNTS]).score,
        _CHRF._compute_score_from_stats(counts[_BLEU_COUNTS:]).score,
    )


@lru_cache(maxsize=1 << 16)
def _words(sentence: str) -> tuple[str, ...]:
    return tuple(tokenise(sentence.lower()))
