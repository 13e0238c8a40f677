"""What each role means. Roles are lower-case and have no colon."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Role:
    """`preposition` introduces the target. `inverse_of` is `arg0` for `arg0-of`.

    `is_core`: a numbered argument. `is_operand`: a member of a list. `is_code`: its value is a
    keyword, and is never spoken. `is_spatial`: Table I counts it as a spatial relation.
    Stored models depend on these two: `marks_event` shows that its owner is an event, and
    `is_modifier` that its target is a property.
    """

    preposition: str = ""
    inverse_of: str = ""
    is_core: bool = False
    is_operand: bool = False
    is_code: bool = False
    is_spatial: bool = False
    marks_event: bool = False
    is_modifier: bool = False


_CORE, _MODIFIER = Role(is_core=True), Role(is_modifier=True)
ROLES = {
    "arg0": replace(_CORE, marks_event=True),
    "arg1": replace(_CORE, marks_event=True),
    "arg2": Role("to", is_core=True, marks_event=True),
    "arg3": Role("from", is_core=True),
    "arg4": Role("to", is_core=True),
    "mode": Role(is_code=True, marks_event=True),
    "polarity": Role(is_code=True),
    "polite": Role(is_code=True),
    "location": Role("at", is_spatial=True),
    "source": Role("from", is_spatial=True),
    "destination": Role("to", is_spatial=True, marks_event=True),
    "path": Role("through", is_spatial=True, marks_event=True),
    "direction": Role(is_spatial=True, marks_event=True, is_modifier=True),
    **dict.fromkeys(["mod", "manner", "degree", "time", "frequency", "quant"], _MODIFIER),
    **dict.fromkeys(["purpose", "beneficiary", "duration"], Role("for")),
    **dict.fromkeys(["instrument", "accompanier", "part"], Role("with")),
    **dict.fromkeys(["poss", "consist-of"], Role("of")),
    "part-of": Role("of", "part"),
    "topic": Role("about"),
    "condition": Role("if"),
    "concession": Role("although"),
    "cause": Role("because of"),
    "compared-to": Role("than"),
}


@lru_cache(maxsize=1024)
def role_of(name: str) -> Role:
    if name in ROLES:
        return ROLES[name]
    if name.startswith("prep-"):
        return Role(name.removeprefix("prep-").replace("-", " "))
    return Role(
        inverse_of=name.removesuffix("-of") if name.endswith("-of") else "",
        is_core=bool(re.fullmatch(r"arg\d", name)),
        is_operand=bool(re.fullmatch(r"(op|snt)\d+", name)),
    )
