"""What the figures of a first run share: points in a plane, and their legend entries."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import GREY, short
from rpht_bench.results.provenance import DatasetRecord

RunData = dict[str, Any]  # what a method's first run kept for the figures
PlotData = dict[str, dict[str, RunData]]  # by data set, then method

_INPUTS = ["input 1", "input 2"]


def with_key(plot_data: PlotData, key: str, limit: int | None = None) -> PlotData:
    """Keep, for each data set, the first `limit` methods whose runs recorded `key`."""
    selected = {}
    for dataset, runs in plot_data.items():
        methods = [method for method, run in runs.items() if key in run][:limit]
        if methods:
            selected[dataset] = {method: runs[method] for method in methods}
    return selected


def projection_note(runs: Iterable[RunData]) -> str:
    """Define the axes, in a sentence to append to a caption, if any of these runs is projected."""
    if all(run["axes"] == _INPUTS for run in runs):
        return ""
    return " The principal components are the two directions in which the features vary most."


def axis_names(features: Sequence[str], stored: Sequence[str] = _INPUTS) -> list[str]:
    """Name the axes of a plane after a data set's two features, unless it is a projection."""
    return [*map(short, features if len(features) == 2 and stored == _INPUTS else stored)]


def frame(axes: Axes, run: RunData, record: DatasetRecord, title: str) -> None:
    """Set up a panel for a run's points. It has no ticks, since they are scaled or projected."""
    x, y = axis_names(record.features, run["axes"])
    axes.set_title(title, fontsize=9)
    axes.set(xlabel=x, ylabel=y, xticks=[], yticks=[])
    axes.update_datalim(run["points"])


def class_name(record: DatasetRecord, number: int) -> str:
    names = list(record.class_counts)
    return f"class {names[number] if number < len(names) else number + 1}"


def mark(marker: str = "o", colour: str = GREY, **style: Any) -> Line2D:
    """Make a legend entry."""
    return Line2D([], [], marker=marker, color=colour, linestyle="", **style)
