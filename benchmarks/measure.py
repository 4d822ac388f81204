"""Time and memory of one call."""

import resource
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from rpht_bench.data import catalogue
from rpht_bench.data.preprocessing import Parts, prepare
from rpht_bench.experiment.resolve import Resolver
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import timed_fit

UCI_SETS = ("vowel", "segmentation", "spam", "pendigits", "letter")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the whole process
    epochs: float  # of descent, where the method keeps a training curve


def first_fold(dataset: str) -> Parts:
    data, protocol = catalogue.load(dataset)
    return prepare(protocol.split(data, seed=0, repeat=0, fold=0), "standard")


def least_seconds(call: Callable[[], object], calls: int = 20, rounds: int = 9) -> float:
    """The time of one call in the quickest of several rounds."""
    times = []
    for _ in range(rounds):
        with Stopwatch() as watch:
            for _ in range(calls):
                call()
        times.append(watch.seconds / calls)
    return min(times)


def training_cost(method: str, parts: Parts, **params: Any) -> Cost:
    """Train in a new process, so that the peak memory is this method's."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return pool.submit(_train, method, parts, params).result()


def _train(method: str, parts: Parts, params: dict[str, Any]) -> Cost:
    """The mean over up to five seeds, as many as fit in a second."""
    recipe = with_params(find_class(method, Path()), params, Path())
    times: list[float] = []
    epochs = 0
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        while len(times) < 5 and sum(times) < 1:
            times.append(timed_fit(learner := recipe.build(seed=len(times)), parts))
            epochs += len(getattr(learner, "curve_", ()))
    return Cost(sum(times) / len(times), _peak_megabytes(), epochs / len(times))


def _peak_megabytes() -> float:
    if sys.platform == "linux":  # where ru_maxrss would include the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
