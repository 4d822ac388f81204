"""Find the files and libraries that a user's method has loaded, and identify their versions."""

import ast
import hashlib
import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from rpht_bench.digests import digest
from rpht_bench.paths import PACKAGE

# The built-in learners count as a library for a user's class that imports them. Their version is
# a digest of their code, because no single `revision` covers all of it.
LEARNERS = "rpht_bench.learners"
# These are strings, because pathlib is slow over thousands of modules.
_INSTALL_FOLDERS = tuple(
    os.path.realpath(str(folder)) + os.sep
    for folder in (
        *map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib", "scripts")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        PACKAGE,
    )
)
_SYSTEM_FOLDERS = ("/dev/", "/etc/", "/proc/", "/sys/")  # libraries read the machine's state here
_DIGEST_LENGTH = 20


def is_user_file(path: Path) -> bool:
    """Tell whether a file is outside Python, the installed libraries and this package."""
    return path.is_absolute() and not (os.path.realpath(path) + os.sep).startswith(_INSTALL_FOLDERS)


def user_modules() -> dict[str, Path]:
    """Return the file of each loaded module that belongs to the user, by the module's name."""
    files = {
        name: getattr(module, "__dict__", {}).get("__file__")
        for name, module in list(sys.modules.items())
        if name != "__main__"
    }
    return {
        name: Path(file).resolve() for name, file in files.items() if file and _is_user_module(file)
    }


class OpenedFiles:
    """Record the files that this process opens from now on, through Python's audit events.

    A compiled library that opens a file by itself raises no such event.
    """

    def __init__(self) -> None:
        self._read: set[str] = set()
        self._written: set[str] = set()
        sys.addaudithook(self._on_event)

    def data_files(self, folders: Iterable[Path]) -> list[Path]:
        """List the user's files under `folders` that were only read, other than Python modules."""
        prefixes = tuple(os.path.realpath(folder).rstrip(os.sep) + os.sep for folder in folders)
        names = [name for name in self._read - self._written if name.startswith(prefixes)]
        paths = [Path(name) for name in names if not name.startswith(_SYSTEM_FOLDERS)]
        return [
            path
            for path in sorted(paths)
            if path.suffix not in (".py", ".pyc") and path.is_file() and is_user_file(path)
        ]

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int):  # an int is a file descriptor
            return
        path, _, flags = arguments
        opened = self._written if flags & (os.O_WRONLY | os.O_RDWR) else self._read
        opened.add(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100 - it must not touch the disk


def user_traceback(error: BaseException) -> str:
    """Format a traceback from its first frame in a user's file, or whole if it has none."""
    report = traceback.TracebackException.from_exception(error)
    in_user_code = [is_user_file(Path(frame.filename)) for frame in report.stack]
    if any(in_user_code):
        del report.stack[: in_user_code.index(True)]
    return "".join(report.format())


def loaded_libraries(modules: Iterable[str]) -> dict[str, str]:
    """Return the version of each installed distribution that these modules belong to."""
    packages = {name.partition(".")[0] for name in modules} - {PACKAGE.name}
    names = sorted({name for package in packages for name in _distributions().get(package, ())})
    return {name: version(name) for name in names}


@cache
def version(distribution: str) -> str:
    """Return a distribution's version, or an empty string if it is not installed."""
    if distribution == LEARNERS:
        files = [PACKAGE / "arrays.py", *(PACKAGE / "learners").rglob("*.py")]
        return digest(sorted(map(file_digest, files)))
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(distribution)
    return ""


def file_digest(path: Path) -> str:
    """Digest a source or data file. Return an empty string if it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        if path.suffix == ".py":
            return source_digest(file.read())
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]
    return ""


@lru_cache(maxsize=1024)
def source_digest(source: bytes) -> str:
    """Digest Python code by its syntax tree, which ignores comments, docstrings and layout."""
    with suppress(SyntaxError, ValueError):  # code that does not parse is digested as it is
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                node.body = node.body[1:] if ast.get_docstring(node) else node.body
        source = ast.dump(tree).encode()
    return hashlib.sha256(source).hexdigest()[:_DIGEST_LENGTH]


@cache
def _is_user_module(file: str) -> bool:
    return is_user_file(Path(file))


_distributions = cache(metadata.packages_distributions)
