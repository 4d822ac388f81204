"""Find the table among a file's rows: its header, and what is a title, a comment or a total."""

import re
from collections import Counter
from typing import NamedTuple

from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.cells import GAPS, NUMBER_LIKE
from rpht_bench.tabular.readers.columns import Table, folded
from rpht_bench.tabular.readers.profile import Profile, is_value

COMMENT = re.compile(r"\s*(#|%|//|;;+ |```|\x1a)")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)
_REMARKS = "comments or rules"


class Row(NamedTuple):
    line: int  # from 0
    end: int  # the line after it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Layout:
    """What a table's first rows show: its `width`, its `names` and the `start` of its data."""

    def __init__(
        self,
        table: Table,
        head: list[Row],
        separator: str,
        options: ReadOptions,
        known: set[str] | None,
    ) -> None:
        self._table, self._separator, self._known = table, separator, known
        plain = [row for row in head if not COMMENT.match(row.cells[0])] or head
        widths = Counter(len(row.cells) for row in plain)
        self.width = max(widths, key=lambda width: (widths[width], width))
        rows = [row for row in head if not self._is_remark(row)] or head
        whole = [row.cells for row in rows if len(row.cells) == self.width]
        self._profile = Profile(whole, are_few=known is not None)
        self._extent = max(self._profile.used, default=0) + 1  # the columns up to the last in use

        self.skipped: dict[str, list[int]] = {}
        self.header = self._find_header(rows, options)
        if self.header:
            self.names = self._aligned(self.header) or self._padded(self.header.cells)
            self.names[0] = self.names[0].removeprefix("# ")
            self._extent = max(self._extent, *(at + 1 for at, n in enumerate(self.names) if n), 0)
            self.start = self._skip_around_header(rows, self.header)
        else:
            self.names = [""] * self.width
            self.start = self._skip_titles(rows, options)
        remarks = [row.line + 1 for row in head if row.line < self.start and self._is_remark(row)]
        self.skipped[_REMARKS] = remarks

    def why_no_data(self, row: Row) -> str | None:
        if self.header and row.cells == self.header.cells:
            return "the header again"
        return _REMARKS if row.filled and self._is_remark(row) else None

    def fitted(self, row: Row) -> list[str]:
        """The row's cells at the table's width, which it may miss only by empty cells."""
        count = len(row.cells)
        if count >= self._extent and not any(row.cells[self.width :]):
            return self._padded(row.cells)
        raise self._table.error(
            row.line + 1,
            f"{count} cells where the other rows have {self.width}, so column "
            f"{min(count, self.width) + 1} is {'missing' if count < self.width else 'extra'}; "
            "mend or delete the line, and quote any cell that holds the separator",
        )

    def is_footer(self, row: Row) -> bool:
        """A labelled row of totals, or a footnote."""
        word = row.filled[0]
        is_a_row = (
            len(row.cells) == self.width and row.cells.index(word) not in self._profile.numeric
        )
        if is_a_row and self._known is not None:  # it is one to predict, whatever it says
            return False
        if len(row.filled) == 1:
            return len(self._profile.used) > 2 and " " in word
        if len(row.cells) != self.width and ": " in word:  # as in "Source: Kew, 2024"
            return True
        return bool(_TOTAL.fullmatch(word) and self._profile.numeric and not _is_words(row))

    def _find_header(self, rows: list[Row], options: ReadOptions) -> Row | None:
        if options.header is False:
            return None
        if options.header and options.skip_rows is not None:
            return rows[0]
        target = folded(str(options.target or ""))
        header = self._with_known_names(rows) or self._last_row_of_names(rows, target, options)
        first = next(filter(self._aligned, rows), None)
        if header or options.header:
            return header or first
        # Names such as years look like data, unless theirs is the one row with the target's name.
        naming = (row for row in rows if target in map(folded, row.cells))
        return first if not is_value(target) and list(naming) == [first] else None

    def _with_known_names(self, rows: list[Row]) -> Row | None:
        """The row that has most of the training file's names, or some of them and no value."""
        if not (known := self._known):
            return None
        best = max(rows, key=lambda row: len(known.intersection(map(folded, row.cells))))
        others = [cell for cell in best.filled if folded(cell) not in known]
        found = len(best.filled) - len(others)
        needed = min(len(others), len(known) // 2) if any(map(is_value, others)) else 0
        return best if found > needed else None

    def _last_row_of_names(self, rows: list[Row], target: str, options: ReadOptions) -> Row | None:
        """Above the data. A row of units or descriptions does not count."""
        header, names, profile = None, list[str](), self._profile
        for row in rows:
            if not (cells := self._aligned(row)):
                continue
            if header is None and profile.is_header(cells):
                header, names = row, cells
            elif header and profile.is_more_header(cells):
                only_above = {*map(folded, header.filled)} - {*map(folded, cells)}
                is_settled = options.skip_rows is not None or target in only_above
                if not is_settled and not profile.annotates(cells, names):
                    header, names = row, cells
            elif profile.is_data(cells):
                break
        return header

    def _skip_around_header(self, rows: list[Row], header: Row) -> int:
        at = rows.index(header)
        self.skipped["above the header"] = [row.line + 1 for row in rows[:at]]
        more = self.skipped["more header, such as units"] = []
        start = header.end
        for row in rows[at + 1 :] if self._profile.numeric else ():
            cells = self._padded(row.cells)
            is_words = len(row.cells) > 1 and _is_words(row) and row.cells != header.cells
            if not (is_words and self._profile.is_more_header(cells)):
                break
            more.append(row.line + 1)
            start = row.end
        if len(header.cells) == self._extent - 1 and not self.names[0]:
            self._table.notes.append("The header is one name short, so column 1 has none.")
        return start

    def _skip_titles(self, rows: list[Row], options: ReadOptions) -> int:
        titles = self.skipped["above the table"] = []
        for row in rows:
            # Several words may be a header that does not fit, as when decimal commas split cells.
            may_be_header = len(row.filled) > 1 and self._separator != " "
            if (
                self._aligned(row)
                or not _is_words(row)
                or (may_be_header and options.header is None)
            ):
                break
            titles.append(row.line + 1)
        is_open = options.header is None and self._known is None
        if is_open and self._profile.may_be_numbered_header(self._padded(row.cells)):
            hint = "Say so with --header or --no-header"
            raise self._table.error(row.line + 1, f"is this a header? {hint}")
        self._table.notes.append("There is no header, so columns go by their numbers.")
        return row.line

    def _is_remark(self, row: Row) -> bool:
        """A row that starts like a comment but fills the table's width is data or a header."""
        first, fits = row.cells[0], len(row.cells) == self.width
        if not first and self._separator == ";":  # a comment that starts with semicolons
            return not fits and not any(row.cells[:2]) and _is_words(row)
        if COMMENT.match(first):
            is_prose = self._separator == " " and first in ("#", "%", "//")
            return is_prose or not fits or len(row.filled) == 1 < self.width
        return len(row.filled[0]) > 2 and not "".join(row.cells).strip("-=_*+:| ")

    def _aligned(self, row: Row) -> list[str] | None:
        """The row's cells under their columns, or None if it cannot span the table."""
        cells = row.cells
        if len(cells) == self.width - 1 and self._extent == self.width > 2:
            cells = ["", *cells]  # R and UCI leave the first column unnamed
        if len(cells) < self._extent or any(cells[self.width :]):
            return None
        return self._padded(cells) if 2 * len(row.filled) >= len(self._profile.used) else None

    def _padded(self, cells: list[str]) -> list[str]:
        return (cells + [""] * self.width)[: self.width]


def _is_words(row: Row) -> bool:
    numbers = [cell for cell in row.filled if cell in GAPS or NUMBER_LIKE.fullmatch(cell)]
    return 2 * len(numbers) < len(row.filled)
