"""Algorithm 4.1 on the numbers 0 to 39, where a solution is a note of how it was made."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

from rpht_bench import Patterns, Problem, recurse
from rpht_bench.learners.core.recursion import every_depth

NUMBERS = Patterns(np.arange(40.0)[:, None], np.arange(40))
PROBLEM = Problem(NUMBERS, NUMBERS[::2])


def first_twelve(remaining):
    return [("found", np.arange(remaining.sum()) < 12)]


def run(search=first_twelve, loop=recurse, **limits):
    def note(solution, train, validation):
        return solution, len(train), len(validation)

    return loop(PROBLEM, search, note, lambda *rest: note("last", *rest), **limits)


def models(ensemble):
    return [expert.model for expert in ensemble.experts]


def test_it_recurses_until_too_few_are_left_and_then_finishes():
    ensemble = run()
    assert models(ensemble) == [*3 * [("found", 12, 6)], ("last", 4, 2)]
    assert np.array_equal(ensemble.decomposition, np.arange(40) // 12)


def test_there_is_nothing_to_finish_once_all_are_learnt():
    ensemble = run(too_few=lambda remaining: False)
    assert models(ensemble)[-1] == ("found", 4, 2)


def test_a_search_that_learns_nothing_ends_it():
    ensemble = run(lambda remaining: [("found", ~remaining)])
    assert models(ensemble) == [("last", 40, 20)]


def test_every_depth_is_finished_in_turn_up_to_the_limit():
    depths = run(loop=every_depth, max_depth=3)
    assert [[size for _, size, _ in models(ensemble)] for ensemble in depths] == [
        [40],
        [12, 28],
        [12, 12, 16],
    ]


@pytest.mark.parametrize("learnt", [np.arange(40) % 2, np.ones(39, dtype=bool), True])
def test_a_search_must_return_a_mask_of_its_patterns(learnt):
    with pytest.raises(ValueError, match="each of its 40 patterns"):
        run(lambda remaining: [("found", learnt)])


def test_an_ensemble_of_any_models_predicts_rows_that_some_of_them_never_see():
    ensemble = recurse(
        Problem(NUMBERS),
        first_twelve,
        refine=lambda _, train, validation: DummyClassifier().fit(train.X, train.y),
        finish=lambda train, validation: DecisionTreeClassifier().fit(train.X[:1], [-1]),
    )
    assert ensemble.predict([[30.2], [3.0], [13.0]]).tolist() == [24, 0, 12]
