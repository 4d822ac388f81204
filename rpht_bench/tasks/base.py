"""The interface between the runner and a kind of task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from inspect import signature
from numbers import Real
from typing import Any, ClassVar, TypeAlias

from numpy.typing import NDArray

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.core.cost import Cost, Meter
from rpht_bench.learners.core.estimator import validation_arguments

Predictions: TypeAlias = Mapping[str, NDArray[Any]]  # `predicted`, and the task's other arrays
Values: TypeAlias = dict[str, float]  # by column of runs.csv

PASSES = ("passes", "weighted_passes", "parallel_passes", "parallel_weighted_passes")


class Task(ABC):
    """How the learners of one kind of problem are trained and scored."""

    kind: ClassVar[str]  # the kind of estimator that it takes, in scikit-learn's words
    columns: ClassVar[tuple[str, ...]]  # the columns that it adds to runs.csv
    required_methods: ClassVar[tuple[str, ...]] = ("fit", "predict")  # of a user's class
    scaled: ClassVar[bool] = True  # whether the spec's `scaling` applies
    scores_inputs: ClassVar[bool] = True  # whether `score` needs the preprocessed inputs
    revision: ClassVar[int] = 1  # raise it when a change here could alter a run's predictions

    @abstractmethod
    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        """List the metrics that can rank methods on this data set, with a spec's default first."""

    def recommended_metric(self, data: Dataset) -> tuple[str, str]:
        """Choose the default metric of `compare`, `predict` and `make_model`.

        Returns the metric and the reason for it. The reason is empty if the metric is the first
        of `ranking_metrics`.
        """
        return self.ranking_metrics(data)[0], ""

    def given_params(self, data: Dataset) -> dict[str, Any]:
        """Return the parameters that come from the data set, for any learner that has them."""
        return {}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        """Return the parameters that a spec must set, each with the reason why."""
        return {}

    @abstractmethod
    def train(self, learner: Any, sets: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        """Fit the learner, and return its test predictions, its times and what it reports."""

    @abstractmethod
    def score(self, sets: SplitData, predictions: Predictions) -> Values:
        """Compute the metrics from the predictions alone, so that a new metric trains nothing."""

    def learner_plot_data(
        self, learner: Any, sets: SplitData, predictions: Predictions
    ) -> dict[str, Any]:
        """Return the plot data that need the first run's fitted learner, as JSON values."""
        return {}

    def prediction_plot_data(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        """Return the plot data that come from a method's stored predictions, as JSON values."""
        return {}


class SupervisedTask(Task):
    """A task whose learners are fitted to targets, and then predict other rows."""

    def train(self, learner: Any, sets: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        values = self.fit(learner, sets, **arguments)
        if not len(sets.test):
            return {}, values
        predictions, times = self.predict(learner, sets)
        return predictions, values | times

    @abstractmethod
    def fit(self, learner: Any, sets: SplitData, **arguments: Any) -> Values:
        """Fit the learner, and return `train_seconds` and the values that it reports."""

    @abstractmethod
    def predict(self, learner: Any, sets: SplitData) -> tuple[Predictions, Values]:
        """Predict the test set, and return the predictions and the time that they took."""

    def predictor(self, learner: Any, sets: SplitData) -> Callable[[Floats], Predictions]:
        """Return a picklable function that predicts preprocessed rows with the fitted learner."""
        raise NotImplementedError(f"{type(self).__name__} predicts only its test set")


def measured_fit(learner: Any, sets: SplitData, **arguments: Any) -> Values:
    """Fit on the training set, pass the validation set if `fit` takes one, and return the cost."""
    # Copy the arrays, because a user's learner may overwrite them.
    train, validation = deepcopy((sets.train, sets.validation))
    arguments |= validation_arguments(learner, validation)
    with Meter() as meter:
        learner.fit(train.X, train.y, **arguments)
    return training_cost(meter.cost)


def training_cost(cost: Cost) -> Values:
    """Turn the cost of a whole fit into columns, with its time as `train_seconds`."""
    values = cost_values(cost)
    values["train_seconds"] = values.pop("seconds")
    return values


def cost_values(cost: Cost, prefix: str = "") -> Values:
    """Turn a cost into columns. The passes stay empty for a method that has no network."""
    return {
        prefix + name: value
        for name, value in cost._asdict().items()
        if cost.passes or "passes" not in name
    }


def fit_takes(learner: Any, argument: str) -> bool:
    """Tell whether the `fit` method of a learner, or of its class, has this argument."""
    return hasattr(learner, "fit") and argument in signature(learner.fit).parameters


def reported(learner: Any, *names: str) -> Values:
    """Collect the learner's numeric fitted attributes, such as `recursions_` for `recursions`."""
    values = {name: getattr(learner, f"{name}_", None) for name in names}
    return {name: float(value) for name, value in values.items() if isinstance(value, Real)}
