"""Format numbers and lists for the pages and the terminal."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import floor, isfinite, isnan, log10
from typing import Any

NOTHING = "–"
_MAX_TIED = 3  # more labels than this at one value are counted, and not named


def number(value: float, like: float | None = None, sign: str = "") -> str:
    """Format with three significant digits, or with as many decimals as `like` would get."""
    if not isfinite(value):
        return NOTHING if isnan(value) else f"{value}"
    # Noise in the last bits differs between machines, and must not decide how 1.625 rounds.
    value = float(f"{value:.12g}")
    if like is None and value == round(value) and abs(value) < 1e7:
        return f"{round(value):{sign if value else ''}d}"
    size = abs(like if like and isfinite(like) else value) or 100
    if not 1e-4 <= size < 1e7:
        return f"{value:{sign}.2e}"
    return f"{value:{sign}z.{max(0, 2 - floor(log10(size)))}f}"


def mean_sd(mean: float, sd: float) -> str:
    if isnan(sd):
        return number(mean)
    size = max(abs(mean), sd)
    return f"{number(mean, size)} ± {number(sd, size)}"


def interval(low: float, high: float) -> str:
    size = max(abs(low), abs(high))
    return NOTHING if isnan(low) else f"{number(low, size)} to {number(high, size)}"


def p_value(p: float) -> str:
    return NOTHING if isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"


def p_is(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def share(fraction: float) -> str:
    return NOTHING if isnan(fraction) else f"{fraction:z.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def settings(params: Mapping[str, Any]) -> str:
    """Format parameters as comma-separated `key=value` pairs."""
    return ", ".join(f"{key}={value}" for key, value in params.items())


def agreeing(verdict: str, count: int) -> str:
    """Make a verdict agree with its count: 1 holds, but 2 hold."""
    return verdict if count == 1 else {"holds": "hold", "matches": "match"}.get(verdict, verdict)


def listed(items: Iterable[str]) -> str:
    """Join the distinct items, as in "a, b and c"."""
    *others, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def extremes(
    values: Mapping[str, float], label: Callable[[str], str], noun: str = "method", unit: str = ""
) -> str:
    """Give the lowest and highest value with their labels, as in "from 1 (a and b) to 3 (c)".

    Values tie if they are equal as shown. NaN is left out.
    """
    known = {name: value for name, value in values.items() if not isnan(value)}
    tied: dict[str, list[str]] = {}
    for name in sorted(known, key=known.__getitem__):
        tied.setdefault(number(known[name]), []).append(label(name))
    ends = []
    for text, labels in tied.items():
        named = listed(labels) if len(labels) <= _MAX_TIED else counted(len(labels), noun)
        ends.append(f"{text}{unit} ({named})")
    return f"from {ends[0]} to {ends[-1]}" if len(ends) > 1 else next(iter(ends), "undefined")


def tally(verdicts: Iterable[str], order: Iterable[str]) -> dict[str, int]:
    """Count the verdicts that occur, in the given order."""
    counts = Counter(verdicts)
    return {verdict: counts[verdict] for verdict in order if counts[verdict]}
