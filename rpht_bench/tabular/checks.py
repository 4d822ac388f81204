"""What the user should hear of a table's values before anything trains."""

from dataclasses import replace

import numpy as np

from rpht_bench.arrays import Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.outliers import outlier_features
from rpht_bench.tabular.leaks import recoded_features
from rpht_bench.tabular.readers.columns import SAMPLE, Table, listed


def checked(data: Dataset, table: Table, rows: Mask) -> Dataset:
    """Look for a row of totals, wild values and the target in disguise."""
    if rows[-1] and _ends_in_totals(data):
        raise table.error(table.lines[-1], "this row is the sum of those above it; delete it")
    wild, shown = outlier_features(data.X, data.categories), []
    for at, its_rows in wild.items():
        first, more = its_rows[0], f", and {len(its_rows) - 1} more" if len(its_rows) > 1 else ""
        place = f"{table.row_word} {table.lines[rows][first]}"
        shown.append(f"{data.features[at]} ({data.X[first, at]:g} on {place}{more})")
    if wild:
        table.notes.append(f"Wild values, to be clipped: {listed(shown)}.")
    if recoded := recoded_features(data):
        hint = "Unless it is known before the target is, leave it out with --drop"
        table.notes.insert(
            0, f"LEAK? This feature is the target recoded: {listed(recoded)}. {hint}."
        )
    return replace(data, outlier_features=tuple(wild))


def describe_gaps(data: Dataset) -> list[str]:
    gaps = np.count_nonzero(np.isnan(data.X), axis=0)
    notes = []
    for are_text, fate in ((False, "to be imputed"), (True, "each a category of its own")):
        where = [at for at in np.flatnonzero(gaps) if (at in data.categories) == are_text]
        if where:
            names = listed([data.features[at] for at in where])
            notes.append(f"Missing values, {fate}: {gaps[where].sum():,} in {names}.")
    return notes


def describe_text(data: Dataset) -> list[str]:
    if not data.categories:
        return []
    names = [data.features[at] for at in data.categories]
    notes = [f"Text, to be one-hot encoded: {listed(names)}."]
    most = limits.most_categories(len(data), len(data.features), len(names))
    if wide := [data.features[at] for at, its in data.categories.items() if len(its) >= most]:
        notes.append(f"All but the {most - 1} commonest categories count as one: {listed(wide)}.")
    return notes


def _ends_in_totals(data: Dataset) -> bool:
    """A row of totals that bears no label shows only in its values."""
    last, above = data.X[-1], data.X[:-1]
    # Centred columns add up by design, but their last value does not stand out.
    are_sums = ~(np.abs(above[:SAMPLE]) >= np.abs(last)).any(axis=0)
    for at in np.flatnonzero(are_sums):
        has_enough = np.count_nonzero(np.abs(above[:, at]) > 0) >= limits.FEWEST_ROWS - 1
        are_sums[at] = has_enough and np.isclose(last[at], np.nansum(above[:, at]), 1e-4, 0)
    return bool(2 * are_sums.sum() >= len(last))
