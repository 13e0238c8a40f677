"""Examples as pieces, with drafts of varied quality, packed into batches of one shape."""

import logging
import math
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from amrnlg.corpus.examples import Example
from amrnlg.errors import AmrnlgError
from amrnlg.grammar.sentences import wordings
from amrnlg.graph.conventions import standardise
from amrnlg.models.large.linearisation import TooManyValues, linearise
from amrnlg.models.large.pieces import PLACEHOLDERS, Pieces
from amrnlg.models.large.writer import MOST_SOURCE_PIECES, MOST_TARGET_PIECES, core_count

logger = logging.getLogger(__name__)

# So that a stored adapter does not depend on today's grammar, nor trust it.
NO_DRAFT_SHARE, DAMAGED_DRAFT_SHARE = 0.12, 0.15
SHUFFLED_SHARE = 0.25
_CHUNK, _LEAST_CHUNKS_FOR_PROCESSES = 1000, 20
_UNKNOWN_ID = 2
_OPEN_ROWS = 16


class Pair(NamedTuple):
    source: np.ndarray
    target: np.ndarray


Row = list[Pair]


def encode(examples: Sequence[Example], model: bytes, count: int, seed: int) -> list[list[Pair]]:
    """`count` versions of each example that can be learnt from. `model` is that of the pieces."""
    starts = range(0, len(examples), _CHUNK)
    chunks = [examples[start : start + _CHUNK] for start in starts]
    seeds = [f"{seed} {start}" for start in starts]
    work = partial(_encode_chunk, model, count)
    if len(chunks) < _LEAST_CHUNKS_FOR_PROCESSES:
        results = list(map(work, chunks, seeds))
    else:
        with ProcessPoolExecutor(core_count(), multiprocessing.get_context("spawn")) as pool:
            results = list(pool.map(work, chunks, seeds))
    outcomes = [outcome for result in results for outcome in result]
    reasons = [outcome for outcome in outcomes if isinstance(outcome, str)]
    for reason in sorted(set(reasons)):
        logger.warning("left out %d of %d rows: %s", reasons.count(reason), len(outcomes), reason)
    if len(reasons) == len(outcomes):
        raise AmrnlgError("no row is left to train on")
    return [outcome for outcome in outcomes if not isinstance(outcome, str)]


def _encode_chunk(
    model: bytes, count: int, examples: Sequence[Example], seed: str
) -> list[list[Pair] | str]:
    pieces, rng = Pieces(model), Random(seed)
    return [_versions(example, pieces, count, rng) for example in examples]


def _versions(example: Example, pieces: Pieces, count: int, rng: Random) -> list[Pair] | str:
    """Or why there are none."""
    graph, sentence = standardise(example.graph), example.sentence
    wording, pairs = wordings(graph)[0].text, []
    for _ in range(count):
        # Few graphs have many values, so the later placeholders would go untrained.
        marks = rng.sample(PLACEHOLDERS, len(PLACEHOLDERS)) if rng.random() < 0.5 else PLACEHOLDERS
        shuffler = rng if rng.random() < SHUFFLED_SHARE else None
        try:
            linearised = linearise(graph, pieces.can_spell, marks, shuffler)
        except TooManyValues:
            return "the graph has too many names and numbers"
        (draft, _), (target, _) = linearised.mask(wording), linearised.mask(sentence)
        if any(mark in draft and mark not in target for mark in linearised.values):
            return "the sentence does not have a name or number as its graph has it"
        source_ids = pieces.ids(linearised.source(_varied(draft, rng)))
        target_ids = pieces.ids(target)
        if len(source_ids) > MOST_SOURCE_PIECES or len(target_ids) > MOST_TARGET_PIECES:
            return "the graph or the sentence is too long"
        if _UNKNOWN_ID in target_ids:
            return "the sentence has a character that the model cannot write"
        pairs.append(Pair(np.array(source_ids, np.int16), np.array(target_ids, np.int16)))
    return pairs


def _varied(draft: str, rng: Random) -> str:
    chance, words = rng.random(), draft.split()
    if chance < NO_DRAFT_SHARE:
        return ""
    if chance < NO_DRAFT_SHARE + DAMAGED_DRAFT_SHARE and len(words) > 2:
        start = rng.randrange(len(words))
        phrase = slice(start, start + rng.randint(1, 3))
        moved, words[phrase] = words[phrase], []
        if rng.random() < 0.6:
            place = rng.randrange(len(words) + 1)
            words[place:place] = moved
    return " ".join(words)


class Packing:
    """Several pairs share a row, and every batch has one shape, so the step is compiled once."""

    def __init__(self, versions: Sequence[Sequence[Pair]], pairs_in_batch: int) -> None:
        self._versions = versions
        sizes = np.array([(len(p.source), len(p.target)) for pairs in versions for p in pairs])
        (source_mean, target_mean), (source_most, target_most) = sizes.mean(0), sizes.max(0)
        self._source_width = _rounded_up(max(source_most, 2 * source_mean))
        self._target_width = _rounded_up(
            max(target_most, self._source_width * target_mean / source_mean)
        )
        self._rows = math.ceil(pairs_in_batch * source_mean / self._source_width)

    def epoch(self, epoch: int, seed: int) -> list[list[Row]]:
        order = np.random.default_rng([seed, epoch]).permutation(len(self._versions))
        rows: list[Row] = []
        room: list[tuple[int, int]] = []
        for pairs in map(self._versions.__getitem__, order):
            pair = pairs[epoch % len(pairs)]
            source, target = len(pair.source), len(pair.target)
            recent = range(max(len(rows) - _OPEN_ROWS, 0), len(rows))
            fitting = (i for i in recent if source <= room[i][0] and target <= room[i][1])
            if (index := next(fitting, len(rows))) == len(rows):
                rows.append([])
                room.append((self._source_width, self._target_width))
            rows[index].append(pair)
            room[index] = (room[index][0] - source, room[index][1] - target)
        return [rows[start : start + self._rows] for start in range(0, len(rows), self._rows)]

    def arrays(self, rows: Sequence[Row]) -> dict[str, np.ndarray]:
        """Each is (B, S) or (B, T). A segment is the number of a pair in its row, or 0."""
        sources = np.zeros((2, self._rows, self._source_width), np.int32)
        targets = np.zeros((3, self._rows, self._target_width), np.int32)
        for row, pairs in enumerate(rows):
            read = written = 0
            for segment, (source, target) in enumerate(pairs, 1):
                here = slice(read, read := read + len(source))
                sources[0, row, here], sources[1, row, here] = source, segment
                here = slice(written, written := written + len(target))
                targets[0, row, here], targets[1, row, here] = target, segment
                targets[2, row, here.start + 1 : here.stop] = target[:-1]
        names = ["sources", "source_segments", "targets", "target_segments", "previous"]
        return dict(zip(names, [*sources, *targets]))


def _rounded_up(width: float) -> int:
    return 16 * math.ceil(width / 16)
