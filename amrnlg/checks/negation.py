"""Each negated term needs a negation of its own, and each negation a term."""

from collections.abc import Iterator

from amrnlg.checks.fault import NEGATION, Fault, fault_at
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import AUXILIARIES, NEGATORS, STOPS

_BOUNDARIES = STOPS | {",", "and", "but", "or"}
_NEGATIVE_WORDS = ("impossible", "unable")
_REACH = 12


def negation_faults(reading: Reading) -> Iterator[Fault]:
    negated = [term for term in reading.meaning.terms if kinds.is_negated(term)]
    scopes: dict[int, set[Term]] = {}
    optional = set()  # they say a concept, and may negate as well
    for position in range(len(reading.words)):
        word = reading.at(position)
        if position in reading.prefixed:
            scopes[position] = set(reading.prefixed[position])
        elif word in _NEGATIVE_WORDS and any(map(kinds.modal_event, reading.owners[position])):
            scopes[position] = set(reading.owners[position])
        elif word == "unless" and not reading.owners[position]:
            scopes[position] = {c for t in reading.meaning.terms for c in t.children("condition")}
        elif word in NEGATORS or (word, reading.at(position + 1)) == ("instead", "of"):
            scopes[position] = _scope(reading, position)
            is_answer = word == "no" and reading.at(position + 1) == ","
            if reading.owners[position] or is_answer or word in ("nor", "instead"):
                optional.add(position)
    withouts = sum(len(t.children("prep-without")) for t in reading.meaning.terms) if scopes else 0
    optional.update([p for p in scopes if reading.words[p] == "without"][: withouts * 9])
    matched: dict[int, Term] = {}

    def match(term: Term, tried: set[int]) -> bool:
        """An augmenting path, as in bipartite matching."""
        for position in sorted(scopes, key=lambda p: (p in optional, p in matched)):
            if position not in tried and _covers(reading, scopes[position], term):
                tried.add(position)
                if position not in matched or match(matched[position], tried):
                    matched[position] = term
                    return True
        return False

    if len(negated) > 30:  # too many to tell apart, so they are only counted
        matched = dict(zip(scopes, negated))
        negated = negated[len(matched) :]
        scopes = {position: set() for position in scopes}
    for term in negated:
        if not match(term, set()):
            yield fault_at(term, NEGATION, "unnegated", "{} is not negated")
    for position in sorted(scopes.keys() - matched.keys() - optional):
        word = reading.written(position)
        yield Fault(f"'{word}' negates what the graph does not", NEGATION, word, habit="negated")


def _covers(reading: Reading, scope: set[Term], term: Term) -> bool:
    """A term with no word of its own is negated through those below it."""
    if term in scope:
        return True
    spans = reading.mentions.get(term)
    is_wordless = not spans or term.kind == kinds.CONJUNCTION or term.word == "be"
    if len(spans or ()) > 8 and any(other.word == term.word for other in scope):
        return True
    below = [t for t in scope if reading.is_below(t, term) or any(t is c for _, c in term.edges)]
    return is_wordless and (bool(below) or not any(reading.mentions.get(c) for _, c in term.edges))


def _scope(reading: Reading, position: int) -> set[Term]:
    """The terms that the negation at `position` may belong to."""
    word, before = reading.words[position], reading.at(position - 1)
    modals = (
        {term for term in reading.owners[position - 1] if kinds.modal_event(term)}
        if before
        else set()
    )
    if modals and before in ("can", "could"):
        return modals
    scope = modals if before in ("may", "should", "need", "ought") else set()
    if reading.is_question:  # "can I not go"
        scope |= {t for t in reading.meaning.terms if kinds.modal_event(t)}
    is_inverted = reading.is_question and before in AUXILIARIES
    following: list[Term] = list(reading.owners[position])
    for later in range(position + 1, min(position + _REACH, len(reading.words))):
        owners = reading.owners[later]
        if reading.at(later) in _BOUNDARIES and not owners:
            break
        following += owners
        is_head = any(
            owner.kind in (kinds.EVENT, kinds.RELATION, kinds.CONJUNCTION) for owner in owners
        )
        if is_head and (word == "not" or later > position + 1 and not is_inverted):
            if any(owner.kind == kinds.EVENT for owner in owners) and not _is_light(reading, later):
                break
        elif word == "not" and owners and not is_inverted and not _goes_on(reading, later):
            break
    scope.update(following)
    if word != "not":  # "detects no smoke", "no hotels that allow dogs"
        for term in following:
            scope.update(child for role, child in term.edges if role.endswith("-of"))
            parent = reading.parent_of(term)
            while parent and parent not in scope:
                scope.add(parent)
                parent = reading.parent_of(parent) if parent.kind != kinds.EVENT else None
    elif not following and before in AUXILIARIES:  # "and the window wasn't"
        for earlier in range(position - 2, max(position - _REACH, -1), -1):
            if reading.at(earlier) in _BOUNDARIES:
                break
            scope.update(filter(None, map(reading.parent_of, reading.owners[earlier])))
    else:
        for term in following:  # "not 3 boxes", "not Anna", "not very big"
            while (parent := reading.parent_of(term)) and _is_inside(reading, term, parent):
                scope.add(term := parent)
    return scope


def _is_light(reading: Reading, position: int) -> bool:
    """Whether a word that matches some verb is here only an auxiliary."""
    return reading.words[position] in AUXILIARIES and reading.at(position + 1) != "to"


def _goes_on(reading: Reading, position: int) -> bool:
    """Whether this word only leads up to the one that is negated."""
    leading = (
        kinds.ADVERB,
        kinds.DETERMINER,
        kinds.NUMBER,
        kinds.BOUND,
        kinds.PRONOUN,
        kinds.UNKNOWN,
    )
    return any(term.kind in leading for term in reading.owners[position])


def _is_inside(reading: Reading, term: Term, parent: Term) -> bool:
    return parent.kind != kinds.EVENT and reading.role_of(term) != "domain"
