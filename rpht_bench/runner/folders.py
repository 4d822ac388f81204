"""Choose the folder for a study's results, which is never the user's or another study's."""

import glob
import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.files import Folder
from rpht_bench.results.folder import RUN_COLUMNS, SPEC, read_if_possible, read_results
from rpht_bench.results.migration import is_format_1
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.model import Spec, parse_spec
from rpht_bench.spec.plan import Plan
from rpht_bench.yaml_file import inline, read_yaml

BUNDLED = "bundled"


@dataclass(frozen=True)
class Study:
    """The owner of a results folder. A spec that is edited in place remains the same study."""

    name: str
    source: str  # `bundled`, or a digest that identifies the spec or the data file
    suffix: str = ""  # names a setup or a variant
    variant: str = ""  # a digest of that variant, since the suffix may be cut short

    @property
    def marker(self) -> str:
        """The text that marks a folder as this study's."""
        return f"{self.source} {self.variant}".strip()


def study_of(plan: Plan, directory: Path) -> Study:
    """Identify the study that a plan belongs to, within a results directory."""
    file, name, settings = plan.path, plan.path.stem, plan.overrides.settings
    owner = _source(file.parent)
    is_saved_spec = bool(owner) and file.name == SPEC and not plan.source
    if is_saved_spec:
        name = file.resolve().parent.name.partition("@")[0]
    if is_reserved(name):
        raise InputError(f"{file}: results cannot go in a folder named {name!r}; rename it")
    if is_saved_spec and (study := _continued_study(plan)):
        return study
    if plan.source:
        source = plan.source
    elif _is_bundled_file(file):
        source = BUNDLED
    elif file.parent.name == file.stem.partition(".rpht-bench")[0] and owner not in ("", BUNDLED):
        name, source = file.parent.name, owner  # `compare` saved this spec in its results folder
    else:
        source = digest(paths.relative(file, directory))
        if name == bundled_experiment(plan):
            settings = plan.spec.params | settings
    if plan.setup == DEFAULT_SETUP and not settings:
        return Study(name, source)
    words = (f"{key}-{inline(value)}" for key, value in sorted(settings.items()))
    variant = "".join("+" + re.sub(r"[^\w.-]+", "-", word, flags=re.ASCII) for word in words)
    suffix = f"@{plan.setup}{variant[:80].rstrip('.')}"
    return Study(name, source, suffix, digest(plan.setup, settings))


def is_reserved(name: str) -> bool:
    """Return whether the report needs this name for one of its own files or folders."""
    return bool(re.fullmatch(r"tables|figures|reference|\..*|.*\.(html|csv|md)", name, re.I))


def bundled_experiment(plan: Plan) -> str | None:
    """Name the bundled experiment of a plan, whose spec is that file or only adds `params`."""
    if _is_bundled_file(plan.path):
        return plan.path.stem
    if plan.spec.params:
        for name, path in bundled_specs().items():
            if _design(parse_spec(read_yaml(path))) == _design(plan.spec):
                return name
    return None


def find_folder(directory: Path, study: Study, fingerprints: Collection[str]) -> Path:
    """Return the study's folder, or else the first free one of NAME, NAME-2, and so on."""
    # The name of a bundled experiment is kept for it and its variants, even before it has run.
    is_bundled_name = study.name.casefold() in bundled_specs()
    is_taken = is_bundled_name and study.source != BUNDLED and "+" not in study.suffix
    number = 2 if is_taken else 1
    highest = _highest_number(directory, study)
    free = None
    # The search goes past a free name, since a deleted folder must not hide a later one.
    while free is None or number <= highest:
        name = study.name if number == 1 else f"{study.name}-{number}"
        folder = directory / f"{name}{study.suffix}"
        if _belongs_to(folder, study, fingerprints):
            return folder
        is_empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
        # The report treats NAME and NAME@SETUP as one experiment, so two studies cannot share them.
        other_studies = _sources(directory, name) - {study.source}
        if is_empty and (not other_studies or (is_bundled_name and number == 1)):
            free = free or folder
        number += 1
    return free


def _continued_study(plan: Plan) -> Study | None:
    """Return the study whose results folder holds this spec.yaml, if the plan continues it.

    A bundled experiment is continued only by its name, since an edited spec is no longer it.
    """
    folder = plan.path.resolve().parent
    source, _, variant = Folder(folder).owner.partition(" ")
    results = read_if_possible(folder)
    if source == BUNDLED or plan.overrides.settings:
        return None
    if results is None or results.provenance.setup != plan.setup:
        return None
    name, at, suffix = folder.name.partition("@")
    return Study(name, source, at + suffix, variant)


def _design(spec: Spec) -> tuple[Any, ...]:
    """Return the keys that make a spec the experiment that it is."""
    methods = [entry.model_dump(exclude={"label"}) for entry in spec.methods]
    keys = {"datasets", "choices", "draws", "folds", "scaling", "refit", "metric"}
    return methods, spec.model_dump(include=keys)


def _highest_number(directory: Path, study: Study) -> int:
    numbered = re.compile(rf"{re.escape(study.name)}-(\d{{1,3}}){re.escape(study.suffix)}")
    matches = (numbered.fullmatch(folder.name) for folder in directory.glob("*"))
    return max((int(match[1]) for match in matches if match), default=1)


def _belongs_to(folder: Path, study: Study, fingerprints: Collection[str]) -> bool:
    owner = Folder(folder).owner
    if owner:
        return owner == study.marker and not _holds_another_tools_records(folder)
    if study.suffix or not is_format_1(folder):
        return False
    with suppress(InputError):  # format 1 had no marker, so its data identify the study
        provenance = read_results(folder).provenance
        same_data = any(data.fingerprint in fingerprints for data in provenance.datasets.values())
        return same_data and provenance.bundled == (study.source == BUNDLED)
    return False


def _holds_another_tools_records(folder: Path) -> bool:
    """Tell whether the records are another program's, rather than damaged ones to replace."""
    with suppress(OSError):
        start = (folder / "runs.csv").read_bytes()[:40]
        if not ",".join(RUN_COLUMNS).encode().startswith(start):
            return True
    with suppress(OSError, ValueError, TypeError):
        return "format_version" not in json.loads((folder / "provenance.json").read_bytes())
    return False


def _sources(directory: Path, name: str) -> set[str]:
    """Return the sources of the studies that have results under this name, in any setup."""
    folders = [directory / name, *directory.glob(f"{glob.escape(name)}@*")]
    return {_source(folder) for folder in folders} - {""}


def _source(folder: Path) -> str:
    return Folder(folder).owner.partition(" ")[0]


def _is_bundled_file(file: Path) -> bool:
    original = bundled_specs().get(file.stem)
    return original is not None and file.is_file() and original.read_bytes() == file.read_bytes()
