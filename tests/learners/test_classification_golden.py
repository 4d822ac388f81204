from pathlib import Path

import numpy as np
import pytest
from golden import Golden
from sklearn.base import clone

import rpht_bench as rb
from rpht_bench.learners.classification import rphs
from rpht_bench.yaml_file import read_yaml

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


SETUP = Path(__file__).parents[2] / "experiments/setups/faithful/classification.yaml"
# Small batches and a fast rate, so that a few epochs move the answers well past the tolerance.
FAITHFUL = read_yaml(SETUP).content["params"] | {"batch_size": 16, "learning_rate": 0.2}


def faithful(name, **params):
    learner = clone(CASES[name])
    values = {key: value for key, value in FAITHFUL.items() if key in learner.get_params()}
    return learner.set_params(**values | params)


CASES |= {
    f"{name}, faithful": faithful(name)
    for name in CASES
    if name not in ("1nn", "rphs-mcgd, guarded")
}
CASES |= {
    "op, Nguyen-Widrow": faithful("op", new_units="nguyen-widrow"),
    "op-pd, small batches": faithful("op-pd", min_batches=8),
    "multisieving, retried": faithful("multisieving", tolerance=0.02, max_units=20, retry_range=5),
    "rphs-mcgd, mean square": faithful("rphs-mcgd", learnt="mean-square", gene_range=5),
    "rphs-mcgd, literal": faithful("rphs-mcgd", learnt="norm", fitness="squared-error"),
    "rphs-mcgd, equation 4.8": faithful("rphs-mcgd", patterns_per_weight=1),
    "rphs-separation, literal": faithful("rphs-separation", separability="distance"),
    "rphs-mcgd, plain descent": rb.RPHSClassifier(**SEARCH, optimizer="gd"),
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


@pytest.mark.parametrize("name", ["rphs-mcgd", "rphs-mcgd, faithful"])
def test_the_cases_notice_when_step_2c_is_left_out(name, monkeypatch):
    monkeypatch.setattr(rphs, "backpropagate", lambda descent, network, *rest: network)
    with pytest.raises(AssertionError, match="answers or defaults changed"):
        GOLDEN.check(name)


if __name__ == "__main__":
    GOLDEN.record()
