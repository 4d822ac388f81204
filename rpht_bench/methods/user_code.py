"""Find a user's Python files, import them without mixing them up, and carry them to workers."""

import ast
import importlib
import importlib.util
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.methods.loaded import is_user_file, source_digest, user_modules
from rpht_bench.paths import PACKAGE, located, relative


@dataclass(frozen=True)
class UserFile:
    """One of the user's Python files, as it was when the runs were planned."""

    root: Path  # the folder that it is imported from
    name: str  # its path from `root`
    source: bytes

    @property
    def path(self) -> Path:
        return self.root / self.name

    @property
    def is_unchanged(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self.source


@dataclass(frozen=True)
class UserCode:
    """A user's module, with the user's other files that it may import."""

    module: str  # a dotted name, or the name of a .py file
    files: tuple[UserFile, ...]  # the module's own file comes first

    @property
    def root(self) -> Path:
        return self.files[0].root

    @property
    def source_digest(self) -> str:
        """A digest of the code, wherever it is."""
        sources = sorted((file.name, source_digest(file.source)) for file in self.files)
        return digest(self.module, sources)

    @property
    def digest(self) -> str:
        """A digest of the code and its folder, since each copy may load other files."""
        return digest(self.source_digest, str(self.root))

    @property
    def imports(self) -> set[str]:
        return {name for file in self.files for name in _imports(file)}

    def imported(self) -> ModuleType:
        """Import the planned code, from a temporary copy if its files are missing or edited."""
        if all(file.is_unchanged for file in self.files):
            return _import(self.module, [file.root for file in self.files])
        return _import(self.module, [_temporary_copy(self.files)])


def find_user_code(module: str, folder: Path) -> UserCode | None:
    """Import a .py file, or a module from `folder`, the current folder or Python's path.

    Returns None if the module belongs to an installed library.
    """
    roots = []
    if module.endswith(".py"):
        file = located(module, folder).resolve()
        if not file.is_file():
            raise InputError(f"no such file: {folder / module}")
        module, roots = file.name, [file.parent]
    elif module.partition(".")[0] != PACKAGE.name:
        roots = [root for root in (folder.resolve(), Path.cwd()) if _files_of(module, [root])][:1]

    already_loaded = set(sys.modules)
    file = Path(getattr(_import(module, roots), "__file__", None) or "")
    if not is_user_file(file) or file.suffix != ".py":
        return None
    roots += filter(is_user_file, (Path(entry).resolve() for entry in sys.path))
    own_files = [(roots[0], module)] if module.endswith(".py") else _files_of(module, roots)[::-1]
    if not own_files:
        return None
    newly_loaded = [name for name in user_modules() if name not in already_loaded]
    return UserCode(module, _with_imports(own_files + _files_of_all(newly_loaded, roots), roots))


def moved_classes(value: Any, source: Path, destination: Path) -> Any:
    """Rewrite each `file.py:Class` in plain data, from the folder `source` to `destination`."""
    if isinstance(value, dict):
        return {key: moved_classes(inner, source, destination) for key, inner in value.items()}
    if isinstance(value, list):
        return [moved_classes(inner, source, destination) for inner in value]
    if not isinstance(value, str):
        return value
    file, _, class_name = value.rpartition(":")
    if not file.endswith(".py"):
        return value
    return f"{relative(located(file, source), destination)}:{class_name}"


@contextmanager
def isolated(folder: Path) -> Iterator[None]:
    """Import the user's modules afresh within this block, and forget them afterwards.

    Two folders may each have a `helpers.py`, and a notebook may hold a module that was edited
    after it was imported.
    """
    nearby = folder.resolve(), Path.cwd()
    hidden = {
        name: sys.modules.pop(name)
        for name, file in user_modules().items()
        if file.suffix == ".py" and any(map(file.is_relative_to, nearby))
    }
    path, already_loaded = sys.path.copy(), set(sys.modules)
    try:
        yield
    finally:
        for name, file in user_modules().items():
            if name not in already_loaded and file.suffix == ".py":
                del sys.modules[name]
        sys.modules.update(hidden)
        sys.path[:] = path


def _import(module: str, roots: list[Path]) -> ModuleType:
    for root in map(str, reversed(roots)):
        if root not in sys.path[: len(roots)]:
            sys.path.insert(0, root)
            importlib.invalidate_caches()
            # Python trusts cached bytecode by size and whole seconds, and could miss a quick edit.
            sys.dont_write_bytecode = True
    if not module.endswith(".py"):
        return importlib.import_module(module)
    file = roots[0] / module
    # Prefer the file's own name, so that the processes that it starts can import it too.
    for name in (file.stem.replace(".", "_"), f"user_{digest(str(file))}"):
        if name not in sys.modules:
            _import_file(file, name)
        if getattr(sys.modules[name], "__file__", None) == str(file):
            break
    return sys.modules[name]


def _import_file(file: Path, name: str) -> None:
    spec: Any = importlib.util.spec_from_file_location(name, file)
    sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise


def _with_imports(start: list[tuple[Path, str]], roots: list[Path]) -> tuple[UserFile, ...]:
    """Read these files, and all of the user's files that they import, directly or not.

    This is enough to send the code to a worker, which then reports what a run really loaded.
    """
    files: dict[str, UserFile] = {}
    queue = list(start)
    while queue:
        root, name = queue.pop(0)
        if name not in files:
            files[name] = UserFile(root, name, (root / name).read_bytes())
            queue += _files_of_all(_imports(files[name]), roots)
    return tuple(files.values())


def _files_of_all(modules: Iterable[str], roots: list[Path]) -> list[tuple[Path, str]]:
    return [file for module in modules for file in _files_of(module, roots)]


def _files_of(module: str, roots: list[Path]) -> list[tuple[Path, str]]:
    """List the user's files that importing `module` runs, as (root, path from the root).

    Each package's `__init__.py` comes first, and the module's own file last.
    """
    words = module.split(".")
    if words[0] == PACKAGE.name:  # another copy on Python's path is not the user's code
        return []
    stems = ["/".join(words[: index + 1]) for index in range(len(words))]
    names = [name for stem in stems for name in (f"{stem}/__init__.py", f"{stem}.py")]
    for root in roots:
        present = [name for name in names if (root / name).is_file() and is_user_file(root / name)]
        if present:
            return [(root, name) for name in present]
    return []


def _imports(file: UserFile) -> Iterator[str]:
    """Yield every module that the file's import statements name, even within a function."""
    for node in ast.walk(ast.parse(file.source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.name.split("/")[: -node.level] if node.level else []
            for alias in node.names:
                yield ".".join(filter(None, [*package, node.module, alias.name]))


@cache
def _temporary_copy(files: tuple[UserFile, ...]) -> Path:
    folder = Path(tempfile.mkdtemp()).resolve()  # deleted with the worker's other temporary files
    for file in files:
        copy = folder / file.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.source)
    return folder
