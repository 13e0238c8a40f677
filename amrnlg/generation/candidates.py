"""Judging a network's hypothesis: its finished text, and what is wrong with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import exp

from amrnlg.abstraction.alignment import Copy, Template
from amrnlg.abstraction.items import EVENT, NUMBER, Item, Items, is_record
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import is_symbol, realise
from amrnlg.checks.fault import ADDED, Fault, missing
from amrnlg.checks.values import check_text, slot_errors, stutters
from amrnlg.generation.agreement import SecondOpinion
from amrnlg.generation.output import Output
from amrnlg.generation.search import Hypothesis
from amrnlg.lexicon.nouns import UNCOUNTABLE
from amrnlg.lexicon.wordlists import FUNCTION_WORDS

Candidate = tuple[Hypothesis, str]  # with its finished text

_SHARPNESS = 5  # turns a score a token into a weight
_UNFINISHED = Fault("the sentence is not finished")
_CONTRACTIONS = {"cann't": "can't", "willn't": "won't", "shalln't": "shan't"}


def consensus_first(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The one that shares most n-grams with the likely others, then the rest in their order."""
    if len(hypotheses) < 3:
        return list(hypotheses)
    grams = [_grams(hypothesis.template) for hypothesis in hypotheses]
    weights = [exp(_SHARPNESS * (h.score - hypotheses[0].score)) for h in hypotheses]

    def agreement(own: set) -> float:
        return sum(
            w * len(own & other) / (len(own) + len(other)) for w, other in zip(weights, grams)
        )

    best = max(range(len(grams)), key=lambda index: agreement(grams[index]))
    return [hypotheses[best], *hypotheses[:best], *hypotheses[best + 1 :]]


def nearest_first(candidates: Iterable[Candidate], opinion: SecondOpinion) -> Iterator[Candidate]:
    """Those that differ least from the grammar. The rest are read only if they are asked for."""
    others = []
    for hypothesis, text in candidates:
        if opinion.differences(text):
            others.append((hypothesis, text))
        else:
            yield hypothesis, text
    if others:
        nearest, *rest = sorted(others, key=lambda other: opinion.differences(other[1]))
        yield nearest
        yield from (other for other in rest if opinion.differences(other[1]) <= opinion.tolerance)


def _grams(template: Template) -> set:
    tokens = ("", *template, "")
    return {tokens[start : start + n] for n in (1, 2, 3, 4) for start in range(len(tokens) - n + 1)}


def tense_of(template: Template) -> str:
    """That of its first finite verb."""
    for token in template:
        form = token if isinstance(token, str) else token.form
        if form in ("am", "is", "are", "do", "does", "has", "will"):
            break
        if form in ("ed", "was", "were", "did", "had"):
            return "past"
    return "present"


def finished_text(hypothesis: Hypothesis, items: Items, lexicon: Lexicon) -> str:
    """With the slips of spelling put right that come of joining words and values."""
    template = [_CONTRACTIONS.get(t, t) if isinstance(t, str) else t for t in hypothesis.template]
    for index in reversed(range(1, len(template))):
        before = template[index - 1]
        if template[index] == "." and isinstance(before, Copy):
            if re.search(r"[^\W\d]\.$", items[before.item].word):  # "U.S."
                del template[index]
        elif isinstance(before, Copy) and not before.form and is_record(items):
            template[index : index + 1] = _without_echo(template[index], items[before.item], items)
    template = [t for index, t in enumerate(template) if not _is_in_value(template, index, items)]
    template = [t for index, t in enumerate(template) if not _counts_mass(template, index, items)]
    text, first = realise(tuple(template), items, lexicon), template[0] if template else ""
    if lexicon.capitalise and isinstance(first, Copy) and items[first.item].kind == NUMBER:
        return text[:1].upper() + text[1:]
    return text


def _is_in_value(template: Sequence[str | Copy], index: int, items: Items) -> bool:
    """Whether the value beside it has it already, as with "£" before "£20", or "the The Mill"."""
    token = template[index]
    if not isinstance(token, str) or (token.isalnum() and token != "the") or token in ".,":
        return False
    before, after = (
        "".join(items[other.item].word for other in near if isinstance(other, Copy))
        for near in (template[max(index - 1, 0) : index], template[index + 1 : index + 2])
    )
    if token == "the":
        return after.lower().startswith("the ")
    return before.endswith(token) or after.startswith(token)


def _counts_mass(template: Sequence[str | Copy], index: int, items: Items) -> bool:
    """Whether it is the "a" of "a new furniture". In "a luggage rack" it is another noun's."""
    if template[index] not in ("a", "an"):
        return False
    rest = (items[t.item] if isinstance(t, Copy) else t for t in template[index + 1 :])
    noun = next((t for t in rest if isinstance(t, str) or t.role != "mod"), "")
    if isinstance(noun, str) or noun.is_value or noun.word not in UNCOUNTABLE:
        return False
    after = next(rest, ".")
    if isinstance(after, str):
        return after in FUNCTION_WORDS or not after.isalnum()
    return after.kind == EVENT


def _without_echo(token: str | Copy, value: Item, items: Items) -> list[str | Copy]:
    """The value "Fast food" has said the first word of its label, so no "Fast food food"."""
    is_label = isinstance(token, Copy) and items[token.item].role == "field" and not token.form
    words = items[token.item].word.split(" ") if isinstance(token, Copy) else [token]
    is_echo = (is_label or isinstance(token, str)) and value.word.lower().endswith(f" {words[0]}")
    return [*words[1:]] if is_echo else [token]


def decoding_faults(hypothesis: Hypothesis, items: Items) -> list[Fault]:
    """What only the template shows. A value must be copied, so that it is exactly as typed."""
    unsaid, surplus = slot_errors(hypothesis.template, items)
    faults = [missing(items[index].word) for index in unsaid if items[index].is_value]
    repeated = [item.word for item in items if item.is_value and item.word in surplus]
    faults += [Fault(f"'{word}' is repeated", ADDED, word) for word in repeated]
    if any(map(is_symbol, surplus)):
        faults.append(Fault("a placeholder has no word to fill it"))
    if not hypothesis.finished or not hypothesis.template:
        faults.append(_UNFINISHED)
    if stutters(hypothesis.template):
        faults.append(Fault("the sentence repeats itself"))
    return faults


def main_verb_faults(hypothesis: Hypothesis, items: Items, lexicon: Lexicon) -> list[Fault]:
    """A corpus may word `have :ARG1 area` as "is in the area", but "is in the sauna" is wrong."""
    if 0 not in lexicon.light_verbs_to_say(items):
        return []
    unsaid, _ = slot_errors(hypothesis.template, items)
    return [missing(items[0].word)] if 0 in unsaid else []


def is_sound(output: Output, items: Items, lexicon: Lexicon) -> bool:
    """Whether it is whole, with just the graph's names, numbers and negations."""
    faults = decoding_faults(Hypothesis(output._template, 0.0), items)
    return not (faults or _UNFINISHED in output.faults or check_text(output.text, items, lexicon))
