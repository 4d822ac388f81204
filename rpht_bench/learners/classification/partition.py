"""Groups of outputs, for the methods that decompose a problem by class (thesis appendix B)."""

from collections.abc import Sequence

import numpy as np

from rpht_bench.arrays import Indices
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.parameters import Parameters, param


class ClassGroups(Parameters):
    """The parameter that assigns classes to modules."""

    partition: Sequence[int] | None = param(
        None, "classes in each module, in sorted order, such as [2, 2, 3]", low=1
    )

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        if self.partition is not None and sum(self.partition) != n_classes:
            problem = f"adds up to {sum(self.partition)}, but there are {n_classes} classes"
            raise ParameterError("partition", f"partition {list(self.partition)} {problem}")

    def _groups(self, n_classes: int, default_count: int) -> list[Indices]:
        """Return the classes of each module: by `partition`, or in `default_count` even groups."""
        classes = np.arange(n_classes)
        if self.partition is None:
            return np.array_split(classes, default_count)
        return np.split(classes, np.cumsum(self.partition)[:-1])
