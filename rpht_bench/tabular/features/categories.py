"""A column of categories, in which several spellings may mean one category."""

import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.errors import listed
from rpht_bench.tabular.readers.cells import MISSING, YES_NO_PAIRS, is_number, to_truth
from rpht_bench.tabular.readers.columns import Column, quoted

BARE_MISSING = frozenset({"", "?"})  # all that is missing in a column that is read as typed


@dataclass(frozen=True)
class Categories:
    """The encoding of each category as its index in `names`."""

    names: tuple[str, ...]
    codes: dict[str, int]  # of each spelling in the training column
    missing: frozenset[str]
    is_exact: bool  # whether spellings that differ in case are different categories
    novelty: float  # the chance that a new row holds a new category (the Good-Turing estimate)

    def feature_names(self, name: str) -> list[str]:
        return [name]

    def read(self, column: Column) -> tuple["Categories", list[Floats]]:
        """Encode a column. A new category gets the next free code, and is added to the names."""
        names = list(self.names)
        similar = {self._key(spelling): code for spelling, code in reversed(self.codes.items())}
        codes = np.full(len(column.text.distinct), np.nan)
        for index, cell in enumerate(column.text.distinct):
            spelling = _tidy(cell)
            if spelling in self.codes:
                codes[index] = self.codes[spelling]
            elif spelling not in self.missing:
                key = self._key(spelling)
                if key not in similar:
                    similar[key] = len(names)
                    names.append(cell)
                codes[index] = similar[key]
        return replace(self, names=tuple(names)), [codes[column.text.codes]]

    def _key(self, spelling: str) -> str | bool:
        """Return what a spelling that is new has in common with the category that it means."""
        if len(self.names) == 2 and self._is_yes_or_no():
            truth = to_truth(_fold(spelling))
            if truth is not None:
                return truth
        key = _as_whole_number(spelling) if self.is_exact else _fold(spelling)
        return key.lstrip("0") if key.isdigit() else key  # spreadsheets drop leading zeros

    def _is_yes_or_no(self) -> bool:
        names = set(map(_fold, self.names))
        return any(names == set(pair) for pair in YES_NO_PAIRS)


def read_categories(
    column: Column, missing: frozenset[str] = MISSING, are_classes: bool = False
) -> tuple[Categories, list[Floats]]:
    """Encode a training column. Each category is named by its commonest spelling, as typed."""
    is_exact = column.declared == "category"
    if column.is_literal:
        missing = frozenset({""})
    elif is_exact:
        missing = BARE_MISSING

    distinct, row_codes, cell_counts = column.text
    spellings = [_tidy(cell) for cell in distinct]
    counts, as_typed = Counter[str](), dict[str, str]()
    for index in np.argsort(-cell_counts, kind="stable").tolist():
        if spellings[index] not in missing:
            counts[spellings[index]] += int(cell_counts[index])
            as_typed.setdefault(spellings[index], distinct[index])
    usual = {spelling: spelling for spelling, _ in counts.most_common()}
    if not is_exact:
        usual |= _merge_spellings(column, counts, are_classes)

    names = sorted(set(usual.values()))
    with suppress(ValueError):
        names = sorted(names, key=float)
    name_codes = {name: code for code, name in enumerate(names)}
    codes = {spelling: name_codes[name] for spelling, name in usual.items()}
    novelty = sum(count == 1 for count in counts.values()) / max(counts.total(), 1)
    typed_names = tuple(as_typed[name] for name in names)
    encoding = Categories(typed_names, codes, missing, is_exact, novelty)
    values = np.array([codes.get(spelling, np.nan) for spelling in spellings], float)
    return encoding, [values[row_codes]]


def _merge_spellings(column: Column, counts: Counter[str], are_classes: bool) -> dict[str, str]:
    """Map each rarer spelling to the usual one. A doubtful pair stays apart, or is refused."""
    commonest: dict[str, str] = {}
    merged: dict[str, str] = {}
    for spelling, _ in counts.most_common():
        usual = commonest.setdefault(_fold(spelling), spelling)
        if usual != spelling:
            merged[spelling] = usual
    doubtful = [
        spelling
        for spelling, usual in merged.items()
        if len(commonest) == 1
        or _may_differ(spelling, usual, are_classes, is_common=4 * counts[spelling] > counts[usual])
    ]
    if doubtful and are_classes:
        row = column.first_row([_tidy(cell) == doubtful[0] for cell in column.text.distinct])
        hint = "spell them alike, or give the column to --categorical to keep both"
        raise column.error(row, f"is nearly the same as {quoted(merged[doubtful[0]])}; {hint}")
    kept_apart = {spelling: merged.pop(spelling) for spelling in doubtful}
    for pairs, outcome in ((merged, "one category"), (kept_apart, "two categories")):
        if pairs:
            shown = [f"{quoted(usual)} and {quoted(spelling)}" for spelling, usual in pairs.items()]
            column.table.notes.append(f"In {column.name}, read as {outcome}: {listed(shown, 6)}.")
    return merged


def _may_differ(spelling: str, usual: str, are_classes: bool, is_common: bool) -> bool:
    """Return whether case may carry meaning, as in the short symbols `a` and `A`, `Co` and `CO`."""
    letters = "".join(filter(str.isalpha, spelling))
    usual_letters = "".join(filter(str.isalpha, usual))
    if letters == usual_letters or len(letters) > 2 or letters.lower() in ("no", "ok"):
        return False
    return is_common or (are_classes and len(letters) == 1)


def _tidy(cell: str) -> str:
    """Remove the differences that cannot be seen: runs of spaces, and how accents are stored."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _fold(spelling: str) -> str:
    """Remove case, spaces, character width and a final full stop."""
    spelling = unicodedata.normalize("NFKC", spelling).casefold()
    return _as_whole_number(spelling.replace(" ", "").removesuffix("."))


def _as_whole_number(spelling: str) -> str:
    """Turn `1.0` and `+1` into `1`. Programs write those unasked, but not `01` or `1.10`."""
    if spelling[:1] not in "+-0123456789" or not is_number(spelling):
        return spelling
    whole, _, fraction = spelling.removeprefix("+").partition(".")
    return spelling if fraction.strip("0") else whole
