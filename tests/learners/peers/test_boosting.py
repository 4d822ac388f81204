import numpy as np
import pytest

from rpht_bench.learners.peers import boosting

CLASSIFIERS = [boosting.LightGBMClassifier, boosting.CatBoostClassifier]
REGRESSORS = [boosting.LightGBMRegressor, boosting.CatBoostRegressor]


@pytest.fixture(params=CLASSIFIERS + REGRESSORS)
def kind(request, tmp_path, monkeypatch):
    pytest.importorskip(request.param.library)
    monkeypatch.chdir(tmp_path)
    yield request.param
    assert not list(tmp_path.iterdir())


def trees(learner):
    return getattr(learner.model_, "tree_count_", None) or learner.model_.booster_.num_trees()


def test_categories_and_gaps_are_taken_natively_and_quietly(kind, capfd):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(6, size=900), rng.normal(size=900)])
    X[rng.random(X.shape) < 0.1] = np.nan
    y = np.isin(X[:, 0], [1, 4]).astype(int)
    learner = kind(max_trees=60).fit(X[:600], y[:600], X[600:], y[600:], categorical=[0])
    assert np.array_equal(learner.predict(X).round(), y)
    assert learner.predict([[77, 0]]).shape == (1,)
    if kind.library == "catboost":
        assert learner.model_.get_cat_feature_indices() == [0]
    else:
        assert learner.model_.booster_.trees_to_dataframe().decision_type[0] == "=="
    assert capfd.readouterr() == ("", "")


def test_validation_stops_it_and_is_not_trained_on(kind):
    X = np.random.default_rng(1).normal(size=(200, 2))
    y = (X[:, 0] > 0).astype(int)
    assert trees(kind(max_trees=30).fit(X, y)) == 30
    contrary = kind(max_trees=30, patience=5).fit(X, y, X, 1 - y)
    assert trees(contrary) == 1
    assert np.corrcoef(contrary.predict(X), y)[0, 1] > 0.9


def test_data_with_nothing_to_learn_gets_the_usual_answer(kind):
    assert kind().fit(np.eye(4), [3] * 4).predict(np.eye(4)).tolist() == [3] * 4
    assert kind().fit(np.ones((4, 1)), [0, 1, 1, 1]).predict([[1]]).round() == 1


@pytest.mark.parametrize("kind", CLASSIFIERS, indirect=True)
def test_a_class_that_only_validation_has_is_left_out(kind):
    X, y = np.arange(100.0)[:, None], np.repeat(["b", "c"], 50)
    learner = kind(max_trees=20).fit(X, y, X, ["a", *y[1:]])
    assert learner.classes_.tolist() == ["b", "c"]
    assert learner.predict([[0], [99]]).tolist() == ["b", "c"]


def test_targets_are_checked_as_for_every_other_learner(kind):
    X, y = np.arange(100.0)[:, None], np.arange(100) >= 50
    assert kind(max_trees=60).fit(X, y).predict([[0], [99]]).round().tolist() == [0, 1]
    with pytest.raises(ValueError, match="missing"):
        kind().fit(X, [None, *y[1:]])


@pytest.mark.parametrize("kind", CLASSIFIERS, indirect=True)
def test_labels_that_cannot_be_classes_are_refused(kind):
    X, y = np.arange(100.0)[:, None], np.arange(100) // 50
    with pytest.raises(ValueError, match="continuous"):
        kind().fit(X, X[:, 0] / 7)
    with pytest.raises(ValueError, match="both hold text"):
        kind().fit(X, y, X, y.astype(str))
