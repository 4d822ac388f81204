"""`rpht-bench compare`: write the spec that a user would have written, and run it."""

from contextlib import suppress
from dataclasses import fields
from itertools import count
from pathlib import Path
from typing import Any

import click
import yaml

from rpht_bench.cli.run import RunOptions, carry_out, note
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.loading import load_file
from rpht_bench.errors import InputError
from rpht_bench.experiment.cell import Subject
from rpht_bench.experiment.methods import COMPARED
from rpht_bench.experiment.own_code import moved, moved_use
from rpht_bench.experiment.plan import RESERVED_NAMES, make_plan
from rpht_bench.experiment.results import read_results
from rpht_bench.experiment.spec import MethodEntry, bundled_specs
from rpht_bench.experiment.yaml_file import YamlFile
from rpht_bench.files import write_atomically
from rpht_bench.report import terminal

_RUNS = 12  # enough to tell methods apart, and quick


def compare_on(file: Path, clusters: int | None, given: dict[str, Any]) -> int:
    """`given` holds `run`'s options and those for reading the file."""
    options = RunOptions(**{each.name: given.pop(each.name) for each in fields(RunOptions)})
    reading = {name: value for name, value in given.items() if value not in (None, [])}
    if clusters and reading.setdefault("task", "clustering") != "clustering":
        raise InputError(f"--clusters does not go with --task {reading['task']}")
    data, protocol = load_file(file, **reading)
    click.echo("\n  ".join([f"Read {file}: {data}; task: {data.task}", *data.notes]) + "\n")
    if data.y is None and not clusters:
        raise InputError(f"{file}: give --clusters N, or the labels to score against as --target")

    name = file.stem.lstrip(".") or "data"
    if name.casefold() in {*RESERVED_NAMES, *bundled_specs()}:
        name += "-data"
    folder = options.out / name

    asked = [moved_use(use, Path(), folder) for use in options.methods or COMPARED[data.task]]
    uses = dict.fromkeys([*_compared_before(folder, data), *asked])
    methods = [
        {"use": use, "params": {"n_clusters": clusters}} if clusters else use for use in uses
    ]
    spec = {
        "title": file.name,
        "datasets": [{"path": moved(file, Path(), folder), **reading, "task": data.task}],
        "repeats": options.repeats or _RUNS // protocol.folds,
        "seed": options.seed or 0,
        "methods": methods,
    }
    draft = YamlFile(folder / f"{name}.yaml", spec, shown_as=file)
    labels = [MethodEntry(use=use).label for use in asked]
    plan = make_plan(draft, methods=labels, subjects=[Subject(file.stem, data, protocol)])
    if not options.dry_run:
        saved = _save(draft.path, yaml.safe_dump(spec, sort_keys=False, allow_unicode=True))
        note(f"Spec to carry on from: {saved}")
    return carry_out([plan], options, show=terminal.ranking)


def _compared_before(folder: Path, data: Dataset) -> list[str]:
    """Methods that the folder shows on this same data. They stay in its report."""
    with suppress(InputError):
        before = read_results(folder).provenance
        if data.fingerprint in (each.fingerprint for each in before.datasets.values()):
            return [each.use for name, each in before.methods.items() if each.use.endswith(name)]
    return []


def _save(path: Path, text: str) -> Path:
    """Write the spec, but never over a different one: the user may have edited it."""
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    free = next(each for each in names if not each.exists() or each.read_bytes() == text.encode())
    write_atomically(free, text)
    return free
