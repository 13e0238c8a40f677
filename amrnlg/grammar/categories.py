"""Whether each frame is said as a verb, a noun or an adjective, and which phrases are sentences."""

from collections import Counter
from dataclasses import replace

from amrnlg.grammar import kinds, valency
from amrnlg.grammar.choices import Choices
from amrnlg.grammar.kinds import core_roles, is_bare, is_clause, is_negated
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import frames
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.modifiers import ADVERBS, INTERJECTIONS, SUBORDINATORS
from amrnlg.lexicon.usage import as_noun, as_verb, usage
from amrnlg.lexicon.wordlists import word_list, word_map

_VAGUE = ("person", "thing", "organization", "company", "government organization")
_OF_NOUNS = ("poss", "quant", "ord", "name", "part-of", "consist-of")
_CLAUSAL = ("condition", "concession", "cause", "time", "purpose", "manner", "result")


class Categories:
    def __init__(self, uses: Counter[Term], choices: Choices) -> None:
        self._uses, self._choose = uses, choices.choose

    def settle(self, root: Term) -> None:
        places: dict[Term, tuple[Term | None, str]] = {root: (None, "root")}
        for term in root.breadth_first():
            parent, role = places[term]
            if parent and parent.kind == kinds.CONJUNCTION and role_of(role).is_operand:
                parent, role = places[term] = places[parent]
            if parent is None:
                self._sentence(term)
            self._predicate(term, parent, role)
            self._modifiers(term)
            for name, child in term.edges:
                is_sentence = name.startswith("snt") or is_quoted(term, name, child)
                places.setdefault(child, (None if is_sentence else term, name))

    def _sentence(self, term: Term) -> None:
        """A phrase that stands for a whole sentence gets a verb, if it says enough."""
        if term.kind in (kinds.EVENT, kinds.CONJUNCTION) or is_clause(term):
            return
        is_question = kinds.is_asked(term) or "mode" in term.features
        for role, child in term.edges:
            inverse = role_of(role).inverse_of
            is_relative = role_of(inverse).is_core or role == kinds.RELATIVE
            is_main = (is_relative and (child.kind == kinds.EVENT or is_clause(child))) or (
                inverse == "location" and term.kind in (kinds.ADVERB, kinds.UNKNOWN)
            )
            if is_main and self._uses[child] == 1 and (is_question or inverse == "location"):
                self._turn_round(term, role, child)
                self._sentence(term)
                return
        if term.kind == kinds.NOUN:
            self._noun_sentence(term)

    def _turn_round(self, term: Term, role: str, clause: Term) -> None:
        """ "Which boy sings?", for the boy who sings."""
        term.edges.remove((role, clause))
        head = replace(term)
        clause.features |= {"mode": head.features.pop("mode")} if "mode" in head.features else {}
        for other in [*clause.breadth_first(), *head.breadth_first()]:
            other.edges = [(name, head if child is term else child) for name, child in other.edges]
        if role != kinds.RELATIVE:
            clause.edges.insert(0, (role_of(role).inverse_of, head))
        self._uses[head] = self._uses[term]
        term.become(clause)

    def _noun_sentence(self, term: Term) -> None:
        for role, child in term.edges:
            is_about = role in ("location", "time", "age", "name", "source", "cause", "poss")
            if is_about and child.kind == kinds.UNKNOWN and self._uses[term] == 1:
                term.edges.remove((role, child))
                subject = replace(term)
                if role == "name":
                    subject, role = kinds.word("name", kinds.NOUN, ("poss", subject)), "arg1"
                term.become(kinds.word("be", kinds.EVENT, ("arg0", subject), (role, child)))
                return
        place, count = term.child("location"), term.child("quant")
        is_placed = (
            place and (count or place.kind == kinds.ADVERB) and "phrase" not in term.features
        )
        is_stated = term.features.keys() & {"polarity", "tense"} or kinds.asks(term)
        is_stated = is_stated or is_placed or term.child("time", "condition", "concession", "cause")
        is_counted = count and count.kind == kinds.UNKNOWN and len(term.edges) > 1
        if (is_stated or is_counted) and not term.child("name") and term.word not in INTERJECTIONS:
            term.features["subject"] = "there"

    def _predicate(self, term: Term, parent: Term | None, role: str) -> None:
        inverse = role_of(role).inverse_of
        if term.kind == kinds.NOUN and frames.split_sense(term.concept)[1]:
            self._noun_frame(term, bool(inverse) or parent is None)
        elif term.kind == kinds.NOUN and role in ("condition", "concession") and is_negated(term):
            term.features["subject"] = "there"
        if term.kind == kinds.EVENT and not inverse:
            if self._is_noun(term, parent, role):
                _nominalise(term, valency.noun_for(term))
            elif adjective := _state(term, core_roles(term)):
                term.kind, term.word = kinds.ADJECTIVE, adjective
        if term.kind == kinds.ADJECTIVE and not inverse:
            if parent and self._is_quality(term, parent, role):
                _nominalise(term, valency.noun_for(term))
            else:
                _find_subject(term, is_needed=parent is None or role in _CLAUSAL[:3])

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
        noun = valency.noun_for(term)
        if not noun or term.features.keys() & {"modals", "mode", "tense", "polarity", "aspect"}:
            return False
        if term.child("domain") or term.features.keys() & {"plural", "definite"}:
            return True
        if any(is_clause(child) and name in _CLAUSAL[:4] for name, child in term.edges):
            return False
        roles, is_common = core_roles(term), 2 * as_noun(noun) > as_verb(term.word)
        is_determined = bool(term.child(*_OF_NOUNS[:2])) or any(
            child.kind in (kinds.DETERMINER, kinds.NOUN) for child in term.children("mod")
        )
        if role == "result":
            return False
        if parent is None:
            return not roles and term.word not in word_list("grammar.weather") and is_common
        if is_determined and not any(child.word == "all" for child in term.children("mod")):
            return True
        is_clausal = _wants_clause(parent, role)
        if is_clausal and (roles or term.word in word_list("grammar.weather")):
            is_derived = noun != term.word and "arg0" not in roles and not noun.endswith("ing")
            is_timed = parent.kind == kinds.RELATION or role in ("time", "cause")
            return self._choose("noun", is_derived and is_timed and is_common)
        is_action = (
            term.child("arg0") and term.child("arg1") and (noun == term.word or not is_common)
        )
        is_light = not any(map(is_clause, term.children(*roles)))
        return self._choose("noun", is_light and not is_action and (is_common or noun != term.word))

    def _is_quality(self, term: Term, parent: Term, role: str) -> bool:
        """Whether an adjective's frame is a noun: "her beauty"."""
        if not frames.split_sense(term.concept)[1] or term.features or not valency.noun_for(term):
            return False
        if parent.kind == kinds.RELATION:
            return not (core_roles(term) and _wants_clause(parent, role))
        if not role_of(role).is_core or parent.word in word_list("grammar.linking"):
            return role in ("topic", "poss", "domain") or (role == "cause" and not core_roles(term))
        is_predicated = valency.argument(parent, role).function == "PRD"
        is_clausal = core_roles(term) and _wants_clause(parent, role)
        return not (is_predicated or is_clausal or parent.word == "be")

    def _modifiers(self, term: Term) -> None:
        """A frame under an inverse role may be one word before its head, or replace it."""
        for index, (role, child) in reversed(list(enumerate(term.edges))):
            inverse = role_of(role).inverse_of
            if self._uses[child] > 1 or not (role_of(inverse).is_core or inverse == "domain"):
                continue
            if child.kind == kinds.EVENT and term.word in _VAGUE and self._name(term, index):
                continue
            if child.kind == kinds.EVENT and "modals" not in child.features:
                _as_attribute(term, inverse, child)
            if child.kind == kinds.RELATION and not child.child("domain"):
                term.edges[index] = "location", child
            elif child.kind == kinds.NOUN and not core_roles(child) and inverse != "domain":
                term.edges[index] = "mod", child
            elif child.kind == kinds.ADJECTIVE and not child.child("domain"):
                roles = sorted([inverse, *core_roles(child)])
                if len(roles) == 1 or valency.adjective_subject(child, roles) in (inverse, ""):
                    is_verbal = (
                        term.kind == kinds.EVENT or is_clause(term) and child.word in ADVERBS
                    )
                    term.edges[index] = "manner" if is_verbal else "mod", child
                else:
                    _find_subject(child)

    def _name(self, term: Term, index: int) -> bool:
        """ "Teacher" for a person who teaches, and "proposal" for a thing that is proposed."""
        role, event = term.edges[index]
        inverse = role_of(role).inverse_of
        noun = valency.filler_noun(event, inverse, term.word != "thing")
        others = event.children(*core_roles(event))
        if (
            not noun
            or event.features
            or event.child("time", "location")
            or "title" in term.features
        ):
            return False
        if any(map(is_clause, others)) or len(others) > 1 + (inverse != "arg0"):
            return False
        is_particular = inverse == "arg0" and any(
            other.kind == kinds.PRONOUN or self._uses[other] > 1 or other.child("poss")
            for other in others
        )
        if not self._choose("noun", not is_particular):
            return False
        theme = event.child("arg1")
        if inverse == "arg0" and theme and theme.kind == kinds.NOUN and is_bare(theme):
            event.rename({"arg1": "mod"})
        if any(place.word == "country" for place in event.children("arg1")):
            event.rename({"arg1": "mod"} if noun == "government" else {})
        _nominalise(event, noun)
        if term.word == "person":
            term.features["person"] = "+"
        term.concept, term.word, term.features["title"] = event.concept, noun, "+"
        term.edges[index : index + 1] = event.edges
        return True


