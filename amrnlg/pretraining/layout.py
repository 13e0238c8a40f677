"""A converted graph as people write one: some relations as frames, and branches in any order."""

import random

from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term, constant
from amrnlg.graph.tree import Node

_ATTRIBUTES = ("tense", "plural", "definite")
_ANNOTATED_SHARE, _ATTRIBUTE_SHARE = 0.12, 0.7
_REIFIED_SHARE, _CLAUSE_REIFIED_SHARE, _CAUSE_FIRST_SHARE = 0.02, 0.25, 0.5
_CLAUSAL = ("condition", "concession")
_REIFICATIONS = {
    role: f"have-{role}-91"
    for role in (*_CLAUSAL, "extent", "frequency", "instrument", "manner", "purpose", "quant")
}
_REIFICATIONS |= {"location": "be-located-at-91", "time": "be-temporally-at-91"}
_REIFICATIONS |= {"source": "be-from-91", "destination": "be-destined-for-91"}


def written(root: Term, rng: random.Random) -> Node:
    """A few graphs keep their :tense, :plural and :definite."""
    is_annotated = rng.random() < _ANNOTATED_SHARE
    root = _refocused(root, rng)
    for term in list(root.breadth_first()):
        term.edges = [
            ("arg1-of", Term(_REIFICATIONS[role], [("arg2", child)]))
            if role in _REIFICATIONS and rng.random() < _REIFIED_SHARE
            else (role, child)
            for role, child in term.edges
        ]
        for name in _ATTRIBUTES if is_annotated and not term.is_constant else ():
            if name in term.features and rng.random() < _ATTRIBUTE_SHARE:
                term.add(name, constant(term.features[name]))
        ranks = {role: _rank(role, rng) for role, _ in term.edges}
        term.edges.sort(key=lambda edge: ranks[edge[0]])
    return root.to_tree()


def _refocused(root: Term, rng: random.Random) -> Term:
    """The relation between two clauses may be the root, or hang below the first."""
    first, second = root.child("arg1"), root.child("arg2")
    if root.concept == "contrast-01" and len(root.edges) == 2 and first and second:
        if rng.random() < _CLAUSE_REIFIED_SHARE and not first.is_constant:
            return first.add("concession-of", second)
    for edge in root.edges:
        role, child = edge
        if role in _CLAUSAL and rng.random() < _CLAUSE_REIFIED_SHARE:
            root.edges.remove(edge)
            return Term(_REIFICATIONS[role], [("arg1", root), ("arg2", child)])
        if (role, child.concept) == ("arg1-of", "cause-01") and rng.random() < _CAUSE_FIRST_SHARE:
            root.edges.remove(edge)
            return child.add("arg1", root)
    return root


def _rank(name: str, rng: random.Random) -> tuple[float, str]:
    """Numbered roles come first and in order. A code may come anywhere."""
    role = role_of(name)
    if role.is_core or role.is_operand or name in ("name", "quant", "value"):
        return 0, name
    return rng.random() - (0.5 if role.is_code else 0.15 if name == "domain" else 0), name
