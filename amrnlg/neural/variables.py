"""A Keras model's variables under their names in the weight file."""

from typing import Any

import numpy as np

from amrnlg.neural.architecture import Weights
from amrnlg.neural.backend import keras


def named_variables(model: keras.Model) -> dict[str, Any]:
    if not model.layers:
        return {variable.name: variable for variable in model.weights}
    return {f"{layer.name}.{v.name}": v for layer in model.layers for v in layer.weights}


def get_weights(model: keras.Model) -> Weights:
    return {name: np.array(variable.numpy()) for name, variable in named_variables(model).items()}


def set_weights(model: keras.Model, weights: Weights) -> None:
    for name, variable in named_variables(model).items():
        variable.assign(weights[name])
