"""One method's runs on one data set, from which every value in the report is computed."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from math import isclose, isfinite, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rpht_bench.arrays import Floats
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord
from rpht_bench.stats.estimates import Estimate, estimate
from rpht_bench.stats.sampling import RowSample, mean_interval
from rpht_bench.tasks.metrics import METRICS

NO_VALUES = pd.Series(
    dtype=float, index=pd.MultiIndex.from_arrays([[], []], names=["repeat", "fold"])
)

# Metrics that are a share of the test rows, and those in which every class has the same weight.
_SHARES = {"error_pct", "accuracy", "misassigned", "balanced_error_pct", "f1_macro", "auc"}
_BY_CLASS = {"balanced_error_pct", "f1_macro", "auc"}
# For the other bounded metrics: about how far one of n rows can move the metric, times n.
_ROW_LEVERAGE = {"adjusted_rand": 4.0, "silhouette": 2.0}
# R² is pooled if the target's variance in some test set is at most this share of the whole.
_NEARLY_CONSTANT = 0.1


@dataclass(frozen=True)
class Scores:
    """The runs of one method on one data set."""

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
        return max(self.results.provenance.repeats * self.record.folds, self._runs.attempted)

    @property
    def finished(self) -> int:
        return len(self._runs.finished)

    @property
    def failed(self) -> int:
        return self._runs.attempted - self.finished

    @property
    def keys(self) -> set[str]:
        """The keys of the finished runs. Methods that ran with the same settings share them."""
        return set(self.texts("key"))

    @property
    def headline(self) -> pd.Series:
        """The values of the metric that ranks the methods."""
        return self.values(self.record.metric)

    @property
    def score(self) -> Estimate:
        """The estimate of the metric that ranks the methods."""
        return self.estimate(self.record.metric)

    @property
    def fell_back(self) -> float:
        """The share of runs in which the guard chose the base learner, or NaN without a guard."""
        return estimate(self.values("fell_back"), 0).mean if self.guarded else np.nan

    def values(self, metric: str) -> pd.Series:
        """Return a metric's value in each finished run that has one, by (repeat, fold)."""
        if self._is_accuracy(metric):
            return 1 - self.values(metric.replace("accuracy", "error_pct")) / 100
        if metric == "r2" and (variance := pooled_variance(self.results, self.dataset)):
            return 1 - self._weighted_mse() / variance
        column = _numeric_columns(self.results).get(metric)
        if column is None:
            return NO_VALUES
        runs = self._runs
        values = column[runs.finished]
        known = ~np.isnan(values)
        splits = runs.splits if known.all() else runs.splits[known]
        return pd.Series(values[known], splits, name=metric, copy=False)

    def texts(self, column: str) -> list[str]:
        """Return the cells of a text column, for the finished runs that fill it."""
        runs = self.results.runs
        cells = runs[column].iloc[self._runs.finished] if column in runs else []
        return [cell for cell in cells if isinstance(cell, str) and cell]

    def unguarded(self, metric: str) -> pd.Series:
        """Return the values before the guard. A method that has no guard has none."""
        if not self.guarded:
            return NO_VALUES
        return self.values("unguarded_" + metric.replace("train_seconds", "seconds"))

    def without_guard(self, metric: str) -> pd.Series:
        """Return the values before the guard if the method has one, and else its plain values."""
        values = self.unguarded(metric)
        return values if len(values) else self.values(metric)

    def estimate(self, metric: str, unguarded: bool = False) -> Estimate:
        """Estimate a metric's mean from the spread of the runs alone."""
        values = self.unguarded(metric) if unguarded else self.values(metric)
        result = estimate(values, self.record.overlap)
        known = METRICS.get(metric.removeprefix("unvoted_"))
        return replace(result, bounds=(known.low, known.high)) if known else result

    def interval(self, metric: str) -> tuple[float, float]:
        """Return the interval of a metric's mean, allowing for the sampling of the test rows."""
        result, sample = self.estimate(metric), self.sample(metric)
        if sample is None:
            return result.low, result.high
        ends = mean_interval(self.values(metric), self.record.overlap, sample)
        low, high = np.clip(ends, *result.bounds)
        return float(low), float(high)

    def sample(self, metric: str) -> RowSample | None:
        """Describe the test rows behind a metric. A time or a model's size has none."""
        name = without_prefixes(metric)
        values = self.values(metric)
        if name not in METRICS or values.empty:
            return None
        test_sets, sizes = _test_sets(self.results, self.dataset), self.values("n_test")
        rows = self._count_tested_rows(test_sets, sizes)
        if not rows:
            return None

        sample = RowSample(test_sets, rows, 0.0, _ROW_LEVERAGE.get(name, 0.0) / rows)
        if name in _SHARES:
            sample = self._as_share(sample, name)
        column, factor = self._variance_column(metric)
        errors = self.values(f"{column}_se").to_numpy()
        if len(errors):
            with np.errstate(over="ignore"):  # a diverged run can overflow
                error = abs(factor) * sqrt(np.mean(errors**2) * sizes.mean() / rows)
            return replace(sample, standard_error=error, blocks=self._blocks(column, factor))
        if test_sets == "fixed":
            return replace(sample, standard_error=_assumed_error(sample, name, values.mean()))
        return sample

    def _count_tested_rows(self, test_sets: str, sizes: pd.Series) -> float:
        """Count the distinct rows in test sets of these `sizes`."""
        if test_sets == "fixed":
            return float(sizes.max())
        if test_sets == "forward":
            return float(sizes.groupby(level="fold").max().sum())
        total = float(sizes.sum())
        return total if test_sets == "fresh" else min(total, self.record.facts.get("rows", total))

    def _as_share(self, sample: RowSample, metric: str) -> RowSample:
        """Fill in the fields that apply to a metric that is a share of the rows."""
        scale = METRICS[metric].high if isfinite(METRICS[metric].high) else sample.rows
        sample = replace(sample, full_scale=scale, effective_rows=sample.rows)
        sample = replace(sample, row_weight=scale / sample.rows, is_count=metric != "auc")
        counts = np.array(list(self.record.class_counts.values()), dtype=float)
        if sample.test_sets != "fixed":  # a class that some folds lack cannot make the runs agree
            counts = counts[counts >= self.record.folds]
        if metric not in _BY_CLASS or len(counts) < 2:
            return sample
        sizes = np.sort(np.maximum(counts * sample.rows / counts.sum(), 1))
        sample = replace(sample, effective_rows=len(sizes) ** 2 / np.sum(1 / sizes))
        if not sample.is_count:
            return sample
        # Five rows are the most that a sign test cannot call significant. Take the heaviest five.
        heaviest = np.repeat(scale / (len(sizes) * sizes), np.minimum(sizes, 5).astype(int))[:5]
        return replace(sample, row_weight=float(heaviest.mean()))

    def _variance_column(self, metric: str) -> tuple[str, float]:
        """Return the column that a metric is a linear function of, and the factor."""
        if self._is_accuracy(metric):
            return metric.replace("accuracy", "error_pct"), -0.01
        if metric == "r2" and (variance := pooled_variance(self.results, self.dataset)):
            return "mse", -1 / variance
        return metric, 1.0

    def _blocks(self, column: str, factor: float) -> Floats | None:
        """Average over the runs what each block of a fixed test set contributes to a metric."""
        stored = map(json.loads, self.texts("test_blocks"))
        blocks = [run[column] for run in stored if column in run]
        return factor * np.mean(blocks, axis=0) if blocks else None

    def _weighted_mse(self) -> pd.Series:
        """Return each run's MSE, weighted so that the mean over the runs is that over the rows."""
        sizes = self.values("n_test")
        return (self.values("mse") * sizes / sizes.mean()).dropna()

    def _is_accuracy(self, metric: str) -> bool:
        """Tell whether a metric is a classifier's accuracy, which runs.csv stores as an error."""
        return self.record.task == "classification" and metric.endswith("accuracy")

    @property
    def _runs(self) -> "_Runs":
        return _runs_by_cell(self.results).get((self.dataset, self.method), _NO_RUNS)


