"""Text whose cells are set apart by tabs, semicolons, bars, commas or runs of spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.cells import decimal_mark, is_number
from rpht_bench.tabular.readers.columns import SAMPLE, Table, folded, quoted
from rpht_bench.tabular.readers.layout import COMMENT, Layout, Row
from rpht_bench.tabular.readers.lines import Lines, as_line

_SEPARATORS = "\t;|, "  # a tie goes to the earlier, which is less likely to stand inside a cell
_SAMPLED = 130_000  # characters of a line: just under what the csv module allows in one cell
_SAMPLED_CELLS = 100_000
_LONGEST_FOOTER = 10
_MAY_BE_REMARK = r"[#%/`\x1a]|[-=_*+|][-=_*+ :]"


def read_delimited(
    table: Table, content: bytes, options: ReadOptions, known: set[str] | None
) -> Table:
    """`known` holds the training file's headers, if this file is to be read like it."""
    lines, start = Lines(table, content), options.skip_rows or 0
    if declared := re.fullmatch(r"sep=([\t;|,])", lines[0]):  # Excel's hint
        separator, start = declared[1], max(start, 1)
    else:
        separator = _find_separator(lines, start, known or set())
    if separator == " ":
        lines = Lines(table, _single_spaced(content))
    table.point_is_decimal = separator != ";"
    if not options.decimal:
        cells = (cell for row in islice(_head(lines, start, separator), 200) for cell in row.cells)
        marks = set(map(decimal_mark, set(islice(cells, 2 * SAMPLE)))) - {None}
        table.decimal = marks.pop() if len(marks) == 1 else None
    return read_rows(lines, separator, start, options, known)


def read_rows(
    lines: Lines, separator: str, start: int, options: ReadOptions, known: set[str] | None
) -> Table:
    """Find the table from line `start` on, and parse it."""
    table = lines.table
    table.skip(range(1, min(options.skip_rows or 0, len(lines)) + 1), "as asked")
    if not (head := list(_head(lines, start, separator))):
        raise InputError(f"{table.path}: no rows of data")
    layout = Layout(table, head, separator, options, known)
    body = range(layout.start, _end_of_table(lines, layout, separator, known is not None))
    limits.check(table.path, "cells", (len(body) - SAMPLE) * layout.width // 2)

    suspect = lines.irregular(separator, layout.width) | (layout.width == 1)
    header_again = f"|{re.escape(lines[layout.header.line][:100])}" if layout.header else ""
    suspect |= lines.matching(_MAY_BE_REMARK + header_again)
    edits: dict[int, bytes] = {}
    skipped = layout.skipped
    for at in (np.flatnonzero(suspect[body.start : body.stop]) + body.start).tolist():
        if at not in edits:
            row = _row(lines, at, separator)
            edits |= dict.fromkeys(range(at, min(row.end, body.stop)), b"")
            if why := layout.why_no_data(row):
                skipped.setdefault(why, []).append(at + 1)
            elif len(row.cells) == layout.width or row.filled:
                edits[at] = as_line(layout.fitted(row), separator)
    for why, numbers in skipped.items():
        table.skip(sorted(numbers), why)
    return lines.parse(body, edits, separator, layout.names)


def _head(lines: Lines, at: int, separator: str) -> Iterator[Row]:
    """Enough of the first rows to show the table's layout, without the empty ones."""
    rows = cells = 0
    while at < len(lines) and rows < SAMPLE and (cells < _SAMPLED_CELLS or rows < 30):
        row = _row(lines, at, separator)
        limits.check(lines.table.path, "columns", len(row.cells))
        at = row.end
        if row.filled:
            rows, cells = rows + (not COMMENT.match(row.cells[0])), cells + len(row.cells) + 1
            yield row


def _row(lines: Lines, at: int, separator: str) -> Row:
    """The row that starts on this line. A quoted cell may run on, but not in a comment."""
    end = at + 1 if COMMENT.match(lines[at]) else len(lines)
    try:
        for strict in (False, True):  # or an unclosed quote would swallow the rows below it
            text = (f"{lines[each]}\n" for each in range(at, end))
            reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
            cells = next(reader)
            if reader.line_num == 1:
                break
    except csv.Error:
        raise lines.table.error(at + 1, "a quote is never closed, or a cell is too long") from None
    return Row(at, at + reader.line_num, [cell.strip() for cell in cells])


def _end_of_table(lines: Lines, layout: Layout, separator: str, keep_empty: bool) -> int:
    """The line after the last row of data: empty rows, remarks, totals and footnotes may follow."""
    end, footer = len(lines), 0
    while end > layout.start + 1 and footer < _LONGEST_FOOTER:
        if lines[end - 1].count('"') % 2:  # the end of a cell of several lines, perhaps
            break
        row = _row(lines, end - 1, separator)
        if not row.filled:
            if keep_empty and len(row.cells) == layout.width:
                break
        elif why := layout.why_no_data(row):
            layout.skipped.setdefault(why, []).append(end)
        elif layout.is_footer(row) and not _recurs(lines, row, separator):
            layout.skipped[f"{quoted(row.filled[0])}, below the table"] = [end]
            footer += 1
        else:
            break
        end -= 1
    return end


def _recurs(lines: Lines, row: Row, separator: str) -> bool:
    """Whether the row's first word is a category that only happens to be called `Average`."""
    word, at = row.filled[0], row.cells.index(row.filled[0])
    above = (lines[each] for each in range(max(row.line - SAMPLE, 1), row.line))
    return any(_split(line, separator)[at : at + 1] == [word] for line in above if word in line)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:_SAMPLED]], delimiter=separator, skipinitialspace=True))


def _single_spaced(content: bytes) -> bytes:
    content = content.replace(b"\t", b" ")
    while b"  " in content:
        content = content.replace(b"    ", b" ").replace(b"  ", b" ")
    return content.replace(b"\n ", b"\n").replace(b" \n", b"\n").removeprefix(b" ")


def _find_separator(lines: Lines, start: int, known: set[str]) -> str:
    texts = (lines[at][:_SAMPLED] for at in range(start, len(lines)))
    sample = list(islice((ln for ln in texts if ln.strip() and not COMMENT.match(ln)), 100))
    if sample and folded(sample[0]) in known:  # a table of one column
        return "\t"
    sample = sample or [lines[at][:_SAMPLED] for at in range(start, min(len(lines), start + 100))]
    return max(_SEPARATORS, key=lambda separator: _fit(sample, separator))


def _fit(sample: list[str], separator: str) -> float:
    """A right separator gives rows of one width, and leaves their numbers whole."""
    if separator == " ":
        sample = [" ".join(line.split()) for line in sample]
    rows = [_split(line, separator) for line in sample]
    width = max(Counter(map(len, rows)).items(), key=lambda seen: seen[::-1], default=(0, 0))[0]
    if width < 2:
        return 0
    return sum(1 + _share_in_numbers(row[:100], separator) for row in rows if len(row) == width)


def _share_in_numbers(row: list[str], separator: str) -> float:
    words = "".join(cell for cell in map(str.strip, row) if not is_number(cell))
    if separator == " " and re.search("[,;|]", words):
        return -0.5  # these are spaces within cells, as in "12 High Street,London"
    return 1 - len(words) / max(len("".join(row)), 1)
