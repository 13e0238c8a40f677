"""The time loop of Eq. 3-7 and its gradient, written out in NumPy as one TensorFlow operation.

About half of a batch is padding, so sequences are packed: the P real tokens lie step after step,
the longest sequence first, and a step computes only the sequences that go on. XLA would compile
again for every such shape, and TensorFlow's own loop spends more time between operations than in
them. N LSTMs of H units run side by side.
"""

from typing import Any, NamedTuple

import numpy as np

from amrnlg.neural.backend import tf

Tensor = Any
_ONE = np.float32(1)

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

        return _from_numpy(loop.forward, [widths, *inputs], [[None, *kernel.shape[:2]]])[
            0
        ], gradient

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


def _sigmoid(values: np.ndarray) -> None:
    np.exp(np.negative(values, out=values), out=values)
    values += _ONE
    np.divide(_ONE, values, out=values)


def _by_gate(sums: np.ndarray) -> np.ndarray:
    """A view of (P, N, 4H) as (4, P, N, H)."""
    return sums.reshape(*sums.shape[:2], 4, -1).transpose(2, 0, 1, 3)


class _Loop:
    """It keeps the last forward pass for the gradient: as tensors, that would be copied twice.

    NumPy is several times slower along short rows, so each gate is copied into one block, and the
    peepholes are repeated for each sequence.
    """

    @np.errstate(all="ignore")  # exp may overflow, which closes a gate; `fit` reports divergence
    def forward(
        self, widths: np.ndarray, projected: np.ndarray, kernel: np.ndarray, peepholes: np.ndarray
    ) -> np.ndarray:
        self._widths, self._kernel, self._steps = widths, kernel, []
        self._hidden = np.empty((len(projected), *kernel.shape[:2]), np.float32)
        peepholes = peepholes.swapaxes(0, 1)[:, None].repeat(widths[0], 1)
        h = c = np.zeros_like(peepholes[0])
        for width, end in zip(widths.tolist(), widths.cumsum().tolist()):
            now, old_c = slice(end - width, end), c[:width]
            sums = np.empty_like(projected[now])
            np.matmul(h[:width].swapaxes(0, 1), kernel, out=sums.swapaxes(0, 1))
            sums += projected[now]
            i, f, candidate, o = gates = _by_gate(sums).copy()
            peep_i, peep_f, peep_o = peep = peepholes[:, :width]
            i += peep_i * old_c
            f += peep_f * old_c
            _sigmoid(gates[:2])  # Eq. 3, 4
            c = i * np.tanh(candidate, out=candidate)
            c += f * old_c  # Eq. 5
            o += peep_o * c
            _sigmoid(o)  # Eq. 6
            h = np.multiply(o, squashed := np.tanh(c), out=self._hidden[now])  # Eq. 7
            self._steps.append((now, gates, peep, old_c, c, squashed, h))
        return self._hidden

    @np.errstate(all="ignore")
    def backward(self, upstream: np.ndarray) -> list[np.ndarray]:
        """Backpropagation through time: the gradients of the inputs, kernel and peepholes."""
        widths, transposed = self._widths, self._kernel.swapaxes(1, 2).copy()
        d_sums = np.empty((len(upstream), *transposed.shape[:2]), np.float32)
        d_gates, totals = (
            _by_gate(d_sums),
            np.zeros((5, widths[0], *upstream.shape[1:]), np.float32),
        )
        for now, gates, (peep_i, peep_f, peep_o), old_c, c, squashed, h in reversed(self._steps):
            i, f, candidate, o = gates
            dh, dc, d_peep_i, d_peep_f, d_peep_o = totals[:, : len(h)]
            di, df, d_candidate, do = dz = _ONE - gates
            dh += upstream[now]
            do *= dh * h
            dc += dh * (o - h * squashed) + do * peep_o
            written = dc * i
            di *= written * candidate
            d_candidate *= written * (_ONE + candidate)
            dc *= f
            df *= dc * old_c
            dc += di * peep_i + df * peep_f
            d_peep_i += di * old_c
            d_peep_f += df * old_c
            d_peep_o += do * c
            d_gates[:, now] = dz
            np.matmul(d_sums[now].swapaxes(0, 1), transposed, out=dh.swapaxes(0, 1))
        before = np.arange(widths[0], len(upstream)) - widths[:-1].repeat(widths[1:])
        d_kernel = self._hidden[before].transpose(1, 2, 0) @ d_sums[widths[0] :].swapaxes(0, 1)
        return [d_sums, d_kernel, totals[2:].sum(1).swapaxes(0, 1).copy()]
