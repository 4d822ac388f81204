"""Weka's ARFF and KEEL's dialect of it. No library reads all of their dates, spaces and weights."""

import re

import numpy as np

from rpht_bench.data import limits
from rpht_bench.tabular.readers.columns import Kind, Table, quoted
from rpht_bench.tabular.readers.lines import Lines, as_line

_QUOTED = r"""'(?>[^'\\]|\\.)*+'|"(?>[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(rf"(?>{_QUOTED}|[^%])*+")
_BETWEEN_COMMAS = re.compile(rf",\s*+((?>{_QUOTED}|[^,])*+)")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*+[\d.eE+-]++\s*+\}$")
_NOT_PLAIN = r"\n|[^\n\\'{%<]*+[^\n]"  # blank, or with more than pandas can parse
_KINDS: dict[str, Kind] = {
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


def read_arff(table: Table, content: bytes) -> Table:
    lines = Lines(table, content)
    table.decimal = "."
    attributes, roles, start = _read_header(lines)
    limits.check(table.path, "columns", len(attributes))
    levels = [_levels(rest) if kind == "category" else [] for _, kind, rest in attributes]
    zeros = [declared[0] if declared else "0" for declared in levels]  # what a sparse row omits

    limits.check(table.path, "cells", (len(lines) - start) * len(attributes) // 2)
    irregular = lines.irregular(",", len(attributes)) | lines.matching(_NOT_PLAIN)
    edits, is_weighted = {}, False
    for at in (np.flatnonzero(irregular[start:]) + start).tolist():
        line, weights = _WEIGHT.subn("", _uncommented(lines[at]))
        is_weighted |= bool(weights)
        edits[at] = as_line(_cells(table, at + 1, line.strip(), zeros), ",") if line else b""
    if is_weighted:
        table.notes.append("The rows' weights are ignored.")

    names = [name for name, _, _ in attributes]
    lines.parse(range(start, len(lines)), edits, ",", names)
    for column, (name, kind, rest), declared in zip(table.columns, attributes, levels, strict=True):
        column.declared = kind
        if name in roles.get("@output", names[-1:] if roles else ()):
            column.role = "output"
        elif name not in roles.get("@input", [name]):
            column.role = "unused"
        if kind == "date":
            column.date_format = _date_format(_unquoted(rest[4:].strip()))
        if kind == "category":
            allowed = {"", "?", *declared}
            if any(strays := [cell not in allowed for cell in column.text.distinct]):
                problem = "is not a declared value; mend or declare it"
                raise column.error(column.first_row(strays), problem)
    return table


def _read_header(lines: Lines) -> tuple[list[tuple[str, Kind, str]], dict[str, list[str]], int]:
    """Each attribute's name, kind and declaration; KEEL's inputs and outputs; the data's start."""
    attributes, roles = list[tuple[str, Kind, str]](), dict[str, list[str]]()
    for at in range(len(lines)):
        if not (line := _uncommented(lines[at])):
            continue
        keyword = line.split()[0].lower()
        if keyword == "@data" and attributes:
            return attributes, roles, at + 1
        if keyword in ("@input", "@inputs", "@output", "@outputs"):
            roles[keyword.removesuffix("s")] = _values(line[len(keyword) :])
        elif attribute := _ATTRIBUTE.fullmatch(line):
            name, rest = attribute.groups()
            kinds = [kind for word, kind in _KINDS.items() if rest.lower().startswith(word)]
            if not kinds:
                raise lines.table.error(at + 1, f"attributes of type {quoted(rest)} are not read")
            attributes.append((_unquoted(name), kinds[0], rest))
        elif keyword != "@relation":
            raise lines.table.error(at + 1, f"expected @attribute or @data, found {quoted(line)}")
    raise lines.table.error(len(lines), "the file ends with no @data")


def _cells(table: Table, number: int, line: str, zeros: list[str]) -> list[str]:
    if line.startswith("{"):
        cells = list(zeros)
        for pair in filter(None, _BETWEEN_COMMAS.findall("," + line[1:].rpartition("}")[0])):
            index, *value = pair.split(maxsplit=1)
            if not (value and re.fullmatch("[0-9]{1,9}", index) and int(index) < len(cells)):
                problem = f"is not an index below {len(cells)} and a value"
                raise table.error(number, f"{quoted(pair)} {problem}")
            cells[int(index)] = _unquoted(value[0].strip())
        if not line.rstrip(", \t").endswith("}"):
            raise table.error(number, "the brace is never closed")
        return cells
    cells = _values(line)
    if len(cells) < len(zeros) or any(cells[len(zeros) :]):
        cells = _spaced_values(line)
        if len(cells) != len(zeros):
            raise table.error(number, f"{len(cells)} values for {len(zeros)} attributes")
    return ["?" if cell == "<null>" else cell for cell in cells[: len(zeros)]]  # KEEL's gap


def _uncommented(line: str) -> str:
    return (_BEFORE_COMMENT.findall(line)[0] if "%" in line else line).strip()


def _levels(declaration: str) -> list[str]:
    inside = declaration[1:].rpartition("}")[0]
    return _values(inside) if "," in inside else _spaced_values(inside)


def _spaced_values(line: str) -> list[str]:
    return [_unquoted(value) for value in _BETWEEN_SPACES.findall(line)]


def _values(line: str) -> list[str]:
    return [_unquoted(value.strip()) for value in _BETWEEN_COMMAS.findall(f",{line}")]


def _unquoted(text: str) -> str:
    is_quoted = text[:1] in "'\"" and re.fullmatch(_QUOTED, text)
    return re.sub(r"\\(.)", r"\1", text[1:-1]).strip() if is_quoted else text


def _date_format(java: str) -> str | None:
    def translate(field: re.Match[str]) -> str:
        return _JAVA_DATE.get(field[0], _JAVA_DATE.get(field[0][0], field[0].strip("'")))

    return re.sub(r"'[^']*'|([A-Za-z])\1*", translate, java).strip() or None
