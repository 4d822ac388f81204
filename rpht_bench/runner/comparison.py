"""Write the spec that `compare` runs on one data file."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.files import Folder, writing_to
from rpht_bench.loading.files import load_file
from rpht_bench.methods.registry import BASELINES, COMPARED, METHODS
from rpht_bench.results.folder import read_results
from rpht_bench.results.migration import register_format_1_files
from rpht_bench.runner.folders import Study, find_folder, is_reserved
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.model import MethodEntry, Spec, parse_spec
from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner
from rpht_bench.spec.resolved import rebased
from rpht_bench.tasks import task_named
from rpht_bench.yaml_file import YamlFile, read_yaml, yaml_text

# A repeat averages out the luck of the split, which matters most on a small file. There are as
# many repeats as stay within both of these limits, and at least one.
_MAX_RUNS = 12
_MAX_TESTED_ROWS = 6_000
_LARGE = 20_000  # with more rows than this, slow methods are left out


class FileComparison:
    """A comparison of methods on a data file, with defaults that suit the file.

    Attributes
    ----------
    data : Dataset
        The data as read. Its notes include the defaults that were chosen here.
    """

    def __init__(
        self, file: Path, read_options: dict[str, Any], folds: int, clusters: int | None
    ) -> None:
        if clusters and read_options.setdefault("task", "clustering") != "clustering":
            raise InputError(f"--clusters does not go with --task {read_options['task']}")
        self._file, self._read_options = file, read_options
        self._folds, self._clusters = folds, clusters
        data, self._protocol = load_file(file, folds, **read_options)
        if data.y is None and not clusters:
            raise InputError(f"{file}: give --clusters N, or labels to score against as --target")

        metric, reason = task_named(data.task).recommended_metric(data)
        self._metric = metric if reason else None
        notes = [reason] if reason else []
        self._default_methods = [
            name for name in COMPARED[data.task] if not METHODS[name].missing_library()
        ]
        slow = [name for name in self._default_methods if METHODS[name].slow_on_large_files]
        if slow and len(data) > _LARGE:
            self._default_methods = [name for name in self._default_methods if name not in slow]
            notes.append(f"With so many rows, {', '.join(slow)} run only if --methods names them.")
        self.data = data.with_notes(*notes)

    def planner(self, directory: Path, overrides: Overrides) -> Planner:
        """Make the planner. Its spec keeps the methods and repeats of any earlier comparison."""
        self._study = self._study_in(directory)
        folder = find_folder(directory, self._study, [self.data.fingerprint])
        self._path = folder / f"{folder.name}.yaml"
        self._content = content = rebased(self._requested_spec(overrides), Path(), folder)
        file = YamlFile(self._file, content)  # errors name the data file, which the user gave

        names = [entry.result_name for entry in parse_spec(file).methods]
        requested = dict(zip(names, content["methods"], strict=True))
        overrides = replace(overrides, methods=names, repeats=content["repeats"])
        methods, earlier_repeats = self._earlier_methods_and_repeats()
        for name, entry in requested.items():
            # An entry that the user has edited is kept, unless its name now means another class.
            if name not in methods or _use(methods[name]) != _use(entry):
                methods[name] = entry
        content["methods"] = list(methods.values())
        content["repeats"] = max(content["repeats"], earlier_repeats)

        spec = parse_spec(file)
        datasets = {spec.datasets[0].result_name: (self.data, self._protocol)}
        source = self._study.source
        return Planner(
            spec, overrides, path=self._path, file=file, datasets=datasets, source=source
        )

    def save(self) -> Path:
        """Write the planner's spec into the study's folder, beside any that the user has edited."""
        folder = self._path.parent
        with writing_to(folder.parent):
            register_format_1_files(folder.parent)
            Folder(folder).claim(self._study.marker)
            return folder / Folder(folder).write(self._path.name, yaml_text(self._content))

    def _requested_spec(self, overrides: Overrides) -> dict[str, Any]:
        data = self.data
        baselines = BASELINES if data.task in ("classification", "regression") else []
        methods: list[Any] = list(
            dict.fromkeys([*baselines, *(overrides.methods or self._default_methods)])
        )
        if self._clusters:
            methods = [{"use": use, "params": {"n_clusters": self._clusters}} for use in methods]
        repeats = max(1, min(_MAX_RUNS // self._protocol.folds, _MAX_TESTED_ROWS // len(data)))
        spec: dict[str, Any] = {
            "title": self._file.name,
            "datasets": [{"path": str(self._file), **self._read_options, "task": data.task}],
            "repeats": overrides.repeats or repeats,
            "seed": overrides.seed or 0,
            "methods": methods,
        }
        if data.task != "clustering":
            spec["refit"] = True
        if self._folds != Spec.model_fields["folds"].default:
            spec["folds"] = self._folds
        if self._metric:
            spec["metric"] = self._metric
        return spec

    def _study_in(self, directory: Path) -> Study:
        """Identify the study. Another file, target, set of columns or split is another study."""
        data = self.data
        name = Path(self._file.name.removesuffix(".gz")).stem.lstrip(".") or "data"
        if is_reserved(name) or name.casefold() in bundled_specs():
            name += "-data"
        test = self._read_options.get("test")
        files = [paths.relative(Path(file), directory) for file in (self._file, test) if file]
        # It is the same study whether the target and the task were given or were the defaults.
        options = {
            key: sorted(value) if isinstance(value, list) else value
            for key, value in self._read_options.items()
            if key not in ("target", "task", "test")
        }
        source = digest(files, data.task, data.target, options, self._folds, self._clusters)
        return Study(name, source)

    def _earlier_methods_and_repeats(self) -> tuple[dict[str, Any], int]:
        """Read the folder's specs. One that the user has edited overrides the generated one."""
        folder, name = self._path.parent, self._path.name
        entries: dict[str, Any] = {}
        repeats = 0
        for file in dict.fromkeys([Folder(folder).free_name(name), name]):
            with suppress(InputError):
                spec = parse_spec(read_yaml(folder / file))
                repeats = max(repeats, spec.repeats)
                for entry in spec.methods:
                    keys = entry.model_dump(exclude_defaults=True)
                    entries[entry.result_name] = entry.used if keys.keys() == {"use"} else keys
        with suppress(InputError):
            repeats = max(repeats, read_results(folder).provenance.protocol_repeats)
        return entries, repeats


def _use(entry: Any) -> str:
    return MethodEntry.model_validate(entry).used
