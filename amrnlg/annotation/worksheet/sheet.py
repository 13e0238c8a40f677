"""The file that `annotate` writes: proposals, and the corrections that outlive them."""

import logging
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from amrnlg.annotation.adaptation import can_substitute, substitute
from amrnlg.annotation.annotator import Annotator, Proposal, missing_nodes
from amrnlg.annotation.patterns import pattern_of, wording_of
from amrnlg.annotation.precedents import Precedent, Precedents, by_overlap
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.worksheet.provenance import (
    CHECKSUM_KEY,
    METHOD_KEY,
    REVIEW_KEY,
    Method,
    checksum,
    is_automatic,
)
from amrnlg.annotation.worksheet.sentences import Sentence
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_corpus
from amrnlg.errors import AmrnlgError, InputError
from amrnlg.graph.blocks import format_block
from amrnlg.graph.tree import Node

logger = logging.getLogger(__name__)

_OWN_KEYS = ("snt", METHOD_KEY, REVIEW_KEY, CHECKSUM_KEY)


@dataclass(frozen=True)
class Entry:
    """A sentence with its graph. `notes` is its other metadata, such as its id."""

    sentence: str
    proposal: Proposal
    notes: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_corrected(self) -> bool:
        return self.proposal.method == Method.CORRECTED

    @cached_property
    def text(self) -> str:
        graph, doubt = self.proposal.graph, self.proposal.doubt.replace("::", ":")
        metadata = {**self.notes, "snt": self.sentence, METHOD_KEY: self.proposal.method}
        metadata[REVIEW_KEY] = f"yes: {doubt}" if doubt else "no"
        if not self.is_corrected:
            metadata[CHECKSUM_KEY] = checksum(self.sentence, graph)
        return format_block(graph, metadata)


class Worksheet:
    """Entries in input order. A correction holds for every other sentence of its pattern."""

    def __init__(self, entries: Iterable[Entry], known: Precedents) -> None:
        self.entries = list(entries)
        self._known = known
        self.patterns: dict[str, list[int]] = defaultdict(list)
        for index, entry in enumerate(self.entries):
            self.patterns[pattern_of(known.tag(entry.sentence))].append(index)
        for indices in self.patterns.values():
            self._spread(indices)

    @classmethod
    def annotate(
        cls, sentences: Iterable[Sentence], annotator: Annotator, earlier: Sequence[Example] = ()
    ) -> "Worksheet":
        """Propose a graph for each sentence that has no correction among the `earlier` records."""
        corrections: dict[str, deque[Entry]] = defaultdict(deque)
        for entry in map(_entry, earlier):
            if entry.is_corrected:
                corrections[entry.sentence].append(entry)
        entries = []
        for sentence in sentences:
            notes = {"id": str(sentence.line)}
            if corrections.get(sentence.text):
                kept = corrections[sentence.text].popleft()
                entries.append(replace(kept, notes={**kept.notes, **notes}))
            else:
                entries.append(Entry(sentence.text, annotator.annotate(sentence.text), notes))
        orphans = [entry for queue in corrections.values() for entry in queue]
        if orphans:
            reason = "corrected sentence(s) are no longer in the input, and are kept at the end"
            logger.warning("%d %s", len(orphans), reason)
        for entry in orphans:
            notes = {key: value for key, value in entry.notes.items() if key != "id"}
            entries.append(replace(entry, notes=notes))
        return cls(entries, annotator.known)

    @classmethod
    def resume(
        cls, earlier: Sequence[Example], names: Iterable[tuple[str, str]] = ()
    ) -> "Worksheet":
        """The records as they are. Their own graphs say which phrases are names."""
        return cls(map(_entry, earlier), Precedents(earlier, names))

    def correct(self, index: int, graph: Node) -> None:
        entry = self.entries[index]
        self.entries[index] = replace(entry, proposal=Proposal(graph, Method.CORRECTED))
        self._spread(self.patterns[pattern_of(self._known.tag(entry.sentence))])

    def text(self) -> str:
        return "\n".join(entry.text for entry in self.entries)

    def summary(self) -> str:
        methods = Counter(entry.proposal.method for entry in self.entries)
        counts = ", ".join(f"{methods[method]:,} {method}" for method in Method if methods[method])
        doubts = sum(bool(entry.proposal.doubt) for entry in self.entries)
        return f"{len(self.entries):,} sentences ({counts}); {doubts:,} to review"

    def _spread(self, indices: Sequence[int]) -> None:
        corrections = [
            Precedent.of(self._known.tag(entry.sentence), entry.proposal.graph)
            for entry in (self.entries[index] for index in indices)
            if entry.is_corrected
        ]
        for index in indices if corrections else ():
            entry = self.entries[index]
            if not entry.is_corrected:
                proposal = self._follow(corrections, self._known.tag(entry.sentence))
                self.entries[index] = replace(entry, proposal=proposal)

    def _follow(self, corrections: Sequence[Precedent], tokens: Sequence[Token]) -> Proposal:
        for correction in corrections:
            if wording_of(correction.tokens) == wording_of(tokens):
                return Proposal(correction.graph, Method.PATTERN)
        nearest = [correction for _, correction in by_overlap(corrections, tokens)]
        fitting = next((c for c in nearest if can_substitute(c, tokens)), None)
        graph = substitute(fitting or nearest[0], tokens, self._known).to_tree()
        doubt = "" if fitting else missing_nodes(tokens, graph) or "the correction may not fit it"
        return Proposal(graph, Method.PATTERN, doubt)


def read_earlier(path: Path) -> Sequence[Example]:
    """What is in the output file now. Only a sound file of our own may be written over."""
    if path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl", ".ndjson"):
        raise AmrnlgError(f"cannot write {path}: the output is PENMAN, so end its name in .amr")
    if not path.exists() or not path.stat().st_size:
        return ()
    try:
        examples = read_corpus(path).examples
    except InputError as error:
        raise AmrnlgError(
            f"{error}; mend or remove this file, as it may hold corrections"
        ) from None
    if not any(METHOD_KEY in example.metadata for example in examples):
        raise AmrnlgError(f"{path} is a corpus that annotate did not write, so it is left as it is")
    return examples


def _entry(example: Example) -> Entry:
    proposal = Proposal(example.graph, Method.CORRECTED)
    if is_automatic(example):
        review = example.metadata.get(REVIEW_KEY, "no")
        doubt = "" if review == "no" else review.removeprefix("yes: ")
        proposal = Proposal(example.graph, Method(example.metadata[METHOD_KEY]), doubt)
    notes = {key: value for key, value in example.metadata.items() if key not in _OWN_KEYS}
    return Entry(example.sentence, proposal, notes)
