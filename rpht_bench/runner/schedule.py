"""The order of the runs: breadth first, so that every cell of a table gets a value early."""

from collections import deque
from dataclasses import dataclass, field

from rpht_bench.spec.plan import Run


@dataclass(eq=False)
class _Batch:
    """The runs on one split. They can reuse each other's work if they run one after another."""

    round: int
    waiting: deque[Run]
    running: int = 0
    shared: dict[str, bytes] = field(default_factory=dict)


class Schedule:
    """Hand out one run of every cell, then the second run of every cell, and so on."""

    def __init__(self, runs: list[Run]) -> None:
        by_split: dict[object, list[Run]] = {}
        for run in sorted(runs, key=lambda run: -run.cell.cost):
            by_split.setdefault(run.split, []).append(run)
        # Within a round, the costly splits start first so that none is left to finish alone.
        self._batches = {
            split: _Batch(min(run.number for run in batch), deque(batch))
            for split, batch in by_split.items()
        }
        self._open = sorted(self._batches.values(), key=lambda batch: batch.round)

    def __bool__(self) -> bool:
        """Whether any run is still waiting."""
        return bool(self._open)

    def take(self) -> tuple[Run, dict[str, bytes]]:
        """Return the next run, and the work that earlier runs on its split have shared."""
        batch = self._least_busy_batch()
        run = batch.waiting.popleft()
        batch.running += 1
        if not batch.waiting:
            self._open.remove(batch)
        return run, batch.shared.copy()

    def finish(self, run: Run, shared: dict[str, bytes]) -> None:
        """Note that a run has ended, and keep the work that it shared while others may need it."""
        batch = self._batches[run.split]
        batch.running -= 1
        batch.shared = batch.shared | shared if batch.waiting else {}

    def _least_busy_batch(self) -> _Batch:
        """Prefer a split that no worker is on, but start no second round before the first."""
        best = self._open[0]
        for batch in self._open:
            if not best.running or (best.round == 0 and batch.round > 0):
                break
            if batch.running < best.running:
                best = batch
        return best
