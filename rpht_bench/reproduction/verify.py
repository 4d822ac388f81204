"""Compare one experiment's runs with the reference runs, for each method on each data set."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import stats

from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import NUMERIC_LIBRARIES

Verdict: TypeAlias = Literal["identical", "within noise", "different"]

_LEVEL = 1e-5  # of each test; it is small because there are several hundred
# The smallest standard deviation that we assume, for cells whose reference runs all agree.
_SMALLEST_SD = {"error_pct": 0.5, "misassigned": 2.0, "accuracy": 0.01}
_SMALLEST_RELATIVE_SD = 0.05  # for any other metric


class Check(NamedTuple):
    """The outcome for one method on one data set, over the runs that both sides have."""

    experiment: str
    dataset: str
    method: str
    runs: int
    yours: float
    reference: float
    verdict: Verdict


def is_counterpart(yours: Results, reference: Results) -> bool:
    """Return whether two results folders hold the same experiment in the same setup."""
    keys = {"experiment", "bundled", "setup", "variant"}
    return yours.provenance.model_dump(include=keys) == reference.provenance.model_dump(
        include=keys
    )


def check_cells(yours: Results, reference: Results) -> Iterator[Check]:
    """Compare each cell's runs that both sides have. Either side may have more, or be partial."""
    finished = reference.runs[reference.runs.status == "ok"]
    reference_cells = dict(list(finished.groupby(["dataset", "method"])))
    for (dataset, method), cell in _comparable_runs(yours, reference).groupby(
        ["dataset", "method"], sort=False
    ):
        if (dataset, method) not in reference_cells:
            continue
        all_expected = reference_cells[dataset, method].set_index(["repeat", "fold"])
        runs, expected = cell.set_index(["repeat", "fold"]).align(all_expected, "inner", axis=0)
        if runs.empty:
            continue
        metric = reference.provenance.datasets[dataset].metric
        # The column is missing if every run failed.
        scores = runs.reindex(columns=[metric])[metric]

        verdict: Verdict
        if (runs.status != "ok").any() or scores.isna().any():
            verdict = "different"
        elif _are_identical(runs, expected):
            verdict = "identical"
        elif _must_be_identical(yours, reference, method):
            verdict = "different"
        elif _is_noise(scores, all_expected[metric], metric):
            verdict = "within noise"
        else:
            verdict = "different"
        means = scores.mean(), expected[metric].mean()
        yield Check(yours.name, dataset, method, len(runs), *means, verdict)


def _comparable_runs(yours: Results, reference: Results) -> pd.DataFrame:
    """Leave out the draws whose choices are not the reference's, as another seed makes them."""
    your_draws, reference_draws = yours.provenance.draws, reference.provenance.draws
    if not your_draws and not reference_draws:
        return yours.runs
    pairs = enumerate(zip(your_draws, reference_draws, strict=False))
    shared = [number for number, (your_draw, draw) in pairs if your_draw == draw]
    return yours.runs[yours.runs["repeat"].isin(shared)]


def _are_identical(runs: pd.DataFrame, expected: pd.DataFrame) -> bool:
    """Compare every number but the times, so `passes` too, wherever both sides record it."""
    shared = expected.select_dtypes("number").columns.intersection(runs.columns)
    # Agreement with 1-NN is recorded only where 1-NN has been run on the same split.
    columns = [name for name in shared if not name.endswith(("seconds", "agrees_1nn_pct"))]
    yours, theirs = runs[columns].to_numpy(float), expected[columns].to_numpy(float)
    return np.allclose(yours, theirs, rtol=1e-8, atol=0, equal_nan=True)


def _must_be_identical(yours: Results, reference: Results, method: str) -> bool:
    """Return whether the seed, revision and arithmetic are the same, leaving no room for noise."""
    # A run does not say which of its folder's machines trained it, so all of them must round alike.
    roundings = {
        machine.get("rounding")
        for results in (yours, reference)
        for machine in (results.provenance.machine, *results.provenance.other_machines)
    }

    def conditions(results: Results) -> list[object]:
        provenance = results.provenance
        return [
            provenance.seed,
            provenance.methods[method].revision,
            *map(provenance.versions.get, NUMERIC_LIBRARIES),
        ]

    return len(roundings) == 1 and conditions(yours) == conditions(reference)


def _is_noise(scores: pd.Series, all_expected: pd.Series, metric: str) -> bool:
    """Return whether the scores differ from the reference no more than its runs from each other.

    Different rounding sends training down another path, as a different seed would. The spread comes
    from all the reference's runs, including those that the user has not made.
    """
    finite = all_expected[np.isfinite(all_expected)]  # a run that diverged can score infinity
    if finite.empty:
        return not np.isfinite(scores).any()
    expected = all_expected[scores.index]
    differences = (scores - expected).mask(scores == expected, 0.0)
    smallest_sd = _SMALLEST_SD.get(metric, _SMALLEST_RELATIVE_SD * abs(finite.mean()))
    sd = np.fmax(finite.std(), smallest_sd)
    limit = stats.t.isf(_LEVEL / 2, max(len(finite) - 1, 3)) * np.sqrt(2) * sd
    has_shifted = not abs(differences.mean()) <= limit / np.sqrt(len(scores))
    has_outlier = differences.abs().max() > max(limit, 2 * np.ptp(finite))
    return not has_shifted and not has_outlier
