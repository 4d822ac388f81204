"""Lay out a claim's specification curve: its effect in each draw, above the draws' choices.

The page draws it as SVG, since matplotlib would be slow to draw one for every claim.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from rpht_bench.report.verdict_text import VerdictText, effect_text
from rpht_bench.reproduction.answers import INTERPRETATIONS, ClaimAnswers

_LEFT, _RIGHT, _TOP, _BOTTOM = 135, 340, 8, 108  # of the curve, in a drawing that is 400 wide
_LINE_HEIGHT = 14
_FAR_OUT = 3  # interquartile ranges beyond a quartile, after which an effect does not set the scale

Place = tuple[float, float]


class Row(NamedTuple):
    """A line below the curve: the name of a choice, or one of its values with its draws."""

    y: float
    label: str
    places: Sequence[Place] = ()
    text: VerdictText | None = None  # the claim's result under this value


class SpecificationCurve(NamedTuple):
    """The places of a curve's marks, in the units of its drawing."""

    draws: dict[str, list[Place]]  # by CSS class: `holds` or `fails`, then `far` if off the scale
    boundaries: list[float]  # the height of each limit that the claim must pass
    mean: float
    ticks: dict[float, str]
    rows: list[Row]
    height: float
    left: float = _LEFT
    right: float = _RIGHT


def specification_curve(claim: ClaimAnswers) -> SpecificationCurve | None:
    """Sort the draws by their effect. Return None if fewer than two of them have one."""
    result = claim.result(INTERPRETATIONS)
    effects = {draw: effect for draw, effect in result.draw_effects.items() if np.isfinite(effect)}
    rule, mean = result.deciding.rule, result.deciding.effect.mean
    if len(effects) < 2 or not np.isfinite(mean):
        return None
    positions = np.linspace(_LEFT, _RIGHT, len(effects)).round(1).tolist()
    x = dict(zip(sorted(effects, key=effects.__getitem__), positions, strict=True))

    boundaries = sorted({rule.boundary(-1), rule.boundary(1)})
    lower, upper = np.quantile(list(effects.values()), [0.25, 0.75])
    allowance = _FAR_OUT * (upper - lower) or np.inf
    usual = [e for e in effects.values() if lower - allowance <= e <= upper + allowance]
    low, high = min(*usual, *boundaries, mean), max(*usual, *boundaries, mean)

    def y(effect: float) -> float:
        return round(float(np.interp(effect, [low, high], [_BOTTOM, _TOP])), 1)

    draws = defaultdict(list)
    for draw, effect in effects.items():
        side = "holds" if rule.excess(effect) < 0 else "fails"
        draws[side if low <= effect <= high else f"{side} far"].append((x[draw], y(effect)))
    ticks: dict[float, str] = {}
    for effect in [*boundaries, low, high]:
        if all(abs(y(effect) - other) >= _LINE_HEIGHT for other in ticks):
            ticks[y(effect)] = effect_text(rule, round(effect, 10))
    rows = list(_rows(claim, x))
    height = rows[-1].y + _LINE_HEIGHT if rows else _BOTTOM + _LINE_HEIGHT
    return SpecificationCurve(draws, [*map(y, boundaries)], y(mean), ticks, rows, height)


def _rows(claim: ClaimAnswers, x: dict[int, float]) -> Iterator[Row]:
    """Lay out the choices that the claim turns on, or else the one that comes closest."""
    result = claim.result(INTERPRETATIONS)
    closest = sorted(result.choices, key=lambda choice: choice.p)[:1]
    lines = count(_BOTTOM + 1.5 * _LINE_HEIGHT, _LINE_HEIGHT)
    for choice in dict.fromkeys([*claim.turns_on, *result.turns_on] or closest):
        yield Row(next(lines), choice.name)
        by_effect = sorted(choice.values.items(), key=lambda item: item[1].deciding.effect.mean)
        for value, under_value in by_effect:
            y = next(lines)
            places = [(x[draw], y) for draw in x if result.draws[draw][choice.name] == value]
            yield Row(y, value, places, VerdictText(under_value))
