"""Allow for the test rows being a sample, which the spread between runs does not always show.

Runs that share one test set all share its sampling error, and a few runs can agree by chance. See
docs/reference/statistics.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot, isfinite, isnan, nan, sqrt

import numpy as np
import pandas as pd
from scipy import special

from rpht_bench.arrays import Floats
from rpht_bench.stats.estimates import ALPHA, Estimate, add_variances, estimate


@dataclass(frozen=True)
class RowSample:
    """The test rows behind one method's mean of one metric."""

    test_sets: str  # how the runs' test sets are related; see `DatasetRecord.test_sets`
    rows: float  # the number of distinct rows tested
    standard_error: float  # of the mean, from the sampling of those rows alone
    row_weight: float = 0.0  # how far one row can move the mean; 0 for an unbounded metric
    # For a metric that is a share of the rows: its value when the share is all of them, and the
    # number of equally weighted rows that would be as informative as the actual ones.
    full_scale: float = nan
    effective_rows: float = nan
    is_count: bool = False  # whether the metric changes only when a row's answer does
    blocks: Floats | None = None  # what each block of a fixed test set contributes to the mean


Term = tuple[float, RowSample | None]  # a method's weight in a sum, and its test rows


def estimate_weighted_sum(values: pd.Series, overlap: float, terms: Sequence[Term]) -> Estimate:
    """Estimate a weighted sum of methods' means, such as a difference.

    Parameters
    ----------
    values : Series
        The weighted sum in each run, indexed by (repeat, fold).
    overlap : float
        Nadeau and Bengio's n_test / (n − n_test).
    terms : sequence of (float, RowSample or None)
        Each method's weight in the sum, and its test rows. If no term has any, the result is
        `estimate(values, overlap)`.
    """
    known = [(weight, sample) for weight, sample in terms if sample is not None]
    if not known or len(values) < 2:
        return estimate(values, overlap)
    result, sample = _with_row_variance(values, overlap, known), known[0][1]
    weights = np.array([weight for weight, _ in known])
    leverage = float(max(weights[weights > 0].sum(), -weights[weights < 0].sum()))
    if sample.is_count and leverage:
        # The variance is least when every row on which the methods differ goes the same way.
        scale = leverage * sample.full_scale
        share = min(1.0, abs(result.mean) / scale)
        result = _at_least(result, scale * sqrt(share * (1 - share) / sample.effective_rows))
    rows = min(sample.rows for _, sample in known)
    return replace(result, test_rows=rows, row_weight=leverage * sample.row_weight)


def mean_interval(values: pd.Series, overlap: float, sample: RowSample) -> tuple[float, float]:
    """Return the interval of one method's mean. It is not clipped to the metric's range."""
    if len(values) < 2:
        return nan, nan
    result = _with_row_variance(values, overlap, [(1.0, sample)])
    if isnan(sample.full_scale):
        result = replace(result, row_weight=sample.row_weight)
        return result.low, result.high
    low, high = _clopper_pearson(result.mean / sample.full_scale, sample.effective_rows)
    return min(result.low, low * sample.full_scale), max(result.high, high * sample.full_scale)


def _with_row_variance(
    values: pd.Series, overlap: float, terms: Sequence[tuple[float, RowSample]]
) -> Estimate:
    test_sets = terms[0][1].test_sets
    if test_sets == "fixed":
        # The runs show only the variance of training, so that of the test set is added to it.
        of_runs = estimate(values, 0)
        standard_error, degrees = add_variances(
            [(of_runs.standard_error, of_runs.degrees_of_freedom), _of_fixed_test_set(terms)]
        )
        return replace(of_runs, standard_error=standard_error, degrees_of_freedom=degrees)

    result = estimate(values, overlap)
    if test_sets == "forward":  # another repeat tests the same rows, so each fold counts once
        of_folds = estimate(values.groupby(level="fold").mean(), overlap)
        result = replace(of_folds, runs=result.runs, mean=result.mean, sd=result.sd)
    # However the methods are correlated, their sum varies at least this much.
    errors = [abs(weight) * sample.standard_error for weight, sample in terms]
    return _at_least(result, 2 * max(errors) - sum(errors))


def _of_fixed_test_set(terms: Sequence[tuple[float, RowSample]]) -> tuple[float, float]:
    """Return the standard error that comes from the test set, and its degrees of freedom."""
    blocks = [weight * sample.blocks for weight, sample in terms if sample.blocks is not None]
    if len(blocks) < len(terms):  # nothing pairs the rows, so the methods count as independent
        errors = [weight * sample.standard_error for weight, sample in terms]
        return hypot(*errors), max(terms[0][1].rows - 1, 1)
    with np.errstate(all="ignore"):  # a diverged run can overflow
        squares = np.sum(blocks, axis=0) ** 2
        total, count = float(squares.sum()), len(squares)
    if not total or not isfinite(total):
        return total, count - 1
    # A variance that comes mostly from a few blocks has only a few degrees of freedom.
    degrees = min(count - 1, 1 / float(np.sum((squares / total) ** 2)))
    return sqrt(total * count / (count - 1)), degrees


def _at_least(result: Estimate, standard_error: float) -> Estimate:
    if standard_error > result.standard_error:
        return replace(result, standard_error=standard_error)
    return result


def _clopper_pearson(share: float, rows: float) -> tuple[float, float]:
    """Return the exact binomial interval of a share of the rows."""
    count = share * rows
    low = special.betaincinv(count, rows - count + 1, ALPHA / 2) if share > 0 else 0.0
    high = special.betaincinv(count + 1, rows - count, 1 - ALPHA / 2) if share < 1 else 1.0
    return float(low), float(high)
