"""Batches of distinct pairs of about one length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from amrnlg.neural.actions import pad


@dataclass(frozen=True)
class Batch:
    """`weights` (B,) make the weighted sum of token losses a mean over the corpus's tokens."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


class Batcher:
    """All batches have one size; spare rows repeat with weight 0.

    Pairs are grouped by `lengths`, blurred by log-normal noise of deviation `blur`.
    """

    def __init__(
        self,
        sources: Sequence[Sequence],
        targets: Sequence[Sequence[int]],
        counts: Sequence[float],
        batch_size: int,
        pad_left: bool,
        lengths: Sequence[int],
        blur: float,
    ) -> None:
        self._sources, self._targets = pad(sources, pad_left), pad(targets)
        self._pad_left = pad_left
        self._source_lengths = np.array([len(source) for source in sources])
        self._target_lengths = np.array([len(target) for target in targets])
        self._lengths, self._blur = np.array(lengths), blur
        self.count = -(-len(sources) // batch_size)
        self.size = min(batch_size, 8 * -(-len(sources) // (8 * self.count)))
        # By its full count, one pair such as "goodbye" would be most of any batch that it is in.
        weights = np.sqrt(counts)
        scale = self.count / np.dot(weights, self._target_lengths)
        self._weights = (weights * scale).astype(np.float32)

    def epoch(self, rng: np.random.Generator) -> Iterator[Batch]:
        noise = np.exp(rng.normal(0, self._blur, len(self._weights)))
        groups = np.array_split(np.argsort(self._lengths * noise), self.count)
        for index in rng.permutation(self.count):
            rows = np.resize(groups[index], self.size)
            weights = self._weights[rows]
            weights[len(groups[index]) :] = 0
            width = self._source_lengths[rows].max()
            sources = self._sources[rows, slice(-width, None) if self._pad_left else slice(width)]
            yield Batch(sources, self._targets[rows, : self._target_lengths[rows].max()], weights)
