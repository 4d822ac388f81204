"""A user's own Python files: found, imported without mixing them up, and carried to workers."""

import ast
import importlib
import importlib.util
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.methods.loaded import is_own, source_digest, user_modules
from rpht_bench.paths import PACKAGE, located, relative


@dataclass(frozen=True)
class UserFile:
    root: Path  # the folder that it is imported from
    name: str  # from there
    source: bytes

    @property
    def path(self) -> Path:
        return self.root / self.name


@dataclass(frozen=True)
class UserCode:
    module: str  # a dotted name, or the name of a .py file
    files: tuple[UserFile, ...]  # that module's first, then the user's others that it may import

    @property
    def root(self) -> Path:
        return self.files[0].root

    @property
    def digest(self) -> str:
        return digest(self.module, sorted((f.name, source_digest(f.source)) for f in self.files))

    @property
    def imports(self) -> set[str]:
        return {name for file in self.files for name in _imports(file)}

    def imported(self) -> ModuleType:
        """On another machine, or once a file has been edited, it is the planned code that runs."""
        intact = all(f.path.is_file() and f.path.read_bytes() == f.source for f in self.files)
        roots = [f.root for f in self.files] if intact else [_unpacked(self.files)]
        return _import(self.module, roots)


def find_user_code(module: str, folder: Path) -> UserCode | None:
    """A .py file, or a module in `folder`, the current one or the path. None if it is installed."""
    if module.endswith(".py"):
        file = located(module, folder).resolve()
        if not file.is_file():
            raise InputError(f"no such file: {folder / module}")
        module, roots = file.name, [file.parent]
    else:
        near = (root for root in (folder.resolve(), Path.cwd()) if any(_files_of(module, [root])))
        roots = [] if module.partition(".")[0] == PACKAGE.name else list(near)[:1]
    before = set(sys.modules)
    file = Path(getattr(_import(module, roots), "__file__", None) or "")
    if not is_own(file) or file.suffix != ".py":
        return None
    # The worker reports what a run really loads. This list only has to get the files there.
    roots += [root for entry in sys.path if is_own(root := Path(entry).resolve())]
    loaded = (name for name in user_modules() if name not in before)
    first = [(roots[0], module)] if module.endswith(".py") else list(_files_of(module, roots))[::-1]
    waiting = [*first, *(found for name in loaded for found in _files_of(name, roots))]
    files: dict[str, UserFile] = {}
    for root, name in waiting:
        if name not in files:
            files[name] = UserFile(root, name, (root / name).read_bytes())
            waiting += [found for each in _imports(files[name]) for found in _files_of(each, roots)]
    return UserCode(module, tuple(files.values())) if first else None


def moved_classes(value: Any, source: Path, destination: Path) -> Any:
    """Plain data with each `file.py:Class` in it named from `destination`, not from `source`."""
    if isinstance(value, dict):
        return {key: moved_classes(inner, source, destination) for key, inner in value.items()}
    if isinstance(value, list):
        return [moved_classes(inner, source, destination) for inner in value]
    file, _, class_name = value.rpartition(":") if isinstance(value, str) else ("", "", "")
    if not file.endswith(".py"):
        return value
    return f"{relative(located(file, source), destination)}:{class_name}"


@contextmanager
def isolated(folder: Path) -> Iterator[None]:
    """Import the user's modules afresh, and forget them afterwards.

    Two folders may each have a `helpers.py`, and a notebook may hold one that was edited since.
    """
    near = folder.resolve(), Path.cwd()
    hidden = {
        name: sys.modules.pop(name)
        for name, file in user_modules().items()
        if file.suffix == ".py" and any(map(file.is_relative_to, near))
    }
    path, before = sys.path.copy(), set(sys.modules)
    try:
        yield
    finally:
        for name, file in user_modules().items():
            if name not in before and file.suffix == ".py":
                del sys.modules[name]
        sys.modules.update(hidden)
        sys.path[:] = path


def _import(module: str, roots: list[Path]) -> ModuleType:
    for root in map(str, reversed(roots)):
        if root not in sys.path[: len(roots)]:
            sys.path.insert(0, root)
            importlib.invalidate_caches()
            # Cached bytecode is trusted by size and whole seconds, which a quick edit may keep.
            sys.dont_write_bytecode = True
    if not module.endswith(".py"):
        return importlib.import_module(module)
    file = roots[0] / module
    # Under its own name if that is free, so that processes which it starts can import it too.
    for name in (file.stem.replace(".", "_"), f"own_{digest(str(file))}"):
        if name not in sys.modules:
            spec: Any = importlib.util.spec_from_file_location(name, file)
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        if getattr(sys.modules[name], "__file__", None) == str(file):
            break
    return sys.modules[name]


def _files_of(module: str, roots: list[Path]) -> Iterator[tuple[Path, str]]:
    """The files that importing `module` runs: each package's `__init__.py`, and then its own."""
    words = module.split(".")
    stems = ["/".join(words[: index + 1]) for index in range(len(words))]
    names = [name for stem in stems for name in (f"{stem}/__init__.py", f"{stem}.py")]
    for root in roots:
        if found := [(root, n) for n in names if (root / n).is_file() and is_own(root / n)]:
            yield from found
            return


def _imports(file: UserFile) -> Iterator[str]:
    """Every module that the file names, even within a function."""
    for node in ast.walk(ast.parse(file.source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.name.split("/")[: -node.level] if node.level else []
            for alias in node.names:
                yield ".".join(filter(None, [*package, node.module, alias.name]))


@cache
def _unpacked(files: tuple[UserFile, ...]) -> Path:
    folder = Path(tempfile.mkdtemp()).resolve()  # a worker's temporary files go when it stops
    for file in files:
        (copy := folder / file.name).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.source)
    return folder
