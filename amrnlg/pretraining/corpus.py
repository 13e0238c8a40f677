"""The small English model's training files: one for each source, and a hundredth held out."""

import json
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.annotation.parsing.composition import compose
from amrnlg.annotation.tagging.tagger import tag_sentence
from amrnlg.atomic import write_atomically
from amrnlg.corpus.examples import Example
from amrnlg.generation.generator import Generator, generate_trees
from amrnlg.generation.proposers import Search
from amrnlg.graph.blocks import format_block
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.pretraining import pairs
from amrnlg.pretraining.held_out import is_held_out
from amrnlg.pretraining.sgd import record_pairs
from amrnlg.synthesis.sampling import sampled_pairs

logger = logging.getLogger(__name__)

SOURCES = (*pairs.SOURCES, "dialect", "taught", "sgd-records")
_MOST_WORDS, _GOLD_REPEATS, _HELD_OUT_EVERY = 20, 3, 100
_DIALECT_SHARE, _MOST_DIALECT_WORDS = 0.15, 12
_MORE_SAMPLED = 20_000  # with no pretraining behind it, it needs more of the rare constructions
_MOST_TAUGHT = 10_000
_FEWEST_USES = 6  # of a word that is not copied, which the network must have in its vocabulary


def training_files(folder: Path, seed: int) -> list[Path]:
    """Made only if one is missing."""
    paths = [folder / f"{source}.amr" for source in SOURCES]
    if not all(path.exists() for path in paths):
        rng = random.Random(seed)
        examples, others = _by_vocabulary(_examples(pairs.pairs_file(folder, seed), rng))
        examples, _ = _by_vocabulary([*examples, *_taught(others)])
        for source, path in zip(SOURCES, paths):
            own = [example for example in examples if example.metadata["source"] == source]
            held_out = len(own) // _HELD_OUT_EVERY
            _write(path.with_suffix(".validation.amr"), own[:held_out])
            _write(path, own[held_out:] * (_GOLD_REPEATS if source in pairs.GOLD else 1))
            logger.info("%s: %d pairs", source, len(own))
    return paths


def _examples(path: Path, rng: random.Random) -> Iterator[Example]:
    """Some short sentences come again in the paper's dialect, as `annotate` would parse them."""
    for row in map(json.loads, path.read_bytes().splitlines()):
        sentence, length = row["sentence"], row["sentence"].count(" ") + 1
        if length <= _MOST_WORDS:
            yield Example(sentence, parse_graph(row["amr"]), metadata=row)
        is_phrase = sentence[-1].isalnum()
        if length <= _MOST_DIALECT_WORDS and (is_phrase or rng.random() < _DIALECT_SHARE):
            if not (parse := compose(tag_sentence(sentence))).guessed:
                yield Example(sentence, parse.draft.to_tree(), metadata={"source": "dialect"})
    more = {"sampled": islice(sampled_pairs(rng), _MORE_SAMPLED), "sgd-records": record_pairs(rng)}
    for source, examples in more.items():
        for pair in examples:
            if not (is_held_out(pair.sentence) or is_held_out(format_graph(pair.graph))):
                yield Example(pair.sentence, pair.input, metadata={"source": source})


def _by_vocabulary(examples: Iterable[Example]) -> tuple[list[Example], list[Example]]:
    """Those whose words are all copied or common, and the others."""
    found = abstract_pairs(examples)
    uses = Counter(word for pair in found for word in pair.template if isinstance(word, str))
    common, others = list[Example](), list[Example]()
    for pair in found:
        is_rare = any(uses[word] < _FEWEST_USES for word in pair.template if isinstance(word, str))
        (others if is_rare else common).append(pair.example)
    return common, others


def _taught(examples: Iterable[Example]) -> Iterator[Example]:
    """The large model's checked sentences for their graphs, which keep closer to the concepts."""
    graphs = [e.graph for e in examples if e.metadata["source"] in pairs.SOURCES][:_MOST_TAUGHT]
    teacher = Generator(load_checkpoint(Path("english-large")))
    for graph, (best, *_) in zip(graphs, generate_trees(teacher, graphs, Search(beam=2))):
        if not best.faults and not is_held_out(best.text):
            yield Example(best.text, graph, metadata={"source": "taught"})


def _write(path: Path, examples: Iterable[Example]) -> None:
    blocks = (format_block(example.graph, {"snt": example.sentence}) for example in examples)
    write_atomically(path, "\n".join(blocks))
