"""Any record in plain sentences: "For The Mill, the area is riverside and it is not cheap."."""

from itertools import groupby

from amrnlg.grammar.phrases import Verbatim, Words, capitalised, joined, listed
from amrnlg.lexicon.inflection import inflect, lemmas, word_classes
from amrnlg.lexicon.nouns import is_plural
from amrnlg.lexicon.wordlists import PREPOSITIONS
from amrnlg.records.formats import PLAIN_DATE, magnitude, rewritten
from amrnlg.records.labels import split_unit
from amrnlg.records.record import DONTCARE, FALSE, REQUESTED, UNKNOWN, Field, Group, Record
from amrnlg.records.types import DATE, TIME
from amrnlg.text.amounts import CURRENCY_SIGNS
from amrnlg.text.numbers import write_ordinal

# For the usual dialogue acts: the words before their fields, and those of an act with none.
_ACTS = {
    **dict.fromkeys(["", "inform", "request", "inform count", "inform no info"], ("", "")),
    "inform no match": ("there is no match where", "there is no match"),
    "inform only match": ("there is only one match :", "there is only one match"),
    "inform all": ("for all of them ,", ""),
    "sorry": ("sorry , there is no match where", "sorry"),
    **dict.fromkeys(["recommend", "suggest", "offer"], ("here is a suggestion :", "")),
    "confirm": ("please confirm that", "please confirm"),
    "select": ("please choose :", "please choose"),
    "compare": ("here is a comparison :", ""),
    "deny": ("it is not so that", "no"),
    **dict.fromkeys(["reqmore", "req more"], ("", "can I help with anything else ?")),
    **dict.fromkeys(["goodbye", "bye"], ("goodbye :", "goodbye")),
}
_CLAUSES_A_SENTENCE = 4


def word_record(record: Record) -> str:
    return joined([word for act in record.acts for word in _act(act)])


def _act(act: Group) -> Words:
    opening, alone = _ACTS.get(act.label, (f"{act.label} :", act.label))
    conjunction = "or" if act.label in ("select", "suggest") else "and"
    if not act.fields and not act.groups:
        words = (alone or act.label or "there is nothing to say").split()
        return capitalised(words if words[-1] == "?" else [*words, "."])
    return _group(act, opening.split(), [], conjunction)


def _group(group: Group, opening: Words, topic: Words, conjunction: str) -> Words:
    """Only its first sentence has the `opening`."""
    stated = [field for field in group.fields if field.state != REQUESTED]
    name = next((f for f in stated if f.label == "name" and len(f.values) == 1), None)
    if name and len(stated) > 1 and not topic:
        topic, stated = [Verbatim(name.values[0])], [f for f in stated if f is not name]
    opening = [*opening, *(["for", *topic, ","] if topic else [])]
    sentences = _statements(stated, conjunction, group.is_negative)
    if not sentences and opening[-1:] == [":"]:
        opening, sentences = opening[:-1], [["."]]
    sentences += [[*_question(field), "?"] for field in group.fields if field.state == REQUESTED]
    words: Words = []
    for sentence in sentences:
        words, opening = words + capitalised(opening + sentence), []
    for number, inner in enumerate(group.groups):
        about = _inner_topic(group.groups, number, topic)
        words, opening = words + _group(inner, opening, about, conjunction), []
    return words


def _statements(fields: list[Field], conjunction: str, in_one: bool) -> list[Words]:
    clauses = [
        listed([_clause(field, conjunction) for field in same], "or")
        for _, same in groupby(fields, lambda field: field.label)
    ]
    size = max(len(clauses), 1) if in_one else _CLAUSES_A_SENTENCE
    return [[*listed(clauses[at : at + size], "and"), "."] for at in range(0, len(clauses), size)]


def _inner_topic(groups: tuple[Group, ...], number: int, outer: Words) -> Words:
    """ "The second guest of Bix"; nothing for a group that its name tells apart."""
    label = groups[number].label
    rivals = [n for n, other in enumerate(groups) if other.label == label]
    place = rivals.index(number) + 1
    rank = [write_ordinal(place, in_words=place <= 10)] if len(rivals) > 1 else []
    if (rank or not label) and any(field.label == "name" for field in groups[number].fields):
        return []
    noun = (lemmas(label, "NOUN") or [label or "one"])[0] if rank else label or "group"
    return ["the", *rank, noun, *(["of", *outer] if outer else [])]


