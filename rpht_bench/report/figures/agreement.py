"""Measured against printed: every error that the papers print and that can be compared."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.analysis.cells import MATCH_WITHIN, Entry
from rpht_bench.analysis.published import label
from rpht_bench.report.figures.style import BLUE, GREEN, GREY, MARKERS, VERMILION, Plot, panels

VERDICT_COLOURS = {"better": BLUE, "matches": GREEN, "unclear": GREY, "worse": VERMILION}
_PANELS = {
    "Classification: test error (%)": ("error_pct", "unvoted_error_pct", "accuracy"),
    "Clustering: misassigned": ("misassigned",),
    "Regression: squared error": ("mse",),
}


def plots(entries: Sequence[Entry]) -> Iterator[Plot]:
    groups = {
        title: chosen
        for title, metrics in _PANELS.items()
        if (chosen := [each for each in entries if each.metric in metrics])
    }
    if not groups:
        return
    figure, grid = panels(len(groups), size=(3.6, 3.6) if len(groups) > 1 else (5, 4.4))
    for axes, (title, chosen) in zip(grid, groups.items(), strict=True):
        _draw(axes, chosen)
        axes.set(title=title, xlabel="printed", ylabel="measured")
    key = [Line2D([], [], color=colour, linewidth=6) for colour in VERDICT_COLOURS.values()]
    figure.legend(key, list(VERDICT_COLOURS), loc="outside lower center", ncols=4, handlelength=1)
    caption = (
        "Each mark is one printed error, with accuracies turned into errors. Below the line, we "
        "measure less error than was printed; the band is 10% either way. Both scales are "
        "logarithmic, and a measured zero is drawn at the foot."
    )
    yield Plot("measured-against-printed", "Measured against printed", caption, "", figure)


def _draw(axes: Axes, entries: list[Entry]) -> None:
    points = [(_error(e, float(e.printed)), _error(e, e.ours.measured.mean)) for e in entries]
    positive = [value for point in points for value in point if 0 < value < float("inf")]
    low, high = min(positive) / 1.5, max(positive) * 1.5
    markers = dict(zip(dict.fromkeys(each.dataset for each in entries), cycle(MARKERS)))
    for each, (printed, measured) in zip(entries, points, strict=True):
        colour = VERDICT_COLOURS[each.verdict]
        marker = markers[each.dataset]
        axes.plot(printed, max(measured, low * 1.1), marker, color=colour, mec="white", mew=0.4)
    band = [[(1 + side * MATCH_WITHIN) * end for end in (low, high)] for side in (-1, 1)]
    axes.fill_between([low, high], band[0], band[1], color=GREEN, alpha=0.15, linewidth=0)
    axes.plot([low, high], [low, high], color=GREY, linewidth=0.8, zorder=1)
    axes.set(xscale="log", yscale="log", xlim=(low, high), ylim=(low, high))
    key = [Line2D([], [], marker=m, color=GREY, linestyle="", ms=5) for m in markers.values()]
    axes.legend(key, map(label, markers), loc="upper left", fontsize=7.5, handletextpad=0.1)


def _error(entry: Entry, value: float) -> float:
    return 100 * (1 - value) if entry.metric == "accuracy" else value
