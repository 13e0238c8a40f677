"""Which words of a text say which terms of a graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations

from amrnlg.checks.terms import EVENT, FRAME, LIST, NAME, NUMBER, PRONOUN, UNKNOWN, VALUES, Term
from amrnlg.lexicon.frames import frame, frames_of
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.synonyms import (
    is_derived,
    is_of_place,
    opposites,
    stems,
    synonyms,
    verb_synonyms,
)
from amrnlg.lexicon.wordlists import MONTHS, ordered_words, word_list, word_table
from amrnlg.text.amounts import units_named
from amrnlg.text.matching import Text
from amrnlg.text.numbers import number_in_words, parse_number, write_ordinal
from amrnlg.text.tokens import Span
from amrnlg.text.words import split_words

_PARTICLE_REACH = 7
_MOST_TOLD_APART = 4  # terms with one word, or places of that word
_FAR = 8
_MISSPELT = 0.88
_PLACES = ("country", "continent", "state", "city", "world region", "island", "province")


class Reading(Text):
    """`mentions` has the places that say each term, and `owners` the terms that each word says.

    An `unsure` term may be at any of its places, or shares its word with another, so its place is
    no evidence. `negating` has the words that also negate their terms, as "unstable" does.
    """

    def __init__(self, terms: list[Term], text: str, wordings: Mapping[str, Sequence[str]]) -> None:
        super().__init__(text)
        self.terms, self._wordings = terms, wordings
        self.modes = {term.features["mode"] for term in terms if "mode" in term.features}
        self.owners: list[list[Term]] = [[] for _ in self.words]
        self.mentions: dict[Term, list[Span]] = {}
        self.unsure: set[Term] = set()
        self.negating: set[int] = set()
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, word in enumerate(self.words):
            for stem in stems(word):
                self._positions[stem].append(position)
        groups = _groups(terms)
        for group in groups:
            self._assign(group, self._find(group[0]))
        for find in (self._find_synonyms, self._find_loosely):
            for group in groups:
                if sum(1 for _ in self.mentions[group[0]]) < (
                    len(group) if find == self._find_synonyms else 1
                ):
                    self._assign(group, sorted({*self.mentions[group[0]], *find(group[0])}))
        self.unsure.update(term for group in groups if len(group) > 1 for term in group)
        for _ in range(2):  # one group may be told apart only by another
            for group in groups:
                if 1 < len(group) <= _MOST_TOLD_APART and group[0] in self.unsure:
                    self._tell_apart(group)

    def heads(self, term: Term) -> list[int]:
        """Where its main word may be. One with no word of its own stands where its parts do."""
        own = [span.start for span in self.mentions[term] if span.end]
        if term.kind == LIST:
            own = []
        parts = [c for c in term.children if c.role == "name" or not own or term.kind == FRAME]
        if term.concept.endswith("-role-91"):  # "my sister" stands at "sister"
            parts = [child for child in parts if child.role == "arg2"] or parts
        return own + [place for part in parts for place in self.heads(part)]

    def sure_heads(self, term: Term) -> list[int]:
        places = self.heads(term)
        is_sure = all(t not in self.unsure for p in places for t in self.owners[p] if term.holds(t))
        return places if is_sure else []

    def pronouns_for(self, term: Term) -> frozenset[str]:
        """Those that may stand for a term where it comes again. In quotes it may be "I"."""
        forms = (
            {child.word for child in term.children} & {"i", "we", "you"}
            if term.kind == LIST
            else set()
        )
        if '"' in self.words:
            forms = {"i", "we", "you"}
        elif forms - {"you"}:
            forms = {"we"}
        found = frozenset().union(*map(_pronoun_forms, forms))
        if term.kind == PRONOUN:
            return found
        return found | word_list("closed.third_person") | word_list("closed.reflexives")

    def _assign(self, terms: Sequence[Term], spans: list[Span]) -> None:
        for start, end in spans:
            for owners in self.owners[start:end]:
                owners += [term for term in terms[:_FAR] if term not in owners]
        self.mentions.update(dict.fromkeys(terms, spans))

    def _phrases(self, phrases: Iterable[str]) -> list[Span]:
        """Each word may be in any form."""
        spans = set()
        for phrase in phrases:
            first, *rest = phrase.split(" ")
            for start in self._positions.get(first, ()):
                following = self.words[start + 1 : start + 1 + len(rest)]
                if len(following) == len(rest) and all(
                    a in stems(b) for a, b in zip(rest, following)
                ):
                    spans.add(Span(start, start + 1 + len(rest)))
        return sorted([span for span in spans if not self.in_name[span.start]] or spans)

    def _unowned(self, spans: Iterable[Span]) -> list[Span]:
        return [span for span in spans if not self.owners[span.start]]

    def _find(self, term: Term) -> list[Span]:
        """By its own word."""
        if term.kind == NUMBER and parse_number(term.word) is not None:
            return self._find_number(term)
        if term.kind in VALUES:
            return self.find_name(term.word)
        if term.kind == UNKNOWN:
            asking = word_table("check.questions").get(term.role)
            return self._phrases(asking or word_list("closed.wh_words"))
        if term.kind == PRONOUN:
            forms = _pronoun_forms(term.word)
            found = [Span(p, p + 1) for p in range(len(self.words)) if self.at(p) in forms]
            return found + self._phrases(["let 's"] if term.word == "we" else [])
        spans = self._phrases(_spellings(term.word, term.kind))
        if term.role in ("unit", "scale") or term.word == "percent":
            spans = sorted({*spans, *self._find_unit(term)})
        return spans

    def _find_number(self, term: Term) -> list[Span]:
        value, use = parse_number(term.word), _use(term)
        assert value is not None
        spans = []
        if use == "month" and (name := MONTHS.get(str(int(value)), "").lower()):
            spans = self._phrases({name, name[:3], name[:4]})
        elif use == "decade":
            tens = number_in_words(int(value) % 100)
            return self._phrases(
                [f"{term.word}s", f"{term.word[-2:]}s", f"{term.word} 's", f"{tens[:-1]}ies"]
            )
        elif use == "rank" and value < 0:
            ranks = [write_ordinal(-int(value), words) + " " for words in (False, True)]
            ends = ("last", "to last", "final")
            return self._phrases(r + end for r in ([""] if value == -1 else ranks) for end in ends)
        ranks = {number.span for number in self.numbers if number.is_ordinal}
        spans = spans or [
            span
            for span in [s for s in self.find_amount(value) if self.at(s.start)]
            or self.find(term.word)
            if use not in ("rank", "quant") or (span in ranks) == (use == "rank")
        ]
        if not spans and term.parent and term.parent.concept == "date-entity":
            return self._find_date(term.parent, term)
        return spans

    def _find_date(self, date: Term, part: Term) -> list[Span]:
        """In digits as a whole, or a year by its last two."""
        parts = [found.word for role in ("year", "month", "day") if (found := date.get(role))]
        spans = self.find("-".join(word.zfill(2) for word in parts)) if len(parts) == 3 else []
        is_whole = bool(spans) and spans[0].end - spans[0].start in (1, 3)
        if is_whole and not any(word.isalpha() for word in self.words[slice(*spans[0])]):
            return spans
        return self._unowned(self.find(part.word[2:])) if part.role == "year" else []

    def _find_unit(self, term: Term) -> Iterator[Span]:
        """By a sign or an abbreviation. "5 lbs" is not money, though 5 pounds may be."""
        coded = tuple(u for amount in self.amounts for u in amount.units if u.name == term.concept)
        units = units_named(term.concept) or units_named(term.word) or coded
        kind = term.parent.concept.removesuffix("-quantity") if term.parent else ""
        units = tuple(unit for unit in units if unit.kind == kind) or units
        for number in self.numbers if units else ():
            for start, end in self.find_amount(number.value, *units):
                if start <= number.span.start < end:
                    sides = Span(start, number.span.start), Span(number.span.end, end)
                    yield from (side for side in sides if side.start < side.end)

    def _find_synonyms(self, term: Term) -> list[Span]:
        """By the words that the lexicon or the corpus gives it."""
        if term.kind == NUMBER and term.parent and term.parent.word == "multiple":
            return self._phrases([number_in_words(int(parse_number(term.word) or 0)).split()[-1]])
        if term.kind == NUMBER:
            is_one = term.role == "quant" and parse_number(term.word) == 1
            found = self._phrases(["a", "an", "per", "every", "each"] if is_one else [])
            return [] if self.mentions[term] else found
        if term.kind in (NAME, UNKNOWN):
            return []
        spans = self._phrases(synonyms(term.word))
        if term.word in ("more", "most") and not spans:
            ending = ("er", "worse", "more") if term.word == "more" else ("st",)
            graded = (p for p, w in enumerate(self.words) if w.endswith(ending) and stems(w) != {w})
            spans = [Span(p, p + 1) for p in graded if self.words[p] != "least"]
        spans += self._unowned(self._phrases(_aliases(term.concept, _filled_role(term))))
        return spans

    def _find_loosely(self, term: Term) -> list[Span]:
        """By a word that nothing else explains."""
        if term.kind in (NUMBER, UNKNOWN) or not term.word:
            return []
        if term.kind == NAME:
            is_place = bool(term.parent) and term.parent.word in _PLACES  # type: ignore[union-attr]
            return self._find_place(term.word.lower()) if is_place else []
        if said := self._unowned(self._phrases(self._wordings.get(term.word, ()))):
            self.unsure.add(term)
            return said
        if term.kind == PRONOUN:
            return []
        spans = self._find_parts(term) or self._unowned(self.find(term.word))
        for position, word in enumerate(self.words if not spans else ()):
            if not word.isalpha() or word in word_list("closed.free") or self.in_name[position]:
                continue
            if not self.owners[position] and _negates(word, term.word):
                self.negating.add(position)
            elif self.owners[position] or not _resembles(word, term.word):
                if not self._is_compound(word, term):
                    continue
            spans.append(Span(position, position + 1))
        if not spans and term.kind == EVENT:
            spans = self._unowned(self._phrases(verb_synonyms(term.word)))
            spans = [span for span in spans if self.words[span.start] not in word_list("closed.be")]
            self.unsure.update([term] * bool(spans))  # its roles may be another verb's
        return spans

    def _is_compound(self, word: str, term: Term) -> bool:
        """As "lamplighter" is of `light` and its neighbour `lamp`."""
        near = [
            other.word for other in (term.parent, *term.children) if other and len(other.word) > 2
        ]
        starts = [start for other in near for start in (term.word + other, other + term.word)]
        return word.startswith(tuple(starts))

    def _find_parts(self, term: Term) -> list[Span]:
        """ "Turned it off"; a frame's own words; or a phrasal verb with no particle."""
        first, *rest = term.word.split(" ")
        if term.kind == FRAME:
            return self._unowned(self._phrases(set(rest + [first]) - word_list("closed.free")))
        for start in self._positions.get(first, ()) if rest else ():
            reach = range(start + 1, min(start + _PARTICLE_REACH, len(self.words)))
            later = [next((p for p in reach if part in stems(self.words[p])), 0) for part in rest]
            if all(later):
                self._assign([term], [Span(p, p + 1) for p in later])
                return [Span(start, start + 1)]
        return []

    def _find_place(self, place: str) -> list[Span]:
        """ "Italian" for Italy, and "South African" for South Africa."""
        *before, last = place.split(" ") or [""]
        spans = []
        for position, word in enumerate(self.words):
            start = max(position - len(before), 0)
            if is_of_place(word, place):
                spans.append(Span(position, position + 1))
            elif before and self.words[start:position] == before and is_of_place(word, last):
                spans.append(Span(start, position + 1))
        return self._unowned(spans)

    def _tell_apart(self, group: list[Term]) -> None:
        """Terms with one word take the places nearest their own dependents, if those differ."""
        spans = self.mentions[group[0]]
        if group[0].kind == PRONOUN or not 0 < len(spans) <= len(group):
            return
        anchors = [self._anchors(term) for term in group]

        def cost(order: tuple[int, ...]) -> float:
            return sum(
                weight * min(_FAR, *(abs(span.start - place + 0.1) for place in places))
                for span, index in zip(spans, order)
                for weight, places in anchors[index]
            ) + sum(w * _FAR / 2 for i, own in enumerate(anchors) if i not in order for w, _ in own)

        best, second, *_ = sorted(permutations(range(len(group)), len(spans)), key=cost)
        if cost(second) - cost(best) < 1:
            return
        for span, index in zip(spans, best):
            self.mentions[group[index]] = [span]
            self.unsure.discard(group[index])
            for owners in self.owners[span.start : span.end]:
                owners[:] = [group[index], *(term for term in owners if term not in group)]

    def _anchors(self, term: Term) -> list[tuple[int, list[int]]]:
        """The places of its neighbours, and their weights. A modifier stands nearest."""
        near = [(3 if c.role in ("mod", "quant", "name") else 2, c) for c in term.children]
        if parent := term.parent:
            is_bound = parent.kind == FRAME or term.role in ("mod", "quant")
            others = [c for c in parent.children if c is not term and parent.kind == FRAME]
            near += [
                (3 if is_bound else 1, other) for other in others or [parent] if other.kind != LIST
            ]
        found = [(w, self.sure_heads(other)) for w, other in near if not other.is_shared]
        return [(weight, places) for weight, places in found if places]


