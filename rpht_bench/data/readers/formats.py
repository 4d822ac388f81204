"""Open a file and hand it to the reader of its format, which its content tells."""

import gzip
import re
from pathlib import Path

from charset_normalizer import from_bytes

from rpht_bench.data import limits
from rpht_bench.data.readers.arff import read_arff
from rpht_bench.data.readers.delimited import read_delimited
from rpht_bench.data.readers.grid import Grid
from rpht_bench.data.readers.workbook import read_workbook
from rpht_bench.errors import InputError

_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08]")


def read_grid(path: Path, sheet: str | int | None, decimal: str | None) -> Grid:
    content = _read_bytes(path)
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    if content.startswith(b"PK\x03\x04"):
        return read_workbook(path, content, sheet, decimal or ".")
    if sheet is not None:
        raise InputError(f"{path}: only an xlsx workbook has sheets; leave `sheet` out")
    # Tables look like noise to the library's test for prose. With next to nothing to sample, it
    # takes the first encoding in which all the bytes are valid.
    decoded = from_bytes(
        content, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS
    ).best()
    if decoded is None or _CONTROL_CHARACTER.search(str(decoded)):
        raise InputError(f"{path}: this is not a text table; save it as CSV in UTF-8, or as xlsx")
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n")
    limits.check(path, "rows", text.count("\n"))
    lines = text.split("\n")
    opening = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    if opening.lower().startswith(("@relation", "@attribute")):
        return read_arff(path, lines)
    if re.match(r'\[?\s*\{\s*"|\[\s*\[|[\[{]$|<[?!]', opening):
        raise InputError(f"{path}: JSON, XML and HTML are not read; save the table as CSV")
    return read_delimited(path, lines)


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            problem = "this is not a file; name the data file" if path.exists() else "no such file"
            raise InputError(f"{path}: {problem}")
        limits.check(path, "bytes", path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
