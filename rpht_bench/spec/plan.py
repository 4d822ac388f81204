"""A plan: the cells and runs that a spec calls for in one setup."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset, Scaling
from rpht_bench.data.splits import Protocol
from rpht_bench.digests import digest
from rpht_bench.errors import check_count
from rpht_bench.methods.method import Method
from rpht_bench.results.provenance import MethodRecord
from rpht_bench.spec.model import Spec
from rpht_bench.tasks import task_named

# A setting is one of these, or `scaling`, or a parameter of a method.
DATA_SETTINGS = ("copies", "sizes")


@dataclass(frozen=True)
class Overrides:
    """The options of a command that replace or add to what its spec says."""

    methods: Collection[str] = ()
    repeats: int | None = None
    seed: int | None = None
    metric: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    full: bool = False  # run the full protocol even in a setup that has fewer repeats
    out: Path = Path("results")  # a user's files are identified by their paths from here

    def __post_init__(self) -> None:
        check_count("repeats", self.repeats, least=1)
        check_count("seed", self.seed, least=0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Cell:
    """One method on one data set. In a spec with `draws`, each draw has its own cell."""

    dataset: str
    name: str  # of the method, in the results
    draw: int | None = None
    fingerprint: str  # of the data, which are sent to a worker separately
    protocol: Protocol
    scaling: Scaling
    method: Method
    tuned_by: str  # the metric that tuning optimises, if the method tunes anything
    identity: str  # a digest of the method's class and parameters, and of the task's revision
    libraries: dict[str, str]
    cost: int  # the rough time of a run, relative to other cells
    params: dict[str, Any]  # with every default filled in
    applied_settings: set[str]  # those of the spec and the command that the method accepts
    record: MethodRecord

    @property
    def entry(self) -> str:
        """The name of the spec's entry that the cell comes from."""
        return self.record.entry or self.name

    @property
    def folds(self) -> int:
        """The number of runs in one repeat."""
        return self.protocol.folds if self.draw is None else 1


@dataclass(frozen=True)
class Run:
    """One cell on one split of its data."""

    cell: Cell
    seed: int
    repeat: int
    fold: int

    @property
    def number(self) -> int:
        """The run's position among the runs of its method on its data set, from 0."""
        return self.repeat * self.cell.folds + self.fold

    @cached_property
    def split(self) -> tuple[object, ...]:
        """A value that two runs share only if they see the same inputs."""
        cell = self.cell
        data = cell.fingerprint, repr(cell.protocol), cell.scaling
        return *data, self.seed, self.repeat, self.fold

    @property
    def learner_seed(self) -> int:
        # The final 1 separates this stream from the split's, which has the same seed and repeat.
        return int(np.random.default_rng([self.seed, self.repeat, self.fold, 1]).integers(2**31))

    @cached_property
    def key(self) -> str:
        """A digest of everything that the run's result depends on, which excludes all names."""
        return digest(self.split, self.cell.identity, self.cell.tuned_by, self.cell.libraries)


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """A spec in one setup, with its data loaded and its methods resolved."""

    path: Path  # of the spec's file; its relative paths start from that folder
    source: str  # identifies the study if its file does not, as for a spec given as a dict
    spec: Spec
    setup: str
    overrides: Overrides
    settings: dict[str, Any]  # those of `overrides`, with paths that start from the spec's folder
    seed: int
    draws: list[dict[str, str]]
    datasets: dict[str, tuple[Dataset, Protocol]]  # by name
    data: dict[str, Dataset]  # by fingerprint, since a choice may read a data set in another way
    cells: list[Cell]  # all of the spec's, including those that were not selected this time
    claims: dict[str, Any]
    replaced: dict[str, dict[str, str]] = field(default_factory=dict)  # see `Provenance.replaced`
    default: "Plan | None" = None  # the methods that `settings` change, as they are without them

    @property
    def repeats(self) -> int:
        """The number of repeats, or of draws, to run."""
        if self.overrides.repeats:
            return min(self.overrides.repeats, self.spec.draws or self.overrides.repeats)
        if self.overrides.full:
            return self.spec.protocol_repeats
        return self.spec.repeats_in(self.setup)

    @property
    def selected(self) -> set[str]:
        """The names of the methods to run."""
        wanted = self.overrides.methods
        return {
            cell.name
            for cell in self.cells
            if not wanted or cell.name in wanted or cell.entry in wanted
        }

    def metric(self, dataset: str) -> str:
        """Return the metric that ranks the methods on a data set."""
        return metric_for(self.datasets[dataset][0], self.overrides.metric, *self.spec.metrics)

    def runs(self, names: Collection[str] | None = None, repeats: int | None = None) -> list[Run]:
        """List the runs of the named methods, by default of the selected ones."""
        names, repeats = names or self.selected, repeats or self.repeats
        return [
            Run(cell, self.seed, repeat, fold)
            for cell in self.cells
            if cell.name in names
            for repeat in range(repeats)
            if cell.draw in (None, repeat)
            for fold in range(cell.folds)
        ]


def unused_settings(settings: Collection[str], cells: list[Cell]) -> list[str]:
    """List the settings that no method of these cells accepts."""
    applied = {name for cell in cells for name in cell.applied_settings}
    return sorted(set(settings) - {*applied, "scaling", "only", *DATA_SETTINGS})


def ranking_metrics(datasets: Iterable[Dataset]) -> list[str]:
    """List the metrics that can rank methods on any of these data sets."""
    return [name for data in datasets for name in task_named(data.task).ranking_metrics(data)]


def metric_for(data: Dataset, *preferred: str | None) -> str:
    """Return the first preferred metric that suits the data's task, or else the task's default."""
    usable = ranking_metrics([data])
    return next((name for name in preferred if name in usable), usable[0])
