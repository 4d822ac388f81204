"""Results that an earlier release stored, as today's format would have them."""

from pathlib import Path
from typing import Any

from rpht_bench.experiment.provenance import FORMAT_VERSION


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
