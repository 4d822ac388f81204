"""An experiment's data sets of one task, taken together: ranks, and error and time as ratios."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rpht_bench.results.provenance import Provenance
from rpht_bench.stats.estimates import estimate
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.scores import Scores

ENOUGH_TO_RANK = 5  # data sets; with fewer, ranks say no more than the table does
MANY = 9  # data sets; from here on they are shown together, not one by one
SHORTEST_SECONDS = 1e-3  # a ratio of times below this would be one of noise
_YARDSTICK = "catboost"
_OWN_UNITS = {"mse", "rmse", "mae", "misassigned"}


@dataclass(frozen=True, eq=False)
class Suite:
    task: str
    standings: list[Leaderboard]
    control: str | None = None

    @cached_property
    def methods(self) -> list[str]:
        """Those planned on any of its data sets, in the spec's order."""
        planned = {method for each in self.standings for method in each.record.methods}
        return [method for method in self._provenance.methods if method in planned]

    @cached_property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(each.record.metric for each in self.standings))

    @cached_property
    def test(self) -> RankTest:
        losses = self._frame(
            [{m: each.metric.loss(x) for m, x in each.means.items()} for each in self.standings]
        )
        relative = len(self.metrics) > 1 or self.metrics[0] in _OWN_UNITS
        return RankTest(losses, relative, self.control if self.control in losses else None)

    @property
    def is_contest(self) -> bool:
        """Whether it has rivals to rank. Variants of a choice are not rivals."""
        return len(self.test.losses.columns) > 1 and not varies_choices(self.standings[0].results)

    @property
    def is_rankable(self) -> bool:
        return self.is_contest and len(self.test.losses) >= ENOUGH_TO_RANK

    @property
    def is_summed_up(self) -> bool:
        """Whether what is said of all its data sets takes the place of a finding for each."""
        return self.is_rankable and len(self._provenance.datasets) >= MANY

    @property
    def yardstick(self) -> str | None:
        """What errors and times are relative to: CatBoost where it ran."""
        records = self._provenance.methods
        found = (method for method in self.test.losses if records[method].use == _YARDSTICK)
        return next(found, self.test.reference)

    @cached_property
    def errors(self) -> pd.DataFrame:
        """On each data set, as a ratio to the yardstick's; only classes and numbers have them.

        Half a point is added to a percentage, so that a problem with next to no errors cannot
        decide the mean.
        """

        def error(sample: Scores) -> float:
            if self.task == "regression":
                return np.sqrt(sample.values("mse")).mean()
            return sample.values("error_pct").mean() + 0.5

        errors = self._frame(
            [
                {m: error(Scores(each.results, each.dataset, m)) for m in each.means}
                for each in self.standings
            ]
        )
        return self._relative(errors.where((errors > 0) & np.isfinite(errors)))

    @cached_property
    def times(self) -> pd.DataFrame:
        """CPU seconds to train and predict, on each data set."""
        rows = [each.summary.set_index("method") for each in self.standings]
        return self._frame([dict(row.train_seconds + row.predict_seconds) for row in rows])

    @cached_property
    def ratios(self) -> pd.DataFrame:
        """By method: geometric means of `errors`, with its 95% interval, and of relative times."""
        rows, times = {}, self._relative(self.times.clip(lower=SHORTEST_SECONDS))
        for method in self.test.losses:
            error, seconds = (
                estimate(np.log(each[method].dropna()), 0) if method in each else estimate([], 0)
                for each in (self.errors, times)
            )
            rows[method] = np.exp([error.mean, error.low, error.high, seconds.mean])
        columns = ["error", "low", "high", "seconds"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns)

    def _relative(self, values: pd.DataFrame) -> pd.DataFrame:
        if self.yardstick not in values:
            return pd.DataFrame()
        return values.div(values[self.yardstick], axis="index").dropna(how="all", axis="columns")

    def _frame(self, rows: list[dict[str, float]]) -> pd.DataFrame:
        """Data sets × methods, without those of either that have nothing."""
        datasets = [each.dataset for each in self.standings]
        frame = pd.DataFrame(rows, datasets, self.methods, dtype=float)
        return frame.dropna(how="all").dropna(how="all", axis="columns")

    @property
    def _provenance(self) -> Provenance:
        return self.standings[0].results.provenance


def suites(standings: dict[str, Leaderboard]) -> list[Suite]:
    """One for each task."""
    by_task: dict[str, list[Leaderboard]] = {}
    for each in standings.values():
        by_task.setdefault(each.record.task, []).append(each)
    return [Suite(task, own, own[0].results.provenance.control) for task, own in by_task.items()]
