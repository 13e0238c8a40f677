"""Who does what to whom: the order of a verb's arguments, and its voice."""

from collections.abc import Iterator

from amrnlg.checks.fault import ROLE, Fault, fault_at
from amrnlg.checks.positions import heads, is_cut_off, is_main, markers
from amrnlg.checks.reading import Reading
from amrnlg.checks.terms import kinds, verbs
from amrnlg.checks.terms.kinds import is_asked
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import AUXILIARIES, BE, BEFORE_NOUN, GET, REFLEXIVES, STOPS
from amrnlg.lexicon.inflection import inflect

ACTIVE, PASSIVE = "active", "passive"
_FROM = frozenset(["from", "off", "of"])
_TO = frozenset(["to", "into", "onto", "toward", "towards"])


def argument_faults(reading: Reading) -> Iterator[Fault]:
    for event in reading.meaning.terms:
        if event.kind != kinds.EVENT or event in reading.loose or event.word == "be":
            continue
        places = [span.start for span in reading.mentions[event]]
        if (
            not 0 < len(places) < 4
            or event.concept in kinds.MODALS
            or event in reading.meaning.shared
        ):
            continue
        if any(reading.at(place - 1) in BEFORE_NOUN - {"that", "this", "her"} for place in places):
            continue  # it is said as a noun
        attempts = (
            _Verb(reading, event, place).first_fault(voice)
            for place in places
            for voice in voices(reading, event, place)
        )
        faults = list(attempts)
        if all(faults) and faults[0]:
            yield faults[0]


def auxiliary_before(reading: Reading, place: int, far: bool = False) -> str:
    """The nearest in the verb's group. In a question, or if `far`, it may precede the subject."""
    for position in range(place - 1, max(place - 25, -1), -1):
        word, owners = reading.at(position), reading.owners[position]
        if word in AUXILIARIES or word in GET or (word == "to" and position > place - 3):
            return word
        is_adverb = (
            word in ("not", "never") or word.endswith("ly") or word in ("also", "just", "then")
        )
        if not is_adverb and not any(owner.kind == kinds.ADVERB for owner in owners):
            if not (far or reading.is_question) or word in STOPS:
                break
    return ""


def voices(reading: Reading, event: Term, place: int) -> list[str]:
    verb, word = event.word.split(" ")[0], reading.words[place]
    if (
        word != inflect(verb, "en", True)
        and not word.endswith(("ed", "en", "t"))
        or (word == verb != inflect(verb, "en", True))
    ):
        return [ACTIVE]
    auxiliary = auxiliary_before(reading, place)
    if reading.is_question and reading.at(place - 1) not in AUXILIARIES:
        return [ACTIVE, PASSIVE]
    if auxiliary in BE or auxiliary in GET:
        return [ACTIVE, PASSIVE] if auxiliary == "'s" else [PASSIVE]
    is_reduced = reading.role_of(event) != "root"
    return [ACTIVE, PASSIVE] if is_reduced and not auxiliary else [ACTIVE]


