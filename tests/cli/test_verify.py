import shutil

import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.results.folder import read_results
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.planner import Planner


def verdicts(output):
    """Return the last word of each row of the table, by method."""
    rows = [line.split() for line in output.splitlines() if line.startswith("glass ")]
    return {row[2]: row[-1] for row in rows}


def test_one_changed_run_fails_the_command(cli):
    shutil.copytree(paths.REFERENCE / "glass", "results/glass")
    assert set(verdicts(cli("verify").stdout).values()) == {"identical"}

    runs = pd.read_csv("results/glass/runs.csv")
    runs.loc[runs.index[runs.method == "cbp"][0], "error_pct"] += 0.4
    runs.to_csv("results/glass/runs.csv", index=False)
    changed = verdicts(cli("verify", expect=1).stdout)
    assert (changed["cbp"], changed["1nn"]) == ("different", "identical")


@pytest.mark.slow
def test_fresh_runs_pass(cli):
    cli("run glass mola-real --repeats 1")
    assert "different" not in cli("verify").stdout


@pytest.mark.parametrize("name", bundled_specs())
def test_the_reference_is_whole_and_current(name):
    planner = Planner.from_file(bundled_specs()[name])
    for setup in planner.spec.setups:
        plan, suffix = planner.plan(setup.name), f"@{setup.name}".replace("@strengthened", "")
        results = read_results(paths.REFERENCE / f"{name}{suffix}")
        assert results.runs.status.tolist() == ["ok"] * len(plan.runs())
        for cell in plan.cells:
            assert results.provenance.methods[cell.name].revision == cell.record.revision
            ran_with = results.provenance.datasets[cell.dataset].methods[cell.name]
            assert all(cell.params.get(key, value) == value for key, value in ran_with.items())
