"""From domains, and perhaps a prior, to a weight file."""

import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from amrnlg.atomic import require_not_input, require_writable
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.download import file_hash
from amrnlg.domains import DomainName, load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.neural.architecture import Settings
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.selector import ALWAYS, NEW_WORDS, Policy
from amrnlg.storage.hdf5 import require_model_or_nothing
from amrnlg.storage.shipped import model_file
from amrnlg.training.options import Options
from amrnlg.training.progress import Report, ResumeFile
from amrnlg.training.selection import select_rows
from amrnlg.training.style import learn_style
from amrnlg.training.trainer import Run, Trained
from amrnlg.version import __version__

logger = logging.getLogger(__name__)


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

    checkpoint = _train(Run(settings, data, options, prior, resume_file, resume, report))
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


def _train(run: Run) -> Checkpoint:
    # The trainer is imported only now, so that bad input is refused before TensorFlow's start-up.
    trained: Trained = resolve_name(run.settings.architecture.trainer)(run)
    data, prior = run.data, run.prior
    lexicon, seen, schema = data.lexicon, data.seen, data.schema
    style, policy = learn_style(data.pairs, lexicon), Policy(second_opinion=NEW_WORDS)
    if prior:
        words = {word for pair in data.pairs for word in pair.template if isinstance(word, str)}
        style, seen = prior.style.updated(style, words), seen.union(prior.trained_on)
        lexicon, schema = prior.lexicon.updated(lexicon), prior.schema.updated(schema)
        policy = prior.policy
    if policy.second_opinion == ALWAYS:  # on graphs like its own rows it now knows better
        policy = replace(policy, sources=Policy().sources, second_opinion=NEW_WORDS)
    policy = replace(policy, keeps_doubtful=style.misuses_roles)
    vocabularies, weights, outcome = trained.vocabularies, trained.weights, trained.outcome
    return Checkpoint(
        run.settings, vocabularies, lexicon, weights, outcome, seen, style, schema, policy
    )
