"""The recursions of one fit, on the training patterns: a panel for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.explain.facts import ClustererFacts, Decomposition, Facts
from rpht_bench.explain.text import module_name
from rpht_bench.report.figures.style import (
    INK,
    MARKERS,
    PALETTE,
    legend_below,
    panels,
    render,
    short,
    styled,
)
from rpht_bench.report.wording import counted
from rpht_bench.tasks.examples import plane, spread
from rpht_bench.tasks.metrics import misassigned_rows as misassigned

_COLUMNS, _MOST_PANELS, _MOST_MODULES = 4, 11, 6
_POINTS, _POINTS_OF_EACH = 1500, 30  # so that a small recursion is not sampled away
_NAMED_CLASSES = 30
_LEFT = "#D0D4DA"


@dataclass(frozen=True)
class _Panel:
    title: str
    learnt: Mask
    left: Mask


def draw(title: str, parts: SplitData, facts: Facts) -> dict[str, bytes]:
    """The figure's files, by suffix."""
    with styled():
        return render(figure_of(title, parts, facts))


def figure_of(title: str, parts: SplitData, facts: Facts) -> Figure:
    names, classes = parts.split.data.classes, parts.train.y
    wrong = np.zeros(len(classes), dtype=bool)
    if isinstance(facts, ClustererFacts) and facts.misassigned is None:
        classes = facts.clusters
        names = tuple(f"cluster {number + 1}" for number in range(classes.max() + 1))
    elif isinstance(facts, ClustererFacts):
        wrong = misassigned(classes, facts.clusters)
    drawn = facts.decompositions[:_MOST_MODULES]
    if hidden := len(facts.decompositions) - len(drawn):
        title += f"; {counted(hidden, 'more module')} not drawn"
    shown, (layout, columns) = _shown(drawn), _layout(drawn, names)
    points, labels = plane(parts.train.X[shown])

    figure, grid = panels(len(layout), columns, (3.0, 2.7))
    for place, (axes, panel) in enumerate(zip(grid, layout, strict=True)):
        if panel is None:
            axes.set_axis_off()
            continue
        x, y = points[panel.left[shown]].T
        axes.scatter(x, y, s=7, color=_LEFT, linewidths=0)
        learnt = panel.learnt[shown]
        _by_class(axes, points[learnt], classes[shown][learnt], wrong[shown][learnt])
        axes.update_datalim(points)
        axes.autoscale_view()
        axes.set(xticks=[], yticks=[], title=panel.title, xlabel=labels[0])
        if place % columns == 0:
            axes.set_ylabel(labels[1])
    figure.suptitle(title, color=INK)
    legend_below(figure, _handles(names, np.unique(classes), hollow=bool(wrong.any())))
    return figure


def _layout(drawn: list[Decomposition], names: Sequence[str]) -> tuple[list[_Panel | None], int]:
    """The panels in reading order, and how many make a row. Modules have a row each."""
    if len(drawn) == 1:
        every = np.ones(len(drawn[0].levels), dtype=bool)
        overview = _Panel(f"All {len(every)} training patterns", every, ~every)
        return [overview, *_panels(drawn[0], _MOST_PANELS)], _COLUMNS
    columns = int(np.clip(max(len(each.recursions) for each in drawn), 2, _COLUMNS))
    rows = [_panels(each, columns, f"{short(module_name(each, names))}\n") for each in drawn]
    return [panel for row in rows for panel in [*row, *[None] * columns][:columns]], columns


def _shown(decompositions: list[Decomposition]) -> Indices:
    chosen = [spread(len(decompositions[0].levels), _POINTS)]
    for each in decompositions:
        for level in range(min(len(each.recursions), _MOST_PANELS)):
            chosen.append(np.flatnonzero(each.levels == level)[:_POINTS_OF_EACH])
    return np.unique(np.concatenate(chosen))


def _panels(decomposition: Decomposition, most: int, heading: str = "") -> list[_Panel]:
    """The last panel takes all the recursions that have none."""
    count, levels = len(decomposition.recursions), decomposition.levels.clip(max=most - 1)
    found = []
    for level in range(min(count, most)):
        name = f"Recursion {level + 1}"
        if level == most - 1 < count - 1:
            name = f"Recursions {most} to {count}"
        learnt, left = levels == level, levels > level
        title = f"{heading}{name}: {learnt.sum()} of {learnt.sum() + left.sum()}"
        found.append(_Panel(title, learnt, left))
    return found


def _look(number: int) -> dict[str, Any]:
    """Ten colours and eleven shapes tell 110 classes apart."""
    return {"color": PALETTE[number % len(PALETTE)], "marker": MARKERS[number % len(MARKERS)]}


def _by_class(axes: Axes, points: Floats, classes: Indices, hollow: Mask) -> None:
    for number in np.unique(classes):
        look, own = _look(number), classes == number
        axes.plot(*points[own & ~hollow].T, ls="", ms=4.5, mew=0, alpha=0.85, **look)
        axes.plot(*points[own & hollow].T, ls="", ms=4.5, mew=0.7, mfc="none", **look)


def _handles(names: Sequence[str], present: Indices, hollow: bool) -> dict[str, Line2D]:
    handles = {names[c]: Line2D([], [], ls="", **_look(c)) for c in present[:_NAMED_CLASSES]}
    if more := len(present[_NAMED_CLASSES:]):
        handles[f"and {more} more"] = Line2D([], [], ls="")
    handles["left for later"] = Line2D([], [], ls="", marker="o", ms=4, color=_LEFT)
    if hollow:
        handles["misassigned"] = Line2D([], [], ls="", marker="o", mfc="none", color=INK)
    return handles
