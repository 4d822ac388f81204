from .matching import append_test, read_column, read_like
from .options import ReadOptions
from .table import read_table

__all__ = ["ReadOptions", "append_test", "read_column", "read_like", "read_table"]
