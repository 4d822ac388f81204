import numpy as np
import pytest

from rpht_bench.errors import InputError


def table(cells):
    return ["taken,kind", *(f'"{cell}",{"ab"[n % 2]}' for n, cell in enumerate(cells * 6))]


@pytest.mark.parametrize(
    "expected",
    [
        {"3:01": 181, "17:30": 1050, "125:30": 7530, "0:59.5": 59.5, "-0:30": -30},
        {"1:02:03": 3723, "0:00:01.5": 1.5, "17:30:00+01:00": 63000},
        {"59:30": 3570, "1:02:03": 3723},  # 59 is no hour of the day
        {"17:30": 63000, "5:30 PM": 63000, "12:15 a.m.": 900, "1pm": 46800},
        {"1h 30m": 5400, "45 min": 2700, "2 hours, 5 secs": 7205, "1.5h": 5400},
        {"1 day": 86400, "2 days": 172800, "1 week": 604800},
        {"2 days 03:00:00": 183600, "1 day, 0:00:05": 86405, "-1 days +23:00:00": -3600},
        {"PT1H30M": 5400, "P1DT5S": 86405},
        {"3:01": 181, "3:59": 239, "4:00": 240, "DNF": np.nan, "": np.nan},
    ],
)
def test_durations_and_times_are_numbers(read, expected):
    data = read(table(list(expected)))
    assert (data.features, data.text_features) == (("taken",), ())
    np.testing.assert_array_equal(data.X[: len(expected), 0], list(expected.values()))


@pytest.mark.parametrize(
    "cells",
    [
        ["1:10", "1:20", "1:80", "1:160"],
        ["2:1", "3:0"],
        ["3m", "6m", "1y"],
        ["10+ years", *(f"{n} years" for n in range(2, 10)), "1 year"],
    ],
)
def test_what_only_resembles_a_duration_is_a_category(read, cells):
    assert set(read(table(cells)).categories[0]) == set(cells)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["12:30", "1:02:03"], "line 2.*h:mm:ss"),
        ([*(f"3:{n}" for n in range(10, 50)), "3:75"], "line 42.*'3:75'"),
    ],
)
def test_a_doubtful_duration_is_refused(read, cells, message):
    with pytest.raises(InputError, match=message):
        read(table(cells))
    assert read(table(cells), categorical="taken").text_features == (0,)


def test_a_duration_may_be_the_target(read):
    data = read(["age,time", *(f"{n * n % 17},1:{n + 10}:30" for n in range(12))])
    assert (data.task, data.y[0]) == ("regression", 4230)
