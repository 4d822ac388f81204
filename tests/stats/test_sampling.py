"""Verdicts and intervals allow for the test rows: simulated studies, and cases worked by hand."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import r2_score

from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord, MethodRecord, Provenance
from rpht_bench.stats.leaderboard import Leaderboard
from rpht_bench.stats.paired import paired_difference
from rpht_bench.stats.scores import Scores
from rpht_bench.tasks.metrics import ScoredRows, measure
from rpht_bench.tasks.row_variance import row_variance_columns

REGRESSION = ("mse", "rmse", "mae", "r2")
# A rule at twice the 5% level exceeds this share of 400 studies 19 times in 20.
STUDIES, MAX_FALSE_SHARE = 400, 0.075


def results_of(runs, metric, test_sets, rows, folds=4, **record):
    """Make results in memory. Each run is a dict of the columns of runs.csv that it needs."""
    defaults = {"dataset": "d", "status": "ok", "repeat": 0, "n_test": rows, "n_validation": 0}
    frame = pd.DataFrame([defaults | run for run in runs])
    methods = list(frame.method.unique())
    facts = {"task": "regression" if metric in REGRESSION else "classification"}
    facts |= {"overlap": 1 / (folds - 1), "facts": {"rows": rows}, "fingerprint": ""} | record
    dataset = DatasetRecord(
        metric=metric,
        folds=folds,
        test_sets=test_sets,
        methods={name: {} for name in methods},
        **facts,
    )
    provenance = Provenance.model_construct(
        repeats=frame.repeat.max() + 1,
        datasets=dict.fromkeys(frame.dataset, dataset),
        methods={name: MethodRecord(use=name) for name in methods},
    )
    return Results(Path(), provenance, frame)


def run_columns(metric, true, output, keep_blocks=False):
    """Score a run, whose output is its prediction or its log-odds of the second class."""
    if metric in REGRESSION:
        rows, needed = ScoredRows(true, output), {"mse", metric}
    else:
        positive = 1 / (1 + np.exp(-output))
        rows = ScoredRows(true, (output > 0).astype(int), np.column_stack([1 - positive, positive]))
        needed = {"error_pct", metric}
    metrics = measure(needed, rows)
    predictions = {"predicted": rows.predicted, "probabilities": rows.probabilities}
    variance = row_variance_columns(true, predictions, metrics, keep_blocks=keep_blocks)
    return metrics | variance | {"n_test": len(true)}


def share_significant(results, metric, allow_for_rows=True):
    significant = []
    for dataset, record in results.provenance.datasets.items():
        a, b = (Scores(results, dataset, method) for method in "ab")
        samples = (a.sample(metric), b.sample(metric)) if allow_for_rows else (None, None)
        effect = paired_difference(
            a.values(metric), b.values(metric), record.overlap, samples=samples
        )
        significant.append(effect.p() < 0.05)
    return np.mean(significant)


def fixed_test_studies(metric, studies, skill=0.0, rows=200, positive_share=0.5, shared=0.0):
    """Simulate two methods whose four runs repeat their answers on one test set.

    Only `a` has any `skill`. `shared` is the size of the errors that both methods make.
    """
    rng, runs = np.random.default_rng(0), []
    for study in range(studies):
        if metric in REGRESSION:
            true = signal = rng.normal(size=rows)
        else:
            true = rng.permutation(rows) < positive_share * rows
            true, signal = true.astype(int), 2.0 * true - 1
        common = shared * rng.normal(size=rows)
        for method, its_skill in {"a": skill, "b": 0.0}.items():
            output = its_skill * signal + common + rng.normal(size=rows) / (1 + 9 * shared)
            columns = run_columns(metric, true, output, keep_blocks=True)
            runs += [
                {"dataset": str(study), "method": method, "fold": k} | columns for k in range(4)
            ]
    counts = {"no": rows - round(positive_share * rows), "yes": round(positive_share * rows)}
    return results_of(runs, metric, "fixed", rows, class_counts=counts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("metric", "design"),
    [
        ("error_pct", {}),
        ("balanced_error_pct", {"positive_share": 0.1}),
        ("auc", {"positive_share": 0.03}),
        ("mse", {"rows": 20}),
    ],
)
def test_a_given_test_set_of_noise_keeps_the_level(metric, design):
    results = fixed_test_studies(metric, STUDIES, **design)
    assert share_significant(results, metric) < MAX_FALSE_SHARE


def test_the_spread_of_runs_alone_would_call_noise_significant():
    assert share_significant(fixed_test_studies("mae", 20), "mae", allow_for_rows=False) > 0.5


@pytest.mark.parametrize("metric", ["error_pct", "balanced_error_pct", "auc", "log_loss", "mse"])
def test_a_real_difference_is_found_on_a_given_test_set(metric):
    results = fixed_test_studies(metric, 30, skill=0.6)
    assert share_significant(results, metric) >= 0.8


def test_rows_are_paired_so_a_small_lead_over_a_similar_method_is_found():
    results = fixed_test_studies("mse", 30, skill=0.06, shared=1.0)
    assert share_significant(results, "mse") >= 0.8
    unpaired = Results(Path(), results.provenance, results.runs.drop(columns="test_blocks"))
    assert share_significant(unpaired, "mse") == 0


def forward_studies(studies, lead=0.0):
    """Simulate ten repeats of four periods, each of which favours one method by chance."""
    rng, runs = np.random.default_rng(0), []
    for study, method, fold in np.ndindex(studies, 2, 4):
        values = 10 - lead * (method == 0) + rng.normal() + rng.normal(0, 0.05, 10)
        cell = {"dataset": str(study), "method": "ab"[method], "fold": fold}
        runs += [cell | {"repeat": repeat, "mse": mse} for repeat, mse in enumerate(values)]
    return results_of(runs, "mse", "forward", 100)


@pytest.mark.slow
def test_repeats_of_forward_splits_are_not_new_evidence():
    noise = forward_studies(STUDIES)
    assert share_significant(noise, "mse") < MAX_FALSE_SHARE
    assert share_significant(noise, "mse", allow_for_rows=False) > MAX_FALSE_SHARE
    assert share_significant(forward_studies(40, lead=6), "mse") >= 0.8


def cross_validated_studies(studies, skill=0.0, rows=80):
    """Simulate a nearest-centroid classifier on each of two inputs. Only the first has `skill`."""
    rng, runs = np.random.default_rng(0), []
    for study in range(studies):
        true = np.arange(rows) // 4 % 2
        inputs = rng.normal(size=(2, rows)) + np.outer([skill, 0], 2 * true - 1)
        for method, fold in np.ndindex(2, 4):
            x, is_test = inputs[method], np.arange(rows) % 4 == fold
            low, high = (x[~is_test & (true == label)].mean() for label in (0, 1))
            predicted = (x[is_test] - (low + high) / 2) * (high - low) > 0
            cell = {
                "dataset": str(study),
                "method": "ab"[method],
                "fold": fold,
                "n_test": rows // 4,
            }
            runs.append(cell | {"error_pct": 100 * np.mean(predicted != true[is_test])})
    return results_of(runs, "error_pct", "resampled", rows)


@pytest.mark.slow
def test_cross_validation_keeps_the_level_and_finds_a_real_difference():
    assert share_significant(cross_validated_studies(STUDIES), "error_pct") < MAX_FALSE_SHARE
    assert share_significant(cross_validated_studies(40, skill=1.5, rows=200), "error_pct") >= 0.8


def agreeing_runs(metric, means, rows, test_sets="resampled", **record):
    """Make four runs of each method that all have the same value."""
    n_test = rows if test_sets == "fixed" else rows // 4
    runs = [
        {"method": method, "fold": fold, metric: mean, "n_test": n_test}
        for method, mean in means.items()
        for fold in range(4)
    ]
    return Leaderboard(results_of(runs, metric, test_sets, rows, **record), "d")


@pytest.mark.parametrize("test_sets", ["resampled", "fixed", "forward", "fresh"])
@pytest.mark.parametrize("differing", [0, 1, 4, 5, 12])
def test_no_p_is_smaller_than_mcnemars_exact_test_could_give(test_sets, differing):
    board = agreeing_runs("error_pct", {"a": 0.0, "b": differing / 2}, 200, test_sets)
    [pair] = board.pairs.itertuples()
    assert pair.p >= min(1, 2 * stats.binom.cdf(0, differing, 0.5)) - 1e-12
    assert (pair.verdict == "better") == (pair.high < 0) == (differing > 5)


def test_four_mistakes_have_at_least_the_binomial_interval():
    row = agreeing_runs("error_pct", {"a": 100 * 4 / 176}, 176).summary.iloc[0]
    exact = stats.binomtest(4, 176).proportion_ci()
    assert (row.low, row.high) == pytest.approx((100 * exact.low, 100 * exact.high))


@pytest.mark.parametrize(
    ("metric", "perfect"),
    [("error_pct", 0), ("misassigned", 0), ("f1_macro", 1), ("auc", 1), ("adjusted_rand", 1)],
)
def test_a_perfect_score_is_not_certain(metric, perfect):
    board = agreeing_runs(metric, {"a": perfect, "b": perfect}, 100)
    assert (board.summary.high > board.summary.low).all()
    assert (board.pairs.high > board.pairs.low).all()


def test_a_few_rows_of_a_rare_class_decide_nothing():
    counts = {"class_counts": {"no": 992, "yes": 8}}
    four_found = agreeing_runs("balanced_error_pct", {"a": 25, "b": 50}, 1000, **counts)
    all_found = agreeing_runs("balanced_error_pct", {"a": 0, "b": 50}, 1000, **counts)
    assert four_found.pairs.p[0] >= 2 / 2**4
    assert all_found.pairs.verdict[0] == "better"


def test_an_unbounded_metric_is_no_surer_than_its_rows():
    rng = np.random.default_rng(0)
    errors = np.tile(rng.normal(size=25), 4)
    runs = [
        {"method": "a", "fold": fold} | run_columns("mse", np.zeros(25), errors[:25])
        for fold in range(4)
    ]
    low, high = Scores(results_of(runs, "mse", "resampled", 100), "d", "a").interval("mse")
    assert (high - low) / 2 > 1.96 * stats.sem(errors**2)
    assert agreeing_runs("mse", {"a": 1e-9, "b": 9}, 4).pairs.p[0] >= 2 / 2**4


@pytest.mark.parametrize(
    ("overlap", "n_validation", "test_sets"),
    [(1 / 3, 50, "resampled"), (1 / 3, 37, "fixed"), (1 / 4, 50, "fixed"), (0, 50, "fixed")],
)
def test_old_results_reveal_a_fixed_test_set(overlap, n_validation, test_sets):
    sizes = {"n_test": 50, "n_validation": n_validation}
    runs = [{"method": "a", "fold": fold, "mse": 1.0} | sizes for fold in range(4)]
    sample = Scores(results_of(runs, "mse", None, 200, overlap=overlap), "d", "a").sample("mse")
    assert (sample.test_sets, sample.standard_error > 0) == (test_sets, test_sets == "fixed")


@pytest.mark.parametrize("quiet_scale", [0, 1e-3, 1])
def test_r2_is_pooled_where_a_test_set_is_nearly_constant(quiet_scale):
    rng = np.random.default_rng(0)
    folds = [quiet_scale * rng.normal(size=9), rng.normal(size=12), rng.normal(1, size=10)]
    outputs = [true + rng.normal(0, 0.4, len(true)) for true in folds]
    runs = [
        {"method": "a", "fold": fold} | run_columns("r2", folds[fold], outputs[fold])
        for fold in range(3)
    ]
    board = Leaderboard(results_of(runs, "r2", "resampled", 31, folds=3), "d")
    expected = r2_score(np.concatenate(folds), np.concatenate(outputs))
    if quiet_scale == 1:
        expected = np.mean(list(map(r2_score, folds, outputs)))
    assert (board.means["a"], board.is_pooled) == (pytest.approx(expected), quiet_scale < 1)
