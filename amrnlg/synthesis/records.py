"""Random records with their sentences, from the wordings in data/acts.ini."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from amrnlg.checks.checker import checker_for
from amrnlg.corpus.examples import Example
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.nouns import starts_with_vowel_sound
from amrnlg.records.objects import State, read_group
from amrnlg.records.record import DONTCARE, REQUESTED, TRUE, UNKNOWN, Group, to_graph
from amrnlg.synthesis.facts import (
    Fact,
    and_list,
    description,
    field_maker,
    filled,
    noun_phrase,
    weighted,
)
from amrnlg.synthesis.lists import Entry, entries_of

_SECOND_ACT, _TYPED = 0.15, 0.55  # how often a turn goes on, and how often a thing has a type
_ONE_UNKNOWN = 0.05
_NUMBERED = ("order", "ticket", "job", "room", "invoice", "case", "shipment", "lot")
# A field with few values is a choice, which a network reads otherwise, so some types are few.
_FEW_TYPES = ("van", "flat", "bike", "course", "gym", "camera", "clinic", "boat")
_TYPES = {"type": ("<noun>", "<place>"), "kind": _FEW_TYPES, "item type": _FEW_TYPES}
_UNTYPED = ("option", "option", "match")
_NAMES = ("<name> House", "<name> <code>", "<name> <name>")


def sampled_records(rng: random.Random) -> Iterator[Example]:
    """Without end. Each sentence passes the check."""
    acts = entries_of("acts.ini")
    while True:
        turn = [weighted(acts, rng)]
        if "then" in turn[0] and rng.random() < _SECOND_ACT:
            turn.append(acts[rng.choice(turn[0]["then"])])
        record, texts = zip(*(_Act(act, rng).worded() for act in turn))
        graph, text = to_graph(record), _tidied(" ".join(texts))
        if (len(record) == 1 or record[0].label) and not checker_for(graph)(text):
            yield Example(text, graph)


def _tidied(text: str) -> str:
    text = re.sub(r"\ba(?= (\S+))", lambda m: "a" + "n" * starts_with_vowel_sound(m[1]), text)
    return re.sub(r"(^|[.?] )([a-z])", lambda match: match[1] + match[2].upper(), text)


class _Act:
    """Filling a hole of its wording adds the fields that the words say."""

    def __init__(self, entry: Entry, rng: random.Random) -> None:
        self._rng, self._wording = rng, rng.choice(entry["says"])
        self._label = rng.choice(entry["names"]).strip("-")
        self._fields: dict[str, str | list[str]] = {}
        self._rival: dict[str, str | list[str]] = {}
        is_search = bool(re.search("{(one|many|do)}", self._wording))
        count = rng.randint(*map(int, entry["fields"][0].split()))
        makers = (field_maker(rng, is_search) for _ in range(count))
        self._makers = [*{make().label: make for make in makers}.values()]
        self._facts = [make() for make in self._makers]
        self._fields |= {fact.label: fact.values for fact in self._facts}
        self._type_label = rng.choice(["type", *_TYPES]) if rng.random() < _TYPED else ""

    def worded(self) -> tuple[Group, str]:
        text = re.sub(r"{([a-z ]+)}", lambda hole: self._filling(hole[1]), self._wording)
        if "{about" in self._wording and self._rng.random() < _ONE_UNKNOWN:  # it goes unsaid
            self._fields.setdefault(field_maker(self._rng)().label, State(UNKNOWN))
        act = read_group(self._label, self._fields)
        if self._rival:
            groups = (read_group("", self._fields), read_group("", self._rival))
            act = replace(act, fields=(), groups=groups)
        return act, text

    def _filling(self, hole: str) -> str:
        rng, facts = self._rng, self._facts
        match hole:
            case "name":
                return self._added("name", self._name())
            case "count":
                label = "count" if "count" in self._label else rng.choice(["count", "choice"])
                return self._added(label, filled("<digits>", rng))
            case "one" | "many":
                noun = self._type(hole == "many") or rng.choice(_UNTYPED)
                return noun_phrase(noun, facts, hole == "many", rng)
            case "about":
                noun = "" if "{rival}" in self._wording else self._type()
                return description(self._filling("name"), noun, facts, rng)
            case "about it":
                return description("", self._type() if rng.random() < 0.5 else "", facts, rng)
            case "about one":
                label = rng.choice(_NUMBERED)
                number = self._added(label, filled("<code>", rng))
                return description(f"{label} {number}", "", facts, rng)
            case "rival":
                facts, name = [make() for make in self._makers], self._name()
                self._rival = {"name": name} | {fact.label: fact.values for fact in facts}
                return description(name, "", facts, rng)
            case "kinds":
                return inflect(self._type(is_plural=True) or "option", "s")
            case "do":
                return and_list([fact.verb_phrase(is_plural=True) for fact in facts])
            case "free" | "unknown":
                return self._topics(DONTCARE if hole == "free" else State(UNKNOWN))
            case "asked":
                fact = next(f for f in self._new_facts() if not f.is_boolean and _is_noun(f))
                self._added(fact.label, REQUESTED)
                return fact.label
        return self._either()

    def _added(self, label: str, value: str) -> str:
        self._fields[label] = value
        return value

    def _name(self) -> str:
        return filled(self._rng.choice(_NAMES), self._rng)

    def _type(self, is_plural: bool = False) -> str:
        """Only a choice can be inflected, so any other value has the number that is wanted."""
        if not (label := self._type_label):
            return ""
        noun = filled(self._rng.choice(_TYPES[label]), self._rng)
        self._added(label, inflect(noun, "s" * (is_plural and _TYPES[label] != _FEW_TYPES)))
        return noun

    def _new_facts(self) -> Iterator[Fact]:
        while True:
            if (fact := field_maker(self._rng, can_describe=True)()).label not in self._fields:
                yield fact

    def _topics(self, state: str) -> str:
        """ "The colour or whether it has heating"."""
        topics = []
        for _, fact in zip(range(self._rng.choice([1, 1, 2, 3])), self._new_facts()):
            if fact.value == TRUE:
                topics.append(f"whether it {fact.verb}")
            elif fact.is_boolean:
                continue
            else:
                topics.append(f"the {fact.label}" if _is_noun(fact) else f"what it is {fact.label}")
            self._added(fact.label, state)
        topics.sort(key=lambda topic: not topic.startswith("the"))
        return and_list(topics, "or") if topics else self._topics(state)

    def _either(self) -> str:
        make = field_maker(self._rng, can_describe=True)
        facts: Sequence[Fact] = [*{(fact := make()).value: fact for _ in range(9)}.values()][:2]
        self._fields[facts[0].label] = [fact.value for fact in facts]
        phrases = [f"one {fact.after or f'that {fact.verb}'}" for fact in facts]
        return and_list(phrases, "or")


def _is_noun(fact: Fact) -> bool:
    """Not a label such as "near", which leads its own phrase."""
    return not fact.after.startswith(fact.label)
