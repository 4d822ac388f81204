"""Constructive backpropagation (Lehtokangas, 1999; thesis appendix A)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.descent import Descent, EarlyStopping, Trainer
from rpht_bench.learners.classification.network.perceptron import (
    Network,
    nguyen_widrow_unit,
    starting_biases,
    starting_outputs,
    starting_weights,
)
from rpht_bench.learners.core.cost import Cost, Meter, count_as_parallel, count_passes
from rpht_bench.learners.core.parameters import param

_SMALL = 64  # patterns; networks with no more than this train together, however much they differ


class Growth(Descent):
    """The parameters of CBP."""

    max_hidden_units: int = param(100, "most units that CBP adds", low=0, high=10_000)
    unit_patience: int = param(5, "CBP stops after this many units with no gain", low=1)
    direct_connections: bool = param(True, "CBP joins the inputs to the outputs too (appendix A)")
    new_units: Literal["uniform", "nguyen-widrow"] = param(
        "uniform", "CBP draws a unit's input weights by `initial_range`, or by the inputs' ranges"
    )


def grow(growth: Growth, problems: Sequence[Subproblem], rng: Rng) -> list[Network]:
    """Grow a network for each problem, in lockstep.

    A network starts with no hidden unit, and then adds, trains and freezes one at a time. It is
    cut back to the size at which its validation error was least.
    """
    streams = rng.spawn(len(problems))
    networks = [_Growing(growth, *pair) for pair in zip(problems, streams, strict=True)]
    by_size = defaultdict(list)  # so that padding at most doubles the work
    for network in networks:
        by_size[(max(len(network.problem.train), _SMALL) - 1).bit_length()].append(network)
    with Meter() as meter:
        for group in by_size.values():
            _train_without_units(growth, group, rng)
            _add_units(growth, group, rng)

    # Networks in lockstep cannot be timed apart, so divide the time in proportion to their work.
    all_work = sum(network.weighted_passes for network in networks)
    count_as_parallel([network.cost(meter.seconds / all_work) for network in networks])
    return [network.best() for network in networks]


def solve_each(growth: Growth, problems: Sequence[Subproblem], rng: Rng) -> list[Network]:
    """Grow a network for each problem, except that patterns of one class need no training."""
    mixed = [problem for problem in problems if np.ptp(problem.train.y)]
    grown = iter(grow(growth, mixed, rng) if mixed else ())
    return [
        next(grown) if np.ptp(train.y) else Network.constant(train.X.shape[1], train.y[:1])
        for train, _, _ in problems
    ]


def solve(
    growth: Growth, train: Patterns, validation: Patterns, outputs: Indices, rng: Rng
) -> Network:
    """Solve a single problem, as `solve_each` does."""
    return solve_each(growth, [Subproblem(train, validation, outputs)], rng)[0]


class _Growing:
    """The stages of one network so far: its direct connections, and then each hidden unit."""

    def __init__(self, growth: Growth, problem: Subproblem, rng: Rng) -> None:
        self.problem, self.rng, self._growth = problem, rng, growth
        self.stages: list[Network] = []
        self.passes = self.weighted_passes = 0
        self._best_size, self._least_error = 0, np.inf
        self._input_bounds = problem.train.X.min(axis=0), problem.train.X.max(axis=0)

    @property
    def is_grown(self) -> bool:
        size, growth = len(self.stages) - 1, self._growth
        return size >= growth.max_hidden_units or size - self._best_size >= growth.unit_patience

    def new_unit(self) -> tuple[Floats, Floats]:
        """Draw the hidden and output weights from which the next unit starts."""
        growth, spread = self._growth, self._growth.initial_range
        if growth.new_units == "nguyen-widrow":
            hidden = nguyen_widrow_unit(*self._input_bounds, growth.is_logistic, self.rng)
        else:
            hidden = starting_weights(1, self.problem.train.X.shape[1] + 1, spread, self.rng)
        return hidden, starting_outputs(len(self.problem.classes), 1, spread, self.rng)

    def add(self, stage: Network, record: EarlyStopping) -> None:
        """Record a trained stage, and whether it improved on the best size so far."""
        n_train, n_validation = len(self.problem.train), len(self.problem.validation)
        # Frozen units are computed once and kept, so an epoch passes through the new one only.
        passes = record.epochs * (n_train + n_validation)
        count_passes(passes, stage.n_weights)
        self.passes += passes
        self.weighted_passes += passes * stage.n_weights

        error = record.validation_error if n_validation else stage.curve[-1]
        if error < self._least_error - self._growth.min_gain * (n_validation or n_train):
            self._best_size, self._least_error = len(self.stages), error
        self.stages.append(stage)

    def cost(self, seconds_per_weighted_pass: float) -> Cost:
        seconds = seconds_per_weighted_pass * self.weighted_passes
        return Cost.serial(seconds, self.passes, self.weighted_passes)

    def first_stage(self) -> Network:
        """Return the network with no hidden unit, with a weight for every input."""
        stage, fan_in = self.stages[0], self.problem.train.X.shape[1] + 1
        direct = np.zeros((len(stage.classes), fan_in), stage.output.dtype)
        direct[:, fan_in - stage.output.shape[1] :] = stage.output
        no_units = np.empty((0, fan_in), direct.dtype)
        return replace(stage, hidden=no_units, output=np.zeros_like(direct[:, :1]), direct=direct)

    def best(self) -> Network:
        """Join the stages, up to the best size, into one network."""
        first, units = self.first_stage(), self.stages[1 : self._best_size + 1]
        biases = sum((unit.output[:, 1:] for unit in units), first.output)
        return replace(
            first,
            hidden=np.vstack([first.hidden, *(unit.hidden for unit in units)]),
            output=np.hstack([*(unit.output[:, :1] for unit in units), biases]),
            curve=[error for stage in (first, *units) for error in stage.curve],
        )


def _train_without_units(growth: Growth, networks: list[_Growing], rng: Rng) -> None:
    """Train each network's output biases, and its direct connections if it has them."""
    problems = [network.problem for network in networks]
    if not growth.direct_connections:
        problems = [_without_inputs(problem) for problem in problems]
    trainer, fan_in = Trainer(growth, problems, 0, rng), problems[0].train.X.shape[1] + 1
    for index, network in enumerate(networks):
        train, _, classes = network.problem
        output = np.zeros((len(classes), fan_in), train.X.dtype)
        output[:, -1] = starting_biases(train, classes, growth.initial_range, network.rng)
        trainer.start(index, output[:0], output)
    for index, stage, record in trainer.stops():
        networks[index].add(stage, record)


def _add_units(growth: Growth, networks: list[_Growing], rng: Rng) -> None:
    trainer = Trainer(growth, [network.problem for network in networks], 1, rng, frozen=True)

    def start_next_unit(index: int, last_stage: Network) -> None:
        if not networks[index].is_grown:
            trainer.freeze(index, last_stage)
            trainer.start(index, *networks[index].new_unit())

    for index, network in enumerate(networks):
        start_next_unit(index, network.first_stage())
    for index, unit, record in trainer.stops():
        networks[index].add(unit, record)
        start_next_unit(index, unit)


def _without_inputs(problem: Subproblem) -> Subproblem:
    train, validation, classes = problem
    return Subproblem(
        Patterns(train.X[:, :0], train.y), Patterns(validation.X[:, :0], validation.y), classes
    )
