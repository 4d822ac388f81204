import numpy as np
import pytest

from rpht_bench.arrays import Patterns
from rpht_bench.learners.core.cost import Cost, Meter, charge
from rpht_bench.learners.core.sharing import shared, sharing

CALLS = []
X = np.zeros((2000, 2))


def work(*arguments):
    CALLS.append(arguments)
    charge(Cost(seconds=500, passes=7))
    return [len(CALLS)]


def test_a_repeated_call_is_reused_and_charged_again():
    with sharing({}), Meter() as meter:
        first = shared(work, X, 1)
        expected = first.copy()
        first.append("changed by the caller")
        assert shared(work, X.copy(), 1) == expected
    assert meter.cost.passes == 14
    assert meter.seconds >= 1000


def test_nothing_is_shared_outside_the_block():
    with sharing({}):
        inside = shared(work)
    assert len({*inside, *shared(work), *shared(work)}) == 3


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([X], [X + (np.arange(2000) == 1000)[:, None]]),
        ([X], [X.reshape(2, 2000)]),
        ([X], [X.astype(np.int64)]),
        ([Patterns(X, np.zeros(2000))], [Patterns(X, np.ones(2000))]),
        ([{"rate": 0.1}], [{"rate": 0.2}]),
        ([1, 23], [12, 3]),
    ],
)
def test_calls_that_differ_in_any_way_share_nothing(first, second):
    with sharing({}):
        assert shared(work, *first) != shared(work, *second)
