"""The options for reading a data file, shared by every command that takes one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]
_TASKS = click.Choice(["classification", "regression", "clustering", "curve"], case_sensitive=False)


def _split_names(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",") if name.strip()]


def list_option(name: str, help: str) -> Callable[[Command], Command]:
    """Return an option that takes a comma-separated list of names and may be repeated."""
    return click.option(name, metavar="A,B", multiple=True, callback=_split_names, help=help)


_OPTIONS = {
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


def reading_options(command: Command) -> Command:
    """Add the read options to a command, which receives those given as one dict, `reading`.

    `--test` is among them if the command also has `given_test_option`.
    """

    @wraps(command)
    def collect(**arguments: Any) -> Any:
        values = {name: arguments.pop(name, None) for name in (*_OPTIONS, "test")}
        reading = {name: value for name, value in values.items() if value not in (None, [])}
        return command(reading=reading, **arguments)

    decorated: Command = collect
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
