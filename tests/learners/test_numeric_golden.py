import numpy as np
import pytest
from golden import Golden

import rpht_bench as rb

BOX = {"formula": "b1*exp(-b2*x)", "lower": [0, 0], "upper": [10, 5], "max_evaluations": 240}
CROSSED = BOX | {"population": 10, "crossing": "single-point"}
THESIS = {
    "depth": "fixed",
    "refinement": "gradient",
    "stagnation": 2,
    "patterns_per_coefficient": 10,
}
PLAIN = {
    "networks": 3,
    "hidden_units": 3,
    "decay": 0,
    "initial_weights": "nguyen-widrow",
    "epochs": 2,
}
CASES = {
    "li": rb.LIFitter(**BOX, population=10),
    "php": rb.PHPFitter(**BOX, population=10),
    "rphs-curve": rb.RPHSFitter(**BOX, population=10),
    "rphs-least-squares": rb.RPHSFitter(**BOX, population=10, refinement="least-squares"),
    "least-squares": rb.LeastSquaresFitter(**BOX, starts=2, draws=5),
    "bagging": rb.BaggingRegressor(networks=3),
    "adaboost-r2": rb.AdaBoostR2Regressor(networks=3),
    "ola": rb.OLARegressor(networks=3),
    "mola": rb.MOLARegressor(networks=3),
    "li@faithful": rb.LIFitter(**CROSSED),
    "php@faithful": rb.PHPFitter(**CROSSED),
    "rphs-curve@faithful": rb.RPHSFitter(**CROSSED, **THESIS),
    "rphs-fixed-rate": rb.RPHSFitter(**CROSSED, **THESIS, descent_rate=0.01),
    "bagging@faithful": rb.BaggingRegressor(**PLAIN),
    "mola-cluster": rb.MOLARegressor(networks=3, virtual_inputs="cluster", noise=1.5),
    "mola@faithful": rb.MOLARegressor(**PLAIN),
    **{
        f"mola-{weighting}": rb.MOLARegressor(networks=3, weighting=weighting)
        for weighting in ("inverse-square", "gaussian", "literal")
    },
}


def answers(learner):
    X = np.random.default_rng(0).uniform(0, 4, (100, 1))
    y = 3 * np.exp(-0.7 * X[:, 0]) + (X[:, 0] > 3)
    validation = (X[60:88], y[60:88]) if isinstance(learner, rb.RPHSFitter) else ()
    return learner.fit(X[:60], y[:60], *validation).predict(X[88:])


GOLDEN = Golden("numeric", CASES, answers)


@pytest.mark.parametrize("name", CASES)
def test_answers_change_only_with_the_revision(name):
    GOLDEN.check(name)


if __name__ == "__main__":
    GOLDEN.record()
