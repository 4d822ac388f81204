"""The options for reading and splitting a data set, from a spec or the command line."""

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
from rpht_bench.data.limits import FEWEST_ROWS
from rpht_bench.errors import InputError, unknown

NameOrNumber: TypeAlias = Annotated[int, Field(strict=True)] | str  # numbers count from 1
Decimal: TypeAlias = Literal[".", ","]
Copies: TypeAlias = Literal["together", "random"]


class ReadOptions(BaseModel):
    """Say how to read and split a data set. What is left out is inferred from the table.

    docs/reference/data-files.md describes each option.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    task: TaskName | None = None
    target: NameOrNumber | None = None
    drop: list[NameOrNumber] = []
    keep: list[NameOrNumber] = []  # used as they are, even with ids or suspect values
    categorical: list[NameOrNumber] = []
    missing: list[str] = []  # cells that mean "no value" in any column, such as -999
    sample: int | None = Field(default=None, ge=FEWEST_ROWS, strict=True)  # the most rows to use

    header: bool | None = None
    skip_rows: int | None = Field(default=None, ge=0, strict=True)
    encoding: str | None = None
    decimal: Decimal | None = None
    day_first: bool | None = None
    year_first: bool = False  # 24-01-31 is 31 January 2024
    sheet: NameOrNumber | None = None

    group: NameOrNumber | None = None
    copies: Copies | None = None
    time: NameOrNumber | None = None  # the column that orders the rows, to test forward in time
    shuffle: bool = False  # split at random, even if the rows look like a time series
    sizes: tuple[PositiveInt, PositiveInt, PositiveInt] | None = None  # train, validation, test
    test: str | None = None  # the path of a file that is the test set of every run
    resimulate: bool = False  # a NIST curve gets new simulated points in every repeat

    @field_validator("drop", "keep", "categorical", "missing", mode="before")
    @classmethod
    def _wrap_single_value(cls, value: Any) -> Any:
        return [value] if isinstance(value, str | int | float) else value

    @field_validator("test", mode="before")
    @classmethod
    def _convert_path_to_text(cls, path: Any) -> Any:
        return None if path is None else str(path)

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, name: str | None) -> str | None:
        try:
            "text".encode(name or "utf-8")
        except (LookupError, UnicodeError):
            raise ValueError("expected a text encoding, such as cp1251 or shift_jis") from None
        return name

    @model_validator(mode="after")
    def _check_time_or_shuffle(self) -> Self:
        if self.time is not None and self.shuffle:
            raise ValueError("give `time` or `shuffle`, not both")
        return self

    @property
    def given(self) -> dict[str, Any]:
        """The options that were given, without the keys that a subclass adds."""
        return self.model_dump(include=set(ReadOptions.model_fields), exclude_defaults=True)


def parse_read_options(source: object, options: dict[str, Any]) -> ReadOptions:
    """Validate the options, and name `source` in the error if one is invalid."""
    try:
        return ReadOptions(**options)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    message = error["msg"].removeprefix("Value error, ").lower()
    if not error["loc"]:  # two options conflict
        raise InputError(f"{source}: {message}")
    key = error["loc"][0]
    if error["type"] == "extra_forbidden":
        raise InputError(f"{source}: {unknown('option', key, ReadOptions.model_fields)}")
    raise InputError(f"{source}: `{key}`: {message} (given: {error['input']!r:.60})")
