"""A graph as the grammar sees it: each term with its word, kind and features.

The dialect and the special frames are rewritten into plain roles, so the rules need few shapes.
"""

import re
from collections import Counter
from functools import lru_cache

from amrnlg.abstraction.items import NUMERAL
from amrnlg.grammar import kinds, valency
from amrnlg.grammar.categories import Categories, find_subjects
from amrnlg.grammar.choices import Choices
from amrnlg.grammar.dialect import rewrite_dialect
from amrnlg.grammar.frames import fold_frames, is_special, rewrite_frame
from amrnlg.graph.conventions import standardise
from amrnlg.graph.roles import SYNONYMS, role_of
from amrnlg.graph.terms import Term, link
from amrnlg.graph.tree import Node
from amrnlg.lexicon import frames
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.modifiers import ADVERBS, BOUNDS, DETERMINERS, EARLY_ADVERBS, RELATIONS
from amrnlg.lexicon.nouns import PRONOUN_FORMS
from amrnlg.lexicon.usage import as_noun, usage
from amrnlg.lexicon.wordlists import NUMBER_WORDS, PREPOSITIONS, word_list, word_map, word_table

_CONJUNCTIONS = {**word_map("grammar.conjunctions"), "multi-sentence": ""}
_PARTICLES = RELATIONS | {"off"}
_UNKNOWNS = ("amr-unknown", "umr-unknown", "truth-value")
_MODIFYING = {(f"have-{role}-91", "arg2"): role for role in ("mod", "manner", "degree")}
_SWITCHES = {**dict.fromkeys(["+", "yes", "true"], "+"), **dict.fromkeys(["-", "no", "false"], "-")}
_VALUES = {
    "tense": {tense: tense for tense in ("past", "present", "future")},
    "mode": {mode: mode for mode in ("imperative", "interrogative", "expressive")},
    **dict.fromkeys(["polarity", "polite", "plural", "definite"], _SWITCHES),
}


class Meaning:
    """`terms` is breadth first, and `parents` has each one's first parent and role in that order.

    A `shared` term has several. `guesses` are messages, in order and without repeats.
    """

    def __init__(self, graph: Node, choices: Choices) -> None:
        self.root = link(standardise(graph))
        self.guesses: dict[str, None] = {}
        self._label(self.root, "root", None)
        for term in self.root.breadth_first():
            if term.edges:
                self._take_features(term)
            for role, child in term.edges:
                if not child.kind:
                    self._label(child, _MODIFYING.get((term.concept, role), role), term)
        uses = self._count_uses()
        find_subjects(Term("", [("root", self.root)]), uses)
        for rewrite in (rewrite_dialect, find_subjects, fold_frames):
            for term in self.root.breadth_first():
                if term.edges:
                    rewrite(term, uses)
        uses = self._count_uses()
        for term in reversed(self.terms):
            if term.edges:
                rewrite_frame(term, uses)
        Categories(self._count_uses(), choices).settle(self.root)
        self.shared = {term for term, count in self._count_uses().items() if count > 1}
        self.parents = {
            child: (term, role) for term in reversed(self.terms) for role, child in term.edges
        }

    def _count_uses(self) -> Counter[Term]:
        """Brings `terms` up to date too."""
        self.terms = list(self.root.breadth_first())
        return Counter([self.root, *[child for term in self.terms for _, child in term.edges]])

    def _take_features(self, term: Term) -> None:
        edges = []
        for role, child in term.edges:
            role, value = SYNONYMS.get(role, role), child.concept.lower()
            if not role_of(role).is_code:
                edges.append((role, child))
                if not role_of(role).is_known:
                    self.guesses[f"the role :{role} is unknown"] = None
            elif role == "polarity" and value in _UNKNOWNS:
                term.features["mode"] = "interrogative"
            elif role == "aspect" or (value in _VALUES.get(role, ()) and not child.edges):
                term.features[role] = _VALUES.get(role, {}).get(value, value)
            elif role_of(role).is_attribute:
                self.guesses[f"the role :{role} {child.concept} is unknown"] = None
            else:
                edges.append(("mod", child))
        term.edges = edges

    def _label(self, term: Term, role: str, parent: Term | None) -> None:
        term.kind, term.word, sense = _read(term.concept, term.is_constant, term.quoted)
        if term.kind == kinds.NUMBER and role == "name":
            term.kind = kinds.NAME
        elif role == "quant" and not term.quoted and term.concept in NUMBER_WORDS:
            term.kind, term.word = kinds.NUMBER, term.concept
        elif not term.kind:
            roles = {SYNONYMS.get(name, name) for name, _ in term.edges}
            term.kind = _structure(term, role, sense) or (
                _frame_kind(term, role, roles) if sense else _word_kind(term, role, roles, parent)
            )
            if term.word == "ever" and term.child("polarity") and term.pop("polarity"):
                term.word = "never"
            if sense and not (frames.frame(term.concept) or is_special(term.concept)):
                self.guesses[f"the frame {term.concept} is unknown"] = None


