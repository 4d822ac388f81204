"""Mean ranks across data sets, as a critical-difference diagram (Demšar, JMLR 7, 2006)."""

from collections.abc import Iterator

import pandas as pd

from rpht_bench.analysis.statistics import ALPHA, Ranks, mean_ranks
from rpht_bench.report.figures.style import INK, Plot, method_colour, panels, short
from rpht_bench.report.wording import listed, p_is

_FEWEST = 3  # data sets, and methods


def plots(losses: pd.DataFrame, chapter: str = "") -> Iterator[Plot]:
    """`losses`: a row a data set, a column a method. One that lacks a data set is left out."""
    losses = losses.dropna(how="all").dropna(axis="columns")
    if min(losses.shape) < _FEWEST:
        return
    ranks = mean_ranks(losses)
    count, bars = len(ranks.mean), cliques(ranks)
    half = (count + 1) // 2
    top = 0.6 + 0.4 * len(bars)
    figure, [axes] = panels(1, size=(8.5, 1.1 + 0.24 * (top + half)))
    for index, (method, rank) in enumerate(ranks.mean.items()):
        on_left = index < half
        depth = top + (index if on_left else count - 1 - index)
        edge = 0.8 if on_left else count + 0.2
        axes.plot([rank, rank, edge], [0, depth, depth], color=method_colour(method), clip_on=False)
        text = f" {short(method)} ({rank:.1f}) "
        axes.text(edge, depth, text, ha="right" if on_left else "left", va="center")
    for index, ends in enumerate(bars):
        axes.plot(ends, [0.45 + 0.4 * index] * 2, color=INK, linewidth=3, solid_capstyle="round")
    axes.set(xlim=(0.8, count + 0.2), ylim=(top + half - 0.5, 0), yticks=[])
    axes.set_xticks(range(1, count + 1, 1 + count // 25))
    axes.set_xlabel(f"mean rank (1 is best); critical difference {ranks.critical_difference:.1f}")
    axes.xaxis.set(ticks_position="top", label_position="top")
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)

    best = listed(ranks.mean.index[ranks.mean == ranks.mean.iloc[0]])
    shown = "shows" if ranks.friedman_p < ALPHA else "does not show"
    caption = (
        f"One row for each of {listed(losses.index)}. Best mean rank: {best}. Friedman's test "
        f"{shown} that the methods differ ({p_is(ranks.friedman_p)}). A bar joins methods "
        "that Nemenyi's test cannot tell apart; with few data sets it has little power."
    )
    yield Plot("ranks", "Mean ranks", caption, chapter, figure)


def cliques(ranks: Ranks) -> list[tuple[float, float]]:
    """The widest spans of mean ranks that are within the critical difference."""
    means = ranks.mean.to_numpy()
    spans: list[tuple[float, float]] = []
    for index, start in enumerate(means):
        within = means[index:][means[index:] - start < ranks.critical_difference]
        if len(within) > 1 and (not spans or within[-1] > spans[-1][1]):
            spans.append((start, within[-1]))
    return spans
