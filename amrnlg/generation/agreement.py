"""Outside its corpus, a network is trusted only where it agrees with the grammar.

It cannot know what follows a verb that it never saw, and the check, having no parser, passes much
of what it then writes: "robbed the merchant to the gold".
"""

from collections.abc import Callable

from amrnlg.abstraction.items import OBJECT, Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.checks.checker import checker_for
from amrnlg.checks.fault import FORM, Fault
from amrnlg.checks.tokens import split_words
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.sentences import word_graph
from amrnlg.graph.roles import role_of
from amrnlg.graph.tree import Node

_ALIKE = {"a": "the", "an": "the", "who": "that", "which": "that"}


def strange_concept(items: Items, lexicon: Lexicon) -> str:
    """A new word that shapes the sentence, in a graph with other new words or few known ones.

    A new noun or adjective goes where a known one would, so it does not count.
    """
    concepts = [index for index, item in enumerate(items) if item.is_sayable and not item.is_value]
    new = [i for i in concepts if lexicon.is_unseen(items[i]) and not items[i].optional]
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


def agreement_check(graph: Node, concept: str) -> Callable[[str], list[Fault]]:
    """The choice of tense and of article is left to the network."""
    wordings = {_skeleton(word_graph(Meaning(graph), tense)) for tense in ("present", "past")}
    message = f"the model was not trained on '{concept}', and the grammar words it otherwise"

    def check(text: str) -> list[Fault]:
        if _skeleton(text) not in wordings:
            return [Fault(message, FORM, concept)]
        return checker_for(graph)(text)

    return check


def _skeleton(text: str) -> tuple[str, ...]:
    first, *rest = [word for word in split_words(text)[0] if word != "."] or [""]
    return _ALIKE[first] if first in ("a", "an") else first, *(_ALIKE.get(w, w) for w in rest)
