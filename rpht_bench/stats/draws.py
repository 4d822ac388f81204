"""A linear model of how a value depends on the choices of a study with `draws`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import nan, sqrt

import numpy as np
import pandas as pd
from scipy import special

from rpht_bench.arrays import Floats
from rpht_bench.stats.estimates import Estimate, estimate

# With fewer degrees of freedom left than this, the choices are not modelled at all.
FEWEST_DEGREES_OF_FREEDOM = 4
_ROUNDING = 1e-9


class ChoiceModel:
    """Fit one value from each draw as a constant plus an effect of each choice.

    The design is balanced, so the choices' own effects cancel in a mean over the draws. Intervals
    therefore come from the residuals, which hold the runs' noise and the choices' interactions.

    Parameters
    ----------
    values : pandas.Series
        The value in each draw, indexed by the draw's number. Draws may be missing.
    draws : sequence of dict
        The value of each choice in each draw, as in `Provenance.draws`.
    shared_variance : float, default=0
        The variance of an error that all draws share because they share their data. More draws do
        not reduce it. It is 0 when the data are held fixed.

    Attributes
    ----------
    choices : dict
        The values that each choice takes in these draws, in alphabetical order.
    """

    def __init__(
        self, values: pd.Series, draws: Sequence[Mapping[str, str]], shared_variance: float = 0.0
    ) -> None:
        numbers = values.index.get_level_values(0).tolist()
        self._index = values.index
        self._values = values.to_numpy(dtype=float)
        self._shared_variance = shared_variance
        self._has_every_draw = len(values) == len(draws)
        self.choices: dict[str, list[str]] = {}
        self._indicators: dict[str, Floats] = {}
        choice_names = list(draws[0]) if len(values) else []
        for choice in choice_names:
            names, codes = np.unique([draws[n][choice] for n in numbers], return_inverse=True)
            self.choices[choice] = names.tolist()
            self._indicators[choice] = np.eye(len(names))[codes]

        design = self._design(self._indicators)
        self._degrees_of_freedom = len(values) - _rank(design)
        self._is_fitted = (
            self._degrees_of_freedom >= FEWEST_DEGREES_OF_FREEDOM
            and np.isfinite(self._values).all()
        )
        if self._is_fitted:
            self._solver = np.linalg.pinv(design)
            self._residuals = self._residuals_of(design)
            leverages = np.einsum("ij,ji->i", design, self._solver)
            # Each draw estimates its own variance, since some values are far noisier than others.
            self._variances = self._residuals**2 / np.maximum(1 - leverages, _ROUNDING)

    @property
    def mean(self) -> Estimate:
        """The mean over the draws."""
        if not self._is_fitted:
            return self._plain_mean(self._values)
        return self._weighted_sum(np.full(len(self._values), 1 / len(self._values)))

    @property
    def adjusted(self) -> pd.Series:
        """The values with the effects of the choices removed, and with their mean kept."""
        if not self._is_fitted:
            return pd.Series(self._values, self._index)
        scale = sqrt((len(self._values) - 1) / self._degrees_of_freedom)
        return pd.Series(self._values.mean() + scale * self._residuals, self._index)

    def under(self, choice: str, value: str) -> Estimate:
        """Estimate the mean that the draws would have if all gave `choice` this value.

        If draws are missing, this is the mean of the remaining draws that have the value. Draws go
        missing where a method diverges, and the model must not extrapolate to those combinations.
        """
        if value not in self.choices.get(choice, []):
            return Estimate()
        position = self.choices[choice].index(value)
        has_value = self._indicators[choice][:, position] == 1
        if not self._is_fitted:
            return self._plain_mean(self._values[has_value])
        if self._has_every_draw:
            fixed = np.zeros_like(self._indicators[choice])
            fixed[:, position] = 1
            weights = self._design(self._indicators | {choice: fixed}).mean(axis=0) @ self._solver
        else:
            weights = has_value / has_value.sum()
        return self._weighted_sum(weights, runs=int(has_value.sum()))

    def p(self, choice: str) -> float:
        """Test whether the values of `choice` differ, given the other choices, with an F test."""
        if not self._is_fitted or choice not in self.choices:
            return nan
        others = self._design({c: v for c, v in self._indicators.items() if c != choice})
        choice_degrees = len(self._values) - _rank(others) - self._degrees_of_freedom
        if not choice_degrees:  # the other choices determine this one
            return nan
        unexplained = float(self._residuals @ self._residuals)
        explained = float(np.sum(self._residuals_of(others) ** 2)) - unexplained
        if explained <= _ROUNDING * (unexplained + _ROUNDING):
            return 1.0
        draws_per_value = len(self._values) / len(self.choices[choice])
        noise = unexplained / self._degrees_of_freedom + self._shared_variance * draws_per_value
        if not noise:
            return 0.0
        f = explained / choice_degrees / noise
        return float(special.fdtrc(choice_degrees, self._degrees_of_freedom, f))

    def _design(self, indicators: Mapping[str, Floats]) -> Floats:
        return np.hstack([np.ones((len(self._values), 1)), *indicators.values()])

    def _residuals_of(self, design: Floats) -> Floats:
        shifted = self._values - self._values[0]  # so that equal values leave exactly nothing
        return shifted - design @ np.linalg.lstsq(design, shifted)[0]

    def _weighted_sum(self, weights: Floats, runs: int | None = None) -> Estimate:
        # A sum that leans on few draws has that share of the residuals' degrees of freedom.
        share = np.sum(weights**2) ** 2 / np.sum(weights**4) / len(weights)
        first = self._values[0]
        return Estimate(
            runs=runs or len(weights),
            mean=float(first + weights @ (self._values - first)),
            standard_error=sqrt(weights**2 @ self._variances + self._shared_variance),
            degrees_of_freedom=float(share * self._degrees_of_freedom),
        )

    def _plain_mean(self, values: Floats) -> Estimate:
        plain = estimate(values, 0)
        return replace(plain, standard_error=sqrt(plain.standard_error**2 + self._shared_variance))


def values_by_choice(draws: Sequence[Mapping[str, str]]) -> dict[str, list[str]]:
    """List the values of each choice, with words in alphabetical order and numbers by size."""
    return {
        choice: sorted({draw[choice] for draw in draws}, key=_digits_aligned) for choice in draws[0]
    }


def _digits_aligned(value: str) -> str:
    return re.sub(r"(?<![.\d])\d+", lambda digits: digits[0].zfill(12), value.replace(",", ""))


def _rank(design: Floats) -> int:
    return int(np.linalg.matrix_rank(design)) if len(design) else 0
