"""Units and currencies, with their symbols and abbreviations."""

from amrnlg.lexicon.wordlists import word_set

CURRENCY_SIGNS = {"dollar": "$", "euro": "€", "pound": "£", "yen": "¥", "rupee": "₹"}
ABBREVIATIONS = {
    unit: word_set(short)
    for unit, short in {
        **{"dollar": "$ usd", "euro": "€ eur", "pound": "£ gbp lb lbs", "yen": "¥ jpy"},
        **{"rupee": "₹ inr", "cent": "¢", "penny": "p pence", "percent": "% per_cent"},
        **{"kilometer": "km", "meter": "m", "centimeter": "cm", "millimeter": "mm", "mile": "mi"},
        **{"foot": "ft", "yard": "yd", "kilogram": "kg kilo", "gram": "g", "milligram": "mg"},
        **{"ounce": "oz", "liter": "l", "milliliter": "ml", "gallon": "gal", "ton": "t tonne"},
        **{
            "hour": "h hr",
            "minute": "min",
            "second": "s sec",
            "degree": "°",
            "celsius": "c centigrade",
        },
        **{"fahrenheit": "f", "kelvin": "k", "watt": "w", "kilowatt": "kw", "volt": "v"},
        **{"megabyte": "mb", "gigabyte": "gb", "terabyte": "tb", "mile per hour": "mph"},
    }.items()
}
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
