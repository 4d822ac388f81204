"""The thesis's own settings: each does what it says, and together they learn."""

import numpy as np
import pytest

import rpht_bench as rb
from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification.network.descent import Descent
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.classification.network.trials import Trials
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.learners.core.recursion import Ensemble, Expert

BRIEF = {"max_epochs": 20, "max_hidden_units": 2}


@pytest.mark.slow
def test_cbp_learns_by_plain_descent_with_no_direct_connection(faithful, raw_vowel, fit):
    cbp, train = fit(faithful(rb.CBPClassifier, max_hidden_units=8), raw_vowel), raw_vowel.train
    assert not cbp.network_.direct[:, :-1].any()
    assert cbp.score(train.X, train.y) > 0.4
    errors = cbp.network_.scores(train.X, 11) - np.eye(11)[train.y]
    assert cbp.curve_[-1] == pytest.approx(np.sum(errors**2) / len(train), rel=0.01)


def test_every_weight_starts_within_the_initial_range(faithful, blobs):
    still = {"learning_rate": 1e-9, "max_epochs": 1, "tolerance": 0, "max_units": 20}
    (sieve,) = faithful(rb.MultisievingClassifier, **still).fit(*blobs).ensemble_.experts
    for weights in (sieve.model.hidden, sieve.model.output):
        assert 0.04 < abs(weights).max() <= 0.05


@pytest.mark.slow
def test_ops_modules_get_off_their_starting_plateau(faithful, raw_vowel, fit):
    def stuck(name):
        modules = fit(faithful(rb.OPClassifier, name, max_hidden_units=5), raw_vowel).modules_
        return sum(module.curve[-1] > 0.9 * 45 * 10 / 11 for module in modules)

    assert stuck("op") <= 3 < 6 <= stuck(None)


@pytest.mark.slow
def test_multisieving_learns_the_spirals_once_it_retries_from_larger_weights(
    faithful, first_fold, fit
):
    spirals = first_fold("two-spiral", "none")

    def accuracy(**params):
        learner = faithful(rb.MultisievingClassifier, "multisieving", max_epochs=500, **params)
        return fit(learner, spirals).score(spirals.train.X, spirals.train.y)

    assert accuracy(retry_range=None) < 0.65 < 0.75 < accuracy()


def test_rphs_recurses_on_a_problem_of_26_classes(faithful, first_fold):
    letter = first_fold("letter", "none").train[:900]
    rphs = faithful(rb.RPHSClassifier, **BRIEF).fit(letter.X, letter.y)
    assert rphs.recursions_ > 10
    assert rphs.ensemble_.experts[-1].rows.mean() < 0.1


@pytest.mark.parametrize("search", ["ga", "mcg"])
def test_rphs_recurses_and_keeps_every_output(search, faithful, raw_vowel, fit):
    rphs = fit(faithful(rb.RPHSClassifier, search=search, **BRIEF), raw_vowel)
    *refined, _ = rphs.ensemble_.experts
    assert len(refined) > 3
    assert {len(expert.model.classes) for expert in refined} == {11}
    learnt = raw_vowel.train[rphs.decomposition_ < len(refined)]
    assert rphs.score(learnt.X, learnt.y) > 0.85  # so brief a descent unlearns a few


@pytest.mark.parametrize(
    "literal", [{"learnt": "norm", "fitness": "squared-error"}, {"patterns_per_weight": 10}]
)
def test_taken_literally_rphs_leaves_nearly_all_to_cbp(literal, faithful, raw_vowel, fit):
    rphs = fit(faithful(rb.RPHSClassifier, **literal, **BRIEF), raw_vowel)
    assert rphs.ensemble_.experts[-1].rows.mean() > 0.9


def test_equation_4_8_counts_the_weights_of_the_smallest_network(blobs):
    X, y = blobs  # five units, three inputs and three outputs make 38 weights

    def recurses(patterns_per_weight):
        rphs = rb.RPHSClassifier(patterns_per_weight=patterns_per_weight, guard=False)
        return rphs.fit(X, y, X[:9], y[:9]).base_ is None

    assert recurses(89 / 38)
    assert not recurses(91 / 38)


@pytest.mark.parametrize(
    ("partition", "outputs"), [(None, [1, 1, 1]), ([2, 1], [2, 1]), ([3], [3])]
)
@pytest.mark.parametrize("guard", [False, True])
def test_a_module_needs_no_output_for_the_other_classes(partition, outputs, guard, blobs):
    learner = rb.OPRPHSClassifier(
        partition=partition, none_output=False, all_outputs=True, guard=guard
    )
    assert learner.fit(*blobs).score(*blobs) > 0.95
    assert [
        len(module.ensemble_.experts[0].model.classes) for module in learner.modules_
    ] == outputs
    if guard:
        assert [len(module.base_.network_.classes) for module in learner.modules_] == outputs
        assert max(module.guard_errors_["base"] for module in learner.modules_) < 5


@pytest.mark.parametrize(("ties", "winners"), [("first", {0}), ("random", {0, 1})])
def test_a_tie_in_votes_and_confidence(ties, winners, blobs):
    X, y = blobs[0], np.arange(90) % 3
    parallel = rb.ParallelRPHSClassifier(guard=False, ties=ties).fit(X, y, X, y)
    voters = [Network(np.empty((0, 4)), logits[:, None], np.arange(3)) for logits in np.eye(3)[:2]]
    experts = [Expert(voter, np.ones(90, dtype=bool)) for voter in voters]
    parallel.ensemble_ = Ensemble([experts], Distributor(X))
    assert set(parallel.predict(X)) == winners
    assert np.array_equal(parallel.predict(X[::-1]), parallel.predict(X)[::-1])


@pytest.mark.parametrize("batch_size", [None, 16])
def test_rsl_ccs_trials_follow_the_optimizer_and_its_rate(batch_size, blobs):
    train, rng = Patterns(blobs[0].astype(np.float32), np.arange(90) % 3), np.random.default_rng(0)
    chosen = np.array([train.y < 3, train.y == 2])

    def answers(rate):
        descent = Descent(
            optimizer="gd", learning_rate=rate, batch_size=batch_size, initial_range=0.5
        )
        return Trials(descent, train, np.arange(3), 10, 25, rng).predict(chosen, train.X)

    of_all, of_one_class = answers(0.02)
    assert np.mean(of_all == train.y) > 0.95
    assert np.mean(of_one_class == 2) > 0.9
    assert np.array_equal(*answers(1e-9))
