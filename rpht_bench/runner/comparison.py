"""The spec that a user would have written to compare methods on one data file."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.files import Folder, writing_to
from rpht_bench.loading.files import load_file
from rpht_bench.methods.registry import BASELINES, COMPARED
from rpht_bench.results.folder import read_results
from rpht_bench.results.migration import adopt
from rpht_bench.runner.folders import Study, claim_folder, find_folder, is_reserved
from rpht_bench.runner.record import class_counts
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.model import MethodEntry, parse_spec
from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner
from rpht_bench.spec.resolved import rebased
from rpht_bench.yaml_file import YamlFile, read_yaml, yaml_text

_RUNS = 12  # enough to tell methods apart, and quick
_IMBALANCED = 2 / 3  # the commonest class's share, from which a constant answer does well
_LARGE = 20_000  # rows, beyond which one repeat will do and these methods take too long:
_SLOW = {"cbp", "op", "rphs-mcgd", "p-rphs", "svm", "mola", "ola", "bagging", "adaboost-r2"}


class FileComparison:
    def __init__(self, file: Path, reading: dict[str, Any], folds: int, clusters: int | None):
        if clusters and reading.setdefault("task", "clustering") != "clustering":
            raise InputError(f"--clusters does not go with --task {reading['task']}")
        self._file, self._reading, self._folds, self._clusters = file, reading, folds, clusters
        data, self._protocol = load_file(file, folds, **reading)
        if data.y is None and not clusters:
            raise InputError(f"{file}: give --clusters N, or labels to score against as --target")
        self._metric, notes = None, list(data.notes)
        share = max(class_counts(data).values(), default=0) / len(data)
        if data.task == "classification" and share >= _IMBALANCED:
            self._metric = "balanced_error_pct"
            notes.append(
                f"One class has {share:.0%} of the rows, so unless --metric says otherwise, "
                "methods are ranked by balanced error, which a constant answer cannot win."
            )
        self._usual = COMPARED[data.task]
        if len(data) > _LARGE and (slow := [name for name in self._usual if name in _SLOW]):
            self._usual = [name for name in self._usual if name not in slow]
            notes.append(f"With so many rows, {', '.join(slow)} run only if --methods names them.")
        self.data = replace(data, notes=tuple(notes))

    def planner(self, directory: Path, overrides: Overrides) -> Planner:
        """It keeps the methods and repeats of any earlier comparison of this file."""
        data = self.data
        self._study = self._study_in(directory)
        folder = find_folder(directory, self._study, [data.fingerprint])
        self._spec_name = f"{folder.name}.yaml"
        uses = [
            *(BASELINES if data.task in ("classification", "regression") else []),
            *(overrides.methods or self._usual),
        ]
        params = {"params": {"n_clusters": self._clusters}} if self._clusters else {}
        repeats = 1 if len(data) > _LARGE else max(1, _RUNS // self._protocol.folds)
        spec: dict[str, Any] = {
            "title": self._file.name,
            "datasets": [{"path": str(self._file), **self._reading, "task": data.task}],
            "repeats": overrides.repeats or repeats,
            "seed": overrides.seed or 0,
            "methods": [{"use": use, **params} if params else use for use in dict.fromkeys(uses)],
        }
        spec = rebased(spec, Path(), folder)
        spec |= {"folds": self._folds} if self._folds != 4 else {}
        spec |= {"metric": self._metric} if self._metric else {}

        parsed = parse_spec(YamlFile(self._file, spec)).methods  # refuses two of one name
        asked = {
            each.result_name: entry for each, entry in zip(parsed, spec["methods"], strict=True)
        }
        earlier, earlier_repeats = self._earlier(folder)
        # The user's own entry stands, unless the same label now asks for another class.
        kept = {n: e for n, e in earlier.items() if n not in asked or _use(e) == _use(asked[n])}
        overrides = replace(overrides, methods=list(asked), repeats=spec["repeats"])
        spec["methods"] = list((earlier | asked | kept).values())
        spec["repeats"] = max(spec["repeats"], earlier_repeats)
        self._content, file = spec, YamlFile(self._file, spec)
        parsed_spec = parse_spec(file)
        loaded = {parsed_spec.datasets[0].result_name: (data, self._protocol)}
        return Planner(
            parsed_spec,
            overrides,
            path=folder / self._spec_name,
            file=file,
            datasets=loaded,
            source=self._study.source,
        )

    def save(self, planner: Planner) -> Path:
        """Write the spec into the study's folder, beside any that the user has edited."""
        folder = planner.path.parent
        with writing_to(folder.parent):
            adopt(folder.parent)
            claim_folder(folder, self._study)
            return folder / Folder(folder).write(self._spec_name, yaml_text(self._content))

    def _study_in(self, directory: Path) -> Study:
        """Another file, target, choice of columns or way of splitting is another study."""
        data, name = self.data, self._file.name.removesuffix(".gz")
        name = Path(name).stem.lstrip(".") or "data"
        if is_reserved(name) or name.casefold() in bundled_specs():
            name += "-data"
        test = self._reading.get("test")
        files = [paths.relative(Path(file), directory) for file in (self._file, test) if file]
        # Whether the target was named or left to default, it is the same study.
        reading = {
            key: sorted(value) if isinstance(value, list) else value
            for key, value in self._reading.items()
            if key not in ("target", "task", "test")
        }
        return Study(
            name, digest(files, data.task, data.target, reading, self._folds, self._clusters)
        )

    def _earlier(self, folder: Path) -> tuple[dict[str, Any], int]:
        """The methods of the folder's specs by label, the user's edits last; and its repeats."""
        entries: dict[str, Any] = {}
        repeats = 0
        for name in dict.fromkeys([Folder(folder).free_name(self._spec_name), self._spec_name]):
            with suppress(InputError):
                spec = parse_spec(read_yaml(folder / name))
                repeats = max(repeats, spec.repeats)
                for entry in spec.methods:
                    written = entry.model_dump(exclude_defaults=True)
                    entries[entry.result_name] = (
                        entry.used if written.keys() == {"use"} else written
                    )
        with suppress(InputError):
            repeats = max(repeats, read_results(folder).provenance.protocol_repeats)
        return entries, repeats


def _use(entry: Any) -> str:
    return MethodEntry.model_validate(entry).used
