"""The settings of a network, and the arrays that they call for."""

from dataclasses import dataclass, replace
from typing import Any

from amrnlg.errors import AmrnlgError
from amrnlg.lexical.inflection import FORMS

PAPER, ATTENTION = "paper", "attention"
ARCHITECTURES = (PAPER, ATTENTION)
MAX_UNITS, MAX_LAYERS, MAX_LENGTH = 2048, 16, 6000

# An axis is a size, or the name of the vocabulary that it runs over.
Shape = tuple[int | str, ...]


@dataclass(frozen=True)
class Settings:
    """`layers` counts decoder layers. `max_length`: tokens in the longest training output."""

    arch: str
    units: int
    layers: int
    peepholes: bool
    reverse: bool
    max_length: int = 1

    def __post_init__(self) -> None:
        _require_known(self.arch)
        fewest_layers = 2 if self.arch == ATTENTION else 1
        for name, least, most in (
            ("units", 1, MAX_UNITS),
            ("layers", fewest_layers, MAX_LAYERS),
            ("max_length", 1, MAX_LENGTH),
        ):
            value = getattr(self, name)
            if type(value) is not int or not least <= value <= most:
                raise AmrnlgError(f"{name} must be from {least} to {most}, not {value!r}")
        if self.arch == ATTENTION and self.reverse:
            raise AmrnlgError("the attention model reads both ways, so it cannot be reversed")


def _require_known(arch: str) -> None:
    if arch not in ARCHITECTURES:
        raise AmrnlgError(f"unknown architecture '{arch}'; choose paper or attention")


DEFAULT_SETTINGS = {
    PAPER: Settings(PAPER, units=50, layers=4, peepholes=True, reverse=True),
    ATTENTION: Settings(ATTENTION, units=128, layers=2, peepholes=False, reverse=False),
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
    return {
        **shapes,
        **lstm("forward", units),
        **lstm("backward", units),
        "features.embeddings": ("features", units),
        "words.embeddings": ("words", units),
        "forms.embeddings": (len(FORMS), units),
        "parent.kernel": (units, units),
        "memory.kernel": (units, 5 * units + len(FORMS)),
        "coverage.kernel": (2, units),
        "hidden.kernel": (units, units),
        "hidden.bias": (units,),
        "forms.kernel": (units, len(FORMS)),
        "forms.bias": (len(FORMS),),
    }
