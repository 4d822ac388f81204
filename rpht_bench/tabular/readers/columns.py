"""What every format is read into: a table of named columns, whose rows remember their lines."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rpht_bench.arrays import Indices, Mask
from rpht_bench.errors import InputError, unknown

Kind: TypeAlias = Literal["number", "category", "text", "date"]
SAMPLE = 1000  # rows that show what a column holds


class Text(NamedTuple):
    """A column as typed. Rules look at each distinct cell once, however long the column."""

    distinct: list[str]
    codes: Indices  # each row's place in `distinct`
    counts: Indices


@dataclass(eq=False)
class Table:
    path: object
    lines: Indices = field(default_factory=lambda: np.arange(0))  # of each row, from 1
    columns: list["Column"] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    decimal: str | None = None  # the mark that the file's unambiguous numbers have
    point_is_decimal: bool = True  # whether 1.234 may be taken at face value
    is_sparse: bool = False  # a column that the file never mentions is all 0
    row_word: str = "line"

    def __len__(self) -> int:
        return len(self.lines)

    def fill(self, columns: list["Column"], lines: Indices | None = None) -> "Table":
        if not columns or not len(columns[0].cells):
            raise InputError(f"{self.path}: no rows of data")
        if lines is None:
            lines, self.row_word = np.arange(len(columns[0].cells)) + 1, "row"
        uses = Counter(column.header for column in columns)
        for column in columns:
            numbered = f"column {column.number}"
            is_twin = column.header and uses[column.header] > 1
            column.name = f"{column.header} ({numbered})" if is_twin else column.header or numbered
        self.columns, self.lines = columns, lines
        return self

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.path}, {self.row_word} {line}: {problem}")

    def skip(self, lines: Sequence[int] | Indices, why: str) -> None:
        if len(lines):
            word = self.row_word if len(lines) == 1 else f"{self.row_word}s"
            self.notes.append(f"Skipped {word} {listed(lines, at_most=6)}: {why}.")

    def find(self, wanted: str | int, role: str) -> "Column":
        """By exact name, or else by name whatever the case and spaces, or else by number."""
        text, place = str(wanted).strip(), f"{self.path}: {role}"
        matches = self.called(text) or [c for c in self.columns if text == str(c.number)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = " and ".join(str(column.number) for column in matches)
            raise InputError(f"{place}: columns {numbers} are all called {text!r}; give the number")
        if text.lstrip("-").isdigit() or not any(column.header for column in self.columns):
            numbers = f"{self.columns[0].number} to {self.columns[-1].number}"
            raise InputError(f"{place}: no column {text!r}; give a number from {numbers}")
        raise InputError(f"{place}: {unknown('column', text, [c.name for c in self.columns])}")

    def called(self, name: str) -> list["Column"]:
        return self._by_name.get(name) or self._by_name.get(folded(name), [])

    @cached_property
    def _by_name(self) -> dict[str, list["Column"]]:
        loose: dict[str, list[Column]] = {}
        exact: dict[str, list[Column]] = {}
        for column in self.columns:
            for name in {column.name, column.header} - {""}:
                loose.setdefault(folded(name), []).append(column)
                exact.setdefault(name, []).append(column)
        return loose | exact


@dataclass(eq=False)
class Column:
    table: Table
    number: int  # from 1, counting empty columns too, as a user does
    header: str
    cells: pd.Series  # text, or else the numbers or dates that the format's library made of it
    declared: Kind | None = None  # by the file or the user
    date_format: str | None = None  # as declared
    role: Literal["output", "unused"] | None = None  # as declared
    retype: Callable[[], pd.Series] | None = None  # gets the text behind parsed numbers
    name: str = ""  # unlike the header, never empty and never shared

    def __post_init__(self) -> None:
        self.header = " ".join(self.header.split())

    @property
    def is_parsed(self) -> bool:
        return self.cells.dtype.kind in "fiu"

    @property
    def is_blank(self) -> bool:
        """With neither a name nor a value, as after a separator at the end of each line."""
        return not (self.header or self.is_parsed or any(self.sample))

    @cached_property
    def text(self) -> Text:
        cells = self.retype() if self.retype and self.is_parsed else self.cells
        codes, values = pd.factorize(cells.to_numpy(object))
        spellings = [*map(as_text, values), ""][: len(values) + (codes.min() < 0)]  # -1 is a gap
        merged, values = pd.factorize(np.array(spellings, object))
        codes, distinct = merged[codes], values.tolist()
        return Text(distinct, codes, np.bincount(codes, minlength=len(distinct)))

    @cached_property
    def sample(self) -> list[str]:
        """Cells from all over the column, and some of each kind if it is mostly gaps."""
        distinct, codes, _ = self.text
        return [distinct[code] for code in codes[:: len(codes) // SAMPLE + 1]] + distinct[:20]

    def first_row(self, among_distinct: Mask | Sequence[bool]) -> int:
        return int(np.asarray(among_distinct)[self.text.codes].argmax())

    def cell(self, row: int) -> str:
        return self.text.distinct[self.text.codes[row]]

    def error(self, row: int, problem: str) -> InputError:
        table = self.table
        place = f"{table.path}, {table.row_word} {table.lines[row]}, column {self.number}"
        name = f" ({self.header})" if self.header else ""
        return InputError(f"{place}{name}: {quoted(self.cell(row))} {problem}")


def as_text(value: object) -> str:
    """A whole number is spelt the same, whether a gap in its column made it a float or not."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def folded(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").split())


def listed(items: Sequence[Any] | Indices, at_most: int = 100) -> str:
    more = f" and {len(items) - at_most:,} more" if len(items) > at_most else ""
    return ", ".join(map(str, items[:at_most])) + more


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else f"{cell[:37]}...")
