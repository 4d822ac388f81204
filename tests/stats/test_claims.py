from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from pydantic import ValidationError

from rpht_bench.report.claims import planned_scores
from rpht_bench.spec.design import balanced_design
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import evaluate
from rpht_bench.stats.comparisons import Study

DRAWS = balanced_design({"inputs": ["raw", "scaled"], "units": ["few", "many"]}, 40, seed=0)
IS_RAW = np.array([draw["inputs"] == "raw" for draw in DRAWS])


def claim_on(datasets, group=None, **keys):
    compare = {"methods": ["a"], "against": ["b"], "datasets": list(datasets)} | (group or {})
    return Claim(statement="", compare=[compare], **keys)


@pytest.fixture
def result_of(store):
    """Test a claim about method a against method b, on every data set in `scores`."""

    def run(scores, expect="better", metric="error_pct", study=None, reading=None, **keys):
        results = store("study", scores)
        settings = {"corrected": False} | (study or {})
        if settings.get("over") == "draws":
            runs = results.runs.assign(
                repeat=4 * results.runs["repeat"] + results.runs.fold, fold=0
            )
            provenance = results.provenance.model_copy(update={"draws": DRAWS})
            results = replace(results, runs=runs, provenance=provenance)
        claim = claim_on(scores, {"expect": expect, "metric": metric}, **keys)
        return evaluate(claim, Study("", partial(planned_scores, results), **settings), reading)

    return run


@pytest.fixture
def apart(around):
    """Make scores in which a's error is b's plus an effect, with a data set for each effect."""

    def scores(*effects, sd=1):
        base = around(20, 3)
        return {f"d{i}": {"a": base + around(e, sd), "b": base} for i, e in enumerate(effects)}

    return scores


def printed_as(method, rival):
    return {"printed": lambda *_: (method, rival)}


@pytest.mark.parametrize(
    ("expect", "effect", "sd", "verdict"),
    [
        ("lower", -2, 1, "holds"),
        ("lower", -0.3, 0.1, "holds"),  # it is small, but nothing larger was printed
        ("lower", 2, 1, "refuted"),
        ("lower", -0.7, 4, "inconclusive"),
        ("lower", -0.1, 0.5, "negligible"),
        ("higher", 2, 1, "holds"),
        ("higher", -2, 1, "refuted"),
        ("worse", 2, 1, "holds"),
        ("no worse", -5, 1, "holds"),
        ("no worse", 0.5, 0.2, "holds"),
        ("no worse", 0, 6, "inconclusive"),
        ("no worse", 1.5, 0.2, "refuted"),
        ("no effect", 0.3, 0.2, "holds"),
        ("no effect", -0.3, 0.2, "holds"),
        ("no effect", 0, 6, "inconclusive"),
        ("no effect", 3, 1, "refuted"),
        ("no effect", -3, 1, "refuted"),
    ],
)
def test_each_verdict_arises_from_runs_that_deserve_it(
    result_of, apart, expect, effect, sd, verdict
):
    result = result_of(apart(effect, sd=sd), expect)
    assert result.verdict == verdict
    assert result.deciding.effect.mean == pytest.approx(effect, abs=1e-6)


def test_the_plain_test_is_scipys_and_the_corrected_one_is_more_cautious(result_of, apart):
    from scipy.stats import ttest_rel

    scores = apart(-1.5, sd=3)
    plain, corrected = (result_of(scores, study={"corrected": flag}) for flag in (False, True))
    assert plain.deciding.p == pytest.approx(ttest_rel(*scores["d0"].values()).pvalue)
    assert (plain.verdict, corrected.verdict) == ("holds", "inconclusive")


def test_identical_runs_differ_negligibly_and_are_no_worse(result_of, around):
    scores = {"d": dict.fromkeys("ab", around(9))}
    assert result_of(scores).verdict == "negligible"
    assert result_of(scores, "no worse").verdict == "holds"


@pytest.mark.parametrize(("gain", "verdict"), [(3, "holds"), (1.5, "holds"), (0.3, "negligible")])
def test_a_trivial_effect_wins_nothing_where_a_larger_one_was_printed(
    result_of, apart, gain, verdict
):
    result = result_of(apart(-gain, sd=0.1), study=printed_as(17, 20))
    assert (result.verdict, result.deciding.falls_short) == (verdict, gain < 3)


@pytest.mark.parametrize("keys", [{}, {"fall_pct": 0}, {"fall_pct": 10}, {"ratio": 1}])
@pytest.mark.parametrize("metric", ["auc", "f1_macro"])
def test_by_default_a_claim_wants_more_of_a_metric_where_more_is_better(
    store, around, metric, keys
):
    runs = {
        method: {"error_pct": around(9), metric: around(value, 0.001)}
        for method, value in [("a", 0.9), ("b", 0.7)]
    }
    study = Study("", partial(planned_scores, store("study", {"d": runs})), corrected=False)
    assert evaluate(claim_on("d", {"metric": metric}, **keys), study).verdict == "holds"
    swapped = {"metric": metric, "methods": ["b"], "against": ["a"]}
    assert evaluate(claim_on("d", swapped, **keys), study).verdict == "refuted"


