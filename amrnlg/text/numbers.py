"""Numbers in digits and in words, read and written."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.wordlists import NUMBER_WORDS, word_map, word_table
from amrnlg.text.tokens import Span

DASHES = "-‐‑‒–—−﹣－"
SIGN = re.compile(rf"(?P<minus>− ?|[{DASHES}]|(?i:minus|negative) )|\+")
UNCLEAR, SEVERAL = "has an unclear comma or point", "may be one number or several"
IDIOM = "may not be a number"

_SCALES = {word: int(value) for word, value in word_map("numbers.scales").items()}
_SHORT_SCALES = {word: int(value) for word, value in word_map("numbers.short_scales").items()}
_SMALL = {w: int(n) for w, n in NUMBER_WORDS.items() if w not in _SCALES and "-" not in w}
_NAMES = {value: word for word, value in (_SMALL | _SCALES).items() if word != "dozen"}
_ORDINAL_OF = {word: re.sub("y$", "ie", word) + "th" for word in _NAMES.values()}
_ORDINAL_OF |= {word: forms[0] for word, forms in word_table("numbers.irregular_ordinals").items()}
_CARDINAL_OF = {ordinal: word for word, ordinal in _ORDINAL_OF.items()}
_PARTS = {_ORDINAL_OF[_NAMES[n]]: n for n in range(3, 11)} | {"half": 2, "quarter": 4}
_IDIOMS = word_map("numbers.idioms")
FIRST_WORDS = frozenset(["a", *_SMALL, *_SCALES, *_CARDINAL_OF, *_IDIOMS])

_VULGAR = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
_FRACTION = re.compile(r"(?:(\d{1,3})[ -](?=\d{1,2}[/⁄]\d{1,2}\b))?(\d+)[/⁄](\d+)")
_GROUPED = re.compile(
    r"(?:[1-9]\d{0,2}([, '’\xa0\u202f\u2009])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:\.\d+)?(?!\d|[.,]\d)"
)
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*|\.\d+")
_SUFFIX = re.compile(r"(?i:st|nd|rd|th)\b")
_SCALE = re.compile(rf"(?:[ -]| of a | a )({'|'.join(_SCALES)})\b", re.IGNORECASE)
_SHORT_SCALE = re.compile(rf"({'|'.join(_SHORT_SCALES)})\b", re.IGNORECASE)
_WORD = re.compile(r"(?: - |[ -]|^)(and (?:- )?)?([a-z]+)\b")
_WORDED_FRACTION = re.compile(rf"(?i)(a|{'|'.join(_SMALL)})[ -]({'|'.join(_PARTS)})(s?)\b( of)?")
_SWAP = str.maketrans(",.", ".,")
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


class Number(NamedTuple):
    """`plain` is "1234.50" or "1 1/2"; or the number as typed, if its commas are unclear.

    `doubt` says how else it might be read. `value` is NaN where there is none, as in "1.2.3".
    """

    span: Span
    value: Decimal
    is_ordinal: bool = False
    plain: str = ""
    doubt: str = ""


@lru_cache(maxsize=1 << 14)
def parse_number(text: str, decimal_comma: bool = False) -> Decimal | None:
    """The value of a text that is one cardinal number: "-1,234.5", "two trillion", "1½".

    With `decimal_comma`, "1.234,5" is read and "1,234.5" is not.
    """
    text = text.strip().translate(_SWAP) if decimal_comma else text.strip()
    sign = SIGN.match(text)
    number = read_number(text, sign.end() if sign else 0)
    if not number or number.span.end < len(text) or number.is_ordinal or number.value.is_nan():
        return None
    if number.doubt in (UNCLEAR, IDIOM):
        return None
    return number.value.copy_negate() if sign and sign["minus"] else number.value


def parse_ordinal(text: str) -> int | None:
    """The value of "22nd" or "twenty-second"."""
    number = read_number(text)
    is_whole = number and number.is_ordinal and number.span.end == len(text)
    return int(number.value) if number and is_whole else None


def read_number(text: str, start: int = 0, is_money: bool = False) -> Number | None:
    """The longest unsigned number at `start`. In money a letter is a scale, as in "$5m"."""
    number = _in_digits(text, start) or _worded_fraction(text, start) or _in_words(text, start)
    if not number or number.is_ordinal or number.value.is_nan():
        return number
    while scale := _SCALE.match(text, number.span.end) or (
        is_money and _SHORT_SCALE.match(text, number.span.end)
    ):
        if " a " in scale[0] and number.value >= 1:  # "half a million", but "2 a dozen"
            break
        factor = (_SCALES | _SHORT_SCALES)[scale[1].casefold()]
        plain = f"{_EXACT.multiply(number.value, factor).normalize(_EXACT):f}"
        doubt = "" if number.doubt == IDIOM else number.doubt
        number = Number(Span(start, scale.end()), Decimal(plain), False, plain, doubt)
    return number


def _in_digits(text: str, start: int) -> Number | None:
    if match := _VULGAR.match(text, start):
        above, below = unicodedata.normalize("NFKC", match[2]).split("⁄")
        return _fraction(Span(*match.span()), match[1], above, below)
    if match := _FRACTION.match(text, start):
        return _fraction(Span(*match.span()), *match.groups())
    doubt = ""
    if match := _GROUPED.match(text, start):
        plain = match[0].replace(match[1] or ",", "")
        doubt = SEVERAL if match[1] == " " and " 0" not in match[0] else ""  # "2 500 g bags"
    elif match := _DIGITS.match(text, start):
        plain = f"0{match[0]}" if match[0][0] == "." else match[0]
        if "," in plain or plain.count(".") > 1:
            value = _with_decimal_comma(plain)
            return Number(Span(*match.span()), value, False, plain, UNCLEAR)
    else:
        return None
    suffix = _SUFFIX.match(text, match.end()) if "." not in plain else None
    return Number(Span(start, (suffix or match).end()), Decimal(plain), bool(suffix), plain, doubt)


def _with_decimal_comma(digits: str) -> Decimal:
    is_readable = re.fullmatch(r"(\d+|\d{1,3}(\.\d{3})+)(,\d+)?", digits)
    return Decimal(digits.replace(".", "").replace(",", ".") if is_readable else "NaN")


def _fraction(span: Span, whole: str | None, above: str, below: str) -> Number:
    part = Decimal(above) / Decimal(below) if Decimal(below) else Decimal("NaN")
    return Number(span, Decimal(whole or 0) + part, False, f"{whole or ''} {above}/{below}".strip())


def _worded_fraction(text: str, start: int, whole: str = "") -> Number | None:
    """ "Two thirds" and "a quarter of", but not "a third time"."""
    if not (match := _WORDED_FRACTION.match(text, start)):
        return None
    count, part = match[1].casefold(), match[2].casefold()
    above, below = _SMALL.get(count, 1), _PARTS.get(part, 0)
    is_clear = whole or match[4] or count != "a"
    if not (is_clear and 0 < above < below and bool(match[3]) == (above > 1)):
        return None
    return _fraction(Span(start, match.end(3)), whole, str(above), str(below))


def _in_words(text: str, start: int) -> Number | None:
    """ "Two hundred and five" is one number; "two five" ends after "two"."""
    rest = text[start : start + 300].lower()
    if not (first := _WORD.match(rest)) or first[0] not in FIRST_WORDS:
        return None
    if idiom := _IDIOMS.get(first[0]):
        return Number(Span(start, start + first.end()), Decimal(idiom), False, idiom, IDIOM)
    value, length, last = _sum_words(rest)
    end = start + length
    if rest.startswith(" and ", length) and (mixed := _worded_fraction(text, end + 5, str(value))):
        return mixed._replace(span=Span(start, mixed.span.end)) if length else None
    doubt = SEVERAL if last == "second" and value > 2 else ""  # "a thirty second delay"
    number = Number(Span(start, end), Decimal(value), last in _CARDINAL_OF, str(value), doubt)
    return number if length else None


def _sum_words(text: str) -> tuple[int, int, str]:
    """The value of the words that open a text, their length, and the last of them."""
    total, group, position, last = 0, 0, 0, ""
    room = 100  # the next small word must be under this
    while last not in _CARDINAL_OF and (match := _WORD.match(text, position)):
        word = _CARDINAL_OF.get(match[2], match[2])
        scale = _SCALES.get(word, 0) if group or not position else 0
        if match[1] and (room != 100 or not position or word in _SCALES):
            break
        if not position and word == "a" and _SCALE.match(text, 1):
            group, room = 1, 0
        elif _SMALL.get(word, room) < room:
            group, room = group + _SMALL[word], 10 if _SMALL[word] >= 20 else 0
        elif scale > 100:
            total, group, room = total + max(group, 1) * scale, 0, 100
        elif scale and group < 100:
            group, room = max(group, 1) * scale, 100 if scale == 100 else 0
        else:
            break
        position, last = match.end(), match[2]
    return total + group, position, last


def write_number(value: Decimal | int, decimals: int | None = None, grouped: bool = False) -> str:
    """In digits, with no exponent. `decimals` pads or rounds, and `grouped` puts in commas."""
    number = Decimal(value)
    if decimals is not None:
        number = number.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    return format(number or abs(number), ",f" if grouped else "f")


def number_in_words(value: int) -> str:
    """ "One hundred and twenty-two"."""
    if value < 0:
        return f"minus {number_in_words(-value)}"
    if value < 100:
        return _NAMES.get(value) or f"{_NAMES[value - value % 10]}-{_NAMES[value % 10]}"
    scale = max(size for size in _NAMES if size <= value)
    count, rest = divmod(value, scale)
    tail = f"{' and' * (rest < 100)} {number_in_words(rest)}" if rest else ""
    return f"{number_in_words(count)} {_NAMES[scale]}{tail}"


def write_ordinal(value: int, in_words: bool = False) -> str:
    """ "22nd", or "twenty-second"."""
    if not in_words:
        return inflect(str(value), "ordinal")
    return re.sub(r"[a-z]+$", lambda word: _ORDINAL_OF[word[0]], number_in_words(value))
