"""A data frame gives the same data, whichever library backs its columns."""

from datetime import date, time
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from rpht_bench.tabular import ReadOptions, read_column, read_like, read_table

FRAME = pd.DataFrame(
    {
        "size": [2.5, np.nan, 7.25] * 4,
        "count": [1, None, 5, 30] * 3,
        "flag": [True, False] * 6,
        "colour": ["red", None, "blue", "red"] * 3,
        "seen": pd.to_datetime(["2024-03-01 17:30", None, "2023-01-05 08:00"] * 4),
        "taken": pd.to_timedelta([90, None, 30] * 4, unit="s"),
        "kind": ["a", "a", "b"] * 4,
    }
)


@pytest.mark.parametrize("backend", ["numpy_nullable", "pyarrow"])
def test_nullable_and_arrow_columns_read_as_numpy_ones(backend):
    pytest.importorskip("pyarrow")
    converted = FRAME.convert_dtypes(dtype_backend=backend)
    expected, data = (read_table(frame, ReadOptions()) for frame in (FRAME, converted))
    assert (data.fingerprint, data.categories) == (expected.fingerprint, expected.categories)
    assert_array_equal(read_like(converted, expected).X, expected.X)
    assert_array_equal(data.frame()["taken"][:3], [90, np.nan, 30])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([Decimal("1.250"), None, Decimal("3.500")], [1.25, np.nan, 3.5]),
        ([date(1970, 1, 3), None, date(1970, 2, 1)], [2, np.nan, 31]),
        ([time(0, 1, 5), None, time(1)], [65, np.nan, 3600]),
        ([True, None, False], [1, np.nan, 0]),
        ([[1], None, [1, 2]], [1, np.nan, 0]),
        ("dictionary", [1, np.nan, 0]),
    ],
)
def test_types_that_only_arrow_has_load_from_a_frame_and_from_parquet(read, values, expected):
    pa = pytest.importorskip("pyarrow")
    is_dictionary = values == "dictionary"
    array = (
        pa.array(["8", None, "7"] * 4).dictionary_encode()
        if is_dictionary
        else pa.array(values * 4)
    )
    frame = pd.DataFrame({"x": pd.arrays.ArrowExtensionArray(array), "kind": ["a", "b"] * 6})
    assert_array_equal(read_table(frame, ReadOptions()).X[:3, 0], expected)
    assert_array_equal(read(frame.to_parquet()).X[:3, 0], expected)


@pytest.mark.parametrize(("name", "first"), [("age", "age"), (None, "size")])
def test_a_saved_index_is_not_the_target(read, name, first):
    pytest.importorskip("pyarrow")
    data = read(FRAME.set_axis(pd.Index([n * n for n in range(12)], name=name)).to_parquet())
    assert (data.features[0], data.target) == (first, "kind")


def test_a_long_id_beside_a_missing_one_keeps_its_digits():
    new = FRAME[:2].assign(id=pd.array([2**60 + 1, None], "Int64"))
    assert read_column(new, read_table(FRAME, ReadOptions()), "id").tolist() == [str(2**60 + 1), ""]
