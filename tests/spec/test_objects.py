"""Estimators and data frames in a spec, as far as the plan."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler

import rpht_bench as rb
from rpht_bench.errors import InputError
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.objects import Objects
from rpht_bench.spec.planner import Planner
from rpht_bench.yaml_file import YamlFile

X, Y = np.arange(20.0).reshape(10, 2), np.arange(10) % 2


class Plain:
    def __init__(self, k=1):
        self.k, self.seen = k, []

    def fit(self, X, y):
        self.seen.append(X)

    def predict(self, X):
        return np.zeros(len(X))


def cells(*methods, setup="strengthened"):
    objects = Objects()
    file = YamlFile(Path("spec"), objects.spec({"datasets": ["iris"], "methods": methods}))
    return Planner(parse_spec(file), unsaved=objects.unsaved).plan(setup).cells


def identity(method):
    return cells(method)[0].identity


def test_a_library_estimator_is_the_method_that_a_spec_would_name_even_if_it_is_fitted():
    named = {"use": "sklearn.ensemble:RandomForestClassifier", "params": {"n_estimators": 3}}
    assert Objects().plain({"use": RandomForestClassifier(3)}) == named
    assert identity(RandomForestClassifier(3).fit(X, Y)) == identity(named)
    assert identity(RandomForestClassifier(4)) != identity(named)


def test_a_setup_reaches_the_parameters_that_an_object_leaves_at_their_defaults():
    [cell] = cells(rb.CBPClassifier(), setup="faithful")
    assert cell.identity == cells("cbp", setup="faithful")[0].identity != identity("cbp")


def test_the_entrys_own_keys_override_the_object():
    entry = {"use": LogisticRegression(C=5, max_iter=7, tol=0.5), "params": {"tol": 0.1}}
    built = [cell.method.build(0) for cell in cells(entry | {"grid": {"C": [2, 3]}})]
    assert [(one.C, one.max_iter, one.tol) for one in built] == [(2, 7, 0.1), (3, 7, 0.1)]


def test_nested_values_reach_the_learner_with_their_types():
    search = GridSearchCV(LogisticRegression(), {"C": np.array([1.0, 2.0])}, cv=KFold(2))
    steps = MinMaxScaler((-1, 1)).set_output(transform="pandas"), MinMaxScaler((0, 2)), search
    built = cells(make_pipeline(*steps))[0].method.build(0).fit(X, Y)
    assert list(built[1].feature_names_in_) == ["x0", "x1"]
    assert built[1].feature_range == (0, 2)
    assert built[2].param_grid["C"].tolist() == [1, 2] and built[2].n_splits_ == 2


def test_a_function_or_a_frozen_model_among_the_parameters_is_part_of_the_identity():
    def with_function(power):
        return make_pipeline(FunctionTransformer(lambda X: X**power), LogisticRegression())

    def with_frozen(y):
        return CalibratedClassifierCV(FrozenEstimator(LogisticRegression().fit(X, y)))

    assert identity(with_function(1)) == identity(with_function(1)) != identity(with_function(2))
    assert identity(with_frozen(Y)) == identity(with_frozen(Y)) != identity(with_frozen(1 - Y))


def test_an_object_without_get_params_is_read_from_its_attributes():
    assert identity(Plain(2)) == identity({"use": Plain, "params": {"k": 2}}) != identity(Plain())
    assert identity(Plain([0, 1])) != identity(Plain((0, 1)))


def test_an_object_that_would_bring_what_it_learnt_is_refused():
    fitted = Plain()
    fitted.fit(X, Y)
    for estimator in (fitted, FrozenEstimator(LogisticRegression().fit(X, Y))):
        with pytest.raises(InputError, match="instead"):
            cells(estimator)


@pytest.mark.parametrize(
    "entry",
    [{"frame": X}, {"frame": pd.DataFrame(X), "test": pd.DataFrame(X)}, {"path": pd.DataFrame(X)}],
)
def test_a_frame_belongs_under_the_key_frame_and_nothing_else_does(entry):
    with pytest.raises(InputError, match=r"ndarray|DataFrame"):
        Objects().spec({"datasets": [entry]})
