"""Judging a text that the phrasebook did not write."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise

from amrnlg.checks.fault import COUNT, ROLE, Fault, missing
from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.alignment import Aligner, Keys, literal_words, ngrams
from amrnlg.phrasebook.book import LARGE_SHEET, Phrasebook, doubts
from amrnlg.phrasebook.composing import Composer, Plan, Use, write
from amrnlg.phrasebook.facts import MANY, NEGATIVE, ONE, ZERO, Condition, Conditions, Facts
from amrnlg.phrasebook.file import facts_of
from amrnlg.phrasebook.phrases import Phrase
from amrnlg.phrasebook.slots import Slot

_UNCOUNTED = re.compile(r"\s|[.,;:!](?!\d)|(?<=\ba)n\b")
_FEWEST_ROWS = 2
_VAGUE = word_list("closed.free") | word_list("closed.auxiliaries") | word_list("closed.pronouns")
_VAGUE -= word_list("phrasebook.sides")


def _squeezed(text: str) -> str:
    return _UNCOUNTED.sub("", text.lower().replace("’", "'"))


def is_composed(book: Phrasebook, facts: Facts, text: str) -> bool:
    """Whether the phrases give this very text, with none used against its conditions."""
    composer = Composer(facts, book.openings, book.later)
    target, wanted = _squeezed(text), book.wanted(facts)

    def matches(phrase: Phrase, at: int) -> list[tuple[int, tuple[Phrase, ...]]]:
        """Where it may end in the target, each time with the optional phrases that it took."""
        states: list[tuple[int, tuple[Phrase, ...]]] = [(at, ())] * composer.suits(phrase)
        for part in phrase.parts:
            if not states:
                break
            if isinstance(part, Phrase):
                for start, used in states[:]:
                    if all(part.fields.isdisjoint(other.fields) for other in used):
                        states += [(end, (*used, part)) for end, _ in matches(part, start)]
            else:
                piece = _squeezed(part if isinstance(part, str) else part.write(facts))
                states = [(s + len(piece), u) for s, u in states if target.startswith(piece, s)]
        return states

    def plans(uses: tuple[Use, ...], at: int, said: frozenset[str]) -> Iterator[Plan]:
        if at == len(target) and uses and wanted <= said:
            yield composer.completed(Plan(0, uses, frozenset()))
        for sentence in composer.later if uses else composer.openings:
            for end, phrases in matches(sentence, at):
                fields = sentence.fields.union(*(phrase.fields for phrase in phrases))
                is_new = end > at and (not fields or fields - said)
                if is_new and fields.issuperset(sentence.must_say):
                    yield from plans((*uses, Use(sentence, phrases, fields)), end, said | fields)

    return any(
        write(plan.uses, facts, book.has_capitals)[0].removesuffix(".") == text.removesuffix(".")
        for plan in plans((), 0, frozenset())
        if not any(doubts(plan, facts))
    )


class Judge:
    """It looks for the phrasebook's own words where their conditions do not hold."""

    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._copied = {slot.subject for slot in book.slots}
        self._forms = {(slot.subject, slot.form) for slot in book.slots}
        self._agreeing = {slot for slot in book.slots if slot.words}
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
                is_counted = before == f"{{{slot.subject}}}" and word in slot.words
                if is_counted and word != slot.write(facts):
                    yield Fault(f"'{word}' does not agree with '{slot.subject}'", COUNT, word)

    def _swaps(self, keys: Keys) -> Iterator[Fault]:
        """Two values each fit the other's place better, or one is where only the other goes."""
        for a, b in combinations(dict.fromkeys(key for key in keys if key[0] == "{"), 2):
            swapped = tuple({a: b, b: a}.get(key, key) for key in keys)
            gains = [self._known(swapped, x) - self._known(keys, y) for x, y in ((b, a), (a, b))]
            is_taken = self._book.learnt_from < LARGE_SHEET and any(
                swapped[i - 3 : i + 1] in self._uses and keys[i - 3 : i + 1] not in self._uses
                for i in range(3, len(keys))
                if keys[i] in (a, b) and sum(key.isalpha() for key in keys[i - 3 : i]) > 1
            )
            if is_taken or (min(gains) >= 0 and sum(gains) > 1):
                yield Fault(f"'{a[1:-1]}' and '{b[1:-1]}' are swapped", ROLE, a[1:-1])

    def _broken(self, gram: Keys, facts: Facts) -> Condition | None:
        """A condition that fails for every use of these words."""
        uses = self._uses.get(gram, Counter())
        is_vague = all(key in _VAGUE or not key[-1].isalpha() for key in gram)
        if is_vague or uses.total() < _FEWEST_ROWS:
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
        pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.I)
        counts = Counter(
            facts_of(identity, self._book.schema.types)[subject]
            for identity, texts in self._book.rows.items()
            if any(pattern.search(text) for text in texts if text not in self._book.doubted)
        )
        return {name for name, count in counts.items() if count > counts.total() / 100}

    def _known(self, keys: Keys, slot: str) -> int:
        return sum(gram in self._uses for gram in _grams(keys) if slot in gram and len(gram) > 1)


def _keys(phrase: Phrase) -> Keys:
    keys = []
    for part, _ in phrase.flattened():
        if isinstance(part, Slot):
            keys.append(part.words[1] if part.words else f"{{{part.subject}}}")
        else:
            keys += [word.key for word in literal_words(part)]
    return tuple(keys)


def _paths(sentence: Phrase) -> Iterator[tuple[Keys, Conditions]]:
    """The bare sentence, and each phrase with a word to either side."""
    bare = _keys(sentence)
    yield bare, sentence.needs
    for phrase in sentence.phrases:
        site = len(_keys(Phrase(sentence.parts[: sentence.parts.index(phrase)])))
        keys = (*bare[:site][-1:], *_keys(phrase), *bare[site : site + 1])
        yield keys, sentence.needs + phrase.needs


def _grams(keys: Keys) -> list[Keys]:
    return [gram for gram in ngrams(keys, 4) if len(gram) == 1 or any(k[0] == "{" for k in gram)]
