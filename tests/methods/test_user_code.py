"""Users' own methods: what they are given, and which edits make their runs stale."""

import re
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench.methods.loaded import LEARNERS, version

pytestmark = pytest.mark.slow  # each test starts worker processes

CONSTANT = """
import numpy as np
from answer import ANSWER

class Constant:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.full(len(X), ANSWER)
"""


def test_a_library_estimator_is_seeded(cli, runs_of):
    Path("a.yaml").write_text(
        "{datasets: [glass], repeats: 1, methods: ['sklearn.tree:ExtraTreeClassifier']}"
    )
    cli("run a.yaml --out one")
    cli("run a.yaml --out two")
    pd.testing.assert_frame_equal(runs_of("one/a"), runs_of("two/a"))


@pytest.mark.parametrize("use", ["mine.py:Constant", "mine:Constant"])
def test_editing_a_method_or_what_it_imports_invalidates_its_runs(cli, runs_of, use):
    Path("mine.py").write_text(CONSTANT)
    Path("a.yaml").write_text(f"{{datasets: [glass], repeats: 1, methods: [1nn, '{use}']}}")
    errors = []
    for answer, expected in ((0, "8 to do"), (5, "4 to do")):
        Path("answer.py").write_text(f"ANSWER = {answer}")
        assert expected in cli("run a.yaml --jobs 1").stderr
        errors.append(runs_of("results/a").query("method == 'Constant'").error_pct.mean())
    assert errors == pytest.approx([100 * (1 - 70 / 214), 100 * (1 - 29 / 214)], abs=0.1)
    Path("mine.py").write_text(f"# A comment is no edit.\n{CONSTANT}")
    assert "8 runs stored, 0 to do" in cli("run a.yaml --dry-run").stdout
    Path("mine.py").write_text(CONSTANT.replace("ANSWER)", "ANSWER - 1)"))
    assert "4 runs stored, 4 to do" in cli("run a.yaml --dry-run").stdout


def test_methods_that_share_names_are_not_mixed_up(cli, runs_of):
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
    errors = runs_of("results/a").groupby("method").error_pct.mean().tolist()
    assert errors == pytest.approx([100 * (1 - 70 / 214), 100 * (1 - 29 / 214)] * 2, abs=0.1)
    assert "16 runs stored, 0 to do" in cli("run results/a/spec.yaml --dry-run").stdout


def method(top="", fit="pass", answer="0"):
    return f"""
import importlib, sys
import numpy as np
{top}

class Mine:
    def fit(self, X, y):
        {fit}

    def predict(self, X):
        return np.full(len(X), {answer})
"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


SPEC = "{datasets: [glass], repeats: 1, methods: ['mine.py:Mine']}"
LATE = "self.helper = importlib.import_module('hel' + 'per')"
INSERT = "sys.path.insert(0, __file__.replace('mine.py', 'far'))"


@pytest.mark.parametrize(
    ("edited", "source"),
    [
        ("pkg/__init__.py", method("import pkg.sub", answer="pkg.ANSWER")),
        ("on_path/helper.py", method("import helper", answer="helper.ANSWER")),
        ("far/helper.py", method(f"{INSERT}; import helper", answer="helper.ANSWER")),
        ("far/helper.py", method(fit=f"{INSERT}; {LATE}", answer="self.helper.ANSWER")),
        ("helper.py", method(fit=LATE, answer="self.helper.ANSWER")),
    ],
    ids=["package", "PYTHONPATH", "sys.path", "sys.path in fit", "importlib in fit"],
)
def test_an_edit_to_any_module_that_a_run_loaded_is_noticed(
    cli, runs_of, monkeypatch, edited, source
):
    write({"a.yaml": SPEC, "mine.py": source, "pkg/sub.py": "", "on_path/other.py": ""})
    monkeypatch.syspath_prepend(Path("on_path").resolve())
    for answer, rows in ((0, 70), (5, 29)):
        write({edited: f"ANSWER = {answer}"})
        assert "4 to do" in cli("run a.yaml --jobs 1").stderr
        assert runs_of("results/a").error_pct.mean() == pytest.approx(100 - rows / 2.14, abs=0.1)
    write({"on_path/other.py": "UNUSED = 1"})
    assert "0 to do" in cli("run a.yaml --dry-run").stdout


def test_a_new_version_of_a_library_imported_inside_fit_is_noticed(cli, monkeypatch):
    write({"a.yaml": SPEC, "mine.py": method(fit="import psutil")})
    cli("run a.yaml --jobs 1")
    assert "0 to do" in cli("run a.yaml --dry-run").stdout
    upgraded = lambda name: "99" if name == "psutil" else version(name)  # noqa: E731
    monkeypatch.setattr("rpht_bench.runner.cache.version", upgraded)
    assert "4 to do" in cli("run a.yaml --dry-run").stdout


def test_a_method_may_start_processes_of_its_own(cli, runs_of):
    top = "from joblib import Parallel, delayed\ndef five(): return 5"
    fit = "self.answer = Parallel(n_jobs=2)(delayed(five)() for _ in range(2))[0]"
    write({"a.yaml": SPEC, "mine.py": method(top, fit, "self.answer")})
    cli("run a.yaml --jobs 1")
    assert runs_of("results/a").error_pct.mean() == pytest.approx(100 - 29 / 2.14, abs=0.1)


def test_what_a_method_is_given(launch):
    write({"a.yaml": SPEC, "mine.py": GIVEN})
    command = launch("run a.yaml --jobs 1")
    output, errors = command.communicate()
    assert command.returncode == 0, errors
    assert "chatter" in errors and "chatter" not in output
    assert len(set(re.findall(r"seed (\d+)", errors))) == 4


GIVEN = """
import random
import numpy as np
from threadpoolctl import threadpool_info

