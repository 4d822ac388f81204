import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpht_bench.learners.classification.network.perceptron import with_bias
from rpht_bench.learners.classification.network.population import Examination, Genome
from rpht_bench.learners.core.arrays import Patterns


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(1, 900), st.integers(1, 9), st.integers(2, 7), st.integers(1, 40))
def test_the_batched_population_agrees_with_one_network_at_a_time(rows, features, classes, count):
    rng = np.random.default_rng(rows)
    X, y = rng.normal(size=(rows, features)).astype(np.float32), rng.integers(classes, size=rows)
    genome = Genome(features, classes, 5, 35, crossover=0.9, mutation=0.2)
    population = genome.breed(genome.random(count, rng), genome.random(count, rng), rng)
    learnt = Examination(genome, Patterns(X, y), 0.1).learnt(population)
    for chromosome, batched in zip(population, learnt, strict=True):
        logits = genome.network(chromosome).logits(with_bias(X)).T
        own = np.eye(classes, dtype=bool)[y]
        lead = logits[own] - np.where(own, -np.inf, logits).max(axis=1)
        clear = np.abs(lead - 0.1) > 1e-4
        assert np.array_equal(batched[clear], lead[clear] >= 0.1)


def test_chromosomes_are_messy_and_stay_whole_through_crossover():
    rng, genome = np.random.default_rng(0), Genome(3, 2, 5, 35, crossover=1, mutation=0)
    mothers, fathers = genome.random(300, rng), genome.random(300, rng)
    assert {genome.network(each).units for each in mothers} == set(range(5, 36))
    children = genome.breed(mothers, fathers, rng)
    assert np.array_equal(children != 0, fathers != 0)
    assert np.all((children == mothers) | (children == fathers))
    assert np.mean((children != fathers).any(axis=1)) > 0.9


def test_mutation_touches_the_stated_share_of_genes_and_no_padding():
    rng, genome = np.random.default_rng(0), Genome(3, 2, 5, 35, crossover=0, mutation=0.2)
    parents = genome.random(300, rng)
    changes = genome.breed(parents, parents, rng) - parents
    assert not changes[parents == 0].any()
    assert np.mean(changes[parents != 0] != 0) == pytest.approx(0.2, abs=0.01)
    assert changes[changes != 0].std() == pytest.approx(0.3, abs=0.01)
