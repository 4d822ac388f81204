"""The interface between the runner and a kind of task."""

from abc import ABC, abstractmethod
from copy import deepcopy
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import Parts
from rpht_bench.learners.core.estimator import validation_arguments
from rpht_bench.learners.core.timing import Stopwatch


@dataclass(frozen=True)
class Metric:
    name: str  # its column in runs.csv
    label: str
    lower_is_better: bool = True


class Task(ABC):
    kind: ClassVar[str]  # of estimator that it takes, in scikit-learn's words
    metrics: ClassVar[tuple[str, ...]]  # the columns that it adds to runs.csv
    scaled: ClassVar[bool] = True  # False: the spec's `scaling` does not apply
    required_methods: ClassVar[tuple[str, ...]] = ("fit", "predict")  # of a user's class

    @abstractmethod
    def headline(self, data: Dataset) -> Metric:
        """The metric that methods are ranked by."""

    def given_params(self, data: Dataset) -> dict[str, Any]:
        """What a learner is told of the problem, if it has such parameters and the spec is mute."""
        return {}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        """Parameters that a spec must set, where a learner has them, and the reason."""
        return {}

    @abstractmethod
    def evaluate(self, learner: Any, parts: Parts) -> dict[str, float]:
        """Train and score: `train_seconds`, `predict_seconds`, and the `metrics` that apply."""

    @abstractmethod
    def example(self, learner: Any, parts: Parts) -> dict[str, Any]:
        """What the figures show of an evaluated learner: a few hundred points, as JSON data."""


def timed_fit(learner: Any, parts: Parts, **extra: Any) -> float:
    """Fit on the training part, offering the validation part to a learner that takes one."""
    train, validation = deepcopy((parts.train, parts.validation))  # it may write over them
    extra |= validation_arguments(learner, validation)
    with Stopwatch() as watch:
        learner.fit(train.X, train.y, **extra)
    return watch.seconds


def reported(learner: Any, *names: str) -> dict[str, float]:
    """The fitted attributes, of those named, that the learner has as numbers."""
    values = {name: getattr(learner, f"{name}_", None) for name in names}
    return {name: float(value) for name, value in values.items() if isinstance(value, Real)}
