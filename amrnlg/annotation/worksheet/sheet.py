"""What `annotate` writes: proposals, and the corrections and notes that outlive them."""

import logging
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from amrnlg.annotation.adaptation import can_substitute, substitute
from amrnlg.annotation.annotator import Annotator, Proposal
from amrnlg.annotation.doubts import doubt_about
from amrnlg.annotation.finishing import finish, mark_tense
from amrnlg.annotation.patterns import pattern_of, wording_of
from amrnlg.annotation.precedents import Precedent, Precedents, by_overlap
from amrnlg.annotation.reading import folded, quantities_in
from amrnlg.annotation.worksheet import provenance
from amrnlg.annotation.worksheet.collisions import collisions
from amrnlg.annotation.worksheet.layout import Layout
from amrnlg.annotation.worksheet.provenance import CHECKSUM_KEY, METHOD_KEY, REVIEW_KEY, Method
from amrnlg.annotation.worksheet.sentences import Sentence
from amrnlg.corpus.examples import Example
from amrnlg.graph.terms import link
from amrnlg.graph.tree import Node

logger = logging.getLogger(__name__)

_MISFIT = "the correction may not fit it"


@dataclass(frozen=True)
class Entry:
    """A sentence with its graph. `flag` is a `::review` that the user wrote to ask for one."""

    sentence: str
    proposal: Proposal
    line: str = ""
    layout: Layout = field(default_factory=Layout)
    flag: str = ""

    @classmethod
    def of(cls, example: Example, layout: Layout) -> "Entry":
        review, flag = provenance.review_of(example), provenance.own_flag(example)
        proposal = Proposal(example.graph, Method.CORRECTED)
        if provenance.is_automatic(example):
            doubt = "" if flag else review.removeprefix("yes: ")
            proposal = Proposal(example.graph, Method(example.metadata[METHOD_KEY]), doubt)
        return cls(example.written, proposal, example.metadata.get("id", ""), layout, flag)

    @property
    def is_corrected(self) -> bool:
        return self.proposal.method == Method.CORRECTED

    @property
    def doubt(self) -> str:
        return self.flag.removeprefix("yes: ") or self.proposal.doubt

    @cached_property
    def text(self) -> str:
        graph, doubt = self.proposal.graph, " ".join(self.proposal.doubt.split())
        review = f"yes: {doubt.replace('::', ':')}" if doubt else ""
        own = {"id": self.line} if self.line else {}
        own |= {"snt": self.sentence, METHOD_KEY: self.proposal.method}
        own[REVIEW_KEY] = self.flag or review or "no"
        if not self.is_corrected:
            own[CHECKSUM_KEY] = provenance.checksum(self.sentence, graph)
            if self.flag or review:
                own[CHECKSUM_KEY] += provenance.review_mark("" if self.flag else review)
        return self.layout.text(graph, own)


