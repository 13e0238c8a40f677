"""One target for each abstract graph: the sentence that agrees most with its others.

The paper's decoder is not told the previous word. Trained on several wordings of one graph, it
picks each position's commonest word, and so splices them: "is a is restaurant restaurant".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from amrnlg.abstraction.alignment import abstract_tokens
from amrnlg.abstraction.items import symbols
from amrnlg.abstraction.pairs import Pair

Tokens = tuple[str, ...]


def consensus(pairs: Iterable[Pair]) -> list[Pair]:
    """For each abstract graph, a pair with its most typical wording and the count of them all."""
    targets: dict[Tokens, Counter[Tokens]] = defaultdict(Counter)
    first: dict[tuple[Tokens, Tokens], Pair] = {}
    for pair in pairs:
        source, target = symbols(pair.items), abstract_tokens(pair.template, pair.items)
        targets[source][target] += pair.count
        first.setdefault((source, target), pair)
    return [
        replace(first[source, _typical(found)], count=found.total())
        for source, found in targets.items()
    ]


def _typical(targets: Counter[Tokens]) -> Tokens:
    """The target whose words and word pairs have the best F-score against the average target."""
    shares: dict[Tokens, float] = defaultdict(float)
    total = targets.total()
    for target, count in targets.items():
        for gram in _grams(target):
            shares[gram] += count / total
    average_size = sum(shares.values())

    def agreement(target: Tokens) -> float:
        grams = _grams(target)
        return sum(shares[gram] for gram in grams) / (len(grams) + average_size)

    return max(targets, key=agreement)


def _grams(target: Tokens) -> dict[Tokens, None]:
    """In order, so that sums do not depend on string hashes."""
    return dict.fromkeys([*zip(target), *zip(("", *target), (*target, ""))])
