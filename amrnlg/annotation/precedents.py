"""Annotated examples, indexed by wording, by pattern and by nearness, and what they teach."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from amrnlg.abstraction.alignment import align
from amrnlg.abstraction.items import FUNCTION, NAME, abstract
from amrnlg.annotation.coverage import tokens_by_item
from amrnlg.annotation.patterns import is_silent, pattern_of, slot_of, wording_of
from amrnlg.annotation.quantities.finding import Quantity
from amrnlg.annotation.reading import folded, quantities_in, read_tokens
from amrnlg.annotation.tagging.dictionary import is_known
from amrnlg.annotation.tagging.tokens import UNTYPED, Names, Token
from amrnlg.annotation.tagging.wordclasses import CONTENT, Tag
from amrnlg.corpus.examples import Example
from amrnlg.graph.terms import link
from amrnlg.graph.tree import Node, Path
from amrnlg.text.tokens import tokenise

_TYPO_SIMILARITY = 0.8


@dataclass(frozen=True, eq=False)
class Precedent:
    """An example. `said` gives the tokens of each of its graph's items that is in the sentence."""

    tokens: Sequence[Token]
    graph: Node
    said: dict[Path, tuple[int, ...]]

    @classmethod
    def of(cls, tokens: Sequence[Token], graph: Node) -> "Precedent":
        items = abstract(graph)
        said = {items[index].path: found for index, found in tokens_by_item(tokens, items).items()}
        return cls(tokens, graph, said)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(key_of, self.tokens))


def key_of(token: Token) -> str:
    """What makes two tokens the same word when sentences are compared. All names are alike."""
    if token.tag in (Tag.NAME, Tag.NUMBER):
        return token.tag.name
    return token.lemma if token.tag in CONTENT else slot_of(token)


def by_overlap(
    precedents: Iterable[Precedent], tokens: Sequence[Token]
) -> list[tuple[float, Precedent]]:
    """Each with the share of words that it and `tokens` have in common, the largest first."""
    keys = set(map(key_of, tokens))
    shares = [(len(keys & p.keys) / max(len(keys | p.keys), 1), p) for p in precedents]
    return sorted(shares, key=lambda share: -share[0])


