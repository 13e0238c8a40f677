"""Changing the attention model's batches at random, so that it copes with new graphs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from amrnlg.abstraction.alignment import Copy, Template
from amrnlg.abstraction.items import NAME, OBJECT, Items
from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.vocabulary import PAD, UNKNOWN, Vocabulary
from amrnlg.models.attention.decoder import Source
from amrnlg.models.attention.features import CONCEPT_COLUMN, ONE, ROLE_COLUMN, VALUE
from amrnlg.neural.actions import FORM_COUNT
from amrnlg.training.batches import Batch

# A concept seen n times is hidden with probability HIDING + RARE_HIDING / sqrt(n).
HIDING, RARE_HIDING = 0.1, 0.6
SHUFFLING = 0.15
_NOUN_ROLES = ("arg0", "arg1", "poss")


def without_name(pair: Pair) -> tuple[Items, Template, int] | None:
    """The pair with a named thing's noun said in place of its name, and that noun's index.

    Where a corpus leaves a noun such as "restaurant" unsaid, nothing shows the model where to put
    a new one. "The address of the hotel", made from "the address of Nopa", does.
    """
    items, template = pair.items, list(pair.template)
    said = {token.item for token in template if isinstance(token, Copy)}
    for name, item in enumerate(items):
        noun = item.parent
        is_leaf = all(other.parent != name for other in items)
        if item.role != "name" or not is_leaf or name not in said or noun in said:
            continue
        position = template.index(Copy(name)) if item.kind == NAME else None
        if position is None or items[noun].kind != OBJECT or items[noun].role not in _NOUN_ROLES:
            continue
        has_article = position and template[position - 1] in ("the", "a", "an")
        template[position : position + 1] = [Copy(noun)] if has_article else ["the", Copy(noun)]
        return (
            tuple(replace(i, parent=i.parent - (i.parent > name)) for i in items if i is not item),
            tuple(
                t if isinstance(t, str) else Copy(t.item - (t.item > name), t.form)
                for t in template
            ),
            noun,
        )
    return None


class Augmenter:
    def __init__(self, sources: Sequence[Source], features: Vocabulary, word_count: int) -> None:
        concepts = [row[CONCEPT_COLUMN] for source in sources for row in source]
        frequencies = np.maximum(np.bincount(concepts, minlength=len(features)), 1)
        self._hiding = HIDING + RARE_HIDING / frequencies**0.5
        self._hiding[[features[VALUE], features[ONE]]] = 0
        self._word_count, self._name_role = word_count, features[":name"]

    def __call__(self, batch: Batch, rng: np.random.Generator) -> None:
        self._hide_concepts(batch, rng)
        for row in np.flatnonzero(rng.random(len(batch.sources)) < SHUFFLING):
            self._shuffle_branches(batch.sources[row], batch.targets[row], rng)

    def _hide_concepts(self, batch: Batch, rng: np.random.Generator) -> None:
        """A hidden concept is one that the sentence says, so an unknown one is always said.

        The type of a named thing is the exception: the name is enough.
        """
        concepts = batch.sources[:, :, CONCEPT_COLUMN]
        said = np.zeros(concepts.shape, bool)
        rows, steps = np.nonzero(batch.targets >= self._word_count)
        said[rows, (batch.targets[rows, steps] - self._word_count) // FORM_COUNT] = True
        rows, names = np.nonzero(batch.sources[:, :, ROLE_COLUMN] == self._name_role)
        said[rows, batch.sources[rows, names, -1]] = True
        concepts[said & (rng.random(concepts.shape) < self._hiding[concepts])] = UNKNOWN

    def _shuffle_branches(
        self, source: np.ndarray, target: np.ndarray, rng: np.random.Generator
    ) -> None:
        """Branches with the same role keep their order, which is that of "big red ball"."""
        size = np.count_nonzero(source[:, CONCEPT_COLUMN] != PAD)
        roles, parents = source[:size, ROLE_COLUMN].tolist(), source[:size, -1].tolist()
        ranks = dict(zip(roles, rng.random(size)))
        paths: list[tuple] = [()]
        for index in range(1, size):
            paths.append((*paths[parents[index]], ranks[roles[index]], index))
        order = sorted(range(size), key=paths.__getitem__)
        new_index = np.argsort(order)
        source[:size] = source[order]
        source[:size, -1] = new_index[source[:size, -1]]
        copies = target >= self._word_count
        items, forms = np.divmod(target[copies] - self._word_count, FORM_COUNT)
        target[copies] = self._word_count + new_index[items] * FORM_COUNT + forms
