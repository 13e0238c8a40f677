"""Cutting a row's sentences into cores, and the phrases that each belong to one field.

A phrase is cut out only where rows that lack the field join the words on its two sides.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from itertools import product
from operator import or_

from amrnlg.lexicon.function_words import ARTICLES, AUXILIARIES, FREE
from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import PREPOSITIONS, is_negation, word_list
from amrnlg.phrasebook.alignment import Keys, Word, ngrams
from amrnlg.phrasebook.evidence import Evidence, bits, rows_by, surprise
from amrnlg.phrasebook.facts import ACT, EMPTY, STATES, Condition
from amrnlg.phrasebook.rows import Row
from amrnlg.records.record import DONTCARE, UNKNOWN
from amrnlg.text.tokens import SENTENCE_ENDS

START, END = "^", "."
LINKERS = word_list("phrasebook.linkers")
_VAGUE = (FREE | PREPOSITIONS) - word_list("phrasebook.sides")
_JOINERS = word_list("closed.conjunctions")
_ROWS_A_SLIP = 800
_DANGLING = AUXILIARIES | PREPOSITIONS | ARTICLES | {"and", "not", "if"}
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
    marks: list[str] = field(default_factory=list)
    site: int = 0
    is_phrase: bool = False
    is_required: bool = False
    is_sound: bool = True

    @property
    def keys(self) -> Keys:
        return tuple(word.key for word in self.words)

    @property
    def fields(self) -> frozenset[str]:
        copied = (word.subject for word in self.words if word.subject in self.row.facts.fields)
        return frozenset(self.says).union(copied)


class Owners:
    """The subject that a word goes with: "tried" with `attempts`, "Sorry" with `kind`."""

    def __init__(self, rows: Sequence[Row], evidence: Evidence) -> None:
        self._evidence, self._facts = evidence, list(_sayable(rows, evidence))
        self._rows = rows_by(
            (word.key, row.number)
            for row in rows
            for word in row.words()
            if (word.key[0].isalnum() and word.key not in _VAGUE) or word.key in "%°"
        )
        self.ranked = cache(self.ranked)  # type: ignore[method-assign]

    def ranked(self, word: str) -> list[tuple[float, str, str]]:
        """The weight, subject and class of all that it may say. With no class, any will do."""
        rows, found = self._rows.get(word, 0), []
        for key, name, meeting in self._facts if rows else ():
            if (rows & meeting).bit_count() >= _PRECISION * rows.bit_count():
                weight = surprise(rows, meeting, self._evidence.all) * (rows.bit_count() > 1)
                is_named = _is_in_name(word, name.strip('"') if name[:1] == '"' else key)
                is_named = is_named and bool(name or weight > 1.5)
                found.append((weight + _NAMING * is_named - _NAMING * ("-" in key), key, name))
        return sorted((each for each in found if each[0] >= _OWNING), reverse=True)

    def owner(self, row: Row, word: Word) -> tuple[str, float]:
        ranked = self.ranked(word.key)
        held = (e for e in ranked if row.facts[e[1]] != EMPTY and e[2] in ("", row.facts[e[1]]))
        return next(((key, weight) for weight, key, _ in held), ("", 0))

    def is_alien(self, row: Row, word: Word) -> bool:
        """Whether nearly all the many rows with this word have something that this row lacks."""
        ranked = self.ranked(word.key)
        return bool(ranked) and ranked[0][0] > 4 * _OWNING and not self.owner(row, word)[0]


def _sayable(rows: Sequence[Row], evidence: Evidence) -> Iterator[tuple[str, str, int]]:
    """Each subject and class that a word may go with, and its rows."""
    facts = {(key, row.facts[key]) for row in rows for key in row.worded}
    for subject in evidence.choices.union(evidence.differences) - evidence.names:
        facts.update((subject, name) for name in evidence.classes[subject] if name != EMPTY)
    yield from ((key, name, evidence.classes[key][name]) for key, name in facts)
    for state in (STATES[DONTCARE], STATES[UNKNOWN]):  # "care" goes with any such field
        keys = [key for key, name in facts if name == state]
        rows_with = reduce(or_, (evidence.classes[key][state] for key in keys), 0)
        yield from ((key, state, rows_with) for key in keys)
    yield from ((key, "", given) for key, given in evidence.given.items())


def _is_in_name(word: str, name: str) -> bool:
    parts = name.replace("_", " ").split()
    return word in parts or (len(word) > 3 and word[:4] in (part[:4] for part in parts))


class Cutter:
    def __init__(self, rows: Sequence[Row], evidence: Evidence) -> None:
        self.owners, self._evidence = Owners(rows, evidence), evidence
        self._holders: dict[Keys, list[int]] = defaultdict(list)
        for row in rows:
            for keys in map(padded, row.sentences * (not row.conflict)):
                for gram in ngrams(keys, 3):
                    self._holders[gram].append(row.number)
        self._rows = cache(lambda gram: bits(self._holders[gram]))
        self._is_free = cache(self._is_free)  # type: ignore[method-assign]
        self._span = cache(self._span)  # type: ignore[method-assign]

    def _is_free(self, gram: Keys, fact: Condition) -> bool:
        """Whether rows without `fact` have these words too, and not just by a slip or two."""
        holders = self._holders.get(gram, ())
        if len(holders) * _ROWS_A_SLIP <= len(self._evidence.facts):
            return False
        lacking = (self._rows(gram) & ~self._evidence.rows(fact)).bit_count()
        return lacking > max(len(holders) / 50, len(self._evidence.facts) / _ROWS_A_SLIP)

    def cut(self, rows: Sequence[Row]) -> list[list[Piece]]:
        """For each row, the cores of its sentences."""
        cores = [list(self._marked(row)) for row in rows]
        flat = [core for row in cores for core in row]
        for core in flat:
            for key in dict.fromkeys(reversed(core.marks)):
                self._cut_optional(core, key)
        found = [list(self._alternatives(core)) for core in flat]
        classes = defaultdict(set)
        for core, own in zip(flat, found):
            for frame, _ in own:
                classes[frame].add(core.row.facts[frame[0]])
        for core, own in zip(flat, found):
            own.sort(key=lambda each: (len(classes[each[0]]), each[1][0] - each[1][1]))
            best = {frame[0]: span for frame, span in own if len(classes[frame]) > 1}
            limit = len(core.words)
            for key, (start, end) in sorted(best.items(), key=lambda item: item[1], reverse=True):
                if end <= limit and not any(start < phrase.site < end for phrase in core.phrases):
                    _remove(core, start, end, {key}).is_required, limit = True, start
        return cores

    def _marked(self, row: Row) -> Iterator[Piece]:
        """Its sentences, each word with the field that it holds in place."""
        owners = {word.key: self.owners.owner(row, word) for word in row.words()}
        best, given = dict(sorted(owners.values())), self._evidence.given
        for sentence in row.sentences:
            optional = {w.subject for w in sentence if given.get(w.subject) != self._evidence.all}
            marks = []
            for word in sentence:
                key, weight = owners[word.key]
                is_held = key in row.worded or (key in optional and weight > 2 * _OWNING)
                # A word far weaker than the field's best may go with it by chance.
                is_held = is_held and (4 * weight > best[key] or is_negation(word.key))
                marks.append(word.subject or ("?" if word.key in row.strays else key * is_held))
            yield Piece(row, list(sentence), marks=marks)

    def _cut_optional(self, core: Piece, key: str) -> None:
        row, given = core.row, self._evidence.given
        is_worded, is_always = key in row.worded, given.get(key) == self._evidence.all
        if key not in given or key == ACT or (is_always and not is_worded):
            return
        # Fields that always come together, as "from X to Y" may, go together.
        together = {m for m in core.marks if given.get(m) == given[key] and not is_always}
        starts, ends = _edges(core, together - row.worded | {key})
        fact = Condition(key, frozenset([row.facts[key]] * is_worded))
        if starts and (span := self._span(padded(core.words), fact, starts, ends)):
            _remove(core, span[0] - 1, span[1] - 1, {key} & row.worded).is_required = is_always

    def _span(
        self, keys: Keys, fact: Condition, starts: tuple[int, ...], ends: tuple[int, ...]
    ) -> tuple[int, int] | None:
        """The cut that leaves fewest words, and pairs of words, that only rows with `fact` have."""
        is_free = partial(self._is_free, fact=fact)
        bound = [2 - is_free(keys[i : i + 1]) - is_free(keys[i : i + 2]) for i in range(len(keys))]
        found = []
        for start, end in product(starts, ends):
            cut, left, right = keys[start:end], keys[max(start - 2, 0) : start], keys[end : end + 2]
            seams = [seam for seam in ((*left, right[0]), (left[-1], *right)) if len(seam) == 3]
            shown, is_joined = sum(map(is_free, seams)), is_free((left[-1], right[0]))
            is_led = cut[0] in LINKERS and bool(shown or is_break(right[0]))
            is_linked = is_opener(cut) if start == 1 else is_led
            needed = min(len(seams), len(cut), bool(fact.classes) if is_linked else 2)
            is_adjunct = left[-1][0] == cut[-1][0] == "{" and cut[0] in PREPOSITIONS
            is_shown = (is_joined and shown >= needed) or (is_adjunct and right == (END,))
            if is_shown and _is_whole(cut, left, right[0]):
                gain = sum(bound[start:end]) + (not is_free(keys[start - 1 : start + 1]))
                cost = _WORD_COST * len(cut) - gain - shown - is_joined - is_linked
                found.append((cost, start, end))
        return min(found)[1:] if found else None

    def _alternatives(self, core: Piece) -> Iterator[tuple[Keys, tuple[int, int]]]:
        """Where a sentence turns on two things: each span that may say one, with its frame."""
        marks, evidence = core.marks, self._evidence
        chosen = set(marks) & core.row.worded - {ACT}
        if not chosen:
            return
        owners = (self.owners.owner(core.row, word) for word in core.words)
        others = {key for key, weight in owners if weight > 2 * _OWNING} - core.row.worded
        is_varied = any(key in evidence.choices or "-" in key for key in others)
        ranked = sorted(
            chosen, key=lambda k: (evidence.given[k].bit_count(), len(evidence.classes[k]), k)
        )
        names = [START, *(mark or word.key for mark, word in zip(marks, core.words)), END]
        breaks = break_points(core.words)
        for key in ranked if is_varied else ranked[:-1]:
            places = [place for place, mark in enumerate(marks) if mark == key]
            first, last = places[0], places[-1]
            for start, end in product(range(first - 3, first + 1), range(last + 1, last + 5)):
                if {start, end} <= breaks and set(marks[start:end]) <= {"", key}:
                    yield (key, names[start], names[end + 1]), (start, end)


def _edges(core: Piece, own: set[str]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Where, in the padded words, a phrase that has just these fields' words may start and end."""
    places = [place for place, mark in enumerate(core.marks) if mark in own]
    walls = [(at, at + 1) for at, mark in enumerate(core.marks) if mark and mark not in own]
    if not walls or not places:
        return (), ()
    walls += [(phrase.site, phrase.site) for phrase in core.phrases]
    first, last, breaks = places[0], places[-1], sorted(break_points(core.words))
    low = max(first - _REACH, 0, *(end for _, end in walls if end <= last))
    high = min([last + _REACH, *(start for start, _ in walls if start > first)])
    starts = tuple(place + 1 for place in breaks if low <= place <= first)
    return starts, tuple(place + 1 for place in breaks if last < place <= high)


