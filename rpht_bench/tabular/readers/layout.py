"""Find the table among a file's rows: its header, and what is a title, a comment or a total."""

import re
from collections import Counter
from typing import NamedTuple

from rpht_bench.tabular.readers.cells import MISSING, NUMBER_LIKE, is_value
from rpht_bench.tabular.readers.columns import Table, folded
from rpht_bench.tabular.readers.profile import Profile

COMMENT = re.compile(r"\s*(#|%|//|;;+ |```|\x1a)")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)
_COMMENTS = "comments or ruled lines"


class Row(NamedTuple):
    """The cells of one row, which may span several lines."""

    line: int  # from 0
    end: int  # the line after the row
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_mostly_words(self) -> bool:
        values = [cell for cell in self.filled if cell in MISSING or NUMBER_LIKE.fullmatch(cell)]
        return 2 * len(values) < len(self.filled)


class Layout:
    """The layout of a table, inferred from its first rows.

    Attributes
    ----------
    width : int
        The number of cells in a row.
    header : Row or None
        The row that names the columns.
    names : list of str
        Each column's name, which is empty if it has none.
    start : int
        The first line of data, from 0.
    skipped : dict
        The numbers of the lines that hold no data, under the reason for skipping them.
    """

    def __init__(self, table: Table, head: list[Row], separator: str) -> None:
        self._table, self._separator = table, separator
        self._options, self._training = table.options, table.training
        uncommented = [row for row in head if not COMMENT.match(row.cells[0])] or head
        width_counts = Counter(len(row.cells) for row in uncommented)
        self.width = max(width_counts, key=lambda width: (width_counts[width], width))
        rows = [row for row in head if not self._is_comment(row)] or head
        full_rows = [row.cells for row in rows if len(row.cells) == self.width]
        self._profile = Profile(full_rows, may_be_short=bool(self._training))
        self._used_width = max(self._profile.used, default=0) + 1  # without empty last columns

        self.skipped: dict[str, list[int]] = {}
        self.header = self._find_header(rows)
        if self.header:
            self.names = self._align(self.header) or self._pad(self.header.cells)
            self.names[0] = self.names[0].removeprefix("# ")
            named = [number for number, name in enumerate(self.names, 1) if name]
            self._used_width = max([self._used_width, *named])
            self.start = self._skip_header_rows(rows, self.header)
        else:
            self.names = [""] * self.width
            self.start = self._skip_titles(rows)
        self.skipped[_COMMENTS] = [
            row.line + 1 for row in head if row.line < self.start and self._is_comment(row)
        ]

    def reason_to_skip(self, row: Row) -> str | None:
        """Return why a row among the data is not data, or None if it is."""
        if self.header and row.cells == self.header.cells:
            return "the header again"
        return _COMMENTS if row.filled and self._is_comment(row) else None

    def keeps_empty(self, row: Row) -> bool:
        """Return whether an empty row is a row of missing values, and not just a blank line."""
        return len(row.cells) == self.width or bool(self._training and self.width == 1)

    def fit_to_width(self, row: Row) -> list[str]:
        """Return `width` cells. The row may be longer or shorter only by empty cells."""
        count = len(row.cells)
        if not row.filled or (count >= self._used_width and not any(row.cells[self.width :])):
            return self._pad(row.cells)
        raise self._table.error(
            row.line + 1,
            f"{count} cells where the other rows have {self.width}, so column "
            f"{min(count, self.width) + 1} is {'missing' if count < self.width else 'extra'}; "
            "correct or delete the line, and quote any cell that holds the separator",
        )

    def is_footer(self, row: Row) -> bool:
        """Return whether a row at the bottom is a labelled row of totals or a footnote."""
        word, fits = row.filled[0], len(row.cells) == self.width
        if self._training and fits and row.cells.index(word) not in self._profile.numeric:
            return False  # it is a row to predict, whatever it says
        if len(row.filled) == 1:
            return len(self._profile.used) > 2 and " " in word
        if not fits and ": " in word:  # as in "Source: Kew, 2024"
            return True
        return bool(_TOTAL.fullmatch(word) and self._profile.numeric and not row.is_mostly_words)

    def _find_header(self, rows: list[Row]) -> Row | None:
        options = self._options
        if options.header is False:
            return None
        if options.header and options.skip_rows is not None:
            return rows[0]
        target = folded(str(options.target or ""))
        header = self._find_training_names(rows) or self._find_last_row_of_names(rows, target)
        first = next(filter(self._align, rows), None)
        if header or options.header:
            return header or first
        # Names such as years look like data, unless their row alone holds the target's name.
        rows_with_target = [row for row in rows if target in map(folded, row.cells)]
        return first if not is_value(target) and rows_with_target == [first] else None

    def _find_training_names(self, rows: list[Row]) -> Row | None:
        """Find the row that has most of the training table's names, or some and no numbers."""
        if not self._training or not self._training.names:
            return None
        names = self._training.names
        best = max(rows, key=lambda row: len(names.intersection(map(folded, row.cells))))
        others = [cell for cell in best.filled if folded(cell) not in names]
        needed = min(len(others), len(names) // 2) if any(map(is_value, others)) else 0
        return best if len(best.filled) - len(others) > needed else None

    def _find_last_row_of_names(self, rows: list[Row], target: str) -> Row | None:
        """Find the last row of names above the data. Units and descriptions are not names."""
        header, names, profile = None, list[str](), self._profile
        for row in rows:
            cells = self._align(row)
            if not cells:
                continue
            if header is None and profile.is_header(cells):
                header, names = row, cells
            elif header and profile.is_further_header(cells):
                only_above = {*map(folded, header.filled)} - {*map(folded, cells)}
                is_settled = self._options.skip_rows is not None or target in only_above
                if not is_settled and not profile.annotates(cells, names):
                    header, names = row, cells
            elif profile.is_data(cells):
                break
        return header

    def _skip_header_rows(self, rows: list[Row], header: Row) -> int:
        """Skip what is above the header and any units below it. Return the first line of data."""
        index = rows.index(header)
        self.skipped["above the header"] = [row.line + 1 for row in rows[:index]]
        further_rows = self.skipped["more header, such as units"] = []
        start = header.end
        for row in rows[index + 1 :]:
            if not self._is_annotation(row, header):
                break
            further_rows.append(row.line + 1)
            self._table.annotations.update(row.filled)
            start = row.end
        if len(header.cells) == self._used_width - 1 and not self.names[0]:
            self._table.notes.append("The header is one name short, so column 1 has no name.")
        return start

    def _is_annotation(self, row: Row, header: Row) -> bool:
        """Return whether a row under the header gives units or descriptions."""
        if len(row.cells) < 2 or not row.is_mostly_words or row.cells == header.cells:
            return False
        cells, profile = self._pad(row.cells), self._profile
        if self._training:  # a row to predict must not be lost because it has a word in it
            is_known = self._training.annotations.issuperset(row.filled)
            return is_known or (profile.has_units(cells) and profile.is_further_header(cells))
        return bool(profile.numeric) and profile.is_further_header(cells)

    def _skip_titles(self, rows: list[Row]) -> int:
        """Skip the titles above a table without a header. Return the first line of data."""
        titles = self.skipped["above the table"] = []
        is_inferred = self._options.header is None
        for row in rows:
            # Several words may be a header that does not fit, as when decimal commas split cells.
            may_be_header = is_inferred and len(row.filled) > 1 and self._separator != " "
            if self._align(row) or not row.is_mostly_words or may_be_header:
                break
            if self._training and len(row.cells) == self.width and " " not in row.filled[0]:
                break  # a row to predict, most of whose cells are empty
            titles.append(row.line + 1)
        is_doubtful = self._profile.may_be_numbered_header(self._pad(row.cells))
        if is_inferred and is_doubtful and not self._training:
            problem = "this row may be a header or data; give --header or --no-header"
            raise self._table.error(row.line + 1, problem)
        self._table.notes.append("There is no header, so columns go by their numbers.")
        return row.line

    def _is_comment(self, row: Row) -> bool:
        """Return whether a row is a comment or a ruled line. One that fills the table is not."""
        first, fits = row.cells[0], len(row.cells) == self.width
        if not first and self._separator == ";":  # a comment that starts with semicolons
            return not fits and not any(row.cells[:2]) and row.is_mostly_words
        if self._training and fits and len(row.filled) == 1 and " " not in row.filled[0]:
            return False  # a row to predict, such as `#N/A,,`
        if COMMENT.match(first):
            is_prose = self._separator == " " and first in ("#", "%", "//")
            return is_prose or not fits or len(row.filled) == 1 < self.width
        return len(row.filled[0]) > 2 and not "".join(row.cells).strip("-=_*+:| ")

    def _align(self, row: Row) -> list[str] | None:
        """Return the row's cells under their columns, or None if it does not span the table."""
        cells = row.cells
        if len(cells) == self.width - 1 and self._used_width == self.width > 2:
            cells = ["", *cells]  # R and UCI leave the first column unnamed
        if len(cells) < self._used_width or any(cells[self.width :]):
            return None
        return self._pad(cells) if 2 * len(row.filled) >= len(self._profile.used) else None

    def _pad(self, cells: list[str]) -> list[str]:
        return (cells + [""] * self.width)[: self.width]
