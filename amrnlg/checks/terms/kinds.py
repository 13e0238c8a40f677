"""The kinds of term, and the questions that both the grammar and the check ask of one."""

from amrnlg.checks.terms.verbs import is_intransitive
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term

NAME, NUMBER, PRONOUN, NOUN = "name", "number", "pronoun", "noun"
EVENT, ADJECTIVE, ADVERB, DETERMINER = "event", "adjective", "adverb", "determiner"
RELATION = "relation"  # a preposition, with its object under :op1
BOUND = "bound"  # more-than, about
QUANTITY = "quantity"  # a date, an amount or another typed value
CONJUNCTION, UNKNOWN = "conjunction", "unknown"
VALUES = (NAME, NUMBER)

# Each modal, with the roles that its event may have.
MODALS = {
    "possible-01": ("arg1", "domain"),
    "possible": ("domain", "arg1"),
    "obligate-01": ("arg2", "arg1"),
    "permit-01": ("arg1",),
    "recommend-01": ("arg1",),
}
QUESTION_WORDS = {
    **dict.fromkeys(["location", "destination", "direction"], "where"),
    **dict.fromkeys(["cause", "purpose"], "why"),
    **dict.fromkeys(["manner", "instrument"], "how"),
    **{"time": "when", "duration": "how long", "frequency": "how often", "extent": "how far"},
    **{"degree": "how much", "quant": "how much", "age": "how old"},
}
# Concepts that stand for "some thing" or "some action".
PLACEHOLDERS = frozenset(["entity", "obj", "UNK", "event", "be", "amr-empty", "amr-unintelligible"])


def is_negated(term: Term) -> bool:
    return term.features.get("polarity") == "-"


def asks(term: Term) -> bool:
    """Whether it makes its sentence a question."""
    is_choice = term.concept in ("amr-choice", "umr-choice")
    return is_choice or term.kind == UNKNOWN or term.features.get("mode") == "interrogative"


def operands(term: Term) -> list[Term]:
    """In the order of their numbers."""
    edges = [edge for edge in term.edges if role_of(edge[0]).is_operand]
    return [child for _, child in sorted(edges, key=lambda edge: (len(edge[0]), edge[0]))]


def modal_event(term: Term) -> Term | None:
    """The event of which `term` says "can", "must", "may" or "should"."""
    if term.concept in MODALS and not term.child("arg0"):
        for role in MODALS[term.concept]:
            if (event := term.child(role)) and event is not term and is_clause(event):
                return event
    return None


def is_clause(term: Term, depth: int = 0) -> bool:
    if term.kind == CONJUNCTION:
        return not term.word or (depth < 4 and any(is_clause(t, depth + 1) for t in operands(term)))
    return term.kind == EVENT or (term.kind != UNKNOWN and bool(term.child("domain")))


def subject_role(term: Term, roles: set[str]) -> tuple[str, bool]:
    """Of a clause that has these roles: the subject's role, and whether the verb is passive."""
    if term.kind != EVENT or "arg0" in roles or ("domain" in roles and "arg1" not in roles):
        return next((role for role in ("domain", "arg0", "arg1") if role in roles), "domain"), False
    if "arg1" in roles:
        return "arg1", term.word != "be" and not is_intransitive(term.word)
    return "arg0", False


def is_asked(term: Term, depth: int = 0) -> bool:
    """Whether a phrase is, or directly holds, an amr-unknown: "which bus", "under what"."""
    roles = ("mod", "quant", "poss", "degree", "op1", "value", "ord")
    if term.kind in (UNKNOWN, EVENT, CONJUNCTION) or depth > 2:
        return term.kind == UNKNOWN
    return any(is_asked(child, depth + 1) for child in term.children(*roles))


def time_preposition(date: Term) -> str:
    if date.child("weekday", "day"):
        return "on"
    period = date.child("dayperiod")
    is_moment = date.child("time") or (period and period.word == "night")
    return "at" if is_moment and not date.child("month", "year") else "in"
