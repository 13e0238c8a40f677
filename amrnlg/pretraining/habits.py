"""Where annotators differ from the converter's one answer. Chance decides, so both are learnt."""

from collections.abc import Callable
from random import Random

from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term, constant, measure, node
from amrnlg.lexicon.frames import frame
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.pretraining.conversion.senses import is_human
from amrnlg.pretraining.conversion.values import UNITS

_ADVERBS = word_map("conversion.adverb_roles")
_MODALS = set(word_map("conversion.modals").values())
_OTHER_ROLES = {("quant", "some"): "mod", ("quant", "more"): "mod", ("mod", "such"): "degree"}
_OTHER_ROLES |= {("time", "again"): "mod", ("time", "just"): "mod"}
_WIDE_ROLES: tuple[str, ...] = ("condition", "concession", "time", "purpose", "mod")


def vary(root: Term, rng: Random) -> None:
    for term in list(root.breadth_first()):
        for habit, share in _HABITS:
            if not term.is_constant and rng.random() < share:
                habit(term)


def _other_role(term: Term) -> None:
    term.edges = [(_OTHER_ROLES.get((role, c.concept), role), c) for role, c in term.edges]


def _loose_adverb(term: Term) -> None:
    term.edges = [
        ("mod" if _ADVERBS.get(c.concept) == role and role != "location" else role, c)
        for role, c in term.edges
    ]


def _adverb_as_predicate(term: Term) -> None:
    """ "Completely" is `:ARG1-of complete-02`."""
    term.edges = [
        ("arg1-of" if role == "degree" and frame(c.concept) and not c.edges else role, c)
        for role, c in term.edges
    ]


def _owned_part(term: Term) -> None:
    term.edges = [("poss" if role == "part-of" else role, c) for role, c in term.edges]


def _cause_as_role(term: Term) -> None:
    for index, (role, child) in enumerate(term.edges):
        if (role, child.concept, [r for r, _ in child.edges]) == ("arg1-of", "cause-01", ["arg0"]):
            term.edges[index] = "cause", child.edges[0][1]


def _rate(term: Term) -> None:
    """ "Every day" is a rate of once in one day."""
    period = term.child("frequency")
    if not period or [c.concept for _, c in period.edges] not in (["every"], ["each"]):
        return
    if period.concept in UNITS:
        span = measure(constant("1"), "temporal", period.concept)
        period.concept, period.edges = "rate-entity-91", [("arg3", span)]


def _favourite(term: Term) -> None:
    """In "my favorite", the owner is the one who favors."""
    owner = term.child("poss")
    for edge in term.edges:
        if owner and edge[1].concept in ("favorite", "favor-01") and not edge[1].edges:
            term.edges = [e for e in term.edges if e not in (edge, ("poss", owner))]
            term.edges.append(("arg1-of", node("favor-01", arg0=owner)))
            return


def _example(term: Term) -> None:
    term.edges = [
        ("arg0-of", Term("exemplify-01")) if c.concept == "for-example" else (role, c)
        for role, c in term.edges
    ]


def _role_of_nobody(term: Term) -> None:
    """ "A friend" and "the king" are people in a role, though nothing says whose."""
    for words, name in (("relatives", "have-rel-role-91"), ("offices", "have-org-role-91")):
        is_known = term.concept in word_list(f"conversion.{words}") and term.concept != "head"
        if is_known and _is_noun_phrase(term) and not term.child("domain"):
            term.edges.append(("arg0-of", node(name, arg2=Term(term.concept))))
            term.concept = "person"


def _product(term: Term) -> None:
    """ "An answer" is the thing that is answered."""
    found = frame(term.concept)
    if found and "arg1" in found.roles and "plural" in term.features and not term.child("arg1"):
        arguments = [edge for edge in term.edges if edge[0] in found.roles]
        others = [edge for edge in term.edges if edge not in arguments]
        term.edges = [("arg1-of", Term(term.concept, arguments)), *others]
        term.concept = "thing"


def _unsaid_agent(term: Term) -> None:
    """In "she gave a speech", it is she who speaks."""
    agent = term.child("arg0")
    for role, child in term.edges if agent and is_human(agent) else ():
        found = frame(child.concept)
        is_free = found and "arg0" in found.roles and not child.child("arg0", "poss", "arg0-of")
        if agent and role == "arg1" and is_free and _is_noun_phrase(child):
            child.edges.append(("arg0", agent))


def _wide_adjunct(term: Term) -> None:
    """It goes up to the modal, or to the `and` of two clauses."""
    if term.concept in _MODALS:
        inner, roles = term.child("arg2") or term.child("arg1"), _WIDE_ROLES
    else:
        inner, roles = term.child("op1") if term.concept == "and" else None, _WIDE_ROLES[:3]
    if inner and any(role_of(role).is_core for role, _ in inner.edges) and frame(inner.concept):
        term.edges += [edge for edge in inner.edges if edge[0] in roles]
        inner.edges = [edge for edge in inner.edges if edge[0] not in roles]


def _is_noun_phrase(term: Term) -> bool:
    return "plural" in term.features or "definite" in term.features


_HABITS: tuple[tuple[Callable[[Term], None], float], ...] = (
    (_other_role, 0.6),
    (_loose_adverb, 0.15),
    (_adverb_as_predicate, 0.5),
    (_owned_part, 0.25),
    (_cause_as_role, 0.15),
    (_rate, 0.7),
    (_favourite, 0.8),
    (_example, 0.7),
    (_role_of_nobody, 0.5),
    (_unsaid_agent, 0.35),
    (_product, 0.12),
    (_wide_adjunct, 0.4),
)
