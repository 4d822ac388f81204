"""What makes each baseline itself."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from rpht_bench import (
    CBPClassifier,
    MultisievingClassifier,
    NearestNeighbourClassifier,
    OPClassifier,
    OPPDClassifier,
    OPRPHSClassifier,
    SingleClusteringClassifier,
    TSSClassifier,
)
from rpht_bench.errors import InputError
from rpht_bench.learners.classification.tss import weakly_linked


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(1, 2500), st.integers(1, 20), st.sampled_from([0, 1e4]))
def test_1nn_agrees_with_scikit_learns(rows, features, offset):
    rng = np.random.default_rng(rows)
    X = (offset + 100 * rng.normal(size=(rows + 300, features))).astype(np.float32)
    y = rng.integers(5, size=rows)
    oracle = KNeighborsClassifier(1, algorithm="kd_tree").fit(X[:rows], y)
    ours = NearestNeighbourClassifier().fit(X[:rows], y)
    assert np.array_equal(ours.predict(X[rows:]), oracle.predict(X[rows:]))


def test_cbp_adds_units_where_direct_connections_fail_and_freezes_them():
    X = np.random.default_rng(0).uniform(-2, 2, (600, 2))
    y = X[:, 0] * X[:, 1] > 0
    none, two, free = (CBPClassifier(max_hidden_units=most).fit(X, y) for most in (0, 2, 100))
    assert none.score(X, y) < 0.7 < 0.9 < free.score(X, y)
    assert two.hidden_units_ == 2 < free.hidden_units_ < 100
    assert np.array_equal(free.network_.hidden[:2], two.network_.hidden)
    assert np.array_equal(free.network_.output[:, :2], two.network_.output[:, :2])


def test_cbps_curve_ends_at_the_error_of_the_network_that_it_keeps(vowel, fit):
    cbp = fit(CBPClassifier(max_hidden_units=8), vowel)
    errors = cbp.network_.scores(vowel.train.X, 11) - np.eye(11)[vowel.train.y]
    assert cbp.curve_[-1] == pytest.approx(np.sum(errors**2) / len(errors), rel=1e-3)


@pytest.mark.slow
def test_a_sieve_keeps_only_valid_outputs_and_never_validates(spirals, fit):
    learner, train = fit(MultisievingClassifier(), spirals), spirals.train
    *sieves, _ = learner.ensemble_.experts
    assert sieves
    for sieve in sieves:
        errors = sieve.model.scores(train.X[sieve.rows], 2) - np.eye(2)[train.y[sieve.rows]]
        assert np.abs(errors).max() < 0.1001
    errors = learner._scores(train.X.astype(np.float32)) - np.eye(2)[train.y]
    assert learner.curve_[-1] == pytest.approx(np.sum(errors**2) / len(train), rel=1e-3)
    unvalidated = MultisievingClassifier().fit(train.X, train.y)
    assert np.array_equal(learner.decomposition_, unvalidated.decomposition_)


def test_op_has_a_module_for_each_group_of_outputs(blobs):
    for partition, groups in ((None, [[0], [1], [2]]), ([2, 1], [[0, 1], [2]])):
        op = OPClassifier(partition=partition).fit(*blobs)
        assert [module.classes.tolist() for module in op.modules_] == groups


def test_op_pd_asks_only_the_module_of_the_group_that_its_distributor_picks(vowel, fit):
    learner, X = fit(OPPDClassifier(), vowel), vowel.test.X.astype(np.float32)
    assert [len(module.classes) for module in learner.modules_] == [4, 4, 3]
    assert np.array_equal(learner.predict(X) // 4, learner.distributor_.scores(X, 3).argmax(axis=1))


@pytest.mark.parametrize("method", [OPClassifier, OPPDClassifier, OPRPHSClassifier])
def test_a_partition_that_does_not_add_up_is_refused(method, blobs):
    with pytest.raises(InputError, match=r"partition \[2, 2\] adds up to 4, but there are 3"):
        method(partition=[2, 2]).fit(*blobs)


def test_single_clustering_has_one_network_for_each_cluster():
    rng = np.random.default_rng(0)
    side, offset = np.arange(200) % 2, rng.normal(size=(200, 2))
    X, y = offset + 30 * side[:, None], (offset[:, 0] > 0) ^ side
    learner = SingleClusteringClassifier(clusters_per_class=1).fit(
        X[:140], y[:140], X[140:], y[140:]
    )
    assert len(set(zip(learner.decomposition_, side[:140], strict=True))) == 2
    assert [len(expert.model.classes) for expert in learner.ensemble_.experts] == [2, 2]


def test_tss_links_patterns_that_are_solved_together(blobs):
    X, y = blobs
    links = TSSClassifier(generations=1, subset=1).fit(X, y, X[:3], y[:3]).links_
    same_class = y[:, None] == y
    assert links[same_class].mean() > 1.5 * links[~same_class].mean()


def test_tss_takes_one_pattern_from_each_group_of_linked_ones():
    group = np.arange(30) % 5
    links = (group[:, None] == group).astype(float)
    for seed in range(5):
        rows = weakly_linked(links, 5, np.random.default_rng(seed))
        assert sorted(group[rows]) == [0, 1, 2, 3, 4]
