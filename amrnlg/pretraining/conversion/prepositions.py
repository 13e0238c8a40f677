"""The role that a preposition gives its object."""

from amrnlg.graph.terms import Term
from amrnlg.lexicon.modifiers import RELATIONS
from amrnlg.lexicon.nouns import PRONOUN_FORMS, VEHICLES, is_person
from amrnlg.lexicon.verbs import preposition_for
from amrnlg.lexicon.wordlists import word_set
from amrnlg.pretraining.conversion.values import UNITS, Unconvertible, negated, node

TIMES = word_set("""afternoon autumn birthday breakfast childhood dawn day dinner end evening future
    holiday hour lunch midnight minute moment month morning night noon past present spring summer
    time today tomorrow tonight week weekend winter year yesterday""")
_MOTION = word_set("come go return fall")
_TRANSFER = word_set("""announce belong describe donate explain give hand introduce lend offer owe
    pass pay read report say sell send show speak talk teach tell write""")
_PLAIN = {"about": "topic", "despite": "concession", "because": "cause", "toward": "direction"}
_PLAIN |= {"towards": "direction", "through": "path", "than": "compared-to", "as": "prep-as"}
_PLAIN |= {"against": "prep-against", "from": "source", "of": "topic", "into": "destination"}
_TEMPORAL = word_set("after before during since till until")

Edge = tuple[str, Term]


def is_human(term: Term) -> bool:
    return is_person(term.concept) or (term.concept in PRONOUN_FORMS and term.concept != "it")


def is_time(term: Term) -> bool:
    return term.concept == "date-entity" or term.concept in TIMES


def argument_role(verb: str, preposition: str, taken: set[str]) -> str:
    """The numbered argument that this verb introduces so, if there is one."""
    if preposition == "to" and verb in _MOTION:
        return "arg4"
    for role in ("arg1", "arg2", "arg3", "arg4"):
        is_own = preposition_for(verb, role) != preposition_for("", role)
        is_receiver = role == "arg2" and verb in _TRANSFER
        if role not in taken and preposition_for(verb, role) == preposition:
            if is_own or is_receiver:
                return role
    return ""


def adjunct(preposition: str, term: Term, of_noun: bool) -> Edge:
    is_span = term.concept == UNITS["day"]
    if preposition in _TEMPORAL or (preposition in ("by", "around") and is_time(term)):
        return "time", node(preposition, op1=term)
    if preposition in ("in", "on", "at"):
        if is_span:
            return "time", node("after", op1=node("now"), quant=term)
        return "time" if is_time(term) else "location", term
    if preposition == "for":
        is_price = term.concept == UNITS["dollar"]
        role = "beneficiary" if is_human(term) else "cost" if is_price else "purpose"
        return "duration" if is_span or term.concept in UNITS else role, term
    if preposition == "to":
        return "destination", term
    if preposition == "with" and of_noun and not is_human(term):
        return "arg0-of", node("have-03", arg1=term)
    if preposition == "with":
        return "accompanier" if is_human(term) else "instrument", term
    if preposition == "without" and not term.is_constant:
        return "manner" if "-0" in term.concept else "instrument", negated(term)
    if preposition == "by" and (term.concept in VEHICLES or "-0" in term.concept):
        return "manner" if "-0" in term.concept else "instrument", term
    if preposition == "like":
        return "arg1-of", node("resemble-01", arg2=term)
    if preposition in _PLAIN:
        return _PLAIN[preposition], term
    if preposition in ("along", "across", "down", "up"):
        return "path", node(preposition, op1=term)
    if preposition.replace("-", " ") in RELATIONS and preposition not in ("per", "except"):
        return "location", node(preposition, op1=term)
    raise Unconvertible(preposition)
