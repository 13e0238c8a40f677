"""What `fit` needs from an architecture."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from amrnlg.checkpoint.model import Weights
from amrnlg.networks.backend import keras
from amrnlg.networks.recurrence import Tensor
from amrnlg.training.batches import Batch


class Recipe(Protocol):
    """`planned_epochs` is the most that run by default, the last `decay_share` of them with a
    falling learning rate. Validation is done every `round_epochs`.
    """

    model: keras.Model
    learning_rate: float
    decay_share: float
    max_gradient_norm: float
    steps_per_epoch: int
    planned_epochs: int
    round_epochs: int

    def batches(self, rng: np.random.Generator) -> Iterator[Batch]:
        """One epoch."""

    def losses(self, sources: Tensor, targets: Tensor, seed: Tensor) -> Tensor:
        """The loss of each token: (B, T)."""

    def validate(self, weights: Weights) -> float | None:
        """A score that is higher for better weights, or None without validation data."""
