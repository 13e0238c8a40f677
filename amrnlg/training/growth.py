"""A prior's weights, grown to a larger vocabulary."""

import numpy as np

from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.neural.architecture import Weights
from amrnlg.neural.checkpoint import Checkpoint


def grow_weights(prior: Checkpoint, vocabularies: dict[str, Vocabulary]) -> Weights:
    """Each token keeps its row, and a new token starts with the unknown token's.

    So the grown model reads a new token as the prior did, and is as unlikely to say it.
    """
    weights = dict(prior.weights)
    for name, axes in prior.settings.architecture.weight_shapes(prior.settings).items():
        for axis, table in enumerate(axes):
            if isinstance(table, str):
                rows = [prior.vocabularies[table][token] for token in vocabularies[table].tokens]
                weights[name] = np.take(weights[name], rows, axis)
    return weights
