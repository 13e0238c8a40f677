"""A row's sentence as words and slots: where each value is, and in which format."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from amrnlg.phrasebook.composing import Spans
from amrnlg.phrasebook.facts import ACT, Facts, is_name
from amrnlg.phrasebook.slots import CASES, COUNT_FORMS, LISTS, Slot, in_form
from amrnlg.records.formats import magnitude, spellings
from amrnlg.text.matching import find_typed
from amrnlg.text.tokens import SENTENCE_ENDS, Span, find_tokens

Keys = tuple[str, ...]  # of words
Rows = Sequence[tuple[Facts, str]]
_FOLDED = str.maketrans({"’": "'", "−": "-", "\xa0": " ", "İ": "i"})
_NEIGHBOUR = re.compile(r"[^\W\d]+|\d+|\S")
_LOSSY = re.compile(r"rounded|(first|last) word|^the \{dayth\}$|^\{month\} \{year\}$|words\}")
_FEWEST_LOSSY = 3
# If no row has a whole amount, one keeps its ".00".
_PRICES = ("{symbol}{grouped_cents}", "{symbol}{abs_grouped_cents}")


class Word(NamedTuple):
    """`key` is what it is compared by. `twins`: other fields that have the same value here."""

    key: str
    part: str | Slot
    space: str = " "
    twins: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        return self.part.subject if isinstance(self.part, Slot) and not self.part.words else ""

    @property
    def agrees(self) -> bool:
        """Whether it changes with a count."""
        return isinstance(self.part, Slot) and bool(self.part.words)

    @property
    def is_unsigned(self) -> bool:
        return isinstance(self.part, Slot) and "abs_" in self.part.form


def ngrams(keys: Keys, longest: int) -> Iterator[Keys]:
    return (keys[i : i + n] for n in range(1, longest + 1) for i in range(len(keys) - n + 1))


class Mention(NamedTuple):
    """Characters that may say a subject, in any of the `ways`."""

    start: int
    end: int
    subject: str
    ways: tuple[Slot, ...]
    before: str
    after: str

    @property
    def sides(self) -> set[tuple[str, str]]:
        return {("<", self.before), (">", self.after)}

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end


@lru_cache(maxsize=1 << 14)
def _ways(subject: str, values: tuple[str, ...], is_sized: bool) -> dict[str, list[Slot]]:
    """By the text that they write, the more usual first."""
    forms = ["", "spaced", *(["plural"] if values[0].islower() else ["first word", "last word"])]
    if is_sized:
        forms = [*spellings(values[0]), *(COUNT_FORMS if values[0].isdecimal() else ())] or [""]
    found = defaultdict(list)
    for form in forms:
        texts = [in_form(value, form) for value in values]
        for listing in LISTS if len(values) > 1 else [""]:
            found[_folded(LISTS[listing](texts))].append(Slot(subject, form, "", listing))
    return found


def _folded(text: str) -> str:
    return text.translate(_FOLDED).lower()


def _mentions(facts: Facts, text: str, subjects: Iterable[str]) -> list[Mention]:
    """Of those that overlap, the longest: not the 3 of "3 May", if that is the date."""
    folded, found = _folded(text), []
    for subject in subjects:
        values = facts.values(subject) if subject != ACT else ()
        is_sized = subject not in facts.fields or facts.is_sized(subject)
        for spelt, ways in _ways(subject, values, is_sized).items() if values else ():
            for start, end in _places(spelt, folded):
                before = _NEIGHBOUR.findall(folded[max(0, start - 20) : start]) or ["^"]
                after = _NEIGHBOUR.findall(folded[end : end + 20]) or ["."]
                around = ("0" if word.isdigit() else word for word in (before[-1], after[0]))
                found.append(Mention(start, end, subject, tuple(ways), *around))
    return [
        each
        for each in found
        if not any(o.overlaps(each) and o.end - o.start > each.end - each.start for o in found)
    ]


def _places(spelt: str, text: str) -> Iterator[Span]:
    """A unit may touch a number, as in "5km"."""
    for variant in dict.fromkeys((spelt, spelt.replace(" ", "-"), spelt.replace("'s", " 's"))):
        if variant in text:
            yield from find_typed(variant, text, r"[^\W\d]+" * variant[-1].isdigit())


def value_spans(facts: Facts, text: str) -> Spans:
    spans = defaultdict(list)
    for mention in _mentions(facts, text, facts.fields):
        spans[facts.fields[mention.subject].name].append((mention.start, mention.end))
    return dict(spans)


class Aligner:
    """Where values coincide, or two formats write the same, the other rows decide.

    `usual` has the subjects and formats that a phrasebook is known to use.
    """

    def __init__(
        self, rows: Rows, derived: Sequence[str] = (), usual: set[tuple[str, str]] | None = None
    ) -> None:
        self._rows = rows
        found = [_mentions(facts, text, facts.fields) for facts, text in rows]
        if usual is None:
            found = _without_idioms(rows, _believed(found, _needed_forms(rows, found)))
        else:
            found = _believed(found, usual)
        self.mentions = _with_derived(rows, found, derived)
        self._votes: Counter[tuple[str, str, str]] = Counter()
        self._contexts: Counter[tuple[str, ...]] = Counter()
        values = defaultdict(set)
        for (facts, text), row in zip(rows, self.mentions):
            for mention in row:
                subject = mention.subject
                self._votes.update({(subject, "form", way.form) for way in mention.ways})
                if len(facts.values(subject)) > 1:
                    self._votes.update({(subject, "list", way.listing) for way in mention.ways})
                cases = _cases(facts, text, mention, mention.ways[0].form)
                self._votes.update((subject, "case", case) for case in cases)
                for side in mention.sides:
                    self._contexts.update([side, (*side, subject)])
                    values[*side, subject].add(facts.values(subject))
        self._varied = {context for context, seen in values.items() if len(seen) > 1}

    def _fit(self, mention: Mention) -> float:
        """The share of mentions beside these words that are of this subject."""
        named = 0.5 * bool({mention.before, mention.after} & set(mention.subject.split("_")))
        seen = self._contexts
        return named + sum(seen[*s, mention.subject] / (seen[s] + 1) for s in mention.sides)

    def words(self, row: int) -> list[Word]:
        (facts, text), found = self._rows[row], self.mentions[row]
        ranked = sorted(found, key=lambda mention: (-self._fit(mention), mention.start))
        chosen: list[Mention] = []
        for is_repeat in (False, True):
            for mention in ranked:
                is_new = all(mention.subject != other.subject for other in chosen)
                is_wanted = is_new or (is_repeat and self._is_repeat(facts, mention))
                if is_wanted and not any(map(mention.overlaps, chosen)):
                    chosen.append(mention)
        said = {mention.subject for mention in chosen}
        words: list[Word] = []
        position = 0
        for mention in sorted(chosen):
            twins = tuple(
                other.subject
                for other in found
                if other[:2] == mention[:2]
                and other.subject in facts.fields.keys() - {mention.subject}
                if other.subject not in said or self._fit(other) >= self._fit(mention)
            )
            gap = text[position : mention.start]
            words += literal_words(gap)
            space = " " * (gap[-1:].isspace() or not mention.start)
            slot = self._slot(facts, text, mention)
            words.append(Word(f"{{{mention.subject}}}", slot, space, twins))
            # In "at 4 p.m. Please", the value's own stop ends the sentence too.
            position = mention.end - bool(re.match(r"\.(?:$| [A-Z])", text[mention.end - 1 :]))
        return words + list(literal_words(text[position:]))

    def _is_repeat(self, facts: Facts, mention: Mention) -> bool:
        """A name is never there by chance, but "3" or "high" may be."""
        value = facts.values(mention.subject)[0]
        is_proper = " " in value or not value.islower()
        is_rare = is_proper if magnitude(value) is None else len(value) > 2
        return is_rare or all((*side, mention.subject) in self._varied for side in mention.sides)

    def _slot(self, facts: Facts, text: str, mention: Mention) -> Slot:
        votes, subject = self._votes, mention.subject
        form = max(
            (way.form for way in mention.ways),
            key=lambda form: votes[subject, "form", form] + 0.5 * (form in _PRICES),
        )
        listings = LISTS if len(facts.values(subject)) == 1 else [w.listing for w in mention.ways]
        listing = max(listings, key=lambda name: votes[subject, "list", name] - 0.5 * bool(name))
        cases = _cases(facts, text, mention, form) or [""]
        case = max(cases, key=lambda case: votes[subject, "case", case])
        return Slot(subject, form, case, listing)


def _with_derived(
    rows: Rows, found: list[list[Mention]], subjects: Sequence[str]
) -> list[list[Mention]]:
    """A difference or a count says a number that no field does, and does so in several rows."""
    extra = [
        [m for m in _mentions(facts, text, subjects) if not any(map(m.overlaps, row))]
        for (facts, text), row in zip(rows, found)
    ]
    sizes = defaultdict(list)
    for (facts, _), row in zip(rows, extra):
        for mention in row:
            sizes[mention.subject, mention.before].append(abs(facts.number(mention.subject) or 0))
    best = {
        before: (subject, seen)
        for (subject, before), seen in sorted(sizes.items(), key=lambda item: len(item[1]))
    }
    sure = {subject for subject, seen in best.values() if len(seen) > 2 and len(set(seen)) > 1}
    for row, more in zip(found, extra):
        row += [mention for mention in more if mention.subject in sure]
    return found


def _without_idioms(rows: Rows, found: list[list[Mention]]) -> list[list[Mention]]:
    """Not "rain" in "chance of rain", which rows say whatever the sky is."""

    @cache
    def having(word: str) -> list[tuple[Facts, str]]:
        return [(facts, text.lower()) for facts, text in rows if word in text.lower()]

    @cache
    def is_idiom(subject: str, value: str, word: str, phrase: str) -> bool:
        others = [value not in f.values(subject) for f, text in having(word) if phrase in text]
        return sum(others) >= max(3, 0.6 * len(others))

    def is_chance(facts: Facts, text: str, mention: Mention) -> bool:
        word, name = text[mention.start : mention.end], facts[mention.subject]
        phrases = (f"{mention.before} {word}", f"{word} {mention.after}".replace(" .", ""))
        is_word = word.isalpha() and word.islower() and name[0] == '"'
        value = facts.values(mention.subject)[0]
        return is_word and all(is_idiom(mention.subject, value, word, each) for each in phrases)

    # Nor a number that is seldom there, and only ever where another field has the same.
    alone = {m.subject for row in found for m in row if sum(map(m.overlaps, row)) == 1}
    shares = Counter(subject for row in found for subject in {m.subject for m in row})
    kept = alone | {s for s, n in shares.items() if 2 * n > sum(s in f.fields for f, _ in rows)}
    return [
        [m for m in row if m.subject in kept and not is_chance(*given, m)]
        for given, row in zip(rows, found)
    ]


def _needed_forms(rows: Rows, found: list[list[Mention]]) -> set[tuple[str, str]]:
    """A format that loses something is believed only where several rows need it."""
    needed: Counter[tuple[str, str]] = Counter()
    given = Counter(key for facts, _ in rows for key in facts.fields)
    values = {key: {facts.values(key) for facts, _ in rows} for key in given}
    as_names: Counter[str] = Counter()
    for (facts, text), row in zip(rows, found):
        names = {(m.subject, text[m.start : m.end]) for m in row}
        as_names.update({key for key, said in names if is_name(facts.values(key)[0], said)})
        whole = {m.subject for m in row if any(not _LOSSY.search(way.form) for way in m.ways)}
        needed.update({(m.subject, w.form) for m in row if m.subject not in whole for w in m.ways})
    return {
        (key, form)
        for (key, form), count in needed.items()
        if count >= max(_FEWEST_LOSSY, given[key] / 8) or "words}" in form
        # "Failed" is no last name, but how rows word the choice "Payment failed".
        if not form.endswith(" word") or max(4 * len(values[key]), 2 * as_names[key]) >= given[key]
    }


def _believed(found: list[list[Mention]], forms: set[tuple[str, str]]) -> list[list[Mention]]:
    def ways(mention: Mention) -> tuple[Slot, ...]:
        return tuple(w for w in mention.ways if w[:2] in forms or not _LOSSY.search(w.form))

    return [[m._replace(ways=kept) for m in row if (kept := ways(m))] for row in found]


def _cases(facts: Facts, text: str, mention: Mention, form: str) -> list[str]:
    """Those that give its first item as the sentence has it."""
    value, said = in_form(facts.values(mention.subject)[0], form), text[mention.start : mention.end]
    is_first = mention.before in SENTENCE_ENDS | {"^"}
    if is_first and value[0].islower() and said[0].islower():
        return ["exact"] * (text != text.lower())
    placed = CASES["capital" if is_first else ""]
    return [c for c in CASES if said.startswith(placed(CASES[c](value))) and c != "exact"]


@lru_cache(maxsize=1 << 14)
def literal_words(text: str) -> tuple[Word, ...]:
    words = []
    for token in find_tokens(text):
        key = token.text.lower()
        space = " " * text[token.start - 1 : token.start].isspace()
        words.append(Word("a" if key == "an" else key, text[token.start : token.end], space))
    return tuple(words)
