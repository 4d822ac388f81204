"""P_g, the chance that a random point lies in the optimum's basin (thesis Algorithm 3.1)."""

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.curves.formula import Formula

_STEPS = 1000


def p_global(
    formula: Formula, x: Floats, y: Floats, optimum: Floats, lower: Floats, upper: Floats
) -> float:
    """Multiply, over the coefficients, the share of each range that is in the optimum's basin."""
    product = 1.0
    for j in range(len(optimum)):
        swept = np.tile(optimum, (_STEPS + 1, 1))  # step 1
        swept[:, j] = np.linspace(lower[j], upper[j], _STEPS + 1)  # step 2a
        with np.errstate(all="ignore"):
            blocks = np.array_split(swept, 20)  # in blocks, to save memory
            errors = np.concatenate([np.mean((formula(b, x) - y) ** 2, axis=1) for b in blocks])
        nearest = int(np.abs(swept[:, j] - optimum[j]).argmin())
        product *= _basin(np.nan_to_num(errors, nan=np.inf), nearest) / _STEPS  # (eq. 3.1)
    return product


def _basin(errors: Floats, start: int) -> int:
    """Count the steps between the local maxima on either side of the minimum beside `start`."""
    first = max(start - 1, 0)
    bottom = first + int(errors[first : start + 2].argmin())
    return _climb(errors[bottom:]) + _climb(errors[bottom::-1])


def _climb(errors: Floats) -> int:
    """Count the steps taken before the error first falls."""
    return int(np.argmax(np.append(errors[1:] < errors[:-1], True)))
