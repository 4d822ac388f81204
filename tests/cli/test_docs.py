"""The examples in the README and the manual run as written."""

import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest

import rpht_bench
from rpht_bench.paths import DATASETS, ROOT

pytestmark = pytest.mark.slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("rpht-bench")]


def test_the_readmes_commands(cli):
    shutil.copytree(DATASETS, "datasets")
    assert len(commands("README.md")) >= 3
    for command in commands("README.md"):
        assert cli(command).stdout


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_library_example(page, capsys):
    exec(blocks(page, "python")[-1], {})
    assert float(capsys.readouterr().out) > 0.9


def test_the_own_method_example(cli, runs_of):
    page = "docs/own-method.md"
    method = blocks(page, "python")[0]
    assert len(method.splitlines()) < 20
    Path("my_method.py").write_text(method)
    Path("mine.yaml").write_text(blocks(page, "yaml")[0])
    cli(commands(page)[0])
    assert runs_of("results/mine").query("method == 'mine'").error_pct.mean() < 10


def test_the_subclass_example(capsys):
    exec(blocks("docs/own-method.md", "python")[1], {"__name__": __name__})
    recursions, accuracy = map(float, capsys.readouterr().out.split())
    assert recursions > 1
    assert accuracy > 0.6


@pytest.mark.parametrize("page", ["reference/specs.md", "methods/classification.md"])
def test_the_specs(cli, page):
    assert blocks(f"docs/{page}", "yaml")
    for spec in blocks(f"docs/{page}", "yaml"):
        Path("study.yaml").write_text(spec)
        assert "0 runs stored" in cli("run study.yaml --dry-run").stdout


def test_the_python_example(capsys):
    exec(blocks("docs/python.md", "python")[0], {})
    assert float(capsys.readouterr().out.split()[-1]) > 0.9


@pytest.mark.reported
def test_from_a_new_method_to_a_latex_table(cli):
    page = "docs/tutorials/new-method.md"
    texts = [*blocks(page, "python"), *blocks(page, "yaml")]
    for name, text in zip(["smooth.py", "paper.yaml", "claims.yaml"], texts, strict=True):
        Path(name).write_text(text.replace("repeats: 5", "repeats: 1"))
    *_, reranked = map(cli, commands(page))
    assert "0 to do" in reranked.stderr
    assert r"\textbf" in Path("results/paper/table.tex").read_text()
    assert len(pd.read_csv("results/paper/verdicts.csv")) == 2
    pairs = pd.read_csv("results/paper/pairs.csv")
    assert len(pairs) == 3 * 3
    assert ((pairs.method == "smooth") | (pairs.against == "smooth")).all()
    errors = pd.read_csv("results/paper/runs.csv").groupby("method").error_pct.mean()
    assert errors["smooth"] != errors["rphs-mcgd"]


def test_from_a_csv_file_to_predictions(cli):
    page, made = "docs/tutorials/predictions.md", {}
    exec(blocks(page, "python")[0], made)
    for command in commands(page):
        cli(command)
    predicted = pd.read_csv("predicted.csv", dtype={"prediction": str}).prediction
    assert sum(predicted.to_numpy() == made["table"].grower[:10].to_numpy()) >= 9


def test_the_claims_example(cli):
    page = "docs/own-claims.md"
    for name, text in zip(["my-claims.yaml", "study.yaml"], blocks(page, "yaml"), strict=True):
        Path(name).write_text(text)
    assert "0 runs stored" in cli([*commands(page)[0], "--dry-run"]).stdout


def test_the_api_page_lists_the_public_names():
    listed = re.findall(r"`(\w+)`", (ROOT / "docs/reference/api.md").read_text(encoding="utf-8"))
    assert set(listed) - {"rpht_bench"} == set(rpht_bench.__all__) - {"__version__"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
