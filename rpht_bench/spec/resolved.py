"""Write the spec that a results folder keeps: the methods that ran, with all their defaults."""

from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.methods.pickled import UNSAVED
from rpht_bench.methods.user_code import moved_classes
from rpht_bench.spec.expand import with_settings
from rpht_bench.spec.model import MethodEntry
from rpht_bench.spec.plan import Cell, Plan, unused_settings
from rpht_bench.yaml_file import yaml_text

_UNSAVED_NOTICE = """\
# This spec cannot be run as it is. Each <unsaved ...> stands for a data frame or another object
# that was given to `run` in Python, and this folder holds no copy of it. Replace a `frame` with
# the `path` of a file, and a class with file.py:Class, or run the study from Python again.
"""


def resolved_spec(plan: Plan, cells: list[Cell], repeats: int, folder: Path) -> str:
    """Write a spec for the methods of `cells`, without anything that needs the other methods."""
    spec, methods = plan.spec, []
    for entry in spec.methods:
        entry_cells = [cell for cell in cells if cell.entry == entry.result_name]
        if entry_cells:
            methods.append(_resolved_entry(with_settings(entry, plan.settings), entry_cells))
    names = {*(entry["name"] for entry in methods), *plan.datasets}
    content = spec.model_dump(exclude_none=True) | {
        "title": spec.title or plan.path.stem,
        "datasets": [
            entry.model_dump(mode="json", exclude_defaults=True) for entry in spec.datasets
        ],
        "methods": methods,
        "setups": [plan.setup],
        "params": _used(spec.params | plan.settings, cells),
        "choices": _resolved_choices(plan, cells, names),
        "repeats": repeats,
        "seed": plan.seed,
    }
    if spec.draws:  # fewer `draws` would be another design, so the setup holds the number run
        content["setups"] = [{"name": plan.setup, "repeats": content.pop("repeats")}]
    for key in ("control", "baseline"):
        if content.get(key) not in [cell.name for cell in cells]:
            content.pop(key, None)
    if len(methods) < len(spec.methods):
        content.pop("claims", None)
    text = yaml_text(rebased(content, plan.path.parent, folder))
    return _UNSAVED_NOTICE + text if UNSAVED.strip() in text else text


def rebased(spec: dict[str, Any], source: Path, destination: Path) -> dict[str, Any]:
    """Rewrite the paths of a spec, which start from `source`, to start from `destination`."""

    def moved(entry: dict[str, Any], *keys: str) -> dict[str, Any]:
        files = {key: paths.located(entry[key], source) for key in keys if key in entry}
        return entry | {key: paths.relative(file, destination) for key, file in files.items()}

    datasets = [moved(entry, "path", "test") for entry in spec["datasets"]]
    return moved(moved_classes(spec, source, destination), "claims") | {"datasets": datasets}


def common_params(cells: list[Cell]) -> dict[str, Any]:
    """Return the parameters that have the same value in all of these cells."""
    first = cells[0].params if cells else {}
    return {
        name: value
        for name, value in first.items()
        if all(name in cell.params and cell.params[name] == value for cell in cells)
    }


def _resolved_entry(entry: MethodEntry, cells: list[Cell]) -> dict[str, Any]:
    """Write out the parameters that an entry's cells share, and keep the keys that vary them."""
    shared = common_params([cell for cell in cells if not cell.record.choice])
    params = entry.params | {name: shared[name] for name in shared if name not in entry.grid}
    others = entry.model_dump(exclude={"name", "use", "params"}, exclude_defaults=True)
    return {"name": entry.result_name, "use": entry.used, "params": params} | others


def _resolved_choices(plan: Plan, cells: list[Cell], names: set[str]) -> dict[str, Any]:
    """Keep the values that these cells vary. The design of the draws needs all of them."""
    resolved: dict[str, Any] = {}
    varied = {cell.record.choice for cell in cells}
    for choice, values in plan.spec.choices.items():
        for value in values:
            if plan.draws or (choice, value) in varied:
                settings = _used(values[value], cells)
                if "only" in settings:
                    settings["only"] = [name for name in settings["only"] if name in names]
                resolved.setdefault(choice, {})[value] = settings
    return resolved


def _used(settings: dict[str, Any], cells: list[Cell]) -> dict[str, Any]:
    unused = unused_settings(settings, cells)
    return {name: value for name, value in settings.items() if name not in unused}
