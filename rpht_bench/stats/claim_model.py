"""A claim, as a claims file states it. docs/own-claims.md describes each key."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from rpht_bench.results.provenance import Paper

Expectation = Literal["better", "worse", "lower", "higher", "no worse", "no effect"]


class Record(BaseModel, extra="forbid", allow_inf_nan=False):
    """Part of a YAML file, in which a misspelt key is an error."""


class ComparisonGroup(Record):
    """Each of `methods` against each of `against`, on each of `datasets`."""

    methods: list[str] = Field(min_length=1)
    against: list[str] = []
    datasets: list[str] = Field(min_length=1)
    metric: str = "error_pct"
    against_metric: str | None = None  # of the rival or, with no `against`, of the method itself
    against_fact: str | None = None  # a fact of the data set, such as `classes`
    expect: Expectation = "better"

    @model_validator(mode="after")
    def _has_one_kind_of_rival(self) -> Self:
        if bool(self.against or self.against_metric) == bool(self.against_fact):
            raise ValueError("give `against` or `against_metric`, or else `against_fact`")
        return self

    def pairs(self) -> Iterator[tuple[str, str, str]]:
        """List each (data set, method, rival). The rival is "" if it is no other method."""
        return product(self.datasets, self.methods, self.against or [""])


class Claim(Record):
    """A statement, and the comparisons that test it."""

    statement: str
    compare: list[ComparisonGroup] = Field(min_length=1)
    source: str = ""
    note: str = ""
    readings: list[Literal["guarded", "unguarded", ""]] = Field([""], min_length=1)
    over: Literal["each", "average", "best"] = "each"
    for_each: list[Literal["method", "against"]] = []  # what `average` does not pool
    fall_pct: float | None = None  # the effect is a relative gain, claimed to be this large
    ratio: float | None = Field(None, gt=0)  # the effect is a ratio, claimed to pass this value
    margin: float | None = Field(None, gt=0)  # an effect too small to matter
    beside: str | None = None  # a second metric, which is shown but decides nothing

    # These keys matter only for the papers' claims.
    paper: Paper = "thesis"
    experiments: list[str] = []  # where to look for its runs
    general: bool = False  # it is also tested on data sets that the paper did not use
    ours: bool = False  # the papers do not make it

    @model_validator(mode="after")
    def _has_one_scale(self) -> Self:
        if self.fall_pct is not None and self.ratio is not None:
            raise ValueError("give `fall_pct` or `ratio`, but not both")
        return self

    def names(self) -> set[tuple[str, str]]:
        """Return each (data set, method) whose runs the claim needs."""
        names = set()
        for group in self.compare:
            names |= set(product(group.datasets, group.methods + group.against))
        return names

    def metrics(self) -> set[str]:
        """Return the columns of runs.csv that the claim needs."""
        named = {self.beside}
        for group in self.compare:
            named |= {group.metric, group.against_metric}
        return {metric for metric in named if metric}

    def limited_to(self, is_available: Callable[[str, str], object]) -> Self | None:
        """Keep the comparisons whose (data set, method) are available. Return None if none is."""
        kept = []
        for group in self.compare:
            for dataset, method, rival in group.pairs():
                if is_available(dataset, method) and is_available(dataset, rival or method):
                    against = [rival] if rival else []
                    pair = {"datasets": [dataset], "methods": [method], "against": against}
                    kept.append(group.model_copy(update=pair))
        return self.model_copy(update={"compare": kept}) if kept else None

    def moved_to(self, datasets: Iterable[str]) -> Self:
        """Make the same comparisons on other data sets, as one test over all of them."""
        update = {"datasets": list(datasets)}
        groups = [group.model_copy(update=update) for group in self.compare]
        for_each = self.for_each if self.over == "average" else ["method", "against"]
        return self.model_copy(update={"compare": groups, "over": "average", "for_each": for_each})

    def measured_by(self, metric: str) -> Self:
        """Make the same comparisons on another metric."""
        groups = [group.model_copy(update={"metric": metric}) for group in self.compare]
        return self.model_copy(update={"compare": groups, "beside": None})
