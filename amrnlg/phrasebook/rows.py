"""Training rows as sentences of words and slots, with what is amiss in each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import NUMBER_WORDS, word_list
from amrnlg.phrasebook.alignment import Aligner, Word, literal_words
from amrnlg.phrasebook.evidence import SURE, Evidence, bits, surprise
from amrnlg.phrasebook.facts import ACT, ONE, ZERO, Condition, Facts
from amrnlg.records.types import CHOICE, TEXT
from amrnlg.text.tokens import SENTENCE_ENDS

_STOP = Word(".", ".", "")
_CALENDAR = word_list("closed.weekdays") | {month.lower() for month in word_list("closed.months")}
_CALENDAR -= {"may", "march"}  # a capital gives these away
_OPENER_WORDS, _COPIED_SHARE = 4, 0.9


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


def read_rows(texts: Sequence[str], evidence: Evidence, has_capitals: bool) -> list[Row]:
    aligner = Aligner(list(zip(evidence.facts, texts)), evidence.derived)
    has_stops = 2 * sum(text.rstrip("\"'”)")[-1:] in SENTENCE_ENDS for text in texts) > len(texts)
    rows = []
    for number, (facts, text) in enumerate(zip(evidence.facts, texts)):
        sentences = _split(
            _without_word_values(aligner.words(number), facts, evidence), has_capitals
        )
        is_grouped = any(act.groups for act in facts.record.acts)  # "it" would lose its owner
        sentences = [[word for each in sentences for word in each]] if is_grouped else sentences
        rows.append(Row(number, facts, text, [_ended(each, has_stops) for each in sentences]))
    _find_unsaid(rows, evidence)
    _find_strays(rows, evidence, has_capitals)
    _find_swaps(rows)
    _find_wrong_comparisons(rows, evidence)
    return rows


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
    """A short opener, such as "Good news!", stays with the sentence after it."""
    sentences: list[list[Word]] = [[]]
    for word in words:
        last = sentences[-1]
        is_end = len(last) > 1 and last[-1].key in SENTENCE_ENDS and word.key not in SENTENCE_ENDS
        is_end = is_end and (
            last[-1].key != "." or last[-2].key not in word_list("phrasebook.abbreviations")
        )
        is_start = word.space and not (
            has_capitals and isinstance(word.part, str) and word.part[0].islower()
        )
        is_opener = (
            len(sentences) == 1
            and len(last) <= _OPENER_WORDS
            and sum(bool(w.subject) for w in last) < 2
        )
        if (
            is_end
            and is_start
            and not (is_opener and (last[-1].key == "!" or len(last) < _OPENER_WORDS))
        ):
            sentences.append([])
        sentences[-1].append(word if sentences[-1] else word._replace(space=" "))
    return sentences


def _ended(words: list[Word], has_stops: bool) -> list[Word]:
    while len(words) > 1 and words[-1].key == ".":
        words = words[:-1]
    is_open = words[-1].key not in SENTENCE_ENDS and words[-1].key not in '"”…...'
    return words + [_STOP] * (has_stops and is_open)


def _find_unsaid(rows: Sequence[Row], evidence: Evidence) -> None:
    copied: Counter[object] = Counter()
    given: Counter[object] = Counter()
    said = [{key for word in row.words() for key in (word.subject, *word.twins)} for row in rows]
    for row, keys in zip(rows, said):
        for key, found in row.facts.fields.items():
            given.update([key, (key, row.facts[key])] * bool(found.values))
            copied.update([key, (key, row.facts[key])] * (key in keys))
    for row, keys in zip(rows, said):
        for key in row.facts.fields.keys() - keys:
            found, name = row.facts.fields[key], row.facts[key]
            is_paraphrased = (
                (key in evidence.choices or found.kind == CHOICE)
                and not re.search(r"\d", name if copied[key, name] else "")
                and (copied[key] < _COPIED_SHARE * given[key] or not copied[key, name])
                and key not in evidence.names
            )
            is_small = name in (ZERO, ONE) and 4 * copied[key] > given[key] - given[key, name]
            is_worded = found.state or key == ACT or is_paraphrased or is_small
            (row.worded if is_worded else row.missing).add(key)


def _find_strays(rows: Sequence[Row], evidence: Evidence, has_capitals: bool) -> None:
    """A name or number is the sheet's own, as in "Call 0800 123", if other rows have it too."""
    known = _known_values(rows)
    small = {word.key for row in rows for word in row.words() if word.key == word.part}
    found, holders, rivals = [], defaultdict(list), defaultdict(set)
    for row in rows:
        own = " ".join(row.facts[key] for key in row.worded)
        for sentence in row.sentences:
            keys = ["^", *(word.key for word in sentence)]
            for place, word in enumerate(sentence):
                text = word.part if isinstance(word.part, str) and word.key not in own else ""
                is_name = has_capitals and text[:1].isupper() and keys[place][-1] not in '^.!?:"“'
                is_name = is_name and word.key.partition("'")[0] != "i" and word.key not in small
                is_number = word.key in _CALENDAR or re.search(r"\d", text)
                is_number = is_number or (word.key in NUMBER_WORDS and word.key != "one")
                value = next(
                    (v for v in known.get(word.key, ()) if keys[place + 1 :][: len(v)] == v), None
                )
                if text and (is_name or is_number or value):
                    context = (keys[place], bool(is_number))
                    found.append((row, word.key, context, bool(value)))
                    holders[word.key].append(row.number)
                    rivals[context].add(word.key)

    def is_constant(key: str, context: tuple[str, bool], is_value: bool) -> bool:
        count = len(set(holders[key]))
        if is_value:
            return count > 2 and bool(word_classes(key)) and not any(v[1:] for v in known[key])
        has_rival = len(rivals[context]) > (1 if context[1] else 2)
        return count > 1 and (
            not has_rival or count > len(rows) / 5 or _has_cause(holders[key], evidence)
        )

    verdicts = {
        each[1:]: is_constant(*each[1:]) for each in dict.fromkeys((None, *e[1:]) for e in found)
    }
    for row, key, context, is_value in found:
        row.strays.update([key] * (not verdicts[key, context, is_value]))


