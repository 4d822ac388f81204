"""Format numbers and lists for the pages and the terminal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import floor, isfinite, isnan, log10
from typing import Any

NOTHING = "–"


def number(value: float, like: float | None = None, sign: str = "") -> str:
    """Format with three significant digits, or with as many decimals as `like` would get."""
    if not isfinite(value):
        return NOTHING if isnan(value) else f"{value}"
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


def tally(verdicts: Iterable[str], order: Iterable[str]) -> dict[str, int]:
    """Count the verdicts that occur, in the given order."""
    counts = Counter(verdicts)
    return {verdict: counts[verdict] for verdict in order if counts[verdict]}
