import pytest
from sklearn.exceptions import NotFittedError

from rpht_bench.learners.peers.scikit_learn import (
    StandardisedMLPRegressor,
    SVMClassifier,
    SVMRegressor,
)


@pytest.mark.parametrize("kind", [SVMClassifier, SVMRegressor, StandardisedMLPRegressor])
def test_a_peer_that_was_not_fitted_says_so(kind):
    with pytest.raises(NotFittedError):
        kind().predict([[0.0]])
