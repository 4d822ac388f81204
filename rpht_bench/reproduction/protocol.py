"""Where the runs behind a table or a verdict fall short of the protocol."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rpht_bench.report.findings import shortfalls
from rpht_bench.report.wording import listed
from rpht_bench.reproduction.published import claims, contents
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import is_quick_look


def needed_experiments() -> list[str]:
    """Those that the tables and claims draw on."""
    of_tables = [name for table in contents().tables.values() for name in table.experiments]
    of_claims = [name for claim in claims().values() for name in claim.experiments]
    return list(dict.fromkeys(of_tables + of_claims))


def fewer_repeats(setup: str, experiments: Iterable[Results]) -> Iterator[str]:
    """A sentence, if any of these experiments has fewer repeats than its spec's own."""
    by_count = defaultdict(list)
    for results in experiments:
        record = results.provenance
        if record.repeats < record.protocol_repeats:
            look = ", a quick look," if is_quick_look(results) else ""
            by_count[f"{record.repeats} of {record.protocol_repeats}{look}"].append(
                record.experiment
            )
    if parts := [
        f"{count} in {listed(sorted(names))}" for count, names in sorted(by_count.items())
    ]:
        yield f"The {setup} setup ran fewer repeats than the protocol: {'; '.join(parts)}."


def cautions(setups: Sequence[ResultSet]) -> Iterator[str]:
    """What qualifies the verdicts as a whole."""
    present = [results for setup in setups for results in setup.experiments.values()]
    if quick := sorted(results.name for results in present if is_quick_look(results)):
        which = "every experiment" if len(quick) == len(present) else listed(quick)
        yield (
            f"This is a quick look: {which} ran fewer repeats than its spec calls for. "
            "Intervals are wide, and verdicts may change."
        )
    for results in sorted(present, key=lambda each: each.name):
        if problems := shortfalls(results):
            yield f"In {results.name}: {'; '.join(problems)}."
    if outdated := [results for setup in setups for results in setup.outdated.values()]:
        again = dict.fromkeys(results.provenance.experiment for results in outdated)
        yield (
            "Left out, because a later experiment ran another revision of the same methods: "
            f"{listed(results.name for results in outdated)}. "
            f"Run again: rpht-bench run {' '.join(again)}"
        )
    absent = [
        name
        for name in needed_experiments()
        if any(name not in setup.experiments | setup.outdated for setup in setups)
    ]
    if absent and not any(setup.variant for setup in setups):
        yield f"The tables and claims also need: rpht-bench run {' '.join(absent)}"
