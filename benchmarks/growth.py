"""How training time grows with the rows, on LETTER resampled with a little noise."""

from dataclasses import replace

import numpy as np
from tabulate import tabulate

from benchmarks.measure import least_seconds, training_cost
from rpht_bench.data import catalogue
from rpht_bench.data.preprocessing import Parts, prepare
from rpht_bench.learners.core.distributor import Distributor


def table() -> str:
    rows = []
    for size in (2_000, 20_000, 200_000):
        parts = _letters(size)
        unguarded = training_cost("rphs-mcgd", parts, guard=False)
        cbp, guarded = training_cost("cbp", parts), training_cost("rphs-mcgd", parts)
        times = unguarded.seconds, cbp.seconds, guarded.seconds, _routing_seconds(parts)
        rows.append([size, *times, cbp.epochs, guarded.megabytes])
    headers = ["rows", "rphs-mcgd, no guard (s)", "cbp (s)", "rphs-mcgd (s)"]
    headers += ["routing a quarter (s)", "cbp's epochs", "peak MB"]
    return tabulate(rows, headers, "github", floatfmt=["", *[".3f"] * 4, ",.0f", ".0f"], intfmt=",")


def _letters(size: int) -> Parts:
    data, protocol = catalogue.load("letter")
    rng = np.random.default_rng(0)
    rows = np.resize(rng.permutation(len(data)), size)
    X = data.X[rows] + rng.uniform(-0.5, 0.5, (size, data.X.shape[1]))  # its values are whole
    resampled = replace(data, X=X, y=np.asarray(data.y)[rows])
    return prepare(protocol.split(resampled, seed=0, repeat=0, fold=0), "standard")


def _routing_seconds(parts: Parts) -> float:
    distributor = Distributor(parts.train.X)
    return least_seconds(lambda: distributor.nearest(parts.validation.X), calls=1, rounds=2)
