import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from rpht_bench.reproduction.accounts import kruskal_wallis
from rpht_bench.reproduction.causes import NO_CAUSE, WrittenCause, written_causes
from rpht_bench.reproduction.printed_errors import printed_errors
from rpht_bench.reproduction.printed_report import PrintedReport
from rpht_bench.reproduction.published import contents, printed_values
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.results.folder import read_all

# Two choices of sensitivity-classification, whose first values are the faithful setup's.
DRAWS = [
    {"inputs": inputs, "genes": genes}
    for _ in range(8)
    for inputs in ("raw", "standardised")
    for genes in ("±1", "±2", "±5")
]
IS_SCALED = np.array([draw["inputs"] == "standardised" for draw in DRAWS])


@pytest.fixture
def report(tmp_path):
    return lambda: PrintedReport(gather(read_all(tmp_path).values())[0])


@pytest.fixture
def row(report):
    """Return the first row of printed.csv for a method on a data set."""

    def find(dataset, method):
        rows = pd.read_csv(io.StringIO(report().files["printed.csv"])).astype(object).fillna("")
        return rows[(rows.dataset == dataset) & (rows.method == method)].iloc[0]

    return find


@pytest.fixture
def store_draws(store):
    """Store one error for each draw. A task with one run a repeat numbers them as draws are."""

    def write(dataset, method, errors):
        scores = {dataset: {method: {"misassigned": errors, "error_pct": errors}}}
        facts = {"task": "clustering", "role": "sensitivity", "draws": DRAWS}
        store("sensitivity-classification@faithful", scores, **facts)

    return write


def test_a_result_that_several_tables_print_counts_once():
    def printed(dataset, method):
        errors = [e for e in printed_errors() if (e.dataset, e.method) == (dataset, method)]
        return [(error.value, error.tables) for error in errors]

    assert printed("pendigits", "cbp") == [(6.5, ("6.5", "7.1"))]  # 6.50% and 0.935
    assert printed("vowel", "rphs-mcgd") == [(17.73, ("4.2", "5.1", "6.2", "7.3"))]  # and 0.823
    assert printed("vowel", "cbp") == [(37.16, ("4.2", "5.1", "6.2")), (33.5, ("7.3",))]
    assert printed("glass", "rphs-stepwise") == [(35.09, ("4.3",))]


def test_no_printed_error_is_left_out():
    metrics = {"error_pct", "unvoted_error_pct", "accuracy", "misassigned", "mse"}
    places = sorted(key[:3] for key in printed_values() if key.metric in metrics)
    listed = [(table, e.dataset, e.method) for e in printed_errors() for table in e.tables]
    assert sorted(set(listed)) == sorted(set(places))


def test_a_match_needs_no_cause(store, around, row):
    store("vowel@faithful", {"vowel": {"rsl-cc": around(10)}})
    store("vowel", {"vowel": {"rsl-cc": around(5)}})
    matched = row("vowel", "rsl-cc")  # printed: 9.84
    assert (matched.status, matched.cause, matched.choice) == ("matched", "", "")
    assert (matched.faithful, matched.strengthened) == pytest.approx((10, 5))
    assert row("vowel", "cbp").status == "not run"


def test_the_choice_that_reaches_an_error_is_named(store, store_draws, around, row):
    store("vowel@faithful", {"vowel": {"rsl-cc": around(20)}})
    store_draws("vowel", "rsl-cc", around(20, runs=48) - 10 * IS_SCALED)
    reached = row("vowel", "rsl-cc")
    assert (reached.status, reached.choice, reached.in_range) == (
        "reached",
        "inputs: standardised",
        1,
    )
    assert 20 <= reached.draws_near <= 24
    assert "0 of 24" in reached.cause  # with raw inputs


def test_a_choice_that_leads_away_from_the_error_is_not_named(store, store_draws, around, row):
    store("vowel@faithful", {"vowel": {"rsl-cc": around(11.5)}})
    store_draws("vowel", "rsl-cc", around(11.5, 1.5, runs=48) + 10 * IS_SCALED)
    assert row("vowel", "rsl-cc")[["status", "choice"]].tolist() == ["reached", ""]


