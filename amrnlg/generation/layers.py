"""The layers of both networks in NumPy. tests/test_networks.py ties them to Keras."""

import numpy as np

from amrnlg.checkpoint.model import Weights

State = tuple[np.ndarray, np.ndarray]


class Lstm:
    """Eq. 3-7, with the gates in Keras's order: input, forget, candidate, output."""

    def __init__(self, weights: Weights, name: str) -> None:
        self.kernel = weights[f"{name}.kernel"]
        self._recurrent_kernel = weights[f"{name}.recurrent_kernel"]
        self._bias = weights[f"{name}.bias"]
        self._peepholes = weights.get(f"{name}.peepholes")
        self._units = len(self._recurrent_kernel)

    def zero_state(self, rows: int) -> State:
        return (zeros := np.zeros((rows, self._units), np.float32)), zeros

    def step(self, projected: np.ndarray, state: State) -> State:
        """`projected` is x_t times the kernel: (N, 4H). The state is h and c, each (N, H)."""
        hidden, cell = state
        gates = hidden @ self._recurrent_kernel
        gates += projected
        gates += self._bias
        i, f, candidate, o = gates.reshape(len(gates), 4, -1).transpose(1, 0, 2)
        if self._peepholes is not None:
            i, f = i + self._peepholes[0] * cell, f + self._peepholes[1] * cell
        cell = _sigmoid(f) * cell + _sigmoid(i) * np.tanh(candidate)
        if self._peepholes is not None:
            o = o + self._peepholes[2] * cell
        return _sigmoid(o) * np.tanh(cell), cell

    def run(self, projected: np.ndarray, mask: np.ndarray) -> np.ndarray:
        """(N, T, 4H) -> (N, T, H). The state is zero wherever `mask` (N, T) is false."""
        state, outputs = self.zero_state(len(projected)), []
        for step in range(projected.shape[1]):
            hidden, cell = self.step(projected[:, step], state)
            state = hidden * mask[:, step, None], cell * mask[:, step, None]
            outputs.append(state[0])
        return np.stack(outputs, axis=1)


def dense(inputs: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """One matrix product for all leading axes; `@` would make one for each."""
    return (inputs.reshape(-1, len(kernel)) @ kernel).reshape(*inputs.shape[:-1], -1)


def log_softmax(logits: np.ndarray) -> np.ndarray:
    """Over the last axis, in place."""
    logits -= logits.max(axis=-1, keepdims=True)
    logits -= np.log(np.exp(logits).sum(axis=-1, keepdims=True))
    return logits


def _sigmoid(values: np.ndarray) -> np.ndarray:
    result = values * np.float32(0.5)
    np.tanh(result, out=result)
    result += 1
    result *= 0.5
    return result
