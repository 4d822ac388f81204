"""A Griffe extension that gives the API reference the docstrings that `help()` shows."""

import inspect
import re
from typing import Any

import griffe

import rpht_bench

_CHOICES = re.compile(r"(?<= : )\{(.*?)\}")


class ImportedDocstrings(griffe.Extension):
    """Take each public docstring from the imported object, and not from the source.

    A learner's sections on parameters and attributes are generated when its class is created.
    """

    def on_package(self, *, pkg: griffe.Module, **kwargs: Any) -> None:
        for name in rpht_bench.__all__:
            docstring = inspect.getdoc(getattr(rpht_bench, name))
            # Griffe would show the first of {"a", "b"} as the default, whatever the real one is.
            pkg[name].docstring.value = _CHOICES.sub(
                lambda choices: choices[1].replace(", ", " or "), docstring
            )
