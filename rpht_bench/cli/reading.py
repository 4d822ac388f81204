"""The options for reading a data file, shared by every command that takes one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]
_TASKS = click.Choice(["classification", "regression", "clustering", "curve"], case_sensitive=False)


def _names(ctx: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    return [name.strip() for each in given for name in each.split(",") if name.strip()]


def list_option(name: str, help: str) -> Callable[[Command], Command]:
    """An option that takes names with commas between, and may be repeated."""
    return click.option(name, metavar="A,B", multiple=True, callback=_names, help=help)


_OPTIONS = {
    "target": click.option(
        "--target", metavar="COLUMN", help="By name, or number from 1.  [default: the last]"
    ),
    "drop": list_option("--drop", "Columns that are not features."),
    "keep": list_option("--keep", "Columns that are features, though they look like ids."),
    "task": click.option("--task", type=_TASKS, help="[default: judged from the target]"),
    "group": click.option(
        "--group", metavar="COLUMN", help="Keep rows that share its value in one part."
    ),
    "copies": click.option(
        "--copies",
        type=click.Choice(["together", "random"], case_sensitive=False),
        help="Whether copies of a row stay in one part.  [default: judged from the data]",
    ),
    "header": click.option(
        "--header/--no-header", default=None, help="Whether a row names the columns."
    ),
    "skip_rows": click.option(
        "--skip-rows", type=click.IntRange(0), metavar="N", help="Lines above the table."
    ),
    "categorical": list_option("--categorical", "Columns to take as categories, exactly as typed."),
    "decimal": click.option(
        "--decimal", type=click.Choice([".", ","]), help="Where the file leaves it in doubt."
    ),
    "day_first": click.option(
        "--day-first/--month-first", default=None, help="How to read a date such as 01/02/2024."
    ),
    "sheet": click.option(
        "--sheet", metavar="SHEET", help="A workbook's sheet, by name or number from 1."
    ),
}

given_test_option = click.option(
    "--test", metavar="FILE", help="Test on this file's rows in every run."
)


def reading_options(command: Command) -> Command:
    """Add the options. The command gets one argument, `reading`, with those that were given.

    `--test` joins them on a command that has `given_test_option` too.
    """

    @wraps(command)
    def collect(**arguments: Any) -> Any:
        given = {name: arguments.pop(name, None) for name in (*_OPTIONS, "test")}
        reading = {name: value for name, value in given.items() if value not in (None, [])}
        return command(reading=reading, **arguments)

    decorated: Command = collect
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
