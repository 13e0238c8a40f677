"""A network's hypotheses for many graphs, searched in batches and ranked."""

from collections.abc import Collection, Hashable, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import Items
from amrnlg.generation.costs import Costs, WordClasses, graph_costs
from amrnlg.generation.search import Hypothesis, beam_search, greedy_search
from amrnlg.neural.checkpoint import Checkpoint

_BATCH_ITEMS = 4096  # hypotheses times items, which bounds memory
_CACHE_SIZE = 4096
_SHARPNESS = 5  # turns a score a token into a weight

_Key = tuple[Hashable, Costs | None, int, int]  # the encoded graph, its costs, width and count


class Query(NamedTuple):
    """`wanted` are words that must be said."""

    items: Items
    wanted: Collection[str] = ()
    is_record: bool = False


class Searcher:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.is_greedy = checkpoint.settings.architecture.is_greedy
        self._lexicon, self._decoder = checkpoint.lexicon, checkpoint.decoder()
        self._classes = WordClasses(self._decoder.words)
        self._cache: dict[_Key, list[Hypothesis]] = {}

    def sample(self, items: Items, count: int, seed: int, position: int) -> list[Hypothesis]:
        rngs = [np.random.default_rng([seed, position, draw]) for draw in range(count)]
        return greedy_search(self._decoder, [items] * count, rngs)

    def search(self, queries: Sequence[Query], width: int, count: int) -> list[list[Hypothesis]]:
        """Graphs that differ only in what the network cannot see share one search."""
        graphs = [query.items for query in queries]
        is_greedy = self.is_greedy and width == 1
        costs = [
            None if is_greedy else graph_costs(items, self._lexicon, wanted, is_record)
            for items, wanted, is_record in queries
        ]
        keys = [(self._decoder.encode(g), cost, width, count) for g, cost in zip(graphs, costs)]
        # Sums round a little differently in each batch, so only a lone graph's search is kept.
        cache = self._cache if len(graphs) == 1 else {}
        found = {key: cache[key] for key in keys if key in cache}
        new = {key: index for index, key in enumerate(keys) if key not in found}
        waiting = sorted(new.values(), key=lambda index: -len(graphs[index]))
        while waiting:
            size = max(1, _BATCH_ITEMS // (width * max(len(graphs[waiting[0]]), 12)))
            batch, waiting = waiting[:size], waiting[size:]
            batch_graphs = [graphs[index] for index in batch]
            if is_greedy:
                results = [
                    [hypothesis] for hypothesis in greedy_search(self._decoder, batch_graphs)
                ]
            else:
                batch_costs = [cost for index in batch if (cost := costs[index])]
                results = beam_search(
                    self._decoder, batch_graphs, batch_costs, self._classes, width, count
                )
            found.update(zip((keys[index] for index in batch), results))
        if len(cache) > _CACHE_SIZE:
            cache.clear()
        cache.update(found)
        return [found[key] for key in keys]


def consensus_first(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The one that shares most n-grams with the likely others, then the rest in their order."""
    if len(hypotheses) < 3:
        return list(hypotheses)
    grams = [_grams(hypothesis.template) for hypothesis in hypotheses]
    weights = [exp(_SHARPNESS * (h.score - hypotheses[0].score)) for h in hypotheses]

    def agreement(own: set) -> float:
        return sum(
            w * len(own & other) / (len(own) + len(other)) for w, other in zip(weights, grams)
        )

    best = max(range(len(grams)), key=lambda index: agreement(grams[index]))
    return [hypotheses[best], *hypotheses[:best], *hypotheses[best + 1 :]]


def _grams(template: Template) -> set:
    tokens = ("", *template, "")
    return {tokens[start : start + n] for n in (1, 2, 3, 4) for start in range(len(tokens) - n + 1)}
