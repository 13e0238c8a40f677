"""Rewriting AMR's special frames as plain roles. Each function changes one term in place.

`uses` counts a term's parents: one with several is never merged into another.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from amrnlg.grammar import kinds, valency
from amrnlg.grammar.kinds import is_clause, is_negated
from amrnlg.graph.roles import ROLES, SYNONYMS, role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.wordlists import word_list, word_table

# Each with the roles that its event may have, and its word. A verb among these raises a subject.
MODALS = {
    **dict.fromkeys(["possible-01", "possible"], (("arg1", "domain"), "can")),
    "obligate-01": (("arg2", "arg1"), "must"),
    "permit-01": (("arg1",), "may"),
    "recommend-01": (("arg1",), "should"),
    "likely-01": (("arg1",), "be likely to"),
    "use-03": (("arg1",), "used to"),
    "suppose-02": (("arg2",), "be supposed to"),
    "tend-02": (("arg1", "arg2"), "tend to"),
    **{f"{verb}-01": (("arg1",), f"{verb} to") for verb in ("seem", "begin", "start", "continue")},
    "appear-02": (("arg1",), "appear to"),
}
_MODAL_WORDS = {"may": "may", "must": "must", "should": "should", "might": "might"}
_MODAL_WORDS |= {"can": "can", "could": "can", "use-03": "used to", "about-to": "be about to"}
DENIAL = "be the case that"

# Each says that its first role has its second under a plain role.
_REIFIED = {
    **{
        f"have-{name}-91": ("arg1", "arg2", SYNONYMS.get(name, name))
        for name in (*ROLES, *SYNONYMS)
        if name not in ("degree", "quant", "polarity", "mode")
    },
    **{f"have-{name}-91": ("arg2", "arg1", "cause") for name in ("cause", "reason")},
    **{
        concept: ("arg1", "arg2", role)
        for concept, role in {
            **{"be-located-at-91": "location", "be-temporally-at-91": "time", "age-01": "age"},
            **{"be-from-91": "source", "be-destined-for-91": "destination", "last-01": "duration"},
            **{"instead-of-91": "prep-instead-of", "have-substitution-91": "prep-instead-of"},
            **{"regardless-91": "prep-regardless-of", "have-subtraction-91": "prep-except"},
            **{"have-concessive-condition-91": "conj-even-if", "have-list-item-91": "li"},
            **{"have-apprehensive-91": "conj-in-case", "have-other-role-91": "prep-with"},
            **{"have-causer-91": "cause", "have-force-91": "cause", "have-group-91": "subset-of"},
            **{"resemble-01": "prep-like", "resemble-91": "prep-like", "include-91": "subset-of"},
            **{"cite-91": "prep-according-to", "reference-illustration-91": "prep-as-shown-in"},
            "color-01": "mod",
        }.items()
    },
    "have-example-91": ("arg2", "arg1", "example"),
    "exemplify-01": ("arg1", "arg0", "example"),
    "cause-01": ("arg1", "arg0", "cause"),
    "concern-02": ("arg0", "arg1", "topic"),
    "except-01": ("arg2", "arg1", "prep-except"),
}
_AFTER_BE = {"mod": "arg1", "name": "arg1", "value": "arg1", "destination": "prep-for"}
_AFTER_BE |= {"consist-of": "prep-made-of", "subset-of": "prep-among", "age": "age"}
# These head a clause as the verbs that they are.
_OWN_VERBS = ("last-01", "exemplify-01", "color-01", "include-91", "have-part-91")
# With only the clause that they comment on, these open a sentence.
_OPENERS = {"cause-01": "so", "infer-01": "so", "infer-91": "so", "have-concession-91": "but"}
_CONJUNCTIONS = {
    **dict.fromkeys(["contrast-01", "contrast-91", "but-91", "unexpected-co-occurrence-91"], "but"),
    "have-pure-addition-91": "and",
}
_SWAPPED = {"arg1": "arg0", "arg2": "arg1"}
_VERBS = {
    **dict.fromkeys(["have-91", "have-part-91"], ("have-03", _SWAPPED)),
    **{"belong-91": ("belong-01", _SWAPPED), "identity-91": ("be", _SWAPPED)},
    "exist-91": ("exist-01", {"arg1": "location", "arg2": "arg1"}),
    "include-91": ("include-01", {"arg2": "arg0", "arg3": "prep-at"}),
    "have-experience-91": ("experience-01", {**_SWAPPED, "arg3": "cause"}),
    "emit-sound-91": ("emit-01", _SWAPPED),
    "weather-91": ("have-03", _SWAPPED),
    **{f"{verb}-91": (f"{verb}-01", {}) for verb in ("gesture", "infer", "mean")},
    "request-response-91": ("ask-01", {}),
}
# UMR numbers these from 1.
_SHIFTED = {f"arg{number + 1}": f"arg{number}" for number in range(5)}
_ROLE_FRAMES = {
    **dict.fromkeys(["have-org-role-91", "have-rel-role-91"], dict[str, str]()),
    **dict.fromkeys(["have-org-role-92", "have-rel-role-92", "have-role-91"], _SHIFTED),
}
_DEGREE_ROLES = {"arg3": "degree", "arg4": "compared-to", "arg5": "superset", "arg6": "result"}
_DEGREE_ROLES |= {"degree": "degree"}
# A clause with one of these inverse roles is the first of two: "it rained, so we left".
_SEQUELS = {"cause-of": "so", "concession-of": "but"}


@lru_cache(maxsize=1 << 14)
def is_special(concept: str) -> bool:
    tables = (MODALS, _REIFIED, _CONJUNCTIONS, _VERBS, _ROLE_FRAMES, _HEADS)
    return any(concept in table for table in tables) or concept in word_table("grammar.templates")


def fold_frames(term: Term, uses: Counter[Term]) -> None:
    """For the special frames under a term's inverse roles. One that is left becomes a clause."""
    _lift_words(term)
    index = 0
    while index < len(term.edges):
        role, frame = term.edges[index]
        is_foldable = role not in (kinds.RELATIVE, "polarity-of") and uses[frame] == 1
        inverse = role_of(role).inverse_of * is_foldable
        if not (inverse and (is_special(frame.concept) or _governor(frame, uses))):
            index += 1
            continue
        if frame.concept in _ROLE_FRAMES and not frame.child("arg0"):
            frame.rename(_ROLE_FRAMES[frame.concept])
            inverse = _ROLE_FRAMES[frame.concept].get(inverse, inverse)
            frame.concept = frame.concept.replace("have-role", "have-rel-role")[:-1] + "1"
        edges = None if term.kind == kinds.UNKNOWN else _folded(term, inverse, frame, uses)
        if edges is None:
            frame.edges.insert(0, (inverse, term))
        term.edges[index : index + 1] = [(kinds.RELATIVE, frame)] if edges is None else edges


