"""Give the probable cause of each printed error that the faithful setup does not match.

What the runs show is computed here. The rest is written in experiments/published/causes.yaml.
"""

from functools import cache
from math import isnan
from typing import Literal

from rpht_bench.report.wording import interval, listed, number
from rpht_bench.reproduction.accounts import MATCHED, Account
from rpht_bench.reproduction.cells import MEAN_WITHIN, as_printed, comes_within
from rpht_bench.reproduction.printed_errors import distinct_numbers
from rpht_bench.reproduction.published import contents, read_published, table_name
from rpht_bench.stats.claim_model import Record
from rpht_bench.stats.verdicts import INCONCLUSIVE, MATCHES, NOT_COMPARABLE, NOT_RUN

NO_CAUSE = "No cause was found."
_NEAR_CHANCE = 0.9  # of the error of always predicting the largest class
_OTHER_DEPTH = 2  # times as many, or as few, recursions as were printed


class WrittenCause(Record):
    """A probable cause that the runs cannot show by themselves."""

    datasets: list[str]
    methods: tuple[str, ...] = ()  # by default, every method
    when_ours_is: Literal["lower", "higher"] | None = None  # than the printed error
    cause: str

    def applies_to(self, account: Account) -> bool:
        """Return whether this explains the account, which a user's own runs may have changed."""
        printed = account.printed
        if printed.dataset not in self.datasets:
            return False
        if self.methods and printed.method not in self.methods:
            return False
        direction = "lower" if account.faithful.mean < printed.value else "higher"
        return self.when_ours_is in (None, direction)


@cache
def written_causes() -> list[WrittenCause]:
    """Return the entries of causes.yaml."""
    return [WrittenCause(**entry) for entry in read_published("causes.yaml")]


def causes(account: Account) -> list[str]:
    """Return sentences on why a printed error is not matched: the computed, then the written."""
    if account.status in (MATCHED, NOT_RUN):
        return []
    if account.verdict == MATCHES:
        return ["The faithful setup matches it on this form of the data."]
    sentences = []
    if account.status != NOT_COMPARABLE:
        sentences += [sentence for check in _CHECKS if (sentence := check(account))]
    sentences += [entry.cause for entry in written_causes() if entry.applies_to(account)]
    return sentences or [NO_CAUSE]


def _sampling_noise(account: Account) -> str:
    measured = as_printed(account.faithful, account.form)
    if account.verdict != INCONCLUSIVE or isnan(measured.low):
        return ""
    span = interval(measured.low, measured.high)
    return f"Our interval of {span} includes it, so other splits alone could explain the gap."


def _choices(account: Account) -> str:
    draws = account.draw_range
    if draws is None or not draws.reaches:
        return ""
    if not account.changes:
        return (
            f"{draws.near} of {len(draws.errors)} draws come within 10% of it, but no single "
            "choice explains them, so it may take several, or a lucky run."
        )
    choice, value = next(iter(account.changes.items()))
    changed, unchanged = (
        draws.is_near[draws.values[choice] == name]
        for name in (value, draws.faithful_values[choice])
    )
    return (
        f"With “{choice}: {value}”, {changed.sum()} of {len(changed)} draws come within 10% of it; "
        f"with our “{draws.faithful_values[choice]}”, {unchanged.sum()} of {len(unchanged)} do."
    )


def _gap_in_draws(account: Account) -> str:
    draw_range = account.draw_range
    if draw_range is None or draw_range.near or not draw_range.contains_printed:
        return ""
    return "The draws fall on both sides of it, but none falls near it."


def _copied(account: Account) -> str:
    printed = account.printed
    if not any(printed.method in contents().tables[table].copied for table in printed.tables):
        return ""
    return "The thesis copied it from another paper, which had its own set-up (footnote 7)."


def _printed_twice(account: Account) -> str:
    printed = account.printed
    others = [
        f"{other.value:g} in {listed(map(table_name, other.tables))}"
        for other in distinct_numbers()[printed.subject]
        if other != printed
    ]
    return f"The same result is printed as {listed(others)}." if others else ""


def _near_chance(account: Account) -> str:
    scores = account.faithful_scores
    if scores is None or scores.record.task != "classification" or not scores.record.class_counts:
        return ""
    counts = scores.record.class_counts.values()
    chance = 100 * (1 - max(counts) / sum(counts))
    if not account.faithful.mean >= _NEAR_CHANCE * chance > account.printed.value:
        return ""
    return f"Ours barely learns: always predicting the largest class errs on {number(chance)}%."


def _other_depth(account: Account) -> str:
    scores, printed = account.faithful_scores, account.printed
    depths = distinct_numbers().get((printed.dataset, printed.method, "recursions"), [])
    if scores is None or not depths:
        return ""
    measured = scores.estimate("recursions").mean
    fewest, most = min(depth.value for depth in depths), max(depth.value for depth in depths)
    if isnan(measured) or fewest / _OTHER_DEPTH < measured < most * _OTHER_DEPTH:
        return ""
    theirs = " or ".join(f"{depth.value:g}" for depth in depths)
    return f"Our mean number of recursions is {number(measured)}, where the thesis prints {theirs}."


def _like_nearest_neighbour(account: Account) -> str:
    """An ensemble whose subnetworks learn their subsets gives its distributor's answers."""
    scores, neighbour = account.faithful_scores, account.nearest_neighbour.mean
    if scores is None or not scores.estimate("recursions").mean > 1:
        return ""
    measured = account.faithful.mean
    if not comes_within(MEAN_WITHIN, measured, measured, neighbour, "error"):
        return ""
    similarity = f"Our error is nearly that of its 1-NN distributor alone ({number(neighbour)})"
    if account.printed.value > measured:
        return f"{similarity}, so the authors' subnetworks probably erred where ours do not."
    return f"{similarity}, which probably keeps it from going lower."


def _between_setups(account: Account) -> str:
    if (
        account.changes
        or not account.strengthened.mean < account.printed.value < account.faithful.mean
    ):
        return ""
    return "It lies between our two setups, so better training than faithful's could give it."


_CHECKS = (
    _sampling_noise,
    _choices,
    _gap_in_draws,
    _between_setups,
    _near_chance,
    _other_depth,
    _like_nearest_neighbour,
    _copied,
    _printed_twice,
)
