"""The cost of training: CPU time, and the patterns passed through a network (thesis eq. 4.18).

Each thread keeps a running total. Learners add to it with `count_passes`, and a `Meter` reads how
much a block of code added, so meters nest freely.
"""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple, Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Cost(NamedTuple):
    """The cost of some work, on one processor and with a processor for each independent module.

    A pass is one pattern sent through one network, whether or not its error is then propagated
    back. A weighted pass counts once for each weight that the pattern goes through.
    """

    seconds: float = 0.0
    passes: float = 0
    weighted_passes: float = 0
    parallel_seconds: float = 0.0
    parallel_passes: float = 0
    parallel_weighted_passes: float = 0

    @classmethod
    def serial(cls, seconds: float, passes: float, weighted_passes: float) -> "Cost":
        """Return the cost of work that more processors would not speed up."""
        return cls(seconds, passes, weighted_passes, seconds, passes, weighted_passes)

    @classmethod
    def in_parallel(cls, costs: Sequence["Cost"]) -> "Cost":
        """Combine independent work: the sum on one processor, and the largest part on many."""
        columns = zip(cls._fields, zip(*costs, strict=True), strict=True)
        return cls(*(max(c) if name.startswith("parallel_") else sum(c) for name, c in columns))

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*(a + b for a, b in zip(self, other, strict=True)))

    def minus(self, other: "Cost") -> "Cost":
        return Cost(*(a - b for a, b in zip(self, other, strict=True)))


class _Ledger(threading.local):
    def __init__(self) -> None:
        self.passes = self.weighted_passes = 0
        self.charged = Cost()  # work that was reused, less the savings of parallel modules

    def total(self) -> Cost:
        measured = Cost.serial(time.process_time(), self.passes, self.weighted_passes)
        return self.charged.plus(measured)


_ledger = _Ledger()


class Meter:
    """Measure a block of code: `with Meter() as meter:` leaves its cost in `meter.cost`."""

    def __enter__(self) -> Self:
        self._start = _ledger.total()
        return self

    def __exit__(self, *error: object) -> None:
        self.cost = _ledger.total().minus(self._start)

    @property
    def seconds(self) -> float:
        return self.cost.seconds


def count_passes(patterns: int, weights: int, networks: int = 1) -> None:
    """Record that `patterns` went through each of `networks`, which have `weights` in all."""
    _ledger.passes += int(patterns) * networks
    _ledger.weighted_passes += int(patterns) * int(weights)


def charge(cost: Cost) -> None:
    """Add the cost of work that was done earlier to every open meter."""
    _ledger.charged = _ledger.charged.plus(cost)


def count_as_parallel(costs: Sequence[Cost]) -> None:
    """Record that work already counted was independent, so only the largest part takes time."""
    if len(costs) > 1:
        charge(Cost.in_parallel(costs).minus(reduce(Cost.plus, costs)))


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Apply `work` to each item in turn, and count the calls as if each had its own processor."""
    results, costs = [], []
    for item in items:
        with Meter() as meter:
            results.append(work(item))
        costs.append(meter.cost)
    count_as_parallel(costs)
    return results
