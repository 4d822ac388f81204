import pytest

from rpht_bench.data.preprocessing import prepare
from rpht_bench.loading import catalogue


@pytest.fixture(scope="session")
def parts_of():
    def first_run(name, scaling="none"):
        data, protocol = catalogue.load(name)
        return prepare(protocol.split(data, 1, 0, 0), scaling)

    return first_run


@pytest.fixture(scope="session")
def evaluate():
    """Train, and score the predictions: all that a run's row would hold."""

    def values_of(task, learner, parts):
        predictions, values = task.train(learner, parts)
        return values | task.score(parts, predictions)

    return values_of
