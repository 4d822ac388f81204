"""One column of a table, read as numbers or as categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from rpht_bench.data import limits
from rpht_bench.data.readers.cells import (
    DATE,
    GAPS,
    NUMBER_LIKE,
    decimal_mark,
    is_gap_among_numbers,
    split_unit,
    to_number,
)
from rpht_bench.data.readers.grid import Grid, quoted
from rpht_bench.errors import InputError
from rpht_bench.learners.core.arrays import Floats

_FEW_CATEGORIES = 10
_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_ID_NAME = re.compile(r"(?i:(.*[ _.-])?id|idx|row|no\.?|nr\.?|index|#|unnamed: 0)|.*[a-z]I[dD]")


@dataclass(eq=False)
class Column:
    grid: Grid
    number: int  # from 1
    name: str
    cells: Sequence[str]
    decimal: str | None  # as the user gave it
    categorical: bool  # declared so, by the file or the user: its cells are taken as typed

    def error(self, cell: str, problem: str) -> InputError:
        line = self.grid.rows[self.cells.index(cell)].line
        name = "" if self.name == f"column {self.number}" else f" ({self.name})"
        place = f"{self.grid.path}, line {line}, column {self.number}{name}"
        return InputError(f"{place}: {quoted(cell)} {problem}")

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value occurs, in order of first appearance and without the gaps."""
        counts = Counter(self.cells)
        for gap in ("", "?") if self.categorical else GAPS:
            del counts[gap]
        return counts

    @cached_property
    def numbers(self) -> Floats | None:
        """The values with NaN for a gap, or None if this is a column of text."""
        if self.categorical:
            return None
        values = self._plain_numbers()
        if values is None and (values := self._written_numbers()) is None:
            return None
        if len(too_large := np.flatnonzero(np.abs(values) > limits.LARGEST_VALUE)):
            problem = f"is beyond ±{limits.LARGEST_VALUE:g}; mend it or leave the cell empty"
            raise self.error(self.cells[too_large[0]], problem)
        return values

    def categories(self) -> tuple[Floats, tuple[str, ...]]:
        """Each row's category number, NaN for a gap, and the sorted categories."""
        spelling = {
            cell: unicodedata.normalize("NFC", " ".join(cell.split())) for cell in self.counts
        }
        if not self.categorical:
            self._refuse_near_twins(spelling)
        names = sorted(set(spelling.values()))
        with suppress(ValueError):
            names = sorted(names, key=float)
        code = {name: float(index) for index, name in enumerate(names)}
        return self._looked_up({cell: code[name] for cell, name in spelling.items()}), tuple(names)

    def is_empty(self) -> bool:
        return all(cell in GAPS for cell in self.cells)

    def holds_dates(self) -> bool:
        cells = [cell for cell in self.cells[:200] if cell not in GAPS]
        return not self.categorical and 2 * sum(map(bool, map(DATE.fullmatch, cells))) > len(cells)

    def is_named_as_id(self) -> bool:
        is_named = _ID_NAME.fullmatch(self.name)
        return bool(is_named) and self._is_mostly_distinct() and "." not in "".join(self.cells)

    def names_its_rows(self) -> bool:
        return self.numbers is None and self._is_mostly_distinct()

    def counts_its_rows(self) -> bool:
        """Consecutive whole numbers in any order, or rising ones with some rows taken out."""
        values = self.numbers
        if (
            values is None
            or np.any(values != np.round(values))
            or np.ptp(values) >= 2 * len(values)
        ):
            return False
        rising = len(values) >= 20 and np.all(np.diff(values) > 0)
        return bool(rising or np.all(np.diff(np.sort(values)) == 1))

    def _is_mostly_distinct(self) -> bool:
        return len(self.counts) > 0.9 * self.counts.total()

    def _plain_numbers(self) -> Floats | None:
        """The fast way, for bare numbers with at most one kind of mark."""
        text = "".join(self.cells)
        mark = "," if "," in text else "."
        if "_" in text or (mark == "," and "." in text):  # Python reads 1_2 as 12
            return None
        try:
            values = np.array(
                ["nan" if c in GAPS else c.replace(",", ".") for c in self.cells], float
            )
        except ValueError:
            return None
        return values if mark not in text or self._decimal_mark(self.cells) == mark else None

    def _written_numbers(self) -> Floats | None:
        """Numbers with decimal commas, thousands separators or one unit throughout."""
        counts = {c: n for c, n in self.counts.items() if not is_gap_among_numbers(c)}
        alike = [cell for cell in counts if NUMBER_LIKE.fullmatch(cell)]
        filled = sum(counts.values())
        if 2 * len(alike) <= len(counts) and 2 * sum(counts[cell] for cell in alike) <= filled:
            return None
        parts = {cell: split_unit(cell) for cell in counts}
        unit = Counter(parts[cell][1] for cell in alike).most_common(1)[0][0]
        mark = self._decimal_mark([digits for digits, _ in parts.values()])
        values = {}
        for cell, (digits, its_unit) in parts.items():
            if _INFINITY.fullmatch(cell):
                values[cell] = np.inf
            elif its_unit == unit and (value := to_number(digits, mark)) is not None:
                values[cell] = value
        if strays := [cell for cell in counts if cell not in values]:
            are_common = all(counts[cell] >= max(2, filled / 20) for cell in strays)
            if are_common and len(counts) <= _FEW_CATEGORIES:
                return None  # such as 2, 3, 4 and "more"
            mend = "mend it, leave the cell empty, or put the column in `drop` or `categorical`"
            if strays[0] == self.cells[0]:
                mend += "; if the line is a header, say --header"
            raise self.error(strays[0], f"is not a number like the rest of its column; {mend}")
        if unit:
            self.grid.notes.append(f"Read {self.name} as numbers, without the unit {unit!r}.")
        return self._looked_up(values)

    def _decimal_mark(self, cells: Sequence[str]) -> str:
        """The column's own cells decide, or else the rest of the file, or else its format."""
        marked = list(islice((cell for cell in cells if "." in cell or "," in cell), 1000))
        if mark := self.decimal or next(filter(None, map(decimal_mark, marked)), None):
            return mark
        doubtful = next((c for c in marked if to_number(c, ".") != to_number(c, ",")), None)
        if doubtful is None:
            return "."
        if not self.grid.is_workbook:  # whose true numbers say nothing of how its text is meant
            if "." in doubtful and self.grid.separator in ("", ","):
                return "."
            if len(marks := self.grid.decimal_marks) == 1:
                return next(iter(marks))
            if "." in doubtful and self.grid.separator != ";":
                return "."
        raise self.error(
            next(cell for cell in self.cells if doubtful in cell),
            "may have a decimal mark or a thousands separator; set `decimal` to '.' or ','",
        )

    def _refuse_near_twins(self, spelling: dict[str, str]) -> None:
        """`Yes` and `yes` are a slip, but `a` and `A` may be two letters: only the user knows."""
        usual: dict[str, str] = {}
        for cell, _ in self.counts.most_common():
            name = spelling[cell]
            folded = unicodedata.normalize("NFKC", name).casefold().replace(" ", "").rstrip(".")
            twin = usual.setdefault(folded, name)
            if twin != name:
                mend = "spell them alike, or list the column under `categorical` to keep both"
                raise self.error(cell, f"is nearly the same as {quoted(twin)}; {mend}")

    def _looked_up(self, values: dict[str, float]) -> Floats:
        return np.array([values.get(cell, np.nan) for cell in self.cells])
