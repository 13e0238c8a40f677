"""How the attention model is trained: on all rows, for a length set by the corpus's size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from amrnlg.checkpoint.architecture import Settings
from amrnlg.checkpoint.model import Weights
from amrnlg.generation.actions import to_actions
from amrnlg.generation.attention import Source, encode_items
from amrnlg.lexical.features import item_features
from amrnlg.lexical.pairs import Pair
from amrnlg.lexical.vocabulary import BOS, EOS, Vocabulary
from amrnlg.networks.attention import AttentionModel, attention_losses
from amrnlg.networks.recurrence import Tensor
from amrnlg.training.augmentation import Augmenter
from amrnlg.training.batches import Batch, Batcher
from amrnlg.training.options import Options
from amrnlg.training.selection import TrainingData

BATCH_SIZE = 32
# The number of steps is this times the square root of the number of distinct pairs.
STEPS_PER_ROOT, STEPS_PER_ROOT_FROM_PRIOR = 25, 12
LEARNING_RATE, LEARNING_RATE_FROM_PRIOR = 0.005, 0.003


class AttentionRecipe:
    decay_share = 0.67
    round_epochs = 1

    @staticmethod
    def tokens(pairs: Sequence[Pair]) -> dict[str, set[str]]:
        return {
            "words": {token for pair in pairs for token in pair.template if isinstance(token, str)},
            "features": {f for pair in pairs for row in item_features(pair.items) for f in row},
        }

    def __init__(
        self,
        settings: Settings,
        vocabularies: dict[str, Vocabulary],
        data: TrainingData,
        options: Options,
        has_prior: bool,
    ) -> None:
        words, features = vocabularies["words"], vocabularies["features"]
        self.model = AttentionModel(settings, {"words": len(words), "features": len(features)})
        counts: Counter[tuple[Source, tuple[int, ...]]] = Counter()
        for pair in data.pairs:
            target = (BOS, *to_actions(pair.template, words), EOS)
            counts[encode_items(pair.items, features), target] += pair.count
        self._batcher = Batcher(
            [source for source, _ in counts],
            [target for _, target in counts],
            list(counts.values()),
            BATCH_SIZE,
            pad_left=False,
        )
        self.steps_per_epoch = self._batcher.count
        steps = (STEPS_PER_ROOT_FROM_PRIOR if has_prior else STEPS_PER_ROOT) * len(counts) ** 0.5
        self.planned_epochs = ceil(steps / self.steps_per_epoch)
        self.learning_rate = LEARNING_RATE_FROM_PRIOR if has_prior else LEARNING_RATE
        self._augment = Augmenter([source for source, _ in counts], features, len(words))

    def batches(self, rng: np.random.Generator) -> Iterator[Batch]:
        for batch in self._batcher.epoch(rng):
            self._augment(batch, rng)
            yield batch

    def losses(self, sources: Tensor, targets: Tensor, seed: Tensor) -> Tensor:
        return attention_losses(self.model, sources, targets, seed)

    def validate(self, weights: Weights) -> None:
        return None
