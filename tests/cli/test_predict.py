"""Using the winner: `predict`, and the same jobs from Python."""

import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import rpht_bench as rb
from rpht_bench.errors import InputError


@pytest.fixture
def table():
    """train.csv, where a red fruit is ripe; and its table."""
    rng = np.random.default_rng(0)
    colour = rng.choice(["red", "green", "blue"], 120)
    table = pd.DataFrame({"size": rng.normal(size=120).round(3), "colour": colour})
    table["ripe"] = np.where(colour == "red", "+1", "=no")
    table.to_csv("train.csv", index=False)
    return table


@pytest.mark.parametrize("method", ["rphs-plus", "linear", "cbp"])
def test_predict_matches_columns_by_name_and_takes_gaps_and_new_categories(cli, table, method):
    Path("new.csv").write_text("note;Colour;size\na;red;0,5\nb;green;\nc;purple;1,5\nd;red;-1\n")
    written = pd.read_csv(
        io.StringIO(cli(f"predict train.csv new.csv --method {method}").stdout), dtype=str
    )
    assert list(written) == ["prediction", "+1", "'=no"]
    assert written.prediction[[0, 1, 3]].tolist() == ["+1", "'=no", "+1"]
    np.testing.assert_allclose(written.iloc[:, 1:].astype(float).sum(axis=1), [1] * 4, rtol=1e-5)


def test_predict_regresses_and_a_method_without_probabilities_gives_none(cli, table):
    table.assign(price=100 + 10 * table["size"]).to_csv("train.csv", index=False)
    table[:3].to_csv("new.csv", index=False)
    cli("predict train.csv new.csv --method linear --set alpha=1e-9 --output out.csv")
    np.testing.assert_allclose(pd.read_csv("out.csv").prediction, 100 + 10 * table["size"][:3])
    result = cli("predict train.csv new.csv --target ripe --drop price --method svm")
    assert result.stdout.split()[0] == "prediction"
    assert "no probabilities" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("short.csv", "colour"),
        ("train.csv --output train.csv --force", "is one of the inputs"),
        ("train.csv --output short.csv", "exists; choose another"),
        ("train.csv --set seed=1", "unknown parameter 'seed'"),
        ("train.csv --set scaling=log", "unknown scaling 'log'"),
        ("train.csv --method som", "som is for clustering"),
        ("train.csv --method cbp --set max_epochs=0", "max_epochs must be at least 1"),
    ],
)
def test_predict_refuses(cli, table, line, message):
    Path("short.csv").write_text("size\n1.5\n2.5\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in cli(f"predict train.csv {line}", expect=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_make_model_is_a_pipeline_that_takes_a_raw_frame(table):
    X, y = table[["size", "colour"]], table.ripe
    assert cross_val_score(rb.make_model("cbp", max_hidden_units=2), X, y, cv=3).min() == 1
    model = pickle.loads(pickle.dumps(rb.make_model("svm").fit(X, y)))
    assert model.predict(pd.DataFrame({"size": [np.nan], "colour": ["red"]})).tolist() == ["+1"]
    assert rb.make_model("cbp", setup="faithful")[-1].optimizer == "gd"


@pytest.mark.usefixtures("cli")
def test_run_and_load_results_give_each_rows_prediction():
    data = rb.load_dataset("wine")
    results = rb.run({"datasets": ["wine"], "methods": ["linear"], "repeats": 2}, jobs=1)
    pd.testing.assert_frame_equal(results.runs, rb.load_results("results").runs)
    found = results.predictions("wine", "linear", repeat=1)
    assert sorted(found.row) == list(range(178))
    assert found.true.tolist() == [data.classes[data.y[row]] for row in found.row]
    assert found[list(data.classes)].idxmax(axis=1).tolist() == found.prediction.tolist()
    errors = 100 * (found.true != found.prediction).groupby(found.fold).mean()
    assert errors.tolist() == pytest.approx(results.runs.query("repeat == 1").error_pct.tolist())
    with pytest.raises(InputError, match="did you mean 'linear'"):
        results.predictions("wine", "liner")


PLAIN = """
import numpy as np

class Plain:
    def __init__(self, answer=None):
        self.answer = answer

    def fit(self, X, y, X_val, y_val):
        assert set(y) == {0, 1} and len(X) == 2 * len(X_val) == 2 * len(y_val)
        self.means = np.array([X[y == each].mean(axis=0) for each in (0, 1)])

    def predict(self, X):
        if self.answer == "raise":
            raise RuntimeError("out of luck")
        if self.answer == "guess":
            return np.random.randint(2, size=len(X))
        nearest = np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)
        return nearest if self.answer is None else np.full(len(X), self.answer)
"""


def test_predict_and_make_model_take_any_class_that_a_run_takes(cli, table):
    Path("plain.py").write_text(PLAIN)
    line = "predict train.csv train.csv --method plain.py:Plain"
    assert [word.lstrip("'") for word in cli(line).stdout.split()[1:]] == table.ripe.tolist()
    assert cli(f"{line} --set answer=guess").stdout == cli(f"{line} --set answer=guess").stdout
    model = rb.make_model("plain.py:Plain", scaling="minmax")
    assert cross_val_score(model, table[["size", "colour"]], table.ripe, cv=4).min() == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("plain.py:Plain --set answer=raise", 'raise RuntimeError("out of luck")'),
        ("plain.py:Plain --set answer=-1", "the classes that fit was given"),
        ("linear --set C=-1", "'C' parameter"),
    ],
)
def test_predict_says_why_a_method_failed_and_writes_nothing(cli, table, options, message):
    Path("plain.py").write_text(PLAIN)
    line = f"predict train.csv train.csv --output out.csv --method {options}"
    assert message in cli(line, expect=1).stderr
    assert not Path("out.csv").exists()


def test_a_booster_is_told_its_categories_and_a_tuned_method_shuffles(table):
    model = rb.make_model("lightgbm", max_trees=3).fit(table[["size", "colour"]], table.ripe)
    assert model["learn"].categorical_ == [1]
    assert rb.make_model("svm", "regression")["learn"].cv.shuffle


@pytest.mark.usefixtures("cli")
def test_run_takes_numpy_values_and_paths(table):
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
        (rb.CBPClassifier(), {}, "name a class as"),
    ],
)
def test_run_refuses_before_it_trains(method, options, message):
    with pytest.raises(InputError, match=message):
        rb.run({"datasets": ["iris"], "methods": [method]}, **options)
    assert not Path("results").exists()
