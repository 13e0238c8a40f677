"""The sources of sentences. Each gives every input its candidates, best first, and judges none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from amrnlg.abstraction.alignment import Template
from amrnlg.checks.fault import MISSING, Fault
from amrnlg.errors import AmrnlgError
from amrnlg.generation.case import Case
from amrnlg.generation.decoding import Query, Searcher, consensus_first
from amrnlg.generation.doubts import decoding_faults, main_verb_faults
from amrnlg.generation.finishing import finished_text
from amrnlg.generation.search import Hypothesis
from amrnlg.grammar.sentences import Wording, wordings
from amrnlg.graph.tree import Node
from amrnlg.lexicon.wordlists import word_map
from amrnlg.neural.actions import Writer
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.phrasebook.plain import word_record
from amrnlg.records.record import Record
from amrnlg.selector import (
    GRAMMAR,
    NETWORK,
    PHRASEBOOK,
    WIDER,
    Candidate,
    Choice,
    Proposer,
    Verdict,
)

DEFAULT_BEAM, MAX_BEAM = 4, 100
_WIDENING = 4
_SPARE = 4  # drawn or worded for each sentence that is wanted, since some will be refused

Waiting = Sequence[Choice[Case]]
Proposals = Sequence[Iterable[Candidate]]


@dataclass(frozen=True)
class Search:
    """`beam` defaults to 4, and for the paper model to 1: its likeliest token at each step.

    `free` lets a network word records as it likes, whether or not the phrasebook vouches for it.
    """

    beam: int | None = None
    n_best: int = 1
    sample: bool = False
    seed: int = 0
    free: bool = False
    explain: bool = False

    def __post_init__(self) -> None:
        if not all(
            1 <= n <= MAX_BEAM for n in (self.n_best, 1 if self.beam is None else self.beam)
        ):
            raise AmrnlgError(f"beam and n-best must be from 1 to {MAX_BEAM}")
        if self.seed < 0:
            raise AmrnlgError("the seed must not be negative")


class Proposers:
    """Those of one model. Its network is set up when it is first asked."""

    def __init__(self, model: Checkpoint) -> None:
        self._model = model

    def by_source(self, search: Search) -> dict[str, Proposer[Case]]:
        architecture = self._model.settings.architecture
        width = search.beam or (1 if architecture.is_greedy else DEFAULT_BEAM)
        first, wider = partial(self._searched, search, width), partial(self._wider, search, width)
        if architecture.writer:
            first = partial(self._written, search, NETWORK, width)
            wider = partial(self._written, replace(search, sample=False), WIDER, width * _WIDENING)
        return {NETWORK: first, WIDER: wider, PHRASEBOOK: self._phrased, GRAMMAR: self._by_rule}

    @cached_property
    def _searcher(self) -> Searcher:
        return Searcher(self._model)

    @cached_property
    def _writer(self) -> Writer:
        return self._model.writer()

    def _searched(self, search: Search, width: int, waiting: Waiting, count: int) -> Proposals:
        searcher, cases = self._searcher, [choice.case for choice in waiting]
        searched = [case for case in cases if searcher.is_greedy or not case.is_overlong]
        if search.sample:
            draws = _SPARE * count
            found = [searcher.sample(c.items, draws, search.seed, c.position) for c in searched]
        else:
            found = searcher.search([*map(_query, searched)], max(width, count), count)
            found = [*map(consensus_first, found)] if count == 1 else found
        hypotheses = dict(zip(searched, found))
        return [_worded(case, hypotheses.get(case, []), NETWORK) for case in cases]

    def _wider(self, search: Search, width: int, waiting: Waiting, count: int) -> Proposals:
        """A wider beam, which must say what the first sentence left out. Not after a greedy one.

        Nor where it could find only what the phrasebook is about to propose.
        """
        hopeful = [c for c in waiting if (width > 1 or search.sample) and not c.case.obstacles]
        hopeful = [choice for choice in hopeful if not choice.case.needs_vouching]
        queries = [_query(choice.case, choice.refused[:1]) for choice in hopeful]
        found = self._searcher.search(queries, max(width * _WIDENING, count), max(width, count))
        hypotheses = {choice.case: wider for choice, wider in zip(hopeful, found)}
        return [
            _worded(c.case, hypotheses[c.case], WIDER) if c.case in hypotheses else ()
            for c in waiting
        ]

    def _written(
        self, search: Search, source: str, width: int, waiting: Waiting, count: int
    ) -> Proposals:
        graphs = {c.case: c.case.input for c in waiting if isinstance(c.case.input, Node)}
        if search.sample:
            seeds = ((search.seed << 32) + case.position for case in graphs)
            found = [
                self._writer.draw(g, _SPARE * count, s) for g, s in zip(graphs.values(), seeds)
            ]
        else:
            found = self._writer.write([*graphs.values()], max(width, count)) if graphs else []
        written = dict(zip(graphs, found))
        return [
            [Candidate(w.text, source, w.score, w.doubts) for w in written.get(choice.case, ())]
            for choice in waiting
        ]

    def _phrased(self, waiting: Waiting, count: int) -> Proposals:
        def propose(given: Node | Record) -> list[Candidate]:
            if not self._model.phrasebook or not isinstance(given, Record):
                return []
            return [
                Candidate(w.text, PHRASEBOOK, 0.0, w.faults, w.fallback, alignments=w.spans)
                for w in self._model.phrasebook.propose(given, count)
            ]

        return [propose(choice.case.input) for choice in waiting]

    def _by_rule(self, waiting: Waiting, count: int) -> Proposals:
        return [self._ruled(choice, count) for choice in waiting]

    def _ruled(self, choice: Choice[Case], count: int) -> Iterator[Candidate]:
        case, given, tense = choice.case, choice.case.adapted, "present"
        if self._model.policy.network_sets_tense and choice.refused:
            tense = _tense_of(choice.refused[0].candidate.template or ())
        if isinstance(given, Record):
            found = [Wording(word_record(given), ())]
        elif (tense, count) == ("present", 1):
            found = [case.wording]
        else:
            found = wordings(given, tense, 1 if count == 1 else _SPARE * count)
        for wording in found:
            text = wording.text
            if not self._model.style.has_full_stops and all(i.word[-1:] != "." for i in case.items):
                text = text.removesuffix(".")
            doubts = wording.guesses if text else ("the graph is empty",)
            yield Candidate(text, GRAMMAR, doubts=tuple(map(Fault, doubts)))


def _query(case: Case, refused: Sequence[Verdict] = ()) -> Query:
    faults = (fault for verdict in refused for fault in verdict.faults)
    unsaid = {f.words for f in faults if isinstance(f, Fault) and f.kind == MISSING}
    return Query(case.items, unsaid, isinstance(case.input, Record))


def _worded(case: Case, hypotheses: Sequence[Hypothesis], source: str) -> Iterator[Candidate]:
    items, lexicon = case.items, case.model.lexicon
    for found in hypotheses[: 1 if case.obstacles else None] or [Hypothesis((), 0.0)]:
        doubts = case.obstacles + decoding_faults(found, items)
        doubts += main_verb_faults(found, items, lexicon)
        text = finished_text(found.template, items, lexicon)
        yield Candidate(text, source, found.score, tuple(doubts), template=found.template)


def _tense_of(template: Template) -> str:
    """That of its first finite verb."""
    tenses = word_map("selection.tenses")
    forms = (token if isinstance(token, str) else token.form for token in template)
    return next((tenses[form] for form in forms if form in tenses), "present")
