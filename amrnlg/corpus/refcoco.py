"""What is peculiar to RefCOCO, whose phrases pick out people in photographs by their clothes."""

import gzip
import json
from pathlib import Path

GARMENTS = frozenset(
    """shirt tshirt t-shirt tee jacket coat dress suit hat cap sweater hoodie vest jersey uniform
    jean short pant skirt glasses sunglasses tie helmet apron scarf clothes blouse outfit robe
    stripe plaid""".split()
)
PEOPLE = frozenset("man woman guy girl boy lady kid child dude person player".split())


def sentences(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        table = json.load(file)
    column = table["columns"].index("refexp")
    return [row[column] for row in table["data"]]
