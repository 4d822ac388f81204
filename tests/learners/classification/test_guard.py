"""The base learner: when it trains, how it is seeded, and what it is given."""

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from rpht_bench import CBPClassifier, OPClassifier, OPRPHSClassifier, RPHSClassifier

rng = np.random.default_rng(0)
X = rng.normal([50, 0, 0], size=(240, 3))
y = np.array(["low", "high"])[(X[:, 0] + rng.normal(size=240) > 50).astype(int)]
ARGUMENTS = X[:120], y[:120], X[120:], y[120:]


@pytest.mark.parametrize("base", [None, OPClassifier(random_state=None)])
@pytest.mark.parametrize("params", [{}, {"stepwise": True}, {"recursions": 1}])
def test_the_base_learner_is_what_it_would_be_alone(base, params):
    learner = RPHSClassifier(base=base, random_state=4, **params).fit(*ARGUMENTS)
    alone = learner.base_learner().fit(*ARGUMENTS)
    assert np.array_equal(learner.base_.predict_proba(X), alone.predict_proba(X))


@pytest.mark.parametrize(
    ("params", "guarded", "needed"),
    [({}, True, True), ({"guard": False}, False, False), ({"stepwise": True}, False, True)],
)
def test_only_the_guards_base_learner_is_left_out_of_the_unguarded_cost(params, guarded, needed):
    learner = RPHSClassifier(**params).fit(*ARGUMENTS)
    assert (learner.is_guarded, learner.base_ is not None) == (guarded, needed)
    guard_passes = learner.base_.cost_.passes if guarded else 0
    assert learner.cost_.passes == learner.unguarded_cost_.passes + guard_passes


def test_op_rphs_has_no_base_learner_for_the_whole_problem():
    assert OPRPHSClassifier().base_learner() is None


def test_the_guard_reports_the_two_errors_that_it_compared():
    learner, (*_, X_val, y_val) = RPHSClassifier().fit(*ARGUMENTS), ARGUMENTS
    answers = CBPClassifier().fit(*ARGUMENTS).predict(X_val), learner.predict_unguarded(X_val)
    base, ensemble = (100 * np.mean(predicted != y_val) for predicted in answers)
    assert learner.guard_errors_ == pytest.approx({"base": base, "ensemble": ensemble})
    assert learner.fell_back_ == (base <= ensemble)
    assert RPHSClassifier(guard=False).fit(*ARGUMENTS).guard_errors_ is None


def test_a_pipeline_given_as_base_is_seeded_and_left_untouched():
    base = make_pipeline(StandardScaler(), ExtraTreesClassifier(3))
    first, again, other = (
        RPHSClassifier(base=base, recursions=2, random_state=seed).fit(X, y).predict_proba(X)
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert base[-1].random_state is None


@pytest.mark.filterwarnings("error")
def test_a_base_sees_the_inputs_as_given_and_numbered_classes():
    learner = RPHSClassifier(base=MultinomialNB()).fit(abs(X), y)  # it refuses negative inputs
    assert learner.ensemble_.experts[0].model.learner.classes_.tolist() == [0, 1]
    assert learner.base_.classes_.tolist() == [0, 1]
