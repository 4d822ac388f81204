"""Turn a spec into plans: load its data, resolve its methods, and validate it before training.

An entry is one item of the spec's `methods`. It expands into variants, one for each data set, grid
point and choice, and each variant is resolved into a cell.
docs/reference/specs.md describes the keys.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, Self

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.splits import Protocol
from rpht_bench.digests import digest
from rpht_bench.errors import InputError, ParameterError, unknown
from rpht_bench.methods.identity import identity, libraries, resolved_params, revision
from rpht_bench.methods.method import Method
from rpht_bench.methods.refit import with_refit
from rpht_bench.methods.registry import METHODS
from rpht_bench.methods.resolve import Resolver, WrongTask, check_params
from rpht_bench.methods.setups import checked_scaling, setup_for, setup_names
from rpht_bench.methods.user_code import isolated, moved_classes
from rpht_bench.results.provenance import DEFAULT_SETUP, MethodRecord
from rpht_bench.spec.claims import read_claims
from rpht_bench.spec.design import balanced_design
from rpht_bench.spec.expand import Variant, expand
from rpht_bench.spec.loader import DatasetLoader
from rpht_bench.spec.model import Spec, parse_spec
from rpht_bench.spec.plan import (
    DATA_SETTINGS,
    Cell,
    Overrides,
    Plan,
    metric_for,
    ranking_metrics,
    unused_settings,
)
from rpht_bench.spec.settings import with_default
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import fit_takes
from rpht_bench.yaml_file import KeyPath, YamlFile, read_yaml

_CUSTOM_COST = 10  # a user's method may be the slowest, so it starts early


class Planner:
    """Make the plans of one spec, reading each of its data sets once.

    Parameters
    ----------
    spec : Spec
        What to run.
    overrides : Overrides, optional
        Options that replace what the spec says.
    path : Path, optional
        Where the spec is, or will be saved. Its relative paths start from that folder.
    file : YamlFile, optional
        The file that error messages name, with the line if it is known.
    datasets : mapping, optional
        Data sets that are already loaded, each with its protocol, by their names in the spec.
    source : str, optional
        Identifies the study if `path` does not.
    unsaved : mapping, optional
        The data frames and other objects that the spec's placeholders stand for.
    """

    def __init__(
        self,
        spec: Spec,
        overrides: Overrides | None = None,
        *,
        path: Path = Path("study.yaml"),
        file: YamlFile | None = None,
        datasets: Mapping[str, tuple[Dataset, Protocol]] | None = None,
        source: str = "",
        unsaved: Mapping[str, Any] | None = None,
    ) -> None:
        self.spec, self.overrides, self.path = spec, overrides or Overrides(), path
        self._file, self._source, self._unsaved = file, source, unsaved or {}
        self._settings = moved_classes(self.overrides.settings, Path(), path.parent)
        self._loader = DatasetLoader(spec, path.parent, datasets or {}, self._unsaved)

    @classmethod
    def from_file(cls, path: Path, overrides: Overrides | None = None, **options: Any) -> Self:
        """Make the planner of a spec file."""
        file = read_yaml(path)
        return cls(parse_spec(file), overrides, path=path, file=file, **options)

    def plan(self, setup: str = DEFAULT_SETUP) -> Plan:
        """Plan the spec in one setup, with the default that any settings are compared with."""
        plan = self._plan(setup)
        if not self._settings:
            return plan
        planner = copy(self)  # which shares the loaded data
        planner.overrides, planner._settings = replace(self.overrides, settings={}), {}
        try:
            return with_default(plan, planner._plan(setup))
        except InputError:  # the spec cannot run without the settings, so it has no default
            return plan

    def _plan(self, setup: str) -> Plan:
        spec = self.spec
        datasets = {name: self._load(name, self._settings) for name in spec.dataset_names}
        seed = spec.seed if self.overrides.seed is None else self.overrides.seed
        draws = balanced_design(spec.choices, spec.draws, seed) if spec.draws else []

        cells: list[Cell] = []
        all_variants = expand(spec, self._settings, draws)
        for position, variants in groupby(all_variants, key=lambda variant: variant.position):
            try:
                with isolated(self.path.parent):
                    cells += self._cells_of_entry(list(variants), setup)
            except InputError:
                # A method that was not selected need not work: its library may be missing.
                if self._is_selected(spec.methods[position].result_name):
                    raise
        cells.sort(key=lambda cell: spec.dataset_names.index(cell.dataset))
        self._check_names(cells, [data for data, _ in datasets.values()])

        data, claims = self._loader.by_fingerprint, {}
        if spec.claims:
            claims = read_claims(self._loader.locate(spec.claims), spec, cells, data)
        return Plan(
            path=self.path,
            source=self._source,
            spec=spec,
            setup=setup,
            overrides=self.overrides,
            settings=self._settings,
            seed=seed,
            draws=draws,
            datasets=datasets,
            data=data,
            cells=cells,
            claims=claims,
        )

    def _is_selected(self, entry: str) -> bool:
        """Return whether `--methods` allows this entry or one of its variants, `entry [...]`."""
        selected = self.overrides.methods
        return not selected or any(
            name.startswith(f"{entry} [") or name == entry for name in selected
        )

    def _cells_of_entry(self, variants: list[Variant], setup: str) -> list[Cell]:
        """Resolve the variants of one entry, on each data set whose task the method supports."""
        cells, task_errors = [], []
        for variant in variants:
            try:
                cell = self._cell(variant, setup)
            except WrongTask as error:
                task = self._load(variant.dataset, self._settings)[0].task
                task_errors.append(f"{error}, but {variant.dataset} is a {task} task")
            except InputError as error:
                raise self._error_in_entry(error, variant) from None
            else:
                if cell:
                    cells.append(cell)
        if not cells:
            raise self._error(["methods", variants[0].position], task_errors[0])
        return cells

    def _cell(self, variant: Variant, setup_name: str) -> Cell | None:
        """Resolve a variant. Return None if it varies a choice that does not affect its method."""
        spec, entry = self.spec, variant.entry
        settings = self._settings | variant.settings
        data, protocol = self._load(variant.dataset, settings)
        task, setup = task_named(data.task), setup_for(setup_name, data.task)
        given = task.given_params(data)
        resolver = Resolver(
            data.task, self.path.parent, setup, spec.params, settings, given, self._unsaved
        )
        method = resolver.method(entry.used, variant.params, entry.tune)
        method = with_refit(method, spec.refit and data.task != "clustering")
        applicable = {*resolver.applied_settings, "scaling", *DATA_SETTINGS}
        if variant.choice and variant.settings and not variant.settings.keys() & applicable:
            return None
        _check_choices_do_not_overlap(variant, applicable)
        params = resolved_params(method)
        _check_method_suits_data(method, params, data)
        learner = check_params(method, self._loader.shape(data, protocol))

        scaling = (spec.params | settings).get("scaling", spec.scaling or setup.scaling)
        builtin = METHODS.get(entry.used)
        is_tuned = method.tune or fit_takes(method.load(), "tuning_metric")
        return Cell(
            dataset=variant.dataset,
            name=variant.name,
            draw=variant.draw,
            fingerprint=data.fingerprint,
            protocol=protocol,
            scaling=checked_scaling(scaling) if task.scaled else "none",
            method=method,
            tuned_by=metric_for(data, *spec.metrics) if is_tuned else "",
            identity=digest(identity(method, self.overrides.out), task.revision),
            libraries=libraries(method),
            cost=round((builtin.cost if builtin else _CUSTOM_COST) * len(data)) + 1,
            params=params,
            applied_settings=resolver.applied_settings,
            record=_method_record(variant, method, learner),
        )

    def _load(self, name: str, settings: dict[str, Any]) -> tuple[Dataset, Protocol]:
        """Load one of the spec's data sets, and point any error at its entry."""
        position = self.spec.dataset_names.index(name)
        try:
            return self._loader.load(self.spec.datasets[position], settings)
        except InputError as error:
            raise self._error(["datasets", position], str(error)) from None

    def _check_names(self, cells: list[Cell], datasets: list[Dataset]) -> None:
        """Refuse a metric, method or parameter that the resolved spec does not have."""
        spec, usable = self.spec, ranking_metrics(datasets)
        for metric in spec.metrics:
            if metric not in usable:
                raise self._error(["metric"], unknown("metric for this task", metric, usable))
        seen = set()
        for cell in cells:
            if (cell.dataset, cell.name, cell.draw) in seen:
                raise self._error(["methods"], f"{cell.name!r} is listed twice")
            seen.add((cell.dataset, cell.name, cell.draw))
        if self.overrides.methods:  # the other methods may not have been resolved
            return
        names = [cell.name for cell in cells]
        for key, name in (("control", spec.control), ("baseline", spec.baseline)):
            if name and name not in names:
                raise self._error([key], unknown("method", name, names))
        set_by_choices: set[str] = set()
        for choice in spec.choices.values():
            set_by_choices.update(*choice.values())
        for key, settings in (("params", set(spec.params)), ("choices", set_by_choices)):
            unused = unused_settings(settings, cells)
            if unused:
                problem = unknown("parameter", unused[0], _parameter_names(cells))
                raise self._error([key, unused[0]], problem)

    def _error(self, place: KeyPath, problem: str) -> InputError:
        return self._file.error(place, problem) if self._file else InputError(problem)

    def _error_in_entry(self, error: InputError, variant: Variant) -> InputError:
        """Point an error at the method's entry, or at the parameter that caused it."""
        entry, dataset, place = variant.entry, variant.dataset, ("methods", variant.position)
        if not isinstance(error, ParameterError):
            return self._error(place, str(error))
        section: tuple[str, ...] = ("params",)
        if error.name in entry.per_dataset.get(dataset, {}):
            section = ("per_dataset", dataset)
        elif error.name in entry.grid:
            section = ("grid",)
        elif error.name in entry.tune:
            section = ("tune",)
        problem = f"{entry.result_name} on {dataset}: {error}"
        return self._error([*place, *section, error.name], problem)


