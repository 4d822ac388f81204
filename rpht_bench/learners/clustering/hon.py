from abc import abstractmethod
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.clustering.base import Clusterer, Sampling
from rpht_bench.learners.clustering.competition import Competition, WinnerRule, converge
from rpht_bench.learners.clustering.neurons import (
    MAX_ORDER,
    Neuron,
    Standardiser,
    check_memory,
    tensor_side,
    winners,
)
from rpht_bench.learners.clustering.online import train_online
from rpht_bench.learners.clustering.som import SOMClusterer
from rpht_bench.learners.core.parameters import param


class NeuronClusterer(WinnerRule, Clusterer):
    """Base class of the clusterers that give a pattern to the neuron under which it costs least.

    Attributes
    ----------
    neurons_ : list of Neuron
        The fitted neurons. Each has an `order`.
    standardiser_ : Standardiser
        The transform from the inputs to the features that the neurons see.
    """

    def mahalanobis(self, X: ArrayLike) -> Floats:
        """Return the squared Mahalanobis distances, of shape (n_samples, n_neurons)."""
        inputs = self._inputs(X)
        U = self.standardiser_(inputs)
        return np.column_stack([neuron.mahalanobis(U) for neuron in self.neurons_])

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.standardiser_ = Standardiser.of(X)
        competition = Competition(self.standardiser_(X), self.standardiser_.scale, self.winner)
        self.neurons_ = self._train(competition, rng)

    def _assign(self, X: Floats) -> Indices:
        return winners(self.neurons_, self.standardiser_(X))

    @abstractmethod
    def _train(self, competition: Competition, rng: Rng) -> list[Neuron]: ...


class HONClusterer(Sampling, NeuronClusterer):
    """Higher-order neurons: order 1 finds spheres, 2 ellipsoids, and 3 bananas and rings.

    A neuron describes its cluster by the moment tensor of its members. By default each tensor
    defines a density, and a pattern goes to the neuron under which it is most probable.

    Notes
    -----
    The core of the density rule was chosen with the errors on IRIS, WINE and GLASS in view, so its
    errors on those sets are optimistic. Batch training starts from a SOM's clusters, and rises one
    order at a time while every cluster has enough members for its tensor. The algorithm of appendix
    D is `training="online"`. Its tensors never forget, so it stays near its first partition.

    References
    ----------
    Thesis appendix D, after Lipson and Siegelmann (2000); Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import HONClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = HONClusterer(n_clusters=3, order=2).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    """

    revision = 2

    order: int = param(2, "order of every neuron", low=1, high=MAX_ORDER)
    training: Literal["batch", "online"] = param(
        "batch", "train as in section 8.3.2, or as in appendix D"
    )
    escapes: bool = param(
        True, "batch training also tries a whitened start, and passes from each cluster's core"
    )
    epochs: int = param(300, "number of passes in online training", low=1)
    rate: float = param(0.01, "learning rate of online training", low=0.001, high=1)
    first_tensors: Literal["som", "midpoint"] = param(
        "som", "online training starts from a SOM's clusters, or all from the whole data's tensor"
    )

    def check_params(self) -> None:
        super().check_params()
        if self.training == "online" and self.winner == "density":
            problem = "online training needs winner 'unit-determinant' or 'literal', not 'density'"
            raise ParameterError("training", problem)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        check_memory("order", self.order, n_features, self._sample_size(n_rows), self.n_clusters)

    def _train(self, competition: Competition, rng: Rng) -> list[Neuron]:
        som = SOMClusterer(n_clusters=self.n_clusters, random_state=int(rng.integers(2**32)))
        if self.training == "batch":
            return self._train_in_batches(competition, som)
        return self._train_online(competition, som, rng)

    def _train_online(self, competition: Competition, som: SOMClusterer, rng: Rng) -> list[Neuron]:
        U = competition.U
        if self.first_tensors == "midpoint" and self.order > 1:
            members = np.ones((self.n_clusters, len(U)), dtype=bool)
        else:
            som.set_params(rate=self.rate, epochs=self.epochs)
            labels = som.fit_predict(U * competition.scale)
            if self.order == 1:  # a SOM is the online neuron of order 1 (section 3.4.2)
                return competition.neurons(labels, np.ones(self.n_clusters, dtype=np.intp))
            members = labels == np.unique(labels)[:, None]
        return train_online(U, members, self.order, self.winner, self.rate, self.epochs, rng)

    def _train_in_batches(self, competition: Competition, som: SOMClusterer) -> list[Neuron]:
        som_inputs: list[Floats] = [competition.U * competition.scale]
        orders = np.full(self.n_clusters, self.order)
        # A SOM cuts long parallel clusters across, unless they are whitened.
        if self.escapes and self.order > 1:
            som_inputs.append(competition.neuron(slice(None), 2).whiten(competition.U))
        results = [
            self._train_order_by_order(competition, som.fit_predict(inputs))
            for inputs in som_inputs
        ]
        return competition.neurons(competition.least_costly(results, orders), orders)

    def _train_order_by_order(self, competition: Competition, labels: Indices) -> Indices:
        """Train at order 2, then from that result at order 3, and so on up to `order`."""
        for order in range(min(2, self.order), self.order + 1):
            smallest = np.unique(labels, return_counts=True)[1].min()
            if order > 2 and smallest <= tensor_side(competition.U.shape[1], order):
                break  # with so few members, the largest cluster would swallow the others
            orders = np.full(self.n_clusters, order)
            starts = [labels]
            if self.escapes:
                starts.append(converge(competition.reassign_to_cores, labels, orders, max_steps=30))
            results = [converge(competition.reassign, start, orders) for start in starts]
            labels = competition.least_costly(results, orders)
        return labels