class Mine:
    def __init__(self, random_state=None):
        self.seed = random_state

    def fit(self, X, y, X_val, y_val):
        print("chatter, and seed", self.seed)
        assert random.random() == random.Random(self.seed).random()
        assert np.random.random() == np.random.RandomState(self.seed).random()
        assert np.allclose(X.mean(axis=0), 0) and np.allclose(X.std(axis=0), 1)
        assert set(y) == set(range(6)) and len(X) > len(X_val) == len(y_val) > 50
        assert {library["num_threads"] for library in threadpool_info()} == {1}

    def predict(self, X):
        return np.zeros(len(X))
"""


OPENS = "int(open(__file__.replace('mine.py', 'answer.txt')).read())"


def test_an_edit_to_a_data_file_that_a_method_reads_is_noticed(cli, runs_of):
    logs = "open('log.txt', 'a').write('fitted'); open('log.txt').read()"
    write({"a.yaml": SPEC, "mine.py": method(fit=logs, answer=OPENS), "answer.txt": "0"})
    cli("run a.yaml --jobs 1")
    write({"log.txt": "a file that the method writes is no input"})
    assert "0 to do" in cli("run a.yaml --dry-run").stdout
    write({"answer.txt": "5"})
    cli("run a.yaml --jobs 1")
    assert runs_of("results/a").error_pct.mean() == pytest.approx(100 - 29 / 2.14, abs=0.1)


def test_identical_files_in_two_folders_share_nothing_and_force_retrains(cli, runs_of, monkeypatch):
    """Each reads a data file and imports a helper in `fit`, which planning cannot see."""
    source = method("import os", LATE, f"self.helper.ANSWER + {OPENS} + int(os.environ['EXTRA'])")
    for folder, (helper, data) in {"one": (0, 0), "two": (1, 0), "three": (0, 2)}.items():
        write({f"{folder}/mine.py": source, f"{folder}/answer.txt": str(data)})
        write({f"{folder}/helper.py": f"ANSWER = {helper}"})
    methods = [f"{{name: {name}, use: '{name}/mine.py:Mine'}}" for name in ("one", "two", "three")]
    write({"a.yaml": f"{{datasets: [glass], repeats: 1, methods: [{', '.join(methods)}]}}"})

    def rows_right():
        errors = runs_of("results/a").groupby("method").error_pct.mean()
        return (2.14 * (100 - errors[["one", "two", "three"]])).round().tolist()

    monkeypatch.setenv("EXTRA", "0")
    cli("run a.yaml")
    assert rows_right() == [70, 76, 17]
    monkeypatch.setenv("EXTRA", "3")
    cli("run a.yaml --force --methods two")
    assert rows_right() == [70, 9, 17]


def test_a_project_that_moves_keeps_its_runs(cli, monkeypatch):
    write({"old/a.yaml": SPEC, "old/mine.py": method(answer=OPENS), "old/answer.txt": "0"})
    cli("run old/a.yaml --out old/results")
    Path("old").rename("new")
    monkeypatch.chdir("new")
    assert "0 to do" in cli("run a.yaml --dry-run").stdout


def test_rows_that_an_edit_to_a_late_import_replaces_are_set_aside(cli, runs_of):
    source = method(fit=LATE, answer="self.helper.ANSWER")
    write({"a.yaml": SPEC, "mine.py": source, "helper.py": "ANSWER = 0"})
    cli("run a.yaml")
    assert "kept in" not in cli("run a.yaml").stderr
    before = runs_of("results/a")
    write({"helper.py": "ANSWER = 5"})
    cli("run a.yaml")
    pd.testing.assert_frame_equal(runs_of("results/a/set-aside/1"), before)


def test_a_change_to_our_learners_is_noticed_by_a_class_that_builds_on_them(cli, monkeypatch):
    write({"a.yaml": SPEC, "mine.py": method(fit="from rpht_bench import CBPClassifier")})
    cli("run a.yaml")
    assert "0 to do" in cli("run a.yaml --dry-run").stdout
    edited = lambda name: "99" if name == LEARNERS else version(name)  # noqa: E731
    monkeypatch.setattr("rpht_bench.runner.cache.version", edited)
    assert "4 to do" in cli("run a.yaml --dry-run").stdout


def test_a_module_is_looked_for_beside_the_spec_then_here_then_on_the_path(cli, monkeypatch):
    places = ["specs", ".", "on_path"]
    write({f"{place}/sought.py": f"raise LookupError('in {place}!')" for place in places})
    write({"specs/a.yaml": SPEC.replace("mine.py", "sought")})
    monkeypatch.syspath_prepend(Path("on_path").resolve())
    for place in places:
        assert f"in {place}!" in cli("run specs/a.yaml", expect=2).stderr
        Path(place, "sought.py").unlink()


def test_a_file_that_set_names_is_found_from_the_current_folder(cli):
    write({"mine.py": method()})
    line = "run glass --setup strengthened --methods rphs-mcgd --set base=mine.py:Mine --dry-run"
    assert "40 to do" in cli(f"{line} --skip-default").stdout


NATIVE = """
import subprocess, sys
import numpy as np

