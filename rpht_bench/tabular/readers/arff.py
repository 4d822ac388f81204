"""Weka's ARFF and KEEL's dialect of it. No library reads all of their dates, spaces and weights."""

import re
from typing import NamedTuple

import numpy as np

from rpht_bench.data import limits
from rpht_bench.tabular.readers.columns import Column, ColumnType, Table, quoted
from rpht_bench.tabular.readers.lines import Lines, as_line

_OPENING = re.compile(rb"(?>\s++|%.*+)*+@(relation|attribute)", re.IGNORECASE)
_QUOTED = r"""'(?>[^'\\]|\\.)*+'|"(?>[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(rf"(?>{_QUOTED}|[^%])*+")
_BETWEEN_COMMAS = re.compile(rf",\s*+((?>{_QUOTED}|[^,])*+)")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*+[\d.eE+-]++\s*+\}$")
_NOT_PLAIN = r"\n|[^\n\\'{%<]*+[^\n]"  # a blank line, or one with more than pandas can parse
# A bare ? is a missing value, and a quoted one is not. This stands for it until pandas is done.
_QUOTED_QUESTION_MARK = "'?'"
_TYPES: dict[str, ColumnType] = {
    **dict.fromkeys(("numeric", "real", "integer"), "number"),
    "string": "text",
    "date": "date",
    "{": "category",
}
# Java's date fields as strptime's. Zones are left out, since they are cut from every date.
_JAVA_DATE = {
    "y": "%Y", "yy": "%y", "M": "%m", "MMM": "%b", "MMMM": "%B", "d": "%d", "D": "%j", "E": "%a",
    "EEEE": "%A", "H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p",
    "z": "", "Z": "", "X": "",
}  # fmt: skip


class _Attribute(NamedTuple):
    name: str
    type: ColumnType
    levels: list[str]  # the declared values of a nominal attribute
    date_format: str | None


class _Header(NamedTuple):
    attributes: list[_Attribute]
    roles: dict[str, list[str]]  # the names under KEEL's @input and @output
    data_start: int


def is_arff(content: bytes) -> bool:
    return bool(_OPENING.match(content))


def read_arff(table: Table, content: bytes) -> Table:
    lines = Lines(table, content)
    table.decimal = "."
    attributes, roles, start = _read_header(lines)
    limits.check(table.path, "columns", len(attributes))
    limits.check(table.path, "cells", (len(lines) - start) * len(attributes) // 2)
    sparse_defaults = [attribute.levels[0] if attribute.levels else "0" for attribute in attributes]

    is_irregular = lines.irregular(",", len(attributes)) | lines.matching(_NOT_PLAIN)
    if b'"?"' in content:
        is_irregular |= lines.matching(r'.*"\?"')
    edits, is_weighted = {}, False
    for line in (np.flatnonzero(is_irregular[start:]) + start).tolist():
        text, weights = _WEIGHT.subn("", _strip_comment(lines[line]))
        is_weighted |= bool(weights)
        edits[line] = b""
        if text:
            edits[line] = as_line(_read_cells(table, line + 1, text.strip(), sparse_defaults), ",")
    if is_weighted:
        table.notes.append("The rows' weights are ignored.")

    names = [attribute.name for attribute in attributes]
    lines.parse(range(start, len(lines)), edits, ",", names)
    # If a KEEL file names only its inputs, its last attribute is the output.
    outputs = roles.get("@output", names[-1:] if roles else [])
    for column, attribute in zip(table.columns, attributes, strict=True):
        _declare(column, attribute)
        if attribute.name in outputs:
            column.role = "output"
        elif attribute.name not in roles.get("@input", names):
            column.role = "unused"
    return table


def _declare(column: Column, attribute: _Attribute) -> None:
    """Give the column its attribute's type, and check a nominal one against its levels."""
    column.declared, column.date_format = attribute.type, attribute.date_format
    column.is_literal = attribute.type in ("category", "text")
    if column.is_literal or not column.is_parsed:
        can_be_value = attribute.type == "text" or _QUOTED_QUESTION_MARK in attribute.levels
        meanings = {"?": "", _QUOTED_QUESTION_MARK: "?" if can_be_value else ""}
        cells = column.typed_cells
        column.cells = cells.map(
            {cell: meanings.get(cell.strip(), cell) for cell in cells.unique()}
        )
    if attribute.type == "category":
        allowed = {"", "?", *attribute.levels}
        is_undeclared = [cell not in allowed for cell in column.text.distinct]
        if any(is_undeclared):
            problem = "is not a declared value; correct it or declare it"
            raise column.error(column.first_row(is_undeclared), problem)


