"""PROBEN1's .dt files: counts of inputs, outputs and examples, then rows of numbers."""

import re

import numpy as np
import pandas as pd

from rpht_bench.errors import InputError
from rpht_bench.tabular.readers.columns import Column, Table
from rpht_bench.tabular.readers.delimited import read_delimited

_COUNT = re.compile(rb"\s*((?:bool|real)_(?:in|out)|\w+_examples)\s*=\s*(\d{1,9})[ \t]*\n")


def is_proben(content: bytes) -> bool:
    return bool(re.match(rb"\s*+(bool|real)_in\s*=", content))


def read_proben(table: Table, content: bytes) -> Table:
    counts, end = dict[bytes, int](), 0
    while match := _COUNT.match(content, end):
        counts[match[1]], end = int(match[2]), match.end()
    inputs, outputs, examples = (
        sum(count for name, count in counts.items() if name.endswith(suffix))
        for suffix in (b"_in", b"_out", b"_examples")
    )
    table.options = table.options.model_copy(update={"header": False, "skip_rows": None})
    table.decimal, table.training = ".", None  # its blank lines are never rows
    body = b"\n" * content.count(b"\n", 0, end) + content[end:]  # the lines keep their numbers
    columns = read_delimited(table, body or b"\n").columns
    if (len(table), len(columns)) != (examples, inputs + outputs) or not outputs:
        raise InputError(
            f"{table.path}: the header declares {examples} rows of {inputs} inputs and {outputs} "
            f"outputs, but there are {len(table)} rows of {len(columns)} values; restore the file"
        )
    table.notes[:] = ["PROBEN1's division into training, validation and test rows is not used."]
    for column in columns:
        column.declared, column.header = "number", f"input {column.number}"
    for number, column in enumerate(columns[inputs:], 1):
        column.header, column.role = f"output {number}", "output"

    values = np.column_stack([pd.to_numeric(c.cells, errors="coerce") for c in columns[inputs:]])
    sum_to_one = np.all(values.sum(axis=1) == 1)
    if np.isin(values, (0, 1)).all() and (outputs == 1 or sum_to_one):
        classes = values[:, 0] if outputs == 1 else values.argmax(axis=1) + 1
        target = Column(table, inputs + 1, "class", pd.Series(classes), "category", role="output")
        columns = [*columns[:inputs], target]
    elif counts.get(b"bool_out", 0) > 1 and not sum_to_one:
        table.notes.append("The outputs are not one-hot, so each is a separate target.")
        for column in columns[inputs:]:
            column.declared = "category"
    return table.fill(columns, table.lines)
