"""Write files atomically, never over a user's file, and with text that stays text."""

import errno
import hashlib
import io
import os
import re
import unicodedata
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import pandas as pd
from filelock import FileLock

# The manifest is not hidden, so that it stays with a folder that is copied or sent.
MANIFEST = "rpht-bench-manifest.txt"
_MANIFEST_HEADER = b"# The checksums of the files that rpht-bench wrote. Keep this file with them."
_OWNER = b"study "
# Format 2 kept the manifest in two hidden files. Their lines take these prefixes.
_HIDDEN_MANIFESTS = {".written": b"", ".study": _OWNER}
# A spreadsheet evaluates a cell that starts with one of these, unless it is a plain number. An
# apostrophe is escaped too, so that `read_csv` can undo the escaping.
_NEEDS_APOSTROPHE = re.compile(r"^(?=['=+\-@\t\r])(?![-+]\d+(\.\d+)?\Z)")
_ACTIVE_FORMULA = re.compile(
    r"""\s*(?:
        [=+\-@].*(?:[^\W\d][\d.]*\s*\(|[|!])  # calls a function, a program (|) or a file (!)
        | =.*[^\w\s.=]                        # computes something
    )""",
    re.VERBOSE | re.DOTALL,
)


class Folder:
    """A folder in which this program replaces only the files that it wrote itself.

    A manifest lists the checksum of every file written. Any other file is the user's, even if it
    has the name of a generated one. The manifest also says which study the folder belongs to.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real_path = real_path(path)

    def write(self, name: str, content: str | bytes) -> str:
        """Write a file, beside any user's file of that name, and return the name that it got."""
        content = content.encode() if isinstance(content, str) else content
        name = self.free_name(name)
        self.register(name, content)  # first, so that a crash cannot leave the file unlisted
        write_atomically(self._real_path / name, content)
        return name

    def read(self, name: str) -> bytes | None:
        """Return what `write` wrote under this name, if anything."""
        path = self._real_path / self.free_name(name)
        return path.read_bytes() if path.exists() else None

    def write_csv(self, name: str, table: pd.DataFrame) -> str:
        return self.write(name, csv_text(table))

    def remove(self, name: str) -> None:
        """Delete what `write` wrote under this name, if anything."""
        (self._real_path / self.free_name(name)).unlink(missing_ok=True)

    def free_name(self, name: str) -> str:
        """Return `a.csv`, or `a.rpht-bench.csv` if the user has a file of the first name."""
        while self.is_foreign(name):
            name = Path(name).with_stem(f"{Path(name).stem}.rpht-bench").as_posix()
        return name

    def is_foreign(self, name: str) -> bool:
        """Tell whether this name is taken by something that the user made or edited."""
        path = self._real_path / name
        if not path.is_file():
            return path.exists() or path.is_symlink()
        versions = _with_each_line_end(path.read_bytes())
        return not any(_manifest_entry(name, content) in self._entries for content in versions)

    def register(self, name: str, content: bytes) -> None:
        """List a file in the manifest."""
        self._add(_manifest_entry(name, content))

    @property
    def has_manifest(self) -> bool:
        """Whether this program has written anything in the folder."""
        return bool(self._entries)

    @property
    def owner(self) -> str:
        """The marker of the study that has claimed the folder, or an empty string."""
        claims = (entry for entry in sorted(self._entries) if entry.startswith(_OWNER))
        return next(claims, b"").removeprefix(_OWNER).decode(errors="replace")

    def claim(self, owner: str) -> None:
        """Record the marker of the study that the folder belongs to."""
        self._add(_OWNER + owner.encode())

    def _add(self, entry: bytes) -> None:
        manifest = self._real_path / MANIFEST
        if not manifest.exists():
            lines = [_MANIFEST_HEADER, *sorted(self._entries | {entry})]
            write_atomically(manifest, b"\n".join(lines))
            for name in _HIDDEN_MANIFESTS:
                with suppress(OSError):
                    (self._real_path / name).unlink()
        elif entry not in self._entries:
            with manifest.open("ab") as file:
                file.write(b"\n" + entry)  # a new line, even if the last one was cut short
        self._entries.add(entry)

    @cached_property
    def _entries(self) -> set[bytes]:
        entries: set[bytes] = set()
        for name, prefix in (_HIDDEN_MANIFESTS | {MANIFEST: b""}).items():
            with suppress(OSError):
                lines = (self._real_path / name).read_bytes().splitlines()
                entries.update(prefix + line for line in lines if line)
        return entries


