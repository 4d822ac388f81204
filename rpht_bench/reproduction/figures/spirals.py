"""Draw TWO-SPIRAL: its three sets of points, and how RPHS divides them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from rpht_bench.arrays import Mask
from rpht_bench.loading import catalogue
from rpht_bench.report.figures.points import RunData, mark
from rpht_bench.report.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    VERMILION,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.wording import counted

_CLASS_COLOURS = (BLUE, VERMILION)
_NETWORK_COLOURS = (BLUE, VERMILION, GREEN)  # as in the diagram; later networks share the last
_SHADE = "#D9DDE3"
_SET_MARKERS: dict[str, dict[str, Any]] = {
    "training": {"marker": "o", "markersize": 4.5, "markeredgewidth": 0},
    "validation": {"marker": "+", "markersize": 4, "markeredgewidth": 0.8},
    "test": {"marker": "x", "markersize": 3.2, "markeredgewidth": 0.8},
}


def data_sets() -> Plot:
    """Draw the data that every run on the fixed form of TWO-SPIRAL uses. It needs no results."""
    data, _ = catalogue.load("two-spiral")
    sizes = catalogue.cards()["two-spiral"].sizes
    sets = np.repeat(list(_SET_MARKERS), sizes)  # the rows come in this order

    figure, [axes] = panels(1, size=(5.2, 5.8))
    for name, style in _SET_MARKERS.items():
        for label, colour in enumerate(_CLASS_COLOURS):
            x, y = data.X[(sets == name) & (data.y == label)].T
            axes.plot(x, y, linestyle="", color=colour, **style)
    axes.set(xlabel="x", ylabel="y", aspect="equal")

    legend = {
        f"{name} ({size})": mark(colour=INK, **style)
        for (name, style), size in zip(_SET_MARKERS.items(), sizes, strict=True)
    }
    legend |= {f"class {n}": mark("s", colour) for n, colour in enumerate(_CLASS_COLOURS, 1)}
    legend_below(figure, legend)
    caption = (
        "After the thesis's Figure 3.2. The training set is Lang and Witbrock's original points. "
        "The thesis says only that its validation and test points lie next to them; ours lie a "
        "third and two thirds of the way along the spiral to the next training point."
    )
    finding = "The spirals have {} training, {} validation and {} test points.".format(*sizes)
    return Plot("two-spiral-data", "The modified TWO-SPIRAL data", caption, "3", figure, finding)


def recursion(run: RunData) -> Plot:
    """Draw the rows that each network of one run keeps, and then the classes that they predict."""
    points, classes, subsets = (np.array(run[key]) for key in ("points", "classes", "subsets"))
    steps = np.minimum(subsets, len(_NETWORK_COLOURS) - 1)
    figure, grid = panels(steps.max() + 2, columns=2, size=(2.31, 2.255))

    def draw(axes: Axes, rows: Mask, **style: Any) -> None:
        for label, marker in enumerate("os"):
            axes.plot(*points[rows & (classes == label)].T, marker, markersize=3.4, **style)

    for step, axes in enumerate(grid[:-1]):
        kept, rest = steps == step, steps > step
        for panel in (axes, grid[-1]):
            draw(panel, kept, color=_NETWORK_COLOURS[step], markeredgewidth=0)
        axes.plot(*points[steps < step].T, ".", color=_SHADE, markersize=3)
        draw(axes, rest, color=GREY, fillstyle="none", markeredgewidth=0.6)
        subject = f"Network {step + 1} keeps" if subsets[kept].max() == step else "Later ones keep"
        axes.set_title(f"{subject} {counted(kept.sum(), 'row')}")
    extent = run["regions"]["extent"]
    shades = to_rgba_array(["white", _SHADE])[np.array(run["regions"]["classes"])]
    grid[-1].imshow(shades, extent=extent, origin="lower", interpolation="none")
    grid[-1].set_title("Together they predict")
    for axes in grid:
        axes.set(xlim=extent[:2], ylim=extent[2:], aspect="equal")
        axes.set_axis_off()
    finding = f"A real run divides two spirals among {counted(subsets.max() + 1, 'network')}."
    caption = (
        "Each spiral is a class, and hollow rows are left for a later network. The last panel is "
        "grey where RPHS predicts a square."
    )
    return Plot("recursion", "The recursion on two spirals", caption, "", figure, finding)
