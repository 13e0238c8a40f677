"""Sentences from the converted model, by CTranslate2."""

import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from amrnlg.grammar.sentences import wordings
from amrnlg.graph.conventions import standardise
from amrnlg.graph.roles import role_of
from amrnlg.graph.tree import Node
from amrnlg.lexicon.frames import split_sense
from amrnlg.lexicon.function_words import FREE
from amrnlg.lexicon.nouns import starts_with_vowel_sound
from amrnlg.models.large.base import BASES, PIECES
from amrnlg.models.large.conversion import converted_files
from amrnlg.models.large.linearisation import TooManyValues, linearise
from amrnlg.models.large.pieces import END, PLACEHOLDERS, Pieces, joined
from amrnlg.neural.actions import Written
from amrnlg.neural.architecture import Settings, Weights

MOST_SOURCE_PIECES, MOST_TARGET_PIECES = 384, 128
_PIECES_IN_BATCH = 1024
_DRAWING_WIDTH = 12
_ARTICLE = re.compile(r"(^A|(?<!\S)a)n?(?= (\S+))")


class Request(NamedTuple):
    """`needed`: the placeholders that the draft has, so that a sentence must have them too.

    `is_event`: the root is a frame with an argument.
    """

    pieces: list[str]
    fillings: dict[str, str]
    needed: list[str]
    is_event: bool


class LargeWriter:
    def __init__(self, settings: Settings, weights: Weights) -> None:
        files = converted_files(BASES[settings.base], weights)
        from ctranslate2 import Translator

        self._pieces = Pieces(files.pop(PIECES))
        self._translator = Translator(
            settings.base, files=files, inter_threads=core_count(), intra_threads=1
        )

    def write(self, graphs: Sequence[Node], width: int) -> list[list[Written]]:
        requests = [request_for(graph, self._pieces) for graph in graphs]
        sources = [request.pieces for request in requests if request]
        # The translator sorts them by length, and gives each core a batch.
        results = iter(
            self._translator.translate_batch(
                sources,
                max_batch_size=_PIECES_IN_BATCH,
                batch_type="tokens",
                beam_size=width,
                num_hypotheses=width,
                max_decoding_length=MOST_TARGET_PIECES,
                disable_unk=True,
                return_scores=True,
                return_end_token=True,
            )
        )
        return [
            _sentences(request, next(results)) if request else [_TOO_LARGE] for request in requests
        ]

    def draw(self, graph: Node, count: int, seed: int) -> list[Written]:
        """From a wide beam, as the library's own sampler cannot be seeded afresh."""
        [sentences] = self.write([graph], max(count, _DRAWING_WIDTH))
        noise = np.random.default_rng(seed).gumbel(size=len(sentences))
        keys = [s.score * (len(s.text.split()) + 2) for s in sentences] + noise
        return [sentences[index] for index in np.argsort(-keys)[:count]]


_TOO_LARGE = Written("", 0.0, ("the graph is too large for the network",))


def request_for(graph: Node, pieces: Pieces) -> Request | None:
    graph = standardise(graph)
    try:
        linearised = linearise(graph, pieces.can_spell)
    except TooManyValues:
        return None
    draft, fillings = linearised.mask(wordings(graph)[0].text)
    source = pieces.split(linearised.source(draft))
    needed = [mark for mark in fillings if mark in draft]
    is_event = bool(split_sense(graph.concept)[1]) and any(
        role_of(role).is_core for role, _ in graph.edges
    )
    request = Request(source, fillings, needed, is_event)
    return request if len(source) <= MOST_SOURCE_PIECES else None


def _sentences(request: Request, result: Any) -> list[Written]:
    """The likeliest in all first: the beam's score is a mean, which favours padding.

    But an event is better said as a sentence than as a phrase: "the killing of the process".
    """
    found = sorted(zip(result.hypotheses, result.scores), key=lambda h: -h[1] * len(h[0]))
    sentences: dict[str, Written] = {}  # two runs of pieces may spell one
    for pieces, score in found:
        written = filled(request, pieces, score)
        sentences.setdefault(written.text, written)
    return sorted(sentences.values(), key=lambda s: request.is_event and s.text[-1:].isalnum())


def filled(request: Request, pieces: list[str], score: float) -> Written:
    text = joined(piece for piece in pieces if piece != END)
    doubts = [
        f"'{request.fillings[mark]}' is missing" for mark in request.needed if mark not in text
    ]
    invented = [mark for mark in PLACEHOLDERS if mark in text and mark not in request.fillings]
    if invented:
        doubts.append("it has a name or number that the graph lacks")
    if pieces[-1:] != [END]:
        doubts.append("the network did not finish it")
    values = str.maketrans(dict.fromkeys(invented, "?") | request.fillings)

    def article(match: re.Match[str]) -> str:
        if match[2] in FREE:  # "vitamin a is"
            return match[0]
        return match[1] + "n" * starts_with_vowel_sound(match[2].translate(values))

    return Written(_ARTICLE.sub(article, text).translate(values), score, tuple(doubts))


def core_count() -> int:
    """Those that this process may use, or as many as OMP_NUM_THREADS says."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
