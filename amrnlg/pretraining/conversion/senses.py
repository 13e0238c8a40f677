"""Which frame a word is, and which role each phrase around it has, by PropBank's lexicon."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from amrnlg.graph.terms import Term
from amrnlg.lexicon.frames import (
    ADJECTIVE,
    CLAUSES,
    FINITE,
    NOUN,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    VERB,
    Argument,
    Frame,
    frames_of,
    split_sense,
)
from amrnlg.lexicon.wordlists import word_list

Phrase = tuple[str, Term]  # with its use: SUBJECT, OBJECT, a kind of clause or a preposition


@dataclass(frozen=True)
class Gold:
    """What annotators gave: the frame of the token at `predicate`, and other tokens' roles."""

    predicate: int = -1
    frame: str = ""
    roles: Mapping[int, str] = field(default_factory=dict)


def is_human(term: Term) -> bool:
    return term.concept in word_list("conversion.humans")


def likeliest_frame(
    word: str, word_class: str, uses: Sequence[str], seen: Counter[str]
) -> Frame | None:
    """`seen` counts the concepts of gold graphs. PropBank numbers the commonest sense first."""
    frames = [f for f in frames_of(word, word_class) if "01" <= split_sense(f.name)[1] < "90"]
    total = 1 + sum(seen[frame.name] for frame in frames)

    def rank(frame: Frame) -> tuple[bool, str]:
        lemma, sense = split_sense(frame.name)
        return lemma[:3] != word[:3], sense

    def score(frame: Frame) -> float:
        roles = frame.roles.values()
        fit = sum(any(role.count(use, word_class) for role in roles) for use in uses)
        is_first = frame is min(frames, key=rank)
        return 1.5 * fit + 3 * seen[frame.name] / total + is_first

    return max(frames, key=score, default=None)


def numbered_roles(
    frame: Frame, word_class: str, phrases: Sequence[Phrase], given: Sequence[str]
) -> list[str]:
    """A role for each phrase that has none `given`; "" for one that is no argument."""
    roles = list(given)
    is_transitive = any(use == OBJECT or use in CLAUSES for use, _ in phrases)
    offers = [
        (_evidence(frame, name, word_class, phrase, is_transitive), -index, name)
        for index, phrase in enumerate(phrases)
        for name in frame.roles
    ]
    for evidence, index, name in sorted(offers, key=lambda offer: offer[:2], reverse=True):
        if evidence > 0 and not roles[-index] and name not in roles:
            roles[-index] = name
    for index, (use, _) in enumerate(phrases):
        if not roles[index] and (use in (SUBJECT, OBJECT) or use in CLAUSES and word_class != NOUN):
            names = [*frame.roles, "arg1", "arg2"]
            free = [n for n in names if n not in roles and (use == SUBJECT or n != "arg0")]
            roles[index] = free[0] if free else ""
    return roles


def _evidence(
    frame: Frame, name: str, word_class: str, phrase: Phrase, is_transitive: bool
) -> float:
    (use, term), role = phrase, frame.roles[name]
    count = min(role.count(use, word_class), 10)  # a correction counts as a hundred
    if use == SUBJECT and word_class == VERB:
        is_first = name == min(frame.roles)
        is_undergoer = name == "arg1" and count > 0 and not (is_transitive or is_human(term))
        return 30 * is_undergoer + 20 * is_first
    if use == SUBJECT and word_class == ADJECTIVE:
        return 10 * count + (name == "arg1")
    if use == OBJECT:
        is_receiver = role.function == "GOL" and (is_human(term) or bool(term.child("name")))
        weight = 1 + count / 20 + (name == "arg1") + 2 * is_receiver
        return weight if count and name != "arg0" else 0
    if use in CLAUSES:
        others = sum(role.count(other, word_class) for other in CLAUSES)
        is_reported = use == FINITE and word_class == VERB
        return 5 * count + (others + 20 * is_reported) * (name == "arg1")
    if word_class == NOUN and use in (POSSESSOR, "of"):
        is_usual = name == (min(frame.roles) if use == POSSESSOR and is_human(term) else "arg1")
        return count + 1.5 * is_usual
    return _preposition_evidence(role, use, count)


def _preposition_evidence(role: Argument, use: str, count: int) -> float:
    is_listed = role.preposition == use and not (role.is_guess and use not in ("to", "from"))
    if use in ("in", "at", "on") and role.function not in ("LOC", "GOL") and count < 1:
        return 0
    return (count + is_listed + (use in role.prepositions)) / 10
