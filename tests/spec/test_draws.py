"""A spec with `draws` samples all its choices jointly."""

import numpy as np
import pandas as pd
import pytest

from rpht_bench.errors import InputError
from rpht_bench.spec.design import balanced_design
from rpht_bench.spec.resolved import resolved_spec

SPEC = """
datasets: [iris, wine]
methods: [1nn, cbp, {use: op, only: [iris]}]
choices:
  inputs: {raw: {scaling: none}, standardised: {}}
  epochs: {few: {max_epochs: 3}, more: {max_epochs: 9}, most: {max_epochs: 20, only: [cbp]}}
draws: 12
"""


@pytest.mark.parametrize("seed", range(3))
def test_the_design_is_balanced_and_nearly_orthogonal(seed):
    sizes = [2, 2, 3, 3, 3, 4, 2, 4, 3, 2]
    choices = {f"c{number}": "abcd"[:size] for number, size in enumerate(sizes)}
    design = pd.DataFrame(balanced_design(choices, 48, seed))
    for choice, values in choices.items():
        assert design[choice].value_counts().to_dict() == dict.fromkeys(values, 48 // len(values))
    # A random design of this size inflates the variance of some effect by a factor of 2 or more.
    indicators = pd.get_dummies(design, drop_first=True, dtype=float)
    for choice, values in choices.items():
        alone = indicators.filter(like=f"{choice}_")
        inflation = _variances(indicators)[alone.columns] / _variances(alone)
        assert inflation.max() < 1.25, values


def _variances(columns):
    centred = columns - columns.mean()
    return pd.Series(np.linalg.inv(centred.T @ centred).diagonal(), columns.columns)


def test_values_that_cannot_be_equally_common_differ_by_one_draw():
    values = [draw["c"] for draw in balanced_design({"c": "abc"}, 10, seed=0)]
    assert sorted(map(values.count, "abc")) == [3, 3, 4]


def test_each_draw_makes_one_run_of_each_method_under_all_its_values(plan_of):
    plan = plan_of(SPEC)
    runs = plan.runs()
    assert len(runs) == len({run.key for run in runs}) == 12 * 5
    for run in runs:
        draw, cell = plan.draws[run.repeat], run.cell
        assert cell.scaling == ("none" if draw["inputs"] == "raw" else "standard")
        if cell.name != "1nn":
            most = 20 if cell.name == "cbp" else 500
            assert cell.params["max_epochs"] == {"few": 3, "more": 9, "most": most}[draw["epochs"]]
    assert len({run.split for run in runs}) == 12 * 2


@pytest.mark.parametrize("overrides", [{}, {"methods": ["1nn"]}, {"repeats": 5}])
def test_the_saved_spec_plans_the_same_draws(plan_of, tmp_path, overrides):
    plan = plan_of(SPEC, **overrides)
    cells = [cell for cell in plan.cells if cell.name in plan.selected]
    again = plan_of(resolved_spec(plan, cells, plan.repeats, tmp_path))
    assert [run.key for run in again.runs()] == [run.key for run in plan.runs()]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (("draws: 12", "draws: 2"), "epochs"),
        (("draws: 12", "draws: 12\nrepeats: 2"), "repeats"),
        (("standardised: {}", "standardised: {max_epochs: 1}"), "max_epochs"),
        (("only: [iris]", "only: [irs]"), "iris"),
    ],
)
def test_an_impossible_design_is_refused(plan_of, change, named):
    with pytest.raises(InputError, match=named):
        plan_of(SPEC.replace(*change))
