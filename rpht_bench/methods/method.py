"""A resolved method: all that is needed to build its learner in any process, on any machine."""

import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

from rpht_bench.methods.user_code import UserCode

# A revision or a version number identifies the code of any class in these packages.
_BUILT_IN_PACKAGES = ("rpht_bench", "sklearn")


@dataclass(frozen=True)
class Method:
    """A learner's class and its parameters."""

    use: str  # as the spec writes it
    module: str | UserCode
    class_name: str
    params: dict[str, Any] = field(default_factory=dict)  # plain data, with methods at any depth
    tune: dict[str, list[Any]] = field(default_factory=dict)

    def imported(self) -> ModuleType:
        """Import the module that holds the class."""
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
        params = replace_methods(params, lambda nested: nested.build(seed))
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
        replace_methods([self.params, self.tune], children.append)
        yield self
        for child in children:
            yield from child.walk()

    @property
    def user_code(self) -> list[UserCode]:
        return [part.module for part in self.walk() if isinstance(part.module, UserCode)]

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
        """Whether the class, or any class nested in its parameters, is not built in."""
        return not all(part.is_built_in for part in self.walk())

    def as_written(self) -> dict[str, Any]:
        """Return the method as a spec would nest it."""
        return {"use": self.use, "params": as_written(self.params)}


def replace_methods(value: Any, replacement: Callable[[Method], Any]) -> Any:
    """Copy plain data, with `replacement(method)` in place of each method in it."""
    if isinstance(value, Method):
        return replacement(value)
    if isinstance(value, dict):
        return {key: replace_methods(inner, replacement) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [replace_methods(inner, replacement) for inner in value]
    return value


def as_written(value: Any) -> Any:
    """Copy plain data, with each method in it as a spec would write it."""
    return replace_methods(value, Method.as_written)
