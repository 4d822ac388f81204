"""`rpht-bench verify`."""

from collections import Counter
from pathlib import Path

import click

from rpht_bench import paths
from rpht_bench.cli.running import FOLDER
from rpht_bench.errors import InputError


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
@click.option("--reference", type=FOLDER, help="Other results to hold them against.")
def verify(directory: Path, reference: Path | None) -> None:
    """Hold your runs against the reference runs."""
    from tabulate import tabulate

    from rpht_bench.reproduction.verify import Check, check_cells, is_counterpart
    from rpht_bench.results.folder import read_all

    references = read_all(reference or paths.REFERENCE).values()
    checks: list[Check] = []
    for name, results in read_all(directory).items():
        if twin := next((each for each in references if is_counterpart(results, each)), None):
            checks += check_cells(results, twin)
        else:
            click.echo(f"{name}: skipped, since the reference has no such experiment", err=True)
    if not checks:
        raise InputError(f"{directory} has no runs to verify; first try: rpht-bench run vowel")
    click.echo(tabulate(checks, list(Check._fields), floatfmt=".4g"))
    counts = Counter(check.verdict for check in checks)
    click.echo("\n" + ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    raise SystemExit(1 if counts["different"] else 0)
