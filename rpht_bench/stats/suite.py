"""Compare methods over all the data sets of one task: by rank, and by ratios of error and time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from rpht_bench.results.folder import Results
from rpht_bench.stats.estimates import estimate
from rpht_bench.stats.leaderboard import Leaderboard, baselines, varies_choices
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.verdicts import BETTER

ENOUGH_TO_RANK = 5  # with fewer data sets, ranks say no more than the table does
MANY = 9  # with this many data sets, they are shown together and not one by one
SHORTEST_SECONDS = 1e-3  # shorter times are mostly noise
# The scale of these metrics varies between data sets, so a difference counts by its ratio.
_UNBOUNDED = {"log_loss", "mse", "rmse", "mae", "misassigned"}


class Error(NamedTuple):
    """A positive error that is derived from a metric, so that methods can be compared by ratio."""

    name: str
    column: str  # of runs.csv
    from_column: Callable[[pd.Series], pd.Series] = lambda values: values
    # Percentage points that are added, so that a data set with almost no errors cannot decide a
    # geometric mean.
    offset: float = 0.0


_RMSE = Error("RMSE", "mse", lambda mse: mse**0.5)
_ERRORS = {
    "error_pct": Error("error", "error_pct", offset=0.5),
    "balanced_error_pct": Error("balanced error", "balanced_error_pct", offset=0.5),
    "f1_macro": Error("(1 − macro F1)", "f1_macro", lambda f1: 100 * (1 - f1), offset=0.5),
    "auc": Error("(1 − AUC)", "auc", lambda auc: 100 * (1 - auc), offset=0.5),
    "log_loss": Error("log loss", "log_loss"),
    "mse": _RMSE,
    "rmse": _RMSE,
    "r2": _RMSE,
    "mae": Error("MAE", "mae"),
}


@dataclass(frozen=True, eq=False)
class Suite:
    """An experiment's data sets of one task."""

    task: str
    leaderboards: list[Leaderboard]
    control: str | None = None

    @property
    def results(self) -> Results:
        return self.leaderboards[0].results

    @cached_property
    def methods(self) -> list[str]:
        """The methods that are planned on any of the data sets, in the spec's order."""
        planned = {method for board in self.leaderboards for method in board.record.methods}
        return [method for method in self.results.provenance.methods if method in planned]

    @cached_property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(board.record.metric for board in self.leaderboards))

    @cached_property
    def test(self) -> RankTest:
        losses = self._frame(
            [
                {method: board.metric.loss(mean) for method, mean in board.means.items()}
                for board in self.leaderboards
            ]
        )
        relative = len(self.metrics) > 1 or self.metrics[0] in _UNBOUNDED
        return RankTest(losses, relative, self.control if self.control in losses else None)

    @property
    def has_rivals(self) -> bool:
        """Whether there are several methods to rank. Variants of one method are not rivals."""
        return len(self.test.losses.columns) > 1 and not varies_choices(self.results)

    @property
    def is_rankable(self) -> bool:
        return self.has_rivals and len(self.test.losses) >= ENOUGH_TO_RANK

    @property
    def is_summed_up(self) -> bool:
        """Whether one finding for all the data sets replaces a finding for each."""
        provenance = self.results.provenance
        return self.is_rankable and len(provenance.datasets) >= MANY and not provenance.draws

    @property
    def baseline(self) -> str | None:
        """The method that errors and times are divided by: the spec's, or else the reference."""
        stated = self.results.provenance.baseline
        return stated if stated in self.test.losses else self.test.reference

    @cached_property
    def unbeaten_baselines(self) -> dict[str, bool]:
        """The baselines that no rival beats significantly, and whether one wins more than it loses.

        As in `Leaderboard.unbeaten_baselines`, a win in the suite's own tests also counts.
        """
        unbeaten = {}
        for baseline, rivals in baselines(self.results, self.test.losses.columns).items():
            tests = self.test.compare([(rival, baseline) for rival in rivals])
            also_shown = self.test.versus(baseline).verdict.filter(items=rivals)
            if BETTER not in {*tests.verdict, *also_shown}:
                unbeaten[baseline] = bool((tests.wins > tests.losses).any())
        return unbeaten

    @cached_property
    def fell_back(self) -> pd.Series:
        """Each method's `Scores.fell_back`, averaged over the data sets."""
        summary = pd.concat([board.summary for board in self.leaderboards])
        return summary.fell_back.astype(float).groupby(summary.method).mean()

    @property
    def error(self) -> Error:
        """The error that the ratios are of. It follows the metric that ranks the methods."""
        # Clusterings and curves have no `error_pct`, and so get no ratios of error.
        is_supervised = self.task in ("classification", "regression")
        return _ERRORS[self.metrics[0] if is_supervised else "error_pct"]

    @cached_property
    def errors(self) -> pd.DataFrame:
        """Each method's mean `error` on each data set, as a ratio to the baseline's."""
        error, rows = self.error, []
        for board in self.leaderboards:
            runs = {method: board.scores(method).values(error.column) for method in board.means}
            rows.append({method: error.from_column(runs[method]).mean() for method in runs})
        errors = self._frame(rows) + error.offset
        return self._relative(errors.where((errors > 0) & np.isfinite(errors)))

    @cached_property
    def times(self) -> pd.DataFrame:
        """The CPU seconds to train and predict, on each data set."""
        summaries = [board.summary.set_index("method") for board in self.leaderboards]
        return self._frame([dict(rows.train_seconds + rows.predict_seconds) for rows in summaries])

    @cached_property
    def ratios(self) -> pd.DataFrame:
        """Each method's geometric mean of `errors`, its 95% interval, and that of its times."""
        rows, times = {}, self._relative(self.times.clip(lower=SHORTEST_SECONDS))
        for method in self.test.losses:
            error, seconds = (
                estimate(np.log(ratios[method].dropna()) if method in ratios else [], 0)
                for ratios in (self.errors, times)
            )
            rows[method] = np.exp([error.mean, error.low, error.high, seconds.mean])
        columns = ["error", "low", "high", "seconds"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns)

    def _relative(self, values: pd.DataFrame) -> pd.DataFrame:
        if self.baseline not in values:
            return pd.DataFrame()
        return values.div(values[self.baseline], axis="index").dropna(how="all", axis="columns")

    def _frame(self, rows: list[dict[str, float]]) -> pd.DataFrame:
        """Build a frame of data sets × methods, without its empty rows and columns."""
        datasets = [board.dataset for board in self.leaderboards]
        frame = pd.DataFrame(rows, datasets, self.methods, dtype=float)
        return frame.dropna(how="all").dropna(how="all", axis="columns")


def suites(leaderboards: dict[str, Leaderboard]) -> list[Suite]:
    """Group an experiment's leaderboards by task."""
    by_task: dict[str, list[Leaderboard]] = {}
    for board in leaderboards.values():
        by_task.setdefault(board.record.task, []).append(board)
    return [
        Suite(task, boards, boards[0].results.provenance.control)
        for task, boards in by_task.items()
    ]


def across_tasks(suites: Sequence[Suite], pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """Compare pairs of methods over the data sets of several tasks together.

    Returns the rows of `RankTest.compare`, without the pairs that lack a method. The column
    `seconds` and a column for each task hold the geometric means of the method's time and error as
    ratios to its rival's.
    """
    losses = pd.concat([suite.test.losses for suite in suites])
    pairs = [pair for pair in pairs if set(pair) <= set(losses)]
    times = pd.concat([suite.times for suite in suites]).clip(lower=SHORTEST_SECONDS)
    tests = RankTest(losses, relative=True).compare(pairs)
    for column, values in ({s.task: s.errors for s in suites} | {"seconds": times}).items():
        logs = np.log(values.reindex(columns=losses.columns))
        tests[column] = [np.exp((logs[method] - logs[rival]).mean()) for method, rival in pairs]
    return tests
