"""Draw how the classifiers train, and how they divide the training rows, in the first run."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Patch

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
    GREY,
    MARKERS,
    PALETTE,
    Plot,
    legend_below,
    panels,
)
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.wording import counted

_DASHES = ("-.", "-", "--", ":")  # one for each training curve in a panel
_MAX_DECOMPOSITIONS = 3  # methods for each data set
_MAX_PANELS = 6
_COLOURED_SUBSETS = 7  # later subsets share grey
_SUBSET = "A subset holds the training rows that one of a method's networks is responsible for."
_SHADES = to_rgba_array(["#FFFFFF", "#D9DDE3", *(f"{colour}30" for colour in PALETTE)])


def regions(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the subsets and the decision regions of data sets with two inputs."""
    selected = _first_with(plot_data, "regions", _MAX_DECOMPOSITIONS)
    if selected:
        caption = (
            f"{_SUBSET} Each row has its subset's colour and its class's shape. The shading is the "
            "class that the networks predict together, without falling back on a base learner."
        )
        title = "Decompositions and decision regions"
        yield Plot("regions", title, caption, "regions", *_decompositions(selected, theme))


def decomposition(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the subsets of data sets with more than two inputs."""
    projected = {
        dataset: runs
        for dataset, runs in plot_data.items()
        if not any("regions" in run for run in runs.values())
    }
    selected = _first_with(projected, "subsets", _MAX_DECOMPOSITIONS)
    if selected:
        runs = [run for by_method in selected.values() for run in by_method.values()]
        caption = f"{_SUBSET} Up to 500 rows are plotted.{projection_note(runs)}"
        title, kind = "Decomposition of the training set", "decomposition"
        yield Plot(kind, title, caption, kind, *_decompositions(selected, theme))


def training_curves(plot_data: PlotData, theme: Theme) -> Iterator[Plot]:
    """Draw the training error against the epochs."""
    plot_data = _first_with(plot_data, "curve", len(_DASHES))
    if not plot_data:
        return
    figure, grid = panels(len(plot_data), size=(5.6, 3) if len(plot_data) == 1 else (3.2, 2.9))
    methods = dict.fromkeys(method for runs in plot_data.values() for method in runs)
    key, dashes = {}, dict(zip(methods, cycle(_DASHES)))
    for axes, (dataset, runs) in zip(grid, plot_data.items(), strict=True):
        for method, run in runs.items():
            curve, colour = run["curve"], theme.colour(method)
            [key[theme.short_method(method)]] = axes.plot(
                curve["step"], curve["error"], dashes[method], c=colour
            )
        axes.set(
            title=theme.short_dataset(dataset),
            xlabel="epochs of descent",
            ylabel="training error (MSE)",
        )
        axes.set(xscale="log", ylim=(0, None))
        axes.locator_params(axis="y", nbins=4)
        axes.grid(axis="y")
    legend_below(figure, key)
    caption = (
        "The error is the mean squared error (MSE) of the outputs, and an epoch is one pass over "
        "the training rows. The epochs of a method's networks are laid end to end, and its genetic "
        "searches are not counted. A lower training error need not mean a lower test error."
    )
    final = {
        dataset: theme.extremes({method: run["curve"]["error"][-1] for method, run in runs.items()})
        for dataset, runs in plot_data.items()
    }
    finding = f"In the first run, the final training error is {theme.on_each(final)}."
    yield Plot("training-curves", "Training curves", caption, "training-curves", figure, finding)


def _first_with(plot_data: PlotData, key: str, limit: int) -> PlotData:
    """Keep, for the first few data sets, the first `limit` methods whose runs recorded `key`."""
    return dict(list(with_key(plot_data, key, limit).items())[:_MAX_PANELS])


def _decompositions(plot_data: PlotData, theme: Theme) -> tuple[Figure, str]:
    """Draw a panel for each decomposition, and return the figure with its finding."""
    plotted = [
        (dataset, *item) for dataset, methods in plot_data.items() for item in methods.items()
    ]
    if len(plotted) > _MAX_PANELS:
        plotted = [
            (dataset, *next(iter(methods.items()))) for dataset, methods in plot_data.items()
        ]
    figure, grid = panels(len(plotted), size=(3, 3.4) if len(plotted) > 1 else (5.5, 4.8))
    key: dict[str, Artist] = {}
    counts = [max(run["subsets"]) + 1 for *_, run in plotted]
    for subset in range(min(max(counts), _COLOURED_SUBSETS + 1)):
        name = f"subset {subset + 1}" if subset < _COLOURED_SUBSETS else "later subsets"
        key[name] = Patch(color=_subset_colour(subset))
    for axes, (dataset, method, run) in zip(grid, plotted, strict=True):
        record = theme.provenance.datasets[dataset]
        subsets = counted(max(run["subsets"]) + 1, "subset")
        title = f"{theme.short_method(method)}\n{theme.short_dataset(dataset)}: {subsets}"
        frame(axes, run, record, title)
        _draw_subsets(axes, run)
        shaded = sorted(set(run["classes"])) if "regions" in run else []
        for number in shaded[: len(MARKERS)]:
            name = class_name(record, number)
            key[name] = mark(MARKERS[number % len(MARKERS)])
            shade = _SHADES[number % len(_SHADES)]
            key[f"predicts {name}"] = Patch(facecolor=shade, edgecolor=GREY, linewidth=0.5)
    legend_below(figure, key)

    largest: dict[str, dict[str, float]] = {}
    for dataset, method, run in plotted:
        sizes = np.bincount([subset for subset in run["subsets"] if subset >= 0], minlength=1)
        largest.setdefault(dataset, {})[method] = round(100 * sizes.max() / len(run["subsets"]))
    shares = theme.on_each({name: theme.extremes(largest[name], unit="%") for name in largest})
    return figure, f"In the first run, the largest subset's share of the plotted rows is {shares}."


def _draw_subsets(axes: Axes, run: RunData) -> None:
    points, subsets = np.array(run["points"]), np.array(run["subsets"])
    shapes = np.zeros_like(subsets)
    if "regions" in run:
        shapes = np.array(run["classes"]) % len(MARKERS)
        cells = _SHADES[np.array(run["regions"]["classes"]) % len(_SHADES)]
        extent = run["regions"]["extent"]
        axes.imshow(cells, extent=extent, origin="lower", aspect="auto", interpolation="none")
    for subset, shape in sorted(set(zip(subsets, shapes, strict=True))):
        x, y = points[(subsets == subset) & (shapes == shape)].T
        axes.plot(x, y, MARKERS[shape], color=_subset_colour(subset), ms=4, mew=0)


def _subset_colour(subset: int) -> str:
    return PALETTE[subset] if 0 <= subset < _COLOURED_SUBSETS else GREY
