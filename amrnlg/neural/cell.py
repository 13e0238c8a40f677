"""One step of Eq. 3-7 and of its gradient, after the matrix products.

Numba compiles them once for all shapes; NumPy would pass over the values seventy times. For B
sequences in each of N LSTMs of H units, gates are (B, N, 4, H), in Keras's order: input, forget,
candidate, output. States are (B, N, H), and peepholes (N, 3, H). With nested ranges in place of
`ndindex`, LLVM takes the gates to overlap, and the loops run five times slower.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

_F = np.float32  # a plain float would make the arithmetic double
_ONE, _HALF = _F(1), _F(0.5)
# Eigen's rational function for tanh, as TensorFlow uses: the C library's does not vectorise.
_LIMIT = _F(7.9)
_ABOVE = np.array(
    [-2.760768e-16, 2.000188e-13, -8.604672e-11, 5.122297e-8, 1.485722e-5, 6.372619e-4, 4.893525e-3]
).astype(_F)
_BELOW = np.array([1.198258e-6, 1.185347e-4, 2.268435e-3, 4.893525e-3], _F)


def _compiled(function: Callable) -> Callable:
    options: dict[str, Any] = {"fastmath": {"contract"}, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # there is nowhere to write the cache
        return numba.njit(**options)(function)


@_compiled
def _tanh(x: np.float32) -> np.float32:
    x = min(max(x, -_LIMIT), _LIMIT)
    above, below = _ABOVE[0], _BELOW[0]
    for n in range(1, len(_ABOVE)):
        above = above * (x * x) + _ABOVE[n]
    for n in range(1, len(_BELOW)):
        below = below * (x * x) + _BELOW[n]
    return x * above / below


@_compiled
def _sigmoid(x: np.float32) -> np.float32:
    return _HALF * _tanh(_HALF * x) + _HALF


@_compiled
def forward(
    gates: np.ndarray,
    projected: np.ndarray,
    peepholes: np.ndarray,
    old_cells: np.ndarray,
    cells: np.ndarray,
    hidden: np.ndarray,
) -> None:
    """Fills `cells` and `hidden`, and turns `gates` from W_h h_(t-1) into the gates' values."""
    for b, n in np.ndindex(cells.shape[:2]):
        for u in range(cells.shape[2]):
            old = old_cells[b, n, u]
            i = gates[b, n, 0, u] + projected[b, n, 0, u]
            f = gates[b, n, 1, u] + projected[b, n, 1, u]
            o = gates[b, n, 3, u] + projected[b, n, 3, u]
            candidate = _tanh(gates[b, n, 2, u] + projected[b, n, 2, u])
            i = _sigmoid(i + peepholes[n, 0, u] * old)  # Eq. 3
            f = _sigmoid(f + peepholes[n, 1, u] * old)  # Eq. 4
            c = f * old + i * candidate  # Eq. 5
            o = _sigmoid(o + peepholes[n, 2, u] * c)  # Eq. 6
            cells[b, n, u], hidden[b, n, u] = c, o * _tanh(c)  # Eq. 7
            gates[b, n, 0, u], gates[b, n, 1, u] = i, f
            gates[b, n, 2, u], gates[b, n, 3, u] = candidate, o


@_compiled
def backward(
    gates: np.ndarray,
    peepholes: np.ndarray,
    old_cells: np.ndarray,
    cells: np.ndarray,
    d_hidden: np.ndarray,
    d_cells: np.ndarray,
    d_sums: np.ndarray,
    d_peepholes: np.ndarray,
) -> None:
    """Fills `d_sums`, adds to `d_peepholes`, and takes `d_cells` one step back."""
    for b, n in np.ndindex(cells.shape[:2]):
        for u in range(cells.shape[2]):
            i, f = gates[b, n, 0, u], gates[b, n, 1, u]
            candidate, o = gates[b, n, 2, u], gates[b, n, 3, u]
            old, c, dh = old_cells[b, n, u], cells[b, n, u], d_hidden[b, n, u]
            squashed = _tanh(c)
            do = dh * squashed * o * (_ONE - o)
            dc = dh * o * (_ONE - squashed * squashed) + do * peepholes[n, 2, u]
            dc += d_cells[b, n, u]
            di, df = dc * candidate * i * (_ONE - i), dc * old * f * (_ONE - f)
            d_cells[b, n, u] = dc * f + di * peepholes[n, 0, u] + df * peepholes[n, 1, u]
            d_sums[b, n, 0, u], d_sums[b, n, 1, u], d_sums[b, n, 3, u] = di, df, do
            d_sums[b, n, 2, u] = dc * i * (_ONE - candidate * candidate)
        for u in range(cells.shape[2]):
            d_peepholes[n, 0, u] += d_sums[b, n, 0, u] * old_cells[b, n, u]
            d_peepholes[n, 1, u] += d_sums[b, n, 1, u] * old_cells[b, n, u]
            d_peepholes[n, 2, u] += d_sums[b, n, 3, u] * cells[b, n, u]
