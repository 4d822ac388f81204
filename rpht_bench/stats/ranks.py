"""Compare methods over data sets, with one value for each data set and method.

Pairs get signed-rank tests, not Nemenyi's, whose verdict depends on the other methods present.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import factorial, inf, isclose, isnan, nan, prod

import numpy as np
import pandas as pd
from scipy import special

from rpht_bench.arrays import Floats, Indices
from rpht_bench.stats.estimates import ALPHA, holm
from rpht_bench.stats.verdicts import better_or_worse, opposite

SIGNED_RANK_COLUMNS = ("method", "against", "wins", "ties", "losses", "raw_p", "p", "verdict")


def tied(a: float, b: float) -> bool:
    """Tell whether two means agree to one part in a thousand, or in the three digits shown."""
    return isclose(a, b, rel_tol=1e-3) or _shown(a) == _shown(b)


def places(losses: Sequence[float]) -> list[int]:
    """Number the losses from 1 for the lowest, giving those that tie the same place.

    Ties are not transitive. A place goes to the best loss that is left and to all that tie with
    it, and losses that are shown alike always share one.
    """
    place_of: dict[str, int] = {}
    place, first = 0, nan
    for position, loss in enumerate(sorted(losses), start=1):
        if _shown(loss) not in place_of:
            if not tied(loss, first):
                place, first = position, loss
            place_of[_shown(loss)] = place
    return [place_of[_shown(loss)] for loss in losses]


def _shown(value: float) -> str:
    return f"{value:z.2e}"


@dataclass(frozen=True, eq=False)
class RankTest:
    """Mean ranks and signed-rank tests of methods over data sets."""

    losses: pd.DataFrame  # data sets × methods; lower is better, and NaN means no result
    relative: bool = False  # the data sets' scales differ, so differences count by their ratio
    control: str | None = None

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """The ranks of the methods that have every data set. Tied methods share their ranks."""
        complete = self.losses.dropna(axis="columns")
        rows = [
            [place + (row.count(place) - 1) / 2 for place in row]
            for row in map(places, complete.to_numpy().tolist())
        ]
        return pd.DataFrame(rows, complete.index, complete.columns, dtype=float)

    @cached_property
    def mean_ranks(self) -> pd.Series:
        """Each method's mean rank, best first."""
        return self.ranks.mean().sort_values(kind="stable")

    @property
    def reference(self) -> str | None:
        """The method that the others are compared with: the control, or else the best ranked."""
        return self.control or next(iter(self.mean_ranks.index), None)

    @cached_property
    def iman_davenport(self) -> tuple[float, float]:
        """Iman and Davenport's F and its p-value, against all methods having the same rank."""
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
    def pairs(self) -> pd.DataFrame:
        """The tests of each method against the control, or else of every pair."""
        if self.control:
            others = [method for method in self.losses if method != self.control]
            return self.compare([(method, self.control) for method in others])
        return self.compare(list(combinations(self.losses, 2)))

    @property
    def can_decide(self) -> bool:
        """Whether there are enough data sets for a win on all of them to be significant."""
        return len(self.pairs) * 2.0 ** (1 - len(self.losses)) < ALPHA

    def versus(self, rival: str) -> pd.DataFrame:
        """Return the rows of `pairs` that involve `rival`, from the others' side, by method."""
        tests = self.pairs
        swapped = tests.assign(
            method=tests.against,
            against=tests.method,
            wins=tests.losses,
            losses=tests.wins,
            verdict=[opposite(verdict) for verdict in tests.verdict],
        )
        both_ways = pd.concat([tests, swapped])
        return both_ways[both_ways.against == rival].set_index("method", drop=False)

    def compare(self, pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
        """Run a signed-rank test of each pair, over the data sets that both methods have.

        Returns a row for each pair, with `SIGNED_RANK_COLUMNS`. `p` has Holm's correction over
        these pairs, and `raw_p` has none.
        """
        differences = [self._differences(*pair) for pair in pairs]
        tests = [signed_rank(values) for values in differences]
        corrected = holm([raw_p for _, raw_p in tests])
        rows = []
        for pair, values, test, p in zip(pairs, differences, tests, corrected, strict=True):
            rank_sum, raw_p = test
            wins, ties, losses = (int(np.sum(np.sign(values) == sign)) for sign in (-1, 0, 1))
            rows.append((*pair, wins, ties, losses, raw_p, p, better_or_worse(rank_sum, p)))
        return pd.DataFrame(rows, columns=SIGNED_RANK_COLUMNS)

    def _differences(self, method: str, rival: str) -> Floats:
        pairs = zip(self.losses[method], self.losses[rival], strict=True)
        return np.array([self._difference(a, b) for a, b in pairs if not (isnan(a) or isnan(b))])

    def _difference(self, a: float, b: float) -> float:
        if tied(a, b):
            return 0.0
        if self.relative:  # in the order of |log(a / b)|, but defined at 0
            return float(np.nan_to_num((a - b) / (abs(a) + abs(b)), nan=np.sign(a - b)))
        return a - b


def signed_rank(differences: Floats) -> tuple[float, float]:
    """Return Wilcoxon's sum of signed ranks and its exact two-sided p-value, ignoring zeros.

    The null distribution is counted here, since scipy's is exact with ties only up to 13 values.
    """
    if not len(differences):
        return nan, nan
    differences = differences[differences != 0]
    sizes = np.abs(differences)
    # Tied sizes share a mean rank, which may end in a half. Doubling makes every rank whole.
    doubled = 1 + (sizes[:, None] > sizes).sum(axis=1) + (sizes[:, None] >= sizes).sum(axis=1)
    above, below = doubled[differences > 0].sum(), doubled[differences < 0].sum()
    tail = rank_sum_distribution(doubled)[: min(above, below) + 1].sum()
    return float(above - below) / 2, min(1.0, 2 * float(tail))


def rank_sum_distribution(ranks: Indices) -> Floats:
    """Return the probability of each sum of the positive ranks, if every sign is a coin toss."""
    probabilities = np.zeros(ranks.sum() + 1)
    probabilities[0] = 1
    for rank in ranks:
        probabilities = (probabilities + np.roll(probabilities, rank)) / 2
    return probabilities
