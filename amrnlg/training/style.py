"""Learning a corpus's style from the faults that the check finds in its own sentences."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, isqrt

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair, have_full_stops
from amrnlg.checks.checker import all_faults
from amrnlg.checks.constructions import constructions
from amrnlg.checks.fault import ADDED, MISSING, MOOD, ROLE, Fault
from amrnlg.checks.records.learning import learn_record_style
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.style import Style, concepts_of
from amrnlg.checks.terms import terms_of

logger = logging.getLogger(__name__)

_MISREAD_SHARE, _FEWEST_MISREAD = 1 / 5, 10  # SAIL has a third; other corpora, under a twentieth
_COMMON_SHARE = 0.3  # of all pairs; a word goes with such a concept by chance
_QUESTION_SHARE = 0.05  # some corpora do not mark their questions
_SPEAKERS = ("i", "we")  # a system may speak as either
_MOST_PAIRS = 8000
_FEWEST = 2  # pairs that show a habit; one may be a slip
_HABIT_SHARE = 0.2  # of the pairs that have the concept
_WORDING_SHARE = 0.6  # of a stray word's pairs, that lack a word for the concept
_BOUND_SHARE, _FEWEST_TO_BIND = 0.9, 5  # of a stray word's pairs, that have the concept


@dataclass(frozen=True)
class _Row:
    concepts: set[str]
    words: set[str]
    faults: list[Fault]

    def habits(self, kind: str) -> set[str]:
        return {fault._habit for fault in self.faults if fault.kind == kind}


def learn_style(pairs: Sequence[Pair], lexicon: Lexicon) -> Style:
    known = {name for pair in pairs for name in constructions(pair.items)}
    records = learn_record_style([pair for pair in pairs if pair.record], lexicon)
    graphs = [pair for pair in pairs if not pair.record]
    sample, names = graphs[:: ceil(len(graphs) / _MOST_PAIRS) or 1], set(lexicon.names)
    rows = [_read(pair, {}) for pair in sample]
    wordings = _wordings(_weighted(sample, rows), names)
    rows = [
        _read(pair, wordings)
        if any(h.partition("|")[2] in wordings for h in row.habits(MISSING))
        else row
        for pair, row in zip(sample, rows)
    ]
    rows = _weighted(sample, rows)
    concepts = Counter(concept for row in rows for concept in row.concepts)
    habits = _habits(rows, concepts)
    misread = sum(bool(row.habits(ROLE) | row.habits(MOOD)) for row in rows)
    if misuses_roles := misread > max(_FEWEST_MISREAD, _MISREAD_SHARE * len(rows)):
        logger.warning(
            "in %d%% of the rows the roles do not fit the sentence, so the grammar would misread "
            "such graphs; a doubtful sentence of the network's will be kept, with a warning",
            100 * misread / len(rows),
        )
    has_stops = have_full_stops(pairs)
    additions = _additions(rows, concepts, wordings, names)
    # A noun that goes without saying, as "restaurant" does, may be said without its node too.
    for word in additions:
        if f"missing|{word}" in habits and concepts[word] >= _COMMON_SHARE * len(rows):
            additions[word] = []
    return Style(wordings, additions, habits, sorted(known), records, has_stops, misuses_roles)


def _weighted(pairs: Sequence[Pair], rows: Sequence[_Row]) -> list[_Row]:
    """A set phrase is no slip: as in training, a pair weighs the square root of its count."""
    return [row for pair, row in zip(pairs, rows) for _ in range(isqrt(pair.count))]


def _read(pair: Pair, wordings: dict[str, list[str]]) -> _Row:
    sentence = Sentence(terms_of(pair.example.graph), pair.example.sentence, wordings)
    words = {sentence.at(position) for position in range(len(sentence.words))}
    return _Row(concepts_of(sentence.terms), words, list(all_faults(sentence)))


def _wordings(rows: Sequence[_Row], names: set[str]) -> dict[str, list[str]]:
    """A stray word says a concept if it mostly comes when that concept has no word."""
    uses = Counter(word for row in rows for word in row.words)
    together: dict[str, Counter[str]] = defaultdict(Counter)
    concepts = Counter(concept for row in rows for concept in row.concepts)
    for row in rows:
        unsaid = row.concepts & {habit.partition("|")[2] for habit in row.habits(MISSING)}
        for word in filter(str.isalpha, row.habits(ADDED) - names):
            together[word].update(unsaid)
    wordings = defaultdict(list)
    for word, counts in sorted(together.items()):
        fitting = [
            c for c, count in counts.items() if count >= max(_FEWEST, _WORDING_SHARE * uses[word])
        ]
        # "Price" is mostly part of "price range", but says it alone too.
        fitting += [c for c, count in counts.items() if word in c.split() and count >= _FEWEST]
        if word in _SPEAKERS:
            fitting += [speaker for speaker in _SPEAKERS if counts[speaker]]
        if fitting:
            best = max(
                sorted(fitting), key=lambda concept: counts[concept] ** 2 / concepts[concept]
            )
            wordings[best].append(word)
    return dict(wordings)


def _additions(
    rows: Sequence[_Row], concepts: Counter[str], wordings: dict[str, list[str]], names: set[str]
) -> dict[str, list[str]]:
    uses = Counter(word for row in rows for word in row.words)
    strays: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for word in filter(str.isalpha, row.habits(ADDED) - names):
            strays[word] += 1
            together[word].update(row.concepts)
    additions = {}
    for word, count in sorted(strays.items()):
        counts = together[word]
        if 2 * count >= uses[word]:
            usual = [
                c
                for c, n in counts.items()
                if n >= _BOUND_SHARE * count >= _BOUND_SHARE * _FEWEST_TO_BIND
                and concepts[c] < _COMMON_SHARE * len(rows)
            ]
            additions[word] = sorted(usual, key=lambda concept: (concepts[concept], concept))[:1]
        elif fitting := [
            c for c, n in counts.items() if n >= max(_FEWEST, _HABIT_SHARE * concepts[c])
        ]:
            additions[word] = sorted(fitting)  # it is mostly the word of a concept
    for concept, words in wordings.items():
        additions.update({word: [concept] for word in words if word not in additions})
    return additions


def _habits(rows: Sequence[_Row], concepts: Counter[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for row in rows:
        habits = {fault._habit for fault in row.faults if fault.kind != ADDED}
        counts.update(habits | {f"negated|{c}" for c in row.concepts if "negated" in habits})
    return sorted(
        habit
        for habit, count in counts.items()
        if (concept := habit.partition("|")[2])
        and concept in concepts
        and not habit.startswith("unnegated")
        and count >= _FEWEST
        and count / concepts[concept]
        >= (_QUESTION_SHARE if habit.startswith("asked") else _HABIT_SHARE)
    )
