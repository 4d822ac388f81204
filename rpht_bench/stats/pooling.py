"""Turn the effects of single runs into one estimate: over runs, over draws or over data sets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import nan

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats
from rpht_bench.stats.draws import ChoiceModel
from rpht_bench.stats.estimates import ALPHA, Estimate, average
from rpht_bench.stats.ranks import rank_sum_distribution, signed_rank
from rpht_bench.stats.sampling import Term, estimate_weighted_sum


@dataclass(frozen=True, eq=False)
class RunEffects:
    """An effect in each run on one data set, indexed by (repeat, fold)."""

    values: pd.Series
    # Only the corrected test needs these two. `estimate_weighted_sum` describes them.
    overlap: float = 0.0
    terms: Sequence[Term] = ()

    @classmethod
    def mean_of(cls, pairs: Sequence["RunEffects"]) -> "RunEffects":
        """Average several pairs of methods run by run, since they share their splits."""
        if len(pairs) == 1:
            return pairs[0]
        total = sum((pair.values for pair in pairs[1:]), start=pairs[0].values)
        terms = [(weight / len(pairs), sample) for pair in pairs for weight, sample in pair.terms]
        return cls(total.dropna() / len(pairs), pairs[0].overlap, terms)


def over_runs(by_dataset: Mapping[str, RunEffects]) -> Estimate:
    """Make the paired t-test on each data set, and average the data sets with equal weights."""
    estimates = [
        estimate_weighted_sum(effects.values, effects.overlap, effects.terms)
        for effects in by_dataset.values()
    ]
    return estimates[0] if len(estimates) == 1 else average(estimates)


def over_draws(
    by_dataset: Mapping[str, RunEffects], draws: Sequence[Mapping[str, str]]
) -> ChoiceModel:
    """Model the average of the data sets in each draw."""
    table = effects_by_draw(by_dataset, len(draws))
    is_known = ~np.isnan(table)
    numbers = np.flatnonzero(is_known.any(axis=1))
    pooled = np.zeros(len(numbers))
    for values, known in zip(table[numbers].T, is_known[numbers].T, strict=True):
        # A data set can lack some draws. Those get its mean, and its other deviations are scaled
        # up, so that its mean keeps its weight and has the variance of the draws that it does have.
        with np.errstate(invalid="ignore"):  # a diverged run can score infinity
            mean = values[known].mean()
            pooled += mean + np.where(known, values - mean, 0) / known.mean()
    shared = sum(_shared_variance(effects, draws) for effects in by_dataset.values())
    n_datasets = max(1, len(by_dataset))
    return ChoiceModel(pd.Series(pooled / n_datasets, numbers), draws, shared / n_datasets**2)


def effects_by_draw(by_dataset: Mapping[str, RunEffects], n_draws: int) -> Floats:
    """Tabulate the effects as draws × data sets. A draw that a data set lacks is NaN."""
    table = np.full((n_draws, len(by_dataset)), nan)
    for column, effects in enumerate(by_dataset.values()):
        table[effects.values.index.get_level_values("repeat"), column] = effects.values
    return table


def _shared_variance(effects: RunEffects, draws: Sequence[Mapping[str, str]]) -> float:
    """Return what the corrected test adds to the plain test's variance."""
    if not (effects.overlap or effects.terms):
        return 0.0
    adjusted = ChoiceModel(effects.values, draws).adjusted
    corrected = estimate_weighted_sum(adjusted, effects.overlap, effects.terms)
    plain = estimate_weighted_sum(adjusted, 0, ())
    return max(0.0, corrected.standard_error**2 - plain.standard_error**2)


@dataclass(frozen=True)
class RankEstimate(Estimate):
    """Hodges and Lehmann's centre of some values, with the signed-rank test and its interval."""

    values: tuple[float, ...] = field(default=(), repr=False)

    def p(self, boundary: float = 0.0) -> float:
        """Test against a centre of `boundary`, two-sided."""
        rank_sum, p = signed_rank(np.array(self.values) - boundary)
        # The test drops exact ties and the centre does not, so they can point different ways.
        return p if rank_sum * (self.mean - boundary) > 0 else 1.0

    @property
    def low(self) -> float:
        return _lowest_centre(np.array(self.values))

    @property
    def high(self) -> float:
        return -_lowest_centre(-np.array(self.values))


def over_datasets(by_dataset: Mapping[str, RunEffects]) -> Estimate:
    """Treat the data sets as a sample of problems, with one mean effect from each."""
    means = np.array([effects.values.mean() for effects in by_dataset.values()])
    if not len(means):
        return Estimate()
    centre = float(np.median(_pairwise_means(means)))
    return RankEstimate(runs=len(means), mean=centre, values=tuple(means))


def _pairwise_means(values: Floats) -> Floats:
    first, second = np.triu_indices(len(values))
    return np.sort(values[first] + values[second]) / 2


def _lowest_centre(values: Floats) -> float:
    """Return the lower end of the signed-rank interval, or NaN if there are too few values."""
    probabilities = rank_sum_distribution(np.arange(1, len(values) + 1))
    excluded = int(np.sum(np.cumsum(probabilities) < ALPHA / 2))
    return float(_pairwise_means(values)[excluded - 1]) if excluded else nan
