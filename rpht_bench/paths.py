"""Where the bundled files are: inside an installed wheel, or beside the package in a clone."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

DATASETS = ROOT / "datasets"
EXPERIMENTS = ROOT / "experiments"
PUBLISHED = EXPERIMENTS / "published"
SETUPS = EXPERIMENTS / "setups"
REFERENCE = ROOT / "results" / "reference"


def is_path(name: str) -> bool:
    """Return whether a name is written as a path, and so does not name something bundled."""
    return bool({".", "/", os.sep} & set(name))


def located(name: str, folder: Path) -> Path:
    """Resolve a user's path from `folder`. `~` is the home folder, but `~copy.csv` is a file."""
    return folder / os.path.expanduser(name)  # noqa: PTH111 - pathlib raises on `~copy.csv`


def relative(path: Path, folder: Path) -> str:
    """Return `path` relative to `folder`, or in full if Windows has them on different drives."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:
        return path.resolve().as_posix()


def is_reference(folder: Path) -> bool:
    """Return whether a folder is part of the shipped reference results."""
    return folder.resolve().is_relative_to(REFERENCE.resolve())
