"""From a spec to its plans: data loaded, methods resolved, every mistake refused."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Protocol
from rpht_bench.digests import digest
from rpht_bench.errors import InputError, ParameterError, unknown
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.methods.identity import identity, libraries, resolved_params, revision
from rpht_bench.methods.registry import METHODS
from rpht_bench.methods.resolve import Resolver, WrongTask, check_params
from rpht_bench.methods.setups import checked_scaling, setup_for, setup_names
from rpht_bench.methods.user_code import isolated, moved_classes
from rpht_bench.results.provenance import DEFAULT_SETUP, MethodRecord
from rpht_bench.spec.cell import Cell
from rpht_bench.spec.claims import read_claims
from rpht_bench.spec.model import MethodEntry, Spec, parse_spec
from rpht_bench.spec.plan import (
    DATA_SETTINGS,
    Overrides,
    Plan,
    metric_for,
    ranking_metrics,
    unreached,
)
from rpht_bench.tasks import task_named
from rpht_bench.yaml_file import YamlFile, inline

_UNKNOWN_COST = 10  # a user's method may be the slowest, so it starts early


class Planner:
    """Makes a spec's plans, and reads each of its data sets once."""

    def __init__(
        self, file: YamlFile, overrides: Overrides | None = None, source: str = ""
    ) -> None:
        self._source = source
        self.file, self.spec, self.overrides = file, parse_spec(file), overrides or Overrides()
        self._loaded: dict[str, tuple[Dataset, Protocol]] = {}
        self._shapes: dict[str, tuple[int, ...]] = {}
        self._forced = moved_classes(self.overrides.settings, Path(), file.path.parent)

    def preload(self, data: Dataset, protocol: Protocol) -> None:
        """Take the first data set as read."""
        self._loaded[digest(0, {})] = data, protocol

    def plan(self, setup: str = DEFAULT_SETUP) -> Plan:
        spec, settings = self.spec, self._forced
        datasets = {e.label: self._load(i, settings) for i, e in enumerate(spec.datasets)}
        cells: list[Cell] = []
        for position, entry in enumerate(spec.methods):
            try:
                with isolated(self.file.path.parent):
                    cells += self._cells_of(position, setup)
            except InputError:
                # A method that is not asked for need not work, say for want of an extra.
                only = self.overrides.methods
                if not only or any(name.partition(" [")[0] == entry.label for name in only):
                    raise
        cells.sort(key=lambda cell: list(datasets).index(cell.dataset))
        self._check(cells, [data for data, _ in datasets.values()])
        data = {each.fingerprint: each for each, _ in self._loaded.values()}
        claims = read_claims(self.file, spec, cells, data) if spec.claims else {}
        parts = self.overrides, datasets, data, cells, claims, self._forced, self._source
        return Plan(self.file.path, spec, setup, *parts)

    def _cells_of(self, position: int, setup: str) -> list[Cell]:
        """An entry's cells, on each data set whose task it can do."""
        cells: list[Cell] = []
        unsuited, entry = [], self.spec.methods[position].with_settings(self._forced)
        for index, dataset in enumerate(self.spec.datasets):
            task = self._load(index, self._forced)[0].task
            try:
                for varied in _variations(self.spec, entry, dataset.label):
                    cells += filter(None, [self._cell(index, setup, *varied)])
            except WrongTask as error:
                unsuited.append(f"{error}, but {dataset.label} is a {task} task")
            except InputError as error:
                raise self._placed(error, position, dataset.label) from None
        if not cells:
            raise self.file.error(["methods", position], unsuited[0])
        return cells

    def _cell(
        self,
        index: int,
        setup_name: str,
        entry: MethodEntry,
        record: MethodRecord,
        settings: dict[str, Any],
    ) -> Cell | None:
        """None for a choice that does not touch this method."""
        spec, name, forced = self.spec, self.spec.datasets[index].label, self._forced
        data, protocol = self._load(index, forced | settings)
        task, setup = task_named(data.task), setup_for(setup_name, data.task)
        offered = spec.params, forced | settings, task.given_params(data)
        resolver = Resolver(data.task, self.file.path.parent, setup, *offered)
        method = resolver.method(
            entry.used, entry.params | entry.per_dataset.get(name, {}), entry.tune
        )
        if settings and not settings.keys() & {*resolver.reached, "scaling", *DATA_SETTINGS}:
            return None
        if any(each.module == "__main__" for each in method.walk()):
            raise InputError("workers cannot import the running script; put the class in a file")
        params = resolved_params(method)
        for needed, reason in task.needed_params(data).items():
            if needed in params and needed not in method.params:
                raise ParameterError(needed, f"set {needed} in its params, since {reason}")
        if method.tune and data.task == "clustering":
            raise InputError("clustering has no validation part to tune on; use `grid`")
        learner = check_params(method, self._shape(data, protocol))

        usual = spec.scaling or setup.scaling
        scaling = checked_scaling((spec.params | forced | settings).get("scaling", usual))
        weight = METHODS[entry.used].cost if entry.used in METHODS else _UNKNOWN_COST
        facts = {
            "revision": revision(method.load()),
            "guarded": getattr(learner, "is_guarded", False),
        }
        return Cell(
            dataset=name,
            label=entry.label,
            fingerprint=data.fingerprint,
            protocol=protocol,
            scaling=scaling if task.scaled else "none",
            method=method,
            tuned_by=metric_for(data, spec.metric) if method.tune else "",
            identity=digest(identity(method), task.revision),
            libraries=libraries(method),
            cost=round(weight * len(data)) + 1,
            params=params,
            reached=resolver.reached,
            record=record.model_copy(update=facts),
        )

    def _load(self, index: int, settings: dict[str, Any]) -> tuple[Dataset, Protocol]:
        entry = self.spec.datasets[index]
        varied = {k: v for k, v in (self.spec.params | settings).items() if k in DATA_SETTINGS}
        if (key := digest(index, varied)) not in self._loaded:
            reading = entry.reading | varied | {"folds": self.spec.folds}
            if entry.test:
                reading["test"] = self.file.beside(entry.test)
            try:
                if entry.path is None:
                    self._loaded[key] = catalogue.load(entry.label, **reading)
                else:
                    self._loaded[key] = load_file(self.file.beside(entry.path), **reading)
            except InputError as error:
                raise self.file.error(["datasets", index], str(error)) from None
        return self._loaded[key]

    def _shape(self, data: Dataset, protocol: Protocol) -> tuple[int, ...]:
        """Training rows, encoded features and classes."""
        if (key := f"{data.fingerprint} {protocol!r}") not in self._shapes:
            parts = prepare(protocol.split(data, seed=0, repeat=0, fold=0), "none")
            self._shapes[key] = (*parts.train.X.shape, len(data.classes))
        return self._shapes[key]

    def _check(self, cells: list[Cell], datasets: list[Dataset]) -> None:
        """Refuse what names nothing, where only the whole spec can tell."""
        spec, labels = self.spec, [cell.label for cell in cells]
        usable = ranking_metrics(datasets)
        if spec.metric and spec.metric not in usable:
            raise self.file.error(["metric"], unknown("metric for this task", spec.metric, usable))
        pairs = [(cell.dataset, cell.label) for cell in cells]
        if len(set(pairs)) < len(pairs):
            twice = next(label for dataset, label in pairs if pairs.count((dataset, label)) > 1)
            raise self.file.error(["methods"], f"{twice!r} is listed twice")
        if self.overrides.methods:  # the others may not have been resolved
            return
        if spec.control and spec.control not in labels:
            raise self.file.error(["control"], unknown("method", spec.control, labels))
        choices = [each for values in spec.choices.values() for each in values.values()]
        for key, offered in (("params", [spec.params]), ("choices", choices)):
            for name in unreached({name for each in offered for name in each}, cells):
                known = [name for cell in cells for name in cell.params]
                raise self.file.error([key, name], unknown("parameter", name, known))

    def _placed(self, error: InputError, position: int, dataset: str) -> InputError:
        entry, place = self.spec.methods[position], ("methods", position)
        if not isinstance(error, ParameterError):
            return self.file.error(place, str(error))
        holders = {
            ("per_dataset", dataset): entry.per_dataset.get(dataset, {}),
            ("grid",): entry.grid,
            ("tune",): entry.tune,
        }
        under = next((key for key, held in holders.items() if error.name in held), ("params",))
        return self.file.error([*place, *under, error.name], f"{entry.label} on {dataset}: {error}")


