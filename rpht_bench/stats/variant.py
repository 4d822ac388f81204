"""Compare a variant, made with `--set`, with its default on the same splits."""

import pandas as pd

from rpht_bench.results.folder import Results
from rpht_bench.stats.paired import paired_test
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import IDENTICAL
from rpht_bench.tasks.metrics import METRICS

COLUMNS = (
    *("dataset", "method", "metric", "default", "variant", "effect", "low", "high", "runs"),
    *("p", "raw_p", "verdict"),
)


def against_default(results: Results) -> pd.DataFrame:
    """Test each method that the settings change against itself without them.

    Returns
    -------
    DataFrame
        A row with `COLUMNS` for each data set and method. A method whose guard fell back has a
        second row, for its unguarded metric. The means are over the splits that both finished,
        and Holm's correction is over the rows of one data set.
    """
    # A folder that is run again from its own spec has no `--set`, and may hold an older default.
    default = results.default if results.provenance.replaced else None
    if default is None or default.provenance.seed != results.provenance.seed:
        return pd.DataFrame(columns=COLUMNS)
    rows = [row for name in results.provenance.datasets for row in _rows(results, default, name)]
    return pd.DataFrame(rows, columns=COLUMNS)


def _rows(results: Results, default: Results, dataset: str) -> list[dict[str, object]]:
    record, other = results.provenance.datasets[dataset], default.provenance.datasets.get(dataset)
    if other is None or (other.fingerprint, other.metric) != (record.fingerprint, record.metric):
        return []
    rows, pairs, scores, samples = [], [], {}, {}
    for method in record.methods:
        sides = {
            "variant": Scores(results, dataset, method),
            "default": Scores(default, dataset, method),
        }
        if sides["variant"].keys & sides["default"].keys:  # the settings do not apply here
            continue
        metrics = [record.metric]
        if any(side.fell_back > 0 for side in sides.values()):
            metrics.append(f"unguarded_{record.metric}")
        for metric in metrics:
            values = {name: side.values(metric) for name, side in sides.items()}
            both = pd.DataFrame(values).dropna()
            if both.empty:
                continue
            column_of = {name: f"{name} {metric} {method}" for name in sides}
            for name, column in column_of.items():
                scores[column], samples[column] = both[name], sides[name].sample(metric)
            pairs.append((column_of["variant"], column_of["default"]))
            row = {"dataset": dataset, "method": method, "metric": metric, **both.mean()}
            if (both.variant == both.default).all():
                row["verdict"] = IDENTICAL
            rows.append(row)
    tests = paired_test(
        pd.DataFrame(scores),
        pairs,
        overlap=record.overlap,
        lower_is_better=METRICS[record.metric].lower_is_better,
        samples=samples,
    )
    return [test | row for test, row in zip(tests.to_dict("records"), rows, strict=True)]
