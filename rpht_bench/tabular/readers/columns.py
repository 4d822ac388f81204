"""What every format is read into: a table of named columns, whose rows keep their line numbers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rpht_bench.arrays import Indices, Mask, spaced_sample
from rpht_bench.errors import InputError, listed, unknown
from rpht_bench.tabular.options import ReadOptions

ColumnType: TypeAlias = Literal["number", "category", "text", "date", "duration"]
SAMPLE = 1000  # rows that are enough to show what a column holds


class Text(NamedTuple):
    """A column as typed. Rules look at each distinct cell once, however long the column is."""

    distinct: list[str]
    codes: Indices  # each row's index in `distinct`
    counts: Indices  # the number of rows that hold each distinct cell


class TrainingHeader(NamedTuple):
    """What stood above the training table's data, which helps to find a second table's header."""

    names: frozenset[str]  # folded; empty if there was no header
    annotations: frozenset[str]  # the cells of further header rows, such as units


@dataclass(eq=False)
class Table:
    """The columns of a file or data frame, and the notes for the user on how they were read."""

    path: object  # or, for a data frame, what messages call it
    options: ReadOptions = field(default_factory=ReadOptions)
    training: TrainingHeader | None = None  # set if this table is read like a training table
    lines: Indices = field(default_factory=lambda: np.arange(0))  # of each row, from 1
    columns: list["Column"] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    annotations: set[str] = field(default_factory=set)  # the cells of further header rows
    decimal: str | None = None  # the mark that the user gave, or that unambiguous numbers show
    point_is_decimal: bool = True  # whether the format lets 1.234 be taken at face value
    is_sparse: bool = False  # a column that the file never mentions is all 0
    row_word: str = "line"  # what messages call a row

    def __len__(self) -> int:
        return len(self.lines)

    def fill(self, columns: list["Column"], lines: Indices | None = None) -> "Table":
        """Set the columns, and give each a unique name. Without `lines`, rows count from 1."""
        if not columns or not len(columns[0].cells):
            raise InputError(f"{self.path}: no rows of data")
        if lines is None:
            lines, self.row_word = np.arange(len(columns[0].cells)) + 1, "row"
        header_counts = Counter(column.header for column in columns)
        for column in columns:
            if not column.header:
                column.name = f"column {column.number}"
            elif header_counts[column.header] > 1:
                column.name = f"{column.header} (column {column.number})"
            else:
                column.name = column.header
        self.columns, self.lines = columns, lines
        return self

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.path}, {self.row_word} {line}: {problem}")

    def note_skipped(self, lines: Sequence[int] | Indices, reason: str) -> None:
        if len(lines):
            word = self.row_word if len(lines) == 1 else f"{self.row_word}s"
            self.notes.append(f"Skipped {word} {listed(lines, at_most=6)}: {reason}.")

    def find(self, wanted: str | int, option: str) -> "Column":
        """Return the column that an option gives by name, or else by number."""
        text, place = str(wanted).strip(), f"{self.path}: {option}"
        matches = self.named(text) or [
            column for column in self.columns if text == str(column.number)
        ]
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = " and ".join(str(column.number) for column in matches)
            raise InputError(f"{place}: columns {numbers} are all called {text!r}; give the number")
        if text.lstrip("-").isdigit() or not any(column.header for column in self.columns):
            numbers = f"{self.columns[0].number} to {self.columns[-1].number}"
            raise InputError(f"{place}: no column {text!r}; give a number from {numbers}")
        names = [column.name for column in self.columns]
        raise InputError(f"{place}: {unknown('column', text, names)}")

    def named(self, name: str) -> list["Column"]:
        """Return the columns with exactly this name, or else with it in any case and spacing."""
        return self._columns_by_name.get(name) or self._columns_by_name.get(folded(name), [])

    @cached_property
    def _columns_by_name(self) -> dict[str, list["Column"]]:
        loose: dict[str, list[Column]] = {}
        exact: dict[str, list[Column]] = {}
        for column in self.columns:
            for name in {column.name, column.header} - {""}:
                loose.setdefault(folded(name), []).append(column)
                exact.setdefault(name, []).append(column)
        return loose | exact


@dataclass(eq=False)
class Column:
    """One column of a table. `cells` holds text, or the numbers that a library has parsed."""

    table: Table
    number: int  # from 1, counting empty columns too, as a user does
    header: str
    cells: pd.Series
    declared: ColumnType | None = None  # by the file or the user
    date_format: str | None = None  # as the file declares it
    decimal: str | None = None  # the mark, if the reader itself wrote the numbers as text
    role: Literal["output", "unused"] | None = None  # as the file declares it
    read_text: Callable[[], pd.Series] | None = None  # gets the text behind parsed numbers
    is_literal: bool = False  # only empty cells are missing, so `?` and `NA` are values
    name: str = ""  # unlike the header, never empty and never shared

    def __post_init__(self) -> None:
        self.header = " ".join(self.header.split())

    @property
    def is_parsed(self) -> bool:
        return self.cells.dtype.kind in "fiu"

    @property
    def is_blank(self) -> bool:
        """Whether it has no name and no value, as after a separator at the end of each line."""
        return not (self.header or self.is_parsed or any(self.sample))

    @property
    def typed_cells(self) -> pd.Series:
        """The cells as the file has them, even if they were parsed as numbers."""
        return self.read_text() if self.read_text and self.is_parsed else self.cells

    @cached_property
    def text(self) -> Text:
        """The cells as text without surrounding spaces. The user's `missing` values are empty."""
        codes, values = pd.factorize(self.typed_cells.to_numpy(object))
        spellings = [as_text(value) for value in values]
        if codes.min() < 0:
            spellings.append("")  # pandas gives missing values the code -1, the last index
        if self.table.options.missing:
            is_missing = match_values(pd.Series(spellings), self.table.options.missing)
            spellings = np.where(is_missing, "", np.array(spellings, object)).tolist()
        merged_codes, values = pd.factorize(np.array(spellings, object))
        distinct = values.tolist()
        if len(distinct) < len(spellings) or codes.min() < 0:
            codes = merged_codes[codes]
        return Text(distinct, codes, np.bincount(codes, minlength=len(distinct)))

    @cached_property
    def sample(self) -> list[str]:
        """Cells from all over the column, with some distinct ones in case it is mostly empty."""
        distinct, codes, _ = self.text
        return [distinct[code] for code in spaced_sample(codes, SAMPLE)] + distinct[:20]

    def first_row(self, among_distinct: Mask | Sequence[bool]) -> int:
        """Return the first row that holds one of the marked distinct cells."""
        return int(np.asarray(among_distinct)[self.text.codes].argmax())

    def row_of(self, cell: str) -> int:
        """Return the first row that holds this text."""
        return self.first_row([other == cell for other in self.text.distinct])

    def cell(self, row: int) -> str:
        return self.text.distinct[self.text.codes[row]]

    def error(self, row: int, problem: str) -> InputError:
        """Return an error that gives the cell's place and text, followed by `problem`."""
        table = self.table
        place = f"{table.path}, {table.row_word} {table.lines[row]}, column {self.number}"
        name = f" ({self.header})" if self.header else ""
        return InputError(f"{place}{name}: {quoted(self.cell(row))} {problem}")


def match_values(cells: pd.Series, values: list[str]) -> Mask:
    """Mark the cells that equal one of the values, as text or as a number: -999.0 is -999."""
    numbers = pd.to_numeric(pd.Series(values), errors="coerce").dropna()
    return (cells.isin(values) | pd.to_numeric(cells, errors="coerce").isin(numbers)).to_numpy()


def as_text(value: object) -> str:
    """Return a value as text. A whole number has no `.0`, even if its column holds floats."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def folded(name: str) -> str:
    """Return a column name without its case, spaces and underscores."""
    return "".join(name.casefold().replace("_", " ").split())


def quoted(cell: str) -> str:
    """Quote a cell for a message, and shorten it if it is long."""
    return repr(cell if len(cell) <= 40 else f"{cell[:37]}...")


def quoted_list(cells: Sequence[str], at_most: int = 6) -> str:
    """Quote some cells for a message, and count those that are left out."""
    return listed([quoted(cell) for cell in cells], at_most)
