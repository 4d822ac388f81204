"""Draw predicted against actual targets, and for two inputs the fitted surface."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rpht_bench.report.figures.points import PlotData, RunData, axis_names, mark, with_key
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    MARKERS,
    PALETTE,
    Plot,
    even_columns,
    legend_below,
    panels,
    short,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.wording import number

_MAX_PANELS = 16


def predictions(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw predicted against actual targets, in a figure for each data set."""
    for dataset, runs in plot_data.items():
        caption = (
            "A perfect prediction lies on the line. If the points are flatter than the line, the "
            "method's predictions are too near the mean. A prediction that is far outside the "
            "actual values is drawn at the edge."
        )
        if len(runs) > _MAX_PANELS:
            caption += f" Only the first {_MAX_PANELS} methods are drawn."
        target = theme.provenance.datasets[dataset].target
        plotted = dict(list(runs.items())[:_MAX_PANELS])
        errors = {
            method: np.abs(np.subtract(run["predicted"], run["true"])).mean()
            for method, run in plotted.items()
        }
        finding = (
            "In the first run, the mean absolute error on the plotted test rows is "
            f"{theme.extremes(errors)}."
        )
        title = f"Predicted against actual on {theme.dataset(dataset)}"
        figure = _scatters(plotted, target, theme)
        yield Plot(f"predictions-{dataset}", title, caption, "predictions", figure, finding)


