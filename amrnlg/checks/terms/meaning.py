"""A graph as the grammar and the check see it: each term with its word, kind and features.

The dialect and the frames are rewritten into plain roles first, so both need few shapes.
"""

import re
from collections import Counter

from amrnlg.abstraction.items import NUMERAL, split_sense
from amrnlg.checks.terms import kinds
from amrnlg.checks.terms.frames import rewrite_dialect, rewrite_frame, rewrite_modifiers
from amrnlg.checks.terms.modifiers import ADVERBS, BOUNDS, DETERMINERS, EARLY_ADVERBS, RELATIONS
from amrnlg.checks.terms.nouns import PRONOUN_FORMS
from amrnlg.checks.terms.verbs import SPEECH, is_adjective
from amrnlg.graph.conventions import standardise
from amrnlg.graph.roles import SYNONYMS, role_of
from amrnlg.graph.terms import Term, link
from amrnlg.graph.tree import Node
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import NUMBER_WORDS

_CONJUNCTIONS = {"and": "and", "or": "or", "but": "but", "list": "and", "amr-choice": "or"}
_CONJUNCTIONS |= {"umr-choice": "or", "either": "or", "slash": "or", "multi-sentence": ""}
_UNKNOWNS = ("amr-unknown", "umr-unknown", "truth-value")
_VALUE_FRAME = re.compile(r".*-(?:entity|quantity|interval)|rate-entity-91")
_MODIFYING = {(f"have-{role}-91", "arg2"): role for role in ("mod", "manner")}
_MODES = ("imperative", "interrogative", "expressive")
_SWITCHES = {**dict.fromkeys(["+", "yes", "true"], "+"), **dict.fromkeys(["-", "no", "false"], "-")}
_VALUES = {"tense": {t: t for t in ("past", "present", "future")}, "mode": {m: m for m in _MODES}}
_VALUES |= dict.fromkeys(["polarity", "polite", "plural", "definite"], _SWITCHES)


class Meaning:
    """`terms` is breadth first, and `parents` has each one's first parent and role in that order.

    A `shared` term has several. `unknown_roles` are worded as well as their names allow.
    """

    def __init__(self, graph: Node) -> None:
        self.root = link(standardise(graph))
        self.unknown_roles: dict[str, None] = {}
        uses: Counter[Term] = Counter([self.root])
        _label(self.root, "root", None)
        for term in self.root.breadth_first():
            term.rename(SYNONYMS)
            self._take_features(term)
            for role, child in term.edges:
                uses[child] += 1
                if not child.kind:
                    _label(child, _MODIFYING.get((term.concept, role), role), term)
        for rewrite in (rewrite_dialect, rewrite_frame, rewrite_modifiers):
            for term in self.root.breadth_first():
                rewrite(term, uses)
        self.terms = list(self.root.breadth_first())
        self.parents: dict[Term, tuple[Term, str]] = {}
        self.shared: set[Term] = set()
        for term in self.terms:
            for role, child in term.edges:
                if child in self.parents or child is self.root:
                    self.shared.add(child)
                else:
                    self.parents[child] = term, role
                is_reported = role_of(role).is_core and term.kind == kinds.EVENT
                if is_reported and term.word not in SPEECH and term.concept not in kinds.MODALS:
                    if child.features.get("mode") == "interrogative" and child.kind == kinds.EVENT:
                        child.features["mode"] = "whether"

    def _take_features(self, term: Term) -> None:
        edges = []
        for role, child in term.edges:
            value = child.concept.lower()
            if role == "polarity" and value in _UNKNOWNS:
                term.features["mode"] = "interrogative"
            elif role == "aspect" or (value in _VALUES.get(role, ()) and not child.edges):
                term.features[role] = _VALUES.get(role, {}).get(value, value)
            elif role_of(role).is_code and not role_of(role).is_attribute:
                edges.append(("mod", child))
            elif role_of(role).is_attribute:
                self.unknown_roles[f"{role} {child.concept}"] = None
            else:
                edges.append((role, child))
                if not role_of(role).is_known:
                    self.unknown_roles[role] = None
        term.edges = edges


def _label(term: Term, role: str, parent: Term | None) -> None:
    lemma, sense = (term.concept, "") if term.is_constant else split_sense(term.concept)
    if NUMERAL.fullmatch(lemma) or (role == "quant" and lemma in NUMBER_WORDS):
        term.kind, term.word = kinds.NAME if role == "name" else kinds.NUMBER, lemma
    elif term.quoted or re.search(r"\d", lemma) or not re.search(r"[^\W_]", lemma):
        term.kind, term.word = kinds.NAME, lemma
    else:
        term.word = " ".join(re.sub("[-_]", " ", lemma.removesuffix("-pro")).split())
        term.kind = _kind(term, role, sense, parent)


