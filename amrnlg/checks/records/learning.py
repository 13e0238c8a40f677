"""Learning from a corpus of records which words go with which acts, fields and values."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair
from amrnlg.checks.records.checker import all_record_faults
from amrnlg.checks.records.placement import cue_before
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.records.states import is_negated
from amrnlg.checks.records.values import keys_of
from amrnlg.checks.style import RecordStyle
from amrnlg.lexicon.function_words import AUXILIARIES, FREE, NEGATORS, THIRD_PERSON
from amrnlg.lexicon.inflection import word_classes
from amrnlg.records.record import FALSE
from amrnlg.text.tokens import Span
from amrnlg.text.words import split_words

_GRAMMAR = FREE | AUXILIARIES | NEGATORS | THIRD_PERSON
_MOST_PAIRS = 4000
_PRECISION = 0.9  # of a sign's rows, that have one of its keys
_CHANCE = 0.001  # that so many rows would have those keys by accident
_MOST_KEYS = 3
_FEWEST_FOR_CUE, _MOST_FIELDS_A_CUE = 5, 2
# The share of a field's rows that must break a rule before that counts as the corpus's style.
_HABIT_SHARE, _OMISSION_SHARE = 0.1, 0.6
_NEVER_HABITS = ("group", "number", "shrug")


def learn_record_style(pairs: Sequence[Pair], lexicon: Lexicon) -> RecordStyle:
    if not pairs:
        return RecordStyle()
    sample = pairs[:: ceil(len(pairs) / _MOST_PAIRS)]
    readings = _read(sample, RecordStyle())
    keys = [keys_of(reading.record) for reading in readings]
    signs = _signs(readings, keys)
    style = RecordStyle(_wordings(readings, signs), signs, *_cues(readings), _names(pairs, lexicon))
    return replace(style, habits=_habits(_read(sample, style), keys))


def _read(pairs: Sequence[Pair], style: RecordStyle) -> list[RecordReading]:
    return [RecordReading(p.record, p.example.sentence, style) for p in pairs if p.record]


def _own_words(reading: RecordReading) -> set[str]:
    """All but those of copied values."""
    words = set(reading.plain.values())
    for slot in reading.slots:
        for value in slot.field.values if slot.field.is_choice else ():
            words.update(w for span in reading.values[value] for w in reading.words[slice(*span)])
    return {word for word in words - _GRAMMAR if word.isalpha()}


def _signs(readings: Sequence[RecordReading], keys: Sequence[set[str]]) -> dict[str, list[str]]:
    rows_with_key, rows_with_word = defaultdict(set), defaultdict(set)
    for row, reading in enumerate(readings):
        for key in keys[row]:
            rows_with_key[key].add(row)
        for word in _own_words(reading):
            rows_with_word[word].add(row)
    signs = {}
    for word, rows in sorted(rows_with_word.items()):
        cover: list[str] = []
        reach: set[int] = set()
        left = set(rows)
        while len(cover) < _MOST_KEYS and len(left) > (1 - _PRECISION) * len(rows):
            counts = Counter(key for row in left for key in keys[row])
            # The key that explains most of the rows left, and few others.
            best = max(
                sorted(counts),
                key=lambda k: counts[k] * (1 - len(rows_with_key[k]) / len(keys)) ** 0.5,
            )
            if counts[best] < 3:
                break
            cover.append(best)
            left, reach = left - rows_with_key[best], reach | rows_with_key[best]
        share = len(reach) / len(keys)
        is_sure = share ** ((len(rows) - len(left)) / max(len(cover), 1)) < _CHANCE and share < 0.7
        if is_sure and len(left) <= (1 - _PRECISION) * len(rows):
            signs[word] = cover
    return signs


def _wordings(
    readings: Sequence[RecordReading], signs: dict[str, list[str]]
) -> dict[str, list[str]]:
    """A sign of one key says it. Beside a boolean, its negations show which way round."""
    votes: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    fields = {word: {key.partition("=")[0] for key in keys} for word, keys in signs.items()}
    for reading in readings:
        for slot in reading.slots:
            if slot.field.is_boolean and not slot.act.is_negative and not slot.act.groups:
                for position, word in enumerate(reading.words):
                    if fields.get(word) == {slot.key}:
                        is_false = is_negated(reading, Span(position, position + 1), set())
                        votes[slot.key, word][is_false == (slot.field.state == FALSE)] += 1
    wordings = defaultdict(list)
    for word, keys in signs.items():
        (field, *others) = fields[word]
        if counts := votes.get((field, word)):
            (agrees, count), *_ = counts.most_common()
            if count >= 0.8 * counts.total():
                wordings[field if agrees else f"{field}={FALSE}"].append(word)
        elif not others:
            for key in keys:
                wordings[key].append(word)
    return dict(wordings)


def _cues(readings: Sequence[RecordReading]) -> tuple[dict[str, list[str]], list[str]]:
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    for reading in readings:
        for slot in reading.slots:
            for value in set(slot.field.values) - reading.worded:
                if len(spans := reading.values[value]) == 1:
                    followers[cue_before(reading, spans[0])][slot.key] += 1
    totals = sum(followers.values(), Counter())
    cues = {}
    for cue, counts in sorted(followers.items()):
        usual = [key for key, count in counts.most_common() if count > 0.01 * counts.total()]
        if cue.isalpha() and counts.total() >= _FEWEST_FOR_CUE and len(usual) <= _MOST_FIELDS_A_CUE:
            cues[cue] = usual
    return cues, sorted(key for key, count in totals.items() if count >= _FEWEST_FOR_CUE)


def _names(pairs: Sequence[Pair], lexicon: Lexicon) -> list[str]:
    """What a network could write from its own vocabulary that belongs to one row alone."""
    counts = Counter(word for pair in pairs for word in set(pair.template) if isinstance(word, str))
    rare = [word for word, count in counts.items() if count == 1 and len(word) > 4]
    names = [name for name in lexicon.names if counts.keys() >= set(name.split())]
    spelt = (split_words(name)[0] for name in (*names, *filter(str.isalpha, rare)))
    strange = (words for words in spelt if len(words) > 1 or not word_classes(words[0]))
    return sorted({" ".join(words) for words in strange if _GRAMMAR.isdisjoint(words[:2])})


def _habits(readings: Sequence[RecordReading], keys: Sequence[set[str]]) -> list[str]:
    rows = Counter(key for row in keys for key in row)
    counts = Counter(h for r in readings for h in {fault._habit for fault in all_record_faults(r)})
    habits = []
    for habit, count in sorted(counts.items()):
        rule, _, key = habit.partition("|")
        # A field with one value, such as `type=laptop` in a corpus of laptops, says nothing.
        is_constant = rows[key] >= 5 and any(
            k.startswith(f"{key}=") and n == rows[key] for k, n in rows.items()
        )
        is_omission = rule.startswith(("missing", "unsaid", "unnegated"))
        share = _OMISSION_SHARE if is_omission and not is_constant else _HABIT_SHARE
        if key and rule not in _NEVER_HABITS and count >= max(2, share * rows[key]):
            habits.append(habit)
    return habits
