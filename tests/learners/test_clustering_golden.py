import numpy as np
import pytest
from golden import Golden

import rpht_bench as rb

SEARCH = {"n_clusters": 3, "population": 6, "generations": 3}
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
