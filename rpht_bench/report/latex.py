"""Write tables as LaTeX floats that can be read in a standard article, with all text escaped."""

import re
from collections.abc import Iterator, Sequence

from rpht_bench.digests import digest
from rpht_bench.report.text_table import TextCell, TextRow, TextTable, fitted

_GREEK = (  # pdfLaTeX stops at these letters, which are common in the names of parameters
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi "
    "ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi "
    "ΣSigma ΦPhi ΨPsi ΩOmega"
)
_ESCAPES = {
    **{word[0]: rf"$\{word[1:]}$" for word in _GREEK.split()},
    **{character: rf"\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"},
    **{"±": r"$\pm$", "–": "--", "≤": r"$\le$", "≥": r"$\ge$"},
    **{"−": "$-$", "*": "{*}", "²": r"\textsuperscript{2}"},
}
_PREAMBLE = "% Needs booktabs; with graphicx, a table that is still too wide shrinks to the line.\n"
_FLOAT = r"""\begin{table}[htbp]
\caption{%s.}\label{%s}
\centering\footnotesize\setlength{\tabcolsep}{4pt}
\providecommand{\resizebox}[3]{#3}
%s
\par\smallskip\raggedright %s\par
\end{table}
"""
_PANEL = r"""\par\medskip%s
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
%s}"""

# Sizes in the 10 pt `article` class, whose \footnotesize is 8 pt. Widths are in points.
_LINE_WIDTH, _COLUMN_GAP = 345, 8
_SMALL_PRINT = 0.93  # the width of \scriptsize text, relative to \footnotesize
_PAGE_LINES = 52  # that a page holds beside a caption of two lines
_PANEL_LINES = 4  # that a panel's title, headings and rules take


def latex_text(text: str) -> str:
    """Escape text for LaTeX, on one line."""
    line = re.sub(r"\s+", " ", text)
    pieces = re.split(r"(?<=[-`'!?])(?=[-`'])", line)  # or TeX would join `--` into a dash
    return "{}".join(piece.translate(str.maketrans(_ESCAPES)) for piece in pieces)


def latex_floats(tables: Sequence[TextTable], caption: str, notes: str, name: str) -> str:
    """Set tables as the panels of one float, or of several if a page cannot hold them.

    The first float has the notes and the label `tab:NAME`. The next is `tab:NAME:2`, and so on.
    """
    label = f"tab:{_label_text(name)}"
    max_rows = max(10, _PAGE_LINES - _PANEL_LINES - _lines_of(notes))
    panels = [
        panel
        for table in tables
        for narrow in fitted(table, lambda table: _width(table) <= _LINE_WIDTH)
        for panel in _cut_rows(narrow, max_rows)
    ]
    first, *further = _pages(panels, _lines_of(notes))
    floats = [_FLOAT % (latex_text(caption), label, _panels(first), latex_text(notes))]
    for number, page in enumerate(further, start=2):
        continued = latex_text(f"{caption}, continued")
        see_notes = rf"The notes to Table~\ref{{{label}}} apply." if notes else ""
        floats.append(_FLOAT % (continued, f"{label}:{number}", _panels(page), see_notes))
    return _PREAMBLE + "\n".join(floats)


def _label_text(name: str) -> str:
    """Keep the characters that are safe in a label, and keep names in other scripts distinct."""
    text = re.sub(r"[^A-Za-z0-9._-]+", "-", name).strip("-")
    return text if name.isascii() else f"{text}-{digest(name)[:6]}".lstrip("-")


def _pages(panels: list[TextTable], lines_of_notes: int) -> list[list[TextTable]]:
    """Fill each page with as many panels as it holds."""
    pages: list[list[TextTable]] = [[]]
    used = lines_of_notes
    for panel in panels:
        lines = len(panel.rows) + _PANEL_LINES
        if pages[-1] and used + lines > _PAGE_LINES:
            pages.append([])
            used = 1
        pages[-1].append(panel)
        used += lines
    return pages


def _cut_rows(table: TextTable, max_rows: int) -> Iterator[TextTable]:
    """Cut a long table, but never below a heading or above a row that continues the last."""
    rows = table.rows
    while len(rows) > max_rows:
        ends = (n for n in range(max_rows, 0, -1) if rows[n - 1].cells and not rows[n].continues)
        end = next(ends, max_rows)
        yield table.with_rows(rows[:end])
        rows = rows[end:]
    yield table.with_rows(rows)


def _panels(tables: list[TextTable]) -> str:
    return "\n".join(_PANEL % (_title(table), _tabular(table)) for table in tables)


def _title(table: TextTable) -> str:
    return rf"\textbf{{{latex_text(table.title)}}}\par\smallskip" if table.title else ""


def _tabular(table: TextTable) -> str:
    width = len(table.flat_heads)
    lines = [rf"\begin{{tabular}}{{@{{}}{'l' * width}@{{}}}}", r"\toprule"]
    lines += [" & ".join(map(latex_text, table.flat_heads)) + r" \\", r"\midrule"]
    for row in table.rows:
        if row.cells:
            cells = [*map(latex_text, row.stubs), *map(_cell, row.cells)]
            lines.append((r"\quad " if row.indented else "") + " & ".join(cells) + r" \\")
        else:
            heading = rf"\emph{{{latex_text(row.stubs[0])}}}"
            lines += [r"\addlinespace", rf"\multicolumn{{{width}}}{{@{{}}l}}{{{heading}}} \\"]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _cell(cell: TextCell) -> str:
    text = rf"\textbf{{{latex_text(cell.text)}}}" if cell.bold else latex_text(cell.text)
    text += cell.mark and rf"\textsuperscript{{{latex_text(cell.mark)}}}"
    remarks = cell.remarks and rf"{{\scriptsize {latex_text(cell.remarks)}}}"
    return f"{text} {remarks}".strip()


def _width(table: TextTable) -> float:
    """Estimate the width of a table's tabular."""
    lines = [list(map(_text_width, table.flat_heads))]
    lines += [_row_widths(row) for row in table.rows if row.cells]
    return sum(max(column) + _COLUMN_GAP for column in zip(*lines, strict=True)) - _COLUMN_GAP


def _row_widths(row: TextRow) -> list[float]:
    widths = list(map(_text_width, row.stubs))
    for cell in row.cells:
        small = f"{cell.mark} {cell.remarks}".rstrip()
        boldness = 1.15 if cell.bold else 1.0
        widths.append(boldness * _text_width(cell.text) + _SMALL_PRINT * _text_width(small))
    return widths


def _text_width(text: str) -> float:
    """Estimate a width in Computer Modern at 8 pt, from three classes of characters."""
    narrow = sum(character in " .,:;-()[]fijlrt" for character in text)
    wide = sum(character.isupper() or character in "±%+−=mw" for character in text)
    return 2.7 * narrow + 6.2 * wide + 4.25 * (len(text) - narrow - wide)


def _lines_of(notes: str) -> int:
    return int(_text_width(notes) / (0.9 * _LINE_WIDTH)) + 1  # ragged lines are not full
