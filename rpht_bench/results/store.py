"""Finished runs on disk, one file each, under a key made of everything that they depend on."""

import hashlib
import json
from pathlib import Path

from rpht_bench.files import write_atomically
from rpht_bench.results.outcome import Outcome

STORE = ".store"


class Store:
    """A file is a checksum line, a line of JSON, and the predictions. If damaged, it is absent."""

    def __init__(self, directory: Path) -> None:
        self._folder = directory / STORE

    def get(self, key: str) -> Outcome | None:
        try:
            checksum, _, content = self._path(key).read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != _checksum(key, content):
            return None
        fields, _, packed = content.partition(b"\n")
        return Outcome(**json.loads(fields), packed=packed)

    def put(self, key: str, outcome: Outcome) -> None:
        fields = {name: value for name, value in vars(outcome).items() if name != "packed"}
        content = json.dumps(fields, separators=(",", ":")).encode() + b"\n" + outcome.packed
        write_atomically(self._path(key), _checksum(key, content) + b"\n" + content)

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.run"


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).hexdigest().encode()
