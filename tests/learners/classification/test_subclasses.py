"""A user's subclass of RPHS, which overrides its steps."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

import rpht_bench as rb

y = np.arange(120) % 3
X = np.random.default_rng(0).normal(size=(120, 3)) + 1.5 * np.eye(3)[y] + [50, 0, 0]


class TreeSearch(rb.RPHSClassifier):
    depth: int = rb.param(1, "of each tree", low=1)
    guard = False
    max_epochs = 8

    def global_search(self, patterns, rng):
        tree = DecisionTreeClassifier(max_depth=self.depth, random_state=0)
        return tree, tree.fit(patterns.X, patterns.y).predict(patterns.X) == patterns.y


class Trees(TreeSearch):
    def refine(self, solution, train, validation, rng):
        return solution

    def finish(self, train, validation, rng):
        return DecisionTreeClassifier(random_state=0).fit(train.X, train.y)


def test_all_three_steps_can_use_any_classifier():
    learner = clone(Trees(depth=2)).fit(X, y, X, y)
    first = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    assert np.array_equal(learner.decomposition_ == 0, first.predict(X) == y)
    assert (learner.score(X, y), learner.cost_.passes) == (1, 0)


def test_the_base_learner_refines_a_solution_that_is_not_a_network():
    learner = TreeSearch(base=DummyClassifier()).fit(X, y)
    assert isinstance(learner.ensemble_.experts[0].model.learner, DummyClassifier)


def test_the_last_step_trains_on_the_patterns_that_it_is_passed():
    class Relabelled(rb.RPHSClassifier):
        def finish(self, train, validation, rng):
            return super().finish(rb.Patterns(train.X, (train.y + 1) % 3), validation, rng)

    learner = Relabelled(recursions=1, base=DecisionTreeClassifier()).fit(X, y, X, y)
    assert np.array_equal(learner.predict(X), (y + 1) % 3)


def test_the_relatives_of_rphs_can_be_combined_with_a_subclass():
    class Parallel(rb.ParallelRPHSClassifier, Trees):
        pass

    class ByClass(rb.OPRPHSClassifier, Trees):
        pass

    parallel = clone(Parallel(processors=2, depth=2)).fit(X, y)
    assert [expert.model.learner.max_depth for expert in parallel.ensemble_.levels[0]] == [2, 2]
    by_class = clone(ByClass(depth=2, none_output=False)).fit(X, y, X, y)
    assert {(type(m), m.depth, m.guard) for m in by_class.modules_} == {(Trees, 2, False)}
    assert by_class.score(X, y) == 1


def test_a_step_that_op_rphs_would_ignore_is_refused():
    class Ignored(rb.OPRPHSClassifier):
        refine = Trees.refine

    with pytest.raises(ValueError, match="overrides refine"):
        Ignored().fit(X, y)


def test_a_step_that_returns_no_model_is_named():
    class Forgetful(Trees):
        def refine(self, solution, train, validation, rng):
            solution.fit(train.X, train.y)

    with pytest.raises(ValueError, match="refine must return"):
        Forgetful().fit(X, y)
