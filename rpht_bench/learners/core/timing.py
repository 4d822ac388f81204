"""The old name of `Meter`."""

from rpht_bench.learners.core.cost import Meter as Stopwatch

__all__ = ["Stopwatch"]
