"""One sheet of an xlsx, xls or ods workbook. A formula counts as its last saved value."""

from io import BytesIO
from itertools import product
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rpht_bench.data import limits
from rpht_bench.errors import InputError, listed, unknown
from rpht_bench.tabular.readers import sheet_formats
from rpht_bench.tabular.readers.cells import NUMBER_LIKE
from rpht_bench.tabular.readers.columns import Table, as_text
from rpht_bench.tabular.readers.delimited import read_rows
from rpht_bench.tabular.readers.lines import Lines, as_line


def read_workbook(table: Table, content: bytes) -> Table:
    """Write the sheet's cells as text, and read that like any other table."""
    try:
        values, formats = _load_sheet(table, content)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file can make Rust panic, which is no Exception
        problem = f"not a readable workbook ({error!s:.100}); save it again, or as CSV"
        raise InputError(f"{table.path}: {problem}") from error

    decimal = table.options.decimal or "."
    # Beside text such as 1.234, which might be 1234, a true number must show its decimal mark.
    has_text_numbers = [any(map(_is_text_with_marks, cells)) for cells in zip(*values, strict=True)]
    rows = _format_rows(values, formats.percentages, decimal, has_text_numbers)
    _fill_merged(rows, formats.merged)
    table.point_is_decimal = False  # its true numbers say nothing of how its text is meant
    text = b"".join(as_line(row, "\t") if any(row) or table.training else b"\n" for row in rows)
    read_rows(Lines(table, text or b"\n"), "\t", table.options.skip_rows or 0)
    for column, is_in_doubt in zip(table.columns, has_text_numbers, strict=False):
        column.decimal = None if is_in_doubt else decimal
    return table


def _load_sheet(table: Table, content: bytes) -> tuple[list[list[Any]], sheet_formats.Formats]:
    archive = ZipFile(BytesIO(content)) if content.startswith(b"PK") else None
    is_ods = archive is not None and "content.xml" in archive.namelist()
    if archive:
        sheet_formats.check_xlsx_extent(table, archive)
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    name = _choose_sheet(table, book)
    if len(book.sheet_names) > 1:
        table.notes.append(f"Read the sheet {name!r}.")
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    limits.check(table.path, "cells", sheet.total_height * sheet.total_width)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    if archive and is_ods:
        return values, sheet_formats.read_ods_formats(archive, name)
    if archive:
        percentages = sheet_formats.find_xlsx_percentages(archive, name)
    else:
        percentages = sheet_formats.find_xls_percentages(content, name)
    return values, sheet_formats.Formats(sheet.merged_cell_ranges, percentages)


def _is_text_with_marks(value: object) -> bool:
    has_marks = isinstance(value, str) and ("." in value or "," in value)
    return has_marks and bool(NUMBER_LIKE.fullmatch(str(value).strip()))


def _format_rows(
    values: list[list[Any]],
    percentages: list[sheet_formats.Position],
    decimal: str,
    pads: list[bool],
) -> list[list[str]]:
    """Return the cells as text. `pads` says for each column what `_format_cell` takes as `pad`."""
    rows = [
        [_format_cell(value, decimal, pad) for value, pad in zip(row, pads, strict=True)]
        for row in values
    ]
    for row, column in percentages:
        is_inside = row < len(rows) and column < len(rows[row])
        if is_inside and type(values[row][column]) in (int, float):
            percent = float(f"{100 * values[row][column]:.15g}")  # 100 * 0.07 is not exactly 7
            rows[row][column] = f"{_format_cell(percent, decimal, pads[column])}%"
    return rows


def _format_cell(value: object, decimal: str, pad: bool) -> str:
    """Return a cell as text. With `pad`, a number with three decimals gets a fourth."""
    if isinstance(value, CellError):
        return value.value
    text = as_text(value)
    if not isinstance(value, float):
        return " ".join(text.split())
    return text.replace(".", decimal) + ("0" if pad and text[-4:-3] == "." else "")


def _fill_merged(rows: list[list[str]], merged: list[sheet_formats.CellRange]) -> None:
    """Copy a merged range's value to all of its cells, unless it is a title alone on its row."""
    for (top, left), (bottom, right) in merged:
        if top < len(rows) and left < len(rows[top]) and sum(map(bool, rows[top])) > 1:
            columns = range(len(rows[top]))[left : right + 1]
            for row, column in product(rows[top : bottom + 1], columns):
                row[column] = rows[top][left]


def _choose_sheet(table: Table, book: Any) -> str:
    """Return the sheet that the user named, or else the only one that holds a table."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    wanted = table.options.sheet
    if wanted is not None:
        names = {str(number): sheet.name for number, sheet in enumerate(sheets, 1)}
        names |= {sheet.name.strip().casefold(): sheet.name for sheet in sheets}
        key = str(wanted).strip().casefold()
        if key in names:
            return names[key]
        if not table.training:  # a second workbook need not have the training file's sheet
            raise InputError(f"{table.path}: {unknown('sheet', wanted, book.sheet_names)}")
    visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible] or book.sheet_names
    if len(visible) == 1:
        return visible[0]
    heights = {name: _count_table_rows(book, name) for name in visible}
    tables = [repr(name) for name in visible if heights[name] >= limits.FEWEST_ROWS]
    if len(tables) > 1:
        hint = "choose one with --sheet"
        raise InputError(f"{table.path}: the sheets {listed(tables)} all hold tables; {hint}")
    return max(visible, key=heights.__getitem__)


def _count_table_rows(book: Any, name: str) -> int:
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=200)
    return sum(len(row) - row.count("") > 1 for row in rows)
