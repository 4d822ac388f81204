"""`rpht-bench predict`."""

from pathlib import Path
from typing import Any

import click

from rpht_bench.cli.reading import reading_options
from rpht_bench.cli.running import parse_settings, set_option
from rpht_bench.errors import InputError

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("train", type=_FILE)
@click.argument("new", type=_FILE)
@click.option(
    "--method",
    metavar="NAME",
    default="rphs-plus",
    show_default=True,
    help="A name from `list methods`, package.module:Class or file.py:Class.",
)
@set_option
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
@click.option("--output", type=_FILE, help="A CSV file to write.  [default: standard output]")
@click.option("--force", is_flag=True, help="Replace the output file, if there is one.")
@reading_options
def predict(
    train: Path,
    new: Path,
    method: str,
    settings: tuple[str, ...],
    seed: int,
    output: Path | None,
    force: bool,
    reading: dict[str, Any],
) -> None:
    """Train on all of TRAIN, and predict each row of NEW.

    The CSV has a row for each row of NEW, in order: `prediction`, then each class's probability.
    """
    import sys
    from contextlib import redirect_stdout

    from rpht_bench.cli.messages import note, what_was_read
    from rpht_bench.files import csv_text, write_atomically
    from rpht_bench.loading.files import load_file
    from rpht_bench.methods.loaded import user_traceback
    from rpht_bench.methods.model import pipeline_for, predict_rows
    from rpht_bench.methods.registry import METHODS
    from rpht_bench.tabular.matching import read_like

    if output and output.exists():
        if any(each.exists() and output.samefile(each) for each in (train, new)):
            raise InputError(f"--output {output} is one of the inputs; choose another")
        if not output.is_file():
            raise InputError(f"--output {output} is not a file; leave it out for standard output")
        if not force:
            raise InputError(f"--output {output} exists; choose another, or give --force")
    data, _ = load_file(train, **reading)
    if data.task not in ("classification", "regression"):
        raise InputError(f"predict does classification and regression, and this is {data.task}")
    note(what_was_read(train, data))
    rows = read_like(new, data)
    note("\n  ".join([f"Read {new}: {len(rows)} rows to predict", *rows.notes]))

    try:
        with redirect_stdout(sys.stderr):  # what a method prints must not join the CSV
            model = pipeline_for(method, data.task, parse_settings(settings), seed)
            table = predict_rows(model, data, rows)
    except InputError:
        raise
    except (Exception, SystemExit) as error:  # a user's method may raise anything
        cause = f"{type(error).__name__}: {error}" if method in METHODS else user_traceback(error)
        note(f"Error: {method} failed. {cause}")
        raise SystemExit(1) from None
    if data.classes and table.shape[1] == 1:
        note(f"{method} gives no probabilities.")
    if output:
        write_atomically(output.resolve(), csv_text(table))
        note(f"Predictions: {output}")
    else:
        click.echo(csv_text(table).encode(), nl=False)
