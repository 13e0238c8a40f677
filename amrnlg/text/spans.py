"""A text as lower-case words with their places, and the numbers that they spell."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import NamedTuple

from amrnlg.lexicon.units import ABBREVIATIONS, CURRENCY_SIGNS
from amrnlg.lexicon.wordlists import NUMBER_WORDS, ORDINAL_WORDS
from amrnlg.text.tokens import Span

_MARKUP = re.compile(r"""</?[a-zA-Z]+(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'|\S+?))*\s*/?>|@-@""")
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_MINUS = "-−–‑－"
_UNITS = "|".join(sorted(filter(str.isalpha, {"am", "pm"}.union(*ABBREVIATIONS.values()))))
_TOKEN = re.compile(
    rf"""(?:(?<![\w)%-])[{_MINUS}])?(?:\d+(?:[.,:/]\d+)*|(?<![\w.])\.\d+)
        (?:(?:st|nd|rd|th|s)?(?!{_LETTER}) | (?=(?:{_UNITS})\b))
      | [ap]\.m\b\.? | can(?=not\b|['’]t\b) | (?<=can)['’]t\b
      | {_LETTER}+?(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|m|ve|d|ll)\b
      | {_LETTER}+ | \.{{3}} | (?<=\w)-(?=\w) | [^\s_]""",
    re.VERBOSE | re.IGNORECASE,
)
_FULL_FORMS = {
    "n't": "not",
    "'t": "not",
    "wo": "will",
    "ca": "can",
    "sha": "shall",
    "“": '"',
    "”": '"',
}
_FULL_FORMS |= {"a.m.": "am", "p.m.": "pm", "a.m": "am", "p.m": "pm"}
_RUN_TOGETHER = {
    f"{verb}nt": verb for verb in ("do", "does", "did", "is", "are", "was", "ca", "wo")
}
_ORDINALS = ORDINAL_WORDS | {"twelfth": "12"}
_ORDINALS |= {
    f"{w.removesuffix('y')}{'ieth' if w[-1] == 'y' else 'th'}": n
    for w, n in NUMBER_WORDS.items()
    if int(n) > 10
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "dozen": 12}
_AMOUNTS = {"once": "1", "twice": "2", "single": "1", "half": "0.5", "couple": "2", "pair": "2"}


class Number(NamedTuple):
    span: Span
    value: Decimal
    is_ordinal: bool = False


def without_markup(text: str) -> str:
    """Each tag becomes as many spaces, so that places in the text stay the same."""
    return (
        _MARKUP.sub(lambda match: " " * len(match[0]), text) if "<" in text or "@" in text else text
    )


def split_words(text: str) -> tuple[list[str], list[Span]]:
    """The words, and the characters of each. Markup and hyphens inside words are passed over."""
    text = without_markup(text)
    words, places = [], []
    for match in _TOKEN.finditer(text):
        word = match[0].lower()
        if not word.isascii():
            word = unicodedata.normalize("NFC", word).replace("’", "'")
        if word == "-" and 0 < match.start() < len(text) - 1 and text[match.start() - 1].isalnum():
            continue
        for part in (_RUN_TOGETHER[word], "not") if word in _RUN_TOGETHER else (word,):
            words.append(_FULL_FORMS.get(part, part))
            places.append(Span(*match.span()))
    return words, places


@lru_cache(maxsize=1 << 14)
def number_of(text: str) -> Decimal | None:
    digits = re.sub(f"[{_MINUS}]", "-", NUMBER_WORDS.get(text, text))
    if not re.fullmatch(r"[-+]?(?:\d+|\d{1,3}(?:,\d{3})+)?(?:\.\d+)?", digits):
        return None
    try:
        return Decimal(digits.replace(",", ""))
    except InvalidOperation:
        return None


def find_numbers(words: list[str]) -> list[Number]:
    numbers, position = [], 0
    while position < len(words):
        word, end = words[position], position + 1
        found: list[Number] = []
        if word in NUMBER_WORDS or word in _ORDINALS or word in _SCALES:
            found.append(_spelled(words, position))
            end = found[0].span.end
        elif word in _AMOUNTS:
            found.append(Number(Span(position, end), Decimal(_AMOUNTS[word])))
        elif not word.isalpha():
            digits = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word)
            if (value := number_of(digits)) is not None:
                found.append(Number(Span(position, end), value, digits != word))
                following = words[end] if end < len(words) else ""
                if following in _SCALES:
                    found.append(Number(Span(position, end + 1), value * _SCALES[following]))
                elif re.fullmatch(r"\d{1,3}", word) and re.fullmatch(r"\d{3}", following):
                    found.append(Number(Span(position, end + 1), Decimal(word + following)))
        sign = position - 1 - (position > 1 and words[position - 1] in CURRENCY_SIGNS.values())
        if sign >= 0 and words[sign] in ("minus", "negative"):
            found = [Number(Span(sign, n.span.end), -n.value) for n in found]
        elif sign == position - 2 >= 0 and words[sign] in _MINUS:  # "-£4.50", or a dash
            found += [Number(n.span, -n.value) for n in found]
        numbers += found
        position = end
    return numbers


def _spelled(words: list[str], start: int) -> Number:
    """ "Two hundred and forty five", or "twenty second"."""
    total, group, end, room = 0, 0, start, 100
    while end < len(words):
        word = words[end]
        if word in _SCALES and (end == start or group):
            group = max(group, 1) * _SCALES[word]
            total, group, room = (
                (total + group, 0, 100) if _SCALES[word] > 100 else (total, group, 100)
            )
        elif (
            word == "and"
            and words[end - 1] in _SCALES
            and "".join(words[end + 1 : end + 2]) in NUMBER_WORDS
        ):
            pass
        elif (
            value := int(NUMBER_WORDS.get(word) or _ORDINALS.get(word) or room)
        ) < room or end == start:
            value = int(NUMBER_WORDS.get(word) or _ORDINALS[word])
            group, room = group + value, 10 if value >= 20 else 0
            if word in _ORDINALS:
                return Number(Span(start, end + 1), Decimal(total + group), True)
        else:
            break
        end += 1
    return Number(Span(start, end), Decimal(total + group))
