"""The lines of a text table. Python mends the few irregular ones, and pandas parses them all."""

import re
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.arrays import Mask
from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular.readers.cells import GAPS, is_number
from rpht_bench.tabular.readers.columns import SAMPLE, Column, Table

_NO_MARK = "\x01"  # as the decimal mark, this leaves 1.234 as text, to be judged with care
_BLOCK = 1 << 20  # bytes that stay in the cache
_FEW_VALUES = 50  # such a column may hold labels, whose spelling matters
_STRAY_QUOTE = (
    "a quote stands in the middle of a cell; put such a cell in quotes, and double those inside it"
)


class Lines:
    """UTF-8 text, indexed by line from 0. Every line ends in a line feed."""

    def __init__(self, table: Table, content: bytes) -> None:
        self.table, self.content = table, content
        found, marks = [np.zeros(1, np.int32)], np.frombuffer(content, np.uint8)
        for at in range(0, len(content), _BLOCK):
            ends = np.flatnonzero(marks[at : at + _BLOCK] == ord("\n"))
            found.append(ends.astype(np.int32) + (at + 1))
            # Half the lines may be blank. The exact count is checked once the rows are known.
            limits.check(table.path, "rows", sum(map(len, found)) // 2 - SAMPLE)
        self._starts = np.concatenate(found)
        longest = np.diff(self._starts).max() - 1
        limits.check(table.path, "bytes in a line", longest, "break it into rows")

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, at: int) -> str:
        return self.content[self._starts[at] : self._starts[at + 1] - 1].decode()

    def matching(self, pattern: str) -> Mask:
        """The lines that start with this pattern."""
        found = np.zeros(len(self), bool)
        found[0] = bool(re.match(pattern, f"{self[0]}\n"))
        later = re.finditer(f"\n(?={pattern})".encode(), self.content)  # quicker than with ^
        found[np.searchsorted(self._starts, np.fromiter((m.end() for m in later), np.int32))] = True
        return found

    def irregular(self, separator: str, width: int) -> Mask:
        """The lines that are not plainly `width` cells."""
        others = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
        outline = self.content.translate(None, others).replace(b'""', b"")
        outline = re.sub(rb'"[^"\n]*"', b"", outline)  # what is left: separators and open quotes
        if outline.count(separator.encode() * (width - 1) + b"\n") * width == len(outline):
            return np.zeros(len(self), bool)
        marks = np.frombuffer(outline, np.uint8)
        ends = np.flatnonzero(marks == ord("\n"))
        found = np.diff(ends, prepend=-1) != width
        found[np.searchsorted(ends, np.flatnonzero(marks == ord('"')))] = True
        return found

    def parse(
        self, body: range, edits: dict[int, bytes], separator: str, headers: Sequence[str]
    ) -> Table:
        """Fill the table from these lines. An empty edit removes its line."""
        removed = [at - body.start for at, edit in edits.items() if not edit]
        numbers = np.delete(np.arange(body.start + 1, body.stop + 1, dtype=np.int32), removed)
        if not len(numbers):
            raise InputError(f"{self.table.path}: no rows of data")
        limits.check_shape(self.table.path, len(numbers), len(headers))
        text, start = self._edited(body, edits)
        # Skipping spaces slows pandas by half, but a quote after a space always needs it.
        spaced = f"{separator} ".encode()
        is_spaced = spaced in (text if b'"' in text else text[start : start + _BLOCK])
        how = {"sep": separator, "names": range(len(headers)), "skipinitialspace": is_spaced}
        read = partial(_read_csv, self.table, text, start, **how)
        frame = _parse_numbers(self.table, read)
        if len(frame) != len(numbers):
            raise InputError(f"{self.table.path}: {_STRAY_QUOTE}")

        def as_typed(at: int) -> pd.Series:
            return read(usecols=[at], dtype=object, na_filter=False)[at]

        columns = [
            Column(self.table, at + 1, name, frame[at], retype=partial(as_typed, at))
            for at, name in enumerate(headers)
        ]
        return self.table.fill(columns, numbers)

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
    quoted = (cell.replace('"', '""').replace("\n", " ") for cell in cells)
    return (separator.join(f'"{cell}"' for cell in quoted) + "\n").encode()


def _parse_numbers(table: Table, read: Callable[..., pd.DataFrame]) -> pd.DataFrame:
    """Let pandas parse each column that starts with many plain numbers; keep the rest as typed."""
    mark = table.decimal or ("." if table.point_is_decimal else _NO_MARK)
    types, gaps = {}, {}
    for at, cells in read(nrows=SAMPLE, dtype=object, na_filter=False).items():
        distinct = set(cells.tolist()) - GAPS
        if len(distinct) > _FEW_VALUES and all(map(is_number, map(str.strip, distinct))):
            gaps[at] = list(GAPS)
        else:
            types[at] = object  # as a "category", pandas would make one number of 01 and 1
    frame = read(dtype=types, na_values=gaps, decimal=mark)
    if failed := [at for at in gaps if frame[at].dtype.kind not in "fiu"]:
        frame[failed] = read(usecols=failed, dtype=object, na_filter=False)
    return frame


def _read_csv(table: Table, text: bytes, start: int, **how: Any) -> pd.DataFrame:
    file = BytesIO(text)
    file.seek(start)
    try:
        # For its first string, pyarrow would reserve a gigabyte of address space.
        with warnings.catch_warnings(), pd.option_context("mode.string_storage", "python"):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # such a column is read again
            warnings.simplefilter("error", pd.errors.ParserWarning)  # about cells that it dropped
            return pd.read_csv(file, index_col=False, keep_default_na=False, **how)
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        raise InputError(f"{table.path}: {_STRAY_QUOTE}") from None
