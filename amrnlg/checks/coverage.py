"""Concepts with no word, and words with no concept."""

from collections.abc import Iterator

from amrnlg.checks.fault import ADDED, MISSING, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import FRAME, LIST, PRONOUN, UNKNOWN, VALUES, WORD, Term
from amrnlg.lexicon.frames import frame
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.synonyms import stems
from amrnlg.lexicon.wordlists import word_list, word_table
from amrnlg.text.amounts import units_named


def missing_terms(sentence: Sentence) -> Iterator[Fault]:
    for term in sentence.terms:
        if not sentence.mentions[term] and not _may_go_unsaid(sentence, term):
            is_counted = bool((count := term.get("quant")) and sentence.mentions[count])
            is_aside = term.kind == PRONOUN and (
                term.is_shared or term.role != "arg0" or sentence.is_question
            )
            rule = "counted" if is_counted else "pronoun" if is_aside else "missing"
            yield fault_at(term, MISSING, rule, "{} is missing")
    if any(t.features.get("polite") == "+" and "mode" in t.features for t in sentence.terms):
        if {"please", "kindly", "could", "would"}.isdisjoint(sentence.words):
            yield Fault("'please' is missing", MISSING, "please")


def _may_go_unsaid(sentence: Sentence, term: Term) -> bool:
    parent = term.parent
    if term.kind in VALUES:
        is_rate = (
            parent and parent.parent and parent.parent.concept in ("rate-entity-91", "several")
        )
        return term.role == "li" or (term.word == "1" and bool(is_rate))
    if term.kind == FRAME:
        return term.word != "percent"
    if term.kind == LIST:
        return term.word not in ("or", "but", "contrast") or len(term.children) < 2
    if term.get("name") or (term.word in word_list("check.implicit") and _is_slight(term)):
        return True
    if term.word == "now":
        return bool(parent and parent.word in ("before", "after"))
    if term.word == "after":  # "in three days"
        return bool((start := term.get("op1")) and start.word == "now" and "in" in sentence.words)
    if term.word == "you" and any(t.features.get("mode") == "imperative" for t in sentence.terms):
        return all(use.role != "poss" for use in term.uses)
    # "Three of the pumps" says `pump` for both, and "readable" says `possible`.
    return term.word == "possible" and any(w.endswith(("able", "ible")) for w in sentence.words)


def _is_slight(term: Term) -> bool:
    """A concept such as `person` or `go` needs its word where it has a weight of its own."""
    return (
        not term.get("quant")
        or term.kind != WORD
        or any(c.role.endswith("-of") for c in term.children)
    )


def added_words(sentence: Sentence) -> Iterator[Fault]:
    brought = None
    numbers = None
    for position, word in enumerate(sentence.words):
        if sentence.owners[position] or word in word_list("closed.negators"):
            continue
        written = sentence.written(position)
        if not any(map(str.isalnum, word)) and (word in "\"'" or not units_named(written)):
            continue
        if not stems(word).isdisjoint(word_list("check.light")) and not _asks(sentence, position):
            continue
        if numbers is None:
            numbers = {p for number in sentence.numbers for p in range(*number.span)}
        is_name = written[0].isupper() and sentence.tags[position - 1 : position] not in (
            "",
            ".",
            '"',
        )
        if not (is_name or position in numbers or _is_known(sentence, position)):
            continue
        brought = _brought(sentence) if brought is None else brought
        if stems(word).isdisjoint(brought) and not _is_idle_owner(sentence, position):
            yield Fault(f"'{written}' is not in the graph", ADDED, written, habit=word)


def _asks(sentence: Sentence, position: int) -> bool:
    """Whether it is a question word that opens a question."""
    is_first = sentence.at(position - 1) in ("", ".", "?", "!") and sentence.is_question
    return is_first and sentence.words[position] in word_list("closed.wh_words")


def _is_idle_owner(sentence: Sentence, position: int) -> bool:
    """ "Won its first trophy", where the graph gives the trophy no owner."""
    is_third = sentence.words[position] in ("his", "her", "its", "their")
    owned = sentence.noun_run(position + 1) if is_third else []
    return bool(owned) and not any(term.get("poss") for term in owned)


def _is_known(sentence: Sentence, position: int) -> bool:
    """A word that no dictionary has is no evidence of a fault, unless it is a name or a unit."""
    word = sentence.words[position]
    if not word.isalpha() or units_named(word) or sentence.tags[position] != "?":
        return True
    return any(map(word_classes, stems(word))) or sentence.written(position)[0].isupper()


def _brought(sentence: Sentence) -> set[str]:
    """The words that this graph's roles and frames may be said with."""
    brought, markers = word_table("check.brought"), word_table("check.markers")
    words: set[str] = set()
    for term in sentence.terms:
        for key in (term.concept, *term.features, *term.features.values()):
            words.update(brought.get(key, ()))
        if term.kind == FRAME:
            words.update(term.word.split())
        if term.is_shared:
            words.update(sentence.pronouns_for(term))
        if (
            term.kind == UNKNOWN
            or term.features.get("mode") == "interrogative"
            or term.word == "truth value"
        ):
            words.add("if")
        if term.is_negated and term.kind in (LIST, FRAME):
            words.add("true")
        roles = found.roles if term.links and (found := frame(term.concept)) else {}
        for link in term.links:
            words.update(brought.get(link.role, ()), link.role.replace("_", "-").split("-"))
            if link.role not in ("location", "time"):  # "behind" and "after" need their nodes
                words.update(markers.get(link.role, ()))
            if link.role in roles:
                words.update(*map(str.split, roles[link.role].prepositions))
                words.update(roles[link.role].preposition.split())
    return words