def _lift_words(term: Term) -> None:
    """`:mod can` is a modal, and "this" belongs to the whole of "this afternoon"."""
    for role, child in list(term.edges):
        word = _MODAL_WORDS.get(child.concept) if role in ("mod", "time") else None
        if word and is_clause(term) and not child.edges:
            term.edges.remove((role, child))
            is_outer = word == "can" and kinds.take_negation(term)
            _add_modal(term, word, is_outer or is_negated(child))
        elif role in ("dayperiod", "weekday", "season") and (pointer := child.pop("mod")):
            term.edges.append(("mod", pointer))
    if term.concept == "date-entity":
        _describe_period(term)


def _describe_period(date: Term) -> None:
    """ "Good evening" and "a cold winter" are plain nouns."""
    period = date.child("dayperiod", "season", "weekday")
    others = [child for _, child in date.edges if child is not period]
    is_described = all(
        other.kind == kinds.ADJECTIVE and other.word not in word_list("grammar.pointers")
        for other in others
    )
    if period and period.kind == kinds.NOUN and not period.edges and others and is_described:
        date.edges = [edge for edge in date.edges if edge[1] is not period]
        date.concept, date.word, date.kind = period.concept, period.word, kinds.NOUN


def _governor(clause: Term, uses: Counter[Term]) -> Term | None:
    """A verb below a clause, that has it as its complement: "you say that ..."."""
    is_open = clause.kind == kinds.EVENT and not clause.child("domain")
    for verb in clause.children("arg1-of") if is_open else ():
        is_plain = verb.kind == kinds.EVENT and uses[verb] == 1 and not is_special(verb.concept)
        if is_plain and verb.child("arg0") and valency.clause_forms(verb, "arg1"):
            return verb
    return None


