import shutil

import pandas as pd
import pytest

from rpht_bench import paths


def verdicts(output):
    """Return the last word of each row of the table, by method."""
    rows = [line.split() for line in output.splitlines() if line.startswith("glass ")]
    return {row[2]: row[-1] for row in rows}


@pytest.mark.slow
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
