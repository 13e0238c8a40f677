"""Who does what to whom: a verb's voice, and where its arguments stand."""

from collections.abc import Iterator

from amrnlg.checks.fault import ROLE, Fault, fault_on
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, UNKNOWN, Link, Term
from amrnlg.lexicon.frames import OBJECT, SUBJECT, roles_of
from amrnlg.lexicon.function_words import BE
from amrnlg.lexicon.wordlists import word_list


def argument_faults(sentence: Sentence) -> Iterator[Fault]:
    for event in sentence.terms:
        if not event.links:
            continue
        verbs = sentence.verbs(event) if event.kind == EVENT else []
        wrong = [_Clause(sentence, event, verb).misplaced() for verb in verbs]
        if wrong and wrong[0] and all(wrong):
            yield fault_on(wrong[0], ROLE)
        elif not verbs and event.get("arg0") and event.get("arg1"):
            yield from (fault_on(k, ROLE) for k in event.links if _is_of_agent(sentence, k))


def _is_of_agent(sentence: Sentence, link: Link) -> bool:
    """ "The press's criticism of the mayor", where the mayor criticises."""
    patient, nouns = link.head.get("arg1"), sentence.sure_heads(link.head)
    if link.role != "arg0" or not patient or len(nouns) != 1 or not sentence.before(nouns[0], "G"):
        return False
    places = sentence.sure_heads(link.dependent)
    is_owner = sentence.sure_heads(patient) == [nouns[0] - 2]
    return is_owner and len(places) == 1 and sentence.markers(link, places[0]) == ["of"]