class Worksheet:
    """Entries in input order. A correction holds for every other sentence of its pattern."""

    def __init__(self, entries: Iterable[Entry], known: Precedents, preamble: str = "") -> None:
        self.entries = list(entries)
        self.known, self._preamble = known, preamble
        self.patterns: dict[str, list[int]] = defaultdict(list)
        for index, entry in enumerate(self.entries):
            self.patterns[pattern_of(known.tag(entry.sentence))].append(index)
        for indices in self.patterns.values():
            self._spread(indices)
        self._mark_collisions()

    @classmethod
    def annotate(
        cls,
        sentences: Iterable[Sentence],
        annotator: Annotator,
        earlier: Sequence[Entry] = (),
        preamble: str = "",
    ) -> "Worksheet":
        """Propose a graph for each sentence that has no correction among the `earlier` entries."""
        queues: dict[str, deque[Entry]] = defaultdict(deque)
        for entry in earlier:
            queues[entry.sentence].append(entry)
        entries = []
        for sentence in sentences:
            queue = queues[sentence.text]
            old = queue.popleft() if queue else None
            if old and old.is_corrected:
                entry = old
            elif old:
                entry = replace(old, proposal=_proposed_again(old, annotator))
            else:
                entry = Entry(sentence.text, annotator.annotate(sentence.text))
            entries.append(replace(entry, line=str(sentence.line)))
        left = (entry for queue in queues.values() for entry in queue)
        orphans = [e for e in left if e.is_corrected or e.flag or e.layout.has_notes]
        if orphans:
            reason = "are no longer in the input, and are kept at the end"
            logger.warning("%d sentence(s) with corrections or notes %s", len(orphans), reason)
        return cls(entries + [replace(e, line="") for e in orphans], annotator.known, preamble)

    def correct(self, index: int, graph: Node) -> None:
        entry = self.entries[index]
        self.entries[index] = replace(entry, proposal=Proposal(graph, Method.CORRECTED), flag="")
        self._spread(self.patterns[pattern_of(self.known.tag(entry.sentence))])
        self._mark_collisions()

    def text(self) -> str:
        return "\n".join(filter(None, [self._preamble, *(entry.text for entry in self.entries)]))

    def summary(self) -> str:
        methods = Counter(entry.proposal.method for entry in self.entries)
        counts = ", ".join(f"{methods[method]:,} {method}" for method in Method if methods[method])
        doubts = sum(bool(entry.doubt) for entry in self.entries)
        return f"{len(self.entries):,} sentences ({counts}); {doubts:,} to review"

    def _mark_collisions(self) -> None:
        others = collisions(((e.sentence, e.proposal.graph) for e in self.entries), self.known)
        for index, entry in enumerate(self.entries):
            other = others.get((entry.sentence, entry.proposal.graph))
            if other and not (entry.is_corrected or entry.proposal.doubt):
                doubt = f"it has the graph of '{other}', whose sign, amount or tense differs"
                self.entries[index] = replace(entry, proposal=replace(entry.proposal, doubt=doubt))

    def _spread(self, indices: Sequence[int]) -> None:
        corrected = [self.entries[index] for index in indices if self.entries[index].is_corrected]
        graphs = {wording_of(self.known.tag(e.sentence)): e.proposal.graph for e in corrected[::-1]}
        corrections = [self.known.precedent(e.sentence, e.proposal.graph) for e in corrected]
        for index in indices if corrections else ():
            entry = self.entries[index]
            if entry.is_corrected:
                continue
            if graph := graphs.get(wording_of(self.known.tag(entry.sentence))):
                graph = finish(link(graph), entry.sentence, ())
                doubt = doubt_about(entry.sentence, graph, self.known, given="graph")
                proposal = Proposal(graph, Method.PATTERN, doubt)
            else:
                proposal = self._follow(corrections, entry)
            self.entries[index] = replace(entry, proposal=proposal)

    def _follow(self, corrections: Sequence[Precedent], entry: Entry) -> Proposal:
        sentence, usable = entry.sentence, []
        quantities = quantities_in(sentence, self.known.names)
        for _, correction in by_overlap(corrections, self.known.tag(sentence)):
            # A correction may spell a kind of quantity out, word by word.
            whole = {token.quantity.frame for token in correction.tokens if token.quantity}
            tokens = self.known.tag(sentence, [q for q in quantities if q.frame in whole])
            if pattern_of(tokens) == pattern_of(correction.tokens):
                usable.append((can_substitute(correction, tokens), correction, tokens))
                if usable[-1][0]:
                    break
        if not usable:
            return replace(entry.proposal, doubt=entry.proposal.doubt or _MISFIT)
        fits, correction, tokens = max(usable, key=lambda choice: choice[0])
        draft = substitute(correction, tokens, self.known)
        mark_tense(draft, tokens)
        graph = finish(draft, sentence, tokens)
        misfit, given = ("", "structure") if fits else (_MISFIT, "")
        doubt = doubt_about(sentence, graph, self.known, misfit, given)
        return Proposal(graph, Method.PATTERN, doubt)


def _proposed_again(old: Entry, annotator: Annotator) -> Proposal:
    """Without a review mark, only proposing again shows that a `::review no` was set by hand."""
    new = annotator.annotate(old.sentence)
    if not old.doubt and new.doubt.startswith(provenance.UNMARKED_DOUBTS):
        before, after = (
            folded(old.sentence, p.graph, annotator.known.names) for p in (old.proposal, new)
        )
        if before == after:
            return replace(new, doubt="")
    return new
