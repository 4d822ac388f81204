"""`rpht-bench predict`."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rpht_bench.cli.messages import dataset_summary, note
from rpht_bench.cli.options import parse_settings, set_option, with_read_options
from rpht_bench.errors import InputError
from rpht_bench.tasks.metrics import METRICS

if TYPE_CHECKING:
    import pandas as pd

    from rpht_bench.tasks.base import Predictions

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("train", type=_FILE)
@click.argument("new", type=_FILE)
@click.option(
    "--method",
    metavar="NAME",
    default="rphs-plus",
    show_default=True,
    help="The method to train: a name from `list methods`, package.module:Class or file.py:Class.",
)
@set_option
@click.option(
    "--metric",
    type=click.Choice(METRICS, case_sensitive=False),
    metavar="NAME",
    help="The metric that tuning and the predicted classes optimise. With balanced_error_pct, rare "
    "classes are predicted more readily than with error_pct.  "
    "[default: the one that `compare` ranks by]",
)
@click.option("--id", "id_column", metavar="COLUMN", help="Copy this column of NEW to the output.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    metavar="N",
    default=0,
    help="The seed for the validation rows and the method.  [default: 0]",
)
@click.option("--output", type=_FILE, help="The CSV file to write.  [default: standard output]")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@with_read_options
def predict(
    train: Path,
    new: Path,
    method: str,
    settings: tuple[str, ...],
    metric: str | None,
    id_column: str | None,
    seed: int,
    output: Path | None,
    force: bool,
    read_options: dict[str, Any],
) -> None:
    """Train a method on TRAIN, and predict each row of NEW.

    TRAIN is read and prepared as in `compare`, and NEW is read in the same way. The output
    is a CSV table with one row for each row of NEW, in order. Its columns are the --id column,
    `prediction`, and the probability of each class.
    """
    from rpht_bench.loading.files import check_new_ids, load_file
    from rpht_bench.methods.final import choose_metric, fit_final, pipeline_named
    from rpht_bench.tabular import read_column, read_like

    if output:
        _check_output(output, [train, new, Path(method.rpartition(":")[0])], force)
    data, _ = load_file(train, **read_options)
    if data.task not in ("classification", "regression"):
        raise InputError(f"predict does classification and regression, but the task is {data.task}")
    metric, reason = choose_metric(data, metric)
    note(dataset_summary(train, data.with_notes(reason) if reason else data))
    rows = read_like(new, data)
    note("\n  ".join([f"Read {new}: {len(rows)} rows to predict", *rows.notes]))
    check_new_ids(data, train, new)
    ids = None if id_column is None else read_column(new, data, id_column)

    with _running(method):
        pipeline = pipeline_named(method, data.task, parse_settings(settings), seed)
        predictions = fit_final(replace(pipeline, metric=metric), data).predict(rows.X)
    if data.classes and "probabilities" not in predictions:
        note(f"{method} gives no probabilities.")
    _write(_table(predictions, data.classes, ids), output)


def _check_output(output: Path, inputs: list[Path], force: bool) -> None:
    from rpht_bench.files import real_path

    file = real_path(output)
    if not (file.exists() or output.exists()):
        return
    if not file.is_file():
        raise InputError(f"--output {output} is not a file; leave it out for standard output")
    if any(path.exists() and file.samefile(path) for path in inputs):
        raise InputError(f"--output {output} is one of the inputs; choose another file")
    if not force:
        raise InputError(f"--output {output} exists; choose another file, or give --force")


@contextmanager
def _running(method: str) -> Iterator[None]:
    """Keep what a method prints out of the table, and report its warnings and its failure."""
    from rpht_bench.methods.loaded import user_traceback
    from rpht_bench.methods.registry import METHODS

    try:
        with redirect_stdout(sys.stderr), warnings.catch_warnings(record=True) as caught:
            yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:  # a user's method may raise anything
        cause = f"{type(error).__name__}: {error}" if method in METHODS else user_traceback(error)
        note(f"Error: {method} failed. {cause}")
        raise SystemExit(1) from None
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        note(f"Warning from {method}: {message}")


def _table(
    predictions: "Predictions", classes: tuple[str, ...], ids: "pd.Series | None"
) -> "pd.DataFrame":
    import numpy as np
    import pandas as pd

    predicted = predictions["predicted"]
    if classes:
        predicted = np.array(classes, dtype=object)[predicted]
    columns = [] if ids is None else [ids]
    columns.append(pd.Series(predicted, name="prediction"))
    if "probabilities" in predictions:
        columns.append(pd.DataFrame(predictions["probabilities"], columns=list(classes)))
    return pd.concat(columns, axis="columns")


def _write(table: "pd.DataFrame", output: Path | None) -> None:
    from rpht_bench.files import exact_csv_text, real_path, write_atomically

    text, escaped = exact_csv_text(table)
    if escaped:
        more = f" and {len(escaped) - 1:,} more" if len(escaped) > 1 else ""
        note(
            f"Escaped with a leading apostrophe, so that no spreadsheet runs it as a formula: "
            f"{escaped[0]!r:.60}{more}. Remove the apostrophe before you join on such text."
        )
    if output:
        write_atomically(real_path(output), text)
        note(f"Predictions: {output}")
    else:
        click.echo(text.encode(), nl=False)
