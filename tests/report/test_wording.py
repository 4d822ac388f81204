from math import nan

import pytest

from rpht_bench.report.wording import extremes, number


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"a": 3, "b": 1, "c": 2, "d": nan}, "from 1 (B) to 3 (A)"),
        ({"a": 0.12341, "b": 0.12342}, "0.123 (A and B)"),
        (dict.fromkeys("abcd", 0) | {"e": 7}, "from 0 (4 methods) to 7 (E)"),
        ({"a": nan}, "undefined"),
    ],
)
def test_extremes_name_every_label_that_ties_as_shown(values, text):
    assert extremes(values, str.upper) == text


@pytest.mark.parametrize("noise", [-1e-14, 0, 1e-14])
def test_noise_in_the_last_bits_does_not_change_a_printed_number(noise):
    assert number(-1.625 + noise) == "-1.62"
    assert number(5 + noise) == "5"
