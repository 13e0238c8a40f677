"""The layers of both networks in NumPy. tests/test_networks.py ties them to Keras."""

import numpy as np

from amrnlg.neural.architecture import Weights

State = tuple[np.ndarray, np.ndarray]
_HALF = np.float32(0.5)


class Lstm:
    """Eq. 3-7, with the gates in Keras's order: input, forget, candidate, output.

    Weights with leading axes are that many LSTMs side by side; their inputs have those axes too.
    """

    def __init__(self, weights: Weights, name: str) -> None:
        *self._axes, self._units, _ = weights[f"{name}.recurrent_kernel"].shape
        # sigmoid(x) = tanh(x / 2) / 2 + 1 / 2, so with halved weights one tanh serves every gate.
        self._scale = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), self._units)
        self._offset = 1 - self._scale
        self._kernel = weights[f"{name}.kernel"] * self._scale
        self._recurrent_kernel = weights[f"{name}.recurrent_kernel"] * self._scale
        self._bias = weights[f"{name}.bias"][..., None, :] * self._scale
        self._gates = [(..., slice(n * self._units, (n + 1) * self._units)) for n in range(4)]
        peepholes = weights.get(f"{name}.peepholes")
        self._peepholes = None if peepholes is None else np.split(peepholes * _HALF, 3, axis=-2)

    def zero_state(self, rows: int) -> State:
        return (zeros := np.zeros((*self._axes, rows, self._units), np.float32)), zeros

    def project(self, inputs: np.ndarray) -> np.ndarray:
        """x_t (N, D) -> what it adds to the gates (N, 4H)."""
        projected = inputs @ self._kernel
        projected += self._bias
        return projected

    def project_one_hot(self, ids: np.ndarray) -> np.ndarray:
        return self._kernel[ids] + self._bias

    def step(self, projected: np.ndarray, state: State) -> State:
        """The state is h and c, each (N, H)."""
        hidden, cell = state
        gates = hidden @ self._recurrent_kernel
        gates += projected
        i, f, candidate, o = self._gates
        if self._peepholes:
            gates[i] += self._peepholes[0] * cell
            gates[f] += self._peepholes[1] * cell
        opened = np.tanh(gates)
        opened *= self._scale
        opened += self._offset
        cell = opened[f] * cell + opened[i] * opened[candidate]
        if self._peepholes:
            opened[o] = np.tanh(gates[o] + self._peepholes[2] * cell) * _HALF + _HALF
        return opened[o] * np.tanh(cell), cell

    def run(self, projected: np.ndarray, keep: np.ndarray) -> np.ndarray:
        """(T, N, 4H) -> (T, N, H). The state is zero wherever `keep` (T, N, 1) is false."""
        state, outputs, is_padded = self.zero_state(projected.shape[-2]), [], not keep.all()
        for inputs, kept in zip(projected, keep):
            state = self.step(inputs, state)
            if is_padded:
                state = state[0] * kept, state[1] * kept
            outputs.append(state[0])
        return np.array(outputs)


def log_softmax(logits: np.ndarray) -> np.ndarray:
    """Over the last axis, in place."""
    logits -= logits.max(axis=-1, keepdims=True)
    logits -= np.log(np.exp(logits).sum(axis=-1, keepdims=True))
    return logits


def softmax(logits: np.ndarray) -> np.ndarray:
    """Over the last axis, in place."""
    logits -= logits.max(axis=-1, keepdims=True)
    np.exp(logits, out=logits)
    logits /= logits.sum(axis=-1, keepdims=True)
    return logits
