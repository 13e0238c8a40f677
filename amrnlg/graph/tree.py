"""The one internal form of a graph, for standard AMR and for the paper's dialect.

Variables do not count, so two graphs are equal when they say the same in the same order. Roles are
lower-case and have no colon. A name is one quoted constant under `name`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Constant:
    text: str
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Reference:
    """A re-entrancy: the node at this index in the root's `nodes()`."""

    index: int


@dataclass(frozen=True, slots=True)
class Node:
    concept: str
    edges: tuple["Edge", ...] = ()
    variable: str = field(default="", compare=False, repr=False)

    def nodes(self) -> Iterator["Node"]:
        """This node and all below it, in the order in which they are written."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            for _, target in reversed(node.edges):
                if isinstance(target, Node):
                    waiting.append(target)


Target = Node | Constant | Reference
Edge = tuple[str, Target]
Path = tuple[int, ...]  # the index of each edge on the way down from the root
