"""The kernel arithmetic, the metrics and the recursive solver, against independent oracles."""

from collections import namedtuple
from dataclasses import astuple

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from sklearn.kernel_ridge import KernelRidge

from rpht_bench.learners.plus.kernels import Expansion, Factor, Kernel, squared_between
from rpht_bench.learners.plus.metric import Designer, laplace_gradients, likelihood_gradient
from rpht_bench.learners.plus.solver import Solver
from rpht_bench.learners.plus.targets import Classes, Quantities, Rows

Solution = namedtuple("Solution", "expansion levels")


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def cauchy(points, others):
    return 1 / (1 + cdist(points, others, "sqeuclidean"))


def laplace(points, others):
    return np.exp(-np.sqrt(cdist(points, others, "sqeuclidean") + 1e-5))


@pytest.mark.parametrize(
    ("kernel", "formula"), [(Kernel(), laplace), (Kernel(3), lambda a, b: cauchy(3 * a, 3 * b))]
)
def test_a_tiled_expansion_matches_the_formula(kernel, formula):
    points, centres, coefficients = normal(700, 3), normal(900, 3, seed=1), normal(900, 2)
    expected = formula(points, centres) @ coefficients
    assert np.allclose(Expansion(kernel, centres, coefficients)(points), expected, atol=2e-3)


def test_a_factor_extended_twice_is_the_factor_of_the_whole():
    matrix = cauchy(normal(90, 4), normal(90, 4)).astype(np.float32)
    factor = Factor.of(matrix[:30, :30], 0.1)
    for old, new in (30, 41), (41, 90):
        factor = factor.extended(matrix[old:new, :old], matrix[old:new, old:new], 0.1)
    assert np.allclose(factor.lower, np.linalg.cholesky(matrix + 0.1 * np.eye(90)), atol=1e-5)


def test_the_ridge_grows_until_a_spoilt_matrix_can_be_factored():
    matrix = np.array([[1, 1.05], [1.05, 1]], np.float32)
    lower = Factor.of(matrix, 0.001).lower
    assert np.allclose(lower @ lower.T, matrix + 0.1 * np.eye(2))


def test_left_out_outputs_match_refitting_without_each_pattern():
    matrix, y = cauchy(normal(25, 3), normal(25, 3)), normal(25, 2, seed=1)
    factor = Factor.of(matrix, 0.1)
    left_out = factor.left_out(y, factor.solve(y))
    for row in range(25):
        rest = np.arange(25) != row
        fit = KernelRidge(alpha=0.1, kernel="precomputed").fit(matrix[rest][:, rest], y[rest])
        assert left_out[row] == pytest.approx(fit.predict(matrix[[row]][:, rest])[0], abs=1e-4)


def test_an_expansions_gradients_match_finite_differences():
    points, coefficients = normal(8, 3).astype(float), normal(8, 2, seed=1)
    points[5] = points[2]
    found = laplace_gradients(points, squared_between(points, points), coefficients)
    for row, point in enumerate(points):
        expected = approx_fprime(point, lambda at: (laplace([at], points) @ coefficients)[0])
        assert np.allclose(found[[row, 8 + row]], expected, atol=5e-3)


def test_the_likelihoods_gradient_matches_finite_differences():
    X, y, logs = normal(30, 3), normal(30, 2, seed=1), np.array([-0.3, 0.2, -1, -2])
    weights = np.linspace(0.5, 2, 30, dtype=np.float32)

    def loss(logs):
        points = X * np.exp(logs[:-1])
        matrix = cauchy(points, points) + (np.exp(logs[-1]) + 3e-4) * np.diag(1 / weights)
        fit = np.sum(y * np.linalg.solve(matrix, y))
        return (30 * np.log(fit) + np.linalg.slogdet(matrix)[1]) / 2

    gradient = likelihood_gradient(logs, Rows(X, y, weights))
    assert np.allclose(gradient, approx_fprime(logs, loss), atol=2e-3)


def encoded(X, y, target):
    return Rows(X, target.encode(y), np.ones(len(y), np.float32))


def designer(X, y):
    target = Quantities(y)
    patterns = encoded(X, y, target)
    rng, mean = np.random.default_rng(0), np.zeros(1, np.float32)
    return Designer(patterns[:300], patterns[300:], mean, target, 4, rng)


def test_a_full_metric_finds_the_one_direction_that_matters():
    X, direction = normal(400, 6), np.array([1, -1, 1, 0, 0, 0]) / 3**0.5
    metric = designer(X, np.sin(2 * X @ direction)).by_gradients(full=True).metric
    assert abs(np.linalg.eigh(metric.weights)[1][:, -1] @ direction) > 0.99


