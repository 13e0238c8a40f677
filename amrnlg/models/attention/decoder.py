"""The attention model in NumPy; network.py is its Keras twin and explains it.

M members of H units decode G graphs of S items, with K hypotheses each; N is G * K. The members'
logits are averaged, so their output layers act as one layer of M * H units.
"""

from collections.abc import Sequence

import numpy as np

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import Items
from amrnlg.abstraction.vocabulary import BOS, PAD, UNKNOWN, Vocabulary
from amrnlg.models.attention.features import NO_FRAME, frame_features, item_features
from amrnlg.models.attention.relations import RELATIONS, relations
from amrnlg.neural.actions import FORM_COUNT, IMPOSSIBLE, pad, to_actions
from amrnlg.neural.architecture import Settings, Weights
from amrnlg.neural.numpy_layers import Lstm, log_softmax, softmax

# These keep a sum over all items as small as one item.
UNSAID_SCALE, ORDER_SCALE = 0.3, 0.7

Source = tuple[tuple[int, ...], ...]


def encode_items(items: Items, features: Vocabulary) -> Source:
    """A row for each item: its features' ids, then its parent's index (the root's is its own)."""
    rows = item_features(items)
    if features[NO_FRAME] != UNKNOWN:
        rows = [(*row, *more) for row, more in zip(rows, frame_features(items))]
    return tuple(
        (*(features[feature] for feature in row), max(item.parent, 0))
        for item, row in zip(items, rows)
    )


class AttentionDecoder:
    def __init__(
        self, settings: Settings, vocabularies: dict[str, Vocabulary], weights: Weights
    ) -> None:
        self.words, self._features = vocabularies["words"], vocabularies["features"]
        self.weights, self.settings = weights, settings
        self.encoder = Lstm(weights, "encoder")
        self.decoders = [Lstm(weights, f"decoder{layer}") for layer in range(settings.layers)]
        words = weights["words.embeddings"]
        self.embeddings = np.concatenate([words, weights["forms.embeddings"]], axis=1)
        # Onto the words, and then the forms.
        kernels = np.concatenate([words.transpose(0, 2, 1), weights["forms.kernel"]], axis=2)
        self.output_kernel = np.concatenate(kernels) / np.float32(settings.members)
        self.output_bias = np.hstack([weights["output.bias"], weights["forms.bias"]]).mean(axis=0)

    def encode(self, items: Items) -> Source:
        return encode_items(items, self._features)

    def max_steps(self, items: Items) -> int:
        return min(self.settings.max_length, 60) + 3 * len(items)

    def begin(self, graphs: Sequence[Items]) -> "AttentionDecoding":
        source = pad([self.encode(items) for items in graphs])
        keep = source[:, :, 0] != PAD
        return AttentionDecoding(self, self._memory(source, keep), keep, source[:, :, -1])

    def attention(self, items: Items, template: Template) -> list[np.ndarray]:
        decoding, weights = self.begin([items]), []
        for previous in [BOS, *to_actions(template, self.words)][:-1]:
            decoding.step(np.array([[previous]]))
            weights.append(decoding.attention[:, 0, 0].mean(axis=0))
        return weights

    def _memory(self, source: np.ndarray, keep: np.ndarray) -> np.ndarray:
        """The encoder's state at each item: (M, G * S, H)."""
        weights, (count, size) = self.weights, keep.shape
        own = weights["features.embeddings"][:, np.concatenate(source)[:, :-1].T].sum(axis=1)
        parents = (source[:, :, -1] + size * np.arange(count)[:, None]).ravel()
        projected = self.encoder.project(own + own[:, parents] @ weights["parent.kernel"])
        projected = projected.reshape(2, len(own), count, size, -1).transpose(3, 0, 1, 2, 4)
        projected[:, 1] = projected[::-1, 1]
        kept = np.stack([keep.T, keep.T[::-1]], axis=1)[:, :, None, :, None]
        states = self.encoder.run(projected, kept)
        own += (states[:, 0] + states[::-1, 1]).transpose(1, 2, 0, 3).reshape(own.shape)
        return own * keep.reshape(-1, 1)


