"""One declaration of a parameter gives its keyword, its range check and its line in `describe`."""

from collections.abc import Sequence
from dataclasses import Field, dataclass, field, fields
from numbers import Integral, Real
from types import UnionType
from typing import Any, ClassVar, Literal, TypeVar, Union, dataclass_transform, get_args, get_origin

import numpy as np

from rpht_bench.errors import ParameterError

T = TypeVar("T")


def param(default: T, doc: str, *, low: float = -np.inf, high: float = np.inf) -> T:
    """Declare a parameter. A number, or each number of a list, must lie in [low, high]."""
    return field(default=default, metadata={"doc": doc, "low": low, "high": high})


@dataclass_transform(kw_only_default=True, eq_default=False)
class Parameters:
    """A learner, or a group of parameters that several share: a keyword-only dataclass."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # A user's subclass keeps its own constructor, and may annotate what it likes.
        if cls.__module__.startswith("rpht_bench."):
            dataclass(cls, kw_only=True, eq=False, repr=False)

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

    def _params_of(self, other: type["Parameters"]) -> dict[str, Any]:
        """These parameters' values, for those that `other` has."""
        return {each.name: getattr(self, each.name) for each in fields(other)}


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
    if annotation is bool:
        return isinstance(value, bool | np.bool_)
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
