"""amrnlg beside its baselines, each in a process of its own. See docs/performance.md."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from amrnlg.corpus.reader import read_corpus
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.evaluation.surface import surface_scores
from amrnlg.graph.blocks import read_blocks
from amrnlg.graph.notation import format_graph
from benchmarks.t5 import FULL_STEPS
from benchmarks.timing import Process, run

WORK = Path("build/bench")
AMRNLG = (sys.executable, "-m", "amrnlg")
TRAIN, GRAPHS, MODEL = WORK / "train.txt", WORK / "test.graphs", WORK / "attention.h5"

Row = tuple[str, float, float]  # what, ours, the baseline's


def worker(module: str, *arguments: object) -> tuple[dict, Process]:
    process = run(sys.executable, "-m", f"benchmarks.{module}", *arguments)
    return json.loads(process.stdout.splitlines()[-1]), process


def paper_pass(**_: object) -> Iterator[Row]:
    ours, our_process = worker("paper_model", "ours", "sfxr")
    plain, plain_process = worker("paper_model", "plain", "sfxr")
    yield "Paper model, a pass over sfxr, s (plain Keras)", ours["pass"], plain["pass"]
    yield "  peak memory, MB", our_process.megabytes, plain_process.megabytes
    yield "One step, ms (its matrix products alone)", 1e3 * ours["step"], 1e3 * ours["products"]


def paper_quality(**_: object) -> Iterator[Row]:
    model = WORK / "gre.h5"
    ours = run(*AMRNLG, "train", "--domain", "gre", "--epochs", 120, "-o", model)
    scores = json.loads(run(*AMRNLG, "evaluate", model, "--domain", "gre", "--json").stdout)
    plain, process = worker("paper_model", "plain", "gre", "--seconds", 10 * ours.seconds)
    yield "Paper model, training on gre, s (plain Keras)", ours.seconds, process.seconds
    yield "  paper BLEU-4", scores["paper_bleu4"], plain["paper_bleu4"]


def write_split(split: Path | None) -> list[list[str]]:
    """Write sfxr's training rows and unseen test graphs, and return the graphs' references."""
    if split:
        training = read_corpus(Path(f"{split}.train.txt")).examples
        graphs = Path(f"{split}.test.graphs").read_text("utf-8").splitlines()
        lines = Path(f"{split}.test.refs").read_text("utf-8").splitlines()
        records = [record.parse(warn=False) for record in read_blocks(graphs, split.name)]
        tests = [(graph, line.split("\t")) for graph, line in zip(records, lines)]
    else:
        training, test = split_examples(load_domain("sfxr").examples, "unseen")
        distinct = dict.fromkeys(example.graph for example in test)
        tests = [(graph, [e.sentence for e in test if e.graph == graph]) for graph in distinct]
    rows = (f"{example.sentence} === {format_graph(example.graph)}\n" for example in training)
    TRAIN.write_text("".join(rows), "utf-8")
    GRAPHS.write_text("".join(f"{format_graph(graph)}\n" for graph, _ in tests), "utf-8")
    return [references for _, references in tests]


def attention(split: Path | None, t5_steps: int) -> Iterator[Row]:
    references = write_split(split)
    options = ("--arch", "attention", "--split", "none", "-o", MODEL)
    training = run(*AMRNLG, "train", "--domain", TRAIN, *options)
    t5, tuning = worker("t5", "tune", TRAIN, WORK / "t5", "--steps", t5_steps)
    peer = f"T5-small, {FULL_STEPS} steps, from the time of {t5_steps}"
    yield f"Attention model, training on sfxr, s ({peer})", training.seconds, t5["training"]
    yield "  peak memory, MB", training.megabytes, tuning.megabytes
    ours, our_process = worker("decoding", MODEL, GRAPHS)
    theirs, their_process = worker("t5", "decode", WORK / "t5", GRAPHS)
    bleu = [surface_scores(side["outputs"], references)["bleu"] for side in (ours, theirs)]
    yield f"  BLEU (T5-small after {t5_steps} steps)", *bleu
    per_thousand = (1e3 / side["per_second"] for side in (ours, theirs))
    yield f"Decoding {len(references)} graphs, ms a graph (CTranslate2)", *per_thousand
    yield "  peak memory, MB", our_process.megabytes, their_process.megabytes
    yield (
        "One graph, model loaded, ms (CTranslate2)",
        1e3 * ours["latency"],
        1e3 * theirs["latency"],
    )


def scaling(**_: object) -> Iterator[Row]:
    """Needs the attention section's files."""

    def median(*command: object) -> Process:
        return sorted((run(*command) for _ in range(3)), key=lambda p: p.seconds)[1]

    def repeated(source: Path, times: int, lines: int | None = None) -> Path:
        """Each copy gets concepts of its own, so that it is no duplicate of another."""
        text = "".join(source.read_text("utf-8").splitlines(keepends=True)[:lines])
        copies = (
            text.replace(")\n", f" :mod {'x' * (n % 10)}{'y' * (n // 10)}z)\n")
            for n in range(times)
        )
        (WORK / "repeated.txt").write_text("".join(copies), "utf-8")
        return WORK / "repeated.txt"

    one = median(*AMRNLG, "generate", MODEL, repeated(GRAPHS, 1, lines=1))
    tensorflow = median(sys.executable, "-c", "import tensorflow")
    yield (
        "generate, one graph, whole process, s (import tensorflow)",
        one.seconds,
        tensorflow.seconds,
    )
    yield "  peak memory, MB", one.megabytes, tensorflow.megabytes
    few, many = (run(*AMRNLG, "generate", MODEL, repeated(GRAPHS, n)) for n in (2, 20))
    yield "generate, s (ten times the graphs)", few.seconds, many.seconds
    yield "  peak memory, MB", few.megabytes, many.megabytes
    options = ("--arch", "attention", "--split", "none", "--epochs", 1, "-o", WORK / "scaling.h5")
    small, large = (
        run(*AMRNLG, "train", "--domain", repeated(TRAIN, n, 1000), *options) for n in (1, 10)
    )
    yield "train for one epoch, s (ten times the corpus)", small.seconds, large.seconds


SECTIONS = {f.__name__: f for f in (paper_pass, paper_quality, attention, scaling)}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--split", type=Path, help="A fixed sfxr split, as benchmarks/quality.py reads.")
@click.option("--t5-steps", default=FULL_STEPS, help="Run fewer, and scale the time up.")
def main(sections: tuple[str, ...], split: Path | None, t5_steps: int) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    print("| Measure (baseline) | amrnlg | Baseline | Baseline / amrnlg |\n|---|--:|--:|--:|")
    for name in sections or SECTIONS:
        for what, ours, theirs in SECTIONS[name](split=split, t5_steps=t5_steps):
            print(f"| {what} | {ours:.4g} | {theirs:.4g} | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main()
