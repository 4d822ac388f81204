"""Turn a spec that holds Python objects into plain data, which a results folder can keep.

An estimator becomes `{use: CLASS, params: ...}`, so it is then treated as if a spec had named it.
A data frame, a class that workers cannot import, or any other value that YAML cannot hold is
replaced by a placeholder.
"""

import hashlib
import sys
from collections.abc import Mapping
from contextlib import suppress
from inspect import Parameter, isclass, signature
from os import PathLike, fspath
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from rpht_bench.errors import InputError
from rpht_bench.methods.pickled import Pickled, is_importable, placeholder, value_digest
from rpht_bench.methods.resolve import NESTED_CLASS_METHODS
from rpht_bench.tabular.readers.frames import is_frame, with_index_columns

_SCALARS = (type(None), bool, int, float, str)
# scikit-learn exports these only after an `enable_...` import, which a worker has not made.
_EXPERIMENTAL = ("IterativeImputer", "HalvingGridSearchCV", "HalvingRandomSearchCV")


class Objects:
    """Convert the values of one spec, and keep those that had to be replaced.

    Attributes
    ----------
    unsaved : dict
        The data frame or `Pickled` value that each placeholder stands for.
    """

    def __init__(self) -> None:
        self.unsaved: dict[str, Any] = {}

    def spec(self, spec: Mapping[str, Any]) -> dict[str, Any]:
        """Convert a whole spec."""
        converters = {"datasets": self._dataset, "methods": self._method}
        content = {}
        for key, value in spec.items():
            if key not in converters:
                content[key] = self.plain(value)
            elif isinstance(value, list | tuple | np.ndarray):
                content[key] = [converters[key](entry) for entry in value]
            else:
                content[key] = converters[key](value)
        return content

    def plain(self, value: Any) -> Any:
        """Convert a value of a spec, in which an array or a tuple is another way to give a list."""
        match value:
            case np.generic() | np.ndarray():
                return self.plain(value.tolist())
            case PathLike():
                return fspath(value)
            case {"use": use} if not isinstance(use, str | None):
                return self._with_object(value)
            case Mapping():
                return {self.plain(key): self.plain(inner) for key, inner in value.items()}
            case list() | tuple() | range():
                return [self.plain(inner) for inner in value]
        return self._parameter(value)

    def _dataset(self, entry: Any) -> Any:
        if is_frame(entry):
            entry = {"frame": entry}
        if not isinstance(entry, Mapping):
            return self._plain_only(entry, "each of the datasets must be a name, a path or a frame")
        if "frame" in entry and not is_frame(entry["frame"]):
            kind = type(entry["frame"]).__name__
            raise InputError(f"`frame` must be a pandas or polars data frame, not a {kind}")
        converted = {
            key: self._plain_only(value, f"a data set's `{key}` must be text, a number or a list")
            for key, value in entry.items()
            if key != "frame"
        }
        if "frame" in entry:
            frame = with_index_columns(entry["frame"])
            converted["frame"] = placeholder("frame", _frame_digest(frame))
            self.unsaved[converted["frame"]] = frame
        return converted

    def _plain_only(self, value: Any, requirement: str) -> Any:
        """Convert a value for which a placeholder would be mistaken for a name or a path."""
        objects = Objects()
        converted = None if is_frame(value) else objects.plain(value)
        if is_frame(value) or objects.unsaved:
            raise InputError(f"{requirement}, not a {type(value).__name__}")
        return converted

    def _method(self, entry: Any) -> Any:
        return self.plain(entry if isinstance(entry, str | Mapping) else {"use": entry})

    def _with_object(self, entry: Mapping[str, Any]) -> dict[str, Any]:
        """Convert an entry whose `use` is a class or an estimator. Its other keys prevail."""
        use = entry["use"]
        others = self.plain({key: value for key, value in entry.items() if key != "use"})
        if isclass(use):
            return {"use": self._class(use)} | others
        if not _is_estimator(use):
            raise InputError(f"a method must be a name, a class or an estimator, not {use!r:.60}")
        estimator = self._estimator(use)
        sections = [others.get(key) or {} for key in ("params", "grid", "tune")]
        if not all(isinstance(section, dict) for section in sections):
            return estimator | others  # the spec's own checks will refuse it
        params, grid, tune = sections
        fixed = {
            name: value for name, value in estimator["params"].items() if name not in grid | tune
        }
        return estimator | others | {"params": fixed | params}

    def _estimator(self, estimator: Any) -> dict[str, Any]:
        """Write an estimator as its class and non-default parameters, without what it learnt."""
        arguments = _constructor_arguments(estimator)
        declared = signature(type(estimator)).parameters
        params = {
            name: self._parameter(value)
            for name, value in arguments.items()
            if name not in declared or not _is_default(value, declared[name])
        }
        return {"use": self._class(type(estimator)), "params": params}

    def _parameter(self, value: Any) -> Any:
        """Convert a value that must reach a constructor with its type unchanged."""
        if type(value) in _SCALARS:
            return value
        if isinstance(value, np.number | np.bool_ | np.str_):
            return value.item()
        if type(value) in (list, tuple):
            return type(value)(map(self._parameter, value))
        if type(value) is dict and all(type(key) in _SCALARS for key in value):
            return {key: self._parameter(inner) for key, inner in value.items()}
        if _is_estimator(value):
            # What `set_output` chose is no parameter, but the next step may rely on it.
            if not getattr(value, "_sklearn_output_config", None):
                with suppress(_HasState):
                    return self._estimator(value)
            value = clone(value, safe=False)
        return self._pickled(value)

    def _class(self, cls: type) -> str:
        if not is_importable(cls):
            return f"{self._pickled(cls)}:{cls.__name__}"
        package = cls.__module__.partition("._")[0]
        is_exported = getattr(sys.modules.get(package), cls.__name__, None) is cls
        is_public = is_exported and cls.__name__ not in _EXPERIMENTAL
        return f"{package if is_public else cls.__module__}:{cls.__name__}"

    def _pickled(self, value: Any) -> str:
        pickled = Pickled(value)
        self.unsaved[pickled.placeholder] = pickled
        return pickled.placeholder


