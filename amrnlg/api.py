"""The public functions. Each imports what it needs when called, so `load` stays light."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from amrnlg.checks.checker import checker_for
from amrnlg.checks.fault import Fault
from amrnlg.corpus.record_blocks import Input, read_one
from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.errors import InputError
from amrnlg.generation.generator import Generator
from amrnlg.generation.proposers import Search
from amrnlg.neural.architecture import (
    GRAPH_ARCHITECTURE,
    RECORD_ARCHITECTURE,
    Settings,
    choose_settings,
)
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.selector import GRAMMAR, Policy

_PathLike = str | os.PathLike[str]
RULES = "rules"


def load(path: _PathLike) -> Generator:
    """Open a weight file, "english" or "rules" (the grammar). TensorFlow is not needed."""
    if os.fspath(path) == RULES and not Path(path).is_file():
        return Generator(Checkpoint(Settings(RECORD_ARCHITECTURE), policy=Policy([GRAMMAR])))
    return Generator(load_checkpoint(Path(path)))


def check(graph: Input, text: str) -> list[Fault]:
    """What is wrong with `text` as a wording of a graph or record. Empty if nothing is found."""
    if not isinstance(text, str):
        raise InputError(f"expected a sentence as a string, not {type(text).__name__}", "text")
    return checker_for(read_one(graph, "graph"))(text)


def train(
    domain: _PathLike | Sequence[_PathLike],
    output: _PathLike,
    *,
    arch: str = GRAPH_ARCHITECTURE,
    units: int | None = None,
    layers: int | None = None,
    members: int | None = None,
    peepholes: bool | None = None,
    reverse: bool | None = None,
    split: str = "random",
    seed: int = 0,
    epochs: int | None = None,
    learning_rate: float | None = None,
    limit: int | None = None,
    all_wordings: bool = False,
    skip_bad: bool = False,
    sentence_key: str = DEFAULT_KEYS.sentence,
    graph_key: str = DEFAULT_KEYS.graph,
    resume: bool = False,
    force: bool = False,
) -> Generator:
    """Train on one domain or several, as `amrnlg train` does, and write the model to `output`."""
    from amrnlg.training.options import Options
    from amrnlg.training.run import run_training

    domains = [domain] if isinstance(domain, str | os.PathLike) else domain
    settings = choose_settings(
        arch, units=units, layers=layers, members=members, peepholes=peepholes, reverse=reverse
    )
    keys = Keys(sentence_key, graph_key)
    options = Options(split, seed, epochs, learning_rate, limit, all_wordings, skip_bad, keys=keys)
    return Generator(run_training(domains, settings, Path(output), options, resume, force=force))


def transfer(
    prior: _PathLike,
    target: _PathLike,
    output: _PathLike,
    *,
    split: str = "random",
    seed: int = 0,
    epochs: int | None = None,
    learning_rate: float | None = None,
    limit: int | None = None,
    all_wordings: bool = False,
    skip_bad: bool = False,
    sentence_key: str = DEFAULT_KEYS.sentence,
    graph_key: str = DEFAULT_KEYS.graph,
    resume: bool = False,
    force: bool = False,
) -> Generator:
    """Go on training the model in `prior` on a new domain, as `amrnlg transfer` does."""
    from amrnlg.training.options import Options
    from amrnlg.training.run import run_training

    keys = Keys(sentence_key, graph_key)
    options = Options(split, seed, epochs, learning_rate, limit, all_wordings, skip_bad, keys=keys)
    return Generator(
        run_training([target], Path(prior), Path(output), options, resume, force=force)
    )


def evaluate(
    model: _PathLike,
    domain: _PathLike,
    *,
    split: str | None = None,
    beam: int | None = None,
    skip_bad: bool = False,
    sentence_key: str = DEFAULT_KEYS.sentence,
    graph_key: str = DEFAULT_KEYS.graph,
) -> dict[str, Any]:
    """The scores that `amrnlg evaluate --json` prints, for a model on a domain's test part."""
    from amrnlg.domains import load_domain
    from amrnlg.evaluation.report import score_model, summarise, training_split
    from amrnlg.evaluation.rows import HeldOut

    checkpoint = load_checkpoint(Path(model))
    corpus = load_domain(domain, skip_bad, Keys(sentence_key, graph_key))
    held_out = HeldOut(corpus, split or training_split(checkpoint, corpus))
    return summarise(score_model(checkpoint, held_out, Search(beam)), held_out)
