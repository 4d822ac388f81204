"""Open a file and hand it to the reader of its format, which its content tells."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias
from zipfile import BadZipFile, ZipFile

import pandas as pd
from charset_normalizer import from_bytes

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.arff import read_arff
from rpht_bench.tabular.readers.columns import Table, listed
from rpht_bench.tabular.readers.delimited import read_delimited
from rpht_bench.tabular.readers.frames import read_frame, read_parquet
from rpht_bench.tabular.readers.libsvm import read_libsvm
from rpht_bench.tabular.readers.proben import read_proben
from rpht_bench.tabular.readers.workbook import read_workbook

Source: TypeAlias = Path | pd.DataFrame

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COMPRESSED: dict[bytes, Callable[[BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_NO_DATA = re.compile(r"\..*|index|(readme|licen[cs]e).*|.*\.(names|md|pdf)", re.IGNORECASE)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OPENINGS = {
    re.compile(rb"(?>\s++|%.*+)*+@(relation|attribute)", re.IGNORECASE): read_arff,
    re.compile(rb"\s*+(bool|real)_in\s*="): read_proben,
    # Rows of zeros have only a label. A time such as 1:30 is followed by no other pair.
    re.compile(
        # In early Python 3.11, a possessive repeat loses its place unless its group is atomic.
        rb"(?>\s++|#.*+|[-+.\d]++[ \t]*+\n)*+[-+.\deE]++"
        rb"(?>[ \t]++(?:qid|\d++):[-+.\deE]++)++[ \t]*+[#\n]"
    ): read_libsvm,
}


def open_table(path: Source, options: ReadOptions, known: set[str] | None = None) -> Table:
    """`known` holds the training file's folded headers, if this file is to be read like it."""
    if isinstance(path, pd.DataFrame):
        return read_frame(Table("the data frame", decimal=options.decimal), path)
    table = Table(path, decimal=options.decimal)
    content = _unpacked(table, _read_bytes(path))
    if content.startswith((_ZIP, _XLS)):
        return read_workbook(table, content, options, known)
    if options.sheet is not None and known is None:
        raise InputError(f"{path}: only a workbook has sheets; leave `sheet` out")
    if content.startswith(b"PAR1") and content.endswith(b"PAR1"):
        return read_parquet(table, content)
    content = _as_utf8(path, content)
    for opening, read in _OPENINGS.items():
        if opening.match(content):
            return read(table, content)
    if re.match(rb'\s*+(\[?\s*\{\s*"|\[\s*\[|[\[{]\n|<[?!])', content):
        raise InputError(f"{path}: JSON, XML and HTML are not read; save the table as CSV")
    return read_delimited(table, content, options, known)


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            beside = [each.name for each in path.parent.glob("*") if each.is_file()]
            hint = "".join(
                f"; did you mean {n!r}?" for n in get_close_matches(path.name, beside, 1)
            )
            raise InputError(f"{path}: no such file{hint}")
        if not path.is_file():
            raise InputError(f"{path}: this is not a file; name the data file")
        limits.check(path, "bytes", path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def _unpacked(table: Table, content: bytes) -> bytes:
    """What an archive holds. Unpacking stops at the limit, whatever size the archive claims."""
    try:
        for _ in range(3):  # a zip of a gzip of a workbook, at most
            openers = [opener for magic, opener in _COMPRESSED.items() if re.match(magic, content)]
            if openers:
                packed = openers[0](BytesIO(content))
            elif not (content.startswith(_ZIP) and (packed := _open_member(table, content))):
                return content
            with packed:
                content = packed.read(limits.LIMITS["bytes"] + 1)
            limits.check(table.path, "bytes", len(content))
    except InputError:
        raise
    except (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error, lzma.LZMAError):
        problem = "a damaged or encrypted archive or workbook; save it again"
        raise InputError(f"{table.path}: {problem}") from None
    raise InputError(f"{table.path}: archives within archives are not read; unpack it first")


def _open_member(table: Table, content: bytes) -> Any:
    """A zip archive's one data file, or None if the archive is a workbook."""
    archive = ZipFile(BytesIO(content))
    if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
        limits.check(table.path, "bytes", sum(member.file_size for member in archive.infolist()))
        return None
    files = [name for name in archive.namelist() if not name.endswith("/")]
    names = [name for name in files if not _NO_DATA.fullmatch(PurePosixPath(name).name)]
    if len(names) != 1:
        held = listed([repr(name) for name in names], at_most=6) or "no data file"
        raise InputError(f"{table.path}: the archive holds {held}; unpack the one to read")
    table.notes.append(f"Read {names[0]!r} from the archive.")
    return archive.open(names[0])


def _as_utf8(path: Path, content: bytes) -> bytes:
    """The text in UTF-8, with a line feed at the end of each line."""
    # Tables look like noise to the library's test for prose. With next to nothing to sample, it
    # takes the first encoding in which all the bytes are valid.
    found = from_bytes(content, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()
    if found is None or b"\0" in (text := str(found).encode()):
        raise InputError(f"{path}: this is not a text table; save it as CSV in UTF-8, or as xlsx")
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    return text if text.endswith(b"\n") else text + b"\n"
