"""Leaks: ways in which a method could see the answers for its test rows.

Related rows leak if a split separates them, so `prevent_leaks` groups them or orders them in time.
A feature leaks if it is the target in another form, which `recoded_features` finds.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.splits import count_times
from rpht_bench.errors import InputError
from rpht_bench.tabular.duplicates import can_group_duplicates
from rpht_bench.tabular.groups import join_groups, leaves_folds_even, number_groups
from rpht_bench.tabular.identifiers import number_ids
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import SAMPLE, Column
from rpht_bench.tabular.replicates import find_replicates
from rpht_bench.tabular.time_order import (
    TimeOrder,
    are_series,
    order_by_clock,
    order_by_position,
    unrelated_blocks,
)

_ROWS_PER_VALUE = 5  # with fewer, a feature can determine the target by chance


@dataclass(frozen=True)
class RowClues:
    """The columns that may show how a table's rows are related. Arrays cover all of its rows."""

    ids: Sequence[Column] = ()  # ids that repeat
    names: Sequence[Column] = ()  # columns that name each row
    dates: Mapping[Column, Floats] = field(default_factory=dict)
    numbers: Mapping[Column, Floats] = field(default_factory=dict)
    has_kept_id: bool = False  # the user wants a model for the same subjects
    time: tuple[str, Floats] | None = None  # the name and values of the user's `time` column


def prevent_leaks(
    data: Dataset, rows: Mask, clues: RowClues, options: ReadOptions, *, bundled: bool = False
) -> Dataset:
    """Set the `groups` and `times` of `data`, which holds the table's rows that `rows` marks.

    A `bundled` table keeps its published random splits unless the options say otherwise.
    """
    if data.task == "clustering":
        if clues.time:
            raise InputError("clustering uses every row and tests none; leave `time` out")
        return data
    if data.groups is None:
        data = _group_by_ids(data, rows, clues.ids)
    selection = slice(None) if rows.all() else rows  # a slice does not copy a long column
    if clues.time:
        name, times = clues.time
        data = _with_times(data, TimeOrder(name, times[selection]))
        return data.with_notes(f"Tested forward in time, by {name}.")
    if bundled:
        return data

    order = None
    if not options.shuffle:
        order = order_by_clock(
            data,
            dates={column.name: days[selection] for column, days in clues.dates.items()},
            numbers={column.name: values[selection] for column, values in clues.numbers.items()},
        )
    # Consecutive replicates resemble an undated time series, so they are ruled out first.
    may_group = options.copies != "random" and not clues.has_kept_id
    if order is None and data.groups is None and may_group:
        data = _group_replicates(data, rows, clues.names)
    if order is None and data.groups is None and not options.shuffle:
        order = order_by_position(data)
        # Nothing says that this order is one of time: it may be that of the lines of an image.
        blocks = unrelated_blocks(data, order) if order else None
        if blocks is not None and can_group_duplicates(data, blocks):
            return replace(data, groups=blocks).with_notes(
                f"Neighbouring rows have similar targets, but do not drift, so each of "
                f"{blocks.max() + 1} blocks of consecutive rows stays in one fold "
                "(`--time rows` or --shuffle overrides this)."
            )
    if order is None:
        return data
    return _with_times(data, order).with_notes(
        f"Neighbouring rows have similar targets, so they are tested forward in time, by "
        f"{order.name} (--time or --shuffle overrides this)."
    )


def _with_times(data: Dataset, order: TimeOrder) -> Dataset:
    is_missing = np.isnan(order.times)
    n_times = count_times(order.times[~is_missing], at_most=limits.FEWEST_TIMES)
    if n_times < limits.FEWEST_TIMES:
        raise InputError(
            f"`time`: {order.name} has {n_times} different values, but testing forward in time "
            f"needs at least {limits.FEWEST_TIMES}; choose a finer column, or give the last "
            "period as `test`"
        )
    if is_missing.any():
        count = is_missing.sum()
        data = data.with_notes(f"Rows without a time, which count as the earliest: {count:,}.")
    return replace(data, times=np.where(is_missing, np.nanmin(order.times), order.times))


