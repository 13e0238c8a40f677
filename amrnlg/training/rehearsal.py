"""General English to go over again during a transfer, so that a few rows do not wipe it out."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from amrnlg.abstraction.pairs import Pair, abstract_pairs, have_full_stops
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.synthesis.sampling import sampled_pairs

_PAIRS = 2000


def rehearsal_pairs(prior: Checkpoint | None, pairs: Sequence[Pair], seed: int) -> list[Pair]:
    """None unless the prior knows general English. They end as the sentences of `pairs` do."""
    if not prior or not prior.knows_english:
        return []
    rng = random.Random(f"{seed} rehearsal")
    sampled = abstract_pairs(islice(sampled_pairs(rng), _PAIRS))
    if have_full_stops(pairs):
        return sampled
    return [replace(p, template=p.template[:-1]) if p.words[-1] == "." else p for p in sampled]
