"""Which rows validate when `fit` is given no `X_val`."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.metrics import log_loss

from rpht_bench import CBPClassifier, RPHSKernelClassifier, RPHSKernelRegressor


def noisy_classes(n_rows):
    return make_classification(n_rows, 10, n_informative=4, flip_y=0.3, random_state=0)


@pytest.mark.parametrize("learner", [CBPClassifier, RPHSKernelClassifier, RPHSKernelRegressor])
def test_copies_of_a_row_all_train_or_all_validate(learner):
    X, y = noisy_classes(60)
    sources = np.append(np.arange(60), np.repeat(np.flatnonzero(y), 3))  # one class is oversampled
    trained = learner().fit(X[sources], y[sources]).train_rows_
    validated = np.delete(sources, trained)
    assert len(set(validated)) == 20
    assert not set(validated) & set(sources[trained])


def test_copying_the_rows_does_not_make_the_probabilities_too_sure():
    X, y = noisy_classes(2400)
    losses = []
    for copies in (1, 4):
        model = RPHSKernelClassifier().fit(np.tile(X[:400], (copies, 1)), np.tile(y[:400], copies))
        losses.append(log_loss(y[400:], model.predict_proba(X[400:])))
    assert losses[1] < 1.1 * losses[0]


def test_rows_that_repeat_by_chance_are_split_at_random():
    X = np.random.default_rng(0).integers(2, size=(300, 3))
    trained = CBPClassifier().fit(X, X.sum(axis=1) % 2).train_rows_
    assert len(trained) == 200
    assert len(np.unique(X[trained], axis=0)) == 8


@pytest.mark.parametrize("seed", range(3))
def test_a_class_that_is_one_row_copied_stays_in_training(seed):
    X, y = noisy_classes(30)
    X, y = np.vstack([X, np.full((3, 10), 5.0)]), np.append(y, [2, 2, 2])
    assert {30, 31, 32} <= set(CBPClassifier(random_state=seed).fit(X, y).train_rows_)
