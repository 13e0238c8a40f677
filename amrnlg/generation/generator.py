"""`Generator`: a loaded model that turns graphs and records into checked sentences."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from amrnlg.checks.alignments import align_text
from amrnlg.corpus.frames import rows_of
from amrnlg.corpus.record_blocks import Input, read_one
from amrnlg.errors import CheckError, InputError
from amrnlg.generation.case import Case
from amrnlg.generation.output import Output, describe_failure, describe_warning, outputs_of
from amrnlg.generation.proposers import Proposers, Search
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.records.record import Record
from amrnlg.selector import select

logger = logging.getLogger(__name__)


class Generator:
    """Made by `amrnlg.load`."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._model, self._proposers = checkpoint, Proposers(checkpoint)

    def generate(
        self, graph: Input, *, beam: int | None = None, strict: bool = False, free: bool = False
    ) -> str:
        """The sentence for one graph in PENMAN notation, or for one record.

        A doubtful sentence or a fallback logs a warning; with `strict`, it raises CheckError.
        """
        output = self.outputs([graph], beam=beam, free=free)[0][0]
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
        free: bool = False,
        explain: bool = False,
        strict: bool = False,
        skip_bad: bool = False,
    ) -> list[list[Output]]:
        """For each graph or record, from 1 to `n_best` different sentences, best first.

        With `skip_bad`, one that is bad, or that `strict` refuses, gets an `error` and no text.
        """
        if isinstance(graphs, str | Mapping):
            raise TypeError("outputs() takes a list of graphs; generate() takes one")
        search = Search(beam, n_best, sample, seed, free, explain)
        read: dict[str, Node | Record] = {}
        results: dict[str, list[Output]] = {}
        for number, given in enumerate(rows_of(graphs), 1):
            place = f"{'graph' if isinstance(given, str) else 'row'} {number}"
            try:
                read[place], results[place] = typed(self, read_one(given, place)), []
            except InputError as error:
                results[place] = _passed_over(InputError(error.reason, place, error.line), skip_bad)
        for place, found in zip(read, word_inputs(self, [*read.values()], search, 0)):
            if strict and found[0].faults:
                found = _passed_over(CheckError(f"{place}: {describe_failure(found[0])}"), skip_bad)
            results[place] = found
        return [*results.values()]


def _passed_over(error: Exception, skip_bad: bool) -> list[Output]:
    if not skip_bad:
        raise error from None
    logger.warning("%s", error)
    return [Output("", 0.0, (), (), (str(error),), error=str(error))]


def typed(generator: Generator, given: Node | Record) -> Node | Record:
    """A record's values as its model's fields have them. One that does not fit is an InputError."""
    return generator._model.schema.read(given) if isinstance(given, Record) else given


def generate_trees(
    generator: Generator, inputs: Sequence[Node | Record], search: Search
) -> list[list[Output]]:
    """`Generator.outputs` for inputs that have been read."""
    return word_inputs(generator, [typed(generator, given) for given in inputs], search, 0)


def word_inputs(
    generator: Generator, inputs: Sequence[Node | Record], search: Search, first: int
) -> list[list[Output]]:
    """`first` is the first one's position in the whole input. Equal graphs are worded once."""
    model, proposers = generator._model, generator._proposers.by_source(search)
    cases: dict[Node | int, Case] = {}
    keys = [
        given if isinstance(given, Node) and not search.sample else position
        for position, given in enumerate(inputs, first)
    ]
    for position, (key, given) in enumerate(zip(keys, inputs), first):
        if key not in cases:
            cases[key] = Case(given, model, position, search.free)
    choices = select([*cases.values()], proposers, model.policy, search.n_best)
    found = {key: outputs_of(choice, search.explain) for key, choice in zip(cases, choices)}
    # Equal graphs may differ in their variables, which alignments need.
    return [
        found[key]
        if cases[key].input is given
        else [
            replace(o, _align=partial(align_text, given, o.text, model.style)) for o in found[key]
        ]
        for key, given in zip(keys, inputs)
    ]
