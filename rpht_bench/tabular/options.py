"""What a user may say of a data set, in a spec or on the command line."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)

from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError, unknown

NameOrNumber: TypeAlias = Annotated[int, Field(strict=True)] | str  # numbers count from 1
Decimal: TypeAlias = Literal[".", ","]
Copies: TypeAlias = Literal["together", "random"]


class ReadOptions(BaseModel):
    """How to read and split a data set. What is left out is judged from the file."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    task: TaskName | None = None
    target: NameOrNumber | None = None
    drop: list[NameOrNumber] = []
    keep: list[NameOrNumber] = []  # features, even if they look like ids or row numbers
    categorical: list[NameOrNumber] = []
    group: NameOrNumber | None = None
    copies: Copies | None = None
    time: NameOrNumber | None = None  # the column that orders the rows, to test forward in time
    shuffle: bool = False  # split at random, even if the rows seem to be a time series
    encoding: str | None = None
    header: bool | None = None
    skip_rows: int | None = Field(default=None, ge=0, strict=True)
    decimal: Decimal | None = None
    day_first: bool | None = None
    sheet: NameOrNumber | None = None
    sizes: tuple[PositiveInt, PositiveInt, PositiveInt] | None = None  # train, validation, test
    test: str | None = None  # the path of a file that is the test part of every run

    @field_validator("drop", "keep", "categorical", mode="before")
    @classmethod
    def _listed(cls, columns: Any) -> Any:
        return [columns] if isinstance(columns, str | int) else columns

    @field_validator("test", mode="before")
    @classmethod
    def _path_as_text(cls, path: Any) -> Any:
        return None if path is None else str(path)

    @model_validator(mode="after")
    def _check_time_or_shuffle(self) -> Self:
        if self.time is not None and self.shuffle:
            raise ValueError("give `time` or `shuffle`, not both")
        return self

    @property
    def reading(self) -> dict[str, Any]:
        """The options that were given, without a subclass's own keys."""
        return self.model_dump(include=set(ReadOptions.model_fields), exclude_defaults=True)


def parse_read_options(place: object, options: dict[str, Any]) -> ReadOptions:
    try:
        return ReadOptions(**options)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if not error["loc"]:  # the options conflict with one another
            raise InputError(f"{place}: {error['ctx']['error']}") from None
        key = error["loc"][0]
        if error["type"] == "extra_forbidden":
            raise InputError(
                f"{place}: {unknown('option', key, ReadOptions.model_fields)}"
            ) from None
        problem = f"{error['msg'].lower()} (given: {error['input']!r:.60})"
        raise InputError(f"{place}: `{key}`: {problem}") from None
