import numpy as np
import pytest

from rpht_bench.learners.core.genetic import evolve, evolve_minimally, generations_from

SEARCHES = [(evolve, {"generations": 40}), (evolve_minimally, {"steps": 800})]


def breed(mothers, fathers, rng):
    return (mothers + fathers) / 2 + rng.normal(0, 0.3, mothers.shape)


@pytest.mark.parametrize(("search", "budget"), SEARCHES)
def test_a_search_improves_and_returns_the_best_that_it_ever_saw(search, budget):
    rng, seen = np.random.default_rng(0), []

    def cost(population):
        seen.append(np.sum((population - 3) ** 2, axis=1))
        return seen[-1].copy()

    best = search(rng.uniform(-1, 1, (20, 4)), cost, breed, rng, patience=1000, **budget)
    assert np.sum((best - 3) ** 2) == np.concatenate(seen).min() < seen[0].min() / 20


@pytest.mark.parametrize(
    ("search", "budget", "children"), [(*SEARCHES[0], 7 * 19), (*SEARCHES[1], 7)]
)
def test_stagnation_ends_a_search_and_an_mcg_step_costs_one_child(search, budget, children):
    counts = []

    def flat(population):
        counts.append(len(population))
        return np.ones(len(population))

    search(np.zeros((20, 4)), flat, breed, np.random.default_rng(0), patience=7, **budget)
    assert sum(counts) == 20 + children


@pytest.mark.parametrize(("changing_cost", "judged"), [(False, 19), (True, 20)])
def test_the_best_survives_and_is_judged_again_only_if_the_cost_changes(changing_cost, judged):
    rng, counts = np.random.default_rng(0), []

    def cost(population):
        counts.append(len(population))
        return np.sum(population**2, axis=1)

    start = rng.normal(size=(20, 4))
    generations = generations_from(
        start, cost, lambda costs: breed, rng, changing_cost=changing_cost
    )
    (_, first_costs), (second, second_costs) = next(generations), next(generations)
    assert counts == [20, judged]
    assert np.array_equal(second[0], start[first_costs.argmin()])
    assert np.array_equal(second_costs, np.sum(second**2, axis=1))
