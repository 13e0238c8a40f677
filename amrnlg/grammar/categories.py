"""Whether each frame is said as a verb, a noun or an adjective, and which phrases are sentences."""

from collections import Counter
from dataclasses import replace

from amrnlg.grammar import kinds, valency
from amrnlg.grammar.choices import Choices
from amrnlg.grammar.frames import is_special
from amrnlg.grammar.kinds import core_roles, is_bare, is_clause, is_negated
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import frames
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.modifiers import INTERJECTIONS, SUBORDINATORS
from amrnlg.lexicon.nouns import MASS
from amrnlg.lexicon.usage import as_noun, as_verb, usage
from amrnlg.lexicon.wordlists import word_list, word_map

_CLAUSAL = ("condition", "concession", "cause", "time", "purpose", "manner", "result")


class Categories:
    def __init__(self, uses: Counter[Term], choices: Choices) -> None:
        self._uses, self._choose = uses, choices.choose
        self._places: dict[Term, tuple[Term | None, str]] = {}

    def settle(self, root: Term) -> None:
        """A member of a list has the list's place, and a sentence has no parent."""
        self._places[root] = None, "root"
        for term in root.breadth_first():
            parent, role = self._places[term]
            if parent and parent.kind == kinds.CONJUNCTION and role_of(role).is_operand:
                parent, role = self._places[term] = self._places[parent]
            if parent is None:
                self._sentence(term)
            self._predicate(term, parent, role)
            self._modifiers(term)
            for name, child in term.edges:
                is_sentence = name.startswith("snt") or is_quoted(term, name, child)
                self._places.setdefault(child, (None if is_sentence else term, name))

    def _sentence(self, term: Term) -> None:
        """A phrase that stands for a whole sentence gets a verb, if it says enough."""
        is_counted = term.features.get("subject") == "there" and kinds.is_asked(term)
        if term.kind in (kinds.EVENT, kinds.CONJUNCTION) or (is_clause(term) and not is_counted):
            return
        is_topic = term.kind in (kinds.PRONOUN, kinds.ADVERB) or term.word in ("this", "that")
        is_topic = is_topic or kinds.is_asked(term) or "mode" in term.features
        for role, child in term.edges if is_topic else ():
            inverse = role_of(role).inverse_of
            is_stated = is_clause(child) or child.kind == kinds.ADJECTIVE or inverse == "location"
            if inverse and is_stated and self._uses[child] == 1 and not role_of(role).preposition:
                self._turn_round(term, role, child)
                self._sentence(term)
                return
        if term.kind in (kinds.NOUN, kinds.PRONOUN) and not self._asked_about(term):
            _state_existence(term)

    def _turn_round(self, term: Term, role: str, clause: Term) -> None:
        """ "Which boy sings?", for the boy who sings."""
        term.edges.remove((role, clause))
        head = replace(term)
        head.features.pop("subject", "")
        clause.features |= {"mode": head.features.pop("mode")} if "mode" in head.features else {}
        for other in [*clause.breadth_first(), *head.breadth_first()]:
            other.edges = [(name, head if child is term else child) for name, child in other.edges]
        if role != kinds.RELATIVE:
            clause.edges.insert(0, (role_of(role).inverse_of, head))
        self._uses[head] = self._uses[term]
        term.become(clause)

    def _asked_about(self, term: Term) -> bool:
        """ "Where is the key?", for the key that is somewhere unknown."""
        for role, child in term.edges:
            is_about = role in ("location", "time", "age", "name", "source", "duration")
            is_about |= role in ("cause", "purpose") and term.word in ("this", "that", "it")
            is_about |= role == "quant" and term.word in word_list("grammar.measures")
            if is_about and child.kind == kinds.UNKNOWN and self._uses[term] == 1:
                term.edges.remove((role, child))
                subject = replace(term)
                if role == "name":
                    subject, role = kinds.word("name", kinds.NOUN, ("poss", subject)), "arg1"
                role = "arg1" if role == "quant" else role
                term.become(kinds.word("be", kinds.EVENT, ("arg0", subject), (role, child)))
                return True
        return False

    def _predicate(self, term: Term, parent: Term | None, role: str) -> None:
        inverse = role_of(role).inverse_of
        if term.kind == kinds.NOUN and frames.split_sense(term.concept)[1]:
            self._noun_frame(term, bool(inverse) or parent is None)
        elif term.kind == kinds.NOUN and role in ("condition", "concession") and is_negated(term):
            term.features["subject"] = "there"
        if term.kind == kinds.EVENT and not inverse:
            self._event(term, parent, role)
        if term.kind == kinds.ADJECTIVE and not inverse:
            if parent and self._is_quality(term, parent, role):
                _nominalise(term, valency.noun_for(term))
            else:
                _find_subject(term, is_needed=parent is None or role in _CLAUSAL[:3])

    def _event(self, term: Term, parent: Term | None, role: str) -> None:
        roles = core_roles(term)
        is_label = role == "mod" and is_bare(term) and parent and parent.kind == kinds.NOUN
        is_linked = parent and parent.word in kinds.LINKING and is_bare(term)
        is_linked = is_linked or (parent is None and not roles and term.child("degree"))
        if is_label or (term.child("domain") and not roles and term.word != term.concept):
            _nominalise(term, valency.noun_for(term) or inflect(term.word, "ing", is_verb=True))
        elif is_linked and valency.is_feeling(term):  # "sounds exciting"
            term.kind, term.word = kinds.ADJECTIVE, inflect(term.word, "ing", is_verb=True)
        elif self._is_noun(term, parent, role):
            _nominalise(term, valency.noun_for(term))
        elif adjective := _state(term, roles):
            term.kind, term.word = kinds.ADJECTIVE, adjective
            term.rename({"arg2": "domain"} if roles == ["arg2"] else {})
            _find_subject(term)

    def _noun_frame(self, term: Term, needs_verb: bool) -> None:
        """One whose lemma is no verb or adjective."""
        frame = valency.frame_for(term.concept)
        has_subject = bool(term.child("arg0", "arg1")) or "modals" in term.features
        for word_class, kind in (frames.VERB, kinds.EVENT), (frames.ADJECTIVE, kinds.ADJECTIVE):
            if needs_verb and has_subject and frame.words(word_class):
                term.kind, term.word = kind, frame.words(word_class)[0]
                return
        _nominalise(term, term.word)

    def _is_noun(self, term: Term, parent: Term | None, role: str) -> bool:
        is_verbal = term.features.keys() & {"modals", "mode", "tense", "polarity", "aspect"}
        if is_verbal or role == "result" or not (noun := valency.noun_for(term)):
            return False
        if term.features.keys() & {"plural", "definite"}:
            return True
        if any(is_clause(child) and name in _CLAUSAL[:4] for name, child in term.edges):
            return False
        is_common = 2 * as_noun(noun) > as_verb(term.word)
        is_common |= bool(parent) and noun in MASS and not term.edges  # "needs help"
        if parent is None:
            return is_common and not (core_roles(term) or term.word in kinds.WEATHER)
        return _is_determined(term) or self._choose(
            "noun", self._reads_as_noun(term, noun, is_common)
        )

    def _reads_as_noun(self, term: Term, noun: str, is_common: bool) -> bool:
        parent, role = self._places[term]
        assert parent
        roles, is_derived = core_roles(term), noun != term.word and not noun.endswith("ing")
        if self._wants_clause(parent, role) and (roles or term.word in kinds.WEATHER):
            is_timed = parent.kind == kinds.RELATION or role in ("time", "cause")
            return is_derived and is_timed and is_common and "arg0" not in roles
        is_action = {"arg0", "arg1"} <= set(roles) and not (is_derived and is_common)
        has_adverb = any(child.kind == kinds.ADVERB for _, child in term.edges)
        is_heavy = any(self._is_heavy(child) for child in kinds.core_arguments(term))
        return not (is_action or has_adverb or is_heavy) and (is_common or noun != term.word)

    def _is_heavy(self, argument: Term) -> bool:
        """Whether it would follow a noun badly: a clause, or "of them"."""
        is_repeated = self._uses[argument] > 1 and not kinds.is_light(argument)
        return bool(argument.edges) and (is_clause(argument) or is_repeated)

    def _wants_clause(self, parent: Term, role: str) -> bool:
        if parent.kind == kinds.RELATION:
            return parent.word in SUBORDINATORS
        if not role_of(role).is_core:
            return role in (*_CLAUSAL, "domain", "compared-to", "prep-like") or "conj-" in role
        roles = {*core_roles(parent), role_of(self._places[parent][1]).inverse_of}
        forms = valency.clause_forms(parent, role)
        if parent.kind == kinds.EVENT and role == valency.subject_role(parent, roles)[0]:
            return role != "arg0" and bool(forms)
        lists = ("bare_infinitive", "hindering", "speech", "linking")
        is_listed = any(parent.word in word_list(f"grammar.{name}") for name in lists)
        return bool(forms) or is_listed or valency.argument(parent, role).function in ("PRD", "PRP")

    def _is_quality(self, term: Term, parent: Term, role: str) -> bool:
        """Whether an adjective's frame is a noun: "her beauty"."""
        if not frames.split_sense(term.concept)[1] or term.features or not valency.noun_for(term):
            return False
        is_clausal = is_clause(term) and self._wants_clause(parent, role)
        if parent.kind == kinds.RELATION or role in ("topic", "poss", "domain", "cause"):
            return not is_clausal
        if not role_of(role).is_core or parent.word in kinds.LINKING:
            return role == "arg0" and not term.child("degree")
        return not (is_clausal or valency.argument(parent, role).function == "PRD")

    def _modifiers(self, term: Term) -> None:
        """A frame under an inverse role may be one word before its head, or replace it."""
        for index in reversed(range(len(term.edges))):
            role, child = term.edges[index]
            inverse = role_of(role).inverse_of
            if not inverse:
                continue
            if self._uses[child] > 1 and not child.edges and child.kind == kinds.ADJECTIVE:
                self._uses[child] -= 1  # "a cheap hat and a cheap glove"
                child = replace(child, edges=[], features=dict(child.features))
                term.edges[index] = role, child
            if self._uses[child] > 1 or not (role_of(inverse).is_core or inverse == "domain"):
                continue
            if child.kind == kinds.EVENT and self._name(term, index):
                continue
            if child.kind == kinds.NOUN and (adjective := valency.adjective_for(child)):
                child.kind, child.word = kinds.ADJECTIVE, adjective
            if child.kind == kinds.EVENT and "modals" not in child.features:
                _as_attribute(term, inverse, child)
            term.edges[index] = _modifying_role(term, inverse, child) or role, child

    def _name(self, term: Term, index: int) -> bool:
        """ "Teacher" for a person who teaches, and "proposal" for a thing that is proposed."""
        if term.word not in word_list("grammar.vague"):
            return False
        role, event = term.edges[index]
        inverse = role_of(role).inverse_of
        noun = valency.filler_noun(event, inverse, term.word != "thing")
        if not noun or "title" in term.features or not _fits_in_noun(event, inverse):
            return False
        is_particular = inverse == "arg0" and any(
            other.kind == kinds.PRONOUN or self._uses[other] > 1 or other.child("poss")
            for other in kinds.core_arguments(event)
        )
        if not self._choose("noun", not is_particular):
            return False
        for role in core_roles(event) if inverse == "arg0" else ():
            theme = event.children(role)[0]
            is_kind = theme.kind in (kinds.NOUN, kinds.EVENT) and is_bare(theme)
            if is_kind or (noun == "government" and theme.word == "country"):
                event.rename({role: "mod"})
        _nominalise(event, noun)
        term.features |= {"title": "+"} | ({"person": "+"} if term.word == "person" else {})
        term.concept, term.word = event.concept, noun
        term.edges[index : index + 1] = event.edges
        return True


