"""A column of categories, of which several spellings may be one."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.tabular.readers.cells import GAPS, is_number
from rpht_bench.tabular.readers.columns import Column, listed, quoted

BARE_GAPS = frozenset({"", "?"})  # all that is missing in a column that is taken as typed


@dataclass(frozen=True)
class Categories:
    names: tuple[str, ...]
    spellings: dict[str, int]  # each that was seen, and its place in `names`
    gaps: frozenset[str]
    is_exact: bool  # whether only the very spelling counts

    def read(self, column: Column) -> tuple["Categories", list[Floats]]:
        """An unseen category gets the next free number, and joins the names returned."""
        names = list(self.names)
        alike = {self._key(name): code for name, code in reversed(self.spellings.items())}
        codes = np.full(len(column.text.distinct), np.nan)
        for at, cell in enumerate(map(_tidied, column.text.distinct)):
            if cell in self.spellings:
                codes[at] = self.spellings[cell]
            elif cell not in self.gaps:
                codes[at] = alike.setdefault(self._key(cell), len(names))
                if codes[at] == len(names):
                    names.append(cell)
        return replace(self, names=tuple(names)), [codes[column.text.codes]]

    def _key(self, name: str) -> str:
        return _whole_number(name) if self.is_exact else _folded(name)


def read_categories(
    column: Column, gaps: frozenset[str] = GAPS, are_classes: bool = False
) -> tuple[Categories, list[Floats]]:
    """Each category takes its commonest spelling."""
    is_exact = column.declared == "category"
    gaps = BARE_GAPS if is_exact else gaps
    counts: dict[str, int] = {}
    for cell, count in zip(map(_tidied, column.text.distinct), column.text.counts, strict=True):
        if cell not in gaps:
            counts[cell] = counts.get(cell, 0) + count
    usual = {name: name for name in sorted(counts, key=counts.__getitem__, reverse=True)}
    if not is_exact:
        usual |= _merge_twins(column, counts, are_classes)
    names = sorted(set(usual.values()))
    with suppress(ValueError):
        names = sorted(names, key=float)
    code = {name: at for at, name in enumerate(names)}
    spellings = {cell: code[name] for cell, name in usual.items()}
    return Categories(tuple(names), spellings, gaps, is_exact).read(column)


def _merge_twins(column: Column, counts: dict[str, int], are_classes: bool) -> dict[str, str]:
    """The usual spelling of each rarer one. In doubt, classes are asked about; features stay."""
    first: dict[str, str] = {}
    twins = {}
    for name in sorted(counts, key=counts.__getitem__, reverse=True):
        if (usual := first.setdefault(_folded(name), name)) != name:
            twins[name] = usual
    doubts = [
        name
        for name, usual in twins.items()
        if len(first) == 1
        or _may_differ(name, usual, are_classes, 4 * counts[name] > counts[usual])
    ]
    if doubts and are_classes:
        row = column.first_row([_tidied(cell) == doubts[0] for cell in column.text.distinct])
        hint = "spell them alike, or list the column under `categorical` to keep both"
        raise column.error(row, f"is nearly the same as {quoted(twins[doubts[0]])}; {hint}")
    apart = {name: twins.pop(name) for name in doubts}
    for pairs, how in ((twins, "one category"), (apart, "two categories")):
        if pairs:
            shown = [f"{quoted(usual)} and {quoted(name)}" for name, usual in pairs.items()]
            column.table.notes.append(f"In {column.name}, taken as {how}: {listed(shown, 6)}.")
    return twins


def _may_differ(name: str, usual: str, are_classes: bool, is_common: bool) -> bool:
    """In a symbol of a letter or two, case may carry meaning: `a` and `A`, `Co` and `CO`."""
    letters, usual_letters = ("".join(filter(str.isalpha, each)) for each in (name, usual))
    if letters == usual_letters or len(letters) > 2 or letters.lower() in ("no", "ok"):
        return False
    return is_common or (are_classes and len(letters) == 1)


def _tidied(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _folded(name: str) -> str:
    """Without case, spacing, width or a final full stop."""
    name = unicodedata.normalize("NFKC", name).casefold().replace(" ", "").removesuffix(".")
    return _whole_number(name)


def _whole_number(name: str) -> str:
    """Programs write 1 as `1.0` or `+1` unasked, but never as `01`, nor 1.1 as `1.10`."""
    if name[:1] not in "+-0123456789" or not is_number(name):
        return name
    whole, _, fraction = name.removeprefix("+").partition(".")
    return name if fraction.strip("0") else whole
