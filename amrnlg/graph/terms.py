"""A graph that can be rewritten: a re-entrancy is the same object under two parents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields

from amrnlg.graph.tree import Constant, Node, Path, Reference, Target

Edge = tuple[str, "Term"]


@dataclass(eq=False, slots=True, repr=False)
class Term:
    """A node or a constant. `grammar.meaning` fills in `word`, `kind` and `features`.

    `tokens` are the positions of its words, in a term that is made from a sentence.
    """

    concept: str
    edges: list[Edge] = field(default_factory=list)
    is_constant: bool = False
    quoted: bool = False
    variable: str = ""
    word: str = ""
    kind: str = ""
    features: dict[str, str] = field(default_factory=dict)
    tokens: tuple[int, ...] = ()

    def add(self, role: str, child: "Term") -> "Term":
        self.edges.append((role, child))
        return self

    def remove(self, child: "Term") -> None:
        self.edges = [edge for edge in self.edges if edge[1] is not child]

    def at(self, path: Path) -> "Term":
        return self.edges[path[0]][1].at(path[1:]) if path else self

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

    def depth_first(self) -> Iterator[tuple["Term | None", str, "Term"]]:
        """Each term once, with its parent and role, in the order in which they are written."""
        seen: set[Term] = set()
        stack: list[tuple[Term | None, str, Term]] = [(None, "root", self)]
        while stack:
            parent, role, term = stack.pop()
            if term not in seen:
                seen.add(term)
                yield parent, role, term
                stack += [(term, role, child) for role, child in reversed(term.edges)]

    def to_tree(self) -> Node:
        """A constant that has gained edges becomes a node."""
        indices: dict[Term, int] = {}

        def target(term: Term) -> Target:
            if term.is_constant and not term.edges:
                return Constant(term.concept, term.quoted)
            return Reference(indices[term]) if term in indices else subtree(term)

        def subtree(term: Term) -> Node:
            indices[term] = len(indices)
            edges = [(role, target(child)) for role, child in term.edges]
            return Node(term.concept, tuple(edges), term.variable)

        return subtree(self)


def link(graph: Node | Constant) -> Term:
    nodes = graph.nodes() if isinstance(graph, Node) else ()
    terms = [Term(node.concept, variable=node.variable) for node in nodes]
    unused = iter(terms)

    def visit(target: Target) -> Term:
        if isinstance(target, Constant):
            return constant(target.text, target.quoted)
        if isinstance(target, Reference):
            return terms[target.index]
        term = next(unused)
        term.edges = [(role, visit(child)) for role, child in target.edges]
        return term

    return visit(graph)


def constant(text: str, quoted: bool = False) -> Term:
    return Term(text, is_constant=True, quoted=quoted)


def node(concept: str, **children: Term) -> Term:
    """`arg1_of=` gives the role `arg1-of`."""
    edges = [(role.replace("_", "-"), child) for role, child in children.items()]
    return Term(concept.replace(" ", "-"), edges)


def negation() -> Edge:
    return "polarity", constant("-")


def joined(head: Term, parts: Sequence[Term], role: str = "op") -> Term:
    """`head` with the parts as :op1, :op2 and so on; but a single part stands alone."""
    head.edges = [(f"{role}{number}", part) for number, part in enumerate(parts, 1)]
    return parts[0] if len(parts) == 1 else head


def measure(value: Term, kind: str, unit: str = "") -> Term:
    """A value in the frame of its kind: "time", "percentage", or a unit's, such as "mass"."""
    if kind == "time":
        return node("date-entity", time=value)
    if kind == "percentage":
        return node("percentage-entity", value=value)
    role = "scale" if kind == "temperature" and unit != "degree" else "unit"
    return node(f"{kind}-quantity", quant=value).add(role, node(unit))
