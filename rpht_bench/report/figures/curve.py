"""Fitted curves, coloured by recursion, and the training curves of thesis Figure 4.9."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from rpht_bench.experiment.results import Results
from rpht_bench.report.figures.style import GREY, INK, PALETTE, Plot, method_colour, panels


def plots(results: Results) -> Iterator[Plot]:
    curves = {
        name: (results.examples[name], record.facts["sigma"])
        for name, record in results.provenance.datasets.items()
        if record.task == "curve" and results.examples.get(name)
    }
    if not curves:
        return

    figure, axes = panels(2 * len(curves), columns=2, size=(4.8, 2.6))
    for i, (name, (examples, sigma)) in enumerate(curves.items()):
        method = max(examples, key=lambda each: "recursion" in examples[each])  # the first such
        _draw_fit(axes[2 * i], axes[2 * i + 1], examples[method], sigma)
        axes[2 * i].set_title(f"{name}: {method}")
    keys = max((panel.get_legend_handles_labels() for panel in axes), key=lambda k: len(k[1]))
    figure.legend(*keys, loc="outside lower center", ncols=6, markerscale=2)
    caption = (
        "The test points of the first run. Left: the fit at each point, in the colour of the "
        "recursion that answered. Right: its errors in units of the noise σ; those inside the "
        "band count as accurate, and those beyond 10σ are drawn at the edge."
    )
    yield Plot("fitted-curves", "Fitted curves", caption, "4", figure)

    histories = {
        name: (found, sigma)
        for name, (examples, sigma) in curves.items()
        if (found := {m: each["history"] for m, each in examples.items() if "history" in each})
    }
    if histories:
        figure, axes = panels(len(histories), size=(3.6, 3.2))
        for panel, (name, (found, sigma)) in zip(axes, histories.items(), strict=True):
            _draw_training(panel, found, sigma)
            panel.set_title(name)
        axes[0].legend(fontsize=8)
        caption = (
            "The lowest error reached so far on all training patterns, in the first run. "
            "The certified curve stands near 1, so less than that is fitted noise. The line "
            "of RPHS runs through every depth that it tried, even if validation kept a lesser one."
        )
        title = "Training curves (Figure 4.9)"
        yield Plot("curve-training", title, caption, "4", figure)


def _draw_fit(left: Axes, right: Axes, example: dict[str, Any], sigma: float) -> None:
    x, y, fitted = (np.array(example[key], dtype=float) for key in ("x", "y", "fitted"))
    recursion = np.array(example.get("recursion", [0] * len(x)))
    left.scatter(x, y, s=14, color="#D0D3D8", linewidths=0, label="test points")
    left.plot(x, example["certified"], color=INK, linewidth=0.6, label="certified curve")
    left.set(xlabel="x", ylabel="y", ylim=left.get_ylim())  # a pole must not set the scale
    right.axhspan(-2, 2, color="#E6E8EB", zorder=0)
    errors = np.clip(fitted - y, -10 * sigma, 10 * sigma) / sigma
    for level in np.unique(recursion):
        own, colour = recursion == level, PALETTE[level % len(PALETTE)]
        label = f"recursion {level + 1}" if "recursion" in example else "fit"
        left.scatter(x[own], fitted[own], s=8, color=colour, linewidths=0, label=label, zorder=3)
        right.scatter(x[own], errors[own], s=8, color=colour, linewidths=0)
    right.set(xlabel="x", ylabel="(fit − y) / σ")


def _draw_training(panel: Axes, histories: dict[str, Any], sigma: float) -> None:
    for method, history in histories.items():
        error = np.sqrt(history["error"]) / sigma
        panel.step(
            history["evaluations"], error, where="post", color=method_colour(method), label=method
        )
    panel.axhline(1, color=GREY, linewidth=0.6, linestyle=":")
    panel.set(xscale="log", xlabel="fitness evaluations", ylabel="training RMSE / σ")
    if panel.get_ylim()[1] > 10:
        panel.set_yscale("log")
