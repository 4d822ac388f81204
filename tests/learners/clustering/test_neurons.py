from functools import partial

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.preprocessing import PolynomialFeatures

from rpht_bench.learners.clustering.competition import Competition
from rpht_bench.learners.clustering.neurons import MAX_ORDER, Neuron, monomials, tensor_side
from rpht_bench.learners.clustering.online import train_online

U = np.random.default_rng(0).normal(size=(40, 2)) @ [[1, 0.5], [0, 0.7]]
UNIT = np.ones(2)
density = partial(Neuron.of, winner="density")


@pytest.mark.parametrize("order", [2, 3, 4])
def test_mahalanobis_is_the_quadratic_form_of_the_inverse_tensor(order):
    phi = PolynomialFeatures(order - 1).fit_transform(U)
    side = phi.shape[1]
    ridge = 0.01 + 0.3 * (side - 1) / len(U) * phi[:, 1:].var(axis=0)
    tensor = phi.T @ phi / len(U) + np.diag([0, *ridge])
    q = np.einsum("ij,jk,ik->i", phi, np.linalg.inv(tensor), phi)
    assert side == tensor_side(2, order)
    assert monomials(U, order) == pytest.approx(phi[:, 1:])
    assert density(U, order, UNIT).mahalanobis(U) == pytest.approx((q - 1) * 2 / (side - 1))


def test_a_second_order_neuron_is_a_gaussian():
    ridge = np.diag(0.01 + 0.3 * 2 / len(U) * U.var(axis=0))
    gaussian = multivariate_normal(U.mean(axis=0), np.cov(U.T, bias=True) + ridge)
    expected = -2 * gaussian.logpdf(U) - 2 * np.log(2 * np.pi)
    assert density(U, 2, UNIT).cost(U) == pytest.approx(expected)


def test_a_first_order_neuron_is_round_in_input_units():
    scale = np.array([1.0, 30.0])
    neuron = density(U, 1, scale)
    across, along = neuron.mahalanobis(neuron.mean + np.eye(2) / scale)
    assert across == pytest.approx(along)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_every_order_is_a_density_of_the_same_mass(order):
    bowed = np.column_stack([U[:, 0], U[:, 1] + 0.2 * U[:, 0] ** 2])
    axis, step = np.linspace(-8, 8, 161, retstep=True)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    mass = np.exp(-density(bowed, order, UNIT).cost(grid) / 2).sum() * step**2
    assert mass == pytest.approx(2 * np.pi, rel=0.05)


@pytest.mark.parametrize("order", [2, 3])
def test_a_member_is_judged_as_if_the_neuron_had_not_seen_it(order, monkeypatch):
    monkeypatch.setattr(
        "rpht_bench.learners.clustering.neurons._SHRINKAGE", 0
    )  # exact only without a ridge
    wide = 10 * U
    left_out = [density(np.delete(wide, i, 0), order, UNIT).mahalanobis(wide)[i] for i in range(40)]
    judged = density(wide, order, UNIT).mahalanobis(wide, np.ones(40, dtype=bool))
    assert judged == pytest.approx(left_out, rel=1e-3)


@pytest.mark.parametrize("order", [1, 2, 3, MAX_ORDER])
@pytest.mark.parametrize("members", [[[1.0]], [[2.0], [2.0]], [[0.0], [1.0], [40.0]]])
def test_a_singular_tensor_gives_finite_costs(members, order):
    costs = density(np.array(members), order, UNIT[:1]).cost(np.array([[0.0], [2.0], [1e9]]))
    assert np.isfinite(costs).all()


def test_a_pass_neither_empties_a_cluster_nor_fills_an_empty_one():
    labels = np.where(np.arange(40) < 2, 2, 0)
    assert set(Competition(U, UNIT, "density").reassign(labels, np.full(3, 2))) == {0, 2}


def summed_tensor(phi):
    return phi.T @ phi + len(phi) * np.diag([0] + [0.01] * (phi.shape[1] - 1))


def appendix_d_cost(tensor, phi, winner):
    """By plain inverses and determinants."""
    inverse = np.linalg.inv(tensor)
    if winner == "literal":
        return np.linalg.norm(phi @ inverse / np.linalg.det(inverse), axis=-1)
    return np.vecdot(phi @ inverse, phi) / np.linalg.det(inverse) ** (1 / len(inverse))


each_plain_rule = pytest.mark.parametrize("winner", ["unit-determinant", "literal"])


@each_plain_rule
@pytest.mark.parametrize("order", [2, 3])
def test_the_plain_winner_rules_are_appendix_ds(order, winner):
    phi = PolynomialFeatures(order - 1).fit_transform(U)
    expected = appendix_d_cost(summed_tensor(phi[:25]), phi, winner)
    assert Neuron.of(U[:25], order, UNIT, winner).cost(U) == pytest.approx(expected)


@each_plain_rule
@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize(("rate", "epochs"), [(0.3, 5), (0.03, 30)])  # the slower skips epochs
def test_online_training_is_appendix_ds_loop(order, winner, rate, epochs):
    phi, members = PolynomialFeatures(order - 1).fit_transform(U), [U[:, 0] < 0, U[:, 0] >= 0]
    tensors, rng = [summed_tensor(phi[rows]) for rows in members], np.random.default_rng(1)
    for x in phi[np.concatenate([rng.permutation(len(U)) for _ in range(epochs)])]:
        won = np.argmin([appendix_d_cost(tensor, x, winner) for tensor in tensors])
        tensors[won] += rate * np.outer(x, x)
    neurons = train_online(
        U, np.array(members), order, winner, rate, epochs, np.random.default_rng(1)
    )
    for neuron, tensor in zip(neurons, tensors, strict=True):
        assert neuron.cost(U) == pytest.approx(appendix_d_cost(tensor, phi, winner))


def test_a_mutation_moves_one_element_and_leaves_a_shape():
    neuron, rng = Neuron.of(U, 3, UNIT, "unit-determinant"), np.random.default_rng(0)
    for mutant in (neuron.mutated(rng) for _ in range(100)):
        assert np.sum(mutant.root != neuron.root) + np.sum(mutant.mean != neuron.mean) == 1
        assert (mutant.cost(U) > 0).all()