Edges = list[tuple[str, Term]]


def _folded(term: Term, inverse: str, frame: Term, uses: Counter[Term]) -> Edges | None:
    """The plain edges that say what the frame does, if there are any."""
    concept = frame.concept
    if concept in MODALS and inverse in MODALS[concept][0] and is_clause(term):
        if not frame.child("arg0"):
            _add_modal(term, MODALS[concept][1], kinds.take_negation(frame))
            term.features |= frame.features
            return [edge for edge in frame.edges if not _repeats(edge, term)]
    if frame.features.keys() - {"polarity"}:
        return None
    if concept in _REIFIED:
        return _folded_role(term, inverse, frame)
    if is_negated(frame):
        return None
    if concept == "have-degree-91":
        return _folded_degree(term, inverse, frame, uses)
    if concept == "have-quant-91" and inverse == "arg1":
        return _folded_quantity(term, frame)
    if concept in _ROLE_FRAMES and inverse == "arg0" and term.kind == kinds.NOUN:
        return _folded_title(term, frame, uses)
    if concept in _CONJUNCTIONS and len(frame.edges) == 1 and is_clause(term):
        return [("concession-of", frame.edges[0][1])]
    return None


def _folded_quantity(term: Term, frame: Term) -> Edges:
    for rival in frame.children("arg4"):
        if rival.word == term.word and not nouns.is_mass(rival.word):
            rival.features.setdefault("plural", "+")
    return [("quant", _quantifier(frame)), *frame.edges]


def _folded_role(term: Term, inverse: str, frame: Term) -> Edges | None:
    first, second, role = _REIFIED[frame.concept]
    is_plain = len(frame.edges) == 1 and not is_negated(frame)
    if frame.concept == "exemplify-01" and not frame.edges:
        return [("mod", kinds.word("for example", kinds.ADVERB))]
    if inverse == second and is_plain and all(map(is_clause, frame.children(first) or [frame])):
        is_sequel = is_clause(term) and f"{role}-of" in _SEQUELS
        if frame.child(first) and (is_sequel or term.word in ("thing", "reason")):
            return [(f"{role}-of", frame.edges[0][1])]
    if inverse != first or not frame.child(second):
        return None
    if is_plain or (frame.concept == "include-91" and not is_negated(frame)):
        frame.rename({second: role, "arg3": "quant"})
        return frame.edges
    if len(kinds.core_roles(frame)) > 1 or not role_of(role).preposition or role == "mod":
        return None
    _as_relation(frame, second, role)
    return [("manner", frame)]


def _as_relation(frame: Term, second: str, role: str) -> None:
    """ "Only because of the rain"."""
    is_manner = role == "manner" and all(map(is_clause, frame.children(second)))
    places = (nouns.place_preposition(place.word) for place in frame.children(second))
    frame.word = next(places) if role == "location" else role_of(role).preposition
    frame.word = "like" if is_manner else frame.word
    frame.kind, frame.concept = kinds.RELATION, frame.word
    frame.rename({second: "op1"})


def _folded_degree(term: Term, inverse: str, frame: Term, uses: Counter[Term]) -> Edges | None:
    quality = frame.child("arg2")
    if inverse == "arg2":
        subject = frame.pop("arg1")
        frame.rename(_DEGREE_ROLES)
        is_new = subject and uses[subject] == 1 and not term.child("arg0", "arg1")
        return [("arg1", subject), *frame.edges] if subject and is_new else frame.edges
    if inverse != "arg1" or (quality and (uses[quality] > 1 or quality.is_constant)):
        return None
    if not quality:
        frame.rename(_DEGREE_ROLES)
        return frame.edges
    return [_graded(frame, term), *frame.edges]


