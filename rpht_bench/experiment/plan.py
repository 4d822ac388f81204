"""A spec made ready to run: data loaded, methods resolved, and every mistake already refused."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from rpht_bench.data import catalogue
from rpht_bench.data.loading import load_file
from rpht_bench.errors import InputError, ParameterError
from rpht_bench.experiment.cell import Cell, Subject, make_cell
from rpht_bench.experiment.execute import Job
from rpht_bench.experiment.sources import digest
from rpht_bench.experiment.spec import DatasetEntry, Spec, bundled_specs, parse_spec
from rpht_bench.experiment.yaml_file import YamlFile

RESERVED_NAMES = {"tables", "figures", "reference", "index.html", "claims.csv", "readme.md"}


@dataclass(frozen=True)
class Run:
    cell: Cell
    job: Job
    key: str


@dataclass(frozen=True)
class Plan:
    file: Path
    spec: Spec
    cells: list[Cell]  # all of the spec's, even those not asked for this time
    methods: Collection[str]  # asked for
    repeats: int
    seed: int

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def bundled(self) -> bool:
        original = bundled_specs().get(self.name)
        if original is None or not self.file.is_file():
            return False
        return original.read_bytes() == self.file.read_bytes()

    def runs(self, methods: Collection[str] | None = None, repeats: int = 0) -> list[Run]:
        return [
            self._run(cell, repeat, fold)
            for cell in self.cells
            if cell.method in (methods or self.methods)
            for repeat in range(repeats or self.repeats)
            for fold in range(cell.subject.protocol.folds)
        ]

    def _run(self, cell: Cell, repeat: int, fold: int) -> Run:
        data, protocol = cell.subject.data, cell.subject.protocol
        split = self.spec.scaling, self.seed, repeat, fold
        key = digest(data.fingerprint, repr(protocol), split, cell.code, cell.params)
        return Run(cell, Job(data, protocol, *split, cell.recipe), key)


def make_plan(
    file: YamlFile,
    *,
    methods: Collection[str] = (),
    repeats: int | None = None,
    seed: int | None = None,
    subjects: list[Subject] | None = None,
) -> Plan:
    """`methods`, `repeats` and `seed` override the spec's. `subjects` is its data, if at hand."""
    spec = parse_spec(file)
    if file.path.stem.casefold() in RESERVED_NAMES or file.path.stem.startswith("."):
        raise file.error([], f"results cannot go in a folder named {file.path.stem!r}; rename it")
    asked = [entry.label for entry in spec.methods if not methods or entry.label in methods]

    cells = []
    for subject in subjects or [_load(file, *each) for each in enumerate(spec.datasets)]:
        for position, entry in enumerate(spec.methods):
            try:
                cells.append(make_cell(subject, entry, file.path.parent))
            except InputError as error:
                # A method that is not asked for need not work, say for want of an extra.
                if entry.label in asked:
                    raise _placed(error, file, spec, position, subject.name) from None
    seed = spec.seed if seed is None else seed
    return Plan(file.path, spec, cells, asked, repeats or spec.repeats, seed)


def _load(file: YamlFile, index: int, entry: DatasetEntry) -> Subject:
    try:
        if entry.path is None:
            return Subject(entry.label, *catalogue.load(entry.label, **entry.reading))
        path = file.path.parent / Path(entry.path).expanduser()
        return Subject(entry.label, *load_file(path, **entry.reading))
    except InputError as error:
        raise file.error(["datasets", index], str(error)) from None


def _placed(
    error: InputError, file: YamlFile, spec: Spec, position: int, dataset: str
) -> InputError:
    entry, place = spec.methods[position], ("methods", position)
    if not isinstance(error, ParameterError):
        return file.error(place, str(error))
    is_own = error.name in entry.per_dataset.get(dataset, {})
    under = ("per_dataset", dataset) if is_own else ("params",)
    return file.error([*place, *under, error.name], f"{entry.label} on {dataset}: {error}")
