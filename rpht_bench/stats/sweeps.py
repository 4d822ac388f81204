"""Methods that are one learner at several values of its parameters."""

from dataclasses import dataclass
from typing import Any

from rpht_bench.results.provenance import Provenance

_FEWEST_UNDECLARED = 3


@dataclass(frozen=True)
class Sweep:
    entry: str
    points: dict[str, dict[str, Any]]  # each method's values of the parameters

    @property
    def parameters(self) -> list[str]:
        """Those that take several values, in the spec's order."""
        first, *others = self.points.values()
        return [key for key in first if any(point.get(key) != first[key] for point in others)]


def sweeps(provenance: Provenance) -> list[Sweep]:
    """Each `grid` of the spec. A spec without one may still list a learner at several values."""
    grids: dict[str, dict[str, dict[str, Any]]] = {}
    for name, method in provenance.methods.items():
        if method.grid:
            grids.setdefault(method.entry, {})[name] = method.grid
    found = [Sweep(entry, points) for entry, points in grids.items()]
    return [sweep for sweep in found if sweep.parameters] or _listed_by_hand(provenance)


def _listed_by_hand(provenance: Provenance) -> list[Sweep]:
    """If all methods are one learner: for each parameter, those that differ in it alone."""
    uses = {method.use for method in provenance.methods.values()}
    methods = next(iter(provenance.datasets.values())).methods
    if len(uses) != 1:
        return []
    found = []
    for key in dict.fromkeys(key for params in methods.values() for key in params):
        alike: dict[str, dict[str, dict[str, Any]]] = {}
        for name, params in methods.items():
            if key in params:
                rest = repr(sorted(item for item in params.items() if item[0] != key))
                alike.setdefault(rest, {})[name] = {key: params[key]}
        if len(points := max(alike.values(), key=len)) >= _FEWEST_UNDECLARED:
            found.append(Sweep(next(iter(uses)), points))
    return [sweep for sweep in found if sweep.parameters]
