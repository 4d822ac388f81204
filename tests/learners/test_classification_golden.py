import numpy as np
import pytest
from golden import Golden

import rpht_bench as rb

SHORT = {"max_epochs": 8, "max_hidden_units": 2}
SEARCH = SHORT | {"population": 8, "generations": 2, "guard": False}
CASES = {
    "1nn": rb.NearestNeighbourClassifier(),
    "cbp": rb.CBPClassifier(**SHORT),
    "multisieving": rb.MultisievingClassifier(max_epochs=12, tolerance=0.4),
    "op": rb.OPClassifier(**SHORT),
    "op-pd": rb.OPPDClassifier(**SHORT),
    "tss": rb.TSSClassifier(population=8, generations=4),
    "single-clustering": rb.SingleClusteringClassifier(**SHORT, clusters_per_class=1),
    "rphs-mcgd": rb.RPHSClassifier(**SEARCH),
    "rphs-mcgd, guarded": rb.RPHSClassifier(**SEARCH | {"guard": True}),
    "rphs-gand": rb.RPHSClassifier(**SEARCH, search="ga", decompose_validation=False),
    "rphs-separation": rb.RPHSClassifier(**SEARCH, search="ga", separation=0.5),
    "rphs-stepwise": rb.RPHSClassifier(**SEARCH, stepwise=True),
    "rsl-cc": rb.RSLCCClassifier(**SEARCH, trial_epochs=3),
    "p-rphs": rb.ParallelRPHSClassifier(**SEARCH),
    "op-rphs": rb.OPRPHSClassifier(**SEARCH),
}


def answers(learner):
    y = np.arange(100) % 3
    X = np.random.default_rng(0).normal(size=(100, 3)) + 1.5 * np.eye(3)[y]
    X -= X[:60].mean(axis=0)
    return learner.fit(X[:60], y[:60], X[60:88], y[60:88]).predict_proba(X[88:])


GOLDEN = Golden("classification", CASES, answers)


@pytest.mark.parametrize("name", CASES)
def test_answers_change_only_with_the_revision(name):
    GOLDEN.check(name)


if __name__ == "__main__":
    GOLDEN.record()
