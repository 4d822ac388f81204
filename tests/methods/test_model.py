"""`make_model`, as scikit-learn uses it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError, UnsetMetadataPassedError
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import adjusted_rand_score, log_loss, recall_score
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.utils import estimator_checks

import rpht_bench as rb
from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file
from rpht_bench.methods.final import fit_final, pipeline_named
from rpht_bench.methods.frames import FramePreprocessor

SPY = """
import numpy as np

class Spy:
    def fit(self, X, y, X_val, y_val):
        self.train, self.validation = X, X_val
        self.means = np.array([X[y == label].mean(axis=0) for label in np.unique(y)])

    def predict(self, X):
        return np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)
"""


@pytest.fixture
def spy(tmp_path, monkeypatch):
    """The name of a class that is no scikit-learn estimator, and keeps the rows it was given."""
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "spy.py").write_text(SPY)
    return f"{tmp_path / 'spy.py'}:Spy"


@pytest.fixture
def fruit():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"size": rng.normal(size=90), "colour": rng.choice(["red", "green"], 90)})
    return X, np.where(X.colour == "red", "ripe", "NA")


@pytest.mark.parametrize("name", ["cbp", "svm", "linear"])
def test_it_is_a_pipeline_that_takes_a_raw_frame(fruit, name):
    model = rb.make_model(name)
    assert isinstance(model, Pipeline) and is_classifier(model)
    with pytest.raises(NotFittedError):
        model.predict(fruit[0])
    assert cross_val_score(model, *fruit, cv=2).min() > 0.9
    kept = pickle.loads(pickle.dumps(clone(model).fit(*fruit)))
    new = pd.DataFrame({"extra": [1, 2], "colour": ["red", "green"], "size": [np.nan, 0.0]})
    assert kept.predict(new).tolist() == ["ripe", "NA"]
    assert kept.classes_.tolist() == ["NA", "ripe"]
    assert hasattr(kept, "predict_proba") == (name != "svm")


def test_it_takes_a_class_that_is_no_scikit_learn_estimator(fruit, spy):
    assert cross_val_score(rb.make_model(spy, scaling="minmax"), *fruit, cv=3).min() == 1


def test_it_fits_the_model_that_predict_fits(fruit, tmp_path):
    X, y = fruit[0].round(3), np.where(fruit[0]["size"] > 0.2, "big", "small")
    X.assign(y=y).to_csv(tmp_path / "train.csv", index=False)
    data, _ = load_file(tmp_path / "train.csv")
    from_file = fit_final(pipeline_named("cbp", "classification", {}, seed=3), data)
    from_frame = rb.make_model("cbp", seed=3).fit(X, y)
    expected = from_file.predict(data.X)["probabilities"]
    np.testing.assert_array_equal(from_frame.predict_proba(X), expected)


@pytest.mark.filterwarnings("ignore:Far outside")
def test_an_id_that_gives_the_sorted_classes_away_is_dropped():
    glass = rb.load_dataset("glass")
    X = glass.frame().assign(Id=np.arange(1, 215))
    shuffled = np.random.default_rng(0).permutation(214)
    train, test = shuffled[:150], shuffled[150:]
    model = rb.make_model("extra-trees", n_estimators=20).fit(X.iloc[train], glass.y[train])
    assert model["prepare"].features_ == glass.features
    assert 0.6 < model.score(X.iloc[test], glass.y[test]) < 0.9
    kept = rb.make_model("linear", read_options={"keep": ["Id"]}).fit(X, glass.y)
    assert "Id" in kept["prepare"].features_


@pytest.mark.parametrize("given_as", ["id column", "option", "argument"])
def test_a_group_never_both_trains_and_validates(spy, given_as):
    rng = np.random.default_rng(0)
    group = rng.permutation(np.arange(120) % 20)
    X = pd.DataFrame({"marker": group * 1.5, "noise": rng.normal(size=120)})
    options = {"group": "litter"} if given_as == "option" else {}
    if given_as != "argument":
        X[options.get("group", "patient_id")] = [f"P{number}" for number in group]
    model = rb.make_model(spy, scaling="none", read_options=options)
    model.fit(X, group % 2, groups=group if given_as == "argument" else None)
    assert len(model[-1].validation) > 20
    assert not set(model[-1].train[:, 0]) & set(model[-1].validation[:, 0])


def test_a_time_series_validates_on_whole_periods_and_trains_on_its_latest_rows(spy):
    day = np.random.default_rng(0).permutation(80)
    X = pd.DataFrame(
        {"marker": day * 1.5, "date": pd.Timestamp("2024") + pd.to_timedelta(day, "D")}
    )
    model = rb.make_model(spy, scaling="none", read_options={"time": "date"}).fit(X, day % 2)
    validation_days = np.sort(model[-1].validation[:, 0]) / 1.5
    assert np.count_nonzero(np.diff(validation_days) > 1) == 3
    assert model[-1].train[:, 0].max() / 1.5 == 79


@pytest.mark.parametrize("name", ["lightgbm", pytest.param("catboost", marks=pytest.mark.slow)])
def test_a_booster_stops_early_and_is_told_its_categories(name):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(900, 3))).add_prefix("x")
    X["kind"], y = rng.choice(list("abc"), 900), rng.integers(2, size=900)
    model = rb.make_model(name).fit(X[:300], y[:300])
    assert model["learn"].categorical_ == [3]
    assert log_loss(y[300:], model.predict_proba(X[300:])) < 0.72


def test_a_learner_that_does_not_validate_trains_on_every_row():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 3)), rng.integers(2, size=40)
    assert rb.make_model("1nn", metric="error_pct").fit(X, y).score(X, y) == 1
    assert len(rb.make_model("svm").fit(X, y)[-1].train_rows_) == 40


def test_arrays_and_sample_weights_reach_the_learner_unchanged():
    rng = np.random.default_rng(0)
    X, y, weights = rng.normal(size=(50, 3)), rng.normal(size=50), rng.uniform(size=50)
    model = rb.make_model("linear", "regression", scaling="none")
    model.fit(X, y, learn__sample_weight=weights)
    assert is_regressor(model)
    np.testing.assert_allclose(model.predict(X), Ridge().fit(X, y, weights).predict(X))
    np.testing.assert_allclose(model[:-1].transform(X), X)


def test_an_unnamed_column_that_counts_the_rows_is_kept_alone_and_else_dropped_with_a_warning():
    x, model = np.arange(40), rb.make_model("linear", "regression", alpha=1e-9)
    assert model.fit(x[:, None], 2 * x).predict([[10]]) == pytest.approx(20)
    with pytest.warns(UserWarning, match="keep"):
        model.fit(np.c_[x, x % 4], 2 * x)
    model.set_params(prepare__read_options={"keep": ["0"]}).fit(np.c_[x, x % 4], 2 * x)
    assert model.predict([[10, 2]]) == pytest.approx(20)


@pytest.mark.parametrize("names", [[0, 3], ["target", "y"]])
def test_no_column_name_is_mistaken_for_the_target(names):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=names)
    y = X.to_numpy() @ [1, 2]
    assert rb.make_model("linear", "regression").fit(X, y).score(X, y) > 0.99


def test_class_weights_are_keyed_by_label():
    rng = np.random.default_rng(0)
    X, y, weights = rng.normal(size=(60, 2)), np.resize([1, 2], 60), {1: 5}
    model = rb.make_model("linear", scaling="none", class_weight=weights).fit(X, y).fit(X, y)
    expected = LogisticRegression(class_weight=weights).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(model.predict_proba(X), expected)


def test_a_parameter_that_a_search_sets_is_not_tuned_again(fruit):
    search = GridSearchCV(rb.make_model("svm"), {"learn__C": [3.0]}, cv=2).fit(*fruit)
    assert search.best_estimator_[-1].C == 3


def test_the_metric_defaults_as_in_compare_and_leaves_a_learners_own_alone():
    rng = np.random.default_rng(0)
    y = rng.uniform(size=600) < 0.1
    X = rng.normal(y[:, None], size=(600, 1))
    assert recall_score(y, rb.make_model("linear").fit(X, y).predict(X)) > 0.55
    assert recall_score(y, rb.make_model("linear", metric="error_pct").fit(X, y).predict(X)) < 0.2
    neighbours = rb.make_model("sklearn.neighbors:KNeighborsClassifier", metric="manhattan")
    assert neighbours[-1].metric == "manhattan"


def test_fitting_leaves_the_global_random_stream_alone(fruit):
    np.random.seed(1)  # noqa: NPY002
    rb.make_model("linear").fit(*fruit)
    assert np.random.random() == np.random.RandomState(1).random()  # noqa: NPY002


def test_it_warns_of_rows_far_outside_the_training_range(fruit):
    model = rb.make_model("linear").fit(*fruit)
    with pytest.warns(UserWarning, match="size"):
        model.predict(pd.DataFrame({"size": [1e6], "colour": ["red"]}))


def test_a_clusterer_and_a_setup(fruit):
    X, y = fruit
    clusters = rb.make_model("kmeans", scaling="minmax").fit_predict(X)
    assert adjusted_rand_score(y, clusters) == 1
    assert rb.make_model("cbp", setup="faithful")[-1].optimizer == "gd"


def test_bad_targets_and_unknown_fit_arguments_are_refused(fruit):
    X, y = fruit
    with pytest.raises(InputError, match="missing"):
        rb.make_model("linear").fit(X, [None, *y[1:]])
    with pytest.raises(InputError, match="regression"):
        rb.make_model("linear").fit(X, np.resize([0.5, 1.5, 2.5], len(X)))
    with pytest.raises(InputError, match="sample"):
        rb.make_model("linear", read_options={"sample": 20}).fit(X, y)
    with pytest.raises(InputError, match="X_val"):
        rb.make_model("cbp").fit(X, y, learn__X_val=X)


@pytest.mark.parametrize(
    "check",
    [
        "check_transformer_get_feature_names_out",
        "check_transformer_get_feature_names_out_pandas",
        "check_get_feature_names_out_error",
        "check_set_output_transform",
        "check_set_output_transform_pandas",
        "check_global_output_transform_pandas",
        "check_set_output_transform_polars",
        "check_global_set_output_transform_polars",
    ],
)
def test_the_first_step_passes_scikit_learns_checks_of_names_and_output(check):
    getattr(estimator_checks, check)("prepare", rb.make_model("linear")["prepare"])


@pytest.mark.parametrize("task", ["classification", "clustering"])
def test_each_name_is_that_of_its_column(task):
    rng = np.random.default_rng(0)
    towns = rng.integers(150, size=1500)
    X = pd.DataFrame(
        {
            "town": [f"town {number}" for number in towns],
            "colour": rng.choice(np.array(["red", "green", None]), 1500),
            "size": np.where(rng.uniform(size=1500) < 0.1, np.nan, rng.normal(size=1500)),
        }
    )
    y = np.array(["a", "b", "c"])[towns % 3]
    step = FramePreprocessor(task, "none", read_options={"keep": ["town"]}).fit(X, y)
    inputs = step.set_output(transform="pandas").transform(X)
    assert inputs["size"].equals(X["size"].fillna(X["size"].median()))
    assert inputs.missingindicator_size.eq(X["size"].isna()).all()
    assert inputs.colour_red.eq(X.colour == "red").all()
    assert inputs.colour_nan.eq(X.colour.isna()).all()
    if task == "classification":
        assert inputs[["town_a", "town_b", "town_c"]].idxmax(axis=1).eq("town_" + y).all()
    else:
        named = inputs.filter(like="town_").idxmax(axis=1).str.removeprefix("town_")
        assert named.where(named == "infrequent_sklearn", X.town).equals(named)
        assert 1 < named.nunique() < 150


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "library"),
    [("linear", "pandas"), ("linear", "polars"), ("cbp", "pandas"), ("lightgbm", "pandas")],
)
def test_set_output_gives_the_learner_named_columns_and_changes_no_prediction(fruit, name, library):
    X, y = fruit
    expected = rb.make_model(name).fit(X, y).predict_proba(X)
    X = pytest.importorskip(library).DataFrame(X.to_dict("list"))
    model = clone(rb.make_model(name).set_output(transform=library)).fit(X, y)
    inputs = model[:-1].transform(X)
    assert list(model.feature_names_in_) == ["size", "colour"]
    assert type(inputs) is type(X)
    assert list(model[-1].feature_names_in_) == list(inputs.columns)
    np.testing.assert_allclose(pickle.loads(pickle.dumps(model)).predict_proba(X), expected)
    with config_context(transform_output=library):
        np.testing.assert_allclose(rb.make_model(name).fit(X, y).predict_proba(X), expected)


def test_weights_and_groups_are_routed_as_in_any_pipeline():
    rng = np.random.default_rng(0)
    X, y, weights = rng.normal(size=(60, 3)), rng.normal(size=60), rng.uniform(size=60)
    params = {"sample_weight": weights, "groups": np.arange(60) % 6}
    model = rb.make_model("linear", "regression", scaling="none")
    with config_context(enable_metadata_routing=True):
        with pytest.raises(UnsetMetadataPassedError):
            model.fit(X, y, sample_weight=weights)
        scores = []
        for pipeline in (model, Pipeline([("learn", Ridge())])):
            pipeline[-1].set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
            scores.append(cross_val_score(pipeline, X, y, params=params, cv=GroupKFold(3)))
    np.testing.assert_allclose(*scores)


def test_routed_groups_reach_the_models_own_validation_set(spy):
    groups = np.arange(120) % 20
    X = pd.DataFrame({"marker": groups * 1.5, "noise": np.random.default_rng(0).normal(size=120)})
    with config_context(enable_metadata_routing=True):
        search = GridSearchCV(rb.make_model(spy, scaling="none"), {}, cv=GroupKFold(2))
        learner = search.fit(X, np.arange(120) // 60, groups=groups).best_estimator_[-1]
    assert not set(learner.train[:, 0]) & set(learner.validation[:, 0])
