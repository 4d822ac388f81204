import pytest

from rpht_bench.learners.core.timing import Stopwatch, shared, sharing


def test_a_shared_fit_is_made_once_and_only_within_an_experiment():
    with sharing({}):
        assert shared("key", object) is shared("key", object) is not shared("other", object)
    assert shared("key", object) is not shared("key", object)


def test_whoever_borrows_a_fit_is_charged_its_time():
    with sharing({"key": ("fit", 1000.0)}), Stopwatch() as watch:
        assert shared("key", object) == "fit"
    assert watch.seconds == pytest.approx(1000, abs=10)
