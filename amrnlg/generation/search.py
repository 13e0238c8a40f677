"""Finding a network's best action sequences: beam search, greedy decoding and sampling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amrnlg.abstraction.alignment import Template
from amrnlg.abstraction.items import Items
from amrnlg.abstraction.vocabulary import BOS, EOS
from amrnlg.generation.costs import Costs, WordClasses
from amrnlg.neural.actions import FORM_COUNT, IMPOSSIBLE, Decoder, from_actions

# Costs are spread over this many tokens, so that rambling on does not make an error cheaper.
_TYPICAL_LENGTH = 10
# An unfinished hypothesis is given up when even this many free tokens would not make it the best.
_GRACE_TOKENS = 2
_SAMPLING_FLOOR = np.log(0.03)  # relative to the likeliest action


@dataclass(frozen=True)
class Hypothesis:
    """`score` is the log-probability a token, less the costs of slots missed or repeated."""

    template: Template
    score: float
    finished: bool = True


def beam_search(
    decoder: Decoder,
    graphs: Sequence[Items],
    costs: Sequence[Costs],
    classes: WordClasses,
    width: int,
    count: int,
) -> list[list[Hypothesis]]:
    """Up to `width` hypotheses for each graph, best first; it searches on until `count` are sure.

    The semantic error is part of the score, so the beam is reranked as it goes. Log-probability is
    divided by length, but by no more than the graph's usual length: beyond that, a run of likely
    stock phrases would only raise the mean.
    """
    beam = _Beam(decoder, graphs, costs, classes)
    limits = np.array([decoder.max_steps(items) for items in graphs])
    endings = np.full((len(graphs), limits.max(), width), IMPOSSIBLE)
    best = np.full((len(graphs), count), IMPOSSIBLE)
    history, usual = [], np.array([cost.usual_length for cost in costs])
    for step in range(limits.max()):
        rows, candidates = beam.rows, beam.expand()
        ended = candidates[:, :, EOS] / np.minimum(step + 1, usual[rows, None])
        ended -= beam.ending_costs() / _TYPICAL_LENGTH
        if step:
            endings[rows, step] = ended
            best[rows] = np.sort(np.concatenate([best[rows], ended], axis=1))[:, -count:]
        candidates[:, :, EOS] = IMPOSSIBLE
        scores, parents, actions = _top(candidates, width)
        hope = scores[:, 0] / np.minimum(step + 2 + _GRACE_TOKENS, usual[rows])
        alive = np.flatnonzero((hope > best[rows, 0]) & (step + 1 < limits[rows]))
        if not len(alive):
            break
        beam.advance(alive, scores[alive], parents[alive], actions[alive])
        history.append(
            dict(zip(beam.rows.tolist(), np.stack([parents, actions], 2)[alive].tolist()))
        )

    def trace(graph: int, ending: int) -> Hypothesis:
        length, position = divmod(ending, width)
        score, path = float(endings[graph, length, position]), []
        for choices in reversed(history[:length]):
            position, action = choices[graph][position]
            path.append(action)
        return Hypothesis(from_actions(reversed(path), decoder.words), score)

    flat = endings.reshape(len(graphs), -1)
    ranked = np.argsort(-flat, axis=1, kind="stable")[:, :width].tolist()
    possible = IMPOSSIBLE / 1e4
    return [
        [trace(graph, ending) for ending in row if flat[graph, ending] > possible]
        for graph, row in enumerate(ranked)
    ]


def greedy_search(
    decoder: Decoder, graphs: Sequence[Items], rngs: Sequence[np.random.Generator] = ()
) -> list[Hypothesis]:
    """The network left to itself: its likeliest action at each step, or with `rngs` a drawn one."""
    decoding, rows = decoder.begin(graphs), np.arange(len(graphs))
    limits = np.array([decoder.max_steps(items) for items in graphs])
    actions = np.full((len(graphs), 1), BOS)
    paths: list[list[int]] = [[] for _ in graphs]
    totals = np.zeros(len(graphs))
    for step in range(limits.max()):
        scores = decoding.step(actions)[:, 0]
        chosen = scores.argmax(axis=1)
        for position, row in enumerate(rows.tolist() if rngs else ()):
            relative = scores[position] - scores[position].max()
            likely = np.flatnonzero(relative > _SAMPLING_FLOOR)
            chosen[position] = likely[
                (relative[likely] + rngs[row].gumbel(size=len(likely))).argmax()
            ]
        totals[rows] += scores[np.arange(len(rows)), chosen]
        for row, action in zip(rows.tolist(), chosen.tolist()):
            paths[row].append(action)
        alive = np.flatnonzero((chosen != EOS) & (step + 1 < limits[rows]))
        if not len(alive):
            break
        rows, actions = rows[alive], chosen[alive, None]
        decoding.select(alive, np.zeros_like(actions))
    return [
        Hypothesis(
            from_actions((action for action in path if action != EOS), decoder.words),
            float(total) / len(path),
            finished=path[-1] == EOS,
        )
        for path, total in zip(paths, totals)
    ]


class _Beam:
    """The live hypotheses of the graphs that are still being searched (`rows`)."""

    def __init__(
        self,
        decoder: Decoder,
        graphs: Sequence[Items],
        costs: Sequence[Costs],
        classes: WordClasses,
    ) -> None:
        self._decoding, self._size, self._classes = (
            decoder.begin(graphs),
            len(decoder.words),
            classes,
        )
        count, longest = len(graphs), max(map(len, graphs))
        self.rows = np.arange(count)
        self._missing = np.zeros((count, longest, 1), np.float32)
        self._repeating = np.zeros((count, 1, longest), np.float32)
        self._forms = np.full((count, 1, longest, FORM_COUNT), IMPOSSIBLE)
        for row, cost in enumerate(costs):
            items = len(cost.missing)
            self._missing[row, :items, 0] = cost.missing
            self._repeating[row, 0, :items] = cost.repeating
            self._forms[row, 0, :items] = np.where(cost.forms, 0, IMPOSSIBLE)
        self._negations = np.array([[cost.negations] for cost in costs], np.float32)
        self._negation_costs = np.array([[cost.negation_cost] for cost in costs], np.float32)
        self._scores = np.zeros((count, 1), np.float32)
        self._actions = np.full((count, 1), BOS)
        self._covered = np.zeros((count, 1, longest), np.float32)

    def expand(self) -> np.ndarray:
        """The score of each hypothesis after each action: (G, K, V + S * F)."""
        scores, covered, classes = (
            self._decoding.step(self._actions),
            self._covered,
            self._classes,
        )
        scores += self._scores[..., None]
        copies = self._forms[self.rows] - (covered * self._repeating[self.rows])[..., None]
        scores[:, :, self._size :] += copies.reshape(*self._actions.shape, -1)
        scores[:, :, classes.forbidden] = IMPOSSIBLE
        surplus = self._negation_costs[self.rows] * (self._negations <= 0)
        scores[:, :, classes.negations] -= surplus[..., None]
        return scores

    def ending_costs(self) -> np.ndarray:
        """What each hypothesis has left unsaid: (G, K)."""
        items = ((1 - self._covered) @ self._missing[self.rows])[..., 0]
        return items + self._negation_costs[self.rows] * np.maximum(self._negations, 0)

    def advance(
        self, alive: np.ndarray, scores: np.ndarray, parents: np.ndarray, actions: np.ndarray
    ) -> None:
        self._decoding.select(alive, parents)
        self.rows, self._scores, self._actions = self.rows[alive], scores, actions
        self._covered = self._covered[alive[:, None], parents]
        graphs, beams = np.nonzero(actions >= self._size)
        self._covered[graphs, beams, (actions[graphs, beams] - self._size) // FORM_COUNT] = 1
        negated = (actions[..., None] == self._classes.negations).any(axis=2)
        self._negations = self._negations[alive[:, None], parents] - negated


def _top(candidates: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each graph's best scores, with their hypotheses and actions. Beats argpartition here."""
    flat, rows = candidates.reshape(len(candidates), -1), np.arange(len(candidates))
    scores, indices = np.empty((len(flat), width), np.float32), np.empty((len(flat), width), int)
    for rank in range(width):
        indices[:, rank] = chosen = flat.argmax(axis=1)
        scores[:, rank] = flat[rows, chosen]
        flat[rows, chosen] = -np.inf
    parents, actions = np.divmod(indices, candidates.shape[2])
    return np.maximum(scores, IMPOSSIBLE), parents, actions
