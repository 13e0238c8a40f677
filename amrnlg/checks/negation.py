"""Each negated term needs a negation of its own, and each negation a term."""

import re
from collections.abc import Iterator

from amrnlg.checks.fault import NEGATION, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, FRAME, LIST, Term
from amrnlg.lexicon.wordlists import word_list

_MOST_MATCHED = 30  # more are only counted
# From a negation to the end of what it may bear on. A question has its subject in between.
_AFTER_NOT = re.compile(r"[RBHOMT?ADQWP\"]*(?:[vsdneug]|[NG?]+|[IUY])?")
_AFTER_QUESTION = re.compile(r"[^.,CSvsdneug]*[vsdneug]?")


def negation_faults(sentence: Sentence) -> Iterator[Fault]:
    negated = [term for term in sentence.terms if term.is_negated]
    places = [p for p in range(len(sentence.words)) if _is_negation(sentence, p)]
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
            yield Fault(
                f"'{word}' negates what the graph does not", NEGATION, word, habit="negated"
            )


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


def _is_negation(sentence: Sentence, place: int) -> bool:
    word = sentence.at(place)
    if word in ("unless", "impossible", "unable"):
        return all(term.word != word for term in sentence.owners[place])
    is_phrase = (word, sentence.at(place + 1)) in (("instead", "of"), ("rather", "than"))
    return word in word_list("closed.negators") or place in sentence.negating or is_phrase


def _may_be_idle(sentence: Sentence, place: int) -> bool:
    """Whether it may say something other than a negated term."""
    word, after, owners = sentence.words[place], sentence.at(place + 1), sentence.owners[place]
    if word in ("nor", "instead", "rather") or (word, after) == ("no", ","):
        return True
    is_tag = sentence.is_question and sentence.before(place, ",[BHOM]")  # "good, isn't it?"
    if word == "not" and (
        sentence.at(place - 1) == "or" or (after == "only" and "but" in sentence.words) or is_tag
    ):
        return True
    if word == "without":
        return (
            bool(owners)
            and owners[0].word == word
            or any(t.get("prep-without") for t in sentence.terms)
        )
    if word == "not" and any(term.word in ("nothing", "no one") for term in sentence.terms):
        return any(word.startswith("any") for word in sentence.words[place:])
    is_own = place not in sentence.negating and word not in ("impossible", "unable")
    return is_own and any(t.word not in ("ever", "any", "anything", "anyone") for t in owners)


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
    word, before, tags = sentence.words[place], sentence.at(place - 1), sentence.tags
    scope = set(sentence.owners[place])
    if word == "unless":
        return {found for term in sentence.terms if (found := term.get("condition"))}
    if place in sentence.negating or word in ("impossible", "unable"):
        return scope | {t for t in sentence.terms if t.word == "possible" and "bl" in word}
    if word in ("not", "never") and before not in ("must", "might", "to"):
        scope.update(sentence.owners[place - 1] if before and tags[place - 1] in "MBHOvs" else ())
        if before in ("can", "could") and scope:
            return scope
    is_inverted = tags[place - 1 : place] in tuple("BHOM") and tags[
        place - 2 : place - 1
    ] not in tuple("NIYR")
    pattern = _AFTER_NOT if word == "not" and not is_inverted else _AFTER_QUESTION
    end = pattern.match(tags, place + 1).end()  # type: ignore[union-attr]
    following = [term for owners in sentence.owners[place + 1 : end] for term in owners]
    if not following and tags[place - 1 : place] != ".":  # "and the window was not"
        following = next((owners for owners in sentence.owners[:place][::-1] if owners), [])
        scope.update(use.head for term in following for use in term.uses)
    scope.update(following)
    if sentence.is_question or word != "not":
        scope.update(term for term in sentence.terms if term.word == "possible")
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
