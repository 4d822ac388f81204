"""Nothing of the user's is written over, and no finished run is dropped."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import load_results, paths, run

pytestmark = pytest.mark.slow

SPEC = "{datasets: [glass], repeats: 1, methods: [%s]}"
QUICK = "--methods 1nn --repeats 1 --jobs 1"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def copy(dataset, to):
    write(to, (paths.DATASETS / f"{dataset}.csv").read_text())


def methods_in(folder):
    return load_results(folder).runs.method.value_counts().to_dict()


def test_a_folder_that_we_did_not_make_is_left_alone(cli):
    copy("wine", "runs/runs.csv")
    assert "Report: runs-2/report.html" in cli(f"compare runs/runs.csv --out . {QUICK}").stderr
    assert [path.name for path in Path("runs").iterdir()] == ["runs.csv"]
    assert Path("runs/runs.csv").read_text() == (paths.DATASETS / "wine.csv").read_text()


@pytest.mark.reported
def test_the_users_files_in_our_folders_are_kept(cli):
    write("a.yaml", SPEC % "1nn")
    cli("run a.yaml --jobs 1")
    names = "a/summary.csv a/spec.yaml a/figures/errors.png a/report.html a/table.tex index.html"
    for name in names.split():
        write(f"results/{name}", "mine")
    cli("run a.yaml")
    cli("report")
    assert {Path("results", name).read_text() for name in names.split()} == {"mine"}
    assert len(pd.read_csv("results/a/summary.rpht-bench.csv")) == 1

    write("results/a/runs.csv", "mine")
    assert "results/a-2" in cli("run a.yaml").stderr
    assert Path("results/a/runs.csv").read_text() == "mine"


def test_each_study_gets_a_folder_of_its_own_and_finds_it_again(cli):
    copy("wine", "a/data.csv")
    copy("iris", "b/data.csv")
    studies = [
        "a/data.csv",
        "b/data.csv",
        "b/data.csv --target 2 --task classification",
        "b/data.csv --drop 1",
    ]
    for number, study in enumerate(studies, start=1):
        folder = f"results/data-{number}".removesuffix("-1")
        assert f"Report: {folder}/report.html" in cli(f"compare {study} {QUICK}").stderr
    shutil.rmtree("results/data")
    assert "results/data-2/" in cli(f"compare b/data.csv --target class {QUICK}").stderr


def test_two_specs_of_one_stem_and_an_edited_copy_of_a_bundled_one(cli):
    write("one/a.yaml", SPEC % "1nn")
    write("two/a.yaml", SPEC % "dummy")
    write("glass.yaml", SPEC % "dummy")
    cli("run one/a.yaml two/a.yaml glass.yaml --jobs 1")
    cli(f"run glass --setup strengthened {QUICK}")
    folders = {
        name: list(methods_in(f"results/{name}")) for name in ("a", "a-2", "glass", "glass-2")
    }
    assert folders == {"a": ["1nn"], "a-2": ["dummy"], "glass": ["1nn"], "glass-2": ["dummy"]}
    assert load_results("results/glass").provenance.bundled


def test_a_quick_comparison_shrinks_nothing_even_without_the_store(cli):
    copy("wine", "f.csv")
    cli("compare f.csv --methods 1nn,cbp --jobs 1")
    spec = Path("results/f/f.yaml")
    short = "- {name: short, use: cbp, params: {max_epochs: 3}}\n"
    spec.write_text(spec.read_text().replace("- cbp\n", f"- cbp\n{short}"))
    cli(f"run {spec} --jobs 1")
    whole = dict.fromkeys(["dummy", "linear", "1nn", "cbp", "short"], 12)
    cli(f"compare f.csv {QUICK}")
    assert methods_in("results/f") == whole
    shutil.rmtree("results/.store")
    cli(f"compare f.csv {QUICK}")
    assert methods_in("results/f") == whole
    assert "curve" in load_results("results/f").plot_data["f"]["cbp"]
    assert not Path("results/f/set-aside").exists()


def test_rows_that_are_no_longer_current_are_set_aside_and_come_back(cli):
    write("a.yaml", SPEC % "1nn, dummy")
    cli("run a.yaml --jobs 1")
    before = Path("results/a/runs.csv").read_bytes()
    assert "kept in results/a/set-aside/1" in cli("run a.yaml --seed 1 --methods 1nn").stderr
    assert methods_in("results/a") == {"1nn": 4}
    assert Path("results/a/set-aside/1/runs.csv").read_bytes() == before
    assert len(load_results("results/a/set-aside/1").predictions("glass", "dummy")) == 214
    assert "0 to do" in cli("run a.yaml").stderr
    assert Path("results/a/runs.csv").read_bytes() == before


@pytest.mark.reported
def test_damage_elsewhere_stops_no_run_and_is_never_averaged(cli):
    for name in ("cut", "emptied", "sound"):
        write(f"{name}.yaml", SPEC % "1nn")
    cli("run cut.yaml emptied.yaml --jobs 1")
    whole = Path("results/cut/runs.csv").read_bytes()
    Path("results/cut/runs.csv").write_bytes(whole[: whole.rindex(b".") + 2])
    write("results/emptied/examples.json.xz", "")
    write("results/theirs/provenance.json", json.dumps({"tool": "another"}))
    assert "runs.csv is cut short" in cli("run sound.yaml").stderr
    errors = cli("report", expect=2).stderr
    assert "cut short" in errors
    assert "theirs" not in errors
    cli("run cut.yaml emptied.yaml")
    cli("report")
    assert Path("results/cut/runs.csv").read_bytes() == whole


def test_a_users_subclass_keeps_its_guard_in_the_results(cli):
    write("mine.py", "import rpht_bench\nclass Mine(rpht_bench.RPHSClassifier): pass\n")
    bare = "{name: bare, use: 'mine.py:Mine', params: {guard: false}}"
    write("a.yaml", SPEC % f"'mine.py:Mine', {bare}")
    cli("run a.yaml --jobs 1")
    methods = load_results("results/a").provenance.methods
    assert {name: each.guarded for name, each in methods.items()} == {"Mine": True, "bare": False}


def test_an_empty_folder_is_used_and_a_studys_setups_share_one_name(cli):
    write("one/a.yaml", SPEC % "1nn")
    write("two/a.yaml", SPEC % "dummy")
    Path("results/a").mkdir(parents=True)
    assert "Report: results/a/" in cli("run one/a.yaml").stderr
    assert "Report: results/a-2@faithful/" in cli("run two/a.yaml --setup faithful").stderr
    assert "Report: results/a-2/" in cli("run two/a.yaml").stderr


def test_an_edited_copy_inside_a_bundled_experiments_folder_replaces_nothing(cli):
    cli(f"run glass --setup strengthened {QUICK}")
    write("results/glass/glass.yaml", SPEC % "dummy")
    assert "Report: results/glass-2/" in cli("run results/glass/glass.yaml").stderr
    assert methods_in("results/glass") == {"1nn": 4}


def test_rows_whose_provenance_is_gone_are_set_aside(cli):
    write("a.yaml", SPEC % "1nn, dummy")
    cli("run a.yaml")
    whole = Path("results/a/runs.csv").read_bytes()
    Path("results/a/provenance.json").unlink()
    cli("run a.yaml --methods 1nn")
    assert Path("results/a/set-aside/1/runs.csv").read_bytes() == whole


def test_a_quick_comparison_shrinks_no_variant_and_no_confusion_matrix(cli):
    copy("iris", "f.csv")
    line = "compare f.csv --methods 1nn --set copies=random"
    cli(f"{line} --drop 1,2")
    shutil.rmtree("results/.store")
    cli(f"{line} --drop 2,1 --repeats 1")
    [folder] = Path("results").glob("f*@*")
    assert methods_in(folder)["1nn"] == 12
    assert sum(map(sum, load_results(folder).plot_data["f"]["1nn"]["confusion"])) == 3 * 150


@pytest.mark.usefixtures("cli")
def test_two_specs_given_as_dicts_are_two_studies():
    def folder(dataset, **more):
        return run({"datasets": [dataset], "methods": ["1nn"], "repeats": 1} | more).name

    assert [folder("iris"), folder("wine"), folder("iris", repeats=2)] == [
        "study",
        "study-2",
        "study",
    ]
