"""Many data sets in one panel: each method's error and time, as ratios to a yardstick's."""

from collections.abc import Iterator

import numpy as np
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
from rpht_bench.report.wording import counted
from rpht_bench.stats.suite import Suite

_ERRORS = {"classification": "error", "regression": "RMSE"}


def plots(suites: list[Suite]) -> Iterator[Plot]:
    if compared := [suite for suite in suites if len(_drawn(suite)) > 1]:
        yield _cost(compared)
        yield _errors(compared)


def _cost(suites: list[Suite]) -> Plot:
    figure, grid = panels(len(suites), size=(4.5, 4.6) if len(suites) > 1 else (7, 4.6))
    looks = method_looks(method for suite in suites for method in _drawn(suite))
    for axes, suite in zip(grid, suites, strict=True):
        for row in suite.ratios.loc[_drawn(suite)].itertuples():
            look = looks[row.Index]
            axes.plot([row.seconds] * 2, [row.low, row.high], color=look["color"], lw=1, alpha=0.6)
            axes.plot(row.seconds, row.error, markersize=7, **look)
        for line in (axes.axhline, axes.axvline):
            line(1, color=GREY, linewidth=0.6, linestyle=":")
        axes.set(title=_title(suite), xscale="log", yscale="log")
        axes.set(xlabel=_ratio("CPU time", suite), ylabel=_ratio(_ERRORS[suite.task], suite))
    legend_below(figure, {display_name(m): Line2D([], [], **look) for m, look in looks.items()})
    caption = (
        "Lower is more accurate, and further left is quicker: a method below and left of the "
        "dotted cross beats the one on the cross at both. Each mark is a geometric mean over the "
        "data sets, with its 95% interval. Half a point is added to each classification error."
    )
    if any(len(_drawn(suite)) < len(suite.errors.columns) for suite in suites):
        caption += " The dummy is left out."
    return Plot("cost", "Error against CPU time", caption, "modern", figure)


def _errors(suites: list[Suite]) -> Plot:
    height = 1.2 + 0.24 * max(len(_drawn(suite)) for suite in suites)
    figure, grid = panels(len(suites), size=(4.5 if len(suites) > 1 else 7, height))
    for axes, suite in zip(grid, suites, strict=True):
        means = suite.ratios.error[_drawn(suite)].sort_values()
        for place, method in enumerate(means.index):
            ratios, colour = suite.errors[method].to_numpy(), method_colour(method)
            axes.plot(ratios, np.full(len(ratios), place), "|", color=colour, alpha=0.6, ms=9)
            axes.plot(means[method], place, "o", color=colour)
        axes.axvline(1, color=GREY, linewidth=0.6, linestyle=":")
        axes.set_yticks(range(len(means)), labels(means.index))
        axes.set(title=_title(suite), xscale="log", ylim=(len(means) - 0.4, -0.6))
        axes.set_xlabel(_ratio(_ERRORS[suite.task], suite))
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
    return Plot("errors", "Error on each data set", caption, "modern", figure)


def _drawn(suite: Suite) -> list[str]:
    """The dummy's error is so far out that it would squeeze all the others together."""
    records = suite.standings[0].results.provenance.methods
    return [method for method in suite.errors if records[method].use != "dummy"]


def _title(suite: Suite) -> str:
    return f"{suite.task.capitalize()}: {counted(len(suite.errors), 'data set')}"


def _ratio(what: str, suite: Suite) -> str:
    return f"{what} ÷ that of {label(suite.yardstick or '')}"
