"""Sentences: each core with the phrases that its rows have, and those that it can borrow."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from statistics import fmean

from amrnlg.lexicon.function_words import AUXILIARIES, FREE
from amrnlg.lexicon.wordlists import word_list
from amrnlg.phrasebook.alignment import Keys
from amrnlg.phrasebook.conditions import ConditionLearner, Pattern
from amrnlg.phrasebook.cutting import (
    END,
    LINKERS,
    START,
    Piece,
    break_points,
    is_break,
    is_opener,
    padded,
)
from amrnlg.phrasebook.facts import ACT, Condition
from amrnlg.phrasebook.phrases import Phrase
from amrnlg.phrasebook.slots import Slot

_JOINERS = word_list("phrasebook.joiners")
_MOST_RIVALS = 2  # for the same fields and values, in one sentence

Parts = tuple[str | Slot | Phrase, ...]


class Assembler:
    """A phrase that `fewest` rows have in a core is that core's own."""

    def __init__(self, patterns: Sequence[Pattern], learner: ConditionLearner, fewest: int) -> None:
        self._learner, self._fewest = learner, fewest
        self._pattern_of = pattern_of = {piece: p for p in patterns for piece in p.pieces}
        cores = [pattern for pattern in patterns if not pattern.is_phrase]
        self._frames: dict[Pattern, set[Keys]] = defaultdict(set)
        self._company: dict[Pattern, set[Pattern]] = defaultdict(set)
        self._hosts: dict[Pattern, set[str]] = defaultdict(set)
        self._leads: Counter[Pattern] = Counter()
        self._before: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()
        self._names = {b.part for p in cores for a, b in pairwise(p.words) if a.key not in ".!?:"}
        for core in cores:
            keys = padded(core.words)
            for site, pattern in (own := self._own(core)):
                self._hosts[pattern].update(core.fields - {ACT})
                self._frames[pattern].add(keys[site : site + 2])
                self._company[pattern].update(other for at, other in own if at == site)
            for piece in core.pieces:
                for a, b in combinations(piece.phrases, 2):
                    self._before[a.fields, b.fields] += 1 + 9 * (a.site == b.site)
                firsts = {phrase.site: phrase for phrase in reversed(piece.phrases)}
                self._leads.update(pattern_of[p] for p in firsts.values() if p in pattern_of)
        self._lendable = sorted(self._frames, key=lambda pattern: -len(pattern.pieces))
        if fewest > 1:  # a large sheet has enough wordings of its own, but for a few
            self._lendable = _commonest_linked(self._lendable)

    def _own(self, core: Pattern) -> Counter[tuple[int, Pattern]]:
        phrases = (phrase for piece in core.pieces for phrase in piece.phrases)
        return Counter((p.site, self._pattern_of[p]) for p in phrases if p in self._pattern_of)

    def sentence(self, core: Pattern, rows: int, is_opening: bool) -> Phrase:
        own = self._own(core)
        fewest = min(self._fewest, len(core.pieces))
        offers = [(site, pattern, n) for (site, pattern), n in own.most_common() if n >= fewest]
        if not core.row.facts.has_groups:
            offers += self._borrowed(core, own, is_opening)
        sites = defaultdict(list)
        kept: dict[frozenset[str], list[Phrase]] = defaultdict(list)
        for site, pattern, count in offers:
            phrase, rivals = self._phrase(pattern, core, count), kept[pattern.fields]
            wider = (rival for rival in rivals if set(rival.needs) <= set(phrase.needs))
            same = [rival for rival in wider if rival.is_chained <= phrase.is_chained]
            is_needless = any(set(r.prefers) <= set(phrase.prefers) for r in same) and not count
            if len(same) < _MOST_RIVALS and not (is_needless or _clash(pattern.needs, core.needs)):
                rivals.append(phrase)
                sites[site].append(phrase)
        required = ({k for p in c.phrases if p.is_required for k in p.says} for c in core.pieces)
        parts: list[str | Slot | Phrase] = []
        for site, (space, part) in enumerate([*self._parts(core, bool(sites[0])), ("", "")]):
            parts += [*self._ordered(sites[site]), space, part]
        return Phrase(
            _opened(_merged(parts), core.row.text != core.row.text.lower()),
            self._says(core),
            tuple(sorted(set.intersection(*required))),
            tuple(core.needs),
            tuple(core.prefers),
            rows,
        )

    def _parts(self, pattern: Pattern, is_inner: bool) -> Iterator[tuple[str, str | Slot]]:
        """Each word as most of its rows have it. A choice that has one value here is spelt out."""
        is_moved = is_inner and not pattern.pieces[0].site  # from the start of its sentence
        for place, words in enumerate(zip(*(piece.words for piece in pattern.pieces[:50]))):
            space, part = Counter((word.space, word.part) for word in words).most_common(1)[0][0]
            if isinstance(part, Slot) and words[0].subject in self._fixed(pattern):
                part = part.write(pattern.row.facts)
            elif is_moved and not place and isinstance(part, str) and part not in self._names:
                is_kept = part[1:2].isupper() or words[0].key.partition("'")[0] == "i"
                part = part if is_kept else part[0].lower() + part[1:]
            yield space, part

    def _fixed(self, pattern: Pattern) -> set[str]:
        single = {need.subject for need in pattern.needs if len(need.classes) == 1}
        return single.intersection(pattern.subjects, self._learner.paraphrased)

    def _says(self, pattern: Pattern) -> tuple[str, ...]:
        return tuple(sorted(pattern.says | self._fixed(pattern)))

    def _phrase(self, pattern: Pattern, core: Pattern, rows: int) -> Phrase:
        is_implied = self._learner.is_implied
        is_chained = _is_coordinate(pattern.keys) and 3 * self._leads[pattern] < len(pattern.pieces)
        return Phrase(
            _merged([each for word in self._parts(pattern, True) for each in word]),
            self._says(pattern),
            needs=tuple(c for c in pattern.needs if not is_implied(c, core.needs, pattern)),
            prefers=tuple(c for c in pattern.prefers if not is_implied(c, core.needs, pattern)),
            rows=rows * (self._fewest > 1),
            is_borrowed=not rows,
            is_chained=is_chained,
        )

    def _borrowed(
        self, core: Pattern, own: Counter[tuple[int, Pattern]], is_opening: bool
    ) -> Iterator[tuple[int, Pattern, int]]:
        keys, natives = padded(core.words), defaultdict(set)
        for site, pattern in own:
            natives[site].add(pattern)
        breaks = sorted(break_points(core.words))
        pauses = {s for s in breaks if is_break(keys[s + 1]) or keys[s + 1] in AUXILIARIES}
        gaps = [site for site in breaks if site in pauses or natives[site]]
        for pattern in self._lendable:
            if _is_coordinate(pattern.keys) and pattern.keys[0] != ",":
                continue  # "and a low of" needs its "with a high of"
            if core.fields & self._hosts[pattern] and pattern.fields.isdisjoint(core.fields):
                sites = [site for site in breaks if keys[site : site + 2] in self._frames[pattern]]
                sites += self._loose_sites(pattern, keys, gaps, natives, is_opening)
                yield from [(site, pattern, 0) for site in sites if site or is_opening][:1]

    def _loose_sites(
        self,
        pattern: Pattern,
        keys: Keys,
        gaps: list[int],
        natives: dict[int, set[Pattern]],
        is_opening: bool,
    ) -> list[int]:
        """After a word that it has followed, beside a phrase that it knows, or at the end."""
        frames, end = self._frames[pattern], len(keys) - 2
        lefts = {left for left, _ in frames} - LINKERS - FREE
        if pattern.keys[0] not in LINKERS or is_opener(pattern.keys):
            return [0] * (START in lefts and is_opener(pattern.keys))
        finals = {left for left, right in frames if right == END}
        is_clause = pattern.keys[0] in _JOINERS - {"("}
        gaps = [s for s in gaps if s and keys[s + 1] != "of" and (s == end or not is_clause)]
        known = {other for other in self._company[pattern] if other.keys[0] in LINKERS}
        sites = [site for site in gaps if keys[site] in lefts]
        sites += [site for site in gaps if natives[site] & known]
        return sites + [end] * (is_opening and len(finals) > 1 and _ends_simply(keys))

    def _ordered(self, phrases: list[Phrase]) -> list[Phrase]:
        """As the rows order their fields; failing that, one that starts a clause comes last."""
        fields = {phrase.fields for phrase in phrases}

        def rank(phrase: Phrase) -> tuple[float, ...]:
            own = phrase.fields
            later = sum(self._before[other, own] > self._before[own, other] for other in fields)
            earlier = sum(self._before[other, own] < self._before[own, other] for other in fields)
            return phrase.lead in _JOINERS - {"("}, later - earlier, phrase.is_chained

        return sorted(phrases, key=rank)


