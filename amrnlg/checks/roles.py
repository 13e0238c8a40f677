"""Who does what to whom: a verb's voice, the order of its arguments, and their prepositions."""

import re
from collections.abc import Iterator
from itertools import combinations

from amrnlg.checks.fault import ROLE, Fault, fault_on
from amrnlg.checks.sentence import Sentence, is_nominal
from amrnlg.checks.terms import EVENT, FRAME, LIST, RELATION, UNKNOWN, Link, Term
from amrnlg.lexicon.frames import Argument, frame
from amrnlg.lexicon.wordlists import word_list, word_table

_MOST_COMPARED = 8
_SOURCE, _GOAL = "check.source", "check.goal"


def role_faults(sentence: Sentence) -> Iterator[Fault]:
    for head in sentence.terms:
        if not head.links:
            continue
        marked = {link: found for link in head.links if (found := _markers(sentence, link))}
        wrong = [link for link, found in marked.items() if all(_misfits(link, m) for m in found)]
        wrong += _swapped(marked)
        if verbs := sentence.verbs(head):
            found = [_misplaced(sentence, head, verb) for verb in verbs]
            wrong += found[0] if all(found) else []
        for link in wrong[:1]:
            yield fault_on(link, ROLE)


def _argument(link: Link) -> Argument | None:
    found = frame(link.head.concept) if link.head.kind == EVENT else None
    return found.roles.get(link.role) if found else None


def _markers(sentence: Sentence, link: Link) -> list[list[str]]:
    """What introduces a noun phrase, at each of its places."""
    dependent = link.dependent
    is_marked = link.is_core and link.head.kind == EVENT or link.role in word_table("check.markers")
    if not (is_marked and link.is_direct and is_nominal(dependent)) or dependent.is_shared:
        return []
    if dependent.kind == RELATION or dependent.concept.endswith("-interval"):
        return []
    if link.is_core and not sentence.verbs(link.head):
        return []
    if any(
        _is_possessive(sentence, p) or link.head in sentence.noun_run(p)
        for p in sentence.heads(dependent)
    ):
        return []  # "my planet", "the village girls"
    places = sentence.sure_heads(dependent)
    if dependent.kind in (LIST, FRAME) or not sentence.mentions[dependent]:
        places = sorted(places)[:1]
    return [sentence.markers(link, place) for place in places]


def _is_possessive(sentence: Sentence, place: int) -> bool:
    """ "Her van", but not "saw her"."""
    return bool(re.match("D[N?R]", sentence.tags[place : place + 2]))


def _prepositions(link: Link) -> set[str]:
    """Those that are known to introduce its role."""
    if not link.is_core:
        return set(word_table("check.markers")[link.role])
    argument = _argument(link)
    phrases = (
        [*argument.prepositions, argument.preposition * (not argument.is_guess)] if argument else []
    )
    return {word for phrase in phrases for word in phrase.split()[:1]}


def _direction(words: list[str]) -> str:
    """Whether they open a source or a goal, if either."""
    if "from" in words[:1] or words[:2] == ["of", "out"]:
        return _SOURCE
    return _GOAL if words and words[0] in word_list(_GOAL) else ""


def _usual_direction(argument: Argument) -> str:
    return "" if argument.is_guess else _direction(argument.preposition.split()[::-1])


def _misfits(link: Link, markers: list[str]) -> bool:
    """Whether there is evidence that these words introduce some other role."""
    said, own = _direction(markers), _prepositions(link)
    if not link.is_core:
        is_joined = markers == ["and"] and link.head.kind == EVENT and link.role != "time"
        plain = [word for word in markers if word in word_list("closed.plain_prepositions")]
        return is_joined or (bool(plain) and own.isdisjoint(markers))
    argument, found = _argument(link), frame(link.head.concept)
    if not argument or not found:
        return False
    others = [other for other in found.roles.values() if other is not argument]
    if markers[:1] == ["by"] and link.dependent.kind == FRAME and "by" not in own:
        return argument.function != "EXT" and any(
            o.function == "EXT" for o in others
        )  # "fell by $22"
    if not said or _usual_direction(argument) == said:
        return False
    is_taken = any(_usual_direction(other) == said for other in others)
    if _usual_direction(argument):
        return is_taken or own.isdisjoint(word_list(said))
    return own.isdisjoint(word_list(said)) and (
        is_taken or bool(own - {"by"}) and link.role != "arg1"
    )