def _group_by_ids(data: Dataset, rows: Mask, columns: Sequence[Column]) -> Dataset:
    """Group the rows by the finest id, and by each further id that leaves the folds even."""
    ids = {column.name: number_groups(number_ids(column)[rows]) for column in columns}
    groups, notes = None, []
    for name in sorted(ids, key=lambda name: -ids[name].max()):
        joined = ids[name] if groups is None else join_groups(groups, ids[name])
        if data.classes and data.y is not None and _determines(data.y, ids[name]):
            notes.append(f"Not used as a feature (an id, and the target recoded): {name}.")
        elif joined.max() + 1 < limits.FEWEST_GROUPS or (
            groups is not None and not leaves_folds_even(joined, groups)
        ):
            notes.append(f"Not used as a feature (an id, too coarse to group by): {name}.")
        else:
            groups = joined
            notes.append(
                f"{name} is an id that repeats, so it is not a feature, and each of its "
                f"{ids[name].max() + 1:,} groups of rows stays in one fold "
                "(--keep or --drop overrides this)."
            )
    return replace(data, groups=groups, id_columns=tuple(ids)).with_notes(*notes)


def _group_replicates(data: Dataset, rows: Mask, names: Sequence[Column]) -> Dataset:
    replicates = find_replicates(data, names, rows)
    if replicates is None or are_series(data, replicates.groups):
        return data
    return replace(data, groups=replicates.groups).with_notes(
        f"Rows that {replicates.evidence} look like replicates, so each of "
        f"{replicates.groups.max() + 1:,} groups stays in one fold "
        "(--group or `--copies random` overrides this)."
    )


def recoded_features(data: Dataset) -> list[str]:
    """Return the names of the features that are the target in other labels, codes or units."""
    if data.y is None or len(data.features) == 1:  # an only feature is expected to determine it
        return []
    y, are_classes = data.y, bool(data.classes)

    def is_recoded(column: int, step: int) -> bool:
        feature = data.X[::step, column]
        forms = feature, np.isnan(feature)  # which values are missing can reveal the target too
        return any(
            _is_recoded(form.astype(float), y[::step], are_classes, step > 1) for form in forms
        )

    step = len(data) // SAMPLE + 1  # a sample clears nearly every feature
    return [
        name
        for column, name in enumerate(data.features)
        # A steady trend ranks the rows as their dates do, and dates are known in advance.
        if not name.endswith(" (days)") and is_recoded(column, step) and is_recoded(column, 1)
    ]


def _is_recoded(feature: Floats, y: Floats, are_classes: bool, is_sample: bool) -> bool:
    is_known = ~np.isnan(feature)
    if 2 * is_known.sum() < len(is_known):
        return False
    feature, y = feature[is_known], y[is_known]
    n_values, n_targets = len(pd.unique(feature)), len(pd.unique(y))
    if min(n_values, n_targets) < 2:
        return is_sample and n_targets < 2  # a sample with a single target clears nothing
    if are_classes or _ROWS_PER_VALUE * max(n_values, n_targets) <= len(y):
        is_coarse = _ROWS_PER_VALUE * n_values <= len(y) and n_values <= 3 * n_targets
        if _determines(y, feature) or (is_coarse and _determines(feature, y)):
            return True
    return not are_classes and _is_in_other_units(feature, y)


def _is_in_other_units(feature: Floats, y: Floats) -> bool:
    """Tell whether a feature ranks the rows exactly as the target does, but for rounding.

    Any noise in a separate measurement reverses some neighbours. A feature with even steps is a
    clock or a setting, such as a year or a dose, which is known before the target is.
    """
    correlation = np.corrcoef(pd.Series(feature).rank(), pd.Series(y).rank())[0, 1]
    if abs(correlation) <= 0.9998:
        return False
    y = np.sign(correlation) * y
    order = np.lexsort((y, feature))
    steps = np.diff(feature[order])
    return bool(np.mean(np.diff(y[order]) < 0) < 0.005 and not np.allclose(steps, steps[0]))


def _determines(cause: Floats | Indices, effect: Floats | Indices) -> bool:
    """Tell whether rows that agree in `cause` always agree in `effect`."""
    codes, values = pd.factorize(cause)
    effect_of_value = np.empty(len(values), effect.dtype)
    effect_of_value[codes] = effect
    return bool(np.array_equal(effect_of_value[codes], effect))
