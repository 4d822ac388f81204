"""What sets each clusterer apart from a simpler one."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from rpht_bench.errors import InputError
from rpht_bench.learners.clustering.consensus import ConsensusClusterer
from rpht_bench.learners.clustering.ehon import EHONClusterer
from rpht_bench.learners.clustering.esom import ESOMClusterer
from rpht_bench.learners.clustering.hon import HONClusterer
from rpht_bench.learners.clustering.kmeans import KMeansClusterer
from rpht_bench.learners.clustering.recursive import join_by_votes, well_clustered
from rpht_bench.learners.clustering.recursive_hon import RecursiveHONClusterer
from rpht_bench.learners.clustering.recursive_som import RecursiveSOMClusterer
from rpht_bench.learners.clustering.som import SOMClusterer, present_in_turn, present_together
from rpht_bench.learners.core.cost import Meter
from rpht_bench.loading import catalogue
from rpht_bench.tasks.metrics import misassigned_rows

HALVES = np.repeat([0, 1], 100)
ONLINE = {"training": "online", "winner": "unit-determinant"}


def parallel_ellipses(rng):
    return rng.normal(size=(200, 2)) * [4, 0.3] + HALVES[:, None] * [0, 2.5]


def arcs(rng, turn, radii, noise):
    angle = rng.uniform(0, turn, 200)
    points = radii * np.column_stack([np.cos(angle), np.sin(angle)])
    return points + rng.normal(0, noise, (200, 2))


def bananas(rng):
    return arcs(rng, np.pi, 1 - 2 * HALVES[:, None], 0.06) + HALVES[:, None] * [1, 0.2]


def ring_and_core(rng):
    return arcs(rng, 2 * np.pi, 2 * HALVES[:, None], np.where(HALVES, 0.12, 0.35)[:, None])


def errors(clusterer, shape):
    """The median over five draws, of 200 patterns each."""
    draws = (shape(np.random.default_rng(seed)) for seed in range(100, 105))
    return np.median([misassigned_rows(HALVES, clusterer.fit_predict(X)).sum() for X in draws])


@pytest.mark.parametrize(("shape", "order"), [(parallel_ellipses, 2), (bananas, 3)])
@pytest.mark.slow
def test_an_order_separates_what_the_order_below_cannot(shape, order):
    assert errors(HONClusterer(order=order), shape) <= 4
    assert errors(HONClusterer(order=order - 1), shape) >= 16


@pytest.mark.parametrize("clusterer", [HONClusterer(order=3), RecursiveHONClusterer()])
@pytest.mark.slow
def test_clusters_smaller_than_their_tensors_survive(clusterer):
    def wide_blobs(rng):
        return rng.normal(size=(200, 20)) + 1.5 * HALVES[:, None]

    assert errors(clusterer, wide_blobs) <= 10


def test_ehon_finds_the_order_that_each_cluster_needs():
    clusterer = EHONClusterer().fit(ring_and_core(np.random.default_rng(0)))
    core, ring = (clusterer.neurons_[j].order for j in clusterer.labels_[[0, -1]])
    assert misassigned_rows(HALVES, clusterer.labels_).sum() <= 2
    assert core < ring == 3


@pytest.mark.slow
def test_recursion_bends_the_straight_boundary_of_a_som():
    assert errors(RecursiveSOMClusterer(), bananas) < errors(SOMClusterer(), bananas) / 2


def test_the_minmin_split_keeps_the_far_half_of_each_cluster():
    X = np.array([[0.0], [1], [2], [3], [5], [6], [50]])
    well = well_clustered(np.array([0, 0, 0, 0, 1, 1, 1]), lambda cluster: X, "cluster")
    assert X[well, 0].tolist() == [0, 1, 6, 50]


def test_the_thesis_split_keeps_the_far_half_of_all_patterns():
    X = np.array([[-9.0], [-8], [-7], [3], [5], [6]])
    well = well_clustered(np.array([0, 0, 0, 0, 1, 1]), lambda cluster: X, "data")
    assert X[well, 0].tolist() == [-9, -8, -7]


@pytest.mark.parametrize("method", [RecursiveSOMClusterer, RecursiveHONClusterer])
def test_the_thesis_recursion_joins_nearest_neurons_and_keeps_its_labels(method):
    X = np.random.default_rng(0).normal(size=(120, 2)) * [5, 1]
    thesis = {"half_of": "data", "merge": "neuron", "final_labels": "partition"}
    fitted = method(n_clusters=3, generations=3, **thesis).fit(X)
    assert np.bincount(fitted.decomposition_).tolist() == [60, 30, 30]
    assert np.array_equal(fitted.labels_, fitted.neuron_clusters_[fitted.owners_])
    members = [fitted.owners_ == j for j in range(len(fitted.neurons_))]
    centres = np.array([X[rows].mean(axis=0) for rows in members])
    levels = np.array([fitted.decomposition_[rows][0] for rows in members])
    for j in np.flatnonzero(levels):
        nearest = np.linalg.norm(centres[levels < levels[j]] - centres[j], axis=1).argmin()
        assert fitted.neuron_clusters_[j] == fitted.neuron_clusters_[nearest]


@pytest.mark.parametrize("final_labels", ["winner", "partition"])
def test_the_decomposition_joins_to_the_rows_given_to_fit(final_labels):
    X = np.random.default_rng(0).normal(size=(200, 2)) + 9 * HALVES[:, None]
    fitted = RecursiveSOMClusterer(max_patterns=60, final_labels=final_labels).fit(X)
    sampled = fitted.decomposition_ >= 0
    assert sampled.shape == (200,) and np.array_equal(sampled, fitted.owners_ >= 0)
    assert np.flatnonzero(sampled).tolist() == sorted(fitted.train_rows_) and sampled.sum() == 60
    for j, centre in enumerate(fitted.neurons_):
        assert centre == pytest.approx(X[fitted.owners_ == j].mean(axis=0))
    assert not misassigned_rows(HALVES, fitted.labels_).any()


@pytest.mark.parametrize("seed", range(5))
def test_presenting_patterns_together_is_kohonens_online_rule(seed):
    rng = np.random.default_rng(seed)
    X, pulls = rng.normal(size=(600, 3)), 0.02 * rng.random((4, 4))
    np.testing.assert_allclose(present_together(X, X[:4], pulls), present_in_turn(X, X[:4], pulls))


def test_dot_products_give_uncentred_data_to_one_neuron():
    X = np.random.default_rng(0).normal(size=(200, 2)) + 9 * HALVES[:, None] + 9
    assert not np.ptp(ESOMClusterer(matching="dot-product").fit_predict(X))


def test_the_thesis_operators_find_parallel_ellipses():
    thesis = {"first_clusters": "random", "breeding": "tensors", "winner": "unit-determinant"}
    assert errors(EHONClusterer(max_order=2, **thesis), parallel_ellipses) <= 4


def test_online_training_refuses_the_density_rule():
    with pytest.raises(InputError, match="online training needs winner"):
        HONClusterer(training="online").fit(np.eye(3))


def test_a_new_cluster_joins_the_one_nearest_to_most_of_its_patterns():
    X, earlier = np.array([[0.1], [6], [7], [2], [3]]), np.array([[0.0], [10]])
    assert join_by_votes(X, np.array([0, 0, 0, 1, 1]), earlier, np.array([4, 7])).tolist() == [7, 4]


@pytest.mark.parametrize("method", [RecursiveSOMClusterer, RecursiveHONClusterer])
def test_each_recursion_takes_half_and_the_last_takes_the_rest(method):
    clusterer = method(recursions=4, generations=3).fit(bananas(np.random.default_rng(0)))
    assert clusterer.partitions_ == 4
    assert np.bincount(clusterer.decomposition_) == pytest.approx([100, 50, 25, 25], abs=2)


def test_orders_rise_with_the_recursions():
    clusterer = RecursiveHONClusterer().fit(bananas(np.random.default_rng(0)))
    orders = [neuron.order for neuron in clusterer.neurons_]
    assert set(orders[:2]) <= {1, 2}
    assert set(orders[2:]) <= {2, 3}


def test_a_som_orders_its_chain_along_the_data():
    X = np.linspace(0, 1, 200)[:, None]
    steps = np.diff(SOMClusterer(n_clusters=6).fit(X).cluster_centers_[:, 0])
    assert np.all(steps > 0) or np.all(steps < 0)


def test_a_lasting_neighbourhood_draws_the_neurons_together():
    X = 10.0 * HALVES[:, None]
    alone, together = (
        np.sort(SOMClusterer(last_radius=radius).fit(X).cluster_centers_[:, 0])
        for radius in (0.1, 1)
    )
    pull = np.exp(-0.5)  # on the loser, relative to the winner
    assert alone == pytest.approx([0, 10], abs=0.01)
    assert together == pytest.approx(np.array([pull, 1]) * 10 / (1 + pull), abs=0.7)


def test_consensus_runs_have_up_to_cluster_factor_times_the_clusters(monkeypatch):
    counts = []

    def spy(X, count, restarts, rng):
        counts.append(count)
        return X[:count]

    monkeypatch.setattr("rpht_bench.learners.clustering.consensus.k_means", spy)
    ConsensusClusterer(partitions=40, cluster_factor=3).fit(np.arange(20.0)[:, None])
    assert set(counts) == {2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("clusterer", "presentations", "weights"),
    [
        (SOMClusterer(epochs=4), 4, 2 * 2),
        # The first generation has five chromosomes, and each later one has four children.
        (ESOMClusterer(population=5, generations=3), 5 + 3 * 4, 2 * 2),
        (HONClusterer(epochs=4, first_tensors="midpoint", **ONLINE), 4, 2 * 3 * 3),
        # A child takes one pass to be made, and one to be scored, even if its cost is cached.
        (EHONClusterer(population=5, generations=3, max_order=1, breeding="tensors"), 29, 2 * 2),
        (KMeansClusterer(), 0, 0),
    ],
)
def test_passes_count_the_patterns_shown_to_a_network(clusterer, presentations, weights):
    with Meter() as meter:
        clusterer.fit(parallel_ellipses(np.random.default_rng(0)))
    assert meter.cost.passes == 200 * presentations
    assert meter.cost.weighted_passes == meter.cost.passes * weights


def test_kmeans_agrees_with_scikit_learn():
    X = catalogue.load("wine")[0].X
    labels = KMeansClusterer(n_clusters=3).fit_predict(X)
    assert not misassigned_rows(KMeans(3, n_init=10, random_state=0).fit_predict(X), labels).any()


def test_esom_minimises_distance_so_it_finds_the_median():
    X = np.array([[0.0], [1], [3], [1000]]).repeat([2, 1, 1, 1], axis=0)
    assert ESOMClusterer(n_clusters=1).fit(X).cluster_centers_[0, 0] == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_som_is_about_as_good_as_kmeans(name):
    data = catalogue.load(name)[0]
    som, kmeans = (
        misassigned_rows(data.y, method(n_clusters=3).fit_predict(data.X)).sum()
        for method in (SOMClusterer, KMeansClusterer)
    )
    assert abs(som - kmeans) <= 5


def test_second_order_neurons_separate_the_irises():
    data = catalogue.load("iris")[0]
    assert misassigned_rows(data.y, HONClusterer(n_clusters=3).fit_predict(data.X)).sum() <= 8


@pytest.mark.parametrize(
    ("clusterer", "features", "size"),
    [
        (HONClusterer(order=5), 57, r"521,855 × 521,855 tensor.* 10,\d+\.\d GiB"),
        (HONClusterer(order=50), 5000, r"10\^\d+ GiB"),
        (EHONClusterer(), 20_000, "20,001 × 20,001"),
    ],
)
def test_a_tensor_too_large_for_memory_is_refused_with_its_size(clusterer, features, size):
    with pytest.raises(InputError, match=size):
        clusterer.fit(np.zeros((3, features)))
