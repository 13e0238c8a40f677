"""Finding a value in a text, however it is spelt: a name, number, amount, date or time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache

from amrnlg.lexicon.wordlists import MONTHS, word_list
from amrnlg.text.amounts import Amount, Unit, find_amounts, parse_amount
from amrnlg.text.dates import read_date, read_time
from amrnlg.text.markup import blank_markup
from amrnlg.text.numbers import Number
from amrnlg.text.tokens import Span, letters
from amrnlg.text.words import split_words

_GOES_ON = re.compile(r"[^\W_]\w|\d[.,:]\d")


class Text:
    """Every span here counts `words`; `characters` turns one into a place in the text.

    `in_name` marks the words inside the names that `find_name` has found so far.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.words, self.places = split_words(text)
        self.in_name = [False] * len(self.words)

    @cached_property
    def amounts(self) -> list[Amount]:
        """Every number, with its unit if it surely has one."""
        return self._amounts(unsure=False)

    @cached_property
    def numbers(self) -> list[Number]:
        return [amount.number for amount in self.amounts]

    def at(self, position: int) -> str:
        """The word there, unless it is outside the text or inside a name."""
        is_plain = 0 <= position < len(self.words) and not self.in_name[position]
        return self.words[position] if is_plain else ""

    def written(self, position: int) -> str:
        return self.text[slice(*self.places[position])]

    def characters(self, span: Span) -> Span:
        return Span(self.places[span.start].start, self.places[span.end - 1].end)

    def words_at(self, characters: Span) -> Span:
        """The words that these characters touch."""
        start = bisect_right(self.places, characters.start, key=lambda place: place.end)
        return Span(start, bisect_left(self.places, characters.end, key=lambda place: place.start))

    def find(self, value: str) -> list[Span]:
        """Where the text says a value, outside the names found so far.

        A number or an amount is found by its size and unit. Anything else is found as typed, or
        else as the same date or time, or whatever its case, spacing and punctuation.
        """
        is_code = re.match(r"0\d", value) or not re.search(r"\d", value)
        if not is_code and (amount := parse_amount(value)):
            found = self.find_amount(amount.value, *amount.units)
            # What a larger number does not hold may still be there, as "4" is in "4-0800".
            typed = [s for s in self._as_typed(value, True) if not self._is_in_other(s, amount)]
            return sorted({*self._free(found), *(t for t in typed if not _overlaps(t, found))})
        return self._as_typed(value) or self._free(
            [*self.find_letters(value), *self._as_date(value), *self._as_time(value)]
            or self._as_words(value)
        )

    def find_name(self, name: str) -> list[Span]:
        """As `find`, and what it finds is then part of no other value."""
        spans = self.find(name)
        if not spans and name in self.text and (not letters(name) or "<" in name):
            return [Span(0, 0)]  # it has no word of its own
        self.mark_name(name, spans)
        return spans

    def mark_name(self, name: str, spans: Sequence[Span]) -> None:
        for start, end in spans:
            self.in_name[start:end] = [name.lower() not in word_list("closed.free")] * (end - start)

    def find_amount(self, value: Decimal, *units: Unit) -> list[Span]:
        """In one of these units, which the span then includes. With none, the number alone."""
        if not units:
            return [number.span for number in self.numbers if number.value == value]
        return [a.span for a in self._unsure_amounts if a.value == value and a.is_in(*units)]

    @cached_property
    def _unsure_amounts(self) -> list[Amount]:
        return self._amounts(unsure=True)

    def _amounts(self, unsure: bool) -> list[Amount]:
        return [
            amount._replace(
                span=self.words_at(amount.span),
                number=amount.number._replace(span=self.words_at(amount.number.span)),
            )
            for amount in find_amounts(blank_markup(self.text), unsure)
        ]

    def _free(self, spans: Sequence[Span]) -> list[Span]:
        return [span for span in spans if not any(self.in_name[span.start : span.end])]

    def _is_in_other(self, span: Span, wanted: Amount) -> bool:
        others = [amount for amount in self.amounts if _overlaps(span, [amount.span])]
        return any(a.value != wanted.value or (wanted.units and a.units) for a in others)

    def _as_typed(self, value: str, any_case: bool = False) -> list[Span]:
        spans: list[Span] = []
        for found in _occurrences(value, self.text, any_case):
            span = self.words_at(found)
            if span.start < span.end:
                start, end = self.characters(span)
                edges = self.text[start : found.start] + self.text[found.end : end]
                spans += [span] * (not letters(edges) or not letters(value))
        return self._free(spans)

    @cached_property
    def _letters(self) -> list[str]:
        return [letters(word) for word in self.words]

    def find_letters(self, value: str) -> Iterator[Span]:
        """Whatever its case, spacing and punctuation; a plural will do.

        A sign, and a point between digits, count.
        """
        spellings, decimals = _spellings(value)
        starts = [
            i for i, text in enumerate(self._letters) if text and spellings[0].startswith(text[:2])
        ]
        last = -1
        for span, text in letter_runs(self._letters, len(max(spellings, key=len)), starts):
            is_same = text in spellings and span.start != last
            if is_same and _decimals(self.words[span.start : span.end]) == decimals:
                last = span.start
                yield span

    def _as_words(self, value: str) -> list[Span]:
        """ "Two" as "2"."""
        amount = None if re.match(r"0\d", value) else parse_amount(value)
        is_plain = amount and not amount.number.doubt
        return self.find_amount(amount.value, *amount.units) if amount and is_plain else []

    def _word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def _as_date(self, value: str) -> Iterator[Span]:
        """ "5 March", "the fifth of March 2027", "March 5, 2027" or "05/03/2027"."""
        if not value[-1:].isdigit() or len(dates := set(read_date(value).values())) != 1:
            return
        (wanted,) = dates
        name = MONTHS[str(wanted.month)].lower()
        names = {name, name[:3], name[:4]}
        for span in self.find_amount(Decimal(wanted.day)):
            after = span.end + (self._word(span.end) == "of")
            before = span.start - 1 - (self._word(span.start - 1) in ("the", "."))
            if self._word(after) in names:
                start, end = span.start, after + 1
            elif self._word(before) in names:
                start, end = before, span.end
            else:
                continue
            last = end + (self._word(end) == ",")
            yield Span(start, last + 1 if self._word(last) == str(wanted.year) else end)
        for position, word in enumerate(self.words):
            if not word.isalnum() and wanted in read_date(word).values():
                yield Span(position, position + 1)

    def _as_time(self, value: str) -> Iterator[Span]:
        """Its zone may go unsaid. "16.30" may be a time in the text, but "1630" is none."""
        if value.isdigit() or not (wanted := read_time(value)):
            return
        for position in range(len(self.words)):
            end = position + 1 + (self._word(position + 1) in ("am", "pm"))
            said = " ".join(self.words[position:end])
            if not said.isdigit() and (clock := read_time(said)) and clock.time == wanted.time:
                yield Span(position, end)


