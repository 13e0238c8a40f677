"""Section IV-B's procedure: the best way to a graph that each sentence allows."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from amrnlg.annotation.adaptation import adapt, can_substitute, restyle, substitute
from amrnlg.annotation.doubts import doubt_about
from amrnlg.annotation.finishing import finish, mark_tense
from amrnlg.annotation.parsing.composition import compose, is_within_limits
from amrnlg.annotation.patterns import pattern_of, wording_of
from amrnlg.annotation.precedents import Precedents, by_overlap
from amrnlg.annotation.quantities.folding import give_roles
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.worksheet.provenance import Method
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_corpus
from amrnlg.graph.terms import Term, link
from amrnlg.graph.tree import Node

TEMPLATES = Path(__file__).parent / "data" / "templates.amr"

# Chosen on validation parts of the training files: benchmarks/annotation.py smatch --validation.
_NEIGHBOURS = 20
_SHARPNESS = 4.0  # a near example's vote is its cosine to this power...
_COST_DECAY = 0.3  # ...times e to the minus this for each edit
_RULES_VOTE = 0.04
_CLAUSES_VOTE = 0.08
_SAME_TAGS_VOTE = 0.1
_SURE_AGREEMENT = 0.85


@dataclass(frozen=True, slots=True)
class Proposal:
    """`doubt` says why the graph needs review, and is empty if it does not."""

    graph: Node
    method: Method
    doubt: str = ""


class _Candidate:
    def __init__(self, draft: Term, method: Method, vote: float) -> None:
        self.draft, self.method, self.vote = draft, method, vote
        parts = list(draft.depth_first())
        self._triples = Counter((p.concept if p else "", role, c.concept) for p, role, c in parts)
        self._triples.update(("", "instance", c.concept) for _, _, c in parts if not c.is_constant)

    def agreement(self, voters: Sequence["_Candidate"]) -> float:
        """The share of triples that it has in common with the voters, on average."""
        shares = (voter.vote * self._overlap(voter._triples) for voter in voters)
        return sum(shares) / sum(voter.vote for voter in voters)

    def _overlap(self, triples: Counter[tuple[str, str, str]]) -> float:
        return 2 * (self._triples & triples).total() / (self._triples.total() + triples.total())


class Annotator:
    """Proposes graphs in the style of `examples`, or else of the shipped templates.

    `names` are phrases to keep whole, each with the concept of what it names.
    """

    def __init__(
        self, examples: Iterable[Example] | None = None, names: Iterable[tuple[str, str]] = ()
    ) -> None:
        if examples is None:
            examples = read_corpus(TEMPLATES).examples
        self.known = Precedents(examples, names)
        self._proposals: dict[str, Proposal] = {}

    def annotate(self, sentence: str) -> Proposal:
        if sentence not in self._proposals:
            tokens = self.known.tag(sentence)
            draft, method, doubt = self._propose(tokens, by_clause=True)
            is_given = method == Method.IDENTICAL
            if not is_given:
                mark_tense(draft, tokens)
                give_roles(draft, tokens)
            graph = finish(draft, sentence, tokens)
            doubt = doubt_about(sentence, graph, self.known, doubt, "graph" if is_given else "")
            self._proposals[sentence] = Proposal(graph, method, doubt)
        return self._proposals[sentence]

    def _propose(self, tokens: Sequence[Token], by_clause: bool) -> tuple[Term, Method, str]:
        """The best draft, its method, and what that method leaves in doubt."""
        if graphs := self.known.by_wording.get(wording_of(tokens)):
            doubt = "the examples give it several graphs" if len(graphs) > 1 else ""
            return link(graphs.most_common(1)[0][0]), Method.IDENTICAL, doubt
        composition = compose(tokens)
        restyle(composition.draft, tokens, self.known)
        same = self._same_tags(tokens)
        others = [_Candidate(composition.draft, Method.RULES, _RULES_VOTE)]
        others += self._adapted(tokens, composition.draft)
        if by_clause and len(composition.clauses) > 1 and not same:
            others += self._clause_by_clause(tokens)
        # Taking the graph that agrees most with the rest outvotes a slip in any one example.
        agreements = {c: c.agreement(same + others) for c in same or others}
        best = max(agreements, key=lambda candidate: round(agreements[candidate], 9))
        doubt = ""
        if best.method == Method.RULES and composition.guessed:
            doubt = "no rule fits a part of it"
        elif agreements[best] < _SURE_AGREEMENT:
            doubt = "the examples and the rules disagree"
        return best.draft, best.method, doubt

    def _same_tags(self, tokens: Sequence[Token]) -> list[_Candidate]:
        candidates = []
        pattern = self.known.by_pattern.get(pattern_of(tokens), [])
        for overlap, precedent in by_overlap(pattern, tokens):
            if can_substitute(precedent, tokens):
                draft = substitute(precedent, tokens, self.known)
                vote = _SAME_TAGS_VOTE * (0.1 + overlap)
                candidates.append(_Candidate(draft, Method.SAME_TAGS, vote))
                if len(candidates) == _NEIGHBOURS:
                    break
        return candidates

    def _adapted(self, tokens: Sequence[Token], composed: Term) -> list[_Candidate]:
        candidates = []
        for cosine, precedent in self.known.nearest(tokens, _NEIGHBOURS):
            if (result := adapt(precedent, tokens, composed, self.known)) is not None:
                draft, cost = result
                vote = cosine**_SHARPNESS * math.exp(-_COST_DECAY * cost)
                if is_within_limits(draft):
                    candidates.append(_Candidate(draft, Method.ADAPTED, vote))
        return candidates

    def _clause_by_clause(self, tokens: Sequence[Token]) -> list[_Candidate]:
        """The rules' conjunction, with each clause as the examples would have it on its own."""
        composition = compose(tokens)
        methods = set()
        for clause, span in composition.clauses.items():
            draft, method, _ = self._propose(tokens[span], by_clause=False)
            own = link(draft.to_tree())  # without the clause's own token positions
            clause.concept, clause.edges = own.concept, own.edges
            methods.add(method)
        if methods == {Method.RULES} or not is_within_limits(composition.draft):
            return []
        return [_Candidate(composition.draft, Method.ADAPTED, _CLAUSES_VOTE)]