class Mine:
    def fit(self, X, y, categorical):
        assert categorical == [1] and set(X[:, 1]) == {0, 1}
        assert np.isnan(X[:, 0]).any() and np.nanmin(X[:, 0]) >= 100
        subprocess.run([sys.executable, "-c", "import time\\nwhile time.process_time() < .2: 0"])

    def predict(self, X):
        return np.zeros(len(X))

    def predict_proba(self, X):
        return np.full((len(X), 2), 0.5)
"""


def test_categorical_gets_raw_inputs_and_other_processes_time_is_not_counted(cli):
    rows = (f"{100.5 + i % 11 if i % 3 else ''},{'ab'[i % 5 % 2]},{'xy'[i % 2]}" for i in range(60))
    write({"f.csv": "\n".join(["size,kind,class", *rows]), "mine.py": NATIVE})
    write({"a.yaml": SPEC.replace("glass", "{path: f.csv, copies: random}")})
    cli("run a.yaml")
    runs = pd.read_csv("results/a/runs.csv")
    assert (runs.train_seconds < 0.2).all()
    assert set(runs.auc) == {0.5}
    assert runs.log_loss.tolist() == pytest.approx([0.693] * 4, abs=1e-3)
    assert cli("predict f.csv f.csv --method mine.py:Mine").stdout.split()[1] == "x,0.5,0.5"
