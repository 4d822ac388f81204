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
