"""T5 (Raffel et al. 2020) in Keras, frozen, with the adapter's weights to train.

It uses only `keras.ops`, so it runs on TensorFlow or, with KERAS_BACKEND=jax, on JAX.
"""

import os
import platform
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from amrnlg.models.large.adapter import (
    PLACEHOLDER_COUNT,
    SUBLAYERS,
    base_weights,
    linear_layers,
    place,
    position_table,
)
from amrnlg.models.large.base import (
    FARTHEST_POSITION,
    HEAD_WIDTH,
    PIECE_COUNT,
    POSITION_BUCKETS,
    Base,
)
from amrnlg.neural.architecture import Weights

# TensorFlow leaves oneDNN off without AVX-512, where it still halves the time of these products.
# Once it is loaded, the setting would reach only child processes, whose sums would then differ.
if platform.machine() in ("x86_64", "AMD64") and "tensorflow" not in sys.modules:
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
if os.environ.get("KERAS_BACKEND") == "jax":
    import keras
else:
    from amrnlg.neural.backend import keras

ops = keras.ops
Tensor = Any

_CPU_INFO = Path("/proc/cpuinfo")
_NORM_EPSILON = 1e-6
_SENTINELS_END = 32100  # the base's own placeholders end here, and lend ours their first values
# T5's matrices differ tenfold in size, so each variable is in units of the matrix that it changes.
_UP_UNIT, _PLACEHOLDER_UNIT = 4.0, 4.0


