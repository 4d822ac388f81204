"""The rules for verdicts, tried on many simulated studies whose truth is known.

A study draws a data set, in which each pattern is one that method a alone gets wrong, or b alone,
or neither. Repeated cross-validation then tests on those same patterns again and again, which is
what makes its runs dependent; each run adds some noise of its own training.
"""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import evaluate

STUDIES, REPEATS, FOLDS, PATTERNS = 150, 5, 4, 2000
DISAGREE = 0.06  # the share of patterns that just one of the methods gets wrong
FALSE_ALARMS = 0.025 * STUDIES + 3 * np.sqrt(0.025 * STUDIES)  # one side of 5%, and chance


def differences(rng, truth):
    """a's error less b's, in points, for each run."""
    a_alone = (DISAGREE + truth / 100) / 2
    patterns = rng.choice([100, -100, 0], PATTERNS, p=[a_alone, DISAGREE - a_alone, 1 - DISAGREE])
    parts = rng.permuted(np.tile(patterns, (REPEATS, 1)), axis=1).reshape(REPEATS * FOLDS, -1)
    return pd.Series(parts.mean(axis=1) + rng.normal(0, 0.3, len(parts)))


def verdicts(truths, expect="lower", overlap=1 / 3, **keys):
    rng = np.random.default_rng(0)
    datasets = [str(index) for index in range(len(truths))]
    asked = {"methods": ["a"], "against": ["b"], "datasets": datasets, "expect": expect}
    claim = Claim(statement="", compare=[asked], **keys)
    about = {"record": SimpleNamespace(overlap=overlap, facts={}), "fell_back": np.nan}
    about["results"] = SimpleNamespace(name="simulated")

    def study():
        errors = {(d, "a"): 20 + differences(rng, t) for d, t in zip(datasets, truths, strict=True)}
        errors |= {(d, "b"): pd.Series(20.0, range(REPEATS * FOLDS)) for d in datasets}

        def sample(*names):
            return SimpleNamespace(values=lambda _: errors[names], **about)

        return evaluate("", claim, "", sample)[0].verdict

    return Counter(study() for _ in range(STUDIES))


@pytest.mark.parametrize("over", ["each", "average", "best"])
def test_with_no_effect_a_claim_is_seldom_upheld_or_refuted(over):
    found = verdicts([0] * 4, over=over)
    assert max(found["holds"], found["refuted"]) <= FALSE_ALARMS


def test_without_the_correction_for_overlap_it_often_would_be():
    found = verdicts([0] * 4, overlap=0, over="average")
    assert found["holds"] + found["refuted"] > 0.2 * STUDIES


def test_with_no_effect_a_pooled_claim_is_mostly_found_negligible():
    assert verdicts([0] * 8, over="average")["negligible"] > 0.75 * STUDIES


def test_one_data_set_without_the_effect_stops_a_claim_on_each():
    assert verdicts([-4, -4, -4, 0], over="each")["holds"] <= FALSE_ALARMS


def test_pooling_finds_a_modest_effect_that_tests_on_each_data_set_miss():
    assert verdicts([-1.2] * 4, over="average")["holds"] > 0.8 * STUDIES
    assert verdicts([-1.2] * 4, over="each")["holds"] < 0.1 * STUDIES


@pytest.mark.parametrize("expect", ["no worse", "no effect"])
def test_an_effect_on_the_margin_seldom_passes_for_none(expect):
    assert verdicts([1] * 4, expect, over="average")["holds"] <= FALSE_ALARMS


def test_an_effect_on_the_margin_is_seldom_called_negligible():
    assert verdicts([-1] * 4, over="average")["negligible"] <= FALSE_ALARMS
