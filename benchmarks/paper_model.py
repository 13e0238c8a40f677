"""The paper model's training, ours and plain. Each command prints one line of JSON."""

import json
import statistics
import time
from dataclasses import replace

import click
import numpy as np

from amrnlg.abstraction.alignment import abstract_tokens
from amrnlg.abstraction.items import symbols
from amrnlg.abstraction.vocabulary import BOS, EOS, Vocabulary
from amrnlg.domains import load_domain
from amrnlg.evaluation.paper_bleu import PaperBleu
from amrnlg.evaluation.rows import HeldOut
from amrnlg.models.paper.recipe import PaperRecipe
from amrnlg.neural.actions import pad
from amrnlg.neural.architecture import choose_settings, find_architecture
from amrnlg.neural.backend import keras
from amrnlg.training.options import Options
from amrnlg.training.recipe import Job
from amrnlg.training.selection import select_rows
from amrnlg.training.step import Stepper


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("domain")
def ours(domain: str) -> None:
    """A pass over every wording, which is what the plain recipe learns; and a step's products."""
    options = Options(all_wordings=True)
    data = select_rows([load_domain(domain)], options, find_architecture("paper"))
    words = Vocabulary().grown(PaperRecipe.tokens(data.pairs)["words"])
    settings = replace(
        choose_settings("paper"), max_length=max(len(p.template) for p in data.pairs)
    )
    recipe = PaperRecipe(Job(settings, {"words": words}, data, options, prior=None))
    stepper, passes = Stepper(recipe), []
    for _ in range(4):
        start, batches = time.perf_counter(), list(recipe.batches(np.random.default_rng(0)))
        for batch in batches:
            stepper(batch, 0.001, 0)
        passes.append(time.perf_counter() - start)
    seconds = statistics.median(passes[1:])  # the first pass traces
    products = statistics.fmean(product_seconds(batch, len(words)) for batch in batches)
    print(json.dumps({"pass": seconds, "step": seconds / len(batches), "products": products}))


def product_seconds(batch, vocabulary: int, units: int = 50, layers: int = 4) -> float:
    """The matrix products of a step's two passes, each as large as it can be, with no padding."""
    read, said = np.count_nonzero(batch.sources), np.count_nonzero(batch.targets)
    steps, tokens = batch.sources.shape[1] + layers * batch.targets.shape[1], read + layers * said
    shapes = [  # how many, rows, inner, columns
        (steps, round(tokens / steps), units, 4 * units),
        (steps, round(tokens / steps), 4 * units, units),
        (1, units, tokens, 4 * units),
        (3, len(batch.sources) + (layers - 1) * said, units, 4 * units),
        (3, said, units, vocabulary),
    ]
    total = 0.0
    for count, rows, inner, columns in shapes:
        left, right = np.ones((rows, inner), "f"), np.ones((inner, columns), "f")
        out = left @ right
        start = time.perf_counter()
        for _ in range(count):
            np.matmul(left, right, out=out)
        total += time.perf_counter() - start
    return total


@main.command()
@click.argument("domain")
@click.option("--seconds", type=float, default=0, help="Train this long; at least two passes.")
def plain(domain: str, seconds: float) -> None:
    """The released scripts' recipe: stock layers, dense one-hot arrays, one length, every row."""
    held_out = HeldOut(load_domain(domain), "random")
    words = Vocabulary().grown(PaperRecipe.tokens(list(held_out.pairs.values()))["words"])
    pairs = [held_out.pairs[example] for example in (*held_out.training, *held_out.examples)]

    def one_hot(sequences) -> np.ndarray:
        ids = pad([[BOS, *(words[token] for token in tokens), EOS] for tokens in sequences])
        return np.eye(len(words), dtype=np.float32)[ids]

    inputs = one_hot(symbols(pair.items) for pair in pairs)
    targets = one_hot(abstract_tokens(pair.template, pair.items) for pair in pairs)
    keras.utils.set_random_seed(0)
    model = keras.Sequential(
        [
            keras.Input(inputs.shape[1:]),
            keras.layers.LSTM(50),
            keras.layers.RepeatVector(targets.shape[1]),
            *(keras.layers.LSTM(50, return_sequences=True) for _ in range(4)),
            keras.layers.Dense(len(words), activation="softmax"),
        ]
    )
    model.compile("adam", "categorical_crossentropy")
    rows, marks = len(held_out.training), [time.perf_counter()]

    def after_epoch(*_) -> None:
        marks.append(time.perf_counter())
        model.stop_training = len(marks) > 2 and marks[-1] - marks[0] > seconds

    callbacks = [keras.callbacks.LambdaCallback(on_epoch_end=after_epoch)]
    model.fit(inputs[:rows], targets[:rows], 128, epochs=10_000, verbose=0, callbacks=callbacks)
    scores, whole_file = [], PaperBleu(held_out.pairs.values())
    for pair, ids in zip(pairs[rows:], model.predict(inputs[rows:], 128, verbose=0).argmax(2)):
        said = [*ids[1:], EOS]
        tokens = tuple(words.tokens[token] for token in said[: said.index(EOS)])
        scores.append(whole_file.score(tokens, pair.items)[1])
    result = {"pass": np.median(np.diff(marks)[1:]), "epochs": len(marks) - 1}
    print(json.dumps(result | {"paper_bleu4": statistics.fmean(scores)}))


if __name__ == "__main__":
    main()
