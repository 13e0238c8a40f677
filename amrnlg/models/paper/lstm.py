"""The LSTM of Eq. 3-7 as a Keras layer. Keras's own has no peepholes."""

from typing import Any

import numpy as np

from amrnlg.neural.backend import keras, tf
from amrnlg.neural.recurrence import Tensor, recur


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
        recurrent_initializer: Any = "orthogonal",
        gate_biases: tuple[float, float, float, float] = (0, 1, 0, 0),
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.units, self.use_peepholes = units, peepholes
        self.return_sequences, self.one_hot_size = return_sequences, one_hot_size
        self.kernel_initializer, self.gate_biases = kernel_initializer, gate_biases
        self.recurrent_initializer = recurrent_initializer

    def build(self, input_shape: tuple) -> None:
        gates = 4 * self.units
        rows = self.one_hot_size or input_shape[-1]
        self.kernel = self.add_weight((rows, gates), self.kernel_initializer, name="kernel")
        self.recurrent_kernel = self.add_weight(
            (self.units, gates), self.recurrent_initializer, name="recurrent_kernel"
        )
        self.bias = self.add_weight((gates,), "zeros", name="bias")
        self.bias.assign(np.repeat(self.gate_biases, self.units))
        if self.use_peepholes:
            self.peepholes = self.add_weight((3, self.units), "zeros", name="peepholes")

    def call(self, inputs: Tensor, keep: Tensor = None) -> Tensor:
        """`keep` (B, T) is 0 at padding, where the state is zero."""
        if self.one_hot_size:
            inputs, keep = tf.gather(self.kernel.value, inputs), tf.cast(inputs != 0, tf.float32)
        hidden = self.run(tf.transpose(inputs, [1, 2, 0]), keep)
        if self.return_sequences:
            return tf.transpose(hidden, [2, 0, 1])
        return tf.transpose(hidden[-1])

    def run(self, inputs: Tensor, keep: Tensor = None) -> Tensor:
        """(T, D, B) -> (T, H, B): the loop's own layout, in which layers stack without copying."""
        kernel = self.recurrent_kernel
        if not self.one_hot_size:
            kernel = tf.concat([self.kernel, kernel], 0)
        keep = tf.ones(tf.shape(inputs)[::2]) if keep is None else tf.transpose(keep)
        peepholes = self.peepholes if self.use_peepholes else tf.zeros((3, self.units))
        return recur(inputs, keep, kernel, self.bias, peepholes)

    def compute_output_shape(self, inputs_shape: tuple) -> tuple:
        return (*inputs_shape[: 2 if self.return_sequences else 1], self.units)
