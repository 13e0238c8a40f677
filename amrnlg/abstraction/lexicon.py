"""What a training corpus shows about words: how they are written, and which are names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from amrnlg.abstraction.alignment import Copy
from amrnlg.abstraction.items import NAME, Item, Items
from amrnlg.abstraction.pairs import Pair
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import FUNCTION_WORDS
from amrnlg.text.tokens import SENTENCE_ENDS, letters, tokenise

_MAX_NAME_WORDS = 8
# A capitalised word with no node is part of the domain's wording once this many graphs have it.
_HOUSE_WORD_GRAPHS = 3
_SET_PHRASE_ROWS = 3  # fewer long sentences than this may be chance


@dataclass(frozen=True)
class Lexicon:
    """`concepts`: how often each concept occurred, and how often its sentence said it.

    `spellings`: the usual form of a lower-case word or phrase, where that differs ("Wi-Fi").
    `names`: lower-case names, which an output may hold only if its graph does.
    `capitalise`: whether sentences start with a capital. `longest_graph`: in items.
    `length_line`: the intercept and slope of a sentence's tokens against its graph's items.
    `extra_tokens`: for a concept whose sentences all lie above that line, such as `hello` for a
    long greeting, how far the nearest one does.
    `light_verbs`: concepts that the corpus sometimes leaves unsaid before an object.
    """

    concepts: dict[str, list[int]] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    capitalise: bool = False
    longest_graph: int = 0
    length_line: list[float] = field(default_factory=lambda: [0.0, 0.0])
    extra_tokens: dict[str, int] = field(default_factory=dict)
    light_verbs: list[str] = field(default_factory=list)

    def is_unseen(self, item: Item) -> bool:
        return item.is_sayable and not item.is_value and item.word.lower() not in self.concepts

    def light_verbs_to_say(self, items: Items) -> set[int]:
        """Those with a new object. That the corpus omits them before others shows nothing."""
        heads = {item.parent for item in items if item.role == "arg1" and self.is_unseen(item)}
        verbs = {i for i in heads if items[i].is_sayable and not items[i].optional}
        return {index for index in verbs if items[index].word.lower() in self.light_verbs}

    def said_rate(self, item: Item) -> float:
        seen, said = self.concepts.get(item.word.lower(), (0, 0))
        return (said + 1) / (seen + 2)

    def expected_length(self, items: Items) -> float:
        """In tokens, with the end of the sentence as one."""
        intercept, slope = self.length_line
        extra = max((self.extra_tokens.get(_plain(item), 0) for item in items), default=0)
        return max(intercept + slope * len(items) + extra, 0) + 1

    def names_in(self, words: Sequence[str]) -> Iterator[str]:
        for start, word in enumerate(words):
            for name in self._names_by_first_word.get(word, ()):
                if list(words[start : start + len(name)]) == name:
                    yield " ".join(name)

    @cached_property
    def _names_by_first_word(self) -> dict[str, list[list[str]]]:
        index = defaultdict(list)
        for name in self.names:
            index[name.split(" ")[0]].append(name.split(" "))
        return index

    def updated(self, newer: "Lexicon") -> "Lexicon":
        return Lexicon(
            self.concepts | newer.concepts,
            self.spellings | newer.spellings,
            sorted({*self.names, *newer.names}),
            newer.capitalise,
            max(self.longest_graph, newer.longest_graph),
            newer.length_line,
            {c: n for c, n in self.extra_tokens.items() if c not in newer.concepts}
            | newer.extra_tokens,
            sorted({*self.light_verbs, *newer.light_verbs}),
        )


def learn_lexicon(pairs: Sequence[Pair]) -> Lexicon:
    concepts: dict[str, list[int]] = {}
    light: set[str] = set()
    for pair in pairs:
        said = {span.copy.item for span in pair.spans}
        for index, item in enumerate(pair.items):
            if item.is_sayable and not item.is_value:
                counts = concepts.setdefault(item.word.lower(), [0, 0])
                counts[0] += 1
                counts[1] += index in said
            if item.role == "arg1" and index in said and item.parent not in said:
                light.add(pair.items[item.parent].word.lower())
    initials = [pair.words[0][0] for pair in pairs if not _starts_with_value(pair)]
    capitalise = sum(map(str.isupper, initials)) >= sum(map(str.islower, initials))
    longest = max(len(pair.items) for pair in pairs)
    line = _length_line(pairs)
    extra = _extra_tokens(pairs, *line)
    spellings, names = _spellings(pairs), _names(pairs)
    return Lexicon(concepts, spellings, names, capitalise, longest, line, extra, sorted(light))


def _length_line(pairs: Sequence[Pair]) -> list[float]:
    sizes, lengths = [(1, len(p.items)) for p in pairs], [len(p.template) for p in pairs]
    return np.linalg.lstsq(sizes, lengths)[0].round(3).tolist()


def _extra_tokens(pairs: Sequence[Pair], intercept: float, slope: float) -> dict[str, int]:
    surpluses: dict[str, Counter[int]] = defaultdict(Counter)
    for pair in pairs:
        surplus = round(len(pair.template) - intercept - slope * len(pair.items))
        for concept in {_plain(item) for item in pair.items} - {""}:
            surpluses[concept][surplus] += pair.count
    return {
        concept: min(rows)
        for concept, rows in sorted(surpluses.items())
        if min(rows) > 0 and rows.total() >= _SET_PHRASE_ROWS
    }


def _starts_with_value(pair: Pair) -> bool:
    first = pair.template[0]
    return isinstance(first, Copy) and pair.items[first.item].is_value


def _is_initial(words: Sequence[str], position: int) -> bool:
    return position == 0 or words[position - 1] in SENTENCE_ENDS | set('":“(-')


def _free_words(pair: Pair) -> Iterator[str]:
    """Words that say no item, and whose case is their own rather than a sentence's first."""
    aligned = {position for span in pair.spans for position in range(span.start, span.end)}
    for position, word in enumerate(pair.words):
        if position not in aligned and not _is_initial(pair.words, position):
            yield word


