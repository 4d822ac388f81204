"""Access to the store that ignores any run whose user code has changed since it trained."""

from functools import cache
from pathlib import Path

from rpht_bench.methods.loaded import file_digest, version
from rpht_bench.results.outcome import Outcome
from rpht_bench.results.store import Store
from rpht_bench.spec.plan import Run


class Cache:
    """Read and write the runs of a results directory."""

    def __init__(self, directory: Path) -> None:
        self._store, self._digest = Store(directory), cache(file_digest)
        self._trained: set[str] = set()  # by this command

    def get(self, run: Run) -> Outcome | None:
        """Return the stored outcome of a run, if there is one and it is still current."""
        outcome = self._store.get(run.key)
        if outcome and not self.was_trained(run) and self.changes(run, outcome):
            return None
        return outcome

    def success(self, run: Run) -> Outcome | None:
        """Return the stored outcome of a run, if it is current and the run succeeded."""
        outcome = self.get(run)
        return outcome if outcome and outcome.status == "ok" else None

    def put(self, run: Run, outcome: Outcome) -> None:
        """Store an outcome. A failure never replaces a success, even under `--force`."""
        if outcome.status == "ok" or not self.success(run):
            self._store.put(run.key, outcome)
            self._trained.add(run.key)

    def was_trained(self, run: Run) -> bool:
        """Return whether this command has stored the run."""
        return run.key in self._trained

    def changes(self, run: Run, outcome: Outcome) -> list[str]:
        """List the files and libraries that the run loaded and that differ on this machine now."""
        root = run.cell.method.root
        files = [name for name, seen in outcome.files.items() if self._digest(root / name) != seen]
        libraries = [name for name, seen in outcome.libraries.items() if version(name) != seen]
        return files + libraries
