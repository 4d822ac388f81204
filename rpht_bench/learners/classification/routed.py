"""The pattern distributor of a classifier: k neighbours, or any classifier (thesis section 9.1).

A distributor gives each input an anchor, which is a training pattern. The experts that own the
anchor answer for the input. The thesis's anchor is the nearest training pattern.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns
from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Classifier, Solver
from rpht_bench.learners.classification.delegate import check_classifier, fitted, seeded
from rpht_bench.learners.core.distributor import nearest_of_class
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble

Route = Callable[[Floats], Indices]  # returns the anchor of each input


class RoutedClassifier(Classifier):
    """An ensemble whose distributor sends each input to the expert for one subset of the patterns.

    Attributes
    ----------
    distributor_ : classifier or None
        The fitted `distributor`, which predicts subsets. It is None if none was given, or if there
        is only one subset.
    """

    neighbours: int = param(1, "training patterns that vote on an input's subset", low=1)
    distributor: Any = param(
        None, "any classifier, trained to predict an input's subset; the neighbours' vote if null"
    )

    def check_params(self) -> None:
        super().check_params()
        check_classifier("distributor", self.distributor)
        if self.distributor is not None and self.neighbours != 1:
            problem = f"neighbours is {self.neighbours}, but distributor replaces their vote"
            raise ParameterError("neighbours", f"{problem}; give only one of the two")

    def _keep(self, ensemble: Ensemble[Any], route: Route) -> None:
        """Take an ensemble of solvers, and its distributor, as the solution."""
        self.ensemble_, self._route = ensemble, route
        self.distributor_ = route.classifier if isinstance(route, _ClassifierRoute) else None
        self.recursions_ = len(ensemble.levels)
        self.hidden_units_ = sum(expert.model.units for expert in ensemble.experts)
        self.decomposition_ = ensemble.decomposition
        self.curve_ = _training_curve(ensemble)

    def _fit_route(self, ensemble: Ensemble[Any], train: Patterns, validation: Patterns) -> Route:
        """Fit the distributor on the subsets of a finished ensemble."""
        if self._routes_by_nearest:
            return ensemble.distributor.nearest
        subsets = _subsets(ensemble)
        if self.distributor is None or not subsets.any():  # many classifiers refuse a single class
            return partial(ensemble.distributor.vote, labels=subsets, k=self.neighbours)

        # The nearest pattern of any class would teach the distributor the mistakes of 1-NN.
        validation = validation[np.isin(validation.y, train.y)]
        validation_subsets = subsets[nearest_of_class(train, validation)]
        try:
            classifier = fitted(
                seeded(self.distributor, self.random_state),
                Patterns(train.X + self._offset, subsets),
                Patterns(validation.X + self._offset, validation_subsets),
            )
        except ValueError as error:
            sizes = np.bincount(subsets).tolist()
            error.add_note(f"The distributor's classes are subsets, of {sizes} patterns.")
            raise
        return _ClassifierRoute(classifier, np.unique(subsets, return_index=True)[1], self._offset)

    def _routed_scores(self, X: Floats, anchors: Indices) -> Floats:
        """Return the ensemble's outputs, given each input's anchor."""
        return self.ensemble_.answer(X, self._ask, anchors)

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self._routed_scores(X, self._route(X))

    def _training_scores(self, train: Patterns) -> Floats:
        """Return the ensemble's outputs for its training patterns. Each is its own nearest."""
        anchors = np.arange(len(train)) if self._routes_by_nearest else self._route(train.X)
        return self._routed_scores(train.X, anchors)

    @property
    def _routes_by_nearest(self) -> bool:
        return self.distributor is None and self.neighbours == 1


@dataclass(frozen=True)
class _ClassifierRoute:
    """Route by a classifier of the subsets."""

    classifier: Any
    anchors: Indices  # one training pattern of each subset
    offset: Floats  # undoes the centring, since the classifier was fitted on the original inputs

    def __call__(self, X: Floats) -> Indices:
        subsets = self.classifier.predict(X + self.offset) if len(X) else []
        return self.anchors[np.ravel(subsets).astype(np.intp)]


def _subsets(ensemble: Ensemble[Any]) -> Indices:
    """Number each training pattern's subset, in the order of the experts.

    In P-RPHS a pattern may have several owners, and each combination of them is a subset.
    """
    subsets, n_subsets = np.zeros(len(ensemble.experts[0].rows), np.intp), 0
    for level in ensemble.levels:
        owners = np.column_stack([expert.rows for expert in level])
        taken = owners.any(axis=1)
        combinations, numbers = np.unique(~owners[taken], axis=0, return_inverse=True)
        subsets[taken] = n_subsets + numbers.ravel()
        n_subsets += len(combinations)
    return subsets


def _training_curve(ensemble: Ensemble[Solver]) -> list[float]:
    """Return eq. 4.1 by epoch. A pattern whose expert is not yet trained has an error of one."""
    waiting = np.ones_like(ensemble.experts[0].rows)
    settled, curve = 0.0, []
    for expert in ensemble.experts:
        new_share = np.sum(expert.rows & waiting) / expert.rows.sum()
        waiting &= ~expert.rows
        errors = new_share * np.array(expert.model.curve)
        curve.append((settled + errors + waiting.sum()) / len(waiting))
        settled += errors[-1:].sum()
    return np.concatenate(curve).tolist()
