"""Training rows as sentences of words and slots, with what is amiss in each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, pairwise, product

from amrnlg.lexicon.function_words import FREE
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import NUMBER_WORDS, word_list
from amrnlg.phrasebook.alignment import Aligner, Word, literal_words
from amrnlg.phrasebook.evidence import SURE, Evidence, rows_by, surprise
from amrnlg.phrasebook.facts import ACT, ONE, STATES, ZERO, Condition, Facts
from amrnlg.records.types import CHOICE, TEXT
from amrnlg.text.tokens import SENTENCE_ENDS

_STOP = Word(".", ".", "")
_CALENDAR = {*word_list("closed.weekdays"), *map(str.lower, word_list("closed.months"))}
_NUMBERS = {*NUMBER_WORDS, *_CALENDAR} - {"one", "may", "march"}
_ABBREVIATIONS = word_list("phrasebook.abbreviations")
_COPIED_SHARE, _DIGIT = 0.9, re.compile(r"\d")


@dataclass(eq=False)
class Row:
    """`worded`: its fields that only words can say. `missing`: those whose value it lacks.

    `strays`: the names and numbers that it has and its record lacks. `conflict`: how it disagrees
    with the other rows.
    """

    number: int
    facts: Facts
    text: str
    sentences: list[list[Word]]
    worded: set[str] = field(default_factory=set)
    missing: set[str] = field(default_factory=set)
    strays: set[str] = field(default_factory=set)
    conflict: str = ""

    def words(self) -> Iterator[Word]:
        return (word for sentence in self.sentences for word in sentence)

    def copied(self) -> set[str]:
        """The fields whose values it has."""
        subjects = {key for word in self.words() for key in (word.subject, *word.twins)}
        return subjects & self.facts.fields.keys()


def read_rows(texts: Sequence[str], evidence: Evidence, has_capitals: bool) -> list[Row]:
    aligner = Aligner(list(zip(evidence.facts, texts)), evidence.derived)
    has_stops = 2 * sum(text.rstrip("\"'”)")[-1:] in SENTENCE_ENDS for text in texts) > len(texts)
    rows = []
    for number, (facts, text) in enumerate(zip(evidence.facts, texts)):
        words = _without_word_values(aligner.words(number), facts, evidence)
        rows.append(Row(number, facts, text, _split(words, has_capitals)))
    is_greeted = sum(map(_has_opener, rows)) > 0.7 * len(rows)
    for row in rows:
        count = 1 + (_has_opener(row) and not is_greeted)
        if row.facts.has_groups:  # in a later sentence, "it" would lose its owner
            count = len(row.sentences)
        row.sentences[:count] = [[word for each in row.sentences[:count] for word in each]]
        row.sentences = [_ended(each, has_stops) for each in row.sentences]
    _drop_chance_twins(rows)
    _find_unsaid(rows, evidence)
    _find_strays(rows, evidence, has_capitals)
    _find_swaps(rows)
    _find_wrong_comparisons(rows, evidence)
    return rows


def _has_opener(row: Row) -> bool:
    """Such as "Good news!". It stays with the next sentence, unless most rows have one."""
    first = row.sentences[0]
    is_short = len(first) <= (6 if first[-1].key == "!" else 3)
    return len(row.sentences) > 1 and is_short and sum(bool(w.subject) for w in first) < 2


def _without_word_values(words: list[Word], facts: Facts, evidence: Evidence) -> list[Word]:
    """A word among amounts, such as "free", cannot stand where they do."""
    result: list[Word] = []
    for word in words:
        given = facts.fields.get(word.subject)
        if given and given.kind == CHOICE and evidence.kinds[word.subject] not in (CHOICE, TEXT):
            result += literal_words(word.space + given.values[0])
        else:
            result.append(word)
    return result


def _split(words: list[Word], has_capitals: bool) -> list[list[Word]]:
    sentences: list[list[Word]] = [[]]
    for word in words:
        *_, before, last = ("", "", *(each.key for each in sentences[-1][-2:]))
        is_end = last in SENTENCE_ENDS and (last != "." or before not in _ABBREVIATIONS)
        is_small = has_capitals and isinstance(word.part, str) and word.part[0].islower()
        if is_end and word.space and word.key not in SENTENCE_ENDS and not is_small:
            sentences.append([])
        sentences[-1].append(word if sentences[-1] else word._replace(space=" "))
    return sentences


def _ended(words: list[Word], has_stops: bool) -> list[Word]:
    while len(words) > 1 and words[-1].key == ".":
        words = words[:-1]
    is_open = words[-1].key not in SENTENCE_ENDS and words[-1].key not in '"”…...'
    return words + [_STOP] * (has_stops and is_open)


def _drop_chance_twins(rows: Sequence[Row]) -> None:
    """ "1 failure" does not also say one warning, if other rows have words for one warning."""
    uncopied = ((k, row.facts[k]) for row in rows for k in row.facts.fields.keys() - row.copied())
    worded = {(key, name) for key, name in uncopied if name in (ZERO, ONE)}
    for row in rows:
        slots = {word.subject for word in row.words()}
        for words in row.sentences:
            for place, word in enumerate(words):
                if word.twins:
                    kept = [t for t in word.twins if t in slots or (t, row.facts[t]) not in worded]
                    words[place] = word._replace(twins=tuple(kept))


def _find_unsaid(rows: Sequence[Row], evidence: Evidence) -> None:
    given = Counter((key, row.facts[key]) for row in rows for key in row.facts.fields)
    copied = Counter((key, row.facts[key]) for row in rows for key in row.copied())

    @cache
    def is_worded(key: str, name: str, is_choice: bool) -> bool:
        names = [other for own, other in given if own == key and other not in STATES.values()]
        copies, count = (sum(found[key, other] for other in names) for found in (copied, given))
        if name in (ZERO, ONE):
            return 4 * copies > count - given[key, name]
        # "Cheap" is no way to say "under £20", where rows do copy such values.
        is_exact = _DIGIT.search(name) and any(copied[key, n] and _DIGIT.search(n) for n in names)
        is_varied = copies < _COPIED_SHARE * count or not copied[key, name]
        return is_choice and is_varied and not is_exact and key not in evidence.names

    for row in rows:
        for key in row.facts.fields.keys() - row.copied():
            found = row.facts.fields[key]
            is_choice = key in evidence.choices or found.kind == CHOICE
            is_said = found.state or key == ACT or is_worded(key, row.facts[key], is_choice)
            (row.worded if is_said else row.missing).add(key)


def _find_strays(rows: Sequence[Row], evidence: Evidence, has_capitals: bool) -> None:
    """A name or number is the sheet's own, as in "Call 0800 123", if other rows have it too."""
    known = _known_values(rows)
    small = {word.key for row in rows for word in row.words() if word.key == word.part}
    common = small if has_capitals else None
    found = [(row, *each) for row in rows for each in _suspects(row, known, common)]
    holders = rows_by((key, row.number) for row, key, _, _ in found)
    rivals = Counter((before, kind) for _, before, kind in {each[1:] for each in found})

    @cache
    def is_constant(key: str, before: str, kind: str) -> bool:
        count = holders[key].bit_count()
        if kind == "value":
            return count > 2 and bool(word_classes(key)) and not any(v[1:] for v in known[key])
        if count < 2 or count > len(rows) / 5 or rivals[before, kind] < 2 + (kind == "name"):
            return count > 1
        # As with "24 hours" for one choice and "48 hours" for another.
        causes = [reason.condition for reason in evidence.reasons(holders[key], evidence.all)]
        return any(cause.subject in evidence.choices and cause.classes for cause in causes[:1])

    for row, key, before, kind in found:
        row.strays.update([key] * (not is_constant(key, before, kind)))


