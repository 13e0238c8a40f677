"""Scores on unseen graphs, from scratch and from `english`. See docs/attention.md and english.md.

    python -m benchmarks.quality --seed 0 [--only SECTION]... [--few-shot FOLDER]

Models are kept in --work, so a stopped run goes on. With no --seed it prints the stored results.
"""

import json
import re
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean

import click

import amrnlg
from benchmarks.splits import (
    RESULTS,
    Split,
    few_shot_names,
    graph_split,
    record_split,
    validation_split,
)

DOMAINS = ("gre", "give", "sfxr", "sfxh", "sail")
SMALL_DOMAINS, FEW_ROWS = ("sfxh", "give", "sail"), 50
SECTIONS = ("untrained", "scratch", "english", "few", "large")
STRANGE_NAMES = ("Žofia Öberg", "Château d'Éze", "McNúñez 12", "İzmir Çarşı", "Ångström-Lütz")

Results = dict[str, dict[str, float]]


def with_strange_names(generator: amrnlg.Generator, graphs: list[str]) -> dict[str, float]:
    """Every quoted value replaced; a name counts as kept only if it comes out exactly as typed."""
    renamed, names = [], []
    for graph in graphs:
        used: list[str] = []

        def rename(_: re.Match[str], used: list[str] = used) -> str:
            used.append(STRANGE_NAMES[(len(names) + len(used)) % len(STRANGE_NAMES)])
            return f'"{used[-1]}"'

        renamed.append(re.sub(r'"[^"]*"', rename, graph))
        names.append(used)
    outputs = [best for best, *_ in generator.outputs(renamed)]
    kept = [name in output.text for output, used in zip(outputs, names) for name in used]
    return {
        "strange_names_kept": 100 * fmean(kept),
        "strange_names_fallback_rate": 100 * fmean(output.fallback for output in outputs),
    }


@cache
def split_of(name: str, work: Path, few_shot: Path | None, is_validation: bool) -> Split:
    split = record_split(name, few_shot) if name.startswith("few-") else graph_split(name, work)
    return validation_split(split, work / f"{name}.amr") if is_validation else split


class Run:
    """One seed's models, each trained when it is first needed, and their scores."""

    def __init__(self, work: Path, few_shot: Path | None, is_validation: bool, seed: int) -> None:
        self._work, self._seed, self._records = work, seed, few_shot_names(few_shot)
        self._split = lambda name: split_of(name, work, few_shot, is_validation)

    def model(self, domain: str, prior: Path | str = "", limit: int | None = None) -> Path:
        path = self._work / f"{Path(prior).stem}+{domain}-{limit or 'all'}-{self._seed}.h5"
        if not path.exists():
            options = {"split": "none", "seed": self._seed, "limit": limit, "resume": True}
            if prior:
                amrnlg.transfer(prior, self._split(domain).training, path, **options)
            else:
                amrnlg.train(self._split(domain).training, path, arch="attention", **options)
        return path

    def scores(self, model: Path | str, domain: str) -> dict[str, float]:
        """Records are in the network's own words, since a phrasebook has no prior."""
        generator, split = amrnlg.load(model), self._split(domain)
        outputs = [best for best, *_ in generator.outputs(list(split.references), free=True)]
        scores = split.scores([output.text for output in outputs])
        scores["fallback_rate"] = 100 * fmean(output.fallback for output in outputs)
        if domain.startswith("sfx"):
            scores |= with_strange_names(generator, list(split.references))
        return {name: round(value, 1) for name, value in scores.items()}

    def untrained(self) -> Results:
        return {
            f"{domain} by {name}": self.scores(name, domain)
            for name in ("rules", "english")
            for domain in (*DOMAINS, "prince", *self._records)
        }

    def scratch(self) -> Results:
        return {f"{d} from scratch": self.scores(self.model(d), d) for d in DOMAINS}

    def english(self) -> Results:
        models = {domain: self.model(domain, "english") for domain in (*DOMAINS, "prince")}
        hotels = self.model("sfxh", models["sfxr"])
        return {f"{d} from english": self.scores(model, d) for d, model in models.items()} | {
            "sfxh from english and sfxr, no hotel data": self.scores(models["sfxr"], "sfxh"),
            "sfxh from english and sfxr": self.scores(hotels, "sfxh"),
        }

    def large(self) -> Results:
        prince, restaurants = (self.model(d, "english-large") for d in ("prince", "sfxr"))
        return {
            "prince by english-large": self.scores("english-large", "prince"),
            "sfxh by english-large": self.scores("english-large", "sfxh"),
            "prince from english-large": self.scores(prince, "prince"),
            "sfxr from english-large": self.scores(restaurants, "sfxr"),
            "sfxh from english-large and sfxr, no hotel data": self.scores(restaurants, "sfxh"),
        }

    def few(self) -> Results:
        """The few-shot record splits have about that many rows, and are taken whole."""
        limits = dict.fromkeys(self._records) | dict.fromkeys(SMALL_DOMAINS, FEW_ROWS)
        return {
            f"{domain} from {prior or 'scratch'}, {FEW_ROWS} rows": self.scores(
                self.model(domain, prior, limit), domain
            )
            for prior in ("", "english")
            for domain, limit in limits.items()
        }


def stored_results(folder: Path) -> dict[str, dict[str, list[float]]]:
    """Each score of each row, for every seed."""
    runs = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.glob("quality-*.json")):
        results = json.loads(path.read_text("utf-8"))
        for way in ("by rules", "by english", "from scratch", "from english"):
            if f"gre {way}" in results:
                mean = fmean(results[f"{domain} {way}"]["bleu"] for domain in DOMAINS)
                results[f"mean of five {way}"] = {"bleu": mean}
        for label, scores in results.items():
            for name, value in scores.items():
                runs[label][name].append(value)
    return dict(runs)


@click.command(help=__doc__)
@click.option("--seed", "seeds", type=int, multiple=True, help="Repeatable.")
@click.option("--only", "sections", type=click.Choice(SECTIONS), multiple=True, default=SECTIONS)
@click.option("--few-shot", type=click.Path(exists=True, path_type=Path), help="As for records.py.")
@click.option("--validation", is_flag=True, help="Score on rows held out of each training part.")
@click.option("--work", type=click.Path(path_type=Path), default="build/quality")
def main(
    seeds: tuple[int, ...],
    sections: tuple[str, ...],
    few_shot: Path | None,
    validation: bool,
    work: Path,
) -> None:
    work = work / "validation" if validation else work
    folder = work if validation else RESULTS
    work.mkdir(parents=True, exist_ok=True)
    for seed, section in product(seeds, sections):
        results = getattr(Run(work, few_shot, validation, seed), section)()
        path = folder / f"quality-{section}-{seed}.json"
        path.write_text(json.dumps(results, indent=1) + "\n", "utf-8")
    for label, scores in stored_results(folder).items():
        means = ", ".join(f"{name} {fmean(values):.1f}" for name, values in scores.items())
        print(f"{label}: {means}; BLEU by seed {[round(v, 1) for v in scores['bleu']]}")


if __name__ == "__main__":
    main()
