import json
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

from rpht_bench.data.generators.toy_clusters import toy_a, toy_d
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Whole
from rpht_bench.errors import InputError
from rpht_bench.learners.clustering.recursive_som import RecursiveSOMClusterer
from rpht_bench.tasks.clustering import TASK
from rpht_bench.tasks.metrics import ScoredRows, measure, misassigned_rows

labellings = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=25)


def sets_of(data):
    return prepare(Whole().split(data, 0, 0, 0), "none")


def silhouette(X, clusters):
    return measure(["silhouette"], ScoredRows(None, clusters, inputs=X))["silhouette"]


class LeftOrRight:
    def fit_predict(self, X):
        return ["left" if x < 2 else "right" for x, _ in X]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(labellings)
def test_misassigned_matches_brute_force(pairs):
    classes, clusters = np.array(pairs).T
    fewest = min(np.sum(np.take(names, clusters) != classes) for names in permutations(range(4)))
    assert misassigned_rows(classes, clusters).sum() == fewest


def test_two_clusters_cannot_both_claim_one_class():
    wrong = misassigned_rows(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 2]))
    assert wrong.tolist() == [False, False, True, False]


def test_silhouette_matches_scikit_learn_and_is_zero_where_undefined():
    X, clusters = toy_d().X, np.append(np.arange(119) // 50, 3)
    assert silhouette(X, clusters) == pytest.approx(silhouette_score(X, clusters))
    assert silhouette(X, clusters * 0) == silhouette(X * 0, clusters) == 0


def test_silhouette_copes_with_the_largest_table():
    clusters = np.arange(200_000) % 2
    assert silhouette(clusters[:, None] * 1.0, clusters) == 1


def test_permuting_the_labels_changes_no_cluster(evaluate):
    data = toy_d()
    shuffled = replace(data, y=np.random.default_rng(0).permutation(data.y))
    learners = [RecursiveSOMClusterer(**TASK.given_params(case)) for case in (data, shuffled)]
    true, false = map(evaluate, [TASK] * 2, learners, (sets_of(data), sets_of(shuffled)))
    assert np.array_equal(learners[0].labels_, learners[1].labels_)
    assert true["misassigned"] < false["misassigned"]
    assert true["partitions"] == 3
    assert true["passes"] == false["passes"] > 0


def test_a_class_needs_only_fit_predict(evaluate):
    sets = sets_of(toy_a())
    scores = evaluate(TASK, LeftOrRight(), sets)
    assert (scores["misassigned"], scores["adjusted_rand"], scores["partitions"]) == (0, 1, 1)
    plot_data = TASK.learner_plot_data(LeftOrRight(), sets, TASK.train(LeftOrRight(), sets)[0])
    assert json.loads(json.dumps(plot_data))["misassigned_count"] == 0


def test_without_labels_the_silhouette_is_the_headline(evaluate):
    data = replace(toy_a(), y=None, classes=())
    scores = evaluate(TASK, LeftOrRight(), sets_of(data))
    assert scores["silhouette"] == pytest.approx(silhouette_score(data.X, toy_a().y))
    assert TASK.ranking_metrics(data) == ("silhouette",)
    assert not {"misassigned", "adjusted_rand"} & set(scores)
    assert TASK.given_params(data) == {}


def test_an_answer_of_the_wrong_length_is_refused(evaluate):
    class Short:
        def fit_predict(self, X):
            return [0]

    with pytest.raises(InputError, match="each of 120 rows"):
        evaluate(TASK, Short(), sets_of(toy_a()))