def _use(term: Term) -> str:
    """What besides its word decides how a term is said."""
    if term.kind == NUMBER:
        is_rank = term.role == "ord" or (term.parent and term.parent.concept == "ordinal-entity")
        is_rank = is_rank or (term.role, term.word) == ("li", "-1")
        return "rank" if is_rank else term.role * (term.role in ("month", "decade", "quant"))
    return term.role * (term.kind == UNKNOWN) or "unit" * (term.role == "unit")


def _groups(terms: list[Term]) -> list[list[Term]]:
    """Those that are said alike. Names come first, longest first, to claim their words."""
    groups = defaultdict(list)
    for term in terms:
        groups[term.kind != NAME, -len(term.word), term.word, _use(term)].append(term)
    return [groups[key] for key in sorted(groups)]


@lru_cache(maxsize=1 << 14)
def _spellings(word: str, kind: str) -> frozenset[str]:
    """The word as tokens, with the forms that the dictionary would not lead back from."""
    forms = {
        word,
        inflect(word, "s"),
        *(stem for stem in stems(word) if inflect(stem, "s") == word),
    }
    if kind == EVENT:
        forms.update(inflect(word, form, True) for form in ("ed", "en", "ing"))
    return frozenset(" ".join(split_words(form)[0]) for form in forms) - {""}


