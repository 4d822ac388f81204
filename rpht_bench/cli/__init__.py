"""The command line: its arguments and its exit codes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rpht_bench.errors import InputError

_FOLDER = click.Path(file_okay=False, path_type=Path)
_TASKS = click.Choice(["classification", "regression", "clustering", "curve"], case_sensitive=False)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            message, code = f"Error: {error}", 2
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            message, code = f"Error: {error}. Mend that, and the same command carries on.", 1
        except KeyboardInterrupt:
            message, code = "Stopped. Finished runs are stored; the same command carries on.", 130
        click.echo(message, err=True)
        raise SystemExit(code)


def _names(ctx: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    return [name.strip() for each in given for name in each.split(",") if name.strip()]


def _list_option(name: str, help: str) -> Callable[[Any], Any]:
    return click.option(name, metavar="A,B", multiple=True, callback=_names, help=help)


def _run_options(command: Any) -> Any:
    options = [
        click.option("--out", type=_FOLDER, default="results", show_default=True, help="Results."),
        click.option("--repeats", type=click.IntRange(1, 1000), help="In place of the spec's."),
        _list_option("--methods", "Run only these."),
        click.option("--seed", type=click.IntRange(0), help="In place of the spec's."),
        click.option("--jobs", type=click.IntRange(1), help="Runs at once.  [default: every core]"),
        click.option("--timeout", type=float, metavar="SECONDS", help="Stop any longer run."),
        click.option("--force", is_flag=True, help="Train stored runs again."),
        click.option("--dry-run", is_flag=True, help="List what is stored and what is left."),
        click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rpht-bench")
def main() -> None:
    """Reproduce the tables of the RPHT thesis and the MOLA paper, and test their claims.

    Exit codes: 0, all ran; 1, a run failed or verify found a difference; 2, bad input.
    """


@main.command()
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@_run_options
def run(specs: tuple[str, ...], **options: Any) -> None:
    """Run experiments, and report on them.

    SPEC is a YAML file, the name of a bundled experiment, or `all` for every table.
    Runs that are already stored are not trained again.
    """
    from rpht_bench.cli.run import RunOptions, run_specs

    raise SystemExit(run_specs(specs, RunOptions(**options)))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--target", metavar="COLUMN", help="By name, or number from 1.  [default: the last]")
@_list_option("--drop", "Columns that are not features.")
@click.option("--task", type=_TASKS, help="[default: judged from the target]")
@click.option("--group", metavar="COLUMN", help="Keep rows that share its value in one quarter.")
@click.option("--header/--no-header", default=None, help="Whether a row names the columns.")
@_list_option("--categorical", "Columns to take as categories, exactly as typed.")
@click.option("--decimal", type=click.Choice([".", ","]), help="Where the file leaves it in doubt.")
@click.option("--sheet", metavar="SHEET", help="A workbook's sheet, by name or number from 1.")
@click.option("--clusters", type=click.IntRange(2), help="For clustering without labels.")
@_run_options
def compare(file: Path, clusters: int | None, **options: Any) -> None:
    """Rank methods on your own data file."""
    from rpht_bench.cli.compare import compare_on

    raise SystemExit(compare_on(file, clusters, options))


@main.command()
@click.argument("directory", metavar="[DIR]", type=_FOLDER, default="results")
def report(directory: Path) -> None:
    """Rebuild tables, claims, figures and pages, without training."""
    from rpht_bench.cli.report import rebuild

    rebuild(directory)


@main.command()
@click.argument("directory", metavar="[DIR]", type=_FOLDER, default="results")
@click.option("--reference", type=_FOLDER, help="Other results to hold them against.")
def verify(directory: Path, reference: Path | None) -> None:
    """Hold your runs against the reference runs."""
    from rpht_bench.cli.verify import verify_folder

    raise SystemExit(verify_folder(directory, reference))


@main.command("list")
@click.argument("kind", type=click.Choice(["datasets", "methods", "experiments"], False))
def list_names(kind: str) -> None:
    """List what is bundled."""
    from rpht_bench.cli.describe import listing

    click.echo(listing(kind))


@main.command()
@click.argument("name")
def describe(name: str) -> None:
    """Show a data set's card, or a method's parameters."""
    from rpht_bench.cli.describe import description

    click.echo(description(name))
