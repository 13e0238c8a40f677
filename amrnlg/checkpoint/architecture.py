"""The settings of a network, and the arrays that they call for."""

from dataclasses import dataclass, replace
from typing import Any

from amrnlg.errors import AmrnlgError
from amrnlg.lexical.inflection import FORMS

PAPER, ATTENTION = "paper", "attention"
ARCHITECTURES = (PAPER, ATTENTION)
MAX_UNITS, MAX_LAYERS, MAX_LENGTH, MAX_MEMBERS = 2048, 16, 6000, 16

# Where one item of a graph can lie from another: the steps up to their nearest common ancestor, the
# steps down from there, and how far ahead it is written. 2 stands for 2 or more. Weight files rely
# on this order.
RELATIONS = (
    *((up, 0, 0) for up in (0, 1, 2)),
    *((up, 1, ahead) for up in (0, 1, 2) for ahead in (0, 1, 2) if up or ahead),
    *((up, 2, ahead) for up in (0, 1, 2) for ahead in (0, 2) if up or ahead),
)

# An axis is a size, or the name of the vocabulary that it runs over.
Shape = tuple[int | str, ...]


@dataclass(frozen=True)
class Settings:
    """`layers` counts decoder layers. `max_length`: tokens in the longest training output.

    `members`: networks of this size that are trained side by side and choose each word together.
    """

    arch: str
    units: int
    layers: int
    peepholes: bool
    reverse: bool
    max_length: int = 1
    members: int = 1

    def __post_init__(self) -> None:
        _require_known(self.arch)
        fewest_layers = 2 if self.arch == ATTENTION else 1
        for name, least, most in (
            ("units", 1, MAX_UNITS),
            ("layers", fewest_layers, MAX_LAYERS),
            ("max_length", 1, MAX_LENGTH),
            ("members", 1, MAX_MEMBERS),
        ):
            value = getattr(self, name)
            if type(value) is not int or not least <= value <= most:
                raise AmrnlgError(f"{name} must be from {least} to {most}, not {value!r}")
        if self.arch == ATTENTION and self.reverse:
            raise AmrnlgError("the attention model reads both ways, so it cannot be reversed")
        if self.arch == PAPER and self.members > 1:
            raise AmrnlgError("the paper model is one network; only attention has several members")


def _require_known(arch: str) -> None:
    if arch not in ARCHITECTURES:
        raise AmrnlgError(f"unknown architecture '{arch}'; choose paper or attention")


DEFAULT_SETTINGS = {
    PAPER: Settings(PAPER, units=50, layers=4, peepholes=True, reverse=True),
    ATTENTION: Settings(ATTENTION, units=64, layers=2, peepholes=False, reverse=False, members=3),
}


def choose_settings(arch: str, **choices: Any) -> Settings:
    """An architecture's default settings, with each choice that is not None."""
    _require_known(arch)
    return replace(DEFAULT_SETTINGS[arch], **{k: v for k, v in choices.items() if v is not None})


def vocabulary_names(settings: Settings) -> tuple[str, ...]:
    """The paper keeps words and semantic symbols in one table."""
    return ("words",) if settings.arch == PAPER else ("words", "features")


def weight_shapes(settings: Settings) -> dict[str, Shape]:
    units = settings.units

    def lstm(name: str, inputs: int | str) -> dict[str, Shape]:
        return {
            f"{name}.kernel": (inputs, 4 * units),
            f"{name}.recurrent_kernel": (units, 4 * units),
            f"{name}.bias": (4 * units,),
            **({f"{name}.peepholes": (3, units)} if settings.peepholes else {}),
        }

    shapes: dict[str, Shape] = {"output.bias": ("words",)}
    for layer in range(settings.layers):
        shapes |= lstm(f"decoder{layer}", units)
    if settings.arch == PAPER:
        return shapes | lstm("encoder", "words") | {"output.kernel": (units, "words")}
    shapes |= {
        "features.embeddings": ("features", units),
        "words.embeddings": ("words", units),
        "forms.embeddings": (len(FORMS), units),
        "parent.kernel": (units, units),
        "memory.kernel": (units, 5 * units + len(FORMS)),
        "order.kernel": (units, 8 * len(RELATIONS)),
        "hidden.kernel": (units, units),
        "hidden.bias": (units,),
        "forms.kernel": (units, len(FORMS)),
        "forms.bias": (len(FORMS),),
    }
    both_ways = {
        name: (2, settings.members, *axes) for name, axes in lstm("encoder", units).items()
    }
    return {name: (settings.members, *axes) for name, axes in shapes.items()} | both_ways
