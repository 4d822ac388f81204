"""Fitted curves, coloured by recursion, and how their training error falls."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rpht_bench.report.figures.points import Examples
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    PALETTE,
    Plot,
    after,
    label,
    legend_below,
    method_colour,
    panels,
)
from rpht_bench.results.provenance import Provenance


def plots(examples: Examples, provenance: Provenance) -> Iterator[Plot]:
    sigmas = {name: provenance.datasets[name].facts["sigma"] for name in examples}
    figure, grid = panels(2 * len(examples), columns=2, size=(4.3, 2.4))
    for i, (name, own) in enumerate(examples.items()):
        method = max(own, key=lambda each: "recursion" in own[each])  # the first such
        _draw_fit(grid[2 * i], grid[2 * i + 1], own[method], sigmas[name])
        grid[2 * i].set_title(f"{label(name)}: {label(method)}")
    legend_below(figure, _key(grid))
    caption = (
        "The test points of the first run. Left: the fit at each point, in the colour of the "
        "recursion that answered. Right: its errors in units of the noise σ; those inside the "
        "band count as accurate, and those beyond 10σ are drawn at the edge."
    )
    yield Plot("fitted-curves", "Fitted curves", caption, "4", figure)

    histories = {
        name: found
        for name, own in examples.items()
        if (found := {m: each["history"] for m, each in own.items() if "history" in each})
    }
    if histories:
        figure, grid = panels(len(histories), size=(3, 3) if len(histories) > 1 else (5.6, 3.2))
        for axes, (name, found) in zip(grid, histories.items(), strict=True):
            _draw_training(axes, found, sigmas[name])
            axes.set_title(label(name))
        legend_below(figure, _key(grid))
        caption = after("Figure 4.9", provenance.bundled) + (
            "The lowest error reached so far on all training patterns, in the first run. "
            "The certified curve stands near 1, so less than that is fitted noise. Each line "
            "ends at the error of the fit that was kept."
        )
        yield Plot("curve-training", "Training curves", caption, "4", figure)


def _key(grid: list[Axes]) -> dict[str, Artist]:
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in grid)
    return {name: handle for own in entries for handle, name in own}


def _draw_fit(left: Axes, right: Axes, example: dict[str, Any], sigma: float) -> None:
    x, y, fitted = (np.array(example[key], dtype=float) for key in ("x", "y", "fitted"))
    recursion = np.array(example.get("recursion", [0] * len(x)))
    left.plot(x, y, "o", ms=4, color="#D0D3D8", mew=0, label="test points")
    left.plot(x, example["certified"], color=INK, linewidth=0.6, label="certified curve")
    left.set(xlabel="x", ylabel="y", ylim=left.get_ylim())  # a pole must not set the scale
    right.axhspan(-2, 2, color="#E6E8EB", zorder=0, label="within 2σ")
    errors = np.clip(fitted - y, -10 * sigma, 10 * sigma) / sigma
    for level in np.unique(recursion):
        own, colour = recursion == level, PALETTE[level % len(PALETTE)]
        name = f"recursion {level + 1}" if "recursion" in example else "fit"
        left.plot(x[own], fitted[own], "o", ms=3, color=colour, mew=0, label=name)
        right.plot(x[own], errors[own], "o", ms=3, color=colour, mew=0)
    right.set(xlabel="x", ylabel="(fit − y) / σ")
    for axes in (left, right):
        axes.locator_params(nbins=4)


def _draw_training(axes: Axes, histories: dict[str, Any], sigma: float) -> None:
    for (method, history), dashes in zip(histories.items(), cycle(("-", "--", "-."))):
        error, colour = np.sqrt(history["error"]) / sigma, method_colour(method)
        axes.step(
            history["evaluations"], error, dashes, where="post", c=colour, label=label(method)
        )
    axes.axhline(1, color=GREY, linewidth=0.6, linestyle=":", label="the noise")
    axes.set(xscale="log", xlabel="fitness evaluations", ylabel="training RMSE / σ")
    if axes.get_ylim()[1] > 10:
        axes.set_yscale("log")
