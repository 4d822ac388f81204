import threading

from rpht_bench.learners.core.cost import Cost, Meter, charge, count_passes, in_parallel


def test_meters_nest():
    with Meter() as outer:
        count_passes(10, weights=3)
        with Meter() as inner:
            count_passes(5, weights=8, networks=2)
    assert (inner.cost.passes, inner.cost.weighted_passes) == (10, 40)
    assert (outer.cost.passes, outer.cost.weighted_passes) == (20, 70)


def test_parallel_work_counts_its_largest_part_at_each_level():
    def module(sizes):
        count_passes(1, weights=1)
        in_parallel(lambda size: count_passes(size, weights=1), sizes)
        return len(sizes)

    with Meter() as meter:
        assert in_parallel(module, [[4, 4, 4], [6, 1], []]) == [3, 2, 0]
    assert (meter.cost.passes, meter.cost.parallel_passes) == (22, 7)


def test_a_charge_adds_to_the_measured_time():
    with Meter() as meter:
        charge(Cost(seconds=500))
    assert meter.seconds >= 500


def test_another_threads_passes_are_not_counted():
    with Meter() as meter:
        thread = threading.Thread(target=count_passes, args=(10, 1))
        thread.start()
        thread.join()
    assert meter.cost.passes == 0
