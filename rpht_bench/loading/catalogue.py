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
from rpht_bench.loading.files import (
    check_sizes,
    load_file,
    read_file,
    refuse_table_options,
    with_protocol,
)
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
    patterns: int | None = None  # a curve's size after topping up
    protocol: Literal["fixed", "holdout", "fresh"] | None = None
    sizes: tuple[int, int, int] = (0, 0, 0)  # of that protocol's three parts


@cache
def cards() -> dict[str, Card]:
    """Return the card of each bundled data set, by name."""
    entries = read_yaml(paths.DATASETS / "catalogue.yaml").content
    return {name: Card(**{"label": name.upper(), **entry}) for name, entry in entries.items()}


def load(name: str, folds: int = 4, **reading: Any) -> tuple[Dataset, Protocol]:
    """`reading` holds keys of `ReadOptions`. A set with part sizes of its own ignores `folds`."""
    if name not in cards():
        raise InputError(unknown("data set", name, cards()))
    card = cards()[name]
    own = card.model_dump(include={"task", "target"}, exclude_none=True) | {"copies": "random"}
    if card.protocol and reading.get("task", card.task) == card.task:
        own |= {} if reading.keys() & {"group", "test"} else {"sizes": card.sizes}
    options = parse_read_options(name, own | reading)
    if not card.generator:
        data = read_file(_checked_file(card), options, bundled=True, patterns=card.patterns)
        return with_protocol(name, data, options, folds)

    refuse_table_options(f"{name} is generated for {card.task}", options, card.task)
    generate = resolve_name(f"rpht_bench.data.generators.{card.generator}")
    data = generate(np.random.default_rng(0)) if card.protocol == "fresh" else generate()
    if card.protocol not in ("fresh", "fixed"):
        return with_protocol(name, data, options, folds)
    sizes = options.sizes or card.sizes
    check_sizes(name, data, sizes)
    return data, Fresh(sizes, generate) if card.protocol == "fresh" else Fixed(sizes)


def load_named(name: str, **reading: Any) -> tuple[Dataset, Protocol]:
    """A file, or else a bundled set."""
    if paths.is_path(name) or Path(name).is_file():
        return load_file(Path(name), **reading)
    if name not in cards():
        raise InputError(f"no such file, and {unknown('data set', name, cards())}")
    return load(name, **reading)


def _checked_file(card: Card) -> Path:
    path = paths.DATASETS / str(card.file)
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != card.sha256:
        raise InputError(f"{path} does not match its checksum; restore it or reinstall")
    return path
