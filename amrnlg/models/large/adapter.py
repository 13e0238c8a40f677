"""What an adapter holds, and the weights that it makes of its base (Hu et al. 2021).

Each linear layer of the base gains `down @ up`. The layers' factors are stacked: `down` is
(layers, inputs, rank), and `up` is (layers, rank, outputs). The placeholders have rows of their
own in the input and output tables.
"""

from typing import NamedTuple

import numpy as np

from amrnlg.models.large.base import (
    HEAD_WIDTH,
    PIECE_COUNT,
    WEIGHTS,
    WIDTH,
    Base,
    needing_the_extra,
)
from amrnlg.neural.architecture import Shape, Weights

PLACEHOLDER_COUNT = 32
SUBLAYERS = {
    "encoder": ("SelfAttention", "DenseReluDense"),
    "decoder": ("SelfAttention", "EncDecAttention", "DenseReluDense"),
}


class Linear(NamedTuple):
    """One linear layer, as it recurs in each block of a stack. The names are the base's own."""

    stack: str
    sublayer: str
    part: str
    inputs: int
    outputs: int

    @property
    def name(self) -> str:
        return f"{self.stack}.{self.sublayer}.{self.part}"

    def name_in_base(self, block: int) -> str:
        return f"{place(self.stack, block, self.sublayer)}.{self.sublayer}.{self.part}.weight"


def place(stack: str, block: int, sublayer: str) -> str:
    return f"{stack}.block.{block}.layer.{SUBLAYERS[stack].index(sublayer)}"


def position_table(stack: str) -> str:
    return f"{place(stack, 0, 'SelfAttention')}.SelfAttention.relative_attention_bias.weight"


def linear_layers(base: Base) -> list[Linear]:
    heads = base.heads * HEAD_WIDTH
    attention = {**dict.fromkeys("qkv", (WIDTH, heads)), "o": (heads, WIDTH)}
    dense = dict.fromkeys(["wi_0", "wi_1"] if base.is_gated else ["wi"], (WIDTH, base.inner_width))
    dense["wo"] = (base.inner_width, WIDTH)
    return [
        Linear(stack, sublayer, part, *sizes)
        for stack, sublayers in SUBLAYERS.items()
        for sublayer in sublayers
        for part, sizes in (dense if sublayer == "DenseReluDense" else attention).items()
    ]


def adapter_shapes(base: Base, rank: int) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    for linear in linear_layers(base):
        shapes[f"{linear.name}.down"] = (base.layers, linear.inputs, rank)
        shapes[f"{linear.name}.up"] = (base.layers, rank, linear.outputs)
    tables = ["placeholders.input", "placeholders.output"]
    return shapes | dict.fromkeys(tables, (PLACEHOLDER_COUNT, WIDTH))


def base_weights(base: Base) -> Weights:
    with needing_the_extra():
        from safetensors.numpy import load_file

    return load_file(base.file(WEIGHTS))


def merged(base: Base, adapter: Weights) -> Weights:
    """A plain T5 under the base's names, whose output table is always `lm_head.weight`."""
    weights = base_weights(base)
    for linear in linear_layers(base):
        down, up = (adapter[f"{linear.name}.{end}"].astype(np.float32) for end in ("down", "up"))
        for block in range(base.layers):
            weights[linear.name_in_base(block)] += (down[block] @ up[block]).T
    for name, table, rows in (
        ("lm_head.weight", base.output_table, "placeholders.output"),
        ("shared.weight", "shared.weight", "placeholders.input"),
    ):
        weights[name] = np.concatenate([weights[table][:PIECE_COUNT], adapter[rows]])
    return weights
