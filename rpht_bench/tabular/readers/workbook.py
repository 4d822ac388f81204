"""One sheet of an xlsx, xls or ods workbook. A formula counts as its last saved value."""

import re
from functools import reduce
from io import BytesIO
from itertools import product
from typing import Any, TypeAlias
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rpht_bench.data import limits
from rpht_bench.errors import InputError, unknown
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Table, as_text, listed
from rpht_bench.tabular.readers.delimited import read_rows
from rpht_bench.tabular.readers.lines import Lines, as_line

Merged: TypeAlias = list[tuple[tuple[int, int], tuple[int, int]]]  # first and last (row, column)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_workbook(
    table: Table, content: bytes, options: ReadOptions, known: set[str] | None
) -> Table:
    try:
        archive = ZipFile(BytesIO(content)) if content.startswith(b"PK") else None
        ods = archive if archive and "content.xml" in archive.namelist() else None
        if archive:
            _check_extent(table, archive)
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        name = _choose_sheet(table, book, options.sheet, is_lenient=known is not None)
        sheet = book.get_sheet_by_name(name, load_merged_cells=not ods)
        limits.check(table.path, "cells", sheet.total_height * sheet.total_width)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        merged = _merged_in_ods(ods, name) if ods else sheet.merged_cell_ranges
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file can make Rust panic, which is no Exception
        problem = f"not a readable workbook ({error!s:.100}); save it again, or as CSV"
        raise InputError(f"{table.path}: {problem}") from error
    if len(book.sheet_names) > 1:
        table.notes.append(f"Read the sheet {name!r}.")

    rows = [[_cell_text(value, options.decimal or ".") for value in row] for row in values]
    _fill_merged(rows, merged)
    table.point_is_decimal = False  # its true numbers say nothing of how its text is meant
    text = b"".join(as_line(row, "\t") if any(row) else b"\n" for row in rows) or b"\n"
    return read_rows(Lines(table, text), "\t", options.skip_rows or 0, options, known)


def _check_extent(table: Table, archive: ZipFile) -> None:
    """calamine takes memory for every cell up to the farthest, so one stray cell can exhaust it."""
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            cells = re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>', archive.read(name))
            last_rows = {cell[1]: cell[2] for cell in cells}
            height = max(map(int, last_rows.values()), default=0)
            widths = (reduce(lambda n, letter: 26 * n + letter - 64, its, 0) for its in last_rows)
            hint = f"delete any strays near row {height:,}"
            limits.check(table.path, "cells", max(widths, default=0) * height, hint)


def _cell_text(value: object, decimal: str) -> str:
    """A true number is written so that, unlike the text `1.234`, it leaves no doubt."""
    if isinstance(value, CellError):
        return value.value
    text = as_text(value)
    if not isinstance(value, float):
        return " ".join(text.split())
    return text.replace(".", decimal) + ("0" if text[-4:-3] == "." else "")


def _fill_merged(rows: list[list[str]], merged: Merged) -> None:
    """Each cell of a merged range has its value, except in a title that is alone on its row."""
    for (top, left), (bottom, right) in merged:
        if top < len(rows) and left < len(rows[top]) and sum(map(bool, rows[top])) > 1:
            for row, column in product(
                rows[top : bottom + 1], range(len(rows[top]))[left : right + 1]
            ):
                row[column] = rows[top][left]


def _merged_in_ods(archive: ZipFile, name: str) -> Merged:
    """calamine reports merged cells only for Excel's formats."""
    xml, merged, row = archive.read("content.xml"), Merged(), 0
    if b"-spanned" not in xml:
        return merged

    def count(element: Any, what: str) -> int:
        return int(element.get(f"{_ODS}number-{what}", 1))

    sheets = ElementTree.fromstring(xml).iter(f"{_ODS}table")
    for cells in next(s for s in sheets if s.get(f"{_ODS}name") == name).iter(f"{_ODS}table-row"):
        column = 0
        for cell in cells:
            height, width = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if height * width > 1:
                merged.append(((row, column), (row + height - 1, column + width - 1)))
            column += count(cell, "columns-repeated")
        row += count(cells, "rows-repeated")
    return merged


def _choose_sheet(table: Table, book: Any, wanted: str | int | None, is_lenient: bool) -> str:
    """With `is_lenient`, `wanted` was the training file's sheet, which this one need not have."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    by_name = {str(number): sheet.name for number, sheet in enumerate(sheets, 1)}
    by_name |= {sheet.name.strip().casefold(): sheet.name for sheet in sheets}
    if wanted is not None:
        if name := by_name.get(str(wanted).strip().casefold()):
            return name
        if not is_lenient:
            raise InputError(f"{table.path}: {unknown('sheet', wanted, book.sheet_names)}")
    names = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible] or book.sheet_names
    if len(names) == 1:
        return names[0]
    heights = {name: _table_height(book, name) for name in names}
    if len(tables := [repr(name) for name in names if heights[name] >= limits.FEWEST_ROWS]) > 1:
        hint = "name one as `sheet`"
        raise InputError(f"{table.path}: the sheets {listed(tables)} all hold tables; {hint}")
    return max(names, key=heights.__getitem__)


def _table_height(book: Any, name: str) -> int:
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=200)
    return sum(len(row) - row.count("") > 1 for row in rows)