def _graded(frame: Term, owner: Term) -> tuple[str, Term]:
    """The edge from its owner to have-degree-91's quality, which takes over the comparison."""
    quality = frame.pop("arg2")
    assert quality
    back = next((role for role, child in quality.edges if child is owner), "")
    quality.edges = [edge for edge in quality.edges if edge[1] is not owner]
    quality.edges += _take_degrees(frame)
    if quality.kind == kinds.EVENT:
        return f"{back or 'arg1'}-of", quality
    quality.kind = kinds.ADVERB if quality.kind == kinds.ADVERB else kinds.ADJECTIVE
    return "manner" if owner.kind == kinds.EVENT else "mod", quality


def _take_degrees(frame: Term) -> Edges:
    degrees = [(_DEGREE_ROLES[r], child) for r, child in frame.edges if r in _DEGREE_ROLES]
    frame.edges = [edge for edge in frame.edges if edge[0] not in _DEGREE_ROLES]
    return degrees


def _quantifier(frame: Term) -> Term:
    """Takes have-quant-91's amount and comparison out of it: "too many", "more ... than"."""
    amount, degrees = frame.pop("arg2"), _take_degrees(frame)
    if amount and not degrees:
        return amount
    if amount and amount.word in ("many", "much", "few", "little") and not amount.edges:
        return kinds.word(amount.word, kinds.DETERMINER, *degrees)
    return kinds.word("many", kinds.DETERMINER, *degrees, *[("quant", amount)] if amount else [])


def _folded_title(term: Term, frame: Term, uses: Counter[Term]) -> Edges | None:
    """A person who is someone's brother is "someone's brother"."""
    title = frame.child("arg2")
    is_general = term.word == "person" or term.word in word_list("nouns.named_kinds")
    if not title:
        frame.rename({"arg1": "prep-from", "arg3": "topic"})
        return frame.edges
    if not is_general or uses[title] > 1 or title.kind in (kinds.UNKNOWN, kinds.CONJUNCTION):
        return None
    frame.pop("arg2")
    _relate(frame, term)
    term.concept, term.word = title.concept, title.word
    term.features = {"title": "+"} | title.features | term.features
    return title.edges + frame.edges


def _relate(frame: Term, holder: Term | None) -> None:
    """The other party of a role frame owns the role: "the mentor of her apprentice Bram"."""
    other, title = frame.child("arg1"), frame.child("arg3")
    if other and title and "rel" in frame.concept and not title.edges:
        if other.word == "person":
            other.concept, other.word, other.features["title"] = title.concept, title.word, "+"
            other.edges += [("poss", holder)] if holder else []
        if other.word == title.word or other.kind == kinds.PRONOUN:
            frame.pop("arg3")
    is_owner = "rel" in frame.concept or (other and other.kind == kinds.PRONOUN)
    frame.rename({"arg1": "poss" if is_owner else "prep-of", "arg3": "topic", "arg4": "prep-by"})


def _add_modal(term: Term, word: str, is_denied: bool) -> None:
    """`modals` lists them from the inside out, with "not" before a negated one."""
    inner = term.features.get("modals")
    term.features["modals"] = f"{inner}," * bool(inner) + "not " * is_denied + word


def _repeats(edge: tuple[str, Term], event: Term) -> bool:
    """The one who must, or may, is the event's subject too."""
    events = kinds.operands(event) if event.kind == kinds.CONJUNCTION else [event]
    return role_of(edge[0]).is_core and edge[1] in events[0].children("arg0", "arg1", "domain")


def rewrite_frame(term: Term, uses: Counter[Term]) -> None:
    """For a frame that heads a clause. What is below it has been rewritten."""
    if is_special(term.concept):
        _rewrite_special(term, uses)
    if term.concept in _VERBS and term.kind == kinds.EVENT:
        term.concept, roles = _VERBS[term.concept]
        term.word = re.sub(r"-\d+", "", term.concept)
        term.rename(roles)
    _sequel(term, uses)


