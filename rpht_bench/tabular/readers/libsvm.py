"""LIBSVM's sparse rows: a label, then `index:value` for each feature that is not 0."""

import re
from io import BytesIO

import pandas as pd

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular.readers.columns import Column, Table
from rpht_bench.tabular.readers.lines import Lines

# In early Python 3.11, a possessive repeat loses its place unless its group is atomic.
_PAIRS = rb"(?>[ \t]++(?:qid|\d++):[-+.\deE]++)++[ \t]*+[#\n]"
# Comments, and rows of zeros, which have only a label, may come before the first pairs.
_OPENING = re.compile(rb"(?>\s++|#.*+|[-+.\d]++[ \t]*+\n)*+[-+.\deE]++" + _PAIRS)
_SEVERAL_LABELS = re.compile(rb"^[-+]?\d++(?>, ?[-+]?\d++)++" + _PAIRS, re.MULTILINE)
_LABEL = re.compile(rb"^[ \t]*+([^\s#]+)", re.MULTILINE)
_SEARCHED_BYTES = 1 << 16


def is_libsvm(content: bytes) -> bool:
    return bool(_OPENING.match(content) or _SEVERAL_LABELS.search(content, 0, _SEARCHED_BYTES))


def read_libsvm(table: Table, content: bytes) -> Table:
    from sklearn.datasets import load_svmlight_file  # slow to import, and seldom needed

    Lines(table, content)  # this checks the limits on lines
    limits.check(table.path, "cells", content.count(b":"))
    try:
        X, y = load_svmlight_file(BytesIO(content), zero_based=True)
    except (ValueError, OverflowError) as error:
        labels = _SEVERAL_LABELS.search(content)
        if labels:
            line = content.count(b"\n", 0, labels.start()) + 1
            problem = "several labels; multi-label LIBSVM files are not read, so give each row one"
            raise table.error(line, problem) from None
        rule = "each line must be a number, then index:value pairs by rising index"
        raise InputError(f"{table.path}: not readable as LIBSVM ({error!s:.100}); {rule}") from None

    def read_labels() -> pd.Series:
        return pd.Series([label.decode() for label in _LABEL.findall(content)], dtype=object)

    first = 0 if 0 in X.indices else 1  # most files count from 1
    limits.check_shape(table.path, len(y), X.shape[1] - first + 1)
    columns = [Column(table, 1, "label", pd.Series(y), role="output", read_text=read_labels)]
    for index, values in enumerate(X.toarray(order="F").T[first:], first):
        cells = pd.Series(values, copy=False)
        columns.append(Column(table, len(columns) + 1, f"feature {index}", cells, "number"))
    table.is_sparse = True
    return table.fill(columns)
