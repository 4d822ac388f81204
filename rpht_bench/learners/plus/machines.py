"""The three kernel machines of `rphs-kernel`, which see the inputs in different ways."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.parameters import Parameters, param
from rpht_bench.learners.plus.encodings import InputCoding
from rpht_bench.learners.plus.kernels import Expansion
from rpht_bench.learners.plus.metric import Design, Designer, LearnedMetric
from rpht_bench.learners.plus.prepared import PreparedData, in_chunks, mapped
from rpht_bench.learners.plus.solver import KernelSolver
from rpht_bench.learners.plus.targets import TargetCoding

_EXPECTED_SHARPNESS = 6.0
_JUDGES = 1000  # most validation patterns that choose a design
_MOST_IN_ONE_MATRIX = 25_000  # patterns; it and its factor then take 5 GB

MachineKind = Literal["rotated", "thermometer", "scaled"]
_DESIGNS: dict[MachineKind, Callable[[Designer], Design]] = {
    "rotated": lambda designer: designer.by_gradients(full=True),
    "thermometer": lambda designer: designer.by_gradients(full=False),
    "scaled": Designer.by_likelihood,
}


@dataclass
class Machine:
    """A fitted kernel machine: inputs in, calibrated answers out."""

    encoding: InputCoding
    metric: LearnedMetric
    expansion: Expansion
    mean: Floats
    target: TargetCoding
    decomposition: Indices  # the level that added each training pattern; 0 if none had to
    sharpness: float = 1.0

    def outputs(self, X: Floats) -> Floats:
        return in_chunks(lambda X: self.expansion(self.metric(self.encoding(X))), X) + self.mean

    def __call__(self, X: Floats) -> Floats:
        return self.target.answers(self.outputs(X), self.sharpness)


class KernelMachines(Parameters):
    machines: Sequence[MachineKind] = param(
        ("rotated", "thermometer", "scaled"), "the kernel machines to blend"
    )
    recursion: bool = param(True, "false puts every pattern in the matrix, learnt or not")
    max_kept: int = param(6000, "most patterns that the recursion keeps", low=1, high=25_000)
    sample_size: int = param(1000, "patterns of the metric and first level", low=1, high=25_000)
    metric_rounds: int = param(4, "rounds of learning each metric", low=0, high=100)

    def _fit_machines(self, data: PreparedData, rng: Rng) -> dict[str, Machine]:
        machines: dict[str, Machine] = {}
        for kind in self.machines:
            encoding = data.thermometer if kind == "thermometer" else data.rescaling
            machines[kind] = self._fit_machine(encoding, _DESIGNS[kind], data, rng)
        return machines

    def _fit_machine(
        self,
        encoding: InputCoding,
        design: Callable[[Designer], Design],
        data: PreparedData,
        rng: Rng,
    ) -> Machine:
        if not self.recursion and len(data.train) > _MOST_IN_ONE_MATRIX:
            raise ParameterError(
                "recursion",
                f"{len(data.train):,} training rows are too many for one matrix "
                f"(at most {_MOST_IN_ONE_MATRIX:,}); set recursion to true",
            )
        train, validation, target = data.train, data.validation, data.target
        order, mean = rng.permutation(len(train)), train.y.mean(axis=0)
        sample = mapped(encoding, train[order[: self.sample_size]])
        judges = validation.sample(_JUDGES, rng)
        designer = Designer(sample, mapped(encoding, judges), mean, target, self.metric_rounds, rng)
        metric, kernel, ridge = design(designer)

        def points(X: Floats) -> Floats:
            return metric(encoding(X))

        solver = KernelSolver(train[order], judges, points, mean, target, kernel, ridge)
        limits = (self.sample_size, self.max_kept) if self.recursion else (len(train), len(train))
        expansion, levels = solver.solve(*limits)
        decomposition = np.zeros(len(train), np.intp)
        for level, rows in enumerate(levels):
            decomposition[order[rows]] = level
        machine = Machine(encoding, metric, expansion, mean, target, decomposition)
        outputs = machine.outputs(validation.X)
        machine.sharpness = target.sharpness(outputs, validation.y, _EXPECTED_SHARPNESS)
        return machine
