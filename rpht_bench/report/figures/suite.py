"""Draw many data sets in one panel: each method's error and time, as ratios to a baseline's."""

from collections.abc import Iterator

import numpy as np
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import (
    GREY,
    INK,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.findings import list_methods
from rpht_bench.report.wording import counted
from rpht_bench.stats.suite import Suite


def cost(suites: list[Suite], theme: Theme) -> Iterator[Plot]:
    """Draw each method's error ratio against its time ratio, in a panel for each task."""
    suites = [suite for suite in suites if len(_plotted(suite)) > 1]
    if not suites:
        return
    figure, grid = panels(len(suites), size=(4.5, 4.6) if len(suites) > 1 else (7, 4.6))
    marks = theme.marks(method for suite in suites for method in _plotted(suite))
    for axes, suite in zip(grid, suites, strict=True):
        for row in suite.ratios.loc[_plotted(suite)].itertuples():
            style = marks[row.Index]
            axes.plot([row.seconds] * 2, [row.low, row.high], color=style["color"], lw=1, alpha=0.6)
            axes.plot(row.seconds, row.error, markersize=7, **style)
        for line in (axes.axhline, axes.axvline):
            line(1, color=GREY, linewidth=0.6, linestyle=":")
        axes.set(title=_title(suite), xscale="log", yscale="log")
        axes.set(
            xlabel=_ratio("CPU time", suite, theme),
            ylabel=_ratio(suite.error.name, suite, theme),
        )
    legend_below(figure, {theme.method(m): Line2D([], [], **marks[m]) for m in marks})
    caption = (
        "Lower is more accurate, and further left is quicker: a method below and left of the "
        "dotted cross beats the one on the cross at both. Each mark is a geometric mean over the "
        "data sets, with its 95% interval."
    )
    if any(suite.error.offset for suite in suites):
        caption += " Half a percentage point is added to each classification error."
    if any(len(_plotted(suite)) < len(suite.errors.columns) for suite in suites):
        caption += " The dummy is left out."
    yield Plot("cost", "Error against CPU time", caption, "cost", figure, _lowest(suites, theme))


def errors(suites: list[Suite], theme: Theme) -> Iterator[Plot]:
    """Draw each method's error ratio on each data set, in a panel for each task."""
    suites = [suite for suite in suites if len(_plotted(suite)) > 1]
    if not suites:
        return
    height = 1.2 + 0.24 * max(len(_plotted(suite)) for suite in suites)
    figure, grid = panels(len(suites), size=(4.5 if len(suites) > 1 else 7, height))
    for axes, suite in zip(grid, suites, strict=True):
        means = suite.ratios.error[_plotted(suite)].sort_values()
        for place, method in enumerate(means.index):
            ratios, colour = suite.errors[method].to_numpy(), theme.colour(method)
            axes.plot(ratios, np.full(len(ratios), place), "|", color=colour, alpha=0.6, ms=9)
            axes.plot(means[method], place, "o", color=colour)
        axes.axvline(1, color=GREY, linewidth=0.6, linestyle=":")
        axes.set_yticks(range(len(means)), theme.short_methods(means.index))
        axes.set(title=_title(suite), xscale="log", ylim=(len(means) - 0.4, -0.6))
        axes.set_xlabel(_ratio(suite.error.name, suite, theme))
        axes.tick_params(axis="y", length=0)
    key = {
        "geometric mean": Line2D([], [], marker="o", color=INK, linestyle=""),
        "one data set": Line2D([], [], marker="|", color=GREY, linestyle=""),
    }
    legend_below(figure, key)
    caption = (
        "Left of the dotted line, a method has less error than the one on the line. The spread of "
        "the marks shows whether a lead is general or comes from a few data sets."
    )
    yield Plot(
        "errors", "Error on each data set", caption, "errors", figure, _lowest(suites, theme)
    )


def _lowest(suites: list[Suite], theme: Theme) -> str:
    """Name the lowest error ratio in each panel."""
    texts = []
    for suite in suites:
        ratios = suite.ratios.error[_plotted(suite)].round(2)
        lowest = list_methods(ratios.index[ratios == ratios.min()], theme)
        texts.append(
            f"In {suite.task}, the lowest {suite.error.name} ratio is {ratios.min():.2f}, "
            f"for {lowest}."
        )
    return " ".join(texts)


def _plotted(suite: Suite) -> list[str]:
    """Leave out the dummy, whose error is so large that it would squeeze the others together."""
    records = suite.results.provenance.methods
    return [method for method in suite.errors if records[method].role != "dummy"]


def _title(suite: Suite) -> str:
    return f"{suite.task.capitalize()}: {counted(len(suite.errors), 'data set')}"


def _ratio(what: str, suite: Suite, theme: Theme) -> str:
    return f"{what} ÷ that of {theme.short_method(suite.baseline or '')}"
