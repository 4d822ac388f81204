"""A spec in one setup, ready to run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.splits import Protocol
from rpht_bench.errors import check_count
from rpht_bench.spec.cell import Cell, Run
from rpht_bench.spec.model import Spec
from rpht_bench.tasks import task_named

DATA_SETTINGS = ("copies", "sizes")  # a setting is one of these, `scaling`, or a parameter


@dataclass(frozen=True)
class Overrides:
    """What the command line lays over a spec."""

    methods: Collection[str] = ()
    repeats: int | None = None
    seed: int | None = None
    metric: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_count("repeats", self.repeats, least=1)
        check_count("seed", self.seed, least=0)


@dataclass(frozen=True)
class Plan:
    file: Path
    spec: Spec
    setup: str
    overrides: Overrides
    datasets: dict[str, tuple[Dataset, Protocol]]  # by name
    data: dict[str, Dataset]  # by fingerprint; a choice may read a data set in another way
    cells: list[Cell]  # all of the spec's, even those not asked for this time
    claims: dict[str, Any]
    forced: dict[str, Any]  # the command's settings, with their paths from the spec's folder
    source: str  # the study that it belongs to, where its file does not tell

    @property
    def repeats(self) -> int:
        return self.overrides.repeats or self.spec.repeats_in(self.setup)

    @property
    def seed(self) -> int:
        return self.spec.seed if self.overrides.seed is None else self.overrides.seed

    @property
    def asked(self) -> set[str]:
        """The labels of the methods to run."""
        only = self.overrides.methods
        return {c.label for c in self.cells if not only or c.label in only or c.entry in only}

    def metric(self, dataset: str) -> str:
        return metric_for(self.datasets[dataset][0], self.overrides.metric, self.spec.metric)

    def runs(self, labels: Collection[str] | None = None, repeats: int = 0) -> list[Run]:
        labels = labels or self.asked
        return [
            Run(cell, self.seed, repeat, fold)
            for cell in self.cells
            if cell.label in labels
            for repeat in range(repeats or self.repeats)
            for fold in range(cell.protocol.folds)
        ]


def unreached(settings: Collection[str], cells: list[Cell]) -> list[str]:
    """The settings that change nothing in any of these cells."""
    reached = (name for cell in cells for name in cell.reached)
    return sorted(set(settings) - {*reached, "scaling", "only", *DATA_SETTINGS})


def ranking_metrics(datasets: Iterable[Dataset]) -> list[str]:
    return [name for data in datasets for name in task_named(data.task).ranking_metrics(data)]


def metric_for(data: Dataset, *preferred: str | None) -> str:
    """The first of those that suits the data's task, or else that task's default."""
    usable = ranking_metrics([data])
    return next((name for name in preferred if name in usable), usable[0])
