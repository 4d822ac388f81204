"""`rpht-bench predict`, through the command line."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import balanced_accuracy_score, log_loss

from rpht_bench import load_results


@pytest.fixture
def fruit(cli):
    """Write train.csv, in which a red fruit is ripe, and return its table."""
    rng = np.random.default_rng(0)
    colour = rng.choice(["red", "green", "blue"], 120)
    table = pd.DataFrame({"size": rng.normal(size=120).round(3), "colour": colour})
    table["ripe"] = np.where(colour == "red", "yes", "no")
    table.to_csv("train.csv", index=False)
    return table


def output_of(result, **options):
    return pd.read_csv(io.StringIO(result.stdout), keep_default_na=False, **options)


@pytest.mark.parametrize("method", ["rphs-plus", "linear", "cbp"])
def test_columns_match_by_name_with_missing_values_and_new_categories(cli, fruit, method):
    Path("new.csv").write_text("note,Colour,size\na,red,0.5\nb,green,\nc,purple,1.5\nd,red,-1\n")
    written = output_of(cli(f"predict train.csv new.csv --method {method}"))
    assert list(written) == ["prediction", "no", "yes"]
    assert written.prediction[[0, 1, 3]].tolist() == ["yes", "no", "yes"]
    np.testing.assert_allclose(written.no + written.yes, 1, rtol=1e-5)


def test_a_method_without_probabilities_gives_one_column(cli, fruit):
    assert list(output_of(cli("predict train.csv train.csv --method svm"))) == ["prediction"]


def test_regression_trains_on_every_row_and_keeps_every_digit(cli):
    x = np.random.default_rng(0).normal(size=(60, 1)).round(3)
    y = 1.7e12 + 1000 * x[:, 0] + np.arange(60) % 7
    pd.DataFrame({"x": x[:, 0], "y": y}).to_csv("train.csv", index=False)
    cli("predict train.csv train.csv --method linear --set scaling=none --output new/out.csv")
    expected = Ridge().fit(x, y).predict(x)
    np.testing.assert_allclose(pd.read_csv("new/out.csv").prediction, expected, rtol=0, atol=0.01)


def write_labels(labels):
    y = np.resize(labels, 20 * len(labels))
    code = np.resize(list("abcdefghijklmnop")[: len(labels)], len(y))
    noise = np.random.default_rng(0).normal(size=len(y)).round(3)
    pd.DataFrame({"code": code, "noise": noise, "y": y}).to_csv("train.csv", index=False)
    return y.tolist()


@pytest.mark.parametrize(
    "labels",
    [["+", "-"], ["-5 or less", "+5 or more", "0"], ["<", "=", "@home", "'tis", "+/-", "-1 (low)"]],
)
def test_labels_join_back_to_the_truth(cli, labels):
    truth = write_labels(labels)
    result = cli("predict train.csv train.csv --method linear")
    written = output_of(result, dtype=str)
    assert written.prediction.tolist() == truth
    assert set(written) == {"prediction", *labels}
    assert "apostrophe" not in result.stderr


def test_a_label_that_calls_a_function_is_escaped_and_reported(cli):
    write_labels(['=HYPERLINK("x")', "safe"])
    result = cli("predict train.csv train.csv --method linear --id y")
    cells = {cell for row in csv.reader(result.stdout.splitlines()) for cell in row}
    assert '\'=HYPERLINK("x")' in cells
    assert not any(cell.startswith("=") for cell in cells)
    assert "apostrophe" in result.stderr


def test_the_id_is_copied_as_typed_and_each_row_gives_one_row(cli, fruit):
    Path("new.csv").write_text("size,colour,ref\n1,red,007\n,,\n2,blue,NA\n2,red,1.50\n")
    written = output_of(cli("predict train.csv new.csv --method linear --id ref"), dtype=str)
    assert list(written)[:2] == ["ref", "prediction"]
    assert written.ref.tolist() == ["007", "", "NA", "1.50"]
    assert written.prediction[[0, 2, 3]].tolist() == ["yes", "no", "yes"]


@pytest.mark.slow
@pytest.mark.parametrize("method", ["rphs-kernel", "lightgbm"])
def test_validation_keeps_each_patient_whole(cli, method):
    """The labels are coin flips, so only a model that has memorised patients is confident."""
    rng = np.random.default_rng(0)
    patients = pd.DataFrame(rng.normal(size=(260, 4)).round(2), columns=list("abcd"))
    patients["patient_id"] = [f"P{number}" for number in range(260)]
    patients["status"] = rng.choice(["ill", "well"], 260)
    visits = patients[:60].sample(frac=6, replace=True, random_state=0)
    visits[list("abcd")] += rng.normal(0, 0.03, (len(visits), 4)).round(2)
    visits.to_csv("train.csv", index=False)
    patients[60:].to_csv("new.csv", index=False)
    written = output_of(cli(f"predict train.csv new.csv --method {method}"))
    assert log_loss(patients.status[60:], written[["ill", "well"]]) < 0.8


def write_claims(name, rows, seed):
    """One row in twelve is a claim, and is shifted by one deviation: at best 69% are found."""
    rng = np.random.default_rng(seed)
    is_claim = rng.uniform(size=rows) < 1 / 12
    table = pd.DataFrame(
        {"risk": rng.normal(is_claim).round(4), "age": rng.normal(size=rows).round(4)}
    )
    table.assign(claim=np.where(is_claim, "yes", "no")).to_csv(name, index=False)
    return np.where(is_claim, "yes", "no")


@pytest.mark.parametrize(
    ("options", "low", "high"),
    [
        ("", 0.64, 0.74),
        ("--set class_weight=balanced", 0.64, 0.74),
        ("--metric error_pct", 0.5, 0.55),
    ],
)
def test_a_rare_class_is_predicted_for_the_metric(cli, options, low, high):
    write_claims("train.csv", 1200, seed=0)
    truth = write_claims("new.csv", 3000, seed=1)
    written = output_of(cli(f"predict train.csv new.csv --method linear {options}"))
    assert low <= balanced_accuracy_score(truth, written.prediction) <= high


@pytest.mark.slow
def test_compare_decides_for_its_metric_without_training_again(cli):
    write_claims("claims.csv", 1200, seed=0)
    line = "compare claims.csv --methods linear --repeats 1"
    cli(line)
    balanced = load_results("results/claims")
    means = balanced.runs.groupby("method")[["error_pct", "balanced_error_pct"]].mean()
    assert means.loc["linear", "balanced_error_pct"] == pytest.approx(31, abs=5)
    assert means.loc["dummy"].tolist() == pytest.approx([100 / 12, 50], abs=2)
    rows = balanced.predictions("claims", "linear")
    assert 100 * (1 - balanced_accuracy_score(rows.true, rows.prediction)) == pytest.approx(
        means.loc["linear", "balanced_error_pct"], abs=0.2
    )

    cli(f"{line} --metric error_pct")
    plain = load_results("results/claims").runs
    assert plain.query("method == 'linear'").error_pct.mean() < 10
    assert plain.train_seconds.tolist() == balanced.runs.train_seconds.tolist()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("short.csv", "colour"),
        ("train.csv --output train.csv --force", "inputs"),
        ("train.csv --output nodir/../train.csv", "inputs"),
        ("train.csv --output link.csv --force", "inputs"),
        ("train.csv --output nodir/../mine.py --force --method mine.py:Mine", "inputs"),
        ("train.csv --output short.csv", "--force"),
        ("train.csv --output nodir/deeper/../../short.csv", "--force"),
        ("train.csv --output nodir/..", "not a file"),
        ("train.csv --id reference", "reference"),
        ("train.csv --metric mse", "'mse'"),
        ("train.csv --set seed=1", "'seed'"),
        ("train.csv --set scaling=log", "'log'"),
        ("train.csv --method som", "clustering"),
        ("train.csv --method cbp --set max_epochs=0", "max_epochs"),
    ],
)
def test_a_refusal_changes_no_file(cli, fruit, line, message):
    Path("short.csv").write_text("size\n1.5\n2.5\n")
    Path("mine.py").write_text(PLAIN)
    Path("link.csv").symlink_to("train.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in cli(f"predict train.csv {line}", expect=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


PLAIN = """
import numpy as np

