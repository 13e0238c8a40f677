"""Aligning a sentence's words to its graph's items, which turns the sentence into a template."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from amrnlg.abstraction.items import EVENT, FUNCTION, NAME, NUMBER, Item
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.text.matching import letter_runs
from amrnlg.text.numbers import parse_number, parse_ordinal
from amrnlg.text.tokens import letters

_NAME_SIMILARITY = 0.85
_TYPO_SIMILARITY = 0.8


class Copy(NamedTuple):
    """Say item number `item` of the graph, in one of `inflection.FORMS`."""

    item: int
    form: str = ""


Template = tuple[str | Copy, ...]


@dataclass(frozen=True, slots=True)
class Span:
    """`words[start:end]` say `copy`."""

    start: int
    end: int
    copy: Copy


def forms_of(item: Item) -> tuple[str, ...]:
    """The forms in which an item may be said. A name has one: as typed."""
    if item.kind == NUMBER and item.role in ("ord", "day"):
        return ("ordinal",) if item.role == "ord" else ("", "ordinal")
    if item.is_value:
        return ("",)
    if item.is_choice or (item.role == "field" and item.optional):
        return ("", "s", "ly") if item.is_choice else ("", "s")
    if item.kind == FUNCTION:
        return ("", "oblique", "possessive")
    return ("", "s", "ed", "en", "ing", "ly", "er", "est") if item.is_sayable else ()


def align(words: Sequence[str], items: Sequence[Item], every_mention: bool = False) -> list[Span]:
    """Give each word at most one item, and each of a graph's items at most one span.

    Names go first, longest first, so that "restaurant" inside a name stays in the name. Near
    matches (typos, a name with a word changed) get only the words that exact ones leave.
    With `every_mention`, as for a record, a name gets all its spans.
    """
    aligner = _Aligner(words)
    order = [index for index, item in enumerate(items) if item.is_sayable]
    order.sort(key=lambda i: (not items[i].is_value, items[i].optional, -len(items[i].word)))
    for values in (True, False):
        group = [index for index in order if items[index].is_value == values]
        unmatched = [index for index in group if not aligner.match_exactly(index, items[index])]
        for index in unmatched:
            aligner.match_nearly(index, items[index])
    for index in order if every_mention else ():
        # Were a second mention left as words, a network could write that name for any record.
        while items[index].kind == NAME and aligner.match_exactly(index, items[index]):
            pass
    return sorted(aligner.spans, key=lambda span: span.start)


def to_template(words: Sequence[str], spans: Sequence[Span]) -> Template:
    tokens: list[str | Copy] = [word.lower() for word in words]
    for span in reversed(spans):
        tokens[span.start : span.end] = [span.copy]
    return tuple(tokens)


def abstract_tokens(template: Template, items: Sequence[Item]) -> tuple[str, ...]:
    """A template in the paper model's vocabulary: `the <object1:s> near you`."""
    return tuple(t if isinstance(t, str) else copy_symbol(items[t.item], t.form) for t in template)


def copy_symbol(item: Item, form: str) -> str:
    if not item.is_placeholder:
        return inflect(item.word, form).lower()
    return f"{item.symbol[:-1]}:{form}>" if form else item.symbol


@lru_cache(maxsize=1 << 15)
def _spellings(word: str, is_verb: bool, forms: tuple[str, ...]) -> dict[str, str]:
    """The form that each spelling stands for; the earlier form where two are spelt alike."""
    return {letters(inflect(word, form, is_verb)): form for form in reversed(forms)}


class _Aligner:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = [word.lower() for word in words]
        self._letters = [letters(word) for word in words]
        self._free = [True] * len(words)
        self.spans: list[Span] = []

    def match_exactly(self, index: int, item: Item) -> bool:
        if item.kind == NUMBER:
            return self._match_number(index, item)
        spellings = _spellings(item.word, item.kind == EVENT, forms_of(item))
        longest = max(map(len, spellings))
        matches = [
            Span(start, end, Copy(index, spellings[text]))
            for start, end, text in self._runs(longest)
            # Unless it is a name, "a part" is not "apart", nor "cat 's" "cats".
            if text in spellings and (item.kind == NAME or self._is_phrase(start, end, item))
        ]
        return self._take(matches[0]) if matches else False

    def match_nearly(self, index: int, item: Item) -> None:
        wanted = letters(item.word)
        is_name = item.kind == NAME
        if len(wanted) < 5 or item.kind in (NUMBER, FUNCTION) or wanted.isdigit():
            return
        best, threshold = None, _NAME_SIMILARITY if is_name else _TYPO_SIMILARITY
        matcher = SequenceMatcher(b=wanted, autojunk=False)
        for start, end, text in self._runs(len(wanted) + 4):
            is_typo = text[0] == wanted[0] and abs(len(text) - len(wanted)) <= 1
            if not is_name and not (is_typo and end - start == item.word.count(" ") + 1):
                continue
            matcher.set_seq1(text)
            if matcher.quick_ratio() > threshold and (ratio := matcher.ratio()) > threshold:
                best, threshold = Span(start, end, Copy(index)), ratio
        if best:
            self._take(best)
        elif is_name:
            self._match_shortened(index, item)

    def _match_shortened(self, index: int, item: Item) -> None:
        """People say "Osha" for "Osha Restaurant"."""
        *kept, last = item.word.split(" ")
        if word_classes(last) and len(letters("".join(kept))) >= 4:
            self.match_exactly(index, replace(item, word=" ".join(kept)))

    def _match_number(self, index: int, item: Item) -> bool:
        value = parse_number(item.word)
        for position, word in enumerate(self._words):
            if not self._free[position]:
                continue
            if word == item.word or (value is not None and parse_number(word) == value):
                return self._take(Span(position, position + 1, Copy(index, forms_of(item)[0])))
            if "ordinal" in forms_of(item) and value is not None and parse_ordinal(word) == value:
                return self._take(Span(position, position + 1, Copy(index, "ordinal")))
        return False

    def _is_phrase(self, start: int, end: int, item: Item) -> bool:
        words = self._words[start:end]
        return len(words) == 1 or (
            "'s" not in words and (" " in item.word or min(map(len, words)) > 2)
        )

    def _runs(self, longest: int) -> Iterator[tuple[int, int, str]]:
        """Runs of free words that start and end with a letter or digit, with their letters."""
        for (start, end), text in letter_runs(self._letters, longest):
            if all(self._free[start:end]):
                yield start, end, text

    def _take(self, span: Span) -> bool:
        self._free[span.start : span.end] = [False] * (span.end - span.start)
        self.spans.append(span)
        return True