def _occurrences(value: str, text: str, any_case: bool) -> Iterator[Span]:
    """Only `any_case` needs a pattern, and compiling one for each name would be slow."""
    if value.lower() not in text.lower():
        return
    if any_case or not value:
        yield from (Span(*match.span()) for match in re.finditer(re.escape(value), text, re.I))
        return
    end = 0
    while (start := text.find(value, end)) >= 0:
        yield Span(start, end := start + len(value))


def find_typed(value: str, text: str, ending: str = "") -> list[Span]:
    """The characters where a value stands exactly as typed, and in no longer word or number.

    "B1" is not in "B12", nor "2" in "2.50". `ending` is a pattern for what may touch its end.
    """
    spans, start = [], text.find(value) if value else -1
    while start >= 0:
        end = start + len(value)
        before = _GOES_ON.match(value[0] + text[max(0, start - 2) : start][::-1])
        touching = re.compile(ending).match(text, end) if ending else None
        rest = touching.end() if touching else end
        if not (before or _GOES_ON.match(value[-1] + text[rest : rest + 2])):
            spans.append(Span(start, end))
        start = text.find(value, end if spans and spans[-1].end == end else start + 1)
    return spans


def letter_runs(
    parts: Sequence[str], longest: int, starts: Sequence[int] | None = None
) -> Iterator[tuple[Span, str]]:
    """Runs of words that start and end with a letter or digit, given the `letters` of each."""
    for start in range(len(parts)) if starts is None else starts:
        text = ""
        for end in range(start, len(parts)) if parts[start] else ():
            text += parts[end]
            if len(text) > longest:
                break
            if parts[end]:
                yield Span(start, end + 1), text


@lru_cache(maxsize=1 << 12)
def _spellings(value: str) -> tuple[list[str], list[str]]:
    """The letters that may say a value, and its decimal numbers."""
    words = split_words(value)[0]
    texts = [letters("".join(words)), letters(value)]
    return texts + [f"{text}s" for text in texts if text[-1:].isalpha()], _decimals(words)


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)


def _decimals(words: Sequence[str]) -> list[str]:
    return re.findall(r"(?<!\S)-[\d.]+|\d*\.\d+", " ".join(words))