def make_plans(planners: Sequence[Planner], setups: Sequence[str] = ()) -> list[list[Plan]]:
    """Return a list of plans for each spec, with one plan for each setup.

    If `setups` is empty, each spec uses the setups that it lists. A spec is left out if none of
    its methods is selected.
    """
    for setup in setups:
        if setup not in setup_names():
            raise InputError(f"--setup: {unknown('setup', setup, setup_names())}")
    experiments = []
    for planner in planners:
        names = dict.fromkeys(setups or (entry.name for entry in planner.spec.setups))
        experiments.append([planner.plan(name) for name in names])
    _check_overrides(planners[0].overrides, [plans[0] for plans in experiments])
    return [plans for plans in experiments if plans[0].selected]


def _check_overrides(overrides: Overrides, plans: list[Plan]) -> None:
    cells = [cell for plan in plans for cell in plan.cells]
    names = [name for cell in cells for name in (cell.entry, cell.name)]
    for name in overrides.methods:
        if name not in names:
            raise InputError(f"--methods selects from the spec: {unknown('method', name, names)}")
    usable = ranking_metrics(data for plan in plans for data in plan.data.values())
    if overrides.metric and overrides.metric not in usable:
        raise InputError(f"--metric: {unknown('metric for this task', overrides.metric, usable)}")
    unused = unused_settings(overrides.settings, cells)
    if unused:
        valid = [*_parameter_names(cells), "scaling"]
        raise InputError(f"--set: {unknown('parameter', unused[0], valid)}")


