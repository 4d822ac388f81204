"""An experiment's own page, tables and files."""

import lzma
import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

from rpht_bench.errors import InputError
from rpht_bench.files import MANIFEST
from rpht_bench.methods.registry import METHODS
from rpht_bench.report import terminal, terms
from rpht_bench.report.build import build_experiment
from rpht_bench.report.extras import Extras, FigureOptions, Section
from rpht_bench.report.gallery import saved_figures
from rpht_bench.report.text_table import TextTable
from rpht_bench.results.folder import read_results

AWKWARD = "=<b>a&b_|%$\\frac$ ../x"


def snapshot(folder):
    files = [path for path in folder.rglob("[!.]*") if path.is_file() and path.name != MANIFEST]
    return {path: path.read_bytes() for path in files}


def built(results, name="report.html"):
    build_experiment(results)
    return (results.folder / name).read_text("utf-8")


def words(html):
    return " ".join(unescape(re.sub(r"<.*?>", " ", html.partition("<main>")[2])).split())


def broken_links(page):
    text = page.read_text("utf-8")
    links = map(unescape, re.findall(r'(?:href|src)="([^"]*)"', text))
    return [
        link
        for link in links
        if not (f'id="{link[1:]}"' in text or (page.parent / unquote(link)).is_file())
    ]


@pytest.fixture
def study(store, around):
    """Two tasks, with a method that lacks a data set and one that lacks a task."""
    scores = {
        "one": {"mine": around(5), "rival": around(9), "slow": around(5.05)},
        "two": {"mine": around(20), "rival": around(10)},
        "price": {"mine": {"error_pct": around(1), "mse": around(400, 5)}},
    }

    def make(**given):
        results = store("study", scores, bundled=False, **given)
        price = results.provenance.datasets["price"]
        price.task, price.metric = "regression", "mse"
        return results

    return make


@pytest.mark.slow
def test_the_report_is_self_contained_and_the_same_each_time(store, around, tmp_path):
    results = store("glass", {"glass": {"cbp": around(35), "op": around(20)}}, full_repeats=99)
    assert "quick look" in built(results)
    first = snapshot(tmp_path)
    (results.folder / "figures" / "errors.png").unlink()
    build_experiment(results)
    assert snapshot(tmp_path) == first
    assert broken_links(results.folder / "report.html") == ["../index.html"]
    pairs = pd.read_csv(results.folder / "pairs.csv")
    assert pairs[["method", "against", "verdict"]].to_numpy().tolist() == [["op", "cbp", "better"]]


@pytest.mark.slow
def test_the_table_has_bold_marks_ranks_and_counts(study):
    results = study()
    rows = [re.split(r" *\| *", line)[1:-1] for line in built(results, "table.md").splitlines()]
    assert ["one", "**5.00 ± 0.50**", "9.00 ± 0.50 −", "5.05 ± 0.50"] in rows
    assert ["two", "20.0 ± 0.5 −", "**10.0 ± 0.5**", "–"] in rows
    assert ["mean rank", "1.50", "1.50", "–"] in rows
    assert ["wins/ties/losses", "–", "1/0/1", "0/0/1"] in rows
    assert ["price", "400 ± 5"] in rows
    latex = built(results, "table.tex")
    assert r"\textbf{5.00 $\pm$ 0.50} & 9.00 $\pm$ 0.50\textsuperscript{$-$}" in latex
    assert re.findall(r"\\label\{(.*?)\}", latex) == [
        "tab:study-classification",
        "tab:study-regression",
    ]
    table = pd.read_csv(results.folder / "table.csv", index_col="dataset")
    assert list(table.index) == ["one", "two", "mean rank", "wins", "ties", "losses", "price"]
    assert table.rival.tolist()[:6] == pytest.approx([9, 10, 1.5, 1, 0, 1])


