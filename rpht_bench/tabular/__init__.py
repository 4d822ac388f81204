"""The importer: it reads a user's table, from a file or a data frame, into a `Dataset`.

`read_table` reads a training table, and `read_like` reads a second table by the same rules.
A table passes through three steps:

1. `readers/` turns each file format into a `Table` of named columns.
2. `selection.py` and `target.py` choose the target, the ids and the features.
3. `features/` encodes each column as numbers, and `schema.py` records how it did so.

`table.py` joins these steps, with the checks of `checks.py` and `leaks.py`.
"""

import lazy_loader

# The spec imports `ReadOptions` alone, and should not have to wait for the readers.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
