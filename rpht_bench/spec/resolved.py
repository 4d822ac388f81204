"""A spec for just the runs in a folder, with every default written out and paths from there."""

from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.methods.user_code import moved_classes
from rpht_bench.spec.cell import Cell
from rpht_bench.spec.model import MethodEntry
from rpht_bench.spec.plan import Plan, unreached
from rpht_bench.yaml_file import yaml_text


def resolved_spec(plan: Plan, cells: list[Cell], repeats: int, folder: Path) -> str:
    """It names only the methods of `cells`, and leaves out whatever else would need the others."""
    spec = plan.spec
    methods = [
        _resolved_entry(entry.with_settings(plan.forced), own)
        for entry in spec.methods
        if (own := [cell for cell in cells if cell.entry == entry.label])
    ]
    names = {*(entry["name"] for entry in methods), *plan.datasets}
    content = spec.model_dump(exclude_none=True) | {
        "datasets": [each.model_dump(mode="json", exclude_defaults=True) for each in spec.datasets],
        "methods": methods,
        "setups": [plan.setup],
        "params": _reaching(spec.params | plan.forced, cells),
        "choices": _resolved_choices(spec.choices, cells, names),
        "repeats": repeats,
        "seed": plan.seed,
    }
    if spec.control not in [cell.label for cell in cells]:
        content.pop("control", None)
    if len(methods) < len(spec.methods):
        content.pop("claims", None)
    return yaml_text(rebased(content, plan.file.parent, folder))


def rebased(spec: dict[str, Any], source: Path, destination: Path) -> dict[str, Any]:
    """A spec whose paths start from `source`, with its paths from `destination`."""

    def moved(entry: dict[str, Any], *keys: str) -> dict[str, Any]:
        files = {key: paths.located(entry[key], source) for key in keys if key in entry}
        return entry | {key: paths.relative(file, destination) for key, file in files.items()}

    datasets = [moved(entry, "path", "test") for entry in spec["datasets"]]
    return moved(moved_classes(spec, source, destination), "claims") | {"datasets": datasets}


def _resolved_entry(entry: MethodEntry, cells: list[Cell]) -> dict[str, Any]:
    """Parameters that all its unvaried cells share, then what tells them apart."""
    plain = [cell.params for cell in cells if not cell.record.choice] or [{}]
    common = {
        name: value
        for name, value in plain[0].items()
        if name not in entry.grid and all(name in each and each[name] == value for each in plain)
    }
    held = entry.model_dump(include={"per_dataset", "grid", "tune"}, exclude_defaults=True)
    return {"name": entry.label, "use": entry.used, "params": entry.params | common} | held


def _resolved_choices(
    choices: dict[str, Any], cells: list[Cell], names: set[str]
) -> dict[str, Any]:
    resolved: dict[str, Any] = {}
    varied = {cell.record.choice for cell in cells}
    for choice, values in choices.items():
        for value in (value for value in values if (choice, value) in varied):
            settings = _reaching(values[value], cells)
            if "only" in settings:
                settings["only"] = [name for name in settings["only"] if name in names]
            resolved.setdefault(choice, {})[value] = settings
    return resolved


def _reaching(settings: dict[str, Any], cells: list[Cell]) -> dict[str, Any]:
    idle = unreached(settings, cells)
    return {name: value for name, value in settings.items() if name not in idle}
