"""A text in which to find names, numbers and words, however they are spelt."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from amrnlg.checks.spellings import other_spellings
from amrnlg.lexicon.function_words import FREE
from amrnlg.lexicon.synonyms import stems
from amrnlg.text.spans import Span, find_numbers, split_words
from amrnlg.text.tokens import letters


class Text:
    """`in_name` marks the words inside the names that have been found so far."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words, self.places = split_words(text)
        self.in_name = [False] * len(self.words)
        self.numbers = find_numbers(self.words)
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, word in enumerate(self.words):
            for stem in stems(word):
                self._positions[stem].append(position)

    @cached_property
    def _letters(self) -> list[str]:
        return [letters(word) for word in self.words]

    def at(self, position: int) -> str:
        """The word there, unless it is outside the text or inside a name."""
        is_plain = 0 <= position < len(self.words) and not self.in_name[position]
        return self.words[position] if is_plain else ""

    def characters(self, span: Span) -> Span:
        return Span(self.places[span.start].start, self.places[span.end - 1].end)

    def written(self, position: int) -> str:
        return self.text[slice(*self.places[position])]

    def find_name(self, name: str) -> list[Span]:
        """As typed, if it is there; or else whatever its case, spacing and punctuation."""
        spans, start = [], self.text.find(name)
        while start >= 0:
            end = start + len(name)
            inside = [
                i for i, place in enumerate(self.places) if place.start < end and place.end > start
            ]
            if inside and not any(self.in_name[i] for i in inside):
                edges = (
                    self.text[self.places[inside[0]].start : start],
                    self.text[end : self.places[inside[-1]].end],
                )
                if not any(map(letters, edges)) or not letters(name):
                    spans.append(Span(inside[0], inside[-1] + 1))
            start = self.text.find(name, end)
        if not spans and (wanted := letters(name)):
            spans = self.find_letters(wanted, name) or other_spellings(
                name, self.words, self.numbers
            )
            spans = [span for span in spans if not any(self.in_name[span.start : span.end])]
        if not spans and name in self.text and (not letters(name) or "<" in name):
            return [Span(0, 0)]  # it has no word of its own
        for start, end in spans:
            self.in_name[start:end] = [name.lower() not in FREE] * (end - start)
        return spans

    def find_letters(self, wanted: str, name: str) -> list[Span]:
        """Runs of words that spell these letters. A point between digits counts."""
        spans = []
        parts = self._letters
        for start, text in enumerate(parts):
            end = start + 1
            while text and text != wanted and wanted.startswith(text) and end < len(parts):
                text, end = text + parts[end], end + 1
            is_plural = text == f"{wanted}s" and not wanted[-1].isdigit()
            if text == wanted or is_plural:
                said = " ".join(self.words[start:end])
                if _decimals(said) == _decimals(name):
                    spans.append(Span(start, end))
        return spans

    def find_phrases(self, phrases: Iterable[str]) -> list[Span]:
        spans = []
        for phrase in phrases:
            first, *rest = phrase.split(" ")
            for start in self._positions.get(first, ()):
                end = start + 1 + len(rest)
                following = self.words[start + 1 : end]
                if len(following) == len(rest) and all(
                    map(frozenset.__contains__, map(stems, following), rest)
                ):
                    spans.append(Span(start, end))
        outside = [span for span in spans if not self.in_name[span.start]]
        return sorted(set(outside or spans))


def _decimals(text: str) -> list[str]:
    return [
        word
        for word in split_words(text)[0]
        if word[-1].isdigit() and word.strip("0123456789,") in (".", "-", "-.")
    ]
