"""`rpht-bench report`."""

from pathlib import Path

import click
from joblib import Parallel, delayed

from rpht_bench.errors import InputError
from rpht_bench.experiment.lock import writing_to
from rpht_bench.experiment.results import read_all
from rpht_bench.report.build import build_experiment
from rpht_bench.report.overview import build_overview


def rebuild(directory: Path) -> None:
    if not any(directory.glob("*/provenance.json")):
        raise InputError(f"{directory} holds no results; give the folder that run's --out named")
    with writing_to(directory):
        experiments = read_all(directory).values()
        Parallel(n_jobs=-1)(delayed(build_experiment)(results) for results in experiments)
        build_overview(directory)
    click.echo(f"Report: {directory / 'index.html'}")