class _HasState(InputError):
    """An estimator cannot be made again from its parameters alone."""


def _is_estimator(value: Any) -> bool:
    has_method = any(hasattr(type(value), name) for name in NESTED_CLASS_METHODS)
    return has_method and not isinstance(value, str | bytes) and not isclass(value)


def _constructor_arguments(estimator: Any) -> dict[str, Any]:
    """Return the arguments that make an unfitted copy of an estimator."""
    cls = type(estimator)
    hint = f'give {{"use": {cls.__name__}, "params": {{...}}}} instead'
    if not hasattr(cls, "get_params"):
        return _arguments_from_attributes(estimator, hint)
    usual_clone = BaseEstimator.__sklearn_clone__
    if getattr(cls, "__sklearn_clone__", usual_clone) is not usual_clone:
        raise _HasState(f"this {cls.__name__} keeps more than its parameters when cloned; {hint}")
    try:
        clone(estimator)
    except (AttributeError, RuntimeError, TypeError) as error:
        raise InputError(f"cannot copy this {cls.__name__} ({error}); {hint}") from None
    return estimator.get_params(deep=False)


def _arguments_from_attributes(estimator: Any, hint: str) -> dict[str, Any]:
    """Read the arguments of an object without `get_params`, and check that they are all it has."""

    def unfitted_state(instance: Any) -> str:
        attributes = sorted(vars(instance).items())
        return value_digest([(name, value) for name, value in attributes if name[-1] != "_"])

    cls = type(estimator)
    with suppress(AttributeError, TypeError, ValueError):
        arguments = {name: getattr(estimator, name) for name in signature(cls).parameters}
        if unfitted_state(cls(**arguments)) == unfitted_state(estimator):
            return arguments
    raise _HasState(
        f"this {cls.__name__} has no get_params, and its attributes are not just the arguments of "
        f"its constructor, so it may be fitted already; {hint}"
    )


def _is_default(value: Any, parameter: Parameter) -> bool:
    # Compare as text, because some learners treat 1 and 1.0 differently.
    is_comparable = type(value) in (*_SCALARS, tuple)
    return value is parameter.default or (is_comparable and repr(value) == repr(parameter.default))


def _frame_digest(frame: pd.DataFrame) -> str:
    """Tell frames apart. Runs are keyed on the data set that is read from a frame, not on this."""
    hashed = hashlib.sha256(repr(list(frame.dtypes.items())).encode())
    for _, column in frame.items():
        if column.dtype.kind == "O":  # lists and dicts cannot be hashed
            column = column.astype(str)
        hashed.update(pd.util.hash_pandas_object(column, index=False).to_numpy().tobytes())
    return hashed.hexdigest()