def _label(field: Field) -> Words:
    """A field named "a" must not become "an"."""
    return [Verbatim(word) if word == "a" else word for word in field.label.split()]


def _clause(field: Field, conjunction: str) -> Words:
    label = _label(field)
    if field.is_boolean:
        return _statement(label, field.state == FALSE)
    if field.state in (DONTCARE, UNKNOWN):
        verb = "does not matter" if field.state == DONTCARE else "is not known"
        if _is_predicate(label):
            return ["it", *verb.split(), "whether", *_statement(label, False)]
        subject = ["what", "it", "is", *label] if _is_relation(label) else ["the", *label]
        return [*subject, *verb.split()]
    return _with_values(field, label, conjunction)


def _with_values(field: Field, label: Words, conjunction: str) -> Words:
    bare, unit = split_unit(field.name)
    has_unit = unit and field.label.startswith(bare) and magnitude(field.values[0]) is not None
    label, unit = (bare.split(), unit) if has_unit else (label, "")
    values = listed([[Verbatim(_value(value, unit))] for value in field.values], conjunction)
    if field.kind == TIME and len(label) > 2 and _is_relation(label[:-1]):
        label.pop()  # the time of a column "Starts at"
    if _is_relation(label):
        is_verb = len(label) > 1 and label[0] in lemmas(label[0], "VERB")  # "arrive by"
        link = [] if _is_verb_phrase(label) else ["is", "to"] if is_verb else ["is"]
        return ["it", *link, *label, *values]
    if field.kind in (DATE, TIME) and (_is_participle(label[-1]) or label[-1] == "due"):
        label.append(field.kind)
    if is_plural(label[-1]) and len(field.values) == 1 and field.values[0].isdecimal():
        return ["the", "number", "of", *label, "is", *values]
    return ["the", *label, "are" if is_plural(label[-1]) else "is", *values]


def _value(value: str, unit: str) -> str:
    """A column "Speed (km/h)" gives its unit to a bare number."""
    if not unit or not value.lstrip("-").replace(".", "").isdecimal():
        return rewritten(value, PLAIN_DATE)
    if unit in CURRENCY_SIGNS.values():
        return unit + value
    return f"{value}{' ' * (unit != '%')}{unit}"


def _question(field: Field) -> Words:
    label = _label(field)
    if _is_predicate(label):
        return ["do", "you", "require", "that", *_statement(label, False)]
    return ["what", "is", "it", *label] if _is_relation(label) else ["what", "is", "the", *label]


def _statement(label: Words, is_false: bool) -> Words:
    """A boolean's label may be a verb phrase, an adjective or a noun."""
    first, *rest = label
    negation = ["not"] * is_false
    if first in ("is", "are") and rest:
        return ["it", "is", *negation, *rest]
    if first in ("has", "have") and rest:
        return ["it", "has", *["no"] * is_false, *rest]
    if _is_verb_phrase(label):
        return ["it", *(["does", "not", lemmas(first, "VERB")[0]] if is_false else [first]), *rest]
    if rest and _is_participle(label[-1]) and is_plural(label[-2]):
        return [*label[:-1], "are", *negation, label[-1]]
    is_adjective = "ADJ" in word_classes(label[-1]) or label[-1].endswith(("less", "able"))
    if is_adjective or _is_participle(label[-1]) or first in PREPOSITIONS:
        return ["it", "is", *negation, *label]
    return ["it", "has", *["no"] * is_false, *label]


def _is_predicate(label: Words) -> bool:
    is_led = label[0] in ("is", "are", "has", "have") or _is_verb_phrase(label)
    return len(label) > 1 and (is_led or _is_participle(label[-1]) or label[-1] == "friendly")


def _is_verb_phrase(label: Words) -> bool:
    """ "Accepts credit cards", but not "kids allowed"."""
    first = label[0]
    is_third = first.endswith("s") and first not in lemmas(first, "VERB") and lemmas(first, "VERB")
    return len(label) > 1 and bool(is_third) and not _is_participle(label[-1])


def _is_participle(word: str) -> bool:
    verbs = [verb for verb in lemmas(word, "VERB") if verb != word]
    return any(word.endswith("ed") or inflect(verb, "en", True) == word for verb in verbs)


def _is_relation(label: Words) -> bool:
    return label[-1] in PREPOSITIONS
