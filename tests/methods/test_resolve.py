"""`--set` applies wherever its parameter is, or else it is refused."""

import pytest

from rpht_bench.methods.final import pipeline_named
from rpht_bench.methods.resolve import settings_for

SVC = '{use: "sklearn.svm:SVC"}'
PIPELINE = f'use: "sklearn.pipeline:Pipeline", params: {{steps: [[svc, {SVC}]]}}'
SEARCH = 'use: "sklearn.model_selection:GridSearchCV"'


def only_method(plan_of, entry, **settings):
    (cell,) = plan_of(f"{{datasets: [iris], methods: [{{{entry}}}]}}", settings=settings).cells
    return cell.method


def test_the_most_specific_setting_wins_and_only_whole_names_match():
    names = ["C", "svc__C", "outer__svc__C", "other__C", "svc__max_C"]
    expected = {"C": 1, "svc__C": 2, "outer__svc__C": 2, "other__C": 1}
    assert settings_for(names, {"C": 1, "svc__C": 2}) == expected


@pytest.mark.parametrize("setting", ["C", "svc__C"])
@pytest.mark.parametrize("key", ["tune", "grid"])
def test_a_setting_fixes_a_parameter_that_varies_inside_a_pipeline(plan_of, key, setting):
    method = only_method(plan_of, f"{PIPELINE}, {key}: {{svc__C: [1, 10]}}", **{setting: 5})
    assert method.tune == {}
    assert method.build(seed=0)["svc"].C == 5


def test_a_setting_overrides_a_pipelines_own_value_for_its_step(plan_of):
    entry = PIPELINE.replace("params: {", "params: {svc__C: 10, ")
    assert only_method(plan_of, entry, C=5).build(seed=0)["svc"].C == 5


@pytest.mark.parametrize(
    ("space", "expected"),
    [
        ("{svc__C: [1, 10], svc__gamma: [1, 2]}", {"svc__C": [5], "svc__gamma": [1, 2]}),
        ("[{svc__C: [1, 10]}, {svc__gamma: [1]}]", [{"svc__C": [5]}, {"svc__gamma": [1]}]),
    ],
)
def test_a_nested_search_cannot_undo_a_setting(plan_of, space, expected):
    entry = f"{SEARCH}, params: {{estimator: {{{PIPELINE}}}, param_grid: {space}}}"
    search = only_method(plan_of, entry, C=5).build(seed=0)
    assert search.param_grid == expected
    assert search.estimator["svc"].C == 5


def test_predict_applies_a_setting_to_a_nested_method_as_compare_does():
    settings = {"base": "linear", "C": 5, "base__tol": 0.5}
    base = pipeline_named("rphs-mcgd", "classification", settings, seed=0).make_learner({}).base
    assert (base.C, base.tol) == (5, 0.5)
