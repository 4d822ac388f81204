"""The interface between the runner and a kind of task."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from inspect import signature
from numbers import Real
from typing import Any, ClassVar, TypeAlias

from numpy.typing import NDArray

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.core.estimator import validation_arguments
from rpht_bench.learners.core.timing import Stopwatch

Predictions: TypeAlias = Mapping[str, NDArray[Any]]  # each array has an entry for each test row
Values: TypeAlias = dict[str, float]  # by column of runs.csv


class Task(ABC):
    kind: ClassVar[str]  # of estimator that it takes, in scikit-learn's words
    columns: ClassVar[tuple[str, ...]]  # that it adds to runs.csv
    required_methods: ClassVar[tuple[str, ...]] = ("fit", "predict")  # of a user's class
    scaled: ClassVar[bool] = True  # False: the spec's `scaling` does not apply
    revision: ClassVar[int] = 1  # raised when it changes what a learner is given or asked

    @abstractmethod
    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        """The metrics that can rank methods on this data. The first is the default."""

    def given_params(self, data: Dataset) -> dict[str, Any]:
        """What a learner is told of the problem, if it has such parameters and the spec is mute."""
        return {}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        """Parameters that a spec must set, where a learner has them, and the reason."""
        return {}

    @abstractmethod
    def train(self, learner: Any, parts: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        """Fit, and answer for the test part. The values are its times, and what it reports."""

    @abstractmethod
    def score(self, parts: SplitData, predictions: Predictions) -> Values:
        """The metrics. No learner is at hand, so a new one trains nothing."""

    def example(self, learner: Any, parts: SplitData, predictions: Predictions) -> dict[str, Any]:
        """What the figures need of the first run's learner itself, as JSON data."""
        return {}

    def drawn(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        """What the figures need of a method's predictions, with `rows` and `true`, as JSON data."""
        return {}


class SupervisedTask(Task):
    def train(self, learner: Any, parts: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        values = self.fit(learner, parts, **arguments)
        predictions, times = self.predict(learner, parts)
        return predictions, values | times

    @abstractmethod
    def fit(self, learner: Any, parts: SplitData, **arguments: Any) -> Values:
        """Returns `train_seconds`, and whatever the learner reports of itself."""

    @abstractmethod
    def predict(self, learner: Any, parts: SplitData) -> tuple[Predictions, Values]:
        """The `predicted` answers for the test part, any others, and the time that they took."""


def timed_fit(learner: Any, parts: SplitData, **arguments: Any) -> float:
    """Fit on the training part, offering the validation part to a learner that takes one."""
    train, validation = deepcopy((parts.train, parts.validation))  # it may write over them
    arguments |= validation_arguments(learner, validation)
    with Stopwatch() as watch:
        learner.fit(train.X, train.y, **arguments)
    return watch.seconds


def fit_takes(learner: Any, argument: str) -> bool:
    return hasattr(learner, "fit") and argument in signature(learner.fit).parameters


def reported(learner: Any, *names: str) -> Values:
    """The fitted attributes, of those named, that the learner has as numbers."""
    values = {name: getattr(learner, f"{name}_", None) for name in names}
    return {name: float(value) for name, value in values.items() if isinstance(value, Real)}
