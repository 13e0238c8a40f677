"""A graph that can be rewritten: a re-entrancy is the same object under two parents."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from amrnlg.graph.tree import Constant, Node, Reference, Target


@dataclass(eq=False, slots=True, repr=False)
class Term:
    """A node or a constant. `grammar.meaning` fills in `word`, `kind` and `features`."""

    concept: str
    edges: list[tuple[str, "Term"]] = field(default_factory=list)
    is_constant: bool = False
    quoted: bool = False
    variable: str = ""
    word: str = ""
    kind: str = ""
    features: dict[str, str] = field(default_factory=dict)

    def child(self, *roles: str) -> "Term | None":
        for role, child in self.edges:
            if role in roles:
                return child
        return None

    def children(self, *roles: str) -> list["Term"]:
        return [child for role, child in self.edges if role in roles]

    def pop(self, *roles: str) -> "Term | None":
        for index, (role, _) in enumerate(self.edges):
            if role in roles:
                return self.edges.pop(index)[1]
        return None

    def rename(self, roles: dict[str, str]) -> None:
        self.edges = [(roles.get(role, role), child) for role, child in self.edges]

    def become(self, other: "Term") -> None:
        for attribute in fields(self):
            setattr(self, attribute.name, getattr(other, attribute.name))

    def breadth_first(self) -> Iterator["Term"]:
        """Each term once. Its edges are read after it is yielded, so the caller may change them."""
        queue, seen = [self], {self}
        for term in queue:
            yield term
            for _, child in term.edges:
                if child not in seen:
                    seen.add(child)
                    queue.append(child)

    def to_tree(self) -> Node:
        indices: dict[Term, int] = {}

        def target(term: Term) -> Target:
            if term.is_constant:
                return Constant(term.concept, term.quoted)
            return Reference(indices[term]) if term in indices else node(term)

        def node(term: Term) -> Node:
            indices[term] = len(indices)
            edges = [(role, target(child)) for role, child in term.edges]
            return Node(term.concept, tuple(edges), term.variable)

        return node(self)


def link(graph: Node) -> Term:
    terms = [Term(node.concept, variable=node.variable) for node in graph.nodes()]
    unused = iter(terms)

    def visit(target: Target) -> Term:
        if isinstance(target, Constant):
            return Term(target.text, is_constant=True, quoted=target.quoted)
        if isinstance(target, Reference):
            return terms[target.index]
        term = next(unused)
        term.edges = [(role, visit(child)) for role, child in target.edges]
        return term

    return visit(graph)
