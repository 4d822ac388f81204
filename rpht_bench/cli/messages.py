"""Messages that several commands print."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rpht_bench.data.dataset import Dataset

_CLASSES_SHOWN = 30


def note(text: str) -> None:
    """Print to standard error, so that standard output holds only the results."""
    click.echo(text, err=True)


def dataset_summary(name: object, data: "Dataset") -> str:
    """Describe a data set's size, task and classes, and each decision made in reading it."""
    lines = [f"Read {name}: {data}; task: {data.task}", *data.notes]
    counts = [f"{label} ({size})" for label, size in data.class_counts.items()]
    if counts:
        more = f" and {len(counts) - _CLASSES_SHOWN} more" if len(counts) > _CLASSES_SHOWN else ""
        lines.append(f"Classes: {', '.join(counts[:_CLASSES_SHOWN])}{more}.")
    return "\n  ".join(lines)
