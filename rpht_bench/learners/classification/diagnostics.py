"""A fitted classifier's errors on its training patterns (thesis sections 4.4.1 and 4.4.2)."""

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns


def error_pct(train: Patterns, scores: Floats) -> float:
    """Return the percentage of the patterns whose class does not have the highest score."""
    return 100 * train.mistakes(scores) / len(train)


def linear_error_pct(train: Patterns, subsets: Indices) -> float:
    """Return the percentage of patterns that a linear classifier of their subset gets wrong.

    Each classifier is a least-squares fit to one-hot targets. The lower the error, the more
    nearly the subsets are linearly separable, as in thesis Figure 4.10.
    """
    mistakes = 0
    for subset in np.unique(subsets):
        patterns = train[subsets == subset]
        classes, y = np.unique(patterns.y, return_inverse=True)
        X = patterns.X - patterns.X.mean(axis=0, dtype=np.float64)
        targets = np.eye(len(classes))[y]
        scores = X @ np.linalg.lstsq(X, targets)[0] + targets.mean(axis=0)
        mistakes += Patterns(X, y).mistakes(scores)
    return 100 * mistakes / len(train)
