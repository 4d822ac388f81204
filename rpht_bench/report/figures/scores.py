"""Draw each data set's scores: every run, and score against time."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.extras import Extras
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.findings import best_mean, list_methods
from rpht_bench.report.terms import OVERLAP, UNGUARDED, direction
from rpht_bench.report.wording import number
from rpht_bench.stats.leaderboard import Leaderboard
from rpht_bench.stats.suite import SHORTEST_SECONDS

_KEY: dict[str, dict[str, Any]] = {
    "mean and 95% interval": {"marker": "o", "color": INK},
    "one run": {"marker": "|", "color": GREY, "linestyle": ""},
    "unguarded mean": {"marker": "D", "color": INK, "fillstyle": "none", "linestyle": ""},
    "printed": {"marker": "x", "color": INK, "linestyle": ""},
}


def _finite_rows(board: Leaderboard) -> pd.DataFrame:
    return board.summary[np.isfinite(board.summary["mean"].astype(float))]


def errors(boards: list[Leaderboard], theme: Theme, extras: Extras) -> Iterator[Plot]:
    """Draw every run's score and each method's mean, in a panel for each data set."""
    boards = [board for board in boards if len(_finite_rows(board))]
    if not boards:
        return
    methods = list(dict.fromkeys(m for board in boards for m in _finite_rows(board).method))
    columns = 2 if len(boards) == 4 else 3
    width = 7.2 if len(boards) == 1 else 8.4 / min(columns, len(boards))
    figure, grid = panels(len(boards), columns, (width, 1.1 + 0.22 * min(150, len(methods))))
    plotted = {"mean and 95% interval", "one run"}
    for index, (axes, board) in enumerate(zip(grid, boards, strict=True)):
        plotted |= _draw_runs(axes, board, methods, theme, extras)
        named = [] if index % columns else methods  # the panels of a row share their names
        axes.set_yticks(range(len(named)), theme.short_methods(named))
        axes.set(
            title=theme.short_dataset(board.dataset),
            xlabel=board.metric.label,
            ylim=(len(methods) - 0.4, -0.6),
        )
        axes.set_xscale(_scale(board))
        axes.tick_params(axis="y", length=0)
        if _scale(board) == "linear":
            axes.locator_params(axis="x", nbins=5)
        axes.grid(axis="x")
    legend_below(figure, {name: Line2D([], [], **_KEY[name]) for name in _KEY if name in plotted})
    better = direction([board.metric for board in boards], "Further left", "Further right")
    caption = f"{better} A bar is the 95% confidence interval of a mean. {OVERLAP}"
    if "unguarded mean" in plotted:
        caption += f" {UNGUARDED}"
    if "printed" in plotted:
        caption += " A printed value is the one that was published."
    title = "The score of every run"
    yield Plot("errors", title, caption, "errors", figure, _best_means(boards, theme))


def cost(boards: list[Leaderboard], theme: Theme) -> Iterator[Plot]:
    """Draw each method's mean score against its CPU time, if there are at least three methods."""
    boards = [board for board in boards if len(_finite_rows(board))]
    if all(len(board.means) < 3 for board in boards):
        return
    figure, grid = panels(len(boards), size=(3, 2.7) if len(boards) > 1 else (7, 4))
    marks = theme.marks(m for board in boards for m in _finite_rows(board).method)
    for axes, board in zip(grid, boards, strict=True):
        for row in _finite_rows(board).itertuples():
            seconds = max(row.train_seconds + row.predict_seconds, SHORTEST_SECONDS)
            style = marks[row.method]
            axes.plot([seconds] * 2, [row.low, row.high], color=style["color"], lw=1, alpha=0.6)
            axes.plot(seconds, row.mean, **style)
        axes.set(title=theme.short_dataset(board.dataset), xlabel="CPU time (s)", xscale="log")
        axes.set(ylabel=board.metric.label, yscale=_scale(board))
        axes.grid()
    legend_below(figure, {theme.method(m): Line2D([], [], **marks[m]) for m in marks})
    better = direction([board.metric for board in boards], "Lower", "Higher")
    caption = (
        f"Further left is quicker. {better} The marks are means, with 95% confidence intervals. "
        "CPU time is the processor's time to train and predict, and is plotted at 1 ms or more."
    )
    finding = _best_means(boards, theme)
    if len(boards) == 1:
        rows = _finite_rows(boards[0]).set_index("method")
        seconds = rows.train_seconds + rows.predict_seconds
        best = seconds.filter(items=boards[0].leaders).min()
        finding += (
            f" That takes {number(best)} s, and the slowest method {number(seconds.max())} s."
        )
    yield Plot("cost", "Score against CPU time", caption, "cost", figure, finding)


def _best_means(boards: list[Leaderboard], theme: Theme) -> str:
    """Name the best mean in each panel."""
    if len(boards) == 1:
        return best_mean(boards[0], theme)
    best = {}
    for board in boards:
        mean = board.best_first["mean"].iloc[0]
        best[board.dataset] = f"{number(mean, like=mean)} ({list_methods(board.leaders, theme)})"
    return f"The best mean is {theme.on_each(best)}."


def _draw_runs(
    axes: Axes, board: Leaderboard, methods: list[str], theme: Theme, extras: Extras
) -> set[str]:
    """Draw one panel, and return the names of the optional marks in it."""
    rows = _finite_rows(board)
    colours = [theme.colour(method) for method in rows.method]
    places = [methods.index(method) for method in rows.method]
    for place, colour, method in zip(places, colours, rows.method, strict=True):
        runs = board.scores(method).headline.to_numpy()
        axes.plot(runs, [place] * len(runs), "|", color=colour, alpha=0.45, ms=9)
    axes.hlines(places, rows.low.to_numpy(), rows.high.to_numpy(), colors=colours, linewidth=2)
    axes.scatter(rows["mean"].to_numpy(), places, c=colours, zorder=3)
    printed = [extras.printed.get((board.dataset, method), (np.nan, "")) for method in rows.method]
    marks = {
        "unguarded mean": rows.unguarded_mean.to_numpy(float),
        "printed": np.array([value for value, _ in printed]),
    }
    for name, values in marks.items():
        axes.plot(values, places, zorder=4, markersize=5, **_KEY[name])
    return {name for name, values in marks.items() if np.isfinite(values).any()}


def _scale(board: Leaderboard) -> str:
    """Choose a log scale if one method is so far out that it would squeeze the others together."""
    means = _finite_rows(board)["mean"]
    return "log" if board.metric.high == np.inf and 0 < 50 * means.min() < means.max() else "linear"
