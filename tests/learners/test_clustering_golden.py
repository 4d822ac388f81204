import numpy as np
import pytest
from golden import Golden

import rpht_bench as rb

SEARCH = {"n_clusters": 3, "population": 6, "generations": 3}
ONLINE = {"n_clusters": 3, "training": "online", "epochs": 10, "rate": 0.1}
PLAIN = {"winner": "unit-determinant"}
OPERATORS = PLAIN | {"first_clusters": "random", "breeding": "tensors"}
RECURSION = {"half_of": "data", "merge": "neuron", "final_labels": "partition"}
CASES = {
    "kmeans": rb.KMeansClusterer(n_clusters=3, restarts=2),
    "som": rb.SOMClusterer(n_clusters=3, epochs=3),
    "hon-2": rb.HONClusterer(n_clusters=3),
    "hon-3": rb.HONClusterer(n_clusters=3, order=3),
    "esom": rb.ESOMClusterer(**SEARCH),
    "ehon": rb.EHONClusterer(**SEARCH),
    "recursive-som": rb.RecursiveSOMClusterer(**SEARCH),
    "recursive-hon": rb.RecursiveHONClusterer(**SEARCH),
    "consensus": rb.ConsensusClusterer(n_clusters=3, partitions=10),
    "som@faithful": rb.SOMClusterer(n_clusters=3, epochs=20, rate=0.01),
    "hon-2@faithful": rb.HONClusterer(**ONLINE, **PLAIN),
    "hon-3@faithful": rb.HONClusterer(**ONLINE, **PLAIN, order=3),
    "hon-literal": rb.HONClusterer(**ONLINE, winner="literal", first_tensors="midpoint"),
    "hon-plain-batch": rb.HONClusterer(n_clusters=3, escapes=False, **PLAIN),
    "esom-dot-product": rb.ESOMClusterer(**SEARCH, matching="dot-product"),
    "ehon@faithful": rb.EHONClusterer(**SEARCH, **OPERATORS),
    "recursive-som@faithful": rb.RecursiveSOMClusterer(**SEARCH, **RECURSION),
    "recursive-hon@faithful": rb.RecursiveHONClusterer(
        **SEARCH, **OPERATORS, **RECURSION, max_order=7, spheres_below=0
    ),
}


def answers(learner):
    """Without any clusters to find, every detail of a method shows in its labels."""
    labels = learner.fit_predict(np.random.default_rng(0).normal(size=(80, 2)))
    return (labels[:, None] == labels).argmax(axis=1)  # the first row of each one's cluster


GOLDEN = Golden("clustering", CASES, answers)


@pytest.mark.parametrize("name", CASES)
def test_answers_change_only_with_the_revision(name):
    GOLDEN.check(name)


if __name__ == "__main__":
    GOLDEN.record()
