"""The English model's training files: one for each source, and a hundredth held out."""

import logging
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.atomic import write_atomically
from amrnlg.checks.checker import checker_for
from amrnlg.corpus.examples import Example
from amrnlg.graph.blocks import format_block
from amrnlg.pretraining.open_text import READERS
from amrnlg.pretraining.parsed_pairs import parsed_pairs
from amrnlg.pretraining.sgd import record_pairs
from amrnlg.synthesis.records import sampled_records
from amrnlg.synthesis.sampling import sampled_pairs, written_pairs

logger = logging.getLogger(__name__)

SOURCES = (*READERS, "sgd-records", "sampled", "written")
RECORDS = "sampled-records"
_SAMPLED_PAIRS, _SAMPLED_RECORDS, _WRITTEN_ROUNDS = 60_000, 24_000, 70
_MOST_FROM_SGD = 14_000  # its sentences are much alike
_HELD_OUT_EVERY = 100
_FEWEST_USES = 6  # of a word that is not copied, which the network must have in its vocabulary


def training_files(sources: Sequence[str], folder: Path, seed: int) -> list[Path]:
    """Each file is made only if it is missing."""
    for source in sources:
        if not (path := folder / f"{source}.amr").exists():
            rng = random.Random(f"{seed} {source}")
            examples = _with_common_words(_examples(source, folder, rng))
            rng.shuffle(examples)
            examples = examples[: _MOST_FROM_SGD if source == "sgd" else None]
            held_out = len(examples) // _HELD_OUT_EVERY
            _write(path.with_suffix(".validation.amr"), examples[:held_out])
            _write(path, examples[held_out:])
            logger.info("%s: %d pairs", source, len(examples))
    return [folder / f"{source}.amr" for source in sources]


def _examples(source: str, folder: Path, rng: random.Random) -> Iterable[Example]:
    if source == "sampled":
        return islice(sampled_pairs(rng), _SAMPLED_PAIRS)
    if source == RECORDS:
        return islice(sampled_records(rng), _SAMPLED_RECORDS)
    if source == "written":
        pairs = (pair for _ in range(_WRITTEN_ROUNDS) for pair in written_pairs(rng))
        return (pair for pair in pairs if not checker_for(pair.graph)(pair.sentence))
    return record_pairs(rng) if source == "sgd-records" else parsed_pairs(source, folder, rng)


def _with_common_words(examples: Iterable[Example]) -> list[Example]:
    pairs = abstract_pairs(examples)
    uses = Counter(word for pair in pairs for word in pair.template if isinstance(word, str))
    return [
        pair.example
        for pair in pairs
        if all(uses[word] >= _FEWEST_USES for word in pair.template if isinstance(word, str))
    ]


def _write(path: Path, examples: Iterable[Example]) -> None:
    blocks = (format_block(example.graph, {"snt": example.sentence}) for example in examples)
    write_atomically(path, "\n".join(blocks))
