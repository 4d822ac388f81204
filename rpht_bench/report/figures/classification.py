"""How the classifiers train, and how they divide the training patterns, in the first run."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from rpht_bench.report.figures.points import Example, Examples, class_name, frame, mark
from rpht_bench.report.figures.style import (
    GREY,
    MARKERS,
    PALETTE,
    Plot,
    after,
    label,
    legend_below,
    method_colour,
    panels,
)
from rpht_bench.report.wording import counted
from rpht_bench.results.provenance import Provenance

# The methods that the thesis draws come first; a figure has room for only a few.
_CURVES_OF = ("cbp", "rphs-mcgd", "rsl-cc", "multisieving")
_DASHES = ("-.", "-", "--", ":")
_SUBSETS_OF = ("rphs-mcgd", "multisieving", "rsl-cc")
_MOST_PANELS = 6
_OWN_COLOURS = 7  # later subsets share grey
_SHADES = to_rgba_array(["#FFFFFF", "#D9DDE3", *(f"{colour}30" for colour in PALETTE)])


def plots(examples: Examples, provenance: Provenance) -> Iterator[Plot]:
    bundled = provenance.bundled
    if curves := _chosen(examples, "curve", _CURVES_OF, bundled):
        yield _training_curves(curves, bundled)
    divided = _chosen(examples, "subsets", _SUBSETS_OF, bundled)
    flat = {name: own for name, own in divided.items() if "regions" in next(iter(own.values()))}
    if flat:
        caption = after("Figures 1.2, 4.10 and 5.3", bundled) + (
            "Training patterns of the first run have their subset's colour and their class's "
            "shape. The shading is the class that the ensemble predicts, without the guard: see "
            "whether it follows the patterns' shapes in the gaps between them."
        )
        title = "Decompositions and decision regions"
        yield Plot("regions", title, caption, "4", _decompositions(flat, provenance))
    projected = {name: own for name, own in divided.items() if name not in flat}
    if projected and (not bundled or provenance.experiment == "vowel"):  # the thesis's example
        caption = after("Figure 5.2", bundled) + (
            "Up to 500 training patterns of the first run, in their first two principal "
            "components. Each has the colour of the subset that learnt it: see whether a subset "
            "keeps to a region of its own, or is scattered among the others."
        )
        title = "Decomposition of the training set"
        yield Plot("decomposition", title, caption, "5", _decompositions(projected, provenance))


def _chosen(examples: Examples, key: str, preferred: tuple[str, ...], bundled: bool) -> Examples:
    chosen = {}
    for dataset, methods in examples.items():
        having = [name for name, example in methods.items() if key in example]
        names = [name for name in preferred if name in having] + ([] if bundled else having)
        if names := list(dict.fromkeys(names))[: len(preferred)]:
            chosen[dataset] = {name: methods[name] for name in names}
    return dict(list(chosen.items())[:_MOST_PANELS])


def _training_curves(examples: Examples, bundled: bool) -> Plot:
    figure, grid = panels(len(examples), size=(5.6, 3) if len(examples) == 1 else (3.2, 2.9))
    methods = dict.fromkeys(method for own in examples.values() for method in own)
    key, dashes = {}, dict(zip(methods, cycle(_DASHES)))
    for axes, (dataset, own) in zip(grid, examples.items(), strict=True):
        for method, example in own.items():
            curve, colour = example["curve"], method_colour(method)
            [key[label(method)]] = axes.plot(
                curve["step"], curve["error"], dashes[method], c=colour
            )
        axes.set(title=label(dataset), xlabel="epochs of descent", ylabel="training error (MSE)")
        axes.set(xscale="log", ylim=(0, None))
        axes.locator_params(axis="y", nbins=4)
        axes.grid(axis="y")
    legend_below(figure, key)
    caption = after("Figure 4.9", bundled) + (
        "From the first run. A line that ends lower and further left fits the training patterns "
        "better and sooner. The epochs of a method's networks are laid end to end; its genetic "
        "searches are not counted."
    )
    return Plot("training-curves", "Training curves", caption, "4", figure)


def _decompositions(examples: Examples, provenance: Provenance) -> Figure:
    drawn = [(dataset, *each) for dataset, methods in examples.items() for each in methods.items()]
    if len(drawn) > _MOST_PANELS:
        drawn = [(dataset, *next(iter(methods.items()))) for dataset, methods in examples.items()]
    figure, grid = panels(len(drawn), size=(3, 3.4) if len(drawn) > 1 else (5.5, 4.8))
    key: dict[str, Artist] = {}
    for subset in range(min(max(max(each["subsets"]) for *_, each in drawn), _OWN_COLOURS) + 1):
        name = f"subset {subset + 1}" if subset < _OWN_COLOURS else "later subsets"
        key[name] = Patch(color=_subset_colour(subset))
    for axes, (dataset, method, example) in zip(grid, drawn, strict=True):
        record = provenance.datasets[dataset]
        subsets = counted(max(example["subsets"]) + 1, "subset")
        frame(axes, example, record, f"{label(method)}\n{label(dataset)}: {subsets}")
        _draw_subsets(axes, example)
        shaded = sorted(set(example["classes"])) if "regions" in example else []
        for number in shaded[: len(MARKERS)]:
            name = class_name(record, number)
            key[name] = mark(MARKERS[number % len(MARKERS)])
            shade = _SHADES[number % len(_SHADES)]
            key[f"predicts {name}"] = Patch(facecolor=shade, edgecolor=GREY, linewidth=0.5)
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
    for subset, shape in sorted(set(zip(subsets, shapes, strict=True))):
        x, y = points[(subsets == subset) & (shapes == shape)].T
        axes.plot(x, y, MARKERS[shape], color=_subset_colour(subset), ms=4, mew=0)


def _subset_colour(subset: int) -> str:
    return PALETTE[subset] if 0 <= subset < _OWN_COLOURS else GREY
