"""Changing the attention model's batches at random, so that it copes with new graphs."""

from collections.abc import Sequence

import numpy as np

from amrnlg.generation.actions import FORM_COUNT
from amrnlg.generation.attention import Source
from amrnlg.lexical.features import CONCEPT_COLUMN, ONE, ROLE_COLUMN, VALUE
from amrnlg.lexical.vocabulary import PAD, UNKNOWN, Vocabulary
from amrnlg.training.batches import Batch

# A concept seen n times is hidden with probability HIDING + RARE_HIDING / sqrt(n).
HIDING, RARE_HIDING = 0.1, 0.6
SHUFFLING = 0.15


class Augmenter:
    def __init__(self, sources: Sequence[Source], features: Vocabulary, word_count: int) -> None:
        concepts = [row[CONCEPT_COLUMN] for source in sources for row in source]
        frequencies = np.maximum(np.bincount(concepts, minlength=len(features)), 1)
        self._hiding = HIDING + RARE_HIDING / frequencies**0.5
        self._hiding[[features[VALUE], features[ONE]]] = 0
        self._word_count = word_count

    def __call__(self, batch: Batch, rng: np.random.Generator) -> None:
        self._hide_concepts(batch, rng)
        for row in np.flatnonzero(rng.random(len(batch.sources)) < SHUFFLING):
            self._shuffle_branches(batch.sources[row], batch.targets[row], rng)

    def _hide_concepts(self, batch: Batch, rng: np.random.Generator) -> None:
        """Only concepts that the sentence says are hidden: an unknown one is then always said."""
        concepts = batch.sources[:, :, CONCEPT_COLUMN]
        said = np.zeros(concepts.shape, bool)
        rows, steps = np.nonzero(batch.targets >= self._word_count)
        said[rows, (batch.targets[rows, steps] - self._word_count) // FORM_COUNT] = True
        concepts[said & (rng.random(concepts.shape) < self._hiding[concepts])] = UNKNOWN

    def _shuffle_branches(
        self, source: np.ndarray, target: np.ndarray, rng: np.random.Generator
    ) -> None:
        """Branches with the same role keep their order, which is that of "big red ball"."""
        size = np.count_nonzero(source[:, CONCEPT_COLUMN] != PAD)
        roles, parents = source[:size, ROLE_COLUMN].tolist(), source[:size, -1].tolist()
        ranks = dict(zip(roles, rng.random(size)))
        paths: list[tuple] = [()]
        for index in range(1, size):
            paths.append((*paths[parents[index]], ranks[roles[index]], index))
        order = sorted(range(size), key=paths.__getitem__)
        new_index = np.argsort(order)
        source[:size] = source[order]
        source[:size, -1] = new_index[source[:size, -1]]
        copies = target >= self._word_count
        items, forms = np.divmod(target[copies] - self._word_count, FORM_COUNT)
        target[copies] = self._word_count + new_index[items] * FORM_COUNT + forms
