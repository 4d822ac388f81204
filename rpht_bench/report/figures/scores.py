"""Figures of each data set's scores: every run, and score against time."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import (
    GREY,
    INK,
    Plot,
    label,
    labels,
    legend_below,
    method_colour,
    method_looks,
    panels,
)
from rpht_bench.report.names import display_name
from rpht_bench.report.wording import listed
from rpht_bench.reproduction.published import printed_headline
from rpht_bench.stats.leaderboard import Leaderboard
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import SHORTEST_SECONDS

_KEY: dict[str, dict[str, Any]] = {
    "mean and 95% interval": {"marker": "o", "color": INK},
    "one run": {"marker": "|", "color": GREY, "linestyle": ""},
    "unguarded mean": {"marker": "D", "color": INK, "fillstyle": "none", "linestyle": ""},
    "printed": {"marker": "x", "color": INK, "linestyle": ""},
}


def finite_rows(own: Leaderboard) -> pd.DataFrame:
    return own.summary[np.isfinite(own.summary["mean"].astype(float))]


def errors(standings: list[Leaderboard]) -> Plot:
    methods = list(dict.fromkeys(m for own in standings for m in finite_rows(own).method))
    columns = 2 if len(standings) == 4 else 3
    width = 7.2 if len(standings) == 1 else 8.4 / min(columns, len(standings))
    figure, grid = panels(len(standings), columns, (width, 1.1 + 0.22 * min(150, len(methods))))
    drawn = {"mean and 95% interval", "one run"}
    for index, (axes, own) in enumerate(zip(grid, standings, strict=True)):
        drawn |= _draw_runs(axes, own, methods)
        named = [] if index % columns else methods  # the panels of a row share their names
        axes.set_yticks(range(len(named)), labels(named))
        axes.set(title=label(own.dataset), xlabel=own.metric.label, ylim=(len(methods) - 0.4, -0.6))
        axes.set_xscale(_scale(own))
        axes.tick_params(axis="y", length=0)
        if _scale(own) == "linear":
            axes.locator_params(axis="x", nbins=5)
        axes.grid(axis="x")
    legend_below(figure, {name: Line2D([], [], **_KEY[name]) for name in _KEY if name in drawn})
    caption = (
        f"{_direction(standings, 'Further left', 'Further right')} The intervals are of each mean "
        "alone. The tests pair the runs by split, so they can part two methods whose intervals "
        "overlap."
    )
    return Plot("errors", "Every run", caption, "", figure)


def cost(standings: list[Leaderboard]) -> Plot:
    figure, grid = panels(len(standings), size=(3, 2.7) if len(standings) > 1 else (7, 4))
    looks = method_looks(m for own in standings for m in finite_rows(own).method)
    for axes, own in zip(grid, standings, strict=True):
        for row in finite_rows(own).itertuples():
            seconds = max(row.train_seconds + row.predict_seconds, SHORTEST_SECONDS)
            look = looks[row.method]
            axes.plot([seconds] * 2, [row.low, row.high], color=look["color"], lw=1, alpha=0.6)
            axes.plot(seconds, row.mean, **look)
        axes.set(title=label(own.dataset), xlabel="CPU time (s)", xscale="log")
        axes.set(ylabel=own.metric.label, yscale=_scale(own))
        axes.grid()
    legend_below(figure, {display_name(m): Line2D([], [], **look) for m, look in looks.items()})
    caption = (
        f"Further left is quicker. {_direction(standings, 'Lower', 'Higher')} The marks are means, "
        "with 95% intervals. The time is to train and predict; under 1 ms is drawn at 1 ms."
    )
    return Plot("cost", "Score against CPU time", caption, "modern", figure)


def _draw_runs(axes: Axes, own: Leaderboard, methods: list[str]) -> set[str]:
    """Returns the optional marks that it drew."""
    rows = finite_rows(own)
    colours = [method_colour(method) for method in rows.method]
    places = [methods.index(method) for method in rows.method]
    for place, colour, method in zip(places, colours, rows.method, strict=True):
        runs = Scores(own.results, own.dataset, method).headline.to_numpy()
        axes.plot(runs, [place] * len(runs), "|", color=colour, alpha=0.45, ms=9)
    axes.hlines(places, rows.low.to_numpy(), rows.high.to_numpy(), colors=colours, linewidth=2)
    axes.scatter(rows["mean"].to_numpy(), places, c=colours, zorder=3)
    printed = [printed_headline(own.results, own.dataset, method) for method in rows.method]
    marks = {
        "unguarded mean": rows.unguarded_mean.to_numpy(float),
        "printed": np.array([each[0] if each else np.nan for each in printed]),
    }
    for name, values in marks.items():
        axes.plot(values, places, zorder=4, markersize=5, **_KEY[name])
    return {name for name, values in marks.items() if np.isfinite(values).any()}


def _scale(own: Leaderboard) -> str:
    """Logarithmic if one method is so far out that it would squeeze all the others together."""
    means = finite_rows(own)["mean"]
    return "log" if own.metric.high == np.inf and 0 < 50 * means.min() < means.max() else "linear"


def _direction(standings: list[Leaderboard], lower: str, higher: str) -> str:
    rising = [own.metric.label for own in standings if not own.metric.lower_is_better]
    if len(rising) == len(standings):
        return f"{higher} is better."
    return f"{lower} is better" + (f", except in {listed(rising)}." if rising else ".")
