import re
import shutil
import subprocess
import sys
from html import unescape
from urllib.parse import unquote

import pandas as pd
import pytest

from rpht_bench.report.overview import build_overview
from rpht_bench.reproduction.published import claims

AWKWARD = "=<b>a&b_|%$\\frac$ ../x"


def text_of(page):
    html = re.sub(r"<style>.*?</style>", "", page.read_text("utf-8"), flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def broken_links(page):
    """Less those to an experiment's own page, which is not the overview's to write."""
    text = page.read_text("utf-8")
    links = re.findall(r'(?:href|src)="([^"]*)"', text) + re.findall(r"[^\\]\]\((.*?)\)", text)
    broken = []
    for link in set(map(unescape, links)):
        path, _, anchor = link.partition("#")
        target = page.parent / unquote(path) if path else page
        if target.name == "report.html":
            target = target.with_name("runs.csv")
        if not target.is_file() or (anchor and f'id="{anchor}"' not in target.read_text("utf-8")):
            broken.append(link)
    return broken


@pytest.fixture
def mola(store, around):
    """Store the runs in which MOLA's error is `effect` above each rival's."""

    def write(folder, effect, **given):
        rivals = dict.fromkeys(["ola-4", "bagging-4", "bagging-25", "adaboost-r2"], around(20))
        runs = rivals | {"mola": around(20 + effect)} | given.pop("more", {})
        datasets = ["sine-clusters"] if "artificial" in folder else ["boston", "ozone"]
        store(folder, dict.fromkeys(datasets, runs), task="regression", **given)

    return write


def test_the_first_screen_answers_from_the_verdicts(mola, around, tmp_path):
    mola("mola-artificial@faithful", -3)
    mola("mola-artificial", -3)
    mola("mola-real@faithful", -3)
    mola("mola-real", 3)
    varied = {"mola [weights: 1/d²]": around(23), "mola [rows: 300]": around(16)}
    mola("sensitivity-mola@faithful", -3, more=varied)
    build_overview(tmp_path)

    for page in ("index.html", "README.md"):
        text = text_of(tmp_path / page).replace("*", "")
        assert "The thesis: too few runs to say" in text
        assert "The MOLA paper: in part" in text
        assert "Reproduces: 1. That MOLA wins on the artificial data." in text
        assert "Depends on the setup: 2. Only faithful runs show that MOLA wins on BOSTON" in text
        assert "turns on weights" in text
    headlines = pd.read_csv(tmp_path / "headlines.csv", index_col="claim")
    assert headlines.loc["mola-wins-on-ozone"].tolist() == ["depends on the setup", "weights"]
    assert (tmp_path / "figures" / "sensitivity-mola-wins-on-ozone.png").is_file()
    for page in [*tmp_path.glob("*.html"), tmp_path / "README.md"]:
        assert broken_links(page) == [], page.name


def test_the_files_have_their_documented_columns(mola, tmp_path):
    mola("mola-real@faithful", -3)
    mola("mola-real", 3)
    build_overview(tmp_path)
    verdicts = pd.read_csv(tmp_path / "verdicts.csv")
    assert ",".join(verdicts) == "claim,source,statement,setup,effect,low,high,p,verdict"
    assert len(verdicts.drop_duplicates(["claim", "setup"])) == len(verdicts) == 2 * len(claims())
    ozone = verdicts[verdicts.claim == "mola-wins-on-ozone"].round({"effect": 6})
    assert ozone[["setup", "effect", "verdict"]].to_numpy().tolist() == [
        ["faithful", -3, "holds"],
        ["strengthened", 3, "refuted"],
    ]
    for name, verdict in (("claims.csv", "refuted"), ("claims@faithful.csv", "holds")):
        rows = pd.read_csv(tmp_path / name)
        assert ",".join(list(rows)[:8]) == "claim,source,dataset,effect,low,high,p,verdict"
        assert rows[rows.claim == "mola-wins-on-ozone"].claim_verdict.tolist() == [verdict]
    assert len(list((tmp_path / "tables").iterdir())) == 3 * 20


def test_a_variant_has_its_own_tables_and_verdicts_until_its_runs_go(mola, tmp_path):
    mola("mola-real", 3)
    mola("mola-real@strengthened+x", -3, variant={"weights": AWKWARD})
    build_overview(tmp_path)

    def ozone(folder):
        rows = pd.read_csv(folder / "verdicts.csv").query("claim == 'mola-wins-on-ozone'")
        table = (
            folder / "table_mola_2.csv"
            if folder != tmp_path
            else folder / "tables/table_mola_2.csv"
        )
        errors = pd.read_csv(table).query("dataset == 'ozone' and method == 'mola'").measured
        return rows.verdict.iloc[-1], round(errors.max())

    [own] = [path for path in (tmp_path / "tables").iterdir() if path.is_dir()]
    assert (ozone(tmp_path), ozone(own)) == (("refuted", 23), ("holds", 17))
    [page] = tmp_path.glob("variant-*.html")
    assert AWKWARD in text_of(page)
    assert broken_links(page) == []

    shutil.rmtree(tmp_path / "mola-real@strengthened+x")
    build_overview(tmp_path)
    assert not page.exists()
    assert not list(own.glob("*"))


def test_nothing_outlives_its_runs_and_a_users_files_are_kept(mola, tmp_path):
    mine = [tmp_path / name for name in ("claims.html", "README.md", "tables/notes.csv")]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    mola("mola-real", 3)
    build_overview(tmp_path)
    assert 'href="claims.rpht-bench.html"' in (tmp_path / "index.html").read_text("utf-8")
    assert broken_links(tmp_path / "index.html") == []

    mola("mola-real", 3, bundled=False, title=AWKWARD)
    build_overview(tmp_path)
    left = {path for path in tmp_path.rglob("[!.]*.*") if path.parent.name != "mola-real"}
    ours = {tmp_path / name for name in ("index.html", "README.rpht-bench.md")}
    assert left - {tmp_path / "figures" / "figures.json"} == {*mine, *ours}
    assert {path.read_text() for path in mine} == {"mine"}
    assert AWKWARD in text_of(tmp_path / "index.html")


def test_damaged_results_are_named_and_foreign_ones_passed_over(store, around, tmp_path):
    for name in ("mine", "damaged"):
        store(name, {"d": {"m": around(3)}}, bundled=False)
    (tmp_path / "damaged" / "runs.csv").write_text("cut sh")
    (tmp_path / "foreign").mkdir()
    (tmp_path / "foreign" / "provenance.json").write_text('{"tool": "another"}')
    _, messages = build_overview(tmp_path)
    assert len(messages) == 1
    text = text_of(tmp_path / "index.html")
    assert "Left out: damaged: cannot read" in text
    assert "foreign" not in text


def test_slow_libraries_are_imported_only_to_draw_new_figures(store, mola, around, tmp_path):
    def imported():
        script = (
            "import sys, pathlib; from rpht_bench.report.overview import build_overview;"
            "build_overview(pathlib.Path(sys.argv[1]));"
            "print(*{'matplotlib', 'scipy.stats'} & set(sys.modules))"
        )
        return subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()

    store("mine", {"d": {"m": around(3)}}, bundled=False)
    assert imported() == []
    mola("mola-real", 3)
    build_overview(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert imported() == []
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
