"""The bundled data sets: their cards, and loading with a checksum."""

import hashlib
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel

from rpht_bench import paths
from rpht_bench.data.dataset import Dataset, TaskName
from rpht_bench.data.splits import Fixed, Fresh, Protocol
from rpht_bench.errors import InputError, unknown
from rpht_bench.tabular.options import parse_read_options
from rpht_bench.yaml_file import read_yaml


class Card(BaseModel, extra="forbid", frozen=True):
    """One entry of datasets/catalogue.yaml."""

    title: str
    label: str  # the name in tables and figures; by default, the card's key in capitals
    task: TaskName
    source: str
    credit: str
    licence: str
    caveats: list[str] = []
    file: str | None = None
    sha256: str | None = None
    target: str | None = None
    generator: str | None = None  # module:function in data.generators
    patterns: int | None = None  # a curve's number of points, with the simulated ones
    protocol: Literal["fixed", "holdout", "fresh"] | None = None
    sizes: tuple[int, int, int] = (0, 0, 0)  # of its training, validation and test sets


@cache
def cards() -> dict[str, Card]:
    """Return the card of each bundled data set, by name."""
    entries = read_yaml(paths.DATASETS / "catalogue.yaml").content
    return {name: Card(**{"label": name.upper(), **entry}) for name, entry in entries.items()}


def load(name: str, folds: int = 4, **read_options: Any) -> tuple[Dataset, Protocol]:
    """Load a bundled data set, and the protocol that splits it.

    `read_options` are the fields of `ReadOptions`. A data set whose card gives the sizes of its
    training, validation and test sets ignores `folds`.
    """
    # Imported here, because the importer is slow to load, and the cards do not need it.
    from rpht_bench.loading.files import read_file, refuse_table_options
    from rpht_bench.loading.protocols import check_sizes, with_protocol

    if name not in cards():
        raise InputError(unknown("data set", name, cards()))
    card = cards()[name]
    options = parse_read_options(name, _default_options(card, read_options) | read_options)
    if not card.generator:
        data = read_file(_checked_file(card), options, bundled=True, patterns=card.patterns)
        return with_protocol(name, data, options, folds)

    refuse_table_options(f"{name} is generated for {card.task}", options, card.task)
    generate = resolve_name(f"rpht_bench.data.generators.{card.generator}")
    data = generate(np.random.default_rng(0)) if card.protocol == "fresh" else generate()
    # `with_protocol` refuses `resimulate`, which is only for curves.
    if card.protocol not in ("fresh", "fixed") or options.resimulate:
        return with_protocol(name, data, options, folds)
    sizes = options.sizes or card.sizes
    check_sizes(name, data, sizes)
    return data, Fresh(sizes, generate) if card.protocol == "fresh" else Fixed(sizes)


def load_named(name: str, **read_options: Any) -> tuple[Dataset, Protocol]:
    """Load the file at the path `name`, or else the bundled data set of that name."""
    from rpht_bench.loading.files import load_file  # late, as in `load`

    if paths.is_path(name) or Path(name).is_file():
        return load_file(paths.located(name, Path()), **read_options)
    if name not in cards():
        raise InputError(f"no such file, and {unknown('data set', name, cards())}")
    return load(name, **read_options)


def _default_options(card: Card, read_options: dict[str, Any]) -> dict[str, Any]:
    """Return the card's read options. Its sizes give way to another task or kind of split."""
    defaults = card.model_dump(include={"task", "target"}, exclude_none=True)
    defaults["copies"] = "random"  # the papers split duplicate rows like any others
    same_task = read_options.get("task", card.task) == card.task
    if card.protocol and same_task and not read_options.keys() & {"group", "test", "time"}:
        defaults["sizes"] = card.sizes
    return defaults


def _checked_file(card: Card) -> Path:
    path = paths.DATASETS / str(card.file)
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != card.sha256:
        raise InputError(f"{path} does not match its checksum; restore it or reinstall")
    return path
