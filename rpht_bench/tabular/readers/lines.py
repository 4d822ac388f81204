"""The lines of a text table. Python rewrites the few irregular ones, and pandas parses them all."""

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
from rpht_bench.tabular.readers.cells import MISSING, is_number
from rpht_bench.tabular.readers.columns import SAMPLE, Column, Table

_NO_MARK = "\x01"  # as the decimal mark, this makes pandas leave 1.234 as text
_BLOCK = 1 << 20  # bytes that fit in the processor's cache
_FEW_VALUES = 50  # a column with so few values may hold labels, whose spelling matters
_STRAY_QUOTE = (
    "a quote stands in the middle of a cell; put such a cell in quotes, and double those inside it"
)


class Lines:
    """UTF-8 text, indexed by line from 0. Every line ends in a line feed."""

    def __init__(self, table: Table, content: bytes) -> None:
        self.table, self.content = table, content
        starts, characters = [np.zeros(1, np.int32)], np.frombuffer(content, np.uint8)
        for offset in range(0, len(content), _BLOCK):
            ends = np.flatnonzero(characters[offset : offset + _BLOCK] == ord("\n"))
            starts.append(ends.astype(np.int32) + (offset + 1))
            # Half the lines may be blank. The exact count is checked once the rows are known.
            limits.check(table.path, "rows", sum(map(len, starts)) // 2 - SAMPLE)
        self._starts = np.concatenate(starts)
        longest = np.diff(self._starts).max() - 1
        limits.check(table.path, "bytes in a line", longest, "break it into rows")

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return self.content[self._starts[index] : self._starts[index + 1] - 1].decode()

    def starting_with(self, *character_sets: bytes) -> Mask:
        """Mark the lines whose first byte is in the first set, second in the second, and so on."""
        characters = np.frombuffer(self.content, np.uint8)
        marked = np.isin(np.arange(256), list(character_sets[0]))[characters[self._starts[:-1]]]
        lines = np.flatnonzero(marked)
        for offset, allowed in enumerate(character_sets[1:], 1):
            next_bytes = characters.take(self._starts[lines] + offset, mode="clip")
            is_allowed = np.isin(next_bytes, list(allowed))
            marked[lines[~is_allowed]] = False
            lines = lines[is_allowed]
        return marked

    def matching(self, pattern: str) -> Mask:
        """Mark the lines that start with a regular expression. This is slower."""
        marked = np.zeros(len(self), bool)
        marked[0] = bool(re.match(pattern, f"{self[0]}\n"))
        matches = re.finditer(f"\n(?={pattern})".encode(), self.content)  # quicker than with ^
        offsets = np.fromiter((match.end() for match in matches), np.int32)
        marked[np.searchsorted(self._starts, offsets)] = True
        return marked

    def irregular(self, separator: str, width: int) -> Mask:
        """Mark the lines that have another number of cells than `width`, or an open quote."""
        other_bytes = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
        outline = self.content.translate(None, other_bytes).replace(b'""', b"")
        outline = re.sub(rb'"[^"\n]*"', b"", outline)  # this leaves separators and open quotes
        # Most files have no irregular line, which this shows without a pass over the lines.
        if outline.count(separator.encode() * (width - 1) + b"\n") * width == len(outline):
            return np.zeros(len(self), bool)
        characters = np.frombuffer(outline, np.uint8)
        ends = np.flatnonzero(characters == ord("\n"))
        marked = np.diff(ends, prepend=-1) != width
        marked[np.searchsorted(ends, np.flatnonzero(characters == ord('"')))] = True
        return marked

    def parse(
        self, body: range, edits: dict[int, bytes], separator: str, headers: Sequence[str]
    ) -> Table:
        """Fill the table from the lines of `body`. An edit replaces its line, or removes it."""
        removed = [index - body.start for index, edit in edits.items() if not edit]
        line_numbers = np.delete(np.arange(body.start + 1, body.stop + 1, dtype=np.int32), removed)
        if not len(line_numbers):
            raise InputError(f"{self.table.path}: no rows of data")
        limits.check_shape(self.table.path, len(line_numbers), len(headers))
        text, start = self._apply_edits(body, edits)
        # Skipping spaces slows pandas by half, but a quote after a space always needs it.
        searched = text if b'"' in text else text[start : start + _BLOCK]
        read = partial(
            _read_csv,
            self.table,
            text,
            start,
            sep=separator,
            names=range(len(headers)),
            skipinitialspace=f"{separator} ".encode() in searched,
        )
        frame = _parse_numbers(self.table, read)
        if len(frame) != len(line_numbers):
            raise InputError(f"{self.table.path}: {_STRAY_QUOTE}")

        def read_text(index: int) -> pd.Series:
            return read(usecols=[index], dtype=object, na_filter=False)[index]

        columns = [
            Column(self.table, index + 1, header, frame[index], read_text=partial(read_text, index))
            for index, header in enumerate(headers)
        ]
        return self.table.fill(columns, line_numbers)

    def _apply_edits(self, body: range, edits: dict[int, bytes]) -> tuple[bytes, int]:
        """Return text that ends with the body, and the body's offset. Most files need no copy."""
        start = self._starts[body.start]
        if not edits and body.stop == len(self):
            return self.content, start
        content = memoryview(self.content)
        pieces: list[bytes | memoryview] = []
        for index, edit in edits.items():
            pieces += content[start : self._starts[index]], edit
            start = self._starts[index + 1]
        return b"".join([*pieces, content[start : self._starts[body.stop]]]), 0


def as_line(cells: Sequence[str], separator: str) -> bytes:
    """Return one row as a line of quoted cells, which `Lines.parse` takes as an edit."""
    escaped = (cell.replace('"', '""').replace("\n", " ") for cell in cells)
    return (separator.join(f'"{cell}"' for cell in escaped) + "\n").encode()


def _parse_numbers(table: Table, read: Callable[..., pd.DataFrame]) -> pd.DataFrame:
    """Let pandas parse each column that starts with many plain numbers; keep the rest as typed."""
    mark = table.decimal or ("." if table.point_is_decimal else _NO_MARK)
    missing = MISSING.union(table.options.missing)
    text_columns, numeric_columns = [], []
    for index, cells in read(nrows=SAMPLE, dtype=object, na_filter=False).items():
        distinct = set(cells.tolist()) - missing
        if len(distinct) > _FEW_VALUES and all(map(is_number, map(str.strip, distinct))):
            numeric_columns.append(index)
        else:
            text_columns.append(index)
    frame = read(
        dtype=dict.fromkeys(text_columns, object),  # a "category" would make 01 and 1 one number
        na_values=dict.fromkeys(numeric_columns, sorted(missing)),
        decimal=mark,
    )
    failed = [index for index in numeric_columns if frame[index].dtype.kind not in "fiu"]
    if failed:
        frame[failed] = read(usecols=failed, dtype=object, na_filter=False)
    return frame


def _read_csv(table: Table, text: bytes, start: int, **arguments: Any) -> pd.DataFrame:
    file = BytesIO(text)
    file.seek(start)
    try:
        # For its first string, pyarrow would reserve a gigabyte of address space.
        with warnings.catch_warnings(), pd.option_context("mode.string_storage", "python"):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # such a column is read again
            warnings.simplefilter("error", pd.errors.ParserWarning)  # it has dropped some cells
            return pd.read_csv(file, index_col=False, keep_default_na=False, **arguments)
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        raise InputError(f"{table.path}: {_STRAY_QUOTE}") from None
