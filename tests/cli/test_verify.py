import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.results.folder import read_results
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.planner import Planner


@pytest.fixture
def doctor():
    """Copy the reference runs of VOWEL as the user's, and change `cbp`'s errors."""

    def change(by, runs=40, **machine):
        shutil.copytree(paths.REFERENCE / "vowel", "results/vowel")
        table = pd.read_csv("results/vowel/runs.csv")
        table.loc[table.index[table.method == "cbp"][:runs], "error_pct"] += by
        table.to_csv("results/vowel/runs.csv", index=False)
        provenance = json.loads(Path("results/vowel/provenance.json").read_text())
        provenance["machine"] |= machine
        Path("results/vowel/provenance.json").write_text(json.dumps(provenance))

    return change


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({"by": 0}, "identical"),
        ({"by": 0.4, "runs": 1}, "different"),
        ({"by": 0.4, "rounding": "another"}, "within noise"),
        ({"by": -4, "rounding": "another"}, "different"),
        ({"by": 30, "runs": 1, "rounding": "another"}, "different"),
    ],
)
def test_each_verdict(cli, doctor, change, verdict):
    doctor(**change)
    rows = cli("verify", expect=int(verdict == "different")).stdout.splitlines()
    assert next(row for row in rows if " cbp " in row).endswith(verdict)
    assert next(row for row in rows if " 1nn " in row).endswith("identical")


def test_fresh_runs_pass(cli):
    cli("run glass mola-real --repeats 1")
    assert "different" not in cli("verify").stdout


def test_only_a_new_revision_excuses_a_difference_on_the_same_machine(cli, doctor):
    doctor(by=0.4, runs=1)
    provenance = json.loads(Path("results/vowel/provenance.json").read_text())
    provenance["methods"]["cbp"]["revision"] += 1
    Path("results/vowel/provenance.json").write_text(json.dumps(provenance))
    assert "1 within noise" in cli("verify").stdout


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
