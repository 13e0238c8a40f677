"""The choices that `train` and `transfer` share."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from amrnlg.corpus.rows import DEFAULT_KEYS, Keys
from amrnlg.errors import AmrnlgError

MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Options:
    """`limit` keeps that many training rows of each domain. None is the architecture's default.

    `whole` trains on every row, the validation rows too. `exclude` names a domain whose test rows
    are left out.
    """

    split: str | None = None
    seed: int = 0
    epochs: int | None = None
    learning_rate: float | None = None
    limit: int | None = None
    all_wordings: bool = False
    skip_bad: bool = False
    whole: bool = False
    exclude: str | None = None
    show_dropped: bool = False
    keys: Keys = DEFAULT_KEYS

    @property
    def all_phrases(self) -> bool:
        """With no split named, a network's is `random`, and a phrasebook has the test rows too."""
        return not self.split

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MAX_SEED:
            raise AmrnlgError(f"the seed must be from 0 to {MAX_SEED}")
        if self.epochs is not None and self.epochs < 0:
            raise AmrnlgError("epochs must not be negative")
        if self.limit is not None and self.limit < 1:
            raise AmrnlgError("the limit must be at least 1")
        if self.learning_rate is not None and not 0 < self.learning_rate < math.inf:
            raise AmrnlgError("the learning rate must be a positive number")

    def provenance(self) -> dict[str, Any]:
        """Those that shape the model. The split is recorded with each domain."""
        unrecorded = ("split", "skip_bad", "show_dropped", "keys")
        return {name: value for name, value in asdict(self).items() if name not in unrecorded}
