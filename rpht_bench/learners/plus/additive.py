"""The first member of the blend: a generalised additive model.

The model is a penalised regression on the thermometer's ramps and on the columns themselves. Each
column has penalties of its own, which MacKay's evidence updates estimate from the fitted rows. A
useless column is therefore shrunk away, and a straight one is not allowed to bend.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Indices
from rpht_bench.learners.core.distances import squared_norms
from rpht_bench.learners.plus.encodings import Thermometer, in_chunks, one_hot_groups
from rpht_bench.learners.plus.kernels import Factor
from rpht_bench.learners.plus.links import Link
from rpht_bench.learners.plus.problem import Candidate, Inputs, Problem
from rpht_bench.learners.plus.targets import Rows

_ROUNDS, _REFIT_ROUNDS = 4, 2
_STEP, _BEND, _LINE = range(3)  # the kinds of term: a two-valued column, a ramp, a whole column
_FIRST_VARIANCES = np.array([0.1, 0.01, 0.1])  # of the coefficients of each kind
_FIRST_DISPERSION = 0.3
_POOLING = 3.0  # degrees of freedom with which a column's variance is pulled toward its kind's
_ORDERED_OUTPUTS = 3  # of many classes, only the first few order the categories
_MOST_RAMPS = 1000
_MOST_CELLS = 2 * 10**7  # of the terms, over all outputs; more rows than fit are thinned


class _Fit(NamedTuple):
    """The regression of one output."""

    coefficients: Floats
    intercept: float
    variances: Floats  # of each coefficient's prior
    dispersion: float


@dataclass(frozen=True)
class Additive:
    """The map from ramps to scores on the scale of a link: ramps · coefficients + intercepts."""

    link: Link
    coefficients: Floats  # (ramps, outputs)
    intercepts: Floats

    def scores(self, ramps: Floats) -> Floats:
        return ramps @ self.coefficients + self.intercepts

    def scores_of(self, inputs: Inputs) -> Floats:
        """Score any number of rows, without holding the ramps of them all."""
        if not self.coefficients.any():
            return np.tile(self.intercepts, (len(inputs.raw), 1))
        return in_chunks(lambda X: self.scores(inputs.thermometer(X)), inputs.raw)

    def __call__(self, inputs: Inputs) -> Floats:
        return self.link.answers(self.scores(inputs.ramps))


class AdditiveFits(NamedTuple):
    """The additive model of the training rows, and that of all the fitted rows."""

    trial: Additive
    final: Additive

    def candidate(self, problem: Problem) -> Candidate:
        scores = self.trial.scores(problem.inputs.ramps[problem.validation])
        return Candidate(self.final, self.trial.link.answers(scores))


def fit_additive(problem: Problem, link: Link) -> AdditiveFits:
    rows = problem.rows.with_inputs(problem.inputs.ramps)
    fitter = _Fitter(problem.thermometer, link, rows[problem.train])
    trial = fitter.fit(rows[problem.train])
    return AdditiveFits(trial, fitter.fit(rows) if problem.refits else trial)


def fit_constant(problem: Problem, like: Additive) -> AdditiveFits:
    """Return the additive models that have only an intercept, with the link of another."""
    link = like.link

    def constant(rows: slice) -> Additive:
        means = link.modelled(problem.rows[rows].mean()[None])
        return Additive(link, np.zeros_like(like.coefficients), link.score(means)[0])

    return AdditiveFits(constant(problem.train), constant(problem.fitted))


def category_effects(problem: Problem, additive: Additive) -> Floats:
    """Return a matrix that maps the inputs to the fitted effect of each categorical feature.

    Such a column orders the categories, so that one threshold can set many of them apart.
    """
    thermometer, coefficients = problem.thermometer, additive.coefficients[:, :_ORDERED_OUTPUTS]
    by_column = np.zeros((problem.rows.X.shape[1], coefficients.shape[1]))
    by_column[thermometer.columns] = coefficients  # a one-hot column has a single ramp
    blocks = [by_column[:, :0]]
    for group in one_hot_groups(problem.rows.X[problem.fitted]):
        blocks.append(np.zeros_like(by_column))
        blocks[-1][group] = by_column[group]
    return np.hstack(blocks)


class _Fitter:
    """Fit additive models to rows of ramps. A later fit starts where the last one ended."""

    def __init__(self, thermometer: Thermometer, link: Link, train: Rows) -> None:
        self._link = link
        self._fits: list[_Fit | None] = []
        self._ramps = _most_correlated(train)
        columns = thermometer.columns[self._ramps]
        is_bend = np.bincount(columns)[columns] > 1
        # A column is a sum of its ramps, each weighted by its width.
        widths = (thermometer.ends - thermometer.starts)[self._ramps]
        lines = (columns[:, None] == np.unique(columns[is_bend])) * widths[:, None]
        lines = (lines / lines.sum(axis=0)).astype(np.float32)
        spread = (_thinned(train).X[:, self._ramps] @ lines).std(axis=0)
        self._lines = lines / (2 * np.maximum(spread, 1e-3))
        self._kinds = np.append(np.where(is_bend, _BEND, _STEP), np.full(len(spread), _LINE))
        self._groups = np.append(columns, columns.max() + 1 + np.arange(len(spread)))

    def fit(self, rows: Rows) -> Additive:
        rows = _thinned(rows)
        ramps = rows.X.take(self._ramps, axis=1)
        terms = np.hstack([ramps, ramps @ self._lines])
        outputs = self._link.modelled(rows.y).T
        fits = [
            self._regress(terms, y.astype(np.float64), rows.weights, start)
            for y, start in zip(outputs, self._fits or [None] * len(outputs), strict=True)
        ]
        self._fits = list(fits)

        of_terms = np.column_stack([fit.coefficients for fit in fits])
        of_ramps, of_lines = np.split(of_terms, [len(self._ramps)])
        coefficients = np.zeros((rows.X.shape[1], len(fits)), np.float32)
        coefficients[self._ramps] = of_ramps + self._lines @ of_lines
        intercepts = np.array([fit.intercept for fit in fits], np.float32)
        return Additive(self._link, coefficients, intercepts)

    def _regress(self, terms: Floats, y: Floats, row_weights: Floats, start: _Fit | None) -> _Fit:
        """Alternate a step of reweighted least squares with an update of the priors."""
        link, rounds = self._link, _REFIT_ROUNDS if start else _ROUNDS
        scores: Floats
        if start:
            scores = terms @ start.coefficients + start.intercept
            variances, dispersion = start.variances, start.dispersion
        else:
            scores = link.score((y + np.average(y, weights=row_weights)) / 2)
            variances = _FIRST_VARIANCES[self._kinds]
            dispersion = _FIRST_DISPERSION if link.has_dispersion else 1

        for step in range(1, rounds + 1):
            if step == 1 or type(link) is not Link:  # with the identity, these never change
                means = link.mean(scores)
                weights = row_weights * link.slope(means)
                response = link.score(means) + (y - means) / link.slope(means)
                gram, moments, centre, level = _normal_equations(terms, response, weights)
            # The second term keeps the system within reach of single precision.
            penalties = dispersion / variances + 1e-5 * gram.diagonal()
            factor = Factor.of(gram, penalties)
            coefficients = factor.solve(moments)
            intercept = float(level - centre @ coefficients)
            scores = (terms @ coefficients).astype(np.float64) + intercept
            if step == rounds:
                break
            freedom = np.maximum(1 - penalties * squared_norms(factor.inverse().T), 1e-6)
            variances = self._estimate_variances(coefficients, freedom)
            if link.has_dispersion:
                unexplained = float(weights @ np.square(response - scores))
                dispersion = max(unexplained / max(len(y) - float(freedom.sum()) - 1, 1), 1e-6)
        return _Fit(coefficients, intercept, variances, dispersion)

    def _estimate_variances(self, coefficients: Floats, freedom: Floats) -> Floats:
        """Divide each group's sum of squares by its effective degrees of freedom."""

        def total(values: Floats, labels: Indices) -> Floats:
            return np.bincount(labels, values).astype(float)[labels]

        squares, kinds, groups = np.square(coefficients), self._kinds, self._groups
        of_kind = (total(squares, kinds) + 1e-4) / (total(freedom, kinds) + 1e-2)
        return (total(squares, groups) + _POOLING * of_kind) / (total(freedom, groups) + _POOLING)


