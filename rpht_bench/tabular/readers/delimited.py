"""Text whose cells are separated by tabs, semicolons, bars, commas or runs of spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular.readers.cells import decimal_mark, is_number
from rpht_bench.tabular.readers.columns import SAMPLE, Table, folded, quoted
from rpht_bench.tabular.readers.layout import COMMENT, Layout, Row
from rpht_bench.tabular.readers.lines import Lines, as_line

_SEPARATORS = "\t;|, "  # a tie goes to the earlier one, which is less likely inside a cell
_SAMPLED_CHARACTERS = 130_000  # of a line: just under what the csv module allows in one cell
_SAMPLED_CELLS = 100_000
_LONGEST_FOOTER = 10  # rows


def read_delimited(table: Table, content: bytes) -> Table:
    """Find the separator and the decimal mark, and then read the rows."""
    lines, start = Lines(table, content), table.options.skip_rows or 0
    excel_hint = re.fullmatch(r"sep=([\t;|,])", lines[0])
    if excel_hint:
        separator, start = excel_hint[1], max(start, 1)
    else:
        separator = _find_separator(lines, start)
    if separator == " ":
        lines = Lines(table, _collapse_spaces(content))
    table.point_is_decimal = separator != ";"
    table.decimal = table.decimal or _find_decimal_mark(lines, start, separator)
    return read_rows(lines, separator, start)


def read_rows(lines: Lines, separator: str, start: int) -> Table:
    """Find the table from line `start` on, and parse it."""
    table = lines.table
    table.note_skipped(range(1, min(table.options.skip_rows or 0, len(lines)) + 1), "as asked")
    head = list(_read_head(lines, start, separator))
    if not head:
        raise InputError(f"{table.path}: no rows of data")
    layout = Layout(table, head, separator)
    body = range(_find_start(lines, layout, separator), _find_end(lines, layout, separator))
    limits.check(table.path, "cells", (len(body) - SAMPLE) * layout.width // 2)

    # pandas takes the regular lines as they are. Each other line is rewritten or removed.
    is_irregular = lines.irregular(separator, layout.width) | (layout.width == 1)
    is_irregular |= lines.starting_with(b"#%/`\x1a")  # a comment
    is_irregular |= lines.starting_with(b"-=_*+|", b"-=_*+ :")  # a ruled line
    if layout.header:  # joined files repeat their header
        header = lines[layout.header.line].encode()[:20]
        is_irregular |= lines.starting_with(*(bytes([byte]) for byte in header))
    edits: dict[int, bytes] = {}
    for line in (np.flatnonzero(is_irregular[body.start : body.stop]) + body.start).tolist():
        if line in edits:  # it continues a quoted cell of the row above
            continue
        row = _read_row(lines, line, separator)
        edits |= dict.fromkeys(range(line, min(row.end, body.stop)), b"")
        reason = layout.reason_to_skip(row)
        if reason:
            layout.skipped.setdefault(reason, []).append(line + 1)
        elif row.filled or layout.keeps_empty(row):
            edits[line] = as_line(layout.fit_to_width(row), separator)
    for reason, line_numbers in layout.skipped.items():
        table.note_skipped(sorted(line_numbers), reason)
    return lines.parse(body, edits, separator, layout.names)


def _read_head(lines: Lines, line: int, separator: str) -> Iterator[Row]:
    """Yield enough of the first rows to show the table's layout, without the empty ones."""
    rows = cells = 0
    while line < len(lines) and rows < SAMPLE and (cells < _SAMPLED_CELLS or rows < 30):
        row = _read_row(lines, line, separator)
        limits.check(lines.table.path, "columns", len(row.cells))
        line = row.end
        if row.filled:
            if not COMMENT.match(row.cells[0]):
                rows += 1
            cells += len(row.cells) + 1
            yield row


def _read_row(lines: Lines, line: int, separator: str) -> Row:
    """Read the row that starts on this line. A quoted cell may run on, except in a comment."""
    end = line + 1 if COMMENT.match(lines[line]) else len(lines)
    try:
        # A row of several lines is read again strictly, or an unclosed quote would swallow the
        # rows below it.
        for strict in (False, True):
            text = (f"{lines[index]}\n" for index in range(line, end))
            reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
            cells = next(reader)
            if reader.line_num == 1:
                break
    except csv.Error:
        problem = "a quote is never closed, or a cell is too long; correct the line"
        raise lines.table.error(line + 1, problem) from None
    return Row(line, line + reader.line_num, [cell.strip() for cell in cells])


