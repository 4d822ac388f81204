"""Carry a notebook's classes, functions and other values to the workers, and identify them.

A value is pickled with all of the user's code that it refers to, and with the current values of
the globals that this code names. A worker sees nothing else of the session, so a digest of the
pickle changes whenever anything in the session that could affect a run does.
"""

import dis
import hashlib
import os
import pickle
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

import cloudpickle

from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.methods.loaded import user_modules

UNSAVED = "<unsaved "  # the start of the text that stands in a spec for a value of the session

_CACHED_FUNCTION = type(cache(len))
_TRACKING_ID = re.compile("[0-9a-f]{32}")  # cloudpickle gives each class a random one
# Python adds these to a class on first use, or takes them from its position in the source.
_INCIDENTAL_ATTRIBUTES = ("__slotnames__", "__firstlineno__", "__annotations__")


class Pickled:
    """A value of the user's session, as it was when the runs were planned.

    Attributes
    ----------
    digest : str
        Identifies the value and its code. It is the same in another session that defines them
        alike and has the same current folder, from which the code may read files.
    placeholder : str
        The text that stands for the value in the spec and in the results.
    imports : set of str
        The modules that the code may use, whose libraries' versions its runs then depend on.
    """

    # Unlike a `UserCode`, it has no source files, and may read data files from any folder.
    files = ()
    root = Path(Path.home().anchor)

    def __init__(self, value: Any) -> None:
        # This process must keep the original. Unpickling a class where it was defined would
        # replace its methods with copies that no longer see changes to the session's globals.
        self.value = value
        self.digest = digest(value_digest(value), str(Path.cwd()))
        name = getattr(value, "__name__", type(value).__name__)
        self.placeholder = placeholder("class" if isinstance(value, type) else name, self.digest)
        self.imports = {module.partition(".")[0] for module in list(sys.modules)}
        self._pickle = _dump(value, _Pickler)

    @cached_property
    def value(self) -> Any:
        """The original value, or in a worker a copy of it."""
        return pickle.loads(self._pickle)

    def __getstate__(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name != "value"}


def value_digest(value: Any) -> str:
    """Digest a value, with the user's code and the globals that it refers to."""
    return hashlib.sha256(_dump(value, _StablePickler)).hexdigest()


def placeholder(description: str, identifier: str) -> str:
    """Make the text that stands in a spec for a value that YAML cannot hold."""
    return f"{UNSAVED}{description} {identifier[:8]}>"


def unsaved_value(text: str, unsaved: Mapping[str, Any]) -> Any:
    """Return the value of a placeholder, which only the call that made the placeholder has."""
    if text not in unsaved:
        raise InputError(
            f"{text} stands for an object that was given to `run` in Python and was not saved; "
            "run the study from Python again, or put the object in a file and name that instead"
        )
    return unsaved[text]


def is_importable(cls: type) -> bool:
    """Tell whether a class belongs to an installed library, so that a worker can import it."""
    is_users = cls.__module__ in ("__main__", *_source_modules())
    if is_users or getattr(sys.modules.get(cls.__module__), cls.__name__, None) is not cls:
        return False
    _check_not_patched(cls)
    return True


def _dump(value: Any, pickler: type["_Pickler"]) -> bytes:
    file = BytesIO()
    try:
        with _user_modules_by_value():
            pickler(file).dump(value)
    except InputError:
        raise
    except Exception as error:  # a user's `__reduce__` may raise anything
        name = getattr(value, "__name__", type(value).__name__)
        raise InputError(
            f"{name}, or a global that it uses, cannot be sent to the workers ({error}); create "
            'that value within `fit`, or put the class in a file and use "file.py:Class"'
        ) from error
    return file.getvalue()


def _source_modules() -> list[str]:
    return [name for name, file in user_modules().items() if file.suffix == ".py"]


@contextmanager
def _user_modules_by_value() -> Iterator[None]:
    """Pickle the user's modules as they are in memory, which may differ from their files."""
    names = set(_source_modules()) - cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names if sys.modules[name].__name__ == name]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):
    """cloudpickle's pickler, extended to cached functions and to modules that import each other."""

    def reducer_override(self, value: Any) -> Any:
        by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
        if isinstance(value, ModuleType) and value.__name__ in by_value:
            hidden = ("__builtins__", "__loader__", "__spec__", "__warningregistry__")
            members = {name: member for name, member in vars(value).items() if name not in hidden}
            return ModuleType, (value.__name__,), members
        if isinstance(value, _CACHED_FUNCTION) and value.__module__ in by_value:
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


class _StablePickler(_Pickler):
    """A pickler for digests, which leaves out what differs between two runs of the same cells."""

    def persistent_id(self, value: Any) -> Any:
        # Otherwise the output would depend on which equal strings are one object, and on the
        # order of a set of strings, which is random.
        if type(value) is str:
            return value.encode(errors="surrogatepass")
        if type(value) in (set, frozenset) and all(type(item) is str for item in value):
            return type(value), sorted(value)
        return None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return _describe_code(value)
        reduced = super().reducer_override(value)
        if not isinstance(value, type | TypeVar):
            return reduced
        if reduced is NotImplemented:
            if isinstance(value, type):
                _check_not_patched(value)
            return reduced
        make, arguments, *rest = reduced
        if rest:
            attributes, _ = rest[0]
            for name in _INCIDENTAL_ATTRIBUTES:
                if name != "__annotations__" or not attributes.get(name):
                    attributes.pop(name, None)
        kept = [part for part in arguments if not _TRACKING_ID.fullmatch(str(part))]
        return make, tuple(kept), *rest


def _describe_code(code: CodeType) -> tuple[Any, ...]:
    """Reduce compiled code to what it does, whichever cell or line it was written in."""
    for instruction in dis.get_instructions(code):
        if (instruction.opname, instruction.argval) == ("LOAD_GLOBAL", "globals"):
            raise InputError(
                f"{code.co_qualname} calls globals(), but the workers get only the globals that "
                "the code names; write the name itself, or pass the value as a parameter"
            )
    unplaced = code.replace(co_filename="", co_firstlineno=1, co_linetable=b"")
    make, arguments = cloudpickle.Pickler.dispatch_table[CodeType](unplaced)
    # The workers inherit the environment variables.
    reads_environment = {"environ", "getenv"} & set(code.co_names)
    return make, (arguments, sorted(os.environ.items()) if reads_environment else None)


def _check_not_patched(cls: type) -> None:
    """Refuse a library's class with a method from the session, which a worker would not see."""
    for base in cls.__mro__:
        for name, member in vars(base).items():
            if isinstance(member, FunctionType) and member.__module__ == "__main__":
                raise InputError(
                    f"{base.__name__}.{name} was replaced in this session, but the workers import "
                    f"{base.__module__} afresh; override the method in a subclass instead"
                )
