import io
import re

import numpy as np
import pandas as pd
import pytest

from rpht_bench.paths import REFERENCE
from rpht_bench.report.text_table import TextCell, TextRow, TextTable, as_markdown, as_plain_text
from rpht_bench.reproduction.cells import judge
from rpht_bench.reproduction.published import printed_values
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.reproduction.tables import PrintedTable, all_tables
from rpht_bench.results.folder import read_all
from rpht_bench.stats.estimates import estimate


def setups_in(folder):
    return list(gather(read_all(folder).values())[0].values())


def table(folder, key):
    return PrintedTable(key, setups_in(folder))


def cell(folder, key, *place):
    return table(folder, key).cells["strengthened"][place]


def frame(printed_table):
    text = printed_table.files()[f"{printed_table.stem}.csv"]
    return pd.read_csv(io.StringIO(text), dtype=str).fillna("")


def shown(printed_table, title, label, below=0):
    """The cells of a block's row, or of one below it, by their heads."""
    [block] = [block for block in printed_table.blocks if block.title == title]
    position = [row.stubs[0] for row in block.rows].index(label)
    return dict(zip(block.columns, block.rows[position + below].cells, strict=True))


@pytest.mark.parametrize(
    ("kind", "printed", "mean", "sd", "verdict"),
    [
        ("error", 10, 10.9, 0.5, "matches"),
        ("error", 10, 9.0, 0.5, "matches"),
        ("error", 10, 10.4, 0.01, "matches"),
        ("error", 10, 10.9, 0.01, "worse"),  # near, but its whole interval is not
        ("error", 10, 8.5, 0.5, "better"),
        ("error", 10, 11.5, 0.5, "worse"),
        ("error", 10, 11.5, 2.0, "inconclusive"),
        ("accuracy", 0.95, 0.947, 0.001, "matches"),
        ("accuracy", 0.95, 0.94, 0.001, "worse"),  # within 10% of the accuracy, not of the error
        ("accuracy", 0.95, 0.96, 0.001, "better"),
        ("count", 2, 3, 0.01, "matches"),
        ("count", 2, 3.5, 0.01, "worse"),
        ("count", 100, 104, 0.01, "matches"),
        ("count", 115, 105.6, 2.3, "better"),  # an interval of 102.8 to 108.4
    ],
)
def test_each_verdict_arises_from_runs_that_deserve_it(around, kind, printed, mean, sd, verdict):
    assert judge(estimate(around(mean, sd), 1 / 3), printed, kind) == verdict


def test_one_run_is_never_better_or_worse():
    assert judge(estimate([1.0], 0), 10, "error") == "inconclusive"


@pytest.mark.slow
def test_every_printed_value_gets_its_counterpart_in_both_setups(reproduction, tmp_path):
    reproduction()
    reproduction("faithful")
    tables, written = all_tables(setups_in(tmp_path)), {}
    for printed_table in tables:
        rows = frame(printed_table)
        assert rows.strengthened.ne("").all()
        assert rows.faithful.ne("").all()
        for row in rows[rows.published != ""].itertuples():
            written[printed_table.key, row.dataset, row.method, row.metric] = row.published
        texts = {
            cell.text for block in printed_table.blocks for row in block.rows for cell in row.cells
        }
        assert "not run" not in texts
        printed = {
            cell.printed for cell in printed_table.cells["faithful"].values() if cell.printed
        }
        assert printed <= {text.split(" ± ")[0] for text in texts}
    assert len(tables) == 20
    assert written == printed_values()


def test_the_setups_stand_side_by_side(store, around, tmp_path):
    store("vowel", {"vowel": {"cbp": around(9), "rphs-gand": around(9)}})
    scores = {"vowel": {"cbp": around(37, runs=12), "rphs-gand": around(25, runs=12)}}
    store("vowel@faithful", scores, protocol_repeats=10)
    result = table(tmp_path, "4.2")
    assert shown(result, "VOWEL: Error (%)", "CBP") == {
        "Printed": TextCell("37.16", mark="c"),
        "Faithful": TextCell("37.0 ± 0.5", "matches"),
        "Strengthened": TextCell("9.00 ± 0.50", "better", anchor="4.2-vowel-cbp-error_pct"),
    }
    notes = " ".join(result.notes)
    assert "3 of 10 repeats in vowel" in notes
    assert "footnote 7" in notes
    assert result.tally("faithful") == {"matches": 1}  # RPHS-GAND's; CBP's is a calibration cell
    row = frame(result).query("dataset == 'vowel' and method == 'cbp' and metric == 'error_pct'")
    columns = [
        "strengthened",
        "strengthened_verdict",
        "faithful",
        "faithful_runs",
        "faithful_verdict",
        "calibration",
    ]
    assert row[columns].to_numpy().tolist() == [["9", "better", "37", "12", "matches", "1"]]


