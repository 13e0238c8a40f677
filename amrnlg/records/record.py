"""A record as acts with fields, and as a graph.

(r / record-91 :field (n / name :value "The Mill") :field (f / family-friendly :polarity -))
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from amrnlg.graph.tree import Constant, Edge, Node

# What a field may have in place of values.
TRUE, FALSE, DONTCARE, REQUESTED, UNKNOWN = "yes", "no", "dontcare", "?", "none"
_STATES: dict[str, Edge] = {
    TRUE: ("polarity", Constant("+")),
    FALSE: ("polarity", Constant("-")),
    DONTCARE: ("value", Node("dontcare")),
    REQUESTED: ("value", Node("amr-unknown")),
    UNKNOWN: ("value", Node("none")),
}
_STATE_OF = {edge: state for state, edge in _STATES.items()}
_PLAIN, _ACT_ENDING = "record-91", "-act-91"
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")
_NEGATIVE_ACT = re.compile(r"\b(?:no|not|nooffer|nobook|sorry|deny|fail\w*)\b")


@dataclass(frozen=True, slots=True)
class Field:
    """`label` is its name in words, and `name` as typed. It has `values` or a `state`.

    `kind` is set once it has been read by a schema. `written` is a boolean as typed.
    A field `is_choice` if a model sees which of its few values it has, and may word it freely.
    """

    label: str
    values: tuple[str, ...] = ()
    state: str = ""
    is_choice: bool = False
    name: str = field(default="", compare=False)
    kind: str = field(default="", compare=False)
    written: str = field(default="", compare=False)

    @property
    def is_boolean(self) -> bool:
        return self.state in (TRUE, FALSE)


class Exact(str):
    """A value that came as a number, so that its point is a decimal point in any locale."""


def boolean_field(given: Field, state: str) -> Field:
    """ "No fees: yes" is "fees: no"."""
    label = given.label.removeprefix("no ")
    if label != given.label:
        state = FALSE if state == TRUE else TRUE
    return Field(label, state=state, name=given.name, written=given.written)


@dataclass(frozen=True, slots=True)
class Group:
    """An act, a plain record (with no label), or fields that belong together inside one."""

    label: str = ""
    fields: tuple[Field, ...] = ()
    groups: tuple["Group", ...] = ()

    @property
    def is_negative(self) -> bool:
        """For an act that reports a failure, such as `inform_no_match`."""
        return bool(_NEGATIVE_ACT.search(self.label))


@dataclass(frozen=True, slots=True)
class Record:
    """The acts of one turn. A row or an object is one act, with no label."""

    acts: tuple[Group, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """A field in its place. `key` has the labels of its groups too, as in "sender city"."""

    key: str
    field: Field
    group: Group
    act: Group


def slots(record: Record) -> list[Slot]:
    def walk(group: Group, prefix: str, act: Group) -> Iterator[Slot]:
        yield from (Slot(prefix + field.label, field, group, act) for field in group.fields)
        for inner in group.groups:
            yield from walk(inner, f"{prefix}{inner.label} ".lstrip(), act)

    return [slot for act in record.acts for slot in walk(act, "", act)]


def as_graph(given: Node | Record) -> Node:
    return given if isinstance(given, Node) else to_graph(given)


def to_graph(record: Record) -> Node:
    acts = [_group_node(act, _ACT_ENDING) for act in record.acts]
    if len(acts) == 1:
        return acts[0]
    return Node("multi-sentence", tuple((f"snt{n}", act) for n, act in enumerate(acts, 1)))


def from_graph(graph: Node) -> Record | None:
    """None for any graph that `to_graph` could not have made. Only the reader asks."""
    acts = [target for _, target in graph.edges] if graph.concept == "multi-sentence" else [graph]
    if not acts or not all(
        isinstance(act, Node) and (act.concept == _PLAIN or act.concept.endswith(_ACT_ENDING))
        for act in acts
    ):
        return None
    try:
        return Record(tuple(map(_read_group, acts)))
    except ValueError:
        return None


def _group_node(group: Group, ending: str = "") -> Node:
    edges: list[Edge] = [("field", _field_node(field)) for field in group.fields]
    edges += [("group", _group_node(inner)) for inner in group.groups]
    return Node(group.label.replace(" ", "-") + ending if group.label else _PLAIN, tuple(edges))


def _field_node(field: Field) -> Node:
    role = "choice" if field.is_choice else "value"
    edges: list[Edge] = [(role, Constant(v, not _NUMBER.fullmatch(v))) for v in field.values]
    edges += [_STATES[field.state]] if field.state else []
    return Node(field.label.replace(" ", "-"), tuple(edges), field.name)


def _read_group(node: object) -> Group:
    if not isinstance(node, Node) or any(role not in ("field", "group") for role, _ in node.edges):
        raise ValueError("not a group")
    return Group(
        "" if node.concept == _PLAIN else node.concept.removesuffix(_ACT_ENDING).replace("-", " "),
        tuple(_read_field(target) for role, target in node.edges if role == "field"),
        tuple(_read_group(target) for role, target in node.edges if role == "group"),
    )


def _read_field(node: object) -> Field:
    if not isinstance(node, Node) or not node.edges:
        raise ValueError("not a field")
    label, roles = node.concept.replace("-", " "), {role for role, _ in node.edges}
    if len(node.edges) == 1 and node.edges[0] in _STATE_OF:
        return Field(label, state=_STATE_OF[node.edges[0]], name=node.variable)
    values = tuple(target.text for _, target in node.edges if isinstance(target, Constant))
    if len(values) < len(node.edges) or roles not in ({"value"}, {"choice"}):
        raise ValueError("not a field")
    return Field(label, values, is_choice=roles == {"choice"}, name=node.variable)
