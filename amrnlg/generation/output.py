"""A sentence, with the verdict of the check on it."""

from dataclasses import dataclass, field
from functools import cached_property

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import is_symbol, realise
from amrnlg.checks.alignments import align_text
from amrnlg.checks.fault import ADDED, MISSING
from amrnlg.checks.style import Style
from amrnlg.checks.values import check_text, slot_errors
from amrnlg.generation.search import Hypothesis
from amrnlg.graph.tree import Node


@dataclass(frozen=True)
class Output:
    """A sentence. `score`, `missed` and `added` describe the network's own wording.

    When `fallback` is true, that wording was refused for the reasons in `faults`, and `text` is
    the grammar's. Any other output with `faults` is doubtful too, but there is no better one.
    """

    text: str
    score: float
    missed: tuple[str, ...]
    added: tuple[str, ...]
    faults: tuple[str, ...]
    fallback: bool = False
    _template: Template = field(default=(), repr=False, compare=False)
    _network_text: str = field(default="", repr=False, compare=False)
    _graph: Node | None = field(default=None, repr=False, compare=False)
    _style: Style = field(default_factory=Style, repr=False, compare=False)

    @cached_property
    def alignments(self) -> dict[str, list[tuple[int, int]]]:
        """For each variable that `text` says, the start and end of its characters."""
        return align_text(self._graph, self.text, self._style) if self._graph else {}


def to_output(hypothesis: Hypothesis, items: Items, lexicon: Lexicon) -> Output:
    """The words put back, with the slots missed and added of Section V-B. It has no verdict yet."""
    template = hypothesis.template
    text = realise(template, items, lexicon)
    found = check_text(text, items, lexicon)
    lost, invented = ([f.words for f in found if f.kind == kind] for kind in (MISSING, ADDED))
    unsaid, surplus = slot_errors(template, items)
    missed = [items[index].word for index in unsaid if items[index].is_slot]
    missed += [word for word in lost if word not in missed]
    added = [word.strip("<>") if is_symbol(word) else word for word in surplus]
    added += [word for word in invented if word not in surplus]
    return Output(text, hypothesis.score, tuple(missed), tuple(added), (), False, template, text)


def describe_failure(output: Output) -> str:
    reasons = "; ".join(output.faults[:3])
    if output.fallback:
        return f"no sentence of the network's passed the check ({reasons})"
    return f"the sentence may be wrong ({reasons})"


def describe_warning(output: Output) -> str:
    return describe_failure(output) + "; using a rule-based wording" * output.fallback
