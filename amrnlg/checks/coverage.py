"""Concepts with no word, and words with no concept."""

from collections.abc import Iterator

from amrnlg.checks.fault import ADDED, COUNT, MISSING, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, FRAME, LIST, NUMBER, PRONOUN, VALUES, Term
from amrnlg.lexicon.frames import roles_of
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.synonyms import stems
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list, word_table
from amrnlg.text.amounts import units_named
from amrnlg.text.numbers import read_number


def missing_terms(sentence: Sentence) -> Iterator[Fault]:
    for term in sentence.terms:
        if not sentence.mentions[term] and not _may_go_unsaid(sentence, term):
            is_counted = bool((count := term.get("quant")) and sentence.mentions[count])
            is_aside = term.is_shared or term.role != "arg0" or sentence.is_question
            rule = "pronoun" if term.kind == PRONOUN and is_aside else "missing"
            yield fault_at(term, MISSING, "counted" if is_counted else rule, "{} is missing")
        if term.kind == NUMBER:
            yield from _miscounted(sentence, term)
        if term.features.get("polite") == "+" and "mode" in term.features:
            if word_list("check.polite").isdisjoint(sentence.words):
                yield Fault("'please' is missing", MISSING, "please")


def _miscounted(sentence: Sentence, number: Term) -> Iterator[Fault]:
    """ "3 cats and 3 dogs" has a number for each node."""
    said, twins, noun = len(sentence.mentions[number]), len(sentence.twins[number]), number.parent
    if not noun or noun in sentence.unsure or number.role != "quant" or number.word == "1":
        return
    if 0 < said < twins and number in sentence.unsure:
        yield fault_at(number, MISSING, "missing", "{} is missing")
    elif said > twins and not noun.is_shared and noun.kind != LIST:
        yield fault_at(number, COUNT, "quant", "{} is repeated")


def _may_go_unsaid(sentence: Sentence, term: Term) -> bool:
    if term.kind in VALUES:  # "twice a week", "several hours"
        above = _above(term.parent) if term.word == "1" and term.parent else ""
        return term.role == "li" or above in ("rate entity", "several", "multiple")
    if term.kind in (FRAME, LIST):
        is_alone = term.kind == LIST and len(term.children) < 2
        return is_alone or term.word not in ("or", "but", "contrast", "percent")
    if term.role == "op1" and term.word in PREPOSITIONS and term.get("direction"):
        return True  # the dialect's `(by :direction left)`
    if term.get("name") or term.word in word_list("check.implicit"):
        return True
    return _is_implied(sentence, term)


def _above(term: Term) -> str:
    return term.parent.word if term.parent else ""


def _is_implied(sentence: Sentence, term: Term) -> bool:
    match term.word:
        case "person" | "thing" | "location" | "way":  # "a teacher", "what she said", "some"
            return any(c.role != "poss" and c.kind != NUMBER for c in term.children)
        case "say":  # a vocative: "Ida, wait"
            speaker, hearer = term.get("arg0"), term.get("arg2")
            is_addressed = hearer and hearer.kind != PRONOUN and term.get("arg1")
            return bool(is_addressed) and (not speaker or speaker.word == "i")
        case "color":
            return bool(term.get("arg2"))
        case "you":
            return "imperative" in sentence.modes and all(use.role != "poss" for use in term.uses)
        case "possible":
            return any(word.endswith(("able", "ible")) for word in sentence.words)
        case "now":  # "3 days ago"
            return _above(term) in ("before", "after")
        case "after":  # "in 3 days"
            return any(child.word == "now" for child in term.children) and "in" in sentence.words
    return False


def added_words(sentence: Sentence) -> Iterator[Fault]:
    strays = [p for p, owners in enumerate(sentence.owners) if not owners and _claims(sentence, p)]
    brought = _brought(sentence) if strays else set()
    for position in strays:
        word, written = sentence.words[position], sentence.written(position)
        if stems(word).isdisjoint(brought):
            yield Fault(f"'{written}' is not in the graph", ADDED, written, habit=word)


def _claims(sentence: Sentence, place: int) -> bool:
    """Whether a word says something. One that no dictionary has is no evidence, unless a name."""
    word, written = sentence.words[place], sentence.written(place)
    if not any(map(str.isalnum, word)):
        return word not in "\"'" and bool(units_named(written))
    if _is_light(sentence, place):
        return False
    if not word.isalpha() or written != word or sentence.tags[place] != "?" or units_named(word):
        return True
    return any(map(word_classes, stems(word))) or read_number(word) is not None


def _is_light(sentence: Sentence, place: int) -> bool:
    word = sentence.words[place]
    if word in word_list("check.rough") and sentence.after(place, "[N?]"):
        return all(amount.span.start != place + 1 for amount in sentence.amounts)
    if stems(word) & word_list("check.supporting"):
        phrase = sentence.terms_in(place + 1, len(sentence.after(place, "U?[ADQ]?[NR]+")))
        return any(term.kind == EVENT and not term.role.endswith("-of") for term in phrase)
    if word in word_list("check.openers"):
        return bool(sentence.before(place, '[.,"]'))
    if word in ("his", "her", "its", "their") and (owned := sentence.noun_run(place)):
        return not any(term.get("poss") for term in owned)  # "won its first trophy"
    return word in word_list("closed.negators") or bool(stems(word) & word_list("check.light"))


def _brought(sentence: Sentence) -> set[str]:
    """The words that this graph's roles and frames may be said with."""
    brought, markers = word_table("check.brought"), word_table("check.markers")
    words: set[str] = set()
    for term in sentence.terms:
        for key in (term.concept, *term.features, *term.features.values()):
            words.update(brought.get(key, ()))
        words.update(term.word.split() if term.kind == FRAME else ())
        words.update(sentence.pronouns_for(term) if term.is_shared else ())
        roles = roles_of(term.concept) if term.links else {}
        for link in term.links:
            words.update(brought.get(link.role, ()), link.role.replace("_", "-").split("-"))
            if link.role not in ("location", "time"):  # "behind" and "after" need their nodes
                words.update(markers.get(link.role, ()))
            if argument := roles.get(link.role):
                words.update(" ".join([*argument.prepositions, argument.preposition]).split())
    return words
