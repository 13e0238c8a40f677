"""Whether each modifier, owner, relation and connective is said of the right thing."""

import re
from collections.abc import Iterator

from amrnlg.checks.fault import COUNT, ROLE, Fault, fault_on
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, FRAME, LIST, NAME, RELATION, UNKNOWN, WORD, Link, Term
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list, word_table


def attachment_faults(sentence: Sentence) -> Iterator[Fault]:
    for link in (link for head in sentence.terms for link in head.links):
        rule = _RULES.get(link.role)
        if rule and sentence.sure_heads(link.dependent) and sentence.sure_heads(link.head):
            if rule(sentence, link):
                yield fault_on(link, COUNT if link.role == "quant" else ROLE)


def _is_by_rival(sentence: Sentence, noun: Term, modifier: Term, place: int) -> bool:
    """Whether the words after a modifier's place have another noun, and not its own."""
    run = [term for term in sentence.noun_run(place) if not modifier.holds(term) or term is noun]
    is_wordless = not sentence.mentions[noun] or noun.kind in (FRAME, LIST)
    if any(t is noun or (noun.holds(t) and (is_wordless or t.role == "name")) for t in run):
        return False
    return any(
        term.kind in (WORD, NAME)
        and not (noun.holds(term) or term in sentence.unsure or term.get("domain"))
        and term.role not in ("mod", "degree", "time", "manner", "frequency", "direction")
        for term in run
    )


def _modifies_another(sentence: Sentence, link: Link) -> bool:
    modifier, noun = link.dependent, link.head
    if modifier.is_shared or modifier.word in word_list("check.floating") or noun.kind == EVENT:
        return False
    is_adjective = "ADJ" in word_classes(modifier.word) and not modifier.children

    def is_wrong(place: int) -> bool:
        if is_adjective and sentence.before(place, "[NPT]A") and sentence.after(place, "[.]"):
            return sentence.at(place - 1) == "a"  # "the bus with a red"
        if is_adjective and sentence.after(place, "G"):
            return True
        if sentence.tags[place] == "D" and noun in sentence.terms_in(place - 1, 1):
            return modifier.word == "this" and not sentence.after(place, "[N?]")  # "the box this"
        before = sentence.terms_in(place - 1, 1)
        if any(noun.holds(t) and not modifier.holds(t) and t.role != "mod" for t in before):
            return False  # "room 3", "$4"
        return _is_by_rival(sentence, noun, modifier, place)

    places = sentence.heads(modifier)
    return all(map(is_wrong, places[-1:] if modifier.children else places))


def _owns_another(sentence: Sentence, link: Link) -> bool:
    """ "Our van" for their van, "the van's driver" for the driver's van, or "me van"."""
    owner, owned = link.dependent, link.head

    def owns_rival(place: int) -> bool:
        if sentence.tags[place] in "IUY":
            return owned in sentence.noun_run(place) or bool(sentence.before(place, "N"))
        mark = sentence.after(place - 1, "N*G|Q")
        if not mark and (copula := sentence.after(place, "B")):
            return owned in sentence.terms_in(place + 1 + len(copula), 1)  # "Ann is van"
        return bool(mark) and _is_by_rival(sentence, owned, owner, place - 1 + len(mark))

    def has_rival_owner(place: int) -> bool:
        mark = sentence.before(place, "(NG|Q)N*")
        rivals = sentence.terms_in(place - len(mark), 1) if mark else []
        is_own = [link.spans(t) or t.parent is owned or t in sentence.unsure for t in rivals]
        return bool(rivals) and not any(is_own)

    if owner.is_shared:  # "packed the suitcase", where it is her own
        is_said = re.search("[QGH]", sentence.tags) or "of" in sentence.words
        return owned.kind == WORD and owned.role != "arg2" and not is_said
    return all(map(owns_rival, sentence.heads(owner))) or all(
        map(has_rival_owner, sentence.heads(owned))
    )


