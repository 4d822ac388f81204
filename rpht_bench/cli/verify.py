"""`rpht-bench verify`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rpht_bench import paths
from rpht_bench.cli.messages import note
from rpht_bench.cli.options import FOLDER
from rpht_bench.errors import InputError

if TYPE_CHECKING:
    from rpht_bench.results.folder import Results


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
@click.option(
    "--reference", type=FOLDER, help="Compare with these results instead of the shipped ones."
)
def verify(directory: Path, reference: Path | None) -> None:
    """Compare your runs with the reference runs.

    DIR holds your results, and is `results` by default. The reference runs are the results that
    ship with rpht-bench. Either side may also be one experiment's folder.

    Only the runs that both sides have are compared, so partial results can be verified. The exit
    code is 1 if any method's runs on a data set differ by more than noise.
    """
    from tabulate import tabulate

    from rpht_bench.report.wording import counted
    from rpht_bench.reproduction.verify import Check, check_cells, is_counterpart

    references = _read(reference or paths.REFERENCE)
    checks: list[Check] = []
    for results in _read(directory):
        name = results.name
        counterpart = next((other for other in references if is_counterpart(results, other)), None)
        if counterpart is None:
            note(f"{name}: skipped, since the reference has no such experiment")
            continue
        cell_checks = list(check_cells(results, counterpart))
        checks += cell_checks
        left_out = len(results.runs) - sum(check.runs for check in cell_checks)
        if left_out:
            note(f"{name}: skipped {counted(left_out, 'run')} that the reference lacks")
    if not checks:
        raise InputError(
            f"{directory} has no runs that the reference has; first try: rpht-bench run vowel\n"
            "To check any other study's FOLDER, train some of its runs again and compare them:\n"
            "  rpht-bench run FOLDER/spec.yaml --force --repeats 1 --out check\n"
            "  rpht-bench verify check --reference FOLDER"
        )

    click.echo(tabulate(checks, list(Check._fields), floatfmt=".4g"))
    counts = Counter(check.verdict for check in checks)
    click.echo("\n" + ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    raise SystemExit(1 if counts["different"] else 0)


def _read(path: Path) -> list["Results"]:
    """Read a results directory or one experiment's folder, and warn of edited records."""
    from rpht_bench.files import Folder
    from rpht_bench.results.folder import is_results_folder, read_all, read_results

    is_one = is_results_folder(path)
    experiments = [read_results(path.resolve())] if is_one else list(read_all(path).values())
    for results in experiments:
        if Folder(results.folder).has_manifest and not results.is_intact:
            note(f"{results.folder}: runs.csv or provenance.json has been edited")
    return experiments
