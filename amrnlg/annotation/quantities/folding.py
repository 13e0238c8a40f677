"""A quantity's subgraph to its code and back.

While a graph is made, each quantity is one bare number, so that no rule or example can split it.
"""

from collections.abc import Iterable, Sequence

from amrnlg.annotation.parsing.draft import Draft, drafts_by_path
from amrnlg.annotation.quantities.finding import CLOCK, INTERVAL, Quantity
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import MOTION_VERBS
from amrnlg.graph.roles import role_of
from amrnlg.graph.tree import Constant

_DURATION, _EXTENTS = "temporal-quantity", ("distance-quantity", "angle-quantity")


def fold(root: Draft, quantities: Iterable[Quantity]) -> list[Quantity]:
    """Put their codes in place of the quantities that the graph has, and return those."""
    folded = []
    # The largest first, as "1,000" is also inside "$1,000".
    for quantity in sorted(quantities, key=lambda q: -len(repr(q.meaning))):
        wanted = _draft(quantity)
        for _, _, part in root.depth_first():
            if (others := _other_edges(part, wanted)) is not None:
                part.text, part.edges, part.quoted = quantity.code, others, False
                part.is_constant = not others
                folded.append(quantity)
                break
    return sorted(folded, key=lambda quantity: quantity.start)


def unfold(root: Draft, tokens: Sequence[Token]) -> None:
    quantities = _by_code(tokens)
    for parent, _, part in list(root.depth_first()):
        if part.text in quantities:
            own = _draft(quantities[part.text])
            part.text, part.edges = own.text, own.edges + part.edges
            part.is_constant, part.quoted = own.is_constant and bool(parent), own.quoted


def give_roles(root: Draft, tokens: Sequence[Token]) -> None:
    """The rules take a code for any number. Its kind shows that "at 15:20" is no place."""
    quantities = _by_code(tokens)
    verbs = {part: parent for parent, role, part in root.depth_first() if role == "arg1"}
    for parent, role, part in list(root.depth_first()):
        if part.text not in quantities:
            continue
        frame, stuff = quantities[part.text].frame, part.child("poss")
        if frame in ("mass-quantity", "volume-quantity") and stuff and not stuff.is_constant:
            part.remove(stuff)  # "2 litres of stock" is stock
            amount = Draft(part.text, is_constant=True)
            part.text, part.edges = stuff.text, [("quant", amount), *stuff.edges, *part.edges]
        elif parent:
            edge = _edge(parent, role, part, frame)
            parent.edges = [edge if old == (role, part) else old for old in parent.edges]
            verb = verbs.get(parent)
            if verb and (role, edge[0]) == ("location", "time"):  # "deliver the parcel at 15:20"
                parent.remove(edge[1])
                verb.add(*edge)


def _edge(parent: Draft, role: str, part: Draft, frame: str) -> tuple[str, Draft]:
    preposition = part.child("op1")
    word = preposition.text if preposition else ""
    is_when = role in ("location", "time") or word in ("until", "till")
    if frame in (CLOCK, INTERVAL, _DURATION) and preposition and is_when:
        part.remove(preposition)
        is_at = (frame, word) == (CLOCK, "at")
        return "time", part if is_at else preposition.add("op1", part)
    if preposition:  # `:op1` would read as a part of the amount
        part.remove(preposition)
        is_implied = role != "location" and word == role_of(role).preposition
        return role, part if is_implied else preposition.add("op1", part)
    is_loose = role in ("quant", "mod") or (frame == INTERVAL and role in ("arg1", "arg2"))
    if frame in (CLOCK, INTERVAL) and is_loose:
        return "time", part
    if frame == _DURATION and role == "purpose":
        return "duration", part
    if frame in _EXTENTS and role == "arg1" and parent.text in MOTION_VERBS:
        return "extent", part
    return role, part


def _by_code(tokens: Sequence[Token]) -> dict[str, Quantity]:
    return {token.quantity.code: token.quantity for token in tokens if token.quantity}


def _draft(quantity: Quantity) -> Draft:
    if isinstance(quantity.meaning, Constant):
        return Draft(quantity.meaning.text, is_constant=True, quoted=quantity.meaning.quoted)
    return drafts_by_path(quantity.meaning)[()]


def _other_edges(part: Draft, wanted: Draft) -> list[tuple[str, Draft]] | None:
    """None unless `part` has all that `wanted` has, in any order."""
    if part.text != wanted.text:
        return None
    others = list(part.edges)
    for role, child in wanted.edges:
        same = [edge for edge in others if edge[0] == role and _other_edges(edge[1], child) == []]
        if not same:
            return None
        others.remove(same[0])
    return others
