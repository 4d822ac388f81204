"""The learners, as a user meets them."""

import pickle

import numpy as np
import pytest
from scipy.special import expit
from sklearn.base import clone, is_classifier
from sklearn.datasets import make_classification, make_friedman1
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import check_estimator

from rpht_bench.errors import InputError, ParameterError
from rpht_bench.learners.plus.estimators import (
    LearnedDistributorClassifier,
    RPHSKernelClassifier,
    RPHSKernelRegressor,
    RPHSPlusClassifier,
    RPHSPlusRegressor,
)

QUICK = {"units": 32, "dimensions": 8, "min_steps": 80, "epochs": 5}
BRIEF = {"units": 8, "dimensions": 4, "min_steps": 10, "epochs": 1}
CLASSIFIERS = [RPHSKernelClassifier(), RPHSPlusClassifier(**QUICK)]
REGRESSORS = [RPHSKernelRegressor(), RPHSPlusRegressor(**QUICK)]


def each(*learners):
    return pytest.mark.parametrize("learner", learners, ids=lambda one: type(one).__name__)


@pytest.fixture(scope="module")
def parts():
    """Training, validation and test parts, with twelve inputs of noise."""
    X, y = make_classification(900, 16, n_informative=4, n_redundant=0, n_classes=3, random_state=1)
    return (X[:400], y[:400]), (X[400:600], y[400:600]), (X[600:], y[600:])


@pytest.fixture(scope="module")
def fitted(parts):
    return RPHSPlusClassifier(**QUICK).fit(*parts[0], *parts[1])


def answers(learner, X):
    return learner.predict_proba(X) if is_classifier(learner) else learner.predict(X)


@pytest.mark.slow
@each(*CLASSIFIERS, LearnedDistributorClassifier(**QUICK))
def test_it_beats_plain_neighbours_where_noise_misleads_them(parts, learner):
    train, validation, test = parts
    score = clone(learner).fit(*train, *validation).score(*test)
    assert score > KNeighborsClassifier(1).fit(*train).score(*test) + 0.1


@pytest.mark.slow
@each(*REGRESSORS)
def test_it_beats_a_forest_on_a_smooth_function_in_any_units(learner):
    X, y = make_friedman1(700, noise=0.5, random_state=0)
    y = 1e9 + 1e-3 * y
    forest = ExtraTreesRegressor(20, random_state=0).fit(X[:400], y[:400] - 1e9)
    assert clone(learner).fit(X[:400], y[:400]).score(X[400:], y[400:]) > 0.95
    assert forest.score(X[400:], y[400:] - 1e9) < 0.9


@pytest.mark.slow
@each(*CLASSIFIERS)
def test_probabilities_are_near_the_true_ones(learner):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 3))
    truth = expit(2 * X[:, 0] - X[:, 1])
    y = rng.random(3000) < truth
    found = clone(learner).fit(X[:1200], y[:1200]).predict_proba(X[1200:])[:, 1]
    assert np.abs(found - truth[1200:]).mean() < 0.05
    for low in 0, 0.25, 0.5, 0.75:
        inside = (low <= found) & (found < low + 0.25)
        assert found[inside].mean() == pytest.approx(truth[1200:][inside].mean(), abs=0.05)


@pytest.mark.slow
@each(*CLASSIFIERS, *REGRESSORS)
def test_offsets_and_units_of_the_inputs_do_not_matter(parts, learner):
    (X, y), _, (new, _) = parts
    plain = answers(clone(learner).fit(X, y), new)
    for scale, offset in (1, 1.7e9), (10.0 ** np.arange(-8, 8), 0):
        moved = answers(clone(learner).fit(X * scale + offset, y), new * scale + offset)
        assert np.abs(moved - plain).mean() < 0.01


@pytest.mark.slow
@each(
    RPHSKernelClassifier(sample_size=50),
    RPHSKernelRegressor(sample_size=50),
    RPHSPlusClassifier(sample_size=50, **BRIEF),
    RPHSPlusRegressor(sample_size=50, **BRIEF),
)
@pytest.mark.parametrize(("refit", "left_out"), [(True, 0), (False, 100)])
def test_each_fitted_row_has_a_level(parts, learner, refit, left_out):
    learner = clone(learner).set_params(refit=refit, min_interaction=0).fit(*parts[2])
    assert np.sum(learner.decomposition_ == -1) == left_out
    assert learner.recursions_ == learner.decomposition_.max() + 1 > 1


def test_without_the_recursion_every_pattern_is_in_the_matrix(parts):
    on, off = (
        RPHSKernelClassifier(sample_size=100, recursion=recursion).fit(*parts[0], *parts[1])
        for recursion in (True, False)
    )
    assert off.recursions_ == 1 < on.recursions_
    for name in off.machines:
        machine, recursive = off.blend_.members[name], on.blend_.members[name]
        assert np.array_equal(machine.metric.weights, recursive.metric.weights)
        assert len(machine.expansion.centres) == 600 > len(recursive.expansion.centres)


