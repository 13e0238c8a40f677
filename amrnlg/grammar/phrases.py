"""Phrases with features, and inflecting them: agreement, tense, voice, negation and inversion."""

from dataclasses import dataclass, field, replace

from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.nouns import starts_with_vowel_sound
from amrnlg.lexicon.wordlists import word_list

Words = list[str]
# A SMALL clause has no "be": "makes her happy", "the letter sent by him".
FINITE, QUESTION, ORDER, INFINITIVE, BARE, GERUND, SMALL = range(7)

# A modal has no tense and no infinitive, so there a verb stands in for it.
_STAND_INS = {"can": "be able to", "might": "be liable to", "would": "be going to"}
_STAND_INS |= {"must": "have to", "may": "be allowed to", "should": "be supposed to"}
_BEFORE_NEGATION = word_list("grammar.before_negation")
_CLINGING = (",", ".", "?", "!", ":", ";", "'s", "'", "%")


class Verbatim(str):
    """A name or number, which is written exactly as typed."""


@dataclass
class NounPhrase:
    words: Words
    is_plural: bool = False
    person: int = 3


@dataclass
class Clause:
    """`adverbs` precede the verb, and `rest` follows it.

    A subject with no words is a gap, with which the verb still agrees.
    """

    verb: str
    subject: NounPhrase | None = None
    rest: Words = field(default_factory=list)
    adverbs: Words = field(default_factory=list)
    is_passive: bool = False
    is_negated: bool = False
    is_perfect: bool = False
    is_progressive: bool = False
    modal: str = ""
    tense: str = "present"

    def under(self, phrase: str, is_negated: bool = False) -> "Clause":
        """As the infinitive after a phrase that ends in "to": "has to go"."""
        verb, *before, to = phrase.split()
        inner = replace(self, subject=None, adverbs=[]).words(BARE)
        inner.insert(self.is_negated, to)
        verb, tense = ("use", "past") if verb == "used" else (verb, self.tense)
        rest, subject = [*before, *inner], self.subject
        return Clause(verb, subject, rest, self.adverbs, is_negated=is_negated, tense=tense)

    def with_modal(self, modal: str, is_negated: bool) -> "Clause":
        """ "Must not" and "may not" would negate the wrong thing, so they are avoided."""
        if modal.endswith(" that"):
            rest = [*modal.split()[1:], *self.words()]
            return Clause("be", NounPhrase(["it"]), rest, is_negated=is_negated)
        clause = self._without_modal()
        if " " in modal:
            return clause.under(modal, is_negated)
        if clause.is_negated and not is_negated and modal != "may":
            return replace(clause, modal="might" if modal == "can" else modal)
        if clause.is_negated and modal == "must":
            return clause.under("be required to", is_negated)
        if clause.is_negated or (is_negated and modal in ("must", "may")):
            return clause.under(_STAND_INS[modal], is_negated)
        return replace(clause, modal=modal, is_negated=is_negated)

    def words(self, form: int = FINITE) -> Words:
        if form not in (FINITE, QUESTION):
            return self._without_modal()._non_finite(form)
        if self.tense == "past" and self.modal in ("should", "might"):
            return replace(self, is_perfect=True, tense="present").words(form)
        if self.modal and self.tense != "present" and (self.modal, self.tense) != ("can", "past"):
            return self._without_modal().words(form)
        subject = self.subject.words if self.subject else []
        negation, adverbs = self._negation()
        auxiliary, verbs = self._finite_verbs(bool(negation) or form == QUESTION)
        early = [word for word in adverbs if negation and word in _BEFORE_NEGATION]
        after = [*(word for word in adverbs if word not in early), *verbs, *self.rest]
        if form == QUESTION:
            return [*auxiliary, *subject, *early, *negation, *after]
        group = ["cannot"] if auxiliary + negation == ["can", "not"] else auxiliary + negation
        return [*subject, *early, *group, *after]

    def _finite_verbs(self, needs_auxiliary: bool) -> tuple[Words, Words]:
        """The first auxiliary, if there is one, and the other verbs."""
        first, *others = verbs = self._verbs()
        if self.modal or self.tense == "future":
            is_past = self.modal == "can" and (self.tense == "past" or self.is_perfect)
            return ["could" if is_past else self.modal or "will"], verbs
        if others or first == "be":
            return [self._agreeing(first)], others
        return ([self._agreeing("do")], verbs) if needs_auxiliary else ([], [self._agreeing(first)])

    def _negation(self) -> tuple[Words, Words]:
        """With the adverbs, as "not ever" is "never"."""
        if self.is_negated and "ever" in self.adverbs:
            return [], ["never" if word == "ever" else word for word in self.adverbs]
        return ["not"] * self.is_negated, self.adverbs

    def _verbs(self) -> Words:
        verbs = [self.verb]
        for auxiliary, form, is_used in (
            ("be", "en", self.is_passive),
            ("be", "ing", self.is_progressive),
            ("have", "en", self.is_perfect),
        ):
            verbs = [auxiliary, _form(verbs[0], form), *verbs[1:]] if is_used else verbs
        return verbs

    def _non_finite(self, form: int) -> Words:
        subject, verbs = self.subject.words if self.subject else [], self._verbs()
        negation, adverbs = self._negation()
        verbs[0] = _form(verbs[0], "ing") if form == GERUND else verbs[0]
        verbs = verbs[form == SMALL and verbs[0] == "be" :]
        marker = {INFINITIVE: [*negation, "to"], ORDER: ["do", "not"] * len(negation)}
        return [*subject, *marker.get(form, negation), *adverbs, *verbs, *self.rest]

    def _without_modal(self) -> "Clause":
        if not self.modal:
            return self
        negates_modal = self.is_negated and self.modal == "can"
        inner = replace(self, modal="", is_negated=self.is_negated and not negates_modal)
        return inner.under(_STAND_INS[self.modal], negates_modal)

    def _agreeing(self, verb: str) -> str:
        subject = self.subject or NounPhrase([])
        is_singular = not subject.is_plural and subject.person != 2
        if verb == "be" and self.tense == "past":
            return "was" if is_singular else "were"
        if verb == "be":
            return ("am" if subject.person == 1 else "is") if is_singular else "are"
        if self.tense == "past":
            return _form(verb, "ed")
        return _form(verb, "s") if is_singular and subject.person == 3 else verb


