"""An ensemble of LSTM encoder-decoders with embeddings, attention and inflected copying.

M members of H units, B graphs of S items, T steps, V words, F forms. Every weight has the members
as its first axis (the encoder's: after its two directions), and each member has a loss of its own.

The encoder reads one position for each item (its features, and its parent's) in both directions.
The decoder's first layer reads the previous action. Its state attends over the items, and is joined
by a sum of the items not yet said. One softmax then chooses a word, or an item and a form. Both
attention and copying favour an item by where it lies from the last item said and from those still
unsaid. No attention is fed back, so in training each layer runs over all steps at once.
"""

from typing import Any

import numpy as np

from amrnlg.models.attention.decoder import ORDER_SCALE, UNSAID_SCALE
from amrnlg.models.attention.relations import RELATIONS, relations
from amrnlg.neural.actions import FORM_COUNT, IMPOSSIBLE
from amrnlg.neural.architecture import Settings
from amrnlg.neural.backend import keras, tf
from amrnlg.neural.losses import cross_entropy
from amrnlg.neural.recurrence import Packing, Tensor, pack, recur

DROPOUT = 0.25
WORD_DROPOUT = 0.1
LABEL_SMOOTHING = 0.1
EMBEDDING_STDDEV = 0.15


class AttentionModel(keras.Model):
    def __init__(self, settings: Settings, sizes: dict[str, int], dropout: float = DROPOUT) -> None:
        super().__init__()
        self.settings, self.word_count, self.dropout = settings, sizes["words"], dropout
        self.arrays = {}
        for name, axes in settings.architecture.weight_shapes(settings).items():
            shape = tuple(sizes[axis] if isinstance(axis, str) else axis for axis in axes)
            self.arrays[name] = self.add_weight(shape, "zeros", name=name)
            self.arrays[name].assign(_initial_weights(name, shape, settings.units))
        self.built = True

    def call(self, sources: Tensor, previous: Tensor) -> Tensor:
        """Items (B, S, features + 1) and previous actions (B, T) -> logits (M, B, T, V + S * F)."""
        steps = pack(previous != 0)
        return _look_up(self.logits(sources, previous, steps), steps.places)

    def logits(
        self, sources: Tensor, previous: Tensor, steps: Packing, seed: Tensor = None
    ) -> Tensor:
        """As `call`, but only at the P packed `steps`: (M, P, V + S * F).

        With a `seed` (a scalar), dropout is on and depends on nothing else.
        """
        arrays, dropout, units = self.arrays, _Dropout(seed, self.dropout), self.settings.units
        keep = tf.cast(sources[:, :, 0] != 0, tf.float32)
        memory = self._encode(sources, keep, dropout)
        keys, values, unsaid_values, pointers, spoken, item_forms = tf.split(
            _dense(memory, arrays["memory.kernel"]), [units] * 5 + [FORM_COUNT], axis=3
        )
        copy = previous - self.word_count
        copied = tf.one_hot(copy // FORM_COUNT, tf.shape(sources)[1])  # all zeros for a word
        unsaid = tf.nn.relu(keep[:, None] - tf.cumsum(copied, axis=1))
        last = tf.gather(copied, _latest(copy >= 0), batch_dims=1)
        order = _order_scores(_dense(memory, arrays["order.kernel"]), sources, unsaid, last)
        attention_order, pointer_order = tf.unstack(order + (1 - keep[:, None]) * float(IMPOSSIBLE))

        table = tf.concat([arrays["words.embeddings"], arrays["forms.embeddings"]], 1)
        rows = tf.where(copy < 0, previous, self.word_count + copy % FORM_COUNT)
        embedded = dropout.whole(_look_up(table, rows) + copied @ spoken)
        hidden = self._lstms("decoder0", dropout(embedded), steps)
        scores = tf.matmul(hidden, keys, transpose_b=True) * units**-0.5 + attention_order
        hidden += tf.nn.softmax(scores) @ values + (UNSAID_SCALE * unsaid) @ unsaid_values
        for layer in range(1, self.settings.layers):
            hidden += self._lstms(f"decoder{layer}", dropout(hidden), steps)
        hidden = tf.tanh(_dense(dropout(hidden), arrays["hidden.kernel"], arrays["hidden.bias"]))
        pointed = tf.matmul(hidden, pointers, transpose_b=True) * units**-0.5 + pointer_order

        hidden, pointed = _packed(hidden, steps), _packed(pointed, steps)
        words = tf.matmul(hidden, arrays["words.embeddings"], transpose_b=True)
        words += tf.expand_dims(arrays["output.bias"], 1)
        forms = hidden @ arrays["forms.kernel"] + tf.expand_dims(arrays["forms.bias"], 1)
        item_forms = tf.reshape(item_forms, [self.settings.members, tf.shape(sources)[0], -1])
        item_forms = _look_up(item_forms, steps.tokens // tf.shape(previous)[1])
        copies = tf.reshape(pointed[..., None] + tf.expand_dims(forms, 2), tf.shape(item_forms))
        return tf.concat([words, copies + item_forms], 2)

    def _encode(self, sources: Tensor, keep: Tensor, dropout: "_Dropout") -> Tensor:
        """The state at each item: (M, B, S, H)."""
        own = tf.reduce_sum(_look_up(self.arrays["features.embeddings"], sources[:, :, :-1]), 3)
        own = dropout(own)
        parents = tf.one_hot(sources[:, :, -1], tf.shape(sources)[1]) @ own
        inputs = own + _dense(parents, self.arrays["parent.kernel"])
        lengths = tf.cast(tf.reduce_sum(keep, 1), tf.int32)
        both_ways = tf.concat([inputs, tf.reverse_sequence(inputs, lengths, 2, 1)], 0)
        forward, backward = tf.split(self._lstms("encoder", both_ways, pack(keep > 0)), 2)
        backward = tf.reverse_sequence(backward, lengths, 2, 1)
        return dropout(own + forward + backward) * keep[:, :, None]

    def _lstms(self, name: str, inputs: Tensor, packing: Packing) -> Tensor:
        """An LSTM for each of (N, B, T, H). What it gives for padding means nothing."""
        count, units, arrays = inputs.shape[0], self.settings.units, self.arrays
        kernel, recurrent_kernel, bias = (
            tf.reshape(arrays[f"{name}.{kind}"], [count, -1, 4 * units])
            for kind in ("kernel", "recurrent_kernel", "bias")
        )
        peepholes = arrays.get(f"{name}.peepholes", tf.zeros((count, 3, units)))
        hidden = recur(
            tf.transpose(_packed(inputs, packing) @ kernel + bias, [1, 0, 2]),
            packing.widths,
            recurrent_kernel,
            tf.reshape(peepholes, [count, 3, units]),
        )
        return _look_up(tf.transpose(hidden, [1, 0, 2]), packing.places)


def attention_losses(
    model: AttentionModel, sources: Tensor, targets: Tensor, seed: Tensor
) -> Tensor:
    """The members' mean smoothed cross-entropy of each action after BOS: (B, T - 1)."""
    is_real = targets[:, 1:] != 0
    steps = pack(is_real)
    logits = model.logits(sources, targets[:, :-1], steps, seed)
    wanted = tf.gather(tf.reshape(targets[:, 1:], [-1]), steps.tokens)
    losses = cross_entropy(logits, tf.tile(wanted[None], [model.settings.members, 1]))
    # Smoothing over the words alone, since the number of copies differs from graph to graph.
    mean, size = tf.reduce_mean(logits, 0), model.word_count
    margin = tf.gather(mean, wanted, batch_dims=1) - tf.reduce_mean(mean[:, :size], 1)
    losses = tf.reduce_mean(losses, 0) + LABEL_SMOOTHING * margin
    return tf.where(is_real, tf.gather(losses, steps.places), 0.0)


def _initial_weights(name: str, shape: tuple[int, ...], units: int) -> Any:
    owner, kind = name.split(".")
    if kind == "bias" and shape[-1] == 4 * units and owner.startswith(("encoder", "decoder")):
        return np.broadcast_to(np.repeat([0.0, 1.0, 0.0, 0.0], units), shape)  # open forget gates
    if kind in ("bias", "peepholes") or owner == "order":
        return np.zeros(shape)
    if kind == "embeddings":
        stddev = EMBEDDING_STDDEV
    else:
        stddev = (2 / (units + shape[-1])) ** 0.5 if shape[-1] == 4 * units else units**-0.5
    return keras.random.normal(shape, stddev=stddev)


def _latest(happened: Tensor) -> Tensor:
    """For each step, the latest one up to it at which something happened, or 0: (B, T)."""
    steps = tf.range(tf.shape(happened)[1])
    return tf.reduce_max(tf.where(happened[:, None] & (steps <= steps[:, None]), steps, 0), 2)


def _order_scores(terms: Tensor, sources: Tensor, unsaid: Tensor, last: Tensor) -> Tensor:
    """What the unsaid items and the last one (B, T, S) add to attention and pointer scores.

    Items i and j each bring a term for their relation. `terms` is (M, B, S, relations * 8): as i or
    as j, with i unsaid or last, and for each of the two scores. The result is (2, M, B, T, S).
    """
    members, (batch, _, size) = terms.shape[0], tf.unstack(tf.shape(unsaid))
    related = tf.numpy_function(relations, [sources[:, :, -1]], tf.int32, stateful=False)
    rows = len(RELATIONS) * tf.reshape(tf.range(batch * size), [batch, size])
    terms = tf.transpose(tf.reshape(terms * ORDER_SCALE, [members, -1, 2, 4]), [2, 1, 3, 0])
    own, other = tf.unstack(tf.reshape(terms, [2, -1, 4 * members]))
    pairs = tf.gather(own, rows[:, :, None] + related) + tf.gather(other, rows[:, None] + related)
    pairs = tf.transpose(tf.reshape(pairs, [batch, size, size, 2, 2 * members]), [0, 3, 1, 4, 2])
    scores = tf.concat([unsaid, last], 2) @ tf.reshape(pairs, [batch, 2 * size, -1])
    return tf.transpose(tf.reshape(scores, [batch, -1, 2, members, size]), [2, 3, 0, 1, 4])


class _Dropout:
    """Stateless, so that a resumed run draws what an unbroken one would."""

    def __init__(self, seed: Tensor, rate: float) -> None:
        self._seed, self._rate, self._uses = seed, rate, 0

    def __call__(self, values: Tensor) -> Tensor:
        if self._seed is None:
            return values
        # One mask for all steps of a sequence.
        shape = [values.shape[0], tf.shape(values)[1], 1, values.shape[3]]
        return values * (self._mask(shape, self._rate) / (1 - self._rate))

    def whole(self, values: Tensor) -> Tensor:
        """Drop whole steps."""
        if self._seed is None:
            return values
        return values * self._mask(tf.shape(values)[:3], WORD_DROPOUT)[..., None]

    def _mask(self, shape: Any, rate: float) -> Tensor:
        self._uses += 1
        return tf.cast(
            tf.random.stateless_uniform(shape, [self._seed, self._uses]) >= rate, "float32"
        )


def _look_up(tables: Tensor, ids: Tensor) -> Tensor:
    """(M, rows, H) -> (M, *ids.shape, H). Its gradient is quickest along a first axis."""
    members, (_, rows, units) = tables.shape[0], tf.unstack(tf.shape(tables))
    offsets = np.arange(members, dtype=np.int32).reshape(-1, *[1] * len(ids.shape)) * rows
    return tf.gather(tf.reshape(tables, [-1, tables.shape[2] or units]), ids + offsets)


def _packed(values: Tensor, packing: Packing) -> Tensor:
    """(M, B, T, D) -> (M, P, D)."""
    size = values.shape[3] or tf.shape(values)[3]
    return _look_up(tf.reshape(values, [values.shape[0], -1, size]), packing.tokens)


def _dense(inputs: Tensor, kernel: Tensor, bias: Tensor = None) -> Tensor:
    """(M, B, T, H) -> (M, B, T, D), in one matrix product for each member."""
    members, units, size = kernel.shape
    product = tf.reshape(inputs, [members, -1, units]) @ kernel
    if bias is not None:
        product += tf.expand_dims(bias, 1)
    return tf.reshape(product, [members, tf.shape(inputs)[1], tf.shape(inputs)[2], size])