class Plain:
    def __init__(self, answer=None):
        self.answer = answer

    def fit(self, X, y, X_val, y_val):
        print("chatter")
        assert set(y) == {0, 1} and len(X) > len(X_val) == len(y_val) > 0
        self.means = np.array([X[y == label].mean(axis=0) for label in (0, 1)])

    def predict(self, X):
        if self.answer == "raise":
            raise RuntimeError("out of luck")
        if self.answer == "guess":
            return np.random.randint(2, size=len(X))
        nearest = np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)
        return nearest if self.answer is None else np.full(len(X), self.answer)
"""


def test_it_takes_any_class_that_a_run_takes(cli, fruit):
    Path("plain.py").write_text(PLAIN)
    line = "predict train.csv train.csv --method plain.py:Plain"
    assert output_of(cli(line)).prediction.tolist() == fruit.ripe.tolist()
    assert cli(f"{line} --set answer=guess").stdout == cli(f"{line} --set answer=guess").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("plain.py:Plain --set answer=raise", 'raise RuntimeError("out of luck")'),
        ("plain.py:Plain --set answer=-1", "-1"),
        ("linear --set C=-1", "'C'"),
    ],
)
def test_a_failed_method_says_why_and_writes_nothing(cli, fruit, options, message):
    Path("plain.py").write_text(PLAIN)
    line = f"predict train.csv train.csv --output out.csv --method {options}"
    assert message in cli(line, expect=1).stderr
    assert not Path("out.csv").exists()
