"""Check the papers' figures against each other, against their data and against their text.

experiments/published/inconsistencies.yaml states each finding and names its check. A check returns
the evidence as a table, with a caption that says how it was computed.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from math import hypot, isclose, isnan, sqrt
from typing import NamedTuple

import numpy as np
from pydantic import Field
from scipy import special
from scipy.optimize import linear_sum_assignment

from rpht_bench.data.dataset import Dataset
from rpht_bench.learners.curves.formula import Formula
from rpht_bench.loading import catalogue
from rpht_bench.report.names import dataset_label
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import listed, mean_sd, number
from rpht_bench.reproduction.accounts import nearest_neighbour_scores
from rpht_bench.reproduction.printed_errors import distinct_numbers, printed_number
from rpht_bench.reproduction.published import (
    ValueKey,
    contents,
    printed_text,
    printed_value,
    printed_values,
    read_published,
    row_label,
    table_name,
)
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.stats.claim_model import Record
from rpht_bench.stats.verdicts import NOT_RUN

_RANDOM_CLUSTERINGS = 1000
_TESTED_SHARE = 1 / 4  # of the patterns, in each run of the thesis's 4-fold cross-validation


class Inconsistency(Record):
    """One entry of inconsistencies.yaml. The keys after `check` are that check's arguments."""

    title: str
    source: str
    quote: str = ""
    finding: str
    check: str | None = None
    table: str = ""
    metric: str = ""
    datasets: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    below: tuple[str, ...] = ()  # the rivals that `methods` are said to be below
    values: tuple[float, ...] = ()
    runs: dict[str, int] = Field(default_factory=dict)  # the number of runs behind each table


class CheckResult(NamedTuple):
    """What a check computed."""

    caption: str
    table: TextTable


@cache
def inconsistencies() -> dict[str, Inconsistency]:
    """Return the entries of inconsistencies.yaml by name."""
    entries = read_published("inconsistencies.yaml")
    return {name: Inconsistency(**entry) for name, entry in entries.items()}


def run_check(entry: Inconsistency, faithful: ResultSet) -> CheckResult | None:
    """Compute an entry's evidence, unless the paper's text is all the evidence that it needs."""
    return _CHECKS[entry.check](entry, faithful) if entry.check else None


