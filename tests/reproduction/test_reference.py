"""The shipped reference results are what today's code would write. Nothing here trains."""

import shutil
import tomllib
from dataclasses import replace

import pandas as pd
import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from rpht_bench.cli import main
from rpht_bench.paths import REFERENCE, ROOT
from rpht_bench.results.folder import read_results, results_folders
from rpht_bench.runner.machine import machine
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.planner import Planner


def derived_csv_files(folder):
    files = (path for path in folder.rglob("*.csv") if path.name != "runs.csv")
    return sorted(path.relative_to(folder) for path in files)


@pytest.mark.slow
def test_the_report_rebuilds_the_csv_files_of_the_reference(tmp_path):
    copy = shutil.copytree(REFERENCE, tmp_path / "results")
    for name in derived_csv_files(copy):
        (copy / name).unlink()

    result = CliRunner().invoke(main, ["report", str(copy)], catch_exceptions=False)

    assert result.exit_code == 0, result.output
    assert derived_csv_files(copy) == derived_csv_files(REFERENCE)
    for name in derived_csv_files(REFERENCE):
        rebuilt, shipped = pd.read_csv(copy / name), pd.read_csv(REFERENCE / name)
        # An effect of zero comes out as rounding noise, which differs between BLAS kernels.
        pd.testing.assert_frame_equal(rebuilt, shipped, rtol=1e-6, atol=1e-6, obj=str(name))


def test_the_reference_has_every_experiment_in_every_setup():
    specs = {name: Planner.from_file(path).spec for name, path in bundled_specs().items()}
    expected = {(name, setup.name) for name, spec in specs.items() for setup in spec.setups}
    shipped = [read_results(folder).provenance for folder in results_folders(REFERENCE)]
    assert {(record.experiment, record.setup) for record in shipped} == expected


def test_the_reference_follows_the_full_protocol():
    shipped = {
        folder.name: read_results(folder).provenance for folder in results_folders(REFERENCE)
    }
    short = [name for name, record in shipped.items() if record.repeats < record.protocol_repeats]
    assert short == []


def pinned_versions():
    lines = REFERENCE.with_name("reference-requirements.txt").read_text().splitlines()
    return dict(line.split("==") for line in lines if not line.startswith("#"))


def test_the_pinned_versions_are_those_that_made_the_reference():
    pinned = pinned_versions()
    for folder in results_folders(REFERENCE):
        recorded = dict(read_results(folder).provenance.versions)
        del recorded["python"], recorded["rpht-bench"]
        assert recorded == {name: pinned.get(name) for name in recorded}, folder.name


def test_everything_that_the_reference_needs_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    pinned = pinned_versions()
    for line in [*project["dependencies"], *extras["peers"], *extras["rdatasets"]]:
        requirement = Requirement(line)
        assert pinned[requirement.name] in requirement.specifier, line


@pytest.mark.slow
@pytest.mark.parametrize("folder", results_folders(REFERENCE), ids=lambda folder: folder.name)
def test_the_reference_has_every_run_under_todays_key(folder):
    """Moving or renaming code must not change a key, since that would retrain stored runs."""
    results = read_results(folder)
    provenance = results.provenance
    plan = Planner.from_file(bundled_specs()[provenance.experiment]).plan(provenance.setup)

    def as_recorded(cell):
        # A key covers library versions, and generated data depend on the machine's rounding.
        cell = replace(cell, libraries={name: provenance.versions[name] for name in cell.libraries})
        if machine()["rounding"] == provenance.machine["rounding"]:
            return cell
        return replace(cell, fingerprint=provenance.datasets[cell.dataset].fingerprint)

    plan = replace(plan, cells=[as_recorded(cell) for cell in plan.cells])
    planned = {
        (run.cell.dataset, run.cell.name, run.repeat, run.fold): run.key
        for run in plan.runs(repeats=provenance.repeats)
    }
    shipped = results.runs.set_index(["dataset", "method", "repeat", "fold"]).key.to_dict()
    assert shipped == planned
    assert set(results.runs.status) == {"ok"}
