"""Choosing the sentences of the naturalness study (Section V-C)."""

import hashlib
import logging
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.evaluation.relearning import without_test_rows
from amrnlg.generation.generator import Generator, generate_trees
from amrnlg.generation.proposers import Search
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.reproduction.systems import HUMAN, Row, common_split, row_of, short_name

logger = logging.getLogger(__name__)

_CLOSER = re.compile(r" (?=[;:!?%)\]”]|[.,](?!\d)|(?:n't|'(?:s|ll|re|ve|d|m))\b)")
_OPENER = re.compile(r"(?<=[(\[“]) |(?<=[$£€]) (?=\d)")
_QUOTED = re.compile(r'" ?([^"]*?) ?"')


@dataclass(frozen=True)
class Sentence:
    """The systems of a domain word the same test rows; `item` says which, and pairs them."""

    system: str
    row: Row
    item: str
    text: str
    fallback: bool = False


def sample_study(
    systems: Sequence[tuple[str, Path]], size: int, seed: int, keys: Keys = DEFAULT_KEYS
) -> dict[str, Sentence]:
    """`size` sentences of each (domain, model) and of each domain's humans, shuffled, by id."""
    models: dict[str, dict[Path, Checkpoint]] = defaultdict(dict)
    for domain, path in systems:
        models[domain][path] = load_checkpoint(path)
    sentences = [s for name in models for s in _sample_domain(name, models[name], size, seed, keys)]
    if len({(s.system, s.row, s.item) for s in sentences}) < len(sentences):
        raise AmrnlgError("two models are the same system: same architecture, domain and setting")
    random.Random(seed).shuffle(sentences)
    # Ids depend on the whole study, so that no other study's key accepts them. The letter keeps
    # a spreadsheet from reading one as a number.
    study = hashlib.sha256(repr(sentences).encode()).hexdigest()[:6]
    return {f"s{study}-{number}": sentence for number, sentence in enumerate(sentences, 1)}


def _blind(sentence: str) -> str:
    """One case and spacing, as they would betray the source.

    Spaces are only taken out: tokenising would put them into "+44 Club", "AT&T" and ".5".
    """
    text = " ".join(sentence.replace("’", "'").lower().split())
    return _QUOTED.sub(r'"\1"', _OPENER.sub("", _CLOSER.sub("", text)))


def _sample_domain(
    domain: str, models: dict[Path, Checkpoint], size: int, seed: int, keys: Keys
) -> Iterator[Sentence]:
    corpus = load_domain(domain, keys=keys)
    rows = {path: row_of(checkpoint, corpus, path) for path, checkpoint in models.items()}
    training, test = split_examples(corpus.examples, common_split(models.values(), corpus))
    if not test:
        raise AmrnlgError(f"{domain} has no test rows; train its models without --split none")
    if len(test) < size:
        logger.warning("%s has only %d test rows; using them all", domain, len(test))
    chosen = random.Random(seed).sample(range(len(test)), min(size, len(test)))
    human = Row(HUMAN, short_name(corpus.name))
    for index in chosen:
        yield Sentence(HUMAN, human, str(index), _blind(test[index].sentence))
    graphs = [test[index].input for index in chosen]
    for path, checkpoint in models.items():
        model = without_test_rows(checkpoint, corpus, training)
        results = generate_trees(Generator(model), graphs, Search())
        for index, (best, *_) in zip(chosen, results):
            text = _blind(best.text)
            yield Sentence(checkpoint.settings.arch, rows[path], str(index), text, best.fallback)
