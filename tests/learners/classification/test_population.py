import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification.network.perceptron import with_bias
from rpht_bench.learners.classification.network.population import Fitness, Genome, NetworkEvolution


@pytest.mark.parametrize("rule", ["lead", "mean-square", "norm"])
@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.integers(1, 900), st.integers(2, 7), st.integers(1, 40), st.booleans(), st.booleans())
def test_a_population_is_judged_as_one_network_at_a_time(
    rule, rows, classes, count, logistic, bare
):
    rng, outputs = np.random.default_rng(rows), np.arange(bare, classes)
    X, y = rng.normal(size=(rows, 4)).astype(np.float32), rng.integers(classes, size=rows)
    activation = "logistic" if logistic else "tanh"
    rules = NetworkEvolution(
        learnt=rule, fitness="squared-error", activation=activation, gene_range=2
    )
    genome = Genome(rules, 4, outputs)
    population = genome.breed(genome.random(count, rng), genome.random(count, rng), rng)
    is_true_class = np.eye(classes, dtype=bool)[y]
    for chromosome, cost, learnt in zip(
        population, *Fitness(genome, Patterns(X, y))(population), strict=True
    ):
        logits = np.zeros((rows, classes))
        logits[:, outputs] = genome.network(chromosome).logits(with_bias(X)).T
        lead = logits[is_true_class] - np.where(is_true_class, -np.inf, logits).max(axis=1)
        squares = np.sum((expit(logits) - is_true_class)[:, outputs] ** 2, axis=1)
        margin = {
            "lead": lead - 0.1,
            "mean-square": np.minimum(lead, 0.1 - squares / len(outputs)),
            "norm": 0.1 - np.sqrt(squares),
        }[rule]
        clear = np.abs(margin) > 1e-4
        assert np.array_equal(learnt[clear], margin[clear] > 0)
        assert cost == pytest.approx(squares.mean(), abs=1e-4)


def test_a_network_that_answers_zero_to_everything_learns_only_the_class_that_wins():
    genome = Genome(
        NetworkEvolution(learnt="mean-square", min_units=1, max_units=1), 1, np.arange(11)
    )
    population = genome.random(1, np.random.default_rng(0))
    _, output = genome.layers(population)
    output[0] = np.c_[-20 - np.arange(11), np.zeros(11)]
    patterns = Patterns(np.zeros((11, 1), np.float32), np.arange(11))
    (cost,), (learnt,) = Fitness(genome, patterns)(population)
    assert np.flatnonzero(learnt).tolist() == [0]
    assert cost == pytest.approx(10 / 11)


def test_chromosomes_are_messy_and_stay_whole_through_crossover():
    rng, genome = (
        np.random.default_rng(0),
        Genome(NetworkEvolution(crossover=1, mutation=0), 3, np.arange(2)),
    )
    mothers, fathers = genome.random(300, rng), genome.random(300, rng)
    assert {genome.network(mother).units for mother in mothers} == set(range(5, 36))
    children = genome.breed(mothers, fathers, rng)
    assert np.array_equal(children != 0, fathers != 0)
    assert np.all((children == mothers) | (children == fathers))
    assert np.mean((children != fathers).any(axis=1)) > 0.9


def test_mutation_touches_the_stated_share_of_genes_and_no_padding():
    rng, genome = np.random.default_rng(0), Genome(NetworkEvolution(crossover=0), 3, np.arange(2))
    parents = genome.random(300, rng)
    changes = genome.breed(parents, parents, rng) - parents
    assert not changes[parents == 0].any()
    assert np.mean(changes[parents != 0] != 0) == pytest.approx(0.2, abs=0.01)
    assert changes[changes != 0].std() == pytest.approx(0.3, abs=0.01)
