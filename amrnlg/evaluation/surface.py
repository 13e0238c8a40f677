"""Standard BLEU and chrF on real words, from sacrebleu."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from sacrebleu.metrics import BLEU, CHRF

from amrnlg.corpus.examples import words_of
from amrnlg.errors import AmrnlgError
from amrnlg.text.tokens import detokenise


@lru_cache(maxsize=1 << 16)
def normalise(sentence: str) -> str:
    """Both sides get the same case, spacing and suffixes: "Hotel -s ." is "hotels."."""
    return detokenise(words_of(sentence)).lower()


def surface_scores(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, Any]:
    """`references` holds one or more sentences for each output. Scores are from 0 to 100."""
    if len(outputs) != len(references):
        raise AmrnlgError(f"{len(outputs)} output(s) for {len(references)} reference line(s)")
    if not outputs:
        raise AmrnlgError("nothing to score")
    hypotheses = [normalise(output) for output in outputs]
    wanted = [list(dict.fromkeys(map(normalise, sentences))) for sentences in references]
    streams = list(zip_longest(*wanted))
    bleu, chrf = BLEU(lowercase=True, force=True), CHRF(lowercase=True)
    bleu_score = bleu.corpus_score(hypotheses, streams)
    notes = []
    if not bleu_score.totals[3]:
        notes.append("there are no 4-grams in the outputs, so BLEU is 0; see exact_match and chrf")
    return {
        "n": len(outputs),
        "bleu": bleu_score.score,
        "chrf": chrf.corpus_score(hypotheses, streams).score,
        "exact_match": 100 * sum(h in w for h, w in zip(hypotheses, wanted)) / len(outputs),
        "bleu_signature": str(bleu.get_signature()),
        "chrf_signature": str(chrf.get_signature()),
        "notes": notes,
    }
