"""The time loop of Eq. 3-7 and its gradient, written out as one TensorFlow operation.

About half of a batch is padding, so sequences are packed: the P real tokens lie step after step,
the longest sequence first, and a step computes only the sequences that go on. XLA would compile
again for every such shape, and TensorFlow's own loop spends more time between operations than in
them. N LSTMs of H units run side by side.
"""

from typing import Any, NamedTuple

import numpy as np

from amrnlg.neural import cell
from amrnlg.neural.backend import tf

Tensor = Any

# Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise it returns
# each step's arrays to the system, and page faults take a fifth of the time.
np.empty(30_000_000, np.uint8)


class Packing(NamedTuple):
    """Where the real tokens of a (B, T) batch lie when packed.

    `tokens` (P,) is each one's index in the flattened batch, and `places` (B, T) the reverse, with
    0 for padding. `widths` counts the sequences that have a first token, a second, and so on.
    """

    tokens: Tensor
    places: Tensor
    widths: Tensor


def pack(keep: Tensor) -> Packing:
    """`keep` (B, T) is true at real tokens. Padding may come before or after them."""
    return Packing(*_from_numpy(_pack, [keep], [[None], [None, None], [None]], tf.int32))


def recur(projected: Tensor, widths: Tensor, kernel: Tensor, peepholes: Tensor) -> Tensor:
    """The hidden states (P, N, H) for packed W_x x_t + b (P, N, 4H).

    `kernel` (N, H, 4H) is W_h, and `peepholes` (N, 3, H) the diagonals of W_ci, W_cf and W_co.
    """
    loop = _Loop()

    @tf.custom_gradient
    def run(*inputs: Tensor) -> tuple[Tensor, Any]:
        def gradient(upstream: Tensor) -> list[Tensor]:
            return _from_numpy(loop.backward, [upstream], [tensor.shape for tensor in inputs])

        (hidden,) = _from_numpy(loop.forward, [widths, *inputs], [[None, *kernel.shape[:2]]])
        return hidden, gradient

    return run(*map(tf.convert_to_tensor, (projected, kernel, peepholes)))


def _from_numpy(function: Any, inputs: list, shapes: list, dtype: Any = tf.float32) -> list[Tensor]:
    inputs = [tf.convert_to_tensor(tensor) for tensor in inputs]
    outputs = tf.nest.flatten(tf.numpy_function(function, inputs, [dtype] * len(shapes)))
    for output, shape in zip(outputs, shapes):
        output.set_shape(shape)
    return outputs


def _pack(keep: np.ndarray) -> list[np.ndarray]:
    tokens = np.flatnonzero(keep)
    steps, lengths = keep.cumsum(1).ravel()[tokens] - 1, keep.sum(1)[tokens // keep.shape[1]]
    tokens = tokens[np.lexsort((-lengths, steps))]
    places = np.zeros(keep.shape, np.int32)
    places.flat[tokens] = np.arange(len(tokens))
    return [array.astype(np.int32) for array in (tokens, places, np.bincount(steps))]


def _multiply(states: np.ndarray, kernel: np.ndarray, out: np.ndarray) -> None:
    """(B, N, ...) by each LSTM's own matrix (N, rows, columns)."""
    shape = (len(out), len(kernel), -1)
    np.matmul(states.reshape(shape).swapaxes(0, 1), kernel, out.reshape(shape).swapaxes(0, 1))


class _Loop:
    """It keeps the last forward pass for the gradient: as tensors, that would be copied twice."""

    @np.errstate(all="ignore")  # `fit` reports divergence
    def forward(
        self, widths: np.ndarray, projected: np.ndarray, kernel: np.ndarray, peepholes: np.ndarray
    ) -> np.ndarray:
        count, units, _ = kernel.shape
        projected = projected.reshape(-1, count, 4, units)
        gates = np.empty_like(projected)
        hidden, cells = np.empty((2, len(gates), count, units), np.float32)
        h = c = np.zeros_like(hidden[: widths[0]])
        steps = []
        for width, end in zip(widths.tolist(), widths.cumsum().tolist()):
            now = slice(end - width, end)
            _multiply(h[:width], kernel, gates[now])
            old, c, h = c[:width], cells[now], hidden[now]
            cell.forward(gates[now], projected[now], peepholes, old, c, h)
            steps.append((now, old, c))
        self._kept = widths, kernel, peepholes, steps, gates, hidden
        return hidden

    @np.errstate(all="ignore")
    def backward(self, upstream: np.ndarray) -> list[np.ndarray]:
        """Backpropagation through time: the gradients of the inputs, kernel and peepholes."""
        widths, kernel, peepholes, steps, gates, hidden = self._kept
        first, transposed = widths[0], kernel.swapaxes(1, 2).copy()
        d_sums, d_peepholes = np.empty_like(gates), np.zeros_like(peepholes)
        d_hidden, d_cells = np.zeros((2, *hidden[:first].shape), np.float32)
        for now, old, c in reversed(steps):
            dh = d_hidden[: len(c)]
            dh += upstream[now]
            cell.backward(gates[now], peepholes, old, c, dh, d_cells, d_sums[now], d_peepholes)
            _multiply(d_sums[now], transposed, dh)
        d_sums = d_sums.reshape(*hidden.shape[:2], -1)
        before = np.arange(first, len(hidden)) - widths[:-1].repeat(widths[1:])
        d_kernel = hidden[before].transpose(1, 2, 0) @ d_sums[first:].swapaxes(0, 1)
        return [d_sums, d_kernel, d_peepholes]
