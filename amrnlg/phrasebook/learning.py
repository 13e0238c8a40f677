"""From rows to a phrasebook."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from amrnlg.corpus.examples import Example
from amrnlg.corpus.typing import read_rows as typed_examples
from amrnlg.phrasebook.agreement import mark_agreement
from amrnlg.phrasebook.assembling import Assembler, in_order
from amrnlg.phrasebook.attribution import attribute
from amrnlg.phrasebook.book import Finding, Phrasebook, Rule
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

_LARGE_SHEET, _MOST_WORDINGS, _FEWEST_ROWS, _RAREST = 500, 6, 3, 25


def learn_phrasebook(examples: Iterable[Example], schema: Schema, warn: bool = True) -> Phrasebook:
    """Examples that are graphs are passed over."""
    typed = typed_examples([e for e in examples if isinstance(e.input, Record)], schema)
    texts = [example.sentence.strip() for example in typed]
    evidence = Evidence(
        [Facts(e.input) for e in typed if isinstance(e.input, Record)], texts, schema
    )
    has_capitals = 4 * sum(text[0].islower() for text in texts) < len(texts)
    rows = read_rows(texts, evidence, has_capitals)
    cutter = Cutter(rows, evidence)
    cores = cutter.cut(rows)
    pieces = [piece for row in cores for core in row for piece in (core, *core.phrases)]
    counts = {key for key, kind in evidence.kinds.items() if kind == NUMBER}
    mark_agreement(pieces, counts.union(evidence.derived))
    silent = attribute(cores, cutter.owners, evidence)
    sound = list(_sound(pieces, cutter.owners, len(rows)))
    patterns = _patterns(sound, {phrase for piece in pieces for phrase in piece.phrases}, evidence)
    learner = ConditionLearner(sound, evidence)
    learner.learn(patterns)

    firsts = {row[0] for row in cores}
    whole = [pattern for pattern in patterns if not pattern.is_phrase]
    pattern_of = {piece: p for p in patterns if p.is_phrase for piece in p.pieces}
    assembler = Assembler(whole, pattern_of, learner, 1 + (len(rows) > _LARGE_SHEET))
    openings = {p: found for p in whole if (found := [each for each in p.pieces if each in firsts])}
    later = {
        p: found for p in whole if (found := [each for each in p.pieces if each not in firsts])
    }
    remarks = [pattern for pattern in later if not pattern.fields]
    silent = [(key, when) for key, when in silent if when or not say_bands(key, remarks, evidence)]
    remarks = usual_remarks([pattern for pattern in remarks if not pattern.fields], evidence)
    later = {
        pattern: found for pattern, found in later.items() if pattern.fields or pattern in remarks
    }

    findings = [
        Finding(e.line, reason, r.text) for e, r in zip(typed, rows) for reason in _faults(r)
    ]
    if findings and warn:
        count = len({finding[::2] for finding in findings})
        logger.warning(
            "%s",
            f"{count:,} of {len(rows):,} rows have a fault; `amrnlg audit MODEL` lists them",
        )
    return Phrasebook(
        schema,
        tuple(
            assembler.sentence(p, len(openings[p]), True) for p in sorted(openings, key=_by_topic)
        ),
        tuple(assembler.sentence(p, len(later[p]), False) for p in in_order(later, cores)),
        tuple(silent),
        tuple(Rule(*rule) for rule in usual_records(evidence, learner.topics)),
        has_capitals,
        _own_wordings(rows),
        {row.text: row.conflict for row in rows if row.conflict},
        tuple(findings),
        len(rows),
    )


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


def _patterns(pieces: Sequence[Piece], phrases: set[Piece], evidence: Evidence) -> list[Pattern]:
    same = defaultdict(list)
    for piece in pieces:
        signed = tuple("abs_" in getattr(word.part, "form", "") for word in piece.words)
        said = tuple(
            (key, piece.row.facts[key] * (key in piece.row.worded)) for key in sorted(piece.says)
        )
        same[piece in phrases, said, piece.keys, signed].append(piece)
    patterns = [
        Pattern(found, key[0])
        for key, found in sorted(same.items(), key=lambda item: -len(item[1]))
    ]
    return patterns if len(evidence.facts) <= _LARGE_SHEET else list(_commonest(patterns, evidence))


def _commonest(patterns: Sequence[Pattern], evidence: Evidence) -> Iterator[Pattern]:
    """Among many writers a rare wording is often a slip, so it must say something new."""
    best: dict[object, int] = {}
    rivals: Counter[object] = Counter()
    for pattern in patterns:
        count, facts = len(pattern.pieces), pattern.pieces[0].row.facts
        is_rare_act = (
            ACT in facts.fields and evidence.classes[ACT][facts[ACT]].bit_count() < 2 * _LARGE_SHEET
        )
        role = (facts[ACT] * (is_rare_act or not pattern.is_phrase), pattern.is_phrase)
        said = frozenset((role, key, facts[key] * (key in pattern.says)) for key in pattern.fields)
        rivals[said] += 1
        is_new = not said <= best.keys() or (is_rare_act and rivals[said] == 1)
        least = min([best.setdefault(each, count) for each in said], default=0)
        if is_new or (
            count >= max(_FEWEST_ROWS, least / _RAREST) and rivals[said] <= _MOST_WORDINGS
        ):
            yield pattern


def _faults(row: Row) -> Iterator[str]:
    yield from (f"does not say '{key}'" for key in sorted(row.missing))
    if row.strays:
        strays = dict.fromkeys(str(word.part) for word in row.words() if word.key in row.strays)
        yield f"has '{' '.join(strays)}', which its record lacks"
    yield from filter(None, [row.conflict])


def _own_wordings(rows: Sequence[Row]) -> dict[str, list[str]]:
    """The commonest first, and of equals the latest; but none that lacks a value."""
    found = defaultdict(list)
    for row in reversed(rows):
        if not row.missing:
            found[row.facts.identity()].append(row)
    return {
        identity: [
            text
            for text, _ in Counter(
                r.text for r in [r for r in same if not r.conflict and not r.strays] or same
            ).most_common()
        ]
        for identity, same in reversed(found.items())
    }
