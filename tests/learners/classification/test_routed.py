"""Other distributors than the nearest neighbour."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import rpht_bench as rb

rng = np.random.default_rng(0)
y = np.arange(260) % 3
X = rng.normal(size=(260, 3)) + 1.5 * np.eye(3)[y] + [50, 9, 9]
ARGUMENTS, NEW = (X[:120], y[:120], X[120:180], y[120:180]), X[180:]
SHORT = {"max_epochs": 8, "max_hidden_units": 2}
SEARCH = SHORT | {"population": 8, "generations": 2, "guard": False}
ROUTED = [
    rb.RPHSClassifier(**SEARCH),
    rb.ParallelRPHSClassifier(**SEARCH),
    rb.OPRPHSClassifier(**SEARCH),
    rb.RSLCCClassifier(**SEARCH, trial_epochs=3),
    rb.MultisievingClassifier(max_epochs=12, tolerance=0.4),
    rb.SingleClusteringClassifier(**SHORT, clusters_per_class=1),
]


def fitted(learner=ROUTED[0], **params):
    return clone(learner).set_params(**params).fit(*ARGUMENTS)


def answers_of(learner, subsets):
    """Ask each new row's subnetwork directly."""
    inputs = learner._centred(NEW)
    answers = [e.model.scores(inputs, 3).argmax(axis=1) for e in learner.ensemble_.experts]
    return np.array(answers)[subsets, np.arange(len(NEW))]


@pytest.mark.parametrize("learner", ROUTED, ids=lambda learner: type(learner).__name__)
def test_only_the_routing_changes(learner):
    default = fitted(learner).predict_proba(NEW)
    by_classifier = fitted(learner, distributor=KNeighborsClassifier(1)).predict_proba(NEW)
    np.testing.assert_allclose(by_classifier, default, atol=1e-6)
    for params in ({"neighbours": 9}, {"distributor": SVC()}):
        other = pickle.loads(pickle.dumps(fitted(learner, **params)))
        assert not np.allclose(other.predict_proba(NEW), default)
        assert other.predict(NEW[:0]).shape == (0,)


def test_a_classifier_learns_the_subsets_from_the_inputs_as_given():
    given = MultinomialNB()  # it refuses the negative values of centred inputs
    learner = fitted(distributor=given)
    alone = MultinomialNB().fit(X[:120], learner.decomposition_)
    np.testing.assert_allclose(learner.distributor_.feature_count_, alone.feature_count_, 1e-5)
    assert np.array_equal(learner.predict(NEW), answers_of(learner, alone.predict(NEW)))
    assert not hasattr(given, "classes_")


def test_neighbours_vote_as_scikit_learns_do_where_there_is_a_majority():
    learner = fitted(neighbours=5)
    vote = KNeighborsClassifier(5).fit(X[:120], learner.decomposition_)
    is_clear = vote.predict_proba(NEW).max(axis=1) > 0.5
    expected = answers_of(learner, vote.predict(NEW))
    assert is_clear.sum() > 30
    assert np.array_equal(learner.predict(NEW)[is_clear], expected[is_clear])


def test_rphs_can_be_its_own_distributor_and_is_charged_for_it():
    learner = fitted(distributor=rb.RPHSClassifier(**SEARCH, distributor=SVC()))
    inner = learner.distributor_
    assert inner.classes_.tolist() == list(range(learner.recursions_))
    assert np.array_equal(learner.predict(NEW), answers_of(learner, inner.predict(NEW)))
    assert learner.unguarded_cost_.passes == fitted().cost_.passes + inner.cost_.passes


def test_a_distributor_validates_on_the_subset_of_the_nearest_pattern_of_the_same_class():
    class Recorder:
        def fit(self, X, y, X_val, y_val):
            self.y_val = y_val

        def predict(self, X):
            return np.zeros(len(X))

    learner = rb.RPHSClassifier(**SEARCH, distributor=Recorder()).fit(*ARGUMENTS)
    distances = np.linalg.norm(X[120:180, None] - X[:120], axis=2)
    distances[y[120:180, None] != y[:120]] = np.inf
    expected = learner.decomposition_[distances.argmin(axis=1)]
    assert np.array_equal(learner.distributor_.y_val, expected)


def test_the_guard_the_training_error_and_one_processor_all_use_the_distributor():
    learner = fitted(distributor=MultinomialNB(), guard=True)
    wrong = learner.predict_unguarded(X) != y
    assert learner.guard_errors_["ensemble"] == pytest.approx(100 * wrong[120:180].mean())
    diagnostics = learner.training_diagnostics(X[:120], y[:120])
    assert diagnostics["unguarded_train_error_pct"] == pytest.approx(100 * wrong[:120].mean())
    single = fitted(ROUTED[1], processors=1, distributor=MultinomialNB())
    assert np.array_equal(single.predict_unvoted(NEW), single.predict(NEW))


def test_stepwise_judges_each_depth_through_the_distributor():
    class ToTheLast(MultinomialNB):
        def predict(self, X):
            return np.full(len(X), self.classes_[-1])

    learner = rb.RPHSClassifier(stepwise=True, max_hidden_units=0)
    by_nearest = clone(learner).fit(X, y, X, y)  # it routes these patterns perfectly
    misrouted = learner.set_params(distributor=ToTheLast()).fit(X, y, X, y)
    assert by_nearest.recursions_ > 1
    assert (misrouted.recursions_, misrouted.distributor_) == (1, None)


def test_an_unseeded_distributor_gets_the_learners_seed():
    first, again = (fitted(distributor=ExtraTreesClassifier(2)).predict(NEW) for _ in range(2))
    assert np.array_equal(first, again)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"neighbours": 0}, "at least 1"),
        ({"distributor": "svm"}, "must be a classifier"),
        ({"distributor": LinearRegression()}, "must be a classifier"),
        ({"distributor": SVC}, r"SVC\(\)"),
        ({"distributor": SVC(), "neighbours": 3}, "only one"),
        ({"distributor": rb.OPClassifier(partition=[99])}, "classes are subsets"),
    ],
)
def test_mistakes_are_named(params, message):
    with pytest.raises(ValueError, match=message):
        rb.RPHSClassifier(**SEARCH, **params).fit(*ARGUMENTS)
