"""Whether each modifier, owner, preposition and connective is said of the right thing."""

import re
from collections.abc import Callable, Iterator

from amrnlg.checks.fault import COUNT, ROLE, Fault, fault_on
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import (
    EVENT,
    FRAME,
    LIST,
    NAME,
    PRONOUN,
    RELATION,
    UNKNOWN,
    WORD,
    Link,
    Term,
)
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_list, word_table


def attachment_faults(sentence: Sentence) -> Iterator[Fault]:
    for head in sentence.terms:
        for link in head.links:
            rule = _rule_for(link)
            if rule and link.dependent not in sentence.unsure and rule(sentence, link):
                yield fault_on(link, COUNT if link.role == "quant" else ROLE)


def _rule_for(link: Link) -> Callable[[Sentence, Link], bool] | None:
    if link.role in word_table("check.connectives"):
        return _has_wrong_connective
    if link.head.kind == RELATION:
        return _is_not_object if link.role == "op1" else None
    if link.role == "domain" or (link.role == "arg1" and link.head.kind == EVENT):
        return _describes_another
    return {"poss": _owns_another}.get(link.role) or (
        _modifies_another if link.role in ("mod", "quant", "ord") else None
    )


def _is_by_rival(sentence: Sentence, noun: Term, modifier: Term, run: list[Term]) -> bool:
    """Whether these words after a modifier have another noun, and not its own."""
    if any(term.word == noun.word and term in sentence.unsure for term in run):
        return False
    is_named = not sentence.mentions[noun] or noun.kind in (FRAME, LIST)
    own = [t for t in run if t is noun or (noun.holds(t) and (is_named or t.role == "name"))]
    if any(not modifier.holds(term) for term in own) or not sentence.heads(noun):
        return False
    return any(
        term.kind in (WORD, NAME)
        and not (noun.holds(term) or modifier.holds(term) or term in sentence.unsure)
        and term.role not in ("mod", "degree", "time", "manner", "frequency", "direction")
        and not term.get("domain")
        for term in run
    )


def _modifies_another(sentence: Sentence, link: Link) -> bool:
    modifier, noun = link.dependent, link.head
    if modifier.is_shared or modifier.word in word_list("check.floating") or noun.kind == EVENT:
        return False
    if not (places := sentence.sure_heads(modifier)) or noun in sentence.unsure:
        return False

    def is_wrong(place: int) -> bool:
        before = sentence.owners[place - 1] if place else []
        if sentence.tags[place + 1 : place + 2] == "G" and "ADJ" in word_classes(modifier.word):
            return True  # "the old's seal"
        if any(
            noun.holds(term) and not modifier.holds(term) for term in before if term.role != "mod"
        ):
            return False  # "room 3", "$4"
        return _is_by_rival(sentence, noun, modifier, sentence.noun_run(place + 1))

    return all(map(is_wrong, places[-1:] if modifier.children else places))


def _owns_another(sentence: Sentence, link: Link) -> bool:
    """ "Our van" for their van, or "the van's driver" for the driver's van."""
    owner, owned = link.dependent, sentence.sure_heads(link.head)
    places = [] if owner.is_shared else sentence.sure_heads(owner)

    def owns_rival(place: int) -> bool:
        mark = re.compile("N*G|D").match(sentence.tags, place)
        return bool(
            mark and _is_by_rival(sentence, link.head, owner, sentence.noun_run(mark.end()))
        )

    def has_rival_owner(place: int) -> bool:
        mark = re.search("(NG|D)N*$", sentence.tags[:place])
        rivals = sentence.owners[mark.start()] if mark else []
        is_genitive = bool(mark and mark[1] == "NG") or any(t.kind == PRONOUN for t in rivals)
        is_rival = bool(rivals) and not any(link.spans(t) or t in sentence.unsure for t in rivals)
        return is_genitive and is_rival and not any(link.head.holds(t) for t in rivals)

    return bool(places and owned) and (
        all(map(owns_rival, places)) or all(map(has_rival_owner, owned))
    )


def _describes_another(sentence: Sentence, link: Link) -> bool:
    """For an adjective, before a noun or after "is"."""
    quality, noun = link.head, link.dependent
    spans, places = sentence.mentions[quality], sentence.sure_heads(noun)
    if len(spans) != 1 or quality in sentence.unsure or sentence.tags[spans[0].start] != "N":
        return False
    (start, end), is_alone = spans[0], not quality.children
    if not places or noun.is_clause:
        return False
    if quality.parent is noun and is_alone and sentence.tags[start - 1 : start] in ("A", "D"):
        return _is_by_rival(sentence, noun, quality, sentence.noun_run(end))
    subject = re.search("(?:^|[.CS])[AD]?(N+)B[RX]*$", sentence.tags[:start])
    if not subject or noun.is_shared:
        return False
    said = [term for owners in sentence.owners[slice(*subject.span(1))] for term in owners]
    return not any(
        noun.holds(t) or quality.holds(t) or t.is_shared or t in sentence.unsure for t in said
    )


def _is_not_object(sentence: Sentence, link: Link) -> bool:
    """Whether another phrase follows this preposition or bound."""
    relation = link.head
    if relation in sentence.unsure or link.dependent.word == "now" or link.dependent.is_shared:
        return False
    if not sentence.heads(link.dependent) or link.dependent.kind == UNKNOWN or relation.get("op2"):
        return False
    return bool(sentence.mentions[relation]) and all(
        sentence.words[start] != "or" and _opens_another(sentence, link, end - 1)
        for start, end in sentence.mentions[relation]
    )


def _opens_another(sentence: Sentence, link: Link, position: int) -> bool:
    terms = sentence.following(position)
    return (
        bool(terms)
        and not sentence.is_repeated(link, terms)
        and not any(
            link.spans(t)
            or t in sentence.unsure
            or t.parent is link.head
            and link.head.kind == RELATION
            for t in terms
        )
    )


def _has_wrong_connective(sentence: Sentence, link: Link) -> bool:
    """ "It rang because she cried" for "she cried because it rang"."""
    words = word_table("check.connectives")[link.role]
    found = [p for p in range(len(sentence.words)) if sentence.at(p) in words]
    others = sum(other.role == link.role for term in sentence.terms for other in term.links)
    if not sentence.heads(link.dependent) or not sentence.heads(link.head):
        return False
    if link.role == "purpose":
        verbs = [sentence.verbs(term) for term in (link.head, link.dependent)]
        is_marked = [all(p - 1 in found for p in own) for own in verbs if own]
        return is_marked == [True, False] and link.head.parent is None
    if found:
        return (
            others <= len(found)
            and all(_opens_another(sentence, link, p) for p in found)
            and not link.dependent.is_shared
        )
    cues = {
        *word_table("check.markers")[link.role],
        *word_table("check.results").get(link.role, ()),
    }
    is_fronted = (
        "," in sentence.tags and not link.dependent.get("arg0") or "g" in sentence.tags
    )  # "seen from afar, ..."
    return (
        link.role in ("condition", "concession")
        and link.is_direct
        and not is_fronted
        and (
            (cues - {"and", "in", "on", "at", "of", "for"}).isdisjoint(sentence.words)
            and link.dependent.is_clause
        )
    )
