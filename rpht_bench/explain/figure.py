"""Draw the training patterns of one fit, with a panel for each recursion."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.explain.facts import ClustererFacts, Decomposition, Facts
from rpht_bench.explain.text import module_name
from rpht_bench.files import Folder
from rpht_bench.report.figures.points import axis_names
from rpht_bench.report.figures.style import (
    INK,
    file_stem,
    group_style,
    legend_below,
    panels,
    render,
    short,
    styled,
)
from rpht_bench.report.wording import counted
from rpht_bench.tasks.metrics import misassigned_rows
from rpht_bench.tasks.plot_data import plane, spread

_COLUMNS, _MAX_PANELS, _MAX_MODULES = 4, 11, 6
_MAX_POINTS = 1500
_MIN_POINTS_PER_RECURSION = 30  # so that sampling cannot hide a small recursion
_MAX_LEGEND_CLASSES = 30
_TITLE_WIDTH = 36  # characters that fit above one panel
_UNLEARNT_COLOUR = "#D0D4DA"


@dataclass(frozen=True)
class _Panel:
    title: str
    learnt: Mask
    left: Mask


def save_figure(
    directory: Path, name: str, title: str, sets: SplitData, facts: Facts
) -> list[Path]:
    """Write the figure as PNG and PDF, and return the two paths.

    If a different figure has this name already, the new one gets `name-2`, `name-3` and so on.
    """
    with styled():
        files = render(make_figure(title, sets, facts))
    folder, base = Folder(directory), file_stem(name)
    stems = (base if number == 1 else f"{base}-{number}" for number in count(1))
    stem = next(stem for stem in stems if _is_free_for(folder, stem, files))
    return [directory / folder.write(f"{stem}.{kind}", files[kind]) for kind in ("png", "pdf")]


def _is_free_for(folder: Folder, stem: str, files: dict[str, bytes]) -> bool:
    return all(folder.read(f"{stem}.{kind}") in (None, files[kind]) for kind in files)


def make_figure(title: str, sets: SplitData, facts: Facts) -> Figure:
    """Draw what each recursion learnt in colour, and what it left in grey."""
    names, classes = sets.split.data.classes, sets.train.y
    is_wrong = np.zeros(len(classes), dtype=bool)
    if isinstance(facts, ClustererFacts) and facts.misassigned is None:
        classes = facts.clusters
        names = tuple(f"cluster {number + 1}" for number in range(classes.max() + 1))
    elif isinstance(facts, ClustererFacts):
        is_wrong = misassigned_rows(classes, facts.clusters)
    modules = facts.decompositions[:_MAX_MODULES]
    if len(facts.decompositions) > len(modules):
        title += f"; {counted(len(facts.decompositions) - len(modules), 'more module')} not drawn"
    layout, columns = _layout(modules, names)
    rows = _plotted_rows(modules)
    points, projected = plane(sets.train.X[rows])
    axis_labels = axis_names(sets.split.data.features, projected)

    figure, grid = panels(len(layout), columns, (3.0, 2.7))
    for position, (axes, panel) in enumerate(zip(grid, layout, strict=True)):
        if panel is None:
            axes.set_axis_off()
            continue
        x, y = points[panel.left[rows]].T
        axes.scatter(x, y, s=7, color=_UNLEARNT_COLOUR, linewidths=0)
        learnt = panel.learnt[rows]
        _plot_classes(axes, points[learnt], classes[rows][learnt], is_wrong[rows][learnt])
        axes.update_datalim(points)
        axes.autoscale_view()
        axes.set(xticks=[], yticks=[], title=panel.title, xlabel=axis_labels[0])
        if position % columns == 0:
            axes.set_ylabel(axis_labels[1])
    figure.suptitle(textwrap.fill(title, _TITLE_WIDTH * min(columns, len(layout))), color=INK)
    legend_below(figure, _legend(names, np.unique(classes), has_mistakes=bool(is_wrong.any())))
    return figure


def _layout(modules: list[Decomposition], names: Sequence[str]) -> tuple[list[_Panel | None], int]:
    """Return the panels in reading order, and the number in a row. Each module gets a row."""
    if len(modules) == 1:
        every_row = np.ones(len(modules[0].levels), dtype=bool)
        overview = _Panel(f"All {len(every_row)} training patterns", every_row, ~every_row)
        return [overview, *_recursion_panels(modules[0], _MAX_PANELS)], _COLUMNS
    columns = int(np.clip(max(len(module.recursions) for module in modules), 2, _COLUMNS))
    layout: list[_Panel | None] = []
    for module in modules:
        row = _recursion_panels(module, columns, heading=f"{short(module_name(module, names))}\n")
        layout += [*row, *[None] * (columns - len(row))]
    return layout, columns


def _plotted_rows(modules: list[Decomposition]) -> Indices:
    samples = [spread(len(modules[0].levels), _MAX_POINTS)]
    for module in modules:
        for level in range(min(len(module.recursions), _MAX_PANELS)):
            samples.append(np.flatnonzero(module.levels == level)[:_MIN_POINTS_PER_RECURSION])
    return np.unique(np.concatenate(samples))


def _recursion_panels(module: Decomposition, limit: int, heading: str = "") -> list[_Panel]:
    """Make up to `limit` panels. If there are more recursions, the last panel shows the rest."""
    n_recursions, levels = len(module.recursions), module.levels.clip(max=limit - 1)
    plotted = []
    for level in range(min(n_recursions, limit)):
        name = f"Recursion {level + 1}"
        if level == limit - 1 and n_recursions > limit:
            name = f"Recursions {limit} to {n_recursions}"
        learnt, left = levels == level, levels > level
        title = f"{heading}{name}: {learnt.sum()} of {learnt.sum() + left.sum()}"
        plotted.append(_Panel(title, learnt, left))
    return plotted


def _plot_classes(axes: Axes, points: Floats, classes: Indices, is_hollow: Mask) -> None:
    for label in np.unique(classes):
        style, in_class = group_style(label), classes == label
        axes.plot(*points[in_class & ~is_hollow].T, ls="", ms=4.5, mew=0, alpha=0.85, **style)
        axes.plot(*points[in_class & is_hollow].T, ls="", ms=4.5, mew=0.7, mfc="none", **style)


def _legend(names: Sequence[str], labels: Indices, has_mistakes: bool) -> dict[str, Line2D]:
    handles = {
        names[label]: Line2D([], [], ls="", **group_style(label))
        for label in labels[:_MAX_LEGEND_CLASSES]
    }
    if len(labels) > _MAX_LEGEND_CLASSES:
        handles[f"and {len(labels) - _MAX_LEGEND_CLASSES} more"] = Line2D([], [], ls="")
    handles["left for later"] = Line2D([], [], ls="", marker="o", ms=4, color=_UNLEARNT_COLOUR)
    if has_mistakes:
        handles["misassigned"] = Line2D([], [], ls="", marker="o", mfc="none", color=INK)
    return handles
