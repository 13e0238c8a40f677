"""How the paper model is trained: cross-entropy, Adam, batches of 128, stopping on validation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from amrnlg.abstraction.alignment import abstract_tokens
from amrnlg.abstraction.consensus import Tokens, consensus
from amrnlg.abstraction.items import Items, symbols
from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.vocabulary import BOS, EOS
from amrnlg.evaluation.paper_bleu import PaperBleu
from amrnlg.generation.search import greedy_search
from amrnlg.models.paper.decoder import PaperDecoder, encode_symbols
from amrnlg.models.paper.network import build_paper_model, paper_losses
from amrnlg.neural.recurrence import Tensor
from amrnlg.neural.variables import get_weights
from amrnlg.training.batches import Batch, Batcher
from amrnlg.training.recipe import Job

BATCH_SIZE = 128
LENGTH_BLUR = 0.25
MAX_STEPS = 5000
UNVALIDATED_STEPS = 1000  # for a corpus too small to spare validation rows
ROUND_STEPS = 100


class PaperRecipe:
    learning_rate = 0.008
    decay_share = 0.3
    max_gradient_norm = 1.0

    @staticmethod
    def tokens(pairs: Sequence[Pair]) -> dict[str, set[str]]:
        sides = ((*symbols(p.items), *abstract_tokens(p.template, p.items)) for p in pairs)
        return {"words": {token for side in sides for token in side}}

    def __init__(self, job: Job) -> None:
        pairs, validation, words = job.data.pairs, job.data.validation, job.vocabularies["words"]
        self._job, settings = job, job.settings
        self.model = build_paper_model(settings, len(words))
        counts: Counter[tuple[Tokens, Tokens]] = Counter()
        for pair in pairs if job.options.all_wordings else consensus(pairs):
            counts[symbols(pair.items), abstract_tokens(pair.template, pair.items)] += pair.count
        self._batcher = Batcher(
            [encode_symbols(source, words, settings.reverse) for source, _ in counts],
            [(BOS, *(words[token] for token in target), EOS) for _, target in counts],
            list(counts.values()),
            BATCH_SIZE,
            pad_left=True,
            lengths=[len(target) + 2 for _, target in counts],
            blur=LENGTH_BLUR,
        )
        self.steps_per_epoch = self._batcher.count
        steps = MAX_STEPS if validation else UNVALIDATED_STEPS
        self.planned_epochs = ceil(steps / self.steps_per_epoch)
        self.round_epochs = ceil(ROUND_STEPS / self.steps_per_epoch)
        self._bleu = PaperBleu([*pairs, *validation])
        first: dict[tuple[str, ...], Items] = {}
        self._validation: Counter[Items] = Counter()
        for pair in validation:
            self._validation[first.setdefault(symbols(pair.items), pair.items)] += pair.count

    def batches(self, rng: np.random.Generator) -> Iterator[Batch]:
        return self._batcher.epoch(rng)

    def losses(self, sources: Tensor, targets: Tensor, seed: Tensor) -> Tensor:
        return paper_losses(self.model, sources, targets)

    def validate(self) -> float | None:
        """Paper BLEU-4."""
        if not self._validation:
            return None
        decoder = PaperDecoder(self._job.settings, self._job.vocabularies, get_weights(self.model))
        graphs = list(self._validation)
        outputs = greedy_search(decoder, graphs)
        scores = [self._bleu.score(o.template, items)[1] for o, items in zip(outputs, graphs)]
        return float(np.average(scores, weights=list(self._validation.values())))
