from dataclasses import replace

import numpy as np
import pytest

from rpht_bench.data import dataset
from rpht_bench.data.dataset import Dataset

PLAIN = Dataset("regression", np.array([[0.0], [1.0]]), np.array([1.0, 2.0]), ("x",))
INCOMPLETE = replace(PLAIN, X=np.array([[0.0], [np.nan]]))


def with_categories(data, count):
    return replace(data, categories={0: tuple(map(str, range(count)))})


@pytest.mark.parametrize(
    ("data", "is_affected"),
    [
        (PLAIN, False),
        (with_categories(INCOMPLETE, 99), False),
        (INCOMPLETE, True),
        (with_categories(PLAIN, 100), True),
    ],
)
def test_a_preprocessing_revision_changes_only_the_fingerprints_it_affects(
    monkeypatch, data, is_affected
):
    before = data.fingerprint
    monkeypatch.setattr(dataset, "_PREPROCESSING_REVISION", b"next")
    assert (replace(data).fingerprint != before) == is_affected


def test_the_fingerprint_covers_the_order_in_time_but_not_the_names():
    forward, backward = (replace(PLAIN, times=np.array(times)) for times in ([0, 1], [1, 0]))
    assert len({PLAIN.fingerprint, forward.fingerprint, backward.fingerprint}) == 3
    assert replace(PLAIN, features=("z",), target="t").fingerprint == PLAIN.fingerprint
