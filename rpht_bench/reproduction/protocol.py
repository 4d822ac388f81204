"""Say where the runs behind a table or a verdict fall short of the papers' protocol."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rpht_bench.report.findings import shortfalls
from rpht_bench.report.wording import listed
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.published import reproduction_specs
from rpht_bench.reproduction.result_sets import STRENGTHENED, ResultSet
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import is_quick_look

_MOST_LISTED = 3  # partial experiments that get a sentence each


def is_full_protocol(setups: Mapping[str, ResultSet]) -> bool:
    """Return whether the papers' experiments and the suite have all of their runs."""
    needed = {*reproduction_specs(), outline().suite}
    present = [
        results
        for setup in setups.values()
        for name, results in setup.experiments.items()
        if name in needed
    ]
    return (
        outline().suite in setups[STRENGTHENED].experiments
        and not _missing_experiments(list(setups.values()))
        and not any(_lacks_repeats(results) or shortfalls(results) for results in present)
    )


def fewer_repeats(setup: str, experiments: Iterable[Results]) -> Iterator[str]:
    """Yield a sentence if any of these experiments ran fewer repeats or draws than its protocol."""
    by_shortfall = defaultdict(list)
    for results in experiments:
        provenance = results.provenance
        if _lacks_repeats(results):
            unit = "draws" if provenance.draws else "repeats"
            shortfall = f"{provenance.repeats} of {provenance.protocol_repeats} {unit}"
            by_shortfall[shortfall].append(provenance.experiment)
    if by_shortfall:
        clauses = [
            f"{shortfall} in {listed(sorted(names))}"
            for shortfall, names in sorted(by_shortfall.items())
        ]
        yield (
            f"The {setup} setup ran less than the full protocol: {'; '.join(clauses)}. "
            "To make the rest, run them with --full."
        )


def cautions(setups: Sequence[ResultSet]) -> Iterator[str]:
    """Yield the warnings that apply to all the tables and verdicts of these setups."""
    present = [results for setup in setups for results in setup.experiments.values()]
    quick = sorted(results.name for results in present if is_quick_look(results))
    if quick:
        which = "every experiment" if len(quick) == len(present) else listed(quick)
        yield (
            f"This is a quick look: {which} made fewer runs than its spec calls for. "
            "Intervals are wide, and verdicts may change."
        )
    yield from _partial_results(present)

    outdated = [results for setup in setups for results in setup.outdated.values()]
    if outdated:
        names = dict.fromkeys(results.provenance.experiment for results in outdated)
        yield (
            "Left out, because a later experiment ran another revision of the same methods: "
            f"{listed(results.name for results in outdated)}. "
            f"Run again: rpht-bench run {' '.join(names)}"
        )
    missing = _missing_experiments(setups)
    if missing:
        yield f"The tables and claims also need: rpht-bench run {' '.join(missing)}"


def _lacks_repeats(results: Results) -> bool:
    return results.provenance.repeats < results.provenance.protocol_repeats


def _partial_results(experiments: list[Results]) -> Iterator[str]:
    """Name the failed and unmade runs. An interrupted study has too many experiments to list."""
    problems = {results.name: shortfalls(results) for results in experiments}
    partial = sorted(name for name in problems if problems[name])
    if len(partial) > _MOST_LISTED:
        yield (
            f"These results are partial: {len(partial)} of {len(experiments)} experiments have "
            "runs that failed or have not been made, so verdicts may change. The list of all "
            "studies gives the state of each."
        )
        return
    for name in partial:
        yield f"In {name}: {'; '.join(problems[name])}."


def _missing_experiments(setups: Sequence[ResultSet]) -> list[str]:
    """List the experiments that one of these setups lacks, of those that run in that setup."""
    named = {setup.setup: setup for setup in setups if not setup.variant}
    return [
        name
        for name, spec in reproduction_specs().items()
        if any(
            name not in named[entry.name].experiments | named[entry.name].outdated
            for entry in spec.setups
            if entry.name in named
        )
    ]