class _Verb:
    def __init__(self, reading: Reading, event: Term, place: int) -> None:
        self._reading, self._event, self._place = reading, event, place
        self._gap = role_of(reading.role_of(event)).inverse_of
        self._roles = [role for role, _ in event.edges] + [self._gap]

    def first_fault(self, voice: str) -> Fault | None:
        reading, event = self._reading, self._event
        for role, child in event.edges:
            if not role_of(role).is_core or self._roles.count(role) > 1:
                continue
            if reading.meaning.parents.get(child) != (event, role) or kinds.is_clause(child):
                if child is event.child("arg0") and self._lacks_reflexive(voice, child):
                    return fault_at(child, ROLE, "reflexive", "{} needs a reflexive pronoun")
                continue
            places = heads(reading, child)
            if places and not any(self._fits(voice, role, child, head) for head in places):
                message = f"{{}} does not read as the :{role.upper()} of '{event.word}'"
                fault = fault_at(child, ROLE, role, message)
                fault._habit = f"{role}|{event.word.lower()}"
                return fault
        head = reading.parent_of(event)
        if head and self._gap in ("arg0", "arg1") and head not in reading.meaning.shared:
            places = heads(reading, head)
            if places and all(
                is_cut_off(reading, p, self._place, head, parent_counts=True) for p in places
            ):
                return fault_at(event, ROLE, "relative", f"{{}} is not said of '{head.word}'")
        return None

    def _lacks_reflexive(self, voice: str, subject: Term) -> bool:
        is_own = self._roles.count("arg0") == 1 and subject is self._event.child("arg1")
        following = self._reading.at(self._place + 1)
        return is_own and voice == ACTIVE and following in ("him", "her", "them", "me", "us", "it")

    def _fits(self, voice: str, role: str, child: Term, head: int) -> bool:
        reading, verb = self._reading, self._event.word
        is_before, found = head < self._place, markers(reading, child, head)
        if reading.words[head] in REFLEXIVES:
            return role != "arg0"
        is_subject = role == "arg1" and "arg0" not in self._roles
        if is_asked(child) and is_before and reading.is_question and not is_subject:
            return True
        if child.word in ("you", "we") and self._is_order():
            return True
        if child not in reading.meaning.shared and is_cut_off(
            reading, head, self._place, self._event
        ):
            return False
        if role == "arg0":
            if voice == PASSIVE:
                return "by" in found
            return (is_before and found[:1] != ["by"]) or (
                verb in verbs.SPEECH and '"' in reading.words
            )
        has_agent = "arg0" in self._roles or self._is_order()
        if role == "arg1" and voice == PASSIVE:
            return is_before or "arg2" in self._roles or self._gap != ""
        if role == "arg1" and not has_agent:
            is_alone = (
                verbs.is_intransitive(verb) or verb in verbs.ERGATIVE or "domain" in self._roles
            )
            if is_before:
                return is_alone or reading.at(self._place - 1) == "to"
            return (
                not is_main(reading, self._event)
                or "there" in reading.words
                or "someone" in reading.words
            )
        if is_before:
            is_fronted = bool({*found} & {*_FROM, *_TO, "for", "with", "in", "on", "at"})
            is_subject = not has_agent and ("arg1" not in self._roles or voice == PASSIVE)
            return is_fronted or (role != "arg1" and (voice == PASSIVE or is_subject))
        return self._is_marked_well(role, child, head, found, voice)

    def _is_marked_well(
        self, role: str, child: Term, head: int, found: list[str], voice: str
    ) -> bool:
        expected = verbs.preposition_for(self._event.word, role)
        if (
            child.kind in (kinds.RELATION, kinds.ADVERB, kinds.ADJECTIVE, kinds.BOUND)
            or expected in found
        ):
            return expected != "" or role != "arg1" or not self._is_misled(found)
        if role == "arg1":
            return not self._is_misled(found)
        marker = next((word for word in found if word in _FROM | _TO or word == "by"), "")
        if expected == "from":
            return marker in _FROM
        if marker == "to" and expected in ("with", "for", "of", ""):
            return False
        if expected in ("by", "to") and marker:
            return marker in _TO if expected == "to" else marker == "by"
        if expected == "to" and role == "arg2" and not {*found} & {"on", "in", "at", "for", "with"}:
            themes = [
                p for theme in self._event.children("arg1") for p in heads(self._reading, theme)
            ]
            return (
                not themes or any(p > head for p in themes) or self._may_lack_to(voice)
            )  # "gave him tea"
        return True

    def _may_lack_to(self, voice: str) -> bool:
        """As in "was given tea", "what did she give him" and "tells him to go"."""
        theme = self._event.child("arg1")
        is_elsewhere = theme and (
            is_asked(theme) or kinds.is_clause(theme) or theme in self._reading.meaning.shared
        )
        return voice == PASSIVE or bool(is_elsewhere) or self._event.word in verbs.RECIPIENT_FIRST

    def _is_misled(self, found: list[str]) -> bool:
        """Whether the object has the preposition of a source or a goal that the verb also has."""
        has_ends = not {"arg2", "arg3", "arg4", "source", "destination"}.isdisjoint(self._roles)
        is_plain = not verbs.preposition_for(self._event.word, "arg1")
        return has_ends and is_plain and len(found) > 0 and set(found) <= {"to", "from"}

    def _is_order(self) -> bool:
        term: Term | None = self._event
        while (
            term and "mode" not in term.features and role_of(self._reading.role_of(term)).is_operand
        ):
            term = self._reading.parent_of(term)
        return bool(term and term.features.get("mode") == "imperative")
