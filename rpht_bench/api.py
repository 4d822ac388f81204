"""The Python functions that load data sets, run studies and read their results."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.digests import digest
from rpht_bench.errors import InputError
from rpht_bench.files import writing_to
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.paths import relative
from rpht_bench.report.build import build_experiment
from rpht_bench.report.index import build_index
from rpht_bench.results.folder import Results, read_all, read_results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.runner.events import Callback
from rpht_bench.runner.runner import Options, Runner
from rpht_bench.spec.bundled import find_specs
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner, make_plans
from rpht_bench.yaml_file import YamlFile


def load_dataset(name: str | PathLike[str], **options: Any) -> Dataset:
    """Load a bundled data set or a data file.

    Parameters
    ----------
    name : str or path
        A name from `rpht-bench list datasets`, or the path of a file.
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
    """
    if isinstance(name, str):
        return catalogue.load_named(name, **options)[0]
    return load_file(Path(name), **options)[0]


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
        A spec file, the name of a bundled experiment, or a dict with the keys of a spec. The
        results of a dict go in the folder `study`. A dict that differs from earlier ones in more
        than its `repeats` is another study, and gets `study-2`, and so on.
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
    >>> spec = {"datasets": ["iris"], "methods": ["dummy", "linear"], "repeats": 1}
    >>> errors = rb.run(spec, jobs=1).runs.groupby("method").error_pct.mean()
    >>> bool(errors["linear"] < 10 < errors["dummy"])
    True
    """
    overrides = Overrides(
        methods=_plain([methods] if isinstance(methods, str) else methods),
        repeats=_plain(repeats),
        seed=_plain(seed),
        metric=metric,
        settings=_plain(settings or {}),
        out=Path(out),
    )
    planner = _planner(spec, overrides)
    if setup is None:
        listed = [entry.name for entry in planner.spec.setups]
        setup = DEFAULT_SETUP if DEFAULT_SETUP in listed else listed[0]
    options = Options(Path(out), jobs=jobs, timeout=timeout, force=force, scheduler=scheduler)
    [results] = Runner(options, callback).run(make_plans([planner], [setup]))
    with writing_to(options.out):
        build_experiment(results)
        build_index(options.out)
    return results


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
        return read_results(folder)
    experiments = list(read_all(folder).values())
    if len(experiments) != 1:
        names = ", ".join(str(results.folder) for results in experiments) or "there is none"
        raise InputError(f"{folder}: give one experiment's folder ({names})")
    return experiments[0]


def _planner(spec: str | PathLike[str] | Mapping[str, Any], overrides: Overrides) -> Planner:
    if isinstance(spec, Mapping):
        file = YamlFile(Path("spec"), _plain(spec))
        design = {key: repr(value) for key, value in file.content.items() if key != "repeats"}
        source = digest(relative(Path(), overrides.out), design)
        return Planner(parse_spec(file), overrides, file=file, source=source)
    files = find_specs(str(spec))
    if len(files) > 1:
        raise InputError(f"{spec} stands for several experiments; run one at a time")
    return Planner.from_file(files[0], overrides)


def _plain(value: Any) -> Any:
    """Convert a value to what YAML can hold, since the results keep a copy of the spec."""
    match value:
        case np.generic() | np.ndarray():
            return _plain(value.tolist())
        case None | bool() | int() | float() | str():
            return value
        case PathLike():
            return fspath(value)
        case Mapping():
            return {_plain(key): _plain(inner) for key, inner in value.items()}
        case list() | tuple() | range():
            return [_plain(inner) for inner in value]
    hint = 'name a class as {"use": "package.module:Class", "params": {...}}'
    raise InputError(f"a spec holds only text, numbers, lists and dicts, not {value!r:.60}; {hint}")