def _kind(term: Term, role: str, sense: str, parent: Term | None) -> str:
    concept, roles = term.concept, {SYNONYMS.get(role, role) for role, _ in term.edges}
    word = {"me": "i", "I": "i"}.get(term.word, term.word)
    has_operands = any(role_of(role).is_operand for role in roles)
    if concept in _UNKNOWNS[:2] or (concept == "unknown" and role == "arg1"):
        return kinds.UNKNOWN
    if concept in _CONJUNCTIONS and has_operands:
        term.word = _CONJUNCTIONS[concept]
        return kinds.CONJUNCTION
    if _VALUE_FRAME.fullmatch(concept) and term.edges:
        return kinds.QUANTITY
    if concept == "relative-position" and has_operands:
        term.word = "from"
        return kinds.RELATION
    if concept in ("sum-of", "product-of"):
        term.word = word.removesuffix(" of")
    if word in PRONOUN_FORMS and not sense:
        term.word = word
        return kinds.PRONOUN
    if has_operands and not sense and word in BOUNDS:
        is_counted = role == "quant" or NUMERAL.fullmatch(kinds.operands(term)[0].concept)
        if is_counted or word not in RELATIONS or "-quantity" in kinds.operands(term)[0].concept:
            return kinds.BOUND
    if concept in kinds.MODALS and roles & {"arg1", "arg2"}:
        return kinds.ADJECTIVE if word == "possible" and not _has_event(term) else kinds.EVENT
    if (
        not sense
        and (word in RELATIONS or (has_operands and word in ADVERBS))
        and "arg0" not in roles
    ):
        is_adverb = word in ADVERBS and not has_operands and "name" not in roles
        return kinds.ADVERB if is_adverb else kinds.RELATION
    classes, has_arguments = (
        word_classes(word.split(" ")[0]),
        bool(roles & {"arg0", "arg1", "arg2"}),
    )
    if sense:
        has_agent = "arg0" in roles or "mode" in roles or role == "arg0-of"
        is_state = " " not in word and is_adjective(word, sense, has_agent)
        return kinds.ADJECTIVE if is_state and sense != "91" else kinds.EVENT
    last = word_classes(word.split(" ")[-1])
    if " " in word and word.split(" ")[-1] in (*RELATIONS, "off"):  # "passer by", "check in"
        last = ("NOUN",) if word not in ADVERBS else last
    is_order = any(mode.concept == "imperative" for mode in term.children("mode"))
    is_verb = "VERB" in classes or "AUX" in classes or not classes
    is_relative = role_of(role_of(role).inverse_of).is_core
    if "domain" not in roles and (
        (is_verb and (has_arguments or is_order or is_relative))
        or (concept == "event" and any(role_of(role).marks_event for role in roles))
        or (concept == "be" and not term.is_constant)
    ):
        return kinds.EVENT
    if word in DETERMINERS and role in ("mod", "quant", "degree"):
        return kinds.DETERMINER
    is_quality = (
        role == "mod"
        and "ADJ" in last
        and not (word in EARLY_ADVERBS or (parent and parent.kind == kinds.EVENT))
    )
    if word in ADVERBS and not is_quality and "domain" not in roles:
        is_noun = "NOUN" in last and role not in ("time", "direction", "manner", "mod", "frequency")
        if not is_noun or word in (
            "today",
            "tomorrow",
            "tonight",
            "yesterday",
            "here",
            "now",
            "home",
        ):
            return kinds.ADVERB
    is_property = role in ("mod", "manner", "degree", "frequency") or roles & {
        "domain",
        "degree",
        "arg1",
    }
    if "ADJ" in last and ("NOUN" not in last or (is_property and not roles & {"name", "quant"})):
        return kinds.ADJECTIVE
    if "NOUN" not in last and ("ADV" in last or word.endswith("ly")):
        return kinds.ADVERB
    if (
        "NOUN" not in last
        and is_property
        and re.search("(ed|ful|less|ous|ive|ble|ic|al|ish|y)$", word)
    ):
        return kinds.ADJECTIVE
    return kinds.NOUN


def _has_event(term: Term) -> bool:
    return any(child.edges or split_sense(child.concept)[1] for child in term.children("arg1"))
