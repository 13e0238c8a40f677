"""Which words of a text say which terms of a graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import permutations

from amrnlg.checks.spellings import month_names
from amrnlg.checks.terms import kinds
from amrnlg.checks.terms.meaning import Meaning
from amrnlg.checks.terms.nouns import plural
from amrnlg.checks.text import Text
from amrnlg.graph.terms import Term
from amrnlg.lexicon.function_words import FREE, NEGATORS, WH_WORDS
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.synonyms import MODAL_WORDS, is_derived, stems, synonyms
from amrnlg.lexicon.wordlists import word_set
from amrnlg.text.spans import Span, number_of, split_words
from amrnlg.text.tokens import letters

NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_QUESTIONS = {
    **dict.fromkeys(["location", "destination", "direction"], "where"),
    **{"time": "when what_time", "cause": "why", "purpose": "why what", "manner": "how"},
    **{"quant": "how_many how_much", "mod": "which what", "poss": "whose who whom what"},
    **dict.fromkeys(["arg0", "arg1"], "who whom what which"),
    **{"duration": "how_long", "frequency": "how_often how_many", "extent": "how_far how_much"},
    **{"age": "how_old", "degree": "how_much how"},
}
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()
_PARTICLE_REACH = 7


class Reading(Text):
    """`mentions` has every place that may say a term, and `owners` the terms of each word.

    Terms with the same word share their mentions. `loose` has the terms that only a derived word
    or a corpus's own wording says.
    """

    def __init__(self, meaning: Meaning, text: str, wordings: Mapping[str, Sequence[str]]) -> None:
        super().__init__(text)
        self.meaning = meaning
        self.owners: list[list[Term]] = [[] for _ in self.words]
        self.mentions: dict[Term, list[Span]] = {}
        self.loose: set[Term] = set()
        self.prefixed: dict[int, list[Term]] = {}  # "unstable" says `stable` and negates it
        groups: dict[tuple, list[Term]] = defaultdict(list)
        for term in meaning.terms:
            if term.kind != kinds.QUANTITY:
                groups[self._key(term)].append(term)
        ordered = sorted(groups.items(), key=lambda g: (g[0][0] != kinds.NAME, -len(g[0][1])))
        for key, terms in ordered:
            self._assign(terms, self._find(*key))
        for (kind, word, _), terms in ordered:
            if not self.mentions[terms[0]] and kind != kinds.NAME:
                self._find_loosely(terms, word, wordings)
            elif 1 < len(terms) < 4 and kind in (kinds.EVENT, kinds.ADJECTIVE):
                self._tell_apart(terms)

    def role_of(self, term: Term) -> str:
        return self.meaning.parents.get(term, (term, "root"))[1]

    def parent_of(self, term: Term) -> Term | None:
        return self.meaning.parents[term][0] if term in self.meaning.parents else None

    def is_below(self, term: Term | None, ancestor: Term) -> bool:
        while term and term is not ancestor:
            term = self.parent_of(term)
        return term is ancestor

    @cached_property
    def is_question(self) -> bool:
        return any(self.at(position) == "?" for position in range(len(self.words)))

    def _key(self, term: Term) -> tuple[str, str, str]:
        """What decides where a term is mentioned: its kind, its word, and perhaps its role."""
        parent, role = self.meaning.parents.get(term, (term, ""))
        if term.kind in kinds.VALUES:
            is_rank = role == "ord" or parent.concept == "ordinal-entity"
            is_rank |= role == "li" and term.word == "-1"
            is_coded = parent.concept == "date-entity" and role in ("month", "decade", "century")
            use = "rank" if is_rank else role if is_coded else "count" if role == "quant" else ""
            return term.kind, term.word, use
        if term.kind == kinds.UNKNOWN:
            return term.kind, "", role
        use = "modal" if kinds.modal_event(term) else role if role == "degree" else ""
        if role == "op1" and term.word == "now" or term.word == "after":
            relation = parent if term.word == "now" else term
            is_now = [part.word for part in kinds.operands(relation)] == ["now"]
            use = f"now {relation.word}" if is_now and relation.child("quant") else use
        return term.kind, term.word.lower(), use

    def _assign(self, terms: list[Term], spans: list[Span]) -> None:
        for start, end in spans:
            for position in range(start, end):
                self.owners[position] += terms[:8]
        self.mentions.update(dict.fromkeys(terms, spans))

    def _find(self, kind: str, word: str, use: str) -> list[Span]:
        if kind == kinds.NAME or (kind == kinds.NUMBER and number_of(word) is None):
            return self.find_name(word) or (self.find_name(inflect(word, "ordinal")) if use else [])
        if kind == kinds.NUMBER:
            return self._find_number(word, use)
        if kind == kinds.UNKNOWN:
            return self.find_phrases(word_set(_QUESTIONS[use]) if use in _QUESTIONS else WH_WORDS)
        if use == "modal":
            return self.find_phrases(MODAL_WORDS[word])
        if use.startswith("now"):
            return self.find_phrases(
                {"in", "from", "now", "ago"} if "after" in use else {"ago", "now"}
            )
        spans = self.find_phrases(_spellings(word, kind))
        if kind == kinds.PRONOUN:
            spans = self.find_phrases(synonyms(word))
            spans = [span for span in spans if self.words[span.start] in synonyms(word)]
            spans += self.find_phrases(["let 's"] if word == "we" else [])
        elif use == "degree" and word in ("more", "most"):
            ending = ("er", "worse") if word == "more" else ("est", "worst")
            spans += [
                Span(position, position + 1)
                for position, said in enumerate(self.words)
                if said.endswith(ending) and any(stem != said for stem in stems(said))
            ]
        return spans or self.find_phrases(synonyms(word))

    def _find_number(self, word: str, use: str) -> list[Span]:
        value = number_of(word)
        assert value is not None
        if use == "month" and value in range(1, 13):
            return self.find_phrases(month_names(int(value)))
        if use == "decade":
            names = (
                _DECADES[int(word[-2]) - 2 :][:1]
                if word[-2:-1] > "1" and word[-2:].isdigit()
                else []
            )
            return self.find_phrases([f"{word}s", f"{word[-2:]}s", f"{word} 's", *names])
        if use == "rank" and value < 0 and value == int(value):
            rank = [] if value == -1 else [inflect(str(-int(value)), "ordinal")]
            return self.find_phrases(
                [" ".join([*rank, last]) for last in ("last", "to last", "final")]
            )
        is_rank = use in ("rank", "century") and word.isdecimal()
        found = [n for n in self.numbers if n.value == value]
        spans = [
            n.span
            for n in found
            if not use or (n.is_ordinal == is_rank and use != "month") or use == "month"
        ]
        spans = [span for span in spans if not self.in_name[span.start]] or spans[:0]
        if value == 1 and use == "count" and not spans:
            return self.find_phrases(["a", "an", "per", "every", "each"])
        return spans or [
            n.span for n in found if self.in_name[n.span.start] and self._is_name(word)
        ]

    def _is_name(self, text: str) -> bool:
        return any(term.kind == kinds.NAME and term.word == text for term in self.meaning.terms)

    def _find_loosely(
        self, terms: list[Term], word: str, wordings: Mapping[str, Sequence[str]]
    ) -> None:
        first, *rest = word.split(" ")
        spans = []
        if terms[0].kind not in (kinds.NUMBER, kinds.UNKNOWN, kinds.PRONOUN) and letters(word):
            spans = self.find_letters(letters(word), word)
            for start in self._positions.get(first, ()) if rest and not spans else ():
                reach = range(start + 1, min(start + _PARTICLE_REACH, len(self.words)))
                later = [
                    next((p for p in reach if part in stems(self.words[p])), 0) for part in rest
                ]
                if all(later) or terms[0].kind == kinds.EVENT and set(rest) <= FREE:
                    self._assign(terms, [Span(p, p + 1) for p in later if p])
                    spans.append(Span(start, start + 1))
            if not spans:
                spans = self._find_derived(terms, word)
        if not spans:
            said = wordings.get(word, ())
            spans = [
                Span(p, p + 1)
                for p, w in enumerate(self.words)
                if w in said and not self.in_name[p]
            ]
            self.loose.update(terms if spans else ())
        self._assign(terms, spans)

    def _find_derived(self, terms: list[Term], word: str) -> list[Span]:
        spans = []
        for position, said in enumerate(self.words):
            if self.owners[position] or said in FREE or said in NEGATORS or len(said) < 4:
                continue
            stripped = [said[len(p) :] for p in NEGATIVE_PREFIXES if said.startswith(p)]
            stripped += [said[:-4]] * said.endswith("less")
            if any(
                len(rest) > 2 and (word in stems(rest) or is_derived(rest, word))
                for rest in stripped
            ):
                self.prefixed[position] = terms
            elif not is_derived(said, word):
                continue
            spans.append(Span(position, position + 1))
            self.loose.update(terms)
        return spans

    def _tell_apart(self, terms: list[Term]) -> None:
        """In "the door is locked and the window is not locked", each verb is by its own noun."""
        spans, parents = self.mentions[terms[0]], {self.parent_of(term) for term in terms}
        anchors = [
            [
                self.mentions[part][0].start
                for _, child in term.edges
                for part in (child, *child.children("name"))
                if len(self.mentions.get(part, ())) == 1 and child not in self.meaning.shared
            ]
            for term in terms
        ]
        parent = parents.pop()
        if parents or not parent or parent.kind != kinds.CONJUNCTION or len(spans) > len(terms):
            return
        if not all(anchors) or any(term in self.meaning.shared for term in terms):
            return

        def cost(order: tuple[int, ...]) -> int:
            return sum(
                min(abs(span.start - a) for a in anchors[i]) for span, i in zip(spans, order)
            )

        order = min(permutations(range(len(terms)), len(spans)), key=cost)
        self.loose.update(term for index, term in enumerate(terms) if index not in order)
        for span, index in zip(spans, order):
            self.mentions[terms[index]] = [span]
            for position in range(*span):
                others = [owner for owner in self.owners[position] if owner not in terms]
                self.owners[position] = [terms[index], *others]


@lru_cache(maxsize=1 << 14)
def _spellings(word: str, kind: str) -> frozenset[str]:
    """The word as tokens, with the forms that the dictionary would not lead back from."""
    forms = {word}
    if kind == kinds.NOUN:
        forms.add(plural(word))
    elif kind == kinds.EVENT:
        forms.update(inflect(word, form, True) for form in ("s", "ed", "en", "ing"))
    elif kind == kinds.ADJECTIVE:
        forms.update(inflect(word, form) for form in ("ly", "er", "est"))
    if " " not in word and kind == kinds.NOUN:
        forms |= {stem for stem in stems(word) if plural(stem) == word}
    return frozenset(" ".join(split_words(form)[0]) for form in forms) - {""}
