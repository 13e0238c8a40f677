"""The benchmarks' fixed splits, built from fetched data, and their scores on real words.

splits.json has row numbers alone. `test` has the first row of each test graph, whose other rows
are its references too. `unused` rows were left out when T5-small was fine-tuned, and so are here.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import sacrebleu

from amrnlg.corpus.download import locate
from amrnlg.corpus.examples import Example
from amrnlg.corpus.reader import file_blocks
from amrnlg.corpus.splits import split_examples
from amrnlg.domains import load_domain
from amrnlg.graph.blocks import format_block
from amrnlg.graph.notation import format_graph
from amrnlg.text.tokens import letters

RESULTS = Path(__file__).parent.parent / "resources" / "benchmarks"
RECORD_FILES = {
    "e2e": ("e2e/devel-fixed.no-ol.csv", "e2e/test-fixed.csv"),
    "laptop": ("rnnlg/laptop/train.json", "rnnlg/laptop/test.json"),
}


@dataclass(frozen=True)
class Split:
    """`references` has the sentences for each test graph or record."""

    training: Path
    references: dict[str, list[str]]

    def scores(self, sentences: Sequence[str]) -> dict[str, float]:
        texts, known = [*map(normalised, sentences)], self.references.values()
        streams = [
            [normalised(found[n]) if n < len(found) else None for found in known]
            for n in range(max(map(len, known)))
        ]
        scores = {"bleu": sacrebleu.corpus_bleu(texts, streams, force=True).score}
        pairs = zip(self.references, texts, strict=True)
        if kept := [letters(v) in letters(text) for given, text in pairs for v in _values(given)]:
            scores["values_kept"] = 100 * fmean(kept)
        return scores


def normalised(sentence: str) -> str:
    return re.sub(r" -(s|ly|er)\b", r"\1", " ".join(sentence.lower().split()))


def _values(given: str) -> list[str]:
    """A graph's quoted values. A record's names, and its values with a digit."""
    if given.startswith("("):
        return re.findall(r'"([^"]+)"', given)
    pairs = re.findall(r"(\w+)\[(.*?)\]", given) or re.findall(r"(\w+) ?= ?([^;)]*)", given)
    return [v for k, v in pairs if letters(v) and (k in ("name", "near") or re.search(r"\d", v))]


def graph_split(name: str, work: Path) -> Split:
    """No test graph occurs in training."""
    rows = json.loads((RESULTS / "splits.json").read_text("utf-8"))[name]
    examples, unused = load_domain(name).examples, set(rows["unused"])
    tested = {examples[row].graph for row in rows["test"]}
    training = (e for row, e in enumerate(examples) if e.graph not in tested and row not in unused)
    return _written(work / f"{name}.amr", training, (e for e in examples if e.graph in tested))


def record_split(name: str, folder: Path | None = None) -> Split:
    """FewShotWOZ states no terms and is not fetched, so its splits come from `folder`."""
    if name in RECORD_FILES:
        training, test = map(locate, RECORD_FILES[name])
        references = defaultdict(list)
        for block in file_blocks(test):
            references[block.record].append(block.metadata["snt"])
        return Split(training, references)
    records = (block.record for block in file_blocks(folder / f"{name}.test.jsonl"))
    lines = (folder / f"{name}.test.refs").read_text("utf-8").splitlines()
    references = {record: line.split("\t") for record, line in zip(records, lines, strict=True)}
    return Split(folder / f"{name}.train.jsonl", references)


def few_shot_names(folder: Path | None) -> list[str]:
    return sorted(path.name.split(".")[0] for path in folder.glob("few-*.refs")) if folder else []


def validation_split(split: Split, path: Path) -> Split:
    """Graphs held out of the training part, to choose settings on."""
    return _written(path, *split_examples(load_domain(split.training).examples, "unseen"))


def _written(path: Path, training: Iterable[Example], test: Iterable[Example]) -> Split:
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks = (format_block(example.graph, {"snt": example.sentence}) for example in training)
    path.write_text("\n".join(blocks), "utf-8")
    references = defaultdict(list)
    for example in test:
        references[format_graph(example.graph)].append(example.sentence)
    return Split(path, references)
