"""Outside its corpus, a network is trusted only where it agrees with the grammar.

It cannot know what follows a verb that it never saw, and the check, having no parser, passes much
of what it then writes: "robbed the merchant to the gold". One that knows general English errs
less, and is allowed to differ a little.
"""

from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher

from amrnlg.abstraction.items import OBJECT, Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.checks.checker import checker_for, find_faults
from amrnlg.checks.fault import FORM, Fault
from amrnlg.checks.tokens import split_words
from amrnlg.english.function_words import ARTICLES, BE, DO
from amrnlg.english.synonyms import stems
from amrnlg.english.wordlists import PREPOSITIONS
from amrnlg.grammar.kinds import ADJECTIVE
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.sentences import word_graph
from amrnlg.graph.roles import role_of
from amrnlg.graph.tree import Node

_ALIKE = {"a": "the", "an": "the", "who": "that", "which": "that"}
_OPTIONAL = ARTICLES | DO | {"that", "which", ",", ".", "!", '"', "'"}
_SAME = dict.fromkeys(BE, "be") | {"'s": "of", "on": "in", "at": "in", "into": "to"}
# One of these more or less is a small difference. Any other word counts twice.
_SLIGHT = PREPOSITIONS | {"and", "have", "has", "had", "there", "who", "whom"}
_MOST_DIFFERENCES = 1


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


class SecondOpinion:
    """The grammar's wording, beside which a network that knows general English is judged."""

    def __init__(self, graph: Node) -> None:
        self._meaning = Meaning(graph)
        self._words = _essentials(word_graph(Meaning(graph)))
        adjectives = {term.word for term in self._meaning.terms if term.kind == ADJECTIVE}
        inflected = (word for word in self._words if word not in adjectives)  # not "is soured"
        self._by_stem = {stem: word for word in inflected for stem in stems(word)}

    def differences(self, text: str) -> int:
        """In words. Tense, number and articles do not count, and another order counts as one."""
        words = [self._as_worded(word) for word in _essentials(text)]
        own, other = Counter(words), Counter(self._words)
        blocks = SequenceMatcher(None, words, self._words, autojunk=False).get_matching_blocks()
        is_moved = sum(block.size for block in blocks) < (own & other).total()
        odd = ((own - other) + (other - own)).elements()
        return is_moved + sum(1 if word in _SLIGHT else 2 for word in odd)

    def _as_worded(self, word: str) -> str:
        """The grammar's form of this word, if it has one."""
        forms = (self._by_stem[stem] for stem in stems(word) if stem in self._by_stem)
        return word if word in self._words else min(forms, default=word)

    def faults(self, text: str) -> list[Fault]:
        if self.differences(text) > _MOST_DIFFERENCES:
            return [Fault("the grammar words it otherwise", FORM)]
        return find_faults(self._meaning, text)


def _essentials(text: str) -> list[str]:
    return [_SAME.get(word, word) for word in split_words(text)[0] if word not in _OPTIONAL]
