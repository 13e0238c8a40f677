"""Training and test parts. They depend on the corpus alone, never on a command's --seed."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from amrnlg.corpus.examples import Example
from amrnlg.errors import AmrnlgError

SPLITS = ("random", "unseen", "none")
TEST_SHARE = 0.2


def split_examples(
    examples: Sequence[Example], split: str, share: float = TEST_SHARE, seed: str = "test"
) -> tuple[list[Example], list[Example]]:
    """The rows to keep and about `share` of the rows to hold out, both in corpus order."""
    if split not in SPLITS:
        raise AmrnlgError(f"unknown split '{split}'; choose from {', '.join(SPLITS)}")
    wanted = round(share * len(examples))
    held_out: set[int] = set()
    if split == "random":
        held_out.update(_shuffled(len(examples), seed)[:wanted])
    elif split == "unseen":
        sizes = list(Counter(example.input for example in examples).items())
        graphs = set()
        for index in _shuffled(len(sizes), seed):
            graph, size = sizes[index]
            # One very common graph would otherwise be most of the test part.
            if size <= min(wanted, max(1, share * len(examples) / 10)):
                graphs.add(graph)
                wanted -= size
        held_out.update(i for i, example in enumerate(examples) if example.input in graphs)
    kept = [example for i, example in enumerate(examples) if i not in held_out]
    return kept, [examples[i] for i in sorted(held_out)]


def _shuffled(count: int, seed: str) -> list[int]:
    """Ordered by a hash, which no release of Python or NumPy can change."""
    return sorted(range(count), key=lambda i: hashlib.sha256(f"{seed}:{i}".encode()).digest())
