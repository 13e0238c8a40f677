"""Draws english-curves.png from the stored results of benchmarks.quality."""

from statistics import fmean

from matplotlib.figure import Figure

from benchmarks.quality import FEW_ROWS, stored_results
from benchmarks.splits import RESULTS

LINES = {"scratch": ("#D55E00", "s"), "english": ("#0072B2", "o")}
SIZES = ("0", str(FEW_ROWS), "all")


def main() -> None:
    results, few = stored_results(RESULTS), f" from english, {FEW_ROWS} rows"
    domains = [label.removesuffix(few) for label in results if label.endswith(few)]
    figure = Figure((2 * len(domains), 3), layout="constrained")
    for axes, domain in zip(figure.subplots(1, len(domains)), domains):
        for start, (colour, marker) in LINES.items():
            whole = f"{domain} from {start}"
            labels = (f"{domain} by {start}", f"{whole}, {FEW_ROWS} rows", whole)
            seeds = {x: results[name]["bleu"] for x, name in enumerate(labels) if name in results}
            means = [*map(fmean, seeds.values())]
            axes.plot([*seeds], means, marker=marker, color=colour, label=f"from {start}")
            axes.vlines([*seeds], [*map(min, seeds.values())], [*map(max, seeds.values())], colour)
        axes.set_xticks(range(max(seeds) + 1), SIZES[: max(seeds) + 1])
        axes.set(title=domain, xlabel="training rows", xlim=(-0.3, max(seeds) + 0.3))
        axes.spines[["top", "right"]].set_visible(False)
    figure.supylabel("BLEU")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(RESULTS / "english-curves.png", dpi=110, metadata={"Software": None})


if __name__ == "__main__":
    main()
