"""The paired t-test, with or without Nadeau and Bengio's correction.

The correction increases the variance, because the training sets of different splits overlap. An
effect is a method's score minus its rival's, or with `relative`, a reduction in per cent.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.stats.estimates import Estimate, holm
from rpht_bench.stats.sampling import RowSample, combination
from rpht_bench.stats.verdicts import BETTER, WORSE, better_or_worse
from rpht_bench.tasks.metrics import Metric

PAIR_COLUMNS = ("method", "against", "effect", "low", "high", "p", "runs", "verdict", "raw_p")
_ESTIMATE_COLUMNS = ("sd", "standard_error", "degrees_of_freedom", "test_rows", "row_weight")
OPPOSITE_VERDICT = {BETTER: WORSE, WORSE: BETTER}


def paired_test(
    scores: pd.DataFrame,
    pairs: Iterable[tuple[str, str | float]],
    *,
    overlap: float = 0.0,
    lower_is_better: bool = True,
    relative: bool = False,
    samples: Mapping[Any, RowSample | None] | None = None,
) -> pd.DataFrame:
    """Test pairs of methods, each on the splits that both methods finished.

    Parameters
    ----------
    scores : DataFrame
        A row for each split and a column for each method. An unfinished run is NaN.
    pairs : iterable of (str, str or float)
        Each method and its rival, which is another method or a fixed number. The p-values are
        adjusted for this many comparisons by Holm's method.
    overlap : float
        Nadeau and Bengio's n_test / (n − n_test). The default gives the plain paired t-test.
    lower_is_better : bool
        The direction of the scores, which decides between the verdicts `better` and `worse`.
    relative : bool
        If True, the effect is the reduction from the rival's mean, as a percentage of that mean.
        If False, it is the method's score minus the rival's.
    samples : mapping, optional
        Each method's `Scores.sample`. With it, the test allows for the sampling of the test rows.

    Returns
    -------
    DataFrame
        A row for each pair, with `PAIR_COLUMNS` and the columns that `estimate_of` reads.
        `p` is adjusted by Holm's method. `raw_p` and the interval from `low` to `high` are not.

    Examples
    --------
    >>> scores = pd.DataFrame({"a": [4.0, 5.0, 6.0, 5.0], "b": [7.0, 9.0, 8.0, 8.0]})
    >>> paired_test(scores, [("a", "b")]).loc[0, ["effect", "verdict"]].tolist()
    [np.float64(-3.0), 'better']
    """
    pairs, samples = list(pairs), samples or {}
    columns = dict(scores.items())
    effects = [
        paired_difference(
            columns[method],
            columns[rival] if isinstance(rival, str) else rival,
            overlap,
            relative=relative,
            samples=(samples.get(method), samples.get(rival)),
        )
        for method, rival in pairs
    ]
    # A relative effect is a reduction, so its sign is opposite to that of the difference.
    lower_effect_is_better = not lower_is_better if relative else lower_is_better
    direction = Metric("effect", lower_effect_is_better)
    corrected = holm([effect.p() for effect in effects])
    rows = [
        {
            "method": method,
            "against": rival,
            "effect": effect.mean,
            "low": effect.low,
            "high": effect.high,
            "p": p,
            "runs": effect.runs,
            "verdict": better_or_worse(direction, effect.mean, p),
            "raw_p": effect.p(),
        }
        | {name: getattr(effect, name) for name in _ESTIMATE_COLUMNS}
        for (method, rival), effect, p in zip(pairs, effects, corrected, strict=True)
    ]
    return pd.DataFrame(rows, columns=[*PAIR_COLUMNS, *_ESTIMATE_COLUMNS])


def paired_difference(
    scores: pd.Series,
    rival: pd.Series | float,
    overlap: float = 0.0,
    *,
    relative: bool = False,
    samples: tuple[RowSample | None, RowSample | None] | None = None,
) -> Estimate:
    """Estimate the effect of a single pair. See `paired_test` for the parameters."""
    effects, weights = paired_effects(scores, rival, relative)
    terms = list(zip(weights, samples or (None, None), strict=True))
    return combination(effects, overlap, terms)


def paired_effects(
    scores: pd.Series, rival: pd.Series | float, relative: bool = False
) -> tuple[pd.Series, tuple[float, float]]:
    """Return the effect on each split that both sides finished, and each side's weight in it.

    A relative effect is linearised by the delta method, so that its mean over the splits is
    100 × (rival's mean − mean) / |rival's mean|. It has no values if the rival's mean is 0.
    """
    if not isinstance(rival, pd.Series):
        rival = pd.Series(rival, scores.index, dtype=float)
    elif not scores.index.equals(rival.index):
        scores, rival = scores.align(rival, join="inner")
    a, b = scores.to_numpy(float), rival.to_numpy(float)  # pandas' arithmetic is ten times slower
    with np.errstate(invalid="ignore"):  # a diverged run can score infinity
        finished = ~np.isnan(a - b)
        splits = scores.index if finished.all() else scores.index[finished]
        a, b = a[finished], b[finished]
        if not relative:
            return pd.Series(a - b, splits, copy=False), (1.0, -1.0)
        if not b.sum():
            return scores.iloc[:0], (0.0, 0.0)
        ratio, scale = a.mean() / b.mean(), 100 / abs(b.mean())
        effects = scale * (b.mean() - a.mean() - (a - ratio * b))
        return pd.Series(effects, splits, copy=False), (-scale, ratio * scale)


def estimate_of(row: Any) -> Estimate:
    """Turn a row of `paired_test` into an `Estimate`, to test a null value other than 0."""
    fields = {name: getattr(row, name) for name in _ESTIMATE_COLUMNS}
    return Estimate(runs=int(row.runs), mean=row.effect, **fields)


def swap_sides(tests: pd.DataFrame) -> pd.DataFrame:
    """Swap the method and the rival in rows of `paired_test`. The effects must not be relative."""
    return tests.assign(
        method=tests.against,
        against=tests.method,
        effect=-tests.effect,
        low=-tests.high,
        high=-tests.low,
        verdict=[OPPOSITE_VERDICT.get(verdict, verdict) for verdict in tests.verdict],
    )
