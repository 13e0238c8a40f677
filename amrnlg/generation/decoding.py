"""A network's hypotheses for many graphs, searched in batches and remembered."""

from collections.abc import Hashable, Sequence
from itertools import repeat

import numpy as np

from amrnlg.abstraction.items import Items
from amrnlg.generation.costs import Costs, WordClasses, graph_costs
from amrnlg.generation.search import Hypothesis, beam_search, greedy_search
from amrnlg.neural.checkpoint import Checkpoint

_BATCH_ITEMS = 4096  # hypotheses times items, which bounds memory
_CACHE_SIZE = 4096

_Key = tuple[Hashable, Costs | None, int, int]  # the encoded graph, its costs, width and count


class Searcher:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.is_greedy = checkpoint.settings.architecture.is_greedy
        self._lexicon, self._decoder = checkpoint.lexicon, checkpoint.decoder()
        self._is_format_1 = checkpoint.format_version == 1
        self._classes = WordClasses(self._decoder.words)
        self._cache: dict[_Key, list[Hypothesis]] = {}

    def sample(self, items: Items, count: int, seed: int, position: int) -> list[Hypothesis]:
        rngs = [np.random.default_rng([seed, position, draw]) for draw in range(count)]
        return greedy_search(self._decoder, [items] * count, rngs)

    def search(
        self, graphs: Sequence[Items], width: int, count: int, wanted: Sequence[set[str]] = ()
    ) -> list[list[Hypothesis]]:
        """Graphs that differ only in what the network cannot see share one search.

        `wanted` has, for each graph, words that must be said.
        """
        is_greedy = self.is_greedy and width == 1
        costs = [
            None if is_greedy else graph_costs(items, self._lexicon, words, self._is_format_1)
            for items, words in zip(graphs, wanted or repeat(set()))
        ]
        keys = [(self._decoder.encode(g), cost, width, count) for g, cost in zip(graphs, costs)]
        cache = self._cache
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
            self._cache = {}
        self._cache.update(found)
        return [found[key] for key in keys]
