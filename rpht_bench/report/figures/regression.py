"""Predicted against true targets, and for two inputs the MOLA paper's Figures 3 and 4."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rpht_bench.experiment.results import Results
from rpht_bench.learners.core.arrays import Floats
from rpht_bench.report.figures.style import (
    GREY,
    INK,
    MARKERS,
    PALETTE,
    Plot,
    method_colour,
    panels,
)

_FIGURE_4 = ("mola", "bagging-25", "adaboost-r2")


def plots(results: Results) -> Iterator[Plot]:
    for name, record in results.provenance.datasets.items():
        if record.task != "regression" or not (examples := results.examples.get(name)):
            continue
        meshes = {method: each["mesh"] for method, each in examples.items() if "mesh" in each}
        if results.provenance.bundled and set(_FIGURE_4) <= set(meshes):
            meshes = {method: meshes[method] for method in _FIGURE_4}
        if meshes:
            caption = (
                "From the first run. Top left: the training points, and 25 numbered probes. "
                "Top right: a method's output at the probes, on a mesh of the true surface if that "
                "is known, or else of its own. Below: the outputs at each probe."
            )
            title = f"The fitted surface on {name} (Figures 3 and 4)"
            yield Plot(f"surface-{name}", title, caption, "mola", _surface(meshes))
        else:
            title = f"Predicted against true on {name}"
            caption = "The test rows of the first run. A perfect prediction lies on the line."
            yield Plot(f"predictions-{name}", title, caption, "mola", _scatters(examples))


def _scatters(examples: dict[str, Any]) -> Figure:
    figure, axes = panels(len(examples), columns=5, size=(2.4, 2.6))
    values = [v for example in examples.values() for v in example["true"] + example["predicted"]]
    ends = [min(values), max(values)]
    for panel, (method, example) in zip(axes, examples.items(), strict=True):
        panel.plot(ends, ends, color=GREY, linewidth=0.8)
        colour = method_colour(method)
        panel.scatter(example["true"], example["predicted"], s=10, color=colour, alpha=0.7, lw=0)
        panel.set(title=method, xlabel="true", ylabel="predicted")
    return figure


def _surface(meshes: dict[str, Any]) -> Figure:
    method = "mola" if "mola" in meshes else next(iter(meshes))
    mesh = meshes[method]
    x1, x2 = np.meshgrid(*mesh["axes"])
    figure = Figure(figsize=(9.6, 7), layout="constrained")
    grid = figure.add_gridspec(2, 2, height_ratios=(3, 2))
    _draw_inputs(figure.add_subplot(grid[0, 0]), mesh, _probes(x1), _probes(x2))

    space: Any = figure.add_subplot(grid[0, 1], projection="3d")
    space.plot_wireframe(x1, x2, np.array(mesh["true"] or mesh["fitted"]), color=GREY, lw=0.4)
    outputs = _probes(x1), _probes(x2), _probes(mesh["fitted"])
    space.scatter(*outputs, marker="s", color=method_colour(method), depthshade=False)
    space.set(title=method, xlabel=mesh["labels"][0], ylabel=mesh["labels"][1], zlabel="output")
    space.locator_params(nbins=4)
    space.view_init(elev=35, azim=-25)

    below, numbers = figure.add_subplot(grid[1, :]), np.arange(1, 26)
    if mesh["true"]:
        below.plot(numbers, _probes(mesh["true"]), color=INK, linewidth=2, label="true")
    for i, (name, each) in enumerate(meshes.items()):
        look, colour = f"-{MARKERS[i % len(MARKERS)]}", method_colour(name)
        below.plot(numbers, _probes(each["fitted"]), look, c=colour, lw=0.8, ms=4, label=name)
    below.set(title="Outputs at the probes", xlabel="probe", ylabel="output", xticks=numbers)
    below.grid(axis="x")
    figure.legend(*below.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    return figure


def _draw_inputs(panel: Axes, mesh: dict[str, Any], x1: Floats, x2: Floats) -> None:
    points, looks = np.array(mesh["points"]), np.array(mesh["clusters"]) % len(PALETTE)
    for look in np.unique(looks):
        own = points[looks == look]
        panel.scatter(own[:, 0], own[:, 1], s=12, color=PALETTE[look], marker=MARKERS[look], lw=0)
    box = {"boxstyle": "square,pad=0.2", "facecolor": "white", "edgecolor": INK, "linewidth": 0.6}
    for number, place in enumerate(zip(x1, x2, strict=True), start=1):
        panel.annotate(str(number), place, ha="center", va="center", fontsize=7, bbox=box)
    panel.set(title="Training points", xlabel=mesh["labels"][0], ylabel=mesh["labels"][1])


def _probes(mesh: Any) -> Floats:
    """A 5 × 5 grid of a mesh's values, row by row."""
    step = (len(mesh) - 1) // 4
    return np.asarray(mesh)[::step, ::step].ravel()
