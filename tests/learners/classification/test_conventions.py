"""What holds for every classifier of the thesis."""

import pickle
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import rpht_bench as rb
from rpht_bench import CBPClassifier, RPHSClassifier

BRIEF = {"generations": 10, "trial_epochs": 10, "max_epochs": 100}
CLASSIFIERS = [
    *(rb.NearestNeighbourClassifier, rb.CBPClassifier, rb.MultisievingClassifier),
    *(rb.OPClassifier, rb.OPPDClassifier, rb.TSSClassifier, rb.SingleClusteringClassifier),
    *(rb.RPHSClassifier, rb.RSLCCClassifier, rb.ParallelRPHSClassifier, rb.OPRPHSClassifier),
]
VARIANTS = [
    {"search": "ga", "decompose_validation": False},
    {"search": "ga", "separation": 0.5},
    {"stepwise": True},
]
ROUNDING = "float32 sums round by a row's place in the batch; tested below to a float32 tolerance"
EXCEPTIONS = dict.fromkeys(
    ["check_methods_sample_order_invariance", "check_methods_subset_invariance"], ROUNDING
)
rng = np.random.default_rng(0)
X = rng.normal(size=(40, 3))
ODD_DATA = {
    "two classes": (X, X[:, 0] > 0),
    "one class": (X, np.zeros(40)),
    "classes of one and two rows": (X, np.r_[np.arange(37) % 2, 2, 2, 3]),
    "constant and duplicate columns": (np.c_[X, X, np.ones(40)], np.arange(40) % 3),
    "equal rows with different labels": (np.ones((40, 2)), np.arange(40) % 3),
    "more columns than rows": (rng.normal(size=(12, 90)), np.arange(12) % 2),
    "one huge column": (X[:, :1] * 1e9, np.arange(40) % 2),
    "two rows": (X[:2], [0, 1]),
}


def brief(method, **params):
    return method(**{f.name: BRIEF[f.name] for f in fields(method) if f.name in BRIEF} | params)


@pytest.fixture(
    params=[*map(brief, CLASSIFIERS), *(brief(RPHSClassifier, **v) for v in VARIANTS)], ids=repr
)
def learner(request):
    return clone(request.param)


@pytest.mark.slow
@pytest.mark.parametrize("method", CLASSIFIERS)
def test_it_passes_scikit_learns_checks(method):
    check_estimator(brief(method), expected_failed_checks=EXCEPTIONS, on_skip=None)


def test_a_rows_answer_does_not_depend_on_the_other_rows(learner, blobs):
    X, y = blobs
    together = learner.fit(X, y).predict_proba(X[:9])
    alone = np.vstack([learner.predict_proba(row[None]) for row in X[:9]])
    np.testing.assert_allclose(alone, together, atol=1e-5)


def test_a_large_offset_does_no_harm(learner, blobs):
    X, y = blobs
    assert learner.fit(X + 1.7e9, y).score(X + 1.7e9, y) > 0.95


def test_inputs_stay_raw_without_centring(blobs):
    X, y = blobs[0] + 20, blobs[1]
    raw = CBPClassifier(centre=False).fit(X, y)
    scores = raw.network_.scores(X.astype(np.float32), 3)
    np.testing.assert_allclose(raw.predict_proba(X), scores / scores.sum(axis=1, keepdims=True))


def test_the_decomposition_has_an_entry_for_each_row_given(learner, blobs):
    X, y = blobs
    held_out = learner.fit(X, y).decomposition_ == -1
    assert (len(held_out), held_out.sum()) == (90, 30 if learner.validates else 0)
    subsets = learner.decomposition_[~held_out]
    learner.fit(X[~held_out], y[~held_out], X[held_out], y[held_out])
    assert np.array_equal(learner.decomposition_, subsets)


def test_numpys_booleans_and_random_states_are_accepted(blobs):
    def answers(seed):
        learner = RPHSClassifier(guard=np.True_, random_state=np.random.RandomState(seed))
        return learner.fit(*blobs).predict_proba(blobs[0])

    assert np.array_equal(answers(1), answers(1))
    assert not np.array_equal(answers(1), answers(2))


