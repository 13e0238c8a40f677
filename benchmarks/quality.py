"""The attention model's scores on fixed splits with unseen graphs. See docs/attention.md.

    python benchmarks/quality.py SPLITS --scorer SCORE.py --seed 0

SPLITS holds NAME.train.txt, NAME.test.graphs and NAME.test.refs. SCORE.py defines
`score(split, outputs)`. Models are kept in --work, so a stopped run goes on.
"""

import json
import re
import runpy
import statistics
from collections import defaultdict
from itertools import product
from pathlib import Path

import click

import amrnlg
from amrnlg.graph.blocks import read_blocks
from amrnlg.graph.notation import format_graph

DOMAINS = ("gre", "give", "sfxr", "sfxh", "sail")
SECTIONS = ("grammar", "scratch", "prince", "transfer")
RESULTS = Path(__file__).parent.parent / "resources" / "benchmarks"
STRANGE_NAMES = ("Žofia Öberg", "Château d'Éze", "McNúñez 12", "İzmir Çarşı", "Ångström-Lütz")

Results = dict[str, dict[str, float]]


def test_graphs(split: Path) -> list[str]:
    lines = Path(f"{split}.test.graphs").read_text("utf-8").splitlines()
    return [format_graph(record.parse(warn=False)) for record in read_blocks(lines, split.name)]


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
        "strange_names_kept": 100 * statistics.fmean(kept),
        "strange_names_fallback_rate": 100 * statistics.fmean(o.fallback for o in outputs),
    }


class Run:
    """One seed's models, each trained when it is first needed, and their scores."""

    def __init__(self, splits: Path, scorer: Path, work: Path, seed: int) -> None:
        self._splits, self._work, self._seed = splits, work, seed
        self._score = runpy.run_path(str(scorer))["score"]

    def model(self, name: str, domains: list[str], prior: Path | None = None) -> Path:
        path = self._work / f"{name}-{self._seed}.h5"
        files = [self._splits / f"{domain}.train.txt" for domain in domains]
        if not path.exists():
            options = {"split": "none", "seed": self._seed, "resume": True}
            if prior:
                amrnlg.transfer(prior, files[0], path, **options)
            else:
                amrnlg.train(files, path, arch="attention", **options)
        return path

    def scores(self, model: Path | str, domain: str) -> dict[str, float]:
        generator, graphs = amrnlg.load(model), test_graphs(self._splits / domain)
        outputs = [best for best, *_ in generator.outputs(graphs)]
        scores = self._score(str(self._splits / domain), [output.text for output in outputs])
        scores["fallback_rate"] = 100 * statistics.fmean(output.fallback for output in outputs)
        if domain.startswith("sfx"):
            scores |= with_strange_names(generator, graphs)
        return scores

    def grammar(self) -> Results:
        return {f"{d} by the grammar": self.scores("rules", d) for d in (*DOMAINS, "prince")}

    def scratch(self) -> Results:
        return {f"{d} from scratch": self.scores(self.model(d, [d]), d) for d in DOMAINS}

    def prince(self) -> Results:
        return {"prince from scratch": self.scores(self.model("prince", ["prince"]), "prince")}

    def transfer(self) -> Results:
        restaurants, prior = self.model("sfxr", ["sfxr"]), self.model("prior", [*DOMAINS, "prince"])
        hotels = self.model("sfxr-sfxh", ["sfxh"], restaurants)
        return {
            "sfxh from sfxr, no hotel data": self.scores(restaurants, "sfxh"),
            "sfxh from sfxr, transferred": self.scores(hotels, "sfxh"),
            **{
                f"{d} from the prior": self.scores(self.model(f"prior-{d}", [d], prior), d)
                for d in DOMAINS
            },
        }


def print_means() -> None:
    runs = defaultdict(lambda: defaultdict(list))
    for path in sorted(RESULTS.glob("quality-*.json")):
        results = json.loads(path.read_text("utf-8"))
        for way in ("by the grammar", "from scratch", "from the prior"):
            if f"gre {way}" in results:
                mean = statistics.fmean(results[f"{domain} {way}"]["bleu"] for domain in DOMAINS)
                results[f"mean of five {way}"] = {"bleu": mean}
        for label, scores in results.items():
            for name, value in scores.items():
                runs[label][name].append(value)
    for label, scores in runs.items():
        means = ", ".join(f"{name} {statistics.fmean(v):.1f}" for name, v in scores.items())
        print(f"{label}: {means}; BLEU by seed {[round(v, 1) for v in scores['bleu']]}")


@click.command(help=__doc__)
@click.argument("splits", type=click.Path(exists=True, path_type=Path))
@click.option("--scorer", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--seed", "seeds", type=int, multiple=True, help="Repeatable.")
@click.option("--only", "sections", type=click.Choice(SECTIONS), multiple=True, default=SECTIONS)
@click.option("--work", type=click.Path(path_type=Path), default="build/quality")
def main(
    splits: Path, scorer: Path, seeds: tuple[int, ...], sections: tuple[str, ...], work: Path
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    RESULTS.mkdir(parents=True, exist_ok=True)
    for seed, section in product(seeds, sections):
        results = getattr(Run(splits, scorer, work, seed), section)()
        path = RESULTS / f"quality-{section}-{seed}.json"
        path.write_text(json.dumps(results, indent=1) + "\n", "utf-8")
    print_means()


if __name__ == "__main__":
    main()
