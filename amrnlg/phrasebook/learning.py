"""From rows to a phrasebook."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from amrnlg.corpus.examples import Example
from amrnlg.corpus.typing import read_rows as typed_examples
from amrnlg.phrasebook.agreement import mark_agreement
from amrnlg.phrasebook.assembling import Assembler, in_order
from amrnlg.phrasebook.attribution import attribute
from amrnlg.phrasebook.book import LARGE_SHEET, Finding, Phrasebook
from amrnlg.phrasebook.conditions import ConditionLearner, Pattern, usual_records
from amrnlg.phrasebook.cutting import Cutter, Owners, Piece
from amrnlg.phrasebook.evidence import Evidence
from amrnlg.phrasebook.facts import ACT, Facts
from amrnlg.phrasebook.remarks import say_bands, usual_remarks
from amrnlg.phrasebook.rows import Row, read_rows
from amrnlg.records.record import Record
from amrnlg.records.schema import Schema
from amrnlg.records.types import NUMBER

logger = logging.getLogger(__name__)

_MOST_WORDINGS, _FEWEST_ROWS, _RAREST = 6, 3, 25


def learn_phrasebook(examples: Iterable[Example], schema: Schema, warn: bool = True) -> Phrasebook:
    """Examples that are graphs are passed over."""
    typed = typed_examples([e for e in examples if isinstance(e.input, Record)], schema)
    texts = [example.sentence.strip() for example in typed]
    facts = [Facts(example.input) for example in typed if isinstance(example.input, Record)]
    evidence = Evidence(facts, texts, schema)
    book = Phrasebook(schema, learnt_from=len(texts))
    book.has_capitals = 4 * sum(text[0].islower() for text in texts) < len(texts)
    rows = read_rows(texts, evidence, book.has_capitals)
    _learn_phrases(book, rows, evidence)
    book.rows = _own_wordings(rows)
    book.doubted = {row.text: row.conflict for row in rows if row.conflict}
    book.findings = tuple(
        Finding(e.line, reason, row.text) for e, row in zip(typed, rows) for reason in _faults(row)
    )
    if book.findings and warn:
        faulty = f"{len({finding[::2] for finding in book.findings}):,} of {len(rows):,}"
        logger.warning("%s rows have a fault; `amrnlg audit MODEL` lists them", faulty)
    return book


def _learn_phrases(book: Phrasebook, rows: Sequence[Row], evidence: Evidence) -> None:
    cutter = Cutter(rows, evidence)
    cores = cutter.cut(rows)
    by_row = [[piece for core in own for piece in (core, *core.phrases)] for own in cores]
    pieces = list(chain(*by_row))
    counts = {key for key, kind in evidence.kinds.items() if kind == NUMBER}
    mark_agreement(pieces, counts.union(evidence.derived))
    book.silent = attribute(by_row, cutter.owners, evidence)
    sound = list(_sound(pieces, cutter.owners, len(rows)))
    patterns, learner = _patterns(sound, evidence), ConditionLearner(sound, evidence)
    learner.learn(patterns)
    book.rules = list(usual_records(evidence, learner.topics))

    assembler = Assembler(patterns, learner, 1 + (len(rows) > LARGE_SHEET))
    openings = _counted(patterns, {own[0] for own in cores})
    later = _counted(patterns, {core for own in cores for core in own[1:]})
    later = _with_remarks_settled(book, later, evidence)
    for pattern in sorted(openings, key=_by_topic):
        book.openings.append(assembler.sentence(pattern, openings[pattern], True))
    book.later = [assembler.sentence(p, later[p], False) for p in in_order(later, cores)]


def _counted(patterns: Sequence[Pattern], pieces: set[Piece]) -> dict[Pattern, int]:
    return {p: count for p in patterns if (count := len(pieces.intersection(p.pieces)))}


def _with_remarks_settled(
    book: Phrasebook, later: dict[Pattern, int], evidence: Evidence
) -> dict[Pattern, int]:
    """A sentence with no field may turn out to say a silent one. Else it stays only if usual."""
    remarks = [pattern for pattern in later if not pattern.fields]
    book.silent = [(k, c) for k, c in book.silent if c or not say_bands(k, remarks, evidence)]
    kept = usual_remarks([pattern for pattern in remarks if not pattern.fields], evidence)
    return {pattern: count for pattern, count in later.items() if pattern.fields or pattern in kept}


def _by_topic(pattern: Pattern) -> tuple[object, ...]:
    return [str(need) for need in pattern.needs[:1]], -len(pattern.pieces)


def _sound(pieces: Sequence[Piece], owners: Owners, rows: int) -> Iterator[Piece]:
    """A row that lacks a value may have said it in any of its words, unless a stray shows where."""
    counts = Counter(piece.keys for piece in pieces)
    for piece in pieces:
        row, is_rare = piece.row, counts[piece.keys] < 2 + rows / 200
        is_faulty = row.conflict or (row.missing and not row.strays)
        is_alien = is_rare and any(owners.is_alien(row, word) for word in piece.words)
        if piece.is_sound and not (is_faulty or is_alien) and row.strays.isdisjoint(piece.keys):
            yield piece


def _patterns(pieces: Sequence[Piece], evidence: Evidence) -> list[Pattern]:
    same = defaultdict(list)
    for piece in pieces:
        row, signs = piece.row, tuple(word.is_unsigned for word in piece.words)
        said = frozenset((key, row.facts[key] * (key in row.worded)) for key in piece.says)
        same[piece.is_phrase, said, piece.keys, signs].append(piece)
    patterns = [Pattern(found) for found in sorted(same.values(), key=len, reverse=True)]
    return patterns if len(evidence.facts) <= LARGE_SHEET else list(_commonest(patterns, evidence))


def _commonest(patterns: Sequence[Pattern], evidence: Evidence) -> Iterator[Pattern]:
    """Among many writers a rare wording is often a slip, so it must say something new."""
    best: dict[object, int] = {}
    rivals: Counter[object] = Counter()
    for pattern in patterns:
        count, facts = len(pattern.pieces), pattern.row.facts
        act_rows = evidence.classes[ACT][facts[ACT]] if ACT in facts.fields else 0
        is_rare_act = 0 < act_rows.bit_count() < 2 * LARGE_SHEET
        role = (facts[ACT] * (is_rare_act or not pattern.is_phrase), pattern.is_phrase)
        said = frozenset((role, key, facts[key] * (key in pattern.says)) for key in pattern.fields)
        rivals[said] += 1
        is_new = not said <= best.keys() or (is_rare_act and rivals[said] == 1)
        least = min([best.setdefault(each, count) for each in said], default=0)
        is_common = count >= max(_FEWEST_ROWS, least / _RAREST) and rivals[said] <= _MOST_WORDINGS
        if is_new or is_common:
            yield pattern


def _faults(row: Row) -> Iterator[str]:
    yield from (f"does not say '{key}'" for key in sorted(row.missing))
    if row.strays:
        strays = dict.fromkeys(str(word.part) for word in row.words() if word.key in row.strays)
        yield f"has '{' '.join(strays)}', which its record lacks"
    yield from filter(None, [row.conflict])


def _own_wordings(rows: Sequence[Row]) -> dict[str, list[str]]:
    """The commonest first, and of equals the latest; but none that lacks a value."""
    found, wordings = defaultdict(list), {}
    for row in reversed(rows):
        if not row.missing:
            found[row.facts.identity()].append(row)
    for identity, same in reversed(found.items()):
        sound = [row for row in same if not row.conflict and not row.strays] or same
        wordings[identity] = [text for text, _ in Counter(row.text for row in sound).most_common()]
    return wordings
