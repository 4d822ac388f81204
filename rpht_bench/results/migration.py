"""Results that an earlier release stored, as today's format would have them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rpht_bench.files import MANIFEST, Folder
from rpht_bench.results.provenance import FORMAT_VERSION

FORMAT_1_EXAMPLES = "examples.json"  # not yet compressed
_MARKS = {
    "*.html": rb"<!-- Written by rpht-bench",
    "README*.md": rb"<!-- Written by rpht-bench",
    "provenance.json": rb'"format_version"',
    "runs.csv": rb"\Adataset,method,repeat,fold,status,message,",
    FORMAT_1_EXAMPLES: rb'\A\{("|\}\Z)',
    "spec.yaml": rb"(?m)^  per_dataset:",
    "summary.csv": rb"\Adataset,method,metric,mean,sd,low,high,runs,planned,",
    "pairs.csv": rb"\Adataset,method,against,effect,low,high,p,",
    "claims.csv": rb"\Aclaim,source,dataset,effect,low,high,p,verdict,",
    "figures/figures.json": rb'"drawn_from"',
    "tables/table_*.csv": rb"\Adataset,method,metric,published,measured,",
    "tables/table_*.md": rb"\A# (MOLA )?Table [\d.]+: ",
    "tables/table_*.tex": rb"\A% Needs booktabs",
}


def migrated(provenance: dict[str, Any], folder: Path) -> dict[str, Any]:
    if provenance["format_version"] > FORMAT_VERSION:
        raise ValueError("a newer rpht-bench wrote them")
    return _from_1(provenance, folder) if provenance["format_version"] == 1 else provenance


def _from_1(provenance: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Format 1 had one setup, and told a guard only by a method's parameters."""
    for dataset in provenance["datasets"].values():
        for name, params in dataset["methods"].items():
            unguarded = params.get("stepwise") or params.get("recursions")
            provenance["methods"][name]["guarded"] = bool(params.get("guard") and not unguarded)
    return provenance | {"experiment": folder.name, "protocol_repeats": provenance["full_repeats"]}


def is_format_1(folder: Path) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return json.loads((folder / "provenance.json").read_bytes())["format_version"] == 1
    return False


def adopt(directory: Path) -> None:
    """Format 1 kept no list of the files that it wrote. Make one, of those that bear its marks."""
    folders = [path.parent for path in directory.glob("*/provenance.json")]
    if not (old := [f for f in folders if is_format_1(f) and not (f / MANIFEST).exists()]):
        return
    for path in [*old, *([] if (directory / MANIFEST).exists() else [directory])]:
        folder = Folder(path)
        for file in _written_by_format_1(path):
            folder.register(file.relative_to(path).as_posix(), file.read_bytes())


def _written_by_format_1(folder: Path) -> Iterator[Path]:
    for pattern, mark in _MARKS.items():
        yield from (file for file in folder.glob(pattern) if re.search(mark, file.read_bytes()))
    with suppress(OSError, ValueError, KeyError, TypeError):
        for picture in json.loads((folder / "figures/figures.json").read_bytes())["pictures"]:
            files = (folder / f"figures/{picture['stem']}.{kind}" for kind in ("png", "pdf"))
            yield from filter(Path.is_file, files)
