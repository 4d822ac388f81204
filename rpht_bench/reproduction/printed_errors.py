"""List the distinct errors that the papers print. Nothing here depends on our runs."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from math import isnan, nan

from rpht_bench.reproduction.published import (
    ERROR_KINDS,
    ValueKey,
    contents,
    error_pct_of,
    printed_values,
)
from rpht_bench.results.provenance import Paper

MUCH_WORSE = 1.25  # times the printed error


@dataclass(frozen=True)
class PrintedNumber:
    """A value that one or more tables print. An accuracy is held as an error in per cent."""

    tables: tuple[str, ...]
    dataset: str
    method: str
    metric: str
    value: float
    rounding: float  # half a unit of its last printed digit

    @property
    def subject(self) -> tuple[str, str, str]:
        """The data set, method and metric that it describes."""
        return self.dataset, self.method, self.metric

    @property
    def paper(self) -> Paper:
        return contents().chapters[contents().tables[self.tables[0]].chapter].paper

    @property
    def is_count(self) -> bool:
        return contents().metrics[self.metric].judged_as == "count"

    def agrees_with(self, other: "PrintedNumber") -> bool:
        """Return whether the two could be one value, rounded to different digits."""
        return abs(self.value - other.value) <= self.rounding + other.rounding + 1e-9


def printed_number(key: ValueKey) -> PrintedNumber:
    """Return the value that is printed in one place."""
    text = printed_values()[key]
    metric, value = key.metric, float(text)
    rounding = 0.5 * 10.0 ** int(Decimal(text).as_tuple().exponent)
    if contents().metrics[metric].judged_as == "accuracy":
        metric, value, rounding = "error_pct", error_pct_of(value), 100 * rounding
    return PrintedNumber((key.table,), key.dataset, key.method, metric, value, rounding)


@cache
def distinct_numbers() -> dict[tuple[str, str, str], list[PrintedNumber]]:
    """Return the distinct values that are printed for each data set, method and metric.

    Values that differ only by rounding are one value, which lists all of its tables. So PENDIGITS's
    CBP is one error, although Table 6.5 prints 6.50% and Table 7.1 an accuracy of 0.935.
    """
    by_subject: dict[tuple[str, str, str], list[PrintedNumber]] = {}
    for key in printed_values():
        if key.metric not in contents().metrics:  # a standard deviation
            continue
        number = printed_number(key)
        earlier = by_subject.setdefault(number.subject, [])
        for position, same in enumerate(earlier):
            if same.agrees_with(number):
                earlier[position] = replace(same, tables=(*same.tables, key.table))
                break
        else:
            earlier.append(number)
    return by_subject


def printed_errors() -> list[PrintedNumber]:
    """Return each distinct printed error once, in the order of its first table."""
    return [
        number
        for numbers in distinct_numbers().values()
        for number in numbers
        if contents().metrics[number.metric].judged_as in ERROR_KINDS
    ]


def is_comparable(dataset: str) -> bool:
    """Return whether our errors on some form of a data set can be compared with printed ones."""
    has_several_forms = len(contents().forms_of(dataset)) > 1
    return has_several_forms or dataset not in contents().not_comparable


def printed_error(dataset: str, method: str, metric: str) -> float:
    """Return a method's printed error, or the largest if the tables disagree.

    The result is NaN if the metric is not an error, or if no comparable error was printed.
    """
    dataset = contents().printed_as.get(dataset, dataset)
    numbers = distinct_numbers().get((dataset, method, metric), [])
    if not numbers or not is_comparable(dataset):
        return nan
    if contents().metrics[metric].judged_as not in ERROR_KINDS:
        return nan
    return max(number.value for number in numbers)


def is_much_worse_than_printed(dataset: str, method: str, metric: str, measured: float) -> bool:
    """Return whether our mean error is over a quarter above the printed one.

    A win over such a baseline says little about the baseline that the authors beat. A count of
    patterns may be one higher still, as it may be for a match.
    """
    printed = printed_error(dataset, method, metric)
    if isnan(printed):
        return False
    slack = 1 if contents().metrics[metric].judged_as == "count" else 0
    return measured > MUCH_WORSE * printed + slack
