"""Kernel machines, each with its own view of the inputs and its own learned metric."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from operator import attrgetter
from typing import Literal, NamedTuple

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.parameters import Parameters, param
from rpht_bench.learners.plus.kernels import Expansion
from rpht_bench.learners.plus.metric import Design, Designer, LearnedMetric
from rpht_bench.learners.plus.problem import Candidate, Inputs, Problem
from rpht_bench.learners.plus.solver import Solver

_MOST_IN_ONE_MATRIX = 25_000  # patterns; the matrix and its factor then take 5 GB

MachineName = Literal["rotated", "thermometer", "scaled"]


class MachineKind(NamedTuple):
    """The form in which a machine reads the inputs, and the way that it learns its metric."""

    view: Callable[[Inputs], Floats]
    design: Callable[[Designer], Design]


KINDS: dict[MachineName, MachineKind] = {
    "rotated": MachineKind(attrgetter("rescaled"), partial(Designer.by_gradients, full=True)),
    "thermometer": MachineKind(attrgetter("ramps"), partial(Designer.by_gradients, full=False)),
    "scaled": MachineKind(attrgetter("rescaled"), Designer.by_likelihood),
}


@dataclass(frozen=True)
class Machine:
    """A fitted kernel machine."""

    view: Callable[[Inputs], Floats]
    metric: LearnedMetric
    expansion: Expansion
    mean: Floats
    calibration: Callable[[Floats], Floats]

    def __call__(self, inputs: Inputs) -> Floats:
        return self.calibration(self.expansion(self.metric(self.view(inputs))) + self.mean)


class KernelMachines(Parameters):
    machines: Sequence[MachineName] = param(
        ("rotated", "thermometer", "scaled"), "the kernel machines to blend"
    )
    recursion: bool = param(True, "false puts every pattern in the matrix, learnt or not")
    max_kept: int = param(6000, "most patterns that the recursion keeps", low=1, high=25_000)
    sample_size: int = param(1000, "patterns of the metric and first level", low=1, high=25_000)
    metric_rounds: int = param(4, "rounds of learning each metric", low=0, high=100)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        if not self.recursion and n_rows > _MOST_IN_ONE_MATRIX:
            raise ParameterError(
                "recursion",
                f"{n_rows:,} rows are too many for one matrix "
                f"(at most {_MOST_IN_ONE_MATRIX:,}); set recursion to true",
            )

    def fit_machine(
        self, kind: MachineKind, problem: Problem, rng: Rng
    ) -> tuple[Candidate, list[Indices]]:
        """Return a machine, and the rows that each level of its recursion added."""
        rows, target = problem.rows.with_inputs(kind.view(problem.inputs)), problem.target
        mean = rows[problem.train].mean()
        sample, judges = rows[problem.train][: self.sample_size], rows[problem.judges]
        designer = Designer(sample, judges, mean, target, self.metric_rounds, rng)
        metric, kernel, ridge = kind.design(designer)

        rows = rows.with_inputs(metric(rows.X))
        solver = Solver(rows, problem.n_train, mean, target, kernel, ridge)
        n_fitted = problem.fitted.stop
        first, capacity = (self.sample_size, self.max_kept) if self.recursion else (n_fitted,) * 2
        # The trial fit leaves room for the validation rows.
        expansion = solver.fit(first, ceil(capacity * problem.n_train / n_fitted))
        outputs = expansion(rows.X[problem.validation]) + mean
        calibration = target.calibration(outputs, rows[problem.validation])
        if problem.refits:
            expansion = solver.refit(capacity)
        machine = Machine(kind.view, metric, expansion, mean, calibration)
        return Candidate(machine, calibration(outputs)), solver.levels
