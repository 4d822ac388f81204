"""A table of plain text, and how to write it as Markdown or LaTeX so that it stays text."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from tabulate import tabulate

_GREEK = (  # pdfLaTeX stops at these letters, which are common in the names of parameters
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi "
    "ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi "
    "ΣSigma ΦPhi ΨPsi ΩOmega"
)
_LATEX = {
    **{word[0]: rf"$\{word[1:]}$" for word in _GREEK.split()},
    **{character: rf"\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"},
    **{"±": r"$\pm$", "–": "--", "≤": r"$\le$", "≥": r"$\ge$"},
    **{"−": "$-$", "*": "{*}", "²": r"\textsuperscript{2}"},
}
_LATEX_FLOAT = r"""%% Needs booktabs; with graphicx, a wide table shrinks to the line.
\begin{table}
\centering\small
\providecommand{\resizebox}[3]{#3}
\caption{%s.}\smallskip
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
%s}
\par\smallskip\footnotesize %s
\end{table}
"""


@dataclass(frozen=True)
class TextCell:
    """A cell, with its emphasis and annotations."""

    text: str = ""
    verdict: str = ""  # a word after the text
    aside: str = ""  # a remark in brackets
    tint: str = ""  # a verdict that a page shows as the background
    bold: bool = False
    mark: str = ""  # a sign after the text, which the table's notes explain


@dataclass(frozen=True)
class TextRow:
    """A row. Without cells it is a heading, and with an empty first stub it continues the last."""

    stubs: list[str]
    cells: list[TextCell] = field(default_factory=list)


@dataclass(frozen=True)
class TextTable:
    """A table of text that can be written as HTML, Markdown or LaTeX."""

    stubs: list[str]  # the headings of the columns that name a row
    columns: list[str]
    rows: list[TextRow]
    groups: list[str] = field(default_factory=list)  # if any, one above each column

    @property
    def spans(self) -> list[tuple[str, int]]:
        return [(group, len(list(run))) for group, run in groupby(self.groups)]

    @property
    def characters(self) -> int:
        """The approximate width of the table."""
        lines = [self.stubs + self.columns] + [
            row.stubs + [cell.text + cell.verdict + cell.aside for cell in row.cells]
            for row in self.rows
            if row.cells
        ]
        return sum(max(map(len, column)) + 3 for column in zip(*lines, strict=True))

    @property
    def flat_heads(self) -> list[str]:
        if not self.groups:
            return self.stubs + self.columns
        pairs = zip(self.groups, self.columns, strict=True)
        return self.stubs + [f"{group}: {column}" for group, column in pairs]


def markdown_text(text: object) -> str:
    """Escape text for Markdown, on one line."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", re.sub(r"\s+", " ", str(text)))


def latex_text(text: str) -> str:
    """Escape text for LaTeX, on one line."""
    line = re.sub(r"\s+", " ", text)
    pieces = re.split(r"(?<=[-`'!?])(?=[-`'])", line)  # or TeX would join `--` into a dash
    return "{}".join(piece.translate(str.maketrans(_LATEX)) for piece in pieces)


def as_markdown(table: TextTable) -> str:
    def written(cell: TextCell) -> str:
        verdict = cell.verdict and f"**{cell.verdict}**"
        aside = cell.aside and f"({markdown_text(cell.aside)})"
        text = f"**{markdown_text(cell.text)}**" if cell.bold else markdown_text(cell.text)
        return " ".join(filter(None, [text, markdown_text(cell.mark), verdict, aside]))

    lines = [
        [*map(markdown_text, row.stubs), *map(written, row.cells)]
        if row.cells
        else [f"*{markdown_text(row.stubs[0])}*"]
        for row in table.rows
    ]
    heads = [markdown_text(head) for head in table.flat_heads]
    return tabulate(lines, heads, tablefmt="github", disable_numparse=True)


def latex_float(table: TextTable, caption: str, notes: str) -> str:
    return _LATEX_FLOAT % (latex_text(caption), _tabular(table), latex_text(notes))


def _tabular(table: TextTable) -> str:
    def written(cell: TextCell) -> str:
        small = " ".join(filter(None, [cell.verdict, cell.aside and f"({cell.aside})"]))
        text = rf"\textbf{{{latex_text(cell.text)}}}" if cell.bold else latex_text(cell.text)
        text += cell.mark and rf"\textsuperscript{{{latex_text(cell.mark)}}}"
        return text + (small and rf" {{\scriptsize {latex_text(small)}}}")

    def line(cells: list[str]) -> str:
        return " & ".join(cells) + r" \\"

    stubs, width = len(table.stubs), len(table.stubs) + len(table.columns)
    lines = [rf"\begin{{tabular}}{{{'l' * width}}}", r"\toprule"]
    if table.groups:
        heads, rules, start = [""] * stubs, "", stubs + 1
        for group, span in table.spans:
            heads.append(rf"\multicolumn{{{span}}}{{c}}{{{latex_text(group)}}}")
            rules += rf"\cmidrule(lr){{{start}-{start + span - 1}}}"
            start += span
        lines += [line(heads), rules]
    lines += [line([latex_text(head) for head in table.stubs + table.columns]), r"\midrule"]
    for index, row in enumerate(table.rows):
        if not row.cells:
            heading = rf"\multicolumn{{{width}}}{{l}}{{\emph{{{latex_text(row.stubs[0])}}}}}"
            lines += [r"\midrule", line([heading])]
            continue
        if index and row.stubs[0]:
            lines.append(r"\addlinespace")
        lines.append(line([*map(latex_text, row.stubs), *map(written, row.cells)]))
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])
