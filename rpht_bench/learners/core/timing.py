"""CPU time."""

import time
from typing import Self


class Stopwatch:
    """`with Stopwatch() as watch:` leaves the block's CPU time in `watch.seconds`."""

    def __enter__(self) -> Self:
        self._start = time.process_time()
        return self

    def __exit__(self, *error: object) -> None:
        self.seconds = time.process_time() - self._start
