"""What a spec resolves to, and what does and does not make a stored run stale."""

import importlib
import pkgutil
import re
import shutil
import sys

import pytest

from rpht_bench import CBPClassifier, paths
from rpht_bench.methods import identity
from rpht_bench.methods.loaded import source_digest
from rpht_bench.methods.registry import METHODS
from rpht_bench.methods.setups import setup_for
from rpht_bench.spec.bundled import bundled_specs, find_specs
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.resolved import resolved_spec
from rpht_bench.yaml_file import read_yaml


@pytest.fixture
def key(plan_of):
    return lambda text, **overrides: plan_of(text, **overrides).runs()[0].key


def test_the_key_follows_content_not_names(key, tmp_path):
    shutil.copy(paths.DATASETS / "iris.csv", tmp_path / "mine.csv")
    plain = key("{datasets: [iris], methods: [cbp]}")
    copy = "{path: mine.csv, copies: random}"
    assert plain == key(f"{{title: T, repeats: 2, datasets: [{copy}], methods: [cbp, 1nn]}}")
    assert plain == key(
        "{datasets: [iris], methods: [{name: x, use: cbp, params: {min_gain: 1e-4}}]}"
    )
    assert plain == key("{datasets: [iris], methods: [cbp], metric: auc}")

    (tmp_path / "mine.csv").write_text((tmp_path / "mine.csv").read_text().replace("5.1", "5.2", 1))
    others = {
        key(f"{{datasets: [{copy}], methods: [cbp]}}"),
        key("{datasets: [iris], methods: [cbp], seed: 1}"),
        key("{datasets: [iris], methods: [cbp], folds: 5}"),
        key("{datasets: [iris], methods: [cbp], scaling: none}"),
        key("{datasets: [iris], methods: [{use: cbp, params: {random_state: 0}}]}"),
        key("{datasets: [iris], methods: [{use: cbp, per_dataset: {iris: {max_epochs: 9}}}]}"),
        key("{datasets: [iris], methods: [{use: rphs-mcgd, params: {base: 1nn}}]}"),
        key("{datasets: [iris], methods: [{use: rphs-mcgd, params: {base: {use: op}}}]}"),
    }
    assert len(others | {plain}) == 9


def test_a_new_revision_or_library_retrains_and_other_edits_to_a_learner_do_not(key, monkeypatch):
    spec = "{datasets: [iris], methods: [cbp]}"
    keys = [key(spec)]
    monkeypatch.setattr(CBPClassifier, "__module__", "rpht_bench.moved")
    monkeypatch.setattr(CBPClassifier, "__doc__", "Reworded.")
    assert key(spec) == keys[0]
    monkeypatch.setattr(CBPClassifier, "revision", 99)
    keys.append(key(spec))
    monkeypatch.setattr(identity, "version", lambda name: "0.0")
    assert len({*keys, key(spec)}) == 3


def test_only_the_specs_metric_changes_what_is_tuned(key):
    spec = "{datasets: [iris], methods: [svm]%s}"
    assert key(spec % "") == key(spec % "", metric="f1_macro") != key(spec % ", metric: f1_macro")


def test_comments_and_docstrings_are_not_code():
    sources = b"x = 1", b'"""Words."""\nx = (1)  # more words', b"x = 2"
    plain, commented, edited = map(source_digest, sources)
    assert plain == commented != edited


def test_a_grid_expands_into_a_method_for_each_point(plan_of):
    entry = "{use: rphs-mcgd, grid: {population: [10, 50], tolerance: [0.1, 0.3]}}"
    cells = plan_of(f"{{datasets: [iris], methods: [{entry}]}}").cells
    points = [(cell.params["population"], cell.params["tolerance"]) for cell in cells]
    assert points == [(10, 0.1), (10, 0.3), (50, 0.1), (50, 0.3)]
    assert cells[1].name == "rphs-mcgd [population=10 tolerance=0.3]"


def test_parameters_from_weakest_to_strongest(plan_of):
    spec = """
datasets: [iris]
params: {max_epochs: 7}
methods: [1nn, cbp, {use: op, params: {max_epochs: 8}}, {use: rphs-mcgd, params: {base: op}}]
"""
    _, cbp, op, rphs = plan_of(spec, "faithful").cells
    assert (cbp.params["max_epochs"], op.params["max_epochs"]) == (7, 8)
    assert (cbp.params["optimizer"], cbp.scaling) == ("gd", "none")
    base = rphs.method.build(seed=0).base
    assert (base.optimizer, base.max_epochs) == ("gd", 7)
    forced = plan_of(spec, "faithful", settings={"max_epochs": 9, "scaling": "minmax"}).cells
    assert {(cell.params["max_epochs"], cell.scaling) for cell in forced[1:]} == {(9, "minmax")}


def test_a_setup_leaves_other_peoples_methods_alone(plan_of):
    spec = "{datasets: [iris], methods: [rphs-plus, mlp]}"
    faithful, usual = (
        [c.params for c in plan_of(spec, s).cells] for s in ("faithful", "strengthened")
    )
    assert faithful == usual


@pytest.mark.parametrize("task", ["classification", "clustering", "curve", "regression"])
def test_every_setting_of_the_faithful_setup_names_something(task):
    from inspect import signature
    from pkgutil import resolve_name

    setup = setup_for("faithful", task)
    targets = [m.classes[task] for m in METHODS.values() if m.in_papers and task in m.classes]
    known = {name for target in targets for name in signature(resolve_name(target)).parameters}
    assert setup.params or setup.methods
    assert set(setup.params) <= known
    assert set(setup.methods) <= set(METHODS)


