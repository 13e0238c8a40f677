"""The system's turns in the Schema-Guided Dialogue corpus, as records with their sentences."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from amrnlg.checks.checker import checker_for
from amrnlg.checks.fault import ADDED, MISSING
from amrnlg.corpus.examples import Example
from amrnlg.errors import InputError
from amrnlg.lexicon.function_words import FREE
from amrnlg.pretraining.open_text import files_of
from amrnlg.records.labels import label_of
from amrnlg.records.objects import read_group
from amrnlg.records.record import REQUESTED, Record
from amrnlg.text.tokens import tokenise

# Other corpora name the same acts and fields otherwise, and a plain record has no act.
_ACTS = {
    "OFFER": ("inform", "inform", "recommend", ""),
    "INFORM": ("inform", "inform", ""),
    "INFORM_COUNT": ("inform_count", "inform"),
    "NOTIFY_FAILURE": ("sorry",),
    "NOTIFY_SUCCESS": ("book",),
    "REQ_MORE": ("reqmore",),
}
_FIELDS = {"phone_number": "phone", "street_address": "address", "city": "area"}
_FIELDS |= {"location": "area", "category": "type", "fare": "price", "count": "choice"}
_MOST_ALIKE = 40  # sentences for one record
_FEWEST_TOPICS, _MOST_IN_ONE = 4, 0.6  # for a word to belong to no topic


def _turns() -> Iterator[tuple[dict[str, Any], str]]:
    for path in files_of("sgd"):
        for dialogue in json.loads(path.read_text("utf-8")):
            for turn in dialogue["turns"]:
                if turn["speaker"] == "SYSTEM":
                    yield turn["frames"][0], " ".join(turn["utterance"].split())


def record_pairs(rng: random.Random) -> Iterator[Example]:
    """Those whose sentence has each value, and no other name or number."""
    seen: Counter[Record] = Counter()
    for frame, sentence in _turns():
        try:
            record = _record(frame["actions"], sentence, rng)
        except InputError:
            continue
        seen[record] += 1
        if record.acts and seen[record] <= _MOST_ALIKE:
            faults = checker_for(record)(sentence)
            values = {v for action in frame["actions"] for v in action["values"]}
            if not any(
                f.kind == ADDED or (f.kind == MISSING and f.words in values) for f in faults
            ):
                yield Example(sentence, record)


def _record(actions: list[dict[str, Any]], sentence: str, rng: random.Random) -> Record:
    acts: dict[str, dict[str, Any]] = defaultdict(dict)
    is_renamed = rng.random() < 0.6
    for action in actions:
        fields, slot = acts[action["act"]], action["slot"]
        if slot == "intent":  # a code, such as ReserveCar
            return Record(())
        kind = slot.removesuffix("_name")
        if is_renamed and kind != slot and "name" not in fields:
            slot = "name"
            fields |= {"type": kind} if f" {kind} " in sentence and "type" not in fields else {}
        elif is_renamed and _FIELDS.get(slot, slot) not in fields:
            slot = _FIELDS.get(slot, slot)
        fields |= {slot: action["values"] or REQUESTED} if slot else {}
    names = {act: _ACTS.get(act, (act.lower(),)) for act in acts}
    groups = (
        read_group(label_of(rng.choice(names[act]) or ("inform" if len(acts) > 1 else "")), fields)
        for act, fields in acts.items()
    )
    return Record(tuple(groups))


def topical_words() -> set[str]:
    """Words such as "flight" that belong to a few topics, and would be untrue in others."""
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    for frame, sentence in _turns():
        for word in tokenise(sentence.lower()):
            topics[word][frame["service"].split("_")[0]] += 1
    return {
        word
        for word, counts in topics.items()
        if word.isalpha()
        and word not in FREE
        and (len(counts) < _FEWEST_TOPICS or max(counts.values()) > _MOST_IN_ONE * counts.total())
    }
