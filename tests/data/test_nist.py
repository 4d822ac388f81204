import re

import numpy as np
import pytest

from rpht_bench.data.difficulty import p_global
from rpht_bench.data.nist import (
    MAX_BYTES,
    certified_curve,
    is_nist,
    read_curve,
    read_reference,
    resimulate,
)
from rpht_bench.errors import InputError
from rpht_bench.learners.curves.formula import Formula
from rpht_bench.paths import DATASETS

HAHN = (DATASETS / "Hahn1.dat").read_text()


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "own.dat").write_bytes(text.encode())
        return tmp_path / "own.dat"

    return save


@pytest.mark.parametrize(
    ("name", "squares"), [("ENSO", 788.53978668), ("Gauss1", 1315.8222432), ("Hahn1", 1.5324382854)]
)
def test_certified_residual_sum_of_squares_to_nine_digits(name, squares):
    file = read_reference(DATASETS / f"{name}.dat")
    residuals = Formula(file.model)(file.certified, file.x) - file.y
    assert residuals @ residuals == pytest.approx(squares, rel=1e-10)


def test_a_curve_keeps_the_observations_and_adds_nists_noise():
    file, data = read_reference(DATASETS / "Hahn1.dat"), read_curve(DATASETS / "Hahn1.dat", 2000)
    x = data.X[:, 0]
    assert len(data) == 2000
    np.testing.assert_array_equal(data.y[:236], file.y)
    assert (x.min(), x.max()) == (file.x.min(), file.x.max())
    assert np.std((data.y - certified_curve(data, x))[236:]) == pytest.approx(file.sigma, rel=0.05)
    assert len(read_curve(DATASETS / "Hahn1.dat", 10)) == 236


def test_learners_are_given_a_box_and_no_values():
    given = read_curve(DATASETS / "Hahn1.dat").given
    assert set(given) == {"formula", "lower", "upper", "tolerance"}
    assert (given["lower"][:3], given["upper"][:3]) == ([0, -2, 0], [20, 0, 0.1])


def test_amplitudes_take_either_sign_and_periods_do_not():
    given = read_curve(DATASETS / "ENSO.dat", 200).given
    assert (given["lower"][6:8], given["upper"][6:8]) == ([0, -0.6], [52, 0.6])


def test_a_box_that_misses_the_answer_is_widened(saved):
    given = read_curve(saved(re.sub(r"b1 = +10 +1 ", "b1 = -0.2 -0.1 ", HAHN))).given
    assert (given["lower"][0], given["upper"][0]) == (-1.6, 1.6)


def test_name_line_ends_and_a_line_for_pi_change_nothing(saved):
    text = HAHN.replace("y = (b1", "pi = 3.141592653589793238462643383279E0\n y = (b1")
    path = saved("\ufeff" + text.replace("\n", "\r\n"))
    assert is_nist(path)
    assert read_curve(path).fingerprint == read_curve(DATASETS / "Hahn1.dat").fingerprint


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(1+b5*x", "(open(x)+b5*x", "line 35: 'open.x.' is not arithmetic"),
        ("y = (b1", "log[y] = (b1", r"line 34: the model is of 'log\[y\]'"),
        ("y = (b1", "pi = 3\n y = (b1", "line 34: this is not the value of pi"),
        ("  +  e", "", "line 35: the formula stops short"),
        ("b3*x**2", "b3*x**3", "line 49: the residual sum of squares .* edited"),
        (".591E0", ".592E0", "line 49: the residual sum of squares .* edited"),
        (".591E0", "nan", "line 61: expected 2 numbers"),
        ("8.1803852243E-02", "9.1803852243E-02", "line 50: this does not follow"),
        ("  b4 =", "  b5 =", "line 44: expected 'b4'"),
        ("NIST/ITL", "Other", "line 1: the heading"),
    ],
)
def test_an_edited_file_is_refused_with_its_line(saved, old, new, message):
    with pytest.raises(InputError, match=f"own.dat, {message}"):
        read_curve(saved(HAHN.replace(old, new, 1)))


@pytest.mark.slow
def test_a_truncated_file_is_refused_with_a_line(saved):
    for length in range(0, len(HAHN.rstrip()) - 5, 37):
        with pytest.raises(InputError, match=r"own.dat, line \d+: "):
            read_curve(saved(HAHN[:length]))


def test_other_files(saved, tmp_path):
    assert not is_nist(DATASETS / "iris.csv")
    assert not is_nist(tmp_path / "absent.dat")
    with pytest.raises(InputError, match="cannot be read"):
        read_curve(tmp_path / "absent.dat")
    with pytest.raises(InputError, match="at most"):
        read_curve(saved(HAHN + " " * MAX_BYTES))


@pytest.mark.parametrize(
    ("text", "expected"),
    # cos(b) − 1 is worst at ±π, so its basin is 2π of a range of 20; a line has no other basin.
    [("b1 + b2*x", 1), ("cos(b1) + b2*x", np.pi / 10), ("cos(b1) + cos(b2)", (np.pi / 10) ** 2)],
)
def test_p_global_is_the_product_of_basin_shares(text, expected):
    formula, x, best, limit = Formula(text), np.arange(5.0), np.zeros(2), np.full(2, 10.0)
    share = p_global(formula, x, formula(best, x), best, -limit, limit)
    assert share == pytest.approx(expected, rel=0.01)


def test_resimulating_keeps_the_observations_and_replaces_the_other_points():
    data = read_curve(DATASETS / "ENSO.dat")
    fresh = resimulate(data, np.random.default_rng(1))
    points, fresh_points = (set(zip(d.X[:, 0], d.y, strict=True)) for d in (data, fresh))
    assert len(fresh) == len(data)
    assert points & fresh_points == set(zip(data.X[:168, 0], data.y[:168], strict=True))
    assert not np.array_equal(fresh.y[:168], data.y[:168])  # the rows are shuffled
    noise = fresh.y - certified_curve(fresh, fresh.X[:, 0])
    assert noise.std() == pytest.approx(data.facts["sigma"], rel=0.1)
