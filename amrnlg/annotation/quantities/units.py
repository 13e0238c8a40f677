"""The spellings of units, currencies and bounds, with their concepts in standard AMR."""

from typing import NamedTuple


class Unit(NamedTuple):
    frame: str
    concept: str = ""
    role: str = "unit"


MONEY, PERCENT, TEMPERATURE = "monetary-quantity", "percentage-entity", "temperature-quantity"
MASS, VOLUME, DISTANCE = "mass-quantity", "volume-quantity", "distance-quantity"
DURATION, ANGLE = "temporal-quantity", "angle-quantity"

# Each concept, then its other spellings. Every concept is also a spelling, with and without "s".
_UNITS = {
    MASS: """milligram mg, gram g gramme grammes, kilogram kg kgs kilo kilos, ton, tonne, ounce oz,
        pound lb lbs""",
    VOLUME: """milliliter ml mL millilitre millilitres, centiliter cl, deciliter dl,
        liter l L litre litres, gallon gal, pint, quart, teaspoon tsp, tablespoon tbsp""",
    DISTANCE: """millimeter mm millimetre millimetres, centimeter cm centimetre centimetres,
        meter m metre metres, kilometer km kilometre kilometres, inch inches, foot feet ft,
        yard yd, mile mi""",
    DURATION: """millisecond ms, second sec secs, minute min mins, hour h hr hrs, day, night, week,
        month, year""",
    "area-quantity": "square-meter m², square-kilometer km², hectare, acre",
    "speed-quantity": "kilometer-per-hour km/h kph, mile-per-hour mph, meter-per-second m/s",
    "data-quantity": "kilobyte kB KB, megabyte MB, gigabyte GB, terabyte TB",
    "power-quantity": "watt W, kilowatt kW",
    "energy-quantity": "kilowatt-hour kWh, calorie, kilocalorie kcal",
    "voltage-quantity": "volt V",
    TEMPERATURE: "degree ° º",
}
_CURRENCIES = """dollar $ US$ USD, euro € EUR, pound £ GBP, yen ¥ JPY, yuan CNY RMB, rupee ₹ INR,
    won ₩ KRW, ruble ₽ RUB, lira ₺ TRY, shekel ₪ ILS, naira ₦ NGN, baht ฿ THB, bitcoin ₿ BTC,
    zloty PLN, franc, peso, swiss-franc CHF, canadian-dollar C$ CA$ CAD, mexican-peso MX$ MXN,
    australian-dollar A$ AU$ AUD, new-zealand-dollar NZ$ NZD, hong-kong-dollar HK$ HKD,
    singapore-dollar S$ SGD, brazilian-real R$ BRL, swedish-krona SEK, norwegian-krone NOK,
    danish-krone DKK, rand ZAR"""


def _spellings(frame: str, table: str) -> dict[str, Unit]:
    rows = [entry.split() for entry in table.split(",")]
    return {word: Unit(frame, row[0]) for row in rows for word in (f"{row[0]}s", *row)}


_MONEY = _spellings(MONEY, _CURRENCIES)
UNITS_BEFORE = {spelling: unit for spelling, unit in _MONEY.items() if not spelling.islower()}
UNITS_AFTER = {
    **{s: unit for frame, table in _UNITS.items() for s, unit in _spellings(frame, table).items()},
    **{spelling: unit for spelling, unit in _MONEY.items() if spelling != "won"},  # "team 2 won"
    **_spellings(MONEY, "cent ¢, penny p pence pennies"),
    **dict.fromkeys(["%", "％", "percent", "per cent"], Unit(PERCENT)),
    **{
        spelling: Unit(TEMPERATURE, scale, "scale")
        for scale, sign in [("celsius", "℃"), ("fahrenheit", "℉")]
        for name in (scale, scale[0].upper(), *["centigrade"] * (scale == "celsius"))
        for degree in ("°", "° ", "º", "degree ", "degrees ")
        for spelling in (sign, scale, degree + name)
    },
}
CURRENCIES = frozenset(unit.concept for unit in UNITS_AFTER.values() if unit.frame == MONEY)


def _bounds(table: dict[str, str]) -> dict[str, str]:
    return {words: concept for concept, row in table.items() for words in row.split(", ")}


BOUNDS_BEFORE = _bounds(
    {
        "less-than": "<, less than, fewer than, under, below",
        "more-than": ">, more than, greater than, over, above",
        "at-least": "≥, ⩾, >=, at least, no less than, no fewer than, not less than",
        "at-most": "≤, ⩽, <=, at most, no more than, not more than",
        "up-to": "up to",
        "about": "~, ≈, about, around, approximately, approx., approx, roughly",
        "nearly": "nearly, almost",
        "exactly": "exactly",
    }
)
BOUNDS_AFTER = _bounds(
    {
        "at-least": "+, or more, or over, or above, or higher, and over, and above",
        "at-most": "or less, or fewer, or under, or below, or lower, and under, and below",
        "about": "or so",
    }
)
# "Under 2 boxes" may be a place, and "about 3 pigs" a topic.
PREPOSITION_BOUNDS = frozenset(["under", "below", "over", "above", "up to", "about", "around"])
