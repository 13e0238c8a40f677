"""Whether `amrnlg similarity` predicts how a source's model does on a target."""

from collections import defaultdict
from statistics import fmean

from amrnlg.reproduction.results import DomainPair, Results
from amrnlg.reproduction.systems import ATTENTION, IN_DOMAIN, OUT_OF_DOMAIN, PAPER, Row
from amrnlg.reproduction.tables.cells import NO_FIGURE, Marks, bleu4
from amrnlg.reproduction.tables.markup import Table

_FEWEST_TO_CORRELATE = 3


def similarity_tables(results: Results) -> list[Table]:
    similarity = {pair: entry["score"] for pair, entry in results.sources.items()}
    shares = {arch: _shares(results, arch) for arch in (PAPER, ATTENTION)}
    marks, rows = Marks(results), []
    for pair in sorted(similarity, key=lambda pair: (pair[1], -similarity[pair])):
        cells = [f"{found[pair]:.0%}" if pair in found else NO_FIGURE for found in shares.values()]
        label = marks.label(Row(OUT_OF_DOMAIN, pair[1], pair[0]))
        rows.append([label, f"{similarity[pair]:.3f}", *cells])
    notes = [
        *marks.notes,
        "The figures are out-of-domain paper BLEU-4 as a share of in-domain, averaged over seeds.",
        "There is none where a model has not been run, or scores 0 in domain.",
        *(f"The {arch} model: {_agreement(similarity, found)}." for arch, found in shares.items()),
    ]
    header = ["System", "Similarity", "Paper model", "Attention model"]
    return [Table("Does similarity predict the out-of-domain score?", header, rows, "l", notes)]


def _shares(results: Results, arch: str) -> dict[DomainPair, float]:
    shares = {}
    for source, target in results.sources:
        out = [*map(bleu4, results.runs(arch, Row(OUT_OF_DOMAIN, target, source)))]
        within = [*map(bleu4, results.runs(arch, Row(IN_DOMAIN, target)))]
        if out and any(within):
            shares[source, target] = fmean(out) / fmean(within)
    return shares


def _agreement(similarity: dict[DomainPair, float], shares: dict[DomainPair, float]) -> str:
    sides = [similarity[pair] for pair in shares], list(shares.values())
    if len(shares) < _FEWEST_TO_CORRELATE or any(len(set(side)) == 1 for side in sides):
        return "too few different results to say"
    from scipy.stats import spearmanr

    by_target = defaultdict(list)
    for pair in shares:
        by_target[pair[1]].append(pair)
    choices = [pairs for pairs in by_target.values() if len(pairs) > 1]
    right = sum(
        shares[max(pairs, key=similarity.__getitem__)] == max(shares[pair] for pair in pairs)
        for pairs in choices
    )
    return (
        f"Spearman's correlation is {spearmanr(*sides).statistic:.2f} over {len(shares)} pairs, "
        f"and the most similar source is the best for {right} of the {len(choices)} targets that "
        "have a choice"
    )