def test_kruskal_wallis_is_scipys_even_with_ties():
    rng = np.random.default_rng(0)
    values, groups = pd.Series(rng.integers(8, size=30)), pd.Series(rng.integers(3, size=30))
    expected = stats.kruskal(*(values[groups == group] for group in range(3))).pvalue
    assert kruskal_wallis(values.rank(), groups) == pytest.approx(expected)


def test_no_choice_is_named_when_none_matters(store, store_draws, around, row):
    store("vowel@faithful", {"vowel": {"rsl-cc": around(12)}})
    store_draws("vowel", "rsl-cc", around(12, 3, runs=48))
    assert row("vowel", "rsl-cc")[["status", "choice"]].tolist() == ["reached", ""]


@pytest.mark.parametrize(
    ("errors", "status"),
    [
        pytest.param(np.linspace(15, 25, 48), "out of reach", id="all above"),
        pytest.param([9.84] + [20.0] * 47, "out of reach", id="one lucky split"),
        pytest.param(np.where(IS_SCALED, 2.0, 20.0), "out of reach", id="a gap"),
        pytest.param([np.inf] * 8 + [9.84] * 40, "reached", id="some diverge"),
        pytest.param([9.84] * 48, "reached", id="all equal"),
        pytest.param([9.84] * 19, "not sampled", id="too few"),
    ],
)
def test_the_status_follows_the_draws(store, store_draws, around, row, errors, status):
    store("vowel@faithful", {"vowel": {"rsl-cc": around(20)}})
    store_draws("vowel", "rsl-cc", errors)
    assert row("vowel", "rsl-cc").status == status


def test_the_spirals_take_the_nearer_form_and_are_not_counted(store, around, row):
    scores = {"two-spiral": {"rsl-cc": around(2)}, "two-spiral-split": {"rsl-cc": around(11)}}
    store("two-spiral@faithful", scores)
    spirals = row("two-spiral-split", "rsl-cc")  # printed: 10.82
    assert (spirals.status, spirals.counted) == ("reached", 0)
    assert spirals.choice.startswith("form: ")


def test_matches_are_counted_beside_those_of_1nn(store, around, report, monkeypatch):
    calibration = [
        contents().calibration[0].model_copy(update={"methods": ["cbp"], "datasets": ["spam"]})
    ]
    monkeypatch.setattr(contents(), "calibration", calibration)
    means = {"1nn": 20.6, "cbp": 27.9, "rphs-gad": 20.7, "p-rphs-2": 15, "rphs-separation": 18.7}
    methods = {name: {"use": name} for name in means}
    methods["1nn"]["role"] = "nearest-neighbour"
    store(
        "spam@faithful", {"spam": {m: around(mean) for m, mean in means.items()}}, methods=methods
    )
    count = report().count("thesis")  # printed: 27.92, 20.75, 20.65 and 18.76
    assert count.statuses == {"matched": 2, "not sampled": 1}
    assert (count.nearest_neighbour_matched, count.matched_by_both) == (2, 1)
    assert (report().count("mola").counted, report().counts["Both"].counted) == (0, 3)


def test_the_runs_show_some_causes(store, around, row):
    scores = {"rphs-mcgd": {"error_pct": around(6), "recursions": 47}, "op": around(10)}
    store("letter@faithful", {"letter": scores})
    assert "is 47" in row("letter", "rphs-mcgd").cause  # printed: 21.3 and 22
    assert "footnote 7" in row("letter", "op").cause


def test_a_written_cause_is_given_only_on_its_side(store, around, row, monkeypatch):
    cause = WrittenCause(datasets=["letter"], when_ours_is="lower", cause="Longer training.")
    monkeypatch.setattr("rpht_bench.reproduction.causes.written_causes", lambda: [cause])
    store("letter@faithful", {"letter": {"cbp": around(10), "rsl-cc": around(30)}})
    assert row("letter", "cbp").cause == "Longer training."
    assert row("letter", "rsl-cc").cause == NO_CAUSE


def test_written_causes_and_calibration_name_printed_errors():
    printed = {(error.dataset, error.method) for error in printed_errors()}
    for entry in [*written_causes(), *contents().calibration]:
        named = {(d, m) for d, m in printed if d in entry.datasets}
        assert {dataset for dataset, _ in named} == set(entry.datasets)
        assert set(entry.methods) <= {method for _, method in named}
