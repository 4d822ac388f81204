"""What the figures of examples share: patterns in a plane, and keys to their marks."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import GREY, short
from rpht_bench.results.provenance import DatasetRecord

Example = dict[str, Any]  # what a method's first run kept for the figures
Examples = dict[str, dict[str, Example]]  # by data set, then method

_INPUTS = ["input 1", "input 2"]


def input_names(record: DatasetRecord) -> list[str]:
    """Of a data set with two inputs. They are not stored with a run, so a renaming shows."""
    return [*map(short, record.features)] if len(record.features) == 2 else _INPUTS


def frame(axes: Axes, example: Example, record: DatasetRecord, title: str) -> None:
    """A panel for the example's points. It has no scale: they are scaled or projected."""
    x, y = input_names(record) if example["axes"] == _INPUTS else example["axes"]
    axes.set_title(title, fontsize=9)
    axes.set(xlabel=x, ylabel=y, xticks=[], yticks=[])
    axes.update_datalim(example["points"])


def class_name(record: DatasetRecord, number: int) -> str:
    names = list(record.class_counts)
    return f"class {names[number] if number < len(names) else number + 1}"


def mark(marker: str = "o", colour: str = GREY, **look: Any) -> Line2D:
    """An entry of a legend."""
    return Line2D([], [], marker=marker, color=colour, linestyle="", **look)