def _check_choices_do_not_overlap(variant: Variant, applicable: set[str]) -> None:
    """Refuse a draw in which two choices set the same parameter, since only one would apply."""
    set_by: dict[str, str] = {}
    for choice, settings in variant.chosen.items():
        for name in sorted(settings.keys() & applicable):
            if name in set_by:
                raise InputError(
                    f"the choices {set_by[name]!r} and {choice!r} both set {name} for "
                    f"{variant.name}; merge them into one choice, or limit one with `only`"
                )
            set_by[name] = choice


def _check_method_suits_data(method: Method, params: dict[str, Any], data: Dataset) -> None:
    if any(part.module == "__main__" for part in method.walk()):
        raise InputError("workers cannot import __main__; give the class itself, not its name")
    for name, reason in task_named(data.task).needed_params(data).items():
        if name in params and name not in method.params:
            raise ParameterError(name, f"set {name} in its params, since {reason}")
    if method.tune and data.task == "clustering":
        raise InputError("clustering has no validation set to tune on; use `grid`")


def _method_record(variant: Variant, method: Method, learner: Any) -> MethodRecord:
    entry, builtin = variant.entry, METHODS.get(variant.entry.used)
    label = entry.label
    if not label and builtin and entry.result_name == entry.used:
        label = builtin.label
    return MethodRecord(
        use=entry.used,
        label=label + variant.name.removeprefix(entry.result_name) if label else "",
        role=builtin.role if builtin else None,
        revision=revision(method.load()),
        guarded=getattr(learner, "is_guarded", False),
        refit=method.refit,
        entry="" if variant.name == entry.result_name else entry.result_name,
        grid=variant.grid_point,
        choice=variant.choice,
    )


def _parameter_names(cells: list[Cell]) -> list[str]:
    return [name for cell in cells for name in cell.params]
