"""`Generator`: a loaded model that turns graphs into checked sentences."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from amrnlg.abstraction.items import is_record
from amrnlg.checks.fault import ADDED, MISSING, NEGATION, Fault
from amrnlg.corpus.record_blocks import Input, read_one
from amrnlg.errors import AmrnlgError, CheckError
from amrnlg.generation.candidates import (
    Candidate,
    consensus_first,
    decoding_faults,
    finished_text,
    is_sound,
    main_verb_faults,
    nearest_first,
    tense_of,
)
from amrnlg.generation.decoding import Searcher
from amrnlg.generation.inputs import Prepared, Preparer
from amrnlg.generation.output import Output, describe_failure, describe_warning, to_output
from amrnlg.generation.rules import rule_output
from amrnlg.generation.search import Hypothesis
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint

logger = logging.getLogger(__name__)

DEFAULT_BEAM, MAX_BEAM = 4, 100
_RETRY_FACTOR = 4
_SAMPLES_PER_SENTENCE = 4
# In nats a token. A candidate this far behind a refused one mostly has a fault too.
_MARGIN = 1.0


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

    def generate(self, graph: Input, *, beam: int | None = None, strict: bool = False) -> str:
        """The sentence for one graph in PENMAN notation, or for one record.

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
        graphs: Iterable[Input],
        *,
        beam: int | None = None,
        n_best: int = 1,
        sample: bool = False,
        seed: int = 0,
    ) -> list[list[Output]]:
        """For each graph, from 1 to `n_best` different sentences, best first."""
        if isinstance(graphs, str | Mapping):
            raise TypeError("outputs() takes a list of graphs; generate() takes one")
        trees = [read_one(graph, f"graph {number}") for number, graph in enumerate(graphs, 1)]
        return generate_trees(self, trees, Search(beam, n_best, sample, seed))

    def _generate(self, graphs: Sequence[Node], search: Search, first: int) -> list[list[Output]]:
        return [[rule_output(graph)] for graph in graphs]


