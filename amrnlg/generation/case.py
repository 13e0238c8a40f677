"""One input as one model takes it, and what can be found out about its sentences."""

from collections.abc import Callable
from functools import cached_property

from amrnlg.abstraction.items import Items, abstract
from amrnlg.checks.checker import checker_for
from amrnlg.checks.constructions import constructions
from amrnlg.checks.fault import FORM, Fault
from amrnlg.checks.values import check_text
from amrnlg.generation.agreement import differences
from amrnlg.generation.doubts import UNFINISHED, decoding_faults, strange_concept
from amrnlg.generation.search import Hypothesis
from amrnlg.grammar.sentences import Wording, wordings
from amrnlg.graph.conventions import standardise, without_roles
from amrnlg.graph.roles import ROLES
from amrnlg.graph.tree import Node
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.records.record import Record, slots
from amrnlg.selector import Candidate

_LONGEST_SEARCH = 100  # items; a graph beyond this and twice the longest in training is hopeless
_ATTRIBUTES = frozenset(name for name, role in ROLES.items() if role.is_attribute)


class Case:
    """Each part is worked out when it is first needed. `position` seeds its samples.

    If it `is_free`, the phrasebook has no say in a network's sentences.
    """

    def __init__(
        self, given: Node | Record, model: Checkpoint, position: int = 0, is_free: bool = False
    ) -> None:
        self.input, self.model, self.position = given, model, position
        self.needs_vouching = bool(model.phrasebook) and isinstance(given, Record) and not is_free
        self._faults: dict[str, list[Fault]] = {}
        self._differences: dict[str, int] = {}

    @cached_property
    def adapted(self) -> Node | Record:
        """A record has its values as the model's corpus writes them."""
        given = self.input
        return self.model.schema.for_network(given) if isinstance(given, Record) else given

    @cached_property
    def items(self) -> Items:
        if isinstance(self.adapted, Record):
            return abstract(self.adapted)
        # A network that never saw :tense words the rest, and the check sees whether that will do.
        hidden = frozenset(a for a in _ATTRIBUTES if f":{a}" not in self.model.constructions)
        return abstract(without_roles(standardise(self.adapted), hidden))

    @cached_property
    def is_overlong(self) -> bool:
        return len(self.items) > max(_LONGEST_SEARCH, 2 * self.model.lexicon.longest_graph)

    @cached_property
    def obstacles(self) -> list[Fault]:
        """Why the network is not to be trusted with this input, whatever it may say."""
        found = [
            Fault(f"the model was not trained on the field '{s.key}'", FORM, s.key, s.field.name)
            for s in (slots(self.adapted) if isinstance(self.adapted, Record) else ())
            if s.key not in self.model.schema.uses
        ]
        found += [
            Fault(f"the model was not trained on {name}", FORM, name)
            for name in constructions(self.items)
            if name not in self.model.constructions
        ]
        return found + [Fault("the graph is far longer than any in training")] * self.is_overlong

    @cached_property
    def wording(self) -> Wording:
        """The grammar's first, for a graph."""
        assert isinstance(self.input, Node)
        return wordings(self.input)[0]

    @cached_property
    def _check(self) -> Callable[[str], list[Fault]]:
        return checker_for(self.adapted, self.model.style)

    def faults(self, text: str) -> list[Fault]:
        if text not in self._faults:
            self._faults[text] = self._check(text)
        return self._faults[text]

    def unvouched(self, text: str) -> list[Fault]:
        if self.needs_vouching and self.model.phrasebook and isinstance(self.input, Record):
            return self.model.phrasebook.objections(self.input, text)
        return []

    def differences(self, text: str) -> int:
        if text not in self._differences:
            is_graph = isinstance(self.input, Node)
            self._differences[text] = differences(text, self.wording.text) if is_graph else 0
        return self._differences[text]

    @cached_property
    def new_word(self) -> str:
        items = self.items if isinstance(self.input, Node) else ()
        return next(
            (i.word for i in items if self.model.lexicon.is_unseen(i) and not i.optional), ""
        )

    @cached_property
    def strange_word(self) -> str:
        return self.new_word and strange_concept(self.items, self.model.lexicon)

    def is_sound(self, candidate: Candidate) -> bool:
        if candidate.template is None:
            return not candidate.doubts and not check_text(
                candidate.text, self.items, self.model.lexicon
            )
        return not (
            UNFINISHED in candidate.doubts
            or decoding_faults(Hypothesis(candidate.template, 0.0), self.items)
            or check_text(candidate.text, self.items, self.model.lexicon)
        )
