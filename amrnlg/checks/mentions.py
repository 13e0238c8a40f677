"""The places where a text may say one term: by its own word, by a synonym, or loosely."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from difflib import SequenceMatcher
from functools import lru_cache
from os.path import commonprefix

from amrnlg.checks.terms import EVENT, FRAME, LIST, NAME, NUMBER, PRONOUN, UNKNOWN, VALUES, Term
from amrnlg.lexicon.frames import frame, frames_of
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.synonyms import is_derived, is_of_place, negates, stems, synonyms
from amrnlg.lexicon.wordlists import MONTHS, word_list, word_table
from amrnlg.text.amounts import units_named
from amrnlg.text.matching import Text
from amrnlg.text.numbers import number_in_words, parse_number, write_ordinal
from amrnlg.text.tokens import Span
from amrnlg.text.words import spell_out, split_words

_PARTICLE_REACH = 7
_MISSPELT = 0.88  # "Tuesday" is 0.8 like "Thursday"


class Mentions(Text):
    """`owners` has the terms that each word has been found to say."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.owners: list[list[Term]] = [[] for _ in self.words]
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, word in enumerate(self.words):
            for stem in stems(word):
                self._positions[stem].append(position)

    def find_phrases(self, phrases: Iterable[str]) -> list[Span]:
        """Each word may be in any form."""
        spans = set()
        for phrase in phrases:
            first, _, rest = phrase.partition(" ")
            for start in self._positions.get(first, ()):
                end = start + 1 + len(wanted := rest.split())
                found = map(stems, self.words[start + 1 : end])
                if end <= len(self.words) and all(map(frozenset.__contains__, found, wanted)):
                    spans.add(Span(start, end))
        return sorted([span for span in spans if not self.in_name[span.start]] or spans)

    def unowned(self, spans: Iterable[Span]) -> list[Span]:
        return [span for span in spans if not self.owners[span.start]]

    def by_own_word(self, term: Term) -> list[Span]:
        if term.kind == NUMBER and (value := parse_number(term.word)) is not None:
            return self._number(term, value)
        if term.kind in VALUES:
            return self.find_name(term.word)
        if term.kind == UNKNOWN:
            asking = word_table("check.questions").get(term.role)
            return self.find_phrases(asking or word_list("closed.wh_words"))
        if term.kind == PRONOUN:
            forms = pronoun_forms(term.word)
            found = [Span(p, p + 1) for p, w in enumerate(self.words) if w in forms and self.at(p)]
            return found + self.find_phrases(["let 's"] * (term.word == "we"))
        spans = self.find_phrases(_spellings(term.word, term.kind))
        is_unit = term.role in ("unit", "scale") or term.word == "percent"
        return sorted({*spans, *self._unit(term)}) if is_unit else spans

    def by_synonym(self, term: Term) -> list[Span]:
        if term.kind in (*VALUES, UNKNOWN):
            return []
        spans = self.find_phrases(synonyms(term.word))
        if term.word in ("more", "most") and not spans:
            ending = ("er", "worse") if term.word == "more" else ("st",)
            graded = (p for p, w in enumerate(self.words) if w.endswith(ending) and stems(w) != {w})
            spans = [Span(p, p + 1) for p in graded if self.words[p] != "least"]
        return spans + self.unowned(self.find_phrases(_aliases(term.concept, term.role)))

    def loosely(self, term: Term) -> list[Span]:
        """By a word that nothing else explains, or by part of one."""
        if term.kind == NUMBER and term.word in ("1", "one") and term.role == "quant":
            return self.find_phrases(word_list("check.one"))
        if term.kind == NAME and term.parent and term.parent.word in word_list("check.places"):
            return self.unowned(self._of_place(term.word.lower()))
        if term.kind in (*VALUES, UNKNOWN, PRONOUN, LIST) or not term.word:
            return []
        if term.kind == FRAME:
            return self.unowned(self.find_phrases({*term.word.split()} - word_list("closed.free")))
        near = [other.word for other in (term.parent, *term.children) if other and other.word[2:]]
        compounds = (*(term.word + word for word in near), *(word + term.word for word in near))
        return (
            self._in_parts(term)
            or self.unowned(self.find(term.word))
            or [
                Span(position, position + 1)
                for position, word in enumerate(map(self.at, range(len(self.words))))
                if word.startswith(compounds)  # "lamplighter"
                or (not self.owners[position] and _resembles(word, term.word))
            ]
        )

    def _number(self, term: Term, value: Decimal) -> list[Span]:
        if names := _number_names(term, int(value)):
            if (spans := self.find_phrases(names)) or term.use != "month":
                return spans
        found = [n for n in self.numbers if n.value == value and self.at(n.span.start)]
        is_either = term.use not in ("rank", "quant")
        spans = [n.span for n in found if is_either or n.is_ordinal == (term.use == "rank")]
        spans = spans if found or term.use == "rank" else self.find(term.word)
        if spans or not term.parent or term.parent.concept != "date-entity":
            return spans
        # A date in digits is one word, and a year may have only its last two.
        parts = (term.parent.get(role) for role in ("year", "month", "day"))
        whole = self.find("-".join(part.word.zfill(2) if part else "x" for part in parts))
        whole = [span for span in whole if not any(map(str.isalpha, self.words[slice(*span)]))]
        is_full_year = term.role == "year" and len(term.word) == 4
        return whole or self.unowned(self.find(term.word[2:]) if is_full_year else [])

    def _unit(self, term: Term) -> Iterator[Span]:
        """By a sign or an abbreviation. "5 lbs" is not money, though 5 pounds may be."""
        coded = [u for amount in self.amounts for u in amount.units if u.name == term.concept]
        units = units_named(term.concept) or units_named(term.word) or coded
        kind = term.parent.concept.removesuffix("-quantity") if term.parent else ""
        units = [unit for unit in units if unit.kind == kind] or units
        for number in self.numbers if units else ():
            for start, end in self.find_amount(number.value, *units):
                sides = Span(start, number.span.start), Span(number.span.end, end)
                if start <= number.span.start < end:
                    yield from (side for side in sides if side.start < side.end)

    def _in_parts(self, term: Term) -> list[Span]:
        """ "Turned it off". The later words are the term's too, but are not its place."""
        first, *rest = term.word.split(" ")
        for start in self._positions.get(first, ()) if rest else ():
            reach = range(start + 1, min(start + _PARTICLE_REACH, len(self.words)))
            later = [next((p for p in reach if part in stems(self.words[p])), 0) for part in rest]
            if all(later):
                for position in later:
                    self.owners[position].append(term)
                return [Span(start, start + 1)]
        return []

    def _of_place(self, place: str) -> Iterator[Span]:
        """ "Italian" for Italy, and "South African" for South Africa."""
        *before, last = place.split(" ")
        for end, word in enumerate(self.words, 1):
            start = max(end - 1 - len(before), 0)
            if is_of_place(word, place):
                yield Span(end - 1, end)
            elif before and self.words[start : end - 1] == before and is_of_place(word, last):
                yield Span(start, end)