@pytest.mark.parametrize(("auc", "verdict"), [(0.95, "holds"), (0.895, "holds"), (0.85, "refuted")])
def test_no_worse_follows_the_direction_and_scale_of_its_metric(result_of, around, auc, verdict):
    runs = {
        method: {"error_pct": around(9), "auc": around(value, 0.001)}
        for method, value in [("a", auc), ("b", 0.9)]
    }
    assert result_of({"d": runs}, "no worse", "auc").verdict == verdict


@pytest.mark.parametrize(
    ("second", "verdict"), [(-3, "holds"), (0, "inconclusive"), (3, "refuted")]
)
def test_a_claim_on_each_data_set_goes_by_its_weakest(result_of, apart, second, verdict):
    result = result_of(apart(-4, second, sd=4))
    assert (result.verdict, result.deciding.datasets) == (verdict, ("d1",))


def test_holms_correction_applies_to_the_verdict_that_one_test_could_force(result_of, apart):
    def verdict(effect, n_tests, **keys):
        return result_of(apart(*[effect] * n_tests, sd=5), **keys).verdict  # p = 0.038 for each

    assert [verdict(-1.7, 2), verdict(1.7, 1)] == ["holds", "refuted"]
    assert verdict(1.7, 2) == "inconclusive"
    assert verdict(-1.7, 2, over="best") == "inconclusive"
    assert verdict(1.7, 2, over="best") == "refuted"


def test_pooling_decides_what_no_data_set_can_alone(result_of, apart):
    result = result_of(apart(-1, -1, -1, -1, sd=4), over="average")
    assert (result.verdict, result.deciding.effect.mean) == ("holds", pytest.approx(-1))
    assert {single.verdict for single in result.singles} == {"inconclusive"}


def test_a_partial_run_shows_its_effect_but_settles_no_average(result_of, apart):
    result = result_of(apart(-6, np.nan), over="average")
    assert (result.verdict, result.deciding.effect.mean) == ("inconclusive", pytest.approx(-6))
    assert result.deciding.missing == ("d1",)


@pytest.mark.parametrize(
    ("effects", "rests_on"), [((-22, -0.2), "d0"), ((0.5, -20, 0.5), "d1"), ((-20, -3), None)]
)
def test_a_win_that_rests_on_one_data_set_is_flagged(result_of, apart, effects, rests_on):
    result = result_of(apart(*effects, sd=0.2), over="average")
    assert result.verdict == "holds"
    assert (result.rests_on or [None])[0] == rests_on


@pytest.mark.parametrize(
    ("effects", "verdict", "wins", "losses"),
    [
        ((-5, 5, 0), "negligible", ["d0"], ["d1"]),
        ((-9, -9, 3), "holds", ["d0", "d1"], ["d2"]),
        ((9, -3), "refuted", ["d1"], ["d0"]),
        ((-9, 0.5), "holds", [], []),  # the loss is too small to matter
    ],
)
def test_an_average_shows_the_wins_and_losses_that_it_hides(
    result_of, apart, effects, verdict, wins, losses
):
    result = result_of(apart(*effects), over="average")
    names = [[part.datasets[0] for part in parts] for parts in result.disagreement]
    assert (result.verdict, names) == (verdict, [wins, losses])


@pytest.mark.parametrize(
    ("effect", "printed", "flagged"),
    [(-5, (8, 10), {"b"}), (-5, (8, 19), set()), (5, (8, 10), {"a"}), (5, (24, 10), set())],
)
def test_a_loser_that_is_much_worse_than_printed_is_flagged(
    result_of, apart, effect, printed, flagged
):
    result = result_of(apart(effect), study=printed_as(*printed))
    assert {method for _, method in result.much_worse_than_printed} == flagged


def test_the_guard_cannot_hide_a_bad_ensemble(result_of, around):
    base = around(5)
    guarded = {"error_pct": base, "unguarded_error_pct": around(9), "fell_back": 1}
    scores = {"d": {"a": guarded, "b": base}}
    assert result_of(scores, reading="guarded").verdict == "negligible"
    assert result_of(scores, readings=["unguarded", "guarded"]).verdict == "refuted"


