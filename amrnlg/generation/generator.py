"""`Generator`: a loaded model that turns graphs into checked sentences."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from amrnlg.abstraction.items import Items, abstract
from amrnlg.checks.checker import find_faults
from amrnlg.checks.constructions import constructions
from amrnlg.checks.fault import FORM, Fault
from amrnlg.errors import AmrnlgError, CheckError
from amrnlg.generation.candidates import decoding_faults, finished_text
from amrnlg.generation.decoding import Searcher
from amrnlg.generation.output import Output, describe_failure, describe_warning, to_output
from amrnlg.generation.rules import rule_output
from amrnlg.generation.search import Hypothesis
from amrnlg.grammar.meaning import Meaning
from amrnlg.graph.blocks import read_graph
from amrnlg.graph.conventions import standardise, without_roles
from amrnlg.graph.roles import ROLES
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint

logger = logging.getLogger(__name__)

DEFAULT_BEAM, MAX_BEAM = 4, 100
_RETRY_FACTOR = 4
_SAMPLES_PER_SENTENCE = 4
# In nats a token. A candidate this far behind a refused one mostly has a fault that the check misses.
_MARGIN = 0.5
_LONGEST_SEARCH = 100  # items; a graph beyond this and twice the longest in training is hopeless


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
    """Made by `amrnlg.load`. By itself it is the grammar, with no model."""

    def generate(self, graph: str, *, beam: int | None = None, strict: bool = False) -> str:
        """The sentence for one graph in PENMAN notation.

        If none of the network's passes the check, the grammar's is returned and a warning is
        logged; with `strict`, CheckError is raised instead.
        """
        output = self.outputs([graph], beam=beam)[0][0]
        if output.faults:
            if strict:
                raise CheckError(describe_failure(output))
            logger.warning("%s", describe_warning(output))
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

    def _generate(self, graphs: Sequence[Node], search: Search, first: int) -> list[list[Output]]:
        return [[rule_output(graph)] for graph in graphs]


@dataclass
class _Input:
    """`obstacles` are why the network is not trusted with it, whatever it may say."""

    graph: Node
    items: Items
    meaning: Meaning
    obstacles: list[Fault]
    is_searched: bool


class ModelGenerator(Generator):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._lexicon, self._style = checkpoint.lexicon, checkpoint.style
        self._searcher = Searcher(checkpoint)
        self._known = frozenset(self._style.constructions)
        # A network that never saw :tense words the rest, and the check sees whether that will do.
        attributes = (name for name, role in ROLES.items() if role.is_attribute)
        self._hidden = frozenset(name for name in attributes if f":{name}" not in self._known)

    def _generate(self, graphs: Sequence[Node], search: Search, first: int) -> list[list[Output]]:
        if search.sample:
            return self._word([self._prepare(graph) for graph in graphs], search, first)
        distinct = list(dict.fromkeys(graphs))
        found = dict(zip(distinct, self._word([*map(self._prepare, distinct)], search, first)))
        # Equal graphs may differ in their variables, which alignments need.
        return [[o if o._graph is g else replace(o, _graph=g) for o in found[g]] for g in graphs]

    def _prepare(self, graph: Node) -> _Input:
        items = abstract(without_roles(standardise(graph), self._hidden))
        obstacles = [
            Fault(f"the model was not trained on {name}", FORM, name)
            for name in constructions(items)
            if name not in self._known
        ]
        is_searched = len(items) <= max(_LONGEST_SEARCH, 2 * self._lexicon.longest_graph)
        if not is_searched:
            obstacles.append(Fault("the graph is far longer than any in training"))
        return _Input(
            graph, items, Meaning(graph), obstacles, is_searched or self._searcher.is_greedy
        )

    def _word(self, inputs: Sequence[_Input], search: Search, first: int) -> list[list[Output]]:
        searcher, count = self._searcher, search.n_best
        width = max(search.beam or (1 if searcher.is_greedy else DEFAULT_BEAM), count)
        searched = [index for index, given in enumerate(inputs) if given.is_searched]
        if search.sample:
            draws = _SAMPLES_PER_SENTENCE * count
            found = [
                searcher.sample(inputs[i].items, draws, search.seed, first + i) for i in searched
            ]
        else:
            found = searcher.search([inputs[i].items for i in searched], width, count)
        hypotheses = dict(zip(searched, found))
        results = [
            self._choose(given, hypotheses.get(i, []), count) for i, given in enumerate(inputs)
        ]
        failed = [i for i in searched if results[i][0].faults and not inputs[i].obstacles]
        if failed and (width > 1 or search.sample):
            retried = searcher.search(
                [inputs[i].items for i in failed], width * _RETRY_FACTOR, width
            )
            for index, wider in zip(failed, retried):
                results[index] = self._choose(inputs[index], wider, count)
        return [
            [self._fall_back(outputs[0], given.graph)] if outputs[0].faults else outputs
            for given, outputs in zip(inputs, results)
        ]

    def _choose(self, given: _Input, hypotheses: Sequence[Hypothesis], count: int) -> list[Output]:
        """The best that pass the check; or else the best of all, with its faults."""
        items, refused = given.items, None
        passed: dict[str, Output] = {}
        for hypothesis in hypotheses or [Hypothesis((), 0.0)]:
            if refused and not passed and hypothesis.score < refused.score - _MARGIN:
                break
            text = finished_text(hypothesis, items, self._lexicon)
            faults = given.obstacles + decoding_faults(hypothesis, items)
            if not faults or not (refused or given.obstacles):
                faults += find_faults(given.meaning, text, self._style)
            if text not in passed and not (faults and refused):
                output = replace(
                    to_output(hypothesis, items, self._lexicon),
                    text=text,
                    faults=tuple(dict.fromkeys(faults)),
                    _graph=given.graph,
                    _style=self._style,
                )
                if faults:
                    refused = output
                else:
                    passed[text] = output
            if len(passed) == count or given.obstacles:
                break
        return [refused] if refused and not passed else list(passed.values())

    def _fall_back(self, refused: Output, graph: Node) -> Output:
        ruled = rule_output(graph)
        faults = tuple(dict.fromkeys(ruled.faults + refused.faults))
        return replace(refused, text=ruled.text, faults=faults, fallback=True)


def generate_trees(
    generator: Generator, graphs: Sequence[Node], search: Search, first: int = 0
) -> list[list[Output]]:
    """`Generator.outputs` for parsed graphs. `first` is the first one's position in the input."""
    return generator._generate(graphs, search, first)
