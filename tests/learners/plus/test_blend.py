import numpy as np
import pytest
from scipy.optimize import minimize

from rpht_bench.learners.plus.blend import blend_weights, brier


def test_brier_by_hand():
    assert brier(np.array([[0.8, 0.2], [0.5, 0.5]]), np.array([0, 1])) == pytest.approx(0.58)


@pytest.mark.parametrize("seed", range(4))
def test_weights_match_a_general_constrained_solver(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=60)
    members = [rng.dirichlet(np.ones(3), 60) * (1 - s) + s * np.eye(3)[y] for s in (0, 0.5, 0.6)]
    solved = minimize(
        lambda w: brier(np.tensordot(w, members, axes=1), y) + w @ w,
        np.full(3, 1 / 3),
        bounds=[(0, 1)] * 3,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-10,
    )
    assert blend_weights(members, y) == pytest.approx(solved.x, abs=1e-4)


@pytest.mark.parametrize("patterns", [0, 50])
def test_weights_are_equal_when_nothing_tells_members_apart(patterns):
    y = np.zeros(patterns, int)
    assert blend_weights([np.full((patterns, 2), 0.5)] * 4, y) == pytest.approx([0.25] * 4)
