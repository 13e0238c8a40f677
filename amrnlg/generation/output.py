"""A sentence, with the verdict of the output check on it."""

from dataclasses import dataclass, field, replace

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import is_symbol, realise
from amrnlg.checks.fault import ADDED, MISSING, missing
from amrnlg.checks.values import check_text, slot_errors, stutters
from amrnlg.generation.costs import is_required
from amrnlg.generation.fallback import plain_wording
from amrnlg.generation.search import Hypothesis


@dataclass(frozen=True)
class Output:
    """A sentence. `score`, `missed` and `added` describe the network's own wording.

    When `fallback` is true, that wording failed the check for the reasons in `faults`, and `text`
    is the rule-based one.
    """

    text: str
    score: float
    missed: tuple[str, ...]
    added: tuple[str, ...]
    faults: tuple[str, ...]
    fallback: bool = False
    _template: Template = field(default=(), repr=False, compare=False)
    _network_text: str = field(default="", repr=False, compare=False)


def to_output(hypothesis: Hypothesis, items: Items, lexicon: Lexicon) -> Output:
    """Put the words back and check the result. It passes if it has no `faults`."""
    template = hypothesis.template
    text = realise(template, items, lexicon)
    found = check_text(text, items, lexicon)
    lost, invented = ([f.words for f in found if f.kind == kind] for kind in (MISSING, ADDED))
    unsaid, surplus = slot_errors(template, items)
    required = [items[index].word for index in unsaid if is_required(items[index], items, lexicon)]
    faults: list[str] = list(dict.fromkeys([*found, *map(missing, required)]))
    faults += [f"'{i.word}' is repeated" for i in items if i.is_value and i.word in surplus]
    if any(map(is_symbol, surplus)):
        faults.append("a placeholder has no word to fill it")
    if not hypothesis.finished or not any(map(str.isalnum, text)):
        faults.append("the sentence is not finished")
    if stutters(template):
        faults.append("the sentence repeats itself")
    missed = [items[index].word for index in unsaid if items[index].is_slot]
    missed += [word for word in lost if word not in missed]
    added = [word.strip("<>") if is_symbol(word) else word for word in surplus]
    added += [word for word in invented if word not in surplus]
    return Output(
        text, hypothesis.score, tuple(missed), tuple(added), tuple(faults), False, template, text
    )


def with_fallback(output: Output, items: Items, lexicon: Lexicon) -> Output:
    return replace(output, text=realise(plain_wording(items), items, lexicon), fallback=True)


def describe_failure(output: Output) -> str:
    return f"no sentence of the network's passed the check ({'; '.join(output.faults[:3])})"
