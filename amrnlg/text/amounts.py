"""Numbers with their signs, and their currencies, units or percent."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from amrnlg.lexicon.wordlists import table_names, word_list, word_table
from amrnlg.text.numbers import DASHES, FIRST_WORDS, SEVERAL, SIGN, Number, read_number
from amrnlg.text.tokens import Span

MONEY, PERCENT = "monetary", "percentage"
CURRENCY_SIGNS = {name: signs[0] for name, signs in word_table("units.signs").items()}
SUM = "may be a sum, and have no sign"

_LONGEST_SPELLING = 24
_WORD_END = re.compile(r"(?![^\W_])")
_BEFORE = re.compile(r"([A-Z]{0,2}[^\w\s.,+(\[-]|[A-Z]{3}(?![^\W\d])|Rs(?![^\W\d]))[ \xa0]?")
_OPENING_WORDS = FIRST_WORDS | {"minus", "negative", "rs"}
# Not inside a code or another number, and a dash after one of these is no sign.
_START = re.compile(rf"(?<!\w)(?<!\d[/:.,](?=\d))(?!(?<=[-.)%°])[{DASHES}.])(?:[^\W\d]+|\S)")
_END = re.compile(r"(?!\w|[:/.,]\d)")


class Unit(NamedTuple):
    """Named as in standard AMR: `(mass-quantity :unit pound)` has Unit("pound", "mass")."""

    name: str
    kind: str

    def agrees_with(self, other: "Unit") -> bool:
        """A Canadian dollar is a dollar, and a degree Celsius a degree."""
        short, long = sorted([self.name, other.name], key=len)
        is_general = short == "degree" or (self.kind == MONEY and long.endswith(f"-{short}"))
        return self.kind == other.kind and (short == long or is_general)


class Amount(NamedTuple):
    """`number` has the amount's sign. `units` has none for a bare number, and two for "5 pounds".

    `spelling` is the unit as typed.
    """

    span: Span
    number: Number
    units: tuple[Unit, ...] = ()
    spelling: str = ""

    @property
    def value(self) -> Decimal:
        return self.number.value

    def is_in(self, *units: Unit) -> bool:
        return any(own.agrees_with(unit) for own in self.units for unit in units)


def _key(spelling: str) -> str:
    """Case matters in one letter, and in a code that is a word: "m" is not "M", nor "try" "TRY"."""
    return spelling if len(spelling) == 1 or spelling in ("TRY", "RUB") else spelling.lower()


@cache
def _spellings() -> Mapping[str, tuple[Unit, ...]]:
    found: dict[str, dict[Unit, None]] = {}
    for kind in table_names("units.kinds"):
        for name, others in word_table(f"units.kinds.{kind}").items():
            spaced = name.replace("-", " ")
            for spelling in (name, f"{name}s", spaced, f"{spaced}s", *others):
                found.setdefault(_key(spelling), {})[Unit(name, kind)] = None
    return {spelling: tuple(units) for spelling, units in found.items()}


def units_named(spelling: str) -> tuple[Unit, ...]:
    """What a sign, code, abbreviation, word or concept may name: "₩", "KES", "tsp", "pounds"."""
    if units := _spellings().get(_key(spelling)):
        return units
    if re.fullmatch("[A-Z]{3}", spelling) and spelling not in word_list("units.not_codes"):
        from babel import Locale

        english = Locale("en")
        if spelling in english.currency_symbols:
            return (Unit(english.currencies[spelling].lower().replace(" ", "-"), MONEY),)
    return ()


def read_amount(text: str, start: int = 0, unsure: bool = False) -> Amount | None:
    """The number at `start`. `unsure` takes "5 in" and "2 won" for amounts too."""
    sign = SIGN.match(text, start)
    position = sign.end() if sign else start
    before = _BEFORE.match(text, position)
    spelling = before[1] if before else ""
    units = tuple(u for u in units_named(spelling) if u.kind == MONEY and spelling != "¢")
    if before and units:
        sign = sign or SIGN.match(text, before.end())
        position = max(before.end(), sign.end() if sign else 0)
    if not (number := read_number(text, position, is_money=bool(units))):
        return None
    if sign:
        number = _signed(number, sign, text)
    end = number.span.end
    after, longer = ("", end) if number.is_ordinal else _unit_at(text, end, unsure)
    named = units_named(after)
    # "$5 CAD" is one currency, but "$5 day passes" has no second unit.
    if named and (not units or any(unit.agrees_with(units[0]) for unit in named)):
        if units:
            named = (
                max(*units, *(u for u in named if u.kind == MONEY), key=lambda u: len(u.name)),
            )
        return Amount(Span(start, longer), number, named, spelling if units else after)
    return Amount(Span(start, end), number, units, spelling if units else "")


def _signed(number: Number, sign: re.Match[str], text: str) -> Number:
    if sign.end() == number.span.start:
        number = number._replace(span=Span(sign.start(), number.span.end))
    if re.fullmatch(r"\d ", text[: sign.start()][-2:]):
        number = number._replace(doubt=SUM)
    if not sign["minus"]:
        return number
    return number._replace(value=number.value.copy_negate(), plain=f"-{number.plain}")


def _unit_at(text: str, position: int, unsure: bool) -> tuple[str, int]:
    """The longest spelling of a unit there, and its end."""
    start = position + (text[position : position + 1] in (" ", "-", "\xa0", "\u202f"))
    for edge in reversed(list(_WORD_END.finditer(text, start + 1, start + _LONGEST_SPELLING))):
        end = edge.start()
        spelling, following = text[start:end], text[end : end + 1]
        if following.isalnum() or not units_named(spelling):
            continue
        if (spelling, start) == ("s", position) or text[start : end + 2].lower() in ("a.m", "p.m"):
            break  # "the 1990s", "5 p.m."
        if unsure or not (following == "/" or _key(spelling) in word_list("units.unsure")):
            return spelling, end
    return "", position


@lru_cache(maxsize=1 << 12)
def parse_amount(text: str) -> Amount | None:
    """A text that is one number, with or without a unit: "-£4.50", "5 lbs", "4%", "12"."""
    amount = read_amount(text := text.strip(), unsure=True)
    return amount if amount and amount.span.end == len(text) and not amount.value.is_nan() else None


def find_amounts(text: str, unsure: bool = False) -> Iterator[Amount]:
    """Every number in a text. Where it can be read in two ways, as "2 500 g" can, both come."""
    position = 0
    while start := _START.search(text, position):
        position, word = start.end(), start[0].lower()
        if word.isalpha() and not (start[0].isupper() or word in _OPENING_WORDS):
            continue
        amount = read_amount(text, start.start(), unsure)
        if not amount or amount.value.is_nan() or not _END.match(text, amount.span.end):
            continue
        yield amount
        if amount.number.doubt == SEVERAL:
            gap = re.compile("[ -]").search(text, amount.number.span.start + 1)
            position = gap.start() if gap else amount.span.end
            yield from filter(None, [read_amount(text[:position], amount.span.start)])
        elif amount.number.doubt != SUM:
            position = amount.span.end
