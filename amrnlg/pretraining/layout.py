"""A converted graph as people write one: its branches in no telling order."""

import random

from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.graph.tree import Node

_ATTRIBUTES = ("tense", "plural", "definite")
_ANNOTATED_SHARE, _ATTRIBUTE_SHARE = 0.1, 0.6


def written(root: Term, rng: random.Random) -> Node:
    """A few graphs keep their :tense, :plural and :definite."""
    is_annotated = rng.random() < _ANNOTATED_SHARE
    for term in list(root.breadth_first()):
        for name in _ATTRIBUTES if is_annotated and not term.is_constant else ():
            if name in term.features and rng.random() < _ATTRIBUTE_SHARE:
                term.edges.append((name, Term(term.features[name], is_constant=True)))
        ranks = {role: _rank(role, rng) for role, _ in term.edges}
        term.edges.sort(key=lambda edge: ranks[edge[0]])
    return root.to_tree()


def _rank(name: str, rng: random.Random) -> tuple[float, str]:
    """Numbered roles come first and in order. A code may come anywhere."""
    role = role_of(name)
    if role.is_core or role.is_operand or name in ("name", "quant", "value"):
        return 0, name
    return rng.random() - (0.5 if role.is_code else 0.15 if name == "domain" else 0), name
