"""A claim, as a claims file states it."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

Expectation = Literal["lower", "higher", "no worse", "no effect"]


class Record(BaseModel, extra="forbid", allow_inf_nan=False):
    """Part of a YAML file, in which a misspelt key is an error."""


class Comparisons(Record):
    """Each of `methods` against each of `against`, on each of `datasets`."""

    methods: list[str] = Field(min_length=1)
    against: list[str] = []
    datasets: list[str] = Field(min_length=1)
    metric: str = "error_pct"
    against_metric: str | None = None  # with no `against`, of the method itself
    against_fact: str | None = None  # of the data set, such as `classes`
    expect: Expectation = "lower"

    @model_validator(mode="after")
    def _has_a_rival(self) -> Self:
        if bool(self.against or self.against_metric) == bool(self.against_fact):
            raise ValueError("give `against` or `against_metric`, or else `against_fact`")
        return self

    def pairs(self) -> Iterator[tuple[str, str, str]]:
        """(data set, method, rival); the rival is "" where it is no other method."""
        return product(self.datasets, self.methods, self.against or [""])


class Claim(Record):
    statement: str
    compare: list[Comparisons] = Field(min_length=1)
    source: str = ""
    experiments: list[str] = []  # where to look for the runs of a bundled claim
    readings: list[Literal["guarded", "unguarded", ""]] = Field([""], min_length=1)
    ours: bool = False  # a question that the papers do not ask
    fall_pct: float | None = None  # the effect is a relative fall, claimed to be this large
    over: Literal["each", "average", "best"] = "each"
    for_each: list[Literal["method", "against"]] = []  # with `average`: what is not pooled
    margin: float | None = Field(None, gt=0)  # an effect too small to matter
    gist: str = ""  # a main claim's few words, for the first screen and its sensitivity figure
    note: str = ""

    def names(self) -> set[tuple[str, str]]:
        """The (data set, method) pairs whose runs it needs."""
        triples = (triple for asked in self.compare for triple in asked.pairs())
        return {(dataset, name) for dataset, *names in triples for name in names if name}

    def metrics(self) -> set[str]:
        """The columns of runs.csv that it needs."""
        return {m for asked in self.compare for m in (asked.metric, asked.against_metric) if m}
