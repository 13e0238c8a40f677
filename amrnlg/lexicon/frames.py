"""PropBank's frames: the words for each, and how English says each of its arguments.

data/frames.tsv is built by `amrnlg lexicon`. data/frames.toml corrects it.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

from amrnlg.lexicon.tables import row
from amrnlg.lexicon.wordlists import word_table

VERB, NOUN, ADJECTIVE, PHRASE = "v", "n", "j", "p"

# The ways to say an argument, besides a preposition. An object is also a passive's subject.
SUBJECT, OBJECT, POSSESSOR, MODIFIER = "SUBJ", "OBJ", "POSS", "MOD"
INFINITIVE, GERUND, FINITE, QUESTION = CLAUSES = "INF", "ING", "THAT", "WH"
CORRECTED = 100  # the count of a use that a correction gives


@dataclass(frozen=True)
class Argument:
    """A numbered role.

    `function` is PropBank's tag (PAG, PPT, GOL, DIR, ...), and `thematic` VerbNet's role.
    `preposition` is the best one after the verb: "" for none. `is_guess`: neither an example nor
    the role's description gave it. `nouns` name its filler: "teacher".
    `uses` counts the ways in which the examples say it, for each class of the frame's word.
    """

    function: str
    thematic: str = ""
    preposition: str = ""
    is_guess: bool = False
    nouns: tuple[str, ...] = ()
    uses: dict[str, Counter[str]] = field(default_factory=dict)

    def count(self, use: str, word_class: str = VERB) -> int:
        return self.uses[word_class][use] if word_class in self.uses else 0

    @cached_property
    def all_uses(self) -> Counter[str]:
        """After any of the frame's words."""
        return sum(self.uses.values(), Counter[str]())

    @cached_property
    def prepositions(self) -> Counter[str]:
        return Counter({use: count for use, count in self.all_uses.items() if use.islower()})

    @property
    def can_be_subject(self) -> bool:
        """Of the active verb."""
        return self.count(SUBJECT) > 0

    @property
    def can_be_object(self) -> bool:
        return self.count(OBJECT) > 0


@dataclass(frozen=True)
class Frame:
    """`aliases` has the words of each class, commonest first, with their counts in the examples."""

    name: str
    aliases: dict[str, Counter[str]]
    roles: dict[str, Argument]

    def words(self, word_class: str) -> tuple[str, ...]:
        """A verb comes with its particle: "look up". A PHRASE is an idiom or has a light verb."""
        return tuple(self.aliases.get(word_class, ()))


@lru_cache(maxsize=1 << 14)
def frame(concept: str) -> Frame | None:
    """For a concept as AMR writes it: `look-up-05`."""
    fields = row("frames", concept)
    if not fields:
        return None
    parts = (text.partition("|") for text in fields[1:])
    roles = {f"arg{number}": _argument(text) for number, _, text in parts}
    for role, use in _corrections().get(concept, ()):
        roles[role] = _corrected(roles.get(role) or Argument(""), use)
    return Frame(concept, _counts(fields[0]), roles)


def frames_of(word: str, word_class: str = "") -> list[Frame]:
    """The frames that have this lemma as an alias, those with most examples of it first."""
    found = (frame(name) for name in row("frames", f"={word}"))
    return [f for f in found if f and (not word_class or word in f.words(word_class))]


def roles_of(concept: str) -> Mapping[str, Argument]:
    """Empty for a concept that is no frame."""
    return found.roles if (found := frame(concept)) else {}


def split_sense(concept: str) -> tuple[str, str]:
    """`look-up-05` is ("look-up", "05"). A sense has two digits or three."""
    match = re.fullmatch(r"(.*[^\W\d])-(\d\d\d?)", concept)
    return (match[1], match[2]) if match else (concept, "")


@cache
def _corrections() -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for role in map("arg{}".format, range(1, 5)):
        for use, concepts in word_table(f"frames.corrections.{role}").items():
            for concept in concepts:
                found.setdefault(concept, []).append((role, use))
    return found


def _corrected(argument: Argument, use: str) -> Argument:
    """The use counts as attested, and a preposition or OBJECT becomes the best."""
    argument.uses.setdefault(VERB, Counter())[use] += CORRECTED
    if use != OBJECT and not use.islower():
        return argument
    return replace(argument, preposition=use if use.islower() else "", is_guess=False)


def _argument(text: str) -> Argument:
    function, thematic, preposition, nouns, uses = text.split("|")
    names = tuple(filter(None, nouns.split(",")))
    return Argument(
        function, thematic, preposition.rstrip("?"), "?" in preposition, names, _counts(uses)
    )


def _counts(text: str) -> dict[str, Counter[str]]:
    """From `v:look up=3,n:lookup=0`."""
    counts: dict[str, Counter[str]] = {}
    for word_class, word, count in re.findall(r"(\w):([^=]+)=(\d+)", text):
        counts.setdefault(word_class, Counter())[word] = int(count)
    return counts