def _ends_simply(keys: Keys) -> bool:
    """Whether a phrase at the end would still be in the clause of the last value."""
    last_slot = max((place for place, key in enumerate(keys) if key[0] == "{"), default=0)
    return _JOINERS.isdisjoint(keys[last_slot:]) and keys[-2] not in LINKERS


def _commonest_linked(phrases: list[Pattern]) -> list[Pattern]:
    """For each thing to be said, the first phrase that starts with a linking word."""
    linked = (phrase for phrase in reversed(phrases) if phrase.keys[0] in LINKERS)
    first = {(p.fields, tuple(p.needs[:1] * bool(p.says))): p for p in linked}
    return [phrase for phrase in phrases if phrase in first.values()]


def _is_coordinate(keys: Keys) -> bool:
    """Whether it may go on with a list, as "and a low of" and ", a low of" do."""
    first, second, *_ = (*keys, "")
    return first in (",", "and", "or") and second not in (LINKERS - {"and", "or"}) | AUXILIARIES


def _clash(conditions: Sequence[Condition], others: Sequence[Condition]) -> bool:
    return any(
        a.subject == b.subject and a.classes and b.classes and not a.classes & b.classes
        for a in conditions
        for b in others
    )


def _merged(parts: Sequence[str | Slot | Phrase]) -> Parts:
    merged: list[str | Slot | Phrase] = []
    for part in filter(None, parts):
        if merged and isinstance(part, str) and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return tuple(merged)


