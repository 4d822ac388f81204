"""Find the methods that a `grid` made from one entry of a spec."""

from dataclasses import dataclass
from typing import Any

from rpht_bench.results.provenance import Provenance


@dataclass(frozen=True)
class Sweep:
    """One entry of a spec at several values of its parameters."""

    entry: str
    points: dict[str, dict[str, Any]]  # each method's values of the parameters

    @property
    def parameters(self) -> list[str]:
        """The parameters that take several values, in the spec's order."""
        first, *others = self.points.values()
        return [key for key in first if any(point.get(key) != first[key] for point in others)]


def sweeps(provenance: Provenance) -> list[Sweep]:
    """Return a sweep for each `grid` of the spec that has more than one point."""
    grids: dict[str, dict[str, dict[str, Any]]] = {}
    for name, method in provenance.methods.items():
        if method.grid:
            grids.setdefault(method.entry, {})[name] = method.grid
    candidates = [Sweep(entry, points) for entry, points in grids.items()]
    return [sweep for sweep in candidates if sweep.parameters]
