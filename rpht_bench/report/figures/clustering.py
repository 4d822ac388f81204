"""Draw the data, each method's clusters, the recursions' partitions and the shapes of neurons."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from rpht_bench.report.figures.points import (
    PlotData,
    RunData,
    class_name,
    frame,
    mark,
    projection_note,
    with_key,
)
from rpht_bench.report.figures.style import (
    INK,
    MARKERS,
    PALETTE,
    Plot,
    even_columns,
    group_style,
    legend_below,
    panels,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.wording import counted, share
from rpht_bench.results.provenance import DatasetRecord

_PANEL = (2.4, 2.25)
_CONTOURS = (1, 2, 4, 6)  # of the squared Mahalanobis distance, which averages 2 over a neuron
_MAX_PARTITIONS = 3
_PASSED_ON = "#C8CCD0"
_RING: dict[str, Any] = {"marker": "o", "fillstyle": "none", "markersize": 7, "mew": 0.6}
_MISASSIGNED = " A row is misassigned if its cluster is matched to another class than its own."


def matched(clusters: ArrayLike, groups: ArrayLike) -> np.ndarray:
    """Number each cluster as the group that it overlaps most, one to one."""
    clusters, groups = np.asarray(clusters), np.asarray(groups)
    overlap = np.zeros((max(clusters.max(), groups.max()) + 1,) * 2)
    np.add.at(overlap, (clusters, groups), 1)
    return linear_sum_assignment(overlap, maximize=True)[1][clusters]


def _recoloured(plot_data: PlotData) -> PlotData:
    """Renumber clusters to match the classes, or without classes the first method's clusters."""
    renumbered = {}
    for name, by_method in plot_data.items():
        first = next(iter(by_method.values()))
        groups = first["classes" if "classes" in first else "clusters"]
        renumbered[name] = {
            method: run | {"clusters": matched(run["clusters"], groups)}
            for method, run in by_method.items()
        }
    return renumbered