def _swapped(marked: dict[Link, list[list[str]]]) -> list[Link]:
    """Two phrases, each with a preposition that suits the other's role and not its own."""

    def suits(link: Link, markers: list[str]) -> bool:
        if markers:
            return markers[0] in _prepositions(link)
        argument = _argument(link)
        return link.role in ("arg0", "arg1") or bool(argument and argument.can_be_object)

    def may_suit(link: Link, markers: list[str]) -> bool:
        is_oblique = link.is_core and link.role > "arg1" and bool(_prepositions(link))
        return suits(link, markers) or (is_oblique and markers[:1] in (["in"], ["on"], ["with"]))

    single = [(k, found[0]) for k, found in marked.items() if len(found) == 1 and k.role != "time"]
    return [
        first
        for (first, own), (second, other) in combinations(single[:_MOST_COMPARED], 2)
        if may_suit(first, other) and may_suit(second, own)
        if not suits(first, own) and not suits(second, other)
    ]


def _misplaced(sentence: Sentence, event: Term, verb: int) -> list[Link]:
    """The arguments that stand where another role would."""
    links = sorted((link for link in event.links if link.is_core), key=lambda link: link.role)
    places = {link: found for link in links if (found := _places(sentence, link))}
    wrong = [
        link for link in places if all(_is_cut_off(sentence, link, p, verb) for p in places[link])
    ]
    voice = _voice(sentence, verb)
    for link in list(places)[:1] if voice and places and links[0] in places else ():
        others = {
            other: found for other, found in places.items() if other.dependent is not link.dependent
        }
        is_wrong = _is_not_subject if voice == "active" else _is_not_agent
        wrong += [link] * all(
            is_wrong(sentence, link, place, verb, others) for place in places[link]
        )
    if (
        len({link.dependent for link in links[:2]}) == 1 < len(links)
        and sentence.tags[verb + 1 : verb + 2] == "U"
    ):
        wrong.append(links[1])  # "he weighed him"
    return wrong + _without_preposition(sentence, places, verb)


def _places(sentence: Sentence, link: Link) -> list[int]:
    """Of an argument that is a noun phrase. A shared one may also be at a pronoun."""
    dependent = link.dependent
    if dependent.is_clause and (sentence.verbs(dependent) or dependent.kind != EVENT):
        return []
    places = [
        place for place in sentence.sure_heads(dependent) if not _is_possessive(sentence, place)
    ]
    if (
        dependent.word in ("you", "i")
        and not any(sentence.tags[p] in "IY" for p in places[:1])
        and link.role == "arg0"
        and dependent.is_shared
    ):
        return []
    if (
        dependent.word == "you"
        and link.role == "arg0"
        and any(t.features.get("mode") == "imperative" for t in sentence.terms)
    ):
        return []
    if places and dependent.is_shared:
        pronouns = sentence.pronouns_for(dependent)
        places += [
            p
            for p, word in enumerate(sentence.words)
            if word in pronouns and not sentence.owners[p]
        ]
    return places


def _voice(sentence: Sentence, verb: int) -> str:
    """ "" where it may be either, as in "the box moved by the robot"."""
    form, auxiliaries = sentence.tags[verb], sentence.auxiliaries(verb)
    if form == "v" and sentence.tags[verb - 1 : verb] == "B":
        return ""  # "is absent"
    if form in "vsdg":
        return "active" if form != "g" or auxiliaries else ""
    nearest = auxiliaries[0] if auxiliaries else ""
    if nearest in word_list("closed.be") and nearest != "'s":
        return "passive"
    if sentence.at(verb + 1) == "by" and not nearest:
        return "passive"
    has_object = (
        re.match("[ADUYN]", sentence.tags[verb + 1 :]) and sentence.tags[verb - 1 : verb] != "G"
    )
    return "active" if nearest not in word_list("closed.get") and (nearest or has_object) else ""


