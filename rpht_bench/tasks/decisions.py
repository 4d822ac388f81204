"""Turn class probabilities into the predicted class that suits the metric.

The most probable class minimises the error rate. Balanced error gives every class the same weight,
so the best class is the one whose probability is highest relative to its prior.
"""

import numpy as np

from rpht_bench.arrays import Floats, Indices
from rpht_bench.tasks.base import Predictions

BALANCED_ERROR = "balanced_error_pct"
_TIE = 1e-5  # relative; stored probabilities have single precision
_PRIOR_SAMPLE_ROWS, _MIN_ROWS_PER_CLASS = 600, 20


def decide(predictions: Predictions, metric: str) -> Predictions:
    """Return the predictions, with `predicted` replaced by the best class for the metric.

    Only balanced error changes anything, and only for a method with probabilities.
    """
    if metric != BALANCED_ERROR or "priors" not in predictions:
        return predictions
    probabilities = valid_probabilities(predictions)
    if probabilities is None:
        return predictions
    priors, predicted = predictions["priors"], predictions["predicted"]
    ratios = np.divide(probabilities, priors, out=np.zeros(probabilities.shape), where=priors > 0)
    is_tied = ratios[np.arange(len(ratios)), predicted] >= (1 - _TIE) * ratios.max(axis=1)
    return {**predictions, "predicted": np.where(is_tied, predicted, ratios.argmax(axis=1))}


def valid_probabilities(predictions: Predictions) -> Floats | None:
    """Return the probabilities, unless there are none or they are not distributions."""
    scores = predictions.get("probabilities")
    if scores is None or (scores < 0).any() or not np.allclose(scores.sum(axis=1), 1, atol=1e-3):
        return None
    return scores


def prior_sample(y: Indices) -> tuple[Indices, Floats]:
    """Choose training rows and weights with which to average a model's probabilities.

    That average is the model's prior. It equals the class frequencies for a calibrated model, and
    unlike them it does not favour a rare class twice when the learner already weights its classes.
    The sample is stratified, so that it is quick to predict and still holds the rare classes.
    """
    classes, sizes = np.unique(y, return_counts=True)
    limit = max(_MIN_ROWS_PER_CLASS, _PRIOR_SAMPLE_ROWS // len(classes))
    shuffled = np.random.default_rng(0).permutation(len(y))
    rows = np.concatenate([shuffled[y[shuffled] == label][:limit] for label in classes])
    sampled = np.minimum(sizes, limit)
    return rows, np.repeat(sizes / sampled, sampled)
