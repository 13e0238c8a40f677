"""What one of PropBank's examples shows: its predicate's word, and how each argument is said."""

import re
from dataclasses import dataclass

from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import ADJECTIVE, NOUN, VERB
from amrnlg.lexicon.inflection import inflect, lemmas, word_classes
from amrnlg.lexicon.wordlists import word_list

LINKS = word_list("frames.links")
_BE, _HAVE = word_list("frames.passive_auxiliaries"), word_list("frames.perfect_auxiliaries")
_AUXILIARIES, _SUBJECTS = word_list("frames.finite_auxiliaries"), word_list("frames.subjects")
_POSSESSIVES, _BEFORE_NOUN = word_list("frames.possessives"), word_list("frames.before_noun")
_ASKING = word_list("frames.asking")


@dataclass(frozen=True)
class Span:
    role: str
    start: int
    words: list[str]


@dataclass(frozen=True)
class Example:
    """`position` is the predicate's. All words are in lower case."""

    name: str
    words: list[str]
    position: int
    spans: list[Span]

    def alias(self, aliases: list[tuple[str, str]]) -> tuple[str, str] | None:
        """The class and the word of the predicate, out of its frame's."""
        token, before = self.words[self.position], self.words[: self.position][-1:]
        found = {
            word_class: word
            for word_class, word in reversed(aliases)
            if word.split(" ")[0] in (token, *lemmas(token, _CLASSES.get(word_class, "")))
            or (word_class == VERB and token in _forms(word.split(" ")[0]))
        }
        named = re.findall(r"-([vnj])\b", self.name)
        is_noun = bool(_BEFORE_NOUN.intersection(before)) or self._next() == "of"
        is_state = self._auxiliary() in _BE and not token.endswith("ing")
        order = [*named, *[NOUN] * is_noun, *[ADJECTIVE] * is_state, VERB, ADJECTIVE, NOUN]
        return next(((c, found[c]) for c in order if c in found), None)

    def uses(self, word_class: str, word: str, has_agent: bool) -> list[tuple[str, str]]:
        """Each numbered role, with a way in which it is said."""
        core = [span for span in self.spans if re.fullmatch(r"arg\d", span.role)]
        early = [s for s in core if s.start < self.position and s.words[0] not in LINKS]
        found = []
        for span in core:
            if span not in early:
                uses = _marked(span.words, self.words[: span.start][-1:], word)
            elif word_class == NOUN:
                is_owner = span.words[-1] in _POSSESSIVES
                is_next = span.start + len(span.words) == self.position
                uses = [frames.POSSESSOR] if is_owner else [frames.MODIFIER] * is_next
            elif word_class == ADJECTIVE:
                uses = [frames.SUBJECT]
            else:
                uses = self._before_verb(span, early, word, has_agent)
            found += [(span.role, use) for use in uses]
        return found

    def _before_verb(self, span: Span, early: list[Span], verb: str, has_agent: bool) -> list[str]:
        token, auxiliary = self.words[self.position], self._auxiliary()
        head = verb.split(" ")[0]
        is_participle = token == inflect(head, "en", is_verb=True)
        if is_participle and auxiliary in _BE:
            return [frames.OBJECT]
        if len(early) > 1:  # the other is fronted: "the book that she read"
            is_subject = span.role == min(other.role for other in early)
            return [frames.SUBJECT] if is_subject else []
        if span.role == "arg0" or not has_agent:
            return [frames.SUBJECT]
        if auxiliary == "to" or any(other.role == "arg0" for other in self.spans):
            return []
        if is_participle and auxiliary not in _HAVE and not self._is_finite(span, head):
            return []  # perhaps "the money spent"
        return [frames.SUBJECT]

    def _is_finite(self, subject: Span, verb: str) -> bool:
        """Of a verb that could be a past tense or a participle."""
        if self.words[self.position] != inflect(verb, "ed", is_verb=True):
            return False
        is_named = re.search("ergative|intrans|unacc|inchoat", self.name)
        is_relative = any(span.role == f"r-{subject.role}" for span in self.spans)
        is_main = subject.start == 0 and not _AUXILIARIES.intersection(self.words)
        return bool(is_named or is_relative or is_main or subject.words[0] in _SUBJECTS)

    def _auxiliary(self) -> str:
        before = reversed(self.words[: self.position])
        return next((w for w in before if w == "to" or not _is_adverb(w)), "")

    def _next(self) -> str:
        return "".join(self.words[self.position + 1 : self.position + 2])


_CLASSES = {VERB: "VERB", NOUN: "NOUN"}


def _forms(verb: str) -> list[str]:
    return [inflect(verb, form, is_verb=True) for form in ("s", "ed", "en", "ing")]


def _is_adverb(word: str) -> bool:
    return word in ("n't", "not", "all", "still", "also", "just") or word_classes(word) == ("ADV",)


def _marked(words: list[str], before: list[str], predicate: str) -> list[str]:
    """How an argument that follows its predicate is introduced."""
    words = words[words[0] in ("not", "``", '"') and len(words) > 1 :]
    first, second = words[0], "".join(words[1:2])
    if first == "to" and is_verb(second):
        return [frames.INFINITIVE]
    link = f"{first} {second}" if f"{first} {second}" in LINKS else first
    if link in LINKS and second:
        return [link, *[frames.GERUND] * is_gerund(second)]
    if before and before[0] in LINKS and before[0] not in predicate.split(" "):
        return before
    return _unmarked(words)


def _unmarked(words: list[str]) -> list[str]:
    first, second = words[0], "".join(words[1:2])
    if first in _ASKING and second:
        return [frames.QUESTION]
    if (first == "that" and len(words) > 3) or (first in _SUBJECTS and second):
        return [frames.FINITE]
    if is_gerund(first):
        return [frames.GERUND]
    opening = words[1:4]
    if _AUXILIARIES.intersection(opening) and not {"that", "who", "which"} & set(opening):
        return [frames.FINITE]
    if first in word_list("grammar.light_objects") and second == "to":
        return [frames.INFINITIVE]
    return [] if _is_adverb(first) and not second else [frames.OBJECT]


def is_verb(word: str) -> bool:
    return word in ("be", "have", "do") or word in lemmas(word, "VERB")


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and any(lemma != word for lemma in lemmas(word, "VERB"))
