"""Measured against printed: every error that the papers print and that can be compared."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    MARKERS,
    VERMILION,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.names import display_name
from rpht_bench.reproduction.cells import ERROR_VERDICTS, MATCH_WITHIN, PrintedCell

_COLOURS = dict(zip(ERROR_VERDICTS, (GREEN, BLUE, VERMILION, GREY), strict=True))
_TASKS = {
    "test error (%)": ("error_pct", "unvoted_error_pct", "accuracy"),
    "misassigned patterns": ("misassigned",),
    "squared error": ("mse",),
}


def plots(errors: Mapping[str, Sequence[PrintedCell]]) -> Iterator[Plot]:
    """A row of panels for each setup, and a column for each task."""
    judged = {
        setup: chosen
        for setup, cells in errors.items()
        if (chosen := [cell for cell in cells if cell.verdict in ERROR_VERDICTS])
    }
    every = [cell for cells in judged.values() for cell in cells]
    tasks = {task: own for task, own in _TASKS.items() if any(c.metric in own for c in every)}
    if not tasks:
        return
    columns = len(tasks) if len(tasks) > 1 else len(judged)
    width = 3.3 if columns > 1 else 5.0
    figure, grid = panels(len(judged) * len(tasks), columns, size=(width, 3.3 + 0.6 / len(judged)))
    markers = dict(zip(dict.fromkeys(cell.dataset for cell in every), cycle(MARKERS)))
    places = ((setup, task) for setup in judged for task in tasks)
    for axes, (setup, task) in zip(grid, places, strict=True):
        limits = _limits([cell for cell in every if cell.metric in tasks[task]])
        _draw(axes, [cell for cell in judged[setup] if cell.metric in tasks[task]], markers, limits)
        axes.set(title=f"{setup.capitalize()}: {task}", xlabel="printed", ylabel="measured")

    key: dict[str, Artist] = {name: Line2D([], [], color=c, lw=5) for name, c in _COLOURS.items()}
    key["calibration"] = Line2D([], [], marker="o", color=INK, mfc="none", ls="")
    key |= {
        display_name(d): Line2D([], [], marker=m, color=GREY, ls="") for d, m in markers.items()
    }
    legend_below(figure, key)
    caption = (
        "Each mark is one printed error, with accuracies turned into errors. A mark on the line "
        "reproduces it, and one below the line has less error than was printed; the band is 10% "
        "either way. Hollow marks were in view when the faithful setup was chosen. Both scales are "
        "logarithmic, and a measured zero is drawn at the foot."
    )
    yield Plot("measured-against-printed", "Measured against printed", caption, "", figure)


def _draw(
    axes: Axes, cells: list[PrintedCell], markers: dict[str, str], limits: tuple[float, float]
) -> None:
    low, high = limits
    alike: dict[tuple[str, str, bool], list[tuple[float, float]]] = {}
    for cell in cells:
        alike.setdefault((cell.dataset, cell.verdict, cell.is_calibration), []).append(_point(cell))
    for (dataset, verdict, is_calibration), points in alike.items():
        colour = _COLOURS[verdict]
        face, edge, width = ("none", colour, 1.2) if is_calibration else (colour, "white", 0.4)
        printed, measured = zip(*((x, max(y, low * 1.1)) for x, y in points), strict=True)
        axes.plot(printed, measured, markers[dataset], mfc=face, mec=edge, mew=width)
    band = [[(1 + side * MATCH_WITHIN) * end for end in limits] for side in (-1, 1)]
    axes.fill_between(limits, band[0], band[1], color=GREEN, alpha=0.15, linewidth=0)
    axes.plot(limits, limits, color=GREY, linewidth=0.8, zorder=1)
    axes.set(xscale="log", yscale="log", xlim=(low, high), ylim=(low, high))


def _limits(cells: list[PrintedCell]) -> tuple[float, float]:
    positive = [value for cell in cells for value in _point(cell) if 0 < value < float("inf")]
    return min(positive) / 1.5, max(positive) * 1.5


def _point(cell: PrintedCell) -> tuple[float, float]:
    printed, measured = float(cell.printed), cell.measured.mean
    if cell.metric == "accuracy":
        return 100 * (1 - printed), 100 * (1 - measured)
    return printed, measured
