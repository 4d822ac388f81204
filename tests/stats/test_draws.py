import numpy as np
import pandas as pd
import pytest

from rpht_bench.spec.design import balanced_design
from rpht_bench.stats.draws import ChoiceModel, values_by_choice

DRAWS = balanced_design({"a": "xyz", "b": "uv", "c": "pqr"}, 36, seed=0)
DESIGN = pd.DataFrame(DRAWS)


@pytest.mark.slow
@pytest.mark.parametrize("missing", [[], [3, 4, 20]])
def test_the_model_agrees_with_statsmodels(missing):
    from statsmodels.formula.api import ols
    from statsmodels.stats.anova import anova_lm

    noise = np.random.default_rng(0).normal(size=36)
    table = DESIGN.assign(y=(DESIGN.a == "x") + noise).drop(missing)
    model, oracle = ChoiceModel(table.y, DRAWS), ols("y ~ a + b + c", table).fit()

    assert [model.p(choice) for choice in "abc"] == pytest.approx(
        anova_lm(oracle, typ=2)["PR(>F)"][:3].tolist()
    )
    row = oracle.model.exog[table.a == "z" if missing else slice(None)].mean(axis=0)
    row[1:3] = [0, 1]  # every draw gets a = z
    under = model.under("a", "z")
    assert under.mean == pytest.approx(row @ oracle.params)
    assert under.standard_error == pytest.approx(np.sqrt(row @ oracle.cov_HC2 @ row))
    assert model.mean.mean == pytest.approx(table.y.mean())


def test_an_effect_without_noise_is_found_exactly():
    model = ChoiceModel(3.0 * (DESIGN.b == "u") - 1, DRAWS)
    assert [model.under("b", value).mean for value in "uv"] == pytest.approx([2, -1])
    assert (model.p("a"), model.p("b")) == (1, pytest.approx(0))


def test_no_effect_is_extrapolated_to_a_combination_whose_draws_are_missing():
    falls = 90.0 * ((DESIGN.a == "x") | (DESIGN.b == "u"))
    model = ChoiceModel(falls[(DESIGN.a != "x") | (DESIGN.b != "u")], DRAWS)
    assert model.under("b", "u").mean == pytest.approx(90)  # the additive model gives 180 for both


def test_equal_values_depend_on_nothing():
    model = ChoiceModel(pd.Series(0.1, range(36)), DRAWS)
    assert (model.mean.low, model.mean.high, model.p("a")) == (0.1, 0.1, 1)


def test_too_few_draws_get_a_plain_mean_and_no_test_of_the_choices():
    model = ChoiceModel(pd.Series([1.0, 2, 3, 6]), DRAWS)
    assert (model.mean.mean, model.mean.degrees_of_freedom) == (3, 3)
    assert np.isnan(model.p("a"))


def test_an_error_that_the_draws_share_widens_every_interval_and_test():
    values = (DESIGN.b == "u") + np.random.default_rng(0).normal(0, 0.5, 36)
    plain, corrected = ChoiceModel(values, DRAWS), ChoiceModel(values, DRAWS, shared_variance=0.25)
    assert corrected.mean.standard_error**2 == pytest.approx(plain.mean.standard_error**2 + 0.25)
    assert plain.p("b") < 0.001 < 0.05 < corrected.p("b")


def test_values_are_listed_with_numbers_by_size():
    draws = [{"n": value} for value in ["100", "25", "5", "0.5", "0.05", "2,000"]]
    assert values_by_choice(draws) == {"n": ["0.05", "0.5", "5", "25", "100", "2,000"]}