def without_prefixes(column: str) -> str:
    """Return the metric that a column of runs.csv holds, such as `auc` for `unguarded_auc`."""
    return column.removeprefix("unguarded_").removeprefix("unvoted_")


@lru_cache(maxsize=1024)
def pooled_variance(results: Results, dataset: str) -> float | None:
    """Return the target's variance over all test sets, if R² has to be pooled over them.

    R² is undefined on a test set whose target is constant, and erratic where it nearly is. In time
    order a trend makes every test set narrower than the whole, so only a constant one counts.
    """
    if "target_variance" not in results.runs:
        return None
    runs = results.runs[(results.runs.dataset == dataset) & results.runs.target_variance.notna()]
    splits = runs.drop_duplicates(["repeat", "fold"])
    if splits.empty:
        return None
    means = splits.target_mean - splits.target_mean.iloc[0]  # exactly 0 if they are all equal
    between = (means - np.average(means, weights=splits.n_test)) ** 2
    variance = float(np.average(splits.target_variance + between, weights=splits.n_test))
    least = 0.0 if _test_sets(results, dataset) == "forward" else _NEARLY_CONSTANT * variance
    return variance if variance and splits.target_variance.min() <= least else None


def _assumed_error(sample: RowSample, metric: str, mean: float) -> float:
    """Approximate the standard error where the runs record none: binomial, or normal errors."""
    if metric in _SHARES:
        share = min(1.0, mean / sample.full_scale)
        return sample.full_scale * sqrt(share * (1 - share) / sample.effective_rows)
    distance_from_perfect = mean if METRICS[metric].lower_is_better else METRICS[metric].high - mean
    return distance_from_perfect * sqrt(2 / sample.rows)


