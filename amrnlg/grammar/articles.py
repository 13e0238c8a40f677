"""A noun's number and article, which a graph seldom states."""

from amrnlg.grammar import kinds
from amrnlg.grammar.choices import Choices
from amrnlg.grammar.rules import GENERIC, KNOWN, MANY, NEW
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term
from amrnlg.lexicon import nouns
from amrnlg.lexicon.modifiers import PLURAL_DETERMINERS
from amrnlg.lexicon.usage import as_noun, usage
from amrnlg.lexicon.wordlists import word_list

_SINGULAR = word_list("grammar.singular_counts")
_SPECIFIC = word_list("grammar.specifying")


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
        is_tally = child.kind == kinds.UNKNOWN or child.word in ("few", "many", "several")
        if role == "quant" and is_tally and not nouns.is_mass(term.word):  # "many moons"
            return True
        if role in ("quant", "mod") and _is_countable(term.word):
            is_many = role == "quant" and child.word not in _SINGULAR and child.kind != kinds.NAME
            if is_many or child.word in PLURAL_DETERMINERS:
                return True
    return term.kind == kinds.NOUN and nouns.is_plural(term.word)


def _is_countable(word: str) -> bool:
    return not nouns.is_mass(word) and word not in word_list("nouns.unique")


def settle_number(term: Term, hint: int, choices: Choices) -> None:
    """Where the graph leaves it open, and the word's habits suggest the plural."""
    word, modifiers = term.word, term.children("mod")
    if term.child("quant", "name", "ord", "domain") or term.features.keys() & {"plural", "article"}:
        return
    is_determined = any(c.kind == kinds.DETERMINER and c.word != "some" for c in modifiers)
    if is_determined or not _is_countable(word) or word in nouns.INDEFINITE_PRONOUNS:
        return
    if not is_plural(term) and choices.choose("plural", _is_usually_plural(term, hint)):
        term.features["plural"] = "+"


def _is_usually_plural(term: Term, hint: int) -> bool:
    word = term.word.rsplit(" ", 1)[-1]
    if word in word_list("nouns.paired") and term.child("part-of", "poss"):
        return True
    if is_restricted(term) or "definite" in term.features:
        return False
    if hint == MANY or word == "person" or term.child("example"):
        return True
    is_vague = hint == GENERIC or any(c.word in ("some", "other") for c in term.children("mod"))
    return is_vague and 5 * usage(word)["plural"] > as_noun(word) + 3


def is_restricted(term: Term) -> bool:
    """Whether its modifiers pick out one thing."""
    for role, child in term.edges:
        degree = child.child("degree")
        is_ranked = degree and degree.word in ("most", "least") and role in ("mod", "quant")
        if role in ("ord", "poss", "part-of", "quant-of") or is_ranked:
            return True
        if role == "mod" and child.word in _SPECIFIC:
            return True
        is_described = role in ("prep-of", "arg1") and child.kind != kinds.EVENT
        has_subject = role_of(role).inverse_of not in ("", "arg0") and child.child("arg0")
        if (is_described and "title" in term.features) or has_subject:
            return True
    return term.word in word_list("nouns.unique")


def article(term: Term, hint: int, many: bool, choices: Choices) -> str:
    """For a noun with no other determiner."""
    word, uses = term.word, usage(term.word.rsplit(" ", 1)[-1])
    is_modified = any(role != "domain" for role, _ in term.edges)
    is_instance = term.child("mod") and 3 * uses["a"] > uses["bare"]  # "a long time"
    indefinite = "" if many or (nouns.is_mass(word) and not is_instance) else "a"
    if "article" in term.features or "definite" in term.features:
        stated = "the" if term.features.get("definite") == "+" else indefinite
        return term.features.get("article", stated)
    if word in nouns.INDEFINITE_PRONOUNS and not (word == "one" and is_modified):
        return ""
    if word in word_list("nouns.bare") and not is_modified:
        return ""
    if is_restricted(term) or term.child("name"):
        return "the"
    return indefinite if choices.choose("article", _is_indefinite(term, hint, many)) else "the"


def _is_indefinite(term: Term, hint: int, many: bool) -> bool:
    uses = usage(term.word.rsplit(" ", 1)[-1])
    if not (many or nouns.is_mass(term.word)):
        return hint == NEW or (term.word == "time" and bool(term.child("mod")))
    is_general = term.word == "person" if many else 3 * uses["bare"] >= 2 * uses["the"]
    return hint != KNOWN or bool(term.child("example")) or (is_general and kinds.is_light(term))


def object_hint(verb: Term, subject: Term | None, theme: Term) -> int:
    """By the verb's habit: one has "a" car, but opens "the" door."""
    is_personal = subject and (subject.kind == kinds.PRONOUN or subject.word == "person")
    if verb.word in word_list("grammar.generic") and is_personal:
        return GENERIC
    if verb.word in word_list("grammar.introducing"):
        return NEW
    uses, is_order = usage(verb.word), kinds.is_order(verb)
    is_new = uses["OBJ a"] + uses["OBJ bare"] / 2 > uses["OBJ the"] * (3 if is_order else 1.7) + 2
    is_new &= not nouns.is_person(theme.word) and uses["THAT"] < uses["OBJ a"]
    return NEW if is_new else KNOWN