@pytest.mark.slow
def test_both_diagonal_metrics_find_the_inputs_that_matter():
    X = normal(400, 8)
    learner = designer(X, X[:, 0] * X[:, 1])
    for design in learner.by_gradients(full=False), learner.by_likelihood():
        assert design.metric.weights[2:].max() < design.metric.weights[:2].min() / 3


@pytest.mark.slow
def test_noisy_targets_get_a_greater_ridge():
    X = normal(400, 2)
    clean, noisy = (designer(X, X[:, 0] + sd * normal(400, seed=1)) for sd in (0, 2))
    assert noisy.by_gradients(True).ridge > 10 * clean.by_gradients(True).ridge
    assert noisy.by_likelihood().ridge > 10 * clean.by_likelihood().ridge


def chessboard(rows, flipped=0.0, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (rows, 2)).astype(np.float32)
    y = (np.floor(X).sum(axis=1) % 2 == 1) ^ (rng.random(rows) < flipped)
    return encoded(X, y.astype(int), Classes(2))


def solver_of(train, validation):
    rows = Rows(
        *(np.concatenate(pair) for pair in zip(astuple(train), astuple(validation), strict=True))
    )
    return Solver(rows, len(train), np.full(2, 0.5, np.float32), Classes(2), Kernel(1), 0.01)


def solve(train, validation, first, capacity):
    solver = solver_of(train, validation)
    return Solution(solver.fit(first, capacity), solver.levels)


def error_of(expansion):
    test = chessboard(3000, seed=9)
    return np.mean(expansion(test.X).argmax(axis=1) != test.y.argmax(axis=1))


@pytest.mark.slow
def test_the_last_level_is_the_exact_fit_to_the_patterns_kept():
    train = chessboard(3000)
    expansion, levels = solve(train, train[:0], 100, 3000)
    kept = train[np.concatenate(levels)]
    assert len(levels) > 2
    assert len(np.unique(kept.X, axis=0)) == len(kept) < 0.6 * len(train)
    exact = KernelRidge(alpha=0.01, kernel="precomputed").fit(cauchy(kept.X, kept.X), kept.y - 0.5)
    assert np.allclose(expansion(train.X), exact.predict(cauchy(train.X, kept.X)), atol=0.02)
    assert error_of(expansion) < error_of(solve(train, train[:0], 3000, 3000).expansion) + 0.005


def test_a_level_adds_only_what_the_last_left_unlearnt():
    train = chessboard(800)
    outputs = solve(train[:200], train[:0], 200, 200).expansion(train.X)
    lead = np.sum(outputs * (2 * train.y - 1), axis=1)
    added = solve(train, train[:0], 200, 800).levels[1]
    assert added.tolist() == [row for row in range(200, 800) if lead[row] < 0.5]


def test_a_class_too_rare_to_count_among_all_is_not_given_up():
    X = chessboard(4000).X
    rare = np.hypot(*X.T) < 0.15
    train = encoded(X, rare.astype(int), Classes(2))
    assert 10 <= rare.sum() < 0.005 * len(X)
    _, levels = solve(train, train[:0], 200, 4000)
    assert set(np.flatnonzero(rare)) <= set(np.concatenate(levels))


def test_noisy_patterns_beyond_the_capacity_still_count():
    train, validation = chessboard(12_000, flipped=0.25), chessboard(1000, flipped=0.25, seed=1)
    pooled, levels = solve(train, validation, 150, 300)
    kept = train[np.concatenate(levels)]
    assert len(kept) == len(pooled.centres) == 300
    assert error_of(pooled) < 0.08 < 0.2 < error_of(solve(kept, validation, 300, 300).expansion)


def test_the_recursion_stops_early_on_noise():
    train, validation = chessboard(8000, flipped=0.25), chessboard(1000, flipped=0.25, seed=1)
    _, levels = solve(train, validation, 300, 6000)
    assert len(np.concatenate(levels)) < 2000


def test_a_refit_is_the_weighted_exact_fit_to_both_sets():
    rows = chessboard(300)
    rows = Rows(rows.X, rows.y, np.linspace(0.2, 3, 300, dtype=np.float32))
    solver = solver_of(rows[:200], rows[200:])
    solver.fit(300, 300)
    exact = KernelRidge(alpha=0.01, kernel="precomputed")
    exact.fit(cauchy(rows.X, rows.X), rows.y - 0.5, sample_weight=rows.weights)
    new = chessboard(50, seed=3).X
    assert np.allclose(solver.refit(300)(new), exact.predict(cauchy(new, rows.X)), atol=0.02)
