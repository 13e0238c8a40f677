"""The figures of docs/annotation.md. Each command prints JSON; resources/annotation keeps it.

Needs the `test` extra, and the public corpora.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from os import environ
from pathlib import Path

import click
import penman
import smatch

from amrnlg.abstraction.items import abstract
from amrnlg.annotation.annotator import Annotator
from amrnlg.annotation.automatic import utterances
from amrnlg.annotation.coverage import uncovered_words
from amrnlg.annotation.parsing.composition import compose
from amrnlg.corpus.catalogue import CATALOGUE
from amrnlg.corpus.download import data_folder, locate
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_published
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.graph.blocks import Block
from amrnlg.graph.notation import format_graph
from amrnlg.graph.tree import Node
from amrnlg.lines import read_lines

Counts = tuple[int, int, int]  # triples: matched, proposed, the author's
AUTOMATIC = [name for name, domain in CATALOGUE.items() if domain.automatic]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("smatch")
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("names", nargs=-1, required=True)
@click.option("--validation", is_flag=True, help="Hold out a part of the training file instead.")
def smatch_command(folder: Path, names: tuple[str, ...], validation: bool) -> None:
    """Smatch against the author's graphs.

    FOLDER has NAME.train.txt (the examples), NAME.test.graphs and NAME.test.refs.
    """
    results = {}
    for name in names:
        examples: Sequence[Example]
        examples = read_published(name, [folder / f"{name}.train.txt"]).examples
        if validation:
            examples, held_out = split_examples(examples, "unseen", 0.13, seed="a")
            tests = list({example.graph: example for example in reversed(held_out)}.values())
        else:
            tests = read_tests(folder, name)
        results[name] = score(examples, tests)
    click.echo(json.dumps(results, indent=2))


def read_tests(folder: Path, name: str) -> list[Example]:
    """Each test graph with its first reference."""
    graphs, references = (read_lines(folder / f"{name}.test.{end}") for end in ("graphs", "refs"))
    return [
        Example(sentences.split("\t")[0], Block(name, number, graph).parse(warn=False))
        for number, (graph, sentences) in enumerate(zip(graphs, references, strict=True), 1)
    ]


def score(examples: Sequence[Example], tests: Sequence[Example]) -> dict[str, object]:
    annotator = Annotator(examples)
    groups: dict[str, list[Counts]] = defaultdict(list)
    for test in tests:
        proposal = annotator.annotate(test.sentence)
        counts = match(proposal.graph, test.graph)
        review = "marked for review" if proposal.doubt else "not marked"
        for group in ("all", f"method {proposal.method}", review):
            groups[group].append(counts)
        tokens = annotator.known.tag(test.sentence)
        groups["baseline: rules alone"].append(match(compose(tokens).draft.to_tree(), test.graph))
        nearest = annotator.known.nearest(tokens, 1)
        copied = nearest[0][1].graph if nearest else examples[0].graph
        groups["baseline: copy the nearest"].append(match(copied, test.graph))
    return {
        group: {"sentences": len(counts), "smatch": f_score(counts)}
        for group, counts in sorted(groups.items())
    }


def match(proposed: Node, gold: Node) -> Counts:
    smatch.match_triple_dict.clear()  # smatch keeps the last pair's scores in a global
    return smatch.get_amr_match(without_repeats(proposed), without_repeats(gold))


def without_repeats(graph: Node) -> str:
    """smatch matches a repeated triple with each of its copies, which can give a score over 1."""
    decoded = penman.decode(format_graph(graph))
    return penman.encode(penman.Graph(dict.fromkeys(decoded.triples), decoded.top), indent=None)


def f_score(counts: Sequence[Counts]) -> float:
    return round(smatch.compute_f(*map(sum, zip(*counts)))[2], 3)


@main.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice(AUTOMATIC))
def coverage(names: tuple[str, ...]) -> None:
    """The share of an automatic domain's rows whose graph has all their content words."""
    results = {}
    for name in names:
        corpus = load_domain(name)
        covered = by_rule = 0
        graphs = (example.graph for example in corpus.examples)
        for (row, graph), count in Counter(zip(utterances(name), graphs, strict=True)).items():
            tokens = row.tokens()
            if not uncovered_words(tokens, abstract(graph)):
                covered += count
                by_rule += count * (not compose(tokens).guessed)
        rows = len(corpus.examples)
        results[name] = {
            "rows": rows,
            "covered": round(covered / rows, 4),
            "covered_without_guessing": round(by_rule / rows, 4),
            "data_hash": corpus.data_hash,
        }
    click.echo(json.dumps(results, indent=2))


@main.command()
@click.argument("name", type=click.Choice(AUTOMATIC))
def build(name: str) -> None:
    """Time and memory of a process that builds a domain, and of one that then loads it."""
    program = (
        f"import resource, amrnlg.domains; amrnlg.domains.load_domain({name!r});"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    for file in CATALOGUE[name].files:
        locate(file)  # a download is not a part of the time
    results = {}
    with tempfile.TemporaryDirectory() as cache:
        variables = {**environ, "AMRNLG_CACHE": cache, "AMRNLG_DATA": str(data_folder())}
        for step in ("build", "load"):
            start, before = (
                time.perf_counter(),
                sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]),
            )
            kilobytes = subprocess.check_output([sys.executable, "-c", program], env=variables)
            after = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            results[step] = {
                "cpu_seconds": round(after - before, 1),
                "wall_seconds": round(time.perf_counter() - start, 1),
                "peak_megabytes": int(kilobytes) // 1024,
            }
    click.echo(json.dumps({name: results}, indent=2))


@main.command()
@click.option("--seed", default=2017)
def sample(seed: int) -> None:
    """Print 100 random RefCOCO rows to read: the row (from 0), its words and its graph."""
    examples = load_domain("refcoco").examples
    for row in sorted(random.Random(seed).sample(range(len(examples)), 100)):
        click.echo(f"{row}\t{examples[row].sentence}\t{format_graph(examples[row].graph)}")


if __name__ == "__main__":
    main()