def _form(verb: str, form: str) -> str:
    return inflect(verb, form, is_verb=True)


def listed(parts: list[Words], conjunction: str, comma: bool = False) -> Words:
    """ "A, B and C"; with `comma`, there is one before the conjunction too."""
    words: Words = []
    parts = [part for part in parts if part]
    for index, part in enumerate(parts):
        is_last = index == len(parts) - 1
        if index:
            words += [","] * (comma or not is_last) + [conjunction] * is_last
        words += part
    return words


def capitalised(words: Words) -> Words:
    words = words[words[:1] == [","] and not isinstance(words[0], Verbatim) :]
    if not words or isinstance(words[0], Verbatim):
        return words
    return [words[0][:1].upper() + words[0][1:], *words[1:]]


def joined(words: Words) -> str:
    """Chooses between "a" and "an", and leaves no second full stop after "U.S."."""
    text, is_quoting, is_glued = "", False, True
    for word, following in zip(words, [*words[1:], ""]):
        is_own = not isinstance(word, Verbatim)
        if is_own and word == "," and (following in _CLINGING[:4] or not text):
            continue
        if is_own and word in ("a", "A") and starts_with_vowel_sound(following):
            word += "n"
        if is_own and word == "." and text.endswith(".") and text[-2:-1].isalpha():
            continue
        is_quote = is_own and word == '"'
        clings = is_own and (word in _CLINGING or (is_quote and is_quoting))
        text += word if is_glued or clings else f" {word}"
        is_quoting ^= is_quote
        is_glued = is_quote and is_quoting
    return text
