"""What all the members of one blend learn from, and what each of them hands back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.plus.encodings import Rescaling, Thermometer
from rpht_bench.learners.plus.targets import Rows, Target

_JUDGES = 1000  # the most validation rows that are used for a choice that is made many times


@dataclass
class Inputs:
    """Rows of inputs, and the encodings that members read. Each is computed when first used."""

    raw: Floats
    thermometer: Thermometer
    rescaling: Rescaling

    @cached_property
    def ramps(self) -> Floats:
        return self.thermometer(self.raw)

    @cached_property
    def rescaled(self) -> Floats:
        return self.rescaling(self.raw)


Member: TypeAlias = Callable[[Inputs], Floats]  # it returns answers


class Candidate(NamedTuple):
    """A finished member, and how it answered the validation rows before it was fitted to them."""

    member: Member
    held_out_answers: Floats


@dataclass
class Problem:
    """The training rows, in random order, followed by the validation rows.

    A member first makes a *trial* fit to the training rows, and makes its choices on the validation
    rows. If the problem `refits`, the member's *final* fit is to all the rows.
    """

    rows: Rows
    n_train: int
    target: Target
    refits: bool
    thermometer: Thermometer
    rescaling: Rescaling

    @classmethod
    def of(cls, rows: Rows, n_train: int, target: Target, refit: bool) -> "Problem":
        X = rows.X if refit else rows.X[:n_train]
        refits = refit and len(rows) > n_train
        return cls(rows, n_train, target, refits, Thermometer(X), Rescaling(X))

    @property
    def train(self) -> slice:
        return slice(0, self.n_train)

    @property
    def validation(self) -> slice:
        return slice(self.n_train, len(self.rows))

    @property
    def judges(self) -> slice:
        return slice(self.n_train, self.n_train + _JUDGES)

    @property
    def fitted(self) -> slice:
        return slice(0, len(self.rows)) if self.refits else self.train

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.rows.X, self.thermometer, self.rescaling)

    @property
    def is_learnable(self) -> bool:
        """Whether both the inputs and the targets of the training rows vary."""
        train = self.rows[self.train]
        return bool(np.ptp(train.X, axis=0).any() and np.ptp(train.y, axis=0).any())

    def limited(self, n_train: int) -> "Problem":
        """Return the same problem with no more than the first `n_train` training rows."""
        if self.n_train <= n_train:
            return self
        return replace(self, rows=self.rows[np.r_[:n_train, self.validation]], n_train=n_train)

    def extended(self, effects: Floats) -> "Problem":
        """Return the problem with more columns, which the thermometer ignores."""
        if not effects.size:
            return self
        rows = self.rows.with_inputs(with_effects(self.rows.X, effects))
        return replace(self, rows=rows, rescaling=Rescaling(rows.X[self.fitted]))

    def loss(self, held_out_answers: Floats) -> float:
        return self.target.loss(held_out_answers, self.rows[self.validation])

    def blend_weights(self, candidates: Iterable[Candidate]) -> tuple[Floats, float]:
        """Return the best weights for a blend of the candidates, and its validation loss."""
        answers = np.array([candidate.held_out_answers for candidate in candidates])
        weights = self.target.blend_weights(answers, self.rows[self.validation])
        return weights, self.loss(self.target.blend(answers, weights))


def with_effects(X: Floats, effects: Floats) -> Floats:
    return np.hstack([X, X @ effects])
