"""A sentence, with the verdict of the check on it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import is_symbol, realise
from amrnlg.checks.alignments import align_text
from amrnlg.checks.fault import ADDED, MISSING, NEGATION, Fault
from amrnlg.checks.values import check_text, slot_errors
from amrnlg.generation.case import Case
from amrnlg.generation.search import Hypothesis
from amrnlg.records.record import Record
from amrnlg.selector import NETWORK, WIDER, Choice, Verdict

Alignments = dict[str, list[tuple[int, int]]]


@dataclass(frozen=True)
class Output:
    """A sentence. `score`, `missed` and `added` describe the network's own wording.

    When `fallback` is true, the model's own wording would not do, for the reasons in `faults`, and
    `text` is by rule. Any other output with `faults` is doubtful too, but there is no better one.
    `candidates` are filled in by `explain`, and `error` for an input that `skip_bad` passed over.
    """

    text: str
    score: float
    missed: tuple[str, ...]
    added: tuple[str, ...]
    faults: tuple[str, ...]
    fallback: bool = False
    candidates: tuple[dict[str, Any], ...] = field(default=(), repr=False, compare=False)
    error: str = field(default="", repr=False)
    _template: Template | None = field(default=None, repr=False, compare=False)
    _network_text: str = field(default="", repr=False, compare=False)
    _align: Callable[[], Alignments] = field(default=dict, repr=False, compare=False)

    @cached_property
    def alignments(self) -> Alignments:
        """For each variable or field that `text` says, the start and end of its characters."""
        return self._align()


def outputs_of(choice: Choice[Case], explain: bool = False) -> list[Output]:
    outputs = [_output(choice, winner) for winner in choice.winners]
    if explain:
        verdicts = [*choice.refused, *choice.winners, *choice.passed_over()]
        outputs[0] = replace(outputs[0], candidates=tuple(map(_explanation, verdicts)))
    return outputs


def _output(choice: Choice[Case], winner: Verdict) -> Output:
    case, candidate, faults = choice.case, winner.candidate, winner.faults
    is_network = candidate.source in (NETWORK, WIDER)
    own = winner if is_network else next(iter(choice.refused), winner)
    stands_in = case.model.policy.is_fallback(candidate.source)
    if stands_in:
        unfit = (Fault("the model has no wording for this kind of input"),)
        faults = tuple(dict.fromkeys(faults + (unfit if own is winner else own.faults)))
    template, network_text = own.candidate.template, own.candidate.text
    missed, added = _words(own, MISSING, NEGATION), _words(own, ADDED)
    if template is not None:
        lexicon = case.model.lexicon
        measured = to_output(Hypothesis(template, 0.0), case.items, lexicon)
        network_text = measured.text
        if not isinstance(case.input, Record):  # only the check knows a boolean's words
            missed, added = measured.missed, measured.added
    return Output(
        candidate.text,
        own.candidate.score,
        missed,
        added,
        faults,
        stands_in or candidate.is_plain,
        _template=template,
        _network_text=network_text,
        _align=partial(align_text, case.adapted, candidate.text, case.model.style)
        if candidate.alignments is None
        else partial(dict, candidate.alignments),
    )


def _words(verdict: Verdict, *kinds: str) -> tuple[str, ...]:
    return tuple(f.words for f in verdict.faults if isinstance(f, Fault) and f.kind in kinds)


def _explanation(verdict: Verdict) -> dict[str, Any]:
    candidate = verdict.candidate
    return {
        "text": candidate.text,
        "source": candidate.source,
        "score": round(candidate.score, 4) if candidate.source in (NETWORK, WIDER) else None,
        "outcome": verdict.outcome,
        "faults": verdict.faults,
    }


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
    return Output(
        text,
        hypothesis.score,
        tuple(missed),
        tuple(added),
        (),
        _template=template,
        _network_text=text,
    )


def describe_failure(output: Output) -> str:
    reasons = "; ".join(output.faults[:3])
    if output.fallback:
        return f"no sentence of the model's passed the check ({reasons})"
    return f"the sentence may be wrong ({reasons})"


def describe_warning(output: Output) -> str:
    return describe_failure(output) + "; using a rule-based wording" * output.fallback
