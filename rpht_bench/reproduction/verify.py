"""Hold one experiment's runs against the reference runs, cell by cell."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import stats

from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import NUMERIC_LIBRARIES
from rpht_bench.stats.scores import Scores

Verdict: TypeAlias = Literal["identical", "within noise", "different"]
_FALSE_ALARM = 1e-5  # a cell's; there are a few hundred cells
# A cell whose reference runs all agree still gets this much room, in the metric's own units.
_LEAST_SD = {"error_pct": 0.5, "misassigned": 2.0, "accuracy": 0.01}


class Check(NamedTuple):
    experiment: str
    dataset: str
    method: str
    runs: int
    yours: float
    reference: float
    verdict: Verdict


def is_counterpart(yours: Results, reference: Results) -> bool:
    keys = {"experiment", "bundled", "setup", "variant"}
    return yours.provenance.model_dump(include=keys) == reference.provenance.model_dump(
        include=keys
    )


def check_cells(yours: Results, reference: Results) -> Iterator[Check]:
    for (dataset, method), runs in yours.runs.groupby(["dataset", "method"], sort=False):
        if dataset not in reference.provenance.datasets:
            continue
        metric = reference.provenance.datasets[dataset].metric
        expected = Scores(reference, dataset, method).values(metric)
        runs = runs.set_index(["repeat", "fold"])
        if (runs := runs[runs.index.isin(expected.index)]).empty:
            continue
        twins = reference.runs.query("dataset == @dataset and method == @method")
        twins = twins.set_index(["repeat", "fold"]).loc[runs.index]
        verdict: Verdict = "different"
        if (runs.status == "ok").all() and runs[metric].notna().all():
            if _identical(runs, twins):
                verdict = "identical"
            elif not _alike(yours, reference, method) and _is_noise(runs[metric], expected, metric):
                verdict = "within noise"
        means = runs[metric].mean(), twins[metric].mean()
        yield Check(yours.name, dataset, method, len(runs), *means, verdict)


def _identical(runs: pd.DataFrame, twins: pd.DataFrame) -> bool:
    numeric = twins.select_dtypes("number").columns.intersection(runs.columns)
    # Agreement with 1-NN is known only where 1-NN was run too.
    names = [name for name in numeric if not name.endswith(("seconds", "agrees_1nn_pct"))]
    return np.allclose(runs[names], twins[names], rtol=1e-8, atol=0, equal_nan=True)


def _alike(yours: Results, reference: Results, method: str) -> bool:
    """Whether one revision met the same seed and arithmetic, which leaves no room for noise."""
    own, theirs = (
        (
            each.seed,
            each.methods[method].revision,
            each.machine.get("rounding"),
            *map(each.versions.get, NUMERIC_LIBRARIES),
        )
        for each in (yours.provenance, reference.provenance)
    )
    return own == theirs


def _is_noise(found: pd.Series, expected: pd.Series, metric: str) -> bool:
    """Rounding sends training down another path, so runs differ as if their seeds had."""
    sd = np.fmax(expected.std(), _LEAST_SD.get(metric, 0.05 * abs(expected.mean())))
    differences = found - expected[found.index]
    limit = stats.t.isf(_FALSE_ALARM / 2, max(len(expected) - 1, 3)) * np.sqrt(2) * sd
    no_shift = abs(differences.mean()) <= limit / np.sqrt(len(found))
    no_outlier = differences.abs().max() <= max(limit, 2 * np.ptp(expected))
    return bool(no_shift and no_outlier)
