"""`Generator`: a loaded model that turns graphs into checked sentences."""

import logging
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from amrnlg.abstraction.items import Items, abstract
from amrnlg.errors import AmrnlgError, CheckError
from amrnlg.generation.costs import Costs, WordClasses, graph_costs
from amrnlg.generation.output import Output, describe_failure, to_output, with_fallback
from amrnlg.generation.search import Hypothesis, beam_search, greedy_search
from amrnlg.graph.blocks import read_graph
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint

logger = logging.getLogger(__name__)

DEFAULT_BEAM, MAX_BEAM = 4, 100
_RETRY_FACTOR = 4
_SAMPLES_PER_SENTENCE = 4
_BATCH_ITEMS = 4096  # hypotheses times items, which bounds memory
_CACHE_SIZE = 4096

_Key = tuple[Hashable, Costs | None, int, int]  # the encoded graph, its costs, width and count


@dataclass(frozen=True)
class Search:
    """`beam` defaults to 4, and for the paper model to 1: its likeliest token at each step."""

    beam: int | None = None
    n_best: int = 1
    sample: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if not all(
            1 <= n <= MAX_BEAM for n in (self.n_best, 1 if self.beam is None else self.beam)
        ):
            raise AmrnlgError(f"beam and n-best must be from 1 to {MAX_BEAM}")
        if self.seed < 0:
            raise AmrnlgError("the seed must not be negative")


class Generator:
    """Made by `amrnlg.load`."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._lexicon = checkpoint.lexicon
        self._is_greedy = checkpoint.settings.architecture.is_greedy
        self._decoder = checkpoint.decoder()
        self._classes = WordClasses(self._decoder.words)
        self._cache: dict[_Key, list[Hypothesis]] = {}

    def generate(self, graph: str, *, beam: int | None = None, strict: bool = False) -> str:
        """The sentence for one graph in PENMAN notation.

        If none of the network's passes the output check, a rule-based one is returned and a
        warning is logged; with `strict`, CheckError is raised instead.
        """
        output = self.outputs([graph], beam=beam)[0][0]
        if output.fallback:
            if strict:
                raise CheckError(describe_failure(output))
            logger.warning("%s; using a rule-based wording", describe_failure(output))
        return output.text

    def outputs(
        self,
        graphs: Iterable[str],
        *,
        beam: int | None = None,
        n_best: int = 1,
        sample: bool = False,
        seed: int = 0,
    ) -> list[list[Output]]:
        """For each graph, from 1 to `n_best` different sentences, best first."""
        if isinstance(graphs, str):
            raise TypeError("outputs() takes a list of graphs; generate() takes one")
        trees = [read_graph(graph, f"graph {number}") for number, graph in enumerate(graphs, 1)]
        return generate_trees(self, trees, Search(beam, n_best, sample, seed))

    def _generate(self, graphs: Sequence[Items], search: Search, first: int) -> list[list[Output]]:
        width = max(search.beam or (1 if self._is_greedy else DEFAULT_BEAM), search.n_best)
        if search.sample:
            found = [self._sample(items, search, first + i) for i, items in enumerate(graphs)]
        else:
            found = self._search(graphs, width, search.n_best)
        results = [self._choose(*pair, search.n_best) for pair in zip(graphs, found)]
        failed = [index for index, outputs in enumerate(results) if outputs[0].fallback]
        if failed and (width > 1 or search.sample):
            retried = self._search([graphs[i] for i in failed], width * _RETRY_FACTOR, width)
            for index, hypotheses in zip(failed, retried):
                results[index] = self._choose(graphs[index], hypotheses, search.n_best)
        return results

    def _sample(self, items: Items, search: Search, position: int) -> list[Hypothesis]:
        draws = range(_SAMPLES_PER_SENTENCE * search.n_best)
        rngs = [np.random.default_rng([search.seed, position, draw]) for draw in draws]
        return greedy_search(self._decoder, [items] * len(rngs), rngs)

    def _search(self, graphs: Sequence[Items], width: int, count: int) -> list[list[Hypothesis]]:
        """Graphs that differ only in what the network cannot see share one search."""
        is_greedy = self._is_greedy and width == 1
        costs = [None if is_greedy else graph_costs(items, self._lexicon) for items in graphs]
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

    def _choose(self, items: Items, hypotheses: Sequence[Hypothesis], count: int) -> list[Output]:
        passed: dict[str, Output] = {}
        failed = []
        for hypothesis in hypotheses or [Hypothesis((), 0.0)]:
            output = to_output(hypothesis, items, self._lexicon)
            if output.faults:
                failed.append(output)
            else:
                passed.setdefault(output.text, output)
            if len(passed) == count:
                break
        return list(passed.values()) or [with_fallback(failed[0], items, self._lexicon)]


def generate_trees(
    generator: Generator, graphs: Sequence[Node], search: Search, first: int = 0
) -> list[list[Output]]:
    """`Generator.outputs` for parsed graphs. `first` is the first one's position in the input."""
    return generator._generate([abstract(graph) for graph in graphs], search, first)
