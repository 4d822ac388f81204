"""Errors in what the user gave, as opposed to faults in the program, and their wording."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice


class InputError(ValueError):
    """Bad input. The message says what is wrong and where, and a command exits with code 2."""


class ParameterError(InputError):
    """A bad value of the parameter `name`."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(name, problem)
        self.name = name

    def __str__(self) -> str:
        return str(self.args[1])


def listed(items: Collection[object], at_most: int = 100) -> str:
    """Join items with commas for a message, and count those that are left out."""
    more = f" and {len(items) - at_most:,} more" if len(items) > at_most else ""
    return ", ".join(map(str, islice(items, at_most))) + more


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Word the message for an unknown name, and suggest the nearest valid one."""
    by_folded_name = {choice.casefold(): choice for choice in valid}
    nearest = get_close_matches(str(name).casefold(), by_folded_name, n=1, cutoff=0.5)
    if nearest:
        return f"unknown {kind} {name!r}; did you mean {by_folded_name[nearest[0]]!r}?"
    choices = list(by_folded_name.values())
    listed = ", ".join(choices[:40]) + (", ..." if len(choices) > 40 else "")
    return f"unknown {kind} {name!r}; choose from: {listed or '(there are none)'}"


def needs_extra(what: str, library: str, extra: str) -> InputError:
    """Make the error for an optional library that is not installed."""
    hint = f'in a clone of rpht-bench, run: pip install ".[{extra}]"'
    return InputError(f"{what} needs {library}, the {extra} extra; {hint}")


def check_count(name: str, value: object, least: int) -> None:
    """Refuse any value but None or a whole number of at least `least`."""
    if value is not None and not (isinstance(value, int) and value >= least):
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
