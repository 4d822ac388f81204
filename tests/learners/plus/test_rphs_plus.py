import pickle

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.plus.learned_distributor import LearnedDistributorClassifier
from rpht_bench.learners.plus.rphs_plus import RPHSPlusClassifier

QUICK = {"units": 32, "dimensions": 8, "min_steps": 80, "max_hidden_units": 2}


@pytest.fixture(scope="module")
def parts():
    """Training, validation and test parts, with twelve inputs of noise."""
    X, y = make_classification(900, 16, n_informative=4, n_redundant=0, n_classes=3, random_state=1)
    return (X[:400], y[:400]), (X[400:600], y[400:600]), (X[600:], y[600:])


@pytest.fixture(scope="module")
def fitted(parts):
    return RPHSPlusClassifier(**QUICK).fit(*parts[0], *parts[1])


def test_it_beats_plain_neighbours_where_noise_misleads_them(parts, fitted):
    train, _, test = parts
    assert not fitted.fell_back_
    assert fitted.score(*test) > KNeighborsClassifier(1).fit(*train).score(*test) + 0.1


def test_each_level_takes_what_all_earlier_ones_left_unlearnt(parts, fitted):
    y = parts[0][1]
    _, first, second, _ = fitted.voters_
    left = [level.vote.left_out_shares()[np.arange(400), y] < 0.9 for level in (first, second)]
    assert fitted.recursions_ == 3
    assert np.array_equal(fitted.decomposition_ >= 1, left[0])
    assert np.array_equal(fitted.decomposition_ == 2, left[0] & left[1])


def test_the_recursion_ends_when_nothing_is_left(parts):
    assert RPHSPlusClassifier(confidence=0, **QUICK).fit(*parts[0]).recursions_ == 1


def test_the_ablation_lacks_the_later_levels_and_nothing_else(parts, fitted):
    train, validation, (X, _) = parts
    ablation = LearnedDistributorClassifier(**QUICK).fit(*train, *validation)
    one_level = RPHSPlusClassifier(levels=1, **QUICK).fit(*train, *validation)
    assert np.array_equal(ablation.predict_proba(X), one_level.predict_proba(X))
    for own, shared in zip(ablation.voters_, fitted.voters_[:2], strict=True):
        assert np.array_equal(own.embedding.hidden, shared.embedding.hidden)


def test_validation_patterns_never_vote(parts):
    train, (X, y), _ = parts
    learner = RPHSPlusClassifier(guard=False, **QUICK).fit(*train, X, np.where(y == 0, 7, y))
    assert 7 in learner.classes_
    assert 7 not in learner.predict(X)


def test_the_blend_drops_a_useless_base_learner_and_trains_it_once(parts):
    fits = []

    class Counted(DummyClassifier):
        def fit(self, X, y):
            fits.append(len(X))
            return super().fit(X, y)

    base = Counted(strategy="constant", constant=0)
    learner = LearnedDistributorClassifier(base=base, **QUICK).fit(*parts[0], *parts[1])
    assert fits == [400]
    assert learner.weights_[0] < 0.1


def test_the_guard_falls_back_on_a_base_learner_that_is_as_good():
    X, y = np.r_[-30:-10, 10:30][:, None] / 10, np.repeat([0, 1], 20)
    learner = RPHSPlusClassifier(**QUICK).fit(X, y)
    cbp = CBPClassifier(max_hidden_units=2).fit(X, y)
    assert learner.fell_back_
    assert np.array_equal(learner.predict_proba(X), cbp.predict_proba(X))


ODD = {
    "two rows": (np.eye(2), [0, 1]),
    "one row": (np.ones((1, 3)), ["a"]),
    "one class": (np.eye(6), ["a"] * 6),
    "a class of two rows": (np.repeat([[0.0], [1], [2]], [9, 9, 2], 0), [0] * 9 + [1] * 9 + [2, 2]),
    "constant columns": (np.c_[np.ones(12), np.arange(12) // 6, np.zeros(12)], np.arange(12) // 6),
    "more columns than rows": (np.repeat(np.eye(3), 4, 0).repeat(100, 1), np.arange(12) // 4),
    "huge units": (np.repeat([[1e12], [3e12]], 6, 0), np.arange(12) // 6),
}


@pytest.mark.parametrize("case", ODD)
def test_odd_data_is_learnt_with_nothing_to_validate_on(case):
    X, y = ODD[case]
    learner = RPHSPlusClassifier(**QUICK).fit(X, y, X[:0], [])
    assert learner.score(X, y) == 1
    assert learner.predict(X[:0]).shape == (0,)


def test_inputs_that_say_nothing_give_the_commonest_class():
    X, y = np.ones((40, 3)), np.repeat([0, 1], [10, 30])
    assert RPHSPlusClassifier(guard=False, **QUICK).fit(X, y).predict(X).all()


def test_it_pickles_and_works_in_scikit_learn(parts, fitted):
    X, y = parts[2]
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict(X), fitted.predict(X))
    assert cross_val_score(RPHSPlusClassifier(**QUICK), X, y, cv=2).min() > 0.5


def test_contrary_step_limits_are_refused():
    with pytest.raises(ParameterError, match=r"min_steps \(250\) must be at most max_steps \(9\)"):
        RPHSPlusClassifier(max_steps=9).check_params()
