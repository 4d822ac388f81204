"""The outcome of one run, as the store keeps it."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Outcome:
    """The status, the measurements and the predictions of one run."""

    status: Literal["ok", "failed", "timeout"]
    message: str = ""  # the error, or the first warning
    traceback: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # sizes, times, what the learner reports
    metrics: dict[str, float] = field(default_factory=dict)  # computed from the predictions
    scored_by: str = ""  # a digest of the code that computed the metrics
    # The plot data of a first run. Every stored file has it under this name.
    example: dict[str, Any] = field(default_factory=dict)
    machine: dict[str, str] = field(default_factory=dict)  # the machine that trained it
    # The digests of the files, and the versions of the libraries, that a custom method loaded
    # and that the run's key does not cover.
    files: dict[str, str] = field(default_factory=dict)
    libraries: dict[str, str] = field(default_factory=dict)
    packed: bytes = b""  # the predictions, compressed

    @property
    def predictions(self) -> Mapping[str, NDArray[Any]]:
        """The test `rows`, their `true` targets and the task's arrays, each unpacked when read."""
        return np.load(io.BytesIO(self.packed))


def pack(predictions: Mapping[str, NDArray[Any]]) -> bytes:
    """Compress predictions for `Outcome.packed`."""
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **predictions)  # type: ignore[arg-type]
    return buffer.getvalue()
