"""Rewriting the dialect and AMR's frames as plain roles. Each function changes one term in place.

`uses` counts a term's parents: one with several is never merged into another.
"""

from collections import Counter
from dataclasses import replace

from amrnlg.checks.terms import kinds
from amrnlg.checks.terms.kinds import is_clause
from amrnlg.checks.terms.modifiers import SUBORDINATORS
from amrnlg.checks.terms.verbs import INQUIRING, WEATHER
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon.inflection import word_classes

# Each says that its :ARG1 has its :ARG2 under this role.
_REIFIED = {
    **dict.fromkeys(["be-located-at-91", "have-place-91", "have-location-91"], "location"),
    **{"be-temporally-at-91": "time", "be-from-91": "source", "be-destined-for-91": "destination"},
    **{f"have-{role}-91": role for role in ("condition", "concession", "purpose", "manner")},
    **{f"have-{role}-91": role for role in ("instrument", "frequency", "extent", "cause", "mod")},
    **{"have-ord-91": "ord", "have-subevent-91": "subevent", "have-name-91": "name"},
    **{"have-part-91": "part", "have-li-91": "li", "instead-of-91": "prep-instead-of"},
    "age-01": "age",
}
_AFTER_BE = {"mod": "arg1", "name": "arg1", "destination": "prep-for"}
_ROLE_FRAMES = ("have-org-role-91", "have-rel-role-91", "have-role-91", "have-rel-role-92")
_DEGREE_ROLES = {"arg3": "degree", "arg4": "compared-to", "arg5": "superset", "arg6": "purpose"}
_FROM_INVERSE = {"resemble-01": ("arg2", "prep-like"), "cause-01": ("arg0", "cause")}
_FROM_INVERSE |= {"include-91": ("arg2", "subset-of")}
_FROM_INVERSE |= {concept: ("arg2", role) for concept, role in _REIFIED.items()}
_MODALS = {"may": "permit-01", "must": "obligate-01", "should": "recommend-01"}
_MODALS |= dict.fromkeys(["can", "could", "might"], "possible-01")
_VERBS = {"have-91": "have", "belong-91": "belong", "exist-91": "exist", "identity-91": "be"}
_VERBS |= {"have-part-91": "have", "include-91": "include"}


def rewrite_dialect(term: Term, uses: Counter[Term]) -> None:
    """Also `(full-09 :ARG1 x)` as `(full :domain x)`."""
    for subject in term.children("domain"):
        if subject.concept == "entity" and not subject.edges and not subject.features:
            term.edges.remove(("domain", subject))  # it only says that this is a noun phrase
        elif (
            term.kind == kinds.UNKNOWN and subject.kind == kinds.NOUN and term.concept == "unknown"
        ):
            if uses[subject] == 1 and len(term.edges) == 1 and not term.features:
                subject.edges.append(("mod", Term("amr-unknown", word="what", kind=kinds.UNKNOWN)))
                term.become(subject)
                return
    if term.kind == kinds.RELATION and not term.child("op1") and (name := term.pop("name")):
        term.edges.append(("op1", Term("entity", [("name", name)], word="entity", kind=kinds.NOUN)))
    for index, (role, child) in enumerate(term.edges):
        # The dialect hangs a preposition below its object.
        is_side = child.kind == kinds.RELATION and child.word in ("left", "right")
        is_object = is_side or child.kind in (kinds.NOUN, kinds.PRONOUN, kinds.NUMBER)
        below = child.child("op1") if is_object else None
        if below and below.kind in (kinds.RELATION, kinds.ADVERB) and not below.child("op1"):
            if uses[below] == 1:
                child.pop("op1")
                child.kind = kinds.NOUN if is_side else child.kind
                below.kind, below.edges = kinds.RELATION, [*below.edges, ("op1", child)]
                term.edges[index] = role, below
                uses[below] += 1  # so that it is not turned round again
        elif term.kind == kinds.NOUN and role in ("arg1", "arg1-of") and child.kind == kinds.EVENT:
            # It repeats the head of a relative clause as its subject.
            agent = child.child("arg0")
            is_repeat = (
                agent and agent.concept in ("obj", "entity", term.concept) and not agent.edges
            )
            if is_repeat and uses[child] == 1 and (role == "arg1" or child.child("arg1")):
                child.pop("arg0")
                term.edges[index] = "arg0-of", child
    if term.kind == kinds.EVENT or term.child("domain"):
        _lift_modal(term, uses)
    if term.concept == "event" and term.kind == kinds.EVENT:
        term.word = "go"
    if term.kind == kinds.ADJECTIVE and not term.child("domain"):
        for index, (role, child) in sorted(enumerate(term.edges), key=lambda edge: edge[1][0]):
            if role in ("arg0", "arg1"):
                term.edges[index] = "domain", child
                break