def _with_each_line_end(content: bytes) -> Iterator[bytes]:
    """Yield a file's content, and what it was if git has converted its line ends."""
    yield content
    with_line_feeds = content.replace(b"\r\n", b"\n")
    yield with_line_feeds
    yield with_line_feeds.replace(b"\n", b"\r\n")


def _manifest_entry(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()[:24]} {name}".encode()


def real_path(path: Path) -> Path:
    """Return the file that writing to `path` would reach, once its missing folders are made.

    Check this path before writing: `new/../a.csv` does not exist, but it would replace `a.csv`.
    """
    return Path(os.path.realpath(path))


@contextmanager
def writing_to(directory: Path) -> Iterator[None]:
    """Lock a results directory, so that two commands take turns to write in it."""
    directory.mkdir(parents=True, exist_ok=True)
    lock = FileLock(directory / ".rpht-bench.lock")
    try:
        lock.acquire()
    except OSError as error:  # on a disk without locks, each file is still written atomically
        if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
            raise
    try:
        yield
    finally:
        lock.release()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write a whole file, or leave the old one as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def csv_text(table: pd.DataFrame) -> str:
    """Format a table of results, with ten digits, and with any text like a formula escaped."""
    return _to_csv(table, lambda text: _NEEDS_APOSTROPHE.sub("'", text), float_format="%.10g")


def exact_csv_text(table: pd.DataFrame) -> tuple[str, list[str]]:
    """Format a table that must join back to the user's data, and list the text that was escaped.

    Numbers keep every digit, and text such as `+` or `-5 or less` stays as it is. Only a formula
    that a spreadsheet would run gets an apostrophe before it.
    """
    escaped: dict[str, None] = {}

    def escape(text: str) -> str:
        # Some spreadsheets take the full-width forms of these signs for the plain ones.
        if not _ACTIVE_FORMULA.match(unicodedata.normalize("NFKC", text)):
            return text
        escaped[text] = None
        return f"'{text}"

    return _to_csv(table, escape), list(escaped)


def _to_csv(
    table: pd.DataFrame, escape: Callable[[str], str], float_format: str | None = None
) -> str:
    def escape_cell(cell: object) -> object:
        return escape(cell) if isinstance(cell, str) else cell

    safe = table.copy()
    for position, (_, cells) in enumerate(table.items()):  # by position, since names may repeat
        if not pd.api.types.is_numeric_dtype(cells):
            safe.isetitem(position, cells.map(escape_cell))
    safe = safe.rename(columns=escape_cell)
    # With RFC 4180's line end, a cell that holds either of its characters is quoted.
    return safe.to_csv(index=False, float_format=float_format, lineterminator="\r\n")


def read_csv(path: Path, text_columns: list[str]) -> pd.DataFrame:
    """Read what `csv_text` wrote. In `text_columns`, names such as `NA` or `007` stay as typed."""
    content = path.read_bytes()
    if not content.endswith(b"\n"):
        raise ValueError(f"{path.name} is cut short")
    as_text = dict.fromkeys(text_columns, str)
    table = pd.read_csv(io.BytesIO(content), dtype=as_text, keep_default_na=False, na_values=[""])
    for name, cells in table.select_dtypes(exclude="number").items():
        is_text = name in text_columns
        table[name] = cells.fillna("").str.removeprefix("'") if is_text else pd.to_numeric(cells)
    return table
