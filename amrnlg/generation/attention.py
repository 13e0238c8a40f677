"""The attention model in NumPy; networks/attention.py is its Keras twin and explains it."""

from collections.abc import Sequence

import numpy as np

from amrnlg.checkpoint.architecture import Settings
from amrnlg.checkpoint.model import Weights
from amrnlg.generation.actions import FORM_COUNT, IMPOSSIBLE, pad, to_actions
from amrnlg.generation.layers import Lstm, dense, log_softmax
from amrnlg.lexical.abstraction import Items
from amrnlg.lexical.alignment import Copy, Template
from amrnlg.lexical.features import item_features
from amrnlg.lexical.vocabulary import BOS, PAD, Vocabulary

UNSAID_SCALE = 0.3  # keeps a sum over all items as small as one item

Source = tuple[tuple[int, ...], ...]


def encode_items(items: Items, features: Vocabulary) -> Source:
    """A row for each item: its features' ids, then its parent's index (the root's is its own)."""
    return tuple(
        (*(features[feature] for feature in row), max(item.parent, 0))
        for item, row in zip(items, item_features(items))
    )


class AttentionNetwork:
    def __init__(
        self, settings: Settings, vocabularies: dict[str, Vocabulary], weights: Weights
    ) -> None:
        self.words, self._features = vocabularies["words"], vocabularies["features"]
        self.weights, self._max_length = weights, settings.max_length
        self.scale = np.float32(settings.units**-0.5)
        self.decoders = [Lstm(weights, f"decoder{layer}") for layer in range(settings.layers)]
        self.output_kernel = np.ascontiguousarray(weights["words.embeddings"].T)

    def encode(self, items: Items) -> Source:
        return encode_items(items, self._features)

    def max_steps(self, items: Items) -> int:
        return min(self._max_length, 60) + 3 * len(items)

    def begin(self, graphs: Sequence[Items]) -> "AttentionDecoding":
        source, weights = pad([self.encode(items) for items in graphs]), self.weights
        mask = source[:, :, 0] != PAD
        own = weights["features.embeddings"][source[:, :, :-1]].sum(axis=2)
        parents = np.take_along_axis(own, source[:, :, -1:], axis=1)
        inputs = own + dense(parents, weights["parent.kernel"])
        forward, backward = Lstm(weights, "forward"), Lstm(weights, "backward")
        memory = (
            own
            + forward.run(dense(inputs, forward.kernel), mask)
            + backward.run(dense(inputs, backward.kernel)[:, ::-1], mask[:, ::-1])[:, ::-1]
        )
        views = dense(memory * mask[:, :, None], weights["memory.kernel"])
        return AttentionDecoding(self, views, np.where(mask, 0, IMPOSSIBLE)[:, None])

    def attention(self, items: Items, template: Template) -> list[np.ndarray]:
        """The weights over the items (S,) as each token of `template` is said."""
        decoding, weights = self.begin([items]), []
        covered = np.zeros((1, 1, len(items)), np.float32)
        for token, previous in zip(template, [BOS, *to_actions(template, self.words)]):
            decoding.step(np.array([[previous]]), covered)
            weights.append(decoding.attention[0, 0])
            if isinstance(token, Copy):
                covered[0, 0, token.item] = 1
        return weights


class AttentionDecoding:
    """`attention` holds the last step's weights over the items: (G, K, S)."""

    def __init__(self, network: AttentionNetwork, views: np.ndarray, padding: np.ndarray) -> None:
        self._network, self._views, self._padding = network, views, padding
        self._states = [layer.zero_state(len(views)) for layer in network.decoders]
        self._width = 1
        self.attention = np.empty(0)

    def step(self, previous: np.ndarray, covered: np.ndarray) -> np.ndarray:
        network, weights = self._network, self._network.weights
        units = len(network.output_kernel)
        keys, values, unsaid, pointers, spoken = (
            self._views[:, :, start : start + units] for start in range(0, 5 * units, units)
        )
        forms = self._views[:, :, 5 * units :]
        hidden = self._recur(0, self._embed(previous, spoken))
        self.attention = np.exp(log_softmax(self._match(hidden, keys, covered, 0)))
        hidden = hidden + self.attention @ values + UNSAID_SCALE * ((1 - covered) @ unsaid)
        for layer in range(1, len(network.decoders)):
            hidden = hidden + self._recur(layer, hidden)
        hidden = np.tanh(dense(hidden, weights["hidden.kernel"]) + weights["hidden.bias"])
        words = dense(hidden, network.output_kernel)
        words += weights["output.bias"]
        copies = (
            self._match(hidden, pointers, covered, 1)[..., None]
            + (dense(hidden, weights["forms.kernel"]) + weights["forms.bias"])[:, :, None]
            + forms[:, None]
        )
        return log_softmax(np.concatenate([words, copies.reshape(*previous.shape, -1)], axis=2))

    def select(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        rows = (graphs[:, None] * self._width + parents).ravel()
        self._states = [(hidden[rows], cell[rows]) for hidden, cell in self._states]
        self._width = parents.shape[1]
        if len(graphs) < len(self._views):
            self._views, self._padding = self._views[graphs], self._padding[graphs]

    def _embed(self, actions: np.ndarray, spoken: np.ndarray) -> np.ndarray:
        weights, size = self._network.weights, len(self._network.words)
        embedded = weights["words.embeddings"][np.minimum(actions, size - 1)]
        graphs, beams = np.nonzero(actions >= size)
        items, forms = np.divmod(actions[graphs, beams] - size, FORM_COUNT)
        embedded[graphs, beams] = spoken[graphs, items] + weights["forms.embeddings"][forms]
        return embedded

    def _recur(self, index: int, inputs: np.ndarray) -> np.ndarray:
        layer, rows = self._network.decoders[index], inputs.reshape(-1, inputs.shape[-1])
        self._states[index] = layer.step(rows @ layer.kernel, self._states[index])
        return self._states[index][0].reshape(inputs.shape)

    def _match(
        self, hidden: np.ndarray, keys: np.ndarray, covered: np.ndarray, head: int
    ) -> np.ndarray:
        scores = (hidden @ keys.transpose(0, 2, 1)) * self._network.scale
        repeat = hidden @ self._network.weights["coverage.kernel"][head]
        return scores + covered * repeat[..., None] + self._padding
