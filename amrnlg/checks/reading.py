"""Which words of a text say which terms of a graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations

from amrnlg.checks.mentions import Mentions, pronoun_forms
from amrnlg.checks.terms import EVENT, FRAME, LIST, NAME, PRONOUN, WORD, Term
from amrnlg.lexicon.synonyms import verb_synonyms
from amrnlg.lexicon.wordlists import word_list
from amrnlg.text.tokens import Span

_MOST_TOLD_APART, _MOST_OWNERS = 4, 8  # terms with one word
_FAR = 8  # words


class Reading(Mentions):
    """`mentions` has the places that say each term, and `twins` the terms that are said alike.

    The place of an `unsure` term is no evidence: it may be its twin's, or a word with other roles.
    """

    def __init__(self, terms: list[Term], text: str, wordings: Mapping[str, Sequence[str]]) -> None:
        super().__init__(text)
        self.terms = terms
        self.modes = {term.features["mode"] for term in terms if "mode" in term.features}
        self.mentions: dict[Term, list[Span]] = {}
        self._sure_heads: dict[Term, list[int]] = {}
        alike = defaultdict(list)
        for term in terms:  # names claim their words first, and the longest first
            alike[term.kind != NAME, -len(term.word), term.word, term.use].append(term)
        groups = [alike[key] for key in sorted(alike)]
        self.twins = {term: group for group in groups for term in group}
        self.unsure = {term for group in groups if len(group) > 1 for term in group}
        self._find_mentions(groups, wordings)
        for group in groups * 2:  # one group may be told apart only by another
            if 1 < len(group) <= _MOST_TOLD_APART and self.unsure.issuperset(group):
                self._tell_apart(group)

    def heads(self, term: Term) -> list[int]:
        """Where its main word may be. One with no word of its own stands where its parts do."""
        own = [span.start for span in self.mentions[term] if span.end and term.kind != LIST]
        if not term.children:
            return own
        parts = [c for c in term.children if c.role == "name" or not own or term.kind == FRAME]
        if parts and term.concept.endswith("-role-91"):  # "my sister" stands at "sister"
            parts = [child for child in parts if child.role == "arg2"] or parts
        return own + [place for part in parts for place in self.heads(part)]

    def sure_heads(self, term: Term) -> list[int]:
        if term not in self._sure_heads:
            places = self.heads(term)
            self._sure_heads[term] = places if self._are_sure(term, places) else []
        return self._sure_heads[term]

    def _are_sure(self, term: Term, places: list[int]) -> bool:
        if not self.unsure:
            return True
        first, end = term.index, term.end  # as `holds` does, which is too slow for a long list
        owners = [t for place in places for t in self.owners[place] if first <= t.index < end]
        return bool(owners) and self.unsure.isdisjoint(owners)

    def pronouns_for(self, term: Term) -> frozenset[str]:
        """Those that may stand for a term where it comes again. In quotes it may be "I"."""
        members = {child.word for child in term.children if term.kind == LIST}
        persons = {"we"} if members & {"i", "we"} else members & {"you"}
        persons |= {"i", "we", "you"} if '"' in self.words else set()
        persons |= set() if term.kind == PRONOUN else {"he", "she", "it", "they"}
        return frozenset().union(*map(pronoun_forms, persons))

    def _find_mentions(
        self, groups: list[list[Term]], wordings: Mapping[str, Sequence[str]]
    ) -> None:
        """All terms claim their own words before any takes a synonym, and those before the rest."""
        for group in groups:
            self._assign(group, self.by_own_word(group[0]))
        for group in groups:
            if len(found := self.mentions[group[0]]) < len(group):
                ones = ["one"] * (bool(found) and group[0].kind == WORD)  # "and the white one"
                if more := self.by_synonym(group[0]) + self._spare(ones):
                    self._assign(group, sorted({*found, *more}))
        for group in sorted(groups, key=lambda group: group[0].word in word_list("check.implicit")):
            if not (self.mentions[group[0]] or group[0].get("name") or group[0].word == "person"):
                self._find_loosely(group, wordings.get(group[0].word, ()))

    def _assign(self, terms: Sequence[Term], spans: list[Span]) -> None:
        for start, end in spans:
            for owners in self.owners[start:end]:
                owners += terms[:_MOST_OWNERS] if terms[0] not in owners else ()
        for term in terms:
            self.mentions[term] = spans

    def _spare(self, phrases: Sequence[str]) -> list[Span]:
        return self.unowned(self.find_phrases(phrases)) if phrases else []

    def _find_loosely(self, group: list[Term], wordings: Sequence[str]) -> None:
        """A corpus's own wording, or WordNet's synonym, may have other roles."""
        term, spans = group[0], self._spare(wordings)
        if not spans and (derived := self.loosely(term)):
            return self._assign(group, derived)
        if not spans and term.kind == EVENT and not all(self.owners):
            spans = self._spare(
                [v for v in verb_synonyms(term.word) if v not in word_list("closed.be")]
            )
        self.unsure.update(group if spans else ())
        return self._assign(group, spans)

    def _tell_apart(self, group: list[Term]) -> None:
        """Twins take the places nearest their own neighbours, if one order is clearly best."""
        spans = self.mentions[group[0]]
        if group[0].kind == PRONOUN or not 0 < len(spans) <= len(group):
            return
        anchors = [self._anchors(term) for term in group]

        def cost(order: tuple[int, ...]) -> float:
            starts = {index: span.start + 0.1 for index, span in zip(order, spans)}
            return sum(
                weight
                * (min(_FAR, *(abs(starts[i] - p) for p in places)) if i in starts else _FAR / 2)
                for i, own in enumerate(anchors)
                for weight, places in own
            )

        best, second, *_ = sorted(permutations(range(len(group)), len(spans)), key=cost)
        for span, index in zip(spans, best) if cost(second) - cost(best) >= 1 else ():
            self._sure_heads.clear()
            self.mentions[group[index]] = [span]
            self.unsure.discard(group[index])
            for owners in self.owners[span.start : span.end]:
                owners[:] = [group[index], *(term for term in owners if term not in group)]

    def _anchors(self, term: Term) -> list[tuple[int, list[int]]]:
        """The places of its neighbours, and their weights. A modifier stands nearest."""
        near = [(3 if c.role in ("mod", "quant", "name") else 2, c) for c in term.children]
        if (parent := term.parent) and parent.kind == FRAME:
            near += [(3, other) for other in parent.children if other is not term]
        elif parent:
            near.append((3 if term.role in ("mod", "quant") else 1, parent))
        found = ((w, self.sure_heads(t)) for w, t in near if not t.is_shared and t.kind != LIST)
        return [(weight, places) for weight, places in found if places]
