"""Write files whole or not at all, never over someone else's, and as text that stays text."""

import errno
import hashlib
import io
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import pandas as pd
from filelock import FileLock

# A spreadsheet runs a cell that starts with one of these, unless it is a plain number.
_NEEDS_APOSTROPHE = re.compile(r"^(?=['=+\-@\t\r])(?![-+]\d+(\.\d+)?\Z)")
MANIFEST = ".written"


class Folder:
    """Writes under `path`, and lists the checksum of each file that it writes in a manifest.

    A file that the manifest does not vouch for is the user's, even under a name of ours.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def write(self, name: str, content: str | bytes) -> str:
        """Write a file, beside any of the user's that has its name. Returns the name used."""
        content = content.encode() if isinstance(content, str) else content
        name = self.free_name(name)
        self.register(name, content)  # first, so that a crash cannot leave a file unlisted
        write_atomically(self.path / name, content)
        return name

    def read(self, name: str) -> bytes | None:
        """What `write` wrote under this name, if anything."""
        path = self.path / self.free_name(name)
        return path.read_bytes() if path.exists() else None

    def write_csv(self, name: str, table: pd.DataFrame) -> str:
        return self.write(name, csv_text(table))

    def remove(self, name: str) -> None:
        """Delete what `write` wrote under this name, if anything."""
        (self.path / self.free_name(name)).unlink(missing_ok=True)

    def free_name(self, name: str) -> str:
        """`a.csv`, or `a.rpht-bench.csv` if the first is the user's."""
        while self.is_foreign(name):
            name = Path(name).with_stem(f"{Path(name).stem}.rpht-bench").as_posix()
        return name

    def is_foreign(self, name: str) -> bool:
        """Whether something has this name that we did not write, or that has changed since."""
        if not (path := self.path / name).is_file():
            return path.exists() or path.is_symlink()
        return _entry(name, path.read_bytes()) not in self._entries

    def register(self, name: str, content: bytes) -> None:
        if (entry := _entry(name, content)) not in self._entries:
            self.path.mkdir(parents=True, exist_ok=True)
            with (self.path / MANIFEST).open("ab") as manifest:
                manifest.write(b"\n" + entry)  # on a line of its own, even after one cut short
            self._entries.add(entry)

    @cached_property
    def _entries(self) -> set[bytes]:
        with suppress(FileNotFoundError):
            return set((self.path / MANIFEST).read_bytes().splitlines())
        return set()


def _entry(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()[:24]} {name}".encode()


@contextmanager
def writing_to(directory: Path) -> Iterator[None]:
    """Held while results are written, so that two commands take turns."""
    directory.mkdir(parents=True, exist_ok=True)
    lock = FileLock(directory / ".rpht-bench.lock")
    try:
        lock.acquire()
    except OSError as error:  # on a disk without locks, each file is still written whole
        if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
            raise
    try:
        yield
    finally:
        lock.release()


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def csv_text(table: pd.DataFrame) -> str:
    def as_text(cell: object) -> object:
        return _NEEDS_APOSTROPHE.sub("'", cell) if isinstance(cell, str) else cell

    safe = table.copy()
    for place, (_, cells) in enumerate(table.items()):  # by place, since names may repeat
        if not pd.api.types.is_numeric_dtype(cells):
            safe.isetitem(place, cells.map(as_text))
    # RFC 4180's line end, which also gets a cell quoted if it holds either character.
    safe = safe.rename(columns=as_text)
    return safe.to_csv(index=False, float_format="%.10g", lineterminator="\r\n")


def read_csv(path: Path, text_columns: list[str]) -> pd.DataFrame:
    """Read what `csv_text` made. Names such as `NA` or `007` in `text_columns` stay as typed."""
    if not (content := path.read_bytes()).endswith(b"\n"):
        raise ValueError(f"{path.name} is cut short")
    as_text = dict.fromkeys(text_columns, str)
    table = pd.read_csv(io.BytesIO(content), dtype=as_text, keep_default_na=False, na_values=[""])
    for name, cells in table.select_dtypes(exclude="number").items():
        is_text = name in text_columns
        table[name] = cells.fillna("").str.removeprefix("'") if is_text else pd.to_numeric(cells)
    return table
