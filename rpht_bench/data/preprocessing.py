"""Preprocess the training, validation and test sets of a run, and describe how to the user."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rpht_bench.arrays import Patterns
from rpht_bench.data.dataset import Dataset, Scaling
from rpht_bench.data.splits import Split
from rpht_bench.errors import listed


@dataclass(frozen=True)
class SplitData:
    """The preprocessed training, validation and test sets of one run.

    If the data have no labels, each `y` is all zeros.
    """

    train: Patterns
    validation: Patterns
    test: Patterns
    split: Split
    preprocessor: Any = None  # fitted without the test rows; its `transform` prepares new rows


def prepare(split: Split, scaling: Scaling, encode: bool = True, refit: bool = False) -> SplitData:
    """Fit a preprocessor on a split's training rows, and transform its three sets.

    Without `encode` the sets stay as they were read: unscaled, with NaN and category codes. With
    `refit` the preprocessor learns from the validation rows too, but their targets affect only how
    the test rows are encoded, so that a learner can still choose on the validation set.
    """
    # scikit-learn takes a second to import, which the commands that train nothing should not pay.
    from sklearn import config_context
    from sklearn.preprocessing import FunctionTransformer

    from rpht_bench.data.preprocessor import Preprocessor

    data, X = split.data, split.data.X
    preprocessor = FunctionTransformer().set_output(transform="default")
    y = np.zeros(len(data), int) if data.y is None else data.y
    if encode:
        preprocessor = Preprocessor.for_dataset(data, scaling)
        seen = np.concatenate([split.train, split.validation]) if refit else split.train
        with config_context(skip_parameter_validation=True):  # a third of a small fit's time
            seen_inputs = preprocessor.fit_transform(X[seen], y[seen], n_train=len(split.train))
            X = preprocessor.transform(X)
        X[seen] = seen_inputs
    rows = Patterns(np.ascontiguousarray(X), y)
    return SplitData(
        rows[split.train], rows[split.validation], rows[split.test], split, preprocessor
    )


def describe_preprocessing(data: Dataset) -> list[str]:
    """Return notes that tell the user how missing values and categories will be treated."""
    missing = np.count_nonzero(np.isnan(data.X), axis=0)
    wide = data.wide_features
    notes = []
    for columns, treatment in (
        (data.numeric_features, "to be imputed and marked"),
        (data.text_features, "each a category of its own"),
    ):
        incomplete = [column for column in columns if missing[column]]
        if incomplete:
            count, names = missing[incomplete].sum(), _names(data, incomplete)
            notes.append(f"Missing values, {treatment}: {count:,} in {names}.")
    one_hot = [column for column in data.text_features if column not in wide]
    if one_hot:
        notes.append(f"Text, to be one-hot encoded: {_names(data, one_hot)}.")
    if wide and data.task == "clustering":
        notes.append(f"Many categories, of which the rarer are pooled: {_names(data, wide)}.")
    elif wide:
        notes.append(f"Many categories, to be target-encoded: {_names(data, wide)}.")
    return notes


def _names(data: Dataset, columns: list[int]) -> str:
    return listed([data.features[column] for column in columns])
