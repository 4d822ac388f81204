"""Users' own data and methods."""

import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.experiment.plan import make_plan
from rpht_bench.experiment.worker import run_in_child, stop_children
from rpht_bench.experiment.yaml_file import read_yaml

CONSTANT = """
import numpy as np
from answer import ANSWER

class Constant:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.full(len(X), ANSWER)
"""


def test_compare_says_what_it_read_ranks_and_leaves_a_spec(cli, figures):
    table = pd.read_csv(paths.DATASETS / "iris.csv").rename(columns={"class": "species"})
    table.insert(0, "row", range(1, 151))
    table.assign(colour=["red", "?", "blue"] * 50).to_csv(
        "my.csv", sep=";", decimal=",", index=False
    )
    output = cli("compare my.csv --target species --repeats 1").stdout
    for told in ("150 rows, 5 features, 3 classes", "Not used", "imputed", "rphs-plus"):
        assert told in output
    assert (figures("results/my").groupby("method").error_pct.mean() < 15).all()
    assert "0 to do" in cli("run results/my/my.yaml").stderr


def test_compare_overwrites_neither_an_edited_spec_nor_a_bundled_experiment(cli):
    shutil.copy(paths.DATASETS / "glass.csv", ".")
    cli("compare glass.csv --methods 1nn")
    spec = Path("results/glass-data/glass-data.yaml")
    spec.write_text(edited := spec.read_text() + "- cbp\n")
    cli("compare glass.csv --methods 1nn")
    assert spec.read_text() == edited
    assert "1nn" in cli("compare glass.csv --methods cbp").stdout  # it stays in the ranking
    assert not Path("results/glass").exists()


@pytest.mark.parametrize(
    ("file", "options", "metric"),
    [
        ("ozone.csv", "", "mse"),
        ("iris.csv", "--task clustering --target class", "misassigned"),
        ("iris.csv", "--clusters 3 --drop class", "silhouette"),
        ("Gauss1.dat", "--methods least-squares", "accuracy"),
    ],
)
def test_compare_does_every_task(cli, figures, file, options, metric):
    shutil.copy(paths.DATASETS / file, "my.txt")
    cli(f"compare my.txt --repeats 1 {options}")
    assert figures("results/my")[metric].notna().all()


def test_a_library_estimator_is_seeded(cli, figures):
    Path("a.yaml").write_text(
        "{datasets: [glass], repeats: 1, methods: ['sklearn.tree:ExtraTreeClassifier']}"
    )
    cli("run a.yaml --out one")
    cli("run a.yaml --out two")
    pd.testing.assert_frame_equal(figures("one/a"), figures("two/a"))


@pytest.mark.parametrize("use", ["mine.py:Constant", "mine:Constant"])
def test_editing_a_method_or_what_it_imports_invalidates_its_runs(launch, figures, use):
    Path("mine.py").write_text(CONSTANT)
    Path("a.yaml").write_text(f"{{datasets: [glass], repeats: 1, methods: [1nn, '{use}']}}")
    errors = []
    for answer, expected in ((0, "8 to do"), (5, "4 to do")):
        Path("answer.py").write_text(f"ANSWER = {answer}")
        assert expected in launch("run a.yaml").communicate()[1]
        errors.append(figures("results/a").query("method == 'Constant'").error_pct.mean())
    assert errors == pytest.approx([100 * (1 - 70 / 214), 100 * (1 - 29 / 214)], abs=0.1)
    Path("mine.py").write_text(CONSTANT.replace("ANSWER)", "ANSWER - 1)"))
    assert "4 runs stored, 4 to do" in launch("run a.yaml --dry-run").communicate()[0]


def test_methods_that_share_names_are_not_mixed_up(cli, figures):
    for folder, answer in (("one", 0), ("two", 5)):
        Path(folder).mkdir()
        Path(folder, "mine.py").write_text(CONSTANT)
        Path(folder, "answer.py").write_text(f"ANSWER = {answer}")
    Path("both").mkdir()
    Path("both/__init__.py").write_text("from . import a, b")
    for module, answer in (("a", 0), ("b", 5)):
        Path(f"both/{module}.py").write_text(
            CONSTANT.replace("from answer import ANSWER", f"ANSWER = {answer}")
        )
    uses = "one/mine.py", "two/mine.py", "both.a", "both.b"
    methods = ", ".join(f"{{name: m{i}, use: '{use}:Constant'}}" for i, use in enumerate(uses))
    Path("a.yaml").write_text(f"{{datasets: [glass], repeats: 1, methods: [{methods}]}}")
    cli("run a.yaml --jobs 1")
    errors = figures("results/a").groupby("method").error_pct.mean().tolist()
    assert errors == pytest.approx([100 * (1 - 70 / 214), 100 * (1 - 29 / 214)] * 2, abs=0.1)
    assert "16 runs stored, 0 to do" in cli("run results/a/spec.yaml --dry-run").stdout


def test_a_method_travels_to_a_worker_that_lacks_its_files():
    Path("code").mkdir()
    Path("code/mine.py").write_text(CONSTANT)
    Path("code/answer.py").write_text("ANSWER = 1")
    Path("a.yaml").write_text("{datasets: [glass], methods: ['code/mine.py:Constant']}")
    job = make_plan(read_yaml(Path("a.yaml"))).runs()[0].job
    shutil.rmtree("code")
    outcome, _ = run_in_child(pickle.dumps((job, {})), timeout=None)
    stop_children()
    assert outcome.figures["error_pct"] == pytest.approx(100 * (1 - 76 / 214), abs=1)
