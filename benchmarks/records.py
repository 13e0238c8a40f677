"""The attention model's scores on records. See docs/records.md.

    python -m benchmarks.records [--few-shot FOLDER] [NAME...]

e2e and laptop are built from fetched data. FewShotWOZ states no terms and is not fetched: FOLDER
holds few-NAME.train.jsonl, .test.jsonl and .test.refs. Models are kept in --work.
"""

import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import click
import sacrebleu

import amrnlg
from amrnlg.corpus.download import locate
from amrnlg.corpus.reader import file_blocks
from amrnlg.english.words import letters
from amrnlg.records.acts import read_text
from amrnlg.records.record import slots

FETCHED = {
    "e2e": ("e2e/devel-fixed.no-ol.csv", "e2e/test-fixed.csv"),
    "laptop": ("rnnlg/laptop/train.json", "rnnlg/laptop/test.json"),
}
RESULTS = Path(__file__).parent.parent / "resources" / "benchmarks" / "records.json"

References = dict[str, list[str]]


def fetched_split(name: str) -> tuple[Path, References]:
    training, test = map(locate, FETCHED[name])
    references = defaultdict(list)
    for block in file_blocks(test):
        references[block.record].append(block.metadata["snt"])
    return training, references


def given_split(folder: Path, name: str) -> tuple[Path, References]:
    records = (block.record for block in file_blocks(folder / f"{name}.test.jsonl"))
    lines = (folder / f"{name}.test.refs").read_text("utf-8").splitlines()
    references = {record: line.split("\t") for record, line in zip(records, lines, strict=True)}
    return folder / f"{name}.train.jsonl", references


def normalised(sentence: str) -> str:
    return re.sub(r" -(s|ly|er)\b", r"\1", " ".join(sentence.lower().split()))


def slot_errors(record: str, text: str) -> tuple[int, int]:
    """As Wen et al. count them: values missed or said too often, and all values.

    Only the exact words count, so "moderately" misses `moderate`. Booleans, `dontcare` and `type`
    have no words to look for. This uses nothing of the output check.
    """
    fields = [slot.field for slot in slots(read_text(record)) if slot.field.label != "type"]
    values = [value.lower() for field in fields for value in field.values]
    text, errors = text.lower(), 0
    for value in sorted(set(values), key=lambda value: (-len(value), value)):
        text, count = re.subn(rf"(?<![\w.]){re.escape(value)}(?!\w)", "|", text)
        errors += abs(count - values.count(value))
    return errors, len(values)


def exact_values(record: str) -> list[str]:
    """Names, and values with a digit."""
    pairs = re.findall(r"(\w+)\[(.*?)\]", record) or re.findall(r"(\w+) ?= ?([^;)]*)", record)
    return [v for k, v in pairs if letters(v) and (k in ("name", "near") or re.search(r"\d", v))]


def scores(model: Path, references: References) -> dict[str, float]:
    outputs = [best for best, *_ in amrnlg.load(model).outputs(list(references))]
    texts = [normalised(output.text) for output in outputs]
    streams = [
        [normalised(found[n]) if n < len(found) else None for found in references.values()]
        for n in range(max(map(len, references.values())))
    ]
    kept = (letters(v) in letters(t) for r, t in zip(references, texts) for v in exact_values(r))
    result = {
        "bleu": sacrebleu.corpus_bleu(texts, streams, force=True).score,
        "values_kept": 100 * fmean(kept),
        "fallback_rate": 100 * fmean(output.fallback for output in outputs),
    }
    if model.name.startswith("laptop"):
        errors, totals = zip(*map(slot_errors, references, texts))
        result["slot_error_rate"] = 100 * sum(errors) / sum(totals)
    return {name: round(value, 2) for name, value in result.items()}


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--few-shot", "folder", type=click.Path(exists=True, path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="build/records")
@click.option("--seed", type=int, default=0)
def main(names: tuple[str, ...], folder: Path | None, work: Path, seed: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    few = sorted(path.name.split(".")[0] for path in folder.glob("few-*.refs")) if folder else []
    results = json.loads(RESULTS.read_text("utf-8")) if RESULTS.exists() else {}
    for name in names or (*FETCHED, *few):
        training, references = given_split(folder, name) if name in few else fetched_split(name)
        model = work / f"{name}-{seed}.h5"
        if not model.exists():
            amrnlg.train(training, model, arch="attention", split="none", seed=seed, resume=True)
        results[model.stem] = scores(model, references)
        print(model.stem, results[model.stem], flush=True)
        RESULTS.write_text(json.dumps(results, indent=1, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    main()
