"""The links between the scores of the additive model or the rules, and the mean of the target."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from rpht_bench.arrays import Floats

_LARGEST_SCORE = 12  # on a log or logit scale; it keeps the weights of a Newton step above zero
_LEAST_MEAN = 1e-6


class Link:
    """The canonical link of a generalised linear model. This base class is the identity."""

    has_dispersion = True  # whether the size of the noise must be estimated

    def mean(self, scores: Floats) -> Floats:
        return scores

    def score(self, means: Floats) -> Floats:
        return means

    def slope(self, means: Floats) -> Floats:
        """Return the derivative of the mean by the score, which is also the loss's curvature."""
        return np.ones_like(means)

    def modelled(self, y: Floats) -> Floats:
        """Return the columns of `y` that need a score of their own."""
        return y

    def answers(self, scores: Floats) -> Floats:
        return self.mean(scores)


@dataclass(frozen=True)
class Log(Link):
    """The link of Poisson regression, for a target that is never below `zero`.

    Unlike a fit to log(y), it estimates the mean of y itself, and it allows zeros.
    """

    zero: float
    largest_score: float  # keeps the product of several large effects from running away

    def mean(self, scores: Floats) -> Floats:
        return self.zero + np.exp(scores.clip(-_LARGEST_SCORE, self.largest_score))

    def score(self, means: Floats) -> Floats:
        return np.log(self.slope(means))

    def slope(self, means: Floats) -> Floats:
        return np.maximum(means - self.zero, _LEAST_MEAN)


class Logit(Link):
    """The link of logistic regression, for each class against the rest."""

    has_dispersion = False

    def mean(self, scores: Floats) -> Floats:
        return expit(scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE))

    def score(self, means: Floats) -> Floats:
        return logit(means.clip(_LEAST_MEAN, 1 - _LEAST_MEAN))

    def slope(self, means: Floats) -> Floats:
        return means * (1 - means)

    def modelled(self, y: Floats) -> Floats:
        return y[:, 1:] if y.shape[1] == 2 else y  # the first of two classes mirrors the second

    def answers(self, scores: Floats) -> Floats:
        means = self.mean(np.hstack([-scores, scores]) if scores.shape[1] == 1 else scores)
        return means / means.sum(axis=1, keepdims=True)