@lru_cache(maxsize=1024)
def _test_sets(results: Results, dataset: str) -> str:
    """Return how the runs' test sets are related. Results before format 3 do not record it."""
    record = results.provenance.datasets[dataset]
    if record.test_sets:
        return record.test_sets
    if record.folds == 1:
        return "resampled" if record.overlap or record.task == "clustering" else "fresh"
    runs = results.runs[(results.runs.dataset == dataset) & (results.runs.status == "ok")]
    # In cross-validation the same folds validate and test, so the two sets have similar sizes.
    if runs.n_test.nunique() == 1 and (runs.n_validation - runs.n_test).abs().min() > 1:
        return "fixed"
    return "resampled" if isclose(record.overlap, 1 / (record.folds - 1)) else "fixed"


class _Runs(NamedTuple):
    attempted: int
    finished: NDArray[np.intp]  # positions in runs.csv
    splits: pd.Index


_NO_RUNS = _Runs(0, np.array([], dtype=np.intp), NO_VALUES.index)


# A report looks up thousands of cells, so the runs are grouped only once.
@lru_cache(maxsize=128)
def _runs_by_cell(results: Results) -> dict[tuple[str, str], _Runs]:
    runs = results.runs
    splits = pd.MultiIndex.from_frame(runs[["repeat", "fold"]])
    is_ok = (runs.status == "ok").to_numpy()
    cells = {}
    for cell, positions in runs.groupby(["dataset", "method"]).indices.items():
        finished = positions[is_ok[positions]]
        cells[cell] = _Runs(len(positions), finished, splits[finished])
    return cells


@lru_cache(maxsize=128)
def _numeric_columns(results: Results) -> dict[str, Floats]:
    numeric = results.runs.select_dtypes("number")
    return {name: cells.to_numpy(dtype=float) for name, cells in numeric.items()}
