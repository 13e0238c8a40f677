"""Whole sentences: statements, questions, orders and fragments."""

import random
from collections import Counter
from collections.abc import Sequence

from amrnlg.graph.terms import Term, constant, node
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.pretraining.conversion.clauses import ClauseRules
from amrnlg.pretraining.conversion.rules import conjoined
from amrnlg.pretraining.conversion.senses import Gold
from amrnlg.pretraining.conversion.trees import Token, to_trees
from amrnlg.pretraining.conversion.values import Unconvertible, finished
from amrnlg.pretraining.parses import Row

_OPENINGS, _REPORTING = word_map("conversion.openings"), word_list("conversion.reporting")


def convert(rows: Sequence[Row], rng: random.Random, seen: Counter[str], gold: Gold) -> Term:
    """`seen` counts the concepts of gold graphs. Raises Unconvertible rather than lose a word."""
    roots = to_trees(rows)
    if len(roots) != 1:
        raise Unconvertible("several sentences")
    stop = next((row.word for row in reversed(rows) if row.word != '"'), "")
    tokens = list(roots[0].subtree())
    term = _SentenceRules(rng, seen, gold).sentence(roots[0], stop)
    is_asked = any(part.concept == "amr-unknown" for part in term.breadth_first())
    if is_asked and all(row.word != "?" for row in rows):
        raise Unconvertible("no question")
    if any(token.children for token in tokens):  # below a word that was dropped, as "was" is
        raise Unconvertible("lost words")
    return term


class _SentenceRules(ClauseRules):
    def sentence(self, root: Token, stop: str) -> Term:
        first = root.children[0] if root.children else root
        if first.index < root.index and not first.children and first.lemma in _OPENINGS:
            concept, role = _OPENINGS[root.children.pop(0).lemma].split()
            return Term(concept, [(role, self.sentence(root, stop))])
        earlier = root.find("ccomp")
        if earlier and earlier.index < root.index and root.lemma not in _REPORTING:
            root.children.remove(earlier)  # two clauses with only a comma between them
            word = link.lemma if (link := root.take("advmod cc", "so but and")) else ""
            parts = [self.sentence(earlier, "."), self.sentence(root, stop)]
            if not word and self.chance(0.7):
                return node("multi-sentence", snt1=parts[0], snt2=parts[1])
            return conjoined(parts, word)
        called = root.find("npadvmod")
        if called and called.entity == "PERSON":
            root.children.remove(called)
            return node("say-01", arg1=self.sentence(root, stop), arg2=self.phrase(called))
        term = self._main_clause(root, stop)
        if term.is_constant:
            raise Unconvertible("constant")
        self._mark_mood(term, stop)
        return term

    def _mark_mood(self, term: Term, stop: str) -> None:
        parts = {part.concept: part for part in term.breadth_first()}
        if stop == "?" and "or" in parts and self.chance(0.7):
            parts["or"].concept = "amr-choice"
        elif stop == "?" and "amr-unknown" not in parts:
            old = ("mode", constant("interrogative"))  # before AMR 3
            term.edges.append(old if self.chance(0.3) else ("polarity", node("amr-unknown")))
        elif stop == "!" and not term.child("mode"):
            if "amr-unknown" in parts:  # "How tall he is!"
                parts["amr-unknown"].concept = "so"
            term.edges += [("mode", constant("expressive"))] * self.chance(0.8)

    def _main_clause(self, root: Token, stop: str) -> Term:
        has_subject = root.find("nsubj nsubjpass csubj csubjpass expl")
        if root.lemma == "thank you":
            root.lemma, root.tag = "thank", "VBP"
            root.children.insert(0, Token(root.index, "you", "you", "PRP", "dobj"))
            return self.clause(root, self._pronoun("i"))
        if root.tag == "VB" and stop != "?" and not has_subject:
            return self._order(root)
        if not root.tag.startswith(("VB", "MD")):
            return self.phrase(root)
        if not has_subject and (asked := root.find("attr", "what who which")):
            asked.label = "nsubj"
        elif not has_subject:
            raise Unconvertible("no subject")
        return self.clause(root)

    def _order(self, root: Token) -> Term:
        inner = root.find("ccomp")
        if root.lemma == "let" and inner and inner.take("nsubj", "us 's we"):
            root.children.remove(inner)
            term = finished(root, self.clause(inner, self._pronoun("we")))
        else:
            term = self.clause(root, self._pronoun("you"))
        for part in term.children("op1", "op2", "op3") or [term]:
            part.add("mode", constant("imperative"))
        return term