def _suspects(
    row: Row, known: dict[str, list[list[str]]], small: set[str] | None
) -> Iterator[tuple[str, str, str]]:
    """Each word that is a value, a number or a name, with the word before it and which it is."""
    own = " ".join(row.facts[key] for key in row.worded)
    keys = [".", *(word.key for word in row.words())]
    for place, (key, text, *_) in enumerate(row.words()):
        if not isinstance(text, str) or key in own:
            continue
        is_name = small is not None and text[0].isupper() and key not in small
        if any(keys[place + 1 :][: len(value)] == value for value in known.get(key, ())):
            yield key, keys[place], "value"
        elif _DIGIT.search(key) or key in _NUMBERS:
            yield key, keys[place], "number"
        elif is_name and keys[place] not in '.!?:"“' and key.partition("'")[0] != "i":
            yield key, keys[place], "name"


def _known_values(rows: Sequence[Row]) -> dict[str, list[list[str]]]:
    """The texts that rows copy, by their first words."""
    values = {v for row in rows for w in row.words() for v in row.facts.values(w.subject)}
    paraphrased = {v for row in rows for key in row.worded for v in row.facts.values(key)}
    known = defaultdict(list)
    for value in sorted(values - paraphrased):
        keys = [word.key for word in literal_words(value)]
        if len(value) > 2 and value[0].isalpha() and (keys[1:] or keys[0] not in FREE):
            known[keys[0]].append(keys)
    return known


def _pairs(row: Row) -> Iterator[tuple[Word, Word]]:
    return (pair for sentence in row.sentences for pair in pairwise(sentence))


def _find_swaps(rows: Sequence[Row]) -> None:
    """Two values, each after the word that otherwise leads up to the other."""
    leads = [
        [(a.key, b.subject) for a, b in _pairs(row) if b.subject and not b.twins and a.key != "."]
        for row in rows
    ]
    counts = Counter(lead for row in leads for lead in set(row))
    for row, found in zip(rows, leads):
        for (first, a), (second, b) in combinations(found, 2):
            swapped = min(counts[first, b], counts[second, a])
            if 3 * max(counts[first, a], counts[second, b]) <= swapped:
                row.conflict = f"has '{a}' and '{b}' where other rows have each other"


def _find_wrong_comparisons(rows: Sequence[Row], evidence: Evidence) -> None:
    """ "{home} beat" in a row whose home side lost. A word after a number only counts it."""
    having = rows_by((word.subject, row.number) for row in rows for word in row.words())
    holders = rows_by(
        ((f"{a.key} {b.key}", b.subject or a.subject), row.number)
        for row in rows
        for a, b in _pairs(row)
        if (a.subject or b.subject) and row.facts.number(a.subject) is None
    )
    common = [(*pair, found) for pair, found in holders.items() if found.bit_count() > 5]
    for subject, (words, slot, found) in product(evidence.differences, common):
        context = evidence.rows(Condition(subject)) & having[slot]
        for name, meeting in evidence.classes[subject].items():
            odd = found & context & ~meeting
            is_rare = 0 < odd.bit_count() <= 1 + found.bit_count() / 15
            if is_rare and surprise(found, meeting, context) > SURE + 3:
                usual = Condition(subject, frozenset([name]))
                for row in (row for row in rows if odd >> row.number & 1):
                    row.conflict = f"has '{words}', which other rows have only where {usual}"
