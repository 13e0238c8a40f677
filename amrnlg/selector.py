"""Which sentence goes out, and why. Nothing else decides.

Networks, the phrasebook and the grammar only propose, and the check only reports. The sources of
a model's `Policy` are asked in turn, each about the inputs that still have no sentence, and the
first candidate with no fault wins.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Protocol, TypeVar

from amrnlg.abstraction.alignment import Template
from amrnlg.checks.fault import Fault

NETWORK, WIDER, PHRASEBOOK, GRAMMAR = "network", "wider search", "phrasebook", "grammar"
NEVER, NEW_WORDS, ALWAYS = "never", "new words", "always"
# These word any input of their kind, so their first sentence goes out if none is without fault.
_LAST_RESORTS = (PHRASEBOOK, GRAMMAR)
_OTHERWISE = "the grammar words it otherwise"


@dataclass(frozen=True)
class Policy:
    """Stored in each model.

    `margin`: in nats a token. A candidate this far behind a refused one mostly has a fault too.
    `second_opinion`: when a network's sentence must lie within `tolerance` words of the grammar's.
    A small network cannot know what follows a verb that it never saw, and the check, having no
    parser, passes much of what it then writes.
    `keeps_doubtful`: the corpus's roles are not AMR's, so the grammar would misread its graphs.
    `network_sets_tense`: also of the grammar's sentence, where the graph shows none.
    `unsure_beyond`: in nats a sentence, if not 0. A winner that is less likely gets a warning.
    """

    sources: Sequence[str] = (NETWORK, WIDER, GRAMMAR)
    margin: float = 1.0
    second_opinion: str = NEVER
    tolerance: int = 0
    keeps_doubtful: bool = False
    network_sets_tense: bool = False
    unsure_beyond: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "sources", tuple(self.sources))
        if not (
            {*self.sources} <= {NETWORK, WIDER, PHRASEBOOK, GRAMMAR}
            and self.sources[-1:] == (GRAMMAR,)
            and self.second_opinion in (NEVER, NEW_WORDS, ALWAYS)
            and min(self.margin, self.tolerance, self.unsure_beyond) >= 0
        ):
            raise ValueError("its policy is malformed")

    def is_fallback(self, source: str) -> bool:
        """Whether it stands in for a model's own wording, which calls for a warning."""
        return source == GRAMMAR and len(self.sources) > 1


@dataclass(frozen=True)
class Candidate:
    """`doubts` are its proposer's own, such as a role that it was never trained on.

    `is_plain`: the phrasebook had no phrase for some of it.
    """

    text: str
    source: str
    score: float = 0.0
    doubts: tuple[str, ...] = ()
    is_plain: bool = False
    template: Template | None = None
    alignments: Mapping[str, list[tuple[int, int]]] | None = None


@dataclass(frozen=True)
class Verdict:
    candidate: Candidate
    faults: tuple[str, ...]
    outcome: str


class Evidence(Protocol):
    """What can be found out about sentences for one input."""

    def faults(self, text: str) -> list[Fault]:
        """By the check."""

    def unvouched(self, text: str) -> list[Fault]:
        """What a model's phrasebook has against a record's sentence."""

    def differences(self, text: str) -> int:
        """From the grammar's wording of a graph, in words."""

    @property
    def new_word(self) -> str:
        """A concept of the graph that training did not have."""

    @property
    def strange_word(self) -> str:
        """Such a concept that also shapes the sentence."""

    def is_sound(self, candidate: Candidate) -> bool:
        """Whether it is whole, with just the input's names, numbers and negations."""


Case = TypeVar("Case", bound=Evidence)


@dataclass
class Choice(Generic[Case]):
    """For one input: the sentences that go out, best first, and those that do not."""

    case: Case
    winners: list[Verdict] = field(default_factory=list)
    refused: list[Verdict] = field(default_factory=list)
    unread: Iterable[Candidate] = ()

    def passed_over(self) -> Iterator[Verdict]:
        return (Verdict(c, (), "lost: ranked below the winner") for c in self.unread)


# For each input, its candidates, best first. It looks further if more than one is wanted.
Proposer = Callable[[Sequence[Choice[Case]], int], Iterable[Iterable[Candidate]]]


