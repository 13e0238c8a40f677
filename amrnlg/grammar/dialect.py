"""Rewriting the paper's dialect as standard AMR would have it."""

from collections import Counter

from amrnlg.grammar import kinds
from amrnlg.graph.terms import Term


def rewrite_dialect(term: Term, uses: Counter[Term]) -> None:
    for subject in term.children("domain"):
        if subject.concept == "entity" and not subject.edges and not subject.features:
            term.edges.remove(("domain", subject))
            term.features["phrase"] = "+"  # that is all it says
        elif term.concept == "unknown" and term.kind == kinds.UNKNOWN and len(term.edges) == 1:
            if subject.kind == kinds.NOUN and uses[subject] == 1 and not term.features:
                subject.edges.append(("mod", kinds.word("what", kinds.UNKNOWN)))
                term.become(subject)
                return
    if term.kind == kinds.RELATION and not term.child("op1") and (name := term.pop("name")):
        term.edges.append(("op1", kinds.word("entity", kinds.NOUN, ("name", name))))
    if term.concept == "event" and term.kind == kinds.EVENT:
        term.word, term.concept = "go", "go"
    for index, (_, child) in enumerate(term.edges):
        if child.edges:
            _raise_preposition(term, index, uses)
            _drop_repeated_head(term, index, uses)


def _raise_preposition(term: Term, index: int, uses: Counter[Term]) -> None:
    """The dialect hangs a preposition below its object."""
    role, child = term.edges[index]
    is_side = child.word in ("left", "right")
    is_object = is_side or child.kind in (kinds.NOUN, kinds.PRONOUN, kinds.NUMBER)
    below = child.child("op1") if is_object else None
    if below and below.kind in (kinds.RELATION, kinds.ADVERB) and not below.child("op1"):
        if uses[below] == 1:
            child.pop("op1")
            child.kind = kinds.NOUN if is_side else child.kind
            below.kind, below.edges = kinds.RELATION, [*below.edges, ("op1", child)]
            term.edges[index] = role, below
            uses[below] += 1  # so that it is not turned round again


def _drop_repeated_head(term: Term, index: int, uses: Counter[Term]) -> None:
    """The dialect repeats the head of a relative clause as its subject."""
    role, child = term.edges[index]
    if term.kind != kinds.NOUN or role not in ("arg1", "arg1-of") or child.kind != kinds.EVENT:
        return
    agent = child.child("arg0")
    is_repeat = agent and agent.concept in ("obj", "entity", term.concept) and not agent.edges
    if is_repeat and uses[child] == 1 and (role == "arg1" or child.child("arg1")):
        child.pop("arg0")
        term.edges[index] = "arg0-of", child
