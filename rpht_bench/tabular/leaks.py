"""What can hand a method its answers: one subject in two parts, or the target in disguise."""

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.duplicates import join_groups
from rpht_bench.tabular.readers.columns import SAMPLE, Column

_ROWS_A_VALUE = 5  # with fewer, a feature can single out the target by chance


def group_by_ids(ids: dict[Column, Indices], classes: Floats | None) -> Indices | None:
    """Groups that keep each id's rows together, as far as they can still fill the parts."""
    groups = None
    for column, numbers in sorted(ids.items(), key=lambda each: -each[1].max()):
        notes, count = column.table.notes, numbers.max() + 1
        joined = numbers if groups is None else join_groups(groups, numbers)
        if classes is not None and _determines(classes, numbers):
            notes.append(f"Not used as a feature (an id, and the target recoded): {column.name}.")
        elif joined.max() + 1 < limits.FEWEST_GROUPS or (
            groups is not None and 2 * np.bincount(joined).max() > len(joined)
        ):
            notes.append(f"Not used as a feature (an id, too coarse to group by): {column.name}.")
        else:
            groups = joined
            notes.append(
                f"{column.name} is an id that repeats, so it is no feature, and each of its "
                f"{count:,} groups of rows stays in one part (--keep or --drop overrides this)."
            )
    return groups


def recoded_features(data: Dataset) -> list[str]:
    """The features that are the target under other names, codes or units."""
    if data.y is None:
        return []
    y, are_classes = data.y, bool(data.classes)

    def is_recoded(at: int, step: int) -> bool:
        feature = data.X[::step, at]
        forms = feature, np.isnan(feature)  # where it has gaps can tell the target too
        return any(_is_recoded(form + 0.0, y[::step], are_classes, step > 1) for form in forms)

    step = len(data) // SAMPLE + 1  # a sample clears nearly every feature
    return [n for at, n in enumerate(data.features) if is_recoded(at, step) and is_recoded(at, 1)]


def _is_recoded(feature: Floats, y: Floats, are_classes: bool, is_sample: bool) -> bool:
    known = ~np.isnan(feature)
    if 2 * known.sum() < len(known):
        return False
    feature, y = feature[known], y[known]
    values, targets = len(pd.unique(feature)), len(pd.unique(y))
    if min(values, targets) < 2:
        return is_sample and targets < 2
    if are_classes or _ROWS_A_VALUE * max(values, targets) <= len(y):
        is_coarse = _ROWS_A_VALUE * values <= len(y) and values <= 3 * targets
        if _determines(y, feature) or (is_coarse and _determines(feature, y)):
            return True
    ranks = [pd.Series(each).rank() for each in (feature, y)] if not are_classes else None
    return ranks is not None and abs(np.corrcoef(ranks)[0, 1]) > 0.999


def _determines(cause: Floats | Indices, effect: Floats | Indices) -> bool:
    """Whether rows that agree in `cause` always agree in `effect`."""
    codes, values = pd.factorize(cause)
    one_effect = np.empty(len(values), effect.dtype)
    one_effect[codes] = effect
    return bool(np.array_equal(one_effect[codes], effect))
