"""The options that several commands share: how to read a data file, and how to run a study."""

from collections.abc import Callable, Reversible
from functools import wraps
from pathlib import Path
from typing import Any

import click

from rpht_bench.errors import InputError
from rpht_bench.tasks.metrics import METRICS

Command = Callable[..., Any]
FOLDER = click.Path(file_okay=False, path_type=Path)
_TASKS = click.Choice(["classification", "regression", "clustering", "curve"], case_sensitive=False)


def _split_names(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",") if name.strip()]


def list_option(name: str, help: str) -> Callable[[Command], Command]:
    """Return an option that takes a comma-separated list of names and may be repeated."""
    return click.option(name, metavar="A,B", multiple=True, callback=_split_names, help=help)


def _add_options(command: Command, options: Reversible[Callable[[Command], Command]]) -> Command:
    for option in reversed(options):  # the decorator that is applied last is listed first
        command = option(command)
    return command


_READ_OPTIONS = {
    "target": click.option(
        "--target",
        metavar="COLUMN",
        help="The column to predict, by name or by number from 1.  [default: the last column]",
    ),
    "task": click.option(
        "--task",
        type=_TASKS,
        help="The kind of problem. `curve` fits the formula in a NIST nonlinear regression file.  "
        "[default: inferred from the target]",
    ),
    "drop": list_option("--drop", "Columns to leave out."),
    "keep": list_option(
        "--keep", "Columns to use as they are, even if they look like ids or hold suspect values."
    ),
    "categorical": list_option(
        "--categorical", "Columns to read as categories, with each value exactly as written."
    ),
    "missing": list_option("--missing", "Values to treat as missing, such as -999."),
    "group": click.option(
        "--group",
        metavar="COLUMN",
        help="Keep rows with the same value in this column, such as a patient id, in one fold.",
    ),
    "copies": click.option(
        "--copies",
        type=click.Choice(["together", "random"], case_sensitive=False),
        help="Keep duplicate and near-duplicate rows in one fold (together), or split them "
        "(random).  [default: inferred]",
    ),
    "time": click.option(
        "--time",
        metavar="COLUMN",
        help="Order the rows by this column, train on earlier rows and test on later ones.",
    ),
    "shuffle": click.option(
        "--shuffle",
        is_flag=True,
        default=None,
        help="Split the rows at random, even if they look like a time series.",
    ),
    "header": click.option(
        "--header/--no-header",
        default=None,
        help="Whether the file has a row of column names.  [default: inferred]",
    ),
    "skip_rows": click.option(
        "--skip-rows",
        type=click.IntRange(0),
        metavar="N",
        help="The number of lines to skip above the table.  [default: inferred]",
    ),
    "encoding": click.option(
        "--encoding",
        metavar="NAME",
        help="The encoding of a text file that is not UTF-8, such as cp1251 or shift_jis.",
    ),
    "decimal": click.option(
        "--decimal", type=click.Choice([".", ","]), help="The decimal mark.  [default: inferred]"
    ),
    "day_first": click.option(
        "--day-first/--month-first",
        default=None,
        help="How to read a date such as 01/02/2024.  [default: inferred]",
    ),
    "year_first": click.option(
        "--year-first",
        is_flag=True,
        default=None,
        help="Read a date such as 24-01-02 as year, month, day.  [default: inferred]",
    ),
    "sheet": click.option(
        "--sheet", metavar="SHEET", help="The sheet of a workbook, by name or by number from 1."
    ),
}

given_test_option = click.option(
    "--test", metavar="FILE", help="Use the rows of this file as the test set of every run."
)


def with_read_options(command: Command) -> Command:
    """Add the read options to a command, which receives those given as `read_options`.

    `--test` is among them if the command also has `given_test_option`.
    """

    @wraps(command)
    def collect(**arguments: Any) -> Any:
        values = {name: arguments.pop(name, None) for name in (*_READ_OPTIONS, "test")}
        given = {name: value for name, value in values.items() if value not in (None, [])}
        return command(read_options=given, **arguments)

    return _add_options(collect, _READ_OPTIONS.values())


set_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Set a parameter of every method that has it, as in population=20. The key `scaling` "
    "sets how the features are scaled. May be repeated.",
)
_RUN_OPTIONS = [
    click.option(
        "--out",
        type=FOLDER,
        default="results",
        show_default=True,
        help="The directory to write the results in.",
    ),
    click.option(
        "--repeats",
        type=click.IntRange(1, 1000),
        metavar="N",
        help="How many times to repeat the cross-validation, with a new shuffle each time.",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0),
        metavar="N",
        help="The random seed for the splits and the methods.",
    ),
    list_option(
        "--setup",
        "How to configure the papers' methods: `faithful` follows the papers, and `strengthened` "
        "uses modern training. Name both to run both.",
    ),
    set_option,
    click.option(
        "--skip-default",
        is_flag=True,
        help="With --set, do not train the default that the variant is compared with. Its stored "
        "runs are still used.",
    ),
    click.option(
        "--metric",
        type=click.Choice(METRICS, case_sensitive=False),
        metavar="NAME",
        help=f"The metric that ranks the methods: {', '.join(METRICS)}. Changing it retrains "
        "nothing.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        help="How many runs to train at once.  [default: one for each core]",
    ),
    click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="Stop any single run that takes longer than this, and carry on with the others.",
    ),
    click.option("--force", is_flag=True, help="Retrain runs whose results are already stored."),
    click.option(
        "--dry-run",
        is_flag=True,
        help="Train nothing. Show how many runs are left to do, and estimate their time.",
    ),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Train on the Dask cluster at this address, such as tcp://HOST:8786.",
    ),
]


def with_run_options(command: Command) -> Command:
    """Add the run options. The command gets `options`, `overrides`, `setup` and `dry_run`."""

    @wraps(command)
    def collect(settings: tuple[str, ...], **arguments: Any) -> Any:
        from rpht_bench.runner.runner import Options
        from rpht_bench.spec.plan import Overrides

        def take(*names: str) -> dict[str, Any]:
            return {name: arguments.pop(name) for name in names if name in arguments}

        options = Options(**take("out", "jobs", "timeout", "force", "scheduler", "skip_default"))
        given = take("methods", "repeats", "seed", "metric", "full")
        overrides = Overrides(**given, out=options.out, settings=parse_settings(settings))
        return command(options=options, overrides=overrides, **arguments)

    return _add_options(collect, _RUN_OPTIONS)


def parse_settings(given: tuple[str, ...]) -> dict[str, Any]:
    """Read the `--set` options. Each value is YAML."""
    from rpht_bench.yaml_file import parse_yaml

    settings = {}
    for setting in given:
        key, equals, value = (text.strip() for text in setting.partition("="))
        if not (key and equals and value):
            raise InputError(f"--set takes KEY=VALUE, such as population=20, not {setting!r}")
        settings[key] = parse_yaml(value, Path(f"--set {key}"), only_parameters=True).content
    return settings
