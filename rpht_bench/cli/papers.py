"""`rpht-bench table` and `rpht-bench claims`, which print the reproduction without training."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rpht_bench import paths
from rpht_bench.cli.messages import note
from rpht_bench.errors import InputError

if TYPE_CHECKING:
    from rpht_bench.reproduction.result_sets import ResultSet

from_option = click.option(
    "--from",
    "directory",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=paths.REFERENCE,
    help="Use your own runs, in the directory that `run` wrote, instead of the shipped ones.",
)


@click.command()
@click.argument("name", required=False)
@from_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "md", "tex"], case_sensitive=False),
    default="text",
    show_default=True,
    help="Plain text, CSV, Markdown or LaTeX.",
)
def table(name: str | None, directory: Path, form: str) -> None:
    """Print one of the papers' tables, with our results beside it.

    NAME is a table of the thesis, such as 4.2, or mola-1 or mola-2. Without it, the tables are
    listed. Nothing is trained: the results ship with rpht-bench. To make them yourself, try
    `rpht-bench run table-4.2`.
    """
    from rpht_bench.reproduction.published import contents
    from rpht_bench.reproduction.table_runs import PREFIX, list_tables, table_key
    from rpht_bench.reproduction.tables import PrintedTable

    if name is None:
        click.echo(f"Name one of these tables, as in `rpht-bench table 4.2`:\n{list_tables()}")
        return
    key = table_key(name)
    setups = _named_setups(directory, contents().tables[key].experiments)
    printed = PrintedTable(key, list(setups.values()))
    if not printed.sources:
        raise InputError(
            f"{directory} holds no runs for {printed.name} in the faithful or strengthened setup; "
            f"make them with: rpht-bench run {PREFIX}{key} --out {directory}"
        )
    if form == "text":
        click.echo(printed.as_text(), nl=False)
    else:  # as bytes, so that a redirected table is the report's file on any system
        click.echo(printed.files()[f"{printed.stem}.{form}"].encode(), nl=False)


@click.command()
@from_option
def claims(directory: Path) -> None:
    """Print the papers' claims, and say which of them reproduce.

    Nothing is trained: the results ship with rpht-bench. To make them yourself, try
    `rpht-bench run tables`.
    """
    from rpht_bench.files import read_csv
    from rpht_bench.report.claims import verdicts_frame
    from rpht_bench.reproduction import protocol
    from rpht_bench.reproduction.answers import answer_claims, headlines_frame
    from rpht_bench.reproduction.claims_text import claims_text

    if directory == paths.REFERENCE:
        # Testing every claim takes seconds. A test checks that these files follow from the runs.
        text_columns = ["claim", "source", "statement", "setup", "verdict", "headline"]
        text_columns += ["turns_on", "sides", "flags"]
        headlines = read_csv(directory / "headlines.csv", text_columns)
        click.echo(claims_text(headlines, read_csv(directory / "verdicts.csv", text_columns), []))
        return
    setups = _named_setups(directory)
    if not any(setup.experiments for setup in setups.values()):
        raise InputError(
            f"{directory} holds no runs of the papers' experiments in the faithful or strengthened "
            f"setup; make them with: rpht-bench run tables --out {directory}"
        )
    answered = answer_claims(setups)
    verdicts = verdicts_frame(answer for claim in answered for answer in claim.answers.values())
    cautions = protocol.cautions(list(setups.values()))
    click.echo(claims_text(headlines_frame(answered), verdicts, cautions))


def _named_setups(directory: Path, needed: Collection[str] = ()) -> dict[str, "ResultSet"]:
    """Read a directory's runs in both setups. From the reference, read only those `needed`."""
    from rpht_bench.reproduction.result_sets import gather
    from rpht_bench.results.folder import read_all, read_results

    if directory == paths.REFERENCE:  # it has no outdated or renamed folders to look for
        folders = (path for path in directory.iterdir() if path.name.partition("@")[0] in needed)
        return gather(map(read_results, folders))[0]
    experiments = read_all(directory, on_damage=lambda problem: note(f"Left out: {problem}"))
    return gather(experiments.values())[0]
