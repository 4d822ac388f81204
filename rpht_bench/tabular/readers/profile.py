"""What a table's rows of data look like, so that a header or a title stands out from them."""

import re
from collections import Counter
from itertools import pairwise

from rpht_bench.tabular.readers.cells import MISSING, NUMBER_LIKE, is_value

# What may stand under a column's name: its unit or its type.
_UNIT = re.compile(
    r"[(\[].*[)\]]|\W*|°.*|[kcmµμun]?([gmsLlVAWJN]|Pa|Hz|mol)[23²³]?(/\w{1,4})?|(?i:h|min|sec|in|ft"
    r"|lbs?|pp[mb]|deg|usd|eur|units?|float|int|integer|numeric|real|continuous)"
)
_MAX_HEADER_ROWS = 5


class Profile:
    """Which columns hold numbers and which words are usual, from the first rows with the header.

    Set `may_be_short` for a table to predict, in which even a usual word may occur only once.
    """

    def __init__(self, rows: list[list[str]], may_be_short: bool) -> None:
        self._rows = rows
        self.used: list[int] = []  # the columns that hold anything
        self.numeric: list[int] = []
        # The words of the columns in which a new word stands out: numbers, or a few categories.
        self._word_counts: dict[int, Counter[str]] = {}
        for index, cells in enumerate(zip(*rows, strict=True)):
            counts = Counter(cell for cell in cells if cell not in MISSING)
            words = Counter({c: n for c, n in counts.items() if not NUMBER_LIKE.fullmatch(c)})
            if any(cells):
                self.used.append(index)
            if 2 * words.total() < counts.total():
                self.numeric.append(index)
                self._word_counts[index] = words
            elif counts and 2 * len(counts) <= counts.total() + 2 and not may_be_short:
                self._word_counts[index] = counts
        self._top_rows = [cells for cells in rows[:_MAX_HEADER_ROWS] if not self.is_data(cells)]

    def is_data(self, cells: list[str]) -> bool:
        return all(is_value(cells[index]) for index in self.numeric)

    def is_header(self, cells: list[str]) -> bool:
        return sum(self._vote(cells)) > 0

    def is_further_header(self, cells: list[str]) -> bool:
        """Return whether a row under a header is one too. Every column must agree on that."""
        if self.numeric and all(NUMBER_LIKE.fullmatch(cells[index]) for index in self.numeric):
            return False
        votes = self._vote(cells)
        needed = 1 if self.numeric else max(2, len(self._word_counts))
        return len(votes) >= needed and min(votes) > 0

    def has_units(self, cells: list[str]) -> bool:
        """Return whether the row has a unit, a type or nothing in each column of numbers."""
        return bool(self.numeric) and all(_UNIT.fullmatch(cells[index]) for index in self.numeric)

    def annotates(self, cells: list[str], names: list[str]) -> bool:
        """Return whether this row gives the units or descriptions of the names above it."""
        added = [cell if cell != name else "" for cell, name in zip(cells, names, strict=True)]
        are_letters = all(added) and all(
            len(added[index]) == 1 and added[index].isalpha() for index in self.numeric
        )
        are_units = self.has_units(added) and not are_letters
        is_sparser = len({*cells[1:], ""}) < len({*names[1:], ""})
        words, words_above = len(" ".join(cells).split()), len(" ".join(names).split())
        return are_units or is_sparser or words > max(3 * len(cells), 2 * words_above)

    def may_be_numbered_header(self, cells: list[str]) -> bool:
        """Return whether the row has even steps, as `0,1,2,3`, or a word that no other row has."""
        numbers = [cells[index] for index in self.numeric if cells[index]]
        if len(set(numbers)) < len(numbers) or not all(map(NUMBER_LIKE.fullmatch, numbers)):
            return False
        if len(numbers) > 2 and all(re.fullmatch("[0-9]{1,9}", cell) for cell in numbers):
            steps = {int(right) - int(left) for left, right in pairwise(numbers)}
            if len(steps) == 1 and min(steps) > 0:
                return True
        return any(
            [word for word, count in counts.items() if count == 1] == [cells[index]]
            for index, counts in self._word_counts.items()
        )

    def _vote(self, cells: list[str]) -> list[int]:
        """Vote on a header: +1 for each word that is new to its column, −1 for each usual one."""
        numbers = (cells[index] for index in self.numeric if NUMBER_LIKE.fullmatch(cells[index]))
        if any(not number[-1].isalpha() for number in numbers):
            return [-1]
        # Joined files repeat their header, and a merged name repeats in each of its rows.
        repeats = self._rows.count(cells) if self.numeric else int(cells in self._rows)
        votes = []
        for index, counts in self._word_counts.items():
            word = cells[index]
            is_word = not is_value(word) if index in self.numeric else word not in MISSING
            if is_word:
                uses_in_header = max(repeats, sum(row[index] == word for row in self._top_rows))
                votes.append(1 if counts[word] <= uses_in_header else -1)
        return votes
