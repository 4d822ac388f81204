"""scikit-learn's estimator conventions, without needing scikit-learn.

A learner is a keyword-only dataclass whose fields are made by `param`. That one declaration gives
its constructor, `get_params`, the range checks and the text of `rpht-bench describe`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from inspect import signature
from numbers import Integral, Real
from types import UnionType
from typing import Any, ClassVar, Literal, Self, TypeVar, Union, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from rpht_bench.errors import InputError, unknown
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng

T = TypeVar("T")


def param(default: T, doc: str, *, low: float = -np.inf, high: float = np.inf) -> T:
    """Declare a parameter. A number, or each number of a list, must lie in [low, high]."""
    return field(default=default, metadata={"doc": doc, "low": low, "high": high})


class ParameterError(InputError):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(name, problem)
        self.name = name

    def __str__(self) -> str:
        return str(self.args[1])


@dataclass(kw_only=True, eq=False)
class Estimator:
    kind: ClassVar[Literal["classifier", "clusterer", "regressor"]]
    revision: ClassVar[int] = 1  # a learner raises its own whenever its answers change

    random_state: int | None = param(0, "seed; an experiment sets it for each run", low=0)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {each.name: getattr(self, each.name) for each in fields(self)}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        for key, value in sorted(params.items()):  # `base` before `base__C`
            name, _, inner = key.partition("__")
            if name not in (valid := self.get_params(deep=False)):
                raise ParameterError(name, unknown("parameter", name, valid))
            if inner:
                valid[name].set_params(**{inner: value})
            else:
                setattr(self, name, value)
        return self

    def check_params(self) -> None:
        """Refuse a value of the wrong type or out of range. Extend it for rules that span two."""
        for each in fields(self):
            value, low, high = getattr(self, each.name), each.metadata["low"], each.metadata["high"]
            if not _is_a(value, each.type):
                problem = f"{each.name} must be {_describe(each.type)}, not {value!r}"
                raise ParameterError(each.name, problem)
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, Real) and not low <= float(item) <= high:
                    bounds = f"at least {low:g}" if high == np.inf else f"from {low:g} to {high:g}"
                    raise ParameterError(each.name, f"{each.name} must be {bounds}, not {item}")

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        """Refuse parameters that cannot suit data of this shape, before anything trains."""

    def _begin_fit(self, X: ArrayLike, dtype: DTypeLike = np.float64) -> tuple[Floats, Rng]:
        """Check the parameters, note the inputs' layout, and start this fit's random stream."""
        self.check_params()
        matrix = _as_matrix(X, dtype)
        if not matrix.size:
            raise InputError(f"X is empty: its shape is {matrix.shape}")
        self.n_features_in_ = matrix.shape[1]
        self._columns = list(getattr(X, "columns", []))
        return matrix, np.random.default_rng(self.random_state)

    def _inputs(self, X: ArrayLike, dtype: DTypeLike = np.float64) -> Floats:
        """New inputs, checked against those that `fit` saw."""
        if not hasattr(self, "n_features_in_"):
            raise InputError(f"this {type(self).__name__} is not fitted yet; call fit first")
        matrix = _as_matrix(X, dtype)
        if matrix.shape[1] != self.n_features_in_:
            raise InputError(f"X has {matrix.shape[1]} features, but fit saw {self.n_features_in_}")
        columns = list(getattr(X, "columns", []))
        if columns and self._columns and columns != self._columns:
            raise InputError(f"X must have the columns that fit saw, in order: {self._columns}")
        return matrix

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is installed.
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        return Tags(
            estimator_type=self.kind,
            target_tags=TargetTags(required=self.kind != "clusterer"),
            classifier_tags=ClassifierTags() if self.kind == "classifier" else None,
            regressor_tags=RegressorTags() if self.kind == "regressor" else None,
        )


def validation_arguments(learner: Any, validation: Patterns) -> dict[str, Any]:
    """What to pass to any learner's `fit`, so that it validates on these patterns if it can."""
    # scikit-learn's boosting has such arguments too, but refuses them without early stopping.
    is_scikit_learns = type(learner).__module__.startswith("sklearn.")
    if is_scikit_learns or not len(validation) or "X_val" not in signature(learner.fit).parameters:
        return {}
    return {"X_val": validation.X, "y_val": validation.y}


def _as_matrix(X: ArrayLike, dtype: DTypeLike) -> Floats:
    try:
        with np.errstate(over="ignore"):
            matrix = np.ascontiguousarray(X, dtype=dtype)
    except (TypeError, ValueError) as error:
        raise InputError(f"X must hold numbers only; encode text first ({error})") from None
    if matrix.ndim != 2:
        raise InputError(f"X must have shape (rows, features), not {matrix.shape}")
    if not np.isfinite(matrix).all():
        raise InputError("X holds NaN, infinite or huge values; impute or scale them first")
    return matrix


def _is_a(value: Any, annotation: Any) -> bool:
    origin, options = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_is_a(value, option) for option in options)
    if origin is Literal:
        return value in options
    if origin is Sequence:
        return isinstance(value, list | tuple) and all(_is_a(item, options[0]) for item in value)
    if annotation in (int, float):
        number = Integral if annotation is int else Real
        is_number = isinstance(value, number) and not isinstance(value, bool)
        return is_number and -np.inf < value < np.inf
    return annotation is Any or isinstance(value, origin or annotation)


def _describe(annotation: Any) -> str:
    origin, options = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return " or ".join(map(_describe, options))
    if origin is Literal:
        return " or ".join(map(repr, options))
    if origin is Sequence:
        return f"a list, each item {_describe(options[0])}"
    words = {int: "a whole number", float: "a number", bool: "true or false", type(None): "null"}
    return words.get(annotation, f"a {annotation.__name__}")
