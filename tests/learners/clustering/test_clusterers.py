"""What every clusterer must do."""

import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score

from rpht_bench.errors import InputError
from rpht_bench.learners.clustering.consensus import ConsensusClusterer
from rpht_bench.learners.clustering.ehon import EHONClusterer
from rpht_bench.learners.clustering.esom import ESOMClusterer
from rpht_bench.learners.clustering.hon import HONClusterer
from rpht_bench.learners.clustering.kmeans import KMeansClusterer
from rpht_bench.learners.clustering.recursive_hon import RecursiveHONClusterer
from rpht_bench.learners.clustering.recursive_som import RecursiveSOMClusterer
from rpht_bench.learners.clustering.som import SOMClusterer

PLAIN = {"winner": "unit-determinant"}
OPERATORS = PLAIN | {"first_clusters": "random", "breeding": "tensors"}
KEPT = {"merge": "neuron", "final_labels": "partition"}
CLUSTERERS = [
    KMeansClusterer(),
    SOMClusterer(epochs=10),
    *(HONClusterer(order=order) for order in (1, 2, 3, 4)),
    ESOMClusterer(generations=10),
    EHONClusterer(generations=4),
    RecursiveSOMClusterer(generations=10),
    RecursiveHONClusterer(generations=4),
    ConsensusClusterer(partitions=10),
    HONClusterer(order=3, training="online", epochs=20, rate=0.1, **PLAIN),
    EHONClusterer(generations=10, **OPERATORS),
    RecursiveSOMClusterer(generations=10, **KEPT),
]
pytestmark = pytest.mark.parametrize("template", CLUSTERERS, ids=lambda c: type(c).__name__)


def blobs(size, seed=0):
    y = np.arange(size) % 3
    noise = np.random.default_rng(seed).uniform(-1, 1, (size, 2))
    return np.array([[0, 0], [12, 0], [5, 12]])[y] + noise, y


def fresh(template, n_clusters=3):
    return clone(template).set_params(n_clusters=n_clusters)


def test_finds_distinct_blobs_and_places_new_points_in_them(template):
    (X, y), (new, new_y) = blobs(120), blobs(30, seed=1)
    clusterer = fresh(template)
    labels = clusterer.fit_predict(X)
    restored = pickle.loads(pickle.dumps(clusterer))
    assert adjusted_rand_score([*y, *new_y], [*labels, *restored.predict(new)]) == 1
    assert np.array_equal(labels, clusterer.predict(X))
    assert clusterer.predict(X[:0]).shape == (0,)


def test_clusters_depend_on_the_seed_and_never_on_labels(template):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 3
    first, second = fresh(template).fit(X, y), fresh(template).fit(X, np.sort(y))
    assert np.array_equal(first.labels_, second.labels_)


@settings(max_examples=12, derandomize=True, deadline=None)
@given(
    X=arrays(
        float,
        st.tuples(st.integers(3, 12), st.integers(1, 3)),
        elements=st.sampled_from([0, 0.1, 1, 1e9]),
    ),
    count=st.integers(1, 3),
)
@pytest.mark.slow
def test_duplicates_constants_and_tiny_tables_get_valid_clusters(template, X, count):
    labels = fresh(template, count).fit_predict(X)  # a NaN on the way would raise its warning
    assert set(labels) <= set(range(count))
    assert len(np.unique(np.column_stack([X, labels]), axis=0)) == len(np.unique(X, axis=0))


@pytest.mark.slow
def test_memory_grows_with_the_rows_and_not_their_square(template):
    X, y = blobs(50_000)
    clusterer = fresh(template)
    if hasattr(clusterer, "max_patterns"):
        clusterer.set_params(max_patterns=150)
    tracemalloc.start()
    labels = clusterer.fit_predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes
    assert adjusted_rand_score(y, labels) > 0.99


def test_more_clusters_than_rows_are_refused(template):
    with pytest.raises(InputError, match="at most the 2 rows, not 3"):
        fresh(template).fit([[0.0], [1.0]])
