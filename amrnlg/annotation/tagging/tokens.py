"""A sentence as tokens: names kept whole, contractions spelled out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from amrnlg.annotation.quantities.finding import Quantity
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, Tag
from amrnlg.corpus.examples import words_of
from amrnlg.lexicon.inflection import word_classes
from amrnlg.text.tokens import SENTENCE_ENDS, detokenise, tokenise

UNTYPED = "entity"

_OPENERS = SENTENCE_ENDS | {*"\"'“‘(:-–—", "..."}
_CONTRACTION = re.compile(
    r"(do|does|did|is|are|was|were|has|have|had|would|could|should|ca|wo|can)(n'?t|not)"
    r"|(i|you|we|they|he|she|it|that|there)('ll|'re|'ve|'m|'d)"
    r"|(you|they)(ll|re|ve)|(i)(m|ve)|(that|there|who|what|he|she)(s)"
)
_FULL_FORMS = {"ca": "can", "wo": "will", "nt": "not", "ll": "will", "re": "are", "ve": "have"}
_FULL_FORMS |= {"m": "am", "d": "would", "s": "is"}


@dataclass(frozen=True, slots=True)
class Token:
    """`word` is `text` in lower case. `kind` is the concept of the thing that a name names.

    A `quantity` is one token, whose word and lemma are its code.
    """

    text: str
    word: str
    tag: Tag = Tag.NOUN
    lemma: str = ""
    kind: str = ""
    quantity: Quantity | None = None


class Names:
    """Phrases to keep whole, each with its kind. The first kind given for a phrase holds."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        self._kinds: dict[tuple[str, ...], str] = {}
        self._longest: dict[str, int] = {}
        for name, kind in names:
            if words := tuple(word.lower() for word in tokenise(name)):
                self._kinds.setdefault(words, kind)
                self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def including(self, names: Iterable[tuple[str, str]]) -> "Names":
        """These and some more, for one sentence."""
        more = Names(names)
        if not more._kinds:
            return self
        more._kinds |= self._kinds
        more._longest = self._longest | {
            word: max(length, self._longest.get(word, 0)) for word, length in more._longest.items()
        }
        return more

    def match(self, words: Sequence[str], start: int) -> tuple[int, str] | None:
        """The end and kind of the longest name that starts at `words[start]`."""
        longest = self._longest.get(words[start].lower(), 0)
        for end in range(min(start + longest, len(words)), start, -1):
            if kind := self._kinds.get(tuple(word.lower() for word in words[start:end])):
                return end, kind
        return None


def split(sentence: str, names: Names) -> list[Token]:
    """The tokens of a sentence. Only the names among them are tagged yet."""
    words, tokens, start = words_of(sentence), [], 0
    # Capitals mean nothing in a sentence that is shouted, or written as a heading.
    has_case = any(word.islower() for word in words)
    while start < len(words):
        match = names.match(words, start)
        end, kind = match or (_capitalised_run(words, start) if has_case else start, UNTYPED)
        if end > start:
            text = detokenise(words[start:end])
            tokens.append(Token(text, text.lower(), Tag.NAME, text, kind))
        else:
            tokens += [Token(part, part.lower()) for part in _spelled_out(words[start])]
        start = max(end, start + 1)
    return tokens


def _spelled_out(word: str) -> list[str]:
    if match := _CONTRACTION.fullmatch(word.lower()):
        parts = [part.replace("'", "") for part in match.groups() if part]
        return [_FULL_FORMS.get(part, part) for part in parts]
    return [word]


def _is_capitalised(word: str) -> bool:
    is_stressed = (
        len(word) > 1 and word.isupper() and (word.lower() in CLOSED_TAGS or word_classes(word))
    )
    return word[0].isupper() and word.split("'")[0] != "I" and not is_stressed


def _capitalised_run(words: Sequence[str], start: int) -> int:
    """Where the capitalised words from `start` end; `start` if they are no name."""
    end = start
    while end < len(words) and _is_capitalised(words[end]):
        end += 1
    if end > start and (start == 0 or words[start - 1] in _OPENERS):
        first = words[start].lower()
        classes = word_classes(first.split("-")[-1])
        if first in CLOSED_TAGS or _CONTRACTION.fullmatch(first) or "VERB" in classes:
            return start
        if classes and end == start + 1:
            return start
    return end
