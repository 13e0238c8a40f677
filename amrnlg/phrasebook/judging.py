"""Judging a text that the phrasebook did not write."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise

from amrnlg.checks.fault import COUNT, ROLE, Fault, missing
from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.alignment import Aligner, literal_words
from amrnlg.phrasebook.book import Phrasebook, doubts
from amrnlg.phrasebook.composing import Plan, Use, script_of, write
from amrnlg.phrasebook.facts import MANY, NEGATIVE, ONE, ZERO, Condition, Conditions, Facts
from amrnlg.phrasebook.file import facts_of
from amrnlg.phrasebook.phrases import Phrase
from amrnlg.phrasebook.slots import Slot

_UNCOUNTED = re.compile(r"\s|[.,;:!](?!\d)|(?<=\ba)n\b")
Keys = tuple[str, ...]
_FEWEST_ROWS, _LARGE_SHEET = 2, 500
_VAGUE = word_list("closed.free") | word_list("closed.auxiliaries") | word_list("closed.pronouns")
_VAGUE -= word_list("phrasebook.sides")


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
    """It looks for the phrasebook's own words where their conditions do not hold."""

    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._copied = {slot.subject for phrase in book.phrases() for slot in phrase.slots}
        slots = [slot for phrase in book.phrases() for slot in phrase.slots]
        self._forms = {(slot.subject, slot.form) for slot in slots}
        self._agreeing = {slot for slot in slots if slot.words}
        self._worded = {key for phrase in book.phrases() for key in phrase.says}
        self._uses: dict[Keys, Counter[Conditions]] = defaultdict(Counter)
        for sentence in (*book.openings, *book.later):
            for keys, needs in _paths(sentence):
                for gram in set(_grams(keys)):
                    self._uses[gram][needs] += sentence.rows or _FEWEST_ROWS
        self._classes = cache(self._classes)  # type: ignore[method-assign]

    def faults(self, facts: Facts, text: str) -> list[Fault]:
        aligner = Aligner([(facts, text)], usual=self._forms)
        words, said = aligner.words(0), {mention.subject for mention in aligner.mentions[0]}
        faults = [
            missing(facts.values(key)[0])
            for key in sorted(self._book.wanted(facts) & self._copied - said)
            if facts.values(key) and facts[key] not in (ZERO, ONE)
            if key not in self._worded or re.search(rf"\d|{MANY}", facts[key])
        ]
        is_choice = {f"{{{key}}}" for key in self._worded if facts[key][0] == '"'}
        keys = tuple("?" if word.twins or word.key in is_choice else word.key for word in words)
        broken = ((" ".join(gram), self._broken(gram, facts)) for gram in _grams(keys))
        faults += [Fault(f"the rows say '{g}' only where {c}", ROLE, g) for g, c in broken if c][:1]
        return [*faults, *self._swaps(keys), *self._disagreements(keys, facts)]

    def _disagreements(self, keys: Keys, facts: Facts) -> Iterator[Fault]:
        for slot in self._agreeing:
            for before, word in pairwise(keys):
                if (
                    before == f"{{{slot.subject}}}"
                    and word in slot.words
                    and word != slot.write(facts)
                ):
                    yield Fault(f"'{word}' does not agree with '{slot.subject}'", COUNT, word)

    def _swaps(self, keys: Keys) -> Iterator[Fault]:
        """Two values each fit the other's place better, or one is where only the other goes."""
        for a, b in combinations(dict.fromkeys(key for key in keys if key[0] == "{"), 2):
            swapped = tuple({a: b, b: a}.get(key, key) for key in keys)
            gains = [
                self._known(swapped, new) - self._known(keys, old) for old, new in ((a, b), (b, a))
            ]
            is_taken = any(
                swapped[i - 3 : i + 1] in self._uses and keys[i - 3 : i + 1] not in self._uses
                for i in range(3, len(keys))
                if keys[i] in (a, b)
                and sum(k.isalpha() for k in keys[i - 3 : i]) > 1
                and self._book.learnt_from < _LARGE_SHEET
            )
            if is_taken or (min(gains) >= 0 and sum(gains) > 1):
                yield Fault(f"'{a[1:-1]}' and '{b[1:-1]}' are swapped", ROLE, a[1:-1])

    def _broken(self, gram: Keys, facts: Facts) -> Condition | None:
        """A condition that fails for every use of these words."""
        uses = self._uses.get(gram, Counter())
        if uses.total() < _FEWEST_ROWS or all(
            key in _VAGUE or not key[-1].isalpha() for key in gram
        ):
            return None
        failed = [{c.subject: c for c in needs if not c.holds(facts)} for needs in uses]
        for subject in sorted(set.intersection(*map(set, failed))):
            need, words = failed[0][subject], " ".join(key for key in gram if key[0] != "{")
            is_signed = facts[subject] != ZERO and NEGATIVE in (*need.classes, facts[subject])
            is_sized = "-" in subject or is_signed or need.sign in ("<", ">")
            if need.sign and not is_sized:
                continue  # beyond the rows' values, but not yet among those of other rows
            if is_sized or (len(gram) == 1 and facts[subject] not in self._classes(words, subject)):
                return need
        return None

    def _classes(self, word: str, subject: str) -> set[str]:
        """Those of all rows with the word, since not every row gave the phrasebook a phrase."""
        pattern, types = (
            re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.I),
            self._book.schema.types,
        )
        counts = Counter(
            facts_of(identity, types)[subject]
            for identity, texts in self._book.rows.items()
            if any(pattern.search(text) for text in texts if text not in self._book.doubted)
        )
        return {name for name, count in counts.items() if count > counts.total() / 100}

    def _known(self, keys: Keys, slot: str) -> int:
        return sum(gram in self._uses for gram in _grams(keys) if slot in gram and len(gram) > 1)


def _keys(phrase: Phrase, chosen: Phrase | None = None) -> Iterator[str]:
    for part in phrase.parts:
        if isinstance(part, Phrase):
            yield from _keys(part) if part is chosen else ()
        elif isinstance(part, Slot):
            yield part.words[1] if part.words else f"{{{part.subject}}}"
        else:
            yield from (word.key for word in literal_words(part))


def _paths(sentence: Phrase) -> Iterator[tuple[Keys, Conditions]]:
    """The bare sentence, and each phrase with a word to either side."""
    bare = tuple(_keys(sentence))
    yield bare, sentence.needs
    for phrase in sentence.phrases:
        keys, own = tuple(_keys(sentence, phrase)), len(tuple(_keys(phrase)))
        start = len(tuple(_keys(Phrase(sentence.parts[: sentence.parts.index(phrase)]))))
        yield keys[max(start - 1, 0) : start + own + 1], sentence.needs + phrase.needs


def _grams(keys: Keys) -> list[Keys]:
    grams = (keys[i : i + n] for n in (1, 2, 3, 4) for i in range(len(keys) - n + 1))
    return [gram for gram in grams if len(gram) == 1 or any(key[0] == "{" for key in gram)]