class Network(keras.Model):
    """Its output is the mean loss of a packed batch. With no `adapter`, it starts as the base."""

    def __init__(
        self, base: Base, rank: int, adapter: Weights | None, seed: int, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self._base, self._precision, self._dropout = base, _precision(), dropout
        self.seeds = keras.random.SeedGenerator(seed)
        weights = base_weights(base)
        self._linears = {linear.name: linear for linear in linear_layers(base)}
        self._units = self._units_of(weights)
        self._adapter = {
            name: self._variable(array.astype(np.float32) / self._units[name], "float32", True)
            for name, array in (adapter or self._blank_adapter(weights, rank, seed)).items()
        }
        self._positions = {stack: weights.pop(position_table(stack)) for stack in SUBLAYERS}
        for table in {"shared.weight", base.output_table}:
            weights[table] = weights[table][:PIECE_COUNT]
        for linear in self._linears.values():  # the base has them as (outputs, inputs)
            for name in map(linear.name_in_base, range(base.layers)):
                weights[name] = weights[name].T
        self._frozen = {
            name: self._variable(array, self._precision if array.ndim > 1 else "float32", False)
            for name, array in weights.items()
        }
        self.built = True

    def adapter(self) -> Weights:
        """As it is stored."""
        return {
            name: (variable.numpy() * self._units[name]).astype(np.float16)
            for name, variable in self._adapter.items()
        }

    def _variable(self, array: np.ndarray, dtype: str, trainable: bool) -> Any:
        return self.add_weight(
            array.shape,
            lambda shape, dtype: ops.convert_to_tensor(array, dtype),
            dtype=dtype,
            trainable=trainable,
            autocast=False,
        )

    def _units_of(self, weights: Weights) -> dict[str, float]:
        units = {
            "placeholders.input": _PLACEHOLDER_UNIT * _spread(weights["shared.weight"]),
            "placeholders.output": _PLACEHOLDER_UNIT * _spread(weights[self._base.output_table]),
        }
        for name, linear in self._linears.items():
            spreads = [_spread(weights[linear.name_in_base(b)]) for b in range(self._base.layers)]
            units |= {f"{name}.down": 1.0, f"{name}.up": _UP_UNIT * float(np.mean(spreads))}
        return units

    def _blank_adapter(self, weights: Weights, rank: int, seed: int) -> Weights:
        rng, layers = np.random.default_rng(seed), self._base.layers
        sentinels = slice(_SENTINELS_END - PLACEHOLDER_COUNT, _SENTINELS_END)
        adapter = {
            "placeholders.input": weights["shared.weight"][sentinels][::-1],
            "placeholders.output": weights[self._base.output_table][sentinels][::-1],
        }
        for name, linear in self._linears.items():
            spread = linear.inputs**-0.5
            adapter[f"{name}.down"] = rng.normal(0, spread, (layers, linear.inputs, rank))
            adapter[f"{name}.up"] = np.zeros((layers, rank, linear.outputs))
        return adapter

    def compute_loss(
        self,
        x: Any = None,
        y: Any = None,
        y_pred: Tensor = None,
        sample_weight: Any = None,
        training: bool = True,
    ) -> Tensor:
        return y_pred

    def call(self, batch: Mapping[str, Tensor], training: bool = False) -> Tensor:
        values = {
            name: ops.cast(variable * self._units[name], self._precision)
            for name, variable in self._adapter.items()
        }
        blocks = {name: ops.unstack(v) for name, v in values.items() if len(v.shape) == 3}
        run = _Pass(self, values | blocks, training)
        read, written = batch["source_segments"], batch["target_segments"]
        encoded = run.stack("encoder", batch["sources"], read, read)
        decoded = run.stack("decoder", batch["previous"], written, read, encoded)
        decoded = decoded * self._base.output_scale
        tables = self._frozen[self._base.output_table], values["placeholders.output"]
        logits = ops.concatenate([ops.einsum("btd,vd->btv", decoded, t) for t in tables], -1)
        losses = ops.sparse_categorical_crossentropy(
            batch["targets"], ops.cast(logits, "float32"), from_logits=True
        )
        counted = ops.cast(written > 0, "float32")
        return ops.sum(losses * counted) / ops.sum(counted)


class _Pass:
    """One run through the stacks. Only the residual stream must have 32 bits."""

    def __init__(self, network: Network, adapter: dict[str, Tensor], training: bool) -> None:
        self._network, self._adapter, self._training = network, adapter, training
        self._base, self._frozen = network._base, network._frozen
        self._precision = network._precision

    def stack(
        self, stack: str, ids: Tensor, segments: Tensor, read: Tensor, encoded: Tensor = None
    ) -> Tensor:
        """ids and segments (B, T), the source's segments `read` (B, S), encoded (B, S, D)."""
        table = self._network._positions[stack]
        positions = _position_bias(table, ids.shape[1], is_causal=stack == "decoder")
        biases = {
            "SelfAttention": _segment_bias(segments, segments) + positions,
            "EncDecAttention": _segment_bias(segments, read),
        }
        stream = self._dropout(self._embed(ids))
        for block in range(self._base.layers):
            for sublayer in SUBLAYERS[stack]:
                name = f"{stack}.{sublayer}"
                x = self._norm(stream, f"{place(stack, block, sublayer)}.layer_norm.weight")
                if sublayer in biases:
                    memory = x if sublayer == "SelfAttention" else encoded
                    x = self._attend(name, block, x, memory, biases[sublayer])
                else:
                    x = self._dense(name, block, x)
                stream = stream + self._dropout(ops.cast(x, "float32"))
        return self._norm(stream, f"{stack}.final_layer_norm.weight")

    def _embed(self, ids: Tensor) -> Tensor:
        pieces = ops.take(self._frozen["shared.weight"], ops.minimum(ids, PIECE_COUNT - 1), axis=0)
        chosen = ops.cast(
            ids[..., None] - PIECE_COUNT == ops.arange(PLACEHOLDER_COUNT), pieces.dtype
        )
        placeholders = ops.matmul(chosen, self._adapter["placeholders.input"])
        return ops.cast(ops.where(ids[..., None] < PIECE_COUNT, pieces, placeholders), "float32")

    def _norm(self, stream: Tensor, gain: str) -> Tensor:
        scale = ops.rsqrt(ops.mean(ops.square(stream), -1, keepdims=True) + _NORM_EPSILON)
        return ops.cast(stream * scale * self._frozen[gain], self._precision)

    def _linear(self, name: str, block: int, x: Tensor) -> Tensor:
        kernel = self._frozen[self._network._linears[name].name_in_base(block)]
        down, up = (self._adapter[f"{name}.{end}"][block] for end in ("down", "up"))
        rows = ops.reshape(x, (-1, x.shape[-1]))
        y = ops.matmul(rows, kernel) + ops.matmul(ops.matmul(rows, down), up)
        return ops.reshape(y, (-1, x.shape[1], y.shape[-1]))

    def _attend(self, name: str, block: int, x: Tensor, memory: Tensor, bias: Tensor) -> Tensor:
        def heads(part: str, inputs: Tensor) -> Tensor:
            shape = (-1, inputs.shape[1], self._base.heads, HEAD_WIDTH)
            projected = ops.reshape(self._linear(f"{name}.{part}", block, inputs), shape)
            return ops.transpose(projected, (0, 2, 1, 3))

        scores = ops.matmul(heads("q", x), ops.swapaxes(heads("k", memory), 2, 3))
        attention = ops.cast(ops.softmax(ops.cast(scores, "float32") + bias), self._precision)
        mixed = ops.transpose(ops.matmul(attention, heads("v", memory)), (0, 2, 1, 3))
        mixed = ops.reshape(mixed, (-1, x.shape[1], self._base.heads * HEAD_WIDTH))
        return self._linear(f"{name}.o", block, mixed)

    def _dense(self, name: str, block: int, x: Tensor) -> Tensor:
        if self._base.is_gated:
            gate = ops.gelu(self._linear(f"{name}.wi_0", block, x), approximate=True)
            inner = gate * self._linear(f"{name}.wi_1", block, x)
        else:
            inner = ops.relu(self._linear(f"{name}.wi", block, x))
        return self._linear(f"{name}.wo", block, inner)

    def _dropout(self, x: Tensor) -> Tensor:
        rate = self._network._dropout * self._training
        return keras.random.dropout(x, rate, seed=self._network.seeds) if rate else x


def _segment_bias(queries: Tensor, keys: Tensor) -> Tensor:
    """(B, 1, T, S): a pair attends only to itself."""
    return ops.where(ops.equal(queries[:, None, :, None], keys[:, None, None, :]), 0.0, -1e9)


def _position_bias(table: np.ndarray, length: int, is_causal: bool) -> Tensor:
    """(1, H, T, T). Near positions have a bucket each, and far ones share by their logarithm."""
    offsets = np.arange(length)[None, :] - np.arange(length)[:, None]
    buckets = POSITION_BUCKETS if is_causal else POSITION_BUCKETS // 2
    near, distances = buckets // 2, np.abs(offsets)
    share = np.log(np.maximum(distances, near) / near) / np.log(FARTHEST_POSITION / near)
    far = np.minimum(near + (share * (buckets - near) + 1e-6).astype(int), buckets - 1)
    chosen = np.where(distances < near, distances, far) + (not is_causal) * (offsets > 0) * buckets
    bias = table[chosen].transpose(2, 0, 1) - is_causal * (offsets > 0) * 1e9
    return ops.convert_to_tensor(bias[None], "float32")


def _spread(matrix: np.ndarray) -> float:
    """Rounded, so that it is the same on every machine."""
    return float(f"{matrix.std():.2g}")


def _precision() -> str:
    """Of the products. 16 bits are faster only where the hardware multiplies them."""
    if keras.backend.backend() == "jax":
        is_native = keras.distribution.list_devices()[0].startswith("gpu")
    else:
        has_onednn = os.environ.get("TF_ENABLE_ONEDNN_OPTS") != "0"
        is_native = has_onednn and _CPU_INFO.exists() and "avx512_bf16" in _CPU_INFO.read_text()
    return "bfloat16" if is_native else "float32"
