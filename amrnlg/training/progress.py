"""The state of a run between epochs, and its file, from which `--resume` goes on."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from amrnlg.errors import AmrnlgError, ModelError
from amrnlg.neural.architecture import Weights
from amrnlg.storage.hdf5 import read_arrays, write_arrays


@dataclass
class Progress:
    """`last_epoch` is where the run will end, and the learning rate falls from `decay_from` on.

    A run whose epochs are long counts its steps too.
    """

    last_epoch: int
    decay_from: int
    epoch: int = 0
    step: int = 0
    last_step: int = 0
    loss: float = 0.0
    best_score: float | None = None
    best_epoch: int = 0
    gain_epoch: int = 0  # the last epoch that clearly improved the score or the loss
    gain_score: float = 0.0
    gain_loss: float = 1e9
    best_weights: Weights = field(default_factory=dict)


Report = Callable[[Progress], None]


@dataclass(frozen=True)
class ResumeFile:
    """`run` identifies the data, options and prior, so that no other run takes this state."""

    path: Path
    run: str

    def save(self, progress: Progress, variables: list[np.ndarray]) -> None:
        numbers = asdict(progress)
        arrays = {f"best {name}": array for name, array in numbers.pop("best_weights").items()}
        arrays |= {f"variable {index}": array for index, array in enumerate(variables)}
        write_arrays(self.path, {"run": self.run, "progress": numbers}, arrays)

    def load(self) -> tuple[Progress, list[np.ndarray]]:
        description, arrays = read_arrays(self.path)
        if not isinstance(description, dict) or description.get("run") != self.run:
            raise AmrnlgError(
                f"{self.path} is from a run with other data or options; "
                "repeat that command, or leave out --resume to start again"
            )
        best = {name[5:]: array for name, array in arrays.items() if name.startswith("best ")}
        try:
            variables = [arrays[f"variable {index}"] for index in range(len(arrays) - len(best))]
            return Progress(**description["progress"], best_weights=best), variables
        except (KeyError, TypeError) as error:
            raise ModelError(f"{self.path}: damaged; leave out --resume to start again") from error
