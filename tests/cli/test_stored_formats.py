"""Results and specs that earlier releases stored must open whole.

The fixtures are what releases 0.1.0 (format 1) and 0.2.0 (format 2) wrote for two studies and some
bundled experiments, without their figures.
"""

import tarfile
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import load_results

pytestmark = pytest.mark.slow


def unpack(version):
    """Unpack a fixture into the current folder, and return the bytes of each runs.csv."""
    with tarfile.open(Path(__file__).parents[1] / f"fixtures/format-{version}.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        archive.extractall()
    return {path: path.read_bytes() for path in Path("results").glob("*/runs.csv")}


@pytest.mark.reported
@pytest.mark.parametrize(("version", "folders", "cbp_error"), [(1, 6, 34.53), (2, 5, 34.53)])
def test_stored_results_open_whole(cli, version, folders, cbp_error):
    runs = unpack(version)
    summaries = {path: pd.read_csv(path) for path in Path("results").glob("*/summary.csv")}
    cli("report")
    assert len(summaries) == len(runs) == folders
    for path, before in summaries.items():
        same = [name for name in before if name not in ("low", "high")]  # their rule has changed
        pd.testing.assert_frame_equal(pd.read_csv(path)[same], before[same], check_dtype=False)
    assert all(path.read_bytes() == content for path, content in runs.items())
    assert not list(Path("results").rglob("*.rpht-bench.[chm]*"))
    table = pd.read_csv("results/tables/table_4_3.csv").set_index("method")
    assert table.strengthened["cbp"] == pytest.approx(cbp_error, abs=0.01)
    for spec in [*Path("results").glob("*/*.yaml"), *Path().glob("[sm]*.yaml")]:
        assert " to do" in cli(f"run {spec} --dry-run").stdout


def test_format_2_gains_the_facts_that_it_derived_from_names():
    unpack(2)
    mine, glass, sweep = (
        load_results(f"results/{name}") for name in ("mine", "glass", "tolerance")
    )
    assert (mine.provenance.role, mine.provenance.methods["dummy"].role) == (None, "dummy")
    assert (glass.provenance.paper, glass.provenance.role) == ("thesis", "tables")
    assert sweep.provenance.methods["rphs-mcgd-xi-0.2"].grid == {"tolerance": 0.2}
    assert len(mine.predictions("iris", "linear", repeat=0)) == 150
    assert "confusion" in glass.plot_data["glass"]["cbp"]


def test_a_format_2_study_carries_on_in_its_folder_with_the_same_splits(cli):
    unpack(2)
    before = load_results("results/mine").runs
    cli("run mine.yaml")
    after = load_results("results/mine").runs
    columns = ["dataset", "method", "repeat", "fold", "n_test", "error_pct"]
    pd.testing.assert_frame_equal(after[columns], before[columns])
    assert not Path("results/mine-2").exists()


def test_a_format_1_study_carries_on_in_its_folder_with_the_same_splits(cli):
    format_1 = unpack(1)
    examples = load_results("results/flowers").plot_data
    Path("results/flowers/examples.json.xz").write_text("mine")
    cli("compare flowers.csv --methods 1nn --repeats 1")
    assert Path("results/flowers/set-aside/1/examples.json.xz").read_text() == "mine"
    assert load_results("results/flowers/set-aside/1").plot_data == examples
    assert "dummy" in load_results("results/flowers").plot_data["flowers"]
    assert not Path("results/flowers/examples.json").exists()
    old, new = (load_results(f"results/flowers{under}").runs for under in ("/set-aside/1", ""))
    assert Path("results/flowers/set-aside/1/runs.csv").read_bytes() in format_1.values()
    errors = [runs.query("method == '1nn'").error_pct.tolist() for runs in (old, new)]
    assert errors[0] == errors[1]
