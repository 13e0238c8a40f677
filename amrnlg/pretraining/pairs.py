"""The pairs that both English models learn from, as JSON Lines: `sentence`, `amr` and `source`."""

import json
import logging
import random
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from amrnlg.atomic import write_atomically
from amrnlg.corpus.examples import Example
from amrnlg.graph.notation import format_graph
from amrnlg.pretraining import gold
from amrnlg.pretraining.held_out import is_held_out
from amrnlg.pretraining.open_text import READERS
from amrnlg.pretraining.parsed_pairs import open_text_pairs, proposition_pairs, spelt_out
from amrnlg.pretraining.parses import parses
from amrnlg.pretraining.prose import prose
from amrnlg.synthesis.sampling import sampled_pairs, written_pairs

logger = logging.getLogger(__name__)

GOLD = ("wiser", "propbank-amr")
SOURCES = (*GOLD, "propbank", *READERS, "sampled", "written")
VALIDATION = "wiser-validation"
_SAMPLED_PAIRS, _WRITTEN_ROUNDS = 12_000, 40


def pairs_file(folder: Path, seed: int) -> Path:
    """All sources, shuffled. Beside it, pairs.validation.jsonl has gold pairs that it lacks."""
    if not (path := folder / "pairs.jsonl").exists():
        validation = _lines(VALIDATION, folder, seed)
        apart = {json.loads(line)["sentence"] for line in validation}
        lines = [line for source in SOURCES for line in _lines(source, folder, seed)]
        lines = [line for line in lines if json.loads(line)["sentence"] not in apart]
        random.Random(seed).shuffle(lines)
        write_atomically(path.with_suffix(".validation.jsonl"), "".join(validation))
        write_atomically(path, "".join(lines))
    return path


def _lines(source: str, folder: Path, seed: int) -> list[str]:
    """Each source's file is made only if it is missing."""
    if not (path := folder / f"{source}.jsonl").exists():
        folder.mkdir(parents=True, exist_ok=True)
        examples = _examples(source, folder, random.Random(f"{seed} {source}"))
        graphs = {example.sentence: format_graph(example.graph) for example in examples}
        lines = [
            json.dumps({"sentence": sentence, "amr": graph, "source": source}) + "\n"
            for sentence, graph in graphs.items()
            if not (is_held_out(sentence) or is_held_out(graph))
        ]
        write_atomically(path, "".join(lines))
        logger.info("%s: %d pairs", source, len(lines))
    return path.read_text("utf-8").splitlines(keepends=True)


def _examples(source: str, folder: Path, rng: random.Random) -> Iterable[Example]:
    if source in READERS:
        return open_text_pairs(source, folder, rng)
    if source == "propbank":
        return proposition_pairs(folder, rng)
    if source == "sampled":
        return islice(sampled_pairs(rng), _SAMPLED_PAIRS)
    if source == "written":
        return (pair for _ in range(_WRITTEN_ROUNDS) for pair in written_pairs(rng))
    if source == VALIDATION:
        return gold.wiser_pairs(gold.VALIDATION_BATCHES)
    pairs = list(
        gold.wiser_pairs(gold.TRAINING_BATCHES) if source == "wiser" else gold.propbank_pairs()
    )
    parsed = parses([pair.sentence for pair in pairs], folder / "gold.parses")
    return (
        Example(prose(spelt_out(rows)) or pair.sentence, pair.graph)
        for pair, rows in zip(pairs, parsed)
    )
