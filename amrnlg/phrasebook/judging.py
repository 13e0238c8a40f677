"""Judging a text that the phrasebook did not write."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from amrnlg.checks.fault import ROLE, Fault, missing
from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.alignment import Aligner, literal_words
from amrnlg.phrasebook.book import Phrasebook, doubts
from amrnlg.phrasebook.composing import Plan, Use, script_of, write
from amrnlg.phrasebook.facts import EMPTY, ONE, ZERO, Condition, Facts
from amrnlg.phrasebook.phrases import Phrase
from amrnlg.phrasebook.slots import Slot

_UNCOUNTED = re.compile(r"\s|[.,;:!](?!\d)|(?<=\ba)n\b")
_FEWEST_ROWS = 2


def _squeezed(text: str) -> str:
    return _UNCOUNTED.sub("", text.lower().replace("’", "'"))


def is_composed(book: Phrasebook, facts: Facts, text: str) -> bool:
    """Whether the phrases give this very text, with none used against its conditions."""
    composer, target, wanted = book.composer(facts), _squeezed(text), book.wanted(facts)

    def matches(
        parts: tuple[str | Slot | Phrase, ...], at: int
    ) -> Iterator[tuple[int, tuple[Phrase, ...]]]:
        states: list[tuple[int, tuple[Phrase, ...]]] = [(at, ())]
        for part in parts:
            if isinstance(part, Phrase):
                for start, used in states[:] if composer.suits(part) else ():
                    if all(part.fields.isdisjoint(other.fields) for other in used):
                        states += [(end, (*used, part)) for end, _ in matches(part.parts, start)]
                continue
            piece = _squeezed(part if isinstance(part, str) else part.write(facts))
            if not (
                states := [(s + len(piece), u) for s, u in states if target.startswith(piece, s)]
            ):
                break
        yield from states

    def plans(uses: tuple[Use, ...], at: int, said: frozenset[str]) -> Iterator[tuple[Use, ...]]:
        if at == len(target) and uses and wanted <= said:
            yield uses
        for sentence in filter(composer.suits, composer.later if uses else composer.openings):
            for end, phrases in matches(sentence.parts, at):
                fields = sentence.fields.union(*(phrase.fields for phrase in phrases))
                if (
                    end > at
                    and fields.issuperset(sentence.must_say)
                    and (not fields or fields - said)
                ):
                    yield from plans((*uses, Use(sentence, phrases, fields)), end, said | fields)

    for uses in plans((), 0, frozenset()):
        plan = composer.completed(Plan(0, uses, frozenset()))
        rewritten, _ = write(script_of(plan.uses), facts, book.has_capitals)
        if rewritten.removesuffix(".") == text.removesuffix(".") and not any(doubts(plan, facts)):
            return True
    return False


class Judge:
    """It looks for the phrasebook's words and pairs of words where their conditions do not hold."""

    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._copied = {slot.subject for phrase in book.phrases() for slot in phrase.slots}
        self._worded = {key for phrase in book.phrases() for key in phrase.says}
        self._uses: dict[tuple[str, ...], dict[tuple[Condition, ...], int]] = defaultdict(dict)
        for sentence in (*book.openings, *book.later):
            for keys, needs in _paths(sentence):
                for gram in _grams(keys):
                    uses = self._uses[gram]
                    uses[needs] = uses.get(needs, 0) + (sentence.rows or _FEWEST_ROWS)

    def faults(self, facts: Facts, text: str) -> list[Fault]:
        aligner = Aligner([(facts, text)])
        words = aligner.words(0)
        said = {mention.subject for mention in aligner.mentions[0]}
        faults = [
            missing(facts.values(key)[0])
            for key in sorted(self._book.wanted(facts) & self._copied - said)
            if facts.values(key)
            and not (key in self._worded and not re.search(r"\d|many", facts[key]))
            if facts[key] not in (ZERO, ONE)
        ]
        twins = {word.key for word in words if word.twins}
        keys = tuple("?" if word.key in twins else word.key for word in words)
        for gram in _grams(keys):
            if broken := self._broken(gram, facts):
                shown = " ".join(gram)
                faults.append(Fault(f"the rows say '{shown}' only where {broken}", ROLE, shown))
                break
        for a, b in combinations(dict.fromkeys(key for key in keys if key[0] == "{"), 2):
            swapped = tuple({a: b, b: a}.get(key, key) for key in keys)
            known = [
                self._known(swapped, key) > self._known(keys, other)
                for key, other in ((a, b), (b, a))
            ]
            if (
                any(known)
                and self._known(swapped, a) + self._known(swapped, b)
                > self._known(keys, a) + self._known(keys, b) + 1
            ):
                faults.append(Fault(f"'{a[1:-1]}' and '{b[1:-1]}' are swapped", ROLE, a[1:-1]))
        return faults

    def _broken(self, gram: tuple[str, ...], facts: Facts) -> Condition | None:
        """A condition on one subject that fails for every use of these words."""
        uses = self._uses.get(gram, {})
        if sum(uses.values()) < _FEWEST_ROWS or all(
            key in word_list("closed.free") or not key[-1].isalpha() for key in gram
        ):
            return None
        failed = [
            {c.subject: c for c in needs if not c.holds(facts) and c.classes != {EMPTY}}
            for needs in uses
        ]
        return next(
            (c for subject, c in failed[0].items() if all(subject in other for other in failed)),
            None,
        )

    def _known(self, keys: tuple[str, ...], slot: str) -> int:
        return sum(gram in self._uses for gram in _grams(keys) if slot in gram and len(gram) > 1)


def _keys(phrase: Phrase, chosen: Phrase | None = None) -> Iterator[str]:
    for part in phrase.parts:
        if isinstance(part, Phrase):
            yield from _keys(part) if part is chosen else ()
        elif isinstance(part, Slot):
            yield part.words[1] if part.words else f"{{{part.subject}}}"
        else:
            yield from (word.key for word in literal_words(part))


def _paths(sentence: Phrase) -> Iterator[tuple[tuple[str, ...], tuple[Condition, ...]]]:
    """The bare sentence, and each phrase with a word to either side."""
    bare = tuple(_keys(sentence))
    yield bare, sentence.needs
    for phrase in sentence.phrases:
        keys, own = tuple(_keys(sentence, phrase)), len(tuple(_keys(phrase)))
        start = len(tuple(_keys(Phrase(sentence.parts[: sentence.parts.index(phrase)]))))
        yield keys[max(start - 1, 0) : start + own + 1], sentence.needs + phrase.needs


def _grams(keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    grams = (keys[i : i + n] for n in (1, 2, 3) for i in range(len(keys) - n + 1))
    return [gram for gram in grams if len(gram) == 1 or any(key[0] == "{" for key in gram)]
