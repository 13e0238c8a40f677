"""A graph or record as one model takes it, with the reasons not to trust that model with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from amrnlg.abstraction.items import Items, abstract
from amrnlg.checks.checker import checker_for
from amrnlg.checks.constructions import constructions
from amrnlg.checks.fault import FORM, Fault
from amrnlg.generation.agreement import (
    LenientOpinion,
    SecondOpinion,
    StrictOpinion,
    strange_concept,
)
from amrnlg.generation.rules import split_record
from amrnlg.grammar.meaning import Meaning
from amrnlg.graph.conventions import standardise, without_roles
from amrnlg.graph.roles import ROLES
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.records.record import from_graph, slots

_LONGEST_SEARCH = 100  # items; a graph beyond this and twice the longest in training is hopeless


@dataclass(frozen=True)
class Prepared:
    """`obstacles` are why the network is not trusted with it, whatever it may say.

    With an `opinion`, `check` passes only the grammar's own wording, or one near it.
    `rest` is the grammar's wording of a record's fields that `items` lack, for `reasons`.
    """

    graph: Node
    items: Items
    check: Callable[[str], list[Fault]]
    obstacles: list[Fault]
    is_overlong: bool
    rest: str
    reasons: list[Fault]
    opinion: SecondOpinion | None

    def is_hopeful(self, refused: str) -> bool:
        """Whether a wider search is worth its time, after one whose best was this sentence."""
        is_far = self.opinion and self.opinion.differences(refused) > self.opinion.reach
        return not self.obstacles and not is_far


class Preparer:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._style, self._schema = checkpoint.style, checkpoint.schema
        self._lexicon, self._knows_english = checkpoint.lexicon, checkpoint.knows_english
        self._has_no_domain = not checkpoint.provenance.get("prior")
        self._known = frozenset(self._style.constructions)
        self._longest = max(_LONGEST_SEARCH, 2 * checkpoint.lexicon.longest_graph)
        # A network that never saw :tense words the rest, and the check sees whether that will do.
        attributes = (name for name, role in ROLES.items() if role.is_attribute)
        self._hidden = frozenset(name for name in attributes if f":{name}" not in self._known)

    def __call__(self, graph: Node, earlier: Sequence[Fault] = ()) -> Prepared:
        """The grammar takes a record's new fields, and those with faults in an `earlier` try."""
        fields = slots(from_graph(graph) or ())
        new = {s.key: s.field.name for s in fields if s.key not in self._schema.uses}
        reasons = [
            Fault(f"the model was not trained on the field '{key}'", FORM, key, name)
            for key, name in new.items()
        ]
        blamed = {fault.node for fault in earlier}
        failed = [s.key for s in fields if s.field.name in blamed and s.key != "name"]
        known, rest = split_record(graph, {*new, *failed})
        items = abstract(without_roles(standardise(known), self._hidden))
        obstacles = [
            Fault(f"the model was not trained on {name}", FORM, name)
            for name in constructions(items)
            if name not in self._known
        ]
        obstacles += [] if rest else reasons
        if is_overlong := len(items) > self._longest:
            obstacles.append(Fault("the graph is far longer than any in training"))
        strange = "" if fields or obstacles else strange_concept(items, self._lexicon)
        reasons += earlier
        opinion: SecondOpinion | None = None
        if self._knows_english and (strange or (self._has_no_domain and not (fields or obstacles))):
            opinion = LenientOpinion(Meaning(graph))
        elif strange:
            opinion = StrictOpinion(Meaning(graph), strange)
        check = opinion.faults if opinion else checker_for(known, self._style)
        return Prepared(graph, items, check, obstacles, is_overlong, rest, reasons, opinion)
