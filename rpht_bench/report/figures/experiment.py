"""Which figures an experiment gets. Each costs time and space, so each must earn its place."""

from collections.abc import Iterator
from typing import Any

from rpht_bench.report.figures import classification, clustering, curve, ranks, regression, scores
from rpht_bench.report.figures import suite as suite_figures
from rpht_bench.report.figures import sweeps as sweep_figures
from rpht_bench.report.figures.style import Plot
from rpht_bench.reproduction.published import contents
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import MANY, Suite
from rpht_bench.stats.sweeps import sweeps

_BY_TASK = {
    "classification": classification,
    "clustering": clustering,
    "curve": curve,
    "regression": regression,
}


def plots(
    standings: dict[str, Leaderboard], suites: list[Suite], examples: dict[str, Any]
) -> Iterator[Plot]:
    """The first one heads the page."""
    results = next(iter(standings.values())).results
    if varies_choices(results):
        return
    provenance, is_many = results.provenance, len(standings) >= MANY
    scored = [each for each in standings.values() if scores.finite_rows(each).size]
    swept = sweeps(provenance)
    is_beyond = not provenance.bundled or provenance.experiment in ("modern", "suite")

    if is_many:
        yield from suite_figures.plots(suites)
    elif scored and not (provenance.bundled and swept):  # its sweep has every method
        yield scores.errors(scored)
    for sweep in swept:
        yield from sweep_figures.plots(sweep, suites, provenance.bundled)
    if is_beyond and not is_many and max((len(each.means) for each in scored), default=0) > 2:
        yield scores.cost(scored)
    for suite in suites:
        chapter = "modern" if is_beyond else ""
        name = "ranks" if suite is suites[0] else f"ranks-{suite.task}"
        yield from ranks.diagram(suite.test, name, chapter, f"Mean ranks in {suite.task}")

    # Of the bundled experiments, those that a chapter draws on show the inside of their methods.
    in_a_chapter = any(
        provenance.experiment in c.figures_from for c in contents().chapters.values()
    )
    if not is_many and (in_a_chapter or not provenance.bundled):
        for suite in suites:
            drawn = {
                each.dataset: own
                for each in suite.standings
                if (own := {m: e for m, e in examples.get(each.dataset, {}).items() if e})
            }
            if drawn:
                yield from _BY_TASK[suite.task].plots(drawn, provenance)
