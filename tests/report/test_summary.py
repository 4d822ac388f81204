import numpy as np
import pytest

from rpht_bench.analysis.summary import summarise
from rpht_bench.report import terminal


def line_of(text, method):
    return next(line for line in text.splitlines() if method in line.split())


def test_the_summary_counts_failed_and_missing_runs(store):
    scores = {"whole": [1, 2, 3, 6], "some": [2, np.nan], "none": []}
    summary = summarise(store("e", {"d": scores})).set_index("method")
    assert summary[["runs", "failed", "planned"]].to_numpy().tolist() == [
        [4, 0, 4],
        [1, 1, 4],
        [0, 0, 4],
    ]
    reach = 3.1824 * np.sqrt((1 / 4 + 1 / 3) * 14 / 3)
    assert summary.loc["whole", ["mean", "high"]].tolist() == pytest.approx([3, 3 + reach], 1e-4)


def test_the_terminal_says_what_is_missing(store):
    text = terminal.table(store("e", {"d": {"m": [2, np.nan]}}, full_repeats=10))
    assert "1/4, 1 failed" in text
    assert "quick look: 1 of 10" in text
    assert "2 of 4 runs not yet made" in text


@pytest.mark.parametrize("bundled", [True, False])
def test_only_a_bundled_experiment_meets_the_printed_figure(store, around, bundled):
    text = terminal.table(store("vowel", {"vowel": {"cbp": around(9)}}, bundled=bundled))
    assert ("37.16 (Table 4.2)" in text) == bundled


@pytest.mark.parametrize(("task", "sign"), [("classification", 1), ("curve", -1)])
def test_the_ranking_tests_against_the_best(store, around, task, sign):
    scores = {
        name: around(10 + sign * loss) for name, loss in {"far": 5, "top": 0, "near": 0.1}.items()
    }
    text = terminal.ranking(store("e", {"d": scores}, task=task))
    assert line_of(text, "top").startswith("1")
    assert line_of(text, "near").endswith("not shown to be worse")
    assert line_of(text, "far").endswith("  worse")
