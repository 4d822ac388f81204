"""The Python functions that load data sets, run studies and read their results."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from rpht_bench.data.dataset import Dataset
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.files import writing_to
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.paths import located, relative
from rpht_bench.report import notebook, terminal
from rpht_bench.report.build import build_experiment, csv_frames
from rpht_bench.report.index import build_index
from rpht_bench.results.folder import Results as StoredResults
from rpht_bench.results.folder import read_all, read_results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.runner.events import Callback
from rpht_bench.runner.runner import Options, Runner
from rpht_bench.spec.bundled import find_specs
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.objects import Objects
from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner, make_plans
from rpht_bench.stats.leaderboard import leaderboards
from rpht_bench.tabular.readers.frames import is_frame, with_index_columns
from rpht_bench.yaml_file import YamlFile


class Results(StoredResults):
    """The results of one experiment in one setup, as `run` and `load_results` return them.

    A notebook shows them as a table for each data set, and `print` shows them as text.

    Attributes
    ----------
    folder : Path
        The folder that holds the results and their report.
    provenance : Provenance
        The content of provenance.json: the data sets, the methods with their parameters, the seed,
        the library versions and the machine.
    runs : pandas.DataFrame
        The content of runs.csv: one row for each run, including any that failed.
    summary : pandas.DataFrame
        The content of summary.csv: one row for each method on each data set, with the `mean` and
        `sd` of the metric, and the 95% interval of the mean from `low` to `high`.
    pairs : pandas.DataFrame
        The content of pairs.csv: one row for each paired test of a `method` `against` another,
        with its `p` after Holm's correction, and its `verdict`.

    Examples
    --------
    >>> import rpht_bench as rb
    >>> spec = {"datasets": ["iris"], "methods": ["dummy", "linear"], "repeats": 1}
    >>> results = rb.run(spec, jobs=1)
    >>> results.summary.runs.tolist()
    [4, 4]
    >>> results.pairs[["method", "against", "verdict"]]
       method against verdict
    0  linear   dummy  better
    >>> len(results.predictions("iris", "linear"))
    150
    """

    @property
    def summary(self) -> pd.DataFrame:
        """One row for each method on each data set."""
        return self._frames["summary.csv"].copy()

    @property
    def pairs(self) -> pd.DataFrame:
        """One row for each paired test of two methods on a data set."""
        return self._frames["pairs.csv"].copy()

    @cached_property
    def _frames(self) -> dict[str, pd.DataFrame]:
        return csv_frames(self, leaderboards(self))

    def __repr__(self) -> str:
        return f"Results in {self.folder}\n\n{terminal.table([self])}"

    def _repr_html_(self) -> str:
        return notebook.as_html(self)


def load_dataset(name: str | PathLike[str] | Any, **options: Any) -> Dataset:
    """Load a bundled data set, a data file or a data frame.

    Parameters
    ----------
    name : str, path or data frame
        A name from `rpht-bench list datasets`, the path of a file, or a pandas or polars frame.
        A pandas index that has a name or holds dates counts as the first column.
    **options
        How to read it, with the keys that a data set has in a spec, such as `target`, `drop`
        or `group`.

    Returns
    -------
    Dataset
        Its `frame()` has the features, and its `y` the targets.

    Examples
    --------
    >>> import rpht_bench as rb
    >>> wine = rb.load_dataset("wine")
    >>> wine.frame().shape
    (178, 13)
    >>> frame = wine.frame().assign(grape=[f"cultivar {number}" for number in wine.y])
    >>> print(rb.load_dataset(frame, target="grape"))
    178 rows, 13 features, 3 classes
    """
    if is_frame(options.get("test")):
        raise InputError("`test` must be the path of a file, not a data frame")
    if is_frame(name):
        return load_file(with_index_columns(name), **options)[0]
    if isinstance(name, str):
        return catalogue.load_named(name, **options)[0]
    if isinstance(name, PathLike):
        return load_file(located(fspath(name), Path()), **options)[0]
    kind = type(name).__name__
    raise InputError(f"expected a name, a path, or a pandas or polars data frame, but got {kind}")


def run(
    spec: str | PathLike[str] | Mapping[str, Any],
    *,
    out: str | PathLike[str] = "results",
    setup: str | None = None,
    methods: Sequence[str] = (),
    repeats: int | None = None,
    seed: int | None = None,
    metric: str | None = None,
    settings: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    force: bool = False,
    scheduler: str | None = None,
    callback: Callback | None = None,
) -> Results:
    """Run one experiment in one setup, write its report, and return its results.

    Nothing is printed. Runs that are already stored are not trained again. A run that fails
    raises no exception: it is a row of the results, with its error message.

    Parameters
    ----------
    spec : str, path or dict
        A spec file, the name of a bundled experiment, or a dict with the keys of a spec. In a
        dict, a data set may have a pandas or polars `frame`, and a method may `use` an estimator
        or a class, even one that a notebook defines. Each run fits a fresh copy of the estimator.

        The results of a dict go in the folder `study`. A dict that differs from earlier ones in
        more than its `repeats` is another study, and gets `study-2`, and so on.
    out : str or path, default="results"
        The directory to write the results in.
    setup : {"faithful", "strengthened"}, optional
        How to configure the papers' methods. The default is "strengthened", unless the spec lists
        only other setups.
    methods : list of str, optional
        Run only these of the spec's methods.
    repeats : int, optional
        Replaces the spec's number of repeats.
    seed : int, optional
        Replaces the spec's random seed.
    metric : str, optional
        Replaces the metric that ranks the methods.
    settings : dict, optional
        Parameters for every method that has them, as `--set` gives on the command line.
    jobs : int, optional
        How many runs to train at once. The default is one for each core.
    timeout : float, optional
        Stop any single run that takes longer than this many seconds.
    force : bool, default=False
        Train runs again even if they are stored.
    scheduler : str, optional
        The address of a Dask cluster to train on.
    callback : callable, optional
        Called with each event of `rpht_bench.runner.events`, such as the end of a run.

    Returns
    -------
    Results

    Examples
    --------
    >>> import rpht_bench as rb
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> spec = {
    ...     "datasets": [{"name": "mine", "frame": load_iris(as_frame=True).frame}],
    ...     "methods": ["dummy", {"name": "tree", "use": DecisionTreeClassifier(max_depth=3)}],
    ... }
    >>> errors = rb.run(spec, repeats=1, jobs=1).summary.set_index("method")["mean"]
    >>> bool(errors["tree"] < 10 < errors["dummy"])
    True
    """
    objects = Objects()
    overrides = Overrides(
        methods=objects.plain([methods] if isinstance(methods, str) else methods),
        repeats=objects.plain(repeats),
        seed=objects.plain(seed),
        metric=metric,
        settings=objects.plain(settings or {}),
        out=Path(out),
    )
    planner = _planner(spec, overrides, objects)
    if setup is None:
        listed = [entry.name for entry in planner.spec.setups]
        setup = DEFAULT_SETUP if DEFAULT_SETUP in listed else listed[0]
    options = Options(Path(out), jobs=jobs, timeout=timeout, force=force, scheduler=scheduler)
    [results] = Runner(options, callback).run(make_plans([planner], [setup]))
    with writing_to(options.out):
        build_experiment(results)
        build_index(options.out)
    return _with_tables(results)


def load_results(folder: str | PathLike[str]) -> Results:
    """Read the results that `run` or the command line wrote for one experiment.

    Parameters
    ----------
    folder : str or path
        The experiment's folder, such as "results/vowel", or a results directory that holds only
        one experiment.

    Returns
    -------
    Results

    Examples
    --------
    >>> import rpht_bench as rb
    >>> folder = rb.run({"datasets": ["iris"], "methods": ["dummy"], "repeats": 1}, jobs=1).folder
    >>> len(rb.load_results(folder).runs)
    4
    """
    folder = Path(folder)
    if (folder / "provenance.json").exists():
        return _with_tables(read_results(folder))
    experiments = list(read_all(folder).values())
    if len(experiments) != 1:
        names = ", ".join(str(results.folder) for results in experiments) or "there is none"
        raise InputError(f"{folder}: give one experiment's folder ({names})")
    return _with_tables(experiments[0])


def _with_tables(stored: StoredResults) -> Results:
    return Results(**{field.name: getattr(stored, field.name) for field in fields(stored)})


def _planner(
    spec: str | PathLike[str] | Mapping[str, Any], overrides: Overrides, objects: Objects
) -> Planner:
    if isinstance(spec, Mapping):
        file = YamlFile(Path("spec"), objects.spec(spec))
        design = {key: repr(value) for key, value in file.content.items() if key != "repeats"}
        source = digest(relative(Path(), overrides.out), design)
        return Planner(
            parse_spec(file), overrides, file=file, source=source, unsaved=objects.unsaved
        )
    files = find_specs(str(spec))
    if len(files) > 1:
        raise InputError(f"{spec} stands for several experiments; run one at a time")
    return Planner.from_file(files[0], overrides, unsaved=objects.unsaved)
