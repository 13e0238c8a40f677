"""The learning curves, as a plot and as a table of the same figures."""

import io
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.results import Results
from amrnlg.reproduction.systems import IN_DOMAIN, OUT_OF_DOMAIN, PRIOR, Row
from amrnlg.reproduction.tables.cells import NO_FIGURE, NOT_RUN, Marks, spread
from amrnlg.reproduction.tables.markup import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_METRICS = {"bleu": "BLEU", "chrf": "chrF"}
# Told apart by marker too, for readers who cannot rely on colour.
_LINES = {IN_DOMAIN: ("from scratch", "#D55E00", "s"), PRIOR: ("with the prior", "#0072B2", "o")}


def curve_tables(results: Results) -> list[Table]:
    marks, rows = Marks(results), []
    for source, target in results.plan.curves:
        label, runs = marks.label(Row(PRIOR, target, source)), results.curves[source, target]
        label += marks.scoring(target, runs)
        columns = [
            (metric, _series(runs, settings, metric))
            for metric in _METRICS
            for settings in ([IN_DOMAIN], [OUT_OF_DOMAIN, PRIOR])
        ]
        seeds = ", ".join(str(run["seed"]) for run in runs)
        for size in columns[1][1]:
            cells = [
                spread(series[size], metric) if size in series else NO_FIGURE
                for metric, series in columns
            ]
            rows.append([label, seeds, f"{size:,}", *cells])
        if not runs:
            rows.append([label, *[NOT_RUN] * (2 + len(columns))])
    header = [f"{name} {line[0]}" for name in _METRICS.values() for line in _LINES.values()]
    notes = [
        *marks.notes,
        "The attention model on all test rows: the mean over seeds, with the lowest and highest in "
        "brackets. A seed picks the target rows and the order of training; all share one prior.",
    ]
    return [
        Table("Learning curves", ["System", "Seeds", "Target rows", *header], rows, "ll", notes)
    ]


def plot_curves(results: Results) -> bytes:
    """A PNG with a column for each curve and a row for each metric."""
    from matplotlib.figure import Figure

    pairs = results.plan.curves
    figure = Figure((1 + 4 * len(pairs), 6), layout="constrained")
    grid = figure.subplots(len(_METRICS), len(pairs), squeeze=False, sharex="col")
    for column, (source, target) in zip(grid.T, pairs):
        runs = results.curves[source, target]
        for axes, (metric, name) in zip(column, _METRICS.items()):
            axes.set_ylabel(name)
            _draw(axes, runs, metric)
        seeds = f"mean and range of {len(runs)} seeds" if len(runs) > 1 else "one seed"
        column[0].set_title(
            f"{source} to {target} ({seeds if runs else NOT_RUN})", parse_math=False
        )
        column[-1].set_xlabel("target examples in training")
    drawn = next((axes for axes in grid[0] if axes.has_data()), None)
    if drawn:
        figure.legend(*drawn.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=120, metadata={"Software": None})
    return image.getvalue()


def _draw(axes: "Axes", runs: Sequence[Record], metric: str) -> None:
    if not runs:
        axes.set_axis_off()
        return
    axes.set_xscale("log")
    for setting, (label, colour, marker) in _LINES.items():
        series = _series(runs, [setting], metric)
        sizes, scores = list(series), list(series.values())
        axes.plot(sizes, [*map(fmean, scores)], marker=marker, color=colour, label=label)
        lows, highs = [min(values) for values in scores], [max(values) for values in scores]
        axes.fill_between(sizes, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.set_xticks(sizes, [*map(str, sizes[:-1]), f"all ({sizes[-1]:,})"])
    alone = fmean(_series(runs, [OUT_OF_DOMAIN], metric)[0])
    axes.axhline(alone, color="0.4", linestyle="--", label="the prior alone")
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)


def _series(runs: Sequence[Record], settings: Sequence[str], metric: str) -> dict[int, list[float]]:
    """Each seed's score, by the number of target rows."""
    series = defaultdict(list)
    for run in runs:
        for point in run["points"]:
            if point["setting"] in settings:
                series[point["rows"]].append(point["all"][metric]["value"])
    return dict(sorted(series.items()))
