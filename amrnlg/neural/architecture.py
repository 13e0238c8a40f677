"""The one interface behind which an architecture lives, and finding one by its name."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.errors import AmrnlgError
from amrnlg.neural.actions import Decoder, Writer

GRAPH_ARCHITECTURE, RECORD_ARCHITECTURE = "paper", "phrasebook"  # the defaults
MAX_LENGTH = 6000
_MOST = {"units": 2048, "layers": 16, "max_length": MAX_LENGTH, "members": 16}
_PACKAGE = "amrnlg.models"

Weights = dict[str, np.ndarray]
Shape = tuple[int | str, ...]  # an axis is a size, or the name of the vocabulary that it runs over


@dataclass(frozen=True)
class Settings:
    """`layers` counts decoder layers. `max_length`: tokens in the longest training output.

    `members`: networks of this size that are trained side by side and choose each word together.
    `base`: the pretrained model that the weights adapt, if any.
    """

    arch: str
    units: int = 1
    layers: int = 1
    peepholes: bool = False
    reverse: bool = False
    max_length: int = 1
    members: int = 1
    base: str = ""

    def __post_init__(self) -> None:
        for name, most in _MOST.items():
            value = getattr(self, name)
            if type(value) is not int or not 1 <= value <= most:
                raise AmrnlgError(f"{name} must be from 1 to {most}, not {value!r}")
        if objection := self.architecture.objection(self):
            raise AmrnlgError(objection)

    @property
    def architecture(self) -> "Architecture":
        return find_architecture(self.arch)

    def lstm_shapes(self, name: str, inputs: int | str) -> dict[str, Shape]:
        gates = 4 * self.units
        return {
            f"{name}.kernel": (inputs, gates),
            f"{name}.recurrent_kernel": (self.units, gates),
            f"{name}.bias": (gates,),
            **({f"{name}.peepholes": (3, self.units)} if self.peepholes else {}),
        }


class Architecture:
    """Subclass it as `class Mine(Architecture, name="mine")`, and that name finds it.

    It has a `decoder` or a `writer`, neither of which imports Keras. `recipe` and `trainer` are
    names, as "module:object", so that only training imports them: the one is a
    `training.recipe.Recipe` for the usual loop, and the other a function in place of that loop.
    """

    defaults: Mapping[str, Any] = {}  # of `Settings`
    decoder: Callable[[Settings, dict[str, Vocabulary], Weights], Decoder]
    writer: Callable[[Settings, Weights], Writer] | None = None
    recipe: str
    trainer = "amrnlg.training.network:train_network"
    vocabularies: tuple[str, ...] = ("words",)
    is_greedy = False  # by default, and then with no costs for semantic errors
    validates = False  # whether training holds rows back to stop on
    has_published_results = False  # its rows of the named corpora then never change

    def __init_subclass__(cls, name: str) -> None:
        _DEFINED[name] = cls

    def objection(self, settings: Settings) -> str | None:
        """Why it cannot have these settings, if it cannot."""
        return None

    def weight_shapes(self, settings: Settings) -> dict[str, Shape]:
        return {}


_DEFINED: dict[str, type[Architecture]] = {}


def architecture_names() -> list[str]:
    folders = [module.name for module in pkgutil.iter_modules(import_module(_PACKAGE).__path__)]
    return sorted({*folders, *_DEFINED})


def find_architecture(name: str) -> Architecture:
    """A weight file gives the name, so nothing is imported but the package's own folders."""
    if name not in _DEFINED:
        if name not in (names := architecture_names()):
            raise AmrnlgError(f"unknown architecture '{name}'; choose {' or '.join(names)}")
        import_module(f"{_PACKAGE}.{name}")
    return _DEFINED[name]()


def choose_settings(arch: str, **choices: Any) -> Settings:
    """An architecture's default settings, with each choice that is not None."""
    chosen = {name: value for name, value in choices.items() if value is not None}
    return Settings(arch, **{**find_architecture(arch).defaults, **chosen})
