"""Cutting a row's sentences into cores, and the phrases that each belong to one field.

A phrase is cut out only where rows that lack the field join the words on its two sides.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import PREPOSITIONS, is_negation, word_list
from amrnlg.phrasebook.alignment import Word
from amrnlg.phrasebook.evidence import Evidence, bits, surprise
from amrnlg.phrasebook.facts import ACT
from amrnlg.phrasebook.rows import Row
from amrnlg.text.tokens import SENTENCE_ENDS

START, END = "^", "."
LINKERS, _AUXILIARIES = word_list("phrasebook.linkers"), word_list("closed.auxiliaries")
_FREE = word_list("closed.free")
_REACH, _PRECISION, _OWNING, _NAMING, _WORD_COST = 7, 0.75, 3.5, 4.0, 0.3


@dataclass(eq=False)
class Piece:
    """A core, or a phrase that was cut from one at `site`, the number of its words before it.

    `is_required`: the phrase is one of several, of which the core must have one.
    """

    row: Row
    words: list[Word]
    says: set[str] = field(default_factory=set)
    phrases: list["Piece"] = field(default_factory=list)
    site: int = 0
    is_required: bool = False
    is_sound: bool = True

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(word.key for word in self.words)

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(self.says).union(
            w.subject for w in self.words if w.subject in self.row.facts.fields
        )


class Owners:
    """Which field a word goes with, as "attempts" does with `attempts`, and "Sorry" with `kind`."""

    def __init__(self, rows: Sequence[Row], evidence: Evidence) -> None:
        holders = defaultdict(list)
        for row in rows:
            for word in row.words():
                holders[word.key].append(row.number)
        self._rows = {key: bits(found) for key, found in holders.items() if key[0].isalnum()}
        self._evidence = evidence
        worded = {(key, row.facts[key]) for row in rows for key in row.worded}
        self._facts = [(key, name, evidence.classes[key][name]) for key, name in sorted(worded)]
        self._facts += [(key, "", given) for key, given in evidence.given.items()]
        self.ranked = cache(self.ranked)  # type: ignore[method-assign]

    def ranked(self, word: str) -> list[tuple[float, str, str]]:
        """The weight, field and class of all that it may say. With no class, any will do."""
        rows, found = self._rows.get(word, 0), []
        for key, name, meeting in self._facts if rows else ():
            is_named = word not in _FREE and _is_in_name(
                word, name.strip('"') if name[:1] == '"' else key
            )
            if (rows & meeting).bit_count() >= _PRECISION * rows.bit_count():
                weight = surprise(rows, meeting, self._evidence.all) * (rows.bit_count() > 1)
                found.append((weight + _NAMING * is_named, key, name))
        return sorted((each for each in found if each[0] >= _OWNING), reverse=True)

    def owner(self, row: Row, word: Word) -> tuple[str, float]:
        for weight, key, name in self.ranked(word.key):
            if key in row.facts.fields and (
                not name or (key in row.worded and row.facts[key] == name)
            ):
                return key, weight
        return "", 0

    def is_alien(self, row: Row, word: Word) -> bool:
        """Whether nearly all the many rows with this word have something that this row lacks."""
        ranked = self.ranked(word.key)
        holds = (
            key in row.facts.fields and name in ("", row.facts[key]) for _, key, name in ranked
        )
        return bool(ranked) and ranked[0][0] > 4 * _OWNING and not any(holds)


def _is_in_name(word: str, name: str) -> bool:
    parts = name.replace("_", " ").split()
    return any(
        word == part or (len(word) > 3 < len(part) and word[:4] == part[:4]) for part in parts
    )


class Cutter:
    def __init__(self, rows: Sequence[Row], evidence: Evidence) -> None:
        self.owners, self._evidence = Owners(rows, evidence), evidence
        self._bits: dict[object, int] = defaultdict(lambda: 1 << len(self._bits))
        self._always: dict[tuple[str, ...], int] = {}  # by n-gram, what all its rows have
        for row in rows:
            has = sum(self._bits[key] for key in row.facts.fields)
            has += sum(self._bits[key, row.facts[key]] for key in row.worded)
            for sentence in row.sentences * (not row.conflict):
                keys = padded(sentence)
                for gram in (keys[i : i + n] for n in (1, 2, 3) for i in range(len(keys) - n + 1)):
                    self._always[gram] = self._always.get(gram, -1) & has
        self._span = cache(self._span)  # type: ignore[method-assign]

    def cut(self, rows: Sequence[Row]) -> list[list[Piece]]:
        """For each row, the cores of its sentences."""
        cores = [[self._cut_optional(row, sentence) for sentence in row.sentences] for row in rows]
        frames = defaultdict(set)
        choices = [(core, list(self._alternatives(core))) for row in cores for core in row]
        for core, found in choices:
            for key, frame, _ in found:
                frames[key, frame].add(core.row.facts[key])
        for core, found in choices:
            best = {}
            for key, frame, span in sorted(
                found, key=lambda f: (len(frames[f[:2]]), f[2][0] - f[2][1])
            ):
                best |= {key: span} if len(frames[key, frame]) > 1 else {}
            limit = len(core.words)
            for key, (start, end) in sorted(best.items(), key=lambda item: item[1], reverse=True):
                if end <= limit and not any(start < phrase.site < end for phrase in core.phrases):
                    _remove(core, start, end, {key}).is_required, limit = True, start
        return cores

    def _marks(self, core: Piece) -> list[str]:
        """For each word, the field that it holds in place."""
        row = core.row
        owners = (self.owners.owner(row, word)[0] for word in core.words)
        return [
            word.subject or ("?" if word.key in row.strays else owner * (owner in row.worded))
            for word, owner in zip(core.words, owners)
        ]

    def _cut_optional(self, row: Row, sentence: list[Word]) -> Piece:
        core = Piece(row, list(sentence))
        marks = self._marks(core)
        for key in dict.fromkeys(mark for mark in reversed(marks) if mark in row.facts.fields):
            marks = self._marks(core)
            given = self._evidence.given[key]
            fact = self._bits[key, row.facts[key]] if key in row.worded else self._bits[key]
            if (
                key == ACT
                or key not in marks
                or (key not in row.worded and given == self._evidence.all)
            ):
                continue
            # Fields that always come together, as "from X to Y" may, go together.
            own = {
                m
                for m in marks
                if given != self._evidence.all and self._evidence.given.get(m) == given
            }
            own = own - row.worded | {key}
            places = [place for place, mark in enumerate(marks) if mark in own]
            walls = {place for place, mark in enumerate(marks) if mark and mark not in own}
            sites = {phrase.site for phrase in core.phrases}
            low = max(
                [w + 1 for w in walls if w < places[-1]] + [s for s in sites if s <= places[-1]],
                default=0,
            )
            high = min(
                [w for w in walls if w > places[0]] + [s for s in sites if s > places[0]],
                default=len(marks),
            )
            if walls and low <= places[0] and places[-1] < high:
                keys = padded(core.words)
                bounds = (low + 1, places[0] + 1, places[-1] + 2, min(high + 1, len(keys) - 1))
                if span := self._span(keys, fact, bounds, key in row.worded):
                    _remove(core, span[0] - 1, span[1] - 1, {key} & row.worded)
        return core

    def _span(
        self, keys: tuple[str, ...], fact: int, bounds: tuple[int, int, int, int], is_worded: bool
    ) -> tuple[int, int] | None:
        """The cut that leaves fewest words and pairs of words that only rows with `fact` have."""
        low, first, last, high = bounds

        def is_free(gram: tuple[str, ...]) -> bool:
            return not self._always.get(gram, -1) & fact

        bound = [
            (not is_free(keys[i : i + 1])) + (not is_free(keys[i : i + 2]))
            for i in range(len(keys))
        ]
        found = []
        for start in range(max(low, first - _REACH), first + 1):
            for end in range(last, min(high, last + _REACH) + 1):
                cut, left, right = (
                    keys[start:end],
                    keys[max(start - 2, 0) : start],
                    keys[end : end + 2],
                )
                seams = [(*left, right[0])] * (len(left) > 1) + [(left[-1], *right)] * (
                    len(right) > 1
                )
                shown = sum(map(is_free, seams))
                is_linked = cut[0] in LINKERS and (
                    right[0] in LINKERS or not right[0][0].isalnum() or shown
                )
                is_linked = is_linked or (
                    left[-1] == START and not cut[-1][-1].isalnum() and cut[-1][0] != "{"
                )
                is_joined = is_free((left[-1], right[0]))
                is_adjunct = (
                    left[-1][0] == "{"
                    and cut[0] in PREPOSITIONS
                    and end == last
                    and right[0] == END
                )
                is_shown = is_joined and (
                    shown == len(seams) or (is_linked and (shown or not is_worded))
                )
                is_shown = is_shown or (is_joined and shown and len(cut) == 1)
                if (is_shown or (is_adjunct and not is_worded)) and _is_whole(
                    cut, left[-1], first - start
                ):
                    gain = sum(bound[start:end]) + (not is_free(keys[start - 1 : start + 1]))
                    found.append(
                        (_WORD_COST * len(cut) - gain - shown - is_joined - is_linked, start, end)
                    )
        return min(found)[1:] if found else None

    def _alternatives(self, core: Piece) -> Iterator[tuple[str, tuple[str, str], tuple[int, int]]]:
        """Where a sentence words two choices, the spans in which the lesser may be said."""
        marks = self._marks(core)
        counts = Counter(
            mark for mark in marks if mark in core.row.worded or mark in self._evidence.choices
        )
        weights = {
            key: (self._evidence.given[key].bit_count(), len(self._evidence.classes[key]), n, key)
            for key, n in counts.items()
            if not self._evidence.is_name(key)
        }
        names = [START, *(mark or word.key for mark, word in zip(marks, core.words)), END]
        for key in sorted(weights, key=weights.__getitem__)[:-1]:
            places = [place for place, mark in enumerate(marks) if mark == key]
            for start in (
                range(max(places[0] - 3, 0), places[0] + 1)
                if key in core.row.worded - {ACT}
                else ()
            ):
                for end in range(
                    places[-1] + 1, min(places[-1] + 4, len(padded(core.words)) - 2) + 1
                ):
                    if set(marks[start:end]) <= {"", key}:
                        yield key, (names[start], names[end + 1]), (start, end)


def padded(words: Sequence[Word]) -> tuple[str, ...]:
    keys = [word.key for word in words]
    return (START, *keys[: -1 if keys and keys[-1] in SENTENCE_ENDS else None], END)


def _is_whole(cut: tuple[str, ...], before: str, anchor: int) -> bool:
    """Not half a bracket, a bare "not", or the sentence's own verb."""
    if cut.count("(") != cut.count(")") or cut.count('"') % 2 or cut.count("“") != cut.count("”"):
        return False
    if before in _AUXILIARIES and (is_negation(cut[0]) or cut[0] not in PREPOSITIONS):
        return False
    is_clause = cut[0] in LINKERS - PREPOSITIONS or not LINKERS.isdisjoint(
        set(cut[1:]) - PREPOSITIONS
    )
    is_clause = is_clause or cut[-1] in SENTENCE_ENDS
    has_verb = not _AUXILIARIES.isdisjoint(cut) or (
        anchor and cut[0][-1] == "s" and lemmas(cut[0], "VERB")
    )
    return not all(map(is_negation, cut)) and (is_clause or not has_verb)


def _remove(core: Piece, start: int, end: int, says: set[str]) -> Piece:
    phrase = Piece(core.row, core.words[start:end], says, site=start)
    before = [other for other in core.phrases if other.site <= start]
    after = [other for other in core.phrases if other.site > start]
    for other in after:
        other.site -= end - start
    core.words[start:], core.phrases = core.words[end:], [*before, phrase, *after]
    return phrase
