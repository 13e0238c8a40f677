"""A quantity's subgraph to its code and back.

While a graph is made, each quantity is one bare number, so that no rule or example can split it.
"""

from collections.abc import Iterable, Sequence

from amrnlg.annotation.quantities.finding import CLOCK, INTERVAL, Quantity
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import MOTION_VERBS
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Edge, Term, constant, link

_DURATION, _EXTENTS = "temporal-quantity", ("distance-quantity", "angle-quantity")


def fold(root: Term, quantities: Iterable[Quantity]) -> list[Quantity]:
    """Put their codes in place of the quantities that the graph has, and return those."""
    folded = []
    # The largest first, as "1,000" is also inside "$1,000".
    for quantity in sorted(quantities, key=lambda q: -len(repr(q.meaning))):
        wanted = link(quantity.meaning)
        for _, _, part in root.depth_first():
            if (others := _other_edges(part, wanted)) is not None:
                part.concept, part.edges, part.quoted = quantity.code, others, False
                part.is_constant = not others
                folded.append(quantity)
                break
    return sorted(folded, key=lambda quantity: quantity.start)


def unfold(root: Term, tokens: Sequence[Token]) -> None:
    quantities = _by_code(tokens)
    for parent, _, part in list(root.depth_first()):
        if part.concept in quantities:
            own = link(quantities[part.concept].meaning)
            part.concept, part.edges = own.concept, own.edges + part.edges
            part.is_constant, part.quoted = own.is_constant and bool(parent), own.quoted


def give_roles(root: Term, tokens: Sequence[Token]) -> None:
    """The rules take a code for any number. Its kind shows that "at 15:20" is no place."""
    quantities = _by_code(tokens)
    verbs = {part: parent for parent, role, part in root.depth_first() if role == "arg1"}
    for parent, role, part in list(root.depth_first()):
        if part.concept not in quantities:
            continue
        frame, stuff = quantities[part.concept].frame, part.child("poss")
        if frame in ("mass-quantity", "volume-quantity") and stuff and not stuff.is_constant:
            part.remove(stuff)  # "2 litres of stock" is stock
            amount = constant(part.concept)
            part.concept, part.edges = stuff.concept, [("quant", amount), *stuff.edges, *part.edges]
        elif parent:
            edge = _edge(parent, role, part, frame)
            parent.edges = [edge if old == (role, part) else old for old in parent.edges]
            verb = verbs.get(parent)
            if verb and (role, edge[0]) == ("location", "time"):  # "deliver the parcel at 15:20"
                parent.remove(edge[1])
                verb.add(*edge)


def _edge(parent: Term, role: str, part: Term, frame: str) -> Edge:
    if preposition := part.child("op1"):  # `:op1` would read as a part of the amount
        part.remove(preposition)
        is_when = role in ("location", "time") or preposition.concept in ("until", "till")
        if frame in (CLOCK, INTERVAL, _DURATION) and is_when:
            role, is_implied = "time", (frame, preposition.concept) == (CLOCK, "at")
        else:
            is_implied = role != "location" and preposition.concept == role_of(role).preposition
        return role, part if is_implied else preposition.add("op1", part)
    is_loose = role in ("quant", "mod") or (frame == INTERVAL and role in ("arg1", "arg2"))
    if frame in (CLOCK, INTERVAL) and is_loose:
        return "time", part
    if frame == _DURATION and role == "purpose":
        return "duration", part
    if frame in _EXTENTS and role == "arg1" and parent.concept in MOTION_VERBS:
        return "extent", part
    return role, part


def _by_code(tokens: Sequence[Token]) -> dict[str, Quantity]:
    return {token.quantity.code: token.quantity for token in tokens if token.quantity}


def _other_edges(part: Term, wanted: Term) -> list[Edge] | None:
    """None unless `part` has all that `wanted` has, in any order."""
    if part.concept != wanted.concept:
        return None
    others = list(part.edges)
    for role, child in wanted.edges:
        same = [edge for edge in others if edge[0] == role and _other_edges(edge[1], child) == []]
        if not same:
            return None
        others.remove(same[0])
    return others
