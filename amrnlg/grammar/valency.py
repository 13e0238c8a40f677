"""What the lexicon says of a term: its words, its subject, and how its arguments follow it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

from amrnlg.grammar import kinds
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import ADJECTIVE, NOUN, OBJECT, SUBJECT, VERB, Argument, Frame
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.modifiers import ADJECTIVE_LINKS
from amrnlg.lexicon.usage import as_noun, as_verb, usage
from amrnlg.lexicon.wordlists import word_list, word_map

OBJECT_AND_INFINITIVE = f"{OBJECT} {frames.INFINITIVE}"
Answer = TypeVar("Answer")
_NO_FRAME = Frame("", {}, {})


@lru_cache(maxsize=1 << 14)
def frame_for(concept: str) -> Frame:
    """Its own, or else the first of its lemma."""
    if own := frames.frame(concept):
        return own
    lemma = frames.split_sense(concept)[0]
    others = (f for f in frames.frames_of(lemma.replace("-", " ")) if f.name.startswith(lemma))
    return min(others, key=lambda f: f.name, default=_NO_FRAME)


def argument(term: Term, role: str) -> Argument:
    return frame_for(term.concept).roles.get(role) or _usual_argument(role)


@lru_cache(maxsize=64)
def _usual_argument(role: str) -> Argument:
    return Argument("", preposition=role_of(role).preposition, is_guess=role > "arg1")


def _by_word(ask: Callable[..., Answer]) -> Callable[..., Answer]:
    """Caches a question that depends only on a term's concept, word and kind."""

    @lru_cache(maxsize=1 << 14)
    def cached(concept: str, word: str, kind: str, *rest: object) -> Answer:
        return ask(Term(concept, word=word, kind=kind), *rest)

    return wraps(ask)(lambda term, *rest: cached(term.concept, term.word, term.kind, *rest))


@lru_cache(maxsize=1 << 14)
def frame_kind(word: str, concept: str, has_agent: bool) -> str:
    """The class of a frame's lemma: `clean-04` is an adjective, and `clean-01` a verb."""
    frame, classes = frames.frame(concept), word_classes(word.split(" ")[0])
    if not frame or not any(word in frame.words(c) for c in (VERB, ADJECTIVE, NOUN)):
        if classes and " " not in word:
            is_state = "ADJ" in classes and not (has_agent and "VERB" in classes)
            is_state &= usage(word)["adjective"] >= as_verb(word)
        else:
            is_state = bool(re.search("(ble|ful|less|ous|ic|al|ive|ant)$", word))
        return kinds.ADJECTIVE if is_state else kinds.EVENT
    verbs, adjectives = (frame.aliases.get(c, Counter[str]()) for c in (VERB, ADJECTIVE))
    if word in verbs:
        is_state = word in adjectives and not has_agent and adjectives[word] > verbs[word]
        return kinds.ADJECTIVE if is_state else kinds.EVENT
    return kinds.ADJECTIVE if word in adjectives else kinds.NOUN


def subject_role(term: Term, roles: set[str] | None = None) -> tuple[str, bool]:
    """The subject's role, and whether the verb is passive. `roles` stand in for the term's own."""
    roles = {role for role, _ in term.edges} if roles is None else roles
    if term.kind != kinds.EVENT or ("domain" in roles and not roles & {"arg0", "arg1"}):
        return "domain", False
    if "arg0" in roles:
        return "arg0", False
    if "arg2" not in roles:
        return ("arg1", not is_intransitive(term)) if "arg1" in roles else ("arg0", False)
    first, second = argument(term, "arg1"), argument(term, "arg2")
    is_object = second.can_be_object and second.function not in ("GOL", "PRD")
    if "arg1" in roles and (is_intransitive(term) or (first.can_be_subject and is_object)):
        return "arg1", False
    if second.can_be_subject and second.function not in ("PRD", "EXT") and not is_object:
        return "arg2", False
    if "arg1" in roles:
        return "arg1", True
    is_passive = second.can_be_object and second.function == "GOL"
    is_passive &= "arg0" in frame_for(term.concept).roles
    return "arg2" if is_passive else "arg0", is_passive


@_by_word
def is_intransitive(term: Term) -> bool:
    """Whether its :ARG1 is the subject of the active verb, when there is no :ARG0."""
    frame, theme, uses = frame_for(term.concept), argument(term, "arg1"), usage(term.word)
    if term.word == "be" or (frame.roles and "arg0" not in frame.roles):
        return True
    if theme.count(SUBJECT) >= frames.CORRECTED or (frame.roles and "arg1" not in frame.roles):
        return True
    transitive = uses[OBJECT] + uses["passive"]
    if theme.can_be_subject and uses["verb"] < 5:
        return theme.count(SUBJECT) >= theme.count(OBJECT)
    if theme.can_be_subject:
        return uses["alone"] > transitive * (0.5 if theme.thematic == "patient" else 1)
    return uses["alone"] > 3 * transitive + 2 and not theme.preposition


