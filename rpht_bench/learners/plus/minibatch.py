"""Trains an embedding by Adam on noisy minibatches; validation picks the checkpoint."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.parameters import Parameters, param
from rpht_bench.learners.plus.adam import Adam
from rpht_bench.learners.plus.embedding import Embedding
from rpht_bench.learners.plus.encodings import InputCoding
from rpht_bench.learners.plus.targets import TargetCoding, squared_error
from rpht_bench.learners.plus.voters import NeighbourVoter, NetworkVoter, Voter

V = TypeVar("V", bound=Voter)

_QUERIES = 256  # most patterns whose loss makes one step
_NETWORK_EPOCHS = 3  # for each of a distributor's, which cost more
_WARM_UP = 10  # steps
_DECAY = 0.4
_GATE_RATE = 3  # gates must close before the other weights fit the noise that they let in
_FEW = 300  # the sparsity penalty stops growing below this many patterns, or no gate stays open
_CHECKPOINTS = 3
_CHECKED = 1000  # most validation patterns that judge a checkpoint
_SHARPNESSES = 1.0, 1.5, 2.25, 4.0, 8.0  # the greater ones undo the blur of the training noise


class Training(Parameters):
    units: int = param(192, "ReLU units of an embedding or the plain network", low=1, high=10_000)
    dimensions: int = param(32, "dimensions of an embedding", low=1, high=1000)
    candidates: int = param(1024, "most patterns that vote in one step", low=256, high=20_000)
    epochs: int = param(25, "epochs of a level; the plain network has three times as many", low=1)
    min_steps: int = param(150, "fewest steps of one training, whatever the epochs", low=1)
    max_steps: int = param(4000, "most steps of one training", low=1, high=100_000)
    adam_rate: float = param(0.02, "Adam's peak learning rate", low=1e-9, high=1)
    noise: float = param(0.15, "training noise, in each input's standard deviations", low=0, high=9)
    sparsity: float = param(5.0, "L1 penalty on the inputs' gates, ÷ patterns", low=0, high=1e6)

    def check_params(self) -> None:
        super().check_params()
        if self.min_steps > self.max_steps:
            data = f"min_steps ({self.min_steps}) must be at most max_steps ({self.max_steps})"
            raise ParameterError("min_steps", data)


@dataclass
class Trainer:
    """Makes voters for patterns in one `encoding`, each from new random weights."""

    settings: Training
    encoding: InputCoding
    train: Patterns
    validation: Patterns
    target: TargetCoding
    rng: Rng

    def network(self) -> NetworkVoter:
        batches = self._batches(_NETWORK_EPOCHS * self.settings.epochs, self._queries)
        return self._fit(NetworkVoter, self.train.y.shape[1], batches)

    def distributor(self, favoured: Indices | None = None, focus: float = 0) -> NeighbourVoter:
        """Up to a share `focus` of each step's queries is drawn from the `favoured` patterns."""
        # Half of the patterns at most, so that a query cannot count on one near twin.
        size = min(self.settings.candidates, max(_QUERIES, len(self.train) // 2))
        batches = self._batches(self.settings.epochs, max(size, self._queries))
        if favoured is not None:
            batches = [self._led_by(favoured, focus, rows) for rows in batches]
        return self._fit(NeighbourVoter, self.settings.dimensions, batches)

    @property
    def _queries(self) -> int:
        return min(_QUERIES, len(self.train) // 2)

    @cached_property
    def _spread(self) -> Floats:
        return self.train.X.std(axis=0)

    def _batches(self, epochs: int, size: int) -> list[Indices]:
        """The rows of each step, queries first."""
        n, settings = len(self.train), self.settings
        steps = min(max(epochs * n // self._queries, settings.min_steps), settings.max_steps)
        return [self.rng.choice(n, min(n, size), replace=False) for _ in range(steps)]

    def _led_by(self, favoured: Indices, focus: float, rows: Indices) -> Indices:
        """No row comes twice, or it would vote on itself."""
        count = min(len(favoured), int(focus * self._queries))
        first = self.rng.choice(favoured, count, replace=False)
        return np.concatenate([first, rows[~np.isin(rows, first, kind="table")]])[: len(rows)]

    def _fit(self, kind: type[V], outputs: int, batches: list[Indices]) -> V:
        checked = self.validation.sample(_CHECKED, self.rng)

        def error(voter: V, sharpness: float = 1.0) -> float:
            voter.sharpness = sharpness
            return squared_error(voter.answers(voter.embedding(checked.X)), checked.y)

        # Last first: it wins a tie, as when nothing validates.
        checkpoints = reversed(list(self._descend(kind, outputs, batches)))
        voters = (kind(self.encoding, saved, self.train, self.target) for saved in checkpoints)
        best = min(voters, key=error)
        best.sharpness = min(_SHARPNESSES, key=lambda sharpness: error(best, sharpness))
        return best

    def _descend(self, kind: type[V], outputs: int, batches: list[Indices]) -> Iterator[Embedding]:
        """Evenly spaced checkpoints. The rate warms up, holds, and falls over the second half."""
        settings, steps = self.settings, len(batches)
        embedding = Embedding.random(self._spread, settings.units, outputs, self.rng)
        gates, others = Adam(embedding[:1]), Adam(embedding[1:], _DECAY)
        noise = settings.noise * 12**0.5 * self._spread  # uniform, which is quicker to draw
        penalty = settings.sparsity / max(len(self.train), _FEW)
        for step, rows in enumerate(batches, start=1):
            batch = self.train[rows]
            X = batch.X + noise * (self.rng.random(batch.X.shape, np.float32) - 0.5)
            points, activity = embedding.forward(X)
            at_points = kind.gradient(points, batch.y, self._queries, self.target)
            gradient = embedding.backward(X, activity, at_points)

            rate = settings.adam_rate * min(1, step / _WARM_UP, 2 * (1 - step / (steps + 1)))
            gates.step([gradient.gates + penalty * np.sign(embedding.gates)], _GATE_RATE * rate)
            others.step(gradient[1:], rate)
            if step * _CHECKPOINTS % steps < _CHECKPOINTS:
                yield embedding.copy()
