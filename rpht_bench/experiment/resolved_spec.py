"""A spec for just the runs in a folder, with every default written out and paths from there."""

from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.experiment.cell import Cell
from rpht_bench.experiment.plan import Plan
from rpht_bench.experiment.spec import MethodEntry
from rpht_bench.experiment.yaml_file import yaml_text


def resolved_spec(plan: Plan, cells: list[Cell], repeats: int, folder: Path) -> str:
    spec, forced = plan.spec, plan.overrides.settings
    methods = [
        _resolved_entry(entry, own, forced)
        for entry in spec.methods
        if (own := [cell for cell in cells if cell.entry == entry.label and not cell.record.choice])
    ]
    resolved = {
        "datasets": [
            entry.model_dump(mode="json", exclude_defaults=True) for entry in spec.datasets
        ],
        "methods": methods,
        "setups": [plan.setup],
        "params": spec.params | forced,
        "repeats": repeats,
        "seed": plan.seed,
    }
    content = spec.model_dump(exclude_none=True) | resolved
    if spec.control not in [cell.label for cell in cells]:
        content.pop("control", None)
    return yaml_text(rebased(content, plan.file.parent, folder))


def rebased(spec: dict[str, Any], source: Path, destination: Path) -> dict[str, Any]:
    """A spec whose paths start from `source`, with its paths from `destination`."""

    def moved(path: str) -> str:
        return paths.relative(source / Path(path).expanduser(), destination)

    def with_moved_classes(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_moved_classes(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [with_moved_classes(inner) for inner in value]
        file, _, class_name = value.rpartition(":") if isinstance(value, str) else ("", "", "")
        return f"{moved(file)}:{class_name}" if file.endswith(".py") else value

    def with_moved_files(entry: dict[str, Any], *keys: str) -> dict[str, Any]:
        return entry | {key: moved(entry[key]) for key in keys if key in entry}

    datasets = [with_moved_files(entry, "path", "test") for entry in spec["datasets"]]
    return with_moved_files(with_moved_classes(spec), "claims") | {"datasets": datasets}


def _resolved_entry(
    entry: MethodEntry, cells: list[Cell], forced: dict[str, Any]
) -> dict[str, Any]:
    """Parameters that all its cells share, then what tells them apart."""
    first = cells[0].params
    common = {
        name: value
        for name, value in first.items()
        if all(name in cell.params and cell.params[name] == value for cell in cells)
    }
    params = {
        name: value for name, value in (entry.params | common).items() if name not in entry.grid
    }
    per_dataset = {
        dataset: {name: value for name, value in own.items() if name not in forced}
        for dataset, own in entry.per_dataset.items()
    }
    tune = {name: values for name, values in entry.tune.items() if name not in forced}
    optional = {"params": params, "per_dataset": per_dataset, "grid": entry.grid, "tune": tune}
    return {"name": entry.label, "use": entry.used} | {k: v for k, v in optional.items() if v}
