"""A sentence as tokens: names kept whole, contractions spelled out."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from amrnlg.annotation.quantities.finding import Quantity
from amrnlg.annotation.tagging.dictionary import look_up
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, COMMANDS, Tag
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import ordered_words
from amrnlg.text.tokens import SENTENCE_ENDS, detokenise, tokenise
from amrnlg.text.words import spell_out

UNTYPED = "entity"

_OPENERS = SENTENCE_ENDS | {*"\"'“‘(:-–—", "..."}
_TITLES = "|".join(ordered_words("tagging.titles"))
_DOTTED_NAME = re.compile(
    rf"(?:(?P<before>\w+) )?(?P<name>(?:\b(?:{_TITLES}|[A-Z])\. ?)+"
    r"(?P<last>[A-Z]\w[\w-]*)(?: [A-Z]\w[\w-]*)*)"
)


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


_EDGE = Token("", "", Tag.END)


class Position:
    """A place in a sentence. Offsets count from the token at `position`."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.position = list(tokens), 0

    def peek(self, offset: int = 0) -> Token:
        index = self.position + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else _EDGE

    def beyond(self, tags: Container[Tag], offset: int) -> int:
        """The first offset from this one that has none of the tags. A negative one goes back."""
        while self.peek(offset).tag in tags:
            offset += -1 if offset < 0 else 1
        return offset


class Names:
    """Phrases to keep whole, each with its kind. The first kind given for a phrase holds."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        self._kinds: dict[tuple[str, ...], str] = {}
        self._longest: dict[str, int] = {}
        for name, kind in names:
            if words := tuple(word.lower() for word in tokenise(name)):
                self._kinds.setdefault(words, kind)
                self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def match(self, words: Sequence[str], start: int) -> tuple[int, str] | None:
        """The end and kind of the longest name that starts at `words[start]`."""
        longest = self._longest.get(words[start].lower(), 0)
        for end in range(min(start + longest, len(words)), start, -1):
            if kind := self._kinds.get(tuple(word.lower() for word in words[start:end])):
                return end, kind
        return None


def split(sentence: str, names: Names) -> list[Token]:
    """The tokens of a sentence. Only the names among them are tagged yet."""
    words, tokens, start = tokenise(sentence), [], 0
    dotted = Names(_dotted_names(sentence))
    # Capitals mean nothing in a sentence that is shouted, or written as a heading.
    has_case = any(word.islower() for word in words)
    while start < len(words):
        matches = filter(None, (known.match(words, start) for known in (names, dotted)))
        match = max(matches, key=lambda found: found[0], default=None)
        end, kind = match or (_capitalised_run(words, start) if has_case else start, UNTYPED)
        if end > start:
            text = detokenise(words[start:end])
            tokens.append(Token(text, text.lower(), Tag.NAME, text, kind))
        else:
            tokens += [Token(part, part.lower()) for part in spell_out(words[start])]
        start = max(end, start + 1)
    return tokens


def _dotted_names(sentence: str) -> Iterator[tuple[str, str]]:
    """ "J. Patel" and "Dr. Okafor", but not "gate B. Tom"."""
    for match in _DOTTED_NAME.finditer(sentence) if "." in sentence else ():
        before, last = match["before"] or "", match["last"].lower()
        usual = look_up(before.lower()).usual
        is_label = usual == "NN" and match["name"][1] == "." and before.lower() not in COMMANDS
        if not (is_label or last in CLOSED_TAGS or last in COMMANDS):
            is_first_name = before.istitle() and not (usual or word_classes(before.lower()))
            yield match[0] if is_first_name else match["name"], UNTYPED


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
        if first in CLOSED_TAGS or len(spell_out(first)) > 1 or "VERB" in classes:
            return start
        if classes and end == start + 1:
            return start
    return end
