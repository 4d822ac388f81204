"""`make_model`: a method as a scikit-learn pipeline that takes a raw data frame."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn import get_config
from sklearn import pipeline as sklearn_pipeline
from sklearn.base import BaseEstimator, clone
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import ClassifierTags, RegressorTags
from sklearn.utils.metadata_routing import UNUSED, MetadataRouter, process_routing
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError
from rpht_bench.methods.final import choose_metric, fit_final, pipeline_named
from rpht_bench.methods.frames import FramePreprocessor, LearnerOfFrames
from rpht_bench.methods.pipeline import Pipeline
from rpht_bench.methods.registry import METHODS
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.tasks.base import Predictions
from rpht_bench.tasks.metrics import METRICS


def make_model(
    name: str,
    task: TaskName | None = None,
    *,
    setup: str = DEFAULT_SETUP,
    seed: int = 0,
    read_options: dict[str, Any] | None = None,
    **params: Any,
) -> sklearn_pipeline.Pipeline:
    """Make a scikit-learn pipeline that fits a method to a data frame as `compare` does.

    It leaves out id columns, and imputes, encodes and scales the others. A method that validates
    or tunes does so on a quarter of the rows: whole groups, or whole periods of a time series.

    Parameters
    ----------
    name : str
        A name from `rpht-bench list methods`, `package.module:Class` or `file.py:Class`.
    task : {"classification", "regression", "clustering", "curve"}, optional
        By default the method's task, or classification if it supports several.
    setup : {"strengthened", "faithful"}
        The set of default parameters for the papers' methods.
    seed : int
        Fixes the validation rows and the learner's random streams.
    read_options : dict, optional
        Overrides how the columns are read, with the keys of a spec's data set. For example,
        `{"group": "patient", "keep": ["code"]}`.
    **params
        The method's parameters, `scaling`, and `metric`. The metric is what tuning optimises and
        what the predicted classes suit. As in `compare`, it defaults to `balanced_error_pct` if
        one class has two thirds of the rows. A `metric` that ranks no methods, such as
        `manhattan`, is the method's own parameter.

    Returns
    -------
    sklearn.pipeline.Pipeline
        An unfitted pipeline with the steps `prepare` and `learn`.

    Examples
    --------
    >>> import pandas as pd
    >>> from rpht_bench import make_model
    >>> X = pd.DataFrame({"order_id": range(100, 120), "colour": ["red", "green"] * 10})
    >>> model = make_model("linear").fit(X, ["ripe", "unripe"] * 10)
    >>> model["prepare"].features_
    ('colour',)
    >>> model.predict(pd.DataFrame({"colour": ["green", "red"]})).tolist()
    ['unripe', 'ripe']
    """
    task = task or (next(iter(METHODS[name].classes)) if name in METHODS else "classification")
    metric = params.pop("metric") if str(params.get("metric")) in METRICS else None
    pipeline = pipeline_named(name, task, params, seed, setup)
    if task == "curve":  # without a NIST file's certified values, this is regression
        pipeline = replace(pipeline, task="regression")
    encode = not pipeline.takes_raw_columns
    steps = [
        ("prepare", FramePreprocessor(pipeline.task, pipeline.scaling, encode, read_options)),
        ("learn", pipeline.make_learner({})),
    ]
    if task == "clustering":  # it neither validates nor tunes
        return sklearn_pipeline.Pipeline(steps)
    return Model(steps, pipeline=pipeline, metric=metric)


class Model(sklearn_pipeline.Pipeline):
    """A scikit-learn pipeline that fits by the same path as a run. See `make_model`.

    Attributes
    ----------
    classes_ : ndarray
        A classifier's labels, sorted. The `learn` step knows them as 0, 1, 2 and so on.
    metric_ : str
        The metric that it was tuned by, and that its predicted classes suit.
    """

    # With metadata routing, the model itself uses `groups`, and `score` follows the learner's
    # request, as in any pipeline.
    __metadata_request__fit: ClassVar = {"groups": True}
    __metadata_request__score: ClassVar = {"sample_weight": UNUSED}

    steps: list[tuple[str, Any]]

    def __init__(
        self, steps: list[tuple[str, Any]], *, pipeline: Pipeline, metric: str | None = None
    ) -> None:
        super().__init__(steps)
        self.pipeline = pipeline
        self.metric = metric

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None, **params: Any) -> Self:
        """Fit on a data frame or an array.

        Rows with the same value in `groups` validate together. `learn__NAME` passes an argument,
        such as `sample_weight`, to the learner's `fit`. If scikit-learn's metadata routing is
        enabled, give `NAME` alone, and request it with the learner's `set_fit_request`.
        """
        if len(self.steps) != 2:
            raise InputError("this pipeline has two steps; nest any others in the `learn` step")
        arguments = self._learner_arguments(groups, params)
        preprocessor = self[0]
        data = preprocessor.read_training(X, y)
        if groups is not None:
            if np.shape(groups) != (len(data),):
                raise InputError(f"groups must have one value for each of the {len(data)} rows")
            data = replace(data, groups=pd.factorize(np.asarray(groups), use_na_sentinel=False)[0])
        self.metric_, _ = choose_metric(data, self.metric)
        pipeline = replace(
            self.pipeline,
            scaling=preprocessor.scaling,
            make_learner=self._make_learner,
            metric=self.metric_,
            adapt_learner=preprocessor.adapt_learner,
        )
        with _global_streams_kept(), self._class_weights_by_number():
            self.final_ = fit_final(pipeline, data, arguments)
        preprocessor.preprocessor_, learner = self.final_.preprocessor, self.final_.learner
        if isinstance(learner, LearnerOfFrames):
            learner = learner.learner
        self.steps = [self.steps[0], (self.steps[1][0], learner)]
        return self

    def predict(self, X: Any, **params: Any) -> Any:
        """Predict each row. A regressor is given any `params`, such as `return_std`."""
        if self._is_classifier:
            if params:
                raise InputError(f"a classifier's predict takes only X, not {', '.join(params)}")
            predicted = self._predictions(X)["predicted"]
            return self.classes_[predicted]
        return super().predict(X, **params) if params else self._predictions(X)["predicted"]

    @available_if(lambda self: hasattr(self[-1], "predict_proba"))
    def predict_proba(self, X: Any) -> Floats:
        return self._predictions(X)["probabilities"]

    def score(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, **params: Any
    ) -> float:
        """Return the accuracy of a classifier, or the R² of a regressor."""
        if sample_weight is not None:
            params["sample_weight"] = sample_weight
        if _is_routing():
            params = self._routed("score", params)
        score = accuracy_score if self._is_classifier else r2_score
        return float(score(y, self.predict(X), **params))

    def get_metadata_routing(self) -> MetadataRouter:
        """Route metadata as any pipeline does, and also `groups` to the model itself."""
        return super().get_metadata_routing().add_self_request(self)

    def set_params(self, **params: Any) -> Self:
        """Set parameters as in any pipeline. A parameter that is set is no longer tuned."""
        tune = self.pipeline.tune
        still_tuned = {name: tune[name] for name in tune if f"learn__{name}" not in params}
        self.pipeline = replace(self.pipeline, tune=still_tuned)
        return super().set_params(**params)

    @property
    def classes_(self) -> NDArray[Any]:
        return self[0].classes_

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return sklearn_pipeline.Pipeline(self.steps[index])
        return super().__getitem__(index)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "final_")

    def __sklearn_tags__(self) -> Any:
        # Do not ask the learner for its tags, because a user's class may have none.
        tags = BaseEstimator.__sklearn_tags__(self)
        tags.input_tags.allow_nan = tags.input_tags.string = tags.target_tags.required = True
        if self._is_classifier:
            tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        else:
            tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        return tags

    @property
    def _is_classifier(self) -> bool:
        return self.pipeline.task == "classification"

    def _predictions(self, X: Any) -> Predictions:
        check_is_fitted(self)
        return self.final_.predict(self[0].read_new(X))

    def _routed(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        """Select the metadata that the learner has requested for one of its methods."""
        return dict(process_routing(self, method, **params)[self.steps[-1][0]][method])

    def _learner_arguments(
        self, groups: ArrayLike | None, params: dict[str, Any]
    ) -> dict[str, Any]:
        """Return the arguments for the learner's `fit`, from those of the model's."""
        if _is_routing():
            given = params if groups is None else params | {"groups": groups}
            arguments = self._routed("fit", given)
        else:
            prefix = f"{self.steps[-1][0]}__"
            for name in params:
                if not name.startswith(prefix):
                    raise InputError(
                        f"fit does not take {name}; give {prefix}{name} to pass it to the "
                        "learner, or enable scikit-learn's metadata routing"
                    )
            arguments = {name.removeprefix(prefix): value for name, value in params.items()}
        if arguments.keys() & {"X_val", "y_val"}:
            raise InputError("fit chooses the validation rows itself; leave X_val and y_val out")
        return arguments

    def _make_learner(self, tuned: dict[str, Any]) -> Any:
        return clone(self[-1]).set_params(**tuned) if tuned else self[-1]

    @contextmanager
    def _class_weights_by_number(self) -> Iterator[None]:
        """Key the learner's `class_weight` by class number while it is fitted, and not by label."""
        learner = self[-1]
        weights = getattr(learner, "class_weight", None)
        if not (self._is_classifier and isinstance(weights, dict)):
            yield
            return
        labels = self.classes_.tolist()
        if weights.keys() - labels and labels - weights.keys():
            raise InputError(f"class_weight has {list(weights)}, but the classes are {labels}")
        learner.class_weight = {
            number: weights.get(label, 1) for number, label in enumerate(labels)
        }
        try:
            yield
        finally:
            learner.class_weight = weights


def _is_routing() -> bool:
    return get_config()["enable_metadata_routing"]


@contextmanager
def _global_streams_kept() -> Iterator[None]:
    """Restore the caller's global random streams, which fitting a pipeline seeds."""
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002