def padded(words: Sequence[Word]) -> Keys:
    keys = [word.key for word in words]
    return (START, *keys[: -1 if keys and keys[-1] in SENTENCE_ENDS else None], END)


def break_points(words: Sequence[Word]) -> set[int]:
    """Where a phrase may start or end: not inside "2-1" or "4°C", nor after the last stop."""
    last = len(padded(words)) - 2
    return {last, *(at for at, word in enumerate(words[:last]) if word.space or word.key in ",;:")}


def is_break(key: str) -> bool:
    return key in LINKERS or key == END


def is_opener(keys: Keys) -> bool:
    """Such as "At {venue}," or "Urgent!"."""
    return keys[-1] in ",:-–—.!"


def _is_whole(cut: Keys, left: Keys, after: str) -> bool:
    """Not half a bracket, a bare "not", or the sentence's own verb."""
    if cut.count("(") != cut.count(")") or cut.count('"') % 2 or cut.count("“") != cut.count("”"):
        return False
    is_predicate = left[-1] in AUXILIARIES and cut[0] not in PREPOSITIONS
    if is_predicate or is_negation(left[-1]) or (left[-1] in _DANGLING and is_break(after)):
        return False
    if cut[-1] in _JOINERS and left[-1] != START:  # "a red one and" would leave its verb behind
        return False
    if cut[-1] in PREPOSITIONS and left[-1] == START:  # "Expect a delay to" would leave no verb
        return False
    is_clause = not LINKERS.isdisjoint(set(cut) - PREPOSITIONS) or cut[-1] in SENTENCE_ENDS
    is_verb = len(cut) > 1 and cut[0][-1] == "s" and lemmas(cut[0], "VERB")
    has_verb = is_verb or not AUXILIARIES.isdisjoint(cut)
    return not all(map(is_negation, cut)) and (is_clause or not has_verb)


def _remove(core: Piece, start: int, end: int, says: set[str]) -> Piece:
    phrase = Piece(core.row, core.words[start:end], says, site=start, is_phrase=True)
    before = [other for other in core.phrases if other.site <= start]
    after = [other for other in core.phrases if other.site > start]
    for other in after:
        other.site -= end - start
    core.phrases = [*before, phrase, *after]
    del core.words[start:end], core.marks[start:end]
    return phrase
