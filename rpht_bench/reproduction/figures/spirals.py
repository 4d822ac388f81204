"""Draw the thesis's Figure 3.2: TWO-SPIRAL with its added test and validation points."""

from typing import Any

import numpy as np

from rpht_bench.loading import catalogue
from rpht_bench.report.figures.points import mark
from rpht_bench.report.figures.style import BLUE, INK, VERMILION, Plot, legend_below, panels

_CLASS_COLOURS = (BLUE, VERMILION)
_SET_MARKERS: dict[str, dict[str, Any]] = {
    "training": {"marker": "o", "markersize": 4.5, "markeredgewidth": 0},
    "validation": {"marker": "+", "markersize": 4, "markeredgewidth": 0.8},
    "test": {"marker": "x", "markersize": 3.2, "markeredgewidth": 0.8},
}


def plot() -> Plot:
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
    return Plot("two-spiral-data", "The modified TWO-SPIRAL data", caption, "3", figure)
