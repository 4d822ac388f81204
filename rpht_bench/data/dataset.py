"""A data set in memory, whatever it came from."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rpht_bench.arrays import Floats, Indices

TaskName: TypeAlias = Literal["classification", "clustering", "curve", "regression"]


@dataclass(frozen=True, eq=False)
class Dataset:
    task: TaskName
    X: Floats  # (rows, features); NaN where a value is missing
    y: NDArray[Any] | None  # indices into `classes`, or numeric targets; None if unlabelled
    features: tuple[str, ...]
    classes: tuple[str, ...] = ()
    text_features: tuple[int, ...] = ()  # columns of X that hold category numbers
    groups: Indices | None = None  # rows of one group stay in one part
    given: dict[str, Any] = field(default_factory=dict)  # a curve's formula, bounds, σ: plain data
    facts: dict[str, float] = field(default_factory=dict)  # for the report, such as P_g
    notes: tuple[str, ...] = ()  # all that was left out, grouped or will be imputed, for the user
    target: str | None = None  # the name of y's column
    categories: dict[int, tuple[str, ...]] = field(default_factory=dict)  # of each text feature
    outlier_features: tuple[int, ...] = ()  # columns of X that hold a wild value
    schema: Any = field(default=None, repr=False)  # how the importer read the table, if any

    def __len__(self) -> int:
        return len(self.X)

    def __str__(self) -> str:
        classes = f", {len(self.classes)} classes" if self.classes else ""
        return f"{len(self)} rows, {len(self.features)} features{classes}"

    def noting(self, *notes: str) -> "Dataset":
        return replace(self, notes=(*self.notes, *notes))

    def frame(self) -> pd.DataFrame:
        """The features by name, with text as pandas categories."""
        frame = pd.DataFrame(self.X, columns=list(self.features), copy=True)
        for at, categories in self.categories.items():
            codes = np.nan_to_num(self.X[:, at], nan=-1).astype(np.intp)
            frame.isetitem(at, pd.Categorical.from_codes(codes, categories))
        return frame

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that can change a run. Names are left out, since they cannot."""
        digest = hashlib.sha256(
            repr((self.task, self.X.shape, self.text_features, self.given)).encode()
        )
        digest.update(np.array(self.outlier_features, np.int64).tobytes())
        for array in (self.X, self.y, self.groups):
            digest.update(b"-" if array is None else np.asarray(array, np.float64).tobytes())
        return digest.hexdigest()
