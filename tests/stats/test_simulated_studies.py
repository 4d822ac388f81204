"""Try the rules for verdicts on many simulated studies whose truth is known.

Each test of a level also judges the same studies at twice that level, and requires that this would
be caught.
"""

from dataclasses import replace
from math import sqrt
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from rpht_bench.reproduction.answers import headline
from rpht_bench.spec.design import balanced_design
from rpht_bench.stats import claims
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.comparisons import Study

pytestmark = pytest.mark.slow

N_RUNS = 48
SPLITS = pd.MultiIndex.from_product([range(N_RUNS), [0]], names=["repeat", "fold"])
DRAWS = balanced_design({"a": "xy", "b": "xy", "c": "xyz", "d": "xyz"}, N_RUNS, seed=0)
A, B = (np.array([draw[choice] == "x" for draw in DRAWS]) for choice in "ab")
RIVAL = pd.Series(20.0, SPLITS)


def simulate(n_studies, differences, expect="lower", pooling="average", **study):
    """Test one claim many times. `differences(rng)` gives a's error less b's on each data set."""
    rng = np.random.default_rng(0)
    shared = {
        "record": SimpleNamespace(overlap=1 / 3, facts={}),
        "results": SimpleNamespace(name="", provenance=SimpleNamespace(draws=DRAWS)),
        "fell_back": np.nan,
        "sample": lambda _: None,
    }
    settings = {"corrected": False, "is_baseline": lambda *_: False} | study

    def one_study():
        errors = [pd.Series(20 + values, SPLITS) for values in differences(rng)]

        def scores(dataset, method):
            values = errors[int(dataset)] if method == "a" else RIVAL
            return SimpleNamespace(values=lambda _: values, **shared)

        datasets = [str(number) for number in range(len(errors))]
        group = {"methods": ["a"], "against": ["b"], "datasets": datasets, "expect": expect}
        claim = Claim(statement="", compare=[group], over=pooling)
        return claims.evaluate(claim, Study("", scores, **settings))

    return [one_study() for _ in range(n_studies)]


def noisy(*truths, sd=6):
    return lambda rng: [truth + rng.normal(0, sd, N_RUNS) for truth in truths]


def rejudged(result):
    return replace(result, tests=claims.judge(result.tests, result.claim.over == "best")).verdict


@pytest.fixture
def assert_level(monkeypatch):
    """Check how often `is_wrong` is true of the studies, and that twice the level would fail."""

    def check(results, is_wrong, level):
        expected = level * len(results)
        most = expected + 2.33 * sqrt(expected * (1 - level))  # exceeded by 1% of seeds
        assert sum(map(is_wrong, results)) <= most
        with monkeypatch.context() as patch:
            patch.setattr(claims, "ALPHA", 2 * claims.ALPHA)
            assert sum(map(is_wrong, results)) > most

    return check


def is_decided(result):
    return rejudged(result) in ("holds", "refuted")


def share(results, is_true):
    return np.mean([is_true(result) for result in results])


def test_with_no_effect_the_plain_test_keeps_its_level(assert_level):
    assert_level(simulate(600, noisy(0, 0)), is_decided, 0.05)


@pytest.mark.parametrize(("pooling", "forced"), [("each", "refuted"), ("best", "holds")])
def test_many_tests_force_a_wrong_verdict_no_more_often_than_one(assert_level, pooling, forced):
    results = simulate(1000, noisy(0, 0, 0), pooling=pooling)
    assert_level(results, lambda result: rejudged(result) == forced, 0.025)


@pytest.mark.parametrize("expect", ["no worse", "no effect"])
def test_an_effect_on_the_margin_seldom_passes_for_none(assert_level, expect):
    results = simulate(1000, noisy(1, sd=1), expect, pooling="each")
    assert_level(results, lambda result: rejudged(result) == "holds", 0.025)


def test_the_corrected_test_keeps_its_level_when_runs_share_their_data(assert_level):
    def on_one_sample(rng):
        # The runs share an error with a third of their variance, as Nadeau and Bengio assume.
        return [rng.normal(0, 6 / sqrt(3)) + rng.normal(0, 6, N_RUNS)]

    assert_level(simulate(600, on_one_sample, pooling="each", corrected=True), is_decided, 0.05)
    assert share(simulate(50, on_one_sample, pooling="each"), is_decided) > 0.4


def test_with_no_effect_the_draws_keep_their_level(assert_level):
    results = simulate(600, noisy(0), pooling="each", over="draws")
    assert_level(results, is_decided, 0.05)
    assert_level(results, lambda result: bool(result.turns_on), 0.05)
    assert share(results, lambda result: headline("negligible", result).startswith("dep")) < 0.07


def test_an_effect_under_one_choice_is_attributed_to_that_choice_alone(assert_level):
    def differences(rng):  # the side with the effect is also the noisier one
        return [np.where(A, -10, 2) + rng.normal(0, np.where(A, 4, 2))]

    def names(result):
        return {choice.name for choice in result.turns_on}

    def covers_truth(result):
        effect = result.choices[0].values["x"].deciding.effect
        return effect.low < -10 < effect.high

    results = simulate(600, differences, pooling="each", over="draws")
    assert all("a" in names(result) for result in results)
    assert_level(results, lambda result: len(names(result)) > 1, 0.05)
    assert share(results, covers_truth) > 0.93
    assert {headline("refuted", result) for result in results} == {"depends on the interpretation"}


def test_two_choices_that_are_needed_together_are_both_named():
    results = simulate(100, noisy(-12 * (A & B), sd=3), pooling="each", over="draws")
    named = [{choice.name for choice in result.turns_on} for result in results]
    assert share(named, lambda names: names == {"a", "b"}) > 0.9
    assert "does not reproduce" not in {headline("negligible", result) for result in results}


def test_two_choices_that_cancel_on_average_give_no_false_verdict():
    results = simulate(100, noisy(np.where(A ^ B, -6, 6), sd=3), pooling="each", over="draws")
    assert share(results, lambda result: result.verdict != "inconclusive") <= 0.05
    assert share(results, lambda result: bool(result.turns_on)) <= 0.05


def test_modelling_the_choices_finds_a_mean_effect_that_the_plain_test_misses():
    differences = noisy(np.where(A, -11.5, 8.5), sd=2)
    modelled, plain = (simulate(50, differences, over=over) for over in ("draws", "runs"))
    assert share(modelled, lambda result: result.verdict == "holds") > 0.9
    assert share(plain, lambda result: result.verdict == "holds") < 0.1
