"""The learners, as a user meets them."""

import pickle

import numpy as np
import pytest
from scipy.special import expit
from sklearn.base import clone, is_classifier
from sklearn.datasets import make_classification, make_friedman1
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import check_estimator

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.plus.learned_distributor import LearnedDistributorClassifier
from rpht_bench.learners.plus.rphs_kernel import RPHSKernelClassifier, RPHSKernelRegressor
from rpht_bench.learners.plus.rphs_plus import RPHSPlusClassifier, RPHSPlusRegressor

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
    return RPHSPlusClassifier(levels=3, vote=True, **QUICK).fit(*parts[0], *parts[1])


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
    RPHSPlusRegressor(levels=2, **BRIEF),
)
def test_each_row_given_has_a_level_and_a_third_are_held_out(parts, learner):
    learner = clone(learner).fit(*parts[2])
    assert np.sum(learner.decomposition_ == -1) == 100
    assert np.array_equal(np.flatnonzero(learner.decomposition_ >= 0), learner.train_rows_)
    assert learner.recursions_ == learner.decomposition_.max() + 1 > 1


def test_without_the_recursion_every_pattern_is_in_the_matrix(parts):
    on, off = (
        RPHSKernelClassifier(sample_size=100, recursion=recursion).fit(*parts[0], *parts[1])
        for recursion in (True, False)
    )
    assert off.recursions_ == 1 < on.recursions_
    for name, machine in off.blend_.members.items():
        recursive = on.blend_.members[name]
        assert np.array_equal(machine.metric.weights, recursive.metric.weights)
        assert len(machine.expansion.centres) == 400 > len(recursive.expansion.centres)


def test_one_matrix_too_large_for_memory_is_refused():
    X = np.arange(40_000.0)[:, None]
    with pytest.raises(ParameterError, match="26,667 training rows are too many"):
        RPHSKernelRegressor(recursion=False).fit(X, X[:, 0])


@pytest.mark.slow
def test_each_level_takes_what_all_earlier_ones_left_unlearnt(parts, fitted):
    left = []
    for name in "level 1", "level 2":
        level = fitted.blend_.members[name]
        points, y = level.embedding(level.encoding(parts[0][0])), np.eye(3)[parts[0][1]]
        left.append(np.sum(type(level.vote)(points, y).left_out_answers() * y, axis=1) < 0.9)
    assert fitted.recursions_ == 3
    assert np.array_equal(fitted.decomposition_ >= 1, left[0])
    assert np.array_equal(fitted.decomposition_ == 2, left[0] & left[1])


@pytest.mark.slow
@each(RPHSPlusClassifier(**QUICK), RPHSPlusRegressor(**QUICK))
@pytest.mark.parametrize("vote", [False, True])
def test_the_levels_and_the_network_can_do_without_the_machines(parts, learner, vote):
    learner = clone(learner).set_params(machines=(), levels=2, network=True, vote=vote)
    learner.fit(*parts[0], *parts[1])
    assert learner.members_ == ["network", "level 1", "level 2"]
    assert learner.score(*parts[2]) > (0.7 if is_classifier(learner) else 0.3)


@pytest.mark.slow
def test_the_levels_end_when_nothing_is_left(parts):
    assert RPHSPlusClassifier(levels=3, confidence=0, **BRIEF).fit(*parts[0]).recursions_ == 1


@pytest.mark.slow
def test_the_blends_parts_are_the_very_ones_that_run_alone(parts, fitted):
    train, validation, (X, _) = parts
    for part in RPHSKernelClassifier(), LearnedDistributorClassifier(**QUICK):
        for name, member in part.fit(*train, *validation).blend_.members.items():
            assert np.array_equal(member(X), fitted.blend_.members[name](X))


@pytest.mark.slow
@each(*CLASSIFIERS)
def test_validation_patterns_are_never_trained_on(parts, learner):
    train, (X, y), _ = parts
    learner = clone(learner).fit(*train, X, np.where(y == 0, 7, y))
    assert 7 in learner.classes_
    assert 7 not in learner.predict(X)


