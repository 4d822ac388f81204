"""Recursive pattern based hybrid training and observational learning, reproduced.

The public names are listed in `__init__.pyi`. Each is imported on first use.
"""

import lazy_loader

_public_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version("rpht-bench")
    return _public_name(name)