def _lift_modal(clause: Term, uses: Counter[Term]) -> None:
    """`(open :mod can)` and `(open :ARG1-of possible-01)` as `(possible-01 :ARG1 open)`."""
    for role, modal in clause.edges:
        is_inverse = role_of(role).inverse_of in kinds.MODALS.get(modal.concept, ())
        if not modal.edges and (is_inverse or (role == "mod" and modal.concept in _MODALS)):
            break
    else:
        return
    clause.edges.remove((role, modal))
    inner, concept = replace(clause), _MODALS.get(modal.concept, modal.concept)
    lifted = ["mode", *["polarity"] * (modal.concept in ("can", "could"))]
    features = {name: inner.features.pop(name) for name in lifted if name in inner.features}
    edges, word = [(kinds.MODALS[concept][0], inner)], concept.removesuffix("-01")
    clause.become(
        Term(concept, edges, word=word, kind=kinds.EVENT, features=features | modal.features)
    )
    uses[inner] = 1


def rewrite_frame(term: Term, uses: Counter[Term]) -> None:
    """For a frame that heads a clause. One under an inverse role is left to its parent."""
    for index, (role, child) in reversed(list(enumerate(term.edges))):
        if role_of(role).inverse_of and uses[child] == 1 and not child.features:
            _fold_into_parent(term, index, uses)
        elif role in ("manner", "mod"):  # it is no clause, so needs no subject
            for frame in child.children("arg2-of"):
                if frame.concept == "have-degree-91":
                    frame.edges = [e for e in frame.edges if e[0] != "arg1" or uses[e[1]] == 1]
    if term.word in INQUIRING and (question := term.child("arg1")) and uses[question] == 1:
        _report_question(question, uses)
    concept, first, second = term.concept, term.child("arg1"), term.child("arg2")

    def is_free(part: Term | None) -> bool:
        return bool(part and uses[part] == 1 and not part.features.keys() & term.features.keys())

    if concept == "contrast-01" and (first or second):
        term.kind, term.word = kinds.CONJUNCTION, "but"
        term.rename({"arg1": "op1", "arg2": "op2"})
    elif concept == "have-polarity-91" and first and second and second.concept == "-":
        if is_free(first) and not kinds.is_negated(first) and not kinds.is_negated(term):
            term.pop("arg2")
            term.features["polarity"] = "-"
            _merge(term, "arg1", {}, uses)
    elif concept == "cause-01" and first and is_clause(first) and not kinds.is_negated(term):
        if is_free(first):
            if not term.child("arg0"):
                term.edges.append(("mod", Term("therefore", word="therefore", kind=kinds.ADVERB)))
            _merge(term, "arg1", {"arg0": "cause"}, uses)
    elif concept in _REIFIED and first and concept != "have-part-91":
        role = _REIFIED[concept]
        if is_clause(first) and is_free(first) and not kinds.is_negated(term):
            if concept == "have-concession-91" and not second:
                term.edges.append(("mod", Term("however", word="however", kind=kinds.ADVERB)))
            _merge(term, "arg1", {"arg2": role}, uses)
        else:
            term.word = "be"
            term.rename({"arg1": "arg0", "arg2": _AFTER_BE.get(role, role)})
    elif concept in _ROLE_FRAMES and is_free(second) and term.child("arg0"):
        term.features.setdefault("definite", "?")
        _merge(term, "arg2", {"arg0": "domain", "arg1": "poss", "arg3": "topic"}, uses)
    elif concept == "have-degree-91" and first and second and is_free(second):
        second.edges = [edge for edge in second.edges if edge[1] is not first]
        if first.kind == kinds.EVENT and is_free(first) and first.child("arg0", "arg1"):
            _fold_degree(term, first, "manner")
            _merge(term, "arg1", {}, uses)
        else:
            second.kind = kinds.ADJECTIVE
            _merge(term, "arg2", {"arg1": "domain", **_DEGREE_ROLES}, uses)
    elif concept == "have-quant-91" and first and is_free(first) and not is_clause(first):
        term.features.setdefault("polarity", "+")
        _merge(term, "arg1", {"arg2": "quant", **_DEGREE_ROLES, "arg3": "quant"}, uses)
    elif concept == "include-91" and first and second:
        _rewrite_inclusion(term, first, second, uses)
    elif concept in _VERBS:
        term.word = _VERBS[concept]
        if term.word in ("have", "be"):
            term.rename({"arg1": "arg0", "arg2": "arg1"})
        elif term.word == "exist" and second:
            term.rename({"arg1": "location", "arg2": "arg1"})


def _report_question(clause: Term, uses: Counter[Term]) -> None:
    """ "Wonders whether it is ripe", "knows where he lives"."""
    content = clause.child("polarity-of")
    if clause.concept == "truth-value" and content and len(clause.edges) == uses[content] == 1:
        clause.become(content)
        clause.features["mode"] = "whether"
    for role, child in clause.edges if clause.kind == kinds.EVENT else ():
        is_object = role == "arg1" and clause.child("arg0")
        if child.kind == kinds.UNKNOWN and not child.edges and uses[child] == 1:
            if role in kinds.QUESTION_WORDS or is_object:
                clause.edges.remove((role, child))
                clause.features |= {
                    "mode": "whether",
                    "link": kinds.QUESTION_WORDS.get(role, "what"),
                }
                return


