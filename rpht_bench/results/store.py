"""The store: one file for each finished run, named by the run's key."""

import hashlib
import json
from pathlib import Path

from rpht_bench.files import write_atomically
from rpht_bench.results.outcome import Outcome

STORE = ".store"


class Store:
    """Each file holds a checksum, a line of JSON, and the compressed predictions."""

    def __init__(self, directory: Path) -> None:
        self._folder = directory / STORE

    def get(self, key: str) -> Outcome | None:
        """Return the outcome that is stored under a key, or None if it is absent or damaged."""
        try:
            checksum, _, content = self._path(key).read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != _checksum(key, content):
            return None
        fields, _, packed = content.partition(b"\n")
        return Outcome(**json.loads(fields), packed=packed)

    def put(self, key: str, outcome: Outcome) -> None:
        """Store an outcome under a key."""
        fields = {name: value for name, value in vars(outcome).items() if name != "packed"}
        content = json.dumps(fields, separators=(",", ":")).encode() + b"\n" + outcome.packed
        write_atomically(self._path(key), _checksum(key, content) + b"\n" + content)

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.run"


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).hexdigest().encode()
