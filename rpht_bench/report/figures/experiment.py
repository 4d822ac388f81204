"""Choose and draw an experiment's figures."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rpht_bench.report.extras import NO_EXTRAS, Extras, FigureOptions
from rpht_bench.report.figures import classification, clustering, curve, ranks, regression, scores
from rpht_bench.report.figures import suite as suite_figures
from rpht_bench.report.figures import sweeps as sweep_figures
from rpht_bench.report.figures.points import PlotData
from rpht_bench.report.figures.style import Plot
from rpht_bench.report.figures.theme import Theme
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import MANY, Suite

# The figures of the first run, by task and then by kind.
_FIRST_RUN: dict[str, dict[str, Callable[[PlotData, Theme], Iterator[Plot]]]] = {
    "classification": {
        "training-curves": classification.training_curves,
        "regions": classification.regions,
        "decomposition": classification.decomposition,
    },
    "clustering": {
        "clustering-data": clustering.data,
        "clusters": clustering.clusters,
        "partitions": clustering.partitions,
        "neuron-shapes": clustering.neuron_shapes,
    },
    "curve": {"fitted-curves": curve.fitted_curves, "curve-training": curve.training},
    "regression": {"predictions": regression.predictions, "surface": regression.surface},
}


def plots(
    boards: dict[str, Leaderboard],
    suites: list[Suite],
    plot_data: PlotData,
    extras: Extras = NO_EXTRAS,
) -> Iterator[Plot]:
    """Draw the figures that the results allow and `extras` selects. The first heads the page."""
    results = suites[0].results
    if varies_choices(results):
        return
    theme = Theme(results.provenance)
    for kind, draw in _score_figures(list(boards.values()), suites, theme, extras).items():
        if options := _options(kind, extras):
            yield from (_with_options(plot, options) for plot in draw())

    if len(boards) >= MANY or results.provenance.draws:  # one run would not represent the study
        return
    for suite in suites:
        for kind, draw_run in _FIRST_RUN[suite.task].items():
            options = _options(kind, extras)
            if options and (selected := _selected(plot_data, suite, options)):
                yield from (_with_options(plot, options) for plot in draw_run(selected, theme))


def _score_figures(
    boards: list[Leaderboard], suites: list[Suite], theme: Theme, extras: Extras
) -> Mapping[str, Callable[[], Iterator[Plot]]]:
    """Return the functions that draw the figures of all runs, by kind and in the page's order."""
    grid = partial(sweep_figures.plots, suites, theme)
    if len(boards) >= MANY and not theme.provenance.draws:
        figures = {
            "cost": partial(suite_figures.cost, suites, theme),
            "errors": partial(suite_figures.errors, suites, theme),
            "grid": grid,
        }
    else:
        figures = {
            "errors": partial(scores.errors, boards, theme, extras),
            "grid": grid,
            "cost": partial(scores.cost, boards, theme),
        }
    return figures | {"ranks": partial(ranks.of_suites, suites, theme)}


def _options(kind: str, extras: Extras) -> FigureOptions | None:
    return FigureOptions() if extras.figures is None else extras.figures.get(kind)


def _with_options(plot: Plot, options: FigureOptions) -> Plot:
    caption = f"{options.citation} {plot.caption}".strip()
    return replace(plot, name=options.name or plot.name, caption=caption)


def _selected(plot_data: PlotData, suite: Suite, options: FigureOptions) -> PlotData:
    """Keep the plot data of a suite's data sets, and of the methods that `options` asks for."""
    selected = {}
    for board in suite.leaderboards:
        stored = plot_data.get(board.dataset, {})
        methods = [method for method in options.methods or stored if stored.get(method)]
        if methods:
            selected[board.dataset] = {method: stored[method] for method in methods}
    return selected
