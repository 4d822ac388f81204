"""The runs that may speak to the papers: bundled experiments, kept apart by setup."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.stats.scores import Scores

FAITHFUL, STRENGTHENED = SETUPS = ("faithful", DEFAULT_SETUP)


@dataclass(frozen=True, eq=False)
class ResultSet:
    """The experiments of one setup, or of one user's variant of it."""

    setup: str
    variant: dict[str, Any] = field(default_factory=dict)
    experiments: dict[str, Results] = field(default_factory=dict)
    outdated: dict[str, Results] = field(default_factory=dict)  # left out until run again

    @property
    def name(self) -> str:
        return " ".join([self.setup, *(f"{key}={value}" for key, value in self.variant.items())])

    def holding(self, experiments: Iterable[str], dataset: str) -> Results | None:
        """The one among `experiments` that has run on `dataset`."""
        present = (self.experiments[name] for name in experiments if name in self.experiments)
        return next((each for each in present if dataset in each.provenance.datasets), None)

    def sample(self, experiments: Iterable[str], dataset: str, method: str) -> Scores | None:
        results = self.holding(experiments, dataset)
        return scores_of(results, dataset, method) if results else None


def scores_of(results: Results, dataset: str, method: str) -> Scores | None:
    """None unless the experiment planned this method on this data set."""
    record = results.provenance.datasets.get(dataset)
    return Scores(results, dataset, method) if record and method in record.methods else None


def gather(found: Iterable[Results]) -> tuple[dict[str, ResultSet], list[ResultSet]]:
    """The evidence of each named setup, and that of each variant.

    Where two experiments ran different revisions of one method, the older is outdated. Of two
    folders that hold the same experiment, the newer counts.
    """
    groups = {(setup, "{}"): ResultSet(setup) for setup in SETUPS}
    revisions: dict[str, int] = {}
    bundled = (results for results in found if results.provenance.bundled)
    for results in sorted(bundled, key=lambda each: each.provenance.written, reverse=True):
        record = results.provenance
        own = {method.use: method.revision for method in record.methods.values()}
        revisions = own | revisions
        key = record.setup, json.dumps(record.variant, sort_keys=True)
        group = groups.setdefault(key, ResultSet(record.setup, json.loads(key[1])))
        if record.experiment not in group.experiments | group.outdated:
            is_current = own.items() <= revisions.items()
            (group.experiments if is_current else group.outdated)[record.experiment] = results
    named = {setup: groups.pop((setup, "{}")) for setup in SETUPS}
    return named, [groups[key] for key in sorted(groups)]
