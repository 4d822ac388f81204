"""The examples in the README and the manual run as written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from rpht_bench.paths import DATASETS, ROOT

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


@pytest.mark.parametrize("page", ["README.md", "docs/own-method.md"])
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


@pytest.mark.parametrize("page", ["specs.md", "rphs-plus.md", "methods/classification.md"])
def test_the_specs(cli, page):
    (spec,) = blocks(f"docs/{page}", "yaml")
    Path("study.yaml").write_text(spec)
    assert "0 runs stored" in cli("run study.yaml --dry-run").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
