"""A method, resolved: how to build its learner in any process, on any machine."""

import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

from rpht_bench.methods.user_code import UserCode

_KNOWN = ("rpht_bench", "sklearn")


@dataclass(frozen=True)
class Method:
    use: str  # as the spec has it
    module: str | UserCode
    class_name: str
    params: dict[str, Any] = field(default_factory=dict)  # plain data, with methods at any depth
    tune: dict[str, list[Any]] = field(default_factory=dict)

    def imported(self) -> ModuleType:
        if isinstance(self.module, UserCode):
            return self.module.imported()
        return importlib.import_module(self.module)

    def load(self) -> Any:
        """What the module holds under `class_name`, or None. Nothing is called."""
        return getattr(self.imported(), self.class_name, None)

    def build(self, seed: int, **chosen: Any) -> Any:
        """A new learner, with `chosen` laid over the parameters. `a__b` sets b of its part a."""
        learner_class = self.load()
        accepted = signature(learner_class).parameters
        params = replace_methods(self.params | chosen, lambda inner: inner.build(seed))
        # A splitter that does not shuffle refuses a seed.
        shuffles = params.get("shuffle", getattr(accepted.get("shuffle"), "default", True))
        if "random_state" in accepted and (shuffles or hasattr(learner_class, "fit")):
            params.setdefault("random_state", seed)
        of_parts = {name: params.pop(name) for name in list(params) if "__" in name}
        learner = learner_class(**params)
        if of_parts:
            learner.set_params(**of_parts)
        return learner

    def walk(self) -> Iterator["Method"]:
        """This method, and every one nested within it."""
        nested: list[Method] = []
        replace_methods([self.params, self.tune], nested.append)
        yield self
        for inner in nested:
            yield from inner.walk()

    @property
    def user_code(self) -> list[UserCode]:
        return [each.module for each in self.walk() if isinstance(each.module, UserCode)]

    @property
    def root(self) -> Path:
        """The folder that the paths of the user's files are recorded from."""
        return next((code.root for code in self.user_code), Path(Path.home().anchor))

    @property
    def is_built_in(self) -> bool:
        """Whether the class is ours or scikit-learn's, so that a revision or version names it."""
        return isinstance(self.module, str) and self.module.partition(".")[0] in _KNOWN

    @property
    def is_custom(self) -> bool:
        return not all(each.is_built_in for each in self.walk())

    def as_written(self) -> dict[str, Any]:
        """As a spec would nest it."""
        return {"use": self.use, "params": as_written(self.params)}


def replace_methods(value: Any, replacement: Callable[[Method], Any]) -> Any:
    if isinstance(value, Method):
        return replacement(value)
    if isinstance(value, dict):
        return {key: replace_methods(inner, replacement) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [replace_methods(inner, replacement) for inner in value]
    return value


def as_written(value: Any) -> Any:
    return replace_methods(value, Method.as_written)
