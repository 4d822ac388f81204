import re
import shutil
import subprocess
import sys
from html import unescape
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

from rpht_bench.files import MANIFEST
from rpht_bench.reproduction.overview import Overview
from rpht_bench.reproduction.published import claims
from rpht_bench.spec.design import balanced_design

pytestmark = pytest.mark.slow

AWKWARD = "=<b>a&b_|%$\\frac$ ../x"


def text_of(page):
    html = re.sub(r"<style>.*?</style>", "", page.read_text("utf-8"), flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def anchors(page):
    text = page.read_text("utf-8")
    headings = re.findall(r"(?m)^#+ (.*)", text)  # in Markdown
    return {*re.findall(r'id="([^"]*)"', text), *(h.lower().replace(" ", "-") for h in headings)}


def broken_links(page):
    """List a page's dead links. An experiment's own page is not the overview's to write."""
    text = page.read_text("utf-8")
    links = re.findall(r'(?:href|src)="([^"]*)"', text) + re.findall(r"[^\\]\]\((.*?)\)", text)
    broken = []
    for link in set(map(unescape, links)):
        path, _, anchor = link.partition("#")
        target = page.parent / unquote(path) if path else page
        if target.name == "report.html":
            target = target.with_name("runs.csv")
        if not target.is_file() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.fixture
def mola(store, around):
    """Store the runs in which MOLA's error is `effect` above each rival's."""

    def write(folder, effect, **given):
        rivals = dict.fromkeys(["ola-4", "bagging-4", "bagging-25", "adaboost-r2"], around(20))
        runs = rivals | {"mola": around(20) + effect}
        datasets = ["sine-clusters"] if "artificial" in folder else ["boston", "ozone"]
        store(folder, dict.fromkeys(datasets, runs), task="regression", **given)

    return write


def test_the_pages_and_files_give_each_claim_its_answers(mola, store, around, tmp_path):
    draws = balanced_design({"weights": ["1/d", AWKWARD], "decay": ["none", "some"]}, 40, seed=0)
    effects = np.array([-3 if draw["weights"] == "1/d" else 9 for draw in draws])
    mola("mola-artificial@faithful", -3)
    mola("sensitivity-artificial@faithful", -3, draws=draws)
    mola("mola-real@faithful", -3)
    mola("sensitivity-mola@faithful", effects, draws=draws)
    mola("mola-real", 3)
    guarded = {"error_pct": around(9), "unguarded_error_pct": around(14), "fell_back": 1}
    store(
        "suite",
        {f"d{n}": {"rphs-mcgd": guarded, "cbp": around(10 + n)} for n in range(4)}
        | {f"e{n}": {"rphs-mcgd": guarded, "cbp": around(15 + n)} for n in range(2)},
    )
    Overview(tmp_path).write_pages()

    headlines = pd.read_csv(tmp_path / "headlines.csv", index_col="claim")
    ozone = headlines.loc["mola-wins-on-ozone"]
    assert (ozone.headline, ozone.turns_on) == ("depends on the interpretation", "weights")
    assert headlines.headline["mola-wins-on-artificial-data"] == "reproduces"

    verdicts = pd.read_csv(tmp_path / "verdicts.csv")
    assert ",".join(verdicts).startswith("claim,source,statement,setup,effect,low,high,p,verdict,")
    assert len(verdicts) == sum(3 + claim.general for claim in claims().values())
    rows = (
        verdicts[verdicts.claim == "mola-wins-on-ozone"].round({"effect": 6}).fillna({"share": -1})
    )
    assert rows[["setup", "effect", "verdict", "share"]].to_numpy().tolist() == [
        ["faithful", -3, "holds", -1],
        ["interpretations", 3, "refuted", 0.5],
        ["strengthened", 3, "refuted", -1],
    ]
    for name, verdict in [("claims.csv", "refuted"), ("claims@faithful.csv", "holds")]:
        rows = pd.read_csv(tmp_path / name)
        assert ",".join(rows).startswith("claim,source,dataset,effect,low,high,p,verdict,")
        assert rows[rows.claim == "mola-wins-on-ozone"].claim_verdict.tolist() == [verdict]
    sides = pd.read_csv(tmp_path / "sensitivity.csv").query("claim == 'mola-wins-on-ozone'")
    assert sides[sides.turns_on == 1].effect.round().tolist() == [-3, 9]

    for page in ("index.html", "README.md"):
        text = text_of(tmp_path / page)
        assert "not our written findings" in text  # since these results are partial
        assert "Three findings" not in text
    assert "Reproduces: 2. Depends on the interpretation: 2." in text_of(tmp_path / "index.html")
    evidence = text_of(tmp_path / "claims.html")
    assert AWKWARD in evidence
    assert evidence.count("Specification curve: ") == 4  # one for each of the MOLA paper's claims
    assert evidence.count("It has no specification curve") == len(claims()) - 4
    for page in [*tmp_path.glob("*.html"), tmp_path / "README.md"]:
        assert broken_links(page) == [], page.name


def test_a_variant_has_its_own_tables_and_verdicts_until_its_runs_go(mola, tmp_path):
    mola("mola-real", 3)
    mola("mola-real@strengthened+x", -3, variant={"weights": AWKWARD})
    Overview(tmp_path).write_pages()

    def ozone(folder, column):
        rows = pd.read_csv(folder / "verdicts.csv").query("claim == 'mola-wins-on-ozone'")
        table = (
            folder / "table_mola_2.csv"
            if folder != tmp_path
            else folder / "tables/table_mola_2.csv"
        )
        errors = pd.read_csv(table).query("dataset == 'ozone' and method == 'mola'")
        return rows.verdict.iloc[-1], round(errors[column].max())

    [own] = [path for path in (tmp_path / "tables").iterdir() if path.is_dir()]
    assert (ozone(tmp_path, "strengthened"), ozone(own, "variant")) == (
        ("refuted", 23),
        ("holds", 17),
    )
    [page] = tmp_path.glob("variant-*.html")
    assert AWKWARD in text_of(page)
    assert broken_links(page) == []

    shutil.rmtree(tmp_path / "mola-real@strengthened+x")
    Overview(tmp_path).write_pages()
    assert not page.exists()
    assert not list(own.glob("*"))


def test_nothing_outlives_its_runs_and_a_users_files_are_kept(mola, tmp_path):
    mine = [tmp_path / name for name in ("claims.html", "README.md", "tables/notes.csv")]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    mola("mola-real", 3)
    Overview(tmp_path).write_pages()
    assert 'href="claims.rpht-bench.html"' in (tmp_path / "index.html").read_text("utf-8")
    assert broken_links(tmp_path / "index.html") == []

    mola("mola-real", 3, bundled=False, title=AWKWARD)
    Overview(tmp_path).write_pages()
    left = {path for path in tmp_path.rglob("[!.]*.*") if path.parent.name != "mola-real"}
    ours = {tmp_path / name for name in ("index.html", "README.rpht-bench.md", MANIFEST)}
    assert left - {tmp_path / "figures" / "figures.json"} == {*mine, *ours}
    assert {path.read_text() for path in mine} == {"mine"}
    assert AWKWARD in text_of(tmp_path / "index.html")


def test_damaged_results_are_named_and_foreign_ones_passed_over(store, around, tmp_path):
    for name in ("mine", "damaged"):
        store(name, {"d": {"m": around(3)}}, bundled=False)
    (tmp_path / "damaged" / "runs.csv").write_text("cut sh")
    (tmp_path / "foreign").mkdir()
    (tmp_path / "foreign" / "provenance.json").write_text('{"tool": "another"}')
    overview = Overview(tmp_path)
    overview.write_pages()
    assert len(overview.damage) == 1
    text = text_of(tmp_path / "index.html")
    assert "Left out: damaged: cannot read" in text
    assert "foreign" not in text


def test_slow_libraries_are_imported_only_to_draw_new_figures(store, mola, around, tmp_path):
    def imported():
        script = (
            "import sys, pathlib; from rpht_bench.reproduction.overview import Overview;"
            "Overview(pathlib.Path(sys.argv[1])).write_pages();"
            "print(*{'matplotlib', 'scipy.stats'} & set(sys.modules))"
        )
        return subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()

    store("mine", {"d": {"m": around(3)}}, bundled=False)
    assert imported() == []
    mola("mola-real", 3)
    Overview(tmp_path).write_pages()
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert imported() == []
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
