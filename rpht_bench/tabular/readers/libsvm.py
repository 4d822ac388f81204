"""LIBSVM's sparse rows: a label, then `index:value` for each feature that is not 0."""

from io import BytesIO

import pandas as pd

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular.readers.columns import Column, Table
from rpht_bench.tabular.readers.lines import Lines


def read_libsvm(table: Table, content: bytes) -> Table:
    from sklearn.datasets import load_svmlight_file  # slow to import, and seldom needed

    Lines(table, content)  # for its limits
    limits.check(table.path, "cells", content.count(b":"))
    try:
        X, y = load_svmlight_file(BytesIO(content), zero_based=True)
    except (ValueError, OverflowError) as error:
        rule = "each line must be a number, then index:value pairs by rising index"
        raise InputError(f"{table.path}: not readable as LIBSVM ({error!s:.100}); {rule}") from None
    first = 0 if 0 in X.indices else 1  # most files count from 1
    limits.check_shape(table.path, len(y), X.shape[1] - first + 1)
    columns = [Column(table, 1, "label", pd.Series(y), role="output")]
    for index, values in enumerate(X.toarray(order="F").T[first:], first):
        cells = pd.Series(values, copy=False)
        columns.append(Column(table, len(columns) + 1, f"feature {index}", cells, "number"))
    table.is_sparse = True
    return table.fill(columns)
