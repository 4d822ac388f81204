"""Draw fitted curves, coloured by recursion, and how their training error falls."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rpht_bench.report.figures.points import PlotData
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    PALETTE,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.figures.theme import Theme


def fitted_curves(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw one method's fit to each curve, preferring the first recursive method."""
    figure, grid = panels(2 * len(plot_data), columns=2, size=(4.3, 2.4))
    for i, (name, runs) in enumerate(plot_data.items()):
        method = max(runs, key=lambda method: "recursion" in runs[method])
        _draw_fit(grid[2 * i], grid[2 * i + 1], runs[method], _sigma(theme, name))
        grid[2 * i].set_title(f"{theme.short_dataset(name)}: {theme.short_method(method)}")
    legend_below(figure, _key(grid))
    caption = (
        "The test points of the first run. Left: the fit at each point, in the colour of the "
        "recursion that answered. Right: its errors in units of the noise σ; those inside the "
        "band count as accurate, and those beyond 10σ are drawn at the edge."
    )
    yield Plot("fitted-curves", "Fitted curves", caption, "fitted-curves", figure)


def training(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the training error against the number of fitness evaluations."""
    histories = {
        name: {method: run["history"] for method, run in runs.items() if "history" in run}
        for name, runs in plot_data.items()
    }
    histories = {name: by_method for name, by_method in histories.items() if by_method}
    if not histories:
        return
    figure, grid = panels(len(histories), size=(3, 3) if len(histories) > 1 else (5.6, 3.2))
    for axes, (name, by_method) in zip(grid, histories.items(), strict=True):
        _draw_training(axes, by_method, _sigma(theme, name), theme)
        axes.set_title(theme.short_dataset(name))
    legend_below(figure, _key(grid))
    caption = (
        "The lowest error reached so far on all training points, in the first run. The certified "
        "curve stands near 1, so less than that is fitted noise. Each line ends at the error of "
        "the fit that was kept."
    )
    yield Plot("curve-training", "Training curves", caption, "curve-training", figure)


def _sigma(theme: Theme, dataset: str) -> float:
    return theme.provenance.datasets[dataset].facts["sigma"]


def _key(grid: list[Axes]) -> dict[str, Artist]:
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in grid)
    return {name: handle for pairs in entries for handle, name in pairs}


def _draw_fit(left: Axes, right: Axes, run: dict[str, Any], sigma: float) -> None:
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


def _draw_training(axes: Axes, histories: dict[str, Any], sigma: float, theme: Theme) -> None:
    for (method, history), dashes in zip(histories.items(), cycle(("-", "--", "-."))):
        error, colour = np.sqrt(history["error"]) / sigma, theme.colour(method)
        axes.step(
            history["evaluations"],
            error,
            dashes,
            where="post",
            c=colour,
            label=theme.short_method(method),
        )
    axes.axhline(1, color=GREY, linewidth=0.6, linestyle=":", label="the noise")
    axes.set(xscale="log", xlabel="fitness evaluations", ylabel="training RMSE / σ")
    if axes.get_ylim()[1] > 10:
        axes.set_yscale("log")
