"""Encode a column as numbers, dates, durations or categories.

Encoding a training column gives an `Encoding` and one array for each feature, with NaN where a
value is missing. The encoding's `read` method reads another table's column by the same rules,
or raises an `InputError`.
"""

from typing import TypeAlias

from rpht_bench.arrays import Floats
from rpht_bench.tabular.features.categories import Categories, read_categories
from rpht_bench.tabular.features.dates import Dates, read_dates
from rpht_bench.tabular.features.durations import Durations, read_durations
from rpht_bench.tabular.features.numbers import Numbers, read_numbers
from rpht_bench.tabular.readers.columns import Column

Encoding: TypeAlias = Numbers | Dates | Durations | Categories
Encoded: TypeAlias = tuple[Encoding, list[Floats]]


def encode(column: Column) -> Encoded:
    """Encode a column by its declared type, or else by what its cells hold."""
    return encode_measurement(column) or read_categories(column)


def encode_measurement(column: Column) -> Encoded | None:
    """Encode a column as dates, durations or numbers. Return None if it holds text."""
    return read_dates(column) or read_durations(column) or read_numbers(column)
