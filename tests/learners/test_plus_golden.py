import numpy as np
import pytest
from golden import Golden

from rpht_bench.learners.plus.estimators import (
    LearnedDistributorClassifier,
    RPHSKernelClassifier,
    RPHSKernelRegressor,
    RPHSPlusClassifier,
    RPHSPlusRegressor,
)

SHORT = {"units": 8, "dimensions": 4, "min_steps": 10, "epochs": 1}
SMALL = {"sample_size": 40, "metric_rounds": 2, "rule_rounds": 3, "min_interaction": 0}
CASES = {
    "learned-distributor": LearnedDistributorClassifier(**SHORT),
    "rphs-kernel": RPHSKernelClassifier(**SMALL),
    "rphs-kernel, regression": RPHSKernelRegressor(**SMALL),
    "rphs-plus": RPHSPlusClassifier(**SHORT, **SMALL),
    "rphs-plus, regression": RPHSPlusRegressor(**SHORT, **SMALL),
}


def answers(learner):
    y = np.arange(100) % 3
    X = np.random.default_rng(0).normal(size=(100, 3)) + 1.5 * np.eye(3)[y]
    X -= X[:60].mean(axis=0)
    learner.fit(X[:60], y[:60], X[60:88], y[60:88])
    return getattr(learner, "predict_proba", learner.predict)(X[88:])


GOLDEN = Golden("plus", CASES, answers)


@pytest.mark.parametrize("name", CASES)
def test_answers_change_only_with_the_revision(name):
    GOLDEN.check(name)


if __name__ == "__main__":
    GOLDEN.record()
