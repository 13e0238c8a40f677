"""The time loop of Eq. 3-7 and its gradient, written out in NumPy as one TensorFlow operation.

About half of a batch is padding, so sequences are packed: the P real tokens lie step after step,
the longest sequence first, and a step computes only the sequences that go on. XLA would compile
again for every such shape, and TensorFlow's own loop spends more time between operations than in
them. N LSTMs of H units run side by side.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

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
    """The hidden states (N, P, H) for packed W_x x_t + b (N, P, 4H).

    `kernel` (N, H, 4H) is W_h, and `peepholes` (N, 3, H) the diagonals of W_ci, W_cf and W_co.
    """
    # What the gradient needs stays in NumPy, since a tensor would be copied out and in again.
    kept: list[np.ndarray] = []

    def forward(widths: np.ndarray, projected: np.ndarray, *weights: np.ndarray) -> np.ndarray:
        hidden, *states = _forward(widths, projected, *weights)
        kept[:] = widths, *weights, hidden, *states
        return hidden

    @tf.custom_gradient
    def run(*inputs: Tensor) -> tuple[Tensor, Any]:
        def gradient(upstream: Tensor) -> list[Tensor]:
            shapes = [tensor.shape for tensor in inputs]
            return _from_numpy(lambda d_hidden: _backward(*kept, d_hidden), [upstream], shapes)

        shape = [kernel.shape[0], None, kernel.shape[1]]
        return _from_numpy(forward, [widths, *inputs], [shape])[0], gradient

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


def _steps(widths: np.ndarray) -> list[tuple[slice, slice | None]]:
    """Each step's tokens, and the tokens before those in their sequences."""
    spans = list(pairwise([0, *widths.cumsum().tolist()]))
    return [(slice(*spans[0]), None)] + [
        (slice(start, end), slice(before, before + end - start))
        for (before, _), (start, end) in pairwise(spans)
    ]


def _sigmoid(values: np.ndarray) -> None:
    np.exp(np.negative(values, out=values), out=values)
    values += 1
    np.divide(1, values, out=values)


@np.errstate(all="ignore")  # exp may overflow, which closes a gate; `fit` reports divergence
def _forward(
    widths: np.ndarray, projected: np.ndarray, kernel: np.ndarray, peepholes: np.ndarray
) -> list[np.ndarray]:
    """h, c and tanh(c), each (N, P, H), and the gates (4, N, P, H)."""
    count, units, _ = kernel.shape
    shape = (count, projected.shape[1], units)
    hidden, cells, squashed = (np.empty(shape, np.float32) for _ in range(3))
    gates, peep = np.empty((4, *shape), np.float32), peepholes.swapaxes(0, 1)[:, :, None]
    for now, before in _steps(widths):
        sums = projected[:, now]
        if before:
            sums = hidden[:, before] @ kernel
            sums += projected[:, now]
        # Each gate as one block, since NumPy is several times slower along short rows.
        z = sums.reshape(count, -1, 4, units).transpose(2, 0, 1, 3).copy()
        i, f, candidate, o = z
        if before:
            z[:2] += peep[:2] * cells[:, before]
        _sigmoid(z[:2])  # Eq. 3, 4
        c = np.multiply(i, np.tanh(candidate, out=candidate), out=cells[:, now])  # Eq. 5
        if before:
            c += f * cells[:, before]
        o += peep[2] * c
        _sigmoid(o)  # Eq. 6
        np.multiply(o, np.tanh(c, out=squashed[:, now]), out=hidden[:, now])  # Eq. 7
        gates[:, :, now] = z
    return [hidden, cells, squashed, gates]


@np.errstate(all="ignore")
def _backward(
    widths: np.ndarray,
    kernel: np.ndarray,
    peepholes: np.ndarray,
    hidden: np.ndarray,
    cells: np.ndarray,
    squashed: np.ndarray,
    gates: np.ndarray,
    upstream: np.ndarray,
) -> list[np.ndarray]:
    """Backpropagation through time: the gradients of the inputs, the kernel and the peepholes."""
    count, size, units = hidden.shape
    first, transposed = widths[0], kernel.swapaxes(1, 2).copy()
    earlier = np.arange(first, size) - widths[:-1].repeat(widths[1:])
    peep_i, peep_f, peep_o = peepholes.swapaxes(0, 1)[:, :, None]
    i, f, candidate, o = gates
    old_cells = np.concatenate([np.zeros_like(cells[:, :first]), cells[:, earlier]], 1)

    # The local derivatives need no loop: of h by the output gate's sum and by c, and of c by the
    # other gates' sums and by the c before it.
    dz = np.empty_like(gates)
    np.multiply(1 - i, i * candidate, out=dz[0])
    np.multiply(1 - f, f * old_cells, out=dz[1])
    np.multiply(1 - candidate * candidate, i, out=dz[2])
    np.multiply(1 - o, hidden, out=dz[3])
    h_by_c = o - hidden * squashed + dz[3] * peep_o
    c_by_old = f + dz[0] * peep_i + dz[1] * peep_f

    d_hidden, d_cells = upstream.copy(), np.zeros_like(cells)
    d_sums = np.empty((count, size, 4 * units), np.float32)
    by_gate = d_sums.reshape(count, size, 4, units).transpose(2, 0, 1, 3)
    for now, before in reversed(_steps(widths)):
        dh, dc = d_hidden[:, now], d_cells[:, now]
        dc += dh * h_by_c[:, now]
        dz[:3, :, now] *= dc
        dz[3, :, now] *= dh
        by_gate[:, :, now] = dz[:, :, now]
        if before:
            d_hidden[:, before] += d_sums[:, now] @ transposed
            np.multiply(dc, c_by_old[:, now], out=d_cells[:, before])
    d_kernel = hidden[:, earlier].swapaxes(1, 2) @ d_sums[:, first:]
    seen = ((dz[0], old_cells), (dz[1], old_cells), (dz[3], cells))
    return [d_sums, d_kernel, np.stack([np.einsum("nph,nph->nh", *pair) for pair in seen], 1)]
