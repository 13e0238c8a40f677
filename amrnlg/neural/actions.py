"""What a decoder can do at one step, and what search needs from a network.

With V words and F forms, action a < V says word a, and action V + s * F + f says item s in form f.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from amrnlg.abstraction.alignment import Copy, Template
from amrnlg.abstraction.items import Items
from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.graph.tree import Node
from amrnlg.lexicon.inflection import FORMS

FORM_COUNT = len(FORMS)
IMPOSSIBLE = np.float32(-1e9)


class Decoding(Protocol):
    """The state of G graphs with K hypotheses each; S is the most items that any graph has."""

    def step(self, previous: np.ndarray) -> np.ndarray:
        """Last actions (G, K) -> log-probabilities (G, K, V + S * F)."""

    def select(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        """Keep these graphs (G',), each with these hypotheses (G', K')."""


class Decoder(Protocol):
    words: Vocabulary

    def encode(self, items: Items) -> Hashable:
        """All that the network sees of a graph."""

    def max_steps(self, items: Items) -> int: ...

    def begin(self, graphs: Sequence[Items]) -> Decoding:
        """Start with one hypothesis for each graph."""


class Written(NamedTuple):
    """`score` is the log-probability a token. Any of the writer's own `doubts` refuses it."""

    text: str
    score: float
    doubts: tuple[str, ...] = ()


class Writer(Protocol):
    """A network with a search of its own, which gives whole sentences and no templates."""

    def write(self, graphs: Sequence[Node], width: int) -> list[list[Written]]:
        """For each graph, best first."""

    def draw(self, graph: Node, count: int, seed: int) -> list[Written]: ...


@runtime_checkable
class Attending(Protocol):
    def attention(self, items: Items, template: Template) -> list[np.ndarray]:
        """The weights over the items (S,) as each token of `template` is said."""


def to_actions(template: Template, words: Vocabulary) -> list[int]:
    return [
        words[t] if isinstance(t, str) else len(words) + t.item * FORM_COUNT + FORMS.index(t.form)
        for t in template
    ]


def from_actions(actions: Iterable[int], words: Vocabulary) -> Template:
    def token(action: int) -> str | Copy:
        item, form = divmod(action - len(words), FORM_COUNT)
        return words.tokens[action] if item < 0 else Copy(item, FORMS[form])

    return tuple(map(token, actions))


def pad(rows: Sequence[Sequence], left: bool = False) -> np.ndarray:
    """Rows of ids (or of tuples of ids) as one int32 array, filled up with zeros."""
    arrays = [np.asarray(row, np.int32) for row in rows]
    length = max(map(len, arrays))
    padded = np.zeros((len(arrays), length, *arrays[0].shape[1:]), np.int32)
    for target, array in zip(padded, arrays):
        target[slice(length - len(array), None) if left else slice(len(array))] = array
    return padded
