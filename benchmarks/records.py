"""Scores on crowd-sourced records, by default and with `--free`. See docs/phrasebook.md.

    python -m benchmarks.records [--few-shot FOLDER] [--no-network] [NAME...]

e2e and laptop are built from fetched data. FewShotWOZ states no terms and is not fetched: FOLDER
holds few-NAME.train.jsonl, .test.jsonl and .test.refs. Networks are kept in --work.
"""

import json
import re
from pathlib import Path
from statistics import fmean

import click

import amrnlg
from amrnlg.records.acts import read_text
from amrnlg.records.record import slots
from benchmarks.splits import RECORD_FILES, RESULTS, Split, few_shot_names, normalised, record_split


def slot_errors(record: str, text: str) -> tuple[int, int]:
    """As Wen et al. count them: values missed or said too often, and all values.

    Only the exact words count, so "moderately" misses `moderate`. Booleans, `dontcare` and `type`
    have no words to look for. This uses nothing of the output check.
    """
    fields = [slot.field for slot in slots(read_text(record)) if slot.field.label != "type"]
    values = [value.lower() for field in fields for value in field.values]
    text, errors = normalised(text), 0
    for value in sorted(set(values), key=lambda value: (-len(value), value)):
        text, count = re.subn(rf"(?<![\w.]){re.escape(value)}(?!\w)", "|", text)
        errors += abs(count - values.count(value))
    return errors, len(values)


def scores(model: Path, split: Split, free: bool = False) -> dict[str, float]:
    outputs = [best for best, *_ in amrnlg.load(model).outputs(list(split.references), free=free)]
    texts = [output.text for output in outputs]
    result = split.scores(texts) | {"fallback_rate": 100 * fmean(o.fallback for o in outputs)}
    if model.name.startswith("laptop"):
        errors, totals = zip(*map(slot_errors, split.references, texts))
        result["slot_error_rate"] = 100 * sum(errors) / sum(totals)
    return {name: round(value, 2) for name, value in result.items()}


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--few-shot", "folder", type=click.Path(exists=True, path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="build/records")
@click.option("--seed", type=int, default=0)
@click.option("--no-network", is_flag=True, help="Score only the phrasebook.")
def main(
    names: tuple[str, ...], folder: Path | None, work: Path, seed: int, no_network: bool
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    path = RESULTS / "records.json"
    results = json.loads(path.read_text("utf-8")) if path.exists() else {}
    for name in names or (*RECORD_FILES, *few_shot_names(folder)):
        split, model = record_split(name, folder), work / f"{name}-{seed}.h5"
        amrnlg.train(split.training, alone := work / f"{name}-phrasebook.h5")
        found = results.setdefault(model.stem, {})
        found["phrasebook"] = scores(alone, split)
        if not model.exists() and not no_network:
            options = {"arch": "attention", "split": "none", "seed": seed, "resume": True}
            amrnlg.train(split.training, model, **options)
        if not no_network:
            found["attention"] = scores(model, split)
            found["attention --free"] = scores(model, split, free=True)
        print(model.stem, found, flush=True)
        path.write_text(json.dumps(results, indent=1, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    main()
