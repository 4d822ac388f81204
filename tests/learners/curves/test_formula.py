import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpht_bench.learners.curves.formula import Formula, FormulaError

X = np.array([0.5, 1.0, 3.0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b1*(1-exp[-b2*x])", 2 * (1 - np.exp(-3 * X))),
        ("[b1 + x] /\n   b2", (2 + X) / 3),
        ("-x**b1 + b2", 3 - X * X),
        ("b1**b2**2 - x - 1", 511 - X),
        ("b1 - arctan[b2/x]/pi", 2 - np.arctan(3 / X) / np.pi),
        ("b1*cos(x) + sin(b2)*1.5E-1 + x**(-.5)", 2 * np.cos(X) + np.sin(3) * 0.15 + X**-0.5),
        ("b1 + b2", [5, 5, 5]),
    ],
)
def test_arithmetic(text, expected):
    formula = pickle.loads(pickle.dumps(Formula(text)))
    np.testing.assert_allclose(formula(np.array([2.0, 3.0]), X), expected)


def test_a_population_is_evaluated_at_once_in_its_own_precision():
    values = Formula("b1 * pi * x")(np.float32([[1], [2]]), np.float32(X))
    assert values.dtype == np.float32
    np.testing.assert_allclose(values, np.pi * np.array([X, 2 * X]), rtol=1e-6)


@pytest.mark.parametrize("text", ["b1/(x-x)", "b1+1/0", "b1*9**9**9", "b1*(-1)**.5", "b1*exp(1e4)"])
def test_poles_and_overflow_are_quiet(text):
    assert not np.isfinite(Formula(text)(np.ones(1), X)).any()


@pytest.mark.parametrize(
    "tail",
    [
        *("open(x)", "x.real", "'x'", "x % 2", "x // 2", "x[0]", "exp(x, x)", "exp()", "exp(*x)"),
        *("(x if x else x)", "(1if x else x)", "True", "1j", "x2", "x # 1", "(x]", "x x", "[]", ""),
    ],
)
def test_anything_but_arithmetic_is_refused_with_its_line(tail):
    with pytest.raises(FormulaError) as refusal:
        Formula(f"  b1 *\n x +\n {tail}")
    assert refusal.value.line == (2 if tail else 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("b1 + b3", "lacks b2"),
        ("x", "lacks b1"),
        ("-" * 900 + "b1", "nests"),
        ("b1+" * 400, "long"),
    ],
)
def test_limits(text, message):
    with pytest.raises(FormulaError, match=message):
        Formula(text)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*"x+-*/()[]. \n2", "b1", "exp", "**", "pi", "if"]), max_size=9))
def test_any_text_is_refused_or_evaluates(words):
    try:
        formula = Formula("b1+" + "".join(words))
    except FormulaError:
        return
    assert formula(np.ones(len(formula.names)), X).shape == X.shape