def is_quoted(verb: Term, role: str, term: Term) -> bool:
    """Whether it is what someone says, in their own words."""
    if verb.kind != kinds.EVENT or verb.word not in word_list("grammar.speech"):
        return False
    is_reply = verb.word in ("answer", "reply", "respond") and verb.child("arg2")
    if role != ("arg2" if is_reply else "arg1") or not verb.child("arg0"):
        return False
    is_said = is_clause(term) or term.kind in (kinds.EVENT, kinds.ADJECTIVE)
    if term.features.get("mode", "whether") != "whether" or term.word in INTERJECTIONS:
        return True
    if term.kind == kinds.CONJUNCTION and (len(kinds.operands(term)) == 1 or not term.word):
        return True
    if any(map(kinds.is_asked, [term, *(child for _, child in term.edges)])):
        return is_said and verb.word not in ("say", "tell", "write", "explain")
    is_quoting = verb.word in word_list("grammar.quoting") and verb.concept[-2:] != "00"
    is_quoting &= verb.concept not in ("continue-01", "add-02", "repeat-01")
    parts = list(term.breadth_first()) if is_said else []
    is_addressed = any(part.word == "you" for part in parts) and not verb.child("arg2")
    is_other = all(
        speaker.kind != kinds.PRONOUN or speaker.word in ("he", "she")
        for speaker in verb.children("arg0")
    )
    return is_said and (is_quoting or (is_addressed and is_other))


