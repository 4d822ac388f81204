import pytest

from rpht_bench.data.preprocessing import prepare
from rpht_bench.loading import catalogue


@pytest.fixture(scope="session")
def sets_of():
    def first_run(name, scaling="none"):
        data, protocol = catalogue.load(name)
        return prepare(protocol.split(data, 1, 0, 0), scaling)

    return first_run


@pytest.fixture(scope="session")
def evaluate():
    """Train, and score the predictions: all that a run's row would hold."""

    def values_of(task, learner, sets):
        predictions, values = task.train(learner, sets)
        return values | task.score(sets, predictions)

    return values_of