def _describes_another(sentence: Sentence, link: Link) -> bool:
    """For an adjective, before a noun or after "is"."""
    quality, noun = link.head, link.dependent
    spans = sentence.mentions[quality]
    if len(spans) != 1 or sentence.tags[place := spans[0].start] != "N" or noun.is_clause:
        return False
    if quality.parent is noun and not quality.children and sentence.before(place, "[ADQ]"):
        return _is_by_rival(sentence, noun, quality, spans[0].end - 1)
    clause = "" if noun.is_shared else sentence.before(place, "[.CS][ADQ]?N+B[RX]*")
    subject = [t for t in sentence.terms_in(place - len(clause), len(clause)) if t.kind != LIST]
    return bool(subject) and not any(
        noun.holds(t) or quality.holds(t) or t.is_shared or t in sentence.unsure for t in subject
    )


def _opens_another(sentence: Sentence, link: Link, place: int) -> bool:
    """Whether the first term after a preposition or connective is outside the dependent."""
    skipped = len(sentence.after(place, "[ABHOXTPR?]*"))
    terms = sentence.terms_in(place + 1, skipped + 1 + bool(sentence.after(place, "Q")))
    is_own = [
        link.spans(t) or t in sentence.unsure or (t.parent is link.head and link.role == "op1")
        for t in terms
    ]
    return bool(terms) and not any(is_own) and not link.refers_to(terms)


def _is_not_object(sentence: Sentence, link: Link) -> bool:
    """For a preposition or a bound. "Or more" follows its number."""
    relation, term = link.head, link.dependent
    if relation.concept.endswith("-interval"):  # its start is not its end
        return sentence.markers(link, min(sentence.heads(term)))[:1] in (["to"], ["until"])
    if relation.kind != RELATION or relation.get("op2") or not sentence.mentions[relation]:
        return False
    if term.word == "now" or term.is_shared or term.kind == UNKNOWN:
        return False
    # "The mat that it is under" leaves its preposition last, and "a week before" needs no object.
    may_strand = "W" in sentence.tags or relation.get("quant") or relation.word not in PREPOSITIONS
    return all(
        _opens_another(sentence, link, end - 1) and sentence.words[start] != "or"
        if not sentence.after(end - 1, "[.]")
        else not may_strand
        for start, end in sentence.mentions[relation]
    )


def _has_wrong_connective(sentence: Sentence, link: Link) -> bool:
    """ "It rang because she cried" for "she cried because it rang", or no connective at all."""
    words = word_table("check.connectives")[link.role]
    if found := [p for p in range(len(sentence.words)) if sentence.at(p) in words]:
        rivals = sum(other.role == link.role for term in sentence.terms for other in term.links)
        is_alone = rivals <= len(found) and (
            link.role == "compared-to" or not link.dependent.is_shared
        )
        return is_alone and all(_opens_another(sentence, link, place) for place in found)
    cues = word_table("check.cues").get(link.role)
    verbs = sentence.verbs(link.dependent)
    is_finite = any(sentence.before(verb, "[NIY][BHOMXR]*") for verb in verbs)
    return cues is not None and is_finite and set(cues).isdisjoint(sentence.words)


def _is_purpose_of_head(sentence: Sentence, link: Link) -> bool:
    """ "Cooled the kitchen to open the window" for "opened the window to cool the kitchen"."""
    verbs = [sentence.verbs(term) for term in (link.head, link.dependent)]
    marked = [all(sentence.before(place, "T") for place in own) for own in verbs if own]
    return marked == [True, False] and link.head.parent is None


_RULES = {
    **dict.fromkeys(["mod", "quant", "ord"], _modifies_another),
    **dict.fromkeys(["domain", "arg1"], _describes_another),
    **dict.fromkeys(["cause", "condition", "concession", "compared-to"], _has_wrong_connective),
    "purpose": _is_purpose_of_head,
    "poss": _owns_another,
    "op1": _is_not_object,
}
