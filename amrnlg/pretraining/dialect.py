"""A converted graph in the paper's dialect: no senses, and a preposition below its object."""

from amrnlg.abstraction.items import split_sense
from amrnlg.grammar.kinds import MODALS
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.modifiers import RELATIONS
from amrnlg.pretraining.conversion.values import constant, node

_PLACE_FRAME = "be-located-at-91"


def to_dialect(root: Term, is_fragment: bool) -> bool:
    """In place. False if the graph has a frame that the dialect has no way to write."""
    terms = list(root.breadth_first())
    concepts = {term.concept for term in terms} - {_PLACE_FRAME}
    if any(c.endswith("-91") or c in (*MODALS, "cause-01", "contrast-01") for c in concepts):
        return False
    for term in terms:
        term.features = {"preposition": term.features.get("preposition", "")}
        if term.concept == _PLACE_FRAME:
            term.concept = "be"
            term.rename({"arg1": "arg0", "arg2": "location"})
        if term.concept.endswith("-02") and "-" not in term.concept[:-3]:
            term.rename({"arg1": "domain"})
        if not term.is_constant:
            term.concept = split_sense(term.concept)[0]
    for term in terms:
        term.edges = [_edge(role, child) for role, child in term.edges]
    if is_fragment:
        root.edges.append(("domain", node("entity")))
    return True


def _edge(role: str, child: Term) -> tuple[str, Term]:
    preposition, below = child.features.get("preposition"), child.child("op1")
    if role == "polarity" and child.concept == "amr-unknown":
        return "mode", constant("interrogative")
    if role == "arg1-of" and not child.edges:
        return "mod", child
    if role == "domain" and child.child("name"):
        child.concept = "entity"
    elif child.concept.replace("-", " ") in RELATIONS and below and not below.is_constant:
        if role_of(role).is_spatial and not below.child("op1"):
            below.edges.append(("op1", node(child.concept)))
            return role, below
    elif preposition and role_of(role).is_spatial and not (below or child.is_constant):
        child.edges.append(("op1", node(preposition)))
    return role, child
