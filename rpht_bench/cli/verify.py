"""`rpht-bench verify`."""

from collections import Counter
from pathlib import Path

import click
from tabulate import tabulate

from rpht_bench import paths
from rpht_bench.analysis.verify import Check, check_cells
from rpht_bench.errors import InputError
from rpht_bench.experiment.results import read_all


def verify_folder(directory: Path, reference_directory: Path | None) -> int:
    references = read_all(reference_directory or paths.REFERENCE)
    checks: list[Check] = []
    for name, results in read_all(directory).items():
        if name in references and results.provenance.bundled == references[name].provenance.bundled:
            checks += check_cells(results, references[name])
        else:
            click.echo(f"{name}: skipped, since the reference has no such experiment", err=True)
    if not checks:
        raise InputError(f"{directory} has no runs to verify; first try: rpht-bench run vowel")
    click.echo(tabulate(checks, list(Check._fields), floatfmt=".4g"))
    counts = Counter(check.verdict for check in checks)
    click.echo("\n" + ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    return 1 if counts["different"] else 0
