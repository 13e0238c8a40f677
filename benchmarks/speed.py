"""amrnlg beside its baselines, each in a process of its own. See docs/performance.md."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from amrnlg.abstraction.items import abstract
from amrnlg.domains import load_domain
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.models.attention.features import item_features
from benchmarks.splits import RESULTS, graph_split
from benchmarks.t5 import FULL_STEPS
from benchmarks.timing import Process, processor, run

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


def write_split() -> int:
    """sfxr's unseen split, and the count of its graphs that differ in more than their values."""
    split = graph_split("sfxr", WORK)
    examples = load_domain(split.training).examples
    TRAIN.write_text(
        "".join(f"{e.sentence} === {format_graph(e.graph)}\n" for e in examples), "utf-8"
    )
    graphs = [*map(parse_graph, split.references), *(example.graph for example in examples)]
    distinct = {tuple(item_features(abstract(graph))): graph for graph in graphs}
    GRAPHS.write_text("".join(f"{format_graph(graph)}\n" for graph in distinct.values()), "utf-8")
    return len(distinct)


def attention(t5_steps: int) -> Iterator[Row]:
    write_split()
    options = ("--arch", "attention", "--split", "none", "-o", MODEL)
    training = run(*AMRNLG, "train", "--domain", TRAIN, *options)
    t5, tuning = worker("t5", "tune", TRAIN, WORK / "t5", "--steps", t5_steps)
    peer = f"T5-small, {FULL_STEPS} steps, from the time of {t5_steps}"
    yield f"Attention model, training on sfxr, s ({peer})", training.seconds, t5["training"]
    yield "  peak memory, MB", training.megabytes, tuning.megabytes


def decoding(**_: object) -> Iterator[Row]:
    """Needs the attention section's files."""
    count = write_split()
    theirs, their_process = worker("t5", "decode", WORK / "t5", GRAPHS)
    for name, model in (("Attention model", MODEL), ("`english`", "english")):
        ours, our_process = worker("decoding", model, GRAPHS)
        what = f"{name}, {count} distinct graphs, ms a graph (CTranslate2)"
        yield what, 1e3 / ours["per_second"], 1e3 / theirs["per_second"]
        yield "  peak memory of a process, MB", our_process.megabytes, their_process.megabytes
        yield "  one graph, model loaded, ms", 1e3 * ours["latency"], 1e3 * theirs["latency"]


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

    one = median(*AMRNLG, "generate", "english", repeated(GRAPHS, 1, lines=1))
    tensorflow = median(sys.executable, "-c", "import tensorflow")
    yield (
        "generate english, one graph, whole process, s (import tensorflow)",
        one.seconds,
        tensorflow.seconds,
    )
    yield "  peak memory, MB", one.megabytes, tensorflow.megabytes
    few, many = (run(*AMRNLG, "generate", MODEL, repeated(GRAPHS, n)) for n in (1, 10))
    yield "generate, s (ten times the graphs)", few.seconds, many.seconds
    yield "  peak memory, MB", few.megabytes, many.megabytes
    options = ("--arch", "attention", "--split", "none", "--epochs", 1, "-o", WORK / "scaling.h5")
    small, large = (
        run(*AMRNLG, "train", "--domain", repeated(TRAIN, n, 1000), *options) for n in (1, 10)
    )
    yield "train for one epoch, s (ten times the corpus)", small.seconds, large.seconds


SECTIONS = {f.__name__: f for f in (paper_pass, paper_quality, attention, decoding, scaling)}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--t5-steps", default=FULL_STEPS, help="Run fewer, and scale the time up.")
def main(sections: tuple[str, ...], t5_steps: int) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    path = RESULTS / "speed.json"
    results = json.loads(path.read_text("utf-8")) if path.exists() else {}
    print("| Measure (baseline) | amrnlg | Baseline | Baseline / amrnlg |\n|---|--:|--:|--:|")
    for name in sections or SECTIONS:
        rows = []
        for what, ours, theirs in SECTIONS[name](t5_steps=t5_steps):
            print(f"| {what} | {ours:.4g} | {theirs:.4g} | {theirs / ours:.2f} |", flush=True)
            rows.append({"measure": what, "amrnlg": round(ours, 4), "baseline": round(theirs, 4)})
        results[name] = {"processor": processor(), "cores": os.cpu_count(), "rows": rows}
        path.write_text(json.dumps(results, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
