import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.experiment.results import read_all
from rpht_bench.experiment.spec import bundled_specs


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


def test_the_reference_is_whole():
    reference = read_all(paths.REFERENCE)
    assert set(reference) == set(bundled_specs())
    for results in reference.values():
        record = results.provenance
        cells = sum(len(each.methods) * each.folds for each in record.datasets.values())
        assert (results.runs.status == "ok").sum() == cells * record.full_repeats
