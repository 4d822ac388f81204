import re
from html import unescape
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

from rpht_bench.analysis.summary import summarise
from rpht_bench.report.build import build_experiment
from rpht_bench.report.figures import scores as score_figures
from rpht_bench.report.figures.style import file_stem, method_colour, styled
from rpht_bench.report.gallery import saved_figures
from rpht_bench.report.overview import build_overview

AWKWARD = "=<b>a&b_|%$\\frac$ ../x"


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def broken_links(page):
    text = page.read_text("utf-8")
    links = re.findall(r'(?:href|src)="([^"]*)"', text) + re.findall(r"[^\\]\]\((.*?)\)", text)
    return [
        link
        for link in map(unescape, links)
        if not (
            f'id="{link[1:]}"' in text or (page.parent / unquote(link.partition("#")[0])).is_file()
        )
    ]


def test_the_report_is_self_contained_and_the_same_each_time(store, around, tmp_path):
    results = store("glass", {"glass": {"cbp": around(35), "op": around(20)}}, full_repeats=99)

    def build():
        build_experiment(results)
        build_overview(tmp_path)
        return snapshot(tmp_path)

    first = build()
    (results.folder / "figures" / "errors.pdf").unlink()
    assert build() == first
    for page in ("index.html", "README.md", "glass/report.html"):
        assert broken_links(tmp_path / page) == []
        assert "quick look" in (tmp_path / page).read_text("utf-8")
    assert len(list((tmp_path / "tables").iterdir())) == 3 * 20
    claims = pd.read_csv(tmp_path / "claims.csv")
    assert list(claims)[:8] == [
        "claim",
        "source",
        "dataset",
        "effect",
        "low",
        "high",
        "p",
        "verdict",
    ]
    pairs = pd.read_csv(tmp_path / "glass" / "pairs.csv")
    assert pairs[["method", "against", "verdict"]].to_numpy().tolist() == [["op", "cbp", "better"]]


def test_a_users_text_stays_text(store, around, tmp_path):
    example = {"curve": {"step": [1, 2], "error": [1, 0.5]}, "axes": ["x", "y"]}
    example |= {"points": [[0, 0], [1, 1]], "classes": [0, 1], "subsets": [0, 1]}
    results = store(
        "my #1 (test)",
        {AWKWARD: {AWKWARD: around(3), "_b": [*around(5, runs=39), np.nan]}},
        examples={AWKWARD: {AWKWARD: example}},
        title=AWKWARD,
        bundled=False,
    )
    build_experiment(results)
    build_overview(tmp_path)
    for page in (results.folder / "report.html", tmp_path / "index.html"):
        html = page.read_text("utf-8")
        assert AWKWARD in unescape(html)
        assert "<b>a&" not in html
        assert "<memory>" not in html
        assert broken_links(page) == []
    assert r"=\<b\>a\&b\_\|%\$\\frac\$ ../x" in (tmp_path / "README.md").read_text("utf-8")
    assert f"'{AWKWARD},'{AWKWARD}" in (results.folder / "summary.csv").read_text("utf-8")
    drawn = [each.stem for each in saved_figures(results.folder)]
    assert drawn == ["errors", "training-curves", "decomposition"]
    assert not (tmp_path / "tables").exists()


@pytest.mark.parametrize(
    ("values", "said"),
    [([np.nan] * 4, "No run finished"), ([], "No run finished"), ([7.0], "scores 7 over 1 run")],
)
def test_one_method_with_few_runs_or_none(store, tmp_path, values, said):
    results = store("vowel", {"vowel": {"1nn": values}})
    build_experiment(results)
    build_overview(tmp_path)
    assert said in (results.folder / "report.html").read_text("utf-8")
    assert "In vowel: " in (tmp_path / "index.html").read_text("utf-8")


def test_figures_are_redrawn_only_when_their_runs_change(store, around, tmp_path):
    figure, scores = tmp_path / "e" / "figures" / "errors.png", {"d": {"m": around(3)}}
    build_experiment(store("e", scores))
    figure.write_bytes(b"kept")
    build_experiment(store("e", scores, written="2027-01-01"))
    assert figure.read_bytes() == b"kept"
    build_experiment(store("e", {"d": {"m": around(4)}}))
    assert figure.read_bytes().startswith(b"\x89PNG")


def test_a_users_own_readme_is_kept(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    build_overview(tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"
    assert (tmp_path / "README.rpht-bench.md").exists()


def test_the_sweep_reads_each_size_from_the_parameters(store, around):
    sizes = {"big": 30, "small": 5, "middle": 10}
    results = store(
        "e",
        {"d": {name: around(size / 5) for name, size in sizes.items()}},
        params={name: {"population": size} for name, size in sizes.items()},
        methods={name: {"use": "rphs-mcgd", "code": ""} for name in sizes},
    )
    with styled():
        _, sweep = score_figures.plots(results, summarise(results))
    drawn = sweep.figure.axes[0].lines[0].get_xydata()
    np.testing.assert_allclose(drawn, [[5, 1], [10, 2], [30, 6]])


def test_file_names_are_safe_and_distinct():
    stems = {file_stem(name) for name in ("a b", "a/b", "A-b", "a-b", "../a", "..", "é", AWKWARD)}
    assert len(stems) == 8
    assert all(re.fullmatch(r"[a-z0-9_][a-z0-9_-]*", stem) for stem in stems)


def test_methods_drawn_together_differ_in_colour():
    modern = "1nn cbp rphs-mcgd rphs-plus learned-distributor svm extra-trees gradient-boosting mlp"
    assert len({method_colour(name) for name in modern.split()}) == 9
