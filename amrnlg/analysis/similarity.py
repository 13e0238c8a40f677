"""Which source domain suits a target: the overlap of their abstract patterns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from amrnlg.abstraction.items import abstract, pattern, unnumbered
from amrnlg.corpus.examples import Corpus


@dataclass(frozen=True)
class Similarity:
    """`score` is the mean of the two overlaps; each is from 0 (nothing shared) to 1."""

    source: str
    score: float
    pattern_overlap: float
    edge_overlap: float
    covered: float  # the share of the target's examples whose pattern the source has at all
    automatic: bool


def rank_sources(target: Corpus, sources: Iterable[Corpus]) -> list[Similarity]:
    """The most similar source first.

    Whole patterns are too rare to compare domains of long sentences, so edges count as well.
    """
    patterns, edges = _profile(target)
    ranking = []
    for source in sources:
        source_patterns, source_edges = _profile(source)
        whole, parts = _overlap(patterns, source_patterns), _overlap(edges, source_edges)
        covered = sum(n for key, n in patterns.items() if key in source_patterns) / patterns.total()
        shares = (round(share, 4) for share in ((whole + parts) / 2, whole, parts, covered))
        score, whole, parts, covered = shares
        ranking.append(Similarity(source.name, score, whole, parts, covered, source.automatic))
    return sorted(ranking, key=lambda similarity: -similarity.score)


def _profile(corpus: Corpus) -> tuple[Counter[str], Counter[tuple[str, str, str]]]:
    patterns: Counter[str] = Counter()
    edges: Counter[tuple[str, str, str]] = Counter()
    for given, rows in Counter(example.input for example in corpus.examples).items():
        items = abstract(given)
        patterns[pattern(items)] += rows
        for item in items:
            parent = unnumbered(items[item.parent].symbol) if item.parent >= 0 else ""
            edges[parent, item.role, unnumbered(item.symbol)] += rows
    return patterns, edges


def _overlap(first: Counter, second: Counter) -> float:
    """The intersection of two frequency distributions, so that size alone wins nothing."""
    totals = first.total(), second.total()
    return sum(min(count / totals[0], second[key] / totals[1]) for key, count in first.items())