def is_quoted(verb: Term, role: str, term: Term) -> bool:
    """Whether it is what someone says, in their own words."""
    if verb.kind != kinds.EVENT or verb.word not in kinds.SPEECH:
        return False
    speaker = None if verb.concept in word_list("grammar.not_speech") else verb.child("arg0")
    if not speaker or role != _role_of_speech(verb, term):
        return False
    if _is_utterance(term) or (term.kind == kinds.UNKNOWN and term.edges):
        return True
    is_quoting = verb.word in word_list("grammar.quoting")
    if not is_clause(term):
        return is_quoting and term.kind not in (kinds.PRONOUN, kinds.UNKNOWN)
    is_question = any(map(kinds.is_asked, [term, *(child for _, child in term.edges)]))
    is_addressed = any(part.word == "you" for part in term.breadth_first())
    is_addressed &= speaker.word not in ("i", "you", "we") and not verb.child("arg2")
    is_asking = is_question and verb.word not in word_list("grammar.telling")
    return is_addressed or is_quoting or is_asking


def _role_of_speech(verb: Term, term: Term) -> str:
    """The :ARG1 of a reply is what it answers, unless that is all it has."""
    if verb.word in word_list("grammar.answering") and verb.child("arg2"):
        return "arg2"
    return "" if verb.word in ("reply", "respond") and "mode" not in term.features else "arg1"


