"""The LSTM of Eq. 3-7 as a Keras layer. Keras's own has no peepholes."""

from typing import Any

import numpy as np

from amrnlg.neural.backend import keras, tf
from amrnlg.neural.recurrence import Tensor, pack, recur


class PeepholeLSTM(keras.layers.Layer):
    """(B, T, D) -> (B, T, H), or (B, H) without `return_sequences`.

    With `one_hot_size`, the input is (B, T) token ids that stand for one-hot vectors of that size:
    their product with the kernel is a row look-up. Id 0 is padding, which must come first.
    `gate_biases` are the starting biases of the input, forget, candidate and output gates.
    """

    def __init__(
        self,
        units: int,
        peepholes: bool = True,
        return_sequences: bool = True,
        one_hot_size: int | None = None,
        kernel_initializer: Any = "glorot_uniform",
        gate_biases: tuple[float, float, float, float] = (0, 1, 0, 0),
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.units, self.use_peepholes = units, peepholes
        self.return_sequences, self.one_hot_size = return_sequences, one_hot_size
        self.kernel_initializer, self.gate_biases = kernel_initializer, gate_biases
        self.supports_jit = False  # XLA cannot call the time loop

    def build(self, input_shape: tuple) -> None:
        gates = 4 * self.units
        rows = self.one_hot_size or input_shape[-1]
        self.kernel = self.add_weight((rows, gates), self.kernel_initializer, name="kernel")
        self.recurrent_kernel = self.add_weight(
            (self.units, gates), "orthogonal", name="recurrent_kernel"
        )
        self.bias = self.add_weight((gates,), "zeros", name="bias")
        self.bias.assign(np.repeat(self.gate_biases, self.units))
        if self.use_peepholes:
            self.peepholes = self.add_weight((3, self.units), "zeros", name="peepholes")

    def call(self, inputs: Tensor) -> Tensor:
        keep = inputs != 0 if self.one_hot_size else tf.ones(tf.shape(inputs)[:2], tf.bool)
        tokens, places, widths = pack(keep)
        packed = tf.gather(tf.reshape(inputs, [-1, *inputs.shape[2:]]), tokens)
        hidden = self.run(self.project(packed), widths)
        if not self.return_sequences:
            return tf.gather(hidden, places[:, -1])
        return tf.where(keep[:, :, None], tf.gather(hidden, places), 0.0)

    def project(self, inputs: Tensor) -> Tensor:
        """W_x x + b: (P, D) or ids (P,) -> (P, 4H)."""
        if self.one_hot_size:
            return tf.gather(self.kernel + self.bias, inputs)
        return tf.nn.bias_add(inputs @ self.kernel, self.bias)

    def run(self, projected: Tensor, widths: Tensor) -> Tensor:
        """(P, 4H) -> (P, H), for packed sequences: so layers stack without copying."""
        peepholes = self.peepholes if self.use_peepholes else tf.zeros((3, self.units))
        weights = (tf.expand_dims(tensor, 0) for tensor in (self.recurrent_kernel, peepholes))
        return tf.squeeze(recur(tf.expand_dims(projected, 1), widths, *weights), 1)

    def compute_output_shape(self, inputs_shape: tuple) -> tuple:
        return (*inputs_shape[: 2 if self.return_sequences else 1], self.units)
