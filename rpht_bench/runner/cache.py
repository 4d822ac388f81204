"""The store as one command sees it: only runs that are still current, and none ever lost."""

from functools import cache
from pathlib import Path

from rpht_bench.methods.loaded import file_digest, version
from rpht_bench.results.outcome import Outcome
from rpht_bench.results.store import Store
from rpht_bench.spec.plan import Run


class Cache:
    def __init__(self, directory: Path) -> None:
        self._store, self._digest = Store(directory), cache(file_digest)
        self._trained: set[str] = set()  # by this command

    def get(self, run: Run) -> Outcome | None:
        outcome = self._store.get(run.key)
        if outcome and run.key not in self._trained and self.changes(run, outcome):
            return None
        return outcome

    def is_done(self, run: Run) -> bool:
        outcome = self.get(run)
        return outcome is not None and outcome.status == "ok"

    def put(self, run: Run, outcome: Outcome) -> None:
        """A failure does not displace a success, even under --force."""
        if outcome.status == "ok" or not self.is_done(run):
            self._store.put(run.key, outcome)
            self._trained.add(run.key)

    def left_to_do(self, runs: list[Run], force: bool = False) -> list[Run]:
        """The runs with no stored success, each once, the longest first."""
        missing = [
            run
            for key, run in {run.key: run for run in runs}.items()
            if (force and key not in self._trained) or not self.is_done(run)
        ]
        return sorted(missing, key=lambda run: -run.cell.cost)

    def changes(self, run: Run, outcome: Outcome) -> list[str]:
        """The files and libraries that the run loaded, and that are now otherwise here."""
        root = run.cell.method.root
        return [
            *(name for name, seen in outcome.files.items() if self._digest(root / name) != seen),
            *(name for name, seen in outcome.libraries.items() if version(name) != seen),
        ]