def test_no_table_hides_the_guard(store, around):
    router = {"error_pct": around(9), "unguarded_error_pct": around(25.7), "fell_back": 1}
    results = store("e", {"d": {"cbp": around(9), "router": router}}, bundled=False)
    rows = [re.split(r" *\| *", line)[1:-1] for line in built(results, "table.md").splitlines()]
    assert ["↳ unguarded", "", "25.7 ± 0.5"] in rows
    assert ["↳ fell back", "", "100%"] in rows
    assert r"unguarded &  & 25.7 $\pm$ 0.5" in built(results, "table.tex")
    table = pd.read_csv(results.folder / "table.csv", index_col="dataset")
    assert table.router[["d", "d: unguarded", "d: fell back"]].tolist() == [9, 25.7, 1]


def test_with_a_control_the_marks_are_against_it(study):
    results = study(control="rival")
    assert "**5.00 ± 0.50** +" in built(results, "table.md")
    assert "Significantly better than rival: mine and slow." in words(built(results))
    assert set(pd.read_csv(results.folder / "pairs.csv").against) == {"rival"}


def test_a_users_text_stays_text(store, around):
    results = store(
        "my #1 (test)",
        {AWKWARD: {AWKWARD: around(3), "metric": [*around(5, runs=39), np.nan]}},
        examples={AWKWARD: {AWKWARD: {"confusion": [[1, 0], [0, 1]]}}},
        title=AWKWARD,
        bundled=False,
    )
    record = results.provenance.datasets[AWKWARD]
    record.target, record.notes, record.class_counts = AWKWARD, [AWKWARD], {AWKWARD: 1, "b": 1}
    html = built(results)
    assert AWKWARD in unescape(html)
    assert "<b>a&" not in html
    assert "<memory>" not in html
    assert r"=\<b\>a\&b\_\|%\$\\frac\$ ../x" in built(results, "table.md")
    assert r"a\&b\_\textbar{}\%\$\textbackslash{}frac\$" in built(results, "table.tex")
    assert f"'{AWKWARD},'{AWKWARD}" in built(results, "summary.csv")
    assert built(results, "table.csv").startswith(f"dataset,metric,'{AWKWARD},metric (method)")


def test_the_page_shows_what_was_read_and_each_classes_recall(store, around):
    confusions = {"dummy": [[93, 0], [7, 0]], "cbp": [[90, 3], [5, 2]]}
    results = store(
        "e",
        {"d": {"cbp": around(8), "dummy": around(7)}},
        examples={"d": {method: {"confusion": counts} for method, counts in confusions.items()}},
        bundled=False,
    )
    record = results.provenance.datasets["d"]
    record.target, record.class_counts = "sick", {"no": 93, "yes": 7}
    record.notes, record.features = ["Left out: id.", "LEAK? age is the target."], ["age", "dose"]
    page = words(built(results))
    assert "target sick size 200 rows, 2 features features age, dose classes no (93), yes" in page
    assert "notes Left out: id." in page
    assert page.startswith("e Suspected leak in d. age is the target.")
    assert "CBP Constructive backpropagation" in page
    assert "method no yes Dummy 100% 0% CBP 97% 29%" in page
    assert "true class no yes no 90 3 yes 5 2" in page


@pytest.mark.parametrize(
    ("values", "said"),
    [([np.nan] * 4, "No run finished"), ([], "No run finished"), ([7.0], "scores 7 over 1 run")],
)
def test_one_method_with_few_runs_or_none(store, values, said):
    assert said in built(store("vowel", {"vowel": {"1nn": values}}))


def test_a_study_of_choices_gets_a_light_page(store, around):
    scores = {"cbp": around(9), "op": around(8), "cbp [inputs: raw]": around(30)}
    results = store("sensitivity-x", {"vowel": scores})
    page = words(built(results))
    assert "1 of 1 variant" in page
    assert "Every pair" not in page
    assert saved_figures(results.folder) == []


