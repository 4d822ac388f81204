"""Open a file, unpack and decode it, and choose the reader by its content."""

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from collections.abc import Callable
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, TypeAlias
from zipfile import BadZipFile, ZipFile

import pandas as pd
from charset_normalizer import from_bytes

from rpht_bench.data import limits
from rpht_bench.errors import InputError, listed
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.arff import is_arff, read_arff
from rpht_bench.tabular.readers.columns import Table, TrainingHeader
from rpht_bench.tabular.readers.delimited import read_delimited
from rpht_bench.tabular.readers.frames import read_frame, read_parquet
from rpht_bench.tabular.readers.libsvm import is_libsvm, read_libsvm
from rpht_bench.tabular.readers.proben import is_proben, read_proben
from rpht_bench.tabular.readers.workbook import read_workbook


class NamedFrame(NamedTuple):
    """A data frame, and what messages call it."""

    name: str
    frame: pd.DataFrame

    def __str__(self) -> str:
        return self.name


Source: TypeAlias = Path | pd.DataFrame | NamedFrame

_ZIP, _XLS, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_DECOMPRESSORS: dict[bytes, Callable[[BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_MAX_ARCHIVE_DEPTH = 3  # a zip of a gzip of a workbook
_NOT_DATA = re.compile(r"\..*|index|(readme|licen[cs]e).*|.*\.(names|md|pdf)", re.IGNORECASE)
_JSON_OR_XML = re.compile(rb'\s*+(\[?\s*\{\s*"|\[\s*\[|[\[{]\n|<[?!])')


def open_table(
    source: Source, options: ReadOptions, training: TrainingHeader | None = None
) -> Table:
    """Read a file or a data frame. Give `training` if it is to be read like a training table."""
    if isinstance(source, pd.DataFrame):
        source = NamedFrame("the data frame", source)
    if isinstance(source, NamedFrame):
        table = Table(source.name, options, training, decimal=options.decimal)
        return read_frame(table, source.frame)

    table = Table(source, options, training, decimal=options.decimal)
    content = _unpack(table, _read_bytes(source))
    if content.startswith((_ZIP, _XLS)):
        return read_workbook(table, content)
    if options.sheet is not None and not training:
        raise InputError(f"{source}: only a workbook has sheets; leave --sheet out")
    if content.startswith(_PARQUET) and content.endswith(_PARQUET):
        return read_parquet(table, content)

    content = _to_utf8(table, content)
    if is_arff(content):
        return read_arff(table, content)
    if is_proben(content):
        return read_proben(table, content)
    if is_libsvm(content):
        return read_libsvm(table, content)
    if _JSON_OR_XML.match(content):
        raise InputError(f"{source}: JSON, XML and HTML are not read; save the table as CSV")
    return read_delimited(table, content)


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            siblings = [sibling.name for sibling in path.parent.glob("*") if sibling.is_file()]
            nearest = get_close_matches(path.name, siblings, n=1)
            hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
            raise InputError(f"{path}: no such file{hint}")
        if not path.is_file():
            raise InputError(f"{path}: this is not a file; name the data file")
        limits.check(path, "bytes", path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def _unpack(table: Table, content: bytes) -> bytes:
    """Return what an archive holds. Unpacking stops at the limit, whatever size it claims."""
    try:
        for _ in range(_MAX_ARCHIVE_DEPTH):
            packed = _open_archive(table, content)
            if packed is None:
                return content
            with packed:
                content = packed.read(limits.LIMITS["bytes"] + 1)
            limits.check(table.path, "bytes", len(content))
    except InputError:
        raise
    except (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error, lzma.LZMAError):
        problem = "the archive or workbook is damaged or encrypted; save it again"
        raise InputError(f"{table.path}: {problem}") from None
    raise InputError(f"{table.path}: archives within archives are not read; unpack it first")


def _open_archive(table: Table, content: bytes) -> IO[bytes] | None:
    """Open the one data file in an archive. Return None for a workbook or any other content."""
    for signature, decompress in _DECOMPRESSORS.items():
        if re.match(signature, content):
            return decompress(BytesIO(content))
    if not content.startswith(_ZIP):
        return None
    archive = ZipFile(BytesIO(content))
    is_workbook = {"[Content_Types].xml", "content.xml"} & set(archive.namelist())
    if is_workbook:
        limits.check(table.path, "bytes", sum(member.file_size for member in archive.infolist()))
        return None
    files = [name for name in archive.namelist() if not name.endswith("/")]
    names = [name for name in files if not _NOT_DATA.fullmatch(PurePosixPath(name).name)]
    if len(names) != 1:
        contents = listed([repr(name) for name in names], at_most=6) or "no data file"
        raise InputError(f"{table.path}: the archive holds {contents}; unpack the one to read")
    table.notes.append(f"Read {names[0]!r} from the archive.")
    return archive.open(names[0])


def _to_utf8(table: Table, content: bytes) -> bytes:
    """Return the text in UTF-8, with a line feed at the end of each line."""
    encoding = _choose_encoding(table, content)
    problem = (
        f"{table.path}: this is not a text table in {table.options.encoding or 'UTF-8'}; name its "
        "encoding with --encoding, or save it as CSV in UTF-8 or as xlsx"
    )
    try:
        text = content if encoding == "utf_8" else content.decode(encoding).encode()
    except UnicodeError:
        raise InputError(problem) from None
    if b"\0" in text:
        raise InputError(problem)
    text = text.removeprefix(codecs.BOM_UTF8)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text if text.endswith(b"\n") else text + b"\n"


def _choose_encoding(table: Table, content: bytes) -> str:
    """Return the user's encoding, or else detect it. A second table may always be in Unicode."""
    given = table.options.encoding
    if given and not table.training:
        return codecs.lookup(given).name
    # Tables look like noise to the library's test for prose. With next to nothing to sample, it
    # takes the first of these encodings in which all the bytes are valid.
    candidates = ["utf_8", "utf_16", "utf_32", given or "cp1252"]
    match = from_bytes(content, steps=1, chunk_size=1, threshold=10, cp_isolation=candidates).best()
    encoding = candidates[-1] if match is None else match.encoding
    if encoding not in ("utf_8", given):
        hint = "" if given else " (--encoding overrides this)"
        table.notes.append(f"The file is not UTF-8, so it was read as {encoding}{hint}.")
    return encoding
