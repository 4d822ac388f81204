"""A resolved method: all that is needed to build its learner in any process, on any machine."""

import importlib
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from rpht_bench.methods.pickled import Pickled
from rpht_bench.methods.user_code import UserCode

# A revision or a version number identifies the code of any class in these packages.
_BUILT_IN_PACKAGES = ("rpht_bench", "sklearn")


@dataclass(frozen=True)
class Method:
    """A learner's class and its parameters."""

    use: str  # as the spec writes it
    module: str | UserCode | Pickled  # the last holds a class of the user's session
    class_name: str
    params: dict[str, Any] = field(default_factory=dict)  # plain data, with methods at any depth
    tune: dict[str, list[Any]] = field(default_factory=dict)
    refit: bool = False  # whether its last fit is on the training and validation sets together

    def imported(self) -> Any:
        """Import the module that holds the class."""
        if isinstance(self.module, Pickled):
            return SimpleNamespace(**{self.class_name: self.module.value})
        if isinstance(self.module, UserCode):
            return self.module.imported()
        return importlib.import_module(self.module)

    def load(self) -> Any:
        """Return the class without calling it, or None if the module has no such name."""
        return getattr(self.imported(), self.class_name, None)

    def build(self, seed: int, overrides: dict[str, Any] | None = None) -> Any:
        """Make an unfitted learner. As in scikit-learn, `a__b` sets `b` of the nested `a`."""
        learner_class = self.load()
        accepted = signature(learner_class).parameters
        params = self.params | (overrides or {})
        params = replace_instances(params, Pickled, lambda pickled: deepcopy(pickled.value))
        params = replace_instances(params, Method, lambda nested: nested.build(seed))
        # A splitter that does not shuffle refuses a seed.
        shuffles = params.get("shuffle", getattr(accepted.get("shuffle"), "default", True))
        if "random_state" in accepted and (shuffles or hasattr(learner_class, "fit")):
            params.setdefault("random_state", seed)
        nested_params = {name: params.pop(name) for name in list(params) if "__" in name}
        learner = learner_class(**params)
        if nested_params:
            learner.set_params(**nested_params)
        return learner

    def walk(self) -> Iterator["Method"]:
        """Yield this method, and every method nested within it."""
        children: list[Method] = []
        replace_instances([self.params, self.tune], Method, children.append)
        yield self
        for child in children:
            yield from child.walk()

    @property
    def user_code(self) -> list[UserCode | Pickled]:
        """The user's files and session values that this method or any nested one needs."""
        code = [part.module for part in self.walk() if not isinstance(part.module, str)]
        for part in self.walk():
            replace_instances([part.params, part.tune], Pickled, code.append)
        return code

    @property
    def root(self) -> Path:
        """The folder from which the paths of the user's files are recorded."""
        return next((code.root for code in self.user_code), Path(Path.home().anchor))

    @property
    def is_built_in(self) -> bool:
        """Whether the class itself belongs to this package or to scikit-learn."""
        return isinstance(self.module, str) and self.module.partition(".")[0] in _BUILT_IN_PACKAGES

    @property
    def is_custom(self) -> bool:
        """Whether the class, or any code in its parameters, is not built in."""
        return bool(self.user_code) or not all(part.is_built_in for part in self.walk())

    def as_written(self) -> dict[str, Any]:
        """Return the method as a spec would nest it."""
        return {"use": self.use, "params": as_written(self.params)}


def replace_instances(value: Any, kind: type, replacement: Callable[[Any], Any]) -> Any:
    """Copy plain data, with `replacement(instance)` in place of each instance of `kind` in it."""
    if isinstance(value, kind):
        return replacement(value)
    if type(value) is dict:
        return {key: replace_instances(inner, kind, replacement) for key, inner in value.items()}
    if type(value) in (list, tuple):
        return type(value)(replace_instances(inner, kind, replacement) for inner in value)
    return value


def as_written(value: Any) -> Any:
    """Copy plain data, with each method in it as a spec would write it."""
    value = replace_instances(value, Pickled, lambda pickled: pickled.placeholder)
    return replace_instances(value, Method, Method.as_written)