def _opened(parts: Parts, has_capitals: bool) -> Parts:
    """With no space at the start. A phrase that stands there gets its capital back."""
    first, *rest = parts
    if isinstance(first, Phrase):
        word, *more = _opened(first.parts, False)
        word = word[0].upper() + word[1:] if isinstance(word, str) and has_capitals else word
        first = replace(first, parts=(word, *more))
    return tuple(filter(None, [first.lstrip() if isinstance(first, str) else first, *rest]))


def in_order(later: dict[Pattern, int], cores: Sequence[Sequence[Piece]]) -> list[Pattern]:
    """Later sentences, as the rows order the fields that they say."""

    def topic(piece: Piece) -> object:
        return piece.fields - {ACT} or piece.keys

    places = defaultdict(list)
    before: Counter[tuple[object, object]] = Counter()
    for _, *rest in cores:
        before.update(combinations(map(topic, rest), 2))
        for place, piece in enumerate(rest):
            places[topic(piece)].append((place + 0.5) / len(rest))
    wins: dict[object, list[int]] = defaultdict(list)
    for (first, second), count in before.items():
        if count > before[second, first]:
            wins[first].append(-1)
            wins[second].append(1)

    def rank(pattern: Pattern) -> tuple[float, ...]:
        key = topic(pattern.pieces[0])
        return fmean(wins[key] or [0]), fmean(places[key]), -later[pattern]

    return sorted(later, key=rank)
