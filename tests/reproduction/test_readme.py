"""The README's figures and its sample of output are those of the shipped reference."""

import re

import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import gmean

from rpht_bench.cli import main
from rpht_bench.paths import REFERENCE, ROOT
from rpht_bench.reproduction.published import claims

README = (ROOT / "README.md").read_text(encoding="utf-8")


def states(phrase):
    return phrase in " ".join(README.split())


def reference(name):
    return pd.read_csv(REFERENCE / name)


def answers(claim):
    return reference("verdicts.csv").set_index(["claim", "setup"]).loc[claim]


@pytest.mark.slow
def test_the_sample_is_part_of_the_real_output():
    [sample] = re.findall(r"^```text\n(.*?)^```", README, re.MULTILINE | re.DOTALL)
    assert sample in CliRunner().invoke(main, "claims").stdout


def test_the_errors_on_vowel():
    methods = ["cbp", "rphs-mcgd"]
    rows = reference("printed.csv").query("dataset == 'vowel' and tables.str.contains('4.2')")
    rows = rows.set_index("method").loc[methods]
    runs = reference("vowel/runs.csv")
    unguarded = runs.unguarded_error_pct.fillna(runs.error_pct).groupby(runs.method).mean()
    for errors in [rows.printed, rows.faithful, unguarded[methods]]:
        assert states("| {:.1f} | {:.1f} |".format(*errors))


def test_rphs_against_cbp():
    lead = answers("rphs-beats-cbp")
    assert lead.verdict["faithful"] == lead.verdict["strengthened"] == "holds"
    assert states(f"at least {int(-lead.effect['faithful'])} percentage points below")
    assert states(f"the lead is {-lead.effect['strengthened']:.0f} points, but only because of")
    assert "rests on TWO-SPIRAL" in lead["flags"]["strengthened"]
    spirals = reference("two-spiral/runs.csv").query("dataset == 'two-spiral-split'")
    assert spirals.query("method == 'cbp'").error_pct.mean() >= 50  # chance, with two classes

    suite = reference("claims@suite.csv").query("claim == 'rphs-beats-cbp'")
    pooled = suite.query("dataset == 'average'")
    assert set(pooled.verdict) == {"refuted"}
    assert states(f"On {pooled.runs.min():.0f} other data sets")


def test_the_baselines_errors():
    [spam] = reference("printed.csv").query("dataset == 'spam' and method == 'cbp'").itertuples()
    assert states(f"{spam.printed:.1f}% as printed, {spam.faithful:.1f}% under our best guess")
    assert states(f"{spam.strengthened:.1f}% with modern training")


def test_rphs_against_its_nearest_neighbour():
    name = "rphs-beats-its-distributor"
    claim = claims()[name]
    [group] = claim.compare
    folders = [
        experiment + setup for experiment in claim.experiments for setup in ("", "@faithful")
    ]
    agreements = []
    for folder in folders:
        runs = reference(f"{folder}/runs.csv")
        runs = runs[runs.method.isin(group.methods) & runs.dataset.isin(group.datasets)]
        agreements += list(runs.groupby("dataset").unguarded_agrees_1nn_pct.mean())
    assert states(f"for {min(agreements):.0f}% of the rows or more")
    assert set(answers(name).verdict.drop("suite")) == {"refuted"}
    assert answers(name).verdict["suite"] == "negligible"


def test_the_headlines():
    headlines = reference("headlines.csv").set_index("claim").headline
    headlines = headlines.drop([name for name, claim in claims().items() if claim.ours])
    count = headlines.value_counts()
    assert states(
        f"Of both texts' {len(headlines)} claims, {count['reproduces']} reproduce, "
        f"{count['depends on the interpretation']} depend on the interpretation, "
        f"{count['does not reproduce']} do not reproduce, and {count['undecided']} are undecided"
    )
    assert set(headlines[["mola-wins-on-boston", "mola-wins-on-ozone"]]) == {"does not reproduce"}
    assert headlines["mola-wins-on-artificial-data"] == "depends on the interpretation"


def test_the_fall_in_error():
    fall = answers("classification-gain-on-average").effect
    assert states(f"is {fall['faithful']:.0f}% under our best guess")
    assert states(f"it averages {fall['interpretations']:.0f}%")


def test_the_count_of_matches():
    printed = reference("printed.csv")
    counted = printed.query("counted == 1")
    assert states(f"looking at {printed.calibration.sum():.0f} of the printed errors")
    assert states(f"Of the {len(counted)} other errors that can be compared")
    assert states(f"printed.md) {sum(counted.status == 'matched')}.")


@pytest.mark.parametrize("method", ["rphs-kernel", "rphs-plus"])
def test_our_learners_against_catboost(method):
    summary = reference("real-tables/summary.csv").set_index(["method", "metric", "dataset"])
    seconds = summary.train_seconds + summary.predict_seconds
    losses = summary["mean"]
    ratios = losses[method] / losses["catboost"]
    assert states(
        f"| `{method}` | {gmean(ratios['log_loss']):.3f} | {gmean(ratios['rmse']):.3f} "
        f"| {gmean(seconds[method] / seconds['catboost']):.2f} |"
    )
    assert (ratios > 0.98).mean() > 0.5
    assert gmean(losses[method] / losses["lightgbm-tuned"]) < 1