def test_no_format_hides_the_guard(store, around, tmp_path):
    columns = {"error_pct": around(17.7), "unguarded_error_pct": around(30), "fell_back": 0.25}
    store("vowel", {"vowel": {"rphs-mcgd": columns | {"unguarded_seconds": 0.4}}})
    result = table(tmp_path, "7.3")
    guarded, unguarded = (shown(result, "Accuracy", "RPHS-MCGD", below) for below in (0, 1))
    assert guarded["Strengthened"] == TextCell("0.823 ± 0.005", "matches")
    assert guarded["Fell back"] == TextCell("25%")
    assert unguarded["Strengthened"].verdict == "worse"
    assert shown(result, "Time (s)", "RPHS-MCGD")["Strengthened"].aside == "unguarded 0.400"
    for text in (result.as_text(), result.as_markdown(), result.as_latex()):
        assert re.search(r"0\.823.*25\\?%.*\n.*unguarded.*0\.700", text)
    row = frame(result).query("method == 'rphs-mcgd' and metric == 'accuracy'").iloc[0]
    assert (row.strengthened_unguarded, row.strengthened_fell_back) == ("0.7", "0.25")


def test_details_have_a_block_of_their_own(store, around, tmp_path):
    store("vowel", {"vowel": {"rphs-mcgd": {"error_pct": around(17.7), "recursions": 6}}})
    recursions = shown(table(tmp_path, "4.2"), "RPHS-MCGD: Recursions", "VOWEL")
    assert (recursions["Printed"].text, recursions["Strengthened"].text) == ("6.42", "6")


@pytest.mark.slow
def test_the_references_tables_fit_a_terminal_and_link_every_unmatched_error():
    for printed_table in all_tables(setups_in(REFERENCE)):
        text = printed_table.as_text()
        assert max(map(len, text.splitlines())) <= 100
        # No block had to be cut, so each error is beside the printed one.
        assert len(re.findall("^--", text, re.MULTILINE)) == len(printed_table.blocks)
        cells = [cell for block in printed_table.blocks for row in block.rows for cell in row.cells]
        assert all(c.anchor for c in cells if c.verdict in ("better", "worse", "inconclusive"))


def test_times_are_compared_by_order_and_spirals_not_at_all(store, around, tmp_path):
    seconds = {"cbp": 1, "op": 3, "rphs-mcgd": 2}  # printed: 238, 419 and 474
    passes = {"cbp": 10, "op": 20, "rphs-mcgd": 30}
    runs = {
        method: {"error_pct": around(49.38), "train_seconds": time, "passes": passes[method]}
        for method, time in seconds.items()
    }
    for name in ("vowel", "two-spiral"):
        store(name, {name: runs if name == "vowel" else {"cbp": runs["cbp"]}})
    assert cell(tmp_path, "4.2", "vowel", "cbp", "error_pct").verdict == "worse"
    assert cell(tmp_path, "4.2", "vowel", "cbp", "train_seconds").verdict == "not comparable"
    assert cell(tmp_path, "4.2", "two-spiral", "cbp", "error_pct").verdict == "not comparable"
    by_seconds, by_passes = table(tmp_path, "4.2").blocks[-1].rows
    assert (by_seconds.cells[-1].text, by_passes.cells[-1].text) == ("2 of 3", "3 of 3")


def test_table_4_3_compares_its_rphs_with_the_stepwise_rule(store, around, tmp_path):
    store("glass", {"glass": {"rphs-stepwise": around(35), "rphs-mcgd": around(35)}})
    assert cell(tmp_path, "4.3", "glass", "rphs-stepwise", "error_pct").verdict == "matches"
    assert cell(tmp_path, "4.3", "glass", "rphs-mcgd", "error_pct").printed == ""


def test_a_p_value_is_small_when_mola_is_better(store, around, tmp_path):
    scores = {"mola": around(10, runs=30), "bagging-25": around(12, runs=30)}
    store("mola-real", {"boston": scores | {"adaboost-r2": around(8, runs=30)}}, task="regression")
    p_values = [
        cell(tmp_path, "mola-2", "boston", rival, "p_mola_better").measured.mean
        for rival in ("bagging-25", "adaboost-r2")
    ]
    assert p_values == pytest.approx([0, 1], abs=1e-6)


