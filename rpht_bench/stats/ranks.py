"""Methods compared over data sets, with one value for each data set and method.

Pairs get signed-rank tests, not Nemenyi's, whose verdict depends on the other methods present.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import factorial, inf, isclose, isnan, nan, prod
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from rpht_bench.stats.estimates import ALPHA, holm
from rpht_bench.stats.verdicts import BETTER, WORSE, better_or_worse
from rpht_bench.tasks.metrics import Metric

_LOSS = Metric("loss")


def tied(a: float, b: float) -> bool:
    """Whether two means are too close to put one first: alike in the three digits shown."""
    return isclose(a, b, rel_tol=1e-3) or _shown(a) == _shown(b)


def places(losses: Sequence[float]) -> list[int]:
    """From 1, for the least. A place goes to the best left and to all that tie with it.

    Ties are not transitive, so values that are shown alike are kept together.
    """
    found: dict[str, int] = {}
    place, first = 0, nan
    for position, loss in enumerate(sorted(losses), start=1):
        if _shown(loss) not in found:
            if not tied(loss, first):
                place, first = position, loss
            found[_shown(loss)] = place
    return [found[_shown(loss)] for loss in losses]


def _shown(value: float) -> str:
    return f"{value:z.2e}"


class SignedRankResult(NamedTuple):
    """One method against another, over the data sets that both have."""

    method: str
    against: str
    wins: int
    ties: int
    losses: int
    raw_p: float  # of the signed-rank test
    p: float  # after Holm's correction
    verdict: str

    def reversed(self) -> "SignedRankResult":
        verdict = {BETTER: WORSE, WORSE: BETTER}.get(self.verdict, self.verdict)
        counts = self.losses, self.ties, self.wins
        return SignedRankResult(self.against, self.method, *counts, self.raw_p, self.p, verdict)


@dataclass(frozen=True, eq=False)
class RankTest:
    losses: pd.DataFrame  # a row a data set, a column a method; less is better, NaN is not run
    relative: bool = False  # the data sets' scales differ, so differences count by their ratio
    control: str | None = None

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """Of the methods that have every data set. Those that tie share their ranks."""
        complete = self.losses.dropna(axis="columns")
        rows = [
            [place + (row.count(place) - 1) / 2 for place in row]
            for row in map(places, complete.to_numpy().tolist())
        ]
        return pd.DataFrame(rows, complete.index, complete.columns, dtype=float)

    @cached_property
    def mean_ranks(self) -> pd.Series:
        """Best first."""
        return self.ranks.mean().sort_values(kind="stable")

    @property
    def reference(self) -> str | None:
        """What the others are held against: the control, or else the best mean rank."""
        return self.control or next(iter(self.mean_ranks.index), None)

    @cached_property
    def iman_davenport(self) -> tuple[float, float]:
        """F and its p, against ranks that are all alike: Friedman's χ², made less cautious."""
        n, k = self.ranks.shape
        if min(n, k) < 2:
            return nan, nan
        centred = self.ranks.to_numpy() - (k + 1) / 2
        between, total = n * np.sum(centred.mean(axis=0) ** 2), np.sum(centred**2)
        if isclose(between, total):  # one order on every data set: p is the chance of that
            chance = prod(map(factorial, self.ranks.iloc[0].value_counts())) / factorial(k)
            return inf if total else 0.0, chance ** (n - 1)
        f = float((n - 1) * between / (total - between))
        return f, float(special.fdtrc(k - 1, (k - 1) * (n - 1), f))

    @cached_property
    def contests(self) -> list[SignedRankResult]:
        """Each method against the control, or else every pair."""
        if self.control:
            return self.tested([(m, self.control) for m in self.losses if m != self.control])
        return self.tested(list(combinations(self.losses, 2)))

    @property
    def can_decide(self) -> bool:
        """Whether there are data sets enough for even a clean sweep to pass the correction."""
        return len(self.contests) * 2.0 ** (1 - len(self.losses)) < ALPHA

    def against(self, rival: str) -> dict[str, SignedRankResult]:
        """Those of `contests` that have this method in them, each from the other's side."""
        both_ways = [*self.contests, *(contest.reversed() for contest in self.contests)]
        return {contest.method: contest for contest in both_ways if contest.against == rival}

    def tested(self, pairs: Sequence[tuple[str, str]]) -> list[SignedRankResult]:
        """Signed-rank tests, with Holm's correction over just these pairs."""
        differences = [self._differences(*pair) for pair in pairs]
        tests = [signed_rank(each) for each in differences]
        corrected = holm([p for _, p in tests])
        contests = []
        for pair, each, (lean, raw), p in zip(pairs, differences, tests, corrected, strict=True):
            wins, ties, losses = (int(np.sum(np.sign(each) == sign)) for sign in (-1, 0, 1))
            verdict = better_or_worse(_LOSS, lean, p)
            contests.append(SignedRankResult(*pair, wins, ties, losses, raw, p, verdict))
        return contests

    def _differences(self, method: str, rival: str) -> np.ndarray:
        pairs = zip(self.losses[method], self.losses[rival], strict=True)
        return np.array([self._difference(a, b) for a, b in pairs if not (isnan(a) or isnan(b))])

    def _difference(self, a: float, b: float) -> float:
        if tied(a, b):
            return 0.0
        if self.relative:  # in the order of |log(a / b)|, but defined at 0
            return float(np.nan_to_num((a - b) / (abs(a) + abs(b)), nan=np.sign(a - b)))
        return a - b


def signed_rank(differences: np.ndarray) -> tuple[float, float]:
    """Wilcoxon's test: the sum of the signed ranks, and its exact two-sided p. Zeros drop out.

    The null distribution is counted here, since scipy's is exact with ties only up to 13 values.
    """
    if not len(differences):
        return nan, nan
    differences = differences[differences != 0]
    sizes = np.abs(differences)
    doubled = 1 + (sizes[:, None] > sizes).sum(axis=1) + (sizes[:, None] >= sizes).sum(axis=1)
    chances = np.zeros(doubled.sum() + 1)  # of each sum of the positive differences' ranks
    chances[0] = 1
    for rank in doubled:
        chances = (chances + np.roll(chances, rank)) / 2
    above, below = doubled[differences > 0].sum(), doubled[differences < 0].sum()
    return float(above - below) / 2, min(1.0, 2 * float(chances[: min(above, below) + 1].sum()))
