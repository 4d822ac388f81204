"""Gradient descent with the early stopping of thesis appendix C."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.classification.network.backpropagation import Batches, SquaredError
from rpht_bench.learners.classification.network.columns import Columns, Subproblem
from rpht_bench.learners.classification.network.perceptron import Activation, Network
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.parameters import param


class Descent(Activation):
    """The parameters of local training."""

    optimizer: Literal["rprop", "gd"] = param("rprop", "Rprop, or the thesis's plain descent")
    learning_rate: float = param(
        0.01, "rate of plain descent, or Rprop's first step (Table 3.3)", low=1e-9, high=1
    )
    batch_size: int | None = param(None, "patterns in a step of plain descent; all if null", low=1)
    min_batches: int = param(1, "fewest batches in an epoch; small sets get smaller ones", low=1)
    flat_spot: float = param(
        0.1, "constant added to the sigmoid's slope under Rprop", low=0, high=1
    )
    initial_range: float | None = param(
        None,
        "weights start within ± this; if null, the range follows the number of inputs",
        low=0,
        high=1000,
    )
    generalization_loss: float = param(
        1.5, "relative rise in total error that ends a descent (Table 3.3)", low=0
    )
    stagnation_epochs: int = param(25, "epochs with no gain that end a descent (Table 3.3)", low=1)
    min_gain: float = param(
        1e-4, "least fall in squared error per pattern that counts as a gain", low=0
    )
    max_epochs: int = param(500, "most epochs of one descent", low=1)

    @property
    def batch(self) -> int | None:
        """The batch size in force. Rprop needs the whole gradient's signs, so it has none."""
        return self.batch_size if self.optimizer == "gd" else None


class Rprop:
    """Riedmiller and Braun's rule, without backtracking: w ← w − sign(g)·step.

    Each weight's step grows by 1.2 while its gradient keeps its sign, and halves when it flips.
    """

    def __init__(self, weights: Floats, first_step: float) -> None:
        self._first_step, self._steps = first_step, np.full_like(weights, first_step)
        self._previous = np.zeros(weights.shape, np.intp)
        self._factors = np.array([1, 1.2, 0.5], weights.dtype)  # by sign × previous: 0, 1, −1
        self._least, self._most = np.full((), 1e-8, weights.dtype), np.ones((), weights.dtype)

    def step(self, weights: Floats, gradient: Floats) -> None:
        signs, steps = np.sign(gradient), self._steps
        directions = signs.astype(np.intp)
        steps *= self._factors[directions * self._previous]
        np.minimum(np.maximum(steps, self._least, out=steps), self._most, out=steps)
        weights -= signs * steps
        self._previous = directions

    def reset(self, row: int) -> None:
        self._steps[row], self._previous[row] = self._first_step, 0

    def keep(self, rows: list[int]) -> None:
        self._steps, self._previous = self._steps[rows], self._previous[rows]


class EarlyStopping:
    """Follow one descent, and remember where its training plus validation error was least."""

    def __init__(self, descent: Descent, n_patterns: int) -> None:
        self._descent, self._least_gain = descent, descent.min_gain * n_patterns
        self._errors: list[float] = []
        self._least, self._best_epoch = np.inf, 1
        self._to_beat, self._last_epoch = np.inf, 0
        self.validation_error = 0.0

    @property
    def epochs(self) -> int:
        """The number of epochs that were run, including those after the best."""
        return len(self._errors)

    @property
    def curve(self) -> list[float]:
        """The training error by epoch, up to the best one."""
        return self._errors[: self._best_epoch]

    def is_done(self, training: float, validation: float, weights: Floats) -> bool:
        """Record an epoch, and say whether to stop. The caller must not change `weights` later."""
        self._errors.append(training)
        descent, epoch, total = self._descent, len(self._errors), training + validation
        if total < self._least or epoch == 1:
            self.weights, self.validation_error = weights, validation
            self._least, self._best_epoch = total, epoch
            if total < self._to_beat:
                self._to_beat = total - self._least_gain
                self._last_epoch = min(epoch + descent.stagnation_epochs, descent.max_epochs)
        elif total - self._least > descent.generalization_loss * self._least:
            return True
        return epoch >= self._last_epoch


