"""Algorithm 4.1 on the numbers 0 to 39, where a solution is a note of how it was made."""

import numpy as np

from rpht_bench.arrays import Patterns
from rpht_bench.learners.core.recursion import Problem, recurse

NUMBERS = Patterns(np.arange(40.0)[:, None], np.arange(40))
PROBLEM = Problem(NUMBERS, NUMBERS[::2])


def first_twelve(remaining):
    return [("found", np.arange(remaining.sum()) < 12)]


def ensembles(search=first_twelve, **limits):
    def note(found, train, validation):
        return found, len(train), len(validation)

    return list(recurse(PROBLEM, search, note, lambda *rest: note("last", *rest), **limits))


def models(ensemble):
    return [expert.model for expert in ensemble.experts]


def test_it_recurses_until_too_few_are_left_and_then_finishes():
    (ensemble,) = ensembles()
    assert models(ensemble) == [*3 * [("found", 12, 6)], ("last", 4, 2)]
    assert np.array_equal(ensemble.decomposition, np.arange(40) // 12)


def test_there_is_nothing_to_finish_once_all_are_learnt():
    (ensemble,) = ensembles(too_few=lambda remaining: False)
    assert models(ensemble)[-1] == ("found", 4, 2)


def test_a_search_that_learns_nothing_ends_it():
    (ensemble,) = ensembles(lambda remaining: [("found", ~remaining)])
    assert models(ensemble) == [("last", 40, 20)]


def test_every_depth_is_closed_in_turn_up_to_the_limit():
    depths = ensembles(every_depth=True, max_depth=3)
    assert [[size for _, size, _ in models(each)] for each in depths] == [
        [40],
        [12, 28],
        [12, 12, 16],
    ]
