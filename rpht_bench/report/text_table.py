"""A table of plain text, how to fit it to a width, and how to write it for Markdown or a terminal.

`latex.py` writes it as LaTeX, and `templates/parts.html.jinja` as HTML.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil

from tabulate import tabulate

TERMINAL_WIDTH = 100


@dataclass(frozen=True)
class TextCell:
    """A cell, with its emphasis and annotations."""

    text: str = ""
    verdict: str = ""  # a word after the text
    aside: str = ""  # a remark in brackets
    tint: str = ""  # a verdict that a page shows as the background
    bold: bool = False
    mark: str = ""  # a sign after the text, which the table's notes explain
    anchor: str = ""  # the place that explains the cell, to which a page links

    @property
    def remarks(self) -> str:
        """The verdict and the aside."""
        return " ".join(filter(None, [self.verdict, self.aside and f"({self.aside})"]))


@dataclass(frozen=True)
class TextRow:
    """A row. Without cells it is a heading, and with an empty first stub it continues the last."""

    stubs: list[str]
    cells: list[TextCell] = field(default_factory=list)
    indented: bool = False  # it gives a detail of the row above

    @property
    def continues(self) -> bool:
        return self.indented or not self.stubs[0]


@dataclass(frozen=True)
class TextTable:
    """A table of text that can be written as HTML, Markdown, LaTeX or plain text."""

    stubs: list[str]  # the headings of the columns that name a row
    columns: list[str]
    rows: list[TextRow]
    groups: list[str] = field(default_factory=list)  # if any, one above each column
    title: str = ""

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

    def with_rows(self, rows: list[TextRow]) -> "TextTable":
        return replace(self, rows=rows)


def fitted(table: TextTable, fits: Callable[[TextTable], bool]) -> list[TextTable]:
    """Narrow a table until it `fits`, and return its pieces.

    First the cells' remarks move to lines of their own. If that is not enough, the columns are
    shared out among as few pieces as will do.
    """
    if fits(table):
        return [table]
    pieces = [table]
    for count in range(1, len(table.columns) + 1):
        pieces = [_with_remarks_below(piece) for piece in _cut_columns(table, count)]
        if all(map(fits, pieces)):
            break
    return pieces


def _with_remarks_below(table: TextTable) -> TextTable:
    rows = []
    for row in table.rows:
        rows.append(replace(row, cells=[replace(c, verdict="", aside="") for c in row.cells]))
        verdicts = [TextCell(verdict=cell.verdict) for cell in row.cells]
        asides = [TextCell(aside=cell.aside) for cell in row.cells]
        for cells in (verdicts, asides):
            if any(cell.remarks for cell in cells):
                rows.append(TextRow([""] * len(row.stubs), cells))
    return table.with_rows(rows)


def _cut_columns(table: TextTable, count: int) -> Iterator[TextTable]:
    """Cut a table into about `count` pieces, each without the details that it has no cell of."""
    size = ceil(len(table.columns) / count)
    for start in range(0, len(table.columns), size):
        kept = slice(start, start + size)
        rows = [replace(row, cells=row.cells[kept]) for row in table.rows]
        rows = [row for row in rows if not row.indented or any(cell.text for cell in row.cells)]
        yield replace(table, columns=table.columns[kept], groups=table.groups[kept], rows=rows)


def markdown_text(text: object) -> str:
    """Escape text for Markdown, on one line."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", re.sub(r"\s+", " ", str(text)))


def as_markdown(table: TextTable) -> str:
    def written(cell: TextCell) -> str:
        verdict = cell.verdict and f"**{cell.verdict}**"
        aside = cell.aside and f"({markdown_text(cell.aside)})"
        text = f"**{markdown_text(cell.text)}**" if cell.bold else markdown_text(cell.text)
        return " ".join(filter(None, [text, markdown_text(cell.mark), verdict, aside]))

    def line(row: TextRow) -> list[str]:
        first, *stubs = map(markdown_text, row.stubs)
        if not row.cells:
            return [f"*{first}*"]
        return [f"↳ {first}" if row.indented else first, *stubs, *map(written, row.cells)]

    heads = [markdown_text(head) for head in table.flat_heads]
    body = tabulate(map(line, table.rows), heads, tablefmt="github", disable_numparse=True)
    return f"## {markdown_text(table.title)}\n\n{body}" if table.title else body


def as_plain_text(table: TextTable) -> str:
    """Write a table that fits a terminal."""
    pieces = fitted(table, lambda piece: max(map(len, _plain_lines(piece))) <= TERMINAL_WIDTH)
    return "\n\n".join("\n".join(_plain_lines(piece)) for piece in pieces)


def _plain_lines(table: TextTable) -> list[str]:
    """Align the columns. Unlike in `tabulate`, a heading may run across them."""

    def texts(row: TextRow) -> list[str]:
        first = ("  " if row.indented else "") + row.stubs[0]
        cells = (" ".join(filter(None, [c.text, c.mark, c.remarks])) for c in row.cells)
        return [first, *row.stubs[1:], *cells]

    full_lines = [table.flat_heads, *(texts(row) for row in table.rows if row.cells)]
    widths = [max(map(len, column)) for column in zip(*full_lines, strict=True)]
    lines = [table.flat_heads, ["-" * width for width in widths]]
    lines += [texts(row) if row.cells else [f"{row.stubs[0]}:"] for row in table.rows]
    aligned = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    return [table.title, *aligned] if table.title else aligned