def select(
    cases: Sequence[Case], proposers: Mapping[str, Proposer[Case]], policy: Policy, count: int = 1
) -> list[Choice[Case]]:
    """The winner is settled before any runner-up is sought, so `count` cannot change it."""
    choices = [Choice(case) for case in cases]
    for source in policy.sources:
        waiting = [choice for choice in choices if not choice.winners]
        if source == GRAMMAR and policy.keeps_doubtful:
            waiting = [choice for choice in waiting if not _keep_doubtful(choice)]
        if not waiting:
            break
        for choice, candidates in zip(waiting, proposers[source](waiting, 1), strict=True):
            _judge(choice, candidates, policy)
        wants_more = count > 1 and not policy.is_fallback(source)
        settled = [c for c in waiting if wants_more and c.winners and not c.winners[0].faults]
        for choice, candidates in zip(
            settled, proposers[source](settled, count) if settled else ()
        ):
            _add_runners_up(choice, candidates, policy, count)
    return choices


def _judge(choice: Choice[Case], candidates: Iterable[Candidate], policy: Policy) -> None:
    """One source's candidates, until one wins."""
    refused, first = choice.refused, len(choice.refused)
    choice.unread = _ranked(candidates, choice, policy)
    for candidate in choice.unread:
        if refused[first:] and candidate.score < refused[first].candidate.score - policy.margin:
            refused.append(Verdict(candidate, (), "lost: far less likely than a refused one"))
        elif faults := _faults(candidate, choice, policy):
            refused.append(Verdict(candidate, faults, "lost: it has faults"))
        else:
            is_unsure = 0 < policy.unsure_beyond < -candidate.score * len(candidate.text.split())
            doubt = (Fault("the network is unsure of it"),) * is_unsure
            choice.winners.append(Verdict(candidate, doubt, "won: the first with no fault"))
            return
    if refused[first:] and refused[first].candidate.source in _LAST_RESORTS:
        choice.winners.append(replace(refused.pop(first), outcome="won: there is none better"))


def _ranked(
    candidates: Iterable[Candidate], choice: Choice[Case], policy: Policy
) -> Iterator[Candidate]:
    """In their proposer's order, but those that must agree with the grammar, the nearest first."""
    differing = []
    for candidate in candidates:
        if _objection(candidate, choice, policy) and choice.case.differences(candidate.text):
            differing.append(candidate)
        else:
            yield candidate
    yield from sorted(differing, key=lambda candidate: choice.case.differences(candidate.text))


def _faults(candidate: Candidate, choice: Choice[Case], policy: Policy) -> tuple[str, ...]:
    case, text = choice.case, candidate.text
    if candidate.source == PHRASEBOOK:  # it says only what the rows say
        return candidate.doubts
    if candidate.source == GRAMMAR:
        return tuple(dict.fromkeys((*candidate.doubts, *case.faults(text))))
    objection = _objection(candidate, choice, policy)
    if objection and case.differences(text) > policy.tolerance:
        return (Fault(objection),)
    return candidate.doubts or tuple(case.faults(text) or case.unvouched(text))


def _objection(candidate: Candidate, choice: Choice[Case], policy: Policy) -> str:
    """What is wrong if it differs from the grammar; nothing, if it needs no second opinion."""
    if candidate.source in _LAST_RESORTS or candidate.doubts or policy.second_opinion == NEVER:
        return ""
    if policy.second_opinion == ALWAYS:
        return _OTHERWISE
    # Given enough tries, a garbled sentence slips past the check, so later ones are trusted less.
    word = choice.case.new_word if choice.refused or choice.winners else choice.case.strange_word
    return word and f"the model was not trained on '{word}', and {_OTHERWISE}"


def _keep_doubtful(choice: Choice[Case]) -> bool:
    for verdict in choice.refused:
        if verdict.faults and choice.case.is_sound(verdict.candidate):
            why = "won: the grammar would misread this model's graphs"
            choice.winners.append(replace(verdict, outcome=why))
            choice.refused.remove(verdict)
            return True
    return False


def _add_runners_up(
    choice: Choice[Case], candidates: Iterable[Candidate], policy: Policy, count: int
) -> None:
    for candidate in candidates:
        is_new = all(candidate.text != winner.candidate.text for winner in choice.winners)
        if is_new and not _faults(candidate, choice, policy):
            choice.winners.append(Verdict(candidate, (), "runner-up: it has no fault"))
        if len(choice.winners) == count:
            return
