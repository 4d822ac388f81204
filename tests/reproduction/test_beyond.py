import pytest

from rpht_bench.report import terminal
from rpht_bench.reproduction.extras import extras_for


@pytest.fixture
def real_tables(store):
    """Three tables of classes and two of numbers. Error and log loss disagree about the winner."""

    def runs(loss, seconds):
        costs = {"train_seconds": seconds, "predict_seconds": 0.0}
        return {
            "error_pct": [10 / loss] * 4,
            "log_loss": loss,
            "mse": loss**2,
            "rmse": loss,
        } | costs

    losses = {"c1": 0.5, "c2": 0.5, "c3": 2.0, "r1": 0.25, "r2": 1.0}
    scores = {
        name: {
            "catboost": runs(1, 8.0),
            "lightgbm-tuned": runs(4, 1.0),
            "rphs-plus": runs(loss, 2.0),
        }
        for name, loss in losses.items()
    }
    results = store("real-tables", scores)
    results.provenance.role = "beyond"
    for name, record in results.provenance.datasets.items():
        is_regression = name.startswith("r")
        record.task = "regression" if is_regression else "classification"
        record.metric = "rmse" if is_regression else "log_loss"
    return results


def test_both_tasks_are_summed_up_by_their_own_metrics(real_tables):
    table = extras_for(real_tables).summary.table
    assert table.columns[:5] == ["against", "log loss", "RMSE", "CPU", "wins/ties/losses"]
    assert [[cell.text for cell in row.cells[:5]] for row in table.rows] == [
        ["CatBoost", f"{0.5 ** (1 / 3):.3f}", "0.500", "0.250", "3/1/1"],
        ["LightGBM, tuned", f"{0.5 ** (1 / 3) / 4:.3f}", "0.125", "2.000", "5/0/0"],
    ]
    assert "3/1/1" in terminal.table([real_tables], [extras_for(real_tables)])


def test_there_is_no_summary_without_a_rival(store, around):
    results = store("real-tables", {"c1": {"rphs-plus": around(5)}})
    results.provenance.role = "beyond"
    assert extras_for(results).summary is None
