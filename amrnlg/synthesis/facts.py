"""Random fields of the kinds in data/fields.ini, and the phrases that say them."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from amrnlg.grammar.phrases import listed
from amrnlg.lexicon.inflection import inflect, lemmas
from amrnlg.records.record import FALSE, TRUE
from amrnlg.synthesis.lists import Entry, entries_of, word_lists

_OWN_WORDING = 0.7  # how often a field keeps to its favourite phrase, as a domain's fields do
_TWO_VALUES = 0.03
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "can": "can"}


@dataclass(frozen=True)
class Fact:
    """One field. A phrase is empty if its kind has none; `noun` is for "its ... is `value`"."""

    label: str
    value: str
    verb: str
    before: str
    after: str
    noun: str

    @property
    def values(self) -> list[str]:
        return self.value.split(" and ")

    @property
    def is_boolean(self) -> bool:
        return self.value in (TRUE, FALSE)

    def verb_phrase(self, is_plural: bool = False) -> str:
        verb, rest = (self.verb or f"has the {self.noun} {self.value}").split(" ", 1)
        if is_plural:
            verb = _PLURAL_VERBS.get(verb) or lemmas(verb, "VERB")[0]
        return f"{verb} {rest}"


def filled(text: str, rng: random.Random) -> str:
    """With a word of each <list> that it names."""
    return re.sub(r"<(\w+)>", lambda m: re.sub("[-_]", " ", rng.choice(word_lists()[m[1]])), text)


def weighted(entries: dict[str, Entry], rng: random.Random) -> Entry:
    return rng.choices([*entries.values()], [int(e["share"][0]) for e in entries.values()])[0]


def field_maker(rng: random.Random, can_describe: bool = False) -> Callable[[], Fact]:
    """Each call gives the same field, with a value of its own.

    If it `can_describe`, it is one that people search by: not a phone number.
    """
    kinds = entries_of("fields.ini")
    if can_describe:
        kinds = {name: k for name, k in kinds.items() if k.keys() & {"before", "after", "things"}}
    kind = weighted(kinds, rng)
    thing = rng.choice(kind.get("things", [""]))
    label = rng.choice(kind["labels"]).format(x=thing)

    def fact() -> Fact:
        value = filled(rng.choice(kind.get("values", [TRUE, FALSE])), rng)
        if "values" in kind and not can_describe and rng.random() < _TWO_VALUES:
            value = and_list([*dict.fromkeys([value, filled(rng.choice(kind["values"]), rng)])])

        def phrase(key: str, default: str = "") -> str:
            chooser = random.Random(label) if rng.random() < _OWN_WORDING else rng
            return chooser.choice(kind.get(key, [default])).format(
                label=label, value=value, x=thing
            )

        ending = " no" * (value == FALSE)
        noun = phrase("noun", "{label}") if "clause" in kind else ""
        return Fact(
            label, value, phrase(f"verb{ending}"), phrase("before"), phrase(f"after{ending}"), noun
        )

    return fact


def topical_words() -> set[str]:
    """Those that the phrases have only for their own topics, such as "parking"."""
    kinds = entries_of("fields.ini").values()
    texts = (text for kind in kinds for key in ("things", "topical") for text in kind.get(key, ()))
    return {word for text in texts for word in text.split()} - {"use", "open", "available"}


def and_list(phrases: Sequence[str], conjunction: str = "and") -> str:
    return " ".join(listed([[phrase] for phrase in phrases], conjunction)).replace(" ,", ",")


def noun_phrase(noun: str, facts: Sequence[Fact], is_plural: bool, rng: random.Random) -> str:
    """With no article: "red van in Leeds that has heating"."""
    before = [fact for fact in facts if fact.before and (not fact.after or rng.random() < 0.5)][:2]
    before = [] if noun == "one" else before
    after = [f for f in facts if f not in before and f.after and rng.random() < 0.8]
    after = [*{fact.after.split()[0]: fact for fact in after}.values()][:2]  # no "with ... with"
    after.sort(key=lambda fact: fact.after.startswith(("with", "where")))
    verbs = [fact.verb_phrase(is_plural) for fact in facts if fact not in (*before, *after)]
    words = [*(fact.before for fact in before), inflect(noun, "s" * is_plural)]
    words += [fact.after for fact in after]
    return " ".join(words + (["that", and_list(verbs)] if verbs else []))


def description(name: str, noun: str, facts: Sequence[Fact], rng: random.Random) -> str:
    """Sentences about the thing of this name and type, either of which may be empty."""
    clauses = [fact for fact in facts if fact.noun and (not fact.verb or rng.random() < 0.35)]
    rest = [fact for fact in facts if fact not in clauses]
    rest.sort(key=lambda fact: (not fact.before, not fact.after, fact.is_boolean, rng.random()))
    subject, sentences = name or "it", []
    if noun and name and facts and rng.random() < 0.3:
        subject = f"the {name} {noun}"
    elif noun:
        size = rng.randint(1, 3)
        sentences.append(f"{subject} is a {noun_phrase(noun, rest[:size], False, rng)}")
        subject, rest = "it", rest[size:]
    while rest:
        size = rng.randint(2, 3)
        sentences.append(f"{subject} {and_list([fact.verb_phrase() for fact in rest[:size]])}")
        subject, rest = "it", rest[size:]
    said = []
    for fact in clauses:
        owned = f"{rng.choice(['its', 'the'])} {fact.noun}"
        if subject != "it":
            owned = rng.choice(
                [f"the {fact.noun} {word} {subject}" for word in ("for", "of")]
                + [f"{subject}'s {fact.noun}"]
            )
        said.append(f"{owned} is {fact.value}")
        subject = "it"
    if len(said) == 1 and sentences and " and " not in sentences[-1] and rng.random() < 0.6:
        said = [sentences.pop(), *said]
    return ". ".join(sentences + ([and_list(said)] if said else []))
