"""One unsigned number, in digits or in words."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from amrnlg.lexicon.wordlists import NUMBER_WORDS

_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_SMALL = {word: int(value) for word, value in NUMBER_WORDS.items() if word not in _SCALES}

_VULGAR = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
_FRACTION = re.compile(r"(?:(\d{1,3})[ -](?=\d{1,2}[/⁄]\d{1,2}\b))?(\d+)[/⁄](\d+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.\d+)?(?!\d|[.,]\d)")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*|\.\d+")
_SCALE = re.compile(rf"[ -]({'|'.join(_SCALES)})\b", re.IGNORECASE)
_SHORT_SCALE = re.compile(rf"({'|'.join(_SHORT_SCALES)})\b", re.IGNORECASE)
_WORD = re.compile(r"(?:[ -]|^)(and )?([a-z]+)\b")


class Numeral(NamedTuple):
    """`value` is a plain decimal or a fraction, or as typed if `doubt` says that it is unclear."""

    value: str
    end: int
    doubt: str = ""


def read_numeral(text: str, start: int, is_money: bool = False) -> Numeral | None:
    """In money a letter is a scale: "$5m" is millions, and "5m" is metres."""
    if match := _VULGAR.match(text, start):
        fraction = unicodedata.normalize("NFKC", match[2]).replace("⁄", "/")
        return Numeral(f"{match[1] or ''} {fraction}".strip(), match.end())
    if match := _FRACTION.match(text, start):
        return Numeral(f"{match[1] or ''} {match[2]}/{match[3]}".strip(), match.end())
    doubt = ""
    if match := _GROUPED.match(text, start):
        value = match[0].replace(match[1], "")
        if match[1] == " " and " 0" not in match[0]:  # "2 500 g bags"
            doubt = "may be one number or several"
    elif match := _DIGITS.match(text, start):
        value = f"0{match[0]}" if match[0][0] == "." else match[0]
        if "," in value or value.count(".") > 1:
            return Numeral(value, match.end(), "has an unclear comma or point")
    else:
        return _in_words(text, start)
    end = match.end()
    while scale := _SCALE.match(text, end) or (is_money and _SHORT_SCALE.match(text, end)):
        factor = (_SCALES | _SHORT_SCALES)[scale[1].lower()]
        value, end = f"{(Decimal(value) * factor).normalize():f}", scale.end()
    return Numeral(value, end, doubt)


def _in_words(text: str, start: int) -> Numeral | None:
    """ "Two hundred and five" is one number; "two five" ends after "two"."""
    rest, position = text[start : start + 200].lower(), 0
    total, group, room = 0, 0, 100  # the next small word must be under `room`
    while match := _WORD.match(rest, position):
        word = match[2]
        if match[1] and (room != 100 or not position or word in _SCALES):
            break
        if not position and word == "a" and _SCALE.match(rest, 1):
            group = 1
        elif _SMALL.get(word, room) < room:
            group, room = group + _SMALL[word], 10 if _SMALL[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = group * 100, 100
        elif word in _SCALES and word != "hundred" and group:
            total, group, room = total + group * _SCALES[word], 0, 100
        else:
            break
        position = match.end()
    return Numeral(str(total + group), start + position) if position else None
