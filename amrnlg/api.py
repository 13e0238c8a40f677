"""The public functions. Each imports what it needs when called, so `load` stays light."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from amrnlg.checks.checker import checker_for
from amrnlg.checks.fault import Fault
from amrnlg.corpus.record_blocks import Input, read_one
from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.errors import InputError
from amrnlg.generation.generator import Generator
from amrnlg.generation.proposers import Search
from amrnlg.neural.architecture import RECORD_ARCHITECTURE, Settings
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.records.record import Record
from amrnlg.records.schema import Schema
from amrnlg.selector import GRAMMAR, Policy

_PathLike = str | os.PathLike[str]
_Domain = _PathLike | Iterable[Any]  # a name, a file, a DataFrame, or dicts
RULES = "rules"


class _TrainingOptions(TypedDict, total=False):
    """The keywords that `train` and `transfer` share, with the defaults of their flags."""

    split: str | None
    seed: int
    epochs: int | None
    learning_rate: float | None
    limit: int | None
    all_wordings: bool
    skip_bad: bool
    sentence_key: str
    graph_key: str
    resume: bool
    force: bool


def load(path: _PathLike) -> Generator:
    """Open a weight file, "english", "english-large" or "rules", with no need of TensorFlow."""
    if os.fspath(path) == RULES and not Path(path).is_file():
        return Generator(Checkpoint(Settings(RECORD_ARCHITECTURE), policy=Policy([GRAMMAR])))
    return Generator(load_checkpoint(Path(path)))


def check(graph: Input, text: str) -> list[Fault]:
    """What is wrong with `text` as a wording of a graph or record. Empty if nothing is found."""
    if not isinstance(text, str):
        raise InputError(f"expected a sentence as a string, not {type(text).__name__}", "text")
    given = read_one(graph, "graph")
    return checker_for(Schema().read(given) if isinstance(given, Record) else given)(text)


def train(
    domain: _Domain | Sequence[_Domain],
    output: _PathLike,
    *,
    arch: str | None = None,
    units: int | None = None,
    layers: int | None = None,
    members: int | None = None,
    peepholes: bool | None = None,
    reverse: bool | None = None,
    **options: Unpack[_TrainingOptions],
) -> Generator:
    """Train on one domain or several, as `amrnlg train` does, and write the model to `output`."""
    shape = {"units": units, "layers": layers, "members": members}
    start = {"arch": arch, "peepholes": peepholes, "reverse": reverse, **shape}
    return _trained(domain, start, output, {**options})


def transfer(
    prior: _PathLike, target: _Domain, output: _PathLike, **options: Unpack[_TrainingOptions]
) -> Generator:
    """Go on training the model in `prior` on a new domain, as `amrnlg transfer` does."""
    return _trained([target], Path(prior), output, {**options})


def _trained(
    domain: _Domain, start: Path | dict[str, Any], output: _PathLike, choices: dict[str, Any]
) -> Generator:
    from amrnlg.training.options import Options
    from amrnlg.training.run import run_training

    sentence_key = choices.pop("sentence_key", DEFAULT_KEYS.sentence)
    keys = Keys(sentence_key, choices.pop("graph_key", DEFAULT_KEYS.graph))
    resume, force = choices.pop("resume", False), choices.pop("force", False)
    options = Options(keys=keys, **choices)
    return Generator(run_training(domain, start, Path(output), options, resume, force=force))


def evaluate(
    model: _PathLike,
    domain: _Domain,
    *,
    split: str | None = None,
    beam: int | None = None,
    free: bool = False,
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
    return summarise(score_model(checkpoint, held_out, Search(beam, free=free)), held_out)
