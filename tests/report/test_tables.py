import numpy as np
import pandas as pd
import pytest

from rpht_bench.analysis.cells import entry, judge
from rpht_bench.analysis.claims import findings
from rpht_bench.analysis.evidence import gather
from rpht_bench.analysis.published import figures
from rpht_bench.analysis.statistics import estimate
from rpht_bench.experiment.results import read_all
from rpht_bench.report.tables import all_tables
from rpht_bench.report.text_table import TextCell, TextRow, TextTable, as_markdown, latex_float


def table(folder, key):
    return next(each for each in all_tables(gather(read_all(folder))) if each.key == key)


@pytest.mark.parametrize(
    ("kind", "printed", "mean", "sd", "verdict"),
    [
        ("error", 10, 10.9, 0.01, "matches"),
        ("error", 10, 9.0, 0.01, "matches"),
        ("error", 10, 8.5, 0.5, "better"),
        ("error", 10, 11.5, 0.5, "worse"),
        ("error", 10, 11.5, 2.0, "unclear"),
        ("accuracy", 0.95, 0.946, 0.001, "matches"),
        ("accuracy", 0.95, 0.94, 0.001, "worse"),  # within 10% of the accuracy, not of the error
        ("accuracy", 0.95, 0.96, 0.001, "better"),
        ("count", 2, 3, 0.01, "matches"),
        ("count", 2, 3.5, 0.01, "worse"),
        ("count", 100, 108, 0.01, "matches"),
    ],
)
def test_each_verdict_arises_from_runs_that_deserve_it(around, kind, printed, mean, sd, verdict):
    assert judge(estimate(around(mean, sd), 1 / 3), printed, kind) == verdict


def test_one_run_is_never_better_or_worse():
    assert judge(estimate([1.0], 0), 10, "error") == "unclear"


def test_every_printed_figure_gets_its_counterpart(reproduction, tmp_path):
    reproduction()
    evidence = gather(read_all(tmp_path))
    tables, written = all_tables(evidence), {}
    for each in tables:
        each.write(tmp_path / "tables")
        rows = pd.read_csv(tmp_path / "tables" / f"{each.stem}.csv", dtype=str).fillna("")
        assert rows.measured.ne("").all()
        for row in rows[rows.published != ""].itertuples():
            written[each.key, row.dataset, row.method, row.metric] = row.published
        shown = {cell.text for grid in each.grids for row in grid.rows for cell in row.cells}
        assert "not run" not in shown
        assert {e.printed for e in each.entries.values()} <= {t.split(" ± ")[0] for t in shown} | {
            ""
        }
    assert len(tables) == 20
    assert written == figures()
    readings = [reading for each in findings(evidence) for reading in each.readings]
    assert all(c.effect.runs for reading in readings for c in reading.comparisons)


def test_times_and_spirals_are_not_comparable(store, around):
    runs = {"cbp": around(49.38)}
    evidence = gather({name: store(name, {name: runs}) for name in ("vowel", "two-spiral")})
    assert entry(evidence, "4.2", "vowel", "cbp", "error_pct").verdict == "worse"
    assert entry(evidence, "4.2", "vowel", "cbp", "train_seconds").verdict == "not comparable"
    assert entry(evidence, "4.2", "two-spiral", "cbp", "error_pct").verdict == "not comparable"


def test_accuracy_follows_from_the_error_guarded_and_not(store, around, tmp_path):
    columns = {"error_pct": around(17.7), "unguarded_error_pct": around(30), "fell_back": 0.25}
    store("vowel", {"vowel": {"rphs-mcgd": columns}})
    rows = table(tmp_path, "7.3").grids[0].rows
    start = next(i for i, row in enumerate(rows) if row.stubs[0] == "RPHS-MCGD")
    assert [row.cells[-1] for row in rows[start : start + 3]] == [
        TextCell("0.823 ± 0.034"),
        TextCell("0.823 ± 0.005", "matches"),
        TextCell("0.700 ± 0.005", "worse", "25%"),
    ]


def test_a_cell_is_never_filled_from_elsewhere(store, around, tmp_path):
    scores = {"vowel": {"cbp": around(5)}}
    store("as-printed", scores)
    store("vowel", scores, bundled=False)
    assert table(tmp_path, "6.2").tally == {"not run": 24}


def test_runs_of_older_code_are_left_out(store, around, tmp_path):
    store("vowel", {"vowel": {"cbp": around(5)}}, revision=1, written="2026-01-01")
    store("spam", {"spam": {"cbp": around(5)}}, revision=2, written="2026-01-02")
    store("glass", {"glass": {"op": around(5)}}, revision=1, written="2026-01-01")
    evidence = gather(read_all(tmp_path))
    assert (list(evidence.outdated), list(evidence.experiments)) == (["vowel"], ["glass", "spam"])


def test_failed_and_missing_runs_show_in_the_cell(store, tmp_path):
    scores = {"cbp": [35, 35, 35, np.nan], "op": [np.nan] * 4}
    store("glass", {"glass": scores}, full_repeats=10)
    glass = table(tmp_path, "4.3")
    ours = [row.cells[0] for row in glass.grids[0].rows if row.stubs[-1] == "ours"]
    assert ours[0] == TextCell("35.0 ± 0.0", "matches", "3 of 4 runs")
    assert (ours[1].text, ours[4].text) == ("not run", "failed")
    assert "quick look" in glass.cautions[0]


def test_one_run_leaves_no_cell_unrun(store, tmp_path):
    scores = {"mola": [9.0], "bagging-25": [10.0]}
    store("mola-real", {"boston": scores}, task="regression")
    entries = table(tmp_path, "mola-2").entries
    assert entries["boston", "bagging-25", "p_mola_better"].verdict == "not comparable"


def test_the_true_curve_is_a_control(store, around, tmp_path):
    scores = {"li": [], "php": {"accuracy": around(0.7, 0.01), "noise_ceiling": around(0.95, 0.01)}}
    store("curves", {"enso": scores}, task="curve")
    ceiling = table(tmp_path, "4.1").entries["enso", "noise-ceiling", "accuracy"]
    assert ceiling.ours.measured.mean == pytest.approx(0.95)


def test_parameters_are_those_that_ran(store, around, tmp_path):
    store("vowel", {"vowel": {"rphs-gad": around(5)}}, params={"rphs-gad": {"population": 7}})
    assert table(tmp_path, "3.3").entries["", "", "population"].ours.measured.mean == 7


def test_text_stays_text_in_markdown_and_latex():
    text = "[a|b] <i>&_%\\x\n$"
    grid = TextTable([text], [text], [TextRow([text], [TextCell(text)])])
    assert as_markdown(grid).count(r"\[a\|b\] \<i\>\&\_%\\x \$") == 4
    escaped = r"{[}a\textbar{}b{]} \textless{}i\textgreater{}\&\_\%\textbackslash{}x \$"
    assert latex_float(grid, text, text).count(escaped) == 6