def is_feeling(term: Term) -> bool:
    """Whether its participles are adjectives: "tired", "tiring"."""
    adjectives = frame_for(term.concept).words(ADJECTIVE)
    is_listed = any(word.endswith("ed") for word in adjectives) and bool(term.child("degree"))
    return is_listed or argument(term, "arg1").thematic == "experiencer"


def adjective_subject(term: Term, roles: list[str]) -> str:
    """The role, out of these, of what an adjective describes."""
    known = frame_for(term.concept).roles
    counts = {
        role: found.count(SUBJECT, ADJECTIVE) + (found.thematic == "experiencer")
        for role, found in known.items()
    }
    best = max(roles, key=lambda role: counts.get(role, 0), default="")
    return best if counts.get(best) else next((r for r in roles if r in ("arg0", "arg1")), "")


@_by_word
def preposition(term: Term, role: str) -> str:
    """What introduces a numbered argument after this verb, noun or adjective."""
    found = argument(term, role)
    if term.kind == kinds.EVENT:
        return found.preposition
    if term.kind == kinds.ADJECTIVE and term.word in (*ADJECTIVE_LINKS, "worth") and role < "arg3":
        return ADJECTIVE_LINKS.get(term.word, "")
    uses = found.uses.get(ADJECTIVE if term.kind == kinds.ADJECTIVE else NOUN, Counter())
    own = next((use for use, _ in uses.most_common() if use.islower()), "")
    if term.kind == kinds.ADJECTIVE:
        return own or ("" if found.is_guess or role == "arg0" else found.preposition) or "for"
    if role == "arg1":
        return found.preposition or (own if uses[own] > uses["of"] + 1 else "of")
    return found.preposition or own or "of"


@_by_word
def clause_forms(term: Term, role: str) -> Counter[str]:
    """How often a clause in this role is an infinitive, a gerund, finite or a question."""
    found = argument(term, role)
    forms = Counter({form: found.all_uses[form] for form in frames.CLAUSES})
    if term.kind == kinds.EVENT:
        counts = usage(term.word)
        for form in (*frames.CLAUSES, OBJECT_AND_INFINITIVE):
            if counts[form] > 1 + counts["verb"] // 25 and (
                role == "arg1" or form == OBJECT_AND_INFINITIVE or found.function == "MNR"
            ):
                forms[form] += counts[form]
    return +forms


@_by_word
def noun_for(term: Term) -> str:
    """The frame's commonest noun; an "-ing" form only if it is common as a noun."""
    nouns = frame_for(term.concept).words(NOUN)
    if not nouns and term.kind == kinds.EVENT and as_noun(term.word) > 2 * as_verb(term.word):
        return term.word
    plain = [n for n in nouns if not n.endswith("ing") or n == term.word or as_noun(n) > 2]
    return max(plain, key=as_noun, default="")


@_by_word
def adjective_for(term: Term) -> str:
    """An adjective of a verb's frame, such as "attractive". A past participle is none."""
    participle = inflect(term.word, "en", is_verb=True)
    adjectives = frame_for(term.concept).words(ADJECTIVE)
    found = (word for word in adjectives if word != participle and not word.endswith(("ed", "ble")))
    listed = word_map("grammar.adjectives").get(term.concept)
    return listed or max(found, key=lambda word: usage(word)["adjective"], default="")


def filler_noun(term: Term, role: str, is_person: bool) -> str:
    """What is in this role: "teacher" for teach-01's :ARG0, "proposal" for propose-01's :ARG1."""
    found = argument(term, role)
    if role in ("arg0", "arg1", "arg2"):
        if listed := word_map(f"grammar.fillers.{role}").get(term.concept):
            return listed
    if is_person or role == "arg0":
        names = [noun for noun in found.nouns if noun not in word_list("nouns.not_doers")]
        own = [noun for noun in names if noun.endswith(("er", "or"))]
        return max(own or names, key=as_noun, default="")
    noun = noun_for(term)
    is_message = found.thematic in ("topic", "result", "product", "value", "asset")
    is_own = noun == term.word and as_noun(noun) >= as_verb(noun)
    is_plan = found.count(frames.INFINITIVE) + found.count(frames.INFINITIVE, NOUN) > 0
    is_message |= is_plan and noun != term.word
    is_counted = usage(noun)["a"] + usage(noun)["plural"] > 0 and not noun.endswith("ing")
    return noun if is_counted and (is_own or is_message) else ""
