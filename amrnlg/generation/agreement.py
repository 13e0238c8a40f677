"""Outside its corpus, a network is trusted only where it agrees with the grammar.

It cannot know what follows a verb that it never saw, and the check, having no parser, passes much
of what it then writes: "robbed the merchant to the gold". One that knows general English errs
less, and is allowed to differ a little.
"""

from abc import ABC, abstractmethod
from collections import Counter
from difflib import SequenceMatcher
from functools import lru_cache

from amrnlg.abstraction.items import OBJECT, Items
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.checks.checker import find_faults
from amrnlg.checks.fault import FORM, Fault
from amrnlg.grammar.kinds import ADJECTIVE
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.sentences import word_graph
from amrnlg.graph.roles import role_of
from amrnlg.lexicon.function_words import ARTICLES, BE, DO
from amrnlg.lexicon.synonyms import stems
from amrnlg.lexicon.wordlists import PREPOSITIONS
from amrnlg.text.spans import split_words

_ALIKE = {"a": "the", "an": "the", "who": "that", "which": "that"}
_OPTIONAL = ARTICLES | DO | {"that", "which", ",", ".", "!", '"', "'"}
_SAME = dict.fromkeys(BE, "be") | {"'s": "of", "on": "in", "at": "in", "into": "to"}
# One of these more or less is a small difference. Any other word counts twice.
_SLIGHT = PREPOSITIONS | {"and", "have", "has", "had", "there", "who", "whom"}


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


class SecondOpinion(ABC):
    """The grammar's wording of one graph, beside which the network's sentences are judged."""

    tolerance = 0  # the differences that a sentence may have
    reach = -1  # with more in the nearest sentence, a wider search seldom finds one that passes

    def __init__(self, meaning: Meaning, objection: Fault) -> None:
        self._meaning, self._objection = meaning, objection
        self._differences: dict[str, int] = {}

    def differences(self, text: str) -> int:
        if text not in self._differences:
            self._differences[text] = self._compare(text)
        return self._differences[text]

    def faults(self, text: str) -> list[Fault]:
        is_far = self.differences(text) > self.tolerance
        return [self._objection] if is_far else find_faults(self._meaning, text)

    @abstractmethod
    def _compare(self, text: str) -> int: ...


class StrictOpinion(SecondOpinion):
    """For a network that knows only its corpus. It chooses no more than tense and articles."""

    def __init__(self, meaning: Meaning, concept: str) -> None:
        message = f"the model was not trained on '{concept}', and the grammar words it otherwise"
        super().__init__(meaning, Fault(message, FORM, concept))
        self._wordings = {_skeleton(word_graph(meaning, tense)) for tense in ("present", "past")}

    def _compare(self, text: str) -> int:
        return int(_skeleton(text) not in self._wordings)


class LenientOpinion(SecondOpinion):
    """For a network that knows general English."""

    tolerance, reach = 1, 3

    def __init__(self, meaning: Meaning) -> None:
        super().__init__(meaning, Fault("the grammar words it otherwise", FORM))
        self._words = _essentials(word_graph(meaning))
        adjectives = {term.word for term in meaning.terms if term.kind == ADJECTIVE}
        inflected = (word for word in self._words if word not in adjectives)  # not "is soured"
        self._by_stem = {stem: word for word in inflected for stem in stems(word)}

    def _compare(self, text: str) -> int:
        """In words. Tense, number and articles do not count, and another order counts as one."""
        words = [word if word in self._words else self._form(word) for word in _essentials(text)]
        if words == self._words:
            return 0
        surplus = Counter(words)
        surplus.subtract(self._words)
        odd = sum(abs(count) * (1 if word in _SLIGHT else 2) for word, count in surplus.items())
        if odd > self.reach:
            return odd
        shared = len(words) - sum(count for count in surplus.values() if count > 0)
        blocks = SequenceMatcher(None, words, self._words, autojunk=False).get_matching_blocks()
        return odd + (sum(block.size for block in blocks) < shared)

    def _form(self, word: str) -> str:
        """The grammar's form of this word, if it has one."""
        return min((self._by_stem[s] for s in stems(word) if s in self._by_stem), default=word)


def _skeleton(text: str) -> tuple[str, ...]:
    first, *rest = [word for word in split_words(text)[0] if word != "."] or [""]
    return _ALIKE[first] if first in ("a", "an") else first, *(_ALIKE.get(w, w) for w in rest)


def _essentials(text: str) -> list[str]:
    return [word for chunk in text.split(" ") for word in _essentials_of(chunk)]


@lru_cache(maxsize=1 << 14)
def _essentials_of(chunk: str) -> list[str]:
    return [_SAME.get(word, word) for word in split_words(chunk)[0] if word not in _OPTIONAL]
