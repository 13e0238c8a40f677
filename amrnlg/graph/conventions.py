"""What UMR, Dialogue-AMR and parsers write, as standard AMR with :tense, :plural and :definite."""

import re
from functools import lru_cache

from amrnlg.graph.roles import ROLES, role_of
from amrnlg.graph.terms import Term, link
from amrnlg.graph.tree import Constant, Node

_ODD_SENSE = re.compile(r"(?<=[a-z])-(?:yy|xx|zz|YY|XX|ZZ)$")
_UMR_CONCEPT = re.compile(r"^umr-(?=unknown$|choice$|empty$|unintelligible$)")
_LABEL = re.compile(r"(?<=[a-z])-(?:SA|dm)$")
_ALIASES = {"ref-number": "refer-number", "ref-person": "refer-person", "modstr": "modal-strength"}
_UMR_ROLES = frozenset([*_ALIASES, *_ALIASES.values(), "refer-definiteness"])
_PRONOUNS = {"1st": ("i", "we"), "2nd": ("you", "you")}
_MODES = {"command-SA": "imperative", "request-SA": "imperative", "question-SA": "interrogative"}
_TENSES = {"before": "past", "after": "future"}


def is_flag(role: str, text: str) -> bool:
    """A + or - that is neither a polarity nor an attribute that we know."""
    is_value = role_of(role).is_core or role in ("name", "value", "choice")
    return text in ("+", "-") and not (role_of(role).is_code or is_value)


def standardise(graph: Node) -> Node:
    """The graph itself, if it has nothing to change."""
    if not any(map(_is_foreign, graph.nodes())):
        return graph
    root = link(graph)
    while root.concept.endswith("-SA") and (content := _content_of_act(root)):
        root = content
    for term in root.breadth_first():
        if not term.is_constant:
            term.concept = _standard_concept(term.concept)
            _from_umr(term)
            _drop_flags(term)
    return root.to_tree()


def without_roles(graph: Node, roles: frozenset[str]) -> Node:
    """Less the constants under these roles."""
    edges = [
        (role, without_roles(target, roles) if isinstance(target, Node) else target)
        for role, target in graph.edges
        if role not in roles or not isinstance(target, Constant)
    ]
    return Node(graph.concept, tuple(edges), graph.variable)


def _is_foreign(node: Node) -> bool:
    negations = 0
    for role, target in node.edges:
        if role in _UMR_ROLES:
            return True
        if isinstance(target, Constant):
            negations += role == "polarity" and target.text == "-"
            if negations > 1 or is_flag(role, target.text):
                return True
        elif role in ROLES and ROLES[role].is_attribute:
            return True
    return _standard_concept(node.concept) != node.concept


@lru_cache(maxsize=1 << 14)
def _standard_concept(concept: str) -> str:
    return _UMR_CONCEPT.sub("amr-", _LABEL.sub("", _ODD_SENSE.sub("-00", concept)))


def _content_of_act(act: Term) -> Term | None:
    """A speech act's content. In an order, the addressee is "you"."""
    content, addressee = act.child("arg1"), act.child("arg2")
    if content is None or content.is_constant or content is act or content.concept[-3:] == "-SA":
        return None
    if (mode := _MODES.get(act.concept)) and not content.child("mode"):
        content.edges.append(("mode", Term(mode, is_constant=True)))
    if mode == "imperative" and addressee and not addressee.edges:
        addressee.concept = "you"
    content.edges += [edge for edge in act.edges if edge[0] not in ("arg0", "arg1", "arg2")]
    for time in content.children("time"):
        if time.concept in _TENSES and [child.concept for _, child in time.edges] == ["now"]:
            content.edges.remove(("time", time))
            if mode != "imperative":
                content.edges.append(("tense", Term(_TENSES[time.concept], is_constant=True)))
    return content


def _from_umr(term: Term) -> None:
    def value(role: str) -> str:
        return found.concept.lower() if (found := term.pop(role)) else ""

    def add(role: str, text: str) -> None:
        term.edges.append((role, Term(text, is_constant=True)))

    term.rename(_ALIASES)
    person, number, strength = value("refer-person"), value("refer-number"), value("modal-strength")
    is_plural = number not in ("", "singular")
    if person and term.concept in ("person", "thing") and not term.child("name"):
        third = ("it" if term.concept == "thing" else "they", "they")
        term.concept = _PRONOUNS.get(person[:3], third)[is_plural]
    elif number:
        add("plural", "+" if is_plural else "-")
    if definiteness := value("refer-definiteness"):
        add("definite", "+" if definiteness == "definite" else "-")
    if re.search("neg(ative)?$", strength):
        add("polarity", "-")
    if strength.startswith(("partial", "prt", "neut")):
        term.edges.append(("mod", Term("probably" if strength[0] == "p" else "perhaps")))


def _drop_flags(term: Term) -> None:
    edges, is_negated = [], False
    for role, child in term.edges:
        if role_of(role).is_attribute:
            child = Term(child.concept, is_constant=True)
        if child.is_constant and role == "polarity" and child.concept == "-":
            if is_negated:  # an aligner writes it once for each word
                continue
            is_negated = True
        if not (child.is_constant and is_flag(role, child.concept)):
            edges.append((role, child))
    term.edges = edges
