"""Two commands on one results directory take turns to write it."""

from pathlib import Path

from filelock import FileLock


def writing_to(directory: Path) -> FileLock:
    directory.mkdir(parents=True, exist_ok=True)
    return FileLock(directory / ".lock")
