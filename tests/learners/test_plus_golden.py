import numpy as np
import pytest
from golden import Golden

import rpht_bench as rb

SHORT = {"units": 8, "dimensions": 4, "min_steps": 10, "epochs": 1, "max_epochs": 8}
CASES = {
    "learned-distributor": rb.LearnedDistributorClassifier(**SHORT, guard=False),
    "rphs-plus": rb.RPHSPlusClassifier(**SHORT, guard=False),
}


def answers(learner):
    y = np.arange(100) % 3
    X = np.random.default_rng(0).normal(size=(100, 3)) + 1.5 * np.eye(3)[y]
    X -= X[:60].mean(axis=0)
    return learner.fit(X[:60], y[:60], X[60:88], y[60:88]).predict_proba(X[88:])


GOLDEN = Golden("plus", CASES, answers)


@pytest.mark.parametrize("name", CASES)
def test_answers_change_only_with_the_revision(name):
    GOLDEN.check(name)


if __name__ == "__main__":
    GOLDEN.record()
