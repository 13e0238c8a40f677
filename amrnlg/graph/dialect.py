"""Repairs for the slips of the pen that run through the graphs released with the paper.

They are tried only on a one-line graph in the paper's dialect that does not parse as it is.
"""

import re
from collections.abc import Sequence
from itertools import accumulate

Repair = tuple[str, str]

_DIALECT = re.compile(r"^\( |:arg\d|:(?:name|value) '|/ entity\b|:direction \( ?\w+ / \w+ ?\)")
_STANDARD = re.compile(r":ARG\d|/ [a-z-]+-\d\d\b|\"|<pointer:")
_CORE_ROLE = r"(?:arg\d|op\d|mod|name|direction)"
_ROLE = rf"(?:{_CORE_ROLE}|mode|domain|location|polarity|quant|value|time|poss|purpose)"

# None of these loses a concept or a value.
GRAPH_REPAIRS: tuple[Repair, ...] = (
    (r"(?<=\s): (?=[a-z]+ )", ":"),  # ": quant 2"
    (r":polarity-", ":polarity -"),
    (r":polarity (?=\d)", ":quant "),
    (r"''([\w-]+)", r"'\1'"),  # both quotes before the name
    (r"(?<=\s)name (?=')", ":name "),
    (r"\( ?([a-z-]{3,}) ?(?=[):])", r"(\1 / \1 "),  # no variable
    # The dialect attaches a bare `entity` by :domain, and a preposition by :op1.
    (r"(/ [\w-]+ )(\( ?t / entity)", r"\1:domain \2"),
    (r"(/ [\w-]+ )(\( ?s / (?:on|to)\b)", r"\1:op1 \2"),
    (r":mod (:domain \( ?t / entity ?\)) (\w+)", r"\1 :mod \2"),
    (rf":{_CORE_ROLE} (?=:)", ""),  # a role left empty
    (rf":(?!{_ROLE}\b)([a-z]+) ?(?=[:)])", r":mod \1 "),  # ":big" for ":mod big"
)
# In a `===` file the next row's sentence sometimes runs on after the graph.
ROW_REPAIRS = (*GRAPH_REPAIRS, (r"\) [a-z]+(?: [a-z]+)+$", ")"))


def repair(text: str, repairs: Sequence[Repair]) -> str:
    """`text` with the repairs applied, if it is a one-line graph in the dialect."""
    if "\n" in text.strip() or len(text) > 2000:
        return text
    line = " ".join(text.split())
    if _STANDARD.search(line) or not _DIALECT.search(line):
        return text
    for pattern, replacement in repairs:
        line = re.sub(pattern, replacement, line)
    return _close_root_last(line)


def _close_root_last(line: str) -> str:
    """Branches after the root's bracket belong to the root; a second graph is a second sentence."""
    depths = accumulate({"(": 1, ")": -1}.get(character, 0) for character in line)
    end = next((index for index, depth in enumerate(depths) if depth == 0), len(line))
    rest = line[end + 1 :].strip()
    if re.fullmatch(r":[\w-]+ \(.*\)", rest):
        return f"{line[:end]} {rest})"
    if rest.startswith("("):
        return f"(joined / multi-sentence :snt1 {line[: end + 1]} :snt2 {rest})"
    return line