def make_plans(planners: Sequence[Planner], setups: Sequence[str] = ()) -> list[list[Plan]]:
    """For each spec that has any of the methods asked for, a plan in each setup."""
    overrides = planners[0].overrides
    for name in (name for name in setups if name not in setup_names()):
        raise InputError(f"--setup: {unknown('setup', name, setup_names())}")
    experiments = [
        [
            planner.plan(name)
            for name in dict.fromkeys(setups or (s.name for s in planner.spec.setups))
        ]
        for planner in planners
    ]
    cells = [cell for plans in experiments for cell in plans[0].cells]
    labels = [name for cell in cells for name in (cell.entry, cell.label)]
    for name in (name for name in overrides.methods if name not in labels):
        raise InputError(f"--methods picks from the spec: {unknown('method', name, labels)}")
    usable = ranking_metrics(data for plans in experiments for data in plans[0].data.values())
    if overrides.metric and overrides.metric not in usable:
        raise InputError(f"--metric: {unknown('metric for this task', overrides.metric, usable)}")
    for name in unreached(overrides.settings, cells):
        known = [name for cell in cells for name in cell.params]
        raise InputError(f"--set: {unknown('parameter', name, [*known, 'scaling'])}")
    return [plans for plans in experiments if plans[0].asked]


def _variations(
    spec: Spec, entry: MethodEntry, dataset: str
) -> Iterator[tuple[MethodEntry, MethodRecord, dict[str, Any]]]:
    """The entry at each point of its grid, plain and then under each of the spec's choices."""
    for values in product(*entry.grid.values()):
        point = dict(zip(entry.grid, values, strict=True))
        tag = " ".join(f"{name}={inline(value)}" for name, value in point.items())
        label = f"{entry.label} [{tag}]" if point else entry.label
        fixed = {"name": label, "use": entry.used, "params": entry.params | point}
        plain = entry.model_copy(update=fixed)
        record = MethodRecord(use=entry.used, entry=entry.label if point else "", grid=point)
        yield plain, record, {}
        for choice, options in spec.choices.items():
            for value, settings in options.items():
                if {entry.label, dataset} & set(settings.get("only", [dataset])):
                    varied = plain.model_copy(update={"name": f"{label} [{choice}: {value}]"})
                    marks = {"entry": entry.label, "choice": (choice, value)}
                    yield varied, record.model_copy(update=marks), settings