def _find_start(lines: Lines, layout: Layout, separator: str) -> int:
    """Return the first line of data. Rows to predict that have no header may start empty."""
    start = layout.start
    while lines.table.training and not layout.header and start > 0:
        row = _read_row(lines, start - 1, separator)
        if row.filled or not layout.keeps_empty(row):
            break
        start -= 1
    return start


def _find_end(lines: Lines, layout: Layout, separator: str) -> int:
    """Return the line after the data, which empty rows, comments, totals and footnotes follow."""
    end, footer_rows = len(lines), 0
    while end > layout.start + 1 and footer_rows < _LONGEST_FOOTER:
        if lines[end - 1].count('"') % 2:  # this may be the end of a cell of several lines
            break
        row = _read_row(lines, end - 1, separator)
        reason = layout.reason_to_skip(row)
        if not row.filled:
            if lines.table.training and layout.keeps_empty(row):
                break
        elif reason:
            layout.skipped.setdefault(reason, []).append(end)
        elif layout.is_footer(row) and not _is_category(lines, row, separator):
            layout.skipped[f"{quoted(row.filled[0])}, below the table"] = [end]
            footer_rows += 1
        else:
            break
        end -= 1
    return end


def _is_category(lines: Lines, row: Row, separator: str) -> bool:
    """Return whether the row's first word, such as `Average`, also occurs higher in its column."""
    word = row.filled[0]
    index = row.cells.index(word)
    above = (lines[line] for line in range(max(row.line - SAMPLE, 1), row.line))
    return any(
        _split(text, separator)[index : index + 1] == [word] for text in above if word in text
    )


def _split(text: str, separator: str) -> list[str]:
    text = text[:_SAMPLED_CHARACTERS]
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _collapse_spaces(content: bytes) -> bytes:
    content = content.replace(b"\t", b" ")
    while b"  " in content:
        content = content.replace(b"    ", b" ").replace(b"  ", b" ")
    return content.replace(b"\n ", b"\n").replace(b" \n", b"\n").removeprefix(b" ")


def _find_decimal_mark(lines: Lines, start: int, separator: str) -> str | None:
    """Return the decimal mark of the first rows' unambiguous numbers, if they agree on one."""
    rows = islice(_read_head(lines, start, separator), 200)
    cells = set(islice((cell for row in rows for cell in row.cells), 2 * SAMPLE))
    marks = {decimal_mark(cell) for cell in cells} - {None}
    return marks.pop() if len(marks) == 1 else None


def _find_separator(lines: Lines, start: int) -> str:
    texts = (lines[line][:_SAMPLED_CHARACTERS] for line in range(start, len(lines)))
    sample = list(islice((text for text in texts if text.strip() and not COMMENT.match(text)), 100))
    training = lines.table.training
    if sample and training and folded(sample[0]) in training.names:  # the table has one column
        return "\t"
    if not sample:  # every line starts like a comment
        first_lines = range(start, min(len(lines), start + 100))
        sample = [lines[line][:_SAMPLED_CHARACTERS] for line in first_lines]
    # `4,1 week` splits at its space into a number and a word, but its header `size,kind` does not.
    even = [separator for separator in _SEPARATORS if _splits_evenly(sample, separator)]
    candidates = _SEPARATORS.strip(" ") if even and " " not in even else _SEPARATORS
    return max(candidates, key=lambda separator: _score_separator(sample, separator))


def _splits_evenly(sample: list[str], separator: str) -> bool:
    widths = {len(row) for row in _split_sample(sample, separator)}
    return len(widths) == 1 and widths != {1}


def _split_sample(sample: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        sample = [" ".join(text.split()) for text in sample]
    return [_split(text, separator) for text in sample]


def _score_separator(sample: list[str], separator: str) -> float:
    """Score a separator. The right one gives rows of one width, and leaves their numbers whole."""
    rows = _split_sample(sample, separator)
    width_counts = Counter(map(len, rows))
    width = max(width_counts, key=lambda width: (width_counts[width], width), default=0)
    if width < 2:
        return 0
    return sum(1 + _share_of_numbers(row[:100], separator) for row in rows if len(row) == width)


def _share_of_numbers(row: list[str], separator: str) -> float:
    """Return the share of the row's characters that stand in cells that are numbers."""
    words = "".join(cell for cell in map(str.strip, row) if not is_number(cell))
    if separator == " " and re.search("[,;|]", words):
        return -0.5  # these spaces are within cells, as in "12 High Street,London"
    return 1 - len(words) / max(len("".join(row)), 1)