def test_one_matrix_too_large_for_memory_is_refused():
    X = np.arange(40_000.0)[:, None]
    with pytest.raises(ParameterError, match="40,000 rows are too many"):
        RPHSKernelRegressor(recursion=False).fit(X, X[:, 0])


@pytest.mark.parametrize("refit", [True, False])
def test_the_validation_rows_are_fitted_only_by_a_refit(refit):
    X = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    y, is_held_out = np.sin(4 * X[:, 0]) * X[:, 1], X[:, 0] > 0.3
    learner = RPHSKernelRegressor(refit=refit)
    learner.fit(X[~is_held_out], y[~is_held_out], X[is_held_out], y[is_held_out])
    assert (learner.score(X[is_held_out], y[is_held_out]) > 0.8) == refit


@pytest.mark.parametrize("refit", [True, False])
def test_a_class_of_the_validation_rows_alone_is_learnt_only_by_a_refit(parts, refit):
    train, (X, y), _ = parts
    learner = RPHSKernelClassifier(refit=refit).fit(
        *train, X + 9 * (y == 0)[:, None], y + 7 * (y == 0)
    )
    assert set(learner.predict(X[y == 0] + 9) == 7) == {refit}


def test_the_machines_are_skipped_when_only_noise_is_left():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(900, 4)), rng.normal(size=900)
    additive, product = (RPHSKernelRegressor().fit(X, y + noise) for y in (X.sum(1), X.prod(1) * 3))
    assert additive.members_ == ["additive", "rules"]
    assert product.members_ == ["additive", "rules", "rotated", "thermometer", "scaled"]


def test_a_rare_class_is_as_well_calibrated_as_by_the_true_model():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 10))
    truth = expit(1.5 * X[:, 0] - 5.5)
    y = rng.random(len(X)) < truth
    probabilities = RPHSKernelClassifier().fit(X[:3000], y[:3000]).predict_proba(X[3000:])
    assert log_loss(y[3000:], probabilities) < 1.1 * log_loss(y[3000:], truth[3000:])


@each(*REGRESSORS)
def test_a_linear_trend_is_followed_beyond_the_training_range(learner):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (400, 3))
    learner = clone(learner).fit(X, 50 + 3 * X[:, 0] - 2 * X[:, 1] + rng.normal(size=400))
    new = [[20, 5, 5], [5, -10, 5], [5, 5, 30]]
    assert learner.predict(new) == pytest.approx([100, 85, 55], abs=2.5)


def test_a_plateau_stays_flat_beyond_the_training_range():
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (400, 2))
    learner = RPHSKernelRegressor().fit(X, np.minimum(X[:, 0], 5) + 0.2 * rng.normal(size=400))
    assert learner.predict([[30, 5]]) == pytest.approx([5], abs=0.5)


@each(*REGRESSORS)
def test_the_small_values_of_a_long_tail_are_positive_and_in_proportion(learner):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(800, 3))
    y = np.exp(10 + 1.5 * X[:, 0] + X[:, 1] + 0.2 * rng.normal(size=800))
    predicted = clone(learner).fit(X[:500], y[:500]).predict(X[500:])
    assert predicted.min() > 0
    assert np.median(np.abs(np.log(predicted / y[500:]))) < 0.4


@pytest.mark.parametrize(("offset", "expected"), [(31, 0), (20, -70)])
def test_a_falling_trend_stops_at_zero_if_the_target_is_never_negative(offset, expected):
    X = np.linspace(0, 10, 60)[:, None]
    learner = RPHSKernelRegressor().fit(X, offset - 3 * X[:, 0])
    assert learner.predict([[30]]) == pytest.approx([expected], abs=0.5)


@pytest.mark.slow
@each(*CLASSIFIERS, *REGRESSORS, LearnedDistributorClassifier(**QUICK))
def test_weights_decide_between_rows_that_disagree(learner):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1200, 2)), np.arange(1200) % 2
    learner = clone(learner).fit(X, y, sample_weight=1 + 3 * y)
    assert answers(learner, X).mean(axis=0).flat[-1] == pytest.approx(0.8, abs=0.04)


def test_a_row_of_zero_weight_has_no_effect(parts):
    (X, y), validation, (new, _) = parts
    weights = np.arange(len(y)) % 4 > 0
    weighted = RPHSKernelRegressor().fit(X, np.where(weights, y, -1e6), *validation, weights)
    dropped = RPHSKernelRegressor().fit(X[weights], y[weights], *validation)
    assert weighted.predict(new) == pytest.approx(dropped.predict(new))


