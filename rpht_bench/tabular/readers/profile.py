"""What a table's rows of data look like, so that a header or a title stands out."""

import re
from collections import Counter
from itertools import pairwise

from rpht_bench.tabular.readers.cells import GAPS, NUMBER_LIKE, is_gap_among_numbers

# What stands under a column's name: its unit or its type.
_UNIT = re.compile(
    r"[(\[].*[)\]]|\W*|°.*|[kcmµμun]?([gmsLlVAWJN]|Pa|Hz|mol)[23²³]?(/\w{1,4})?|(?i:h|min|sec|in|ft"
    r"|lbs?|pp[mb]|deg|usd|eur|units?|float|int|integer|numeric|real|continuous)"
)
_TOP = 5  # rows that a header may span


class Profile:
    """Made from the first rows, header and all. With `are_few`, no word of theirs is usual."""

    def __init__(self, rows: list[list[str]], are_few: bool) -> None:
        self._rows = rows
        self.used: list[int] = []  # the columns that hold anything
        self.numeric: list[int] = []
        self._words: dict[int, Counter[str]] = {}  # of the columns where a new word is telling
        for at, cells in enumerate(zip(*rows, strict=True)):
            counts = Counter(cell for cell in cells if cell not in GAPS)
            words = Counter({c: n for c, n in counts.items() if not NUMBER_LIKE.fullmatch(c)})
            if any(cells):
                self.used.append(at)
            if 2 * words.total() < counts.total():
                self.numeric.append(at)
                self._words[at] = words
            elif counts and 2 * len(counts) <= counts.total() + 2 and not are_few:
                self._words[at] = counts
        self._top = [cells for cells in rows[:_TOP] if not self.is_data(cells)]

    def is_data(self, cells: list[str]) -> bool:
        return all(is_value(cells[at]) for at in self.numeric)

    def is_header(self, cells: list[str]) -> bool:
        return sum(self._votes(cells)) > 0

    def is_more_header(self, cells: list[str]) -> bool:
        """A second row of names must be beyond doubt, or it would cost a row of data."""
        if self.numeric and all(NUMBER_LIKE.fullmatch(cells[at]) for at in self.numeric):
            return False
        votes = self._votes(cells)
        needed = 1 if self.numeric else max(2, len(self._words))
        return len(votes) >= needed and min(votes) > 0

    def annotates(self, cells: list[str], names: list[str]) -> bool:
        """Whether this row gives the units or descriptions of the names above it."""
        own = [cell if cell != name else "" for cell, name in zip(cells, names, strict=True)]
        units = [own[at] for at in self.numeric]
        are_letters = all(own) and all(len(cell) == 1 and cell.isalpha() for cell in units)
        are_units = bool(units) and all(map(_UNIT.fullmatch, units)) and not are_letters
        words, words_above = (len(" ".join(row).split()) for row in (cells, names))
        is_sparser = len({*cells[1:], ""}) < len({*names[1:], ""})
        return are_units or is_sparser or words > max(3 * len(cells), 2 * words_above)

    def may_be_numbered_header(self, cells: list[str]) -> bool:
        """Even steps such as `0,1,2,3`, or numbers and then a word that no other row has."""
        numbers = [cells[at] for at in self.numeric if cells[at]]
        if len(set(numbers)) < len(numbers) or not all(map(NUMBER_LIKE.fullmatch, numbers)):
            return False
        if len(numbers) > 2 and all(re.fullmatch("[0-9]{1,9}", cell) for cell in numbers):
            steps = {int(b) - int(a) for a, b in pairwise(numbers)}
            if len(steps) == 1 and min(steps) > 0:
                return True
        return any(
            [word for word, count in counts.items() if count == 1] == [cells[at]]
            for at, counts in self._words.items()
        )

    def _votes(self, cells: list[str]) -> list[int]:
        """For a header, +1 from each word that its column lacks, and −1 from each that it has."""
        numbers = (cells[at] for at in self.numeric if NUMBER_LIKE.fullmatch(cells[at]))
        if any(not number[-1].isalpha() for number in numbers):
            return [-1]
        # Joined files repeat their header, and a merged name repeats in each of its rows.
        copies = self._rows.count(cells) if self.numeric else int(cells in self._rows)
        votes = []
        for at, counts in self._words.items():
            word = cells[at]
            if not (is_value(word) if at in self.numeric else word in GAPS):
                own = max(copies, sum(top[at] == word for top in self._top))
                votes.append(1 if counts[word] <= own else -1)
        return votes


def is_value(cell: str) -> bool:
    return is_gap_among_numbers(cell) or bool(NUMBER_LIKE.fullmatch(cell))
