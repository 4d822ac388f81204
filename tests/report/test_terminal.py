"""What the terminal shows of an experiment."""

import re

import numpy as np
import pytest

from rpht_bench.report import terminal
from rpht_bench.report.extras import Extras

PRINTED = Extras(printed={("vowel", "cbp"): (37.16, "Table 4.2")})


def line_of(text, method):
    return next(line for line in text.splitlines() if method in line.split())


def cells_of(text, method):
    return re.split(r" {2,}", line_of(text, method))


def flowed(text):
    return " ".join(text.split())


def test_the_terminal_says_what_is_missing(store):
    text = terminal.table([store("e", {"d": {"m": [2, np.nan]}}, full_repeats=10)])
    assert "1/4, 1 failed" in text
    assert "quick look: 1 of 10" in text
    assert re.search("Partial.* 2 of 4 runs", text)


@pytest.mark.parametrize("extras", [None, [PRINTED]])
def test_a_printed_value_shows_only_if_the_caller_gives_it(store, around, extras):
    text = terminal.table([store("vowel", {"vowel": {"cbp": around(9)}})], extras)
    assert ("37.16 (Table 4.2)" in text) == bool(extras)


def test_printed_and_each_setup_stand_side_by_side(store, around):
    faithful = store("vowel@faithful", {"vowel": {"cbp": around(36, runs=12)}}, protocol_repeats=10)
    scores = {"vowel": {"cbp": around(9), "op": around(8)}}
    text = terminal.table(
        [faithful, store("vowel", scores, variant={"optimizer": "gd"})], [PRINTED] * 2
    )
    assert re.search(r"faithful +strengthened \+ optimizer=gd", text)
    assert cells_of(text, "cbp") == [
        *("cbp", "37.16 (Table 4.2)", "36.0 ± 0.5", "1", "12", "9.00 ± 0.50", "1", "40")
    ]
    assert cells_of(text, "op")[2:6] == ["–", "–", "–", "8.00 ± 0.50"]
    assert re.search("faithful: .* 3 of .* 10 repeats", text)


@pytest.mark.parametrize(("task", "sign"), [("regression", 1), ("curve", -1)])
def test_the_ranking_tests_against_the_best(store, around, task, sign):
    losses = {"far": 0.2, "top": 0, "near": 0.004}
    scores = {name: around(0.5 + sign * loss, 0.02) for name, loss in losses.items()}
    text = terminal.ranking(store("e", {"d": scores}, task=task))
    assert line_of(text, "top").startswith("1")
    assert line_of(text, "near").endswith("inconclusive")
    assert line_of(text, "far").endswith("  worse")
    assert "Not shown to differ from top: near. Significantly worse than top: far." in flowed(text)


@pytest.mark.parametrize(
    ("lead", "said", "verdict"),
    [
        (0.001, "a and b tie", "negligible"),
        (1, "a has the best mean", "worse"),
    ],
)
def test_only_a_lead_that_shows_crowns_a_method(store, around, lead, said, verdict):
    values = around(5)
    scores = {"d": {"a": values, "b": values + lead}}
    text = terminal.ranking(store("e", scores, task="regression"))
    assert said in text
    assert line_of(text, "b").endswith(verdict)


@pytest.mark.parametrize(
    ("mine", "dummy", "said"),
    [
        ([0.1, 9, 0.3, 0.5], [10, 900, 30, 50], ["too few"]),
        ([10.1, 20, 30.1, 40], [10, 20, 30, 40], ["Nothing beats"]),
        ([5, 40, 20, 60], [10, 20, 30, 40], ["No method has a better mean"]),
        ([1, 2, 1, 2], [10, 11, 10, 11], []),
    ],
)
def test_no_better_than_the_dummy_is_told_from_too_few_runs(store, mine, dummy, said):
    methods = {"mine": {"use": "x:Mine"}, "mean": {"use": "dummy", "role": "dummy"}}
    results = store("e", {"d": {"mine": mine, "mean": dummy}}, task="regression", methods=methods)
    for text in (terminal.ranking(results), terminal.table([results])):
        assert re.findall("too few|Nothing beats|No method has a better mean", flowed(text)) == said


def test_a_method_without_the_metric_has_none_and_has_not_failed(store, around):
    scores = {
        "votes": around(1),
        "weak": {"error_pct": around(5), "auc": around(0.7, 0.01)},
        "strong": {"error_pct": around(9), "auc": around(0.9, 0.01)},
    }
    results = store("e", {"d": scores})
    results.provenance.datasets["d"].metric = "auc"
    text = terminal.ranking(results)
    assert line_of(text, "strong").startswith("1")
    assert cells_of(text, "votes")[:6] == ["–", "votes", "none", "–", "1", "40/40"]
    assert re.search("Not ranked.*votes", text)
    assert "failed" not in text
    assert "not yet made" not in text


