"""How the attention model is trained: on all rows, for a length set by the corpus's size."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from math import ceil
from statistics import fmean

import numpy as np

from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.vocabulary import BOS, EOS, UNKNOWN, Vocabulary
from amrnlg.evaluation.paper_bleu import PaperBleu
from amrnlg.generation.search import greedy_search
from amrnlg.models.attention.augmentation import Augmenter, without_name
from amrnlg.models.attention.decoder import Source, encode_items
from amrnlg.models.attention.features import frame_features, item_features
from amrnlg.models.attention.network import DROPOUT, AttentionModel, attention_losses
from amrnlg.neural.actions import to_actions
from amrnlg.neural.checkpoint import Checkpoint
from amrnlg.neural.recurrence import Tensor
from amrnlg.training.batches import Batch, Batcher
from amrnlg.training.recipe import Job

BATCH_SIZE = 32
LENGTH_BLUR = 0.6  # batches of one length are quicker, but pull the model towards that length
# The number of steps is this times the square root of the number of distinct pairs.
STEPS_PER_ROOT = 45
LEARNING_RATE = 0.008
# From a prior that already fits the target, harder training forgets more than it teaches.
GENTLE_STEPS_PER_ROOT, GENTLE_LEARNING_RATE = 12, 0.003
FEWEST_STEPS = 350  # in fewer, a long set phrase of the target is not learnt
POOR_FIT, GOOD_FIT = 0.3, 0.6  # the prior's paper BLEU-3 on the target's training pairs
_PROBED_GRAPHS = 200
# From general English: gentler with fewer pairs, and with a batch of English to five of the target.
ENGLISH_PAIRS, ENGLISH_STEPS_PER_ROOT, ENGLISH_LEARNING_RATES = (50, 800), (14, 28), (0.0015, 0.004)
ENGLISH_FEWEST_STEPS, REHEARSAL_SHARE = 100, 0.2
# Graphs that it words this badly follow other conventions than AMR's, so it has much to unlearn.
FOREIGN_FIT, FOREIGN_FEWEST_STEPS, FOREIGN_LEARNING_RATE = 0.15, 250, 0.006
UNNAMED_EVERY = 8  # of the pairs that can lose a name, one in this many is added without it
# With this many pairs there is little to overfit, and a rare concept is better left unknown.
LARGE_CORPUS = 50_000
LARGE_BATCH_SIZE, LARGE_BLUR, LARGE_DROPOUT, LARGE_FEWEST_USES = 64, 0.15, 0.1, 4
HEAVIEST = 3  # a pair's weight in one batch; a pair that occurs once weighs 1

Encoded = tuple[Source, tuple[int, ...]]


class AttentionRecipe:
    decay_share = 0.67
    max_gradient_norm = 0.3
    round_epochs = 1

    @staticmethod
    def tokens(pairs: Sequence[Pair]) -> dict[str, set[str]]:
        features = Counter(f for pair in pairs for row in item_features(pair.items) for f in row)
        fewest = LARGE_FEWEST_USES if len(pairs) >= LARGE_CORPUS else 1
        for pair in pairs if len(pairs) >= LARGE_CORPUS else ():
            features.update(chain.from_iterable(frame_features(pair.items)))
        return {
            "words": {"the", *(t for pair in pairs for t in pair.template if isinstance(t, str))},
            "features": {feature for feature, uses in features.items() if uses >= fewest},
        }

    def __init__(self, job: Job) -> None:
        data = job.data
        words, features = job.vocabularies["words"], job.vocabularies["features"]
        sizes = {name: len(table) for name, table in job.vocabularies.items()}
        is_large = len(data.pairs) >= LARGE_CORPUS
        self.model = AttentionModel(job.settings, sizes, LARGE_DROPOUT if is_large else DROPOUT)
        counts = _encoded(data.pairs, words, features)
        unnamed = [variant for pair in data.pairs if (variant := without_name(pair))]
        for items, template, noun in unnamed[::UNNAMED_EVERY]:
            source = list(encode_items(items, features))
            source[noun] = (UNKNOWN, *source[noun][1:])
            counts[tuple(source), (BOS, *to_actions(template, words), EOS)] = 1
        size, blur = (LARGE_BATCH_SIZE, LARGE_BLUR) if is_large else (BATCH_SIZE, LENGTH_BLUR)
        self._batcher = _batcher(counts, size, blur)
        self._augment = Augmenter([source for source, _ in counts], features, len(words))

        per_root, fewest, self.learning_rate = _intensity(job)
        self.planned_epochs = ceil(max(per_root * len(counts) ** 0.5, fewest) / self._batcher.count)
        rehearsed = _encoded(job.rehearsal, words, features)
        rehearsed = Counter(pair for pair in rehearsed if UNKNOWN not in pair[1])
        self._rehearser = (
            _batcher(rehearsed, self._batcher.size, LENGTH_BLUR) if rehearsed else None
        )
        self._rehearsals = ceil(self._batcher.count * REHEARSAL_SHARE) if rehearsed else 0
        self.steps_per_epoch = self._batcher.count + self._rehearsals

    def batches(self, rng: np.random.Generator) -> Iterator[Batch]:
        batches: Iterable[Batch] = self._batcher.epoch(rng)
        if self._rehearser:
            rehearsed = chain.from_iterable(map(self._rehearser.epoch, repeat(rng)))
            mixed = [*batches, *islice(rehearsed, self._rehearsals)]
            batches = (mixed[index] for index in rng.permutation(len(mixed)))
        for batch in batches:
            self._augment(batch, rng)
            yield batch

    def losses(self, sources: Tensor, targets: Tensor, seed: Tensor) -> Tensor:
        return attention_losses(self.model, sources, targets, seed)

    def validate(self) -> None:
        return None


def _encoded(pairs: Sequence[Pair], words: Vocabulary, features: Vocabulary) -> Counter[Encoded]:
    counts: Counter[Encoded] = Counter()
    for pair in pairs:
        target = (BOS, *to_actions(pair.template, words), EOS)
        counts[encode_items(pair.items, features), target] += pair.count
    return counts


def _batcher(counts: Counter[Encoded], size: int, blur: float) -> Batcher:
    """A frequent pair goes in as several lighter copies, with the same weight in all.

    In a single batch, gradient clipping would cut its weight down, and it would not be learnt.
    Each copy has a count, whose square root is its weight.
    """
    spread = []
    for (source, target), count in counts.items():
        copies = ceil(count**0.5 / HEAVIEST)
        spread += [(source, target, count / copies**2)] * copies
    sources, targets, shares = zip(*spread)
    lengths = [len(source) + len(target) for source, target in zip(sources, targets)]
    return Batcher(sources, targets, shares, size, pad_left=False, lengths=lengths, blur=blur)


def _intensity(job: Job) -> tuple[float, int, float]:
    """The steps for each root of the number of pairs, the fewest steps, and the learning rate."""
    pairs = job.data.pairs
    fit, fits = _fit(job.prior, pairs) if job.prior else POOR_FIT, [POOR_FIT, GOOD_FIT]
    if job.rehearsal and fit < FOREIGN_FIT and not pairs[0].record:
        return STEPS_PER_ROOT, FOREIGN_FEWEST_STEPS, FOREIGN_LEARNING_RATE
    if job.rehearsal:
        per_root = np.interp(len(pairs), ENGLISH_PAIRS, ENGLISH_STEPS_PER_ROOT)
        rate = np.interp(len(pairs), ENGLISH_PAIRS, ENGLISH_LEARNING_RATES)
        return float(per_root), ENGLISH_FEWEST_STEPS, round(float(rate), 4)
    per_root = np.interp(fit, fits, [STEPS_PER_ROOT, GENTLE_STEPS_PER_ROOT])
    rate = np.interp(fit, fits, [LEARNING_RATE, GENTLE_LEARNING_RATE])
    return float(per_root), FEWEST_STEPS, round(float(rate), 4)


def _fit(prior: Checkpoint, pairs: Sequence[Pair]) -> float:
    """How well the prior words the target's graphs."""
    graphs = [pair.items for pair in pairs[:: ceil(len(pairs) / _PROBED_GRAPHS)]]
    bleu, outputs = PaperBleu(pairs), greedy_search(prior.decoder(), graphs)
    return fmean(bleu.score(output.template, items)[0] for output, items in zip(outputs, graphs))
