"""A claim's effect under every choice, from each setup, against the printed effect."""

from collections.abc import Iterator, Sequence
from math import inf, isfinite, isnan
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rpht_bench.report.claims import ClaimText
from rpht_bench.report.figures.style import BLUE, GREY, INK, ORANGE, Plot, legend_below, panels
from rpht_bench.report.names import display_name
from rpht_bench.report.verdict_text import effect_name, versus
from rpht_bench.report.wording import listed, number
from rpht_bench.reproduction.result_sets import SETUPS
from rpht_bench.reproduction.sensitivity import UNVARIED, Variation
from rpht_bench.stats.comparisons import Comparison

_LOOKS = dict(zip(SETUPS, ((ORANGE, "o", -0.16), (BLUE, "s", 0.16)), strict=True))


def plots(claims: Sequence[ClaimText]) -> Iterator[Plot]:
    return (_plot(each) for each in claims if each.claim.gist and each.variations)


def _plot(claim: ClaimText) -> Plot:
    variations, is_best = claim.variations, claim.claim.over == "best"
    labels = list(dict.fromkeys(map(_label, variations)))
    tests = {"the best case": variations[0].finding.deciding}
    if not is_best:
        tests = {versus(test): test for each in variations for test in each.finding.tests}
    size = (7.2 if len(tests) == 1 else 9.6 / len(tests), 1.5 + 0.24 * len(labels))
    figure, grid = panels(len(tests), len(tests), size)
    key: dict[str, Artist] = {}
    for axes, name in zip(grid, tests, strict=True):
        shown = [
            (each, test)
            for each in variations
            for test in ([each.finding.deciding] if is_best else each.finding.tests)
            if is_best or versus(test) == name
        ]
        key |= _draw(axes, shown, labels)
        _keep_in_scale(axes, shown, labels)
        axes.set(title=name[0].upper() + name[1:], xlabel=effect_name(tests[name]))
        axes.set_yticks(range(len(labels)), labels if axes is grid[0] else [""] * len(labels))
        axes.set_ylim(len(labels) - 0.5, -0.5)
    legend_below(figure, key)

    datasets = (name for asked in variations[0].finding.claim.compare for name in asked.datasets)
    side = "left" if next(iter(tests.values())).side > 0 else "right"
    caption = (
        f"The effect and its 95% interval on {listed(map(display_name, datasets))}, with one "
        f"choice changed at a time. An interval wholly to the {side} of the solid line bears the "
        "claim out; a row far from the top one marks a choice that matters. A value beyond the "
        "scale is written at its edge."
    )
    gist = claim.claim.gist
    return Plot(f"sensitivity-{claim.name}", gist[0].upper() + gist[1:], caption, "", figure)


def _draw(
    axes: Axes, shown: list[tuple[Variation, Comparison]], labels: list[str]
) -> dict[str, Artist]:
    key: dict[str, Artist] = {}
    for setup, (colour, marker, shift) in _LOOKS.items():
        if not (own := [(each, test) for each, test in shown if each.finding.setup == setup]):
            continue
        rows = [labels.index(_label(each)) + shift for each, _ in own]
        effects = [test.effect for _, test in own]
        axes.hlines(
            rows, [e.low for e in effects], [e.high for e in effects], colour, linewidth=1.3
        )
        axes.plot([e.mean for e in effects], rows, marker, color=colour, markersize=4)
        key[f"from {setup}"] = Line2D([], [], color=colour, marker=marker, markersize=4)
    start, test = shown[0]
    printed = test.printed
    if start.finding.claim.over == "best":
        printed = min((each.printed for each in start.finding.tests), key=lambda x: test.side * x)
    key["the claim's boundary"] = axes.axvline(test.boundary, color=GREY, linewidth=1)
    if not isnan(printed):
        key["printed effect"] = axes.axvline(printed, color=INK, linewidth=1, linestyle="--")
    choices = [label.partition(":")[0] for label in labels]
    for row in range(1, len(labels)):
        if choices[row] != choices[row - 1]:
            axes.axhline(row - 0.5, color=GREY, linewidth=0.4, alpha=0.5)
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5)
    return key


def _keep_in_scale(
    axes: Axes, shown: list[tuple[Variation, Comparison]], labels: list[str]
) -> None:
    """One ruinous choice would flatten all the others, so it is written at the edge instead."""
    means = [test.effect.mean for _, test in shown if isfinite(test.effect.mean)]
    if not means:
        return
    start = shown[0][1]
    anchors = [*np.quantile(means, [0.15, 0.85]), start.boundary, start.printed]
    for each, test in shown:
        if each.choice == UNVARIED:
            anchors += [test.effect.low, test.effect.high]
    low, high = min(filter(isfinite, anchors)), max(filter(isfinite, anchors))
    room, (left, right) = 1.5 * (high - low) or inf, axes.get_xlim()
    left, right = max(left, low - room), min(right, high + room)
    axes.set_xlim(left, right)
    for each, test in shown:
        colour, _, shift = _LOOKS[each.finding.setup]
        row, mean = labels.index(_label(each)) + shift, test.effect.mean
        look: dict[str, Any] = {"color": colour, "fontsize": 7, "va": "center", "in_layout": False}
        look["bbox"] = {"color": "white", "pad": 0}
        if mean < left:
            axes.text(left, row, f"← {number(mean)}", ha="left", **look)
        elif mean > right:
            axes.text(right, row, f"{number(mean)} →", ha="right", **look)


def _label(variation: Variation) -> str:
    is_unvaried = variation.choice == UNVARIED
    return "nothing changed" if is_unvaried else f"{variation.choice}: {variation.value}"
