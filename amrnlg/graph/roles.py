"""What each role means. Roles are lower-case and have no colon."""

import re
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Role:
    """`preposition` introduces a noun phrase, and `conjunction` a clause.

    `markers`: the other words that people introduce it with. If there are any, one of all these
    must be there. `inverse_of` is `arg0` for `arg0-of`.
    `is_core`: a numbered argument. `is_operand`: a member of a list. `is_code`: its value is a
    keyword, and is never spoken. `is_attribute`: a code for what AMR leaves out.
    `is_spatial`: Table I counts it as a spatial relation.
    Stored models depend on these two: `marks_event` shows that its owner is an event, and
    `is_modifier` that its target is a property.
    """

    preposition: str = ""
    conjunction: str = ""
    markers: str = ""
    inverse_of: str = ""
    is_core: bool = False
    is_operand: bool = False
    is_code: bool = False
    is_attribute: bool = False
    is_spatial: bool = False
    marks_event: bool = False
    is_modifier: bool = False
    is_known: bool = True


_PLACES = "in on at inside within over across throughout around"
_GOALS = "into onto toward towards for in on at inside"
ROLES = {
    **dict.fromkeys(["arg0", "arg1"], Role(is_core=True, marks_event=True)),
    "arg2": Role("to", is_core=True, marks_event=True),
    "arg3": Role("for", is_core=True),
    "arg4": Role("to", is_core=True),
    "mode": Role(is_code=True, marks_event=True),
    **dict.fromkeys(["polarity", "polite"], Role(is_code=True)),
    **dict.fromkeys(
        ["tense", "plural", "definite", "aspect"], Role(is_code=True, is_attribute=True)
    ),
    "location": Role("in", "where", f"{_PLACES} to of from", is_spatial=True),
    "source": Role("from", markers="of off out", is_spatial=True),
    "destination": Role("to", markers=_GOALS, is_spatial=True, marks_event=True),
    "path": Role(
        "through", "", f"along via by down up past {_PLACES}", is_spatial=True, marks_event=True
    ),
    "direction": Role("toward", is_spatial=True, marks_event=True, is_modifier=True),
    "time": Role("at", "when", is_modifier=True),
    "manner": Role("with", is_modifier=True),
    "mod": Role("of", is_modifier=True),
    **dict.fromkeys(["degree", "frequency", "quant"], Role(is_modifier=True)),
    "purpose": Role("for", "so that", "to so that order as"),
    "beneficiary": Role("for", markers="to of"),
    "duration": Role("for", "while"),
    "instrument": Role("with", markers="using by on in through via"),
    "accompanier": Role("with", markers="by alongside among"),
    "medium": Role("in", markers="on by via through over"),
    "topic": Role("about", markers="on of regarding concerning over with for to in"),
    "condition": Role("in case of", "if", "of when whenever once provided with as should unless"),
    "concession": Role("despite", "although", "though of while if but yet"),
    "cause": Role("because of", "because", "because of to since as from by with for"),
    "compared-to": Role("than", "than", "as to with of in"),
    "example": Role("such as", markers="as like including"),
    "part": Role("with"),
    "part-of": Role("of", inverse_of="part"),
    "subevent": Role("including"),
    "subevent-of": Role("during", "while", inverse_of="subevent"),
    "subset": Role("including"),
    "subset-of": Role("among", inverse_of="subset"),
    "superset": Role("in"),
    "age": Role("aged"),
    "cost": Role("for"),
    "meaning": Role("meaning"),
    "range": Role("in"),
    "conj-as-if": Role("like", "as if"),
    **dict.fromkeys(["poss", "consist-of"], Role("of")),
    # These have a place of their own in a phrase, and no preposition.
    **dict.fromkeys(["domain", "extent", "name", "ord", "value", "unit", "scale", "li"], Role()),
    **dict.fromkeys(["year", "year2", "month", "day", "weekday", "dayperiod", "season"], Role()),
    **dict.fromkeys(["decade", "century", "quarter", "era", "timezone", "calendar"], Role()),
    **dict.fromkeys(["vocative", "root"], Role()),
}
# What UMR and older AMR call the same roles.
SYNONYMS = {
    **{"actor": "arg0", "experiencer": "arg0", "theme": "arg1", "undergoer": "arg1"},
    **{"recipient": "arg2", "place": "location", "start": "source", "goal": "destination"},
    **{"temporal": "time", "possessor": "poss", "companion": "accompanier", "reason": "cause"},
    **{"affectee": "beneficiary", "material": "consist-of", "stimulus": "arg1"},
    **{"pl": "plural", "color": "mod", "size": "mod", "list-item": "li", "group": "consist-of"},
}


@lru_cache(maxsize=1024)
def role_of(name: str) -> Role:
    if name in ROLES:
        return ROLES[name]
    if re.fullmatch(r"(prep|conj)-.+", name):
        words = name[5:].replace("-", " ")
        return Role(
            words, words if name[0] == "c" else "", words.split()[-1] if words.strip() else ""
        )
    if name.endswith("-of"):
        return Role(inverse_of=name[:-3], is_known=role_of(name[:-3]).is_known)
    if re.fullmatch(r"arg\d", name):
        return Role("with", is_core=True)
    is_operand = bool(re.fullmatch(r"(op|snt)\d+", name))
    return Role(is_operand=is_operand, is_known=is_operand)
