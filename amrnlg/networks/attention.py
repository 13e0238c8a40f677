"""An LSTM encoder-decoder with embeddings, attention and inflected copying.

B graphs of S items, T steps, H units, V words, F forms.

The encoder reads one position for each item (its features, and its parent's) in both directions.
The decoder's first layer reads the previous action. Its state attends over the items, and is joined
by a sum of the items not yet said. One softmax then chooses a word, or an item and a form.
No attention is fed back, so in training each layer runs over all steps at once.
"""

from typing import Any

from amrnlg.checkpoint.architecture import Settings, weight_shapes
from amrnlg.generation.actions import FORM_COUNT, IMPOSSIBLE
from amrnlg.generation.attention import UNSAID_SCALE
from amrnlg.networks.backend import keras, tf
from amrnlg.networks.lstm import PeepholeLSTM
from amrnlg.networks.recurrence import Tensor

DROPOUT = 0.35
WORD_DROPOUT = 0.1
LABEL_SMOOTHING = 0.1
EMBEDDING_STDDEV = 0.15


class AttentionModel(keras.Model):
    def __init__(self, settings: Settings, sizes: dict[str, int]) -> None:
        super().__init__()
        self.units, self.word_count = settings.units, sizes["words"]
        names = ["forward", "backward", *(f"decoder{n}" for n in range(settings.layers))]
        self.lstms = [PeepholeLSTM(self.units, settings.peepholes, name=name) for name in names]
        for lstm in self.lstms:
            lstm.build((None, None, self.units))
        self.arrays = {}
        for name, axes in weight_shapes(settings).items():
            owner, _, kind = name.partition(".")
            if owner not in names:
                shape = tuple(sizes[axis] if isinstance(axis, str) else axis for axis in axes)
                stddev = {"embeddings": EMBEDDING_STDDEV, "kernel": self.units**-0.5}.get(kind)
                initializer = keras.initializers.RandomNormal(stddev=stddev) if stddev else "zeros"
                self.arrays[name] = self.add_weight(shape, initializer, name=name)
        self.built = True

    def call(self, sources: Tensor, previous: Tensor, seed: Tensor = None) -> Tensor:
        """Items (B, S, features + 1) and previous actions (B, T) -> logits (B, T, V + S * F).

        With a `seed` (a scalar), dropout is on and depends on nothing else.
        """
        arrays, dropout = self.arrays, _Dropout(seed)
        keep = tf.cast(sources[:, :, 0] != 0, tf.float32)
        views = _dense(self._encode(sources, keep, dropout), arrays["memory.kernel"])
        keys, values, unsaid, pointers, spoken, forms = tf.split(
            views, [self.units] * 5 + [FORM_COUNT], axis=2
        )
        copy = previous - self.word_count
        copied = tf.one_hot(copy // FORM_COUNT, tf.shape(sources)[1])  # all zeros for a word
        covered = tf.minimum(tf.cumsum(copied, axis=1), 1.0)
        table = tf.concat([arrays["words.embeddings"], arrays["forms.embeddings"]], 0)
        rows = tf.where(copy < 0, previous, self.word_count + copy % FORM_COUNT)
        embedded = dropout.whole(tf.gather(table, rows) + copied @ spoken)

        def match(hidden: Tensor, keys: Tensor, head: int) -> Tensor:
            scores = tf.matmul(hidden, keys, transpose_b=True) * self.units**-0.5
            repeat = tf.reduce_sum(hidden * arrays["coverage.kernel"][head], 2, keepdims=True)
            return scores + covered * repeat + (1 - keep[:, None]) * float(IMPOSSIBLE)

        hidden = self.lstms[2](dropout(embedded))
        attention = tf.nn.softmax(match(hidden, keys, 0))
        hidden += attention @ values + UNSAID_SCALE * ((1 - covered) @ unsaid)
        for lstm in self.lstms[3:]:
            hidden += lstm(dropout(hidden))
        hidden = tf.tanh(_dense(dropout(hidden), arrays["hidden.kernel"]) + arrays["hidden.bias"])
        words = _dense(hidden, tf.transpose(arrays["words.embeddings"])) + arrays["output.bias"]
        copies = (
            match(hidden, pointers, 1)[..., None]
            + (_dense(hidden, arrays["forms.kernel"]) + arrays["forms.bias"])[:, :, None]
            + forms[:, None]
        )
        return tf.concat([words, tf.reshape(copies, [*tf.unstack(tf.shape(previous)), -1])], 2)

    def _encode(self, sources: Tensor, keep: Tensor, dropout: "_Dropout") -> Tensor:
        embeddings = tf.convert_to_tensor(self.arrays["features.embeddings"])
        own = dropout(tf.reduce_sum(tf.gather(embeddings, sources[:, :, :-1]), 2))
        parents = tf.one_hot(sources[:, :, -1], tf.shape(sources)[1]) @ own
        inputs = own + _dense(parents, self.arrays["parent.kernel"])
        forward = self.lstms[0](inputs, keep=keep)
        backward = self.lstms[1](tf.reverse(inputs, [1]), keep=tf.reverse(keep, [1]))
        return dropout(own + forward + tf.reverse(backward, [1])) * keep[:, :, None]


def attention_losses(
    model: AttentionModel, sources: Tensor, targets: Tensor, seed: Tensor
) -> Tensor:
    """The smoothed cross-entropy of each action after BOS in `targets`: (B, T - 1)."""
    logits, wanted = model(sources, targets[:, :-1], seed=seed), targets[:, 1:]
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(wanted, logits)
    # Smoothing over the words alone, since the number of copies differs from graph to graph.
    margin = tf.gather(logits, wanted, batch_dims=2) - tf.reduce_mean(
        logits[:, :, : model.word_count], 2
    )
    return (losses + LABEL_SMOOTHING * margin) * tf.cast(wanted != 0, tf.float32)


class _Dropout:
    """Stateless, so that a resumed run draws what an unbroken one would."""

    def __init__(self, seed: Tensor) -> None:
        self._seed, self._uses = seed, 0

    def __call__(self, values: Tensor) -> Tensor:
        if self._seed is None:
            return values
        # One mask for all steps of a sequence.
        shape = [tf.shape(values)[0], 1, values.shape[2]]
        return values * (self._mask(shape, DROPOUT) / (1 - DROPOUT))

    def whole(self, values: Tensor) -> Tensor:
        """Drop whole steps."""
        if self._seed is None:
            return values
        return values * self._mask(tf.shape(values)[:2], WORD_DROPOUT)[..., None]

    def _mask(self, shape: Any, rate: float) -> Tensor:
        self._uses += 1
        return tf.cast(
            tf.random.stateless_uniform(shape, [self._seed, self._uses]) >= rate, "float32"
        )


def _dense(inputs: Tensor, kernel: Tensor) -> Tensor:
    product = tf.reshape(inputs, [-1, kernel.shape[0]]) @ kernel
    return tf.reshape(product, [tf.shape(inputs)[0], tf.shape(inputs)[1], kernel.shape[1]])
