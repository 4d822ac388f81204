"""The spec: what to run, as the user wrote it."""

from math import prod
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from rpht_bench import paths
from rpht_bench.data.preprocessing import Scaling
from rpht_bench.errors import InputError, unknown
from rpht_bench.methods.setups import setup_names
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tasks.metrics import METRICS
from rpht_bench.yaml_file import YamlFile, read_yaml

MAX_COMBINATIONS = 1000  # of one entry's `grid` and `tune` together

Name = Annotated[str, Field(min_length=1, max_length=200)]
Repeats = Annotated[int, Field(ge=1, le=1000, strict=True)]
_OrEmpty = BeforeValidator(lambda mapping: {} if mapping is None else mapping)
Params = Annotated[dict[str, Any], _OrEmpty]
ValueLists = Annotated[dict[str, Annotated[list[Any], Field(min_length=1)]], _OrEmpty]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class DatasetEntry(_Entry, ReadOptions):
    name: Name | None = None  # of a bundled set; with `path`, what to call the file
    path: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, entry: Any) -> Any:
        if isinstance(entry, str):
            return {"path" if paths.is_path(entry) else "name": entry}
        return entry

    @property
    def label(self) -> str:
        return self.name or Path(self.path or "").stem


class MethodEntry(_Entry):
    name: Name | None = None
    use: Name | None = None  # `name` if left out
    params: Params = {}
    per_dataset: Annotated[dict[str, Params], _OrEmpty] = {}
    grid: ValueLists = {}
    tune: ValueLists = {}

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, entry: Any) -> Any:
        return {"use": entry} if isinstance(entry, str) else entry

    @property
    def used(self) -> str:
        return self.use or self.name or ""

    @property
    def label(self) -> str:
        return self.name or self.used.rpartition(":")[2]

    def with_settings(self, settings: dict[str, Any]) -> Self:
        """With these values in place of its own. One that it varied or tuned is now fixed."""

        def replaced(params: dict[str, Any]) -> dict[str, Any]:
            return {name: settings.get(name, value) for name, value in params.items()}

        fixed = {name: settings[name] for name in self.grid | self.tune if name in settings}
        changed = {
            "params": replaced(self.params) | fixed,
            "per_dataset": {name: replaced(own) for name, own in self.per_dataset.items()},
            "grid": {name: values for name, values in self.grid.items() if name not in fixed},
            "tune": {name: values for name, values in self.tune.items() if name not in fixed},
        }
        return self.model_copy(update=changed)


class SetupEntry(_Entry):
    name: str
    repeats: Repeats | None = None  # fewer than the spec's, for a costly setup

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, entry: Any) -> Any:
        return {"name": entry} if isinstance(entry, str) else entry


class Spec(_Entry):
    title: Name | None = None
    datasets: list[DatasetEntry] = Field(min_length=1)
    methods: list[MethodEntry] = Field(min_length=1)
    setups: list[SetupEntry] = Field([SetupEntry(name=DEFAULT_SETUP)], min_length=1)
    params: Params = {}
    choices: dict[str, dict[Name, Params]] = {}
    repeats: Repeats = 10
    folds: int = Field(4, ge=3, le=100, strict=True)
    seed: int = Field(0, ge=0, strict=True)
    scaling: Scaling | None = None  # the setup's
    metric: str | None = None
    control: Name | None = None
    claims: str | None = None

    @field_validator("datasets", "methods", "setups", mode="before")
    @classmethod
    def _listed(cls, entries: Any) -> Any:
        return [entries] if isinstance(entries, str | dict) else entries

    def repeats_in(self, setup: str) -> int:
        own = (entry.repeats for entry in self.setups if entry.name == setup)
        return min(next(own, None) or self.repeats, self.repeats)


_ENTRIES: dict[object, type[_Entry]] = {
    "datasets": DatasetEntry,
    "methods": MethodEntry,
    "setups": SetupEntry,
}