def _normal_equations(
    terms: Floats, response: Floats, weights: Floats
) -> tuple[Floats, Floats, Floats, float]:
    """Return XᵀWX and XᵀWz about the weighted means of X and z, and those two means."""
    centre = (weights / weights.sum()).astype(np.float32) @ terms
    level = float(np.average(response, weights=weights))
    roots = np.sqrt(weights).astype(np.float32)
    scaled = terms - centre
    scaled *= roots[:, None]
    moments = scaled.T @ (roots * (response - level)).astype(np.float32)
    return scaled.T @ scaled, moments, centre, level


def _thinned(rows: Rows) -> Rows:
    cells = len(rows) * min(rows.X.shape[1], _MOST_RAMPS) * max(rows.y.shape[1] - 1, 1)
    return rows[:: cells // _MOST_CELLS + 1]


def _most_correlated(rows: Rows) -> Indices:
    """Return all the ramps, or of too many, those that correlate most with the target."""
    if rows.X.shape[1] <= _MOST_RAMPS:
        return np.arange(rows.X.shape[1])
    rows = _thinned(rows)
    covariances = rows.X.T @ (rows.y - rows.y.mean(axis=0))
    strength = squared_norms(covariances) / (rows.X.var(axis=0) + 1e-9)
    return np.sort(np.argsort(-strength)[:_MOST_RAMPS])
