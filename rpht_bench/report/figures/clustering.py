"""The data, each method's clusters, the recursions' partitions and the shapes of neurons."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rpht_bench.experiment.results import Results
from rpht_bench.report.figures.style import INK, MARKERS, PALETTE, Plot, panels

Example: TypeAlias = dict[str, Any]
Examples: TypeAlias = dict[str, dict[str, Example]]  # data set → method → its first run

_PANEL = (2.7, 2.3)
_CONTOURS = (1, 2, 4, 6)  # of remoteness, which averages 2 over a neuron's members


def plots(results: Results) -> Iterator[Plot]:
    examples = {
        name: drawn
        for name, record in results.provenance.datasets.items()
        if record.task == "clustering"
        and (drawn := {m: e for m, e in results.examples.get(name, {}).items() if e})
    }
    if not examples:
        return
    yield _data(examples)
    yield from (_clusters(name, by_method) for name, by_method in examples.items())
    yield from _recursions(examples)
    yield from _shapes(examples)


def _data(examples: Examples) -> Plot:
    figure, grid = panels(len(examples), columns=4)
    for axes, (name, by_method) in zip(grid, examples.items(), strict=True):
        example = next(iter(by_method.values()))
        _frame(axes, example, name)
        _scatter(axes, example["points"], example.get("classes", [0] * len(example["points"])))
    caption = (
        "As in Figure 3.3: the patterns, with a colour for each class where there are labels. "
        "More than two inputs are shown in their first two principal components."
    )
    return Plot("clustering-data", "The data to be clustered", caption, "3", figure)


def _clusters(name: str, by_method: dict[str, Example]) -> Plot:
    figure, grid = panels(len(by_method), columns=5, size=_PANEL)
    for axes, (method, example) in zip(grid, by_method.items(), strict=True):
        _result(axes, example, method)
    caption = "As in Figure 8.4, for each method's first run. Misassigned patterns are ringed."
    return Plot(f"clusters-{name}", f"Clusters found in {name}", caption, "8", figure)


def _recursions(examples: Examples) -> Iterator[Plot]:
    for method in dict.fromkeys(method for by_method in examples.values() for method in by_method):
        rows = {
            name: by_method[method]
            for name, by_method in examples.items()
            if "levels" in by_method.get(method, {})
        }
        if not rows:
            continue
        columns = max(max(example["levels"]) for example in rows.values()) + 2
        figure, grid = panels(len(rows) * columns, columns, _PANEL)
        for row, (name, example) in enumerate(rows.items()):
            *partitions, merged = grid[row * columns : (row + 1) * columns]
            for level, axes in enumerate(partitions):
                _partition(axes, example, level, f"{name}: partition {level + 1}")
            _result(merged, example, "merged")
        caption = (
            "As in Figures 8.5 to 8.8. Each recursion clusters the patterns left, and passes the "
            "grey ones on; a cross is the mean of a neuron's patterns. The last column merges the "
            "partitions, with misassigned patterns ringed."
        )
        yield Plot(f"partitions-{method}", f"The partitions of {method}", caption, "8", figure)


def _shapes(examples: Examples) -> Iterator[Plot]:
    shaped = [
        (f"{name}: {method}", example)
        for name, by_method in examples.items()
        for method, example in by_method.items()
        if "shapes" in example
    ]
    if not shaped:
        return
    methods = max(sum("shapes" in e for e in by_method.values()) for by_method in examples.values())
    figure, grid = panels(len(shaped), methods, _PANEL)
    for axes, (title, example) in zip(grid, shaped, strict=True):
        shapes = example["shapes"]
        orders = ", ".join(map(str, sorted(set(shapes["orders"]))))
        _frame(axes, example, f"{title}, order {orders}")
        _scatter(axes, example["points"], example["clusters"], size=5)
        for remoteness in shapes["remoteness"]:
            axes.contour(remoteness, _CONTOURS, extent=shapes["extent"], colors=INK, linewidths=0.5)
    caption = (
        "As in Figure D.1: lines of equal distance from each neuron, as its tensor measures it. "
        "Order 1 draws circles, order 2 ellipses, and order 3 curves that can bend with a cluster."
    )
    yield Plot("neuron-shapes", "The shapes of neurons", caption, "8", figure)


def _partition(axes: Axes, example: Example, level: int, title: str) -> None:
    points, levels, owners = (np.array(example[key]) for key in ("points", "levels", "owners"))
    if not (taken := levels == level).any():
        axes.set_axis_off()
        return
    _frame(axes, example, title)
    left = points[levels > level]
    axes.scatter(left[:, 0], left[:, 1], s=6, color="#C8CCD0", linewidths=0)
    clusters = np.array(example["clusters"])
    # In the order of the clusters that they join, so that colours carry over to the merged panel.
    neurons = sorted(set(owners[taken]), key=lambda neuron: np.median(clusters[owners == neuron]))
    _scatter(axes, points[taken], [neurons.index(owner) for owner in owners[taken]])
    means = np.array([points[owners == neuron].mean(axis=0) for neuron in neurons])
    axes.scatter(means[:, 0], means[:, 1], s=45, marker="x", color=INK, linewidths=1.4)


def _result(axes: Axes, example: Example, title: str) -> None:
    count = example.get("misassigned_count")
    _frame(axes, example, title if count is None else f"{title}: {count} misassigned")
    _scatter(axes, example["points"], example["clusters"])
    wrong = np.array(example["points"])[np.flatnonzero(example.get("misassigned", []))]
    axes.scatter(wrong[:, 0], wrong[:, 1], s=38, facecolors="none", edgecolors=INK, linewidths=0.5)


def _frame(axes: Axes, example: Example, title: str) -> None:
    """Title, labels, and limits that are the same in every panel of a data set."""
    axes.set_title(title, fontsize=9)
    axes.set(xlabel=example["axes"][0], ylabel=example["axes"][1])
    axes.update_datalim(example["points"])
    axes.locator_params(nbins=4)
    shorter, longer = sorted(np.ptp(example["points"], axis=0))
    if longer < 4 * shorter:  # round clusters look round, unless that would flatten the panel
        axes.set_aspect("equal")


def _scatter(axes: Axes, points: ArrayLike, groups: ArrayLike, size: float = 12) -> None:
    looks = np.asarray(groups) % (len(PALETTE) * len(MARKERS))
    for look in np.unique(looks):
        colour, marker = PALETTE[look % len(PALETTE)], MARKERS[look % len(MARKERS)]
        x, y = np.asarray(points)[looks == look].T
        axes.scatter(x, y, s=size, color=colour, marker=marker, linewidths=0)
