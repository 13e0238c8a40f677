"""A graph under construction, whose parts remember the tokens that they stand for."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from amrnlg.graph.tree import Constant, Node, Path, Reference, Target


@dataclass(eq=False, slots=True)
class Draft:
    """A node or a constant. One that hangs under two parents is a re-entrancy."""

    text: str
    edges: list[tuple[str, "Draft"]] = field(default_factory=list)
    tokens: tuple[int, ...] = ()
    is_constant: bool = False
    quoted: bool = False

    def add(self, role: str, child: "Draft") -> "Draft":
        self.edges.append((role, child))
        return self

    def child(self, role: str) -> "Draft | None":
        return next((child for own, child in self.edges if own == role), None)

    def remove(self, child: "Draft") -> None:
        self.edges = [edge for edge in self.edges if edge[1] is not child]

    def depth_first(self) -> Iterator[tuple["Draft | None", str, "Draft"]]:
        """Each part once, with its parent and role, in the order in which they are written."""
        seen: set[Draft] = set()
        stack: list[tuple[Draft | None, str, Draft]] = [(None, "root", self)]
        while stack:
            parent, role, part = stack.pop()
            if part not in seen:
                seen.add(part)
                yield parent, role, part
                stack += [(part, role, child) for role, child in reversed(part.edges)]

    def to_tree(self) -> Node:
        indices: dict[Draft, int] = {}

        def node(part: Draft) -> Node:
            indices[part] = len(indices)
            return Node(part.text, tuple((role, target(child)) for role, child in part.edges))

        def target(part: Draft) -> Target:
            if part.is_constant and not part.edges:
                return Constant(part.text, part.quoted)
            return Reference(indices[part]) if part in indices else node(part)

        return node(self)


def constant(text: str) -> Draft:
    return Draft(text, is_constant=True)


def drafts_by_path(graph: Node) -> dict[Path, Draft]:
    """A draft of the graph: its root is at (), and each item's part at that item's `path`."""
    nodes = [Draft(node.concept) for node in graph.nodes()]
    unused, parts = iter(nodes), {}

    def visit(target: Target, path: Path) -> Draft:
        if isinstance(target, Constant):
            part = Draft(target.text, is_constant=True, quoted=target.quoted)
        else:
            part = nodes[target.index] if isinstance(target, Reference) else next(unused)
        parts[path] = part
        if isinstance(target, Node):
            part.edges = [(role, visit(t, (*path, i))) for i, (role, t) in enumerate(target.edges)]
        return part

    visit(graph, ())
    return parts
