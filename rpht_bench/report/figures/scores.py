"""Figures drawn from runs.csv: every run, error against time, and a sweep of the population."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from rpht_bench.analysis.published import printed_headline
from rpht_bench.analysis.sample import Sample
from rpht_bench.experiment.results import Results
from rpht_bench.metrics import METRICS
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    MARKERS,
    Plot,
    legend_below,
    method_colour,
    panels,
    short,
)

MOST_PANELS = 12
_KEY: dict[str, dict[str, Any]] = {
    "mean and 95% interval": {"marker": "o", "color": INK},
    "one run": {"marker": "|", "color": GREY, "linestyle": ""},
    "unguarded mean": {"marker": "D", "color": INK, "fillstyle": "none", "linestyle": ""},
    "printed": {"marker": "x", "color": INK, "linestyle": ""},
}

Groups = dict[str, pd.DataFrame]  # rows of the summary, by data set


def plots(results: Results, summary: pd.DataFrame) -> Iterator[Plot]:
    finished = summary[np.isfinite(summary["mean"].astype(float))]
    groups = dict(list(finished.groupby("dataset", sort=False))[:MOST_PANELS])
    if not groups:
        return
    yield _errors(results, groups)
    if sizes := _population_sizes(results, groups):
        yield _sweep(results, groups, sizes)
    elif finished.method.nunique() > 2 and (
        results.name == "modern" or not results.provenance.bundled
    ):
        yield _cost(results, groups)


def _errors(results: Results, groups: Groups) -> Plot:
    height = 1.2 + 0.24 * min(150, max(len(rows) for rows in groups.values()))
    columns = 3 if len(groups) in (3, 5, 6) else 2
    width = 7.5 if len(groups) == 1 else 10.5 / columns
    figure, grid = panels(len(groups), columns, (width, height))
    drawn = set()
    for axes, (dataset, rows) in zip(grid, groups.items(), strict=True):
        record = results.provenance.datasets[dataset]
        colours, places = [method_colour(method) for method in rows.method], np.arange(len(rows))
        for place, method in enumerate(rows.method):
            runs = Sample(results, dataset, method).headline
            axes.plot(runs, [place] * len(runs), "|", color=colours[place], alpha=0.45, ms=9)
        axes.hlines(places, rows.low, rows.high, colors=colours, linewidth=2)
        axes.scatter(rows["mean"], places, c=colours, zorder=3)
        found = [printed_headline(results, dataset, method) for method in rows.method]
        marks = {
            "unguarded mean": rows.unguarded_mean.to_numpy(float),
            "printed": np.array([each[0] if each else np.nan for each in found]),
        }
        for name, values in marks.items():
            axes.add_line(Line2D(values, places, zorder=4, markersize=5, **_KEY[name]))
            drawn |= {name} if np.isfinite(values).any() else set()
        axes.autoscale_view()
        axes.set_yticks(places, [short(method) for method in rows.method])
        axes.set(
            title=short(dataset), xlabel=METRICS[record.metric].label, ylim=(len(rows) - 0.4, -0.6)
        )
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
    key = {name: look for name, look in _KEY.items() if name in drawn or name not in marks}
    legend_below(figure, {name: Line2D([], [], **look) for name, look in key.items()})
    caption = "Each run, and each method's mean. The intervals allow for the overlap of the splits."
    if len(results.provenance.datasets) > MOST_PANELS:
        caption += f" Only the first {MOST_PANELS} data sets are drawn."
    return Plot("errors", "Every run", caption, "", figure)


def _cost(results: Results, groups: Groups) -> Plot:
    figure, grid = panels(len(groups), size=(3.4, 2.9) if len(groups) > 1 else (7, 4.2))
    markers = dict(zip(results.provenance.methods, cycle(MARKERS)))
    key = {}
    for axes, (dataset, rows) in zip(grid, groups.items(), strict=True):
        for row in rows.itertuples():
            seconds = max(row.train_seconds + row.predict_seconds, 1e-3)
            colour = method_colour(row.method)
            axes.plot([seconds] * 2, [row.low, row.high], color=colour, linewidth=1, alpha=0.6)
            [key[row.method]] = axes.plot(seconds, row.mean, markers[row.method], color=colour)
        measure = METRICS[results.provenance.datasets[dataset].metric].label
        axes.set(title=short(dataset), xlabel="CPU time (s)", ylabel=measure, xscale="log")
        axes.grid()
    legend_below(figure, key)
    caption = (
        "Means with 95% intervals. The time is to train and predict; under 1 ms is drawn at 1 ms."
    )
    return Plot("cost", "Score against CPU time", caption, "modern", figure)


def _population_sizes(results: Results, groups: Groups) -> dict[str, int]:
    """Each method's population, if the methods are one learner at three or more sizes."""
    methods = results.provenance.datasets[next(iter(groups))].methods
    sizes = {name: params.get("population") for name, params in methods.items()}
    known = {name: size for name, size in sizes.items() if isinstance(size, int)}
    one_learner = len({results.provenance.methods[name].use for name in known}) == 1
    return known if one_learner and len(set(known.values())) == len(known) > 2 else {}


def _sweep(results: Results, groups: Groups, sizes: dict[str, int]) -> Plot:
    figure, grid = panels(2 * len(groups), len(groups), (3.4, 2.3))
    colour = method_colour(next(iter(sizes)))
    for index, (dataset, rows) in enumerate(groups.items()):
        top, bottom = grid[index], grid[index + len(groups)]
        rows = rows.assign(population=rows.method.map(sizes)).dropna(subset="population")
        rows = rows.sort_values("population")
        top.fill_between(rows.population, rows.low, rows.high, color=colour, alpha=0.15, lw=0)
        top.plot(rows.population, rows["mean"], "o-", color=colour)
        top.plot(rows.population, rows.unguarded_mean, "D--", color=colour, fillstyle="none")
        top.set(
            title=short(dataset), ylabel=METRICS[results.provenance.datasets[dataset].metric].label
        )
        bottom.plot(rows.population, rows.train_seconds, "o-", color=colour)
        bare = [Sample(results, dataset, m).unguarded("train_seconds").mean() for m in rows.method]
        bottom.plot(rows.population, bare, "D--", color=colour, fillstyle="none")
        bottom.set(ylabel="CPU time to train (s)")
        for axes in (top, bottom):
            axes.set(xlabel="chromosomes", xticks=rows.population)
            axes.set_ylim(0, 1.1 * axes.get_ylim()[1])
            axes.grid(axis="y")
    legend_below(figure, dict(zip(("mean", "unguarded mean"), grid[0].lines, strict=True)))
    caption = "After the thesis's Figure 4.8. The band is the 95% interval of the mean."
    return Plot("population", "Error and time against population size", caption, "4", figure)
