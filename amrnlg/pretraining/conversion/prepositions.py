"""The role that a preposition gives its object, where that is no argument of a frame."""

from amrnlg.graph.terms import Edge, Term, constant, measure, node
from amrnlg.lexicon.frames import INFINITIVE, split_sense
from amrnlg.lexicon.wordlists import word_list, word_map
from amrnlg.pretraining.conversion.senses import is_human
from amrnlg.pretraining.conversion.values import UNITS, Unconvertible, negated

RELATIONS = word_map("conversion.relation_roles")
_ROLES = word_map("conversion.preposition_roles")
_FRAMES = dict.fromkeys(["because of", "due to", "thanks to"], ("arg1-of", "cause-01", "arg0"))
_FRAMES |= dict.fromkeys(["instead of", "rather than"], ("arg1-of", "instead-of-91", "arg2"))
_FRAMES |= {"like": ("arg1-of", "resemble-01", "arg2"), "except": ("arg2-of", "except-01", "arg1")}
_FRAMES |= {"including": ("arg2-of", "include-01", "arg1")}
_FRAMES |= {"according to": ("arg1-of", "say-01", "arg0")}
_FRAMES |= {"per": ("arg1-of", "rate-entity-91", "arg2")}
# What "in", "on" and "at" mean before a noun that is no place.
_SETTINGS = dict.fromkeys(["language", *word_list("conversion.means")], "medium")
_SETTINGS |= dict.fromkeys(["way", "manner", "voice", "style"], "manner")
_TIMES = word_list("conversion.times") | {"date-entity", "temporal-quantity"}


def is_time(term: Term) -> bool:
    return term.concept in _TIMES


def related(word: str, term: Term) -> Term:
    """`between` takes the members of a list as its own."""
    if word == "between" and term.concept == "and":
        are_dates = all(part.concept == "date-entity" for _, part in term.edges)
        return Term("date-interval" if are_dates else word, term.edges)
    return node(word, op1=term)


def adjunct(word: str, term: Term, of_noun: bool = False) -> Edge:
    """`word` is a preposition, or in capitals a kind of clause."""
    if word.isupper():
        return "purpose" if word == INFINITIVE else "topic", term
    if word in _FRAMES:
        role, concept, inner = _FRAMES[word]
        return role, node(concept).add(inner, term)
    if is_time(term) and (edge := _temporal(word, term)):
        return edge
    if word == "at" and term.is_constant and term.concept in map(str, range(1, 13)):
        return "time", measure(constant(f"{term.concept}:00", quoted=True), "time")
    if word in _ROLES:
        return _ROLES[word], term
    if word in ("in", "on", "at"):
        return _SETTINGS.get(term.concept, "location"), term
    if word == "for":
        is_price = term.concept == "monetary-quantity"
        return "beneficiary" if is_human(term) else "cost" if is_price else "purpose", term
    if word in ("with", "without", "by") and (edge := _means(word, term, of_noun)):
        return edge
    if word in RELATIONS:
        return RELATIONS[word], related(word, term)
    raise Unconvertible(f"preposition {word}")


def _temporal(word: str, term: Term) -> Edge | None:
    is_span = term.concept == "temporal-quantity"
    if word in ("in", "on", "at"):
        return ("duration" if is_span else "time"), term
    if word == "for":
        return "duration" if is_span or term.concept in (*UNITS, "time") else "time", term
    if word in word_list("conversion.before_times"):
        return "time", related(word, term)
    return None


def _means(word: str, term: Term, of_noun: bool) -> Edge | None:
    is_event = bool(split_sense(term.concept)[1])
    if word == "by" and not (is_event or term.concept in word_list("conversion.vehicles")):
        return None
    if of_noun and word != "by" and not is_human(term):
        having = node("have-03", arg1=term)
        return "arg0-of", negated(having) if word == "without" else having
    role = "manner" if is_event else "accompanier" if is_human(term) else "instrument"
    return role, negated(term) if word == "without" else term
