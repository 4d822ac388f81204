"""Predicted against actual targets, and for two inputs the fitted surface."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rpht_bench.report.figures.points import Example, Examples, input_names, mark
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    MARKERS,
    PALETTE,
    Plot,
    after,
    label,
    labels,
    legend_below,
    method_colour,
    method_looks,
    panels,
    short,
)
from rpht_bench.report.names import display_name
from rpht_bench.results.provenance import Provenance

_IN_THE_PAPER = ("mola", "bagging-25", "adaboost-r2")
_MOST_PANELS = 16


def plots(examples: Examples, provenance: Provenance) -> Iterator[Plot]:
    for name, own in examples.items():
        record, shown = provenance.datasets[name], display_name(name)
        if provenance.bundled and set(_IN_THE_PAPER) <= set(own):
            own = {method: own[method] for method in _IN_THE_PAPER}
        meshes = {method: each["mesh"] for method, each in own.items() if "mesh" in each}
        if not (provenance.bundled and meshes):
            caption = (
                "Test rows of the first run. A perfect prediction lies on the line; a cloud that "
                "is flatter than the line draws its predictions toward the mean. A prediction that "
                "is far outside the actual values is drawn at the edge."
            )
            if len(own) > _MOST_PANELS:
                caption += f" Only the first {_MOST_PANELS} methods are drawn."
            figure = _scatters(dict(list(own.items())[:_MOST_PANELS]), record.target)
            title = f"Predicted against actual on {shown}"
            yield Plot(f"predictions-{name}", title, caption, "mola", figure)
        if meshes:
            caption = after("Figures 3 and 4", provenance.bundled, "the MOLA paper") + (
                "From the first run. Top left: the training points, and 25 numbered probes. "
                "Top right: a method's output at the probes, on a mesh of the true surface if that "
                "is known, or else of its own. Below: the outputs at each probe. See whether "
                "the methods part at probes that are far from the training points."
            )
            figure = _surface(meshes, input_names(record))
            yield Plot(f"surface-{name}", f"The fitted surface on {shown}", caption, "mola", figure)


def _scatters(examples: dict[str, Example], target: str) -> Figure:
    columns = 3 if len(examples) in (5, 6, 9) else 4
    figure, grid = panels(len(examples), columns, (2.3, 2.4) if len(examples) > 1 else (4.5, 4))
    true = np.concatenate([example["true"] for example in examples.values()])
    reach = np.ptp(true) or np.inf  # one method's wild answer must not set the scale of all
    predicted = {
        method: np.clip(example["predicted"], true.min() - reach, true.max() + reach)
        for method, example in examples.items()
    }
    values = np.concatenate([true, *predicted.values()])
    ends, titles = [values.min(), values.max()], labels(examples)
    for index, (axes, (method, example)) in enumerate(zip(grid, examples.items(), strict=True)):
        [perfect] = axes.plot(ends, ends, color=GREY, linewidth=0.8)
        colour = method_colour(method)
        axes.plot(example["true"], predicted[method], "o", ms=3, c=colour, alpha=0.7, mew=0)
        axes.set(title=titles[index], xlabel=short(f"actual {target}"))
        axes.locator_params(nbins=4)
        if index % columns:  # the panels of a row share their scale
            axes.set_yticks([])
        else:
            axes.set_ylabel("predicted")
    legend_below(figure, {"a test row": mark(), "perfect prediction": perfect})
    return figure


def _surface(meshes: dict[str, Any], inputs: list[str]) -> Figure:
    method = "mola" if "mola" in meshes else next(iter(meshes))
    mesh, looks = meshes[method], method_looks(meshes)
    x1, x2 = np.meshgrid(*mesh["axes"])
    figure = Figure(figsize=(8.8, 6.8), layout="constrained")
    grid = figure.add_gridspec(2, 2, height_ratios=(3, 2))
    plane = figure.add_subplot(grid[0, 0], title="Training points")
    plane.set(xlabel=inputs[0], ylabel=inputs[1])
    key = _draw_inputs(plane, mesh, _probes(x1), _probes(x2))

    space: Any = figure.add_subplot(grid[0, 1], projection="3d")
    space.plot_wireframe(x1, x2, np.array(mesh["true"] or mesh["fitted"]), color=GREY, lw=0.4)
    key["true surface" if mesh["true"] else "fitted surface"] = Line2D([], [], color=GREY, lw=0.6)
    space.plot(_probes(x1), _probes(x2), _probes(mesh["fitted"]), ms=4, **looks[method])
    space.set(title=label(method), xlabel=inputs[0], ylabel=inputs[1], zlabel="output")
    space.locator_params(nbins=3)
    space.view_init(elev=35, azim=-25)

    below, numbers = figure.add_subplot(grid[1, :]), np.arange(1, 26)
    if mesh["true"]:
        [key["true output"]] = below.plot(numbers, _probes(mesh["true"]), color=INK, linewidth=2)
    for name, each in meshes.items():
        look: dict[str, Any] = looks[name] | {"linestyle": "-", "linewidth": 0.8, "markersize": 4}
        [key[display_name(name)]] = below.plot(numbers, _probes(each["fitted"]), **look)
    below.set(title="Outputs at the probes", xlabel="probe", ylabel="output", xticks=numbers[::2])
    below.grid(axis="x")
    legend_below(figure, key)
    return figure


def _draw_inputs(
    axes: Axes, mesh: dict[str, Any], x1: np.ndarray, x2: np.ndarray
) -> dict[str, Artist]:
    """Returns the key. The colours run from the palette's end, clear of the methods'."""
    points, groups = np.array(mesh["points"]), np.array(mesh["clusters"]) % len(PALETTE)
    key: dict[str, Artist] = {}
    for group in np.unique(groups):
        name = f"points of cluster {group + 1}" if groups.any() else "training points"
        colour, marker = PALETTE[-1 - group], MARKERS[group]
        [key[name]] = axes.plot(*points[groups == group].T, marker, ms=3.5, color=colour, mew=0)
    box = {"boxstyle": "square,pad=0.2", "facecolor": "white", "edgecolor": INK, "linewidth": 0.6}
    for number, place in enumerate(zip(x1, x2, strict=True), start=1):
        axes.annotate(str(number), place, ha="center", va="center", fontsize=7, bbox=box)
    axes.update_datalim(np.column_stack([x1, x2]))
    axes.locator_params(nbins=4)
    return key


def _probes(mesh: Any) -> np.ndarray:
    """A 5 × 5 grid of a mesh's values, row by row."""
    step = (len(mesh) - 1) // 4
    return np.asarray(mesh)[::step, ::step].ravel()