def parse_spec(file: YamlFile) -> Spec:
    if not isinstance(file.content, dict):
        raise file.error([], "a spec needs the keys `datasets` and `methods`, each with a list")
    try:
        spec = Spec.model_validate(file.content)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        error = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise file.error(error["loc"], explain(error)) from None
    for key, needs in (("datasets", "`name` or `path`"), ("methods", "`use` or `name`")):
        labels = [entry.label for entry in getattr(spec, key)]
        for index, label in enumerate(labels):
            if not label:
                raise file.error([key, index], f"each of the {key} needs {needs}")
            if label in labels[:index]:
                raise file.error([key, index], f"{label!r} is listed twice; give one a `name`")
    for index, setup in enumerate(spec.setups):
        if setup.name not in setup_names():
            raise file.error(["setups", index], unknown("setup", setup.name, setup_names()))
    if spec.metric and spec.metric not in METRICS:
        raise file.error(["metric"], unknown("metric", spec.metric, METRICS))
    labels = [*(entry.label for entry in spec.methods), *(entry.label for entry in spec.datasets)]
    for choice, values in spec.choices.items():
        for value, settings in values.items():
            only = settings.get("only", [])
            for name in only if isinstance(only, list) else [None]:
                if name not in labels:
                    problem = f"`only` lists methods or data sets: {unknown('name', name, labels)}"
                    raise file.error(["choices", choice, value], problem)
    for index in range(len(spec.methods)):
        _check_method(file, spec, index)
    return spec


def bundled_specs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(paths.EXPERIMENTS.glob("*.yaml"))}


def find_specs(given: str) -> list[Path]:
    """A path; a bundled experiment's name; `all` of those; or those behind the `tables`."""
    bundled = bundled_specs()
    if Path(given).is_file():
        return [Path(given)]
    if given == "all":
        return list(bundled.values())
    if given == "tables":  # they are the ones that also run on the papers' own terms
        return [path for path in bundled.values() if len(parse_spec(read_yaml(path)).setups) > 1]
    if given in bundled:
        return [bundled[given]]
    if not paths.is_path(given):
        raise InputError(unknown("experiment", given, [*bundled, "all", "tables"]))
    beside = [str(path) for path in Path(given).parent.glob("*.y*ml")]
    raise InputError(f"no such file; {unknown('spec', given, [*beside, *bundled])}")


def explain(error: Any) -> str:
    """One of pydantic's errors, in the spec's own words."""
    place = error["loc"]
    key = place[-1]
    if error["type"] == "extra_forbidden":
        entry = _ENTRIES[place[0]] if len(place) > 1 else Spec
        form = " (a method reads {use: NAME, params: {...}})" if entry is MethodEntry else ""
        return unknown("key", key, entry.model_fields) + form
    if error["type"] == "literal_error":
        return unknown(key, error["input"], error["ctx"]["expected"].split("'")[1::2])
    if error["type"] == "missing":
        return f"the key {key!r} is missing"
    name = ".".join(map(str, place[2:4])) if len(place) > 2 else place[0]
    if error["type"] == "model_type":
        return f"each of the {name} must be a name or a mapping, not {error['input']!r:.60}"
    return f"{name}: {error['msg'].lower()} (given: {error['input']!r:.60})"


def _check_method(file: YamlFile, spec: Spec, index: int) -> None:
    entry, names = spec.methods[index], [dataset.label for dataset in spec.datasets]
    for name in entry.per_dataset.keys() - set(names):
        raise file.error(["methods", index, "per_dataset", name], unknown("data set", name, names))
    keys = [*entry.params, *entry.grid, *entry.tune]
    for name in (name for own in entry.per_dataset.values() for name in own):
        if name in entry.grid or name in entry.tune:
            problem = f"{name} is in per_dataset, and in grid or tune too; keep one"
            raise file.error(["methods", index], problem)
    for name in (key for key in keys if keys.count(key) > 1):
        raise file.error(["methods", index], f"{name} is in two of params, grid and tune; keep one")
    if prod(map(len, (entry.grid | entry.tune).values())) > MAX_COMBINATIONS:
        problem = f"grid and tune may make at most {MAX_COMBINATIONS:,} combinations"
        raise file.error(["methods", index], problem)
