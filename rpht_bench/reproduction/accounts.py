"""Account for each printed error: does the faithful setup match it, or some interpretation?

docs/reference/printed.md gives the rules.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan

import numpy as np
import pandas as pd
from scipy import special

from rpht_bench.report.names import dataset_label
from rpht_bench.reproduction.cells import (
    INTERVAL_WITHIN,
    MEAN_WITHIN,
    as_printed,
    comes_within,
    judge,
    mean_of,
)
from rpht_bench.reproduction.printed_errors import PrintedNumber, is_comparable, printed_errors
from rpht_bench.reproduction.published import contents, reproduction_specs
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.stats.estimates import ALPHA, Estimate, holm
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import MATCHES, NOT_COMPARABLE, NOT_RUN

MATCHED = "matched"
REACHED = "reached"
OUT_OF_REACH = "out of reach"
NOT_SAMPLED = "not sampled"
STATUSES = (MATCHED, REACHED, OUT_OF_REACH, NOT_SAMPLED, NOT_COMPARABLE, NOT_RUN)

_RANGE = (0.05, 0.95)  # a draw is a single run, so its extremes say more about luck than choices
_FEWEST_DRAWS = 20  # with fewer, those quantiles are the extremes


@dataclass(frozen=True, eq=False)
class DrawRange:
    """One method's errors over the sampled interpretations, beside its printed error."""

    printed: PrintedNumber
    errors: pd.Series  # by the draw's number
    values: pd.DataFrame  # a row for each of those draws, and a column for each choice
    faithful_values: dict[str, str]  # by choice

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """The range of the central 90% of the draws."""
        low, high = np.quantile(self.errors, _RANGE, method="inverted_cdf")
        return float(low), float(high)

    @property
    def contains_printed(self) -> bool:
        low, high = self.bounds
        return low <= self.printed.value <= high

    @cached_property
    def is_near(self) -> pd.Series:
        """Whether each draw is as near to the printed error as a match must be."""
        printed, kind = self.printed.value, self.printed.kind
        return self.errors.map(lambda error: comes_within(MEAN_WITHIN, error, error, printed, kind))

    @property
    def near(self) -> int:
        return int(self.is_near.sum())

    @property
    def reaches(self) -> bool:
        """Whether the range meets the printed error, and not only with a gap between draws."""
        printed, kind = self.printed.value, self.printed.kind
        return self.near > 0 and comes_within(INTERVAL_WITHIN, *self.bounds, printed, kind)

    def changes_towards(self, faithful_error: float) -> dict[str, str]:
        """Return the changes to the faithful setup that move its error towards the printed one.

        A choice is considered if the errors differ between its values, by the Kruskal-Wallis test
        with Holm's correction over the choices. The clearest comes first. Of its values that move
        the error the right way, the one whose draws are most often near is returned.
        """
        ranks = self.errors.rank(ascending=self.printed.value > faithful_error)
        p_values = holm([kruskal_wallis(ranks, self.values[choice]) for choice in self.values])
        changes = {}
        for p, choice in sorted(zip(p_values, self.values.columns, strict=True)):
            mean_ranks = ranks.groupby(self.values[choice]).mean()
            near_shares = self.is_near.groupby(self.values[choice]).mean()
            faithful = self.faithful_values.get(choice)
            moves_towards = mean_ranks > mean_ranks.get(faithful, inf)
            is_near_more_often = near_shares > near_shares.get(faithful, inf)
            candidates = near_shares[moves_towards & is_near_more_often]
            if p < ALPHA and not candidates.empty:
                changes[choice] = candidates.idxmax()
        return changes


@dataclass(frozen=True, eq=False)
class Account:
    """A printed error, and what our runs on one form of its data set give for it."""

    printed: PrintedNumber
    form: str  # the data set that we ran
    faithful_scores: Scores | None
    faithful: Estimate
    strengthened: Estimate
    nearest_neighbour: Estimate  # of plain 1-NN, on the faithful setup's splits and inputs
    draw_range: DrawRange | None

    @property
    def has_several_forms(self) -> bool:
        return len(contents().forms_of(self.printed.dataset)) > 1

    @property
    def is_calibration(self) -> bool:
        return contents().is_calibration(self.printed.dataset, self.printed.method)

    @property
    def is_counted(self) -> bool:
        """Whether it is a fair test: we had one guess at it, made without seeing the result."""
        was_judged = self.status not in (NOT_COMPARABLE, NOT_RUN)
        return was_judged and not self.is_calibration and not self.has_several_forms

    def verdict_on(self, measured: Estimate) -> str:
        """Compare one of its estimates with the printed error, by the rule of the tables."""
        if not is_comparable(self.printed.dataset):
            return NOT_COMPARABLE
        if not measured.runs:
            return NOT_RUN
        return judge(as_printed(measured, self.form), self.printed.value, self.printed.kind)

    @cached_property
    def verdict(self) -> str:
        """The verdict on the faithful setup's error."""
        return self.verdict_on(self.faithful)

    @cached_property
    def status(self) -> str:
        if self.verdict in (NOT_COMPARABLE, NOT_RUN):
            return self.verdict
        if self.verdict == MATCHES:
            # The form is picked after the fact, which makes it one more interpretation.
            return REACHED if self.has_several_forms else MATCHED
        if self.draw_range is None:
            return NOT_SAMPLED
        return REACHED if self.draw_range.reaches else OUT_OF_REACH

    @cached_property
    def changes(self) -> dict[str, str]:
        """The values of choices that take the faithful setup towards a reached error."""
        if self.status != REACHED or self.verdict == MATCHES or self.draw_range is None:
            return {}
        return self.draw_range.changes_towards(self.faithful.mean)

    @property
    def choice(self) -> str:
        """The choices that lead to the printed error, if it is reached."""
        if self.status != REACHED:
            return ""
        values = {"form": dataset_label(self.form)} if self.has_several_forms else {}
        values |= self.changes
        return "; ".join(f"{choice}: {value}" for choice, value in values.items())


