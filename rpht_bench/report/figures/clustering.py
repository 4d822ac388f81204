"""The data, each method's clusters, the recursions' partitions and the shapes of neurons."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment

from rpht_bench.report.figures.points import Example, Examples, class_name, frame, mark
from rpht_bench.report.figures.style import (
    INK,
    MARKERS,
    PALETTE,
    Plot,
    after,
    label,
    labels,
    legend_below,
    panels,
)
from rpht_bench.report.names import display_name
from rpht_bench.results.provenance import DEFAULT_SETUP, DatasetRecord, Provenance

_PANEL = (2.4, 2.25)
_CONTOURS = (1, 2, 4, 6)  # of the squared Mahalanobis distance, which averages 2 over a neuron
_MOST_PARTITIONS = 3
_PASSED_ON = "#C8CCD0"
_RING: dict[str, Any] = {
    "marker": "o",
    "fillstyle": "none",
    "markersize": 7,
    "markeredgewidth": 0.6,
}


def plots(examples: Examples, provenance: Provenance) -> Iterator[Plot]:
    examples = {name: _recoloured(by_method) for name, by_method in examples.items()}
    if not provenance.bundled or provenance.setup == DEFAULT_SETUP:  # the setups share their data
        yield _data(examples, provenance)
    for name, by_method in examples.items():
        yield _clusters(name, by_method, provenance)
    yield from _recursions(examples, provenance)
    yield from _shapes(examples, provenance)


def matched(clusters: ArrayLike, groups: ArrayLike) -> np.ndarray:
    """Number each cluster as the group that it overlaps most, one to one."""
    clusters, groups = np.asarray(clusters), np.asarray(groups)
    overlap = np.zeros((max(clusters.max(), groups.max()) + 1,) * 2)
    np.add.at(overlap, (clusters, groups), 1)
    return linear_sum_assignment(overlap, maximize=True)[1][clusters]


def _recoloured(by_method: dict[str, Example]) -> dict[str, Example]:
    """A cluster takes its class's colour, or without classes that of the first method's."""
    first = next(iter(by_method.values()))
    groups = first["classes" if "classes" in first else "clusters"]
    return {m: e | {"clusters": matched(e["clusters"], groups)} for m, e in by_method.items()}


def _data(examples: Examples, provenance: Provenance) -> Plot:
    size = _PANEL if len(examples) > 1 else (5, 4)
    figure, grid = panels(len(examples), columns=4, size=size)
    for axes, (name, by_method) in zip(grid, examples.items(), strict=True):
        example, record = next(iter(by_method.values())), provenance.datasets[name]
        _frame(axes, example, record, label(name))
        _scatter(axes, example["points"], example.get("classes", [0] * len(example["points"])))
    firsts = [next(iter(by_method.values())) for by_method in examples.values()]
    count = max(max(example.get("classes", [-1])) for example in firsts) + 1
    names = [
        class_name(record, n) if len(examples) == 1 else f"class {n + 1}" for n in range(count)
    ]
    legend_below(figure, _key(names or ["a pattern"]))
    chapter, number = ("2", "2.5") if provenance.experiment == "toy-clusters" else ("3", "3.3")
    caption = after(f"Figure {number}", provenance.bundled) + (
        "Groups that overlap here, or are far from round, are hard to find without labels. More "
        "than two inputs are shown in their first two principal components."
    )
    return Plot("clustering-data", "The data to be clustered", caption, chapter, figure)


def _clusters(name: str, by_method: dict[str, Example], provenance: Provenance) -> Plot:
    columns = 3 if len(by_method) in (5, 6, 9) else 4
    size = (9 / columns, 2.4) if len(by_method) > 1 else (5, 4)
    figure, grid = panels(len(by_method), columns, size)
    record = provenance.datasets[name]
    for axes, title, example in zip(grid, labels(by_method), by_method.values(), strict=True):
        _result(axes, example, record, title)
    numbers = range(max(max(each["clusters"]) for each in by_method.values()) + 1)
    classes = max(example.get("classes", [-1])) + 1
    names = [f"matched to {class_name(record, n)}" for n in numbers[:classes]]
    key = _key(names + [f"cluster {n + 1}" for n in numbers[classes:]])
    legend_below(figure, key | ({"misassigned": mark(colour=INK, **_RING)} if classes else {}))
    caption = after("Figure 8.4", provenance.bundled) + (
        "Each method's first run. A cluster keeps its colour from panel to panel, so a pattern "
        "that changes colour is one on which the methods disagree."
    )
    return Plot(f"clusters-{name}", f"Clusters found in {display_name(name)}", caption, "8", figure)


def _recursions(examples: Examples, provenance: Provenance) -> Iterator[Plot]:
    for method in dict.fromkeys(method for by_method in examples.values() for method in by_method):
        rows = {
            name: by_method[method]
            for name, by_method in examples.items()
            if "levels" in by_method.get(method, {})
        }
        if not rows:
            continue
        depth = max(max(example["levels"]) for example in rows.values()) + 1
        columns = min(depth, _MOST_PARTITIONS) + 1
        figure, grid = panels(len(rows) * columns, columns, _PANEL)
        for row, (name, example) in enumerate(rows.items()):
            *partitions, merged = grid[row * columns : (row + 1) * columns]
            record = provenance.datasets[name]
            for level, axes in enumerate(partitions):
                _partition(axes, example, record, level, f"{label(name)}: partition {level + 1}")
            _result(merged, example, record, "merged")
        key = {
            "taken, in its cluster's colour": mark(colour=PALETTE[0]),
            "passed on": mark(colour=_PASSED_ON),
            "mean of a neuron's patterns": mark("x", INK),
            "misassigned": mark(colour=INK, **_RING),
        }
        legend_below(figure, key)
        caption = after("Figures 8.5 to 8.8", provenance.bundled) + (
            "Read each row from the left: a recursion clusters the patterns left, and passes the "
            "grey ones on. The last column merges the partitions."
        )
        if depth > _MOST_PARTITIONS:
            caption += f" Only the first {_MOST_PARTITIONS} of up to {depth} are drawn."
        title = f"The partitions of {display_name(method)}"
        yield Plot(f"partitions-{method}", title, caption, "8", figure)


def _shapes(examples: Examples, provenance: Provenance) -> Iterator[Plot]:
    shaped = [
        (name, method, example)
        for name, by_method in examples.items()
        for method, example in by_method.items()
        if "shapes" in example
    ]
    if not shaped:
        return
    methods = max(sum("shapes" in e for e in by_method.values()) for by_method in examples.values())
    figure, grid = panels(len(shaped), min(methods, 4), _PANEL if len(shaped) > 1 else (5, 4))
    for axes, (name, method, example) in zip(grid, shaped, strict=True):
        shapes = example["shapes"]
        orders = ", ".join(map(str, sorted(set(shapes["orders"]))))
        title = f"{label(name)}: {label(method)}, order {orders}"
        frame(axes, example, provenance.datasets[name], title)
        axes.set_aspect("equal", adjustable="datalim")
        _scatter(axes, example["points"], example["clusters"], size=2.5)
        for distances in shapes["remoteness"]:
            axes.contour(distances, _CONTOURS, extent=shapes["extent"], colors=INK, linewidths=0.5)
    key = {
        "a pattern, in its cluster's colour": mark(colour=PALETTE[0]),
        "equal distance from a neuron": Line2D([], [], color=INK, linewidth=0.5),
    }
    legend_below(figure, key)
    caption = after("Figure D.1", provenance.bundled) + (
        "Lines of equal distance from each neuron, as its tensor measures it. Order 1 draws "
        "circles, order 2 ellipses, and order 3 curves that can bend with a cluster."
    )
    yield Plot("neuron-shapes", "The shapes of neurons", caption, "8", figure)


def _partition(axes: Axes, example: Example, record: DatasetRecord, level: int, title: str) -> None:
    points, levels, owners = (np.array(example[key]) for key in ("points", "levels", "owners"))
    if not (taken := levels == level).any():
        axes.set_visible(False)
        return
    _frame(axes, example, record, title)
    axes.plot(*points[levels > level].T, "o", ms=2.5, color=_PASSED_ON, mew=0)
    _scatter(axes, points[taken], example["clusters"][taken])
    means = np.array([points[owners == neuron].mean(axis=0) for neuron in set(owners[taken])])
    axes.plot(*means.T, "x", ms=7, color=INK, mew=1.4)


def _result(axes: Axes, example: Example, record: DatasetRecord, title: str) -> None:
    count = example.get("misassigned_count")
    _frame(axes, example, record, title if count is None else f"{title}: {count} misassigned")
    _scatter(axes, example["points"], example["clusters"])
    wrong = np.array(example["points"])[np.flatnonzero(example.get("misassigned", []))]
    axes.plot(*wrong.T, color=INK, linestyle="", **_RING)


def _frame(axes: Axes, example: Example, record: DatasetRecord, title: str) -> None:
    frame(axes, example, record, title)
    shorter, longer = sorted(np.ptp(example["points"], axis=0))
    if longer < 2 * shorter:  # round clusters look round, unless that would flatten them
        axes.set_aspect("equal", adjustable="datalim")


def _look(group: int) -> tuple[str, str]:
    return MARKERS[group % len(MARKERS)], PALETTE[group % len(PALETTE)]


def _key(names: list[str]) -> dict[str, Artist]:
    return {name: mark(*_look(group)) for group, name in enumerate(names[: len(PALETTE)])}


def _scatter(axes: Axes, points: ArrayLike, groups: ArrayLike, size: float = 3.6) -> None:
    looks = np.asarray(groups) % (len(PALETTE) * len(MARKERS))
    for look in np.unique(looks):
        marker, colour = _look(look)
        axes.plot(*np.asarray(points)[looks == look].T, marker, ms=size, color=colour, mew=0)