@pytest.mark.parametrize("weights", [[1, 1], [1, 1, -1], [1, 1, np.nan], [0, 0, 0]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match="sample_weight"):
        RPHSKernelRegressor().fit(np.eye(3), [1, 2, 3], sample_weight=weights)


@pytest.mark.parametrize(("class_weight", "expected"), [("balanced", 0.5), ({"b": 2}, 0.4)])
def test_class_weights_multiply_the_odds(class_weight, expected):
    X, y = np.ones((40, 1)), np.repeat(["a", "b"], [30, 10])
    learner = RPHSKernelClassifier(class_weight=class_weight).fit(X, y)
    assert learner.predict_proba(X[:1])[0, 1] == pytest.approx(expected)


def test_the_blend_drops_a_useless_base_learner(parts):
    base = DummyClassifier(strategy="constant", constant=0)
    learner = LearnedDistributorClassifier(base=base, **QUICK).fit(*parts[0], *parts[1])
    assert learner.members_ == ["vote", "base"]
    assert learner.weights_[1] < 0.1 < learner.weights_[0]


ODD = {
    "two rows": (np.eye(2), [0, 1]),
    "one row": (np.ones((1, 3)), [4]),
    "one class": (np.eye(6), [4] * 6),
    "a class of two rows": (np.repeat([[0.0], [1], [2]], [9, 9, 2], 0), [0] * 9 + [1] * 9 + [2, 2]),
    "constant columns": (np.c_[np.ones(12), np.arange(12) // 6, np.zeros(12)], np.arange(12) // 6),
    "more columns than rows": (np.repeat(np.eye(3), 4, 0).repeat(150, 1), np.arange(12) // 4),
    "huge units": (np.repeat([[1e12], [3e12]], 6, 0), np.arange(12) // 6),
    "many duplicates": (np.tile(np.eye(3), (400, 1)), np.arange(1200) % 3),
}


@each(*CLASSIFIERS, *REGRESSORS)
@pytest.mark.parametrize("case", ODD)
@pytest.mark.slow
@pytest.mark.parametrize("refit", [True, False])
def test_odd_data_is_learnt(learner, case, refit):
    X, y = ODD[case]
    learner = clone(learner).set_params(refit=refit).fit(X, y, X[:0], [])
    assert np.array_equal(learner.predict(X).round(), y)
    assert learner.predict(X[:0]).shape == (0,)


@each(*CLASSIFIERS, *REGRESSORS)
def test_inputs_that_say_nothing_give_the_mean(learner):
    X, y = np.ones((40, 3)), np.repeat([0, 1], [10, 30])
    assert answers(clone(learner).fit(X, y, X, y), X).flat[-1] == pytest.approx(0.75)


@each(RPHSKernelClassifier(sample_size=20), RPHSKernelRegressor(sample_size=20))
def test_a_sample_that_misses_the_only_odd_row_does_no_harm(learner):
    X = np.zeros((400, 2))
    X[7] = 1
    learner = clone(learner).fit(X, X[:, 0], X[:0], [])
    assert np.allclose(learner.predict(X[8:]), 0, atol=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("learner", CLASSIFIERS)
@pytest.mark.parametrize("form", ["tiny", "timestamps among zeros"])
def test_inputs_that_single_precision_cannot_hold(learner, form):
    x = np.random.default_rng(0).normal(size=400)
    x[::20] = -9
    y = x > 0
    X = (x * 1e-50 if form == "tiny" else np.where(x == -9, 0, 1.7e9 + x))[:, None]
    assert clone(learner).fit(X[:300], y[:300]).score(X[300:], y[300:]) > 0.9


def test_it_pickles(parts, fitted):
    X, _ = parts[2]
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict(X), fitted.predict(X))


@each(
    RPHSKernelClassifier(metric_rounds=1, rule_rounds=20),
    RPHSKernelRegressor(metric_rounds=1, rule_rounds=20),
    RPHSPlusClassifier(metric_rounds=1, rule_rounds=20, **BRIEF),
    RPHSPlusRegressor(metric_rounds=1, rule_rounds=20, **BRIEF),
    LearnedDistributorClassifier(**BRIEF),
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.slow
def test_it_passes_scikit_learns_checks(learner):
    rounding = "single precision rounds a row's answer differently in another batch"
    excused = ("check_methods_sample_order_invariance", "check_methods_subset_invariance")
    reasons = dict.fromkeys(excused, rounding)
    reasons["check_sample_weight_equivalence_on_dense_data"] = "repeated rows change the hold-out"
    check_estimator(learner, expected_failed_checks=reasons)


def test_a_rows_answer_depends_on_its_batch_only_by_rounding(parts, fitted):
    X, _ = parts[2]
    alone = np.vstack([fitted.predict_proba(row[None]) for row in X[:20]])
    assert np.allclose(fitted.predict_proba(np.tile(X, (15, 1)))[-300:-280], alone, atol=1e-3)


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (RPHSPlusClassifier(max_steps=9), r"min_steps \(\d+\) must be at most max_steps \(9\)"),
        (RPHSKernelClassifier(class_weight={0: -1}), "at least 0 for each label"),
        (RPHSKernelClassifier(machines=["linear"]), "each item 'rotated' or"),
    ],
)
def test_contrary_parameters_are_refused(learner, message):
    with pytest.raises(ParameterError, match=message):
        learner.check_params()


def test_a_machine_in_the_embedding_holds_only_the_patterns_that_it_kept():
    def size(rows):
        X = np.random.default_rng(0).normal(size=(rows, 2))
        learner = RPHSPlusRegressor(machines=(), max_kept=20, rule_rounds=0, **BRIEF)
        return len(pickle.dumps(learner.fit(X, X.prod(axis=1)).blend_.members["embedding"]))

    assert size(3000) < 1.1 * size(300)
