"""A domain's test rows, and a system's output for each of them with its scores."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from statistics import fmean

from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.checks.fault import ROLE
from amrnlg.corpus.examples import Corpus, Example
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.corpus.splits import split_examples
from amrnlg.corpus.typing import read_rows, schema_of
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.evaluation.paper_bleu import BLEU_KEYS, PaperBleu
from amrnlg.generation.output import Output
from amrnlg.graph.tree import Node
from amrnlg.phrasebook.book import Phrasebook
from amrnlg.phrasebook.learning import learn_phrasebook
from amrnlg.records.record import Record

_MOST_JUDGING_ROWS = 1000


@dataclass(frozen=True)
class ScoredRow:
    """`references` are the test sentences with this input. `slots` is C of Section V-B.

    `wrong` is what the corpus shows to be untrue of a record, such as the wrong winner.
    """

    example: Example
    output: Output
    references: tuple[str, ...]
    paper_bleu: Mapping[str, float]  # by BLEU_KEYS
    slots: int
    row_in_training: bool
    graph_in_training: bool
    wrong: tuple[str, ...] = ()

    @property
    def errors(self) -> int:
        """a + b of Section V-B."""
        return len(self.output.missed) + len(self.output.added) + len(self.wrong)

    @property
    def text(self) -> str:
        return _one_line(self.output.text)

    @property
    def network_text(self) -> str:
        return _one_line(self.output._network_text)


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
        sentences: dict[Node | Record, dict[str, None]] = defaultdict(dict)
        for example in self.examples:
            sentences[example.input][_one_line(example.sentence)] = None
        by_input = {given: tuple(found) for given, found in sentences.items()}
        self.references = [by_input[example.input] for example in self.examples]

    def score(self, outputs: Mapping[Example, Output], seen: Fingerprints) -> list[ScoredRow]:
        """An output's template must be of this corpus's items. With none, its text is aligned."""
        rows, known = [], zip(*seen.recognise(self.examples))
        for example, references, in_training in zip(self.examples, self.references, known):
            output, items = outputs[example], self.pairs[example].items
            if (template := output._template) is None:
                (aligned,) = abstract_pairs([Example(output._network_text, example.input)])
                template = aligned.template
            bleu = _by_key(scorer.score(template, items) for scorer in self._scorers[example])
            slots = sum(item.is_slot or item.is_negation for item in items)
            row_seen, graph_seen = map(bool, in_training)
            wrong = self._contradictions(example.input, output.text, references)
            rows.append(
                ScoredRow(example, output, references, bleu, slots, row_seen, graph_seen, wrong)
            )
        return rows

    def _contradictions(
        self, given: Node | Record, text: str, references: tuple[str, ...]
    ) -> tuple[str, ...]:
        if not isinstance(given, Record) or text in references:
            return ()
        try:
            record = self._judge.schema.read(given)
        except InputError:  # a value that does not fit its field
            return ()
        # What it finds in a person's sentence too is a false alarm.
        excused = self._judge.contradictions(record, references[0])
        faults = self._judge.contradictions(record, text)
        return tuple(str(fault) for fault in faults if fault.kind == ROLE and fault not in excused)

    @cached_property
    def _judge(self) -> Phrasebook:
        """From the corpus, test rows included: a model's own would find no fault with itself."""
        rows = [row for row in self.corpus.examples if isinstance(row.input, Record)]
        schema, sample = schema_of(rows), rows[:: -(-len(rows) // _MOST_JUDGING_ROWS)]
        return learn_phrasebook(read_rows(sample, schema, skip_bad=True), schema, warn=False)

    def highest_scores(self) -> dict[str, float]:
        """The highest paper BLEU that the scorer allows on these rows, by BLEU_KEYS."""
        rows = [
            _by_key(scorer.highest(self.pairs[example].items) for scorer in self._scorers[example])
            for example in self.examples
        ]
        return {key: round(fmean(row[key] for row in rows), 6) for key in BLEU_KEYS}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _by_key(scores: Iterable[tuple[float, float]]) -> dict[str, float]:
    return dict(zip(BLEU_KEYS, chain.from_iterable(scores), strict=True))