@lru_cache(maxsize=16)
def _pronoun_forms(word: str) -> frozenset[str]:
    forms = word_table("closed.pronoun_forms")[word]
    others = {"i": "mine", "you": "yourselves", "they": "themself"}
    return frozenset([word, *forms, f"{forms[1]}s", others.get(word, word)])


def _filled_role(term: Term) -> str:
    return term.role.removesuffix("-of") if term.role.endswith("-of") else ""


@lru_cache(maxsize=1 << 14)
def _aliases(concept: str, role: str) -> frozenset[str]:
    """PropBank's words for a frame, and for the filler of one of its roles: "teacher"."""
    if not (found := frame(concept)):
        return frozenset()
    words = [word for words in found.aliases.values() for word in words]
    words += found.roles[role].nouns if role in found.roles else ()
    return frozenset(word.lower().replace("-", " ") for word in words)


@lru_cache(maxsize=1 << 16)
def _negates(word: str, concept: str) -> bool:
    rests = [
        word[len(p) :] for p in ordered_words("synonyms.negative_prefixes") if word.startswith(p)
    ]
    rests += [word[: word.rindex("less")]] if "less" in word[3:] else []
    words = {concept, *synonyms(concept)}
    is_prefixed = any(len(r) > 2 and (words & stems(r) or is_derived(r, concept)) for r in rests)
    return is_prefixed or not stems(word).isdisjoint(opposites(concept))


@lru_cache(maxsize=1 << 16)
def _resembles(word: str, concept: str) -> bool:
    """Whether it is derived from the concept, or is a misspelling that no dictionary has."""
    if any(is_derived(stem, concept) for stem in stems(word)):
        return True
    if any(word in words for found in frames_of(concept)[:1] for words in found.aliases.values()):
        return True
    if len(word) < 5 or (word_classes(word) and word_classes(concept)):
        return False
    return (
        sorted(word) == sorted(concept) or SequenceMatcher(None, word, concept).ratio() >= _MISSPELT
    )
