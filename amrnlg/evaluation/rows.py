"""A domain's test rows, and a system's output for each of them with its scores."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.splits import split_examples
from amrnlg.errors import AmrnlgError
from amrnlg.evaluation.paper_bleu import BLEU_KEYS, PaperBleu
from amrnlg.generation.output import Output
from amrnlg.graph.tree import Node


@dataclass(frozen=True)
class ScoredRow:
    """`references` are the test sentences with this graph. `slots` is C of Section V-B."""

    example: Example
    output: Output
    references: tuple[str, ...]
    paper_bleu: Mapping[str, float]  # by BLEU_KEYS
    slots: int
    row_in_training: bool
    graph_in_training: bool

    @property
    def errors(self) -> int:
        """a + b of Section V-B."""
        return len(self.output.missed) + len(self.output.added)


class HeldOut:
    """The test part of a corpus; all of it when the split is `none`."""

    def __init__(self, corpus: Corpus, split: str) -> None:
        self.corpus, self.split = corpus, split
        self.training, test = split_examples(corpus.examples, split)
        self.examples = self.training if split == "none" else test
        if not self.examples:
            raise AmrnlgError(f"{corpus.name} is too small for --split {split}; use --split none")
        self.pairs = {pair.example: pair for pair in abstract_pairs(corpus.examples)}
        tested = {example: self.pairs[example] for example in self.examples}
        shared = PaperBleu(self.pairs.values()), PaperBleu(tested.values())
        self._scorers = {example: (*shared, PaperBleu([pair])) for example, pair in tested.items()}
        self._references: dict[Node, dict[str, None]] = defaultdict(dict)
        for example in self.examples:
            self._references[example.graph][example.sentence] = None
        self.graphs = list(self._references)

    def score(self, outputs: Mapping[Example, Output], seen: Fingerprints) -> list[ScoredRow]:
        rows = []
        for example, *in_training in zip(self.examples, *seen.recognise(self.examples)):
            output, items = outputs[example], self.pairs[example].items
            bleu = _by_key(s.score(output._template, items) for s in self._scorers[example])
            slots = sum(item.is_slot or item.is_negation for item in items)
            references = tuple(self._references[example.graph])
            row_seen, graph_seen = map(bool, in_training)
            rows.append(ScoredRow(example, output, references, bleu, slots, row_seen, graph_seen))
        return rows

    def highest_scores(self) -> dict[str, float]:
        """The highest paper BLEU that the scorer allows on these rows, by BLEU_KEYS."""
        rows = [
            _by_key(scorer.highest(self.pairs[example].items) for scorer in self._scorers[example])
            for example in self.examples
        ]
        return {key: round(fmean(row[key] for row in rows), 6) for key in BLEU_KEYS}


def _by_key(scores: Iterable[tuple[float, float]]) -> dict[str, float]:
    return dict(zip(BLEU_KEYS, chain.from_iterable(scores), strict=True))