def _rewrite_special(term: Term, uses: Counter[Term]) -> None:
    concept = term.concept
    if concept in MODALS:
        _modal(term, uses)
    elif concept in _CONJUNCTIONS and term.child("arg1", "arg2") and not term.child("arg0"):
        term.kind, term.word = kinds.CONJUNCTION, _CONJUNCTIONS[concept]
        term.rename({"arg1": "op1", "arg2": "op2"})
    elif concept in _OPENERS and kinds.core_roles(term) == ["arg1"] and not is_negated(term):
        term.kind, term.word = kinds.CONJUNCTION, _OPENERS[concept]
        term.rename({"arg1": "op2"})
    elif concept in _ROLE_FRAMES:
        _title(term, uses)
    elif concept in _HEADS:
        _HEADS[concept](term, uses)
    elif concept in _REIFIED and concept not in _OWN_VERBS:
        _reified(term, uses)


def _is_free(frame: Term, part: Term | None, uses: Counter[Term]) -> bool:
    """Whether the frame can become this part of it."""
    if not part or uses[part] > 1 or part.is_constant or part is frame:
        return False
    return not (part.features.keys() & frame.features.keys()) - {"polarity"}


def _merge(frame: Term, role: str, roles: dict[str, str]) -> None:
    """The frame becomes its argument under `role`, which takes over its other edges."""
    head = frame.pop(role)
    assert head
    frame.rename(roles)
    head.edges, head.features = head.edges + frame.edges, head.features | frame.features
    frame.become(head)


def _merge_clause(frame: Term, role: str, roles: dict[str, str], modal: str = DENIAL) -> None:
    """The frame's negation stays outside the clause's."""
    is_denied = kinds.take_negation(frame)
    _merge(frame, role, roles)
    if is_denied or modal != DENIAL:
        _add_modal(frame, modal, is_denied)


def _as_be(frame: Term, roles: dict[str, str]) -> None:
    frame.concept = frame.word = "be"
    frame.rename(roles)


def _modal(term: Term, uses: Counter[Term]) -> None:
    roles, word = MODALS[term.concept]
    events = [(role, event) for role in roles for event in term.children(role) if is_clause(event)]
    if not events or not _is_free(term, events[0][1], uses):
        return
    (role, event), agent = events[0], term.child("arg0")
    if agent and not (" " in word and _repeats(("arg0", agent), event)):
        return
    term.edges = [edge for edge in term.edges if edge[1] is event or not _repeats(edge, event)]
    others = [name for name in kinds.core_roles(term) if name != role]
    is_lacking = event.kind == kinds.EVENT and not event.child("arg0")
    first = "prep-to" if " " in word else "arg0" if is_lacking else "prep-for"
    roles_after = dict.fromkeys(others, "prep-for") | dict.fromkeys(others[:1], first)
    _merge_clause(term, role, roles_after, _modal_word(term, event, word))


def _modal_word(modal: Term, event: Term, word: str) -> str:
    """A possible state "might" be, and a possible past "could have" been."""
    if event.features.get("tense") == "past" and word.split()[0] in ("can", "be", "seem", "appear"):
        event.features |= {"aspect": "perfect", "tense": "present"}
    is_chance = kinds.is_state(event) or event.word in kinds.WEATHER or "modals" in event.features
    is_asserted = not is_negated(modal) and "mode" not in modal.features
    return "might" if word == "can" and is_chance and is_asserted else word


def _reified(term: Term, uses: Counter[Term]) -> None:
    first, second, role = _REIFIED[term.concept]
    subject, value = term.child(first), term.child(second)
    if not subject and value and value.kind == kinds.RELATION and _is_free(term, value, uses):
        _merge(term, second, {})
    elif not subject and value and role_of(role).preposition:
        _as_relation(term, second, role)
    elif subject and is_clause(subject) and _is_free(term, subject, uses):
        _merge_clause(term, first, {second: role, "arg3": "range"})
    elif subject and term.concept in ("cause-01", "except-01") and value:
        return
    elif subject or (value and term.concept.endswith("-91")):
        is_named = role == "name" and not (value and value.kind == kinds.UNKNOWN)
        after = "prep-named" if is_named else _AFTER_BE.get(role, role)
        _as_be(term, {first: "arg0", second: after, "arg3": "range"})


