"""What a run of a user's method really loaded, and whether any of it has changed since."""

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

from rpht_bench.digests import digest
from rpht_bench.paths import PACKAGE

# Ours, as a library that a user's class may build on. No revision covers every part of it.
LEARNERS = "rpht_bench.learners"
_INSTALLED = tuple(  # as text, since pathlib is slow over thousands of modules
    os.path.realpath(str(folder)) + os.sep
    for folder in (
        *map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib", "scripts")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        PACKAGE,
    )
)


def is_own(path: Path) -> bool:
    """Whether a file is neither Python's, nor an installed library's, nor this package's."""
    return path.is_absolute() and not (os.path.realpath(path) + os.sep).startswith(_INSTALLED)


def user_modules() -> dict[str, Path]:
    """The file of each loaded module that is the user's."""
    files = {
        name: getattr(module, "__dict__", {}).get("__file__")
        for name, module in list(sys.modules.items())
        if name != "__main__"
    }
    return {name: Path(file).resolve() for name, file in files.items() if file and _is_own(file)}


def user_traceback(error: BaseException) -> str:
    """The traceback from the user's first line on, or all of it if they have none."""
    report = traceback.TracebackException.from_exception(error)
    own = (index for index, frame in enumerate(report.stack) if is_own(Path(frame.filename)))
    del report.stack[: next(own, 0)]
    return "".join(report.format())


def loaded_libraries(modules: Iterable[str]) -> dict[str, str]:
    """The version of each installed distribution that these modules belong to."""
    tops = {name.partition(".")[0] for name in modules} - {PACKAGE.name}
    names = sorted({name for top in tops for name in _distributions().get(top, ())})
    return {name: version(name) for name in names}


@cache
def version(distribution: str) -> str:
    """Empty if it is not installed."""
    if distribution == LEARNERS:
        digests = sorted(map(file_digest, (PACKAGE / "learners").rglob("*.py")))
        return digest(digests)
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(distribution)
    return ""


def file_digest(path: Path) -> str:
    """Empty if it cannot be read."""
    with suppress(OSError):
        return source_digest(path.read_bytes())
    return ""


@lru_cache(maxsize=1024)
def source_digest(source: bytes) -> str:
    """Of the syntax tree, so blind to comments, docstrings and layout; or else of the bytes."""
    with suppress(SyntaxError, ValueError):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                node.body = node.body[1:] if ast.get_docstring(node) else node.body
        source = ast.dump(tree).encode()
    return hashlib.sha256(source).hexdigest()[:20]


@cache
def _is_own(file: str) -> bool:
    return is_own(Path(file))


_distributions = cache(metadata.packages_distributions)
