"""Plot our errors against the printed ones."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from math import isfinite
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.figures.points import mark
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
from rpht_bench.report.names import dataset_label
from rpht_bench.reproduction.accounts import Account, count_matches
from rpht_bench.reproduction.cells import ERROR_VERDICTS, MEAN_WITHIN
from rpht_bench.reproduction.result_sets import FAITHFUL, STRENGTHENED

_COLOURS = dict(zip(ERROR_VERDICTS, (GREEN, BLUE, VERMILION, GREY), strict=True))
_QUANTITIES = {
    "error_pct": "test error (%)",
    "unvoted_error_pct": "test error (%)",
    "misassigned": "misassigned patterns",
    "mse": "squared error",
}


class _Point(NamedTuple):
    setup: str
    quantity: str
    dataset: str
    printed: float
    measured: float
    verdict: str
    is_calibration: bool


def plots(accounts: Sequence[Account]) -> Iterator[Plot]:
    """Yield one figure with a panel for each setup and kind of error, if anything has been run."""
    points = list(_points(accounts))
    if not points:
        return
    setups = [name for name in (FAITHFUL, STRENGTHENED) if any(p.setup == name for p in points)]
    present = {point.quantity for point in points}
    quantities = [name for name in dict.fromkeys(_QUANTITIES.values()) if name in present]
    columns = len(quantities) if len(quantities) > 1 else len(setups)
    size = (3.3 if columns > 1 else 5.0, 3.5 + 0.6 / len(setups))
    figure, grid = panels(len(setups) * len(quantities), columns, size=size)
    figure.set_layout_engine("constrained", hspace=0.08)

    markers = dict(zip(dict.fromkeys(point.dataset for point in points), cycle(MARKERS)))
    for axes, (setup, quantity) in zip(grid, product(setups, quantities), strict=True):
        in_column = [point for point in points if point.quantity == quantity]
        in_panel = [point for point in in_column if point.setup == setup]
        _draw_panel(axes, in_panel, markers, _limits(in_column))
        axes.set(title=f"{setup.capitalize()}: {quantity}", xlabel="printed", ylabel="measured")

    legend: dict[str, Artist] = {
        verdict: Line2D([], [], color=colour, linewidth=5) for verdict, colour in _COLOURS.items()
    }
    legend["calibration"] = mark("o", INK, markerfacecolor="none")
    legend |= {dataset_label(dataset): mark(marker) for dataset, marker in markers.items()}
    legend_below(figure, legend)
    caption = (
        "Each mark is one distinct printed error, with accuracies turned into errors. A mark below "
        "the line has less error than was printed, and the band is 10% either way. Hollow marks "
        "were in view when the faithful setup was chosen. Both scales are logarithmic, and a "
        "measured zero is drawn at the bottom."
    )
    count = count_matches(accounts)
    finding = ""
    if count.counted:
        finding = (
            f"The faithful setup matches {count.matched} of the {count.counted} printed errors "
            "that are a fair test."
        )
    title = "Measured against printed"
    yield Plot("measured-against-printed", title, caption, "", figure, finding)


def _points(accounts: Sequence[Account]) -> Iterator[_Point]:
    for account in accounts:
        if account.has_several_forms:
            continue
        for setup, measured in {
            FAITHFUL: account.faithful,
            STRENGTHENED: account.strengthened,
        }.items():
            verdict = account.verdict_on(measured)
            if verdict in ERROR_VERDICTS and isfinite(measured.mean):
                yield _Point(
                    setup=setup,
                    quantity=_QUANTITIES[account.printed.metric],
                    dataset=account.form,
                    printed=account.printed.value,
                    measured=measured.mean,
                    verdict=verdict,
                    is_calibration=account.is_calibration,
                )


def _draw_panel(
    axes: Axes, points: list[_Point], markers: dict[str, str], limits: tuple[float, float]
) -> None:
    low, high = limits
    for point in points:
        colour = _COLOURS[point.verdict]
        style: dict[str, Any] = {"mfc": colour, "mec": "white", "mew": 0.3}
        if point.is_calibration:
            style = {"mfc": "none", "mec": colour, "mew": 0.8}
        measured = max(point.measured, 1.1 * low)
        axes.plot(point.printed, measured, markers[point.dataset], ms=3.8, alpha=0.8, **style)
    below = [(1 - MEAN_WITHIN) * limit for limit in limits]
    above = [(1 + MEAN_WITHIN) * limit for limit in limits]
    axes.fill_between(limits, below, above, color=GREEN, alpha=0.15, linewidth=0)
    axes.plot(limits, limits, color=GREY, linewidth=0.8, zorder=1)
    axes.set(xscale="log", yscale="log", xlim=(low, high), ylim=(low, high))


def _limits(points: list[_Point]) -> tuple[float, float]:
    positive = [value for point in points for value in (point.printed, point.measured) if value > 0]
    return min(positive) / 1.5, max(positive) * 1.5
