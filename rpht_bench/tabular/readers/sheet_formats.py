"""The formatting of a sheet that calamine does not report: percentages, and merged ods cells."""

import re
from io import StringIO
from itertools import product
from typing import NamedTuple, TypeAlias
from xml.etree import ElementTree
from zipfile import ZipFile

import xlrd

from rpht_bench.data import limits
from rpht_bench.tabular.readers.columns import Table

Position: TypeAlias = tuple[int, int]  # a row and a column, from 0
CellRange: TypeAlias = tuple[Position, Position]  # the first and last cell

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_BUILT_IN_PERCENT_FORMATS = {"9", "10"}  # 0% and 0.00%
_LITERAL_TEXT = re.compile(r'"[^"]*"|[\\_*].')  # a % in here does not multiply by 100


class Formats(NamedTuple):
    """The formatting that changes what a sheet's cells mean."""

    merged: list[CellRange]
    percentages: list[Position]  # the cells that hold 0.12 and show 12%


def check_xlsx_extent(table: Table, archive: ZipFile) -> None:
    """Refuse a sheet with a far stray cell, since calamine takes memory for all cells up to it."""
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            cells = re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>', archive.read(name))
            last_rows = {cell[1]: cell[2] for cell in cells}
            height = max(map(int, last_rows.values()), default=0)
            width = max((_column_number(letters.decode()) for letters in last_rows), default=0)
            hint = f"delete any stray cells near row {height:,}"
            limits.check(table.path, "cells", width * height, hint)


def find_xlsx_percentages(archive: ZipFile, sheet_name: str) -> list[Position]:
    styles = _find_percent_styles(archive)
    if not styles:
        return []
    positions, row = [], -1
    for _, element in ElementTree.iterparse(archive.open(_find_sheet_file(archive, sheet_name))):
        if element.tag.rpartition("}")[2] != "row":
            continue
        # A row or cell without a reference follows the one before it.
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _column_number(letters) - 1 if letters else column + 1
            if cell.get("s") in styles:
                positions.append((row, column))
        element.clear()
    return positions


def find_xls_percentages(content: bytes, sheet_name: str) -> list[Position]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, logfile=StringIO()
    )
    formats = {key for key, entry in book.format_map.items() if _is_percent(entry.format_str or "")}
    styles = {number for number, style in enumerate(book.xf_list) if style.format_key in formats}
    if not styles:
        return []
    sheet = book.sheet_by_name(sheet_name)
    cells = product(range(sheet.nrows), range(sheet.ncols))
    return [cell for cell in cells if sheet.cell_xf_index(*cell) in styles]


def read_ods_formats(archive: ZipFile, sheet_name: str) -> Formats:
    xml, formats = archive.read("content.xml"), Formats([], [])
    if b"-spanned" not in xml and b'"percentage"' not in xml:
        return formats

    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_ODS_TABLE}number-{what}", 1))

    sheets = ElementTree.fromstring(xml).iter(f"{_ODS_TABLE}table")
    sheet = next(sheet for sheet in sheets if sheet.get(f"{_ODS_TABLE}name") == sheet_name)
    row = 0
    for cells in sheet.iter(f"{_ODS_TABLE}table-row"):
        column, next_row = 0, row + count(cells, "rows-repeated")
        for cell in cells:
            next_column = column + count(cell, "columns-repeated")
            height, width = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if height * width > 1:
                formats.merged.append(((row, column), (row + height - 1, column + width - 1)))
            if cell.get(f"{_ODS_OFFICE}value-type") == "percentage":
                formats.percentages.extend(
                    product(range(row, next_row), range(column, next_column))
                )
            column = next_column
        row = next_row
    return formats


def _find_percent_styles(archive: ZipFile) -> set[str]:
    """Return the numbers of the cell styles that show a value as a percentage."""
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    percent_formats = _BUILT_IN_PERCENT_FORMATS | {
        number_format.get("numFmtId")
        for number_format in styles.iterfind("{*}numFmts/{*}numFmt")
        if _is_percent(number_format.get("formatCode", ""))
    }
    return {
        str(number)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if style.get("numFmtId") in percent_formats
    }


def _is_percent(number_format: str) -> bool:
    return "%" in _LITERAL_TEXT.sub("", number_format)


def _find_sheet_file(archive: ZipFile, sheet_name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == sheet_name)
    link_id = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == link_id)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _column_number(letters: str) -> int:
    """Return the number, from 1, of a column such as `A` or `AB`."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