def test_what_tuning_chose_is_counted(store):
    tuned = ['{"C": 1}', '{"C": 10}', '{"C": 10}', '{"C": 10}']
    results = store("e", {"d": {"svc": {"error_pct": [1, 2, 3, 4], "tuned": tuned}, "m": [1] * 4}})
    assert "svc chose C=10 in 3 of 4 runs." in terminal.table([results])


def test_runs_that_diverged_rank_last_without_a_warning(store):
    scores = {"wild": [np.inf, 1], "wilder": [np.inf, np.inf], "tame": [2, 3]}
    text = terminal.ranking(store("e", {"d": scores}, task="regression"))
    assert [cells_of(text, method)[0] for method in scores] == ["2", "2", "1"]


def test_a_lead_that_comes_from_failing_on_the_hard_splits_is_called_so(store):
    scores = {"lucky": [3, 3, 3, 3, *[np.nan] * 4], "steady": [2, 2, 2, 2, *[9] * 4]}
    text = flowed(terminal.ranking(store("e", {"d": scores}, task="regression")))
    assert "Significantly better than lucky: steady." in text
    assert "Use steady" in text


def test_a_large_lead_that_is_not_yet_significant_is_recommended_with_doubt(store):
    scores = {"d": {"mine": [0.1, 9, 0.3, 0.5], "dummy": [10, 900, 30, 50]}}
    methods = {"mine": {"use": "x:Mine"}, "dummy": {"use": "dummy", "role": "dummy"}}
    text = flowed(terminal.ranking(store("e", scores, task="regression", methods=methods)))
    assert text.endswith("If you must choose now, use mine.")


def test_the_ranking_shows_the_guard(store, around):
    router = {"error_pct": around(9.29), "unguarded_error_pct": around(25.7), "fell_back": 1}
    scores = {"router": router, "sound": router | {"fell_back": 0}, "cbp": around(9.29)}
    text = terminal.ranking(store("e", {"d": scores}))
    assert ["†" in line_of(text, method) for method in scores] == [True, False, False]
    assert re.search(r"† router .*100%.* 25\.7", text)


@pytest.mark.parametrize("setups", [1, 2])
@pytest.mark.parametrize("datasets", [1, 9])
def test_every_other_table_shows_the_guard_even_without_an_unguarded_value(store, setups, datasets):
    methods = {"router": {"error_pct": [9] * 4, "fell_back": [1, 1, 1, 0]}, "cbp": [8] * 4}
    results = store("e", {f"d{i}": methods for i in range(datasets)})
    assert "75%" in cells_of(terminal.table([results] * setups), "router")


@pytest.mark.parametrize(
    ("means", "advice"),
    [
        ({"dummy": 50, "linear": 20, "slow": 10, "quick": 12}, "Use slow"),
        ({"dummy": 50, "linear": 20, "slow": 10, "quick": 10.001}, "Use quick"),
        ({"dummy": 50, "linear": 20, "slow": 19.8, "quick": 21}, "Use linear"),
        ({"dummy": 50, "linear": 50.1, "slow": 49.99, "quick": 51}, "Use none"),
    ],
)
def test_the_ranking_ends_with_the_method_to_use(store, around, means, advice):
    seconds = {"slow": 9.0}
    scores = {
        name: {"mse": around(mean), "mae": 1000 * mean, "train_seconds": seconds.get(name, 1.0)}
        for name, mean in means.items()
    }
    methods = {name: {"use": name, "role": name} for name in ("dummy", "linear")}
    methods |= {name: {"use": f"x:{name}"} for name in ("slow", "quick")}
    results = store("e", {"d": scores}, task="regression", methods=methods)
    results.provenance.datasets["d"].target = "price"
    ending = flowed(terminal.ranking(results).split("\n\n")[-1])
    assert ending.startswith(advice)
    if advice == "Use slow":
        assert "10,000, in the units of price" in ending


@pytest.mark.parametrize("methods", [["m"], ["m", "m [inputs: raw]"]])
def test_many_data_sets_with_nothing_to_rank_are_each_printed(store, methods):
    scores = {f"d{i}": {method: [10 + i] for method in methods} for i in range(9)}
    text = terminal.table([store("e", scores)])
    assert all(f"d{i}: test error" in text for i in range(9))


def test_draws_show_the_range_and_the_mean_under_each_value(store):
    draws = [{"inputs": value} for value in ("raw", "scaled", "raw", "scaled")]
    scores = {"d": {"a": [10, 2, 20, 4], "b": [30, 30, np.nan, 50]}}
    text = terminal.table([store("e", scores, task="regression", draws=draws)])
    assert "2.0 to 20.0" in cells_of(text, "a")
    assert cells_of(text, "raw") == ["inputs", "raw", "2", "15.00", "30.0"]
    assert cells_of(text, "scaled") == ["", "scaled", "2", "3.00", "40.0"]
