"""Two ways to read class probabilities from an embedding."""

from abc import ABC, abstractmethod

import numpy as np
from scipy.special import softmax

from rpht_bench.learners.core.arrays import Floats, Indices, Patterns
from rpht_bench.learners.plus.embedding import Embedding
from rpht_bench.learners.plus.neighbours import Vote, neighbour_gradient


class Voter(ABC):
    """What an `embedding` that was trained on `train` makes of new inputs."""

    def __init__(self, embedding: Embedding, train: Patterns, n_classes: int) -> None:
        self.embedding, self.sharpness = embedding, 1.0

    @abstractmethod
    def probabilities(self, X: Floats) -> Floats:
        """(patterns, classes). A greater `sharpness` makes them more decided."""

    @staticmethod
    @abstractmethod
    def gradient(outputs: Floats, y: Indices, queries: int) -> Floats:
        """At a batch's `outputs`, of its first `queries` patterns' mean −log p(own class)."""


class NeighbourVoter(Voter):
    """The learned distributor: training patterns vote, by their distance in the embedding."""

    def __init__(self, embedding: Embedding, train: Patterns, n_classes: int) -> None:
        super().__init__(embedding, train, n_classes)
        self.vote = Vote(embedding(train.X), train.y, n_classes)

    def probabilities(self, X: Floats) -> Floats:
        return self.vote.shares(self.embedding(X), self.sharpness)

    @staticmethod
    def gradient(outputs: Floats, y: Indices, queries: int) -> Floats:
        return neighbour_gradient(outputs, y, queries)


class SoftmaxVoter(Voter):
    """A plain network: the embedding has an output for each class."""

    def probabilities(self, X: Floats) -> Floats:
        return softmax(self.sharpness * self.embedding(X), axis=1)

    @staticmethod
    def gradient(outputs: Floats, y: Indices, queries: int) -> Floats:
        logits = outputs[:queries] - outputs[:queries].max(axis=1, keepdims=True)
        gradient = np.zeros_like(outputs)
        gradient[:queries] = softmax(np.maximum(logits, -30), axis=1)  # subnormal numbers are slow
        gradient[np.arange(queries), y[:queries]] -= 1
        return gradient / queries
