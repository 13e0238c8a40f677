"""What `fit` needs from an architecture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.neural.architecture import Settings
from amrnlg.neural.backend import keras
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.neural.recurrence import Tensor
from amrnlg.training.batches import Batch
from amrnlg.training.options import Options
from amrnlg.training.selection import TrainingData


class Job(NamedTuple):
    """`rehearsal` is what the prior knows, and should keep."""

    settings: Settings
    vocabularies: dict[str, Vocabulary]
    data: TrainingData
    options: Options
    prior: Checkpoint | None
    rehearsal: Sequence[Pair] = ()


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

    def __init__(self, job: Job) -> None: ...

    @staticmethod
    def tokens(pairs: Sequence[Pair]) -> dict[str, set[str]]:
        """What each vocabulary needs for these pairs."""

    def batches(self, rng: np.random.Generator) -> Iterator[Batch]:
        """One epoch."""

    def losses(self, sources: Tensor, targets: Tensor, seed: Tensor) -> Tensor:
        """The loss of each token: (B, T)."""

    def validate(self) -> float | None:
        """A score that is higher for a better model, or None without validation data."""
