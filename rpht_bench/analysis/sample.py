"""One method's runs on one data set: what every figure in the report is computed from."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd

from rpht_bench.analysis.published import contents
from rpht_bench.analysis.statistics import Estimate, estimate
from rpht_bench.experiment.provenance import DatasetRecord
from rpht_bench.experiment.results import Results

_NONE = pd.Series(dtype=float, index=pd.MultiIndex.from_arrays([[], []], names=["repeat", "fold"]))


@dataclass(frozen=True)
class Sample:
    results: Results
    dataset: str
    method: str

    @property
    def record(self) -> DatasetRecord:
        return self.results.provenance.datasets[self.dataset]

    @property
    def planned(self) -> int:
        return max(self.results.provenance.repeats * self.record.folds, self._made)

    @property
    def failed(self) -> int:
        return self._made - len(self.headline)

    @property
    def headline(self) -> pd.Series:
        return self.values(self.record.metric)

    @property
    def score(self) -> Estimate:
        return estimate(self.headline, self.record.overlap)

    @property
    def fell_back(self) -> float:
        return self.values("fell_back").mean()

    def values(self, metric: str) -> pd.Series:
        """Of the finished runs, by (repeat, fold). A classifier's accuracy follows its error."""
        if self.record.task == "classification" and metric.endswith("accuracy"):
            return 1 - self.values(metric.replace("accuracy", "error_pct")) / 100
        return _grouped(self.results).get((self.dataset, self.method), {}).get(metric, _NONE)

    def unguarded(self, metric: str) -> pd.Series:
        """The ensemble's own figure; empty for a method that ran without a guard."""
        params, known = self.record.methods.get(self.method, {}), contents().metrics.get(metric)
        guarded = params.get("guard", True) and not any(map(params.get, ("stepwise", "recursions")))
        return self.values(known.unguarded) if guarded and known and known.unguarded else _NONE

    @property
    def _made(self) -> int:
        return len(_grouped(self.results).get((self.dataset, self.method), {}).get("status", ()))


@lru_cache(maxsize=64)
def _grouped(results: Results) -> dict[tuple[str, str], dict[str, pd.Series]]:
    """Split the runs once: the overview looks up thousands of columns."""
    grouped = {}
    for key, runs in results.runs.set_index(["repeat", "fold"]).groupby(["dataset", "method"]):
        finished = runs[runs.status == "ok"].select_dtypes("number").astype(float)
        columns = finished.dropna(axis="columns", how="all").items()
        grouped[key] = {name: cells.dropna() if cells.hasnans else cells for name, cells in columns}
        grouped[key]["status"] = runs.status
    return grouped