def _is_utterance(term: Term) -> bool:
    """Whether it could not follow "says that"."""
    is_opened = term.kind == kinds.CONJUNCTION and (len(kinds.operands(term)) == 1 or not term.word)
    parts = [term, *kinds.operands(term), *term.children("mod")]
    is_marked = any(p.features.get("mode", "whether") != "whether" for p in parts)
    is_exclaimed = kinds.is_greeting(term) or any(p.word in INTERJECTIONS for p in parts)
    return is_opened or is_marked or is_exclaimed


def _state_existence(term: Term) -> None:
    place, count = term.child("location"), term.child("quant")
    is_placed = place and (count or place.kind == kinds.ADVERB) and "phrase" not in term.features
    is_stated = term.features.keys() & {"polarity", "tense"} or kinds.asks(term)
    is_counted = count and count.kind == kinds.UNKNOWN and len(term.edges) > 1
    is_set = term.child("time", "condition", "concession", "cause")
    is_said_alone = kinds.is_greeting(term) or term.word in INTERJECTIONS
    is_common = term.kind == kinds.NOUN and not term.child("name") and not is_said_alone
    if (is_stated or is_placed or is_counted or is_set) and is_common:
        term.features["subject"] = "there"


def _is_determined(event: Term) -> bool:
    """Whether it has modifiers that only a noun takes."""
    kinds_of_noun = (kinds.DETERMINER, kinds.NOUN)
    modifiers = [child for child in event.children("mod") if child.word not in ("all", "both")]
    counts = [child for child in event.children("quant") if child.word not in ("much", "lot")]
    return bool(event.child("poss") or counts) or any(c.kind in kinds_of_noun for c in modifiers)