def test_a_choice_varies_the_methods_that_it_touches(plan_of):
    cells = plan_of("""
datasets: [iris]
methods: [1nn, cbp, op]
choices:
  epochs: {few: {max_epochs: 3, only: [1nn, cbp]}}
  inputs: {raw: {scaling: none, only: [1nn]}}
""").cells
    labels = ["1nn", "1nn [inputs: raw]", "cbp", "cbp [epochs: few]", "op"]
    assert [cell.name for cell in cells] == labels
    assert (cells[1].scaling, cells[3].params["max_epochs"]) == ("none", 3)


def test_a_choice_may_be_for_one_data_set(plan_of):
    choices = "{rows: {300: {sizes: [300, 106, 100], only: [boston]}}}"
    cells = plan_of(f"{{datasets: [boston, ozone], methods: [linear], choices: {choices}}}").cells
    assert [cell.protocol.sizes[0] for cell in cells] == [200, 300, 200]


@pytest.mark.slow
def test_a_setup_beats_what_the_data_gives(plan_of):
    spec = "{datasets: [enso], methods: [php]}"
    faithful, usual = (plan_of(spec, name).cells[0].params for name in ("faithful", "strengthened"))
    assert faithful["tolerance"] == 0.1 < usual["tolerance"]


def test_a_method_runs_on_the_data_sets_whose_task_it_can_do(plan_of):
    cells = plan_of("{datasets: [iris, ozone], methods: [cbp, linear, bagging]}").cells
    pairs = [("iris", "cbp"), ("iris", "linear"), ("ozone", "linear"), ("ozone", "bagging")]
    assert [(cell.dataset, cell.name) for cell in cells] == pairs


def test_tables_names_every_experiment_that_a_table_needs():
    from rpht_bench.reproduction.published import contents

    needed = {name for table in contents().tables.values() for name in table.experiments}
    assert needed <= {path.stem for path in find_specs("tables")}


def test_a_setting_takes_its_parameter_out_of_a_grid(plan_of):
    entry = "{use: rphs-mcgd, grid: {population: [10, 50], tolerance: [0.1, 0.3]}}"
    cells = plan_of(f"{{datasets: [iris], methods: [{entry}]}}", settings={"population": 20}).cells
    assert [(cell.name, cell.params["population"]) for cell in cells] == [
        ("rphs-mcgd [tolerance=0.1]", 20),
        ("rphs-mcgd [tolerance=0.3]", 20),
    ]


def test_a_method_given_to_every_method_does_not_nest_for_ever(plan_of):
    bagging = "sklearn.ensemble:BaggingClassifier"
    spec = (
        f"{{datasets: [iris], methods: ['{bagging}'], params: {{estimator: {{use: '{bagging}'}}}}}}"
    )
    assert plan_of(spec).cells[0].method.build(seed=0).estimator.estimator is None


INTRICATE = """
datasets: [iris, glass]
params: {population: 12}
control: op
methods:
  - 1nn
  - {use: op, per_dataset: {iris: {max_epochs: 4}}}
  - {use: rphs-mcgd, params: {base: svm}, grid: {tolerance: [0.1, 0.3]}, tune: {max_epochs: [2, 3]}}
  - name: piped
    use: sklearn.pipeline:Pipeline
    params: {steps: [[net, {use: cbp}]]}
    grid: {net__max_hidden_units: [1, 2]}
choices:
  epochs: {few: {max_epochs: 3, only: [op]}}
  inputs: {raw: {scaling: none, only: [1nn, op]}}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "overrides",
    [
        {},
        {"methods": ["1nn"]},
        {"settings": {"tolerance": 0.2, "max_epochs": 5, "net__max_hidden_units": 0}},
        {"settings": {"scaling": "minmax", "copies": "together"}},
    ],
)
def test_a_resolved_spec_plans_the_same_runs(plan_of, tmp_path, overrides):
    plan = plan_of(INTRICATE, "faithful", repeats=1, **overrides)
    shown = [cell for cell in plan.cells if cell.name in plan.selected]
    again = plan_of(resolved_spec(plan, shown, 1, tmp_path), "faithful")
    before, after = ([(run.cell.name, run.key) for run in each.runs()] for each in (plan, again))
    assert after == before


def test_the_manual_counts_the_runs_of_each_experiment():
    manual = (paths.ROOT / "docs/reproducing.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*`) \|.*\| (\d+), (\d+) \|$", manual, re.MULTILINE)
    assert len(rows) >= 6
    for names, *counts in rows:
        for name in re.findall(r"`(.*?)`", names):
            spec = parse_spec(read_yaml(bundled_specs()[name]))
            folds = 1 if "cluster" in name else spec.folds
            runs = [folds * spec.repeats_in(setup) for setup in ("strengthened", "faithful")]
            assert runs == list(map(int, counts)), name


def test_tables_needs_no_extra():
    uses = {m.used for path in find_specs("tables") for m in parse_spec(read_yaml(path)).methods}
    assert "cbp" in uses
    assert not uses & {"lightgbm", "catboost"}


def test_a_module_that_this_process_imported_before_an_edit_is_read_again(
    plan_of, tmp_path, monkeypatch
):
    source = "class Mine:\n    def __init__(self, power=%d): ...\n    fit = predict = print"
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "edited.py").write_text(source % 2)
    held = importlib.import_module("edited")
    (tmp_path / "edited.py").write_text(source % 30)
    assert plan_of("{datasets: [iris], methods: ['edited:Mine']}").cells[0].params == {"power": 30}
    assert sys.modules.pop("edited") is held


@pytest.mark.parametrize("name", ["rphs-kernel", "rphs-plus"])
def test_a_method_has_one_revision_for_all_its_tasks(name):
    # provenance.json records one, and the report leaves out experiments that disagree on it.
    classes = map(pkgutil.resolve_name, METHODS[name].classes.values())
    assert len({each.revision for each in classes}) == 1
