"""Two ways to read answers from an embedding."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.learners.plus.embedding import Embedding
from rpht_bench.learners.plus.encodings import InputCoding
from rpht_bench.learners.plus.neighbours import Vote, neighbour_gradient
from rpht_bench.learners.plus.prepared import in_chunks
from rpht_bench.learners.plus.targets import TargetCoding


@dataclass(frozen=True)
class Embedded:
    """Inputs → points of an embedding. Unlike a voter, it holds no training pattern."""

    encoding: InputCoding
    embedding: Embedding

    def __call__(self, X: Floats) -> Floats:
        return self.embedding(self.encoding(X))


class Voter(ABC):
    """What an `embedding` that was trained on the encoded `train` makes of new inputs."""

    def __init__(
        self, encoding: InputCoding, embedding: Embedding, train: Patterns, target: TargetCoding
    ) -> None:
        self.encoding, self.embedding, self.target = encoding, embedding, target
        self.sharpness = 1.0

    def __call__(self, X: Floats) -> Floats:
        return in_chunks(lambda chunk: self.answers(self.embedded(chunk)), X)

    @property
    def embedded(self) -> Embedded:
        return Embedded(self.encoding, self.embedding)

    @abstractmethod
    def answers(self, outputs: Floats) -> Floats:
        """From the embedding's outputs."""

    @staticmethod
    @abstractmethod
    def gradient(outputs: Floats, y: Floats, queries: int, target: TargetCoding) -> Floats:
        """At a batch's `outputs`, of the loss on its first `queries` patterns."""


class NeighbourVoter(Voter):
    """The learned distributor: training patterns vote, by their distance in the embedding."""

    def __init__(
        self, encoding: InputCoding, embedding: Embedding, train: Patterns, target: TargetCoding
    ) -> None:
        super().__init__(encoding, embedding, train, target)
        self.vote = Vote(embedding(train.X), train.y)

    def answers(self, outputs: Floats) -> Floats:
        return self.vote.answers(outputs, self.sharpness)

    @staticmethod
    def gradient(outputs: Floats, y: Floats, queries: int, target: TargetCoding) -> Floats:
        return neighbour_gradient(outputs, y, queries, target)


class NetworkVoter(Voter):
    """A plain network: the embedding has an output for each column of the target."""

    def answers(self, outputs: Floats) -> Floats:
        return self.target.answers(outputs, self.sharpness)

    @staticmethod
    def gradient(outputs: Floats, y: Floats, queries: int, target: TargetCoding) -> Floats:
        """Of the mean cross-entropy, or of half the mean squared error."""
        gradient = np.zeros_like(outputs)
        gradient[:queries] = (target.answers(outputs[:queries]) - y[:queries]) / queries
        return gradient