def _title(term: Term, uses: Counter[Term]) -> None:
    if not term.child("arg0"):
        term.rename(_ROLE_FRAMES[term.concept])
    holder, title = term.child("arg0"), term.child("arg2")
    if title and _is_free(term, title, uses) and title.kind != kinds.UNKNOWN:
        _relate(term, holder)
        title.kind = kinds.NOUN if title.kind == kinds.EVENT else title.kind
        if title.word in word_list("nouns.titles"):
            title.features.setdefault("definite", "+")
        elif term.child("prep-of"):
            title.features["title"] = "+"
        _merge(term, "arg2", {"arg0": "domain"})
    else:
        link = "prep-in" if "org" in term.concept else "prep-with"
        _as_be(term, {"arg1": "prep-of" if title else link, "arg2": "arg1", "arg3": "topic"})


def _degree(term: Term, uses: Counter[Term]) -> None:
    subject, quality = term.child("arg1"), term.child("arg2")
    is_action = bool(subject and subject.kind == kinds.EVENT and subject.child("arg0", "arg1"))
    if subject and _is_free(term, subject, uses) and (is_action or not quality):
        if quality and _is_free(term, quality, uses):
            edge = _graded(term, subject)
            term.edges.append(edge)
        _merge_clause(term, "arg1", {**_DEGREE_ROLES, "arg2": "manner"})
    elif quality and _is_free(term, quality, uses):
        if subject in quality.children("arg0", "arg1", "arg2", "domain"):
            term.pop("arg1")
        if quality.kind != kinds.EVENT:
            quality.kind = kinds.ADJECTIVE
        is_both = is_negated(term) and is_negated(quality)
        roles = {"arg1": "arg1" if quality.kind == kinds.EVENT else "domain", **_DEGREE_ROLES}
        (_merge_clause if is_both else _merge)(term, "arg2", roles)
    else:
        _as_be(term, {**_SWAPPED, **_DEGREE_ROLES})


def _quantity(term: Term, uses: Counter[Term]) -> None:
    """ "There are too many errors"."""
    subject = term.child("arg1")
    amount = _quantifier(term)
    term.edges.append(("quant", amount))
    is_free = subject and _is_free(term, subject, uses) and subject.kind == kinds.NOUN
    if subject and is_free and (owner := subject.pop("poss")):  # "she has 4 rabbits"
        subject.edges.append(term.edges.pop())
        term.concept, term.word = "have-03", "have"
        term.edges.insert(0, ("arg0", owner))
    elif is_free:
        term.features["subject"] = "there"
        _merge(term, "arg1", {})
    else:
        _as_be(term, {"arg1": "arg0", "quant": "arg1"})


def _polarity(term: Term, uses: Counter[Term]) -> None:
    clause, sign = term.child("arg1"), term.child("arg2")
    if sign and sign.concept in "+-" and not is_negated(term):
        term.pop("arg2")
        term.features["polarity"] = sign.concept
    if clause and _is_free(term, clause, uses) and not term.child("arg2"):
        (_merge_clause if is_negated(clause) else _merge)(term, "arg1", {})
    else:
        term.concept, term.word, term.kind = "true-01", "true", kinds.ADJECTIVE
        term.features["subject"] = "it"


def _feature(name: str, value: str = "") -> Callable[[Term, Counter[Term]], None]:
    """For a frame that only gives its :ARG1 a feature: this value, or else its :ARG2."""

    def rewrite(term: Term, uses: Counter[Term]) -> None:
        if _is_free(term, term.child("arg1"), uses):
            given = None if value else term.pop("arg2")
            term.features[name] = value or (given.concept if given else "+")
            term.edges = [edge for edge in term.edges if edge[0] not in ("arg0", "arg2")]
            _merge(term, "arg1", {})
        elif value:
            term.concept, term.word, term.kind = "right", "right", kinds.ADJECTIVE
            term.features["mode"] = "interrogative"

    return rewrite