def _has_cause(holders: list[int], evidence: Evidence) -> bool:
    """Such as "24 hours" for one choice and "48 hours" for another."""
    reasons = evidence.reasons(bits(holders), evidence.all)
    return any(r.condition.subject in evidence.choices and r.condition.classes for r in reasons[:1])


def _known_values(rows: Sequence[Row]) -> dict[str, list[list[str]]]:
    """The texts that rows copy, by their first words."""
    values = {
        v for row in rows for w in row.words() if w.subject for v in row.facts.values(w.subject)
    }
    paraphrased = {v for row in rows for key in row.worded for v in row.facts.values(key)}
    known = defaultdict(list)
    for value in sorted(values - paraphrased):
        keys = [word.key for word in literal_words(value)]
        if (
            len(value) > 2
            and value[0].isalpha()
            and (keys[1:] or keys[0] not in word_list("closed.free"))
        ):
            known[keys[0]].append(keys)
    return known


def _find_swaps(rows: Sequence[Row]) -> None:
    """Two values, each after the word that otherwise leads up to the other."""
    leads = [
        [
            (a.key, b.subject)
            for s in row.sentences
            for a, b in zip([_STOP, *s], s)
            if b.subject and not b.twins
        ]
        for row in rows
    ]
    counts = Counter(lead for row in leads for lead in set(row))
    for row, found in zip(rows, leads):
        for (first, a), (second, b) in combinations(found, 2):
            swapped = min(counts[first, b], counts[second, a])
            if max(counts[first, a], counts[second, b]) * 3 <= swapped and "." not in (
                first,
                second,
            ):
                row.conflict = f"has '{a}' and '{b}' where other rows have each other"


def _find_wrong_comparisons(rows: Sequence[Row], evidence: Evidence) -> None:
    """ "{home} beat" in a row whose home side lost."""
    compared = [subject for subject in evidence.derived if "-" in subject]
    holders = defaultdict(list)
    for row in rows if compared else ():
        for sentence in row.sentences:
            for a, b in zip(sentence, sentence[1:]):
                if a.subject or b.subject:
                    holders[f"{a.key} {b.key}"].append(row.number)
    for words, numbers in holders.items():
        for subject in compared if len(numbers) > 4 else ():
            context = evidence.rows(Condition(subject))
            found = bits(numbers) & context
            name, meeting = max(
                evidence.classes[subject].items(), key=lambda c: (c[1] & found).bit_count()
            )
            odd = found & ~meeting
            if (
                0 < odd.bit_count() * 6 <= found.bit_count()
                and surprise(found, meeting, context) > SURE + 3
            ):
                usual = Condition(subject, frozenset([name]))
                for row in (rows[number] for number in numbers if odd >> number & 1):
                    row.conflict = f"has '{words}', which other rows have only where {usual}"
