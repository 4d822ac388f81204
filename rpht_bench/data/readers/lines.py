"""The lines of a text table. Python mends the few irregular ones, and pandas parses them all."""

import re
import warnings
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.data import limits
from rpht_bench.data.readers.cells import GAPS
from rpht_bench.data.readers.columns import SAMPLE, Column, Table
from rpht_bench.errors import InputError
from rpht_bench.learners.core.arrays import Indices, Mask

_NO_MARK = "\x01"  # as the decimal mark, this leaves 1.234 as text, to be judged with care
_BLOCK = 1 << 18  # bytes that stay in the cache
_LINES = 20_000  # likewise
_FEW_VALUES = 50  # such a column may hold labels, whose spelling matters


class Lines:
    """UTF-8 text, indexed by line from 0. Every line ends in a line feed."""

    def __init__(self, table: Table, content: bytes) -> None:
        self.table, self.content = table, content
        self._bytes = np.frombuffer(content, np.uint8)
        # Half the lines may be blank. The exact count is checked once the rows are known.
        starts, count = [np.zeros(1, np.intp)], 0
        for at in range(0, len(content), _BLOCK):
            starts.append(np.flatnonzero(self._bytes[at : at + _BLOCK] == ord("\n")) + at + 1)
            count += len(starts[-1])
            limits.check(table.path, "rows", count // 2 - SAMPLE)
        self._starts = np.concatenate(starts)
        self._first_bytes = self._bytes[self._starts[:-1]]
        self._lengths = np.diff(self._starts) - 1
        limits.check(table.path, "bytes in a line", self._lengths.max(), "break it into rows")

    def __len__(self) -> int:
        return len(self._lengths)

    def __getitem__(self, at: int) -> str:
        return self.content[self._starts[at] : self._starts[at + 1] - 1].decode()

    def start_with(self, first: bytes, second: bytes | None = None) -> Mask:
        """Which lines start with one of the `first` bytes, and go on with one of the `second`."""
        found = _is_among(self._first_bytes, first)
        if second:
            at = np.flatnonzero(found)
            found[at] = _is_among(self._bytes[self._starts[at] + 1], second)
        return found

    def equal_to(self, line: int) -> list[int]:
        """The lines that repeat this one."""
        text = np.frombuffer(self[line].encode(), np.uint8)
        found = np.flatnonzero((self._lengths == len(text)) & (self._first_bytes == text[0]))
        for position, byte in enumerate(text[:100]):
            found = found[self._bytes[self._starts[found] + position] == byte]
        return found.tolist()

    def irregular(self, separator: str, width: int, also: bytes = b"") -> Mask:
        """The lines that are not plainly `width` cells, or hold any of `also`."""
        others = bytes(set(range(256)) - set(separator.encode() + b'"\n' + also))
        blocks = self._starts[np.unique(np.append(np.arange(0, len(self), _LINES), len(self)))]
        outlines = (self.content[a:b].translate(None, others) for a, b in pairwise(blocks))
        return np.concatenate([_irregular(each, separator, width, also) for each in outlines])

    def parse(
        self, body: range, edits: dict[int, bytes], separator: str, headers: Sequence[str]
    ) -> tuple[list[Column], Indices]:
        """The columns of these lines, and each row's line. An empty edit removes its line."""
        removed = [at - body.start for at, edit in edits.items() if not edit]
        lines = np.arange(body.start + 1, body.stop + 1)
        if removed:
            lines = np.delete(lines, removed)
        if not len(lines):
            raise InputError(f"{self.table.path}: no rows of data")
        content, start = self._edited(body, edits)
        # Skipping spaces slows pandas by half, and matters only before a quote or a gap.
        spaced = f"{separator} ".encode()
        unquoted = re.sub(rb'"[^"]*("|$)', b'"', content[start : start + _BLOCK])
        is_quoted_later = b'"' not in unquoted and b'"' in content
        is_spaced = spaced in unquoted or is_quoted_later
        how = {"sep": separator, "names": range(len(headers)), "skipinitialspace": is_spaced}
        read = partial(_read_csv, self.table, content, start, **how)
        frame = _parse_numbers(self.table, read)
        if len(frame) != len(lines):
            raise _stray_quote(self.table)
        columns = [
            Column(self.table, at + 1, name, frame[at], retype=partial(_retype, read, at))
            for at, name in enumerate(headers)
        ]
        return columns, lines

    def _edited(self, body: range, edits: dict[int, bytes]) -> tuple[bytes, int]:
        """Text that holds the body from an offset to its end. Most files need no copy."""
        start = self._starts[body.start]
        if not edits and body.stop == len(self):
            return self.content, start
        pieces, whole = list[Any](), memoryview(self.content)
        for at, edit in edits.items():
            pieces += whole[start : self._starts[at]], edit
            start = self._starts[at + 1]
        return b"".join([*pieces, whole[start : self._starts[body.stop]]]), 0


def as_line(cells: Sequence[str], separator: str) -> bytes:
    """One row as `parse` takes it."""
    line = separator.join(cells)
    if '"' in line or "\n" in line or line.count(separator) >= len(cells) or not all(cells):
        cells = [cell.replace('"', '""').replace("\n", " ") for cell in cells]
        line = separator.join(f'"{cell}"' for cell in cells)
    return f"{line}\n".encode()


def _is_among(found: Indices, wanted: bytes) -> Mask:
    is_wanted = np.zeros(256, bool)
    is_wanted[list(wanted)] = True
    return is_wanted.take(found)


def _irregular(outline: bytes, separator: str, width: int, also: bytes) -> Mask:
    """The outline is what is left of the lines with only their separators, quotes and `also`."""
    regular = separator.encode() * (width - 1) + b"\n"
    if outline == regular * (count := len(outline) // width):
        return np.zeros(count, bool)
    marks = np.frombuffer(outline, np.uint8)
    ends, is_quote = np.flatnonzero(marks == ord("\n")), marks == ord('"')

    def count_by_line(where: Mask) -> Indices:
        return np.diff(np.cumsum(where, dtype=np.int32)[ends], prepend=0)

    is_open = count_by_line(is_quote) % 2 == 1
    is_quote[ends[is_open]] = True  # so that an open quote ends with its line
    separators = count_by_line((marks == ord(separator)) & ~np.logical_xor.accumulate(is_quote))
    irregular = is_open | (separators != width - 1)
    return irregular | (count_by_line(_is_among(marks, also)) > 0) if also else irregular


def _parse_numbers(table: Table, read: Any) -> pd.DataFrame:
    """Let pandas parse each column that starts with many plain numbers; keep the rest as typed."""
    mark = table.decimal or ("." if table.point_is_decimal else _NO_MARK)
    plain = re.compile(rf" *[-+]?[\d{mark}]+([eE][-+]?\d+)? *")
    types = {}
    sample = read(nrows=SAMPLE, dtype=object, na_filter=False)
    is_long = len(sample) == SAMPLE
    for at, cells in sample.items():
        distinct = set(cells.tolist()) - GAPS
        if len(distinct) <= _FEW_VALUES or not all(map(plain.fullmatch, distinct)):
            # As a category, text that repeats is read quickest.
            types[at] = "category" if is_long and len(distinct) < 0.9 * len(cells) else "object"
    gaps = {at: list(GAPS) for at in sample if at not in types}
    frame = read(dtype=types, na_values=gaps, decimal=mark)
    if failed := [at for at in gaps if frame[at].dtype.kind not in "fiu"]:
        frame[failed] = read(usecols=failed, dtype=object, na_filter=False)
    return frame


def _retype(read: Any, at: int) -> pd.Series:
    return read(usecols=[at], dtype=object, na_filter=False)[at]


def _read_csv(table: Table, content: bytes, start: int, **how: Any) -> pd.DataFrame:
    file = BytesIO(content)
    file.seek(start)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # such a column is read again
            warnings.simplefilter("error", pd.errors.ParserWarning)  # about cells that it dropped
            return pd.read_csv(file, index_col=False, keep_default_na=False, **how)
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        raise _stray_quote(table) from None


def _stray_quote(table: Table) -> InputError:
    hint = "put such a cell in quotes, and double those inside it"
    return InputError(f"{table.path}: a quote stands in the middle of a cell; {hint}")
