"""The kinds of term, and the questions that many rules ask of one."""

from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.wordlists import word_list

NAME, NUMBER, PRONOUN, NOUN = "name", "number", "pronoun", "noun"
EVENT, ADJECTIVE, ADVERB, DETERMINER = "event", "adjective", "adverb", "determiner"
RELATION = "relation"  # a preposition, with its object under :op1
BOUND = "bound"  # more-than, about
QUANTITY = "quantity"  # a date, an amount or another typed value
CONJUNCTION, UNKNOWN = "conjunction", "unknown"
VALUES = (NAME, NUMBER)

SPEECH, LINKING = word_list("grammar.speech"), word_list("grammar.linking")
WEATHER = word_list("grammar.weather")

# The role of a relative clause that has its head among its own edges.
RELATIVE = "relative-of"
QUESTION_WORDS = {
    **dict.fromkeys(["location", "destination", "direction"], "where"),
    **dict.fromkeys(["cause", "purpose"], "why"),
    **dict.fromkeys(["manner", "instrument", "mod"], "how"),
    **{"time": "when", "duration": "how long", "frequency": "how often", "extent": "how far"},
    **{"degree": "how much", "quant": "how much", "age": "how old"},
}


def word(text: str, kind: str, *edges: tuple[str, Term]) -> Term:
    """A term that the graph implies."""
    return Term(text, list(edges), word=text, kind=kind)


def is_negated(term: Term) -> bool:
    return term.features.get("polarity") == "-"


def take_negation(term: Term) -> bool:
    """Whether it was negated. The caller now says that."""
    return term.features.pop("polarity", "") == "-"


def is_order(term: Term) -> bool:
    return term.features.get("mode") == "imperative"


def is_state(clause: Term) -> bool:
    return clause.kind not in (EVENT, CONJUNCTION) or clause.word == "be"


def is_person(term: Term) -> bool:
    return "person" in term.features or nouns.is_person(term.word)


def is_bare(term: Term) -> bool:
    """A single word."""
    return not term.edges and not is_negated(term)


def is_greeting(term: Term) -> bool:
    """Or another noun phrase that is said alone, with no article: "good idea"."""
    words = [child.word for _, child in term.edges]
    return term.kind == NOUN and words in (["good"], ["happy"], ["nice"], ["great"], ["merry"])


def asks(term: Term) -> bool:
    """Whether it makes its sentence a question."""
    is_choice = term.concept in ("amr-choice", "umr-choice")
    return is_choice or term.kind == UNKNOWN or term.features.get("mode") == "interrogative"


def is_asked(term: Term, depth: int = 0) -> bool:
    """Whether a phrase is, or directly holds, an amr-unknown: "which bus", "under what"."""
    roles = ("mod", "quant", "poss", "degree", "op1", "value", "ord", "unit")
    if term.kind in (UNKNOWN, EVENT, CONJUNCTION) or depth > 2:
        return term.kind == UNKNOWN
    return any(is_asked(child, depth + 1) for child in term.children(*roles))


def operands(term: Term) -> list[Term]:
    """In the order of their numbers."""
    edges = [edge for edge in term.edges if role_of(edge[0]).is_operand]
    if not edges:
        return []
    return [child for _, child in sorted(edges, key=lambda edge: (len(edge[0]), edge[0]))]


def core_roles(term: Term) -> list[str]:
    return sorted(role for role, _ in term.edges if role_of(role).is_core)


def core_arguments(term: Term) -> list[Term]:
    return [child for role, child in term.edges if role_of(role).is_core]


def is_long(term: Term) -> bool:
    """A clause, or a phrase with one as its object or member."""
    return any(map(is_clause, [term, *operands(term)]))


def is_clause(term: Term, depth: int = 0) -> bool:
    if term.kind == CONJUNCTION:
        return not term.word or (depth < 4 and any(is_clause(t, depth + 1) for t in operands(term)))
    is_stated = "subject" in term.features or "modals" in term.features
    return term.kind == EVENT or is_stated or bool(term.child("domain"))


def is_light(term: Term, depth: int = 0) -> bool:
    """Whether nothing follows its head, so that it can stand before another noun."""
    return (
        depth < 3
        and term.kind not in (EVENT, CONJUNCTION, RELATION, ADVERB)
        and not is_negated(term)
        and all(
            role in ("mod", "name", "poss", "degree", "ord", "value") and is_light(child, depth + 1)
            for role, child in term.edges
        )
    )