def surface(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the fitted surface of each data set that has two inputs."""
    for dataset, runs in with_key(plot_data, "mesh").items():
        meshes = {method: run["mesh"] for method, run in runs.items()}
        caption = (
            "The top left panel shows the training points and the probes, which are 25 numbered "
            "points on a grid. The top right panel shows one method's output at the probes, on a "
            "mesh of the true surface if that is known, or else of the fitted one. The bottom "
            "panel shows every method's output at each probe."
        )
        figure = _surface(meshes, axis_names(theme.provenance.datasets[dataset].features), theme)
        title = f"The fitted surface on {theme.dataset(dataset)}"
        finding = _probe_finding(meshes, theme)
        yield Plot(f"surface-{dataset}", title, caption, "surface", figure, finding)


def _probe_finding(meshes: dict[str, Any], theme: Theme) -> str:
    """Give the methods' errors at the probes or, if the true surface is unknown, their outputs."""
    outputs = {method: _probes(mesh["fitted"]) for method, mesh in meshes.items()}
    true = next(iter(meshes.values()))["true"]
    if true:
        errors = {method: np.abs(outputs[method] - _probes(true)).mean() for method in outputs}
        return (
            f"In the first run, the mean absolute error at the probes is {theme.extremes(errors)}."
        )
    values = np.array(list(outputs.values()))
    text = f"the outputs at the probes are from {number(values.min())} to {number(values.max())}"
    if len(outputs) > 1:
        text += f", and the methods differ by up to {number(np.ptp(values, axis=0).max())}"
    return f"In the first run, {text}."


def _scatters(runs: dict[str, RunData], target: str, theme: Theme) -> Figure:
    columns = even_columns(len(runs))
    figure, grid = panels(len(runs), columns, (2.3, 2.4) if len(runs) > 1 else (4.5, 4))
    true = np.concatenate([run["true"] for run in runs.values()])
    margin = np.ptp(true) or np.inf  # one method's outlier must not set the scale of all
    predicted = {
        method: np.clip(run["predicted"], true.min() - margin, true.max() + margin)
        for method, run in runs.items()
    }
    values = np.concatenate([true, *predicted.values()])
    ends, titles = [values.min(), values.max()], theme.short_methods(runs)
    for index, (axes, (method, run)) in enumerate(zip(grid, runs.items(), strict=True)):
        [perfect] = axes.plot(ends, ends, color=GREY, linewidth=0.8)
        colour = theme.colour(method)
        axes.plot(run["true"], predicted[method], "o", ms=3, c=colour, alpha=0.7, mew=0)
        axes.set(title=titles[index], xlabel=short(f"actual {target}"))
        axes.locator_params(nbins=4)
        if index % columns:  # the panels of a row share their scale
            axes.set_yticks([])
        else:
            axes.set_ylabel("predicted")
    legend_below(figure, {"a test row": mark(), "perfect prediction": perfect})
    return figure


def _surface(meshes: dict[str, Any], inputs: list[str], theme: Theme) -> Figure:
    roles = {name: theme.provenance.methods[name].role for name in meshes}
    method = min(meshes, key=lambda name: bool(roles[name]))  # the first that is not a baseline
    mesh, marks = meshes[method], theme.marks(meshes)
    x1, x2 = np.meshgrid(*mesh["axes"])
    figure = Figure(figsize=(8.8, 6.8), layout="constrained")
    grid = figure.add_gridspec(2, 2, height_ratios=(3, 2))
    plane = figure.add_subplot(grid[0, 0], title="Training points")
    plane.set(xlabel=inputs[0], ylabel=inputs[1])
    key = _draw_inputs(plane, mesh, _probes(x1), _probes(x2))

    space: Any = figure.add_subplot(grid[0, 1], projection="3d")
    space.plot_wireframe(x1, x2, np.array(mesh["true"] or mesh["fitted"]), color=GREY, lw=0.4)
    key["true surface" if mesh["true"] else "fitted surface"] = Line2D([], [], color=GREY, lw=0.6)
    space.plot(_probes(x1), _probes(x2), _probes(mesh["fitted"]), ms=4, **marks[method])
    space.set(title=f"Output of {theme.short_method(method)}", xlabel=inputs[0], ylabel=inputs[1])
    space.tick_params(axis="z", pad=10)  # 3-D tick labels are centred, so long ones need room
    space.locator_params(nbins=3)
    space.view_init(elev=35, azim=-25)

    below, numbers = figure.add_subplot(grid[1, :]), np.arange(1, 26)
    if mesh["true"]:
        [key["true output"]] = below.plot(numbers, _probes(mesh["true"]), color=INK, linewidth=2)
    for name in meshes:
        style: dict[str, Any] = marks[name] | {"linestyle": "-", "linewidth": 0.8, "markersize": 4}
        [key[theme.method(name)]] = below.plot(numbers, _probes(meshes[name]["fitted"]), **style)
    below.set(title="Outputs at the probes", xlabel="probe", ylabel="output", xticks=numbers[::2])
    below.grid(axis="x")
    legend_below(figure, key)
    return figure


def _draw_inputs(
    axes: Axes, mesh: dict[str, Any], x1: np.ndarray, x2: np.ndarray
) -> dict[str, Artist]:
    """Draw the training points and probes, in colours unlike the methods'. Return the key."""
    points, groups = np.array(mesh["points"]), np.array(mesh["clusters"]) % len(PALETTE)
    key: dict[str, Artist] = {}
    for group in np.unique(groups):
        name = f"points of cluster {group + 1}" if groups.any() else "training points"
        colour, marker = PALETTE[-1 - group], MARKERS[group]
        [key[name]] = axes.plot(*points[groups == group].T, marker, ms=3.5, color=colour, mew=0)
    box = {"boxstyle": "square,pad=0.2", "facecolor": "white", "edgecolor": INK, "linewidth": 0.6}
    for probe, place in enumerate(zip(x1, x2, strict=True), start=1):
        axes.annotate(str(probe), place, ha="center", va="center", fontsize=7, bbox=box)
    axes.update_datalim(np.column_stack([x1, x2]))
    axes.locator_params(nbins=4)
    return key


def _probes(mesh: Any) -> np.ndarray:
    """Take a 5 × 5 grid of a mesh's values, row by row."""
    step = (len(mesh) - 1) // 4
    return np.asarray(mesh)[::step, ::step].ravel()