def _wants_clause(parent: Term, role: str) -> bool:
    if parent.kind == kinds.RELATION:
        return parent.word in SUBORDINATORS
    if not role_of(role).is_core:
        return role in _CLAUSAL or role.startswith("conj-") or role in ("domain", "compared-to")
    if (
        parent.kind == kinds.EVENT
        and role == valency.subject_role(parent, {*core_roles(parent)})[0]
    ):
        return role != "arg0" and frames.FINITE in valency.clause_forms(parent, role)
    is_causing = parent.word in word_list("grammar.bare_infinitive") | word_list(
        "grammar.hindering"
    )
    is_reporting = parent.word in word_list("grammar.speech") | word_list("grammar.linking")
    is_goal = valency.argument(parent, role).function in ("PRD", "PRP")
    return bool(valency.clause_forms(parent, role)) or is_causing or is_reporting or is_goal


def _state(term: Term, roles: list[str]) -> str:
    """The adjective that says a verb's frame better: "is proud", "is interesting"."""
    adjective = valency.adjective_for(term)
    if not adjective or not roles or "mode" in term.features and not kinds.asks(term):
        return ""
    if term.concept in word_map("grammar.adjectives"):
        has_clause = any(map(is_clause, term.children("arg1")))
        return (
            "" if term.word in ("favor", "fear") and (has_clause or len(roles) > 1) else adjective
        )
    if roles in (["arg0"], ["arg2"]) and (valency.is_feeling(term) or adjective[-3:] == "ive"):
        return adjective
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
    is_short = all(role in ("degree", "compared-to", "superset") for role, _ in event.edges)
    if not is_short or event.features.keys() - {"polarity"}:
        return
    adjective = _state(event, [inverse])
    if not adjective and head.kind == kinds.NOUN and " " not in event.word:
        is_passive = (
            valency.subject_role(event, {inverse})[1]
            or valency.argument(event, inverse).can_be_object
        )
        if inverse == "arg1" and is_passive and head.word != "thing":
            adjective = inflect(event.word, "en", is_verb=True)
        elif inverse == "arg0" and valency.is_feeling(event):
            adjective = inflect(event.word, "ing", is_verb=True)
    if adjective:
        event.kind, event.word = kinds.ADJECTIVE, adjective


def _find_subject(term: Term, is_needed: bool = False) -> None:
    """`(full-09 :ARG1 x)` is `(full :domain x)`."""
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
    subject = next((role for role in core_roles(term) if role in ("arg0", "arg1")), "")
    is_own = term.kind == kinds.ADJECTIVE or subject == "arg0" or valency.is_intransitive(term)
    owner = term.child(subject)
    is_simple = owner and kinds.is_light(owner) and (is_own or owner.kind == kinds.PRONOUN)
    if is_simple and not term.child("poss") and (subject == "arg0" or not term.child("arg0")):
        term.rename({subject: "poss"})
    term.rename({"arg0": "prep-by" if term.child("arg1") else "prep-of"})
    term.edges = [
        ("mod" if child.kind == kinds.ADJECTIVE and role in ("manner", "degree") else role, child)
        for role, child in term.edges
    ]
    term.kind, term.word = kinds.NOUN, noun