class AttentionDecoding:
    """`attention` holds the last step's weights over the items: (M, G, K, S).

    Tables of items have one more row, of zeros, which a word reads as item -1. Sums over the unsaid
    items are kept up to date as items are said, so that a step takes time in proportion to S.
    """

    def __init__(
        self, decoder: AttentionDecoder, memory: np.ndarray, keep: np.ndarray, parents: np.ndarray
    ) -> None:
        (members, _, units), (count, size) = memory.shape, keep.shape
        views = (memory @ decoder.weights["memory.kernel"]).reshape(members, count, size, -1)
        keys, values, unsaid, pointers, spoken = (
            views[..., start : start + units] for start in range(0, 5 * units, units)
        )
        scale, padding = np.float32(units**-0.5), np.where(keep, 0, IMPOSSIBLE)
        self._decoder, self._size, self._graphs = decoder, size, np.arange(count)[:, None]
        self._keys, self._values = (keys * scale).transpose(0, 1, 3, 2), values
        self._pointers = pointers.transpose(1, 0, 3, 2).reshape(count, -1, size) * (scale / members)
        self._forms = (views[..., 5 * units :].mean(axis=0) + padding[..., None])[:, None]
        self._spoken = np.zeros((members, count, size + 1, units), np.float32)
        self._spoken[:, :, :-1] = spoken

        # For each member, what an item adds to the attention scores, pointer scores and state.
        order = _order_scores(memory @ decoder.weights["order.kernel"], parents)
        self._if_unsaid = np.zeros((members, count, size + 1, 2 * size + units), np.float32)
        self._if_unsaid[:, :, :-1, : 2 * size] = order[0]
        self._if_unsaid[:, :, :-1, 2 * size :] = UNSAID_SCALE * unsaid
        self._if_unsaid[:, :, :-1] *= keep[..., None]
        self._if_last = np.zeros((members, count, size + 1, 2 * size), np.float32)
        self._if_last[:, :, :-1] = order[1]
        self._pending = self._if_unsaid.sum(axis=2, keepdims=True)
        self._pending[..., :size] += padding[:, None]

        words, copies = np.arange(len(decoder.words)), np.arange(size * FORM_COUNT)
        self._item_of = np.concatenate([np.full(len(words), -1), copies // FORM_COUNT])
        self._row_of = np.concatenate([words, len(words) + copies % FORM_COUNT])
        self._said = np.zeros((count, size + 1), bool)
        self._last = np.full((count, 1), -1)
        self._states = [layer.zero_state(count) for layer in decoder.decoders]
        self.attention = np.empty(0)

    def step(self, previous: np.ndarray) -> np.ndarray:
        decoder, weights, size = self._decoder, self._decoder.weights, self._size
        items = self._item_of[previous]
        self._mark_as_said(items)
        order = self._pending[..., : 2 * size] + self._if_last[:, self._graphs, self._last]
        hidden = self._spoken[:, self._graphs, items]
        hidden += decoder.embeddings[:, self._row_of[previous]]
        hidden = self._recur(0, hidden)
        self.attention = softmax(hidden @ self._keys + order[..., :size])
        hidden = hidden + self.attention @ self._values + self._pending[..., 2 * size :]
        for layer in range(1, len(decoder.decoders)):
            hidden += self._recur(layer, hidden)
        hidden = hidden.reshape(len(hidden), previous.size, -1) @ weights["hidden.kernel"]
        hidden += weights["hidden.bias"][:, None]
        joined = np.tanh(hidden).transpose(1, 0, 2).reshape(previous.size, -1)
        logits = (joined @ decoder.output_kernel + decoder.output_bias).reshape(*previous.shape, -1)
        pointed = joined.reshape(*previous.shape, -1) @ self._pointers
        pointed += order[..., size:].sum(axis=0) / len(order)
        copies = pointed[..., None] + logits[:, :, None, -FORM_COUNT:] + self._forms
        return log_softmax(
            np.concatenate([logits[:, :, :-FORM_COUNT], copies.reshape(*previous.shape, -1)], 2)
        )

    def select(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        rows = (graphs[:, None] * self._last.shape[1] + parents).ravel()
        self._states = [(hidden.take(rows, 1), cell.take(rows, 1)) for hidden, cell in self._states]
        self._said = self._said.take(rows, 0)
        self._last = self._last.take(rows).reshape(parents.shape)
        self._pending = self._pending[:, graphs[:, None], parents]
        if len(graphs) < len(self._graphs):
            self._keys, self._values = self._keys[:, graphs], self._values[:, graphs]
            self._pointers, self._forms = self._pointers[graphs], self._forms[graphs]
            self._graphs = self._graphs[graphs]

    def _mark_as_said(self, items: np.ndarray) -> None:
        positions = np.arange(items.size), items.ravel()
        fresh = np.where(self._said[positions].reshape(items.shape), -1, items)
        self._said[positions] = True
        self._pending -= self._if_unsaid[:, self._graphs, fresh]
        self._last = np.where(items < 0, self._last, items)

    def _recur(self, index: int, inputs: np.ndarray) -> np.ndarray:
        layer = self._decoder.decoders[index]
        rows = inputs.reshape(len(inputs), -1, inputs.shape[3])
        self._states[index] = layer.step(layer.project(rows), self._states[index])
        return self._states[index][0].reshape(inputs.shape)


def _order_scores(terms: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """What item i adds to j's two scores while i is unsaid, or was said last: (2, M, G, S, 2S)."""
    members, (count, size) = len(terms), parents.shape
    related = relations(parents)
    rows = len(RELATIONS) * np.arange(count * size).reshape(count, size)
    own, other = terms.reshape(members, -1, 2, 4).transpose(2, 0, 1, 3) * np.float32(ORDER_SCALE)
    scores = own.take(rows[:, :, None] + related, 1) + other.take(rows[:, None] + related, 1)
    scores = scores.reshape(members, count, size, size, 2, 2).transpose(4, 0, 1, 2, 5, 3)
    return scores.reshape(2, members, count, size, -1)
