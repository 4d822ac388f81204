"""The `verify` command."""

from collections import Counter
from pathlib import Path

import click

from rpht_bench import paths
from rpht_bench.cli.running import FOLDER
from rpht_bench.errors import InputError


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
@click.option(
    "--reference", type=FOLDER, help="Compare with these results instead of the shipped ones."
)
def verify(directory: Path, reference: Path | None) -> None:
    """Compare your runs with the reference runs.

    DIR holds your results, and is `results` by default. The reference runs are the results that
    ship with rpht-bench.

    Only the runs that both sides have are compared, so partial results can be verified. The exit
    code is 1 if any method's runs on a data set differ by more than noise.
    """
    from tabulate import tabulate

    from rpht_bench.reproduction.verify import Check, check_cells, is_counterpart
    from rpht_bench.results.folder import read_all

    references = read_all(reference or paths.REFERENCE).values()
    checks: list[Check] = []
    for name, results in read_all(directory).items():
        counterpart = next((other for other in references if is_counterpart(results, other)), None)
        if counterpart is None:
            click.echo(f"{name}: skipped, since the reference has no such experiment", err=True)
            continue
        cell_checks = list(check_cells(results, counterpart))
        checks += cell_checks
        left_out = len(results.runs) - sum(check.runs for check in cell_checks)
        if left_out:
            click.echo(f"{name}: skipped {left_out} runs that the reference lacks", err=True)
    if not checks:
        raise InputError(f"{directory} has no runs to verify; first try: rpht-bench run vowel")

    click.echo(tabulate(checks, list(Check._fields), floatfmt=".4g"))
    counts = Counter(check.verdict for check in checks)
    click.echo("\n" + ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    raise SystemExit(1 if counts["different"] else 0)
