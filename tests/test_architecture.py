"""The layout: the order of imports, and a third architecture that lives in this file alone."""

import subprocess
import sys
from pathlib import Path

import numpy as np

import amrnlg
from amrnlg.abstraction.vocabulary import BOS, EOS
from amrnlg.neural.actions import FORM_COUNT, IMPOSSIBLE, to_actions
from amrnlg.neural.architecture import Architecture
from amrnlg.neural.backend import keras, tf
from amrnlg.neural.numpy_layers import log_softmax
from amrnlg.training.batches import Batcher


class BigramDecoder:
    """The next word depends on the last one. It ignores the graph, and copies nothing."""

    def __init__(self, settings, vocabularies, weights):
        self.words, self._table = vocabularies["words"], weights["bigrams.embeddings"]

    def encode(self, items):
        return ()

    def max_steps(self, items):
        return 10

    def begin(self, graphs):
        self._copies = FORM_COUNT * max(map(len, graphs))
        return self

    def step(self, previous):
        words = log_softmax(self._table[np.minimum(previous, len(self.words) - 1)])
        return np.pad(words, [(0, 0), (0, 0), (0, self._copies)], constant_values=IMPOSSIBLE)

    def select(self, graphs, parents):
        pass


class BigramRecipe:
    learning_rate, decay_share, max_gradient_norm = 0.3, 0.1, 1.0
    steps_per_epoch, planned_epochs, round_epochs = 1, 60, 1

    @staticmethod
    def tokens(pairs):
        return {"words": {word for pair in pairs for word in pair.words}}

    def __init__(self, job):
        words = job.vocabularies["words"]
        table = keras.layers.Embedding(len(words), len(words), name="bigrams")
        self.model = keras.Sequential([keras.Input((None,), dtype="int32"), table])
        rows = [(BOS, *to_actions(pair.words, words), EOS) for pair in job.data.pairs]
        ones = [1] * len(rows)
        self.batches = Batcher(rows, rows, ones, 8, False, ones, 0).epoch

    def losses(self, sources, targets, seed):
        logits = self.model(targets[:, :-1])
        return tf.nn.sparse_softmax_cross_entropy_with_logits(targets[:, 1:], logits)

    def validate(self):
        return None


class Bigram(Architecture, name="bigram"):
    decoder = BigramDecoder
    recipe = f"{__name__}:BigramRecipe"

    def weight_shapes(self, settings):
        return {"bigrams.embeddings": ("words", "words")}


def test_a_third_architecture_trains_saves_loads_and_generates(run, tmp_path):
    (tmp_path / "a.txt").write_text("hello there === (h / hello)\n")
    (tmp_path / "b.txt").write_text("goodbye for now === (g / goodbye)\n")
    first, second = tmp_path / "a.h5", tmp_path / "b.h5"
    run("train", "--domain", tmp_path / "a.txt", "--arch", "bigram", "--split", "none", "-o", first)
    assert run("generate", first, "--strict", input="(h / hello)").stdout.lower() == "hello there\n"
    amrnlg.transfer(first, tmp_path / "b.txt", second, split="none")
    assert amrnlg.load(second).generate("(g / goodbye)", strict=True).lower() == "goodbye for now"


def test_an_unknown_architecture_is_refused(refused):
    assert "attention or" in refused("train", "--domain", "demo-source", "--arch", "os.path")


def test_a_package_imports_only_from_those_below_it():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    done = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)
    assert done.returncode == 0 and "3 kept" in done.stdout, done.stdout