@pytest.mark.parametrize(
    ("errors", "average", "best"),
    [((3, 4), "holds", "holds"), ((4, 11), "refuted", "holds"), ((8, 9), "refuted", "refuted")],
)
def test_a_relative_fall_on_average_and_at_best(result_of, around, errors, average, best):
    scores = {f"d{e}": {"a": around(e, 0.2), "b": around(10, 0.2)} for e in errors}
    result = result_of(scores, fall_pct=40, over="average")
    assert result.deciding.effect.mean == pytest.approx(100 - 5 * sum(errors))
    assert result.verdict == average
    assert result_of(scores, fall_pct=40, over="best").verdict == best


def test_a_round_number_holds_when_it_is_met_exactly(result_of, around):
    scores = {"d": {"a": around(6, 0.1), "b": around(10, 0.1)}}
    assert result_of(scores, fall_pct=40).verdict == "inconclusive"
    assert result_of(scores, fall_pct=40, margin=5).verdict == "holds"


def test_a_ratio_treats_halving_and_doubling_alike(result_of, around):
    def result(*factors, **keys):
        passes = around(1000, 10)
        scores = {
            f"d{i}": {
                "a": {"error_pct": around(9), "passes": passes * factor * around(1, 0.01)},
                "b": {"error_pct": around(9), "passes": passes},
            }
            for i, factor in enumerate(factors)
        }
        return result_of(scores, metric="passes", over="average", **keys)

    assert result(0.1, 10, ratio=1).verdict == "negligible"
    faster = result(0.1, 2.5, ratio=1)
    assert faster.verdict == "holds"
    assert faster.deciding.rule.shown(faster.deciding.effect.mean) == pytest.approx(0.5, rel=1e-3)
    assert result(3, ratio=2, expect="higher").verdict == "holds"
    assert result(1.5, ratio=2, expect="higher").verdict == "refuted"


def test_over_data_sets_one_large_win_cannot_outweigh_many_losses(result_of, apart):
    scores = apart(-19, *np.linspace(1.1, 1.5, 11), sd=0.1)
    assert result_of(scores, over="average").verdict == "holds"
    result = result_of(scores, over="average", study={"over": "datasets"})
    assert (result.verdict, result.tally) == ("refuted", (1, 12))


def test_the_draws_give_the_effect_on_each_side_of_a_choice(result_of, apart):
    result = result_of(apart(np.where(IS_RAW, -8, 2), sd=0.5), study={"over": "draws"})
    [choice] = result.turns_on
    sides = {value: side.deciding.effect.mean for value, side in choice.values.items()}
    assert (result.verdict, result.share) == ("holds", 0.5)
    assert (choice.name, choice.reverses) == ("inputs", True)
    assert sides == pytest.approx({"raw": -8, "scaled": 2}, abs=0.3)


def test_a_claim_does_not_turn_on_a_difference_too_small_to_matter(result_of, apart):
    result = result_of(apart(np.where(IS_RAW, -5, -5.5), sd=0.1), study={"over": "draws"})
    assert result.choices[0].p < 0.001
    assert result.turns_on == []


def test_each_draw_has_a_relative_fall_of_its_own(result_of, around):
    scores = {"d": {"a": around(10, 0.01), "b": np.where(IS_RAW, 40.0, 12.5)}}
    [choice] = result_of(scores, fall_pct=40, study={"over": "draws"}).turns_on
    sides = [side.deciding.effect.mean for side in choice.values.values()]
    assert sides == pytest.approx([75, 20], abs=0.1)


def test_a_draw_in_which_the_baseline_diverges_is_no_win(result_of, around):
    baseline = around(20, 0.5)
    method = baseline + 2
    baseline[:8] = 66  # with three classes, this is guessing
    baseline[8] = np.nan
    runs = {"a": method, "b": {"error_pct": baseline, "balanced_error_pct": baseline}}
    result = result_of({"d": runs}, study={"over": "draws"})
    assert (result.verdict, result.deciding.effect.mean) == ("refuted", pytest.approx(2))
    assert (result.diverged, result.tally) == (set(range(9)), (0, 31))

    counted = result_of({"d": runs}, study={"over": "draws", "is_baseline": lambda *_: False})
    assert (counted.verdict, counted.diverged) == ("holds", set())


def test_a_baseline_that_always_diverges_settles_nothing(result_of, around):
    runs = {"a": around(20), "b": dict.fromkeys(["error_pct", "balanced_error_pct"], around(66))}
    result = result_of({"d": runs}, over="average", study={"over": "draws"})
    assert (result.verdict, len(result.diverged)) == ("inconclusive", 40)


@pytest.mark.parametrize(
    ("group", "keys", "named"),
    [
        ({"against": []}, {}, "against"),
        ({"against_fact": "classes"}, {}, "against"),
        ({}, {"fall_pct": 0, "ratio": 1}, "ratio"),
    ],
)
def test_a_claim_needs_one_kind_of_rival_and_one_scale(group, keys, named):
    with pytest.raises(ValidationError, match=named):
        claim_on("d", group, **keys)
