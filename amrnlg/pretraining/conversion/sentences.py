"""Whole sentences: statements, questions, orders and fragments."""

import random
from collections.abc import Sequence

from amrnlg.graph.terms import Term
from amrnlg.lexicon.modifiers import INTERJECTIONS
from amrnlg.pretraining.conversion.clauses import ClauseRules
from amrnlg.pretraining.conversion.values import Unconvertible, constant, node
from amrnlg.pretraining.parses import Row, Token, to_tree

_OPENINGS = {"but": ("contrast-01", "arg2"), "and": ("and", "op2")}


def convert(rows: Sequence[Row], rng: random.Random) -> Term | None:
    """None if the sentence has a construction that no rule covers."""
    root = to_tree(rows)
    try:
        return _SentenceRules(rng).sentence(root, rows[-1][0]) if root else None
    except Unconvertible:
        return None


class _SentenceRules(ClauseRules):
    def sentence(self, root: Token, stop: str) -> Term:
        opening = root.find("cc")
        if opening and opening.index == 0 and opening.lemma in _OPENINGS:
            root.children.remove(opening)
            concept, role = _OPENINGS[opening.lemma]
            return Term(concept, [(role, self.sentence(root, stop))])
        if root.lemma in INTERJECTIONS and not root.children:
            return node(root.lemma)
        is_order = root.tag == "VB" and stop != "?" and not root.find("nsubj", "nsubjpass")
        if is_order:
            return self._order(root)
        is_clause = root.tag.startswith("VB") or root.lemma == "ought"
        if is_clause and not root.find("nsubj", "nsubjpass", "csubj", "expl"):
            raise Unconvertible("subject")
        term = self.clause(root) if is_clause else self.phrase(root)
        if term.is_constant:
            raise Unconvertible(term.concept)
        if stop == "?" and all(part.concept != "amr-unknown" for part in term.breadth_first()):
            old = ("mode", constant("interrogative"))  # before AMR 3
            term.edges.append(old if self.chance(0.35) else ("polarity", node("amr-unknown")))
        elif stop == "!":
            term.edges.append(("mode", constant("expressive")))
        return term

    def _order(self, root: Token) -> Term:
        inner = root.find("ccomp")
        if root.lemma == "let" and inner and inner.take("nsubj", "us 's we"):
            root.children.remove(inner)
            term = self.finished(root, self.clause(inner, node("we")))
        else:
            term = self.clause(root, self._pronoun("you"))
        for part in term.children("op1", "op2", "op3") or [term]:
            if not part.child("arg0") and part.concept.endswith("-01"):
                part.edges[0] = "arg0", part.edges[0][1]
            part.edges.append(("mode", constant("imperative")))
        return term
