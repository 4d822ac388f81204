"""Tables whose columns have types: Parquet files, and pandas and polars data frames."""

import sys
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.data import limits
from rpht_bench.errors import InputError, needs_extra
from rpht_bench.tabular.readers.columns import Column, Table, match_values


def read_parquet(table: Table, content: bytes) -> Table:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise needs_extra(f"{table.path}: reading Parquet", "pyarrow", "parquet") from None
    try:
        file = parquet.ParquetFile(BytesIO(content))
        metadata = file.metadata
        limits.check_shape(table.path, metadata.num_rows, metadata.num_columns)
        row_groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.check(table.path, "bytes", sum(group.total_byte_size for group in row_groups))
        # pandas cannot restore every dtype that it has saved, so Arrow's types decide.
        frame = file.read().to_pandas(date_as_object=False, ignore_metadata=True)
        index = (file.schema_arrow.pandas_metadata or {}).get("index_columns", [])
    except InputError:
        raise
    except (ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{table.path}: not a readable Parquet file; save it again") from error
    # A saved index comes last, where it would be taken for the target.
    named_index = [name for name in frame if name in index and not name.startswith("__index")]
    read_frame(table, frame[named_index + [name for name in frame if name not in index]])
    for column in table.columns:
        if column.declared is None and pd.api.types.infer_dtype(column.cells) == "string":
            column.declared = "text"
    return table


def read_frame(table: Table, frame: pd.DataFrame) -> Table:
    """Read a frame by its dtypes. Integers and text are left to be inferred, as in a file."""
    columns = [
        _convert(Column(table, number, str(name), cells))
        for number, (name, cells) in enumerate(frame.items(), 1)
    ]
    return table.fill(columns)


def is_frame(value: object) -> bool:
    """Tell whether a value is a pandas or polars data frame."""
    return isinstance(value, pd.DataFrame) or _is_polars(value)


def as_pandas(table: Any) -> pd.DataFrame:
    """Convert a polars frame, an array or a list of rows to a pandas frame."""
    if not _is_polars(table):
        return pd.DataFrame(table)
    # polars' own `to_pandas` needs pyarrow, and rounds long integers beside a missing value.
    return pd.DataFrame({column.name: _from_polars(column) for column in table.lazy().collect()})


def with_index_columns(table: Any) -> pd.DataFrame:
    """Convert a frame to pandas, with a named or dated index as its first columns.

    Such an index often holds the ids or the times by which the rows must be split.
    """
    frame = as_pandas(table)
    levels = [
        number
        for number, name in enumerate(frame.index.names)
        if name not in list(frame.columns)
        and (name is not None or frame.index.get_level_values(number).dtype.kind == "M")
    ]
    return frame.reset_index(levels, allow_duplicates=True) if levels else frame


def _is_polars(value: object) -> bool:
    polars = sys.modules.get("polars")
    return polars is not None and isinstance(value, polars.DataFrame | polars.LazyFrame)


def _from_polars(column: Any) -> pd.Series:
    polars, dtype = sys.modules["polars"], column.dtype
    if dtype.is_nested():
        return pd.Series(column.to_list(), dtype=object)
    if dtype.is_integer() and column.null_count():
        return pd.Series(column.fill_null(0).to_numpy()).convert_dtypes().mask(column.is_null())
    if dtype.is_decimal():
        column = column.cast(polars.Float64)
    cells = pd.Series(column.to_numpy())
    if dtype in (polars.Categorical, polars.Enum, polars.Boolean):
        return cells.astype("category")
    if getattr(dtype, "time_zone", None):
        return cells.dt.tz_localize("UTC").dt.tz_convert(dtype.time_zone)
    return cells


def _convert(column: Column) -> Column:
    """Declare the column's type, and back its cells with a numpy array of numbers or objects."""
    cells = column.cells.infer_objects()
    kind = cells.dtype.kind
    if kind == "b" or _is_categorical(cells):
        column.declared, cells = "category", cells.astype(object)
    elif kind == "M":
        column.declared, cells = "date", cells.astype(str).astype(object).where(cells.notna())
    elif kind == "m":
        column.declared, cells = "duration", _to_floats(cells.dt.total_seconds())
    elif kind in "fiu":
        if not isinstance(cells.dtype, np.dtype):
            nullable = cells
            column.read_text = lambda: nullable.astype(object)  # long ids lose digits as floats
            cells = _to_floats(nullable)
        # Whole floats are left to be inferred, since a missing value turns integers into floats.
        if kind == "f" and (cells % 1 > 0).any():
            column.declared = "number"
        if column.table.options.missing:
            cells = cells.mask(match_values(cells, column.table.options.missing))
    else:
        objects = cells.to_numpy(object)
        if pd.api.types.infer_dtype(objects) != "string":  # lists and dicts are not hashable
            objects = [value if pd.api.types.is_scalar(value) else str(value) for value in objects]
        cells = pd.Series(objects, dtype=object)
    column.cells = cells
    return column


def _is_categorical(cells: pd.Series) -> bool:
    """Return whether the column is a pandas categorical or an Arrow dictionary."""
    return str(cells.dtype).startswith(("category", "dictionary"))


def _to_floats(cells: pd.Series) -> pd.Series:
    return pd.Series(cells.to_numpy(float, na_value=np.nan))
