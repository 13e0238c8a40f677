"""What a network itself has against its sentences, before any check of their text."""

from amrnlg.abstraction.items import OBJECT, Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.realisation import is_symbol
from amrnlg.checks.fault import ADDED, Fault, missing
from amrnlg.checks.values import slot_errors, stutters
from amrnlg.generation.search import Hypothesis
from amrnlg.graph.roles import role_of

UNFINISHED = Fault("the sentence is not finished")


def decoding_faults(hypothesis: Hypothesis, items: Items) -> list[Fault]:
    """What only the template shows. A value must be copied, so that it is exactly as typed."""
    unsaid, surplus = slot_errors(hypothesis.template, items)
    faults = [missing(items[index].word) for index in unsaid if items[index].is_value]
    repeated = [item.word for item in items if item.is_value and item.word in surplus]
    faults += [Fault(f"'{word}' is repeated", ADDED, word) for word in repeated]
    if any(map(is_symbol, surplus)):
        faults.append(Fault("a placeholder has no word to fill it"))
    if not hypothesis.finished or not hypothesis.template:
        faults.append(UNFINISHED)
    if hypothesis.template.count('"') % 2:
        faults.append(Fault("a quotation is left open"))
    if stutters(hypothesis.template):
        faults.append(Fault("the sentence repeats itself"))
    return faults


def main_verb_faults(hypothesis: Hypothesis, items: Items, lexicon: Lexicon) -> list[Fault]:
    """A corpus may word `have :ARG1 area` as "is in the area", but "is in the sauna" is wrong."""
    if not lexicon.light_verbs or 0 not in lexicon.light_verbs_to_say(items):
        return []
    unsaid, _ = slot_errors(hypothesis.template, items)
    return [missing(items[0].word)] if 0 in unsaid else []


def strange_concept(items: Items, lexicon: Lexicon) -> str:
    """A new word that shapes the sentence, in a graph with other new words or few known ones.

    A new noun or adjective goes where a known one would, and so does a plain transitive verb among
    known words, so those do not count.
    """
    concepts = [index for index, item in enumerate(items) if item.is_sayable and not item.is_value]
    new = [i for i in concepts if lexicon.is_unseen(items[i]) and not items[i].optional]
    needs_preposition = any(i.parent in new and i.role in ("arg2", "arg3", "arg4") for i in items)
    if 2 * len(new) <= len(concepts) and not needs_preposition:
        return ""
    heads = {item.parent for item in items if role_of(item.role).is_core or item.role == "domain"}
    is_few = len(new) < 2
    if is_few and 2 * len(new) < len(concepts):
        return ""
    shaping = (
        items[i].word
        for i in new
        if i in heads or not (is_few or items[i].kind == OBJECT or items[i].role in ("mod", "root"))
    )
    return next(shaping, "")