class _Clause:
    """A verb at one place. `_places` has those of its arguments that are noun phrases."""

    def __init__(self, sentence: Sentence, event: Term, verb: int) -> None:
        self._sentence, self._event, self._verb = sentence, event, verb
        self._links = sorted((k for k in event.links if k.is_core), key=lambda link: link.role)
        self._places = {link: found for link in self._links if (found := self._find(link))}

    def misplaced(self) -> Link | None:
        for link, places in self._places.items():
            if all(self._is_cut_off(link, place) for place in places):
                return link
        if not self._links or not (voice := self._voice()):
            return None
        first, *rest = self._links
        if rest and rest[0].dependent is first.dependent:
            return rest[0] if self._sentence.after(self._verb, "U") else None  # "he weighed him"
        if voice == "passive":
            return first if first.role == "arg0" and self._has_other_agent(first) else None
        is_wrong = self._has_other_subject(first) or self._is_object(first)
        return first if is_wrong or self._is_patient_as_agent(first) else None

    def _find(self, link: Link) -> list[int]:
        """A shared argument may also be at a pronoun, and an order has no subject."""
        sentence, term = self._sentence, link.dependent
        if sentence.is_clause(term):
            return []
        if (term.word, link.role) == ("you", "arg0") and "imperative" in sentence.modes:
            return []
        places = [place for place in sentence.sure_heads(term) if sentence.tags[place] != "Q"]
        pronouns = sentence.pronouns_for(term) if places and term.is_shared else frozenset()
        words = enumerate(sentence.words if pronouns else ())
        return places + [p for p, word in words if word in pronouns and not sentence.owners[p]]

    def _voice(self) -> str:
        """ "" where it may be either, as in "the box moved"."""
        sentence, verb = self._sentence, self._verb
        form, nearest = sentence.tags[verb], "".join(sentence.auxiliaries(verb)[:1])
        is_after_be = nearest in BE or sentence.at(verb - 1) in word_list("closed.get")
        has_object = sentence.after(verb, "[ADQUYNg]")
        if form == "g":  # but not "a dying bird"
            return "active" if nearest or (has_object == "A" and sentence.before(verb, "N")) else ""
        if form in "vsd":  # but not "is absent"
            return "" if form == "v" and is_after_be else "active"
        if is_after_be or (sentence.at(verb + 1) == "by" and not nearest):
            return "" if nearest == "'s" else "passive"
        is_main = not self._event.parent and "B" not in sentence.tags[:verb]
        return "active" if nearest or has_object or is_main else ""

    def _is_by(self, link: Link, place: int) -> bool:
        return "by" in self._sentence.markers(link, place)

    def _has_other_agent(self, agent: Link) -> bool:
        """ "The van was overtaken by a bus", where the van overtakes."""
        own = self._places.get(agent)
        if not own or any(place > self._verb or self._is_by(agent, place) for place in own):
            return False
        others = ((link, min(found)) for link, found in self._places.items() if link != agent)
        markers = (self._sentence.markers(k, place) for k, place in others if place > self._verb)
        return any(found[:1] in (["by"], ["of"]) for found in markers)

    def _has_other_subject(self, first: Link) -> bool:
        """Whether the noun phrase just before an active verb is not its first argument."""
        sentence, verb = self._sentence, self._verb
        opening = sentence.before(verb, '[.,"CSWOM][ADQ]?(N+|[IY])[BHOMXR]*')
        subject = verb - 1 - len(sentence.before(verb, "[BHOMXR]*"))
        if not opening or first not in self._places or subject in self._places[first]:
            return False
        if first.role != "arg0" and not self._is_usual_subject():
            return False  # "the car hits me", "the bus replaces the tram"
        if not self._event.parent and sentence.owners[subject] and min(self._places[first]) > verb:
            return sentence.tags[verb] != "g" and not sentence.after(verb, '[,"]')
        is_reduced = sentence.tags[verb] in "eug" and not sentence.auxiliaries(verb)
        return any(
            subject in found
            and link.dependent.kind != UNKNOWN
            and (link.is_direct or not is_reduced)
            for link, found in self._places.items()
        )

    def _is_usual_subject(self) -> bool:
        """Whether PropBank's examples have the first argument as subject, and seldom another."""
        roles = roles_of(self._event.concept)
        counts = [roles[k.role].count(SUBJECT) if k.role in roles else 0 for k in self._links]
        return counts[0] > 2 * max(counts[1:], default=-1)

    def _is_object(self, first: Link) -> bool:
        """Whether the agent follows an active verb, as it may only in '"Yes," said the fox'."""
        sentence, verb = self._sentence, self._verb
        if (
            first.role != "arg0"
            or first not in self._places
            or sentence.before(verb, '[-,"]|[?].*')
        ):
            return False
        return all(
            place > verb
            and set(sentence.tags[verb:place]).isdisjoint('-,".B')
            and not self._is_by(first, place)
            for place in self._places[first]
        ) and (not first.dependent.is_shared or len(self._places) > 1)

    def _is_patient_as_agent(self, first: Link) -> bool:
        """ "The process has killed", where the frame has an :ARG0 and the graph has none."""
        roles, places = roles_of(self._event.concept), self._places.get(first, [self._verb])
        if first.role != "arg1" or self._event.parent or min(places) >= self._verb:
            return False
        agent, patient = roles.get("arg0"), roles.get("arg1")
        if not (agent and patient and agent.can_be_subject) or first.dependent.kind == UNKNOWN:
            return False
        has_object = len(self._event.links) == 1 and self._sentence.after(
            self._verb, r"[AQUY]|\?\."
        )
        return bool(has_object) or (patient.count(OBJECT) > 1 and not patient.can_be_subject)

    def _is_cut_off(self, link: Link, place: int) -> bool:
        """Whether a full stop, or another clause's verb, lies between an argument and its own."""
        sentence, event, term = self._sentence, self._event, link.dependent
        start, end = sorted((place, self._verb))
        if term.is_shared or event.is_shared:
            return False
        stops = (p for p in range(start + 1, end) if sentence.at(p) == ".")
        if any(len(sentence.words[stop - 1]) > 3 for stop in stops) and '"' not in sentence.tags:
            return True
        if not link.is_direct and "," in sentence.tags[start:end]:
            return False

        def may_lie_between(other: Term) -> bool:
            if event.holds(other) or other.is_shared or other in sentence.unsure:
                return True
            # "What Anna wants to eat", or "the man who left and who called".
            return place == start and other.holds(event) if link.is_direct else term.holds(other)

        verbs = (p for p in range(start + 1, end) if sentence.tags[p] in "vsde")
        return any(not any(map(may_lie_between, sentence.owners[p])) for p in verbs)
