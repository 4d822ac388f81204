"""`run` and `load_results`, from Python."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rpht_bench as rb
from rpht_bench.errors import InputError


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
        (rb.CBPClassifier(), {}, "name a class as"),
    ],
)
def test_run_refuses_before_it_trains(method, options, message):
    with pytest.raises(InputError, match=message):
        rb.run({"datasets": ["iris"], "methods": [method]}, **options)
    assert not Path("results").exists()
