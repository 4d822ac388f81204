"""Run every benchmark, or those named: `python -m benchmarks kernels growth`."""

import sys

from threadpoolctl import threadpool_limits

from benchmarks import classifiers, commands, experiments, flights, growth, kernels, readers
from rpht_bench.errors import unknown
from rpht_bench.runner.machine import machine

BENCHMARKS = {
    "experiments": experiments.table,
    "kernels": kernels.table,
    "classifiers": classifiers.table,
    "growth": growth.table,
    "flights": flights.table,
    "readers": readers.table,
    "commands": commands.table,
}

if __name__ == "__main__":
    for name in sys.argv[1:]:
        if name not in BENCHMARKS:
            sys.exit(unknown("benchmark", name, BENCHMARKS))
    print(", ".join(f"{key}: {value}" for key, value in machine().items()))
    with threadpool_limits(1):
        for name in sys.argv[1:] or BENCHMARKS:
            print(f"\n{BENCHMARKS[name]()}", flush=True)
