"""Time and memory of one call."""

import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import nan
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData, prepare
from rpht_bench.data.splits import Folds
from rpht_bench.learners.core.cost import Meter
from rpht_bench.loading import catalogue
from rpht_bench.methods.resolve import Resolver
from rpht_bench.tasks.base import measured_fit

T = TypeVar("T")
UCI_SETS = ("vowel", "segmentation", "spam", "pendigits", "letter")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the whole process; known on Linux only


def first_fold(data: str | Dataset) -> SplitData:
    data = catalogue.load(data)[0] if isinstance(data, str) else data
    return prepare(Folds(4).split(data, seed=0, repeat=0, fold=0), "standard")


def letters(size: int) -> Dataset:
    """LETTER, resampled with a little noise."""
    data, rng = catalogue.load("letter")[0], np.random.default_rng(0)
    rows = np.resize(rng.permutation(len(data)), size)
    X = data.X[rows] + rng.uniform(-0.5, 0.5, (size, data.X.shape[1]))  # its values are whole
    return replace(data, X=X, y=np.asarray(data.y)[rows])


def least_seconds(call: Callable[[], object], calls: int = 20, rounds: int = 9) -> float:
    """The time of one call in the quickest of several rounds."""
    times = []
    for _ in range(rounds):
        with Meter() as meter:
            for _ in range(calls):
                call()
        times.append(meter.seconds / calls)
    return min(times)


def training_cost(name: str, parts: SplitData, **params: Any) -> Cost:
    return in_new_process(_train, name, parts, params)


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function in a process of its own, so that the peak memory is that call's."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return pool.submit(function, *arguments).result()


def _train(name: str, parts: SplitData, params: dict[str, Any]) -> Cost:
    """The mean over up to five seeds, as many as fit in a second."""
    method = Resolver("classification").method(name, params)
    times: list[float] = []
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        while len(times) < 5 and sum(times) < 1:
            times.append(measured_fit(method.build(seed=len(times)), parts)["train_seconds"])
    return Cost(sum(times) / len(times), peak_megabytes())


def peak_megabytes() -> float:
    if sys.platform != "linux":
        return nan
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