def _is_bare(sentence: Sentence, link: Link, place: int) -> bool:
    return not any(
        word in word_list("closed.prepositions") for word in sentence.markers(link, place)
    )


def _is_not_subject(
    sentence: Sentence, link: Link, place: int, verb: int, others: dict[Link, list[int]]
) -> bool:
    """For the first argument of an active verb."""
    if place < verb:
        if link.dependent.kind == UNKNOWN and link.role == "arg0":  # "who did the clerk call"
            return any(place < min(found) and max(found) < verb for found in others.values())
        if link.role == "arg1":
            return _is_patient_as_agent(sentence, link, verb)
        is_agent = link.role == "arg0" and link.is_direct and not link.dependent.is_shared
        return (
            is_agent
            and sentence.tags[verb] in "sd"
            and _direction(sentence.markers(link, place)) != ""
        )
    if re.search(
        '[-,"W.B]',
        sentence.tags[max(verb - 1, 0)]
        * (sentence.tags[verb] != "g" and sentence.tags[verb - 1] != "W")
        + sentence.tags[verb:place].replace("W", ""),
    ):
        return False  # '"Yes," said the fox'
    if "by" in sentence.markers(link, place):
        return False
    if link.role == "arg0":
        return "there" not in sentence.words[:verb] and (
            not link.dependent.is_shared or bool(others)
        )
    return any(
        other.is_direct and max(found) < verb and _is_bare(sentence, other, found[0])
        for other, found in others.items()
        if other.dependent.kind != UNKNOWN
        and not other.dependent.is_shared
        and not sentence.is_question
    )


def _is_patient_as_agent(sentence: Sentence, link: Link, verb: int) -> bool:
    """ "The process has killed", where the graph has no :ARG0 and the frame has one."""
    found, argument = frame(link.head.concept), _argument(link)
    agent = found.roles.get("arg0") if found else None
    if not (agent and argument and agent.can_be_subject and link.is_direct) or link.head.parent:
        return False
    has_object = re.match("[ADUY]|[?][.]", sentence.tags[verb + 1 :]) and len(link.head.links) == 1
    return bool(has_object) or (argument.can_be_object and not argument.can_be_subject)


def _is_not_agent(
    sentence: Sentence, link: Link, place: int, verb: int, others: dict[Link, list[int]]
) -> bool:
    """For the first argument of a passive verb."""
    if link.role != "arg0" or place > verb or "by" in sentence.markers(link, place):
        return False
    return any(
        min(found) > verb and "by" in sentence.markers(o, min(found)) for o, found in others.items()
    )


def _without_preposition(
    sentence: Sentence, places: dict[Link, list[int]], verb: int
) -> list[Link]:
    """ "Gave the receipt the customer": of two bare objects, the :ARG1 comes second."""
    bare = [
        link
        for link, found in sorted(places.items(), key=lambda entry: entry[1])
        if link.is_direct and len(found) == 1 and found[0] > verb
        if not sentence.markers(link, found[0]) and link.dependent.kind not in (RELATION, EVENT)
    ]
    if [link.role for link in bare] != ["arg1", "arg2"] or not (argument := _argument(bare[1])):
        return []
    return bare[1:] if _usual_direction(argument) and argument.function != "EXT" else []


def _is_cut_off(sentence: Sentence, link: Link, place: int, verb: int) -> bool:
    """Whether another sentence or clause lies between an argument and its verb."""
    if link.dependent.is_shared or link.head.is_shared:
        return False
    start, end = sorted((place, verb))
    if not link.is_direct and "," in sentence.tags[start:end]:
        return False
    for position in range(start + 1, end):
        owners = sentence.owners[position]
        if sentence.at(position) == "." and not owners and len(sentence.words[position - 1]) > 2:
            return '"' not in sentence.tags
        if sentence.tags[position] in "vsde" and not any(
            link.head.holds(t)
            or t.is_shared
            or t in sentence.unsure
            or (link.is_direct and place < verb and t.holds(link.head))
            or (not link.is_direct and t is not link.dependent.parent and link.dependent.holds(t))
            for t in owners
        ):
            return True
    return False
