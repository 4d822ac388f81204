"""Boosted rules, which find the sharp thresholds and the interactions that smooth models miss.

A *path* starts with all the patterns. In each round it splits its subset at the threshold that best
explains the residuals, and recurses into one half, most likely the one with more left unlearnt. At
its full depth it starts again. Many paths advance in lockstep, so that one matrix product scores
every split of every path. Each round then takes a short Newton step on the splits that it chose.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rpht_bench.arrays import Floats, Indices, Mask, Rng
from rpht_bench.learners.plus.additive import Additive, AdditiveFits
from rpht_bench.learners.plus.encodings import bin_edges
from rpht_bench.learners.plus.links import Link
from rpht_bench.learners.plus.problem import Candidate, Inputs, Problem
from rpht_bench.learners.plus.targets import Rows

_DEPTHS = np.tile([2, 3, 4, 5, 6, 8], 4)  # of the paths
_QUANTILE_BINS, _EVEN_BINS = 128, 64  # the evenly spaced cuts serve a long tail
# Each round draws a threshold for each column, within these bounds. A path sees half of them.
_FEWEST_THRESHOLDS, _MOST_THRESHOLDS = 128, 2000
_SEARCHED_ROWS = 4000  # in each round, or an eighth of the rows if that is more
_SEARCHED_OUTPUTS = 3  # more outputs than this are projected on as many random directions
_SMALLEST_SUBSET = 10
_PENALTY = 5  # a ridge, in rows of average curvature
_RATE, _MANY_ROWS = 0.12, 10_000  # past so many rows, the rate grows as their fourth root
_PATIENCE = 12  # rounds with no gain on validation, plus an eighth of the rounds so far
_TOLERANCE = 5e-5  # a gain counts if it is this share of the first round's loss
_EXTRA_ROUNDS = 0.25  # as a share of the trial's rounds, which a refit searches for on all rows
_UNVALIDATED_ROUNDS = 50

Codes = NDArray[np.uint8]  # (features, patterns): the bin of each value


class Splits(NamedTuple):
    """What each path did in one round."""

    columns: Indices
    thresholds: Codes
    shares_above: Floats  # of the subset; subtracting it centres the split within the subset
    goes_above: Mask
    restarts: Mask


class Round(NamedTuple):
    """The splits of one round, and what they add to the scores."""

    splits: Splits
    coefficients: Floats  # (outputs, paths)
    intercepts: Floats  # (outputs, 1)


class Paths:
    """The subset that each path has reached, and the scores that the rounds so far add up to."""

    def __init__(self, codes: Codes, start: Floats) -> None:
        self.codes = codes
        self.subsets = np.ones((len(_DEPTHS), codes.shape[1]), bool)
        self.scores = np.array(start.T, np.float32, order="C")

    def above(self, columns: Indices, thresholds: Codes) -> Mask:
        return (self.codes[columns] > thresholds[:, None]) & self.subsets

    def features(self, above: Mask, shares_above: Floats) -> Floats:
        features = self.subsets * -shares_above[:, None]
        features += above
        return features

    def advance(self, step: Round, above: Mask, features: Floats) -> None:
        self.scores += step.coefficients @ features + step.intercepts
        self.subsets ^= above
        self.subsets[step.splits.goes_above] = above[step.splits.goes_above]
        self.subsets[step.splits.restarts] = True


@dataclass(frozen=True)
class Rules:
    """Fitted rules. To predict, they lead new patterns down the same paths."""

    cuts: list[Floats]  # between the bins of each column
    start: Additive
    rounds: list[Round]

    def __call__(self, inputs: Inputs) -> Floats:
        paths = Paths(_codes(inputs.raw, self.cuts), self.start.scores_of(inputs))
        for step in self.rounds:
            above = paths.above(step.splits.columns, step.splits.thresholds)
            paths.advance(step, above, paths.features(above, step.splits.shares_above))
        return self.start.link.answers(paths.scores.T)


def fit_rules(problem: Problem, start: AdditiveFits, max_rounds: int, rng: Rng) -> Candidate:
    """Boost from `start` until the validation loss stops falling, and refit the same rules."""
    rows, link = problem.rows, start.final.link
    cuts = [_cuts(column) for column in rows.X[problem.fitted].T]
    codes, search = _codes(rows.X, cuts), _Search(cuts, rng)

    paths = Paths(codes, start.trial.scores_of(problem.inputs))
    booster = _Booster(paths, rows[problem.train], link, search)
    if problem.n_train == len(rows):
        max_rounds = min(max_rounds, _UNVALIDATED_ROUNDS)
    rounds: list[Round] = []
    losses, best_count = [np.inf], 0
    while len(rounds) < min(max_rounds, best_count + best_count // 8 + _PATIENCE):
        rounds.append(booster.new_round())
        answers = link.answers(paths.scores[:, problem.validation].T.copy())
        losses.append(problem.loss(answers))
        if losses[-1] <= losses[best_count] - _TOLERANCE * losses[1]:
            best_count, held_out_answers = len(rounds), answers
    rounds = rounds[:best_count]

    if problem.refits:
        booster = _Booster(Paths(codes, start.final.scores_of(problem.inputs)), rows, link, search)
        rounds = [booster.refitted(step.splits) for step in rounds]
        rounds += [booster.new_round() for _ in range(round(_EXTRA_ROUNDS * best_count))]
    return Candidate(Rules(cuts, start.final, rounds), held_out_answers)


class _Search:
    """Draw thresholds, and choose one for each path. Columns that gained are drawn more often."""

    def __init__(self, cuts: list[Floats], rng: Rng) -> None:
        self.rng = rng
        self._counts = np.array([len(values) for values in cuts])
        self._gains, self._draws = np.ones(len(cuts)), np.ones(len(cuts))

    def best_splits(
        self, paths: Paths, residuals: Floats, curvatures: Floats
    ) -> tuple[Indices, Codes, Floats]:
        """Return each path's column and threshold, and the share of its subset above that."""
        rng, n_rows = self.rng, len(curvatures)
        size = min(n_rows, max(_SEARCHED_ROWS, n_rows // 8))
        first = rng.integers(n_rows - size + 1)
        rows = slice(first, first + size)
        residuals = residuals[:, rows]
        if len(residuals) > _SEARCHED_OUTPUTS:
            directions = rng.standard_normal((_SEARCHED_OUTPUTS, len(residuals)), np.float32)
            residuals = directions @ residuals

        columns, thresholds = self._draw_thresholds()
        above = np.ones((len(columns) + 1, size), np.float32)  # the last row gives the totals
        above[:-1] = paths.codes[columns, rows] > thresholds[:, None]
        terms = np.vstack([residuals, curvatures[rows]])[:, None] * paths.subsets[:, rows]
        sums = (terms.reshape(-1, size) @ above.T).reshape(len(terms), len(_DEPTHS), -1)
        residual_sums, masses = sums[:-1], sums[-1]

        # The gain of a centred feature is its squared sum of residuals over its curvature.
        shares = masses[:, :-1] / (masses[:, -1:] + 1e-9)
        gains = np.square(residual_sums[..., :-1] - shares * residual_sums[..., -1:]).sum(axis=0)
        gains /= np.abs(masses[:, :-1] * (1 - shares)) + _PENALTY * curvatures.mean()
        np.add.at(self._gains, columns, gains.mean(axis=0) / (gains.mean() + 1e-20))
        np.add.at(self._draws, columns, 1)

        # Chance keeps the paths apart. Half of the gains become zero, and the others are shaken.
        luck = rng.random(gains.shape)
        best = np.argmax(gains * np.where(luck > 0.5, luck, 0), axis=1)
        return columns[best], thresholds[best], shares[np.arange(len(best)), best]

    def _draw_thresholds(self) -> tuple[Indices, Codes]:
        count = np.clip(len(self._counts), _FEWEST_THRESHOLDS, _MOST_THRESHOLDS)
        mean_gains = self._gains / self._draws
        chances = np.cumsum(np.sqrt(self._counts * (mean_gains / mean_gains.mean() + 0.1)))
        columns = chances.searchsorted(chances[-1] * self.rng.random(count), side="right")
        pairs = np.unique(columns * 256 + self.rng.integers(self._counts[columns]))
        columns, thresholds = np.divmod(pairs, 256)
        return columns, thresholds.astype(np.uint8)


class _Booster:
    """Fit rounds to `rows`, which are the first patterns of `paths`. The rest are only scored."""

    def __init__(self, paths: Paths, rows: Rows, link: Link, search: _Search) -> None:
        self._link, self._search, self._n_rows = link, search, len(rows)
        self._y, self._weights = link.modelled(rows.y).T.copy(), rows.weights
        self._rate = _RATE * max(1, paths.codes.shape[1] / _MANY_ROWS) ** 0.25
        self.paths = paths
        self._depths = search.rng.integers(_DEPTHS)  # the paths start out of step

    def new_round(self) -> Round:
        residuals, curvatures = self._derivatives()
        columns, thresholds, shares = self._search.best_splits(self.paths, residuals, curvatures)
        above = self.paths.above(columns, thresholds)

        # Follow a random pattern of each subset, drawn in proportion to its squared residual.
        sample = slice(0, min(self._n_rows, _SEARCHED_ROWS // 2))
        unlearnt = np.square(residuals[:, sample]).sum(axis=0)
        subsets, upper = self.paths.subsets[:, sample], above[:, sample]
        goes_above = self._search.rng.random(len(above)) * (subsets @ unlearnt) < upper @ unlearnt
        sizes = np.count_nonzero(np.where(goes_above[:, None], upper, subsets ^ upper), axis=1)
        self._depths += 1
        is_small = sizes * self._n_rows < _SMALLEST_SUBSET * sample.stop
        restarts = (self._depths >= _DEPTHS) | is_small
        self._depths[restarts] = 0

        splits = Splits(columns, thresholds, shares, goes_above, restarts)
        return self._fit(splits, above, residuals, curvatures)

    def refitted(self, splits: Splits) -> Round:
        """Make the splits of an earlier round, and fit their coefficients again."""
        self._depths = np.where(splits.restarts, 0, self._depths + 1)
        above = self.paths.above(splits.columns, splits.thresholds)
        return self._fit(splits, above, *self._derivatives())

    def _derivatives(self) -> tuple[Floats, Floats]:
        """Return the residuals, and one curvature for each row that bounds those of its outputs."""
        means = self._link.mean(self.paths.scores[:, : self._n_rows])
        curvatures = self._weights * self._link.slope(means).max(axis=0)
        return self._weights * (self._y - means), curvatures

    def _fit(self, splits: Splits, above: Mask, residuals: Floats, curvatures: Floats) -> Round:
        features = self.paths.features(above, splits.shares_above)
        fitted = features[:, : self._n_rows]
        scaled = fitted * np.sqrt(curvatures)
        hessian = scaled @ scaled.T
        hessian.flat[:: len(hessian) + 1] += _PENALTY * curvatures.mean()
        step = Round(
            splits,
            coefficients=self._rate * np.linalg.solve(hessian, fitted @ residuals.T).T,
            intercepts=self._rate * residuals.sum(axis=1, keepdims=True) / curvatures.sum(),
        )
        self.paths.advance(step, above, features)
        return step


def _cuts(column: Floats) -> Floats:
    """Return the thresholds of a column. Each lies midway between two neighbouring values."""
    values = np.unique(column)
    even = np.linspace(values[0], values[-1], _EVEN_BINS + 1)
    above = np.unique(values.searchsorted(np.append(bin_edges(column, _QUANTILE_BINS), even)))[1:]
    return (values[above - 1] + values[above]) / 2


def _codes(X: Floats, cuts: list[Floats]) -> Codes:
    codes = np.empty(X.T.shape, np.uint8)
    for index, (column, values) in enumerate(zip(X.T, cuts, strict=True)):
        codes[index] = column > values if len(values) == 1 else values.searchsorted(column)
    return codes