def _fits_in_noun(event: Term, inverse: str) -> bool:
    others = kinds.core_arguments(event)
    is_heavy = any(is_clause(other) and other.edges for other in others)
    is_set = event.features or event.child("time", "location")
    return not (is_heavy or is_set) and len(others) <= 1 + (inverse != "arg0")


def _modifying_role(head: Term, inverse: str, term: Term) -> str:
    """The plain role of a word that needs no relative clause."""
    if term.child("domain") or term.kind not in (kinds.RELATION, kinds.NOUN, kinds.ADJECTIVE):
        return ""
    if term.kind != kinds.ADJECTIVE:
        is_word = not core_roles(term) and inverse != "domain"
        return "location" if term.kind == kinds.RELATION else "mod" * is_word
    _ask_degree(term)
    roles = sorted([inverse, *core_roles(term)])
    if len(roles) == 1 or valency.adjective_subject(term, roles) in (inverse, ""):
        return "manner" if head.kind == kinds.EVENT else "mod"
    _find_subject(term)
    return ""


def find_subjects(term: Term, _: Counter[Term]) -> None:
    for role, child in term.edges:
        if child.kind == kinds.ADJECTIVE and not (
            role_of(role).inverse_of or is_special(child.concept)
        ):
            _find_subject(child)


def _ask_degree(adjective: Term) -> None:
    """ "How high", for an unknown height."""
    for role, child in adjective.edges:
        if role in ("arg2", "arg3", "quant", "extent") and child.kind == kinds.UNKNOWN:
            if valency.argument(adjective, role).function in ("EXT", ""):
                adjective.rename({role: "degree"})


