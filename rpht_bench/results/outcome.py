"""What one run leaves behind."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Outcome:
    status: Literal["ok", "failed", "timeout"]
    message: str = ""  # the error, or the first warning
    traceback: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # sizes, times, what the learner reports
    metrics: dict[str, float] = field(default_factory=dict)  # from the predictions
    scored_by: str = ""  # a digest of the code that computed them
    example: dict[str, Any] = field(default_factory=dict)
    machine: dict[str, str] = field(default_factory=dict)  # that trained it
    # What a user's method loaded beyond its planned files: {path: digest}, {distribution: version}.
    files: dict[str, str] = field(default_factory=dict)
    libraries: dict[str, str] = field(default_factory=dict)
    packed: bytes = b""  # the predictions

    @property
    def predictions(self) -> Mapping[str, NDArray[Any]]:
        """The test `rows`, their `true` targets, and the task's own arrays. Each unpacks on use."""
        return np.load(io.BytesIO(self.packed))


def pack(predictions: Mapping[str, NDArray[Any]]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **predictions)  # type: ignore[arg-type]
    return buffer.getvalue()