def _split_sense(concept: str) -> tuple[str, str]:
    """The number of "covid-19" is no sense."""
    lemma, sense = frames.split_sense(concept)
    is_usual = len(sense) == 2 and sense[0] in "09" and lemma[-1].islower()
    is_usual |= len(sense) == 3 and sense[0] == "1" and lemma.endswith(("ate", "ize", "ise", "ify"))
    is_sense = is_usual or frames.frame(concept) or "VERB" in word_classes(lemma.split("-")[0])
    return (lemma, sense) if is_sense else (concept, "")


def _structure(term: Term, role: str, sense: str) -> str:
    """The kind of a concept that AMR itself defines."""
    concept, parts = term.concept, kinds.operands(term)
    if concept in _UNKNOWNS[:2] or (concept == "unknown" and role == "arg1"):
        return kinds.UNKNOWN
    if concept in _CONJUNCTIONS and parts:
        term.word = _CONJUNCTIONS[concept]
        return kinds.CONJUNCTION
    is_value = concept.endswith(("-entity", "-quantity", "-interval"))
    if term.edges and (is_value or concept in word_table("grammar.templates")):
        return kinds.QUANTITY
    if concept == "relative-position" and term.edges:
        term.word = "from"
        return kinds.RELATION
    if parts and not sense and _is_bound(term.word, role, parts[0].concept):
        return kinds.BOUND
    return kinds.PRONOUN if term.word in PRONOUN_FORMS and not sense else ""


def _is_bound(word: str, role: str, operand: str) -> bool:
    """ "Over 5" is a bound, and "over the hill" a relation."""
    is_counted = role == "quant" or NUMERAL.fullmatch(operand) or "-quantity" in operand
    return word == "multiple" or (word in BOUNDS and bool(is_counted or word not in RELATIONS))


def _frame_kind(term: Term, role: str, roles: set[str]) -> str:
    if is_special(term.concept) and term.concept.endswith(("-91", "-92")):
        return kinds.EVENT
    if verb := word_map("grammar.verbs").get(term.concept):
        term.word = verb
        return kinds.EVENT
    frame = frames.frame(term.concept)
    has_verb = frame and term.word in frame.words(frames.VERB)
    is_place = term.word in RELATIONS or term.word in word_map("modifiers.relation_words")
    if is_place and not has_verb and "arg0" not in roles and term.word not in ("like", "far"):
        if term.word != "right" or term.concept == "right-04":
            term.rename({"arg1": "domain", "arg2": "op1"})
            return kinds.RELATION
    has_agent = "arg0" in roles or "mode" in roles or role == "arg0-of"
    return valency.frame_kind(term.word, term.concept, has_agent)


