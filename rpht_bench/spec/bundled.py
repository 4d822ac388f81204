"""Find the specs of the bundled experiments."""

from pathlib import Path

from rpht_bench import paths
from rpht_bench.errors import InputError, unknown
from rpht_bench.spec.model import parse_spec
from rpht_bench.yaml_file import read_yaml


def bundled_specs() -> dict[str, Path]:
    """Return the file of each bundled experiment, by name."""
    return {path.stem: path for path in sorted(paths.EXPERIMENTS.glob("*.yaml"))}


def find_specs(given: str) -> list[Path]:
    """Return the spec files that a path, an experiment's name, `tables` or `all` stands for."""
    bundled = bundled_specs()
    if Path(given).is_file():
        return [Path(given)]
    if given == "all":
        return list(bundled.values())
    if given == "tables":
        roles = {path: parse_spec(read_yaml(path)).role for path in bundled.values()}
        return [path for path, role in roles.items() if role in ("tables", "sensitivity")]
    if given in bundled:
        return [bundled[given]]
    if not paths.is_path(given):
        raise InputError(unknown("experiment", given, [*bundled, "all", "tables"]))
    nearby = [str(path) for path in Path(given).parent.glob("*.y*ml")]
    raise InputError(f"no such file; {unknown('spec', given, [*nearby, *bundled])}")
