"""A Griffe extension that gives the API reference the docstrings that `help()` shows."""

import inspect
from typing import Any

import griffe

import rpht_bench


class ImportedDocstrings(griffe.Extension):
    """Take each public docstring from the imported object, and not from the source.

    A learner's sections on parameters and attributes are generated when its class is created.
    """

    def on_package(self, *, pkg: griffe.Module, **kwargs: Any) -> None:
        for name in rpht_bench.__all__:
            pkg[name].docstring.value = inspect.getdoc(getattr(rpht_bench, name))
