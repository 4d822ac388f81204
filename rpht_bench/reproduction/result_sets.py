"""Group the bundled experiments by setup. Only they feed the papers' tables and claims."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rpht_bench.report.claims import planned_scores
from rpht_bench.reproduction.outline import outline
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.stats.scores import Scores

FAITHFUL, STRENGTHENED = SETUPS = ("faithful", DEFAULT_SETUP)


@dataclass(frozen=True, eq=False)
class ResultSet:
    """The experiments of one setup, or of a user's variant of it."""

    setup: str
    variant: dict[str, Any] = field(default_factory=dict)
    experiments: dict[str, Results] = field(default_factory=dict)
    outdated: dict[str, Results] = field(default_factory=dict)  # left out until they run again

    @property
    def name(self) -> str:
        return " ".join([self.setup, *(f"{key}={value}" for key, value in self.variant.items())])

    def holding(self, experiments: Iterable[str], dataset: str) -> Results | None:
        """Return the first of `experiments` that has run on `dataset`."""
        present = (self.experiments[name] for name in experiments if name in self.experiments)
        return next(
            (results for results in present if dataset in results.provenance.datasets), None
        )

    def scores(self, experiments: Iterable[str], dataset: str, method: str) -> Scores | None:
        """Return a method's scores from the first of `experiments` that has this data set."""
        results = self.holding(experiments, dataset)
        return planned_scores(results, dataset, method) if results else None

    def any_draws(self, dataset: str, method: str) -> Scores | None:
        """Return a method's scores from an experiment with draws."""
        for results in self.experiments.values():
            scores = planned_scores(results, dataset, method)
            if scores and results.provenance.draws:
                return scores
        return None

    def draws(self, dataset: str, method: str) -> Scores | None:
        """Return `any_draws`, unless those runs used only a sample of the data set's rows."""
        scores = self.any_draws(dataset, method)
        return None if dataset in outline().sampled_in_draws else scores


def gather(experiments: Iterable[Results]) -> tuple[dict[str, ResultSet], list[ResultSet]]:
    """Return the result set of each named setup, and that of each variant.

    Where two experiments ran different revisions of one method, the older is outdated. Of two
    folders that hold the same experiment, the newer counts.
    """
    groups = {(setup, "{}"): ResultSet(setup) for setup in SETUPS}
    latest_revisions: dict[str, int] = {}
    bundled = [results for results in experiments if results.provenance.bundled]
    for results in sorted(bundled, key=lambda results: results.provenance.written, reverse=True):
        provenance = results.provenance
        revisions = {method.use: method.revision for method in provenance.methods.values()}
        latest_revisions = revisions | latest_revisions
        key = provenance.setup, json.dumps(provenance.variant, sort_keys=True)
        group = groups.setdefault(key, ResultSet(provenance.setup, json.loads(key[1])))
        if provenance.experiment not in group.experiments | group.outdated:
            is_current = revisions.items() <= latest_revisions.items()
            (group.experiments if is_current else group.outdated)[provenance.experiment] = results
    named = {setup: groups.pop((setup, "{}")) for setup in SETUPS}
    return named, [groups[key] for key in sorted(groups)]
