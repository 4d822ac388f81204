import numpy as np
import pytest

from rpht_bench.analysis.evidence import gather
from rpht_bench.analysis.summary import summarise
from rpht_bench.report import studies, terminal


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


def test_the_share_of_the_gap_that_the_printed_settings_explain(store, around):
    usual = store("vowel", {"vowel": {"cbp": around(17.16), "rphs-mcgd": around(7.73)}})
    literal = store("as-printed", {"vowel": {"cbp": around(33.16), "rphs-mcgd": around(8.73)}})
    [study] = studies.explanations(gather({"vowel": usual, "as-printed": literal}))
    assert [row.cells[-1].text for row in study.grid.rows] == ["80%", "10%"]
    assert "most of the gap for CBP on VOWEL" in study.finding
    assert "half or less for RPHS-MCGD on VOWEL" in study.finding


def test_a_variation_is_set_beside_its_usual_experiment(store, around):
    means = {"vowel": 10, "vowel-by-speaker": 45}
    found = {name: store(name, {"vowel": {"cbp": around(mean)}}) for name, mean in means.items()}
    [study] = studies.explanations(gather(found))
    assert "rises in 1 of 1 row and falls in 0; the change is +35" in study.finding


@pytest.mark.parametrize(
    ("error", "said"), [(2, "a gain on SPAM"), (5, "neither a gain nor"), (8, "a loss on SPAM")]
)
def test_what_the_recursion_adds_is_computed(store, around, error, said):
    scores = {"rphs-plus": around(error), "learned-distributor": around(5), "svm": around(1)}
    standings, gain = studies.modern(gather({"modern": store("modern", {"spam": scores})}))
    assert standings.finding == "Lowest mean error: svm on SPAM."
    assert said in gain.finding
