"""Draw fitted curves, coloured by recursion, and how their training error falls."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rpht_bench.arrays import Floats
from rpht_bench.report.figures.points import PlotData, RunData, with_key
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    PALETTE,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.wording import share

_SIGMA = (
    "σ is the standard deviation of the noise around the certified curve, which is the best fit "
    "that is published with the data."
)


def fitted_curves(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw one method's fit to each curve, preferring the first recursive method."""
    figure, grid = panels(2 * len(plot_data), columns=2, size=(4.3, 2.4))
    within = {}
    for i, (name, runs) in enumerate(plot_data.items()):
        method = max(runs, key=lambda method: "recursion" in runs[method])
        errors = _draw_fit(grid[2 * i], grid[2 * i + 1], runs[method], _sigma(theme, name))
        grid[2 * i].set_title(f"{theme.short_dataset(name)}: {theme.short_method(method)}")
        within[name] = share((np.abs(errors) <= 2).mean())
    legend_below(figure, _key(grid))
    finding = (
        "In the first run, the share of the plotted test points that lie within 2σ of the fit is "
        f"{theme.on_each(within)}."
    )
    caption = (
        f"{_SIGMA} The left panels show the fit at each test point, in the colour of the recursion "
        "(the round of fitting) that predicted it. The right panels show its errors; those beyond "
        "10σ are drawn at the edge."
    )
    yield Plot("fitted-curves", "Fitted curves", caption, "fitted-curves", figure, finding)


def training(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the training error against the number of fitness evaluations."""
    histories = with_key(plot_data, "history")
    if not histories:
        return
    figure, grid = panels(len(histories), size=(3, 3) if len(histories) > 1 else (5.6, 3.2))
    final = {}
    for axes, (name, by_method) in zip(grid, histories.items(), strict=True):
        errors = _draw_training(axes, by_method, _sigma(theme, name), theme)
        final[name] = theme.extremes(errors, unit="σ")
        axes.set_title(theme.short_dataset(name))
    legend_below(figure, _key(grid))
    finding = f"In the first run, the final training error is {theme.on_each(final)}."
    caption = (
        "Each line is the lowest root mean squared error (RMSE) so far on all training points, and "
        f"ends at the fit that was kept. A fitness evaluation scores one candidate fit. {_SIGMA} "
        "That curve has an error of about 1σ."
    )
    yield Plot("curve-training", "Training curves", caption, "curve-training", figure, finding)


def _sigma(theme: Theme, dataset: str) -> float:
    return theme.provenance.datasets[dataset].facts["sigma"]


def _key(grid: list[Axes]) -> dict[str, Artist]:
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in grid)
    return {name: handle for pairs in entries for handle, name in pairs}


def _draw_fit(left: Axes, right: Axes, run: RunData, sigma: float) -> Floats:
    """Draw a fit and its errors, and return the errors in units of σ."""
    x, y, fitted = (np.array(run[key], dtype=float) for key in ("x", "y", "fitted"))
    recursion = np.array(run.get("recursion", [0] * len(x)))
    left.plot(x, y, "o", ms=4, color="#D0D3D8", mew=0, label="test points")
    left.plot(x, run["certified"], color=INK, linewidth=0.6, label="certified curve")
    left.set(xlabel="x", ylabel="y", ylim=left.get_ylim())  # a pole must not set the scale
    right.axhspan(-2, 2, color="#E6E8EB", zorder=0, label="within 2σ")
    errors = np.clip(fitted - y, -10 * sigma, 10 * sigma) / sigma
    for level in np.unique(recursion):
        answered, colour = recursion == level, PALETTE[level % len(PALETTE)]
        name = f"recursion {level + 1}" if "recursion" in run else "fit"
        left.plot(x[answered], fitted[answered], "o", ms=3, color=colour, mew=0, label=name)
        right.plot(x[answered], errors[answered], "o", ms=3, color=colour, mew=0)
    right.set(xlabel="x", ylabel="(fit − y) / σ")
    for axes in (left, right):
        axes.locator_params(nbins=4)
    return errors


def _draw_training(
    axes: Axes, runs: dict[str, RunData], sigma: float, theme: Theme
) -> dict[str, float]:
    """Draw each method's training curve, and return its final error in units of σ."""
    final = {}
    for (method, run), dashes in zip(runs.items(), cycle(("-", "--", "-."))):
        history = run["history"]
        errors = np.sqrt(history["error"]) / sigma
        style: dict[str, Any] = {"color": theme.colour(method), "label": theme.short_method(method)}
        axes.step(history["evaluations"], errors, dashes, where="post", **style)
        final[method] = errors[-1]
    axes.axhline(1, color=GREY, linewidth=0.6, linestyle=":", label="the noise")
    axes.set(xscale="log", xlabel="fitness evaluations", ylabel="training RMSE / σ")
    if axes.get_ylim()[1] > 10:
        axes.set_yscale("log")
    return final
