import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest

from rpht_bench.arrays import Patterns
from rpht_bench.errors import InputError
from rpht_bench.learners.curves.descent import gradient_descent
from rpht_bench.learners.curves.formula import Formula
from rpht_bench.learners.curves.least_squares import LeastSquaresFitter
from rpht_bench.learners.curves.li import LIFitter, adapted_rates
from rpht_bench.learners.curves.php import PHPFitter
from rpht_bench.learners.curves.rphs import RPHSFitter
from rpht_bench.learners.curves.search import CurveSearch

X = np.random.default_rng(1).uniform(0, 4, (120, 1))
Y = 3 * np.exp(-0.7 * X[:, 0])
DECAY = {"formula": "b1*exp(-b2*x)", "lower": [0, 0], "upper": [10, 5], "max_evaluations": 6000}
LINE = DECAY | {"formula": "b1 + b2*x", "lower": [-5, -5], "upper": [5, 5]}
THESIS = {"refinement": "gradient", "depth": "fixed", "stagnation": 25}
each_fitter = pytest.mark.parametrize(
    "fitter",
    [
        *(LIFitter, PHPFitter, RPHSFitter, partial(LeastSquaresFitter, starts=4)),
        partial(RPHSFitter, refinement="least-squares"),
        partial(RPHSFitter, **THESIS),
    ],
)


@each_fitter
def test_finds_the_coefficients_and_repeats_itself(fitter):
    fitted = pickle.loads(pickle.dumps(fitter(**DECAY).fit(pd.DataFrame(X), pd.Series(Y))))
    np.testing.assert_allclose(fitted.coefficients_, [[3, 0.7]], rtol=0.01)
    np.testing.assert_array_equal(fitted.predict(X), fitter(**DECAY).fit(X, Y).predict(X))


