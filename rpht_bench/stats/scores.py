"""One method's runs on one data set: what every value in the report is computed from."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord
from rpht_bench.stats.estimates import Estimate, estimate
from rpht_bench.tasks.metrics import METRICS

NO_VALUES = pd.Series(
    dtype=float, index=pd.MultiIndex.from_arrays([[], []], names=["repeat", "fold"])
)


@dataclass(frozen=True)
class Scores:
    results: Results
    dataset: str
    method: str

    @property
    def record(self) -> DatasetRecord:
        return self.results.provenance.datasets[self.dataset]

    @property
    def guarded(self) -> bool:
        method = self.results.provenance.methods.get(self.method)
        return method is not None and method.guarded

    @property
    def planned(self) -> int:
        return max(self.results.provenance.repeats * self.record.folds, self._rows.made)

    @property
    def finished(self) -> int:
        return len(self._rows.finished)

    @property
    def failed(self) -> int:
        return self._rows.made - self.finished

    @property
    def keys(self) -> set[str]:
        """Of the finished runs. Two methods have the same if they ran with the same settings."""
        runs = self.results.runs
        return set(runs.key.iloc[self._rows.finished]) - {""} if "key" in runs else set()

    @property
    def headline(self) -> pd.Series:
        return self.values(self.record.metric)

    @property
    def score(self) -> Estimate:
        return self.estimate(self.record.metric)

    @property
    def fell_back(self) -> float:
        """The share of runs in which the guard chose the base learner; NaN without a guard."""
        return estimate(self.values("fell_back"), 0).mean if self.guarded else np.nan

    def estimate(self, metric: str, unguarded: bool = False) -> Estimate:
        """The mean of `values` or of `unguarded`, with an interval inside the metric's range."""
        values = self.unguarded(metric) if unguarded else self.values(metric)
        found = estimate(values, self.record.overlap)
        known = METRICS.get(metric.removeprefix("unvoted_"))
        return replace(found, bounds=(known.low, known.high)) if known else found

    def values(self, metric: str) -> pd.Series:
        """Of the finished runs, by (repeat, fold). A classifier's accuracy follows its error."""
        if self.record.task == "classification" and metric.endswith("accuracy"):
            return 1 - self.values(metric.replace("accuracy", "error_pct")) / 100
        if (column := _columns(self.results).get(metric)) is None:
            return NO_VALUES
        rows = self._rows
        values = column[rows.finished]
        known = ~np.isnan(values)
        splits = rows.splits if known.all() else rows.splits[known]
        return pd.Series(values[known], splits, name=metric, copy=False)

    def unguarded(self, metric: str) -> pd.Series:
        """The ensemble's own values; none for a method that ran without a guard."""
        if not self.guarded:
            return NO_VALUES
        return self.values("unguarded_" + metric.replace("train_seconds", "seconds"))

    def own(self, metric: str) -> pd.Series:
        """The ensemble's own values, whether or not it ran with a guard."""
        values = self.unguarded(metric)
        return values if len(values) else self.values(metric)

    @property
    def _rows(self) -> "_Rows":
        return _rows(self.results).get((self.dataset, self.method), _NO_ROWS)


class _Rows(NamedTuple):
    made: int
    finished: NDArray[np.intp]  # positions in runs.csv
    splits: pd.Index


_NO_ROWS = _Rows(0, np.array([], dtype=np.intp), NO_VALUES.index)


# The overview looks up thousands of samples, so the runs are taken apart only once.
@lru_cache(maxsize=128)
def _rows(results: Results) -> dict[tuple[str, str], _Rows]:
    runs = results.runs
    splits = pd.MultiIndex.from_frame(runs[["repeat", "fold"]])
    is_ok = (runs.status == "ok").to_numpy()
    return {
        key: _Rows(len(rows), finished := rows[is_ok[rows]], splits[finished])
        for key, rows in runs.groupby(["dataset", "method"]).indices.items()
    }


@lru_cache(maxsize=128)
def _columns(results: Results) -> dict[str, NDArray[np.float64]]:
    numeric = results.runs.select_dtypes("number")
    return {name: cells.to_numpy(dtype=float) for name, cells in numeric.items()}
