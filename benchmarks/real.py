"""Score models on graphs that people annotated, against those people's sentences.

    python -m benchmarks.real rules english [--judge] [--sets FOLDER] [--validation] [--store]

prince and dialogue are built from fetched data. The guidelines' examples have no stated terms and
are not fetched: give their amr.md with --guidelines, or a folder of NAME.test.graphs and
NAME.test.refs with --sets. --judge needs the `peers` extra. Choose settings with --validation.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

import sacrebleu

import amrnlg
from amrnlg.corpus.download import locate
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import read_published
from amrnlg.domains import load_domain
from amrnlg.errors import InputError
from amrnlg.graph.notation import format_graph, parse_graph
from amrnlg.pretraining.gold import VALIDATION_BATCHES, wiser_pairs

RESULTS = Path(__file__).parent.parent / "resources" / "benchmarks"
NAMES = ("prince", "guidelines", "dialogue")
_LAST_TRAINING_BATCH = 17

References = dict[str, list[str]]  # each graph's sentences


def _parts() -> Iterator[tuple[str, list[Example], list[Example]]]:
    """Each fetched set's name, training rows and test rows."""
    rows = json.loads((RESULTS / "splits.json").read_text("utf-8"))["prince"]
    examples, unused = load_domain("prince").examples, set(rows["unused"])
    tested = {examples[row].graph for row in rows["test"]}
    training = [e for row, e in enumerate(examples) if e.graph not in tested and row not in unused]
    yield "prince", training, [e for e in examples if e.graph in tested]
    training, test = [], []
    for example in read_published("wiser", [locate("wiser/amr_dialogue_corpus.penman")]).examples:
        batch = int(re.search(r"\d+", example.metadata["id"])[0])
        (training if batch <= _LAST_TRAINING_BATCH else test).append(example)
    yield "dialogue", training, test


def _grouped(examples: Iterable[Example]) -> References:
    references = defaultdict(list)
    for example in examples:
        references[format_graph(example.graph)].append(example.sentence)
    return dict(references)


def training_sets() -> dict[str, References]:
    return {name: _grouped(training) for name, training, _ in _parts()}


def validation_sets() -> dict[str, References]:
    """No shipped model was trained on these."""
    prince = dict([*training_sets()["prince"].items()][::6])
    return {"prince": prince, "dialogue": _grouped(wiser_pairs(VALIDATION_BATCHES))}


def held_out_sets(
    folder: Path | None = None, guidelines: Path | None = None
) -> dict[str, References]:
    if folder:
        return {name: _ready(folder, name) for name in NAMES}
    sets = {name: _grouped(test) for name, _, test in _parts()}
    if guidelines:
        sets["guidelines"] = guideline_examples(guidelines.read_text("utf-8"))
    return sets


def _ready(folder: Path, name: str) -> References:
    graphs, lines = (
        (folder / f"{name}.test.{end}").read_text("utf-8").splitlines()
        for end in ("graphs", "refs")
    )
    return {graph: line.split("\t") for graph, line in zip(graphs, lines, strict=True)}


def guideline_examples(markdown: str) -> References:
    """Each block of code that is one graph, with the sentences that are quoted below it."""
    examples = []
    for code, quotes in re.findall(r"```\w*\n([^`]*)```\s*((?:>.*\s*)+)", markdown):
        try:
            graph = parse_graph(code)
        except InputError:
            continue  # a fragment, or several graphs
        sentences = filter(None, (line.strip("> \t") for line in quotes.splitlines()))
        examples += [Example(sentence, graph) for sentence in sentences]
    return _grouped(examples)


def normalised(sentence: str) -> str:
    """Without case, quotes, the final stop, or a tokeniser's spaces."""
    text = " ".join(sentence.lower().replace("’", "'").replace('"', " ").split())
    return re.sub(r" (?=[,.;:?!]|n't|'(?:s|m|re|ve|ll|d)\b)", "", text).rstrip(".?! ")


def scores(sentences: Sequence[str], references: References, judged: bool) -> dict[str, float]:
    texts = [*map(normalised, sentences)]
    known = [[*map(normalised, found)] for found in references.values()]
    streams = [
        [found[n] if n < len(found) else None for found in known]
        for n in range(max(map(len, known)))
    ]
    result = {
        "bleu": sacrebleu.corpus_bleu(texts, streams, force=True).score,
        "chrf": sacrebleu.corpus_chrf(texts, streams).score,
    }
    if judged:
        from benchmarks.judge import shares

        result |= shares(texts, known)
    return result


def model_scores(model: str, sets: dict[str, References], judged: bool) -> dict[str, dict]:
    generator, results = amrnlg.load(model), {}
    for name, references in sets.items():
        outputs = [best for best, *_ in generator.outputs([*references])]
        results[name] = scores([output.text for output in outputs], references, judged) | {
            "warned": 100 * fmean(bool(output.faults) for output in outputs),
            "graphs": len(outputs),
        }
    rows = list(results.values())
    results["mean"] = {key: fmean(row[key] for row in rows) for key in rows[0] if key != "graphs"}
    return {name: {k: round(v, 1) for k, v in row.items()} for name, row in results.items()}


def add_set_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sets", type=Path, metavar="FOLDER", help="ready test sets")
    parser.add_argument("--guidelines", type=Path, metavar="amr.md")
    parser.add_argument("--store", action="store_true", help="write to resources/benchmarks")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("models", nargs="+")
    parser.add_argument("--judge", action="store_true", help="add same, fluent and good")
    parser.add_argument(
        "--validation", action="store_true", help="on graphs that are in no test set"
    )
    add_set_options(parser)
    options = parser.parse_args()
    if options.validation and options.store:
        parser.error("only test scores are stored")
    if options.validation:
        sets = validation_sets()
    else:
        sets = held_out_sets(options.sets, options.guidelines)
    for model in options.models:
        results = model_scores(model, sets, options.judge)
        for name, row in results.items():
            print(f"{model}, {name}:", ", ".join(f"{key} {value}" for key, value in row.items()))
        if options.store:
            path = RESULTS / f"real-{Path(model).stem}.json"
            path.write_text(json.dumps(results, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