def _word_kind(term: Term, role: str, roles: set[str], parent: Term | None) -> str:
    word, has_operands = term.word, bool(kinds.operands(term))
    if "arg0" not in roles and (word in RELATIONS or (has_operands and word in ADVERBS)):
        is_adverb = word in ADVERBS and not has_operands and "name" not in roles
        return kinds.ADVERB if is_adverb else kinds.RELATION
    if "domain" not in roles and _is_verb(term, role, roles):
        return kinds.EVENT
    if word in DETERMINERS and role in ("mod", "quant", "degree"):
        return kinds.DETERMINER
    classes = word_classes(word.split(" ")[-1])
    if " " in word and word.split(" ")[-1] in _PARTICLES and word not in ADVERBS:
        classes = ("NOUN",)  # "passer by", "check in"
    if word.split(" ")[0] in PREPOSITIONS and role_of(role).is_modifier:
        return kinds.ADVERB  # "in time", "by oneself"
    is_of_event = bool(parent and parent.kind == kinds.EVENT)
    if word in ADVERBS and _is_adverb(word, role, classes, is_of_event, "domain" in roles):
        return kinds.ADVERB
    return _open_kind(word, role, roles, classes)


def _is_verb(term: Term, role: str, roles: set[str]) -> bool:
    """Of a concept with no sense, as the dialect has."""
    is_order = "mode" in roles and any(m.concept == "imperative" for m in term.children("mode"))
    if roles & {"arg0", "arg1", "arg2"} or is_order or role_of(role_of(role).inverse_of).is_core:
        classes = word_classes(term.word.split(" ")[0])
        if "VERB" in classes or "AUX" in classes or not classes:
            return True
    is_event = term.concept == "event" and any(role_of(name).marks_event for name in roles)
    return is_event or (term.concept == "be" and not term.is_constant)


def _is_adverb(
    word: str, role: str, classes: tuple[str, ...], is_of_event: bool, has_subject: bool
) -> bool:
    if word in ("so", "too") and not has_subject:
        return True
    if has_subject and ("ADJ" in classes or word == "home"):
        return False
    if role == "mod" and "ADJ" in classes and not is_of_event and word not in EARLY_ADVERBS:
        return False
    is_adverbial = role in ("time", "direction", "manner", "mod", "frequency", "degree")
    return "NOUN" not in classes or is_adverbial or word in word_list("modifiers.nominal_adverbs")


def _open_kind(word: str, role: str, roles: set[str], classes: tuple[str, ...]) -> str:
    is_property = role in ("mod", "manner", "degree", "frequency", "duration", "time")
    is_property |= bool(roles & {"domain", "degree", "arg1"})
    if "NOUN" in classes and "ADJ" in classes:
        is_stated = is_property or role == "root" or role[:3] == "snt"
        is_mostly = is_stated and 2 * usage(word)["adjective"] >= as_noun(word)
        is_quality = is_mostly or role == "mod" or roles & {"degree", "arg1"}
        is_counted = roles & {"name", "quant"} or (word == "kind" and "mod" in roles)
        return kinds.ADJECTIVE if is_quality and not is_counted else kinds.NOUN
    if "NOUN" in classes or "ADJ" in classes:
        return kinds.NOUN if "NOUN" in classes else kinds.ADJECTIVE
    if "ADV" in classes or (word.endswith("ly") and is_property):
        return kinds.ADVERB
    is_derived = re.search("(ed|ful|less|ous|ive|ble|ic|al|ish|y|ing)$", word)
    return kinds.ADJECTIVE if is_property and is_derived else kinds.NOUN


@lru_cache(maxsize=1 << 14)
def _read(concept: str, is_constant: bool, is_quoted: bool) -> tuple[str, str, str]:
    """Its kind if it is a value, its word, and its sense."""
    lemma, sense = (concept, "") if is_constant else _split_sense(concept)
    if NUMERAL.fullmatch(lemma):
        return kinds.NUMBER, lemma, ""
    if is_quoted or re.search(r"\d", lemma) or not re.search(r"[^\W_]", lemma):
        return kinds.NAME, lemma, ""
    word = " ".join(re.sub("[-_]", " ", lemma.removesuffix("-pro")).split())
    return "", {"me": "i", "I": "i"}.get(word, word), sense
