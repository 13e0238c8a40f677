"""Records in one line of text: `inform(a=x;b=y)`, E2E's `a[x], b[y]`, ViGGO's `inform(a[x])`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from amrnlg.errors import InputError
from amrnlg.records.labels import label_of
from amrnlg.records.objects import State, checked_size, read_group, read_object
from amrnlg.records.record import REQUESTED, UNKNOWN, Group, Record

_ACT_START = re.compile(r"\s*(\??[^\W\d][\w.-]*)\s*\(")
_BETWEEN_ACTS = re.compile(r"\s*[@&|,;]?")
# A quoted value runs to the quote before the next separator, so "gino's" needs no escape.
# A ";" before a phrase with no "=" is part of the value.
_SLOT = re.compile(
    r"""\s*(?P<name>[\w .-]*+)
    (?:=\s*(?:(?P<quote>['"])(?P<quoted>.*?)(?P=quote)
             |(?P<bare>(?:[^()=]|\([^;()]*\))*?)))?
    \s*(?P<end>\)|;(?!\s*[^\s;()=]+\s+[^\s;()=][^;()=]*[;)])|,(?=\s*[\w.-]+\s*=))""",
    re.VERBOSE,
)
_BRACKETS_START = re.compile(r"\s*[^\W\d][\w -]*\[")
_BRACKETS = re.compile(r"\s*([^\W\d][\w -]*)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\s*,?")

_Slots = Sequence[tuple[str, str]]


def is_record_text(text: str) -> bool:
    return bool(_ACT_START.match(text) or _BRACKETS_START.match(text))


def read_text(text: str) -> Record:
    text = " ".join(text.split())
    if _ACT_START.match(text):
        return checked_size(_read_acts(text))
    return read_object(_as_lists(_bracketed(text, 0, "")[0]))


def _bracketed(text: str, position: int, closing: str) -> tuple[_Slots, int]:
    """The slots up to `closing`, or to the end if that is empty, and the position after it."""
    found = []
    while text[position:].lstrip()[:1] != closing:
        if not (match := _BRACKETS.match(text, position)):
            raise InputError(f"bad record: expected field[value] at {_shown(text, position)}")
        found.append((match[1], match[2]))
        position = match.end()
    return found, text.index(closing, position) + 1


def _assigned(text: str, position: int) -> tuple[_Slots, int]:
    """The slots up to an act's closing bracket, and the position after it."""
    found, end = [], ""
    while end != ")":
        if not (slot := _SLOT.match(text, position)):
            raise InputError(f"bad record: expected ';' or ')' in {_shown(text, position)}")
        name, position, end = slot["name"].strip(), slot.end(), slot["end"]
        value = next((v for v in slot.group("quoted", "bare") if v is not None), REQUESTED)
        # FewShotWOZ has no empty acts, but `reqmore ( = ? )` and `sorry ( none = none )`.
        if name not in ("", "none") or value.strip() not in (REQUESTED, UNKNOWN):
            found.append((name, State(UNKNOWN) if value.strip() == UNKNOWN else value))
    return found, position


def _read_acts(text: str) -> Record:
    acts, position = [], 0
    while position < len(text):
        if not (start := _ACT_START.match(text, position)):
            raise InputError(f"bad record: expected act(...) at {_shown(text, position)}")
        if _BRACKETS_START.match(text, start.end()):
            found, position = _bracketed(text, start.end(), ")")
            found = [(name, value.strip() or REQUESTED) for name, value in found]
        else:
            found, position = _assigned(text, start.end())
        acts.append(_act(label_of(start[1]), found))
        position += len(gap[0]) if (gap := _BETWEEN_ACTS.match(text, position)) else 0
    return Record(tuple(acts))


def _act(label: str, found: _Slots) -> Group:
    """Slots that come round again, as in `name=a;weight=1;name=b;weight=2`, make groups."""
    names = [name for name, _ in found]
    first = next((name for name in names if names.count(name) > 1), None)
    starts = [index for index, name in enumerate(names) if name == first]
    runs = [found[start:end] for start, end in zip(starts, [*starts[1:], len(found)])]
    if not runs or min(map(len, runs)) < 2:
        return read_group(label, _as_lists(found))
    groups = (read_group("", _as_lists(run), (str(n),)) for n, run in enumerate(runs, 1))
    return replace(read_group(label, _as_lists(found[: starts[0]])), groups=tuple(groups))


def _as_lists(found: _Slots) -> dict[str, list[str]]:
    lists = defaultdict(list)
    for name, value in dict.fromkeys(found):
        lists[name].append(value)
    return lists


def _shown(text: str, position: int) -> str:
    return repr(text[position:].strip()[:30]) if text[position:].strip() else "the end of the line"