@each_fitter
@pytest.mark.parametrize("cap", [500, 2345])
def test_the_cap_holds_and_the_count_is_true(fitter, cap, monkeypatch):
    tried, evaluate, held_out = [], Formula.__call__, X + 1e-3

    def counted(formula, b, x):
        if not np.isin(x, held_out).any():  # validation looks at what was tried already
            tried.append(b.size // 2)
        return evaluate(formula, b, x)

    monkeypatch.setattr(Formula, "__call__", counted)
    fitted = fitter(**LINE | {"max_evaluations": cap})
    fitted.fit(X, Y, *((held_out, Y) if isinstance(fitted, RPHSFitter) else ()))
    assert fitted.evaluations_ <= cap
    # Beyond the count, only solutions already tried are looked at again.
    assert 0 <= sum(tried) - fitted.evaluations_ <= 30


@each_fitter
def test_poles_and_overflow_are_only_bad_fitness(fitter):
    box = {"formula": "exp(b1*x) / (x - b2)**0.5", "lower": [-1, -3], "upper": [300, 2]}
    fitted = fitter(**box, max_evaluations=3000).fit(X, 1 / np.sqrt(X[:, 0] + 1))
    assert np.isfinite(fitted.predict(X)).all()


@each_fitter
def test_a_formula_with_no_value_is_refused(fitter):
    with pytest.raises(InputError, match="no finite value"):
        fitter(**DECAY | {"formula": "(-1 - b1 - b2)**0.5"}).fit(X, Y)


def test_a_fine_tolerance_is_not_lost_to_single_precision():
    box = {"formula": "1000000 + b1*x", "lower": [0], "upper": [1], "tolerance": 1e-4}
    fitted = PHPFitter(**box, max_evaluations=3000).fit(X, 1e6 + 0.01 * X[:, 0])
    assert fitted.coefficients_[0, 0] == pytest.approx(0.01, abs=1e-5)


@pytest.mark.parametrize("fitter", [LIFitter, PHPFitter, LeastSquaresFitter])
def test_history_falls_to_the_training_error(fitter):
    fitted = fitter(**LINE).fit(X, Y)
    counts, errors = np.array(fitted.history_).T
    assert (np.diff(counts) > 0).all() and (np.diff(errors) < 0).all()
    assert errors[-1] == pytest.approx(np.mean((fitted.predict(X) - Y) ** 2), rel=1e-4)


@pytest.mark.parametrize("refinement", ["ga", "gradient", "least-squares"])
def test_a_step_takes_two_recursions_of_a_constant(refinement):
    # The mean is near enough to the long low tread to learn it, which leaves the high one.
    step = (X[:, 0] > 3.4).astype(float)
    box = DECAY | {"formula": "b1", "lower": [-2], "upper": [2], "tolerance": 0.3}
    one, three = (
        RPHSFitter(**box, refinement=refinement, max_recursions=n).fit(X, step, X, step)
        for n in (1, 3)
    )
    np.testing.assert_allclose(one.coefficients_, [[step.mean()]], atol=1e-3)
    np.testing.assert_allclose(three.coefficients_, [[0], [1]], atol=1e-3)
    np.testing.assert_array_equal(three.recursion_of(X), step)
    np.testing.assert_allclose(three.predict([[1], [9]]), [0, 1], atol=1e-3)
    errors = np.array(three.history_)[:, 1]
    assert np.isclose(errors, step.var(), rtol=1e-3).any() and errors[-1] < 1e-6


def test_validation_rejects_recursions_that_fit_only_noise():
    noisy = Y + np.random.default_rng(2).normal(0, 0.1, len(Y))
    assert RPHSFitter(**DECAY).fit(X, noisy, X, Y).recursions_ == 1


@pytest.mark.parametrize("params", [{}, THESIS, {"depth": "fixed"}])
def test_history_ends_at_the_error_of_the_recursions_that_are_kept(params):
    noisy = Y + np.random.default_rng(2).normal(0, 0.1, len(Y))
    fitted = RPHSFitter(**DECAY, **params).fit(X, noisy, X, Y)
    counts, errors = np.array(fitted.history_).T
    assert fitted.recursions_ == (3 if params else 1)
    assert (np.diff(counts) > 0).all() and (np.diff(errors) < 0).all()
    assert errors[-1] == pytest.approx(np.mean((fitted.predict(X) - noisy) ** 2))


def test_equation_4_8_leaves_every_recursion_ten_patterns_a_coefficient():
    noisy = Y + np.random.default_rng(2).normal(0, 0.1, len(Y))
    free, limited = (
        RPHSFitter(**DECAY, **THESIS, max_recursions=5, patterns_per_coefficient=least)
        .fit(X, noisy, X, Y)
        .recursion_of(X)
        for least in (0, 10)
    )
    assert np.bincount(free)[-1] <= 20 < np.bincount(limited)[-1] < len(X)


def test_a_stagnant_search_ends_before_its_share_is_spent():
    brief, whole = (RPHSFitter(**LINE, max_recursions=1, stagnation=n).fit(X, Y) for n in (3, None))
    assert brief.evaluations_ < whole.evaluations_ - 1000


def line_search():
    box = np.array([[-5.0, -50], [5, 50]])
    return CurveSearch(Formula("b1 + b2*x"), *box, 0.1, Patterns(X, Y), np.random.default_rng(0))


def test_a_fixed_rate_steps_down_the_gradient_of_the_mean_squared_error():
    search, start = line_search(), np.array([1.0, 1])
    residuals = 1 + X[:, 0] - Y
    gradient = 2 * np.array([residuals.mean(), np.mean(residuals * X[:, 0])])
    stepped = gradient_descent(search, start, search.train, search.train[:0], 5, 0.01)
    assert stepped == pytest.approx(start - 0.01 * gradient)


def test_gradient_descent_reaches_least_squares_unless_validation_objects():
    search, start = line_search(), np.array([1.0, 1])
    alone = gradient_descent(search, start, search.train, search.train[:0], 20_000, None)
    assert alone == pytest.approx(np.polyfit(X[:, 0], Y, 1)[::-1], abs=0.01)
    at_start = Patterns(np.tile(X, (99, 1)), np.tile(1 + X[:, 0], 99))
    assert gradient_descent(search, start, search.train, at_start, 20_000, None) == pytest.approx(
        start, abs=0.05
    )


def test_single_point_crossover_alone_makes_no_new_gene():
    fitter = PHPFitter(**LINE, crossing="single-point", mutation=0)
    search = line_search()
    best = fitter._search_globally(search, search.train, 1000)
    assert (line_search().draw(50) == best).any(axis=0).all()


@pytest.mark.parametrize(("per", "chance"), [("child", 0.05), ("gene", 0.2)])
def test_the_mutation_rate_is_for_a_child_or_for_each_gene(per, chance):
    assert PHPFitter(mutation_per=per)._rates(np.ones(3), genes=4) == (0.9, chance)


def test_column_says_which_input_is_x():
    wide = np.hstack([-X, X])
    fitted = RPHSFitter(**DECAY, column=1).fit(wide, Y)
    np.testing.assert_array_equal(fitted.predict(wide), RPHSFitter(**DECAY).fit(X, Y).predict(X))
    with pytest.raises(InputError, match="column must be from 0 to 1, not 2"):
        LIFitter(**DECAY, column=2).fit(wide, Y)


def test_li_mutates_more_as_diversity_goes():
    assert adapted_rates(np.array([2.0, 2.0])) == pytest.approx((0.5, 0.25))
    assert adapted_rates(np.array([2.0, np.inf])) == pytest.approx((0.75, 0.1375))


@each_fitter
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"formula": ""}, "formula must be given"),
        ({"formula": "b1 + b2*z"}, "'z' is not arithmetic"),
        ({"lower": [0]}, "lower must hold 2 numbers"),
        ({"upper": [10, 0]}, "above that of lower"),
        ({"max_evaluations": 30}, "max_evaluations must be at least"),
    ],
)
def test_bad_parameters(fitter, change, message):
    with pytest.raises(InputError, match=message):
        fitter(**DECAY | change).fit(X, Y)


def test_bad_data():
    with pytest.raises(InputError, match="one input"):
        LIFitter(**DECAY).fit(np.hstack([X, X]), Y)
    with pytest.raises(InputError, match="both X_val and y_val"):
        RPHSFitter(**DECAY).fit(X, Y, X)
