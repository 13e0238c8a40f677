"""General English to go over again during a transfer, so that a few rows do not wipe it out."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from amrnlg.abstraction.pairs import Pair, abstract_pairs, have_full_stops
from amrnlg.corpus.typing import schema_of
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.synthesis.records import sampled_records
from amrnlg.synthesis.sampling import sampled_pairs
from amrnlg.training.selection import for_network

_PAIRS, _RECORDS = 2000, 800


def rehearsal_pairs(prior: Checkpoint | None, pairs: Sequence[Pair], seed: int) -> list[Pair]:
    """None unless the prior knows general English. They end as the sentences of `pairs` do.

    If those are of records, so are some of these: a few rows seldom show every act.
    """
    if not prior or not prior.knows_english:
        return []
    rng = random.Random(f"{seed} rehearsal")
    records = [*islice(sampled_records(rng), _RECORDS * bool(pairs[0].record))]
    schema = schema_of(records)
    examples = [for_network(example, schema) for example in records]
    sampled = abstract_pairs([*examples, *islice(sampled_pairs(rng), _PAIRS - len(records))])
    if have_full_stops(pairs):
        return sampled
    return [replace(p, template=p.template[:-1]) if p.words[-1] == "." else p for p in sampled]
