"""`table`, `claims` and `run table-4.2`."""

import io
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench.paths import REFERENCE, ROOT
from rpht_bench.reproduction.published import claims, contents
from rpht_bench.reproduction.table_runs import needed_methods

ANSWER = "holds|refuted|negligible|inconclusive|not run|–"


def widest(text):
    return max(map(len, text.splitlines()))


def shown_claims(text):
    """Return the heading above each claim, and its four answers, by the claim's name."""
    entries, heading = [], ""
    for line in text.splitlines():
        if re.fullmatch(r"[A-Z ]+(: \d+)?", line):
            heading = line.partition(":")[0].lower()
        elif row := re.fullmatch(r"(\S.*?)" + rf"  +({ANSWER})(?: \*)?" * 4, line):
            entries.append([row[1], heading, list(row.groups()[1:])])
        elif re.match(r"  \S", line) and entries:
            entries[-1][0] += line[1:]
    return {
        name: (heading, answers)
        for name, claim in claims().items()
        for words, heading, answers in entries
        if words.startswith(claim.statement)
    }


def test_a_table_shows_the_references_errors_and_its_guard(cli):
    text = cli("table 4.3").stdout
    rows = pd.read_csv(REFERENCE / "tables/table_4_3.csv", dtype={"published": str})
    cbp = rows.query("method == 'cbp' and metric == 'error_pct'").iloc[0]
    [line] = re.findall("^CBP .*", text, re.MULTILINE)
    printed, faithful, strengthened = re.split("  +", line)[1:]
    assert printed.startswith(cbp.published)
    for cell, setup in [(faithful, "faithful"), (strengthened, "strengthened")]:
        assert float(cell.split()[0]) == pytest.approx(cbp[setup], abs=0.05)
        assert cell.endswith(cbp[f"{setup}_verdict"])
    unguarded = [float(mean) for mean in re.findall(r"^  unguarded +(\S+)", text, re.MULTILINE)]
    expected = rows.query("metric == 'error_pct'").strengthened_unguarded.dropna()
    assert unguarded == pytest.approx(expected.tolist(), abs=0.05)
    assert unguarded


@pytest.mark.parametrize("form", ["md", "tex"])
def test_a_table_in_another_format_is_the_reports_file(cli, form):
    written = (REFERENCE / f"tables/table_mola_1.{form}").read_bytes()
    assert cli(f"table mola-1 --format {form}").stdout_bytes == written


@pytest.mark.parametrize("command", ["table 9.9", "run table-9.9"])
def test_an_unknown_table_gets_the_list_of_tables(cli, command):
    message = cli(command, expect=2).stderr
    assert re.findall(r"^  (\S+)", message, re.MULTILINE) == list(contents().tables)
    assert widest(message) <= 100


def test_each_claim_stands_under_its_headline_with_its_answers(cli):
    text = cli("claims").stdout
    headlines = pd.read_csv(REFERENCE / "headlines.csv", index_col="claim").headline
    verdicts = pd.read_csv(REFERENCE / "verdicts.csv").pivot(index="claim", columns="setup")
    answers = verdicts.verdict[["faithful", "interpretations", "strengthened", "suite"]].fillna("–")
    assert shown_claims(text) == {
        name: ("our own questions" if claim.ours else headlines[name], answers.loc[name].tolist())
        for name, claim in claims().items()
    }
    assert widest(text) <= 100


def test_your_own_runs_are_read_without_a_report(cli, store, around):
    scores = {"mola": around(10), "bagging-25": around(20), "adaboost-r2": around(20)}
    store("mola-real", {"boston": scores}, task="regression")
    (store("glass", {"glass": {"cbp": around(5)}}).folder / "runs.csv").write_text("cut sh")
    result = cli("table mola-2 --from . --format csv")
    rows = pd.read_csv(io.StringIO(result.stdout)).query("dataset == 'boston' and metric == 'mse'")
    assert rows.strengthened.dropna().tolist() == pytest.approx([10, 20, 20])
    assert "glass: cannot read" in result.stderr
    assert shown_claims(cli("claims --from .").stdout)["mola-wins-on-boston"] == (
        "undecided",
        ["not run", "not run", "holds", "–"],
    )
    assert "run table-4.2" in cli("table 4.2 --from .", expect=2).stderr


def test_a_directory_without_the_papers_runs_is_refused(cli):
    assert "run tables" in cli("claims --from .", expect=2).stderr


@pytest.mark.slow
def test_the_wheel_carries_what_they_read_and_they_load_no_slow_library():
    script = """
import sys
from rpht_bench.cli import main
sys.addaudithook(lambda event, args: event == "open" and print(args[0], file=sys.stderr))
for command in (["claims"], ["table", "4.2"]):
    main(command, standalone_mode=False)
assert not {"matplotlib", "sklearn", "scipy.stats"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-1000:]
    opened = {path for path in map(Path, done.stderr.splitlines()) if REFERENCE in path.parents}
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    patterns = build["targets"]["wheel"]["include"]
    assert opened
    assert opened <= {path for pattern in patterns for path in ROOT.glob(pattern.lstrip("/"))}


def test_every_table_needs_some_runs_of_each_experiment_that_it_names():
    """An empty selection of methods would run them all."""
    for key in contents().tables:
        assert needed_methods([key])
        assert all(needed_methods([key]).values()), key


@pytest.mark.slow
def test_a_table_trains_only_its_own_runs_and_is_then_printed(cli, runs_of):
    text = cli("run table-2.2 --repeats 1").stdout
    assert text == cli("table 2.2 --from results").stdout + "\n"
    assert "not run" not in text
    folders = sorted(path.parent for path in Path("results").glob("*/runs.csv"))
    assert [folder.name for folder in folders] == ["toy-clusters", "toy-clusters@faithful"]
    assert set(runs_of(folders[0]).method) == {"som", "kmeans"}
