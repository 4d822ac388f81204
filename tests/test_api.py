"""`run` and `load_results`, from Python."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import rpht_bench as rb
from rpht_bench.errors import InputError
from rpht_bench.runner.events import RunFinished


@pytest.mark.slow
@pytest.mark.usefixtures("cli")
def test_run_and_load_results_give_each_rows_prediction():
    data = rb.load_dataset("wine")
    results = rb.run({"datasets": ["wine"], "methods": ["linear"], "repeats": 2}, jobs=1)
    pd.testing.assert_frame_equal(results.runs, rb.load_results("results").runs)
    rows = results.predictions("wine", "linear", repeat=1)
    assert sorted(rows.row) == list(range(178))
    assert rows.true.tolist() == [data.classes[data.y[row]] for row in rows.row]
    assert rows[list(data.classes)].idxmax(axis=1).tolist() == rows.prediction.tolist()
    errors = 100 * (rows.true != rows.prediction).groupby(rows.fold).mean()
    assert errors.tolist() == pytest.approx(results.runs.query("repeat == 1").error_pct.tolist())
    with pytest.raises(InputError, match="did you mean 'linear'"):
        results.predictions("wine", "liner")


@pytest.mark.slow
@pytest.mark.usefixtures("cli")
def test_run_takes_numpy_values_and_paths():
    rb.load_dataset("iris").frame().assign(kind=["a", "b"] * 75).to_csv("train.csv", index=False)
    methods = ({"use": "linear", "grid": {"C": np.logspace(0, 1, 2)}},)
    results = rb.run({"datasets": [Path("train.csv")], "methods": methods}, repeats=np.int64(1))
    assert set(results.runs.method) == {"linear [C=1.0]", "linear [C=10.0]"}


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("1nn", {"repeats": 0}, "repeats must be a whole number of at least 1"),
        ("1nn", {"seed": -1}, "seed must be"),
        ("1nn", {"jobs": -1}, "jobs must be"),
        ("1nn", {"methods": "cbp"}, "unknown method 'cbp'"),
        (len, {}, "must be a name, a class or an estimator"),
    ],
)
@pytest.mark.usefixtures("in_empty_folder")
def test_run_refuses_before_it_trains(method, options, message):
    with pytest.raises(InputError, match=message):
        rb.run({"datasets": ["iris"], "methods": [method]}, **options)
    assert not Path("results").exists()


NOTEBOOK = """
import numpy as np
from sklearn.base import BaseEstimator

SHIFT = 0

def answer():
    with open(PATH) as file:
        return SHIFT + int(file.read())

class Constant(BaseEstimator):
    def fit(self, X, y):
        self.answer_ = answer()

    def predict(self, X):
        return np.full(len(X), self.answer_)
"""


@pytest.mark.slow
@pytest.mark.usefixtures("cli")
def test_a_notebooks_class_is_retrained_when_and_only_when_it_changes(tmp_path_factory):
    path = tmp_path_factory.mktemp("elsewhere") / "answer.txt"
    session = {"__name__": "__main__", "PATH": str(path)}

    def run(cell):
        exec(cell, session)
        events = []
        spec = {"datasets": ["iris"], "methods": [session["Constant"]()], "repeats": 1, "folds": 3}
        results = rb.run(spec, callback=events.append)
        trained = sum(isinstance(event, RunFinished) for event in events)
        return trained, set(results.predictions("iris", "Constant").prediction)

    path.write_text("0")
    assert run(NOTEBOOK) == (3, {"setosa"})
    assert run(NOTEBOOK) == (0, {"setosa"})
    assert run("SHIFT = 1") == (3, {"versicolor"})
    path.write_text("1")
    assert run("") == (3, {"virginica"})


@pytest.mark.slow
@pytest.mark.reported
def test_the_results_of_a_frame_report_and_show_but_their_spec_does_not_run(cli):
    name = "<b>$x$</b>"
    frame = rb.load_dataset("wine").frame().assign(y=rb.load_dataset("wine").y)
    methods = ["dummy", {"name": name, "use": LogisticRegression(C=2)}]
    spec = {"datasets": [{"name": "iris", "frame": frame}], "methods": methods, "repeats": 1}
    results = rb.load_results(rb.run(spec).folder)

    for table, file in ((results.summary, "summary.csv"), (results.pairs, "pairs.csv")):
        written = pd.read_csv(results.folder / file)
        pd.testing.assert_frame_equal(table, written, check_dtype=False, rtol=1e-3)
    assert results.provenance.datasets["iris"].facts["rows"] == 178
    assert not results.provenance.datasets["iris"].label
    html = ElementTree.fromstring(results._repr_html_())
    assert [row[1].text for row in html.find("table/tbody")] == [name, "dummy"]
    assert name in repr(results)

    cli("report")
    assert "not saved" in cli(f"run {results.folder}/spec.yaml", expect=2).output


def test_a_polars_frame_is_read_as_the_same_pandas_frame_is():
    pl = pytest.importorskip("polars")
    rng = np.random.default_rng(0)
    times = pd.Timestamp("2024-03-20", tz="Europe/Paris") + pd.to_timedelta(range(60), "D")
    frame = pd.DataFrame(
        {
            "size": rng.normal(size=60),
            "count": pd.array([None, *rng.integers(9, size=59)], "Int64"),
            "user_id": pd.array([None, *(2**60 + rng.permutation(59) // 3)], "Int64"),
            "code": pd.Categorical(rng.choice(["1", "2", "3"], 60)),
            "flag": pd.array([None, *(rng.uniform(size=59) < 0.5)], "boolean"),
            "when": rng.permutation(times),
            "wait": pd.to_timedelta(rng.integers(99, size=60), "s"),
            "y": rng.choice(["a", "b"], 60),
        }
    )
    expected = rb.load_dataset(frame, target="y", shuffle=True)
    for table in (pl.from_pandas(frame), pl.from_pandas(frame).lazy()):
        data = rb.load_dataset(table, target="y", shuffle=True)
        assert (data.features, data.fingerprint) == (expected.features, expected.fingerprint)


def test_an_index_of_ids_or_dates_decides_the_splits_and_any_other_is_ignored():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=200), "y": rng.normal(size=200).cumsum()})
    assert rb.load_dataset(frame.set_axis(pd.date_range("2024", periods=200))).times is not None
    patients = pd.Index([f"P{row % 40}" for row in range(200)], name="patient_id")
    assert rb.load_dataset(frame.set_axis(patients), shuffle=True).groups.max() == 39
    assert rb.load_dataset(frame.sample(frac=1, random_state=0)).features == ("x",)


def test_a_tilde_is_the_home_folder_unless_it_starts_a_files_name(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for name in ("train.csv", "~copy.csv"):
        Path(name).write_text("x,y\n" + "".join(f"{n * n},{'ab'[n % 2]}\n" for n in range(12)))
    for train in ("~/train.csv", Path("~/train.csv")):
        assert len(rb.load_dataset(train, test="~copy.csv")) == 24
