"""Each negated term needs a negation of its own, and each negation a term."""

from collections.abc import Iterator

from amrnlg.checks.fault import NEGATION, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, FRAME, LIST, Term
from amrnlg.lexicon.synonyms import negates
from amrnlg.lexicon.wordlists import word_list

_DENIED_REACH = 5  # words
_MOST_MATCHED = 30  # more are only counted
# From a negation to the end of what it may bear on. A question has its subject in between.
_AFTER_NOT = '[RBHOMT?ADQWP"]*(?:[vsdneug]|[NG?]+|[IUY])?'
_AFTER_OTHERS = "[^.,CSvsdneug]*[vsdneug]?"


def negation_faults(sentence: Sentence) -> Iterator[Fault]:
    negated = [term for term in sentence.terms if term.is_negated]
    places = [p for p in range(len(sentence.words)) if _is_negation(sentence, p)]
    if not (negated or places):
        return
    needed = [place for place in places if not _may_be_idle(sentence, place)]
    if len(negated) > _MOST_MATCHED:
        matched = dict(zip(places, negated))
    else:
        ordered = sorted(places, key=lambda place: place not in needed)
        matched = _match(sentence, negated, {place: _scope(sentence, place) for place in ordered})
    for term in negated:
        if term not in matched.values() and not _shares_negation(sentence, term, matched):
            yield fault_at(term, NEGATION, "unnegated", "{} is not negated")
    for place in needed:
        if place not in matched:
            word = sentence.written(place)
            message = f"'{word}' negates what the graph does not"
            yield Fault(message, NEGATION, word, habit="negated")


def _match(
    sentence: Sentence, negated: list[Term], scopes: dict[int, set[Term]]
) -> dict[int, Term]:
    """As many as can be, by augmenting paths."""
    matched: dict[int, Term] = {}

    def match(term: Term, tried: set[int]) -> bool:
        for place in sorted(scopes, key=matched.__contains__):
            if place not in tried and _covers(sentence, scopes[place], term):
                tried.add(place)
                if place not in matched or match(matched[place], tried):
                    matched[place] = term
                    return True
        return False

    for term in negated:
        match(term, set())
    return matched


def _shares_negation(sentence: Sentence, term: Term, matched: dict[int, Term]) -> bool:
    """ "Does not eat or drink"."""
    is_member = term.parent is not None and term.parent.kind == LIST and "or" in sentence.words
    return is_member and any(other.parent is term.parent for other in matched.values())


def _is_prefixed(sentence: Sentence, place: int) -> bool:
    word = sentence.plain[place]
    return any(word != term.word and negates(word, term.word) for term in sentence.owners[place])


def _is_negation(sentence: Sentence, place: int) -> bool:
    word = sentence.plain[place]
    if word in word_list("closed.negators") or (word == "unless" and not sentence.owners[place]):
        return True
    if word in ("instead", "rather"):
        return sentence.at(place + 1) in ("of", "than")
    return len(word) > 3 and _is_prefixed(sentence, place)


def _may_be_idle(sentence: Sentence, place: int) -> bool:
    """Whether it may say something other than a negated term."""
    word, before, after = (sentence.at(place + step) for step in (0, -1, 1))
    if word in ("nor", "instead", "rather") or (word, after) == ("no", ","):
        return True
    if word == "without" and any(term.get("prep-without") for term in sentence.terms):
        return True
    following = sentence.terms_in(place, _DENIED_REACH)
    if any(
        t.word in word_list("check.denying") and any(map(t.holds, following))
        for t in sentence.terms
    ):
        return True
    if word == "not":
        is_tag = sentence.is_question and sentence.before(place, ",[BHOM]")  # "good, isn't it?"
        is_split = any(t.word in ("nothing", "no one") for t in sentence.terms) and any(
            later.startswith("any") for later in sentence.words[place:]
        )
        if is_tag or is_split or before == "or" or (after == "only" and "but" in sentence.words):
            return True
    owners = [] if _is_prefixed(sentence, place) else sentence.owners[place]
    return any(term.word not in word_list("check.negated") for term in owners)


def _covers(sentence: Sentence, scope: set[Term], term: Term) -> bool:
    """A term with no place of its own is negated through its neighbours."""
    if term in scope:
        return True
    if sentence.mentions[term] and term.kind not in (LIST, FRAME) and term not in sentence.unsure:
        return term.word == "be" and any(map(term.holds, scope))
    near = [link.dependent for link in term.links]
    is_unsaid = not any(map(sentence.heads, [term, *near]))
    return is_unsaid or any(term.holds(t) or t in near or t.word == term.word for t in scope)


def _scope(sentence: Sentence, place: int) -> set[Term]:
    """The terms that the negation there may belong to."""
    word, before = sentence.words[place], sentence.at(place - 1)
    scope = set(sentence.owners[place])
    modals = {term for term in sentence.terms if term.word == "possible"}
    if word == "unless":
        return {found for term in sentence.terms if (found := term.get("condition"))}
    if _is_prefixed(sentence, place):
        return scope | (modals if "bl" in word else set())  # "invisible"
    # "Must not" and "might not" negate the verb, "cannot" the modal, and "should not" either.
    if word in ("not", "never") and before not in ("must", "might"):
        scope.update(sentence.terms_in(place - 1, len(sentence.before(place, "[MBHOvs]"))))
        if before in ("can", "could", "need") and scope:
            return scope
    is_plain = word == "not" and not sentence.before(place, "[^NIYR][BHOM]")
    reach = sentence.after(place, _AFTER_NOT if is_plain else _AFTER_OTHERS)
    following = sentence.terms_in(place + 1, len(reach))
    if not following and not sentence.before(place, "[.]"):  # "and the window was not"
        following = next(filter(None, reversed(sentence.owners[:place])), [])
        scope.update(use.head for term in following for use in term.uses)
    scope.update(following, modals if sentence.is_question or word != "not" else ())
    for term in [*following, *sentence.owners[place]]:
        scope.update(_governors(term, word != "not"))
        if term.word in word_list("check.raising"):
            scope.update(link.dependent for link in term.links if link.dependent.is_clause)
    return scope


def _governors(term: Term, up_to_verb: bool) -> Iterator[Term]:
    """ "Not very big" negates `big`, and "detects no smoke" `detect`."""
    if up_to_verb:
        yield from (use.head for use in term.uses)
    while (parent := term.parent) and (up_to_verb or parent.kind != EVENT and term.kind != EVENT):
        if term.role == "domain" and not up_to_verb:
            return
        yield parent
        if parent.kind == EVENT:
            return
        term = parent
