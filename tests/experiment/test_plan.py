"""What does and does not make a stored run stale."""

import shutil

import pytest

from rpht_bench import CBPClassifier, paths
from rpht_bench.experiment.plan import make_plan
from rpht_bench.experiment.sources import code_digest, imported_files
from rpht_bench.experiment.spec import bundled_specs
from rpht_bench.experiment.yaml_file import read_yaml


@pytest.fixture
def key(tmp_path):
    def first_key(text):
        (tmp_path / "spec.yaml").write_text(text)
        return make_plan(read_yaml(tmp_path / "spec.yaml")).runs()[0].key

    return first_key


def test_the_key_follows_content_not_names(key, tmp_path):
    shutil.copy(paths.DATASETS / "iris.csv", tmp_path / "mine.csv")
    plain = key("{datasets: [iris], methods: [cbp]}")
    assert plain == key("{title: T, repeats: 2, datasets: [mine.csv], methods: [cbp, 1nn]}")
    assert plain == key(
        "{datasets: [iris], methods: [{name: x, use: cbp, params: {min_gain: 1e-4}}]}"
    )

    (tmp_path / "mine.csv").write_text((tmp_path / "mine.csv").read_text().replace("5.1", "5.2", 1))
    others = {
        key("{datasets: [mine.csv], methods: [cbp]}"),
        key("{datasets: [iris], methods: [cbp], seed: 1}"),
        key("{datasets: [iris], methods: [cbp], scaling: none}"),
        key("{datasets: [iris], methods: [{use: cbp, per_dataset: {iris: {max_epochs: 9}}}]}"),
        key("{datasets: [iris], methods: [{use: rphs-mcgd, params: {base: 1nn}}]}"),
        key("{datasets: [iris], methods: [{use: rphs-mcgd, params: {base: {use: op}}}]}"),
    }
    assert len(others | {plain}) == 7


def test_a_learner_depends_on_its_parts_and_not_on_the_report():
    files = imported_files(
        paths.PACKAGE.parent / f"{CBPClassifier.__module__.replace('.', '/')}.py"
    )
    assert paths.PACKAGE / "learners/classification/network/backpropagation.py" in files
    assert {file.relative_to(paths.PACKAGE).parts[0] for file in files} == {
        "learners",
        "errors.py",
    }


def test_running_a_job_depends_on_no_learner():
    """`from rpht_bench import ...` would bring in them all, and any edit would retrain all."""
    files = imported_files(paths.PACKAGE / "experiment/execute.py")
    assert paths.PACKAGE / "data/splits.py" in files
    assert not [file for file in files if {"learners", "report"} & set(file.parts[-3:-1])]


def test_comments_and_docstrings_are_not_code(tmp_path):
    digests = []
    for text in (
        "x: int = param(1, 'help')",
        '"""Words."""\nx: int = param((1), "other help")  # more words',
        "x: int = param(2, 'help')",
    ):
        (tmp_path / "a.py").write_text(text)
        digests.append(code_digest([tmp_path / "a.py"]))
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize("name", bundled_specs())
def test_every_bundled_experiment_plans(name):
    plan = make_plan(read_yaml(bundled_specs()[name]))
    assert plan.bundled
    assert len({run.key for run in plan.runs()}) == len(plan.runs()) >= 12