def _number_names(term: Term, value: int) -> list[str]:
    """The words for a number that is not said as one: "March", "the seventies", "last"."""
    if term.use == "month" and (name := MONTHS.get(str(value), "").lower()):
        return [name, name[:3], name[:4]]
    if term.use == "decade":
        tens = number_in_words(value % 100)
        return [f"{value}s", f"{value} 's", f"{value % 100}s", f"{tens[:-1]}ies"]
    if term.use == "rank" and value < 0:
        ranks = [f"{write_ordinal(-value, in_words)} " for in_words in (False, True)]
        ends = ("last", "to last", "final")
        return [rank + end for rank in ([""] if value == -1 else ranks) for end in ends]
    return [f"{number_in_words(value).split()[-1]}s"] if term.use == "multiple" else []


@lru_cache(maxsize=16)
def pronoun_forms(word: str) -> frozenset[str]:
    forms = word_table("closed.pronoun_forms")[word]
    return frozenset([word, *forms, f"{forms[1]}s", *synonyms(word)])


@lru_cache(maxsize=1 << 14)
def _spellings(word: str, kind: str) -> frozenset[str]:
    """The word as tokens, with the forms that the dictionary would not lead back from."""
    forms = {word, inflect(word, "s"), *(s for s in stems(word) if inflect(s, "s") == word)}
    forms.update(inflect(word, form, True) for form in ("ed", "en", "ing") if kind == EVENT)
    return frozenset(map(_as_words, forms)) - {""}


def _as_words(form: str) -> str:
    is_one_token = form.isascii() and form.isalpha()
    return " ".join(spell_out(form.lower()) if is_one_token else split_words(form)[0])


@lru_cache(maxsize=1 << 14)
def _aliases(concept: str, role: str) -> frozenset[str]:
    """PropBank's words for a frame, and under :ARG0-of for that role's filler: "teacher"."""
    if not (found := frame(concept)):
        return frozenset()
    words = [word for words in found.aliases.values() for word in words]
    words += found.roles[role[:-3]].nouns if role[:-3] in found.roles else ()
    lemma = concept.rpartition("-")[0]
    return frozenset(word.lower().replace("-", " ") for word in words if not negates(word, lemma))


@lru_cache(maxsize=1 << 16)
def _resembles(word: str, concept: str) -> bool:
    """Whether it is derived from the concept, or is a misspelling that no dictionary has."""
    if not word.isalpha() or word in word_list("closed.free"):
        return False
    if negates(word, concept) or any(is_derived(stem, concept) for stem in stems(word)):
        return True
    if any(word in words for found in frames_of(concept)[:1] for words in found.aliases.values()):
        return True
    # "Hesitancy" and "exploratory", but not another noun, nor an "employee".
    shared = len(commonprefix([word, concept]))
    if shared >= max(5, 0.7 * min(len(word), len(concept))) and not word.endswith(("ee", "ees")):
        if {*word_classes(word)}.isdisjoint(word_classes(concept)):
            return True
    if len(word) < 5 or (word_classes(word) and word_classes(concept)):
        return False
    is_near = SequenceMatcher(None, word, concept).ratio() >= _MISSPELT
    return is_near or sorted(word) == sorted(concept)
