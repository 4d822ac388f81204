from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.splits import (
    Fixed,
    Folds,
    Forward,
    Fresh,
    GivenTest,
    Holdout,
    Whole,
    validation_split,
)

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
labels = st.lists(st.integers(0, 4), min_size=8, max_size=60)


def dataset(y, groups=None):
    X = np.zeros((len(y), 1))
    return Dataset("classification", X, np.array(y), ("x",), tuple("abcde"), groups=groups)


def folds(data, seed=0, repeat=0):
    return [Folds().split(data, seed, repeat, fold) for fold in range(4)]


def sets(split):
    return [split.train.tolist(), split.validation.tolist(), split.test.tolist()]


@quick
@given(labels, st.integers(0, 99))
def test_sets_are_disjoint_and_each_row_is_tested_once(y, seed):
    splits, rows = folds(dataset(y), seed), list(range(len(y)))
    for split in splits:
        assert sorted(np.concatenate(sets(split))) == rows
    assert sorted(np.concatenate([split.test for split in splits])) == rows
    assert sorted(np.concatenate([split.validation for split in splits])) == rows


@quick
@given(labels, st.integers(0, 99))
def test_quarters_are_even_to_within_a_row_in_all_and_in_each_class(y, seed):
    data = dataset(y)
    counts = np.array([np.bincount(data.y[split.test], minlength=5) for split in folds(data, seed)])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


@quick
@given(labels, st.integers(4, 8), st.integers(0, 99))
def test_groups_stay_whole_and_no_set_is_empty(y, count, seed):
    groups = np.concatenate([np.arange(count), np.random.default_rng(seed).choice(count, len(y))])
    for split in folds(dataset(y, groups[: len(y)]), seed):
        in_sets = [set(groups[rows]) for rows in sets(split)]
        assert all(in_sets)
        assert sum(map(len, in_sets)) == count


def test_seed_and_repeat_decide_the_split():
    data = dataset([0, 1] * 20)
    first, again, reseeded, repeated = (
        sets(folds(data, *key)[0]) for key in [(0, 0), (0, 0), (1, 0), (0, 1)]
    )
    assert first == again
    assert first != reseeded != repeated != first


def test_fixed_sets_are_consecutive_in_every_run():
    split = Fixed((3, 2, 1)).split(dataset([0] * 6), 5, 6, 3)
    assert sets(split) == [[0, 1, 2], [3, 4], [5]]


def test_a_holdout_draws_disjoint_sets_of_its_sizes_anew():
    first, second = (sets(Holdout((9, 5, 3)).split(dataset([0] * 20), 0, n, 0)) for n in (0, 1))
    assert list(map(len, first)) == [9, 5, 3]
    assert len(set(np.concatenate(first))) == 17
    assert first != second


def test_fresh_data_are_drawn_for_each_repeat():
    protocol = Fresh((10, 5, 5), lambda rng: dataset(rng.choice(5, 20)))
    drawn = [protocol.split(dataset([0] * 20), 0, n, 0).data.fingerprint for n in (0, 0, 1)]
    assert drawn[0] == drawn[1] != drawn[2]


def test_clustering_trains_and_scores_on_all_rows():
    assert sets(Whole().split(dataset([0] * 3), 0, 0, 0)) == [[0, 1, 2], [], [0, 1, 2]]


def test_of_n_folds_one_tests_the_next_validates_and_the_rest_train():
    data, protocol = dataset([0, 1] * 50), Folds(10)
    splits = [protocol.split(data, 0, 0, fold) for fold in range(protocol.folds)]
    assert {tuple(map(len, sets(split))) for split in splits} == {(80, 10, 10)}
    assert sets(splits[0])[1] == sets(splits[1])[2]
    assert protocol.overlap(data) == 10 / 90


def test_thousands_of_groups_stay_whole_in_even_folds():
    rng = np.random.default_rng(0)
    groups = np.unique(rng.choice(5000, 8000), return_inverse=True)[1]
    data = dataset(groups % 3, groups)
    tests = [split.test for split in folds(data)]
    assert sum(len(set(groups[rows])) for rows in tests) == groups.max() + 1
    assert np.ptp([np.bincount(data.y[rows]) for rows in tests], axis=0).max() <= 6


def test_run_keys_can_rely_on_how_protocols_are_written():
    protocols = [Folds(), GivenTest(5, test_rows=9), Holdout((3, 2, 1))]
    written = "[Folds(folds=4), GivenTest(folds=5, test_rows=9), Holdout(sizes=(3, 2, 1))]"
    assert repr(protocols) == written


def test_forward_runs_test_the_later_half_block_by_block():
    data = replace(dataset([0] * 8), times=np.arange(8.0)[::-1])
    runs = [sets(Forward().split(data, 0, 0, fold)) for fold in (0, 3)]
    assert runs == [[[5, 6, 7], [4], [3]], [[2, 3, 4, 5, 6, 7], [1], [0]]]


@quick
@given(st.lists(st.integers(0, 9), max_size=40), st.integers(2, 4))
def test_forward_sets_are_never_empty_and_never_share_a_time(extra_times, count):
    times = np.array([*range(6), *extra_times], float)
    data = replace(dataset([0] * len(times)), times=times)
    splits = [Forward(count).split(data, 0, 0, fold) for fold in range(count)]
    for split in splits:
        assert times[split.train].max() < times[split.validation].min()
        assert times[split.validation].max() < times[split.test].min()
    tested = np.concatenate([split.test for split in splits])
    assert len(set(tested)) == len(tested)


def test_the_validation_split_is_a_stratified_quarter():
    split = validation_split(dataset([0] * 32 + [1] * 8))
    assert np.bincount(split.data.y[split.validation]).tolist() == [8, 2]
    assert (len(split.train), len(split.test)) == (30, 0)


@pytest.mark.parametrize("n_times", [4, 17, 170])
def test_a_time_series_validates_on_whole_periods_and_trains_on_the_latest(n_times):
    times = (np.arange(340.0) * n_times // 340)[::-1]
    split = validation_split(replace(dataset([0, 1] * 170), times=times))
    assert len(split.validation) == pytest.approx(85, abs=5)
    assert not set(times[split.train]) & set(times[split.validation])
    assert np.count_nonzero(np.diff(split.validation) > 1) <= 3
    assert split.train[:80].tolist() == list(range(80))


@quick
@given(labels, st.integers(0, 99))
def test_the_validation_split_keeps_groups_whole_and_trains_on_every_class(y, seed):
    data = dataset(y, np.arange(len(y)) // 2)
    split = validation_split(data, seed)
    assert sorted([*split.train, *split.validation]) == list(range(len(y)))
    assert not set(data.groups[split.train]) & set(data.groups[split.validation])
    assert set(data.y[split.train]) == set(y)
