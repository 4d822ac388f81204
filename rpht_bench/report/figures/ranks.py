"""Draw mean ranks across data sets as Demšar does (JMLR 7, 2006), with signed-rank tests."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import pandas as pd
from matplotlib.lines import Line2D

from rpht_bench.report.figures.style import (
    GREY,
    INK,
    Plot,
    distinct,
    legend_below,
    panels,
    short,
)
from rpht_bench.report.findings import best_rank, overall_test
from rpht_bench.report.names import AS_TYPED, Names, method_label
from rpht_bench.report.wording import counted
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.suite import ENOUGH_TO_RANK, Suite
from rpht_bench.stats.verdicts import INCONCLUSIVE

_FEWEST_METHODS = 3
_BAR: dict[str, Any] = {"color": INK, "linewidth": 3, "solid_capstyle": "round"}
# A link says nothing of the methods that it passes, so it must not look like a bar.
_LINK: dict[str, Any] = {"color": INK, "linewidth": 1, "linestyle": ":", "marker": "o", "ms": 4}


def of_suites(suites: list[Suite], names: Names) -> Iterator[Plot]:
    """Draw a diagram for each task of an experiment."""
    for suite in suites:
        name = "ranks" if suite is suites[0] else f"ranks-{suite.task}"
        yield from diagram(suite.test, names, name, f"Mean ranks in {suite.task}")


def plots(losses: pd.DataFrame) -> Iterator[Plot]:
    """Draw a diagram from data sets × methods, of the methods that have every data set."""
    complete = losses.dropna(how="all").dropna(axis="columns")
    yield from diagram(RankTest(complete.rename(columns=method_label)), AS_TYPED)


def diagram(
    test: RankTest, names: Names, name: str = "ranks", title: str = "Mean ranks"
) -> Iterator[Plot]:
    """Draw the diagram, if there are enough methods and data sets."""
    count = len(test.mean_ranks)
    if count < _FEWEST_METHODS or len(test.losses) < ENOUGH_TO_RANK:
        return
    bars = cliques(test)
    half = (count + 1) // 2
    top = 0.6 + 0.4 * len(bars)
    labels = distinct(map(names.method, test.mean_ranks.index))
    width = max(8, 4.6 + 0.14 * max(map(len, labels)))  # the names stand on both sides
    figure, [axes] = panels(1, size=(width, 1.3 + 0.24 * (top + half)))
    for index, rank in enumerate(test.mean_ranks):
        on_left = index < half
        depth = top + (index if on_left else count - 1 - index)
        edge = 0.8 if on_left else count + 0.2
        axes.plot([rank, rank, edge], [0, depth, depth], color=GREY, clip_on=False)
        text = f" {labels[index]} ({rank:.2f}) "
        axes.text(edge, depth, text, ha="right" if on_left else "left", va="center")
    bar = _LINK if test.control else _BAR
    for index, ends in enumerate(bars):
        axes.plot(ends, [0.45 + 0.4 * index] * 2, **bar)
    axes.set(xlim=(0.8, count + 0.2), ylim=(top + half - 0.5, 0), yticks=[])
    axes.set_xticks(range(1, count + 1, 1 + count // 25))
    axes.set_xlabel(f"mean rank over {counted(len(test.losses), 'data set')} (1 is best)")
    axes.xaxis.set(ticks_position="top", label_position="top")
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)
    joined = (
        f"not told apart from {short(names.method(test.control))}"
        if test.control
        else "not told apart"
    )
    legend_below(figure, {joined: Line2D([], [], **bar)})
    joins = "Two dots link the control to each method" if test.control else "A bar joins methods"
    caption = (
        f"Further left is better. {joins} that signed-rank tests, with Holm's correction, "
        f"cannot tell {'from it' if test.control else 'apart'}. {overall_test(test)}"
    )
    yield Plot(name, title, caption, "ranks", figure, best_rank(test, names))


def cliques(test: RankTest) -> list[tuple[float, float]]:
    """Find the widest spans of mean ranks in which no two methods differ significantly.

    With a control, each span instead joins the control to a method that does not differ from it.
    """
    ranks = test.mean_ranks
    tests = test.pairs[test.pairs.verdict == INCONCLUSIVE]
    undecided = set(zip(tests.method, tests.against, strict=True))
    if test.control:
        pairs = sorted(pair for pair in undecided if set(pair) <= set(ranks.index))
        return [(ranks[method], ranks[control]) for method, control in pairs]
    undecided |= {(b, a) for a, b in undecided}
    methods, spans, reached = list(ranks.index), [], 0
    for start in range(len(methods)):
        end = start + 1
        while end < len(methods) and undecided >= set(combinations(methods[start : end + 1], 2)):
            end += 1
        if end > max(start + 1, reached):
            spans.append((ranks.iloc[start], ranks.iloc[end - 1]))
            reached = end
    return spans