def test_the_blend_drops_a_useless_base_learner_and_trains_it_once(parts):
    fits = []

    class Counted(DummyClassifier):
        def fit(self, X, y):
            fits.append(len(X))
            return super().fit(X, y)

    base = Counted(strategy="constant", constant=0)
    learner = LearnedDistributorClassifier(base=base, guard=True, **QUICK).fit(*parts[0], *parts[1])
    assert fits == [400]
    assert learner.members_[0] == "base"
    assert learner.weights_[0] < 0.1


def test_no_base_learner_trains_unless_asked_for(fitted):
    assert fitted.base_learner() is fitted.base_ is None
    assert not fitted.is_guarded


def test_the_guard_falls_back_on_a_base_learner_that_is_as_good():
    X, y = np.r_[-30:-10, 10:30][:, None] / 10, np.repeat([0, 1], 20)
    learner = RPHSPlusClassifier(guard=True, max_hidden_units=2, **QUICK).fit(X, y)
    cbp = CBPClassifier(max_hidden_units=2).fit(X, y)
    assert learner.fell_back_
    assert np.array_equal(learner.predict_proba(X), cbp.predict_proba(X))


ODD = {
    "two rows": (np.eye(2), [0, 1]),
    "one row": (np.ones((1, 3)), [4]),
    "one class": (np.eye(6), [4] * 6),
    "a class of two rows": (np.repeat([[0.0], [1], [2]], [9, 9, 2], 0), [0] * 9 + [1] * 9 + [2, 2]),
    "constant columns": (np.c_[np.ones(12), np.arange(12) // 6, np.zeros(12)], np.arange(12) // 6),
    "more columns than rows": (np.repeat(np.eye(3), 4, 0).repeat(150, 1), np.arange(12) // 4),
    "huge units": (np.repeat([[1e12], [3e12]], 6, 0), np.arange(12) // 6),
    "many twins": (np.tile(np.eye(3), (400, 1)), np.arange(1200) % 3),
}


@each(*CLASSIFIERS, *REGRESSORS)
@pytest.mark.parametrize("case", ODD)
@pytest.mark.slow
def test_odd_data_is_learnt_with_nothing_to_validate_on(learner, case):
    X, y = ODD[case]
    learner = clone(learner).fit(X, y, X[:0], [])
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
    RPHSKernelClassifier(metric_rounds=1),
    RPHSKernelRegressor(metric_rounds=1),
    RPHSPlusClassifier(metric_rounds=1, **BRIEF),
    RPHSPlusRegressor(metric_rounds=1, **BRIEF),
    LearnedDistributorClassifier(**BRIEF),
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.slow
def test_it_passes_scikit_learns_checks(learner):
    rounding = "single precision rounds a row's answer differently in another batch"
    excused = ("check_methods_sample_order_invariance", "check_methods_subset_invariance")
    check_estimator(learner, expected_failed_checks=dict.fromkeys(excused, rounding))


def test_a_rows_answer_depends_on_its_batch_only_by_rounding(parts, fitted):
    X, _ = parts[2]
    alone = np.vstack([fitted.predict_proba(row[None]) for row in X[:20]])
    assert np.allclose(fitted.predict_proba(np.tile(X, (15, 1)))[-300:-280], alone, atol=1e-4)


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (RPHSPlusClassifier(max_steps=9), r"min_steps \(\d+\) must be at most max_steps \(9\)"),
        (RPHSKernelRegressor(machines=()), "at least one machine"),
        (RPHSKernelClassifier(machines=["linear"]), "each item 'rotated' or"),
    ],
)
def test_contrary_parameters_are_refused(learner, message):
    with pytest.raises(ParameterError, match=message):
        learner.check_params()


def test_a_machine_in_the_embedding_holds_only_the_patterns_that_it_kept():
    def size(rows):
        X = np.random.default_rng(0).normal(size=(rows, 2))
        learner = RPHSPlusRegressor(machines=(), max_kept=20, sample_size=20, **BRIEF)
        (machine,) = learner.fit(X, X[:, 0]).blend_.members.values()
        return len(pickle.dumps(machine)) - machine.decomposition.nbytes

    assert size(3000) < 1.1 * size(300)
