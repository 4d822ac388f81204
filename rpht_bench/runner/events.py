"""The events that the runner passes to its callback. It prints nothing itself."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from rpht_bench.results.folder import Results
from rpht_bench.results.outcome import Outcome
from rpht_bench.spec.plan import Plan, Run


@dataclass(frozen=True, eq=False)
class Job:
    """A plan, the folder for its results, and how much of it is already stored."""

    plan: Plan
    folder: Path
    stored: list[tuple[Run, Outcome]]  # without their predictions
    to_do: list[Run]
    retrained: dict[str, str]  # by the key of a run to do: why its earlier row does not count
    is_default: bool = False  # whether it runs only to be compared with a variant

    @property
    def name(self) -> str:
        """The folder's path within the results directory."""
        folder = self.folder
        return f"{folder.parent.name}/{folder.name}" if self.is_default else folder.name


@dataclass(frozen=True)
class Notice:
    """Something that the user should know, such as where replaced results were moved."""

    text: str


@dataclass(frozen=True)
class Started:
    """Everything is planned, and training is about to begin."""

    jobs: list[Job]


@dataclass(frozen=True)
class RunFinished:
    """A run has ended, with or without success, and is stored."""

    run: Run
    outcome: Outcome


@dataclass(frozen=True)
class Recorded:
    """Results folders have been written: for each experiment, one folder for each setup."""

    experiments: list[list[Results]]


Event: TypeAlias = Notice | Started | RunFinished | Recorded
Callback: TypeAlias = Callable[[Event], None]
