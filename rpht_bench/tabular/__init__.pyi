from .matching import read_column, read_like
from .options import ReadOptions
from .table import read_table

__all__ = ["ReadOptions", "read_column", "read_like", "read_table"]
