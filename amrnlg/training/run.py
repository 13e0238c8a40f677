"""From domains, and perhaps a prior, to a weight file."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from amrnlg.atomic import require_not_input, require_writable
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.download import file_hash
from amrnlg.corpus.examples import Corpus
from amrnlg.corpus.fingerprints import Fingerprints
from amrnlg.domains import Domain, as_domains, is_named, load_domain
from amrnlg.errors import AmrnlgError
from amrnlg.neural.architecture import (
    GRAPH_ARCHITECTURE,
    RECORD_ARCHITECTURE,
    Settings,
    choose_settings,
)
from amrnlg.neural.checkpoint import Checkpoint, load_checkpoint
from amrnlg.phrasebook.file import is_phrase_file
from amrnlg.records.record import Record
from amrnlg.selector import ALWAYS, GRAMMAR, NETWORK, NEW_WORDS, Policy
from amrnlg.storage.hdf5 import require_model_or_nothing
from amrnlg.storage.shipped import model_file
from amrnlg.training.options import Options
from amrnlg.training.phrases import model_of_phrase_file, model_of_rows, with_phrasebook
from amrnlg.training.progress import Report, ResumeFile
from amrnlg.training.selection import choose_rows, training_data
from amrnlg.training.style import learn_style
from amrnlg.training.trainer import Run, Trained
from amrnlg.version import __version__

logger = logging.getLogger(__name__)

# A prior's path; or settings; or some of them, with an `arch` of None for the inputs to decide.
Start = Path | Settings | Mapping[str, Any]


def run_training(
    domains: Domain | Sequence[Domain],
    start: Start,
    output: Path,
    options: Options,
    resume: bool = False,
    report: Report = lambda progress: None,
    force: bool = False,
) -> Checkpoint:
    """Train from scratch or from a prior, and write the model to `output`."""
    if not (domains := as_domains(domains)):
        raise AmrnlgError("no domain to train on")
    start = model_file(start) if isinstance(start, Path) else start
    partial = output.with_name(f"{output.name}.partial")
    files = [Path(domain) for domain in domains if is_named(domain) and domain not in CATALOGUE]
    for path in (output, partial):
        require_writable(path)
        require_not_input(path, [*files, options.exclude], "the corpus")
        if isinstance(start, Path):
            require_not_input(path, [start], "the prior")
        require_model_or_nothing(path, force)
    if phrases := next(filter(is_phrase_file, files), None):
        arch = start["arch"] if isinstance(start, Mapping) else "a network"
        if len(domains) > 1 or arch not in (None, RECORD_ARCHITECTURE):
            raise AmrnlgError(f"{phrases} holds phrases; give it to 'train' alone, with no --arch")
        model = model_of_phrase_file(phrases)
    else:
        model = _learn(domains, start, options, partial, resume, report)
    model = replace(model, provenance={"amrnlg": __version__} | model.provenance)
    model.save(output)
    partial.unlink(missing_ok=True)
    logger.info("wrote %s", output)
    return model


def _learn(
    domains: Sequence[Domain],
    start: Start,
    options: Options,
    partial: Path,
    resume: bool,
    report: Report,
) -> Checkpoint:
    prior, lineage = None, None
    if isinstance(start, Path):
        prior = load_checkpoint(start)
        if not prior.weights:
            raise AmrnlgError(
                f"{start} is a phrasebook, with no network to transfer; "
                "give 'train' a --domain for its rows and another for the new ones"
            )
        lineage = {"file": start.name, "sha256": file_hash(start), **prior.provenance}
        start = prior.settings
    elif isinstance(start, Mapping) and start["arch"]:
        start = choose_settings(**start)
    corpora = [load_domain(domain, options.skip_bad, options.keys) for domain in domains]
    settings = _settings(start, corpora, options)
    rows = choose_rows(corpora, options)
    if settings.arch == RECORD_ARCHITECTURE:
        return model_of_rows(settings, corpora, rows, options)
    data = training_data(rows, options, settings.architecture)
    longest = max(settings.max_length, *(len(pair.template) for pair in data.pairs))
    settings = replace(settings, max_length=longest)
    provenance = {"domains": rows.domains, "prior": lineage} | options.provenance()
    name = json.dumps([__version__, asdict(settings), provenance])
    resume_file = ResumeFile(partial, hashlib.sha256(name.encode()).hexdigest())
    run = Run(settings, data, options, prior, resume_file, resume, report)
    model = _train(run, provenance, Fingerprints.of(rows.examples))
    return with_phrasebook(model, corpora, rows, options)


def _settings(
    start: Settings | Mapping[str, Any], corpora: Sequence[Corpus], options: Options
) -> Settings:
    are_records = {isinstance(row.input, Record) for corpus in corpora for row in corpus.examples}
    if not isinstance(start, Settings):
        if are_records != {True}:
            return choose_settings(**{**start, "arch": GRAPH_ARCHITECTURE})
        given = {**start, "epochs": options.epochs, "learning_rate": options.learning_rate}
        if unused := [name for name, value in given.items() if value is not None]:
            logger.warning("records get a phrasebook; --arch is needed for %s", ", ".join(unused))
        return Settings(RECORD_ARCHITECTURE)
    if start.arch == RECORD_ARCHITECTURE and False in are_records:
        raise AmrnlgError("a phrasebook words only records, and some of these rows are graphs")
    if start.architecture.writer and True in are_records:
        raise AmrnlgError("this model words only graphs; for records, use 'train' with no --arch")
    return start


def _train(run: Run, provenance: dict[str, Any], seen: Fingerprints) -> Checkpoint:
    # The trainer is imported only now, so that bad input is refused before TensorFlow's start-up.
    trained: Trained = resolve_name(run.settings.architecture.trainer)(run)
    data, prior = run.data, run.prior
    lexicon, schema = data.lexicon, data.schema
    style, policy = learn_style(data.pairs, lexicon), Policy(second_opinion=NEW_WORDS)
    if prior:
        words = {word for pair in data.pairs for word in pair.template if isinstance(word, str)}
        style, seen = prior.style.updated(style, words), seen.union(prior.trained_on)
        lexicon, schema = prior.lexicon.updated(lexicon), prior.schema.updated(schema)
        policy = prior.policy
    if policy.sources == (NETWORK, GRAMMAR):  # the grammar's sentence lacks the domain's style
        policy = replace(policy, sources=Policy().sources)
    if policy.second_opinion == ALWAYS:  # on graphs like its own rows it now knows better
        policy = replace(policy, second_opinion=NEW_WORDS)
    policy = replace(policy, keeps_doubtful=style.misuses_roles, unsure_beyond=0.0)
    return Checkpoint(
        run.settings,
        trained.vocabularies,
        lexicon,
        trained.weights,
        provenance | trained.outcome,
        seen,
        style,
        schema,
        policy,
        prior.phrasebook if prior else None,
    )