@pytest.mark.parametrize(
    "content", [b"", lzma.compress(b"{}")[:-9], *map(lzma.compress, [b"", b'{"d": {"m"', b"[]"])]
)
def test_damaged_examples_cost_only_what_is_drawn_from_them(store, content):
    results = store("e", {"d": {"m": []}})
    (results.folder / "examples.json.xz").write_bytes(content)
    for _ in range(2):
        with pytest.raises(InputError, match="run the experiment again"):
            build_experiment(results)
    assert "examples.json.xz is damaged" in (results.folder / "report.html").read_text("utf-8")


def test_a_deleted_pdf_is_not_linked_and_not_drawn_again(store, around):
    results = store("e", {"d": {"m": around(3)}})
    assert "errors.pdf" in built(results)
    (results.folder / "figures/errors.pdf").unlink()
    assert "errors.pdf" not in built(results)
    assert broken_links(results.folder / "report.html") == ["../index.html"]
    assert not (results.folder / "figures/errors.pdf").exists()


@pytest.mark.slow
def test_the_caller_adds_printed_values_and_sections_and_picks_the_figures(store, around):
    results = store("e", {"d": {"a": around(3), "b": around(4), "c": around(5)}})
    extras = Extras(
        printed={("d", "a"): (3.14, "Table 9")},
        sections=[Section("A question", "", "Its answer.", TextTable([], [], []))],
        figures={"errors": FigureOptions(citation="After Figure 1.", name="one")},
    )
    build_experiment(results, extras)
    page = words((results.folder / "report.html").read_text("utf-8"))
    assert all(text in page for text in ("3.14 (Table 9)", "Its answer.", "After Figure 1."))
    assert [figure.stem for figure in saved_figures(results.folder)] == ["one"]
    assert "Table 9" not in built(results)


def test_only_a_built_in_methods_abbreviation_is_spelt_out(store):
    methods = {"cbp": {"use": "cbp"}, "mine": {"use": "x:M", "label": "OP"}}
    page = words(built(store("e", {"d": dict.fromkeys(methods, ())}, methods=methods)))
    assert "CBP : constructive backpropagation" in page
    assert "Output Parallelism" not in page


def test_every_abbreviation_in_a_built_in_label_has_a_meaning():
    labels = " ".join(method.label for method in METHODS.values())
    spelt_out = {part for term in terms.abbreviations(labels) for part in term.split("-")}
    assert set(re.findall(r"\be?[A-Z]{2,}\b", labels)) <= spelt_out


