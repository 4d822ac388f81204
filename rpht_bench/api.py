"""The command line's jobs, from Python."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.paths import relative
from rpht_bench.results.folder import Results, read_all, read_results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.runner.runner import Options, Runner
from rpht_bench.spec.bundled import find_specs
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner, make_plans
from rpht_bench.yaml_file import YamlFile, read_yaml


def load_dataset(name: str | PathLike[str], **reading: Any) -> Dataset:
    """A bundled data set, or a file. `reading` holds the keys that a spec's data set may have.

    `.frame()` gives the features as a data frame, and `.y` the targets: for classification,
    indices into `.classes`.
    """
    if isinstance(name, str):
        return catalogue.load_named(name, **reading)[0]
    return load_file(Path(name), **reading)[0]


def run(
    spec: str | PathLike[str] | Mapping[str, Any],
    *,
    out: str | PathLike[str] = "results",
    setup: str | None = None,
    methods: Sequence[str] = (),
    repeats: int | None = None,
    seed: int | None = None,
    metric: str | None = None,
    settings: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    force: bool = False,
    scheduler: str | None = None,
) -> Results:
    """Run one experiment in one setup, as `rpht-bench run` does, and return its results.

    `spec` is a file, a bundled experiment's name, or a spec's keys. Their results go in `study`,
    or in `study-2` and so on if more than `repeats` tells them from those given before.
    `setup` defaults to `strengthened`, unless the spec lists only others. `settings` is `--set`.
    A run that fails is a row of the results, and no exception.
    """
    source = ""
    if isinstance(spec, Mapping):
        file = YamlFile(Path("spec"), _plain(spec))
        design = {key: repr(value) for key, value in file.content.items() if key != "repeats"}
        source = digest(relative(Path(), Path(out)), design)
    elif len(found := find_specs(str(spec))) == 1:
        file = read_yaml(found[0])
    else:
        raise InputError(f"{spec} is several experiments; run one at a time")
    methods = [methods] if isinstance(methods, str) else methods
    asked = _plain([methods, repeats, seed, metric, settings or {}])
    planner = Planner(
        parse_spec(file),
        Overrides(*asked),
        path=Path("study.yaml") if source else file.path,
        file=file,
        source=source,
    )
    listed = [entry.name for entry in planner.spec.setups]
    setup = setup or (DEFAULT_SETUP if DEFAULT_SETUP in listed else listed[0])
    runner = Runner(Options(Path(out), jobs, timeout, force, scheduler))
    return runner.run(make_plans([planner], [setup]))[0]


def load_results(folder: str | PathLike[str]) -> Results:
    """One experiment's results: `.runs` is runs.csv, and `.predictions(...)` a method's answers."""
    folder = Path(folder)
    if (folder / "provenance.json").exists():
        return read_results(folder)
    found = list(read_all(folder).values())
    if len(found) != 1:
        names = ", ".join(str(each.folder) for each in found) or "there is none"
        raise InputError(f"{folder}: give one experiment's folder ({names})")
    return found[0]


def _plain(value: Any) -> Any:
    """As a spec file could hold it, since the results keep one."""
    match value:
        case np.generic() | np.ndarray():
            return _plain(value.tolist())
        case None | bool() | int() | float() | str():
            return value
        case PathLike():
            return fspath(value)
        case Mapping():
            return {_plain(key): _plain(inner) for key, inner in value.items()}
        case list() | tuple() | range():
            return [_plain(inner) for inner in value]
    hint = 'name a class as {"use": "package.module:Class", "params": {...}}'
    raise InputError(f"a spec holds only text, numbers, lists and dicts, not {value!r:.60}; {hint}")
