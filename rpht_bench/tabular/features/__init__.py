"""A column as features: numbers, the parts of a date, or categories.

ReadOptions a column also gives its `Encoding`, whose `read` treats another file's column alike.
"""

from typing import TypeAlias

from rpht_bench.arrays import Floats
from rpht_bench.tabular.features.categories import Categories, read_categories
from rpht_bench.tabular.features.dates import Dates, read_dates
from rpht_bench.tabular.features.numbers import Numbers, read_numbers
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Column

Encoding: TypeAlias = Numbers | Dates | Categories
Encoded: TypeAlias = tuple[Encoding, list[Floats]]  # an array for each feature, NaN for a gap


def encode(column: Column, options: ReadOptions) -> Encoded:
    """What the column declares decides, or else its cells."""
    return encode_measurement(column, options) or read_categories(column)


def encode_measurement(column: Column, options: ReadOptions) -> Encoded | None:
    """The column as dates or numbers, or None if it holds text."""
    if column.declared != "category" and (dates := read_dates(column, options.day_first)):
        return dates
    return read_numbers(column, options.decimal) if column.declared in (None, "number") else None