def _state(term: Term, roles: list[str]) -> str:
    """The adjective that says a verb's frame better: "is proud", "is interesting"."""
    if not roles or kinds.is_order(term) or not (adjective := valency.adjective_for(term)):
        return ""
    is_listed = term.concept in word_map("grammar.adjectives")
    if roles in (["arg0"], ["arg2"]) and (valency.is_feeling(term) or adjective[-3:] == "ive"):
        return "" if is_listed and term.word == "shame" else adjective
    if is_listed:
        return "" if term.word == "favor" and len(roles) > 1 else adjective
    is_described = valency.argument(term, roles[0]).count(frames.SUBJECT, frames.ADJECTIVE) > 0
    is_usual = usage(adjective)["adjective"] > 2 * as_verb(term.word) + 2
    return adjective if is_described and is_usual and not adjective.endswith("ing") else ""


def _as_attribute(head: Term, inverse: str, event: Term) -> None:
    """ "An attractive man", "a broken window", "my favorite song"."""
    if event.concept == "favor-01" and inverse == "arg1" and core_roles(event) in ([], ["arg0"]):
        if head.kind == kinds.NOUN and not head.child("poss"):
            head.edges += [("poss", owner) for owner in [event.pop("arg0")] if owner]
            event.kind, event.word = kinds.ADJECTIVE, "favorite"
        return
    is_short = all(
        role in ("degree", "compared-to", "superset")
        or (role in ("arg1-of", "manner") and child.kind == kinds.ADJECTIVE and is_bare(child))
        for role, child in event.edges
    )
    is_listed = event.concept in word_map("grammar.adjectives")
    if (is_short or is_listed) and not event.features.keys() - {"polarity"}:
        if word := _state(event, [inverse]) or _participle(head, inverse, event):
            event.kind, event.word = kinds.ADJECTIVE, word
            event.rename({"manner": "mod"})


def _participle(head: Term, inverse: str, event: Term) -> str:
    if event.word in valency.frame_for(event.concept).words(frames.ADJECTIVE) and inverse == "arg1":
        return event.word  # "a steady beat", "done completely"
    if head.kind != kinds.NOUN or " " in event.word or head.word == "thing":
        return ""
    is_passive = not valency.is_intransitive(event) or valency.argument(event, "arg1").can_be_object
    if inverse == "arg1" and is_passive:
        return inflect(event.word, "en", is_verb=True)
    is_active = inverse == "arg0" and valency.is_feeling(event)
    return inflect(event.word, "ing", is_verb=True) if is_active else ""


def _find_subject(term: Term, is_needed: bool = False) -> None:
    """`(full-09 :ARG1 x)` is `(full :domain x)`."""
    _ask_degree(term)
    if term.child("domain"):
        return
    role = valency.adjective_subject(term, core_roles(term))
    if role:
        index = next(i for i, edge in enumerate(term.edges) if edge[0] == role)
        term.edges[index] = "domain", term.edges[index][1]
    elif is_needed and any(name not in ("degree", "mod") for name, _ in term.edges):
        term.features["subject"] = "it"


def _nominalise(term: Term, noun: str) -> None:
    """ "His destruction of the room"."""
    is_quality = term.kind == kinds.ADJECTIVE
    if is_quality:
        term.rename({"domain": "arg0", "arg0": "arg1"})
    subject = next((role for role in core_roles(term) if role in ("arg0", "arg1")), "")
    owner = term.child(subject)
    is_own = subject == "arg0" or valency.is_intransitive(term)
    is_own |= bool(
        owner and owner.kind == kinds.PRONOUN and noun.endswith(("ion", "ment", term.word))
    )
    if owner and is_own and not term.child("poss") and kinds.is_light(owner):
        term.rename({subject: "poss"})
    term.rename({"arg0": "prep-by" if term.child("arg1") and not is_quality else "prep-of"})
    term.edges = [
        ("mod" if child.kind == kinds.ADJECTIVE and role in ("manner", "degree") else role, child)
        for role, child in term.edges
    ]
    term.kind, term.word = kinds.NOUN, noun
