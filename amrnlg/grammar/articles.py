"""A noun's number and article, which a graph seldom states."""

from amrnlg.grammar import kinds
from amrnlg.grammar.choices import Choices
from amrnlg.grammar.rules import GENERIC, KNOWN, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.modifiers import PLURAL_DETERMINERS
from amrnlg.lexicon.usage import as_noun, usage
from amrnlg.lexicon.wordlists import word_list

_SINGULAR = ("each", "every", "much", "another", "only", "little", "less", "enough", "half", "bit")
_SPECIFIC = ("same", "only", "main", "whole", "next", "last", "first", "other", "right", "wrong")


def is_one(term: Term) -> bool:
    return term.word in ("1", "one", "-1")


def is_measure(count: Term) -> bool:
    return (kinds.operands(count) or [count])[-1].kind in (kinds.QUANTITY, kinds.NOUN)


def is_plural(term: Term) -> bool:
    """As the graph shows it."""
    if "plural" in term.features:
        return term.features["plural"] == "+"
    for role, child in term.edges:
        is_count = child.kind in (kinds.NUMBER, kinds.BOUND, kinds.CONJUNCTION, kinds.RELATION)
        if role == "quant" and is_count and not is_measure(child):
            return not is_one((kinds.operands(child) or [child])[-1])
        if role in ("quant", "mod") and not nouns.is_mass(term.word):
            is_many = role == "quant" and child.word not in _SINGULAR and child.kind != kinds.NAME
            if is_many or child.word in PLURAL_DETERMINERS:
                return True
    return term.kind == kinds.NOUN and nouns.is_plural(term.word)


def settle_number(term: Term, hint: int, choices: Choices) -> None:
    """Where the graph leaves it open, and the word's habits suggest the plural."""
    word, uses = term.word, usage(term.word.rsplit(" ", 1)[-1])
    determiners = [c.word for c in term.children("mod") if c.kind == kinds.DETERMINER]
    is_open = not (term.child("quant", "name", "ord", "domain") or "article" in term.features)
    if "plural" in term.features or not is_open or is_plural(term) or nouns.is_mass(word):
        return
    if set(determiners) - {"some"} or word in word_list("nouns.indefinite_pronouns"):
        return
    is_usual = word == "person" and not is_restricted(term)
    is_usual |= word in word_list("nouns.paired") and bool(term.child("part-of", "poss"))
    is_habit = 4 * uses["plural"] > as_noun(word) and word not in word_list("nouns.unique")
    is_usual |= bool(determiners) and is_habit
    if hint == GENERIC and "definite" not in term.features and not is_restricted(term):
        is_usual |= is_habit
    if choices.choose("plural", is_usual):
        term.features["plural"] = "+"


def is_restricted(term: Term) -> bool:
    """Whether its modifiers pick out one thing."""
    for role, child in term.edges:
        degree = child.child("degree")
        is_ranked = degree and degree.word in ("most", "least") and role in ("mod", "quant")
        if role in ("ord", "poss", "part-of", "quant-of") or is_ranked:
            return True
        if role == "mod" and child.word in _SPECIFIC and child.word != "other":
            return True
        is_described = role in ("prep-of", "arg1") and child.kind != kinds.EVENT
        has_subject = role_of(role).inverse_of not in ("", "arg0") and child.child("arg0")
        if (is_described and "title" in term.features) or has_subject:
            return True
    return term.word in word_list("nouns.unique")


def article(term: Term, hint: int, many: bool, choices: Choices) -> str:
    """For a noun with no other determiner."""
    word = term.word
    indefinite = "" if many or nouns.is_mass(word) else "a"
    if "article" in term.features or "definite" in term.features:
        stated = "the" if term.features.get("definite") == "+" else indefinite
        return term.features.get("article", stated)
    is_modified = any(role != "domain" for role, _ in term.edges)
    if word in word_list("nouns.indefinite_pronouns") and not (word == "one" and is_modified):
        return ""
    if word in word_list("nouns.bare") and not is_modified:
        return ""
    if is_restricted(term) or term.child("name"):
        return "the"
    is_followed = not kinds.is_light(term) and not term.child("domain")
    is_abstract = not indefinite and not is_followed and (many or _goes_bare(word))
    is_new = hint != KNOWN or (is_abstract and (not many or word == "person"))
    if hint == GENERIC and indefinite:
        is_new = False
    return indefinite if choices.choose("article", is_new) else "the"


def _goes_bare(word: str) -> bool:
    uses = usage(word.rsplit(" ", 1)[-1])
    return 3 * uses["bare"] >= 2 * uses["the"]


def object_hint(verb: Term, subject: Term | None) -> int:
    """By the verb's habit: one has "a" car, but opens "the" door."""
    is_personal = subject and (subject.kind == kinds.PRONOUN or subject.word == "person")
    if verb.word in word_list("grammar.generic") and is_personal:
        return GENERIC
    uses = usage(verb.word)
    is_new = uses["OBJ a"] + uses["OBJ bare"] > uses["OBJ the"] * 1.5 + 1
    return NEW if is_new or verb.word in ("be", "have", "contain", "include") else KNOWN