def _read_header(lines: Lines) -> _Header:
    table = lines.table
    attributes: list[_Attribute] = []
    roles: dict[str, list[str]] = {}
    for line in range(len(lines)):
        text = _strip_comment(lines[line])
        if not text:
            continue
        keyword, declaration = text.split()[0].lower(), _ATTRIBUTE.fullmatch(text)
        if keyword == "@data" and attributes:
            return _Header(attributes, roles, line + 1)
        if keyword in ("@input", "@inputs", "@output", "@outputs"):
            roles[keyword.removesuffix("s")] = _split_at_commas(text[len(keyword) :])
        elif declaration:
            attributes.append(_read_attribute(table, line + 1, *declaration.groups()))
        elif keyword != "@relation":
            raise table.error(line + 1, f"expected @attribute or @data, found {quoted(text)}")
    raise table.error(len(lines), "the file ends with no @data")


def _read_attribute(table: Table, line_number: int, name: str, type_text: str) -> _Attribute:
    types = [type for word, type in _TYPES.items() if type_text.lower().startswith(word)]
    if not types:
        raise table.error(line_number, f"attributes of type {quoted(type_text)} are not read")
    levels, date_format = [], None
    if types[0] == "category":
        inside = type_text[1:].rpartition("}")[0]
        levels = _split_at_commas(inside) if "," in inside else _split_at_spaces(inside)
    if types[0] == "date":
        date_format = _translate_date_format(_unquote(type_text[len("date") :].strip()))
    return _Attribute(_unquote(name), types[0], levels, date_format)


def _read_cells(table: Table, line_number: int, text: str, sparse_defaults: list[str]) -> list[str]:
    if text.startswith("{"):
        return _read_sparse_cells(table, line_number, text, sparse_defaults)
    cells, width = _split_at_commas(text), len(sparse_defaults)
    if len(cells) < width or any(cells[width:]):
        cells = _split_at_spaces(text)
        if len(cells) != width:
            raise table.error(line_number, f"{len(cells)} values for {width} attributes")
    return ["?" if cell == "<null>" else cell for cell in cells[:width]]  # KEEL's missing value


def _read_sparse_cells(table: Table, line_number: int, text: str, defaults: list[str]) -> list[str]:
    cells = list(defaults)
    for pair in filter(None, _BETWEEN_COMMAS.findall("," + text[1:].rpartition("}")[0])):
        index, *value = pair.split(maxsplit=1)
        if not (value and re.fullmatch("[0-9]{1,9}", index) and int(index) < len(cells)):
            problem = f"is not an index below {len(cells)} and a value"
            raise table.error(line_number, f"{quoted(pair)} {problem}")
        cells[int(index)] = _unquote(value[0].strip())
    if not text.rstrip(", \t").endswith("}"):
        raise table.error(line_number, "the brace is never closed")
    return cells


def _strip_comment(text: str) -> str:
    return (_BEFORE_COMMENT.findall(text)[0] if "%" in text else text).strip()


def _split_at_spaces(text: str) -> list[str]:
    return [_unquote(value) for value in _BETWEEN_SPACES.findall(text)]


def _split_at_commas(text: str) -> list[str]:
    return [_unquote(value.strip()) for value in _BETWEEN_COMMAS.findall(f",{text}")]


def _unquote(text: str) -> str:
    if text[:1] not in "'\"" or not re.fullmatch(_QUOTED, text):
        return text
    inside = re.sub(r"\\(.)", r"\1", text[1:-1]).strip()
    return _QUOTED_QUESTION_MARK if inside == "?" else inside


def _translate_date_format(java_format: str) -> str | None:
    def translate(field: re.Match[str]) -> str:
        return _JAVA_DATE.get(field[0], _JAVA_DATE.get(field[0][0], field[0].strip("'")))

    return re.sub(r"'[^']*'|([A-Za-z])\1*", translate, java_format).strip() or None
