"""Which folder a study's results go in: never one of the user's, and never another study's."""

import glob
import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rpht_bench import paths
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.files import write_atomically
from rpht_bench.results.folder import RUN_COLUMNS, read_results
from rpht_bench.results.migration import is_format_1
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.plan import Plan
from rpht_bench.yaml_file import inline, read_yaml

BUNDLED = "bundled"
_MARKER = ".study"
_DESIGN = {"datasets", "methods", "choices", "draws", "folds", "scaling", "metric"}


@dataclass(frozen=True)
class Study:
    """Whose results a folder holds. A spec that is edited in place stays the same study."""

    name: str
    source: str  # `bundled`, or a digest of which spec or data file it is
    suffix: str = ""  # for a setup or a variant
    variant: str = ""  # a digest, since the suffix may be cut short

    @property
    def marker(self) -> str:
        return f"{self.source} {self.variant}".strip()


def study_of(plan: Plan, directory: Path) -> Study:
    name, file, owner = plan.path.stem, plan.path, _source(plan.path.parent)
    settings, source = plan.overrides.settings, digest(paths.relative(file, directory))
    if is_reserved(name):
        raise InputError(f"{file}: results cannot go in a folder named {name!r}; rename it")
    if plan.source:
        source = plan.source
    elif _is_bundled_file(file):
        source = BUNDLED
    elif file.parent.name == name.partition(".rpht-bench")[0] and owner not in ("", BUNDLED):
        name, source = file.parent.name, owner  # as `compare` left it
    elif name == bundled_experiment(plan):
        settings = plan.spec.params | settings
    if plan.setup == DEFAULT_SETUP and not settings:
        return Study(name, source)
    words = (f"{key}-{inline(value)}" for key, value in sorted(settings.items()))
    variant = "".join("+" + re.sub(r"[^\w.-]+", "-", word, flags=re.ASCII) for word in words)
    suffix = f"@{plan.setup}{variant[:80].rstrip('.')}"
    return Study(name, source, suffix, digest(plan.setup, settings))


def is_reserved(name: str) -> bool:
    """Whether the report needs this name for a file or a folder of its own."""
    return bool(re.fullmatch(r"tables|figures|reference|\..*|.*\.(html|csv|md)", name, re.I))


def bundled_experiment(plan: Plan) -> str | None:
    """The bundled experiment that a plan is: its very file, or a copy that only adds `params`."""
    if _is_bundled_file(plan.path):
        return plan.path.stem
    if plan.spec.params:
        design = plan.spec.model_dump(include=_DESIGN)
        for name, path in bundled_specs().items():
            if parse_spec(read_yaml(path)).model_dump(include=_DESIGN) == design:
                return name
    return None


def find_folder(directory: Path, study: Study, fingerprints: Collection[str]) -> Path:
    """The study's own folder, or else the first free one of NAME, NAME-2, and so on."""
    # A bundled experiment's name is kept for it and its variants, even before it has run.
    is_bundled_name = study.name.casefold() in bundled_specs()
    is_taken = is_bundled_name and study.source != BUNDLED and "+" not in study.suffix
    free = None
    for number in count(2 if is_taken else 1):
        name = study.name if number == 1 else f"{study.name}-{number}"
        folder = directory / f"{name}{study.suffix}"
        if _is_home(folder, study, fingerprints):
            return folder
        is_empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
        # The report takes NAME and NAME@SETUP for one experiment.
        rivals = _sources(directory, name) - {study.source}
        if is_empty and (not rivals or (is_bundled_name and number == 1)):
            free = free or folder
            if not any(_later(directory, study, number)):
                return free
    raise AssertionError


def claim_folder(folder: Path, study: Study) -> None:
    if _marker(folder) != study.marker:
        write_atomically(folder / _MARKER, study.marker)


def _later(directory: Path, study: Study, number: int) -> list[Path]:
    """Folders with higher numbers, which a deleted one must not hide."""
    numbered = re.compile(rf"{re.escape(study.name)}-(\d{{1,3}}){re.escape(study.suffix)}")
    beside = directory.iterdir() if directory.is_dir() else ()
    return [f for f in beside if (m := numbered.fullmatch(f.name)) and int(m[1]) > number]


def _is_home(folder: Path, study: Study, fingerprints: Collection[str]) -> bool:
    if marker := _marker(folder):
        return marker == study.marker and not _holds_foreign_records(folder)
    if study.suffix or not is_format_1(folder):
        return False
    with suppress(InputError):  # format 1 had no marker, so its data must tell
        before = read_results(folder).provenance
        same_data = any(each.fingerprint in fingerprints for each in before.datasets.values())
        return same_data and before.bundled == (study.source == BUNDLED)
    return False


def _holds_foreign_records(folder: Path) -> bool:
    """Damage to our own records can be repaired in place. Another tool's cannot be moved."""
    with suppress(OSError):
        start, ours = (folder / "runs.csv").read_bytes()[:40], ",".join(RUN_COLUMNS).encode()
        if not ours.startswith(start):
            return True
    with suppress(OSError, ValueError, TypeError):
        return "format_version" not in json.loads((folder / "provenance.json").read_bytes())
    return False


def _sources(directory: Path, name: str) -> set[str]:
    """The studies that have results under this name, in any setup."""
    folders = [directory / name, *directory.glob(f"{glob.escape(name)}@*")]
    return set(filter(None, map(_source, folders)))


def _source(folder: Path) -> str:
    return _marker(folder).partition(" ")[0]


def _marker(folder: Path) -> str:
    with suppress(OSError, ValueError):
        return (folder / _MARKER).read_text(encoding="ascii").strip()
    return ""


def _is_bundled_file(file: Path) -> bool:
    original = bundled_specs().get(file.stem)
    return original is not None and file.is_file() and original.read_bytes() == file.read_bytes()