def test_it_takes_frames_and_text_labels_and_survives_pickle_and_clone(learner, blobs):
    X, y = pd.DataFrame(blobs[0], columns=list("pqr")), pd.Series(blobs[1])
    probabilities = learner.fit(X, y).predict_proba(X)
    assert is_classifier(learner)
    assert learner.score(X, y) > 0.95
    assert np.array_equal(learner.classes_[probabilities.argmax(axis=1)], learner.predict(X))
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    for twin in (pickle.loads(pickle.dumps(learner)), clone(learner).fit(X, y), learner.fit(X, y)):
        assert np.array_equal(twin.predict_proba(X), probabilities)


@pytest.mark.slow
@pytest.mark.parametrize("case", ODD_DATA)
def test_odd_but_valid_data_trains_to_finite_outputs(learner, case):
    X, y = ODD_DATA[case]
    assert np.isfinite(learner.fit(X, y).predict_proba(X)).all()
    assert np.isfinite(learner.curve_).all()
    assert set(learner.predict(X)) <= set(y)


@pytest.mark.parametrize("method", CLASSIFIERS)
def test_odd_data_trains_under_the_faithful_setup_too(method, faithful):
    short = {"max_epochs": 3, "max_hidden_units": 2, "generations": 1, "trial_epochs": 2}
    learner = faithful(method, **{f.name: short[f.name] for f in fields(method) if f.name in short})
    for X, y in ODD_DATA.values():
        assert np.isfinite(learner.fit(X, y).predict_proba(X)).all()
        assert set(learner.predict(X)) <= set(y)


def test_a_class_seen_only_in_validation_does_no_harm(learner, blobs):
    X, y = blobs
    learner.fit(X[:60], y[:60], X[60:], np.r_[y[60:-1], ["new"]])
    assert learner.score(X, y) > 0.9


def test_pipelines_cross_validation_and_nested_grid_search(blobs):
    pipeline = make_pipeline(StandardScaler(), RPHSClassifier(base=DecisionTreeClassifier()))
    assert cross_val_score(pipeline, *blobs, cv=3).min() > 0.9
    grid = {"rphsclassifier__population": [8, 12], "rphsclassifier__base__max_depth": [3]}
    best = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(*blobs).best_estimator_
    assert best[-1].base.max_depth == 3


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda X, y: CBPClassifier().predict(X), "not fitted"),
        (lambda X, y: CBPClassifier().fit(X, y[1:]), "inconsistent numbers of samples"),
        (lambda X, y: CBPClassifier().fit(X * np.nan, y), "NaN"),
        (lambda X, y: CBPClassifier().fit(X, [None, *y[1:]]), "missing labels"),
        (lambda X, y: CBPClassifier().fit(X, y, X), "both X_val and y_val"),
        (lambda X, y: CBPClassifier().fit(X, y, X, np.zeros(len(X))), "both hold text"),
        (lambda X, y: CBPClassifier().fit(X * 1e40, y), "column 0 of X reaches"),
        (lambda X, y: CBPClassifier().fit(X, y).predict(X[:, 1:]), "2 features"),
        (lambda X, y: CBPClassifier(optimizer="adam").fit(X, y), "'rprop' or 'gd'"),
        (lambda X, y: RPHSClassifier(mutation=2).fit(X, y), "from 0 to 1"),
        (lambda X, y: RPHSClassifier().set_params(populaton=9), "'populaton'.*'population'"),
        (lambda X, y: CBPClassifier().fit(X, X[:, 0]), "continuous"),
    ],
)
def test_mistakes_are_named(mistake, message, blobs):
    with pytest.raises(ValueError, match=message):
        mistake(*blobs)


def test_a_frame_with_its_columns_reordered_is_refused(blobs):
    X = pd.DataFrame(blobs[0], columns=list("pqr"))
    with pytest.raises(ValueError, match="same order"):
        CBPClassifier().fit(X, blobs[1]).predict(X[list("rqp")])
