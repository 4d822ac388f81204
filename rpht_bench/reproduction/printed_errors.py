"""List the distinct errors that the papers print. Nothing here depends on our runs."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from rpht_bench.reproduction.published import (
    ERROR_KINDS,
    ValueKey,
    contents,
    error_pct_of,
    printed_values,
)
from rpht_bench.results.provenance import Paper


@dataclass(frozen=True)
class PrintedNumber:
    """A value that one or more tables print. A classifier's accuracy is held as its error."""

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
    def anchor(self) -> str:
        """The id of its row on the page of printed errors."""
        return "-".join([self.tables[0], *self.subject])

    @property
    def paper(self) -> Paper:
        return contents().chapters[contents().tables[self.tables[0]].chapter].paper

    @property
    def kind(self) -> str:
        """How its metric is judged, such as `error` or `count`."""
        return str(contents().metrics[self.metric].judged_as)

    def agrees_with(self, other: "PrintedNumber") -> bool:
        """Return whether the two could be one value, rounded to different digits."""
        return abs(self.value - other.value) <= self.rounding + other.rounding + 1e-9


def printed_number(key: ValueKey) -> PrintedNumber:
    """Return the value that is printed in one place."""
    text = printed_values()[key]
    metric, value = key.metric, float(text)
    rounding = 0.5 * 10.0 ** int(Decimal(text).as_tuple().exponent)
    is_accuracy = contents().metrics[metric].judged_as == "accuracy"
    if is_accuracy and is_comparable(key.dataset):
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
        if number.kind in ERROR_KINDS
    ]


def error_anchor(key: ValueKey) -> str:
    """Return the anchor of the distinct error that is printed in one place."""
    numbers = distinct_numbers()[printed_number(key).subject]
    return next(number.anchor for number in numbers if key.table in number.tables)


def is_comparable(dataset: str) -> bool:
    """Return whether our errors on some form of a data set can be compared with printed ones."""
    has_several_forms = len(contents().forms_of(dataset)) > 1
    return has_several_forms or dataset not in contents().not_comparable