def _repeated_values(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    rows = []
    for (dataset, method, metric), numbers in sorted(distinct_numbers().items()):
        if len(numbers) > 1:
            values = [f"{value.value:g} ({', '.join(value.tables)})" for value in numbers]
            label = contents().metrics[metric].label
            rows.append([dataset_label(dataset), row_label(method), label, " or ".join(values)])
    caption = "Every result whose printed values differ by more than their rounding."
    return CheckResult(caption, _table(["Problem", "Method", "Quantity", "Values (tables)"], rows))


def _small_deviations(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    test_sizes = {
        dataset: numbers[0].value
        for (dataset, _, metric), numbers in distinct_numbers().items()
        if metric == "n_test"
    }
    rows: dict[tuple[str, str], list[str]] = {}  # one for each result, from its first table
    for key, text in printed_values().items():
        if key.metric not in ("error_pct_sd", "accuracy_sd") or key.dataset not in test_sizes:
            continue
        error = printed_number(key._replace(metric=key.metric.removesuffix("_sd"))).value
        printed_sd = float(text) * (100 if key.metric == "accuracy_sd" else 1)
        expected_sd = sampling_sd(error, test_sizes[key.dataset])
        if printed_sd < expected_sd / 2:
            names = [dataset_label(key.dataset), row_label(key.method)]
            values = [f"{error:g}", f"{printed_sd:g}", f"{expected_sd:.2f}"]
            rows.setdefault((key.dataset, key.method), [*names, key.table, *values])
    caption = (
        "Every printed deviation under half of what the choice of test patterns alone would "
        "give. For an error rate p on n test patterns, a quarter of the data, that is "
        "√(¾ p(1 − p) / n). All values are in per cent."
    )
    heads = ["Problem", "Method", "Table", "Error", "Printed sd", "From the test set alone"]
    return CheckResult(caption, _table(heads, list(rows.values())))


def sampling_sd(error_pct: float, test_size: float) -> float:
    """Return the sd of a fixed classifier's error over random test folds, in per cent."""
    return sqrt((1 - _TESTED_SHARE) * error_pct * (100 - error_pct) / test_size)


def _like_nearest_neighbour(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    [dataset] = entry.datasets
    errors = [distinct_numbers()[dataset, method, "error_pct"][0] for method in entry.methods]
    rows = [[row_label(error.method) + ", printed", f"{error.value:.2f}"] for error in errors]
    scores = nearest_neighbour_scores(faithful, errors[0].tables[0], dataset)
    if scores is None or not scores.finished:
        caption = f"To add the error of 1-NN, run: rpht-bench run {dataset}"
    else:
        measured = scores.score
        rows.append(["1-NN on raw inputs, our runs", mean_sd(measured.mean, measured.sd)])
        near = sum(abs(error.value - measured.mean) <= 0.5 for error in errors)
        caption = f"{near} of the {len(errors)} printed errors are within half a point of 1-NN's."
    return CheckResult(caption, _table(["Method", "Error (%)"], rows))


def _random_clusters(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    [dataset] = entry.datasets
    counts = _random_misassigned(dataset)
    classes = np.asarray(_dataset(dataset).y)
    rows = []
    for method in entry.methods:
        [printed] = distinct_numbers()[dataset, method, "misassigned"]
        rows.append([f"{row_label(method)}, printed", f"{printed.value:g}"])
    rows += [
        ["Random labels", f"{counts.mean():.0f} ± {counts.std(ddof=1):.0f}"],
        [f"The worst of {len(counts)} random labellings", f"{counts.max()}"],
        ["A single cluster", f"{len(classes) - np.bincount(classes).max()}"],
    ]
    caption = f"Misassigned patterns, of {len(classes)}. Random labels use one cluster per class."
    return CheckResult(caption, _table(["Clustering", "Misassigned"], rows))


@cache
def _random_misassigned(dataset: str) -> np.ndarray:
    """Deal each class among the clusters at random, and count as the `misassigned` metric does."""
    class_sizes = np.bincount(np.asarray(_dataset(dataset).y))
    equal_shares = np.full(len(class_sizes), 1 / len(class_sizes))
    rng = np.random.default_rng(0)
    counts = []
    for _ in range(_RANDOM_CLUSTERINGS):
        contingency = rng.multinomial(class_sizes, equal_shares)
        matched = contingency[linear_sum_assignment(contingency, maximize=True)].sum()
        counts.append(class_sizes.sum() - matched)
    return np.array(counts)


def _order(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    rows, pairs = [], 0
    datasets = contents().tables[entry.table].datasets
    for dataset, method, rival in product(datasets, entry.methods, entry.below):
        texts = [printed_text(entry.table, dataset, name, entry.metric) for name in (method, rival)]
        if not all(texts):
            continue
        pairs += 1
        if float(texts[0]) >= float(texts[1]):
            sides = f"{row_label(method)}: {texts[0]}", f"{row_label(rival)}: {texts[1]}"
            rows.append([dataset_label(dataset), *sides])
    caption = (
        f"{contents().metrics[entry.metric].label} in {table_name(entry.table)}: "
        f"the statement fails for {len(rows)} of its {pairs} printed pairs."
    )
    return CheckResult(caption, _table(["Problem", "Said to be lower", "Than"], rows))


def _recursions_and_classes(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    [method] = entry.methods
    rows, failures = [], []
    for dataset in contents().tables[entry.table].datasets:
        recursions = printed_value(entry.table, dataset, method, "recursions")
        if isnan(recursions):
            continue
        printed_classes = distinct_numbers().get((dataset, "", "classes"))
        classes = printed_classes[0].value if printed_classes else len(_dataset(dataset).classes)
        rows.append([dataset_label(dataset), f"{recursions:.2f}", f"{classes:g}"])
        if recursions >= classes:
            failures.append(dataset_label(dataset))
    caption = f"It fails on {len(failures)} of {len(rows)} problems: {listed(failures)}."
    return CheckResult(caption, _table(["Problem", "Recursions", "Classes"], rows))


def _coefficients(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    [dataset] = entry.datasets
    data = _dataset(dataset)
    formula = Formula(data.given["formula"])
    observed = slice(int(data.facts["observations"]))  # the later points are simulated
    x, y = data.X[observed, 0], np.asarray(data.y)[observed]
    certified = [data.facts[f"certified_{name}"] for name in formula.names]
    rows = [
        [f"w{position}", f"{printed:.4g}", f"{value:.4g}"]
        for position, (printed, value) in enumerate(zip(entry.values, certified, strict=True), 1)
    ]
    residuals = [formula(np.array(values), x) - y for values in (entry.values, certified)]
    rows.append(["RMS error", *(number(np.sqrt(np.mean(errors**2))) for errors in residuals)])
    caption = f"The last row is each curve's error on NIST's {len(x)} observations."
    return CheckResult(caption, _table(["Coefficient", "Printed", "NIST's"], rows))


def _p_values(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    rows, disagreements = [], 0
    for key, text in printed_values().items():
        definition = contents().metrics.get(key.metric)
        if definition is None or definition.statistic != "p-value":
            continue
        rival = key._replace(metric=str(definition.of))
        tested = rival._replace(method=str(contents().tables[key.table].tested_method))
        p = _one_sided_p(tested, rival, entry.runs[key.table])
        disagreements += not isclose(p, float(text), abs_tol=0.05)
        rows.append([dataset_label(key.dataset), row_label(key.method), text, f"{p:.2f}"])
    caption = (
        "A one-sided t-test on the printed means and deviations comes within 0.05 of "
        f"{len(rows) - disagreements} of the {len(rows)} printed p-values."
    )
    return CheckResult(caption, _table(["Problem", "Against", "Printed p", "Recomputed"], rows))


def _one_sided_p(tested: ValueKey, rival: ValueKey, runs: int) -> float:
    """Test that the first mean is the lower, by a two-sample t-test with `runs` runs of each."""
    sds = [printed_value(*key._replace(metric=f"{key.metric}_sd")) for key in (tested, rival)]
    t = (printed_value(*tested) - printed_value(*rival)) / (hypot(*sds) / sqrt(runs))
    return float(special.stdtr(2 * runs - 2, t))


def _units(entry: Inconsistency, faithful: ResultSet) -> CheckResult:
    [method] = entry.methods
    layout = contents().tables[entry.table]
    rows = []
    for dataset in layout.datasets:
        scores = faithful.scores(layout.experiments, dataset, method)
        measured = [NOT_RUN, NOT_RUN]
        if scores is not None and scores.finished:
            error = scores.estimate(entry.metric).mean
            measured = [
                number(error),
                number(100 * error / np.var(np.asarray(_dataset(dataset).y))),
            ]
        printed = printed_text(entry.table, dataset, method, entry.metric)
        rows.append([dataset_label(dataset), printed, *measured])
    caption = f"The mean squared error of {row_label(method)}. Ours is from the faithful setup."
    heads = ["Problem", "Printed (10⁻²)", "Ours, raw", "Ours, standardised (10⁻²)"]
    return CheckResult(caption, _table(heads, rows))


@cache
def _dataset(name: str) -> Dataset:
    data, _ = catalogue.load(name)
    return data


def _table(heads: list[str], rows: list[list[str]]) -> TextTable:
    """Make a table whose first column names its rows."""
    body = [TextRow([name], [TextCell(text) for text in texts]) for name, *texts in rows]
    return TextTable(heads[:1], heads[1:], body)


_CHECKS: dict[str, Callable[[Inconsistency, ResultSet], CheckResult]] = {
    "repeated-values": _repeated_values,
    "small-deviations": _small_deviations,
    "like-nearest-neighbour": _like_nearest_neighbour,
    "random-clusters": _random_clusters,
    "order": _order,
    "recursions-and-classes": _recursions_and_classes,
    "coefficients": _coefficients,
    "p-values": _p_values,
    "units": _units,
}