def _spellings(pairs: Sequence[Pair]) -> dict[str, str]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        written = list(_free_words(pair))
        for span in pair.spans:
            if not pair.items[span.copy.item].is_value and not _is_initial(pair.words, span.start):
                written.append(" ".join(pair.words[span.start : span.end]))
                word = pair.items[span.copy.item].word.replace("-", " ")
                if pair.record and letters(word) == letters(written[-1]):
                    seen[word][written[-1]] += 1  # "Fast food" as "fast food"
        for text in written:
            seen[text.lower().replace("-", " ")][text] += 1
    usual = {key: counts.most_common(1)[0][0] for key, counts in seen.items()}
    return {key: text for key, text in usual.items() if text != key}


def _names(pairs: Sequence[Pair]) -> list[str]:
    """The graphs' names, and stray capitalised words, less those that are mostly plain words."""
    as_name: Counter[str] = Counter()
    capitalised = defaultdict(set)
    for pair in pairs:
        as_name.update(item.word for item in pair.items if item.kind == NAME)
        for word in _free_words(pair):
            if word[0].isupper() and word.partition("'")[0] != "I":
                capitalised[word.lower()].add(pair.items)
    counts = Counter({w: len(g) for w, g in capitalised.items() if len(g) < _HOUSE_WORD_GRAPHS})
    for name, count in as_name.items():
        counts[" ".join(tokenise(name)).lower()] += count
    candidates = Lexicon(
        names=[n for n in counts if n.count(" ") < _MAX_NAME_WORDS and n not in FUNCTION_WORDS]
    )
    as_words: Counter[str] = Counter()
    for pair in pairs:
        words = [t if isinstance(t, str) else _plain(pair.items[t.item]) for t in pair.template]
        as_words.update(candidates.names_in(words))
    names = {name for name in candidates.names if as_words[name] <= counts[name] + 1}
    return sorted(name for name in names | _name_parts(as_name, pairs) if len(name) > 1)


def _name_parts(names: Iterable[str], pairs: Sequence[Pair]) -> set[str]:
    """A word of a name that no dictionary or graph has can only be that name again."""
    concepts = {word for pair in pairs for item in pair.items for word in _plain(item).split()}
    parts = {word for name in names for word in name.lower().split()} - concepts - FUNCTION_WORDS
    return {word for word in parts if len(word) > 3 and not word_classes(word)}


def _plain(item: Item) -> str:
    return "" if item.is_value else item.word.lower()
