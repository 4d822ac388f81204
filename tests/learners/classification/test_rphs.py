"""What makes RPHS and each of its relatives itself."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from rpht_bench import (
    CBPClassifier,
    OPClassifier,
    OPRPHSClassifier,
    ParallelRPHSClassifier,
    RPHSClassifier,
    RSLCCClassifier,
)
from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification import rsl_cc
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.classification.separation import Separation
from rpht_bench.learners.core.recursion import Ensemble, Expert, Problem


def memberships(learner):
    return np.array([expert.rows for expert in learner.ensemble_.experts])


@pytest.mark.parametrize("search", ["ga", "mcg"])
def test_the_subsets_partition_the_training_set(search, vowel, fit):
    rphs = fit(RPHSClassifier(search=search, guard=False), vowel)
    assert (memberships(rphs).sum(axis=0) == 1).all()
    assert np.array_equal(rphs.decomposition_, memberships(rphs).argmax(axis=0))
    assert rphs.recursions_ > 3
    assert rphs.curve_[0] > 0.5 > 0.1 > rphs.curve_[-1]


def test_the_subnetwork_that_owns_the_nearest_pattern_answers(vowel, fit):
    rphs, X = fit(RPHSClassifier(guard=False), vowel), vowel.test.X.astype(np.float32)
    nearest = np.linalg.norm(X[:, None] - vowel.train.X, axis=2).argmin(axis=1)
    answers = np.array([e.model.scores(X, 11).argmax(axis=1) for e in rphs.ensemble_.experts])
    expected = answers[rphs.decomposition_[nearest], np.arange(len(X))]
    assert np.array_equal(rphs.predict(X), expected)
    assert not np.array_equal(expected, vowel.train.y[nearest])


def test_validation_patterns_follow_their_nearest_training_pattern():
    train = Patterns(np.array([[0.0], [10.0]]), np.array([0, 1]))
    validation = Patterns(np.array([[1.0], [9.0], [4.0]]), np.array([0, 1, 1]))
    first = np.array([True, False])
    assert Problem(train, validation).subset(first)[1].X.ravel().tolist() == [1, 4]
    assert len(Problem(train, validation, decompose_validation=False).subset(first)[1]) == 3


@pytest.mark.parametrize("method", [RPHSClassifier, ParallelRPHSClassifier, RSLCCClassifier])
@pytest.mark.slow
def test_a_guard_that_falls_back_predicts_exactly_as_cbp(method, spam, fit):
    guarded, cbp = fit(method(random_state=3), spam), fit(CBPClassifier(random_state=3), spam)
    assert guarded.fell_back_
    assert np.array_equal(guarded.predict_proba(spam.test.X), cbp.predict_proba(spam.test.X))
    unguarded = fit(method(random_state=3, guard=False), spam).predict(spam.test.X)
    assert np.array_equal(guarded.predict_unguarded(spam.test.X), unguarded)
    assert not np.array_equal(unguarded, cbp.predict(spam.test.X))


def test_the_guard_keeps_an_ensemble_that_validates_better(spirals, fit):
    rphs = fit(RPHSClassifier(), spirals)
    assert not rphs.fell_back_
    assert rphs.score(spirals.test.X, spirals.test.y) > 0.9


@pytest.mark.slow
def test_a_forced_depth_has_no_guard_and_one_recursion_is_cbp(spam, fit):
    forced = fit(RPHSClassifier(recursions=3), spam)
    assert (forced.recursions_, forced.fell_back_) == (3, False)
    one, cbp = fit(RPHSClassifier(recursions=1), spam), fit(CBPClassifier(), spam)
    assert np.array_equal(one.predict(spam.test.X), cbp.predict(spam.test.X))


@pytest.mark.slow
def test_stepwise_recurses_only_while_validation_error_does_not_rise(spam, spirals, fit):
    for parts, recurses in ((spam, False), (spirals, True)):
        stepwise, cbp = fit(RPHSClassifier(stepwise=True), parts), fit(CBPClassifier(), parts)
        validation = parts.validation.X, parts.validation.y
        assert stepwise.score(*validation) >= cbp.score(*validation)
        assert (stepwise.recursions_ > 1, stepwise.fell_back_) == (recurses, False)


@pytest.mark.slow
def test_separation_finds_subsets_that_lie_further_from_the_rest(vowel, fit):
    def gain(weight):
        learners = (
            RPHSClassifier(search="ga", separation=weight, guard=False, random_state=seed)
            for seed in range(3)
        )
        firsts = np.array([fit(rphs, vowel).decomposition_ == 0 for rphs in learners])
        return Separation(vowel.train.X).distance(firsts).mean()

    assert gain(0.5) > 1.5 * gain(0)


def test_any_classifier_can_be_the_base_learner(vowel, fit):
    rphs = fit(RPHSClassifier(base=SVC(C=10)), vowel)
    assert isinstance(rphs.ensemble_.experts[0].model.learner, SVC)
    alone = SVC(C=10).fit(vowel.train.X, vowel.train.y)
    validation = vowel.validation.X, vowel.validation.y
    assert rphs.score(*validation) >= alone.score(*validation)
    assert not hasattr(rphs.base, "support_")


@pytest.mark.filterwarnings("ignore:CBP took a subset")
@pytest.mark.parametrize("base", [KNeighborsClassifier(), OPClassifier(partition=[5, 6])])
def test_subsets_that_a_base_learner_cannot_take_go_to_cbp(base, vowel, fit):
    rphs = fit(RPHSClassifier(base=base, guard=False), vowel)
    assert rphs.score(vowel.test.X, vowel.test.y) > 0.6
    assert any(isinstance(expert.model, Network) for expert in rphs.ensemble_.experts)


def test_processors_overlap_and_need_fewer_recursions(vowel, fit):
    parallel = fit(ParallelRPHSClassifier(processors=4, guard=False), vowel)
    assert len(parallel.ensemble_.levels[0]) == 4
    assert memberships(parallel).any(axis=0).all()
    assert memberships(parallel).sum(axis=0).max() > 1
    assert parallel.recursions_ < fit(RPHSClassifier(guard=False), vowel).recursions_


@pytest.mark.parametrize(
    ("logits", "voted"),
    [([[9, 0], [0, 1], [0, 1]], 1), ([[1, 0], [0, 2]], 1), ([[2, 0], [0, 1]], 0)],
)
def test_the_majority_wins_a_vote_and_confidence_breaks_a_tie(logits, voted):
    parallel = ParallelRPHSClassifier(guard=False).fit([[0], [1]], [0, 1])
    voters = [Network(np.empty((0, 2)), np.array(z, float)[:, None], np.arange(2)) for z in logits]
    experts = [Expert(voter, np.array([True, False])) for voter in voters]
    unasked = [Expert(voters[0], np.array([False, True]))] * 5
    parallel.ensemble_ = Ensemble([experts, unasked], parallel.ensemble_.distributor)
    assert (parallel.predict([[0]])[0], parallel.predict_unvoted([[0]])[0]) == (voted, 0)


def test_op_rphs_runs_a_whole_rphs_for_each_group_and_the_other_classes(vowel, fit):
    learner = fit(OPRPHSClassifier(partition=[2, 4, 5], guard=False), vowel)
    groups = [[-1, 0, 1], [-1, 2, 3, 4, 5], [-1, 6, 7, 8, 9, 10]]
    assert [module.classes_.tolist() for module in learner.modules_] == groups
    assert all(module.recursions_ > 1 for module in learner.modules_)
    assert learner.score(vowel.test.X, vowel.test.y) > 0.85


@pytest.mark.slow
def test_rsl_cc_takes_whole_clusters_each_of_one_class(vowel, fit):
    learner = fit(RSLCCClassifier(guard=False), vowel)
    assert learner.clusters_ == 44
    assert learner.recursions_ > 1
    assert (memberships(learner).sum(axis=0) == 1).all()
    for cluster in range(44):
        rows = learner.cluster_of_ == cluster
        assert len(set(vowel.train.y[rows])) == len(set(learner.decomposition_[rows])) == 1


def test_rsl_cc_tries_every_choice_of_few_clusters_and_takes_all_when_all_are_easy(
    blobs, monkeypatch
):
    monkeypatch.delattr(rsl_cc, "evolve")
    learner = RSLCCClassifier(clusters_per_class=1, guard=False).fit(*blobs)
    assert learner.recursions_ == 1


def test_rsl_cc_ends_without_a_network_once_one_class_is_left(spirals, fit):
    last = fit(RSLCCClassifier(guard=False), spirals).ensemble_.experts[-1]
    assert len(set(spirals.train.y[last.rows])) == 1
    assert last.model.units == 0
