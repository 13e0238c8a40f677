"""Whether each phrase is introduced as its role is, by PropBank or by the list of markers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from amrnlg.checks.fault import ROLE, Fault, fault_on
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, FRAME, LIST, UNKNOWN, Link
from amrnlg.lexicon.frames import Argument, roles_of
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_list, word_map, word_table

_MOST_COMPARED = 8
_UNKNOWN_ROLE = Argument("", is_guess=True)


def preposition_faults(sentence: Sentence) -> Iterator[Fault]:
    for head in (term for term in sentence.terms if term.links):
        marked = {link: found for link in head.links if (found := _markers(sentence, link))}
        if not marked:
            continue
        wrong = [
            link
            for link, found in marked.items()
            if all(
                _misfits(link, m) if m else _is_bare(sentence, link, p) for p, m in found.items()
            )
        ]
        single = [(k, words) for k, at in marked.items() if len(at) == 1 for words in at.values()]
        wrong += [a[0] for a, b in combinations(single[:_MOST_COMPARED], 2) if _are_swapped(*a, *b)]
        yield from (fault_on(link, ROLE) for link in wrong[:1])


def _markers(sentence: Sentence, link: Link) -> dict[int, list[str]]:
    """What introduces a noun phrase, at each of its places."""
    term, is_listed = link.dependent, link.role in word_table("check.markers")
    if not link.is_direct or term.is_shared or term.kind == UNKNOWN:
        return {}
    if term.parent and term.parent is not link.head and sentence.verbs(term.parent):
        return {}  # the frame of this role is said as a verb: "causes"
    if not (is_listed or link.is_core and sentence.verbs(link.head)) or sentence.is_clause(term):
        return {}
    # A relation or an interval brings its own preposition.
    places = [] if term.kind != LIST and term.get("op1") else sentence.sure_heads(term)
    if any(sentence.after(p - 1, "Q|v|N*G") or link.head in sentence.noun_run(p) for p in places):
        return {}  # "my planet", "what to say", "the village girls"
    places = places if len(places) == len(sentence.mentions[term]) else sorted(places)[:1]
    return {place: sentence.markers(link, place) for place in places}


def _argument(link: Link) -> Argument:
    return roles_of(link.head.concept).get(link.role, _UNKNOWN_ROLE)


def _known(link: Link) -> frozenset[str]:
    """The words that are known to introduce its role."""
    return _attested(link.head.concept if link.is_core else "", link.role)


@lru_cache(maxsize=1 << 12)
def _attested(concept: str, role: str) -> frozenset[str]:
    if not concept:
        return frozenset(word_table("check.markers")[role])
    argument = roles_of(concept).get(role, _UNKNOWN_ROLE)
    phrases = [*argument.prepositions, argument.preposition * (not argument.is_guess)]
    return frozenset(word for phrase in phrases for word in phrase.split()[:1])


def _direction(phrase: str) -> str:
    return word_map("check.directions").get(phrase, "")


def _usual_direction(argument: Argument) -> str:
    return "" if argument.is_guess else _direction(argument.preposition)


def _misfits(link: Link, markers: list[str]) -> bool:
    """Whether there is evidence that these words introduce some other role."""
    if not link.is_core:
        return _misfits_adjunct(link, markers)
    roles, argument = roles_of(link.head.concept), _argument(link)
    known, word = _known(link), markers[0]
    if said := _direction(word) or _direction(" ".join(markers[1::-1])):
        taken = [_usual_direction(other) for role, other in roles.items() if role != link.role]
        return _is_reversed(link, said, argument, taken)
    is_opposed = argument.count("against") > 0 and "for" not in known  # as a protest is
    if word == "against":
        return "for" in known or (link.role == "arg1" and not is_opposed)
    if word == "for":
        return is_opposed or (_usual_direction(argument) == "source" and word not in known)
    if word in ("by", "in") and link.dependent.kind == FRAME and word not in known:  # "fell by $2"
        has_extent = any(role.function == "EXT" for role in roles.values())
        return has_extent and (word, argument.function) != ("by", "EXT")
    return False


def _misfits_adjunct(link: Link, markers: list[str]) -> bool:
    if link.role == "time" and [child.role for child in link.dependent.children] == ["time"]:
        return markers[0] in ("in", "on", "to")  # a time of day
    if markers == ["and"]:
        return link.head.kind == EVENT and link.role != "time"
    is_plain = not word_list("closed.plain_prepositions").isdisjoint(markers)
    is_side = link.dependent.word in ("left", "right")
    return is_plain and not is_side and _known(link).isdisjoint(markers)


def _is_reversed(link: Link, said: str, argument: Argument, taken: list[str]) -> bool:
    """For an argument that is said as a source or a goal. `taken` are the other roles' ways."""
    if _usual_direction(argument) == said or (said, argument.function) == ("goal", "GOL"):
        return False
    is_new = said not in map(_direction, _known(link))
    if said in taken:
        return is_new or bool(_usual_direction(argument))
    if link.role == "arg1":  # "suffers from" is too common for a few examples to rule out
        return is_new and said == "goal" and argument.can_be_object
    return is_new and bool(_known(link))


def _is_bare(sentence: Sentence, link: Link, place: int) -> bool:
    """Whether a noun that needs a preposition has none: "gave the receipt the customer"."""
    verb, term = min(sentence.verbs(link.head), default=place), link.dependent
    if verb >= place or link.role in ("arg0", "arg1", "time", "duration"):
        return False
    if {"ADJ", "ADV"} & {*word_classes(term.word)} or sentence.tags[place] != "N":
        return False
    theme = link.head.get("arg1")
    is_second = bool(theme and any(verb < p < place for p in sentence.heads(theme)))
    if not link.is_core:  # but "enters the hall", "cooks her soup"
        return is_second or link.role in ("concession", "condition", "cause", "accompanier")
    argument = _argument(link)
    is_oblique = argument.preposition != "" and not argument.is_guess and not argument.can_be_object
    direction = _usual_direction(argument)
    return (is_second and (is_oblique or bool(direction))) or (is_oblique and direction == "source")


def _suits(link: Link, markers: list[str]) -> bool:
    if markers:
        return markers[0] in _known(link)
    return link.role in ("arg0", "arg1") or _argument(link).can_be_object


def _are_swapped(first: Link, own: list[str], second: Link, other: list[str]) -> bool:
    """Whether each has the preposition of the other's role, and not of its own."""

    def may_suit(link: Link, markers: list[str]) -> bool:
        is_oblique = link.is_core and link.role > "arg1" and bool(_known(link))
        return _suits(link, markers) or (is_oblique and markers[:1] in (["in"], ["on"], ["with"]))

    if "time" in (first.role, second.role) or _suits(first, own) or _suits(second, other):
        return False
    return may_suit(first, other) and may_suit(second, own)
