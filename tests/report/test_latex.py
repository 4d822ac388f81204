"""Tables as LaTeX: escaped, labelled, and large enough to read."""

import re
import shutil
import subprocess

import pytest

from rpht_bench.paths import REFERENCE
from rpht_bench.report.latex import latex_floats, latex_text
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.reproduction.tables import all_tables
from rpht_bench.results.folder import read_all

AWKWARD = "=<b>a&b_|%$\\frac$ ../x [λ≥1]"
# In place of scaling a table, this \resizebox logs the width that it has, in points.
DOCUMENT = r"""\documentclass{article}\usepackage{booktabs}
\newcommand{\resizebox}[3]{\sbox0{#3}\typeout{width \the\wd0}\makebox[0pt]{\usebox0}}
\begin{document}
%s
\end{document}"""

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def guarded_table(n_rows, n_columns, head="method"):
    """A table whose every cell has its own text, and whose every row has a detail."""
    rows = []
    for row in range(n_rows):
        cells = [TextCell(f"{row}.{n} ± 0.50", aside="3 of 40 runs") for n in range(n_columns)]
        rows += [TextRow([f"set {row}"], cells), TextRow(["unguarded"], cells[::-1], indented=True)]
    return TextTable(["data set"], [f"{head} {n}" for n in range(n_columns)], rows)


def smallest_type(latex, folder):
    """Compile floats in a standard article, and return the size to which 8 pt type would shrink."""
    (folder / "paper.tex").write_text(DOCUMENT % latex, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]
    assert not re.findall("Overfull.*|Float too large.*", done.stdout)
    widest = max(map(float, re.findall(r"^width ([\d.]+)pt", done.stdout, re.MULTILINE)))
    return 8 * min(1, 345 / widest)


def test_text_stays_text():
    text = "[a|b] <i>&_%\\x\n$"
    block = TextTable([text], [text], [TextRow([text], [TextCell(text)])], title=text)
    escaped = r"{[}a\textbar{}b{]} \textless{}i\textgreater{}\&\_\%\textbackslash{}x \$"
    latex = latex_floats([block], text, text, text)
    assert latex.count(escaped) == 7
    assert r"\label{tab:a-b-i-_-x}" in latex
    assert latex_text("a--b!`\r\n\r\nλ–") == r"a-{}-b!{}` $\lambda$--"


def test_names_in_another_script_get_labels_of_their_own():
    floats = (latex_floats([guarded_table(1, 1)], "", "", name) for name in ("数据", "结果"))
    assert len({re.search(r"\\label\{(tab:\w+)\}", latex, re.ASCII)[1] for latex in floats}) == 2


def test_a_large_table_is_cut_without_losing_a_cell_or_parting_a_row_from_its_detail():
    latex = latex_floats([guarded_table(25, 9)], "Errors", "Notes.", "study")
    assert len(re.findall(r"\d+\.\d \$\\pm\$", latex)) == 2 * 25 * 9
    assert latex.count("(3 of 40 runs)") == 2 * 25 * 9
    assert all(body.startswith("set ") for body in latex.split("\\midrule\n")[1:])
    labels = re.findall(r"\\label\{(.*?)\}", latex)
    assert labels[:2] == ["tab:study", "tab:study:2"]
    assert len(set(labels)) == latex.count(r"\begin{table}")


@needs_latex
@pytest.mark.slow
def test_a_large_table_of_awkward_text_is_legible(tmp_path):
    latex = latex_floats([guarded_table(25, 7, AWKWARD)], AWKWARD, AWKWARD * 30, AWKWARD)
    assert smallest_type(latex, tmp_path) > 7.5


@needs_latex
@pytest.mark.slow
def test_the_papers_tables_are_legible_in_one_article(tmp_path):
    setups, _ = gather(read_all(REFERENCE).values())
    latex = "".join(table.as_latex() for table in all_tables(list(setups.values())))
    labels = re.findall(r"\\label\{(.*?)\}", latex)
    assert len(set(labels)) == len(labels)
    assert {"tab:thesis-4.2", "tab:mola-1"} <= set(labels)
    assert smallest_type(latex, tmp_path) > 7.5
