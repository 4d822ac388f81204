"""Find the table among a file's rows: its header, and what is a title, a comment or a total."""

import re
from collections import Counter
from typing import NamedTuple

from rpht_bench.data.options import Reading
from rpht_bench.data.readers.cells import GAPS, NUMBER_LIKE, is_gap_among_numbers
from rpht_bench.data.readers.columns import Table, folded

COMMENT = re.compile(r"\s*(#|%|//|;;+ |```)")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)
# What stands under a column's name: its unit or its type.
_UNIT = re.compile(
    r"[(\[].*[)\]]|\W*|°.*|[kcmµμun]?([gmsLlVAWJN]|Pa|Hz|mol)[23²³]?(/\w{1,4})?|(?i:h|min|sec|in|ft"
    r"|lbs?|pp[mb]|deg|usd|eur|units?|float|int|integer|numeric|real|continuous)"
)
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

    _extent: int  # the columns up to the last that holds anything

    def __init__(
        self,
        table: Table,
        head: list[Row],
        separator: str,
        options: Reading,
        known: set[str] | None,
    ) -> None:
        self._table, self._separator, self._known = table, separator, known
        plain = [row for row in head if not COMMENT.match(row.cells[0])] or head
        widths = Counter(len(row.cells) for row in plain)
        self.width = max(widths, key=lambda width: (widths[width], width))
        rows = [row for row in head if not self._is_remark(row)] or head
        self._study([row.cells for row in rows if len(row.cells) == self.width])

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
        is_a_row = len(row.cells) == self.width and row.cells.index(word) not in self._numeric
        if is_a_row and self._known is not None:  # it is one to predict, whatever it says
            return False
        if len(row.filled) == 1:
            return self._used > 2 and " " in word
        return bool(_TOTAL.fullmatch(word) and self._numeric and not _is_words(row))

    def _study(self, rows: list[list[str]]) -> None:
        """Learn what the rows of data look like, so that a header or a title stands out."""
        self._rows = rows
        self._numeric: list[int] = []
        self._words: dict[int, Counter[str]] = {}  # of the columns where a new word is telling
        used = []
        for at, cells in enumerate(zip(*rows, strict=True)):
            counts = Counter(cell for cell in cells if cell not in GAPS)
            words = Counter({c: n for c, n in counts.items() if not NUMBER_LIKE.fullmatch(c)})
            if any(cells):
                used.append(at)
            if 2 * words.total() < counts.total():
                self._numeric.append(at)
                self._words[at] = words
            elif counts and 2 * len(counts) <= counts.total() + 2:
                self._words[at] = counts
        self._used, self._extent = len(used), max(used, default=0) + 1

    def _find_header(self, rows: list[Row], options: Reading) -> Row | None:
        """The last row of names above the data that is not a row of units or descriptions."""
        if options.header is False:
            return None
        if known := self._known:
            best = max(rows, key=lambda row: len(known.intersection(map(folded, row.cells))))
            others = [cell for cell in best.filled if folded(cell) not in known]
            found = len(best.filled) - len(others)
            if found > min(len(others), len(known) // 2) or (
                found and not any(map(_is_value, others))
            ):
                return best
        if options.header and options.skip_rows is not None:
            return rows[0]
        header, wanted = None, folded(str(options.target or ""))
        for row in rows:
            if not (cells := self._aligned(row)):
                continue
            votes = self._votes(cells)
            if header is None and sum(votes) > 0:
                header = row
            elif header and self._is_more_header(cells):
                is_settled = options.skip_rows is not None or wanted in map(folded, header.filled)
                if not is_settled and not self._annotates(cells, header):
                    header = row
            elif self._is_data(cells):
                break
        return header or (next(filter(self._aligned, rows), None) if options.header else None)

    def _votes(self, cells: list[str]) -> list[int]:
        """For a header, +1 from each word that its column lacks, and −1 from each that it has."""
        numbers = (cells[at] for at in self._numeric if NUMBER_LIKE.fullmatch(cells[at]))
        if any(not number[-1].isalpha() for number in numbers):
            return [-1]
        copies = self._rows.count(cells)  # joined files repeat their header
        own = copies if self._numeric else min(copies, 1)
        return [
            1 if counts[cells[at]] <= own else -1
            for at, counts in self._words.items()
            if (not _is_value(cells[at]) if at in self._numeric else cells[at] not in GAPS)
            and (at in self._numeric or self._known is None)  # a few new rows show no usual words
        ]

    def _is_more_header(self, cells: list[str]) -> bool:
        """A second row of names must be beyond doubt, or it would cost a row of data."""
        votes = self._votes(cells)
        needed = 1 if self._numeric else max(2, len(self._words))
        return len(votes) >= needed and min(votes) > 0

    def _is_data(self, cells: list[str]) -> bool:
        return all(_is_value(cells[at]) for at in self._numeric)

    def _annotates(self, cells: list[str], header: Row) -> bool:
        """Whether this row gives the units or descriptions of the names above it."""
        above = self._aligned(header) or []
        own = [cell if cell != name else "" for cell, name in zip(cells, above, strict=True)]
        units = [own[at] for at in self._numeric]
        are_letters = all(own) and all(len(cell) == 1 and cell.isalpha() for cell in units)
        are_units = bool(units) and all(map(_UNIT.fullmatch, units)) and not are_letters
        words, words_above = (len(" ".join(row).split()) for row in (cells, above))
        is_sparser = len({*cells[1:], ""}) < len({*above[1:], ""})
        return are_units or is_sparser or words > max(3 * len(cells), 2 * words_above)

    def _skip_around_header(self, rows: list[Row], header: Row) -> int:
        at = rows.index(header)
        self.skipped["above the header"] = [row.line + 1 for row in rows[:at]]
        more = self.skipped["more header, such as units"] = []
        start = header.end
        for row in rows[at + 1 :] if self._numeric else ():
            cells = self._padded(row.cells)
            is_words = len(row.cells) > 1 and _is_words(row) and row.cells != header.cells
            if not (is_words and self._is_more_header(cells)):
                break
            more.append(row.line + 1)
            start = row.end
        if len(header.cells) == self._extent - 1 and not self.names[0]:
            self._table.notes.append("The header is one name short, so column 1 has none.")
        return start

    def _skip_titles(self, rows: list[Row], options: Reading) -> int:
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
        if options.header is None and self._known is None and self._may_be_numbered_header(row):
            hint = "Say so with --header or --no-header"
            raise self._table.error(row.line + 1, f"is this a header? {hint}")
        self._table.notes.append("There is no header, so columns go by their numbers.")
        return row.line

    def _may_be_numbered_header(self, row: Row) -> bool:
        """Such as `0,1,2,3`, or wavelengths and then `class`, a word that no other row has."""
        cells = self._padded(row.cells)
        numbers = [cells[at] for at in self._numeric if cells[at]]
        counting = [[str(first + n) for n in range(len(numbers))] for first in (0, 1)]
        if len(numbers) > 2 and numbers in counting:
            return True
        if len(set(numbers)) < len(numbers) or not all(map(NUMBER_LIKE.fullmatch, numbers)):
            return False
        return any(
            [word for word, count in counts.items() if count == 1] == [cells[at]]
            for at, counts in self._words.items()
        )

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
        return self._padded(cells) if 2 * len(row.filled) >= self._used else None

    def _padded(self, cells: list[str]) -> list[str]:
        return (cells + [""] * self.width)[: self.width]


def _is_value(cell: str) -> bool:
    return is_gap_among_numbers(cell) or bool(NUMBER_LIKE.fullmatch(cell))


def _is_words(row: Row) -> bool:
    numbers = [cell for cell in row.filled if cell in GAPS or NUMBER_LIKE.fullmatch(cell)]
    return 2 * len(numbers) < len(row.filled)
