"""Where each item of a graph lies as seen from each other one."""

import numpy as np

# The steps up to two items' nearest common ancestor, the steps down from there, and how far ahead
# the second is written. 2 stands for 2 or more. Weight files rely on this order.
RELATIONS = (
    *((up, 0, 0) for up in (0, 1, 2)),
    *((up, 1, ahead) for up in (0, 1, 2) for ahead in (0, 1, 2) if up or ahead),
    *((up, 2, ahead) for up in (0, 1, 2) for ahead in (0, 2) if up or ahead),
)
_INDEX = np.zeros((3, 3, 3), np.int32)
_INDEX[tuple(zip(*RELATIONS))] = range(len(RELATIONS))


def relations(parents: np.ndarray) -> np.ndarray:
    """Each item's parent (G, S), depth first -> where j lies from i, in RELATIONS: (G, S, S)."""
    count, size = parents.shape
    graphs, items = np.arange(count), np.arange(size)
    lineage = np.tile(np.eye(size, dtype=np.float32), (count, 1, 1))
    for item in range(1, size):
        lineage[:, item] += lineage[graphs, parents[:, item]]
    shared = (lineage @ lineage.transpose(0, 2, 1)).astype(np.int32)
    up = np.minimum(shared[:, items, items, None] - shared, 2)
    ahead = np.minimum(np.maximum(items - items[:, None], 0), 2)
    return _INDEX[up, up.transpose(0, 2, 1), ahead]