def _inclusion(frame: Term, uses: Counter[Term]) -> None:
    """ "75% of the students pass": what is true of the share hangs under the part."""
    part, whole = frame.child("arg1"), frame.child("arg2")
    if not part or not whole or frame.features or uses[part] > 1:
        return
    if part.word != whole.word and not (part.word in ("person", "thing") and part.child("quant")):
        return
    relative = next((e for e in part.edges if e[0] in ("arg0-of", "arg1-of")), None)
    if relative and uses[relative[1]] == 1 and relative[1].kind != kinds.NOUN:
        part.edges.remove(relative)
        part.edges += [("subset-of", whole), *(("quant", s) for s in frame.children("arg3"))]
        relative[1].edges.insert(0, (relative[0][:4], part))
        others = [edge for edge in frame.edges if not role_of(edge[0]).is_core]
        frame.edges = [("head", relative[1]), *others]
        _merge(frame, "head", {})


def _correlation(term: Term, uses: Counter[Term]) -> None:
    """ "The older he is, the more he sleeps", as "he sleeps more as he is older"."""
    for index, (role, degree) in enumerate(term.edges):
        if degree.word in ("more", "less") and (clause := degree.pop(kinds.RELATIVE)):
            term.edges[index] = role, clause
    if _is_free(term, effect := term.child("arg2"), uses) and effect and is_clause(effect):
        _merge_clause(term, "arg2", {"arg1": "conj-as"})
    else:
        term.concept, term.word = "correlate-01", "correlate"


def _resemblance(term: Term, _: Counter[Term]) -> None:
    """ "They are more like us than like them"."""
    _as_be(term, {"arg1": "arg0", "arg2": "op1", "arg3": "compared-to", "arg4": "degree"})
    moved = [edge for edge in term.edges if edge[0] in ("op1", "compared-to", "degree")]
    term.edges = [edge for edge in term.edges if edge not in moved]
    term.edges.append(("arg1", kinds.word("like", kinds.RELATION, *moved)))


def _intensity(term: Term, uses: Counter[Term]) -> None:
    if _is_free(term, term.child("arg1"), uses):
        _merge(term, "arg1", {"arg2": "degree"})


def _truth_value(term: Term, uses: Counter[Term]) -> None:
    """ "Whether it is ripe"."""
    if _is_free(term, term.child("polarity-of"), uses):
        _merge(term, "polarity-of", {})
        term.features["mode"] = "whether"


def _sequel(term: Term, uses: Counter[Term]) -> None:
    """A clause that hangs the main one below it, by an inverse role."""
    for role, other in term.edges:
        is_inner = role in (*_SEQUELS, "condition-of", "time-of")
        is_inner = is_inner or (role == "arg1-of" and other is _governor(term, uses))
        if is_inner and is_clause(term) and is_clause(other) and uses[other] == 1:
            term.edges.remove((role, other))
            first = replace(term)
            uses[first] = 1
            if role in _SEQUELS:
                parts = ("op1", first), ("op2", other)
                term.become(kinds.word(_SEQUELS[role], kinds.CONJUNCTION, *parts))
            else:
                mode = {"mode": first.features.pop("mode")} if "mode" in first.features else {}
                edges = [*other.edges, (role[:-3], first)]
                term.become(replace(other, edges=edges, features=other.features | mode))
            _sequel(first, uses)
            return


_HEADS: dict[str, Callable[[Term, Counter[Term]], None]] = {
    "have-degree-91": _degree,
    "have-degree-92": _intensity,
    "have-quant-91": _quantity,
    "have-polarity-91": _polarity,
    "have-mode-91": _feature("mode"),
    "be-polite-91": _feature("polite"),
    "request-confirmation-91": _feature("tag", "right"),
    "include-91": _inclusion,
    "correlate-91": _correlation,
    "have-degree-of-resemblance-91": _resemblance,
    "truth-value": _truth_value,
}