class Trainer:
    """Train networks in lockstep. Each one stops independently, and may then start again.

    Call `start` for each network, and then iterate over `stops()`. A network is identified by its
    index in `problems`.
    """

    def __init__(
        self,
        descent: Descent,
        problems: Sequence[Subproblem],
        units: int,
        rng: Rng,
        frozen: bool = False,
    ) -> None:
        self._descent, self._problems = descent, problems
        self._error = error_on(descent, problems, units, rng, frozen=frozen)
        self._rprop = Rprop(self._error.weights, descent.learning_rate)
        self._networks = list(range(len(problems)))  # in each row of the error
        self._running: dict[int, EarlyStopping] = {}  # by row

    def start(self, network: int, hidden: Floats, output: Floats) -> None:
        """Begin a descent from these weights."""
        row, problem = self._networks.index(network), self._problems[network]
        hidden_view, output_view = self._error.layers(self._error.weights[row])
        hidden_view[:], output_view[: len(output)] = hidden, output
        self._rprop.reset(row)
        n_patterns = len(problem.train) + len(problem.validation)
        self._running[row] = EarlyStopping(self._descent, n_patterns)

    def freeze(self, network: int, addition: Network) -> None:
        """Add the logits of `addition` to the network's, in all its later descents."""
        self._error.freeze(self._networks.index(network), addition)

    def stops(self) -> Iterator[tuple[int, Network, EarlyStopping]]:
        """Yield each network's index, its best weights and its record, as it stops."""
        while self._running:
            if len(self._running) <= 0.75 * len(self._networks):
                self._drop_stopped_networks()
            for row in self._run_until_a_stop():
                network, record = self._networks[row], self._running.pop(row)
                classes = self._problems[network].classes
                hidden, output = self._error.layers(record.weights.copy())
                output, logistic = output[: len(classes)], self._descent.is_logistic
                best = Network(hidden, output, classes, curve=record.curve, logistic=logistic)
                yield network, best, record

    def _run_until_a_stop(self) -> list[int]:
        error, running = self._error, self._running.items()
        stopped: list[int] = []
        while not stopped:
            training, validation = error.epoch()
            weights = error.weights.copy()
            for row, record in running:
                if record.is_done(training[row], validation[row], weights[row]):
                    stopped.append(row)
            take_step(self._descent, error, self._rprop)
        return stopped

    def _drop_stopped_networks(self) -> None:
        rows = sorted(self._running)
        self._error = self._error.take(rows)
        self._rprop.keep(rows)
        self._networks = [self._networks[row] for row in rows]
        self._running = {new_row: self._running[row] for new_row, row in enumerate(rows)}


def error_on(
    descent: Descent,
    problems: Sequence[Subproblem],
    units: int,
    rng: Rng,
    *,
    frozen: bool = False,
    chosen: Mask | None = None,
) -> SquaredError:
    """Build the error that `descent` minimises. Batches keep one shuffled order in every epoch."""
    trains, validations, classes = zip(*problems, strict=True)
    batches = None
    if descent.batch:
        largest = ceil(max(map(len, trains)) / descent.min_batches)
        batches = Batches(min(descent.batch, largest), descent.learning_rate)
        # Shuffle each distinct object once, so that networks that share their patterns still do.
        distinct = {id(train): train for train in trains}
        orders = {key: rng.permutation(len(train)) for key, train in distinct.items()}
        shuffled = {key: distinct[key][order] for key, order in orders.items()}
        if chosen is not None:  # there is then a single problem
            chosen = chosen[:, orders[id(trains[0])]]
        trains = tuple(shuffled[id(train)] for train in trains)
    return SquaredError(
        Columns.of(trains, classes, frozen),
        Columns.of(validations, classes, frozen),
        units,
        flat_spot=descent.flat_spot if descent.optimizer == "rprop" else 0,
        logistic=descent.is_logistic,
        batches=batches,
        chosen=chosen,
    )


def take_step(descent: Descent, error: SquaredError, rprop: Rprop) -> None:
    """Move the weights after an epoch, unless its batches have already moved them."""
    if descent.optimizer == "rprop":
        rprop.step(error.weights, error.gradient)
    elif not descent.batch:
        error.weights -= descent.learning_rate * error.gradient


def backpropagate(
    descent: Descent, network: Network, train: Patterns, validation: Patterns, rng: Rng
) -> Network:
    """Train all of a network's weights."""
    trainer = Trainer(descent, [Subproblem(train, validation, network.classes)], network.units, rng)
    trainer.start(0, network.hidden, network.output)
    _, trained, record = next(trainer.stops())
    count_passes(record.epochs * (len(train) + len(validation)), trained.n_weights)
    return trained
