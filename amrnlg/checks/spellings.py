"""The ways in which a sentence may write a date, a time or an amount that is typed another way."""

import re
from collections.abc import Iterator, Sequence

from amrnlg.lexicon.units import ABBREVIATIONS
from amrnlg.lexicon.wordlists import MONTHS
from amrnlg.text.spans import Number, Span, number_of

ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.](\d\d))?(?::00)? ?([ap]m)?")
_AMOUNT = re.compile(r"([^\w\s.+-]?) ?([-+]?[\d.,]+) ?([^\d\s][^\d]{0,11})?")


def other_spellings(value: str, words: Sequence[str], numbers: Sequence[Number]) -> list[Span]:
    value = re.sub(r"^-([^\w\s.])", r"\1-", value.lower())  # "-£4" as "£-4"
    if re.match(r"0\d+$", value):
        return []  # a code
    if date := ISO_DATE.fullmatch(value):
        return list(_dates(int(date[1]), int(date[2]), int(date[3]), words, numbers))
    if (clock := _CLOCK.fullmatch(value)) and (":" in value or clock[3]):
        return list(_times(_minutes(clock), words))
    if (amount := _AMOUNT.fullmatch(value)) and (wanted := number_of(amount[2])) is not None:
        found = (number.span for number in numbers if number.value == wanted)
        return list(_amounts(found, amount[1] or amount[3] or "", words))
    return []


def month_names(month: int) -> set[str]:
    name = MONTHS[str(month)].lower()
    return {name, name[:3], name[:4]}


def _dates(
    year: int, month: int, day: int, words: Sequence[str], numbers: Sequence[Number]
) -> Iterator[Span]:
    """ "5 March", "the 5th of March 2027", "March 5, 2027" or "05/03/2027"."""
    names = month_names(month)
    for span in (number.span for number in numbers if number.value == day):
        after = span.end + (_at(words, span.end) == "of")
        before = span.start - 1 - (_at(words, span.start - 1) in ("the", "."))
        if _at(words, after) in names:
            start, end = span.start, after + 1
        elif _at(words, before) in names:
            start, end = before, span.end
        else:
            continue
        last = end + (_at(words, end) == ",")
        yield Span(start, last + 1 if _at(words, last) == str(year) else end)
    for position, word in enumerate(words):
        if parts := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d\d|\d{4})", word):
            first, second, last = map(int, parts.groups())
            if last in (year, year % 100) and (day, month) in ((first, second), (second, first)):
                yield Span(position, position + 1)


def _minutes(clock: re.Match[str]) -> int:
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1])
    return 60 * hour + int(clock[2] or 0)


def _times(minutes: int, words: Sequence[str]) -> Iterator[Span]:
    for position, word in enumerate(words):
        if word[0].isdigit():
            end = position + 1 + (_at(words, position + 1) in ("am", "pm"))
            clock = _CLOCK.fullmatch(" ".join(words[position:end]))
            if clock and (clock[2] or clock[3]) and _minutes(clock) == minutes:
                yield Span(position, end)
        elif (word, minutes) in (("noon", 720), ("midday", 720), ("midnight", 0)):
            yield Span(position, position + 1)


def _amounts(numbers: Iterator[Span], unit: str, words: Sequence[str]) -> Iterator[Span]:
    """ "£4.50" as "4.5 pounds", or "2 kg" as "two kilograms"."""
    names = {unit.removesuffix("s"), unit}
    for name, short in ABBREVIATIONS.items():
        if names & {name, *short}:
            names |= {name, *short}
    for start, end in numbers:
        if not unit:
            yield Span(start, end)
        elif _at(words, end).removesuffix("s") in names or _at(words, end) in names:
            yield Span(start, end + 1)
        elif _at(words, start - 1) in names:
            yield Span(start - 1, end)


def _at(words: Sequence[str], position: int) -> str:
    return words[position] if 0 <= position < len(words) else ""
