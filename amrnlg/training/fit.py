"""The training loop: its learning-rate schedule, its stopping rule, and saving as it goes."""

import logging
import math
import time

import numpy as np
from threadpoolctl import ThreadpoolController

from amrnlg.errors import AmrnlgError
from amrnlg.neural.variables import get_weights
from amrnlg.training.progress import Progress
from amrnlg.training.recipe import Recipe
from amrnlg.training.step import Stepper
from amrnlg.training.trainer import Run

logger = logging.getLogger(__name__)

WARM_UP_STEPS = 30
# Training has stalled when this many rounds bring no gain in the validation score. A fall in the
# loss counts as a gain too, since BLEU-4 stays at 0 until whole sentences come right.
PATIENCE_ROUNDS, MIN_SCORE_GAIN, MIN_LOSS_GAIN = 3, 0.003, 0.2
COOL_DOWN_SHARE = 0.2
SAVE_SECONDS = 3


# The time loop's products are small, and on a busy machine BLAS's threads spend fifty times as long
# waiting for each other.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def fit(recipe: Recipe, learning_rate: float, run: Run) -> Progress:
    """Train `recipe.model`. The result's `best_weights` are the ones to keep.

    The learning rate warms up, holds, and falls to zero over the last epochs. Without --epochs,
    the fall begins as soon as validation stalls. All chance is drawn from (seed, epoch), so a
    resumed run ends where an unbroken one would.
    """
    stepper, epochs = Stepper(recipe), run.options.epochs
    variables = [*recipe.model.trainable_variables, *stepper.optimizer.variables]
    last_epoch = recipe.planned_epochs if epochs is None else epochs
    progress = Progress(last_epoch, decay_from=int(last_epoch * (1 - recipe.decay_share)))
    if run.resume and run.resume_file.path.exists():
        progress, values = run.resume_file.load()
        for variable, value in zip(variables, values, strict=True):
            variable.assign(value)
        logger.info("resuming after epoch %d", progress.epoch)
    saved_at = time.monotonic()
    while progress.epoch < progress.last_epoch:
        progress.loss = _run_epoch(recipe, stepper, progress, learning_rate, run.options.seed)
        progress.epoch += 1
        if progress.epoch % recipe.round_epochs == 0 or progress.epoch == progress.last_epoch:
            _validate(recipe, progress)
        if epochs is None:
            _end_if_stalled(recipe, progress)
        if time.monotonic() - saved_at > SAVE_SECONDS:
            run.resume_file.save(progress, [np.array(variable.numpy()) for variable in variables])
            saved_at = time.monotonic()
        run.report(progress)
    if progress.best_score is None:
        progress.best_weights, progress.best_epoch = get_weights(recipe.model), progress.epoch
    return progress


def _run_epoch(
    recipe: Recipe, stepper: Stepper, progress: Progress, learning_rate: float, seed: int
) -> float:
    rng, losses = np.random.default_rng([seed, progress.epoch]), []
    for index, batch in enumerate(recipe.batches(rng)):
        step = progress.epoch * recipe.steps_per_epoch + index
        epochs_left = progress.last_epoch - step / recipe.steps_per_epoch
        cooling = epochs_left / (progress.last_epoch - progress.decay_from)
        rate = learning_rate * min((step + 1) / WARM_UP_STEPS, 1, cooling)
        losses.append(stepper(batch, rate, int(rng.integers(2**31))))
    if not math.isfinite(sum(losses)):
        raise AmrnlgError("training diverged; try a lower --learning-rate")
    return sum(losses) / len(losses)


def _validate(recipe: Recipe, progress: Progress) -> None:
    score = recipe.validate()
    if score is None:
        return
    if progress.best_score is None or score >= progress.best_score:
        progress.best_score, progress.best_epoch = score, progress.epoch
        progress.best_weights = get_weights(recipe.model)
    if score >= progress.gain_score + MIN_SCORE_GAIN:
        progress.gain_score, progress.gain_epoch = score, progress.epoch
    if progress.loss <= progress.gain_loss - MIN_LOSS_GAIN:
        progress.gain_loss, progress.gain_epoch = progress.loss, progress.epoch


def _end_if_stalled(recipe: Recipe, progress: Progress) -> None:
    waited = progress.epoch - progress.gain_epoch
    is_holding = progress.best_score is not None and progress.epoch < progress.decay_from
    if is_holding and waited >= PATIENCE_ROUNDS * recipe.round_epochs:
        progress.decay_from = progress.epoch
        progress.last_epoch = progress.epoch + math.ceil(COOL_DOWN_SHARE * progress.epoch)