def test_a_value_from_one_split_is_compared_with_a_prediction_interval(store, around, tmp_path):
    scores = {"mola": around(14, 4, runs=30), "bagging-25": around(20, 4, runs=30)}
    store("mola-real", {"boston": scores}, task="regression")
    mola = cell(tmp_path, "mola-2", "boston", "mola", "mse")
    assert (mola.measured.low > 9.3, mola.verdict) == (True, "inconclusive")
    assert cell(tmp_path, "mola-2", "boston", "bagging-25", "mse").verdict == "worse"


def test_sizes_and_parameters_are_confirmed_only_if_they_are_those_that_ran(store, tmp_path):
    params = {"rphs-gad": {"population": 7, "tolerance": 0.1, "crossover": 0.8}}
    store(
        "vowel", {"vowel": {"rphs-gad": {"error_pct": 5, "n_test": [247, 248] * 2}}}, params=params
    )
    verdicts = [cell(tmp_path, "3.3", "", "", name).verdict for name in params["rphs-gad"]]
    assert verdicts == ["differs", "confirmed", "differs"]
    assert cell(tmp_path, "3.2", "vowel", "", "n_test").verdict == "confirmed"
    assert cell(tmp_path, "3.2", "vowel", "", "n_train").verdict == "differs"


def test_a_cell_is_never_filled_from_elsewhere(store, around, tmp_path):
    scores = {"vowel": {"cbp": around(5)}}
    store("modern", scores)
    store("vowel", scores, bundled=False)
    store("vowel@strengthened+gd", scores, variant={"optimizer": "gd"})
    assert table(tmp_path, "6.2").sources == []


def test_runs_of_an_older_revision_are_left_out(store, around, tmp_path):
    store("vowel", {"vowel": {"cbp": around(5)}}, revision=1, written="2026-01-01")
    store("spam@faithful", {"spam": {"cbp": around(5)}}, revision=2, written="2026-01-02")
    store("glass", {"glass": {"op": around(5)}}, revision=1, written="2026-01-01")
    faithful, strengthened = setups_in(tmp_path)
    assert (list(strengthened.outdated), list(strengthened.experiments)) == (["vowel"], ["glass"])
    assert list(faithful.experiments) == ["spam"]


def test_of_two_folders_with_one_experiment_the_newer_counts(store, around, tmp_path):
    store("old-copy", {"vowel": {"cbp": around(5)}}, experiment="vowel", written="2026-01-01")
    store("vowel", {"vowel": {"cbp": around(9)}}, written="2026-01-02")
    assert table(tmp_path, "6.2").sources == ["vowel"]


def test_failed_and_missing_runs_show_in_the_cell(store, tmp_path):
    scores = {"cbp": [35, 35, 35, np.nan], "op": [np.nan] * 4}
    store("glass", {"glass": scores}, full_repeats=10, protocol_repeats=10)
    glass = table(tmp_path, "4.3")
    ours = [row.cells[-1] for row in glass.blocks[0].rows]
    assert ours[0] == TextCell("35.0 ± 0.0", "matches", "3 of 4 runs")
    assert (ours[1].text, ours[4].text) == ("not run", "failed")
    assert "1 of 10 repeats" in " ".join(glass.notes)


def test_one_run_leaves_no_cell_unrun(store, tmp_path):
    store("mola-real", {"boston": {"mola": [9.0], "bagging-25": [10.0]}}, task="regression")
    result = cell(tmp_path, "mola-2", "boston", "bagging-25", "p_mola_better")
    assert result.verdict == "not comparable"


def test_the_true_curve_is_a_control(store, around, tmp_path):
    scores = {"li": [], "php": {"accuracy": around(0.7, 0.01), "noise_ceiling": around(0.95, 0.01)}}
    store("curves", {"enso": scores}, task="curve")
    ceiling = cell(tmp_path, "4.1", "enso", "noise-ceiling", "accuracy")
    assert ceiling.measured.mean == pytest.approx(0.95)


def test_text_stays_text_in_markdown():
    text = "[a|b] <i>&_%\\x\n$"
    block = TextTable([text], [text], [TextRow([text], [TextCell(text)])])
    assert as_markdown(block).count(r"\[a\|b\] \<i\>\&\_%\\x \$") == 4


def test_a_table_that_is_too_wide_first_moves_its_remarks_and_then_its_columns():
    def lines(n_columns):
        cells = [TextCell("12.3 ± 4.5", "inconclusive", "3 runs")] * n_columns
        block = TextTable(["method"], ["setup"] * n_columns, [TextRow(["CBP"], cells)])
        return as_plain_text(block).splitlines()

    assert [len(lines(n_columns)) for n_columns in (2, 6, 8)] == [3, 5, 11]
    assert max(map(len, lines(8))) <= 100
    assert "".join(lines(8)).count("(3 runs)") == 8
