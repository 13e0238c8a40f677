"""What a model's own corpus shows to be normal, so that a domain's style is not refused."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from amrnlg.checks.fault import ADDED, Fault
from amrnlg.checks.terms import VALUES, Term


@dataclass(frozen=True)
class RecordStyle:
    """A key is `act()`, `field`, `field=value`, or `=dontcare` for any field.

    `wordings`: for a key, the other words that say it. `signs`: words that need one of some keys.
    `cues`: for a word, the only fields whose values follow it. `fields`: those with enough rows
    to show their cues. `names`: other rows' values that a network could write. `habits`: as below.
    """

    wordings: dict[str, list[str]] = field(default_factory=dict)
    signs: dict[str, list[str]] = field(default_factory=dict)
    cues: dict[str, list[str]] = field(default_factory=dict)
    fields: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)

    def updated(self, newer: "RecordStyle", words: Set[str]) -> "RecordStyle":
        """What a word needs in one domain it may not in the next, which uses these `words`."""
        if newer == RecordStyle():
            return self
        names = sorted({*self.names} - words | {*newer.names})
        return replace(newer, wordings=self.wordings | newer.wordings, names=names)


@dataclass(frozen=True)
class Style:
    """`wordings`: for a concept, the other words that say it ("inexpensive" for `cheap`).

    `additions`: words that have no node, each with the concepts that it goes with, or with none
    if it goes with any. `habits`: rules of the check that the corpus breaks for a concept, such as
    `missing|restaurant`. `constructions`: the roles and frames that it has.
    `misuses_roles`: so many of its graphs disagree with AMR's roles that the grammar misreads them.
    """

    wordings: dict[str, list[str]] = field(default_factory=dict)
    additions: dict[str, list[str]] = field(default_factory=dict)
    habits: list[str] = field(default_factory=list)
    constructions: list[str] = field(default_factory=list)
    records: RecordStyle = field(default_factory=RecordStyle)
    has_full_stops: bool = True
    misuses_roles: bool = False

    def excuses(self, fault: Fault, concepts: Set[str]) -> bool:
        if fault.kind == ADDED:
            wanted = self.additions.get(fault._habit)
            return wanted is not None and (not wanted or not concepts.isdisjoint(wanted))
        if fault._habit == "negated":
            return any(f"negated|{concept}" in self._habits for concept in concepts)
        return fault._habit in self._habits

    @cached_property
    def _habits(self) -> frozenset[str]:
        return frozenset(self.habits)

    def updated(self, newer: "Style", words: Set[str]) -> "Style":
        """After a transfer. The network may still use what its prior taught it."""
        return Style(
            self.wordings | newer.wordings,
            self.additions | newer.additions,
            sorted({*self.habits, *newer.habits}),
            sorted({*self.constructions, *newer.constructions}),
            self.records.updated(newer.records, words),
            newer.has_full_stops,
            newer.misuses_roles,
        )


def concepts_of(terms: list[Term]) -> set[str]:
    return {term.word for term in terms if term.kind not in VALUES}