def data(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw each data set, coloured by class."""
    size = _PANEL if len(plot_data) > 1 else (5, 4)
    figure, grid = panels(len(plot_data), columns=4, size=size)
    runs = {name: next(iter(by_method.values())) for name, by_method in plot_data.items()}
    for axes, (name, run) in zip(grid, runs.items(), strict=True):
        record = theme.provenance.datasets[name]
        _frame(axes, run, record, theme.short_dataset(name))
        _scatter(axes, run["points"], run.get("classes", [0] * len(run["points"])))
    count = max(max(run.get("classes", [-1])) for run in runs.values()) + 1
    names = [class_name(record, n) if len(runs) == 1 else f"class {n + 1}" for n in range(count)]
    legend_below(figure, _key(names or ["a point"]))

    overlaps = {name: share(_overlap(run)) for name, run in runs.items() if "classes" in run}
    if overlaps:
        finding = (
            "The share of points whose nearest neighbour in the plot is of another class is "
            f"{theme.on_each(overlaps)}."
        )
    else:
        sizes = {name: str(len(run["points"])) for name, run in runs.items()}
        finding = f"The rows have no classes, and the number plotted is {theme.on_each(sizes)}."
    caption = "The methods see only the features, and never a class."
    caption += projection_note(runs.values())
    kind = "clustering-data"
    yield Plot(kind, "The data to be clustered", caption, kind, figure, finding)


def _overlap(run: RunData) -> float:
    """Return the share of the plotted points whose nearest neighbour is of another class."""
    distances, classes = cdist(run["points"], run["points"]), np.array(run["classes"])
    np.fill_diagonal(distances, np.inf)
    return np.mean(classes[distances.argmin(axis=1)] != classes)


def clusters(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw each method's clusters, in a figure for each data set."""
    for name, by_method in _recoloured(plot_data).items():
        yield _clusters(name, by_method, theme)


def _clusters(name: str, by_method: dict[str, RunData], theme: Theme) -> Plot:
    columns = even_columns(len(by_method))
    size = (9 / columns, 2.4) if len(by_method) > 1 else (5, 4)
    figure, grid = panels(len(by_method), columns, size)
    record = theme.provenance.datasets[name]
    for axes, title, run in zip(
        grid, theme.short_methods(by_method), by_method.values(), strict=True
    ):
        _result(axes, run, record, title)
    numbers = range(max(max(run["clusters"]) for run in by_method.values()) + 1)
    classes = max(run.get("classes", [-1])) + 1
    names = [f"matched to {class_name(record, n)}" for n in numbers[:classes]]
    key = _key(names + [f"cluster {n + 1}" for n in numbers[classes:]])
    legend_below(figure, key | ({"misassigned": mark(colour=INK, **_RING)} if classes else {}))
    caption = (
        "A cluster keeps its colour from panel to panel, so the methods disagree on a point that "
        f"changes colour.{_MISASSIGNED if classes else ''}{projection_note([run])}"
    )
    title = f"Clusters found in {theme.dataset(name)}"
    finding = _cluster_finding({name: by_method}, theme)
    return Plot(f"clusters-{name}", title, caption, "clusters", figure, finding)


def _cluster_finding(plot_data: PlotData, theme: Theme) -> str:
    """Count the misassigned rows or, if no data set has classes, measure the largest cluster."""
    misassigned, largest = {}, {}
    for name, runs in plot_data.items():
        if all("classes" in run for run in runs.values()):
            counts = {method: run["misassigned_count"] for method, run in runs.items()}
            misassigned[name] = theme.extremes(counts)
        else:
            sizes = {method: np.bincount(run["clusters"]).max() for method, run in runs.items()}
            largest[name] = theme.extremes(sizes)
    rows = "misassigned rows" if misassigned else "plotted rows in the largest cluster"
    return f"In the first run, the number of {rows} is {theme.on_each(misassigned or largest)}."


def partitions(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw what each recursion takes, in a figure for each recursive method."""
    plot_data = _recoloured(plot_data)
    for method in dict.fromkeys(method for by_method in plot_data.values() for method in by_method):
        rows = {
            name: by_method[method]
            for name, by_method in plot_data.items()
            if "levels" in by_method.get(method, {})
        }
        if not rows:
            continue
        depth = max(max(run["levels"]) for run in rows.values()) + 1
        columns = min(depth, _MAX_PARTITIONS) + 1
        figure, grid = panels(len(rows) * columns, columns, _PANEL)
        for row, (name, run) in enumerate(rows.items()):
            *levels, merged = grid[row * columns : (row + 1) * columns]
            record = theme.provenance.datasets[name]
            for level, axes in enumerate(levels):
                _partition(
                    axes, run, record, level, f"{theme.short_dataset(name)}: partition {level + 1}"
                )
            _result(merged, run, record, "merged")
        key = {
            "taken, in its cluster's colour": mark(colour=PALETTE[0]),
            "passed on": mark(colour=_PASSED_ON),
            "mean of a neuron's points": mark("x", INK),
            "misassigned": mark(colour=INK, **_RING),
        }
        legend_below(figure, key)
        outcomes = theme.on_each({name: _outcome(run) for name, run in rows.items()})
        finding = f"In the first run, the plotted points fall into {outcomes}."
        caption = (
            "Read each row from the left. A recursion clusters the points that remain, takes those "
            "that it is sure of as its partition, and passes the grey ones on. A neuron stands for "
            "one of its clusters. The last column merges the partitions."
        ) + projection_note(rows.values())
        if depth > _MAX_PARTITIONS:
            caption += f" Only {_MAX_PARTITIONS} of up to {depth} partitions are drawn."
        title = f"The partitions of {theme.method(method)}"
        yield Plot(f"partitions-{method}", title, caption, "partitions", figure, finding)


def _outcome(run: RunData) -> str:
    text = counted(len(set(run["levels"])), "partition")
    if "classes" not in run:
        return text
    return f"{text} ({counted(run['misassigned_count'], 'row')} misassigned)"


def neuron_shapes(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the contours of the distance from each higher-order neuron."""
    plot_data = with_key(_recoloured(plot_data), "shapes")
    shaped = [(name, *item) for name, runs in plot_data.items() for item in runs.items()]
    if not shaped:
        return
    methods = max(map(len, plot_data.values()))
    figure, grid = panels(len(shaped), min(methods, 4), _PANEL if len(shaped) > 1 else (5, 4))
    for axes, (name, method, run) in zip(grid, shaped, strict=True):
        shapes = run["shapes"]
        orders = ", ".join(map(str, sorted(set(shapes["orders"]))))
        title = f"{theme.short_dataset(name)}: {theme.short_method(method)}, order {orders}"
        frame(axes, run, theme.provenance.datasets[name], title)
        axes.set_aspect("equal", adjustable="datalim")
        _scatter(axes, run["points"], run["clusters"], size=2.5)
        for distances in shapes["remoteness"]:
            axes.contour(distances, _CONTOURS, extent=shapes["extent"], colors=INK, linewidths=0.5)
    key = {
        "a point, in its cluster's colour": mark(colour=PALETTE[0]),
        "equal distance from a neuron": Line2D([], [], color=INK, linewidth=0.5),
    }
    legend_below(figure, key)
    caption = (
        "A neuron stands for one cluster, and its order sets how it measures distance. The lines "
        "of equal distance are circles at order 1, ellipses at order 2, and curves that can bend "
        "with a cluster at order 3."
    )
    kind, finding = "neuron-shapes", _cluster_finding(plot_data, theme)
    yield Plot(kind, "The shapes of neurons", caption, kind, figure, finding)


def _partition(axes: Axes, run: RunData, record: DatasetRecord, level: int, title: str) -> None:
    points, levels, owners = (np.array(run[key]) for key in ("points", "levels", "owners"))
    taken = levels == level
    if not taken.any():
        axes.set_visible(False)
        return
    _frame(axes, run, record, title)
    axes.plot(*points[levels > level].T, "o", ms=2.5, color=_PASSED_ON, mew=0)
    _scatter(axes, points[taken], run["clusters"][taken])
    means = np.array([points[owners == neuron].mean(axis=0) for neuron in set(owners[taken])])
    axes.plot(*means.T, "x", ms=7, color=INK, mew=1.4)


def _result(axes: Axes, run: RunData, record: DatasetRecord, title: str) -> None:
    count = run.get("misassigned_count")
    _frame(axes, run, record, title if count is None else f"{title}: {count} misassigned")
    _scatter(axes, run["points"], run["clusters"])
    wrong = np.array(run["points"])[np.flatnonzero(run.get("misassigned", []))]
    axes.plot(*wrong.T, color=INK, linestyle="", **_RING)


def _frame(axes: Axes, run: RunData, record: DatasetRecord, title: str) -> None:
    frame(axes, run, record, title)
    shorter, longer = sorted(np.ptp(run["points"], axis=0))
    if longer < 2 * shorter:  # round clusters look round, unless that would flatten them
        axes.set_aspect("equal", adjustable="datalim")


def _key(names: list[str]) -> dict[str, Artist]:
    named = enumerate(names[: len(PALETTE)])
    return {name: Line2D([], [], linestyle="", **group_style(group)) for group, name in named}


def _scatter(axes: Axes, points: ArrayLike, groups: ArrayLike, size: float = 3.6) -> None:
    styles = np.asarray(groups) % (len(PALETTE) * len(MARKERS))
    for style in np.unique(styles):
        x, y = np.asarray(points)[styles == style].T
        axes.plot(x, y, linestyle="", ms=size, mew=0, **group_style(style))
