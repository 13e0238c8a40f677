"""From domains, and perhaps a prior, to a weight file."""

import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.atomic import require_not_input, require_writable
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.download import file_hash
from amrnlg.domains import DomainName, load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.neural.architecture import Settings
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.storage.hdf5 import require_model_or_nothing
from amrnlg.storage.shipped import model_file
from amrnlg.training.growth import grow_weights
from amrnlg.training.options import Options
from amrnlg.training.progress import Report, ResumeFile
from amrnlg.training.rehearsal import rehearsal_pairs
from amrnlg.training.selection import TrainingData, select_rows
from amrnlg.training.style import learn_style
from amrnlg.version import __version__

logger = logging.getLogger(__name__)

_PLATFORMS = "Python 3.11 to 3.13 on Linux, x86-64 Windows or an Apple silicon Mac"


def run_training(
    domains: Sequence[DomainName],
    start: Settings | Path,
    output: Path,
    options: Options,
    resume: bool = False,
    report: Report = lambda progress: None,
    force: bool = False,
) -> Checkpoint:
    """Train from random weights with these settings, or from the prior at this path."""
    if not domains:
        raise AmrnlgError("no domain to train on")
    start = model_file(start) if isinstance(start, Path) else start
    partial = output.with_name(f"{output.name}.partial")
    for path in (output, partial):
        _check_output(path, domains, start, force)
    prior = load_checkpoint(start) if isinstance(start, Path) else None
    settings = prior.settings if prior else start
    assert isinstance(settings, Settings)
    corpora = [
        load_domain(domain, options.skip_bad, options.keys) for domain in dict.fromkeys(domains)
    ]
    data = select_rows(corpora, options, settings.architecture)
    longest = max(settings.max_length, *(len(pair.template) for pair in data.pairs))
    settings = replace(settings, max_length=longest)
    provenance: dict[str, Any] = {"amrnlg": __version__, "domains": data.domains, "prior": None}
    provenance |= options.provenance()
    if prior and isinstance(start, Path):
        provenance["prior"] = {"file": start.name, "sha256": file_hash(start), **prior.provenance}
    run = hashlib.sha256(json.dumps([asdict(settings), provenance]).encode()).hexdigest()
    resume_file = ResumeFile(partial, run)

    checkpoint = _train(settings, data, prior, options, resume_file, resume, report)
    checkpoint = replace(checkpoint, provenance=provenance | checkpoint.provenance)
    checkpoint.save(output)
    resume_file.path.unlink(missing_ok=True)
    logger.info("wrote %s", output)
    return checkpoint


def _check_output(
    output: Path, domains: Sequence[DomainName], start: Settings | Path, force: bool
) -> None:
    require_writable(output)
    require_not_input(output, [Path(d) for d in domains if d not in CATALOGUE], "the corpus")
    if isinstance(start, Path):
        require_not_input(output, [start], "the prior")
    require_model_or_nothing(output, force)


def _train(
    settings: Settings,
    data: TrainingData,
    prior: Checkpoint | None,
    options: Options,
    resume_file: ResumeFile,
    resume: bool,
    report: Report,
) -> Checkpoint:
    # Imported here, so that bad input is refused before TensorFlow's seconds of start-up.
    try:
        from amrnlg.neural.backend import keras
    except ModuleNotFoundError as error:
        raise AmrnlgError(
            f"cannot train, as {error.name} is not installed: this is a light install, or a "
            f"platform without TensorFlow. Training needs {_PLATFORMS}; its models generate here"
        ) from error
    from amrnlg.neural.variables import set_weights
    from amrnlg.training.fit import fit
    from amrnlg.training.recipe import Job

    recipe_type = settings.architecture.recipe()
    vocabularies = {
        name: (prior.vocabularies[name] if prior else Vocabulary()).grown(tokens)
        for name, tokens in recipe_type.tokens(data.pairs).items()
    }
    keras.utils.set_random_seed(options.seed)
    rehearsal = rehearsal_pairs(prior, data.pairs, options.seed)
    recipe = recipe_type(Job(settings, vocabularies, data, options, prior, rehearsal))
    if prior:
        set_weights(recipe.model, grow_weights(prior, vocabularies))
    rate = options.learning_rate or recipe.learning_rate
    progress = fit(recipe, rate, options.epochs, options.seed, resume_file, resume, report)
    outcome = {
        "learning_rate": rate,
        "epochs": progress.epoch,
        "steps": progress.epoch * recipe.steps_per_epoch,
        "best_epoch": progress.best_epoch,
        "validation_paper_bleu4": progress.best_score,
    } | ({"general_english": True} if rehearsal else {})
    lexicon = prior.lexicon.updated(data.lexicon) if prior else data.lexicon
    seen = data.seen.union(prior.trained_on if prior else data.seen)
    style = learn_style(data.pairs, data.lexicon)
    words = {word for pair in data.pairs for word in pair.template if isinstance(word, str)}
    style = prior.style.updated(style, words) if prior else style
    schema, weights = (
        prior.schema.updated(data.schema) if prior else data.schema,
        progress.best_weights,
    )
    return Checkpoint(settings, vocabularies, lexicon, weights, outcome, seen, style, schema)
