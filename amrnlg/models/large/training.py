"""Training an adapter: a new one on many pairs, or a prior's on a domain."""

import logging
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from amrnlg.corpus.examples import Example
from amrnlg.errors import AmrnlgError
from amrnlg.models.large.base import BASES, PIECES, WEIGHTS
from amrnlg.models.large.batches import Packing, Pair, encode
from amrnlg.neural.architecture import Settings, Weights
from amrnlg.training.options import Options
from amrnlg.training.progress import Progress, Report, ResumeFile
from amrnlg.training.trainer import Run, Trained

logger = logging.getLogger(__name__)

NEW_RATE, TRANSFER_RATE = 3e-3, 2e-3
WARM_UP_SHARE, DROPOUT = 0.05, 0.1
MOST_EPOCHS, MOST_VERSIONS = 8, 4
SAVE_SECONDS = 20


@dataclass(frozen=True)
class Job:
    """`prior` is the adapter to start from."""

    settings: Settings
    prior: Weights | None
    options: Options
    resume_file: ResumeFile
    resume: bool
    report: Report


def train(run: Run) -> Trained:
    """A repeated row counts by its square root, so a domain's usual wording leads."""
    examples = [p.example for p in run.data.pairs for _ in range(math.isqrt(p.count))]
    prior = run.prior.weights if run.prior else None
    job = run.settings, prior, run.options, run.resume_file, run.resume, run.report
    return train_on(examples, *job)


def train_on(examples: Sequence[Example], *job_fields: Any) -> Trained:
    job = Job(*job_fields)
    base, options = BASES[job.settings.base], job.options
    base.file(WEIGHTS)  # so that a failed download comes before the work
    epochs = default_epochs(len(examples)) if options.epochs is None else options.epochs
    count = min(max(epochs, 1), MOST_VERSIONS)
    return fit(job, encode(examples, base.file(PIECES).read_bytes(), count, options.seed), epochs)


def default_epochs(rows: int) -> int:
    return min(max(round(math.sqrt(20_000 / rows)), 1), MOST_EPOCHS)


def pairs_in_batch(rows: int) -> int:
    return 8 if rows < 500 else 16 if rows < 20_000 else 32


def fit(job: Job, versions: Sequence[Sequence[Pair]], epochs: int) -> Trained:
    """The rate warms up, then falls to zero. A resumed run ends where an unbroken one would."""
    from amrnlg.models.large.network import Network, keras

    seed, prior = job.options.seed, job.prior
    packing = Packing(versions, pairs_in_batch(len(versions)))
    plan = [(epoch, rows) for epoch in range(epochs) for rows in packing.epoch(epoch, seed)]
    rate = job.options.learning_rate or (TRANSFER_RATE if prior else NEW_RATE)
    warm_up = math.ceil(WARM_UP_SHARE * len(plan))
    schedule = keras.optimizers.schedules.CosineDecay(
        0.0, len(plan) - warm_up + 1, warmup_target=rate, warmup_steps=warm_up
    )
    dropout = DROPOUT if epochs > 1 else 0.0  # one pass cannot overfit
    network = Network(BASES[job.settings.base], job.settings.units, prior, seed, dropout)
    optimizer = keras.optimizers.AdamW(schedule, 0.01, beta_2=0.98, global_clipnorm=1.0)
    optimizer.build(network.trainable_variables)
    network.compile(optimizer)
    state = [*network.trainable_variables, *optimizer.variables, network.seeds.state]
    progress = Progress(last_epoch=epochs, decay_from=0)
    if job.resume and job.resume_file.path.exists():
        progress, values = job.resume_file.load()
        for variable, value in zip(state, values, strict=True):
            variable.assign(value)
        logger.info("resuming after step %d of %d", optimizer.iterations.numpy(), len(plan))
    losses, saved_at = [], time.monotonic()
    for step in range(int(optimizer.iterations.numpy()), len(plan)):
        network.reset_metrics()
        losses.append(float(network.train_on_batch(packing.arrays(plan[step][1]))))
        if not math.isfinite(losses[-1]):
            raise AmrnlgError("training diverged; try a lower --learning-rate")
        progress.epoch = plan[step + 1][0] if step + 1 < len(plan) else epochs
        progress.step, progress.last_step = step + 1, len(plan)
        progress.loss = float(np.mean(losses[-100:]))
        if time.monotonic() - saved_at > SAVE_SECONDS:  # an epoch can take hours
            job.resume_file.save(progress, [np.array(variable.numpy()) for variable in state])
            saved_at = time.monotonic()
        job.report(progress)
    outcome = {"learning_rate": rate, "epochs": epochs, "steps": len(plan), "pairs": len(versions)}
    return Trained(network.adapter(), outcome)
