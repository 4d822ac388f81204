"""The paired t-test, with or without Nadeau and Bengio's correction.

The correction increases the variance, because the training sets of different splits overlap. An
effect is a method's score minus its rival's.
"""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from rpht_bench.stats.estimates import Estimate, holm
from rpht_bench.stats.sampling import RowSample, estimate_weighted_sum
from rpht_bench.stats.verdicts import better_or_worse, opposite

PAIR_COLUMNS = ("method", "against", "effect", "low", "high", "p", "runs", "verdict", "raw_p")


def paired_test(
    scores: pd.DataFrame,
    pairs: Iterable[tuple[str, str]],
    *,
    overlap: float = 0.0,
    lower_is_better: bool = True,
    samples: Mapping[str, RowSample | None] | None = None,
) -> pd.DataFrame:
    """Test pairs of methods, each on the splits that both methods finished.

    Parameters
    ----------
    scores : DataFrame
        A row for each split and a column for each method. An unfinished run is NaN.
    pairs : iterable of (str, str)
        Each method and its rival. Holm's correction is over these pairs.
    overlap : float
        Nadeau and Bengio's n_test / (n − n_test). The default gives the plain paired t-test.
    lower_is_better : bool
        The direction of the scores, which decides between the verdicts `better` and `worse`.
    samples : mapping, optional
        Each method's `Scores.sample`. With it, the test allows for the sampling of the test rows.

    Returns
    -------
    DataFrame
        A row for each pair, with `PAIR_COLUMNS`. `p` has Holm's correction. `raw_p` and the
        interval from `low` to `high` do not.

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
            columns[method], columns[rival], overlap, (samples.get(method), samples.get(rival))
        )
        for method, rival in pairs
    ]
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
            "verdict": better_or_worse(effect.mean, p, lower_is_better),
            "raw_p": effect.p(),
        }
        for (method, rival), effect, p in zip(pairs, effects, corrected, strict=True)
    ]
    return pd.DataFrame(rows, columns=PAIR_COLUMNS)


def paired_difference(
    scores: pd.Series,
    rival: pd.Series,
    overlap: float = 0.0,
    samples: tuple[RowSample | None, RowSample | None] = (None, None),
) -> Estimate:
    """Estimate the effect of a single pair. See `paired_test` for the parameters."""
    effects, weights = paired_effects(scores, rival)
    return estimate_weighted_sum(effects, overlap, list(zip(weights, samples, strict=True)))


def paired_effects(
    scores: pd.Series, rival: pd.Series, relative: bool = False
) -> tuple[pd.Series, tuple[float, float]]:
    """Return the effect on each split that both sides finished, and each side's weight in it.

    With `relative`, the effect is the reduction from the rival's mean, in per cent. The delta
    method makes it linear, so that its mean over the splits is 100 × (rival's mean − mean) /
    |rival's mean|. It has no values if the rival's mean is 0.
    """
    if not scores.index.equals(rival.index):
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


def swap_sides(tests: pd.DataFrame) -> pd.DataFrame:
    """Swap the method and the rival in rows of `paired_test`."""
    return tests.assign(
        method=tests.against,
        against=tests.method,
        effect=-tests.effect,
        low=-tests.high,
        high=-tests.low,
        verdict=[opposite(verdict) for verdict in tests.verdict],
    )
