"""The quantities in a sentence's text, found before tokenising takes them apart."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from amrnlg.annotation.quantities import units
from amrnlg.annotation.quantities.numerals import read_numeral
from amrnlg.annotation.quantities.units import Unit
from amrnlg.graph.tree import Constant, Node
from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import PREPOSITIONS

CLOCK, INTERVAL, PHONE = "date-entity", "date-interval", "phone-number-entity"


def _any_of(spellings: Iterable[str]) -> str:
    """The longest first. Case matters only in a symbol or code: "m" is not "M"."""
    ordered = sorted(spellings, key=len, reverse=True)
    return "|".join(
        (f"(?i:{re.escape(s)})" if len(s) > 2 and s.islower() else re.escape(s))
        + (r"(?![^\W\d_])" if s[-1].isalpha() else "")
        for s in ordered
    )


_DASHES = "-‐‑‒–—−﹣－"
# Not inside a code, a date or another number: "B-12", "1.2.3".
_START = re.compile(rf"(?<!\w)(?<!\w[-/:.,])(?!(?<=[.)%°])[{_DASHES}.])(?=\S)")
_END = re.compile(r"(?!\w|[-/]\w|[:.,]\d)")
_SIGN = re.compile(rf"(?P<minus>− ?|[{_DASHES}]|(?i:minus|negative) )|\+")
_UNIT_BEFORE = re.compile(rf"({_any_of(units.UNITS_BEFORE)}) ?")
_UNIT_AFTER = re.compile(rf"[ -]?({_any_of(units.UNITS_AFTER)})(?![\w/])")
_BOUND_BEFORE = re.compile(rf"({_any_of(units.BOUNDS_BEFORE)}) ?")
_BOUND_AFTER = re.compile(rf"(?: (?!\+))?({_any_of(units.BOUNDS_AFTER)})(?! ?\d| than)")
_BETWEEN = re.compile("(?i:between|from) ")
_JOINERS = {
    "between ": re.compile(rf" and | ?[{_DASHES}] ?"),
    "from ": re.compile(rf" to | ?[{_DASHES}] ?"),
    "": re.compile(rf" to |[{_DASHES}~]| [{_DASHES}] "),
}
_HALF_DAY = r" ?[ap](?:m\b|\.m\b(?:\.(?! (?-i:[A-Z])|$))?)"  # the last stop may end the sentence
_CLOCK = re.compile(
    rf"\d\d?(?:[:.][0-5]\d)?(?:{_HALF_DAY}| o'clock)|[0-2]?\d(?::[0-5]\d){{1,2}}", re.IGNORECASE
)
_PHONE = re.compile(
    r"(?:\+\d{1,3}|\(\d{2,5}\)|0\d{1,4})(?:[ -]\(?\d{1,8}\)?){1,5}(?<=\d)|\d{3}[ -]\d{3}[ -]\d{4}"
)
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b")
# What follows one of these is an amount, and not a place or a label.
_COUNTING_VERBS = frozenset(
    """have hold contain cost pay spend need take use order buy sell serve seat weigh last wait earn
    save include allow add receive find""".split()  # noqa: SIM905
)
_WEIGHING = re.compile(r"\b(weigh|heav|light|lift)", re.IGNORECASE)
_PAYING = re.compile(r"\b(cost|pa[yi]|price|refund|spen[dt]|charg|owe|fee|fare)", re.IGNORECASE)
_TURNING = re.compile(r"\b(turn|rotat|tilt|angle|spin|bend)", re.IGNORECASE)
_HEAT = re.compile(r"\b(heat|oven|temperature|thermostat|freezer|fridge)", re.IGNORECASE)


@dataclass(frozen=True)
class Quantity:
    """`text` starts at `start` in the sentence. `doubt` says how else it might be read.

    `plain_unit` is the unit of a bare number and word, "5 miles", which word by word loses nothing.
    """

    text: str
    start: int
    meaning: Node | Constant
    doubt: str = ""
    plain_unit: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def frame(self) -> str:
        return self.meaning.concept if isinstance(self.meaning, Node) else ""

    @cached_property
    def code(self) -> str:
        """A bare number that stands for it while the graph is made; the same for the same value."""
        return f"9{int(hashlib.sha256(repr(self.meaning).encode()).hexdigest()[:12], 16)}"


@dataclass(frozen=True, slots=True)
class _Amount:
    value: str
    end: int
    unit: Unit | None = None
    doubt: str = ""


@lru_cache(maxsize=1024)
def find_quantities(sentence: str) -> tuple[Quantity, ...]:
    """All but the bare numbers, "12" and "twelve", which are tokens as they stand."""
    found, position = [], 0
    while start := _START.search(sentence, position):
        position = start.end() + 1
        if date := _DATE.match(sentence, start.end()):
            position = date.end()
            continue
        readings = _readings(sentence, start.end())
        if quantity := next((q for q in readings if _END.match(sentence, q.end)), None):
            position = quantity.end
            is_bare = re.fullmatch(r"\d+(\.\d+)?|[A-Za-z]+", quantity.text) and not quantity.frame
            found += [] if is_bare else [quantity]
    return tuple(found)


def _readings(text: str, start: int) -> Iterator[Quantity]:
    """The longest first."""
    if (phone := _PHONE.match(text, start)) and len(re.findall(r"\d", phone[0])) >= 9:
        yield Quantity(phone[0], start, Node(PHONE, (("value", Constant(phone[0], True)),)))
    bound = _BOUND_BEFORE.match(text, start)
    opener = None if bound else _BETWEEN.match(text, start)
    if not (first := _amount(text, match.end() if (match := bound or opener) else start)):
        return
    words = bound[1].lower() if bound else ""
    bounds = [units.BOUNDS_BEFORE[words]] if bound else []
    is_counted = _follows_counting_word(text, start)
    opening = opener[0].lower() if opener else ""
    joiner = _JOINERS[opening].match(text, first.end)
    if joiner and (second := _amount(text, joiner.end())):
        yield from _range(text, start, first, second, bounds, opening, joiner[0], is_counted)
    if opener:
        return
    if after := _BOUND_AFTER.match(text, first.end):
        longer = replace(first, end=after.end())
        yield _quantity(text, start, [longer], [*bounds, units.BOUNDS_AFTER[after[1].lower()]])
    if words in units.PREPOSITION_BOUNDS and not first.unit and not is_counted:
        if text[: first.end].lower().endswith("one"):  # "under one of the boxes"
            return
        first = replace(first, doubt="may not be a bound")
    yield _quantity(text, start, [first], bounds)


def _range(
    text: str,
    start: int,
    first: _Amount,
    second: _Amount,
    bounds: list[str],
    opening: str,
    joiner: str,
    is_counted: bool,
) -> Iterator[Quantity]:
    unit = first.unit or second.unit
    is_worded = joiner == " to "
    is_change = is_worded and (text[:start] + opening).lower().endswith("from ")
    if is_change and first.unit and first.unit.frame != CLOCK:
        return  # "fell from $30 to $22": each end is whole, and has its own role
    if first.unit and second.unit and first.unit.frame != second.unit.frame:
        return
    is_clock = bool(unit and unit.frame == CLOCK)
    if is_clock and not second.unit:
        return
    rises = is_clock or (first.unit or unit) != (second.unit or unit) or _rises(first, second)
    if not unit and (opening == "from " or not (rises or opening)):
        return  # "from 3 to 2", "won 3-2"
    is_sure = opening == "between " or is_counted or bool(unit and not is_worded)
    is_sure |= opening == "from " and is_clock
    if not (is_sure and rises) or (opening == "from " and not is_clock):
        second = replace(second, doubt="may not be a range")  # "set oven 2 to 180 degrees"
    amounts = [replace(first, unit=unit), replace(second, unit=second.unit or unit)]
    yield _quantity(text, start, amounts, bounds)


def _rises(first: _Amount, second: _Amount) -> bool:
    try:
        low, high = (sum(map(Fraction, amount.value.split())) for amount in (first, second))
    except (ValueError, ZeroDivisionError):
        return False
    return low < high


def _follows_counting_word(text: str, start: int) -> bool:
    word = "".join(text[:start].lower().split()[-1:])
    is_first = not word or word[-1] in ".!?:"
    is_verb = not _COUNTING_VERBS.isdisjoint([word, *lemmas(word, "VERB")]) if word else False
    return is_first or is_verb or word in PREPOSITIONS


def _amount(text: str, start: int) -> _Amount | None:
    if clock := _CLOCK.match(text, start):
        time = f"{clock[0]}." if clock[0].lower().endswith(".m") else clock[0]
        return _Amount(time, clock.end(), Unit(CLOCK))
    sign = _SIGN.match(text, start)
    position = sign.end() if sign else start
    unit = None
    if before := _UNIT_BEFORE.match(text, position):
        unit, position = units.UNITS_BEFORE[before[1]], before.end()
        if not sign and (sign := _SIGN.match(text, position)):
            position = sign.end()
    if not (numeral := read_numeral(text, position, is_money=bool(before))):
        return None
    value = f"-{numeral.value}" if sign and sign["minus"] else numeral.value
    end, doubt = numeral.end, numeral.doubt
    if sign and re.search(r"\d ?$", text[:start]) and not re.search(r"\d$", text[:start]):
        doubt = "may be a sum, and have no sign"
    if after := _UNIT_AFTER.match(text, end):
        named = units.UNITS_AFTER.get(after[1]) or units.UNITS_AFTER[_spelling(after[1])]
        # "$5 CAD" is one currency, but "$5 day passes" has no second unit.
        if not unit or named.frame == units.MONEY and named.concept.endswith(unit.concept):
            unit, end = named, after.end()
            if not before:
                unit, unclear = _in_context(unit, after[1].lower(), text, end)
                doubt = doubt or unclear
    if unit and text[start - 1 : start] + text[end : end + 1] == "()" and unit.frame == units.MONEY:
        doubt = "may be negative, as in accounts"
    return _Amount(value, end, unit, doubt)


def _spelling(text: str) -> str:
    return next(s for s in units.UNITS_AFTER if re.fullmatch(re.escape(s), text, re.IGNORECASE))


def _in_context(unit: Unit, spelling: str, text: str, end: int) -> tuple[Unit, str]:
    if spelling in ("pound", "pounds") and not _PAYING.search(text):
        is_mass = _WEIGHING.search(text) or text.startswith(" of ", end)
        return unit._replace(frame=units.MASS), "" if is_mass else "may be money or a weight"
    if spelling in ("pound", "pounds") and text.startswith(" of ", end):
        return unit._replace(frame=units.MASS), ""
    if unit.concept == "degree" and _TURNING.search(text) and not _HEAT.search(text):
        return unit._replace(frame=units.ANGLE), ""
    return unit, ""


def _quantity(text: str, start: int, amounts: list[_Amount], bounds: list[str]) -> Quantity:
    """A bound goes inside the unit's frame: `(mass-quantity :quant (less-than :op1 5) ...)`."""
    unit, said = amounts[0].unit, text[start : amounts[-1].end]
    is_clock = bool(unit and unit.frame == CLOCK)
    is_shared = not is_clock and unit == amounts[-1].unit
    values: list[Node | Constant] = [Constant(a.value, is_clock or "/" in a.value) for a in amounts]
    if not is_shared:
        values = [_framed(value, amount.unit) for value, amount in zip(values, amounts)]
    meaning = values[0]
    if len(values) == 2:
        meaning = Node(INTERVAL if is_clock else "between", (("op1", meaning), ("op2", values[1])))
    for bound in reversed(bounds):
        meaning = Node(bound, (("op1", meaning),))
    doubt = next((f"'{said}' {amount.doubt}" for amount in amounts if amount.doubt), "")
    is_plain = not bounds and len(amounts) == 1 and re.fullmatch(r"\w+(\.\d+)? [A-Za-z]+", said)
    plain_unit = unit.concept if unit and is_plain else ""
    return Quantity(said, start, _framed(meaning, unit if is_shared else None), doubt, plain_unit)


def _framed(value: Node | Constant, unit: Unit | None) -> Node | Constant:
    if not unit:
        return value
    if not unit.concept:
        return Node(unit.frame, (("time" if unit.frame == CLOCK else "value", value),))
    return Node(unit.frame, (("quant", value), (unit.role, Node(unit.concept))))
