"""Results folders built by hand, so that each verdict can be given runs that deserve it."""

import json
import lzma
import re
from collections import defaultdict
from itertools import product

import numpy as np
import pandas as pd
import pytest

from rpht_bench.files import csv_text, write_atomically
from rpht_bench.reproduction.published import claims, contents, printed_values
from rpht_bench.results.folder import RUN_COLUMNS, read_results
from rpht_bench.results.provenance import DEFAULT_SETUP, FORMAT_VERSION

HEADLINES = {
    "classification": "error_pct",
    "clustering": "misassigned",
    "curve": "accuracy",
    "regression": "mse",
}
TASKS = {"curves": "curve", "clustering": "clustering", "toy-clusters": "clustering"}
TASKS |= {"mola-artificial": "regression", "mola-real": "regression"}
HOMES = {"two-spiral-split": "two-spiral", "sine-clusters": "mola-artificial"}
HOMES |= {"boston": "mola-real", "ozone": "mola-real"}
SIZES = (
    *("recursions", "hidden_units", "clusters", "partitions", "networks", "parallel_seconds"),
    *("passes", "weighted_passes", "parallel_weighted_passes", "evaluations_to_fit"),
    *("train_rmse_over_sigma", "train_error_pct", "subset_linear_error_pct"),
)
OTHER_READINGS = (
    *("unguarded_error_pct", "unvoted_error_pct", "unguarded_unvoted_error_pct"),
    *("unguarded_seconds", "unguarded_predict_seconds", "unguarded_unvoted_predict_seconds"),
)


def write_results(folder, scores, *, task="classification", params=None, examples=None, **given):
    """Write a results folder, and read it back.

    `scores` is {data set: {method: values of the main metric, or {column: values}}}. A NaN in the
    main metric is a failed run.
    """
    metric, rows = HEADLINES[task], []
    folds = 4 if task in ("classification", "curve") else 1
    for dataset, methods in scores.items():
        for method, columns in methods.items():
            table = pd.DataFrame(columns if isinstance(columns, dict) else {metric: columns})
            for (repeat, fold), run in zip(
                product(range(99), range(folds)), table.to_dict("records"), strict=False
            ):
                status = ("failed", "out of <memory>") if np.isnan(run[metric]) else ("ok", "")
                common = (dataset, method, repeat, fold, *status, 100, 50, 50, 1.0, 0.1)
                rows.append(dict(zip(RUN_COLUMNS, common, strict=True)) | run)
    runs = pd.DataFrame(rows) if rows else pd.DataFrame(columns=RUN_COLUMNS)
    repeats = int(runs["repeat"].max()) + 1 if rows else 1
    record = {
        **{"task": task, "fingerprint": "f", "metric": metric},
        **{"folds": folds, "overlap": (folds > 1) / 3},
        "facts": {"rows": 200, "inputs": 4, "classes": 3, "coefficients": 9, "p_global": 0.002},
    }
    experiment, _, setup = folder.name.partition("@")
    revision = given.pop("revision", 1)
    provenance = {
        **{"format_version": FORMAT_VERSION, "title": experiment, "bundled": True, "seed": 0},
        **{"experiment": experiment, "setup": setup.partition("+")[0] or DEFAULT_SETUP},
        **dict.fromkeys(("repeats", "full_repeats", "protocol_repeats"), repeats),
        **{"scaling": "standard", "commit": None},
        **{"written": "2026-01-01T00:00:00+00:00", "machine": {"cpu": "some"}, "versions": {}},
        "datasets": {
            name: record | {"methods": {m: (params or {}).get(m, {}) for m in methods}}
            for name, methods in scores.items()
        },
        "methods": {
            method: _method_record(method, columns) | {"revision": revision}
            for methods in scores.values()
            for method, columns in methods.items()
        },
    }
    write_atomically(folder / "runs.csv", csv_text(runs))
    (folder / "provenance.json").write_text(json.dumps(provenance | given))
    (folder / "examples.json.xz").write_bytes(lzma.compress(json.dumps(examples or {}).encode()))
    (folder / "spec.yaml").write_text("{}")
    return read_results(folder)


def _method_record(name, columns):
    """A method with a `fell_back` column is guarded; `a [choice: value]` varies a choice."""
    record = {"use": name, "guarded": isinstance(columns, dict) and "fell_back" in columns}
    varied = re.fullmatch(r"(.*) \[(.*): (.*)\]", name)
    if varied:
        record |= {"use": varied[1], "entry": varied[1], "choice": varied.groups()[1:]}
    return record


@pytest.fixture
def store(tmp_path):
    """Write an experiment (`vowel`, or `vowel@faithful`) into `tmp_path`, and read it back."""
    return lambda name, scores, **given: write_results(tmp_path / name, scores, **given)


@pytest.fixture
def around():
    """Draw `runs` values with exactly this mean and sd."""
    rng = np.random.default_rng(0)

    def draw(mean, sd=0.5, runs=40):
        noise = rng.normal(size=runs)
        return mean + sd * (noise - noise.mean()) / noise.std(ddof=1)

    return draw


@pytest.fixture
def reproduction(store, around):
    """Write each experiment that a table or claim needs, centred on the printed figures."""
    return lambda setup="": write_reproduction(store, around, setup and f"@{setup}")


def write_reproduction(store, around, suffix):
    planned = defaultdict(lambda: defaultdict(dict))
    asked = [
        (t.experiments, t.datasets, t.methods + t.controls) for t in contents().tables.values()
    ]
    for claim in claims().values():
        asked += [(claim.experiments, c.datasets, c.methods + c.against) for c in claim.compare]
    for experiments, datasets, methods in asked:
        for dataset, method in product(filter(None, datasets), filter(None, methods)):
            name = HOMES.get(dataset, dataset) if len(experiments) > 1 else experiments[0]
            planned[name][dataset][method] = {}

    printed = {key[1:]: float(value) for key, value in reversed(printed_values().items())}
    params = {
        "rphs-gad": {key[3]: float(v) for key, v in printed_values().items() if key[0] == "3.3"}
    }
    for name, scores in planned.items():
        task = TASKS.get(name, "classification")
        for dataset, methods in scores.items():
            for method, columns in methods.items():
                mean = printed.get((dataset, method, HEADLINES[task]), 0.9)
                columns[HEADLINES[task]] = errors = around(mean, mean / 50, runs=8)
                columns |= dict.fromkeys(SIZES, 2)
                if task == "classification" and method.startswith(("rphs", "p-", "op-rphs", "rsl")):
                    columns |= {"fell_back": 0} | dict.fromkeys(OTHER_READINGS, errors)
        store(name + suffix, scores, task=task, params=params)
