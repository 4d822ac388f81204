"""Draw score and time against a grid's first parameter, with a line for each value of the rest."""

from collections.abc import Iterator
from itertools import cycle
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import (
    GREY,
    MARKERS,
    PALETTE,
    Plot,
    legend_below,
    panels,
    short,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.terms import OVERLAP, UNGUARDED, direction
from rpht_bench.report.wording import extremes, listed, settings
from rpht_bench.stats.leaderboard import Leaderboard
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.suite import MANY, Suite
from rpht_bench.stats.sweeps import Sweep, sweeps
from rpht_bench.tasks.metrics import Metric

_MAX_COLUMNS = 4
_COLUMNS = ["mean", "low", "high", "unguarded_mean", "train_seconds", "unguarded_seconds"]
_UNGUARDED: dict[str, Any] = {"marker": "D", "linestyle": "--", "fillstyle": "none", "lw": 0.8}

Panel = tuple[str, Metric, pd.DataFrame]  # title, what is measured, and a summary by method


def plots(suites: list[Suite], theme: Theme) -> Iterator[Plot]:
    """Draw a figure for each `grid` of the spec."""
    for sweep in sweeps(theme.provenance):
        yield from _plot(sweep, suites, theme)


def _plot(sweep: Sweep, suites: list[Suite], theme: Theme) -> Iterator[Plot]:
    along, *others = sweep.parameters
    lines: dict[str, list[str]] = {}
    for method, point in sweep.points.items():
        lines.setdefault(settings({key: point.get(key) for key in others}), []).append(method)
    plotted = [panel for panel in _panels(sweep, suites, theme) if panel[2]["mean"].notna().any()]
    if not plotted:
        return

    places, ticks = _places({method: point.get(along) for method, point in sweep.points.items()})
    columns = min(len(plotted), _MAX_COLUMNS)
    panel_rows = -(-len(plotted) // columns)
    figure, grid = panels(2 * panel_rows * columns, columns, (3, 2.2) if columns > 1 else (6, 2.4))
    key, ranges = {}, []
    labels = {method: settings(point) for method, point in sweep.points.items()}
    for index, (title, metric, summary) in enumerate(plotted):
        means = extremes(summary["mean"].to_dict(), labels.__getitem__, noun="setting")
        ranges.append(f"{means} on {title}")
        first = index + index // columns * columns
        top, bottom = grid[first], grid[first + columns]
        for (name, methods), colour, marker in zip(lines.items(), cycle(PALETTE), cycle(MARKERS)):
            methods = sorted(methods, key=places.__getitem__)
            rows, x = summary.reindex(methods).astype(float), [places[m] for m in methods]
            top.fill_between(x, rows.low, rows.high, color=colour, alpha=0.12, lw=0)
            [key[name or "mean"]] = top.plot(x, rows["mean"], marker=marker, color=colour)
            bottom.plot(x, rows.train_seconds, marker=marker, color=colour)
            if rows.unguarded_mean.notna().any():
                top.plot(x, rows.unguarded_mean, color=colour, **_UNGUARDED)
                bottom.plot(x, rows.unguarded_seconds, color=colour, **_UNGUARDED)
                key["unguarded mean"] = Line2D([], [], color=GREY, **_UNGUARDED)
        top.set(title=title, ylabel=metric.label)
        bottom.set(
            ylabel="CPU time to train (s)",
            xlabel=short(along),
            ylim=(0, 1.1 * bottom.get_ylim()[1]),
        )
        for axes in (top, bottom):
            axes.set_xticks(list(ticks), list(ticks.values()))
            axes.locator_params(axis="y", nbins=4)
            axes.grid(axis="y")
    for axes in grid:
        axes.set_visible(axes.has_data())
    legend_below(figure, key)

    better = direction([metric for _, metric, _ in plotted], "A lower score", "A higher score")
    caption = (
        "The upper panels show the mean score, and the lower ones the processor (CPU) time to "
        f"train. {better}"
    )
    if any(summary.low.notna().any() for *_, summary in plotted):
        caption += f" A band is the 95% confidence interval of a mean. {OVERLAP}"
    if "unguarded mean" in key:
        caption += f" {UNGUARDED}"
    title = f"{theme.method(sweep.entry)} against {listed(sweep.parameters)}"
    name = "-".join(["grid", sweep.entry, *sweep.parameters])
    yield Plot(name, title, caption, "grid", figure, f"The mean is {'; '.join(ranges)}.")


def _panels(sweep: Sweep, suites: list[Suite], theme: Theme) -> Iterator[Panel]:
    is_many = sum(len(suite.leaderboards) for suite in suites) >= MANY
    for suite in suites:
        summaries = [_summary(board, list(sweep.points)) for board in suite.leaderboards]
        if is_many:
            ranks = RankTest(suite.test.losses.filter(items=sweep.points)).mean_ranks
            seconds = pd.concat(summaries).train_seconds.groupby(level=0).mean()
            together = pd.DataFrame({"mean": ranks, "train_seconds": seconds}, columns=_COLUMNS)
            yield f"{suite.task} data sets", Metric("mean rank (1 is best)"), together
        else:
            for board, summary in zip(suite.leaderboards, summaries, strict=True):
                yield theme.short_dataset(board.dataset), board.metric, summary


def _summary(board: Leaderboard, methods: list[str]) -> pd.DataFrame:
    seconds = [board.scores(method).unguarded("train_seconds").mean() for method in methods]
    rows = board.summary.set_index("method").reindex(methods)
    return rows.assign(unguarded_seconds=seconds)[_COLUMNS]


def _places(values: dict[str, Any]) -> tuple[dict[str, float], dict[float, str]]:
    """Return each method's position along x, and the tick labels. Words keep their order."""
    if all(isinstance(value, Real) and not isinstance(value, bool) for value in values.values()):
        low, high = min(values.values()), max(values.values())
        if np.isfinite([low, high]).all():
            scale = np.log if 0 < 20 * low <= high else float
            places = {method: float(scale(value)) for method, value in values.items()}
            return places, {places[method]: f"{value:g}" for method, value in values.items()}
    words = list(dict.fromkeys(map(str, values.values())))
    places = {method: float(words.index(str(value))) for method, value in values.items()}
    return places, {float(place): short(word) for place, word in enumerate(words)}
