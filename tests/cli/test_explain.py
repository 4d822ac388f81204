"""`rpht-bench explain`, through the command line."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image


def recursion_lines(text):
    """Each recursion's number, and its patterns in, learnt and left."""
    lines = re.findall(r"^ +(\d+) +(\d+) +(\d+) +(\d+) ", text, re.MULTILINE)
    return np.array(lines, dtype=int)


def write_blobs(path, classes=("a", "b")):
    y = np.arange(80) % len(classes)
    X = np.random.default_rng(0).normal(size=(80, 2)) + 3 * y[:, None]
    table = pd.DataFrame({"kind": np.array(classes)[y], "u": X[:, 0], "v": X[:, 1]})
    table.to_csv(path, index=False)


@pytest.mark.slow
def test_it_explains_the_first_run_of_an_experiment(cli):
    text = cli("explain glass --method rphs-mcgd --seed 3 --set guard=false").stdout
    Path("one.yaml").write_text("{datasets: [glass], methods: [rphs-mcgd, 1nn], repeats: 1}")
    cli("run one.yaml --seed 3 --jobs 1")
    runs = pd.read_csv("results/one/runs.csv").query("fold == 0").set_index("method")
    run, lines = runs.loc["rphs-mcgd"], recursion_lines(text)
    assert len(lines) == run.recursions and lines[:, 2].sum() == lines[0, 1] == run.n_train
    assert re.search(rf"as routed +{run.unguarded_error_pct:.1f}%", text)
    assert re.search(rf"neighbour alone +{runs.error_pct['1nn']:.1f}%", text)
    assert Image.open("results/explain/glass-rphs-mcgd-strengthened.png").width > 600


@pytest.mark.slow
def test_the_setup_reaches_the_method(cli):
    lines = recursion_lines(cli("explain wine --method recursive-som --setup faithful").stdout)
    assert lines.tolist() == [[1, 178, 89, 89], [2, 89, 45, 44], [3, 44, 44, 0]]


@pytest.mark.slow
def test_a_file_is_read_as_compare_reads_it_and_its_names_stay_text(cli):
    write_blobs("mine.csv", classes=("$\\frac{", "_b"))
    result = cli("explain mine.csv --target kind --out elsewhere")
    assert re.search(r"\$\\frac\{ \(\d+\)", result.stdout) and "Guard: " in result.stdout
    assert len(list(Path("elsewhere/explain").glob("mine-*.p[nd][gf]"))) == 2


@pytest.mark.slow
def test_a_file_without_labels_is_clustered(cli):
    write_blobs("mine.csv")
    text = cli("explain mine.csv --drop kind --clusters 2").stdout
    assert "recursive-som on mine.csv" in text and "isassigned" not in text
    assert sum(map(int, re.findall(r"\((\d+)\)", text.splitlines()[-1]))) == 80


@pytest.mark.slow
def test_a_users_file_is_never_overwritten(cli):
    cli("explain toy-a")
    figure = Path("results/explain/toy-a-recursive-som-strengthened.png")
    figure.write_text("my own")
    assert "strengthened.rpht-bench.png" in cli("explain toy-a").stderr
    assert figure.read_text() == "my own"


@pytest.mark.slow
def test_other_settings_or_data_keep_the_earlier_figure(cli):
    Path("other").mkdir()
    write_blobs("mine.csv")
    write_blobs("other/mine.csv", classes=("a", "b", "c"))
    cli("explain mine.csv --target kind")
    first = {path: path.read_bytes() for path in Path("results/explain").glob("mine*")}
    for line in ("mine.csv --set population=7", "other/mine.csv", "mine.csv"):
        cli(f"explain {line} --target kind")
    assert {path: path.read_bytes() for path in first} == first
    assert len(list(Path("results/explain").glob("mine*"))) == 3 * len(first) == 6


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("wine --method cbp", "cbp .*rphs-mcgd"),
        ("wine --method linear", "linear .*rphs-mcgd"),
        ("wine --method som", "choose from: recursive-som, recursive-hon"),
        ("wine --method rphs-mcdg", "did you mean 'rphs-mcgd'"),
        ("toy-a --method rphs-mcgd", "rphs-mcgd is for classification"),
        ("boston", "boston is a regression task"),
        ("wien", "did you mean 'wine'"),
        ("absent.csv", "absent.csv"),
        ("wine --setup faithfull", "did you mean 'faithful'"),
        ("wine --set popluation=3", "did you mean 'population'"),
        ("wine --set population=0", "population must be"),
        ("wine --clusters 2 --task classification", "--task classification"),
        ("mine.csv --drop kind --method recursive-som", "--clusters"),
    ],
)
def test_what_it_cannot_explain_is_refused(cli, line, message):
    write_blobs("mine.csv")
    assert re.search(message, cli(f"explain {line}", expect=2).stderr)
    assert not Path("results").exists()