@dataclass(frozen=True)
class MatchCount:
    """How many of a paper's printed errors our runs agree with."""

    printed: int  # distinct printed errors
    calibration: int  # of those that can be compared
    statuses: dict[str, int]  # of the counted errors
    classifications: int  # counted errors of classifiers for which 1-NN was run too
    classifications_matched: int  # by the faithful setup
    nearest_neighbour_matched: int  # by plain 1-NN
    matched_by_both: int

    @property
    def counted(self) -> int:
        return sum(self.statuses.values())

    @property
    def uncounted(self) -> int:
        """How many are neither calibration nor a fair test."""
        return self.printed - self.calibration - self.counted

    @property
    def matched(self) -> int:
        return self.statuses.get(MATCHED, 0)


def all_accounts(faithful: ResultSet, strengthened: ResultSet) -> list[Account]:
    """Return an account of each distinct printed error, on the form of its data that is nearest."""
    accounts = []
    for printed in printed_errors():
        forms = contents().forms_of(printed.dataset)
        by_form = [_account(printed, form, faithful, strengthened) for form in forms]
        accounts.append(min(by_form, key=_remoteness))
    return accounts


def count_matches(accounts: Sequence[Account]) -> MatchCount:
    """Count the matches among these accounts, beside those that plain 1-NN would get."""
    counted = [account for account in accounts if account.is_counted]
    statuses = Counter(account.status for account in counted)
    matches = [
        (account.status == MATCHED, account.verdict_on(account.nearest_neighbour) == MATCHES)
        for account in counted
        if account.nearest_neighbour.runs
    ]
    return MatchCount(
        printed=len(accounts),
        calibration=sum(account.is_calibration for account in accounts),
        statuses={status: statuses[status] for status in STATUSES if statuses[status]},
        classifications=len(matches),
        classifications_matched=sum(faithful for faithful, _ in matches),
        nearest_neighbour_matched=sum(neighbour for _, neighbour in matches),
        matched_by_both=sum(all(pair) for pair in matches),
    )


def nearest_neighbour_scores(result_set: ResultSet, table: str, dataset: str) -> Scores | None:
    """Return the scores of plain 1-NN in the experiment that fills a table for a data set."""
    experiments = contents().tables[table].experiments
    results = result_set.holding(experiments, dataset)
    if results is None:
        return None
    for name, method in results.provenance.methods.items():
        if method.role == "nearest-neighbour":
            return result_set.scores(experiments, dataset, name)
    return None


def kruskal_wallis(ranks: pd.Series, groups: pd.Series) -> float:
    """Return the p-value of the Kruskal-Wallis test, without the slow import of scipy.stats."""
    if ranks.nunique() < 2 or groups.nunique() < 2:
        return 1.0
    explained = ranks.groupby(groups).transform("mean").var() / ranks.var()
    return float(special.chdtrc(groups.nunique() - 1, (len(ranks) - 1) * explained))


def _account(
    printed: PrintedNumber, form: str, faithful: ResultSet, strengthened: ResultSet
) -> Account:
    def mean(scores: Scores | None) -> Estimate:
        return mean_of(scores, printed.metric) if scores else Estimate()

    experiments = contents().tables[printed.tables[0]].experiments
    faithful_scores = faithful.scores(experiments, form, printed.method)
    neighbour_scores = nearest_neighbour_scores(faithful, printed.tables[0], form)
    return Account(
        printed=printed,
        form=form,
        faithful_scores=faithful_scores,
        faithful=mean(faithful_scores),
        strengthened=mean(strengthened.scores(experiments, form, printed.method)),
        nearest_neighbour=neighbour_scores.score if neighbour_scores else Estimate(),
        draw_range=_draw_range(printed, faithful.draws(form, printed.method)),
    )


def _draw_range(printed: PrintedNumber, scores: Scores | None) -> DrawRange | None:
    if scores is None:
        return None
    errors = scores.values(printed.metric).droplevel("fold")
    if len(errors) < _FEWEST_DRAWS:
        return None
    provenance = scores.results.provenance
    spec = reproduction_specs().get(provenance.experiment)
    # The bundled specs list the faithful setup's value first in each choice.
    first_values = (
        {name: next(iter(values)) for name, values in spec.choices.items()} if spec else {}
    )
    return DrawRange(
        printed, errors, pd.DataFrame(provenance.draws).loc[errors.index], first_values
    )


def _remoteness(account: Account) -> tuple[bool, bool, float]:
    """Order the forms of a data set by how near they come to the printed error."""
    distance = abs(account.faithful.mean - account.printed.value)
    return (
        account.verdict != MATCHES,
        account.status != REACHED,
        inf if isnan(distance) else distance,
    )