def rewrite_modifiers(term: Term, uses: Counter[Term]) -> None:
    """`:ARG1-of (red-02)` is `:mod red`, and a verb with no arguments is a noun."""
    for index, (role, child) in enumerate(term.edges):
        is_state = child.kind == kinds.ADJECTIVE and not child.child("domain")
        if is_state and role in ("arg1-of", "arg0-of", "domain-of"):
            term.edges[index] = "manner" if term.kind == kinds.EVENT else "mod", child
        elif child.kind == kinds.EVENT and not role_of(role).inverse_of and not child.features:
            # A verb with nothing of its own names a thing: "after surgery-01".
            has_arguments = any(not role_of(r).is_modifier and r != "poss" for r, _ in child.edges)
            is_named = "NOUN" in word_classes(child.word) and not has_arguments and uses[child] == 1
            is_object = role_of(role).is_core and term.concept not in kinds.MODALS
            is_place = term.kind in (kinds.RELATION, kinds.NOUN) or role in ("location", "cause")
            is_weather = child.word in WEATHER and term.word in SUBORDINATORS
            if (
                is_named
                and (is_object or is_place)
                and child.word not in ("go", "be", "do")
                and not is_weather
            ):
                child.kind = kinds.NOUN


def _merge(frame: Term, role: str, roles: dict[str, str], uses: Counter[Term]) -> None:
    """The frame becomes its argument under `role`, which takes over its other edges."""
    head = frame.pop(role)
    assert head
    frame.rename(roles)
    head.edges, head.features = head.edges + frame.edges, head.features | frame.features
    frame.become(head)
    rewrite_frame(frame, uses)


def _fold_degree(frame: Term, owner: Term, role: str) -> None:
    quality = frame.pop("arg2")
    assert quality
    moved = [edge for edge in frame.edges if edge[0] in _DEGREE_ROLES]
    frame.edges = [edge for edge in frame.edges if edge not in moved]
    quality.edges = [edge for edge in quality.edges if edge[1] is not owner]
    quality.kind = kinds.ADJECTIVE
    quality.edges += [(_DEGREE_ROLES[name], child) for name, child in moved]
    owner.edges.append((role, quality))


def _fold_into_parent(term: Term, index: int, uses: Counter[Term]) -> None:
    role, frame = term.edges[index]
    roles, second = [name for name, _ in frame.edges], frame.child("arg2")
    is_free = bool(second and uses[second] == 1 and not second.is_constant)
    if role == "arg1-of" and frame.concept in _FROM_INVERSE:
        argument, plain = _FROM_INVERSE[frame.concept]
        if roles == [argument]:
            term.edges[index] = plain, frame.edges[0][1]
        elif frame.concept == "include-91" and sorted(roles) == ["arg2", "arg3"] and second:
            term.edges[index : index + 1] = [(plain, second), ("quant", frame.children("arg3")[0])]
    elif role == "arg1-of" and frame.concept == "have-degree-91" and is_free:
        del term.edges[index]
        _fold_degree(frame, term, "manner" if term.kind == kinds.EVENT else "mod")
        term.edges += frame.edges
    elif role == "arg1-of" and frame.concept == "have-quant-91":
        frame.rename({"arg2": "quant", **_DEGREE_ROLES, "arg3": "quant"})
        term.edges[index : index + 1] = frame.edges
    elif role == "arg2-of" and frame.concept == "have-degree-91":
        frame.rename({"arg1": "domain", **_DEGREE_ROLES})
        term.edges[index : index + 1] = frame.edges
    elif role == "arg0-of" and frame.concept in _ROLE_FRAMES and term.word == "person":
        frame.rename({"arg1": "poss" if second else "prep-from", "arg3": "topic"})
        if second and is_free and second.kind == kinds.NOUN:
            frame.pop("arg2")
            term.concept, term.word = second.concept, second.word
            term.features = second.features | term.features
            term.edges[index : index + 1] = second.edges + frame.edges
        elif not second:
            term.edges[index : index + 1] = frame.edges


def _rewrite_inclusion(frame: Term, part: Term, whole: Term, uses: Counter[Term]) -> None:
    """ "75% of the students pass" is a share of `whole`, with what is true of it under `part`."""
    relative = next((e for e in part.edges if e[0] in ("arg0-of", "arg1-of")), None)
    is_free = relative and uses[part] == uses[relative[1]] == 1 and not frame.features
    if relative and is_free and part.word == whole.word and relative[1].kind != kinds.NOUN:
        part.edges.remove(relative)
        part.edges.append(("subset-of", whole))
        if share := frame.pop("arg3"):
            part.edges.append(("quant", share))
        is_state = relative[1].kind == kinds.ADJECTIVE
        relative[1].edges.insert(0, ("domain" if is_state else relative[0][:4], part))
        frame.edges = [("head", relative[1])] + [
            e for e in frame.edges if e[0] not in ("arg1", "arg2")
        ]
        _merge(frame, "head", {}, uses)
    else:
        frame.word = "include"
        frame.rename({"arg2": "arg0", "arg3": "prep-at"})
