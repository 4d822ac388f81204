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
    return getattr(learner.model_, "tree_count_", None) or learner.model_.num_trees()


def noisy_rows(n_classes=2):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(6, size=300), rng.normal(size=(300, 2))])
    score = X[:, 0] % 2 + X[:, 1] + rng.normal(size=300)
    return X, np.digitize(score, np.arange(n_classes - 1))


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
        assert learner.model_.trees_to_dataframe().decision_type[0] == "=="
    assert capfd.readouterr() == ("", "")


def test_validation_stops_it_and_is_not_trained_on(kind):
    X = np.random.default_rng(1).normal(size=(200, 2))
    y = (X[:, 0] > 0).astype(int)
    assert trees(kind(max_trees=30).fit(X, y)) == 30
    contrary = kind(max_trees=30, patience=5).fit(X, y, X, 1 - y)
    assert trees(contrary) == 1
    assert np.corrcoef(contrary.predict(X), y)[0, 1] > 0.9


def test_a_refit_boosts_on_both_sets_for_the_rounds_that_validation_chose(kind):
    X, y = noisy_rows()
    sets = X[:200], y[:200], X[200:], y[200:]
    stopped, refitted = (kind(patience=3, refit=refit).fit(*sets) for refit in (False, True))
    assert 1 < trees(refitted) == trees(stopped) < 1000
    if kind.library == "lightgbm":
        on_both = kind(max_trees=trees(stopped)).fit(X, y).model_
    else:
        on_both = stopped.model_.copy()
        on_both = type(on_both)(
            **on_both.get_params() | stopped.settings_ | {"iterations": trees(stopped)}
        ).fit(X, y)
    np.testing.assert_allclose(refitted.model_.predict(X), on_both.predict(X))


@pytest.mark.parametrize("kind", [boosting.CatBoostClassifier], indirect=True)
def test_catboost_is_refitted_with_the_settings_that_it_derived_for_the_first_fit(kind):
    X, y = noisy_rows()
    first, second = (
        kind(patience=3, refit=refit).fit(X[:200], y[:200], X[200:], y[200:], [0]).model_
        for refit in (False, True)
    )
    before, after = first.get_all_params(), second.get_all_params()
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {"iterations", "use_best_model"}


@pytest.mark.parametrize("n_classes", [2, 3])
def test_lightgbm_answers_as_the_librarys_own_classifier_does(n_classes):
    lightgbm = pytest.importorskip("lightgbm")
    X, y = noisy_rows(n_classes)
    wrapped = boosting.LightGBMClassifier(max_trees=10).fit(X, y, categorical=[0])
    direct = lightgbm.LGBMClassifier(n_estimators=10, n_jobs=1, verbose=-1)
    direct.fit(X, y, categorical_feature=[0])
    np.testing.assert_allclose(wrapped.predict_proba(X), direct.predict_proba(X))


def test_data_with_nothing_to_learn_gets_the_usual_answer(kind):
    assert kind().fit(np.eye(4), [3] * 4).predict(np.eye(4)).tolist() == [3] * 4
    assert kind().fit(np.ones((4, 1)), [0, 1, 1, 1]).predict([[1]]).round() == 1


@pytest.mark.parametrize("kind", CLASSIFIERS, indirect=True)
def test_a_class_that_only_validation_has_is_left_out(kind):
    X, y = np.arange(100.0)[:, None], np.repeat(["b", "c"], 50)
    learner = kind(max_trees=20).fit(X, y, X, ["a", *y[1:]])
    assert learner.classes_.tolist() == ["b", "c"]
    assert learner.predict([[0], [99]]).tolist() == ["b", "c"]


@pytest.mark.parametrize("kind", CLASSIFIERS, indirect=True)
def test_a_refit_learns_a_class_that_only_validation_has(kind):
    X, y = np.arange(150.0)[:, None], np.repeat(["a", "b", "c"], 50)
    learner = kind(max_trees=20, refit=True).fit(X[50:], y[50:], X, y)
    assert learner.predict([[0], [75], [149]]).tolist() == ["a", "b", "c"]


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