class ModelGenerator(Generator):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._lexicon, self._style = checkpoint.lexicon, checkpoint.style
        self._schema, self._searcher = checkpoint.schema, Searcher(checkpoint)
        self._prepare, self._knows_english = Preparer(checkpoint), checkpoint.knows_english
        self._seeks_consensus = checkpoint.format_version > 1  # an old model keeps its sentences

    def _generate(self, graphs: Sequence[Node], search: Search, first: int) -> list[list[Output]]:
        graphs = [self._schema.adapt(graph) for graph in graphs]
        if search.sample:
            return self._word(graphs, search, first)
        distinct = list(dict.fromkeys(graphs))
        found = dict(zip(distinct, self._word(distinct, search, first)))
        # Equal graphs may differ in their variables, which alignments need.
        return [[o if o._graph is g else replace(o, _graph=g) for o in found[g]] for g in graphs]

    def _word(self, graphs: Sequence[Node], search: Search, first: int) -> list[list[Output]]:
        inputs = [self._prepare(graph) for graph in graphs]
        results = self._search(inputs, search, first)
        # A record gets a second try, without the fields that the network got wrong.
        parts = {}
        for index, (given, (best, *_)) in enumerate(zip(inputs, results)):
            if best.faults and is_record(given.items) and not given.obstacles:
                part = self._prepare(given.graph, _faults(best))
                if part.rest not in ("", given.rest):
                    parts[index] = part
        retried = self._search(list(parts.values()), Search(search.beam), 0)
        for index, (best, *_) in zip(parts, retried):
            if not best.faults:
                inputs[index] = parts[index]
                results[index] = [replace(results[index][0], text=best.text, faults=())]
        return [self._completed(given, outputs) for given, outputs in zip(inputs, results)]

    def _search(self, inputs: Sequence[Prepared], search: Search, first: int) -> list[list[Output]]:
        searcher, count = self._searcher, search.n_best
        width = max(search.beam or (1 if searcher.is_greedy else DEFAULT_BEAM), count)
        searched = [i for i, x in enumerate(inputs) if searcher.is_greedy or not x.is_overlong]
        if search.sample:
            draws = _SAMPLES_PER_SENTENCE * count
            found = [
                searcher.sample(inputs[i].items, draws, search.seed, first + i) for i in searched
            ]
        else:
            found = searcher.search([inputs[i].items for i in searched], width, count)
            found = (
                [*map(consensus_first, found)] if self._seeks_consensus and count == 1 else found
            )
        hypotheses = dict(zip(searched, found))
        results = [
            self._choose(given, hypotheses.get(i, []), count, search.sample)
            for i, given in enumerate(inputs)
        ]
        refused = {i: results[i][0].text for i in searched if results[i][0].faults}
        failed = [i for i, text in refused.items() if inputs[i].is_hopeful(text)]
        if failed and (width > 1 or search.sample):
            graphs = [inputs[index].items for index in failed]
            unsaid = [
                {f.words for f in _faults(results[i][0]) if f.kind == MISSING} for i in failed
            ]
            retried = searcher.search(graphs, width * _RETRY_FACTOR, width, unsaid)
            for index, wider in zip(failed, retried):
                results[index] = self._choose(inputs[index], wider, count)
        return results

    def _choose(
        self, given: Prepared, hypotheses: Sequence[Hypothesis], count: int, is_drawn: bool = False
    ) -> list[Output]:
        """The best that pass the check; or else the best of all, with its faults."""
        items, refused = given.items, None
        passed: dict[str, Output] = {}
        candidates: Iterable[Candidate] = (
            (hypothesis, finished_text(hypothesis, items, self._lexicon))
            for hypothesis in hypotheses or [Hypothesis((), 0.0)]
        )
        if given.opinion and not is_drawn:
            candidates = nearest_first(candidates, given.opinion)
        for hypothesis, text in candidates:
            if refused and not passed and hypothesis.score < refused.score - _MARGIN:
                break
            faults = given.obstacles + decoding_faults(hypothesis, items)
            faults += main_verb_faults(hypothesis, items, self._lexicon)
            if not faults or not (refused or given.obstacles):
                faults += given.check(text)
            if text not in passed and not (faults and refused):
                output = replace(
                    to_output(hypothesis, items, self._lexicon),
                    text=text,
                    faults=tuple(dict.fromkeys(faults)),
                    _graph=given.graph,
                    _style=self._style,
                )
                if is_record(items):  # only the check knows the words for a boolean or a choice
                    missed = tuple(f.words for f in faults if f.kind in (MISSING, NEGATION))
                    added = tuple(f.words for f in faults if f.kind == ADDED)
                    output = replace(output, missed=missed, added=added)
                if faults:
                    refused = output
                else:
                    passed[text] = output
            if len(passed) == count or given.obstacles:
                break
        return [refused] if refused and not passed else list(passed.values())

    def _completed(self, given: Prepared, outputs: list[Output]) -> list[Output]:
        """With the grammar's words for what the network could not say."""
        best = outputs[0]
        if best.faults and self._style.misuses_roles and is_sound(best, given.items, self._lexicon):
            return outputs
        if best.faults:
            tense = tense_of(best._template) if self._knows_english else "present"
            ruled = rule_output(given.graph, tense)
            text, faults = ruled.text, ruled.faults + best.faults
        elif given.rest:
            text, faults = f"{best.text}{'.' * (best.text[-1] not in '.?!')} {given.rest}", ()
        else:
            return outputs
        if not self._style.has_full_stops and not any(i.word[-1:] == "." for i in given.items):
            text = text.removesuffix(".")
        faults = tuple(dict.fromkeys((*given.reasons, *faults)))
        return [replace(best, text=text, faults=faults, fallback=True)]


def _faults(output: Output) -> list[Fault]:
    return [fault for fault in output.faults if isinstance(fault, Fault)]


def generate_trees(
    generator: Generator, graphs: Sequence[Node], search: Search, first: int = 0
) -> list[list[Output]]:
    """`Generator.outputs` for parsed graphs. `first` is the first one's position in the input."""
    return generator._generate(graphs, search, first)
