"""Tables whose columns have types: Parquet files and pandas data frames."""

from io import BytesIO

import pandas as pd

from rpht_bench.data import limits
from rpht_bench.errors import InputError, needs_extra
from rpht_bench.tabular.readers.columns import Column, Kind, Table

_KINDS: dict[str, Kind] = {"b": "category", "M": "date", "f": "number"}


def read_parquet(table: Table, content: bytes) -> Table:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise needs_extra(f"{table.path}: reading Parquet", "pyarrow", "parquet") from None
    try:
        file = parquet.ParquetFile(BytesIO(content))
        about = file.metadata
        limits.check_shape(table.path, about.num_rows, about.num_columns)
        groups = map(about.row_group, range(about.num_row_groups))
        limits.check(table.path, "bytes", sum(group.total_byte_size for group in groups))
        frame = file.read().to_pandas(date_as_object=False)
    except InputError:
        raise
    except (ArrowException, OSError, ValueError, KeyError) as error:
        raise InputError(f"{table.path}: not a readable Parquet file; save it again") from error
    named = [name for name in frame.index.names if name and name not in frame]
    for column in read_frame(table, frame.reset_index(named) if named else frame).columns:
        if column.declared is None and pd.api.types.infer_dtype(column.cells) == "string":
            column.declared = "text"
    return table


def read_frame(table: Table, frame: pd.DataFrame) -> Table:
    """Integers may be labels, and text may be numbers or dates: those are judged as in a file."""
    columns = []
    for number, (name, cells) in enumerate(frame.items(), 1):
        cells, kind = cells.infer_objects(), _KINDS.get(cells.dtype.kind)
        if isinstance(cells.dtype, pd.CategoricalDtype):
            kind = "category"
        elif kind == "date":
            cells = cells.astype(str).where(cells.notna())
        elif cells.dtype.kind == "m":
            cells = cells.dt.total_seconds()
        elif cells.dtype == object:
            cells = cells.map(_hashable)
        elif kind == "number" and not (cells % 1 > 0).any():
            kind = None  # a gap turns integers into floats
        columns.append(Column(table, number, str(name), cells, kind))
    return table.fill(columns)


def _hashable(value: object) -> object:
    return value if pd.api.types.is_scalar(value) else str(value)
