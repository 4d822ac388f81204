"""Find one of the papers' tables by name, and the runs that fill it."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from rpht_bench.errors import InputError
from rpht_bench.reproduction.published import contents, reproduction_specs

PREFIX = "table-"  # as in `rpht-bench run table-4.2`


def list_tables() -> str:
    """List the tables' keys and titles."""
    return "\n".join(f"  {key:8}{layout.title}" for key, layout in contents().tables.items())


def table_key(name: str) -> str:
    """Return the key of the table that a user calls `4.2`, `table-4.2` or `mola-1`."""
    key = name.lower().removeprefix(PREFIX)
    if key not in contents().tables:
        raise InputError(f"unknown table {name!r}; choose from:\n{list_tables()}")
    return key


def names_a_table(given: str) -> bool:
    """Return whether an argument of `run` is meant as a table, and not as a spec file."""
    path = Path(given)
    is_spec = path.is_file() or path.suffix in (".yaml", ".yml") or path.name != given
    return given.lower().startswith(PREFIX) and not is_spec


def needed_methods(keys: Iterable[str]) -> dict[str, set[str]]:
    """Return the methods whose runs fill these tables, by experiment."""
    needed: dict[str, set[str]] = defaultdict(set)
    for key in keys:
        layout = contents().tables[key]
        recorder = layout.parameters_of or layout.facts_from
        shown = {recorder} if recorder else {*layout.methods, *layout.controls}
        # Any one experiment records the parameters of a method.
        for name in layout.experiments[:1] if layout.parameters_of else layout.experiments:
            entries = reproduction_specs()[name].methods
            needed[name] |= {entry.result_name for entry in entries if entry.result_name in shown}
    return needed