def test_labels_come_from_the_results_and_else_from_what_is_built_in(store):
    methods = {"a": {"use": "x:A", "label": "Ours"}, "1nn": {"use": "1nn"}, "svm": {"use": "x:S"}}
    results = store("e", {"vowel": dict.fromkeys(methods, ())}, methods=methods)
    assert re.search(r"Ours +\| 1-NN +\| svm .*VOWEL", built(results, "table.md"), re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("draws", [[], [{"inputs": "raw"}, {"inputs": "scaled"}]])
@pytest.mark.parametrize("finished", [[], [1.0]])
def test_partial_results_are_marked_everywhere(store, draws, finished):
    scores = {f"d{i}": {"a": finished if i else [], "b": finished, "c": []} for i in range(9)}
    results = store("e", scores, task="regression", repeats=2, full_repeats=2, draws=draws)
    build_experiment(results, Extras(figures={"ranks": FigureOptions(), "grid": FigureOptions()}))
    for name in ("report.html", "table.md", "table.tex", "table.csv"):
        assert "partial" in (results.folder / name).read_text("utf-8").lower()
    for text in (
        terminal.table([results]),
        terminal.table([results] * 2),
        terminal.ranking(results),
    ):
        assert "Partial" in text


def test_draws_get_a_range_and_a_mean_under_each_value(store):
    draws = [{"inputs": value} for value in ("raw", "scaled", "raw", "scaled")]
    results = store("e", {"d": {"a": [10, 2, 20, 4]}}, task="regression", draws=draws)
    assert "inputs raw 2 15.00 scaled 2 3.00" in words(built(results))
    assert r"9.00 \[2.0 to 20.0\]" in built(results, "table.md")
    choices = pd.read_csv(results.folder / "choices.csv")
    assert choices[["value", "mean", "runs"]].to_numpy().tolist() == [
        ["raw", 15, 2],
        ["scaled", 3, 2],
    ]
    summary = pd.read_csv(results.folder / "summary.csv")
    assert summary.loc[0, ["mean", "min", "max"]].tolist() == [9, 2, 20]


def test_a_users_files_are_kept_and_ours_are_linked_beside_them(store, around):
    results = store("e", {"d": {"m": around(3)}})
    theirs = [results.folder / name for name in ("summary.csv", "table.tex", "figures/errors.png")]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    html = built(results)
    for name in ("summary.rpht-bench.csv", "table.rpht-bench.tex", "errors.rpht-bench.png"):
        assert f'{name}"' in html
    build_experiment(store("e", {"d": {"m": []}}))
    assert [path.read_text() for path in theirs] == ["mine"] * 3
    assert not list(results.folder.glob("figures/errors.rpht-bench.*"))
    theirs[0].unlink()
    build_experiment(store("e", {"d": {"m": [np.nan]}}))
    assert [path.name for path in results.folder.glob("summary.*")] == ["summary.csv"]


@pytest.mark.slow
def test_figures_are_redrawn_only_when_what_they_show_changes(store, around, tmp_path):
    figure, scores = tmp_path / "e" / "figures" / "errors.png", {"d": {"m": around(3)}}
    build_experiment(store("e", scores))
    first = figure.stat().st_ino, figure.read_bytes()
    assert "2027-01-01" in built(store("e", scores, written="2027-01-01"))
    assert (figure.stat().st_ino, figure.read_bytes()) == first
    build_experiment(store("e", {"d": {"m": around(4)}}))
    assert figure.read_bytes() != first[1]


@pytest.mark.slow
def test_with_nothing_changed_no_slow_library_is_loaded(store, around):
    results = store("e", {f"d{i}": {"a": around(3), "b": around(4)} for i in range(5)})
    build_experiment(read_results(results.folder))
    code = """
import sys, pathlib
from rpht_bench.results.folder import read_results
from rpht_bench.report import build, terminal
results = read_results(pathlib.Path(sys.argv[1]))
build.build_experiment(results), terminal.table([results]), terminal.ranking(results)
print(sorted({"matplotlib", "scipy.stats", "sklearn"} & set(sys.modules)))
"""
    command = [sys.executable, "-c", code, results.folder]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.slow
def test_a_users_claims_are_judged_on_their_page(study):
    compare = [{"methods": ["mine"], "against": ["rival"], "datasets": ["one"]}]
    results = study(claims={"wins": {"statement": "Mine <wins>.", "compare": compare}})
    assert "holds Claim: Mine <wins>." in words(built(results))
    assert pd.read_csv(results.folder / "verdicts.csv").verdict.tolist() == ["holds"]
    assert "Mine <wins>" not in words(built(study()))
    assert not (results.folder / "verdicts.csv").exists()


@pytest.mark.slow
def test_no_mark_is_set_where_the_control_has_no_result(store, around):
    scores = {"a": around(5), "b": around(9)}
    results = store("e", {"d": scores | {"c": around(20)}, "e": scores | {"c": []}}, control="c")
    with_control, without = built(results, "table.md").splitlines()[6:8]
    assert (with_control.count("+"), without.count("+") + without.count("−")) == (2, 0)


def test_a_table_names_its_setup_and_no_test_that_was_not_made(store):
    latex = built(store("e@faithful", {"d": {"m": []}}), "table.tex")
    assert r"\caption{e (faithful, partial). " in latex
    assert "t-test" not in latex
