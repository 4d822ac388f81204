"""Open results that an earlier release stored."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rpht_bench.files import Folder
from rpht_bench.results.provenance import FORMAT_VERSION

FORMAT_1_PLOT_DATA = "examples.json"  # later formats compress it
# Each kind of file that format 1 wrote, with a pattern that its content matches.
_FORMAT_1_FILES = {
    "*.html": rb"<!-- Written by rpht-bench",
    "README*.md": rb"<!-- Written by rpht-bench",
    "provenance.json": rb'"format_version"',
    "runs.csv": rb"\Adataset,method,repeat,fold,status,message,",
    FORMAT_1_PLOT_DATA: rb'\A\{("|\}\Z)',
    "spec.yaml": rb"(?m)^  per_dataset:",
    "summary.csv": rb"\Adataset,method,metric,mean,sd,low,high,runs,planned,",
    "pairs.csv": rb"\Adataset,method,against,effect,low,high,p,",
    "claims.csv": rb"\Aclaim,source,dataset,effect,low,high,p,verdict,",
    "figures/figures.json": rb'"drawn_from"',
    "tables/table_*.csv": rb"\Adataset,method,metric,published,measured,",
    "tables/table_*.md": rb"\A# (MOLA )?Table [\d.]+: ",
    "tables/table_*.tex": rb"\A% Needs booktabs",
}
# Format 2 recorded none of these facts, which the code of that release derived from names.
_METHOD_ROLES = {"dummy": "dummy", "linear": "linear", "1nn": "nearest-neighbour"}
_BEYOND_THE_PAPERS = ("as-printed", "clustering-scaled", "modern", "suite", "vowel-by-speaker")
_SWEEPS = ("population", "tolerance")  # each was named after the parameter that it varied


def migrated(provenance: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Bring the content of a provenance.json up to date. Its `format_version` stays as it was."""
    version = provenance["format_version"]
    if version > FORMAT_VERSION:
        raise ValueError("a newer rpht-bench wrote them")
    if version == 1:
        provenance = _from_1_to_2(provenance, folder)
    if version <= 2:
        provenance = _from_2_to_3(provenance)
    return provenance


def _from_1_to_2(provenance: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Format 1 had one setup, and only a method's parameters showed that it had a guard."""
    for dataset in provenance["datasets"].values():
        for name, params in dataset["methods"].items():
            unguarded = params.get("stepwise") or params.get("recursions")
            provenance["methods"][name]["guarded"] = bool(params.get("guard") and not unguarded)
    return provenance | {"experiment": folder.name, "protocol_repeats": provenance["full_repeats"]}


def _from_2_to_3(provenance: dict[str, Any]) -> dict[str, Any]:
    """Add the roles of the experiment and of its methods, and its baseline."""
    experiment, methods = provenance["experiment"], provenance["methods"]
    for method in methods.values():
        method["role"] = _METHOD_ROLES.get(method["use"])
    boosters = (name for name, method in methods.items() if method["use"] == "catboost")
    provenance["baseline"] = next(boosters, None)
    for claim in provenance.get("claims", {}).values():
        claim.pop("gist", None)  # claims no longer have this key
    if not provenance["bundled"]:
        return provenance

    if experiment in _SWEEPS:
        for dataset in provenance["datasets"].values():
            for name, params in dataset["methods"].items():
                grid = {experiment: params[experiment]}
                methods[name] |= {"entry": methods[name]["use"], "grid": grid}
    if experiment in _BEYOND_THE_PAPERS:
        return provenance | {"role": "beyond"}
    role = "sensitivity" if experiment.startswith("sensitivity-") else "tables"
    return provenance | {"role": role, "paper": "mola" if "mola" in experiment else "thesis"}


def is_format_1(folder: Path) -> bool:
    """Return whether a folder holds results in format 1."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return json.loads((folder / "provenance.json").read_bytes())["format_version"] == 1
    return False


def register_format_1_files(directory: Path) -> None:
    """Register the files of format 1 as generated, since it kept no list of what it wrote."""
    folders = [path.parent for path in directory.glob("*/provenance.json")]
    unlisted = [path for path in folders if is_format_1(path) and not Folder(path).has_manifest]
    if unlisted and not Folder(directory).has_manifest:
        unlisted.append(directory)
    for path in unlisted:
        folder = Folder(path)
        for file in _written_by_format_1(path):
            folder.register(file.relative_to(path).as_posix(), file.read_bytes())


def _written_by_format_1(folder: Path) -> Iterator[Path]:
    for pattern, mark in _FORMAT_1_FILES.items():
        yield from (file for file in folder.glob(pattern) if re.search(mark, file.read_bytes()))
    with suppress(OSError, ValueError, KeyError, TypeError):
        for picture in json.loads((folder / "figures/figures.json").read_bytes())["pictures"]:
            files = (folder / f"figures/{picture['stem']}.{kind}" for kind in ("png", "pdf"))
            yield from filter(Path.is_file, files)
