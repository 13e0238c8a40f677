"""The quantities in a sentence's text, found before tokenising takes them apart."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from amrnlg.graph.terms import constant, joined, measure, node
from amrnlg.graph.tree import Constant, Node
from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list, word_map
from amrnlg.text.amounts import MONEY, Amount, Unit, read_amount
from amrnlg.text.numbers import DASHES, IDIOM

CLOCK, INTERVAL, PHONE = "date-entity", "date-interval", "phone-number-entity"
_TIME = Unit("", "time")
_BOUNDS_BEFORE, _BOUNDS_AFTER = word_map("numbers.bounds_before"), word_map("numbers.bounds_after")


def _any_of(spellings: Iterable[str]) -> str:
    ordered = sorted(spellings, key=len, reverse=True)
    return "|".join(re.escape(s) + r"(?![^\W\d_])" * s[-1].isalpha() for s in ordered)


# Not inside a code, a date or another number: "B-12", "1.2.3".
_START = re.compile(rf"(?<!\w)(?<!\w[-/:.,])(?!(?<=[.)%°])[{DASHES}.])(?=\S)")
_END = re.compile(r"(?!\w|[-/]\w|[:.,]\d)")
_BOUND_BEFORE = re.compile(rf"(?i)({_any_of(_BOUNDS_BEFORE)}) ?")
_BOUND_AFTER = re.compile(rf"(?i)(?: (?!\+))?({_any_of(_BOUNDS_AFTER)})(?! ?\d| than)")
_BETWEEN = re.compile("(?i:between|from) ")
_JOINERS = {
    "between ": re.compile(rf" and | ?[{DASHES}] ?"),
    "from ": re.compile(rf" to | ?[{DASHES}] ?"),
    "": re.compile(rf" to |[{DASHES}~]| [{DASHES}] "),
}
_HALF_DAY = r" ?[ap](?:m\b|\.m\b(?:\.(?! (?-i:[A-Z])|$))?)"  # the last stop may end the sentence
_CLOCK = re.compile(
    rf"\d\d?(?:[:.][0-5]\d)?(?:{_HALF_DAY}| o'clock)|[0-2]?\d(?::[0-5]\d){{1,2}}", re.IGNORECASE
)
_PHONE = re.compile(
    r"(?:\+\d{1,3}|\(\d{2,5}\)|0\d{1,4})(?:[ -]\(?\d{1,8}\)?){1,5}(?<=\d)|\d{3}[ -]\d{3}[ -]\d{4}"
)
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b")
_PREPOSITION_BOUNDS = word_list("numbers.preposition_bounds")
_COUNTING_VERBS = word_list("tagging.counting_verbs")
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
    bounds = [_BOUNDS_BEFORE[words]] if bound else []
    opening = opener[0].lower() if opener else ""
    joiner = _JOINERS[opening].match(text, first.end)
    if joiner and (second := _amount(text, joiner.end())):
        if ends := _range(text, start, (first, second), opening, joiner[0]):
            yield _quantity(text, start, ends, bounds)
    if opener:
        return
    if after := _BOUND_AFTER.match(text, first.end):
        longer = replace(first, end=after.end())
        yield _quantity(text, start, [longer], [*bounds, _BOUNDS_AFTER[after[1].lower()]])
    if words in _PREPOSITION_BOUNDS and not (first.unit or _follows_counting_word(text, start)):
        if text[: first.end].lower().endswith("one"):  # "under one of the boxes"
            return
        first = replace(first, doubt="may not be a bound")
    yield _quantity(text, start, [first], bounds)


def _range(
    text: str, start: int, ends: tuple[_Amount, _Amount], opening: str, joiner: str
) -> list[_Amount]:
    """The two ends, each with its unit; or nothing, if they are no range."""
    first, second = ends
    unit, last_unit = first.unit or second.unit, second.unit or first.unit
    is_worded, is_clock = joiner == " to ", unit == _TIME
    rises = is_clock or unit != last_unit or _rises(first, second)
    if not (unit and last_unit):
        if opening == "from " or not (rises or opening):
            return []  # "from 3 to 2", "won 3-2"
    elif unit.kind != last_unit.kind or (is_clock and not second.unit):
        return []
    is_change = is_worded and (text[:start] + opening).lower().endswith("from ")
    if is_change and first.unit not in (None, _TIME):
        return []  # "fell from $30 to $22": each end is whole, and has its own role
    is_likely = _follows_counting_word(text, start) or bool(unit and not is_worded)
    is_sure = {"between ": True, "from ": is_clock}.get(opening, is_likely)
    if not (is_sure and rises):
        second = replace(second, doubt="may not be a range")  # "set oven 2 to 180 degrees"
    return [replace(first, unit=unit), replace(second, unit=last_unit)]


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
        return _Amount(time, clock.end(), _TIME)
    amount = read_amount(text, start)
    if not amount or amount.number.is_ordinal or amount.number.doubt == IDIOM:
        return None
    unit, doubt = _in_context(amount, text)
    is_bracketed = text[start - 1 : start] + text[amount.span.end :][:1] == "()"
    if unit and unit.kind == MONEY and is_bracketed:
        doubt = "may be negative, as in accounts"
    return _Amount(amount.number.plain, amount.span.end, unit, amount.number.doubt or doubt)


def _in_context(amount: Amount, text: str) -> tuple[Unit | None, str]:
    """The one unit that the sentence means, and a doubt about it."""
    kinds = {unit.kind: unit for unit in amount.units}
    if kinds.keys() == {MONEY, "mass"}:
        is_paid, is_weighed = _PAYING.search(text), _WEIGHING.search(text)
        if text.startswith(" of ", amount.span.end) or (is_weighed and not is_paid):
            return kinds["mass"], ""
        return (kinds[MONEY], "") if is_paid else (kinds["mass"], "may be money or a weight")
    unit = next(iter(amount.units), None)
    if unit and unit.name == "degree" and _TURNING.search(text) and not _HEAT.search(text):
        return unit._replace(kind="angle"), ""
    return unit, ""


def _quantity(text: str, start: int, amounts: list[_Amount], bounds: list[str]) -> Quantity:
    """A bound goes inside the unit's frame: `(mass-quantity :quant (less-than :op1 5) ...)`."""
    unit, said = amounts[0].unit, text[start : amounts[-1].end]
    is_clock = unit == _TIME
    is_shared = not is_clock and unit == amounts[-1].unit
    values = [constant(amount.value, is_clock or "/" in amount.value) for amount in amounts]
    if not is_shared:
        values = [measure(v, u.kind, u.name) for v, a in zip(values, amounts) if (u := a.unit)]
    term = joined(node(INTERVAL if is_clock else "between"), values)
    for bound in reversed(bounds):
        term = node(bound, op1=term)
    if unit and is_shared:
        term = measure(term, unit.kind, unit.name)
    meaning = Constant(term.concept, term.quoted) if term.is_constant else term.to_tree()
    doubt = next((f"'{said}' {amount.doubt}" for amount in amounts if amount.doubt), "")
    is_plain = not bounds and len(amounts) == 1 and re.fullmatch(r"\w+(\.\d+)? [A-Za-z]+", said)
    plain_unit = unit.name if unit and is_plain else ""
    return Quantity(said, start, meaning, doubt, plain_unit)
