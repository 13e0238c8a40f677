"""Phrases with features, and inflecting them: agreement, tense, voice, negation and inversion."""

from dataclasses import dataclass, field, replace

from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.nouns import starts_with_vowel_sound

Words = list[str]
FINITE, QUESTION, ORDER, INFINITIVE, BARE, GERUND = range(6)

# A modal has no tense and no infinitive, so there a verb stands in for it.
_STAND_INS = {
    "can": ("be", "able to"),
    "might": ("be", "liable to"),
    "must": ("have", "to"),
    "may": ("be", "allowed to"),
    "should": ("be", "supposed to"),
}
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
    """`rest` follows the verb, and `adverbs` precede it. `agreement` stands in for a gap."""

    verb: str
    subject: NounPhrase | None = None
    rest: Words = field(default_factory=list)
    adverbs: Words = field(default_factory=list)
    is_passive: bool = False
    is_negated: bool = False
    modal: str = ""
    tense: str = "present"

    def under(self, verb: str, link: str) -> "Clause":
        """As the infinitive after another verb: "has to go"."""
        *before, to = link.split()
        inner = replace(self, subject=None).words(BARE)
        inner.insert(self.is_negated, to)
        return Clause(verb, self.subject, [*before, *inner], tense=self.tense)

    def with_modal(self, modal: str, is_negated: bool) -> "Clause":
        """ "Must not" and "may not" would negate the wrong thing, so they are avoided."""
        clause = self._without_modal()
        if clause.is_negated and not is_negated and modal in ("can", "must", "should"):
            return replace(clause, modal="might" if modal == "can" else modal)
        if clause.is_negated or (is_negated and modal in ("must", "may")):
            stand_in = (
                ("be", "required to")
                if clause.is_negated and modal == "must"
                else _STAND_INS[modal]
            )
            return replace(clause.under(*stand_in), is_negated=is_negated)
        return replace(clause, modal=modal, is_negated=is_negated)

    def words(self, form: int = FINITE) -> Words:
        is_finite = form in (FINITE, QUESTION)
        if self.modal and (not is_finite or self.tense != "present"):
            if not (is_finite and (self.modal, self.tense) == ("can", "past")):
                return self._without_modal().words(form)
        subject = self.subject.words if self.subject else []
        verbs = ["be", _form(self.verb, "en")] if self.is_passive else [self.verb]
        negation = ["not"] * self.is_negated
        if not is_finite:
            verbs[0] = _form(verbs[0], "ing") if form == GERUND else verbs[0]
            opening = {INFINITIVE: [*negation, "to"], ORDER: ["do", "not"] * self.is_negated}
            return [*subject, *opening.get(form, negation), *self.adverbs, *verbs, *self.rest]
        if self.modal or self.tense == "future":
            verbs.insert(0, "could" if self.tense == "past" else self.modal or "will")
        else:
            if verbs[0] != "be" and (self.is_negated or form == QUESTION):
                verbs.insert(0, "do")
            elif verbs[0] != "be":
                return [*subject, *self.adverbs, self._agreeing(verbs[0]), *self.rest]
            verbs[0] = self._agreeing(verbs[0])
        first, after = verbs[0], [*negation, *self.adverbs, *verbs[1:], *self.rest]
        if self.is_negated and form == FINITE and self.adverbs[:1] in (["still"], ["probably"]):
            subject = [*subject, after.pop(1)]  # "still does not"
        if form == QUESTION:
            return [first, *subject, *after]
        if first == "can" and self.is_negated:
            first, after = "cannot", after[1:]
        return [*subject, first, *after]

    def _without_modal(self) -> "Clause":
        if not self.modal:
            return self
        negates_modal = self.is_negated and self.modal == "can"
        inner = replace(self, modal="", is_negated=self.is_negated and not negates_modal)
        return replace(inner.under(*_STAND_INS[self.modal]), is_negated=negates_modal)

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
    if not words or isinstance(words[0], Verbatim):
        return words
    return [words[0][:1].upper() + words[0][1:], *words[1:]]


def joined(words: Words) -> str:
    """Chooses between "a" and "an", and leaves no second full stop after "U.S."."""
    text, is_quoting, is_glued = "", False, True
    for word, following in zip(words, [*words[1:], ""]):
        is_own = not isinstance(word, Verbatim)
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
