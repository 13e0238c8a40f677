"""What a phrasebook can and cannot say, found by trying records that its rows make likely."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from amrnlg.phrasebook.book import Phrasebook, format_unsaid
from amrnlg.phrasebook.facts import ACT, Condition, Facts, key_of
from amrnlg.phrasebook.file import facts_of
from amrnlg.records.types import AMOUNT, BOOLEAN, DATE, NUMBER, PERCENTAGE, TIME

Values = dict[str, Any]  # a record, as `Facts.identity` has it
_TRIALS, _SAMPLES, _MOST_GAPS = 1500, 3, 12
_STAND_INS = {  # for a phrasebook that has no rows
    NUMBER: ["0", "1", "2", "3", "45"],
    AMOUNT: ["{}12.50", "{}1,480"],
    PERCENTAGE: ["5%", "80%"],
    DATE: ["2030-03-05", "2030-11-21"],
    TIME: ["09:00", "16:30"],
}


def audit(book: Phrasebook) -> dict[str, Any]:
    faults = defaultdict(list)
    for line, reason, sentence in book.findings:
        faults[line, sentence].append(reason)
    needs = Counter(c.subject for sentence in book.openings for c in sentence.needs if c.classes)
    topic = max(needs, key=needs.__getitem__, default="")
    kinds = defaultdict(list)
    for facts in _trials(book):
        kind = str(Condition(topic, frozenset([facts[topic]]))) if topic else "any record"
        kinds[kind].append(facts)
    return {
        "rows": [
            {"line": n, "sentence": text, "faults": found} for (n, text), found in faults.items()
        ],
        "kinds": [{"kind": kind} | _tried(book, kinds[kind]) for kind in sorted(kinds)],
        "unsaid": [format_unsaid(*entry) for entry in book.silent],
        "usual": [str(rule) for rule in book.rules],
    }


def _pools(book: Phrasebook, rows: Sequence[Values]) -> dict[str, list[Any]]:
    """The values to try for each field."""
    pools = defaultdict(list)
    for key, value in (item for row in rows for item in row.items()):
        pools[key].append(value)
    for label, kind in book.schema.types.items():
        if not pools[key_of(label)] or not book.learnt_from:
            texts = [text.format(kind.unit or "£") for text in _STAND_INS.get(kind.kind, ())]
            stand_ins = [True, False] if kind.kind == BOOLEAN else texts
            pools[key_of(label)] += stand_ins or kind.words or [label.title()]
    return pools


def _trials(book: Phrasebook) -> Iterator[Facts]:
    """Rows with a field or two changed, added or taken away; but none that would get a warning."""
    chance, rows = random.Random(0), [json.loads(identity) for identity in book.rows]
    pools = _pools(book, rows)
    keys = [key for key in pools if key != ACT and "#" not in key]
    for _ in range(_TRIALS if keys else 0):
        values: Values = {key: chance.choice(pools[key]) for key in keys if chance.random() < 0.8}
        if book.learnt_from:
            values = dict(chance.choice(rows))
            for key in chance.sample(keys, min(len(keys), chance.randint(1, 3))):
                values[key] = chance.choice(pools[key]) if chance.random() < 0.7 else None
        given = {key: value for key, value in values.items() if value is not None}
        facts = facts_of(json.dumps(given), book.schema.types)
        if facts.fields and not any(rule.is_broken(facts) for rule in book.rules):
            yield facts


def _tried(book: Phrasebook, trials: Sequence[Facts]) -> dict[str, Any]:
    """Each gap is shown by the smallest record that falls into it."""
    named = {need.subject for phrase in book.phrases() for need in phrase.needs if need.classes}
    gaps: dict[frozenset[str], str] = {}
    worded = []
    said: set[str] = set()
    for facts in sorted(trials[:200], key=lambda facts: len(facts.fields)):
        wording = book.composed(facts)[0]
        if not wording.faults:
            worded.append({"record": json.loads(facts.identity()), "text": wording.text})
            said.update(_shown(key, facts, named) for key in facts.fields)
        elif wording.fallback:
            unsaid = {fault.words for fault in wording.faults if fault.words} or set(facts.fields)
            gap = frozenset(_shown(key, facts, named) for key in unsaid)
            if not any(known <= gap for known in gaps):
                gaps[gap] = ", ".join(sorted(facts.fields.keys() - {*unsaid, ACT}))
    shown = [
        ", ".join(sorted(gap)) + f" (with {others})" * bool(others and gap <= said)
        for gap, others in gaps.items()
    ]
    places = sorted({(len(worded) - 1) * n // (_SAMPLES - 1) for n in range(_SAMPLES)})
    return {
        "no_wording": shown[:_MOST_GAPS],
        "samples": [worded[place] for place in places if worded],
    }


def _shown(key: str, facts: Facts, named: set[str]) -> str:
    return f"{key} is {facts[key]}" if key in named else key
