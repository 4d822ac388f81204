"""One method on one data set, and one run of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rpht_bench.data.preprocessing import Scaling
from rpht_bench.data.splits import Protocol
from rpht_bench.digests import digest
from rpht_bench.methods.method import Method
from rpht_bench.results.provenance import MethodRecord


@dataclass(frozen=True, eq=False)
class Cell:
    dataset: str
    label: str  # what the results call the method
    fingerprint: str  # of the data, which travels apart
    protocol: Protocol
    scaling: Scaling
    method: Method
    tuned_by: str  # a metric, if the method tunes anything
    identity: str  # a digest of the method's, and of its task's revision
    libraries: dict[str, str]
    cost: int  # rough relative time of a run
    params: dict[str, Any]  # resolved, for the record
    reached: set[str]  # those of the spec's and the command's settings that it has
    record: MethodRecord

    @property
    def entry(self) -> str:
        """The spec's name for the method."""
        return self.record.entry or self.label


@dataclass(frozen=True)
class Run:
    cell: Cell
    seed: int
    repeat: int
    fold: int

    @property
    def split(self) -> tuple[object, ...]:
        """Runs that share this see the very same inputs."""
        cell = self.cell
        return (
            cell.fingerprint,
            repr(cell.protocol),
            cell.scaling,
            self.seed,
            self.repeat,
            self.fold,
        )

    @property
    def learner_seed(self) -> int:
        # The last word keeps this stream apart from the split's, which is seeded by the first two.
        return int(np.random.default_rng([self.seed, self.repeat, self.fold, 1]).integers(2**31))

    @cached_property
    def key(self) -> str:
        """A digest of all that the run depends on. Names are no part of it."""
        return digest(self.split, self.cell.identity, self.cell.tuned_by, self.cell.libraries)