class Precedents:
    def __init__(self, examples: Iterable[Example], names: Iterable[tuple[str, str]] = ()) -> None:
        counts = Counter((example.sentence, example.graph) for example in examples)
        self.names = Names([*names, *names_in(counts)])
        self.by_wording: dict[tuple[str, ...], Counter[Node]] = defaultdict(Counter)
        self.by_pattern: dict[str, list[Precedent]] = defaultdict(list)
        self._uses: Counter[str] = Counter()
        self._concepts: dict[str, Counter[str]] = defaultdict(Counter)
        self._compounds: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._pairs: Counter[tuple[str, ...]] = Counter()
        self._words: Counter[str] = Counter()
        self._all: list[Precedent] = []
        # The units that the examples write as ordinary words: `(mile :quant 5)`.
        self._plain_units: set[str] = set()
        for sentence, graph in counts:
            kept, bare = folded(sentence, graph, self.names)
            self._add(Precedent.of(read_tokens(sentence, kept, self.names), bare))
            others = (q for q in quantities_in(sentence, self.names) if q not in kept)
            self._plain_units.update(q.plain_unit for q in others if q.plain_unit)
        for (sentence, graph), precedent in zip(counts, self._all):
            tokens = precedent.tokens
            if quantities_in(sentence, self.names):
                tokens = read_tokens(sentence, self._to_mask(sentence), self.names)
            self.by_wording[wording_of(tokens)][graph] += counts[sentence, graph]
        self._index()

    def tag(self, sentence: str, quantities: Sequence[Quantity] | None = None) -> list[Token]:
        """Tagged, with the examples' names kept whole and typos read as the examples' words.

        Each of `quantities` is one token; by default, all that the examples do not spell out.
        """
        chosen = self._to_mask(sentence) if quantities is None else quantities
        return read_tokens(sentence, chosen, self.names, self._respelt)

    def precedent(self, sentence: str, graph: Node) -> Precedent:
        kept, bare = folded(sentence, graph, self.names)
        return Precedent.of(self.tag(sentence, kept), bare)

    def _to_mask(self, sentence: str) -> list[Quantity]:
        quantities = quantities_in(sentence, self.names)
        return [q for q in quantities if q.plain_unit not in self._plain_units]

    def compound(self, first: Token, second: Token) -> str | None:
        """The one concept that the examples mostly give a pair of words: "price-range"."""
        concepts = self._compounds.get((first.lemma, second.lemma))
        is_usual = concepts and 2 * concepts.total() > self._pairs[first.lemma, second.lemma]
        return concepts.most_common(1)[0][0] if concepts and is_usual else None

    def say_rate(self, token: Token) -> float:
        """How often a word gets a node. Examples outweigh the guess from its part of speech."""
        guess = 0.9 if token.tag in CONTENT else 0.3
        if token.tag in (Tag.NAME, Tag.NUMBER):
            return 1.0
        return (self._concepts[token.lemma].total() + 2 * guess) / (self._uses[token.lemma] + 2)

    def concept(self, token: Token) -> str:
        """How the examples most often write a word's concept: "dogs", or "open-01"."""
        concepts = self._concepts[token.lemma].most_common()
        return next((concept for concept, _ in concepts if concept), token.lemma)

    def nearest(self, tokens: Sequence[Token], count: int) -> list[tuple[float, Precedent]]:
        """By the cosine of their words and word pairs, rare ones weighing more."""
        scores: dict[int, float] = defaultdict(float)
        features = _features(tokens)
        for feature in features:
            weight = self._weight(feature) ** 2
            for number in self._postings.get(feature, ()):
                scores[number] += weight
        norm = self._norm(features)
        cosines = ((score / norm / self._norms[n], -n) for n, score in scores.items())
        return [(cosine, self._all[-n]) for cosine, n in heapq.nlargest(count, cosines)]

    def _respelt(self, token: Token) -> Token:
        word = token.word
        if token.kind or len(word) < 4 or not word.isalpha() or is_known(word):
            return token
        usual = [w for w, uses in self._words.items() if uses >= 3 and w[0] == word[0]]
        matches = get_close_matches(word, usual, n=1, cutoff=_TYPO_SIMILARITY)
        return replace(token, word=matches[0]) if matches else token

    def _add(self, precedent: Precedent) -> None:
        self._all.append(precedent)
        self.by_pattern[pattern_of(precedent.tokens)].append(precedent)
        self._uses.update(token.lemma for token in precedent.tokens)
        lemmas = [token.lemma for token in precedent.tokens]
        self._pairs.update(zip(lemmas, lemmas[1:]))
        self._words.update(token.word for token in precedent.tokens if not token.kind)
        root = link(precedent.graph)
        for item, positions in precedent.said.items():
            part, words = root.at(item), tuple(lemmas[position] for position in positions)
            if len(words) == 2 and not part.quoted:
                self._compounds[words][part.concept] += 1
            for word in words:
                self._concepts[word]["" if words[1:] or part.quoted else part.concept] += 1

    def _index(self) -> None:
        features = [_features(precedent.tokens) for precedent in self._all]
        self._postings: dict[str, list[int]] = defaultdict(list)
        for number, own in enumerate(features):
            for feature in own:
                self._postings[feature].append(number)
        self._norms = [self._norm(own) for own in features]

    def _weight(self, feature: str) -> float:
        rarity = math.log((len(self._all) + 2) / (len(self._postings.get(feature, ())) + 1))
        return math.sqrt(rarity) * (0.5 if " " in feature else 1)

    def _norm(self, features: Sequence[str]) -> float:
        return math.hypot(*map(self._weight, features))


def _features(tokens: Sequence[Token]) -> list[str]:
    spoken = [token for token in tokens if not is_silent(token)]
    keys, slots = [key_of(token) for token in spoken], ["^", *map(slot_of, spoken), "$"]
    kinds = [f"kind {token.kind}" for token in spoken if token.kind]
    pairs = [f"{a} {b}" for words in (keys, slots) for a, b in zip(words, words[1:])]
    return list(dict.fromkeys([*keys, *kinds, *pairs]))


def names_in(examples: Iterable[tuple[str, Node]]) -> list[tuple[str, str]]:
    """The phrases that the examples mostly treat as names, each with its commonest kind."""
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    outside_names: Counter[str] = Counter()
    for sentence, graph in examples:
        words, items = [word.lower() for word in tokenise(sentence)], abstract(graph)
        outside_names.update(words)
        if any(item.kind == NAME for item in items):
            for span in align(words, items):
                item, phrase = items[span.copy.item], words[span.start : span.end]
                if item.kind == NAME and item.role in ("name", "value"):
                    owner = items[item.parent]
                    kinds[" ".join(phrase)][UNTYPED if owner.kind == FUNCTION else owner.word] += 1
                    outside_names.subtract(phrase)
    return [
        (name, max(counts, key=lambda kind: (kind != UNTYPED, counts[kind])).replace(" ", "-"))
        for name, counts in kinds.items()
        if counts.total() >= outside_names[name]
    ]
