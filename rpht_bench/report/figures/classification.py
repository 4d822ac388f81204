"""How the classifiers train, and how they divide the training patterns, in the first run."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rpht_bench.experiment.results import Results
from rpht_bench.report.figures.style import (
    GREY,
    MARKERS,
    PALETTE,
    Plot,
    legend_below,
    method_colour,
    panels,
    short,
)
from rpht_bench.report.wording import counted

# The methods that the thesis draws come first; a figure has room for only a few.
_CURVES_OF = ("cbp", "rphs-mcgd", "rsl-cc", "multisieving")
_DASHES = ("-.", "-", "--", ":")
_SUBSETS_OF = ("rphs-mcgd", "multisieving", "rsl-cc")
_MOST_DATASETS = 6
_OWN_COLOURS = 7  # later subsets share grey
_SHADES = to_rgba_array(["#FFFFFF", "#D9DDE3", *(f"{colour}30" for colour in PALETTE)])

Example = dict[str, Any]
Examples = dict[str, dict[str, Example]]  # by data set, then method


def plots(results: Results) -> Iterator[Plot]:
    if curves := _chosen(results, "curve", _CURVES_OF):
        yield _training_curves(curves)
    divided = _chosen(results, "subsets", _SUBSETS_OF)
    flat = {name: own for name, own in divided.items() if "regions" in next(iter(own.values()))}
    if flat:
        caption = (
            "After the thesis's Figures 1.2, 4.10 and 5.3, from the first run. Training patterns "
            "have their subset's colour and their class's shape. The shading is the class that "
            "the ensemble predicts, without the guard."
        )
        title = "Decompositions and decision regions"
        yield Plot("regions", title, caption, "4", _decompositions(flat))
    if projected := {name: own for name, own in divided.items() if name not in flat}:
        caption = (
            "After the thesis's Figure 5.2, from the first run. Up to 500 training patterns, in "
            "their first two principal components, with their subset's colour."
        )
        title = "Decomposition of the training set"
        yield Plot("decomposition", title, caption, "5", _decompositions(projected))


def _chosen(results: Results, key: str, preferred: tuple[str, ...]) -> Examples:
    chosen = {}
    for dataset, record in results.provenance.datasets.items():
        examples = results.examples.get(dataset, {}) if record.task == "classification" else {}
        having = [name for name in record.methods if key in (examples.get(name) or {})]
        drawn_in_thesis = [name for name in preferred if name in having]
        others = [] if results.provenance.bundled else having
        if names := list(dict.fromkeys(drawn_in_thesis + others))[: len(preferred)]:
            chosen[dataset] = {name: examples[name] for name in names}
    return dict(list(chosen.items())[:_MOST_DATASETS])


def _training_curves(examples: Examples) -> Plot:
    figure, grid = panels(len(examples), size=(5.6, 3) if len(examples) == 1 else (3.6, 2.9))
    key, styles = {}, dict(zip(_CURVES_OF, _DASHES, strict=True))
    for axes, (dataset, methods) in zip(grid, examples.items(), strict=True):
        for method, example in methods.items():
            dashes = styles.setdefault(method, _DASHES[len(styles) % len(_DASHES)])
            step, error = example["curve"]["step"], example["curve"]["error"]
            [key[method]] = axes.plot(step, error, dashes, color=method_colour(method))
        axes.set(title=short(dataset), xlabel="epochs of descent", ylabel="training error (MSE)")
        axes.set(xscale="log", ylim=(0, None))
        axes.grid(axis="y")
    legend_below(figure, key)
    caption = (
        "After the thesis's Figure 4.9, from the first run. The epochs of a method's networks are "
        "laid end to end; its genetic searches are not counted."
    )
    return Plot("training-curves", "Training curves", caption, "4", figure)


def _decompositions(examples: Examples) -> Figure:
    drawn = [(dataset, *each) for dataset, methods in examples.items() for each in methods.items()]
    if len(drawn) > _MOST_DATASETS:
        drawn = [(dataset, *next(iter(methods.items()))) for dataset, methods in examples.items()]
    figure, grid = panels(len(drawn), size=(3.4, 3.5) if len(drawn) > 1 else (5, 4.5))
    for axes, (dataset, method, example) in zip(grid, drawn, strict=True):
        _draw_subsets(axes, example)
        subsets = counted(max(example["subsets"]) + 1, "subset")
        axes.set_title(f"{short(method)}\n{short(dataset)}: {subsets}", fontsize=9)
    key = {}
    for subset in range(min(max(max(each["subsets"]) for *_, each in drawn), _OWN_COLOURS) + 1):
        name = f"subset {subset + 1}" if subset < _OWN_COLOURS else "later"
        key[name] = Line2D([], [], marker="o", linestyle="", color=_subset_colour(subset))
    legend_below(figure, key)
    return figure


def _draw_subsets(axes: Axes, example: Example) -> None:
    points, subsets = np.array(example["points"]), np.array(example["subsets"])
    shapes = np.zeros_like(subsets)
    if regions := example.get("regions"):
        shapes = np.array(example["classes"]) % len(MARKERS)
        cells = _SHADES[np.array(regions["classes"]) % len(_SHADES)]
        extent = regions["extent"]
        axes.imshow(cells, extent=extent, origin="lower", aspect="auto", interpolation="none")
    colours = np.array([_subset_colour(subset) for subset in subsets])
    for shape in np.unique(shapes):
        own = shapes == shape
        x, y = points[own].T
        axes.scatter(x, y, c=colours[own], marker=MARKERS[shape], s=16, linewidths=0)
    axes.set(xlabel=example["axes"][0], ylabel=example["axes"][1])
    axes.locator_params(nbins=4)


def _subset_colour(subset: int) -> str:
    return PALETTE[subset] if 0 <= subset < _OWN_COLOURS else GREY
