"""The time loop of Eq. 3-7 and its gradient, written out and compiled with XLA.

Tensors in the loop are (features, B), so that each gate is one contiguous block. XLA compiles once
for each shape, so time is padded to a power of two, and the loop stops at the true length. The
gradient computes the gates again, which is quicker than keeping them in memory.
"""

from typing import Any

from amrnlg.neural.backend import tf

Tensor = Any
_SHORTEST = 16


def recur(inputs: Tensor, keep: Tensor, kernel: Tensor, bias: Tensor, peepholes: Tensor) -> Tensor:
    """The hidden states (T, H, B) for `inputs` (T, D, B). The state is zero where `keep` (T, B) is.

    `kernel` is (D + H, 4H): W_x above W_h. If it is only (H, 4H), the inputs are taken to be
    multiplied by W_x already. `peepholes` is (3, H), the diagonals of W_ci, W_cf and W_co.
    """
    steps = tf.shape(inputs)[0]
    exponent = tf.math.ceil(tf.math.log(tf.cast(steps, tf.float32) - 0.5) / tf.math.log(2.0))
    room = tf.maximum(tf.cast(2**exponent, tf.int32), _SHORTEST) - steps

    def padded(tensor: Tensor) -> Tensor:
        return tf.concat([tensor, tf.zeros(tf.concat([[room], tf.shape(tensor)[1:]], 0))], 0)

    @tf.custom_gradient
    def run(inputs: Tensor, kernel: Tensor, bias: Tensor, peepholes: Tensor) -> tuple[Tensor, Any]:
        fixed = [padded(inputs), padded(keep), tf.transpose(kernel), bias, peepholes]
        fixed = [tf.stop_gradient(tensor) for tensor in fixed]  # or an eager tape records the loop
        hidden, cells = _forward(steps, *fixed)

        def gradient(upstream: Tensor) -> tuple[Tensor, ...]:
            d_inputs, *d_weights = _backward(steps, *fixed, kernel, hidden, cells, padded(upstream))
            return tf.ensure_shape(d_inputs[:steps], inputs.shape), *d_weights

        return tf.ensure_shape(hidden[1 : steps + 1], [None, peepholes.shape[1], None]), gradient

    return run(inputs, *map(tf.convert_to_tensor, (kernel, bias, peepholes)))


def _sigmoid(values: Tensor) -> Tensor:
    return 0.5 * tf.tanh(0.5 * values) + 0.5


def _buffer(size: Tensor) -> Any:
    return tf.TensorArray(tf.float32, size, infer_shape=False)


def _gate_inputs(x: Tensor, h: Tensor, transposed: Tensor, bias: Tensor) -> list[Tensor]:
    """W_x x_t + W_h h_(t-1) + b, for the input, forget, candidate and output gates."""
    if 4 * transposed.shape[1] == transposed.shape[0]:
        return tf.split(x + tf.matmul(transposed, h) + bias[:, None], 4)
    return tf.split(tf.matmul(transposed, tf.concat([x, h], 0)) + bias[:, None], 4)


@tf.function(jit_compile=True, autograph=False)
def _forward(
    steps: Tensor, inputs: Tensor, keep: Tensor, transposed: Tensor, bias: Tensor, peepholes: Tensor
) -> tuple[Tensor, Tensor]:
    """h and c, from before the first step on."""
    zeros = tf.zeros([peepholes.shape[1], tf.shape(inputs)[2]])
    peep_i, peep_f, peep_o = tf.unstack(peepholes[:, :, None])

    def step(t: Tensor, h: Tensor, c: Tensor, hidden: Any, cells: Any) -> tuple:
        i, f, candidate, o = _gate_inputs(inputs[t], h, transposed, bias)
        i, f = _sigmoid(i + peep_i * c), _sigmoid(f + peep_f * c)  # Eq. 3, 4
        c = (f * c + i * tf.tanh(candidate)) * keep[t]  # Eq. 5
        h = _sigmoid(o + peep_o * c) * tf.tanh(c)  # Eq. 6, 7
        h, c = tf.ensure_shape(h, zeros.shape), tf.ensure_shape(c, zeros.shape)
        return t + 1, h, c, hidden.write(t + 1, h), cells.write(t + 1, c)

    buffers = [_buffer(tf.shape(inputs)[0] + 1).write(0, zeros) for _ in range(2)]
    *_, hidden, cells = tf.while_loop(lambda t, *_: t < steps, step, (0, zeros, zeros, *buffers))
    return hidden.stack(), cells.stack()


@tf.function(jit_compile=True, autograph=False)
def _backward(
    steps: Tensor,
    inputs: Tensor,
    keep: Tensor,
    transposed: Tensor,
    bias: Tensor,
    peepholes: Tensor,
    kernel: Tensor,
    hidden: Tensor,
    cells: Tensor,
    upstream: Tensor,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Backpropagation through time: the gradients of the inputs, kernel, bias and peepholes."""
    units, batch = peepholes.shape[1], tf.shape(inputs)[2]
    zeros = tf.zeros([units, batch])
    peep_i, peep_f, peep_o = tf.unstack(peepholes[:, :, None])
    is_projected = kernel.shape[0] == units

    def step(t: Tensor, dh: Tensor, dc: Tensor, d_inputs: Any, totals: tuple) -> tuple:
        before, c = cells[t], cells[t + 1]
        i, f, candidate, o = _gate_inputs(inputs[t], hidden[t], transposed, bias)
        i, f = _sigmoid(i + peep_i * before), _sigmoid(f + peep_f * before)
        candidate, o, squashed = tf.tanh(candidate), _sigmoid(o + peep_o * c), tf.tanh(c)
        dh += upstream[t]
        do = dh * squashed * o * (1 - o)
        dc = (dc + dh * o * (1 - squashed * squashed) + do * peep_o) * keep[t]
        di, df = dc * candidate * i * (1 - i), dc * before * f * (1 - f)
        dz = tf.concat([di, df, dc * i * (1 - candidate * candidate), do], 0)
        read = hidden[t] if is_projected else tf.concat([inputs[t], hidden[t]], 0)
        d_read = tf.matmul(kernel, dz)
        parts = (tf.matmul(read, dz, transpose_b=True), dz, di * before, df * before, do * c)
        return (
            t - 1,
            tf.ensure_shape(d_read[-units:], zeros.shape),
            tf.ensure_shape(dc * f + di * peep_i + df * peep_f, zeros.shape),
            d_inputs.write(t, dz if is_projected else d_read[:-units]),
            tuple(tf.ensure_shape(a + b, a.shape) for a, b in zip(totals, parts)),
        )

    totals = (tf.zeros_like(kernel), tf.zeros([4 * units, batch]), zeros, zeros, zeros)
    *_, d_inputs, (d_kernel, d_bias, *d_peepholes) = tf.while_loop(
        lambda t, *_: t >= 0, step, (steps - 1, zeros, zeros, _buffer(tf.shape(inputs)[0]), totals)
    )
    return d_inputs.stack(), d_kernel, tf.reduce_sum(d_bias, 1), tf.reduce_sum(d_peepholes, 2)
